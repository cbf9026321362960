//! Twitch's events, from the wire to the voice.

use std::time::Duration;

use serde_json::json;

use crate::support::app::*;
use crate::support::eventsub::{frame, notification};
use crate::support::irc::{Irc, user_id};
use crate::support::model::*;
use crate::support::twitch::Twitch;
use crate::support::until;

const REDEEM: &str = "channel.channel_points_custom_reward_redemption.add";

/// A template short enough to keep the tests quick.
fn terse(app: TestApp) -> TestApp {
    app.write("prompts/en/thanks.md", "{{ kind }} {{ total }} {{ names | join(' ') }}.");
    app
}

fn alerts(app: &TestApp) -> Vec<String> {
    app.events("alert")
        .iter()
        .map(|line| format!("{} {} {}", line["kind"], line["login"], line["count"]).replace('"', ""))
        .collect()
}

#[test]
fn each_kind_is_thanked_by_name_during_the_pause_and_ahead_of_chat() {
    let (twitch, model) = (Twitch::start(), Model::talkative());
    let app = TestApp::new()
        .model(&model)
        .set("pacing.pause_s", 300)
        .set("pacing.stale_s", 600)
        .set("voice.speed", 2);
    let app = twitch.on_air(app.set("alerts.rewards", vec!["hydrate!"]));
    twitch.irc.chat("Ana", "first?");
    app.wait_for("done", 1);
    twitch.irc.chat("Bob", "and me?");
    let events = [
        ("channel.follow", "Fay", json!({})),
        ("channel.subscribe", "Sam", json!({ "tier": "1000", "is_gift": false })),
        (
            "channel.subscription.message",
            "Rex",
            json!({ "cumulative_months": 14, "streak_months": null, "message": { "text": "still here" } }),
        ),
        ("channel.subscription.gift", "Gil", json!({ "total": 5, "is_anonymous": false })),
        ("channel.cheer", "Cleo", json!({ "bits": 100, "message": "Cheer100 bravo" })),
        (REDEEM, "Rita", json!({ "user_input": "", "reward": { "title": "Hydrate" } })),
        ("channel.raid", "Nina", json!({ "viewers": 40 })),
    ];
    for (done, (topic, name, event)) in (2..).zip(events) {
        twitch.events.send(topic, name, event);
        app.wait_for("done", done);
        assert!(app.speeches()[done - 1].contains(name), "{:?}", app.speeches());
    }
    assert_eq!(
        alerts(&app),
        [
            "follow fay 1",
            "sub sam 1",
            "sub rex 1",
            "gift gil 5",
            "cheer cleo 100",
            "redeem rita 1",
            "raid nina 40"
        ]
    );
    assert!(!app.column("line", "to").concat().contains("bob"));
    let turns = model.turns();
    assert_eq!(
        numbered_lines(&turns[3]),
        ["#1 SUBSCRIPTION: Rex just subscribed. Rex has been here 14 months. Rex says: \"still here\""]
    );
    assert_eq!(
        numbered_lines(&turns[7]),
        ["#1 RAID: Nina just arrived with 40 viewers. Nina was streaming \"Chess\"."]
    );
    for told in ["Stream title: \"Late night talk\", in \"Just Chatting\".", "Live for 9"] {
        assert!(prompt(&turns[7]).contains(told), "{told}");
    }
}

#[test]
fn with_no_login_and_no_model_chats_notices_are_thanked() {
    let irc = Irc::start();
    let app = TestApp::new().set("voice.speed", 2).live(&irc);
    irc.notice("Nina", "msg-id=raid;msg-param-viewerCount=40", "");
    irc.notice("Far", "msg-id=resub;source-room-id=88", "from next door");
    irc.notice("Mod", "msg-id=announcement", "hear ye");
    irc.notice("Gil", "msg-id=subgift;msg-param-community-gift-id=1", "");
    irc.notice("Gil", "msg-id=submysterygift;msg-param-mass-gift-count=2;msg-param-community-gift-id=1", "");
    irc.tagged("AnAnonymousCheerer", "bits=50", "Cheer50");
    app.wait_for("done", 3);
    assert_eq!(alerts(&app), ["raid nina 40", "gift gil 2", "cheer anonymous 50"]);
    let speeches = app.speeches();
    assert!(
        speeches[0].starts_with("Thank you for the raid, Nina! Welcome, all 40 of you. I am Gaston"),
        "{speeches:?}"
    );
    assert!(
        speeches[1].starts_with("Thank you for the 2 gifted subs, Gil.")
            && speeches[2].starts_with("Thank you for the 50 bits, my friend.")
    );
}

#[test]
fn repeats_gifted_subs_and_refollows_count_once_even_across_a_restart() {
    let twitch = Twitch::start();
    let mut app = twitch.on_air(terse(TestApp::new()));
    let gifted = |range: std::ops::Range<u32>| {
        range.for_each(|n| {
            twitch.events.send("channel.subscribe", &format!("lucky{n}"), json!({ "is_gift": true }))
        })
    };
    let gift = notification("channel.subscription.gift", "Gil", json!({ "total": 50 }));
    gifted(0..25);
    (0..2).for_each(|_| twitch.events.raw(&gift));
    gifted(25..50);
    twitch.irc.notice("Gil", "msg-id=submysterygift;msg-param-mass-gift-count=50", "");
    (0..2).for_each(|_| twitch.events.send("channel.follow", "Fay", json!({})));
    app.wait_for("done", 2);
    app.stop();
    let app = app.start(&["run"]);
    app.wait_for("connected", 4);
    ["Fay", "Eve"].iter().for_each(|name| twitch.events.send("channel.follow", name, json!({})));
    app.wait_for("done", 3);
    assert_eq!(alerts(&app), ["gift gil 50", "follow fay 1", "follow eve 1"]);
    assert_eq!(app.speeches(), ["gift 50 Gil.", "follow 1 Fay.", "follow 1 Eve."]);
}

#[test]
fn a_handover_loses_nothing_and_subscribes_no_second_time() {
    let twitch = Twitch::start();
    let app = twitch.on_air(terse(TestApp::new()));
    let subscriptions = twitch.calls("POST eventsub").len();
    twitch.events.0.lock().unwrap().slow_welcome = Duration::from_millis(500);
    let cheer = notification("channel.cheer", "Old", json!({ "bits": 1 }));
    twitch.events.raw(frame(
        "session_reconnect",
        json!({ "session": { "reconnect_url": format!("{}?handover", twitch.socket_url()) } }),
    ));
    twitch.events.raw(&cheer);
    until("the handover", || twitch.events.history().len() == 3);
    twitch.events.raw(&cheer);
    twitch.events.send("channel.cheer", "New", json!({ "bits": 2 }));
    app.wait_for("alert", 2);
    assert_eq!(twitch.events.history(), ["welcome 0", "welcome 1", "closed 0"]);
    assert_eq!(
        (alerts(&app), twitch.calls("POST eventsub").len()),
        (vec!["cheer old 1".into(), "cheer new 2".into()], subscriptions)
    );
}

#[test]
fn a_silent_socket_is_replaced_and_subscribed_again() {
    let twitch = Twitch::start();
    twitch.events.0.lock().unwrap().keepalive_s = Some(2);
    twitch.events.0.lock().unwrap().mute = 1;
    let app = twitch.on_air(terse(TestApp::new()));
    app.wait_for("connected", 3);
    twitch.events.send("channel.cheer", "Cleo", json!({ "bits": 1 }));
    app.wait_for("alert", 1);
    assert!(app.wait_for_fault("events").contains("gone silent"));
}

#[test]
fn refused_subscriptions_are_named_and_the_others_stand() {
    let twitch = Twitch::start();
    twitch.world().refused.extend([("channel.follow", 403), ("channel.cheer", 429)]);
    twitch.world().rate_limited_calls = 3;
    let app = twitch.on_air(terse(TestApp::new()));
    let refusals = || {
        app.column("fault", "error").into_iter().filter(|fault| fault.contains("refuses")).collect::<Vec<_>>()
    };
    let faults =
        crate::support::eventually("two refusals", || Some(refusals()).filter(|faults| faults.len() >= 2));
    assert!(
        faults[0].contains("channel.follow") && faults[0].contains("moderator:read:followers"),
        "{faults:?}"
    );
    assert!(faults[1].contains("channel.cheer") && faults[1].contains("limit"), "{faults:?}");
    assert_eq!(twitch.calls("POST eventsub").len(), 8);
    twitch.world().refused.clear();
    until("a second try", || twitch.calls("POST eventsub").len() == 9);
}

#[test]
fn odd_frames_do_no_harm() {
    let twitch = Twitch::start();
    let app = twitch.on_air(terse(TestApp::new()));
    for odd in ["not json", "null", "[]", r#"{"metadata":{"message_type":"novelty"}}"#] {
        twitch.events.raw(odd);
    }
    twitch.events.raw(notification("channel.chat.notification", "Ana", json!({ "notice_type": "novelty" })));
    twitch
        .events
        .raw(frame("notification", json!({ "subscription": { "type": "channel.raid" }, "event": null })));
    twitch.events.raw(frame("session_welcome", json!({ "session": { "id": "again" } })));
    twitch.events.send(
        "channel.subscription.gift",
        "",
        json!({ "total": 3, "tier": "9000", "is_anonymous": true, "cumulative_total": null }),
    );
    twitch.events.send("channel.cheer", "Cleo", json!({ "bits": "12", "message": null }));
    app.wait_for("alert", 2);
    assert_eq!(
        (alerts(&app), twitch.events.history()),
        (vec!["gift anonymous 3".into(), "cheer cleo 12".into()], vec!["welcome 0".into()])
    );
}

#[test]
fn a_waiting_alert_survives_a_crash_unless_it_is_too_old() {
    for (max_age_s, thanked) in [(300, "raid 9 Nina."), (0, "cheer 1 Cleo.")] {
        let twitch = Twitch::start();
        let mut app = twitch.on_air(terse(TestApp::new()).set("alerts.max_age_s", max_age_s));
        twitch.events.send("channel.ad_break.begin", "demo", json!({ "duration_seconds": 180 }));
        twitch.events.send("channel.raid", "Nina", json!({ "viewers": 9 }));
        until("the state file", || {
            std::fs::read_to_string(app.path("data/state.json")).is_ok_and(|state| state.contains("Nina"))
        });
        app.signal(libc::SIGKILL);
        assert!(app.speeches().is_empty());
        let app = app.live(&twitch.irc);
        twitch.irc.tagged("Cleo", "bits=1", "Cheer1");
        assert_eq!(app.wait_for("line", 1)["text"], thanked);
    }
}

#[test]
fn the_host_can_wait_for_the_stream_to_be_online() {
    let twitch = Twitch::start();
    twitch.world().online = false;
    let app = twitch.point(terse(TestApp::new())).set("twitch.only_when_online", true);
    crate::commands::assert_says(app.run(&["run", "--channel", "demo"]), 2, &["antenne login"]);
    let app = twitch.on_air(app);
    twitch.events.send("channel.raid", "Nina", json!({ "viewers": 1 }));
    app.wait_for("alert", 1);
    twitch.events.send("stream.online", "demo", json!({ "started_at": jiff::Timestamp::now() }));
    app.wait_for("line", 1);
    let order: Vec<_> = app
        .journal()
        .iter()
        .map(|line| line["event"].clone())
        .filter(|kind| ["held", "released", "wake"].iter().any(|wanted| kind == wanted))
        .collect();
    assert_eq!(order, ["held", "released", "wake"]);
}

#[test]
fn actions_happen_only_when_enabled_and_his_own_reply_is_not_answered() {
    for enabled in [true, false] {
        let call = |name: &str| json!({ "id": name, "function": { "name": name, "arguments": "{\"description\": \"A good one\"}" } });
        let calls =
            Answer::Chunks(vec![delta(json!({ "tool_calls": [call("make_clip"), call("mark_moment")] }))]);
        let (twitch, model) = (Twitch::start(), Model::scripted([calls, says("[to: 1] Clipped.")]));
        let actions =
            ["reply", "shoutout", "marker", "clip"].map(|action| format!("twitch.actions.{action}"));
        let app = twitch.on_air(
            actions.iter().fold(terse(TestApp::new()).model(&model), |app, key| app.set(key, enabled)),
        );
        // Twitch may take longer than the 15 seconds of its guide to list a clip.
        twitch.world().unlisted_clip_polls = 11;
        let id = twitch.irc.chat("Ana", "clip that!");
        app.wait_for("done", 1);
        twitch.events.send("channel.raid", "Nina", json!({ "viewers": 9 }));
        app.wait_for("done", 2);
        assert_eq!(model.turns()[0]["tools"].as_array().unwrap().len(), if enabled { 3 } else { 1 });
        if !enabled {
            assert_eq!(twitch.calls("POST").len(), twitch.calls("POST eventsub").len());
            continue;
        }
        app.wait_for("action", 5);
        let reply = &twitch.calls("POST chat/messages")[0].1;
        assert_eq!([&reply["message"], &reply["reply_parent_message_id"]], ["Clipped.", id.as_str()]);
        assert!(
            twitch.calls("POST chat/shoutouts")[0]
                .0
                .contains(&format!("to_broadcaster_id={}", user_id("nina")))
        );
        assert_eq!(
            twitch
                .calls("POST streams/markers")
                .iter()
                .map(|(_, body)| body["description"].clone())
                .collect::<Vec<_>>(),
            ["A good one", "Raid Nina"]
        );
        assert!(app.column("action", "detail").contains(&"https://clips.twitch.tv/FineClip".to_owned()));
        assert_eq!(app.column("chat", "login"), ["ana"]);
    }
}

#[test]
fn alerts_can_be_tried_in_a_rehearsal() {
    let mut app = terse(TestApp::new()).start(&["rehearse"]);
    ["/raid", "/raid Nina 99999999999", "/raid Nina 40", "/redeem Rita Drink water: now"]
        .iter()
        .for_each(|line| app.type_in(line));
    app.wait_for("done", 2);
    assert_eq!(app.speeches(), ["raid 40 Nina.", "redeem 1 Rita."]);
    assert!(app.log().contains("give a name") && app.log().contains("give a number"));
}
