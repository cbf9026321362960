//! What users have written against a release, or stored with one, must work in every later one.
//!
//! `tests/fixtures/released` only ever grows. To pin what a release has added, copy `surface.txt` there from the
//! target folder's `tmp`, where the first test writes it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::app::TestApp;
use crate::support::model::{Model, says};
use crate::support::{RUNTIME, eventually, http};

const REPLY: &str = "[to: 1 | attitude: calm] Good evening, Nina.";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released").join(name)
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}

/// Each command under `path`, with each of its flags.
fn list_commands(app: &TestApp, path: &[&str], found: &mut BTreeSet<String>) {
    let help = app.run(&[path, &["--help"]].concat()).1;
    let name = ["command antenne"].iter().chain(path).copied().collect::<Vec<_>>().join(" ");
    let flags = help
        .lines()
        .filter(|line| line.trim_start().starts_with('-'))
        .filter_map(|line| line.split_whitespace().find(|word| word.starts_with("--")));
    found.extend(flags.map(|flag| format!("{name} {flag}")));
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for command in
        listed.filter_map(|line| line.split_whitespace().next()).filter(|command| *command != "help")
    {
        list_commands(app, &[path, &[command]].concat(), found);
    }
}

/// The path of each field, with its type unless it is null.
fn list_fields(path: &str, value: &Value, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(fields) => {
            for (name, field) in fields.iter().filter(|(name, _)| *name != "parameters") {
                list_fields(&format!("{path}.{name}"), field, found);
            }
            return;
        }
        Value::Array(items) => {
            for item in items {
                list_fields(&format!("{path}[]"), item, found);
            }
            "list"
        }
        Value::String(_) => "text",
        Value::Number(_) => "number",
        Value::Bool(_) => "flag",
        Value::Null => "",
    };
    found.insert(path.to_owned());
    found.insert(format!("{path} {kind}").trim_end().to_owned());
}

#[test]
fn every_released_command_call_setting_field_and_metric_is_still_there() {
    let model = Model::scripted(
        [REPLY, "[to: 1 | attitude: calm] That is a spoiler.", "[to: 1 | attitude: calm] It can wait."]
            .map(says),
    );
    let app = TestApp::new().model(&model).set("guards.blocked_terms", ["spoiler"].to_vec());
    let mut found = BTreeSet::new();
    list_commands(&app, &[], &mut found);

    let mut app = app.start(&["rehearse"]);
    app.type_in("Nina: how are you tonight?");
    app.wait_for("done", 1);
    app.type_in("Omar: how does the film end?");
    app.wait_for("blocked", 1);
    app.order("set", json!({ "key": "guards.hold_replies", "value": true }));
    app.type_in("Ada: what is the time?");
    eventually("the held reply", || app.order("status", json!({}))["held"].as_object().cloned());
    app.order("pause", json!({}));
    app.order("scene", json!({ "name": "roof" }));
    app.order("ignore", json!({ "login": "troll" }));
    app.order("memory/note", json!({ "login": "nina", "text": "keeps bees" }));
    app.type_in("/raid Leo 40");
    app.wait_for("alert", 1);

    for (call, body) in [
        ("status", json!({})),
        ("setup", json!({})),
        ("memory/list", json!({})),
        ("memory/show", json!({ "login": "nina" })),
    ] {
        list_fields(call, &app.order(call, body), &mut found);
    }
    for line in app.journal() {
        list_fields(&format!("journal {}", line["event"].as_str().unwrap()), &line, &mut found);
    }
    for group in ["", "memory/", "show/", "salon/"] {
        let refusal = app.api(&format!("{group}unknown"), json!({})).1.to_string();
        found.extend(refusal.split('`').skip(3).step_by(2).map(|call| format!("call {group}{call}")));
    }
    let metrics =
        RUNTIME.block_on(async { http().get(app.url("/metrics")).send().await?.text().await }).unwrap();
    found.extend(
        metrics.lines().filter_map(|line| line.strip_prefix("# TYPE ")).map(|line| format!("metric {line}")),
    );

    let today: String = found.iter().map(|line| format!("{line}\n")).collect();
    fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join("surface.txt"), today).unwrap();
    let released = fs::read_to_string(fixture("surface.txt")).unwrap();
    let gone: Vec<&str> = released.lines().filter(|line| !found.contains(*line)).collect();
    assert!(gone.is_empty(), "{gone:#?}");
}

#[test]
fn a_released_settings_file_opens_with_every_key_set() {
    let text = fs::read_to_string(fixture("config.toml")).unwrap();
    let config = antenne::config::Config::load(Some(&fixture("config.toml"))).unwrap();
    let written: toml::Table = text.parse().unwrap();
    for (section, keys) in written.iter().filter(|(section, _)| *section != "mcp") {
        for (key, value) in keys.as_table().unwrap().iter().filter(|(_, value)| !value.is_table()) {
            let read = config.settings.get(&format!("{section}.{key}"));
            assert!(
                read == json!(value) || read.as_f64().zip(json!(value).as_f64()).is_some_and(|(a, b)| a == b),
                "{section}.{key} is {read}"
            );
        }
    }
}

#[test]
fn copied_prompts_and_tool_descriptions_still_run_a_show() {
    let model = Model::scripted([REPLY, "[to: 1 | attitude: calm] Welcome in, Leo."].map(says));
    let app = TestApp::new().model(&model);
    copy(&fixture("copied"), &app.path(""));
    let mut app = app.start(&["rehearse"]);
    app.type_in("Nina: how are you tonight?");
    app.wait_for("done", 1);
    app.type_in("/raid Leo 40");
    app.wait_for("done", 2);
    app.order("show/start", json!({ "name": "trivia" }));
    app.wait_for("done", 3);
    assert_eq!(app.speeches()[..2], ["Good evening, Nina.", "Welcome in, Leo."]);
    assert_eq!(app.column("fault", "error"), [""; 0]);
}

#[test]
fn a_released_data_folder_opens_whole() {
    let app = TestApp::new().set("memory.keep_days", 3650).set("memory.journal_days", 3650);
    copy(&fixture("data"), &app.path("data"));
    let journal = app.journal();
    let app = app.start(&["rehearse"]);
    let status = app.order("status", json!({}));
    assert_eq!((&status["paused"], &status["ignored"]), (&json!(true), &json!(["troll"])));
    assert_eq!(app.order("setup", json!({}))["opening"], "Good evening, all.");
    let nina = app.order("memory/show", json!({ "login": "nina" }));
    assert_eq!((&nina["facts"][0]["text"], &nina["say_as"]), (&json!("keeps bees"), &json!("Neena")));
    app.order("say", json!({ "text": "Here again." }));
    let last_turn = journal.iter().filter_map(|line| line["turn"].as_u64()).max().unwrap();
    assert_eq!(app.wait_for("wake", 2)["turn"], last_turn + 1);
    assert_eq!(app.journal()[..journal.len()], journal);
}
