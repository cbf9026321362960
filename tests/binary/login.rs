//! Logging in and out, and keeping a login alive.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::commands::assert_says;
use crate::support::app::TestApp;
use crate::support::model::Model;
use crate::support::tls::Authority;
use crate::support::twitch::Twitch;
use crate::support::until;

fn faults(app: &TestApp) -> String {
    app.column("fault", "error").join("\n")
}

#[test]
fn login_asks_only_for_the_scopes_in_use_and_logout_revokes() {
    assert_says(TestApp::new().run(&["login"]), 2, &["twitch.client_id", "Public"]);
    let twitch = Twitch::start();
    twitch.world().pending_polls = 2;
    let app = twitch.point(TestApp::new()).set("alerts.cheer", false).set("twitch.actions.clip", true);
    assert_says(app.run(&["login"]), 0, &["twitch.tv/activate", "ABCDEFGH", "Logged in as demo"]);
    assert_eq!(
        twitch.world().scopes,
        [
            "moderator:read:followers",
            "channel:read:subscriptions",
            "channel:read:ads",
            "chat:read",
            "clips:edit"
        ]
    );
    let file = app.path("data/twitch-login.json");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    twitch.expire_access_tokens();
    assert_says(app.run(&["logout"]), 0, &["Logged out of demo"]);
    assert!(!file.exists() && twitch.world().valid.is_empty());
    assert_says(app.run(&["logout"]), 0, &["No login"]);
    assert_says(
        app.set("twitch.client_id", "mistyped").run(&["login"]),
        1,
        &["invalid client", "twitch.client_id"],
    );
}

#[test]
fn doctor_names_a_missing_scope_and_a_wrong_account() {
    let twitch = Twitch::start();
    let app = twitch.log_in(TestApp::new().model(&Model::talkative()).set("twitch.channel", "demo"));
    assert_says(app.run(&["doctor"]), 0, &["ok   login"]);
    twitch.world().account = "other".into();
    let app = app.set("twitch.actions.shoutout", true);
    assert_says(app.run(&["doctor"]), 1, &["FAIL login", "logged in as other", "moderator:manage:shoutouts"]);
}

#[test]
fn a_token_that_expires_before_a_resubscribe_is_refreshed_once_and_never_logged() {
    let twitch = Twitch::start();
    let app = twitch.on_air(TestApp::new().env("RUST_LOG", "trace"));
    twitch.expire_access_tokens();
    twitch.events.hang_up();
    app.wait_for("connected", 3);
    twitch.events.send("channel.raid", "Nina", json!({ "viewers": 4 }));
    app.wait_for("line", 1);
    let world = twitch.world();
    assert_eq!((world.refreshes, world.used_before_saved), (1, false));
    let written = format!("{}{:?}", app.log(), app.journal());
    assert!(world.issued.len() == 4 && world.issued.iter().all(|token| !written.contains(token)));
}

#[test]
fn a_refresh_that_fails_keeps_the_old_token_and_is_tried_again() {
    let twitch = Twitch::start();
    let app = twitch.log_in(TestApp::new());
    twitch.expire_access_tokens();
    twitch.world().failing_refreshes = 2;
    let app = app.start(&["run"]);
    until("events", || app.column("connected", "part").contains(&"events".to_owned()));
    assert_eq!(twitch.world().refreshes, 1);
}

#[test]
fn a_refused_chat_login_is_refreshed_once_then_read_anonymously() {
    let twitch = Twitch::start();
    twitch.irc.check_tokens(|_| false);
    let app = twitch.on_air(TestApp::new());
    until("the advice", || faults(&app).contains("run `antenne login`"));
    let nicks: Vec<String> = twitch
        .irc
        .received
        .lock()
        .unwrap()
        .iter()
        .filter_map(|line| Some(line.strip_prefix("NICK ")?.chars().take(9).collect()))
        .collect();
    assert_eq!(
        (nicks, twitch.world().refreshes),
        (vec!["demo".into(), "demo".into(), "justinfan".into()], 1)
    );
}

#[test]
fn a_revoked_login_asks_for_a_new_one_and_takes_it_up_without_a_restart() {
    let twitch = Twitch::start();
    let app = twitch.on_air(TestApp::new());
    twitch.world().valid.clear();
    let revocation =
        json!({ "subscription": { "type": "channel.follow", "status": "authorization_revoked" } });
    twitch.events.raw(crate::support::eventsub::frame("revocation", revocation));
    until("the advice", || faults(&app).contains("no longer accepts the login; run `antenne login`"));
    assert_eq!(app.run(&["login"]).0, 0);
    app.wait_for("connected", 4);
    twitch.events.send("channel.follow", "Nina", json!({}));
    assert_eq!(app.wait_for("line", 1)["to"], json!(["nina"]));
}

#[test]
#[cfg(target_os = "linux")]
fn every_link_works_over_tls_and_refuses_an_unknown_authority() {
    let (twitch, authority) = (Twitch::start(), Authority::new());
    let (web, chat) = (authority.front(twitch.port), authority.front(twitch.irc.port));
    let app = twitch
        .point(TestApp::new())
        .set("twitch.irc_url", format!("ircs://{chat}"))
        .set("twitch.eventsub_url", format!("wss://{web}/ws"))
        .set("twitch.helix_url", format!("https://{web}/helix"))
        .set("twitch.auth_url", format!("https://{web}/oauth2"));
    assert_says(app.run(&["login"]), 1, &["certificate"]);
    // The voice must be here already: from now on only the test's authority is trusted.
    assert_eq!(app.run(&["say", "Hello.", "--out", "hello.wav"]).0, 0);
    app.write("authority.pem", &authority.pem);
    let app = app.env("SSL_CERT_FILE", "authority.pem");
    assert_eq!(app.run(&["login"]).0, 0);
    let app = app.start(&["run"]);
    app.wait_for("connected", 2);
    twitch.irc.chat("Ana", "!lurk");
    twitch.events.send("channel.raid", "Nina", json!({ "viewers": 4 }));
    app.wait_for("chat", 1);
    app.wait_for("line", 1);
}
