//! A fake VTube Studio, written from its API's documentation.

use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use serde_json::{Value, json};

use crate::support::app::*;
use crate::support::model::*;
use crate::support::{Shared, serve, until};

async fn answer(mut socket: WebSocket, seen: Shared<Vec<Value>>) {
    let mut authenticated = false;
    while let Some(Ok(Message::Text(text))) = socket.recv().await {
        let request: Value = serde_json::from_str(&text).unwrap();
        let kind = request["messageType"].as_str().unwrap().replace("Request", "Response");
        let data = match kind.as_str() {
            _ if request["apiName"] != "VTubeStudioPublicAPI" || request["apiVersion"] != "1.0" => None,
            "AuthenticationTokenResponse" => Some(json!({ "authenticationToken": "granted" })),
            "AuthenticationResponse" => {
                authenticated = request["data"]["authenticationToken"] == "granted";
                Some(json!({ "authenticated": authenticated }))
            }
            _ if !authenticated => None,
            "HotkeysInCurrentModelResponse" => Some(
                json!({ "availableHotkeys": [{ "name": "Cigar", "type": "ToggleExpression", "hotkeyID": "smoke" }, { "name": "animated", "type": "TriggerAnimation", "hotkeyID": "wave" }] }),
            ),
            _ => Some(json!({})),
        };
        let reply = data.map_or(
            json!({ "messageType": "APIError", "data": { "errorID": 8, "message": "Not authenticated" } }),
            |data| json!({ "messageType": kind, "data": data }),
        );
        seen.lock().unwrap().push(request);
        let _gone = socket.send(Message::text(reply.to_string())).await;
    }
}

#[test]
fn the_voice_moves_the_mouth_attitudes_fire_hotkeys_and_access_is_asked_once() {
    let seen = Shared::<Vec<Value>>::default();
    let state = seen.clone();
    let port = serve(Router::new().fallback(move |upgrade: WebSocketUpgrade| {
        let state = state.clone();
        std::future::ready(upgrade.on_upgrade(|socket| answer(socket, state)))
    }));
    let sent = |kind: &str, pointer: &str| -> Vec<Value> {
        seen.lock()
            .unwrap()
            .iter()
            .filter(|request| request["messageType"] == kind)
            .map(|request| request.pointer(pointer).unwrap().clone())
            .collect()
    };
    let model = Model::scripted([
        says("[to: 1 | attitude: cigar] Let me think about that."),
        says("[to: 1 | attitude: animated] Now I have it!"),
    ]);
    let mut app = TestApp::new().model(&model).set("vtube.url", format!("ws://127.0.0.1:{port}")).start(&[]);
    let mouth = || {
        sent("InjectParameterDataRequest", "/data/parameterValues/0/value")
            .iter()
            .map(|value| value.as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    until("a closed mouth", || mouth().first() == Some(&0.0));
    for turn in 1..=2 {
        app.type_in(&format!("question {turn}"));
        app.wait_for("done", turn);
    }
    until("a closed mouth", || mouth().last() == Some(&0.0));
    assert!(mouth().iter().filter(|opening| (0.5..=1.0).contains(*opening)).count() > 10);
    assert_eq!(sent("HotkeyTriggerRequest", "/data/hotkeyID"), ["smoke", "smoke", "wave"]);
    app.stop();
    let _again = app.start(&[]);
    until("the second link", || sent("AuthenticationRequest", "/data").len() == 2);
    assert_eq!(sent("AuthenticationTokenRequest", "/data/pluginName"), ["antenne"]);
}
