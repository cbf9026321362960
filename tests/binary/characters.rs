//! `antenne character` and `antenne story`, with each other and with programs in another language.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};

use crate::support::app::*;
use crate::support::model::*;
use crate::support::{RUNTIME, Running, dead_port, http, serve};

const WEB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web");

fn listening(command: &mut Command) -> (Running, String) {
    let mut service = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let line = BufReader::new(service.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (service, line.rsplit(' ').next().unwrap().trim_end_matches("/message").to_owned())
}

fn character(app: &TestApp, name: &str, options: &[&str]) -> (Running, String) {
    listening(
        app.command(&[
            "character",
            "--name",
            name,
            "--role",
            "a fairy",
            "--goal",
            "keep promises",
            "--port",
            "0",
        ])
        .args(options),
    )
}

#[test]
fn a_node_client_gets_four_lines_simulated_and_from_the_real_model() {
    let app = TestApp::new()
        .set("llm.base_url", Value::Null)
        .set("llm.embedded", "HuggingFaceTB/SmolLM2-135M-Instruct");
    for options in [&["--simulate"][..], &[]] {
        let [first, second] = ["Fée", "Berger"].map(|name| character(&app, name, options));
        let told = Command::new("node")
            .arg(format!("{WEB}/orchestrator.mjs"))
            .args([&first.1, &second.1])
            .output()
            .unwrap();
        let names: Vec<Value> = told
            .stdout
            .lines()
            .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap()[0].take())
            .collect();
        assert_eq!(names, ["Fée", "Berger", "Fée", "Berger"], "{}", String::from_utf8_lossy(&told.stderr));
    }
}

#[test]
fn a_bad_message_is_a_4xx_and_a_bad_model_a_5xx_each_with_its_reason() {
    let mut answers = [
        says("<think>Hm.</think> Yes."),
        says("A spoiler."),
        says(""),
        Answer::Status(500, json!({})),
        Answer::Hang,
    ]
    .into_iter();
    let model = Model::with(move |_| answers.next().unwrap());
    let app = TestApp::new().model(&model).set("llm.timeout_s", 1).set("guards.blocked_terms", "spoiler");
    let (_service, url) = character(&app, "Fée", &[]);
    let send = |body: String| {
        RUNTIME.block_on(async {
            let response = http().post(format!("{url}/message")).body(body).send().await.unwrap();
            (response.status().as_u16(), response.json::<Value>().await.unwrap())
        })
    };
    let message = |text: &str| json!({ "message": text }).to_string();
    assert_eq!(send(message("Go on.")), (200, json!({ "personnage": "Fée", "reply": "Yes." })));
    assert!(
        prompt(&model.requests.lock().unwrap()[0]).contains("Your role: a fairy. Your goal: keep promises.")
    );
    let bad = [
        message(" "),
        "{".into(),
        "[1]".into(),
        json!({ "message": 3 }).to_string(),
        message(&"é".repeat(4001)),
        message(&"x".repeat(70_000)),
    ];
    let refusals: Vec<_> = bad.into_iter().chain([0; 4].map(|_| message("Go on."))).map(send).collect();
    assert_eq!(
        refusals.iter().map(|(status, _)| *status).collect::<Vec<_>>(),
        [400, 400, 400, 400, 413, 413, 502, 502, 502, 504]
    );
    assert!(refusals.iter().all(|(_, body)| body["error"].as_str().unwrap().len() > 10));
}

#[test]
fn a_tale_is_written_whole_or_not_at_all_and_an_edit_keeps_the_original() {
    let app = TestApp::new();
    let (ours, theirs) = (
        character(&app, "Fée", &["--simulate"]),
        listening(Command::new("node").arg(format!("{WEB}/character.mjs"))),
    );
    let tell = |second: &str| {
        app.run(&[
            "story",
            "--service",
            &theirs.1,
            "--service",
            second,
            "--context",
            "A shepherd.",
            "--source",
            "After Ortoli.",
        ])
    };
    let (status, printed) = tell(&ours.1);
    let read = |file: &str| std::fs::read_to_string(app.path(file)).unwrap();
    let tale = read("conte.txt");
    let starts = [
        "After Ortoli.",
        "A shepherd.",
        "Tour 1 — Écho : la",
        "Tour 1 — Fée : I am Fée",
        "Tour 2 — Écho : ",
        "Tour 2 — Fée : ",
    ];
    assert!(
        status == 0
            && printed.starts_with(starts[2])
            && tale.split("\n\n").count() == 6
            && tale.split("\n\n").zip(starts).all(|(part, start)| part.starts_with(start)),
        "{tale}"
    );

    let answering = |body: Value| {
        format!("http://127.0.0.1:{}", serve(Router::new().route("/message", post(Json(body)))))
    };
    let failing = [
        (format!("http://127.0.0.1:{}", dead_port()), "cannot be reached"),
        (answering(json!({ "personnage": "X", "reply": " " })), "breaks the contract"),
        (format!("{}/nowhere", ours.1), "HTTP 404"),
    ];
    for (service, cause) in failing {
        let (status, printed) = tell(&service);
        assert!(
            status == 1
                && printed.contains(&service)
                && printed.contains(cause)
                && !printed.contains("the tale is in")
                && read("conte.txt") == tale,
            "{printed}"
        );
    }

    let edit = |line: &str| {
        app.run(&["story", "edit", "--line", line, "--text", "Never.", "--reason", "It rambled."]).0
    };
    assert_eq!(["5", "2"].map(edit), [2, 0]);
    let line = serde_json::from_str::<Value>(&read("conte.txt.provenance.json")).unwrap()["lines"][1].take();
    assert!(
        read("conte.txt").contains("Tour 1 — Fée : Never.")
            && line["generated"].as_str().unwrap().starts_with("I am Fée")
            && line["edits"][0]["reason"] == "It rambled."
    );
    app.write("conte.txt", "My own ending.");
    assert_eq!((edit("1"), read("conte.txt")), (1, "My own ending.".to_owned()));

    tell(&theirs.1);
    let sent = "A shepherd.\nLast line: \nAdvance the tale in two sentences.".len() + 599;
    assert!(read("conte.txt").ends_with(&format!("heard {sent}\n")));
}
