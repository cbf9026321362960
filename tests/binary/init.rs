//! Setting up: the questions on a terminal, completions, and files as Windows editors save them.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::ptr::null_mut;

use antenne::config::Config;

use crate::commands::assert_says;
use crate::support::app::*;
use crate::support::dead_port;
use crate::support::model::*;

/// Runs `init` on a real terminal, with these keys typed ahead.
fn guided(app: &TestApp, server: &str, keys: &str) -> (i32, String) {
    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: `openpty` fills the two descriptors, and each is then owned by one `File`.
    let (mut screen, terminal) = unsafe {
        assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut()), 0);
        for descriptor in [ours, theirs] {
            libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
        }
        (File::from_raw_fd(ours), File::from_raw_fd(theirs))
    };
    screen.write_all(keys.as_bytes()).unwrap();
    let mut command = app.command(&["init", "show", "--server", server]);
    command
        .stdin(terminal.try_clone().unwrap())
        .stdout(terminal.try_clone().unwrap())
        .stderr(terminal.try_clone().unwrap());
    let status = command.status().unwrap();
    writeln!(&terminal, "THE END").unwrap();
    let mut shown = Vec::new();
    while !shown.ends_with(b"THE END") {
        let mut byte = [0];
        screen.read_exact(&mut byte).unwrap();
        shown.extend(byte);
    }
    (status.code().unwrap(), String::from_utf8_lossy(&shown).into_owned())
}

#[test]
fn on_a_terminal_init_finds_a_model_server_and_asks_again_after_a_wrong_answer() {
    let (app, model) = (TestApp::new(), Model::talkative());
    let keys = "Odette\nklingon\nzh\n\u{1b}[D\nFR\nhttps://twitch.tv/Demo\n7\n\ny\n";
    assert_says(guided(&app, &model.url, keys), 0, &["1. tiny", "from 1 to 2", "prompts/fr/persona.md"]);
    let settings = Config::load(Some(&app.path("show"))).unwrap().settings;
    assert_eq!(
        ["persona.name", "persona.language", "twitch.channel", "llm.base_url", "llm.model", "opinion.judge"]
            .map(|key| settings.get(key)),
        ["Odette", "fr", "demo", &model.url, "tiny", "model"]
    );
    assert!(
        !fs::read_to_string(app.path("show/config.toml")).unwrap().contains("# channel = \"your_channel")
    );
    assert_says(guided(&app, &model.url, ""), 0, &["Wrote 0 files"]);
}

#[test]
fn with_no_server_it_keeps_the_defaults_and_leaving_halfway_writes_nothing() {
    let (app, nobody) = (TestApp::new(), format!("http://127.0.0.1:{}", dead_port()));
    assert_says(guided(&app, &nobody, "\n\u{4}"), 1, &["nothing is written"]);
    assert!(!app.path("show").exists());
    assert_says(guided(&app, &nobody, "\n\n\n"), 0, &["embedded model"]);
    assert_eq!(fs::read_to_string(app.path("show/config.toml")).unwrap(), include_str!("../../config.toml"));
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_says(TestApp::new().run(&["completions", shell]), 0, &["rehearse", "data-dir"]);
    }
}

#[test]
fn settings_and_prompts_work_as_windows_editors_save_them() {
    let utf16 =
        |text: &str| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let ansi = |text: &str| text.chars().map(|c| c as u8).collect();
    let with_bom = |text: &str| format!("\u{FEFF}{text}").into_bytes();
    for save in [utf16 as fn(&str) -> Vec<u8>, ansi, with_bom] {
        let model = Model::talkative();
        let app = TestApp::new().model(&model).set("persona.name", "Zoé");
        let settings = fs::read_to_string(app.path("config.toml")).unwrap().replace('\n', "\r\n");
        app.write("config.toml", save(&settings));
        app.write("prompts/en/persona.md", save("You are {{ name }}.\r\nYou run a café.\r\n"));
        let mut app = app.start(&[]);
        app.type_in("who are you?");
        app.wait_for("line", 1);
        assert!(prompt(&model.turns()[0]).contains("You are Zoé.\nYou run a café.\n"));
    }
}
