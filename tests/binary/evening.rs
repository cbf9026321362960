//! Notes, counters, the running order and breaks, from a terminal and from the control room.

use serde_json::{Value, json};

use crate::control_page::{control_room, wait_to_hear};
use crate::support::app::*;
use crate::support::browser::{DESKTOP, PHONE, Page};
use crate::support::irc::Irc;
use crate::support::model::*;
use crate::support::{eventually, until};

fn tonight(app: &TestApp) -> Value {
    app.order("status", json!({}))["tonight"].take()
}

#[test]
fn tonight_outlives_a_kill_and_nobody_is_welcomed_twice() {
    let (irc, model) = (Irc::start(), Model::talkative());
    let app = TestApp::new().model(&model).set("persona.streamer", "Alex");
    app.write("running-order.txt", "60 min scene: roof");
    let mut app = app.live(&irc);
    assert_eq!(app.run(&["ctl", "note", "the", "giveaway is at 10pm", "--config", "config.toml"]).0, 0);
    assert_eq!(app.run(&["ctl", "count", "deaths", "7"]).0, 0);
    irc.tagged("Bea", "badges=moderator/1", "!count deaths");
    irc.notice("Marlow", "msg-id=raid;msg-param-viewerCount=85", "");
    until("the thank-you", || app.speeches().concat().contains("Marlow"));
    irc.tagged("Nina", "badges=vip/1", "hello there");
    until("the state", || {
        let state: Value = std::fs::read_to_string(app.path("data/state.json")).unwrap().parse().unwrap();
        state["tonight"]["met"].as_array().is_some_and(|met| !met.is_empty())
    });
    app.signal(libc::SIGKILL);

    let app = app.live(&irc);
    irc.tagged("Nina", "badges=vip/1", "what did I miss?");
    let prompt =
        eventually("the turn", || model.turns().iter().map(prompt).find(|text| text.contains("I miss")));
    for part in
        ["the giveaway is at 10pm\"", "Marlow raided you with 85", "deaths tonight is 8", "Nina is a VIP"]
    {
        assert!(prompt.contains(part), "{part}: {prompt}");
    }
    assert!(prompt.contains("A regular") && !prompt.contains("welcome them back"), "{prompt}");
    assert_eq!(app.events("segment").len(), 1);
    let status = app.run(&["ctl", "status"]).1;
    assert!(status.contains("note 1    the giveaway") && status.contains("counter   deaths 8"), "{status}");
    assert_eq!(app.run(&["memory", "forget", "marlow"]).0, 0);
    assert!(!std::fs::read_to_string(app.path("data/state.json")).unwrap().contains("arlow"));
    for refused in
        [&["unpin", "9"][..], &["count", "deaths", "lots"], &["break", "0"], &["break", "nan"], &["back"]]
    {
        assert_eq!(app.run(&[&["ctl"], refused].concat()).0, 2, "{refused:?}");
    }
}

#[test]
fn a_running_order_is_checked_followed_and_read_again_as_it_changes() {
    let app = TestApp::new().model(&Model::talkative());
    app.write("running-order.txt", "10 min chat\nscene: cellar");
    let (status, printed) = app.run(&["rehearse"]);
    assert!(
        status == 2 && printed.contains("running-order.txt, line 2: there is no such scene"),
        "{printed}"
    );

    app.write("running-order.txt", "Tonight's plan\r\n\r\n- 10 min chat\r\n- 20 MIN Scene: Roof\r\n");
    let app = app.start(&[]);
    wait_to_hear(&app, "Coming up in 10 minutes: a trip to the roof.");
    app.write("running-order.txt", "10 min chat\n20 min scene: library");
    until("the edit", || tonight(&app)["segments"][1]["text"] == "library");
    assert_eq!(app.run(&["ctl", "next"]).0, 0);
    assert_eq!(app.wait_for("scene", 1)["name"], "library");
    assert!(app.run(&["ctl", "next"]).1.contains("nothing more"));

    for (text, is_draft) in [("", true), ("10 min chat\n20 min scene: library", false)] {
        app.write("running-order.txt", text);
        until("the edit", || tonight(&app)["is_draft"] == is_draft);
    }
    assert_eq!(tonight(&app)["segments"][1]["is_current"], true);
    assert_eq!(app.run(&["ctl", "break", "10", "min"]).0, 0);
    assert!(tonight(&app)["last_break"]["left_s"].as_i64().unwrap() > 500);
}

#[test]
fn the_control_room_runs_an_evening_on_a_desk_and_on_a_phone() {
    for (size, name) in [(DESKTOP, "desktop"), (PHONE, "phone")] {
        let app = TestApp::new().model(&Model::talkative()).set("persona.streamer", "Alex").start(&[]);
        let mut page = control_room(&app, size);
        page.wait_for_text("#plan-title", "OWN RUNNING ORDER");
        page.click("[data-section=prepare]");
        page.fill("#running-order", "30 min chat\nowls");
        page.click("#save");
        page.wait_for_text("#error", "line 2: give it a length");
        page.allow_failed_calls();
        page.fill("#running-order", "30 min chat\n15 min <b>owls</b>\ntrivia\n10 min roof");
        page.shoot(&format!("evening-{name}"));
        page.click("#save");
        page.wait("!$('#save-bar').checkVisibility()");
        assert!(std::fs::read_to_string(app.path("running-order.txt")).unwrap().ends_with("10 min roof"));

        page.click("[data-section=live]");
        page.wait_for_text("#segments", "<b>owls</b>");
        page.fill("#note-text", "The giveaway is at 10 pm");
        page.double_click("#note button");
        page.fill("#count-name", "Deaths");
        page.press("Enter");
        page.double_click("[aria-label='+1 deaths']");
        until("the count", || tonight(&app)["counters"]["deaths"] == 2);
        assert_eq!(tonight(&app)["notes"].as_array().unwrap().len(), 1);

        page.fill("#break-minutes", "10 min");
        page.click("#break-start");
        page.wait_for_text("#break-state", "left");
        app.order("chat", json!({ "text": "Ivy: which game comes after this one?" }));
        page.wait_for_text("#break-questions", "which game");
        page.shoot(&format!("break-{name}"));
        if size == DESKTOP {
            let mut stage = Page::open(&app.url("/stage?muted"), (1920, 1080), "");
            stage.wait("/^9:\\d\\d$/.test($('#seconds').textContent)");
            stage.shoot("stage-break");
        }
        page.click("#break-end");
        until("the briefing", || {
            app.speeches().iter().any(|speech| speech.starts_with("Welcome back, Alex. Ivy joined"))
        });
        // A break so soon after the last is the same one.
        assert!(app.run(&["ctl", "break"]).0 == 0 && app.run(&["ctl", "back"]).1.contains("Ivy"));
    }
}
