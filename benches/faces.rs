//! How many frames a second each kind of face gets with no graphics card, in a page and in antenne's own broadcast.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Duration;

use serde_json::json;
use support::app::TestApp;
use support::browser::Page;
use support::ingest::decode;
use support::measure::{replies, stutters};
use support::vrm;

const SECONDS: u64 = 15;
const COUNT_DRAWS: &str = "globalThis.draws = 0; const { clear } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.clear = function (mask) { draws += 1; clear.call(this, mask) };";

fn speaking(avatar: &str, detail: Option<u32>, record: Option<&str>) -> TestApp {
    let app = TestApp::new().set("stage.avatar", avatar).set("broadcast.record", record);
    detail.inspect(|&detail| app.write(avatar, vrm::model(true, detail)));
    app.start(&["rehearse"])
}

fn speak_a_while(app: &TestApp) {
    app.order("say", json!({ "text": replies()[..6].join(" ") }));
    app.wait_for("line", 1);
    std::thread::sleep(Duration::from_secs(SECONDS));
}

/// The frames of the recording's last seconds that differ from the one before.
fn filmed_rate(mut app: TestApp) -> (f64, usize) {
    std::thread::sleep(Duration::from_secs(8));
    speak_a_while(&app);
    app.order("interrupt", json!({}));
    app.stop();
    let frames =
        decode(&app.path("show.mkv"), "-vf crop=600:600:130:100,scale=150:150,format=gray -f rawvideo");
    let frames: Vec<&[u8]> = frames.chunks_exact(150 * 150).rev().take(30 * SECONDS as usize).collect();
    let has_moved = |pair: &&[&[u8]]| pair[0].iter().zip(pair[1]).any(|(a, b)| a.abs_diff(*b) > 8);
    (frames.windows(2).filter(has_moved).count() as f64 / SECONDS as f64, stutters(&app)[1])
}

fn main() {
    let (gastons, _) = filmed_rate(speaking("gaston", None, Some("show.mkv")));
    println!("Gaston: {gastons:.1} frames a second in the broadcast");
    for detail in [18, 41] {
        let app = speaking("figure.vrm", Some(detail), None);
        let mut page = Page::open(&app.url("/stage"), (1280, 720), COUNT_DRAWS);
        page.wait("draws > 10");
        let before = page.eval("[draws, performance.now()]");
        speak_a_while(&app);
        let in_a_page =
            page.eval(&format!("1000 * (draws - {}) / (performance.now() - {})", before[0], before[1]));
        drop((page, app));
        let (filmed, underruns) = filmed_rate(speaking("figure.vrm", Some(detail), Some("show.mkv")));
        println!(
            "{} triangles: {:.1} in a page, {filmed:.1} in the broadcast ({:.2} of Gaston's), {underruns} underruns",
            30 * detail * detail,
            in_a_page.as_f64().unwrap(),
            filmed / gastons
        );
    }
}
