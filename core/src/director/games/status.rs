//! What the operator sees of the games.

use serde::Serialize;

use super::Games;
use super::decision::Pick;
use super::game::Game;
use crate::director::state::ShowState;
use crate::domain::Mover;
use crate::domain::text::one_line;

const MAX_CHARS: usize = 200;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct GamesStatus {
    /// False once the operator has stopped the host.
    playing: bool,
    connected: Vec<ListedGame>,
    /// Oldest first.
    moves: Vec<ListedMove>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
struct ListedGame {
    id: u64,
    name: String,
    #[cfg_attr(feature = "page-types", ts(type = r#""idle" | "waiting" | "choosing" | "voting" | "moved""#))]
    state: &'static str,
    actions: Vec<ListedAction>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
struct ListedAction {
    name: String,
    description: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub(super) struct ListedMove {
    pub id: String,
    game: String,
    text: String,
    by: Mover,
    /// Null until the game has answered.
    pub success: Option<bool>,
    pub message: String,
}

impl ListedMove {
    pub fn new(id: &str, game: &str, pick: &Pick) -> Self {
        let text = one_line(&pick.chosen.label(), MAX_CHARS);
        Self {
            id: id.to_owned(),
            game: game.to_owned(),
            text,
            by: pick.by,
            success: None,
            message: String::new(),
        }
    }
}

impl Games {
    /// `None` unless `games.enabled` is set.
    pub fn status(&self, state: &ShowState) -> Option<GamesStatus> {
        let listed = |game: &Game| ListedGame {
            id: game.id.0,
            name: game.name.clone(),
            state: match &game.decision {
                _ if game.sent.is_some() => "moved",
                Some(decision) if decision.is_forced() && !self.may_move(state) => "waiting",
                Some(decision) if decision.poll.is_some() => "voting",
                Some(decision) if decision.has_begun() => "choosing",
                _ => "idle",
            },
            actions: Vec::from_iter(game.actions.iter().map(|action| ListedAction {
                name: action.name.clone(),
                description: one_line(&action.description, MAX_CHARS),
            })),
        };
        state.rules.games.is_enabled.then(|| GamesStatus {
            playing: !self.is_stopped,
            connected: self.all.iter().filter(|game| game.is_connected).map(listed).collect(),
            moves: self.shared.moves.iter().cloned().collect(),
        })
    }
}
