//! The stage, in Chromium.

use serde_json::json;

use crate::support::app::*;
use crate::support::browser::Page;
use crate::support::eventually;
use crate::support::irc::Irc;
use crate::support::model::*;

const LONG: &str = "It goes on for a while. Then it goes on some more. Then there is a third sentence. Then a fourth one follows. And it never quite ends, as you can hear.";
const MARKUP: &str = "<img src=x onerror=alert(1)> <b>bold</b> {{name}}";
/// Notes each change of the mouth, with the time.
const WATCH_MOUTH: &str = "globalThis.mouth = []; new MutationObserver(() => mouth.push([Date.now() / 1000, $('#stage').dataset.mouth]))
    .observe(document, { subtree: true, attributeFilter: ['data-mouth'] })";

pub fn stage(app: &TestApp, query: &str, prelude: &str) -> Page {
    let mut page = Page::open(&app.url(&format!("/stage{query}")), (960, 540), prelude);
    page.wait("$('#stage').dataset.scene");
    page
}

#[test]
fn each_attitude_and_scene_shows_and_the_mouth_moves_only_with_the_sound() {
    let attitudes = [
        ("animated", ".open-hand"),
        ("cigar", ".prop.cigar"),
        ("whisky", ".prop.whisky"),
        ("calm", ".closed-hand"),
    ];
    let model = Model::scripted(attitudes.map(|(attitude, _)| says(&format!("[to: 1 | attitude: {attitude}] {attitude} is how I feel, and I shall stay {attitude} for some time yet."))));
    let mut app = TestApp::new().model(&model).start(&[]);
    let mut page = stage(&app, "", WATCH_MOUTH);
    for (turn, (attitude, part)) in (1..).zip(attitudes) {
        app.type_in(&format!("Nina: how do you feel, {turn}?"));
        page.wait(&format!("$('#stage').dataset.attitude === '{attitude}' && getComputedStyle($('{part}')).opacity === '1' && $('#caption').innerText.startsWith('{attitude} is')"));
        app.wait_for("done", turn);
        page.wait("$('#stage').dataset.attitude === 'calm' && $('#stage').dataset.mouth === 'closed' && $('#caption').hidden && $('#quote').hidden");
        let changes = page.eval("mouth.splice(0)");
        let opened: Vec<f64> = changes
            .as_array()
            .unwrap()
            .iter()
            .filter(|change| change[1] == "open")
            .map(|change| change[0].as_f64().unwrap())
            .collect();
        let began = time(app.events("line").iter().find(|line| line["turn"] == turn).unwrap());
        assert!(opened.len() > 5 && opened.iter().all(|at| *at >= began - 0.01), "{opened:?} from {began}");
    }
    let mut pictures = std::collections::BTreeSet::new();
    for scene in ["library", "roof", "newsroom", "lounge"] {
        app.order("scene", json!({ "name": scene }));
        page.wait(&format!("$('#stage').dataset.scene === '{scene}' && $('#scenery').children.length === 1 && $('#scenery img').src.endsWith($('#scenery').dataset.source)"));
        pictures.insert(
            page.eval("$('#scenery img').naturalWidth > 0 && $('#scenery img').src")
                .as_str()
                .unwrap()
                .to_owned(),
        );
    }
    assert_eq!((pictures.len(), page.eval("mouth.filter(([, state]) => state === 'open')")), (4, json!([])));
}

#[test]
fn viewers_text_stays_text_and_vanishes_when_it_is_deleted() {
    let (irc, slow) = (
        Irc::start(),
        Answer::Text(
            format!("[to: 1] Let me see now just what this is about. {LONG}"),
            std::time::Duration::from_millis(150),
        ),
    );
    let app = TestApp::new()
        .model(&Model::scripted([slow]))
        .set("guards.blocked_terms", vec!["spoiler"])
        .live(&irc);
    let mut page = stage(&app, "?transparent", "");
    let id = irc.chat("big_spoiler", &format!("{MARKUP} see spam.example/x"));
    page.wait("$('#stage').dataset.thinking === 'true' && $('#quote').hidden");
    page.wait_for_text("#quote-text", &format!("{MARKUP} see [link]"));
    assert_eq!(page.eval("[$('#quote-author').innerText, $('#quote img, #quote b'), $('#scenery').checkVisibility(), getComputedStyle(document.body).backgroundColor]"), json!(["A viewer", null, false, "rgba(0, 0, 0, 0)"]));
    irc.delete(&id);
    page.wait("!document.body.textContent.includes('bold') && $('#caption').hidden");
    assert_eq!(app.wait_for("cut", 1)["why"], "deleted");

    irc.notice("Nina", "msg-id=raid;msg-param-viewerCount=1200", "");
    page.wait("$('#banner').innerText.replace(/\\s+/g, ' ') === 'RAID Nina 1,200 viewers'");
}

#[test]
fn the_programme_plays_in_the_page_which_outlives_a_reload_and_a_restart() {
    let listen = "globalThis.heard = 0; const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (at) { if (this.buffer.getChannelData(0).some((s) => s > 0.01)) heard += this.buffer.duration; start.call(this, at) }";
    let mut app = TestApp::new().set("audio.output", "stage").start(&[]);
    let mut page = stage(&app, "", listen);
    app.order("say", json!({ "text": format!("{LONG} {LONG}") }));
    page.wait("heard > 0.5");
    page.go(&app.url("/stage"));
    page.wait("heard > 0.3 && !$('#caption').hidden");
    page.go(&app.url("/stage?muted"));
    page.wait("$('#stage').dataset.mouth === 'open'");
    assert_eq!((page.eval("heard"), page.take_errors()), (json!(0), Vec::new()));

    let address = app.wait_for("ready", 1)["listen"].clone();
    app.signal(libc::SIGKILL);
    page.wait("$('#caption').hidden");
    let app = app.set("server.listen", address).start(&[]);
    app.order("say", json!({ "text": format!("I am back. {LONG}") }));
    page.wait("!$('#caption').hidden");
    assert!(page.take_errors().iter().all(|error| error.contains("WebSocket connection")));
}

#[test]
fn a_folder_of_pictures_is_an_avatar_or_a_scene_with_no_restart() {
    let picture =
        |width: u32| format!("<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='9'/>");
    let model = Model::scripted([says(&format!("[to: 1 | attitude: grumpy] {LONG}"))]);
    let mut app = TestApp::new().model(&model).start(&[]);
    let mut page = stage(&app, "", "");
    for (width, file) in (1..).zip([
        "Zoe/Neutral.SVG",
        "Zoe/Neutral talk.svg",
        "Zoe/grumpy_closed.svg",
        "Zoe/grumpy_open.svg",
        "Beach/sunset.svg",
    ]) {
        app.write(&format!("scenes/{file}"), picture(width));
    }
    app.reconfigure("stage.avatar", "zoe");
    page.wait("$('#avatar .shown')?.naturalWidth === 1 && !$('#gaston')");
    app.order("scene", json!({ "name": "beach" }));
    page.wait("$('#scenery img:last-child').naturalWidth === 5");
    app.type_in("hello");
    page.wait("$('#avatar .shown').naturalWidth === 4");
    page.wait("$('#avatar .shown').naturalWidth === 3");
    assert!(prompt(&model.turns()[0]).contains("Attitudes: neutral, grumpy."));

    for file in ["scenes/Attic/day.svg", "scenes/Attic/night.svg"] {
        app.write(file, picture(9));
    }
    let warning = eventually("the warning", || {
        app.order("status", json!({}))["health"]["scenes"].as_str().map(str::to_owned)
    });
    assert!(warning.contains("Attic") && warning.contains("name one of them background"), "{warning}");
    assert_eq!(app.order("setup", json!({}))["avatars"], json!(["zoe"]));
}
