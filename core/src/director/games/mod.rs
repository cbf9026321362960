//! The games that the host plays. Moves are not turns: they wait neither for the pause nor for the voice.

mod decision;
mod dialogue;
mod game;
mod poll;
mod status;

use std::collections::VecDeque;
use std::time::Duration;

use serde_json::json;

use self::game::Game;
pub use self::status::GamesStatus;
use self::status::ListedMove;
use super::sources::{TurnSource, Turns};
use super::state::ShowState;
use super::{Effect, Hold};
use crate::domain::{
    ChatMessage, Event, GameId, GameNews, Moderation, Moment, Move, Panel, Rank, Request, TurnId, WakeReason,
};
use crate::prompt::Task;
use crate::shows::{Due, Ending, TurnSpec, Words};

/// How many games that have gone are kept, in case they come back.
const MAX_GONE: usize = 8;
const LISTED_MOVES: usize = 12;
/// The host explains how to vote no more often than this.
const BETWEEN_INVITATIONS: Duration = Duration::from_secs(180);
/// Under these holds nobody is in charge of the host, or the operator has taken over.
const STOPPING_HOLDS: [Hold; 4] = [Hold::Operator, Hold::Starting, Hold::Shutdown, Hold::Schedule];

#[derive(Clone, Debug)]
pub enum GameInput {
    News(GameId, GameNews),
    /// The model's reply to the `Ask` with this serial, or why there is none.
    Reply(GameId, u64, Result<String, String>),
    /// The operator lets the host play, or stops it.
    Play(bool),
}

#[derive(Clone, Debug, PartialEq)]
pub enum GameEffect {
    /// Asks the model for a move, in place of this game's earlier request.
    Ask(GameId, u64, Request),
    CancelAsk(GameId),
    /// The game answers with a `GameNews::Result` of this id.
    Send(GameId, String, Move),
}

#[derive(Clone, Debug, Default)]
pub struct GameRules {
    pub is_enabled: bool,
    pub chat_votes: bool,
    /// How long the model has for a move.
    pub patience: Duration,
}

pub struct Games {
    all: Vec<Game>,
    shared: Shared,
    pub is_stopped: bool,
    last_invitation: Option<Moment>,
}

/// What every game draws on, besides the show's state.
struct Shared {
    random: fastrand::Rng,
    moves: VecDeque<ListedMove>,
    /// No format has the panel.
    is_panel_free: bool,
}

impl Games {
    pub fn new(seed: u64) -> Self {
        let shared =
            Shared { random: fastrand::Rng::with_seed(seed), moves: VecDeque::new(), is_panel_free: true };
        Self { all: Vec::new(), shared, is_stopped: false, last_invitation: None }
    }

    pub fn handle(&mut self, input: GameInput, state: &mut ShowState) {
        match input {
            GameInput::News(id, GameNews::Joined(name)) => self.join(id, name, state),
            GameInput::News(id, news) => {
                let Some(game) = self.all.iter_mut().find(|game| game.id == id) else { return };
                let has_left = news == GameNews::Left;
                game.hear(news, &mut self.shared, state);
                if has_left {
                    let name = game.name.clone();
                    self.hand_over(id, &name, state.now);
                    self.note_connection(name, false, state);
                }
            }
            GameInput::Reply(id, serial, reply) => {
                if let Some(game) = self.all.iter_mut().find(|game| game.id == id) {
                    game.on_reply(serial, reply, &mut self.shared, state);
                }
            }
            GameInput::Play(on) => {
                self.is_stopped = !on;
                state.needs_saving = true;
            }
        }
        if self.is_stopped {
            state.cues.drop_all(WakeReason::Game);
        }
    }

    /// A show's panel hides a vote, which must then take no more of chat's numbers.
    pub fn set_panel_free(&mut self, is_free: bool) {
        self.shared.is_panel_free = is_free;
        for decision in self.all.iter_mut().filter_map(|game| game.decision.as_mut()) {
            decision.poll.take_if(|_| !is_free);
        }
    }

    pub fn moderate(&mut self, moderation: &Moderation) {
        for poll in self.all.iter_mut().filter_map(Game::poll_mut) {
            poll.moderate(moderation);
        }
    }

    fn join(&mut self, id: GameId, name: String, state: &mut ShowState) {
        match self.all.iter_mut().find(|game| !game.is_connected && game.name == name) {
            Some(game) => game.come_back(id, state.now),
            None => self.all.push(Game::new(id, name.clone())),
        }
        let gone = Vec::from_iter(self.all.iter().filter(|game| !game.is_connected).map(|game| game.id));
        self.all.retain(|game| !gone[..gone.len().saturating_sub(MAX_GONE)].contains(&game.id));
        self.note_connection(name, true, state);
    }

    fn hand_over(&mut self, gone: GameId, name: &str, now: Moment) {
        let is_successor = |game: &Game| game.is_connected && game.name == name && game.id > gone;
        if !self.all.iter().any(is_successor) {
            return;
        }
        let old = self.all.extract_if(.., |game| game.id == gone).next();
        if let Some((new, old)) = self.all.iter_mut().find(|game| is_successor(game)).zip(old) {
            new.take_over_from(old, now);
        }
    }

    fn note_connection(&self, name: String, connected: bool, state: &mut ShowState) {
        state.games.set_connected(&name, self.all.iter().any(|game| game.is_connected && game.name == name));
        state.record(Event::Game { name, connected });
    }

    fn may_move(&self, state: &ShowState) -> bool {
        !self.is_stopped && !STOPPING_HOLDS.iter().any(|hold| state.holds.has(*hold))
    }

    fn has_a_poll(&self) -> bool {
        self.all.iter().any(|game| game.poll().is_some())
    }
}

impl TurnSource for Games {
    fn name(&self) -> &'static str {
        "the game"
    }

    fn timer(&self, state: &ShowState) -> Option<Moment> {
        self.all.iter().filter_map(|game| game.timer(self.may_move(state))).min()
    }

    fn on_timer(&mut self, state: &mut ShowState) {
        let (may_move, may_poll) = (self.may_move(state), self.shared.is_panel_free && !self.has_a_poll());
        let now = state.now;
        if let Some(game) = self.all.iter_mut().find(|game| game.timer(may_move).is_some_and(|at| at <= now))
        {
            game.on_timer(may_poll, &mut self.shared, state);
        }
    }

    fn takes(&mut self, message: &ChatMessage) -> bool {
        self.all.iter_mut().filter_map(Game::poll_mut).any(|poll| poll.hear(message))
    }

    fn panel(&self, state: &ShowState) -> Option<Panel> {
        let (name, poll) = self.all.iter().find_map(|game| Some((&game.name, game.poll()?)))?;
        self.may_move(state).then(|| poll.panel(name, state))
    }

    /// The host's only turn here is to invite chat to a vote. Comments on the game are remarks.
    fn due(&self, state: &ShowState, turns: &Turns) -> Option<Due> {
        let at = self.last_invitation.map_or(Moment::START, |last| last + BETWEEN_INVITATIONS);
        (self.has_a_poll() && self.may_move(state) && turns.is_empty())
            .then_some(Due { at, rank: Rank::FORMAT })
    }

    fn reserves(&self, state: &ShowState, turns: &Turns) -> Option<Rank> {
        let airing_since = turns.airing_since().filter(|_| self.may_move(state));
        self.all.iter().filter_map(|game| game.reserves(airing_since)).max()
    }

    fn start(&mut self, _: TurnId, state: &mut ShowState, _: &Turns) -> Option<TurnSpec> {
        self.last_invitation = Some(state.now);
        let words = Words::Fixed(state.rules.prompts.games("invitation", json!({})).ok()?);
        let mut spec = TurnSpec::new(WakeReason::Game, Rank::FORMAT, Task::SetLine, words);
        spec.policy.starts_pause = false;
        spec.policy.remembered = false;
        Some(spec)
    }

    fn ended(&mut self, _: TurnId, _: TurnSpec, _: Ending, _: &mut ShowState) {}
}

impl ShowState {
    fn tell_game(&mut self, effect: GameEffect) {
        self.effects.push(Effect::Game(effect));
    }
}
