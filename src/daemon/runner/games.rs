//! What the director orders for a game: asking the model for a move, and sending one.

use super::Runner;
use crate::daemon::asking::ask_for_a_move;
use crate::director::{GameEffect, GameInput, Input};

impl Runner {
    pub(super) fn carry_out_for_a_game(&mut self, effect: GameEffect) {
        let (GameEffect::Ask(game, ..) | GameEffect::CancelAsk(game) | GameEffect::Send(game, ..)) = effect;
        if let Some(earlier) = self.moves.remove(&game) {
            earlier.abort();
        }
        match effect {
            GameEffect::Ask(_, serial, request) => {
                let (models, signals) = (self.parts.models.clone(), self.parts.signals.clone());
                let task = tokio::spawn(async move {
                    let reply = ask_for_a_move(models, request).await.map_err(|error| error.to_string());
                    signals.input(Input::Game(GameInput::Reply(game, serial, reply)));
                });
                self.moves.insert(game, task.abort_handle());
            }
            GameEffect::CancelAsk(_) => {}
            GameEffect::Send(_, id, chosen) => self.parts.sources.games.send(game, &id, &chosen),
        }
    }
}
