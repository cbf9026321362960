//! The embedded model against llama-server on the same file, then beside the voice and music on a real sound server.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Instant;

use antenne::config::{Config, Settings};
use antenne::domain::{Attitude, HeaderForm, Message, ModelEvent, Request};
use antenne::llm::{Models, Report};
use antenne::support::hub::Hub;
use serde_json::{Value, json};
use support::app::TestApp;
use support::measure::*;
use support::{RUNTIME, percentile, pulse, until};

const THREADS: usize = 1;
const SPEECHES: usize = 10;

fn main() {
    against_the_server();
    beside_voice_and_music();
}

fn against_the_server() {
    let (_server, url) = llama_server(&model_file(TINY_MODEL, "Q8_0"), THREADS);
    let folder = tempfile::tempdir().unwrap();
    let sides = [("llm.embedded", TINY_MODEL), ("llm.base_url", &url)].map(|(key, value)| {
        let mut config = Config { settings: Settings::default(), file: None };
        for (key, value) in
            [(key, json!(value)), ("llm.threads", json!(THREADS)), ("llm.timeout_s", json!(120))]
        {
            antenne::config::set_key(&mut config.settings, key, value).unwrap();
        }
        RUNTIME.block_on(Models::open(&config.models(), &Hub::from_env(), folder.path())).unwrap()
    });
    let (replies, mut rows) = (replies(), [Vec::new(), Vec::new()]);
    for batch in replies.chunks(2) {
        let messages = vec![
            Message::System(format!("You host a talk show. Earlier you said: {}", replies.join(" "))),
            Message::User(format!("Say what you think of this, at length: {}", batch.join(" "))),
        ];
        let form = HeaderForm { attitudes: Attitude::standard(), ..HeaderForm::default() };
        let request = Request { messages, form: Some(form), ..Request::default() };
        sides.iter().zip(&mut rows).for_each(|(models, rows)| rows.push(times(models, &request)));
    }
    println!("{:<34}{:>10}{:>14}{:>8}", "", "embedded", "llama-server", "ratio");
    for (label, skip, take, column) in [
        ("first token, nothing cached", 0, 1, 0),
        ("first token, the start cached", 1, usize::MAX, 0),
        ("each further token", 1, usize::MAX, 1),
    ] {
        let [ours, theirs] = rows.each_ref().map(|rows| {
            let times: Vec<f64> = rows.iter().skip(skip).take(take).map(|row| row[column] * 1000.0).collect();
            percentile(&times.into_iter().filter(|time| time.is_finite()).collect::<Vec<_>>(), 0.5)
        });
        println!("{label:<34}{ours:>7.1} ms{theirs:>11.1} ms{:>8.2}", ours / theirs);
    }
}

/// The seconds to the first token, and the mean seconds between the 30 that follow it.
fn times(models: &Models, request: &Request) -> [f64; 2] {
    let (started, mut arrivals, enough) = (Instant::now(), Vec::new(), tokio::sync::Notify::new());
    let ask = models.ask(request, |report| {
        arrivals.extend(
            matches!(report, Report::Reply(ModelEvent::Text(_))).then(|| started.elapsed().as_secs_f64()),
        );
        if arrivals.len() > 30 {
            enough.notify_one();
        }
    });
    RUNTIME.block_on(async {
        tokio::select! { () = ask => {}, () = enough.notified() => {} }
    });
    std::thread::sleep(std::time::Duration::from_millis(200));
    [arrivals[0], (arrivals[arrivals.len() - 1] - arrivals[0]) / (arrivals.len() - 1) as f64]
}

fn beside_voice_and_music() {
    let app = pulse::plug_in(TestApp::new()).set("llm.base_url", Value::Null).set("llm.embedded", TINY_MODEL);
    app.make_tone("music/tone.mp3", 440, 300, &["-ar", "44100", "-ac", "2"]);
    let _sound_server = pulse::start(&app);
    let mut app = app.set("music.library", "music").start(&[]);
    until("the music", || app.api("tool", json!({ "name": "play_music" })).0 == 200);
    let turns = |app: &TestApp| app.events("wake").len();
    for reply in replies().iter().cycle() {
        let before = turns(&app);
        app.type_in(&format!("Guest{before}: do you agree with this? {reply}"));
        until("a turn", || turns(&app) > before);
        if app.events("done").len() >= SPEECHES {
            break;
        }
    }
    assert!(app.log().contains("playing through") && !app.events("music").is_empty());
    let [late, underruns] = stutters(&app);
    println!(
        "{SPEECHES} speeches with the embedded model and music: {underruns} with an underrun, {late} with a late piece"
    );
}
