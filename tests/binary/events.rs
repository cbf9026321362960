//! `/events`, and the token that it shares with `/game`.

use serde_json::json;

use crate::support::app::*;
use crate::support::http;
use crate::support::model::*;

#[test]
fn the_events_token_opens_nothing_else_and_nothing_else_opens_events() {
    let app = TestApp::new().start(&[]);
    assert!(app.report("kind=follow&user=Nina").1["error"].as_str().unwrap().contains("events.enabled"));
    app.order("set", json!({ "key": "events.enabled", "value": true }));
    let token = std::fs::read_to_string(app.path("data/events-token")).unwrap();
    let status = |path: &str, token: &str| {
        answer_to(http().get(app.url(&format!("{path}?kind=follow&user=Nina"))).bearer_auth(token)).0
    };
    crate::support::until("events to be on", || status("/events", &token) == 200);
    assert_eq!(
        [status("/events", &app.token()), status("/events", ""), status("/api/status", &token)],
        [401; 3]
    );
    assert!(app.run(&["ctl", "addresses"]).1.contains(&app.url_with_events_token("/events")));
    assert!(!app.log().contains(&token) && !app.order("status", json!({})).to_string().contains(&token));
}

#[test]
fn each_kind_reaches_the_air_once_and_gives_no_powers() {
    let model = Model::talkative();
    let app = TestApp::new().model(&model).set("events.enabled", true).start(&["run"]);
    let post = |body: &str| {
        answer_to(
            http().post(app.url_with_events_token("/events")).header("origin", "null").body(body.to_owned()),
        )
    };
    let tip =
        r#"{"kind":"tip","platform":"Ko-fi","user":"Jo Smith","amount":"4,50","currency":"eur","id":"t1"}"#;
    assert_eq!([post(tip).1, post(tip).1], [json!({ "ok": true }), json!({ "ok": true, "duplicate": true })]);
    app.wait_for("done", 1);
    app.report("kind=chat&platform=kick&user=Nina&text=!pause&role=moderator&isModerator=True");
    let queries = [
        "kind=chat&platform=kick&user=Nina&text=how+are+you%3F",
        "kind=happening&text=the+boss+is+dead",
        "kind=sub&user=Omar&months=3",
    ];
    for (done, query) in (2..).zip(queries) {
        assert_eq!(app.report(query).0, 200);
        app.wait_for("done", done);
    }
    assert_eq!(app.column("wake", "reason"), ["alert", "chat", "happening", "alert"]);
    assert!(app.column("line", "spoken").join(" ").contains("four euros fifty, Jo Smith"));
    assert_eq!(app.order("memory/show", json!({ "login": "kick:nina" }))["login"], "kick:nina");
    assert!(app.run(&["report"]).1.contains("tipped 4.50 EUR"));
}

#[test]
fn a_flood_is_refused_without_costing_a_tip_and_bad_input_says_why() {
    let app = TestApp::new().set("events.enabled", true).start(&[]);
    let (client, url) = (http(), app.url_with_events_token("/events"));
    let say = |number| answer_to(client.get(format!("{url}&kind=chat&user=v{number}&text=hi"))).0;
    let accepted = (0..5000).map(say).position(|status| status == 429).unwrap();
    assert!(accepted >= 100);
    assert_eq!(app.report("kind=tip&user=Jo&amount=5&currency=USD").0, 200);
    assert!(app.report("kind=raid&user=Jo").1["error"].as_str().unwrap().contains("kind must be"));
    assert!(app.wait_for_fault("apps").contains("kind must be"));
    assert_eq!(answer_to(client.post(&url).body("x".repeat(17_000))).0, 413);
    app.wait_for("alert", 1);
    assert_eq!(app.events("chat").len(), accepted);
}
