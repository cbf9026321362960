//! The open microphone, with the real models: from a file, and through a real sound server.

use std::sync::LazyLock;

use serde_json::json;

use crate::support::app::*;
use crate::support::browser::Page;
use crate::support::ingest::loudness as loudness_in;
use crate::support::model::*;
use crate::support::speech::*;
use crate::support::{RUNTIME, http, pulse, until};

static STREAMER: LazyLock<Speaker> = LazyLock::new(|| Speaker::new("en_US-ljspeech-medium", 1.0));
const STORY: &str = "The keeper climbed the stairs every evening. He lit the lamp and watched the boats come home. \
    In winter the wind shook the glass. He never once missed a night.";

fn listening_to(sound: &[f32], model: &Model) -> TestApp {
    let app = TestApp::new().model(model).set("mic.input", "mic.wav").set("persona.streamer", "Alex");
    write_wav(&app.path("mic.wav"), sound);
    app
}

#[test]
fn noise_gives_no_words_talk_to_the_game_is_context_and_his_name_is_a_cue() {
    let beep = Vec::from_iter((0..24_000).map(|at| 0.3 * (at as f32 * 0.13).sin()));
    let [aside, question] =
        ["There is a chest behind that wall.", "Gaston, what do you think of this sword?"]
            .map(|text| STREAMER.say(text));
    let sound = [
        silence(1.0),
        beep,
        silence(0.5),
        game_noise(4.0, 0.1, 1),
        silence(0.5),
        aside,
        silence(2.5),
        question,
    ];
    let model = Model::talkative();
    let app = listening_to(&sound.concat(), &model).start(&[]);
    app.wait_for("done", 1);
    let heard = app.column("heard", "text");
    assert!(
        heard[0].contains("behind that wall") && heard.last().unwrap().contains("what do you think"),
        "{heard:?}"
    );
    assert_eq!(
        (app.column("heard", "addressed").pop().unwrap(), app.column("wake", "reason")),
        ("true".into(), vec!["mic".to_owned()])
    );
    assert!(prompt(&model.turns()[0]).contains("Alex said aloud, not to you: \"There"));
}

/// The sink's monitor is the server's microphone, so all that he says comes back at full strength.
#[test]
fn through_a_sound_server_he_ignores_his_own_voice_and_stops_for_the_streamer() {
    let model = Model::talkative();
    let app =
        pulse::plug_in(TestApp::new().model(&model)).set("mic.input", "default").set("mic.answer", "always");
    let _server = pulse::start(&app);
    write_wav(
        &app.path("question.wav"),
        &STREAMER.say("Wait a moment, Gaston, which door should I open first?"),
    );
    let app = app.start(&[]);
    until("the microphone", || app.log().contains("listening to"));
    app.order("say", json!({ "text": STORY }));
    app.wait_for("done", 1);
    assert_eq!((app.speeches(), app.column("cut", "why")), (vec![STORY.to_owned()], vec![]));

    let lines = app.events("line").len();
    app.order("say", json!({ "text": STORY.repeat(3).replace(".T", ". T") }));
    app.wait_for("line", lines + 2);
    assert!(model.turns().is_empty(), "{:?}", app.column("heard", "text"));
    pulse::play(&app, "question.wav", "air");
    app.wait_for("done", 3);
    assert_eq!(app.column("cut", "why"), ["the streamer spoke"]);
    assert!(prompt(model.turns().last().unwrap()).contains("door"), "{:?}", app.column("heard", "text"));
}

#[test]
fn a_mute_works_by_key_and_by_get_shows_on_the_page_and_outlasts_a_restart() {
    let sound = [STREAMER.say("There is a chest behind that wall."), silence(1.5)].concat().repeat(60);
    let mut app = listening_to(&sound, &Model::talkative()).start(&[]);
    let get = |app: &TestApp, call: &str| {
        let answer = http().get(app.url(&format!("/api/{call}?token={}", app.token()))).send();
        RUNTIME.block_on(async {
            answer.await.unwrap().json::<serde_json::Value>().await.unwrap()["muted"].clone()
        })
    };
    let mut page = Page::open(&format!("{}#token={}", app.url("/control"), app.token()), (1400, 900), "");
    page.wait_for_text("#heard", "behind that wall");
    page.press("Alt+M");
    page.wait_in_sight("#muted");
    assert_eq!([get(&app, "toggle-mute"), get(&app, "mute"), get(&app, "mute")], [false, true, true]);
    drop(page);
    app.stop();

    let heard = app.events("heard").len();
    let app = app.start(&[]);
    app.order("say", json!({ "text": STORY }));
    app.wait_for("done", 1);
    assert!(app.events("heard").len() == heard && app.run(&["ctl", "status"]).1.contains("MUTED"));
    assert_eq!(app.run(&["ctl", "unmute"]).0, 0);
    app.wait_for("heard", heard + 1);
}

#[test]
fn the_microphone_joins_the_broadcast_and_no_other_recording() {
    let tone = Vec::from_iter(
        (0..48_000 * 120).map(|at| 0.3 * ((at % 48) as f32 * std::f32::consts::TAU / 48.0).sin()),
    );
    let app =
        listening_to(&tone, &Model::talkative()).set("mic.broadcast", true).set("audio.record", "air.wav");
    let mut app = app
        .set("broadcast.record", "show.mkv")
        .set("broadcast.height", 180)
        .set("broadcast.fps", 10)
        .start(&[]);
    until("two seconds", || app.order("status", json!({}))["stream"]["frames"].as_u64() > Some(20));
    app.stop();
    assert!(loudness_in(&app.path("show.mkv"), "anull").iter().any(|level| *level > 3000.0));
    assert_eq!(audible_seconds(&app.recording("air.wav")), 0.0);
}

#[test]
fn a_missing_microphone_is_a_fault_that_names_its_remedy_and_the_show_goes_on() {
    let app = TestApp::new().model(&Model::talkative()).set("mic.input", "no such device").start(&[]);
    assert!(app.wait_for_fault("mic").contains("`antenne doctor` lists them"));
    app.order("chat", json!({ "text": "Nina: are you there?" }));
    app.wait_for("done", 1);
    app.order("set", json!({ "key": "mic.input", "value": null }));
    until("the fault to go", || app.order("status", json!({}))["health"].get("mic").is_none());
    assert_eq!(app.api("mute", json!({})).0, 422);
}
