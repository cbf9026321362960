//! The server of the Neuro game protocol, at `/game`. It only translates: the director decides on every move.

mod socket;
mod wire;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use axum::routing::get;
use tokio::sync::{Semaphore, mpsc, watch};

use crate::config::Settings;
use crate::domain::{Event, GameId, Inbound, Move, TurnId};
use crate::support::lock;
use crate::support::rate::Rate;
use crate::support::web::{refusal, too_fast};

const MAX_GAMES: usize = 8;
const MAX_FRAME_BYTES: usize = 512 * 1024;
const CONNECTIONS_A_SECOND: u32 = 4;

#[derive(Clone)]
pub struct GameServer(Arc<Shared>);

struct Shared {
    inbound: mpsc::Sender<Inbound>,
    /// The host's name, or `None` while games are off.
    host: watch::Sender<Option<String>>,
    /// Where to put the frames for each game.
    outboxes: Mutex<HashMap<GameId, mpsc::Sender<String>>>,
    last_id: AtomicU64,
    slots: Arc<Semaphore>,
    connections: Rate,
    last_cut: Mutex<Option<TurnId>>,
}

impl GameServer {
    pub fn new(inbound: mpsc::Sender<Inbound>) -> Self {
        Self(Arc::new(Shared {
            inbound,
            host: watch::Sender::new(None),
            outboxes: Mutex::default(),
            last_id: AtomicU64::new(0),
            slots: Arc::new(Semaphore::new(MAX_GAMES)),
            connections: Rate::new(CONNECTIONS_A_SECOND),
            last_cut: Mutex::default(),
        }))
    }

    /// Switching games off closes their connections.
    pub fn apply_settings(&self, settings: &Settings) {
        self.0.host.send_replace(settings.games.enabled.then(|| settings.persona.name.clone()));
    }

    /// Whoever serves these must check the token.
    pub fn routes(&self) -> Router {
        let routes = ["/game", "/game/", "/game/{*name}"].into_iter();
        routes.fold(Router::new(), |routes, path| routes.route(path, get(connect))).with_state(self.0.clone())
    }

    /// A game that has gone, or does not read, misses the move, and the director gives up waiting for its result.
    pub fn send(&self, game: GameId, id: &str, chosen: &Move) {
        let _missed =
            lock(&self.0.outboxes).get(&game).map(|outbox| outbox.try_send(wire::action(id, chosen)));
    }

    /// Tells every game when a speech has ended.
    pub fn on_event(&self, event: &Event) {
        match event {
            Event::Cut { turn, .. } => *lock(&self.0.last_cut) = Some(*turn),
            Event::Done { turn, .. } => {
                let was_cut = *lock(&self.0.last_cut) == Some(*turn);
                for outbox in lock(&self.0.outboxes).values() {
                    let _missed = outbox.try_send(wire::speech_finished(was_cut));
                }
            }
            _ => {}
        }
    }
}

async fn connect(
    State(shared): State<Arc<Shared>>,
    address: Uri,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    if shared.host.borrow().is_none() {
        return refusal(StatusCode::NOT_FOUND, "games are off; set games.enabled = true");
    }
    if address.path().trim_end_matches('/').ends_with("/voice") {
        return refusal(StatusCode::NOT_FOUND, "antenne has no voice chat; the game goes on without it");
    }
    let Ok(upgrade) = upgrade else {
        return refusal(
            StatusCode::BAD_REQUEST,
            "this is a WebSocket; give the game the address that starts with ws://",
        );
    };
    if !shared.connections.allows() {
        return too_fast(format!("at most {CONNECTIONS_A_SECOND} connections a second"));
    }
    let Ok(slot) = shared.slots.clone().try_acquire_owned() else {
        return refusal(
            StatusCode::SERVICE_UNAVAILABLE,
            format!("{MAX_GAMES} games are connected; close one"),
        );
    };
    let id = GameId(shared.last_id.fetch_add(1, Relaxed) + 1);
    upgrade.max_message_size(MAX_FRAME_BYTES).max_frame_size(MAX_FRAME_BYTES).on_upgrade(
        async move |socket| {
            socket::serve(socket, id, &shared).await;
            drop(slot);
        },
    )
}
