//! Remembering, correcting and forgetting, with the real daemon and its real files.

use std::path::Path;

use serde_json::{Value, json};

use crate::commands::assert_says;
use crate::support::app::*;
use crate::support::browser::Page;
use crate::support::irc::{Irc, user_id};
use crate::support::model::*;
use crate::support::{RUNTIME, eventually, http, until};

/// Answers the first line by name, and draws `(cue, reply)`'s reply from a message that holds its cue.
fn model(drawings: &'static [(&str, &str)]) -> Model {
    let mut count = 0;
    Model::with(move |request| {
        if request["stream"] != true {
            let prompt = prompt(request);
            let message = prompt.rsplit("The message:").next().unwrap();
            return says(
                drawings
                    .iter()
                    .find(|(cue, _)| message.contains(cue))
                    .map_or("I would rather not.", |(_, reply)| reply),
            );
        }
        count += 1;
        says(&format!(
            "[to: 1] Reply {count}, {}.",
            numbered_lines(request)[0][3..].split(':').next().unwrap()
        ))
    })
}

const DOG: (&str, &str) = (
    "Biscuit",
    r#"```json {"facts": [{"topic": "dog", "fact": "has a dog named Biscuit", "keywords": ["pet", "puppy"], "importance": 3}]}```"#,
);
const OTHER_DOG: (&str, &str) =
    ("Waffle", r#"{"facts": [{"topic": "Dog", "fact": "has a dog named Waffle"}]}"#);

fn quick(model: &Model) -> TestApp {
    TestApp::new().model(model).set("voice.speed", 2)
}

fn shown(app: &TestApp, login: &str) -> Value {
    serde_json::from_str(&app.run(&["memory", "show", login, "--json"]).1).unwrap_or_default()
}

fn facts(app: &TestApp, login: &str) -> Vec<String> {
    shown(app, login)["facts"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|fact| fact["text"].as_str().unwrap().to_owned())
        .collect()
}

#[track_caller]
fn wait_for_facts(app: &TestApp, login: &str, expected: &[&str]) {
    until(&format!("{expected:?}"), || facts(app, login) == expected);
}

/// Sends a message, waits for its answer, and returns its id and its line of the prompt.
fn exchange(
    app: &TestApp,
    irc: &Irc,
    model: &Model,
    (name, tags, text): (&str, &str, &str),
) -> (String, String) {
    let done = app.events("done").len();
    let id = irc.tagged(name, tags, text);
    app.wait_for("done", done + 1);
    (id, numbered_lines(model.turns().last().unwrap()).remove(0))
}

/// The files under `folder` that hold any of `words`, in any case.
pub fn files_holding(folder: &Path, words: &[&str]) -> Vec<String> {
    let search = |path: std::path::PathBuf| {
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap_or_default()).to_lowercase();
        let found = words
            .iter()
            .filter(|word| text.contains(*word))
            .map(|word| format!("{word} in {}", path.display()));
        found.chain(if path.is_dir() { files_holding(&path, words) } else { Vec::new() }).collect::<Vec<_>>()
    };
    std::fs::read_dir(folder).unwrap().flat_map(|entry| search(entry.unwrap().path())).collect()
}

#[test]
fn a_regular_is_known_after_a_restart_and_a_rename_and_their_old_name_is_not() {
    for drawings in [&[DOG][..], &[]] {
        let (irc, model) = (Irc::start(), model(drawings));
        let mut app = quick(&model).set("pacing.batch_s", 0.5).live(&irc);
        exchange(&app, &irc, &model, ("Nina", "", "my dog is called Biscuit"));
        app.stop();
        // Without what he knows of tonight, the next start is another evening, on which she is welcomed back.
        std::fs::remove_file(app.path("data/state.json")).unwrap();
        let app = app.live(&irc);
        wait_for_facts(
            &app,
            "nina",
            &[if drawings.is_empty() { "my dog is called Biscuit" } else { "has a dog named Biscuit" }],
        );
        irc.tagged("Nightowl", &format!("user-id={}", user_id("nina")), "guess who is back?");
        exchange(&app, &irc, &model, ("Nina", "user-id=999", "what about my dog?"));
        let lines = numbered_lines(&model.turns()[1]);
        assert!(
            lines[0].starts_with(
                "#1 Nightowl: \"guess who is back?\" (A regular: welcome them back. They once told you: \""
            ),
            "{lines:?}"
        );
        assert!(lines[0].contains("Biscuit") && lines[0].contains("and you said \"Reply 1, Nina.\""));
        assert_eq!(lines[1], "#2 Nina: \"what about my dog?\"");
        assert_eq!((facts(&app, "nightowl").len(), facts(&app, "nina").len()), (1, 0));
    }
}

#[test]
fn a_newer_fact_replaces_the_older_unless_a_moderator_removes_it() {
    let (irc, model) = (Irc::start(), model(&[OTHER_DOG, DOG]));
    let mut app = quick(&model).live(&irc);
    exchange(&app, &irc, &model, ("Nina", "", "my dog is called Biscuit"));
    wait_for_facts(&app, "nina", &["has a dog named Biscuit"]);
    app.stop();
    let app = app.live(&irc);
    for timeout in [false, true] {
        let (id, _) = exchange(&app, &irc, &model, ("Nina", "", "I renamed my dog Waffle"));
        wait_for_facts(&app, "nina", &["has a dog named Waffle"]);
        if timeout {
            irc.raw(format!(
                "@ban-duration=60;target-user-id={} :tmi.twitch.tv CLEARCHAT #demo :nina",
                user_id("nina")
            ))
        } else {
            irc.delete(&id)
        }
        wait_for_facts(&app, "nina", &["has a dog named Biscuit"]);
        assert!(!app.run(&["memory", "export"]).1.contains("Waffle"));
    }
}

#[test]
fn the_operators_word_stands_and_a_pronunciation_reaches_the_voice() {
    let (irc, model) = (Irc::start(), model(&[("Waffle", OTHER_DOG.1), DOG]));
    let app = quick(&model);
    assert_says(app.run(&["memory", "say-as", "@Nina", "Neena"]), 0, &["first newcomer"]);
    let app = app.live(&irc);
    exchange(&app, &irc, &model, ("Nina", "", "my dog is called Biscuit"));
    wait_for_facts(&app, "nina", &["has a dog named Biscuit"]);
    assert_says(app.run(&["memory", "edit", "1", "has a dog named Biscotte"]), 0, &[]);
    irc.chat("Nina", "!sayme Queen");
    exchange(&app, &irc, &model, ("Nina", "", "no, my dog is Waffle"));
    until("the drawing", || {
        model.requests.lock().unwrap().iter().filter(|request| !is_warm_up(request)).count() == 4
    });
    let (_, line) = exchange(&app, &irc, &model, ("Nina", "", "what is the dog called?"));
    assert!(
        line.contains("Known for certain, whatever chat says: \"has a dog named Biscotte\"")
            && !line.contains("Waffle")
            && !line.contains("Biscuit"),
        "{line}"
    );
    assert_eq!(facts(&app, "nina"), ["has a dog named Biscotte"]);

    irc.chat("xX_D4rk_Xx", "!sayme Lord Shadow");
    until("the pronunciation", || shown(&app, "xx_d4rk_xx")["say_as_by"] == "viewer");
    exchange(&app, &irc, &model, ("xX_D4rk_Xx", "", "hello"));
    app.order("say", json!({ "text": "Good night Nina." }));
    app.wait_for("done", 5);
    let (texts, spoken) = (app.column("line", "text").join(" "), app.column("line", "spoken").join(" "));
    assert!(
        spoken.matches("Neena").count() == 4 && spoken.contains("Lord Shadow") && !spoken.contains("Nina"),
        "{spoken}"
    );
    assert!(texts.contains("xX_D4rk_Xx") && !texts.contains("Neena"));
    assert_says(app.run(&["memory", "say-as", "nina", "visit spam.example"]), 1, &["no digit or sign"]);
}

#[test]
fn after_forgetting_no_file_holds_their_login_or_their_words() {
    const SUMMARY: (&str, &str) = (
        "talk show",
        r#"{"summary": "Talked about Biscuit.", "claims": [{"line": 1, "claim": "gave Zephyrine a reply"}]}"#,
    );
    const TRACES: [&str; 4] = ["zephyrine", "biscuit", "marmalade", "quillfeather"];
    for way in ["chat", "running", "stopped"] {
        let (irc, model) = (Irc::start(), model(&[SUMMARY, DOG]));
        let mut app = quick(&model).live(&irc);
        let same = format!("user-id={}", user_id("zephyrine"));
        exchange(&app, &irc, &model, ("Quillfeather", &same, "my dog is called Biscuit"));
        exchange(&app, &irc, &model, ("Omar", "", "I play chess with @Zephyrine"));
        app.stop();
        let mut app = app.live(&irc);
        until("the summary", || app.run(&["memory", "export"]).1.contains("Talked about Biscuit."));
        exchange(&app, &irc, &model, ("Zephyrine", "", "do you like marmalade?"));
        assert!(prompt(model.turns().last().unwrap()).contains("Talked about Biscuit."));
        app.order("script", json!({ "which": "opening", "text": "Hello to Zephyrine." }));
        app.order("pause", json!({}));
        irc.notice("Zephyrine", "msg-id=resub", "more marmalade");
        app.wait_for("alert", 1);
        app.order("ignore", json!({ "login": "zephyrine" }));
        std::fs::copy(app.path("data/memory.sqlite"), app.path("data/memory-format-0.sqlite")).unwrap();
        match way {
            "chat" => drop((irc.chat("Zephyrine", "!ForgetMe"), app.wait_for("forgotten", 1))),
            "running" => assert_says(
                app.run(&["memory", "forget", "Zephyrine"]),
                0,
                &["Erased", "recordings", "exports"],
            ),
            _ => drop((
                app.stop(),
                assert_says(app.run(&["memory", "forget", "quillfeather"]), 0, &["Erased"]),
            )),
        }
        assert_eq!(files_holding(&app.path("data"), &TRACES), [""; 0], "by way of {way}");
        assert_eq!(app.column("chat", "text"), ["I play chess with @[erased]"]);
        let app = if way == "stopped" { app.live(&irc) } else { app };
        app.order("resume", json!({}));
        app.wait_for("done", 4);
        irc.chat("Zephyrine", "still ignored?");
        exchange(&app, &irc, &model, ("Omar", "", "anyone here?"));
        let last = prompt(model.turns().last().unwrap()).to_lowercase();
        assert!(last.contains("omar") && TRACES.iter().all(|trace| !last.contains(trace)), "{last}");
    }
}

#[test]
fn someone_who_opted_out_is_answered_but_never_written_down() {
    let (irc, model) = (Irc::start(), model(&[DOG]));
    let mut app = quick(&model).live(&irc);
    irc.chat("Zephyrine", "!optout");
    app.wait_for("forgotten", 1);
    app.stop();
    let app = app.live(&irc);
    exchange(&app, &irc, &model, ("Zephyrine", "", "my dog is called Biscuit"));
    irc.notice("Zephyrine", "msg-id=resub", "Biscuit says hi");
    app.wait_for("done", 2);
    assert_says(app.run(&["memory", "show", "zephyrine"]), 1, &["nothing is remembered"]);
    assert_eq!(files_holding(&app.path(""), &["zephyrine", "biscuit", &user_id("zephyrine")]), [""; 0]);
    irc.chat("Zephyrine", "!optin");
    exchange(&app, &irc, &model, ("Zephyrine", "", "my dog is still called Biscuit"));
    wait_for_facts(&app, "zephyrine", &["has a dog named Biscuit"]);
}

#[test]
fn fifty_kills_lose_no_acknowledged_write() {
    // With a speech server that is never called, there is no voice to load at each start.
    let mut app =
        TestApp::new().set("voice.base_url", format!("http://127.0.0.1:{}", crate::support::dead_port()));
    let (mut rng, mut acknowledged) = (fastrand::Rng::with_seed(5), Vec::new());
    for round in 0..50 {
        app = app.start(&[]);
        let (url, token, first) =
            (app.url("/api/memory/note"), app.token(), crate::support::Shared::<bool>::default());
        let started = first.clone();
        let writer = RUNTIME.spawn(async move {
            let (client, mut written) = (http(), Vec::new());
            loop {
                let text = format!("note {round} {}", written.len());
                let note = json!({ "login": format!("viewer{round}_{}", written.len() / 100), "text": text });
                match client.post(&url).bearer_auth(&token).json(&note).send().await {
                    Ok(response) => written.extend(response.status().is_success().then_some(text)),
                    Err(_) => return written,
                }
                *started.lock().unwrap() = true;
            }
        });
        until("the first write", || *first.lock().unwrap());
        std::thread::sleep(std::time::Duration::from_micros(rng.u64(..40_000)));
        app.signal(libc::SIGKILL);
        acknowledged.extend(RUNTIME.block_on(writer).unwrap());
    }
    let export = app.run(&["memory", "export"]).1;
    assert!(acknowledged.len() >= 50);
    assert_eq!(acknowledged.iter().find(|text| !export.contains(&format!("\"{text}\""))), None);
}

#[test]
fn format_1_opens_whole_and_a_newer_or_damaged_database_is_refused_untouched() {
    let fixture = include_bytes!("../fixtures/memory-format-1.sqlite");
    let app = TestApp::new();
    app.write("data/memory.sqlite", fixture);
    let (mut export, mut expected): (Value, Value) = (
        serde_json::from_str(&app.run(&["memory", "export"]).1).unwrap(),
        serde_json::from_str(include_str!("../fixtures/memory-format-1.json")).unwrap(),
    );
    (export["format"], expected["format"]) = (json!(null), json!(null));
    expected["viewers"].as_array_mut().unwrap().iter_mut().for_each(|viewer| viewer["points"] = 0.into());
    assert_eq!(export, expected);

    let spoilt = |range: std::ops::Range<usize>, byte: u8| {
        [&fixture[..range.start], &vec![byte; range.len()], &fixture[range.end..]].concat()
    };
    for (bytes, phrase) in [
        (spoilt(63..64, 99), "newer antenne"),
        (spoilt(8192..20_000, 0xAB), "damaged"),
        (b"Dear diary,".repeat(50), "damaged"),
        (fixture[..30_000].to_vec(), "damaged"),
    ] {
        let app = TestApp::new();
        app.write("data/memory.sqlite", &bytes);
        for command in [&["rehearse"][..], &["memory", "note", "nina", "hello"]] {
            assert_says(app.run(command), 1, &["memory.sqlite", phrase, "left as it is"]);
        }
        assert!(std::fs::read(app.path("data/memory.sqlite")).unwrap() == bytes);
    }
}

#[test]
fn formats_2_and_3_open_whole() {
    for format in [2, 3] {
        let sample = format!("{}/tests/fixtures/memory-format-{format}", env!("CARGO_MANIFEST_DIR"));
        let read = |extension| std::fs::read(format!("{sample}.{extension}")).unwrap();
        let app = TestApp::new();
        app.write("data/memory.sqlite", read("sqlite"));
        let export: Value = serde_json::from_str(&app.run(&["memory", "export"]).1).unwrap();
        let expected: Value = serde_json::from_slice(&read("json")).unwrap();
        assert_eq!(
            ["viewers", "streams", "notes"].map(|part| &export[part]),
            ["viewers", "streams", "notes"].map(|part| &expected[part])
        );
    }
}

#[test]
fn old_journals_expire() {
    let app = TestApp::new();
    for (name, days) in [("old", 2), ("new", 0)] {
        app.write(&format!("data/journal/0-{name}.jsonl"), "{}\n");
        let written = std::time::SystemTime::now() - std::time::Duration::from_secs(days * 86_400);
        std::fs::File::open(app.path(&format!("data/journal/0-{name}.jsonl")))
            .unwrap()
            .set_modified(written)
            .unwrap();
    }
    let app = app.start(&[]);
    until("the expiry", || !app.path("data/journal/0-old.jsonl").exists());
    assert!(app.path("data/journal/0-new.jsonl").exists());
}

#[test]
fn the_control_room_finds_edits_and_deletes() {
    let app = TestApp::new().start(&[]);
    for (login, text) in [("nina", "keeps <b>bees</b>"), ("nina", "likes tea"), ("omar", "plays chess")] {
        app.order("memory/note", json!({ "login": login, "text": text }));
    }
    let mut page = Page::open(&format!("{}#token={}", app.url("/control"), app.token()), (1400, 900), "");
    page.click("[data-section=memory]");
    page.fill("#memory-query", "BEES");
    page.wait_for_text("#memory-count", "1 of 2");
    page.click("[aria-label='Open nina']");
    page.click("[aria-label='Edit keeps <b>bees</b>']");
    page.fill("#fact-text", "keeps wasps");
    page.press("Enter");
    page.wait_for_text("#facts", "keeps wasps");
    page.double_click("[aria-label='Delete keeps wasps']");
    page.click("[aria-label='Delete likes tea']");
    page.click("[aria-label='Undo keeps wasps']");
    wait_for_facts(&app, "nina", &["keeps wasps"]);
    page.wait("!$('#facts').innerText.includes('tea')");
    page.fill("#say-as", "Neena");
    page.press("Enter");
    eventually("the pronunciation", || (shown(&app, "nina")["say_as"] == "Neena").then_some(()));
    page.click("#forget");
    page.click("#confirm-yes");
    page.wait_for_text("#memory-count", "of 1 viewer");
    page.allow_failed_calls();
}
