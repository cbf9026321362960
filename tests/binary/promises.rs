//! What must hold through a kill, a full disk, a freeze and a damaged file.
#![cfg(target_os = "linux")]

use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use serde_json::{Value, json};

use crate::commands::assert_says;
use crate::memory::files_holding;
use crate::support::app::*;
use crate::support::irc::{Irc, user_id};
use crate::support::model::*;
use crate::support::twitch::Twitch;
use crate::support::until;

fn chat_line(login: &str, text: &str) -> String {
    json!({ "t": "2026-01-01T00:00:00.000Z", "event": "chat", "user_id": user_id(login), "login": login, "text": text }).to_string() + "\n"
}

fn health(app: &TestApp, part: &str) -> Value {
    app.order("status", json!({}))["health"][part].take()
}

#[test]
fn an_erasure_that_is_killed_is_finished_at_the_next_start_and_copies_only_their_files() {
    let irc = Irc::start();
    let app = TestApp::new().model(&Model::talkative());
    let others = chat_line("omar", "what about owls?").repeat(20_000);
    for day in 1..=8 {
        app.write(
            &format!("data/journal/2026-01-0{day}.jsonl"),
            chat_line("wrenna", "I grow zinnia") + &others,
        );
    }
    app.write("data/journal/2026-01-09.jsonl", &others);
    let file_id = |app: &TestApp| app.path("data/journal/2026-01-09.jsonl").metadata().unwrap().ino();
    let untouched = file_id(&app);
    let mut app = app.live(&irc);
    irc.chat("Wrenna", "@omar !forgetme");
    until("the request", || app.path("data/erasing").read_dir().unwrap().next().is_some());
    app.signal(libc::SIGKILL);
    app.write("data/journal/.tmpLEFT", "I grow zinnia");
    assert!(
        files_holding(&app.path("data/journal"), &["zinnia"]).len() > 1,
        "the kill came too late to show anything"
    );

    let mut app = app.live(&irc);
    until("the erasure", || app.log().contains("has been erased"));
    app.stop();
    assert_eq!(files_holding(&app.path("data"), &["wrenna", "zinnia"]), [""; 0]);
    assert_eq!((app.path("data/erasing").read_dir().unwrap().count(), file_id(&app)), (0, untouched));
}

#[test]
fn an_opt_out_and_a_pause_on_a_full_disk_are_kept() {
    for is_killed_while_full in [false, true] {
        let irc = Irc::start();
        let mut app = TestApp::new().model(&Model::with(|_| says("[silent]"))).live(&irc);
        irc.chat("Wrenna", "I grow zinnia");
        until("the memory", || app.run(&["memory", "show", "wrenna"]).0 == 0);
        app.limit_files(0);
        irc.chat("Wrenna", "!optout");
        app.order("pause", json!({}));
        until("both faults", || {
            health(&app, "memory").to_string().contains("erasure") && health(&app, "state").is_string()
        });
        if !is_killed_while_full {
            app.limit_files(libc::RLIM_INFINITY);
            until("both to be written", || {
                health(&app, "memory").is_null() && health(&app, "state").is_null()
            });
        }
        app.signal(libc::SIGKILL);

        let mut app = app.live(&irc);
        irc.chat("Wrenna", "more zinnia");
        irc.chat("Omar", "hello");
        until("the erasure and the chat", || {
            !app.events("forgotten").is_empty() && app.column("chat", "login") == ["omar"]
        });
        assert_eq!(app.order("status", json!({}))["paused"], !is_killed_while_full);
        app.stop();
        assert_eq!(files_holding(&app.path("data"), &["wrenna", "zinnia"]), [""; 0]);
    }
}

#[test]
fn a_thank_you_that_is_killed_before_the_name_is_said_at_the_next_start() {
    let irc = Irc::start();
    let slow = Model::scripted([says(
        "[to: 1] What a crowd, and what a night it is turning out to be. Welcome, Maya.",
    )]);
    let mut app = TestApp::new().model(&slow).live(&irc);
    irc.notice("Maya", "msg-id=raid;msg-param-viewerCount=40", "");
    app.wait_for("line", 1);
    app.signal(libc::SIGKILL);
    let app = app.live(&irc);
    until("the name", || app.speeches().concat().contains("Maya"));
}

#[test]
fn what_arrives_during_a_freeze_is_read_and_old_chat_is_not_answered() {
    let (twitch, model) = (Twitch::start(), Model::talkative());
    let app = twitch.on_air(TestApp::new().model(&model).set("pacing.stale_s", 5));
    let now = || format!("tmi-sent-ts={}", jiff::Timestamp::now().as_millisecond());
    twitch.irc.tagged("Omar", &now(), "!uptime");
    app.wait_for("chat", 1);
    app.send_signal(libc::SIGSTOP);
    twitch.irc.tagged("Nina", &now(), "what about owls?");
    twitch.events.send("channel.follow", "Maya", json!({}));
    // This is longer than EventSub may stay silent, and than a gap that stops the show.
    std::thread::sleep(Duration::from_secs(16));
    app.send_signal(libc::SIGCONT);
    app.wait_for("done", 1);
    assert_eq!((app.column("alert", "login"), app.events("chat").len()), (vec!["maya".to_owned()], 2));
    assert_eq!(app.column("wake", "reason"), ["alert"]);
}

#[test]
fn an_empty_settings_file_is_not_applied_and_a_guard_that_goes_is_named() {
    let mut app = TestApp::new().set("guards.blocked_terms", "spoiler").start(&[]);
    app.write("config.toml", "\n");
    assert!(app.wait_for_fault("settings").contains("is empty"));
    assert_eq!(app.api("say", json!({ "text": "a spoiler" })).0, 422);
    app.reconfigure("guards.blocked_terms", Value::Null);
    until("the warning", || app.log().contains("a guard has gone: guards.blocked_terms"));
    assert!(app.log().contains("the settings file changes guards.blocked_terms"));
}

#[test]
fn an_endless_persona_and_a_huge_reply_are_refused() {
    let app = TestApp::new();
    app.write(
        "prompts/en/persona.md",
        format!("{}Hi{}", "{% for _ in range(10000) %}".repeat(3), "{% endfor %}".repeat(3)),
    );
    assert_says(app.run(&["doctor"]), 2, &["persona.md", "shorten its loops"]);

    let huge = Model::with(|request| {
        says(&if request["stream"] == true { "[to: 1] Hello.".to_owned() } else { "a".repeat(2 << 20) })
    });
    assert_says(
        TestApp::new().model(&huge).set("opinion.judge", "model").run(&["doctor"]),
        1,
        &["sent over 1 MiB"],
    );
}

#[test]
fn a_streak_is_read_as_chat_and_an_upgrade_is_thanked_as_a_sub() {
    let irc = Irc::start();
    let app = TestApp::new().live(&irc);
    irc.notice("Nina", "msg-id=viewermilestone", "ten in a row! what is your favourite owl?");
    irc.notice("Omar", "msg-id=viewermilestone", "");
    for (name, notice) in
        [("Ana", "giftpaidupgrade"), ("Bo", "primepaidupgrade"), ("Cy", "anongiftpaidupgrade")]
    {
        irc.notice(name, &format!("msg-id={notice}"), "");
    }
    app.wait_for("alert", 3);
    assert_eq!(
        (app.column("alert", "login").concat(), app.column("alert", "kind").concat()),
        ("anabocy".into(), "sub".repeat(3))
    );
    assert_eq!(app.column("chat", "login"), ["nina"]);
}
