//! A fake of Twitch's EventSub WebSocket.

use std::collections::HashSet;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{RawQuery, State};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::Shared;
use super::irc::{fresh_id, user_id};

struct Session {
    id: String,
    topics: HashSet<String>,
    /// `None` once it has been hung up.
    frames: Option<mpsc::UnboundedSender<String>>,
}

#[derive(Default)]
pub struct Sockets {
    sessions: Vec<Session>,
    /// What happened to the sockets, in order: `welcome 0`, `closed 0`, `data 0`.
    pub history: Vec<String>,
    pub keepalive_s: Option<u64>,
    /// How many of the first sockets send no keepalive.
    pub mute: usize,
    pub slow_welcome: Duration,
}

#[derive(Clone, Default)]
pub struct Sessions(pub Shared<Sockets>);

pub fn scope(topic: &str) -> Option<&'static str> {
    Some(match topic {
        "channel.follow" => "moderator:read:followers",
        "channel.subscribe" | "channel.subscription.message" | "channel.subscription.gift" => {
            "channel:read:subscriptions"
        }
        "channel.cheer" => "bits:read",
        "channel.channel_points_custom_reward_redemption.add" => "channel:read:redemptions",
        "channel.ad_break.begin" => "channel:read:ads",
        _ => return None,
    })
}

pub fn frame(kind: &str, payload: Value) -> Value {
    let mut metadata = json!({ "message_id": fresh_id(), "message_type": kind, "message_timestamp": jiff::Timestamp::now() });
    if let Some(topic) = payload["subscription"].get("type") {
        metadata["subscription_type"] = topic.clone();
    }
    json!({ "metadata": metadata, "payload": payload })
}

/// An event done by `name`, with these further fields.
pub fn notification(topic: &str, name: &str, mut event: Value) -> Value {
    let prefix = if topic == "channel.raid" { "from_broadcaster_" } else { "" };
    for (field, value) in [("id", user_id(name)), ("login", name.to_lowercase()), ("name", name.to_owned())] {
        event[format!("{prefix}user_{field}")] = Some(value).filter(|_| !name.is_empty()).into();
    }
    event["broadcaster_user_id"] = user_id("demo").into();
    frame("notification", json!({ "subscription": { "type": topic, "status": "enabled" }, "event": event }))
}

impl Sessions {
    /// Adds a subscription, and returns the status that Helix would answer with.
    pub fn subscribe(&self, session: &str, topic: &str) -> u16 {
        let mut sockets = self.0.lock().unwrap();
        let session = sockets.sessions.iter_mut().find(|known| known.id == session && known.frames.is_some());
        session.map_or(400, |session| if session.topics.insert(topic.to_owned()) { 202 } else { 409 })
    }

    /// Sends an event on the newest socket, which must have subscribed to it.
    #[track_caller]
    pub fn send(&self, topic: &str, name: &str, event: Value) {
        assert!(
            self.0.lock().unwrap().sessions.last().unwrap().topics.contains(topic),
            "no subscription to {topic}"
        );
        self.raw(notification(topic, name, event));
    }

    pub fn raw(&self, frame: impl ToString) {
        self.0
            .lock()
            .unwrap()
            .sessions
            .last()
            .unwrap()
            .frames
            .as_ref()
            .unwrap()
            .send(frame.to_string())
            .unwrap();
    }

    pub fn hang_up(&self) {
        self.0.lock().unwrap().sessions.iter_mut().for_each(|session| session.frames = None);
    }

    /// How many sockets have subscribed to anything so far.
    pub fn links(&self) -> usize {
        self.0.lock().unwrap().sessions.iter().filter(|session| !session.topics.is_empty()).count()
    }

    pub fn history(&self) -> Vec<String> {
        self.0.lock().unwrap().history.clone()
    }

    async fn talk(self, mut socket: WebSocket, handover: bool) {
        let slow_welcome = self.0.lock().unwrap().slow_welcome;
        tokio::time::sleep(slow_welcome).await;
        let (frames, mut outgoing) = mpsc::unbounded_channel();
        let (number, keepalive_s, mute) = {
            let mut sockets = self.0.lock().unwrap();
            let (number, keepalive_s) = (sockets.sessions.len(), sockets.keepalive_s.unwrap_or(10));
            let topics = sockets
                .sessions
                .last()
                .filter(|_| handover)
                .map(|old| old.topics.clone())
                .unwrap_or_default();
            let id = fresh_id();
            let welcome = json!({ "session": { "id": id, "status": "connected", "keepalive_timeout_seconds": keepalive_s } });
            frames.send(frame("session_welcome", welcome).to_string()).unwrap();
            sockets.sessions.push(Session { id, topics, frames: Some(frames) });
            sockets.history.push(format!("welcome {number}"));
            (number, keepalive_s, number < sockets.mute)
        };
        let ending = loop {
            let text = tokio::select! {
                text = outgoing.recv() => text,
                () = tokio::time::sleep(Duration::from_secs(keepalive_s) / 2), if !mute => Some(frame("session_keepalive", json!({})).to_string()),
                received = socket.recv() => match received {
                    Some(Ok(Message::Text(_) | Message::Binary(_))) => break "data",
                    _ => break "closed",
                },
            };
            let Some(text) = text else { break "closed" };
            let _seen_by_recv = socket.send(Message::text(text)).await;
        };
        self.0.lock().unwrap().history.push(format!("{ending} {number}"));
    }
}

pub async fn upgrade(
    State(sessions): State<Sessions>,
    RawQuery(query): RawQuery,
    socket: WebSocketUpgrade,
) -> Response {
    socket.on_upgrade(move |socket| {
        sessions.talk(socket, query.is_some_and(|query| query.contains("handover")))
    })
}
