//! The commands around the show, and what they say when something is wrong.

use crate::support::app::*;
use crate::support::irc::Irc;
use crate::support::model::*;

#[track_caller]
pub fn assert_says((status, text): (i32, String), expected: i32, phrases: &[&str]) {
    assert!(
        status == expected && phrases.iter().all(|phrase| text.contains(phrase)),
        "status {status}: {text}"
    );
}

#[test]
fn a_wrong_setting_names_the_file_the_line_and_the_nearest_key() {
    let app = TestApp::new();
    app.write("mine.toml", "\u{FEFF}[pacing]\r\n\r\npuase_s = 3\r\n");
    assert_says(
        app.run(&["rehearse", "--config", "mine.toml"]),
        2,
        &["mine.toml:3", "pacing.puase_s", "pacing.pause_s"],
    );
}

#[test]
fn wrong_usage_exits_2_with_the_remedy() {
    let app = TestApp::new();
    app.write("notes.txt", "Dear diary.\n");
    assert_says(app.run(&["run"]), 2, &["--channel"]);
    assert_says(app.run(&["replay", "missing.irc"]), 2, &["missing.irc"]);
    assert_says(app.run(&["replay", "notes.txt"]), 2, &["no Twitch chat"]);
    assert_says(app.run(&["--config", "nowhere.toml"]), 2, &["antenne init"]);
    assert_says(app.run(&["say", "🙂"]), 2, &["no words"]);
}

#[test]
fn a_taken_folder_or_port_is_refused_and_a_folder_keeps_its_channel() {
    let mut first = TestApp::new().live(&Irc::start());
    assert_says(first.run(&["rehearse"]), 2, &["another antenne", "--data-dir"]);
    let address = first.wait_for("ready", 1)["listen"].clone();
    assert_says(TestApp::new().set("server.listen", address).run(&[]), 2, &["server.listen"]);
    first.stop();
    assert_says(first.run(&["run", "--channel", "other"]), 2, &["belongs to #demo"]);
}

#[test]
fn init_overwrites_nothing_and_its_files_win() {
    let model = Model::talkative();
    let app = TestApp::new().model(&model);
    app.write("prompts/en/Channel.md", b"\xEF\xBB\xBFWe stream on Tuesdays.\r\n");
    assert_says(app.run(&["init"]), 0, &["kept 2"]);
    assert!(
        ["prompts/fr/persona.md", "tools/change_scene.toml", "scenes/roof/scene.toml"]
            .iter()
            .all(|file| app.path(file).is_file())
    );
    let mut app = app.start(&[]);
    app.type_in("when do you stream?");
    app.wait_for("line", 1);
    assert!(prompt(&model.turns()[0]).contains("\nWe stream on Tuesdays.\n"));
}

#[test]
fn doctor_tries_each_part() {
    let app = TestApp::new().set("twitch.channel", "demo");
    assert_says(app.run(&["doctor"]), 1, &["ok   voice", "FAIL model", "FAIL chat", "base_url"]);
    let app = app.model(&Model::talkative()).set("twitch.irc_url", Irc::start().url());
    assert_says(app.run(&["doctor"]), 0, &["ok   model", "joined #demo"]);
}

#[test]
fn say_writes_speech_but_never_a_blocked_term() {
    let app = TestApp::new().set("guards.blocked_terms", vec!["spoiler"]);
    assert_eq!(app.run(&["say", "Good evening, and welcome.", "--out", "hello.wav"]).0, 0);
    assert!(audible_seconds(&app.recording("hello.wav")) > 0.8);
    assert_says(app.run(&["say", "a sp0iler", "--out", "no.wav"]), 1, &["blocked term"]);
    assert!(!app.path("no.wav").exists());
}
