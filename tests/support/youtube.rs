//! A fake of the YouTube Data API, with one channel and its quota. A test holds it to Google's discovery document.

use std::collections::BTreeMap;

use axum::extract::{Path, Query};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::app::TestApp;
use super::irc::fresh_id;
use super::{Shared, serve};

pub const KEY: &str = "made-up-youtube-key";
pub const VIDEO: &str = "aB3_dE6-gH9";
const CHANNEL: &str = "UCaaaaaaaaaaaaaaaaaaaaaa";
const HISTORY: usize = 75;
const WHEN: &str = "2026-01-01T20:00:00Z";

pub type Parameters = BTreeMap<String, String>;

#[derive(Default)]
pub struct Youtube {
    pub is_live: bool,
    /// Whether the live video shows among the channel's uploads. A search finds it either way.
    pub is_among_uploads: bool,
    pub items: Vec<Value>,
    pub quota: u32,
    pub spent: u32,
    pub searches: u32,
    /// Each call, with its answer if it succeeded.
    pub calls: Vec<(String, Parameters, Option<Value>)>,
    /// The status and the reason of the next answer.
    pub next_failure: Option<(u16, &'static str)>,
}

impl Youtube {
    pub fn live() -> Self {
        Self { is_live: true, is_among_uploads: true, quota: 10_000, ..Self::default() }
    }

    /// Serves it, and points the app at it.
    pub fn serve(self, app: TestApp) -> (Shared<Self>, TestApp) {
        let shared = Shared::new(self.into());
        let fake = shared.clone();
        let call =
            async move |Path(path): Path<String>, Query(query): Query<Parameters>, headers: HeaderMap| {
                let key = headers.get("x-goog-api-key").map_or("", |key| key.to_str().unwrap());
                let (status, body) = fake.lock().unwrap().answer(&path, query, key);
                (StatusCode::from_u16(status).unwrap(), Json(body))
            };
        let port = serve(Router::new().route("/youtube/v3/{*path}", get(call)));
        (
            shared,
            app.set("youtube.api_url", format!("http://127.0.0.1:{port}/youtube/v3/"))
                .env("YOUTUBE_API_KEY", KEY),
        )
    }

    /// Adds an item of this `type`, with `details` in its snippet. `author` is an id and a name.
    pub fn post(&mut self, kind: &str, author: (&str, &str), mut snippet: Value) -> &mut Value {
        let (id, name) = author;
        (snippet["type"], snippet["publishedAt"], snippet["authorChannelId"]) =
            (kind.into(), WHEN.into(), id.into());
        let author = json!({ "channelId": id, "displayName": name, "isChatOwner": false, "isChatModerator": false, "isChatSponsor": false });
        self.items.push(json!({ "kind": "youtube#liveChatMessage", "id": fresh_id(), "snippet": snippet, "authorDetails": author }));
        self.items.last_mut().unwrap()
    }

    pub fn chat(&mut self, author: (&str, &str), text: &str) -> &mut Value {
        self.post(
            "textMessageEvent",
            author,
            json!({ "displayMessage": text, "textMessageDetails": { "messageText": text } }),
        )
    }

    pub fn super_chat(&mut self, author: (&str, &str), micros: u64, currency: &str, text: &str) {
        let details = json!({ "amountMicros": micros.to_string(), "currency": currency, "userComment": text, "tier": 2 });
        self.post("superChatEvent", author, json!({ "superChatDetails": details }));
    }

    pub fn answer(&mut self, path: &str, query: Parameters, key: &str) -> (u16, Value) {
        self.searches += u32::from(path == "search");
        self.spent += match path {
            "liveChat/messages" => 5,
            "search" => 0,
            _ => 1,
        };
        let outcome = match self.next_failure.take() {
            Some(failure) => Err(failure),
            None if key != KEY => Err((400, "API_KEY_INVALID")),
            None if self.spent > self.quota || (path == "search" && self.searches > 100) => {
                Err((403, "quotaExceeded"))
            }
            None => self.list(path, &query),
        };
        self.calls.push((path.to_owned(), query, outcome.clone().ok()));
        outcome.map(|body| (200, body)).unwrap_or_else(|(status, reason)| {
            let errors = json!([{ "reason": if status == 400 { "badRequest" } else { reason } }]);
            (status, json!({ "error": { "code": status, "message": reason, "errors": errors, "details": [{ "reason": reason }] } }))
        })
    }

    fn list(&self, path: &str, query: &Parameters) -> Result<Value, (u16, &'static str)> {
        let is = |key: &str, value: &str| {
            query.get(key).is_some_and(|given| given.split(',').any(|one| one == value))
        };
        let found = |is_found: bool, item: Value| Vec::from_iter(is_found.then_some(item));
        let items = match path {
            "channels" => found(
                is("forHandle", "@demo") || is("id", CHANNEL),
                json!({ "id": CHANNEL, "contentDetails": { "relatedPlaylists": { "uploads": "UU1" } } }),
            ),
            "playlistItems" if !is("playlistId", "UU1") => return Err((404, "playlistNotFound")),
            "playlistItems" => {
                let videos = [Some("upcoming"), (self.is_live && self.is_among_uploads).then_some(VIDEO)];
                videos
                    .into_iter()
                    .flatten()
                    .map(|id| json!({ "contentDetails": { "videoId": id } }))
                    .collect()
            }
            "search" => found(
                self.is_live && is("channelId", CHANNEL),
                json!({ "id": { "kind": "youtube#video", "videoId": VIDEO } }),
            ),
            "videos" => {
                let upcoming = json!({ "scheduledStartTime": WHEN, "activeLiveChatId": "waiting-room" });
                let own = if self.is_live {
                    json!({ "actualStartTime": WHEN, "activeLiveChatId": "chat1" })
                } else {
                    json!({})
                };
                let video =
                    |id, details| found(is("id", id), json!({ "id": id, "liveStreamingDetails": details }));
                [video("upcoming", upcoming), video(VIDEO, own)].concat()
            }
            "liveChat/messages" if !is("liveChatId", "chat1") => return Err((404, "liveChatNotFound")),
            "liveChat/messages" if !self.is_live => return Err((403, "liveChatEnded")),
            "liveChat/messages" => {
                let from = query
                    .get("pageToken")
                    .map_or(self.items.len().saturating_sub(HISTORY), |token| token.parse().unwrap());
                let to = self
                    .items
                    .len()
                    .min(from + query.get("maxResults").map_or(500, |most| most.parse().unwrap()));
                return Ok(
                    json!({ "items": self.items[from..to], "nextPageToken": to.to_string(), "pollingIntervalMillis": 1400 }),
                );
            }
            _ => return Err((404, "notFound")),
        };
        Ok(json!({ "items": items }))
    }
}
