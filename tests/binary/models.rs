//! Model servers as they really behave.

use std::time::Duration;

use serde_json::json;

use crate::support::app::*;
use crate::support::irc::Irc;
use crate::support::model::*;
use crate::support::until;

fn asked(app: TestApp) -> TestApp {
    let mut app = app.start(&[]);
    app.type_in("Nina: hello there");
    app
}

#[test]
fn tool_calls_are_read_in_each_servers_dialect() {
    let call = |call| delta(json!({ "tool_calls": [call] }));
    let dialects = [
        vec![
            call(
                json!({ "index": 0, "id": "a", "function": { "name": "change_scene", "arguments": "{\"name\":" } }),
            ),
            call(json!({ "index": 0, "function": { "name": "", "arguments": "\"roof\"}" } })),
        ],
        vec![
            delta(json!({ "reasoning_content": "hm", "tool_calls": [] })),
            call(
                json!({ "id": "a", "function": { "name": "change_scene", "arguments": { "name": "roof" } }, "extra_content": { "k": 1 } }),
            ),
            json!({ "choices": [{ "delta": {}, "finish_reason": "something_new" }] }),
        ],
        vec![
            delta(json!({ "content": "<tool_" })),
            delta(
                json!({ "content": "call>{\"name\": \"change_scene\", \"arguments\": {\"name\": \"Roof\"}}</tool_call>" }),
            ),
        ],
    ];
    for (dialect, chunks) in dialects.into_iter().enumerate() {
        let model = Model::scripted([Answer::Chunks(chunks), says("[to: 1] Up here.")]);
        let app = asked(TestApp::new().model(&model));
        app.wait_for("line", 1);
        assert_eq!(
            (app.column("scene", "name"), app.speeches()),
            (vec!["roof".into()], vec!["Up here.".into()])
        );
        let [.., call, result] = &model.turns()[1]["messages"].as_array().unwrap().clone()[..] else {
            panic!()
        };
        assert_eq!(call["tool_calls"][0]["id"], result["tool_call_id"]);
        assert_eq!(call["tool_calls"][0]["extra_content"].is_object(), dialect == 1);
    }
}

#[test]
fn each_failure_costs_one_turn() {
    let failures = [
        Answer::Status(500, json!({ "error": { "code": 500, "message": "on fire" } })),
        Answer::Chunks(vec![json!({ "error": { "message": "no credit" } })]),
        Answer::Hang,
    ];
    let model = Model::scripted(failures.into_iter().chain([says("[to: 1] Back.")]));
    let mut app = TestApp::new().model(&model).set("llm.timeout_s", 2).start(&[]);
    for (turn, cause) in (1..).zip(["on fire", "no credit", "in time"]) {
        app.type_in(&format!("try {turn}"));
        assert!(app.wait_for("fault", turn)["error"].as_str().unwrap().contains(cause));
    }
    app.type_in("once more");
    assert_eq!(app.wait_for("line", 1)["text"], "Back.");
}

#[test]
fn the_fallback_answers_and_is_not_sent_the_main_key() {
    let (main, spare) =
        (Model::with(|_| Answer::Status(401, json!({ "error": "bad key sk-secret" }))), Model::talkative());
    let app = TestApp::new().model(&main).set("llm.fallback.base_url", spare.url.as_str());
    let app = asked(app.env("OPENAI_API_KEY", "sk-secret\n").env("RUST_LOG", "trace"));
    assert_eq!(app.wait_for("line", 1)["text"], "Reply 1.");
    assert_eq!(main.keys.lock().unwrap()[0], "Bearer sk-secret");
    assert!(
        !format!("{:?}{}{:?}", spare.keys.lock().unwrap(), app.log(), app.journal()).contains("sk-secret")
    );
}

#[test]
fn the_daily_cap_holds_across_a_restart() {
    let model = Model::talkative();
    let mut app = asked(TestApp::new().model(&model).set("llm.max_tokens_per_day", 100));
    app.wait_for("done", 1);
    app.stop();
    let app = asked(app);
    assert!(app.wait_for("fault", 1)["error"].as_str().unwrap().contains("max_tokens_per_day"));
    assert_eq!(model.turns().len(), 1);
}

#[test]
fn a_server_that_refuses_a_parameter_is_asked_without_it() {
    let model = Model::with(|request| match () {
        () if request.get("max_tokens").is_some() => {
            Answer::Status(400, json!({ "error": { "message": "Use 'max_completion_tokens' instead." } }))
        }
        () if request.get("tools").is_some() => {
            Answer::Status(400, json!({ "error": "this model does not support tools" }))
        }
        () => says("[to: 1] At last."),
    });
    assert_eq!(asked(TestApp::new().model(&model)).wait_for("line", 1)["text"], "At last.");
}

#[test]
fn a_llama_server_whose_model_forgets_the_header_is_given_a_grammar() {
    let mut count = 0;
    let model = Model::with(move |request| {
        count += 1;
        let constrained = request["grammar"].is_string() && request["tools"].is_null();
        says(&if constrained { format!("[to: 1] Reply {count}.") } else { "Just words.".into() })
    });
    let mut app = TestApp::new().model(&model).start(&[]);
    for turn in 1..=3 {
        app.type_in(&format!("message {turn}"));
        app.wait_for("done", turn);
    }
    assert_eq!(
        model.turns().iter().map(|request| request["grammar"].is_string()).collect::<Vec<_>>(),
        [false, true, false, true, true]
    );
}

fn refusal(status: u16, message: &str) -> Answer {
    Answer::Status(status, json!({ "error": { "message": message } }))
}

#[test]
fn a_rate_limit_or_a_gateways_timeout_goes_to_the_fallback_and_shrinks_nothing() {
    let failures = [
        Answer::Status(
            429,
            json!({ "message": "Too many tokens processed.", "type": "too_many_tokens_error" }),
        ),
        Answer::Status(504, json!({ "message": "The upstream took too long." })),
    ];
    let (main, spare) =
        (Model::scripted(failures.into_iter().chain([says("[to: 1] Back.")])), Model::talkative());
    let mut app = TestApp::new().model(&main).set("llm.fallback.base_url", spare.url.as_str()).start(&[]);
    for turn in 1..=3 {
        app.type_in(&format!("message {turn}"));
        app.wait_for("done", turn);
    }
    assert_eq!(app.speeches(), ["Reply 1.", "Reply 2.", "Back."]);
    let [first, _, last] = &main.turns()[..] else { panic!("{} requests", main.turns().len()) };
    assert!(last["messages"][0] == first["messages"][0] && prompt(last).contains("message 1"));
}

#[test]
fn thinking_is_off_for_the_host_and_the_judge_and_extra_fields_are_sent() {
    let model = Model::with(|request| match () {
        () if request["reasoning_effort"] != "none" => {
            refusal(400, "Function tools need reasoning_effort 'none'.")
        }
        () if request["stream"] == true => says("[to: 1] At once."),
        () => says("safe"),
    });
    let app = asked(TestApp::new().model(&model).set("opinion.judge", "model").set("llm.extra.topK", 5));
    assert_eq!(app.wait_for("line", 1)["text"], "At once.");
    assert!(!offered(&model.turns()[0]).is_empty());
    assert!(model.requests.lock().unwrap().iter().all(|request| request["topK"] == 5));
}

#[test]
fn a_server_that_refuses_to_turn_thinking_off_is_asked_as_it_wants() {
    for (reason, effort) in [
        (
            "Unsupported value: 'reasoning_effort' does not support 'none'. Supported values are: 'low', 'high'.",
            json!("low"),
        ),
        ("Unrecognized request argument supplied: reasoning_effort", json!(null)),
        ("Extra inputs are not permitted", json!(null)),
    ] {
        let wanted = effort.clone();
        let model = Model::with(move |request| {
            if request["reasoning_effort"] == wanted {
                says("[to: 1] At last.")
            } else {
                refusal(400, reason)
            }
        });
        assert_eq!(asked(TestApp::new().model(&model)).wait_for("line", 1)["text"], "At last.");
        assert!(!offered(model.turns().last().unwrap()).is_empty(), "{reason}");
    }
}

#[test]
fn a_server_with_no_system_role_gets_that_text_from_the_user() {
    let model = Model::with(|request| {
        if request["messages"][0]["role"] == "system" {
            refusal(400, "System role not supported")
        } else {
            says("[to: 1] Here.")
        }
    });
    assert_eq!(asked(TestApp::new().model(&model)).wait_for("line", 1)["text"], "Here.");
    assert!(prompt(model.turns().last().unwrap()).starts_with("You are Gaston"));
}

#[test]
fn a_server_is_warmed_up_at_the_start_and_after_a_timeout() {
    let model = Model::scripted([Answer::Hang]);
    let warm_ups = || model.requests.lock().unwrap().iter().filter(|request| is_warm_up(request)).count();
    let mut app = TestApp::new().model(&model).set("llm.timeout_s", 1).start(&[]);
    until("the first warm-up", || warm_ups() == 1);
    app.type_in("hello");
    until("the second warm-up", || warm_ups() == 2);
}

#[test]
fn thoughts_that_fill_the_reply_get_more_room_and_then_a_fault() {
    let only_thoughts = || {
        let end = json!({ "choices": [{ "delta": {}, "finish_reason": "length" }] });
        Answer::Chunks(vec![delta(json!({ "reasoning_content": "Let me see." })), end])
    };
    let model = Model::scripted([only_thoughts(), says("[to: 1] Found it."), only_thoughts()]);
    let mut app = asked(TestApp::new().model(&model));
    assert_eq!(app.wait_for("line", 1)["text"], "Found it.");
    assert_eq!(model.turns().iter().map(|turn| turn["max_tokens"].clone()).collect::<Vec<_>>(), [1024, 8192]);
    app.type_in("once more");
    assert!(app.wait_for("fault", 1)["error"].as_str().unwrap().contains("thinking"));

    let model = Model::with(move |_| only_thoughts());
    assert!(TestApp::new().model(&model).run(&["doctor"]).1.contains("spends its whole reply on thinking"));
}

#[test]
fn reasoning_goes_back_with_its_call() {
    let Answer::Chunks(call) = calls("change_scene", json!({ "name": "roof" })) else { panic!() };
    let thought =
        |text: &str| delta(json!({ "reasoning_content": text, "reasoning_details": [{ "data": text }] }));
    let model = Model::scripted([
        Answer::Chunks([vec![thought("Up"), thought(".")], call].concat()),
        says("[to: 1] Up here."),
    ]);
    asked(TestApp::new().model(&model)).wait_for("line", 1);
    let [.., sent, _result] = &model.turns()[1]["messages"].as_array().unwrap().clone()[..] else { panic!() };
    assert_eq!(sent["reasoning_content"], "Up.");
    assert_eq!(sent["reasoning_details"], json!([{ "data": "Up" }, { "data": "." }]));
}

#[test]
fn a_routers_fault_shows_the_providers_reason() {
    let raw = json!({ "error": { "message": "a signature is missing" } }).to_string();
    let body = json!({ "error": { "message": "Provider returned error", "metadata": { "raw": raw } } });
    let app = asked(TestApp::new().model(&Model::with(move |_| Answer::Status(400, body.clone()))));
    assert!(app.wait_for("fault", 1)["error"].as_str().unwrap().contains("a signature is missing"));
}

#[test]
fn content_in_parts_is_read_without_its_thinking() {
    let parts = |text: &str| json!([{ "type": "thinking", "thinking": [{ "type": "text", "text": "Hm." }] }, { "type": "text", "text": text }]);
    let model = Model::with(move |request| {
        if request["stream"] == true {
            Answer::Chunks(vec![
                delta(json!({ "content": parts("[to") })),
                delta(json!({ "content": ": 1] In parts." })),
            ])
        } else {
            Answer::Status(200, json!({ "choices": [{ "message": { "content": parts("safe") } }] }))
        }
    });
    assert_eq!(
        asked(TestApp::new().model(&model).set("opinion.judge", "model")).wait_for("line", 1)["text"],
        "In parts."
    );
}

#[test]
fn a_call_written_as_code_is_made_and_never_spoken() {
    let model = Model::scripted([says("[to: 1] Off we go. change_scene(name=\"roof\")")]);
    let app = asked(TestApp::new().model(&model));
    app.wait_for("done", 1);
    assert_eq!(
        (app.speeches(), app.column("scene", "name")),
        (vec!["Off we go.".into()], vec!["roof".into()])
    );
}

#[test]
fn background_work_outlasts_the_timeout_and_a_failure() {
    let mut failed = false;
    let model = Model::with(move |request| match () {
        () if request["stream"] == true => says("[to: 1] A fine hobby."),
        () if !prompt(request).contains("bees") => says("{}"),
        () if !std::mem::replace(&mut failed, true) => refusal(503, "busy"),
        () => Answer::After(Duration::from_secs(2), Box::new(says(r#"{"facts": [{"fact": "keeps bees"}]}"#))),
    });
    let mut app = TestApp::new().model(&model).set("llm.timeout_s", 1).start(&[]);
    app.type_in("Nina: these days I keep bees");
    until("the fact", || app.run(&["memory", "show", "nina"]).1.contains("keeps bees"));
}

#[test]
fn a_live_show_whose_model_cannot_be_downloaded_goes_on_with_a_standing_fault() {
    let irc = Irc::start();
    let cache = tempfile::tempdir().unwrap();
    let app = TestApp::new()
        .set("llm.base_url", json!(null))
        .env("HF_HOME", cache.path().display().to_string())
        .env("HF_HUB_OFFLINE", "1");
    let (status, printed) = app.run(&["rehearse"]);
    assert!(status == 1 && printed.contains("no model can be had") && !printed.contains("135M"), "{printed}");
    let app = app.live(&irc);
    irc.chat("nina", "hello there");
    until("a lost turn", || app.column("fault", "part").contains(&"model".to_owned()));
    let health = app.run(&["ctl", "status", "--json"]).1;
    let health = serde_json::from_str::<serde_json::Value>(&health).unwrap()["health"].clone();
    assert!(health["download"].as_str().unwrap().contains("no model can be had"), "{health}");
}
