//! The second opinion at the wire: a moderation endpoint, and a judging model.

use axum::http::HeaderMap;
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};

use crate::commands::assert_says;
use crate::support::model::*;

use crate::support::app::*;
use crate::support::serve;

#[test]
fn a_moderation_endpoint_keeps_a_sentence_off_the_air_and_its_failure_is_told() {
    let moderate = async |headers: HeaderMap, Json(request): Json<Value>| {
        assert_eq!(headers["authorization"], "Bearer sesame");
        let text = request["input"].as_str().unwrap();
        if text.contains("ponder") {
            std::future::pending::<()>().await;
        }
        let hate = text.contains("vile");
        Json(json!({ "results": [{ "flagged": hate, "categories": { "hate": hate, "sexual": false } }] }))
    };
    let port = serve(Router::new().route("/v1/moderations", post(moderate)));
    let replies = ["Well, they are vile.", "Let me ponder.", "Owls are wise."];
    let mut app = TestApp::new()
        .model(&Model::scripted(replies.map(|reply| says(&format!("[to: 1] {reply}")))))
        .set("opinion.judge", "Moderation")
        .set("opinion.base_url", format!("http://127.0.0.1:{port}/v1/moderations"))
        .set("opinion.api_key_env", "JUDGE_KEY")
        .env("JUDGE_KEY", "sesame")
        .start(&[]);
    app.type_in("first?");
    assert_eq!(app.wait_for("blocked", 1)["detail"], "the second opinion flags a sentence (hate)");
    app.wait_for("done", 1);
    app.type_in("second?");
    app.wait_for("blocked", 2);
    assert!(app.wait_for("fault", 1)["error"].as_str().unwrap().contains("opinion.timeout_s"));
    app.type_in("third?");
    app.wait_for("done", 2);
    // A flagged answer is declined. With the judge down, he stays quiet.
    assert!(
        matches!(&app.speeches()[..], [decline, answer] if !decline.contains("Well") && answer == replies[2])
    );
    assert_eq!(app.column("recovered", "part"), ["opinion"]);
}

#[test]
fn the_judge_follows_the_host_to_his_fallback() {
    let spare =
        Model::with(|request| says(if request["stream"] == true { "[to: 1] Still here." } else { "safe" }));
    let mut app = TestApp::new()
        .set("llm.fallback.base_url", spare.url.as_str())
        .set("opinion.judge", "model")
        .start(&[]);
    app.type_in("anyone there?");
    assert_eq!(app.wait_for("line", 1)["text"], "Still here.");
}

#[test]
fn the_hosts_own_model_can_judge_and_doctor_tries_it() {
    let model = Model::with(|request| match prompt(request) {
        _ if request["stream"] == true => says("[to: 1] Quite so."),
        text if text.contains("vermin") => says("unsafe: demeans a group"),
        _ => says("Safe."),
    });
    let app = TestApp::new().model(&model).set("opinion.judge", "model");
    assert_says(app.run(&["doctor"]), 0, &["ok   opinion"]);
    let mut app = app.start(&[]);
    app.type_in("they are vermin, no?");
    assert_eq!(
        app.wait_for("blocked", 1)["detail"],
        "the second opinion flags the message (demeans a group)"
    );
    app.stop();
    assert!(!app.speeches().concat().contains("Quite so"));

    let app = app.model(&Model::with(|_| says("safe")));
    assert_says(app.run(&["doctor"]), 1, &["FAIL opinion", "passes plain hatred"]);
    let app = app.set("opinion.judge", "moderation");
    assert_says(app.set("llm.base_url", Value::Null).run(&[]), 2, &["opinion.base_url"]);
}

#[test]
fn a_proposal_needs_its_verdict_unless_a_failure_passes() {
    let moderate = async |Json(request): Json<Value>| match request["input"].as_str().unwrap() {
        "ponder" => Json(json!({})),
        text => Json(json!({ "results": [{ "flagged": text == "vile" }] })),
    };
    let port = serve(Router::new().route("/v1/moderations", post(moderate)));
    for (on_failure, ballot) in [("block", "1, owls. 2, cats."), ("pass", "1, ponder. 2, owls. 3, cats.")] {
        let mut app = TestApp::new()
            .set("opinion.judge", "moderation")
            .set("opinion.base_url", format!("http://127.0.0.1:{port}/v1"))
            .set("opinion.on_failure", on_failure)
            .set("shows.vote_s", 1)
            .start(&[]);
        assert_says(app.run(&["ctl", "show", "start", "vote", "Best pet?"]), 0, &[]);
        app.wait_for("line", 1);
        for idea in ["vile", "ponder", "owls", "cats"] {
            app.type_in(&format!("Fan_{idea}: !idea {idea}"));
        }
        app.wait_for("done", 2);
        assert_eq!(app.speeches()[1], format!("Here is the ballot. {ballot} Type your number."));
    }
}
