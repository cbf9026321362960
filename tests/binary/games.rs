//! Games at `/game`, and the built-in one on the stage.

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::support::app::*;
use crate::support::browser::Page;
use crate::support::game::*;
use crate::support::model::*;

fn with_games() -> TestApp {
    TestApp::new().set("games.enabled", true)
}

fn columns() -> Value {
    json!({ "type": "object", "properties": { "side": { "enum": ["king side", "queen side"] } }, "required": ["side"] })
}

#[test]
fn a_real_client_is_played_to_its_end_through_a_dropped_connection_with_no_model() {
    let app = with_games().start(&[]);
    let summary = played(dungeon(&app, 0.0)).pop().unwrap();
    assert_eq!((&summary["rooms"], &summary["illegal"]), (&json!(3), &json!(0)));
    assert_eq!(summary["player"], "Gaston");
    app.wait_for("game", 3);
    assert_eq!(app.column("game", "connected")[..3], ["true", "false", "true"]);
}

#[test]
fn the_server_speaks_the_protocol_and_drops_what_it_cannot_read() {
    let model = Model::with(|request| match request["grammar"].is_string() {
        true => says(r#"{"action":"castle","data":{"side":"queen side"}}"#),
        false => says("[to: all | attitude: calm] A fine castle."),
    });
    let app = with_games().model(&model).start(&[]);
    let mut game = Game::connect(&address(&app, "/game/Chess")).unwrap();
    assert_eq!(game.next("actions/reregister_all"), Some(Value::Null));
    game.0.send(Message::text("not JSON")).unwrap();
    game.0.send(Message::binary(vec![0; 8])).unwrap();
    game.send("shutdown/ready", Value::Null);
    game.send("startup", Value::Null);
    assert_eq!(game.next("startup").unwrap()["session"]["displayName"], "Gaston");
    game.force("castle", columns());
    assert_eq!(game.accept(), json!({ "side": "queen side" }));
    assert_eq!(game.next("speech_finished"), Some(json!({ "isFinal": true })));
    game.force("resign", json!({}));
    assert_eq!(game.accept(), Value::Null);
    app.wait_for("move", 2);
    assert_eq!(app.column("move", "by"), ["model", "game"]);
}

#[test]
fn only_a_game_with_the_token_connects_and_each_limit_holds() {
    let app = with_games().start(&[]);
    let refusal = |address: &str| Game::connect(address).err();
    assert_eq!(
        refusal(&app.url(&format!("/game?token={}", app.token())).replacen("http", "ws", 1)),
        Some(401)
    );
    assert_eq!(refusal(&address(&app, "/game/Chess/voice")), Some(404));
    let mut games = Vec::from_iter((0..8).map(|_| Game::join(&app)));
    assert_eq!(refusal(&address(&app, "/game")), Some(503));
    for number in 0..3000 {
        games[0].send("context", json!({ "message": format!("tick {number}"), "silent": true }));
    }
    games[0].force("resign", Value::Null);
    games[0].accept();
    assert!(app.wait_for_fault("game").contains("20 contexts a second"));
    let _cut_short = games[1].0.send(Message::text("x".repeat(600 * 1024)));
    crate::support::until("the fault", || app.log().contains("more than 512 KiB"));
    app.order("set", json!({ "key": "games.enabled", "value": false }));
    assert_eq!(games[0].next("action"), None);
    assert_eq!(refusal(&address(&app, "/game")), Some(404));
}

#[cfg(feature = "embedded")]
#[test]
fn the_embedded_model_is_held_to_each_schema_by_its_grammar() {
    let app = with_games()
        .set("llm.base_url", Value::Null)
        .set("llm.embedded", crate::support::measure::TINY_MODEL);
    let app = app.set("pacing.talkativeness", "addressed").set("games.think_s", 110).start(&[]);
    let properties = json!({
        "card": { "enum": ["Épée \"+1\"", "Bouclier"] },
        "square": { "type": "string", "pattern": "^[a-h][1-8]$" },
        "bid": { "type": "integer", "minimum": 95, "maximum": 105 },
        "aim": { "type": "number", "minimum": -1, "maximum": 1 },
        "dice": { "type": "array", "items": { "type": "boolean" }, "minItems": 2, "maxItems": 2 },
        "mark": { "type": ["string", "null"], "maxLength": 2 },
    });
    let mut game = Game::join(&app);
    game.force("play", json!({ "type": "object", "properties": properties }));
    assert_eq!(game.accept().as_object().unwrap().len(), 6);
    assert_eq!(app.wait_for("move", 1)["by"], "model");
}

#[test]
fn the_control_room_shows_the_game_and_stops_him_across_a_restart() {
    let mut app = with_games()
        .set("games.chat_votes", true)
        .set("games.vote_s", 0.1)
        .set("shows.stream_delay_s", 0)
        .start(&[]);
    let mut page = Page::open(&format!("{}#token={}", app.url("/control"), app.token()), (1400, 900), "");
    page.wait_for_text("#games code", "/game?token=•");
    page.click("#games [data-reveal]");
    page.wait_for_text("#games code", &address(&app, "/game"));
    let mut game = Game::join(&app);
    game.force("<b>castle</b>", columns());
    game.accept();
    page.wait_for_text("#connected-games", "Actions: <b>castle</b>");
    page.wait_for_text("#moves", "Drawn at random.");
    page.double_click("#play-switch");
    page.wait_for_text("#play-switch", "Play again");
    game.force("castle", columns());
    page.wait_for_text("#connected-games", "waits for a move");
    page.shoot("control-games");
    drop(page);
    app.stop();
    let app = app.start(&[]);
    let mut game = Game::join(&app);
    game.force("castle", columns());
    crate::support::until("the force", || {
        app.order("status", json!({}))["games"]["connected"][0]["state"] == "waiting"
    });
    assert_eq!(app.run(&["ctl", "play", "start"]).0, 0);
    game.accept();
}

#[test]
fn four_in_a_row_needs_no_setting_and_is_drawn_on_the_stage() {
    let app = TestApp::new().set("games.vote_s", 0.1).set("shows.stream_delay_s", 0).start(&[]);
    let mut stage = Page::open(&app.url("/stage"), (1280, 720), "");
    assert_eq!(app.run(&["ctl", "show", "start", "Four in a row"]).0, 0);
    stage.wait("document.querySelectorAll('#cells li').length === 42");
    app.order("chat", json!({ "text": "Nina: 1" }));
    stage.wait("$('#cells').children[35].dataset.disc === 'c' && $('#cells [data-disc=h].marked') !== null");
    app.order("chat", json!({ "text": "Nina: 4" }));
    stage.wait("$('#panel').scrollHeight <= $('#panel').clientHeight");
    stage.shoot("stage-four-in-a-row");
}
