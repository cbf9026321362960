//! The operator's API, `antenne ctl`, and edits while the show runs.

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, client::IntoClientRequest};

use crate::commands::assert_says;
use crate::support::app::*;
use crate::support::irc::Irc;
use crate::support::model::*;
use crate::support::{RUNTIME, http, until};

fn status_of(request: reqwest::RequestBuilder) -> u16 {
    RUNTIME.block_on(async { request.send().await }).unwrap().status().as_u16()
}

#[test]
fn the_api_needs_the_token_and_refuses_other_sites() {
    let app = TestApp::new().set("server.hosts", vec!["studio.local"]).live(&Irc::start());
    let (get, token) = (|path: &str| http().get(app.url(path)), app.token());
    let pause = || http().post(app.url("/api/pause")).bearer_auth(&token);
    for path in ["/api/status", "/api/pause", "/api/nothing/here", "/api/status?token=wrong"] {
        assert_eq!(
            [status_of(get(path)), status_of(get(path).bearer_auth(&token[1..]))],
            [401, 401],
            "{path}"
        );
    }
    for (name, value) in [("origin", "http://other.example"), ("origin", "null"), ("host", "other.example")] {
        assert_eq!(
            [status_of(pause().header(name, value)), status_of(get("/stage").header(name, value))],
            [403, 403]
        );
    }
    let mut socket = app.url("/stage/socket").replace("http", "ws").into_client_request().unwrap();
    socket.headers_mut().insert("origin", "http://other.example".parse().unwrap());
    assert!(tungstenite::connect(socket).is_err());
    assert_eq!(app.order("status", json!({}))["paused"], false);

    assert_eq!(status_of(get("/control").header("host", "Studio.local:7878")), 200);
    assert_eq!(status_of(get(&format!("/api/pause?token={token}"))), 200);
    assert_eq!(app.order("status", json!({}))["paused"], true);
    let say = |body: String| status_of(http().post(app.url("/api/say")).bearer_auth(&token).body(body));
    assert_eq!(
        [
            say("{".into()),
            say("{}".into()),
            say(json!({ "text": "a ".repeat(1500) }).to_string()),
            say(" ".repeat(140_000))
        ],
        [400, 400, 422, 413]
    );
    assert_eq!(
        [app.api("nothing", json!({})).0, app.api("chat", json!({ "text": "/raid Fake 9" })).0],
        [404, 422]
    );
    assert!(!format!("{}{:?}", app.log(), app.journal()).contains(&token));
    let page = RUNTIME.block_on(async { get("/control").send().await }).unwrap();
    assert!(
        page.headers()["content-security-policy"]
            .to_str()
            .unwrap()
            .starts_with("default-src 'none'; script-src 'self';")
    );
}

#[test]
fn health_and_metrics_need_no_token() {
    let mut app = TestApp::new().start(&[]);
    app.type_in("hello");
    app.wait_for("wake", 1);
    app.wait_for_fault("model");
    assert_eq!(status_of(http().get(app.url("/healthz"))), 200);
    let metrics =
        RUNTIME.block_on(async { http().get(app.url("/metrics")).send().await?.text().await }).unwrap();
    for line in [
        "antenne_on_air 1",
        "antenne_chat_messages_total 1",
        "antenne_part_up{part=\"model\"} 0",
        "antenne_turns_total{reason=\"chat\"} 1",
    ] {
        assert!(metrics.lines().any(|own| own == line), "{line} in {metrics}");
    }
}

#[test]
fn a_pause_outlives_a_restart_and_lets_only_the_operator_speak() {
    let model = Model::talkative();
    let app = TestApp::new().model(&model);
    assert_says(app.run(&["ctl", "status"]), 1, &["no antenne is running"]);
    let mut app = app.start(&[]);
    assert_eq!(app.run(&["ctl", "pause"]).0, 0);
    app.stop();
    let mut app = app.start(&[]);
    app.type_in("anyone there?");
    app.wait_for("chat", 1);
    assert_says(app.run(&["ctl", "status"]), 0, &["rehearsal, off air: paused by the operator"]);
    assert_says(app.run(&["ctl", "direct", "talk"]), 2, &["during a pause"]);
    assert_eq!(app.run(&["ctl", "say", "One moment."]).0, 0);
    app.wait_for("done", 1);
    assert_eq!((model.turns().len(), app.column("wake", "reason")), (0, vec!["operator".into()]));
    assert_eq!(app.run(&["ctl", "resume"]).0, 0);
    app.wait_for("done", 2);
    let status: Value = serde_json::from_str(&app.run(&["ctl", "status", "--json"]).1).unwrap();
    assert_eq!([&status["on_air"], &status["speeches"][1]["text"]], [&json!(true), &json!("Reply 1.")]);
}

#[test]
fn an_interrupt_silences_the_recording_at_once_and_for_good() {
    let mut app = TestApp::new().set("audio.record", "air.wav").start(&[]);
    let text = "The first sentence is under way when he is stopped. The second is queued. So is the third.";
    (0..2).for_each(|_| drop(app.order("say", json!({ "text": text }))));
    app.wait_for("line", 1);
    until("some sound", || audible_seconds(&app.recording("air.wav")) > 0.3);
    assert_eq!(app.run(&["ctl", "interrupt"]).0, 0);
    let recorded = app.recording("air.wav").len();
    until("three more seconds", || app.recording("air.wav").len() > recorded + 3 * 48_000);
    app.stop();
    // Lengths in the recording, against the journal's account of when the speech began and the order came.
    let samples = app.recording("air.wav");
    let sounded = samples.iter().rposition(|&sample| sample != 0).unwrap()
        - samples.iter().position(|&sample| sample != 0).unwrap();
    let allowed = time(&app.wait_for("cut", 1)) - time(&app.wait_for("line", 1)) + 0.1;
    assert!(sounded as f64 / 48_000.0 < allowed, "{sounded} samples in {allowed} s");
    assert_eq!(app.speeches().len(), 1);
}

#[test]
fn settings_change_live_and_are_kept_only_when_asked() {
    let mut app = TestApp::new().set("audio.record", "air.wav").start(&[]);
    assert_says(app.run(&["ctl", "set", "pacing.puase_s", "3"]), 2, &["pacing.pause_s"]);
    assert_says(app.run(&["ctl", "set", "audio.volume", "-1"]), 2, &["from 0 to 4"]);
    assert_says(app.run(&["ctl", "set", "voice.name", "missing.onnx"]), 2, &["missing.onnx"]);
    assert_says(app.run(&["ctl", "set", "server.listen", "127.0.0.1:1"]), 2, &["restart"]);
    for arguments in [
        &["audio.volume", "0"][..],
        &["persona.name", "1984", "--keep"],
        &["guards.blocked_terms", "[\"tea\"]"],
    ] {
        assert_says(app.run(&[&["ctl", "set"], arguments].concat()), 0, &[]);
    }
    assert_says(app.run(&["ctl", "say", "More tea?"]), 2, &["blocked term"]);
    app.run(&["ctl", "say", "Unheard."]);
    assert_eq!(app.wait_for("line", 1)["speaker"], "1984");
    app.wait_for("done", 1);
    app.stop();
    let file = std::fs::read_to_string(app.path("config.toml")).unwrap();
    assert!(file.contains("name = \"1984\"") && !file.contains("volume"));
    assert_eq!(audible_seconds(&app.recording("air.wav")), 0.0);
}

#[test]
fn edits_apply_without_a_restart_and_a_broken_one_leaves_the_last_good() {
    let (first, second) =
        (Model::talkative(), Model::scripted([says("[to: 1] Second model."), says("[to: 1] Still me.")]));
    let mut app = TestApp::new().model(&first).start(&[]);
    app.write("prompts/en/persona.md", "You are a lighthouse.");
    app.reconfigure("llm.base_url", second.url.as_str());
    until("the edit", || app.order("setup", json!({}))["settings"]["llm.base_url"] == second.url);
    app.write("prompts/en/persona.md", "You are\n{{ nmae }}.");
    let fault = app.wait_for("fault", 1);
    assert!(
        fault["error"].as_str().unwrap().contains("persona.md:2")
            && app.order("status", json!({}))["health"]["settings"] == fault["error"]
    );
    app.order("set", json!({ "key": "audio.volume", "value": 0.5 }));
    app.type_in("hello");
    assert_eq!(app.wait_for("line", 1)["text"], "Second model.");
    assert!(prompt(&second.turns()[0]).starts_with("You are a lighthouse."));
    assert_eq!(app.api("persona", json!({ "text": "{% broken" })).0, 422);
    app.write("prompts/en/persona.md", "You are mended.");
    assert_eq!(app.wait_for("recovered", 1)["part"], "settings");
}

#[test]
fn a_page_that_reads_nothing_slows_nothing() {
    let app = TestApp::new().set("audio.output", "stage").start(&[]);
    let _stalled: Vec<_> = (0..8)
        .map(|_| tungstenite::connect(app.url("/stage/socket").replace("http", "ws")).unwrap())
        .collect();
    app.order("say", json!({ "text": "Nobody is reading this. It airs all the same." }));
    app.wait_for("done", 1);
    assert_eq!(app.order("status", json!({}))["stage_pages"], 8);
}
