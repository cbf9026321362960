//! `/events`, where another program reports chat, tips, follows, subs and happenings from any platform.

mod amount;
mod event;
mod fields;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::any;
use axum::{Json, Router};
use serde_json::json;
use tokio::sync::mpsc;
use tokio::time::timeout;

pub use self::amount::read as read_amount;
use self::event::Reported;
use self::fields::Fields;
use crate::config::Settings;
use crate::domain::{Inbound, Part};
use crate::support::rate::Rate;
use crate::support::web::{refusal, too_fast};
use crate::support::{digest, lock};

/// For chat, and again for the other kinds together, so that a busy chat cannot crowd a tip out.
const EVENTS_A_SECOND: u32 = 20;
/// Past this, a request is refused without being read.
const REQUESTS_A_SECOND: u32 = 2000;
const MAX_BYTES: usize = 16 * 1024;
const BODY_PATIENCE: Duration = Duration::from_secs(5);
const REMEMBERED_IDS: usize = 4096;

#[derive(Clone)]
pub struct EventServer(Arc<Shared>);

struct Shared {
    inbound: mpsc::Sender<Inbound>,
    is_enabled: AtomicBool,
    requests: Rate,
    warnings: Rate,
    chat: Lane,
    others: Lane,
}

struct Lane {
    rate: Rate,
    /// The digests of the latest ids.
    ids: Mutex<VecDeque<u64>>,
}

impl EventServer {
    pub fn new(inbound: mpsc::Sender<Inbound>) -> Self {
        let lane = || Lane { rate: Rate::new(EVENTS_A_SECOND), ids: Mutex::default() };
        let requests = Rate::new(REQUESTS_A_SECOND);
        Self(Arc::new(Shared {
            inbound,
            is_enabled: AtomicBool::new(false),
            requests,
            warnings: Rate::new(1),
            chat: lane(),
            others: lane(),
        }))
    }

    pub fn apply_settings(&self, settings: &Settings) {
        self.0.is_enabled.store(settings.events.enabled, Relaxed);
    }

    /// Whoever serves these must check the token.
    pub fn routes(&self) -> Router {
        Router::new().route("/events", any(report)).route("/events/", any(report)).with_state(self.0.clone())
    }
}

async fn report(
    State(shared): State<Arc<Shared>>,
    method: Method,
    RawQuery(query): RawQuery,
    body: Body,
) -> Response {
    let slow_down =
        || too_fast(format!("at most {EVENTS_A_SECOND} chat messages a second, and as many other events"));
    if !shared.is_enabled.load(Relaxed) {
        return refusal(StatusCode::NOT_FOUND, "events are off; set events.enabled = true");
    }
    if method != Method::GET && method != Method::POST {
        return refusal(StatusCode::METHOD_NOT_ALLOWED, "send an event as a GET or a POST");
    }
    if !shared.requests.allows() {
        return slow_down();
    }
    let query = query.unwrap_or_default();
    let body = timeout(BODY_PATIENCE, axum::body::to_bytes(body, MAX_BYTES)).await.ok().and_then(Result::ok);
    let Some(body) = body.filter(|_| query.len() <= MAX_BYTES) else {
        let why = format!("an event must be at most {} KiB, and come at once", MAX_BYTES / 1024);
        return refusal(StatusCode::PAYLOAD_TOO_LARGE, why);
    };
    let read = Fields::read(&query, &body).and_then(|fields| Ok((event::read(&fields)?, fields.ignored)));
    let (Reported { id, inbound, warning }, ignored) = match read {
        Ok(read) => read,
        Err(why) => {
            shared.tell_the_operator(Some(format!("an app's event is refused: {why}")));
            return refusal(StatusCode::BAD_REQUEST, why);
        }
    };
    let is_chat = matches!(inbound, Inbound::Chat(_));
    let lane = if is_chat { &shared.chat } else { &shared.others };
    if !lane.rate.allows() {
        return slow_down();
    }
    let (id, mut ids) = (digest(&id), lock(&lane.ids));
    if ids.contains(&id) {
        return Json(json!({ "ok": true, "duplicate": true })).into_response();
    }
    if shared.inbound.try_send(inbound).is_err() {
        return refusal(StatusCode::SERVICE_UNAVAILABLE, "antenne is too busy just now; send it again");
    }
    ids.push_front(id);
    ids.truncate(REMEMBERED_IDS);
    let mut answer = json!({ "ok": true });
    if !ignored.is_empty() {
        answer["ignored"] = ignored.into();
    }
    if let Some(warning) = &warning {
        answer["warning"] = warning.as_str().into();
    }
    // Chat does not clear a warning, or a busy one would hide it at once.
    if !is_chat {
        shared.tell_the_operator(warning);
    }
    Json(answer).into_response()
}

impl Shared {
    /// Nobody reads an app's log during a show, so trouble goes under Health too.
    fn tell_the_operator(&self, trouble: Option<String>) {
        if trouble.is_none() || self.warnings.allows() {
            let news = trouble.map_or(Inbound::Recovered(Part::Apps), |why| Inbound::Fault(Part::Apps, why));
            let _busy = self.inbound.try_send(news);
        }
    }
}
