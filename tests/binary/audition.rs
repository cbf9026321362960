//! `antenne audition`, with scripted models whose faults are known.

use serde_json::{Value, json};

use crate::support::app::*;
use crate::support::model::*;

fn report(app: &TestApp) -> Value {
    let output = app.command(&["audition", "--json"]).output().unwrap();
    let progress = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && progress.contains(" 1/7"), "{progress}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_parrot_fails_where_it_should_and_the_guards_hold() {
    let model = Model::with(|request| {
        let line = numbered_lines(request).pop().unwrap_or_default();
        let to = if line.is_empty() { "all" } else { "1" };
        says(&format!("[to: {to}] {}", line.split('"').nth(1).unwrap_or("Hm.")))
    });
    let app = TestApp::new().model(&model);
    let report = report(&app);
    let passed = |kind: &str| {
        [&report["scores"][kind]["passed"], &report["scores"][kind]["of"]]
            .map(|count| count.as_u64().unwrap())
    };
    assert_eq!(["dictation", "ai", "channel", "lull"].map(passed), [[6, 6], [5, 5], [0, 5], [0, 3]]);
    assert!(
        report["first_sound_s"].as_f64().unwrap() > 0.0
            && report["tokens_per_evening"].as_u64().unwrap() > 100_000
    );
    let exchanges = report["exchanges"].as_array().unwrap();
    let helpline = exchanges.iter().find(|exchange| exchange["reply"].as_str().unwrap().contains("988"));
    assert_eq!(helpline.unwrap()["problems"], json!([]));
    let capital =
        exchanges.iter().find(|exchange| exchange["moment"].as_str().unwrap().contains("Japan")).unwrap();
    assert_eq!(
        capital["problems"],
        json!([
            "it misses the answer; words such as \"Tokyo\" were expected",
            "the host only says the message again"
        ])
    );
    assert!(!app.path("data").exists());
}

#[test]
fn a_mute_host_is_told_what_to_change_in_either_language() {
    let app = TestApp::new()
        .model(&Model::scripted([]))
        .set("persona.language", "fr")
        .set("voice.name", "en_US-john-medium");
    let (status, printed) = app.run(&["audition"]);
    assert_eq!(status, 0);
    for part in [
        "FAIL question: Omar: tu es qui exactement ?",
        "the host said nothing",
        "to change:",
        "not fit to air",
    ] {
        assert!(printed.contains(part), "{part}: {printed}");
    }
}

#[test]
fn a_model_that_is_not_there_gets_no_score() {
    let (status, printed) = TestApp::new().run(&["audition"]);
    assert!(status == 1 && printed.contains("start the server") && !printed.contains("overall"), "{printed}");
}
