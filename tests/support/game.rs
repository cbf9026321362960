//! Games for the daemon to play: one that sends any frame, and one on a real client library.

use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, HandshakeError, Message, WebSocket};

use super::Running;
use super::app::TestApp;

pub const PYTHON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/python/.venv/bin/python");

pub struct Game(pub WebSocket<TcpStream>);

pub fn address(app: &TestApp, path: &str) -> String {
    app.url_with_events_token(path).replacen("http", "ws", 1)
}

/// Starts `tests/python/dungeon.py`.
pub fn dungeon(app: &TestApp, seconds_a_move: f64) -> Running {
    let mut command = Command::new(PYTHON);
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/python/dungeon.py")).stdout(Stdio::piped());
    command.env("NEURO_SDK_WS_URL", address(app, "/game")).env("SECONDS_A_MOVE", seconds_a_move.to_string());
    Running(command.spawn().expect("scripts/test installs the client"))
}

/// What the dungeon has printed by its end. The last line sums it up.
pub fn played(mut dungeon: Running) -> Vec<Value> {
    let status = super::eventually("the end of the game", || dungeon.0.try_wait().unwrap());
    let printed = std::io::read_to_string(dungeon.0.stdout.take().unwrap()).unwrap();
    assert!(status.success(), "{printed}");
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

impl Game {
    /// Connects as a page of another site would. The error is the status of a refusal.
    pub fn connect(address: &str) -> Result<Self, u16> {
        let mut request = address.into_client_request().unwrap();
        request.headers_mut().insert("origin", "https://games.example".parse().unwrap());
        let socket = TcpStream::connect(request.uri().authority().unwrap().as_str()).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        match tungstenite::client(request, socket) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    pub fn join(app: &TestApp) -> Self {
        Self::connect(&address(app, "/game")).unwrap()
    }

    pub fn send(&mut self, command: &str, data: Value) {
        self.0
            .send(Message::text(json!({ "command": command, "game": "Chess", "data": data }).to_string()))
            .unwrap();
    }

    /// Registers one action, and forces it.
    pub fn force(&mut self, name: &str, schema: Value) {
        self.send(
            "actions/register",
            json!({ "actions": [{ "name": name, "description": "Do it.", "schema": schema }] }),
        );
        self.send("actions/force", json!({ "query": "Your move.", "state": null, "action_names": [name] }));
    }

    /// The data of the next frame with this command. `None` once the connection has ended.
    pub fn next(&mut self, command: &str) -> Option<Value> {
        loop {
            let frame: Value = serde_json::from_slice(&self.0.read().ok()?.into_data()).unwrap_or_default();
            if frame["command"] == command {
                return Some(frame["data"].clone());
            }
        }
    }

    /// Accepts the next move, and returns its arguments.
    pub fn accept(&mut self) -> Value {
        let action = self.next("action").unwrap();
        self.send("action/result", json!({ "id": action["id"], "success": true }));
        action.get("data").map_or(Value::Null, |data| serde_json::from_str(data.as_str().unwrap()).unwrap())
    }
}
