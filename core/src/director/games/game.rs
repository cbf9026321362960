//! One game's side of the protocol: its actions, its context, the move being chosen, and the move that awaits a result.

use std::time::Duration;

use serde_json::json;

use super::decision::{Decision, Outcome, Pick};
use super::dialogue::Dialogue;
use super::poll::Poll;
use super::status::ListedMove;
use super::{GameEffect, LISTED_MOVES, Shared};
use crate::director::remarks::Cue;
use crate::director::state::ShowState;
use crate::domain::text::one_line;
use crate::domain::{
    Event, Force, GameAction, GameId, GameLine, GameNews, LineReply, Moment, Part, Priority, Rank, WakeReason,
};
use crate::prompt::{GameNote, NoteKind};
use crate::settings::Talkativeness;

const MAX_ACTIONS: usize = 200;
const MAX_HELD: usize = 50;
/// A move with no result after this long has failed, and its force is dropped.
const RESULT_PATIENCE: Duration = Duration::from_secs(20);
/// After its context, a game has this long to force a move before the host considers one of its own.
const BEFORE_OWN_MOVE: Duration = Duration::from_secs(3);
const BETWEEN_OWN_MOVES: Duration = Duration::from_secs(8);
/// A game that has come back has this long to register its actions, or to force anew, before the host takes up its old force.
const AFTER_A_RECONNECT: Duration = Duration::from_secs(2);
/// A game that replaces its force many times a second must not cost a request each time.
const BETWEEN_REPLACED_FORCES: Duration = Duration::from_millis(250);
const CHARS_FOR_A_REMARK: usize = 300;

pub(super) struct Game {
    pub id: GameId,
    pub name: String,
    pub is_connected: bool,
    pub actions: Vec<GameAction>,
    pub decision: Option<Decision>,
    pub sent: Option<Sent>,
    /// Context that came while a result was awaited, each with whether it is silent.
    held: Vec<(String, bool)>,
    dialogue: Dialogue,
    has_forced: bool,
    /// It has come back, and has neither been sent a move nor forced anew since.
    is_returning: bool,
    /// The id of the move that had no result when the connection dropped.
    unanswered: Option<String>,
    next_own_move: Moment,
}

pub(super) struct Sent {
    id: String,
    pick: Pick,
    decision: Decision,
    until: Moment,
}

impl Game {
    pub fn new(id: GameId, name: String) -> Self {
        Self {
            id,
            name,
            is_connected: true,
            actions: Vec::new(),
            decision: None,
            sent: None,
            held: Vec::new(),
            dialogue: Dialogue::default(),
            has_forced: false,
            is_returning: false,
            unanswered: None,
            next_own_move: Moment::START,
        }
    }

    /// Some games reconnect without forcing again, and would wait for ever if their force were forgotten.
    pub fn come_back(&mut self, id: GameId, now: Moment) {
        (self.id, self.is_connected, self.is_returning) = (id, true, true);
        if let Some(decision) = &mut self.decision {
            decision.start_again(now + AFTER_A_RECONNECT);
        }
    }

    /// For a game whose new connection came before the old one was seen to close.
    pub fn take_over_from(&mut self, old: Game, now: Moment) {
        if self.decision.is_none() && !self.has_forced {
            (self.decision, self.unanswered) = (old.decision, old.unanswered);
            self.come_back(self.id, now);
        }
    }

    pub fn hear(&mut self, news: GameNews, shared: &mut Shared, state: &mut ShowState) {
        match news {
            GameNews::Joined(_) => {}
            GameNews::Started => {
                self.actions.clear();
                self.sent = None;
                // Some games say this again at each connection, without having started anew.
                if !self.is_returning {
                    self.drop_decision(state);
                }
                self.release_context(state);
            }
            GameNews::Context { text, is_silent } => {
                self.held.push((text, is_silent));
                self.held.drain(..self.held.len().saturating_sub(MAX_HELD));
                self.release_context(state);
            }
            GameNews::Registered(actions) => self.register(actions, state),
            GameNews::Unregistered(names) => {
                let gone = Vec::from_iter(self.actions.extract_if(.., |action| names.contains(&action.name)));
                self.reconsider(&gone, state);
            }
            GameNews::Force(force) => self.take_force(force, state),
            GameNews::Result { id, success, message } => self.on_result(&id, success, message, shared, state),
            GameNews::LineStarted(line) => {
                if !line.text.is_empty() && self.dialogue.is_new(&line.id) {
                    self.note(NoteKind::Dialogue, format!("{}: {}", line.speaker, line.text), state);
                }
                self.dialogue.open(line, state.now);
            }
            GameNews::LineEnded(id) => {
                let ended = self.dialogue.close(&id);
                self.answer_line(ended, state);
            }
            GameNews::Left => self.leave(state),
        }
    }

    pub fn on_reply(
        &mut self,
        serial: u64,
        reply: Result<String, String>,
        shared: &mut Shared,
        state: &mut ShowState,
    ) {
        if let Some(decision) = &mut self.decision {
            decision.on_reply(serial, reply, &self.actions, &mut shared.random, state);
        }
    }

    pub fn timer(&self, may_move: bool) -> Option<Moment> {
        let deciding = self.decision.as_ref().filter(|_| may_move && self.is_connected).map(Decision::timer);
        self.sent.as_ref().map(|sent| sent.until).or(deciding).into_iter().chain(self.dialogue.timer()).min()
    }

    pub fn on_timer(&mut self, may_poll: bool, shared: &mut Shared, state: &mut ShowState) {
        if self.dialogue.timer().is_some_and(|at| at <= state.now) {
            let ended = self.dialogue.close_overdue(state.now);
            return self.answer_line(ended, state);
        }
        if let Some(Sent { id, .. }) = self.sent.take() {
            let why = format!("no result within {} s", RESULT_PATIENCE.as_secs());
            shared.record_result(id, false, why, state);
            return self.release_context(state);
        }
        let Some(mut decision) = self.decision.take() else { return };
        match decision.advance(self, may_poll, &mut shared.random, state) {
            Outcome::Undecided => self.decision = Some(decision),
            Outcome::Decided(pick) => self.send(pick, decision, shared, state),
            Outcome::NoMove if decision.is_forced() => state.record(Event::fault(
                Part::Game,
                format!(
                    "the host finds no move that {} takes; make this one by hand, in the game",
                    self.name
                ),
            )),
            Outcome::NoMove | Outcome::NoActions => self.next_own_move = state.now + BETWEEN_OWN_MOVES,
        }
    }

    pub fn poll(&self) -> Option<&Poll> {
        self.decision.as_ref()?.poll.as_ref()
    }

    pub fn poll_mut(&mut self) -> Option<&mut Poll> {
        self.decision.as_mut()?.poll.as_mut()
    }

    /// A force's priority bears only on a speech that was on the air when it came.
    pub fn reserves(&self, airing_since: Option<Moment>) -> Option<Rank> {
        let cuts_in = |decision: &&Decision| {
            self.is_connected && airing_since.is_some_and(|since| since <= decision.since)
        };
        let urgency =
            self.decision.as_ref().filter(cuts_in).and_then(|decision| match decision.force.priority {
                Priority::Low => None,
                Priority::High => Some(Rank::URGENT_MOVE),
                Priority::Critical => Some(Rank::CRITICAL_MOVE),
            });
        self.dialogue.is_open().then_some(Rank::DIALOGUE).or(urgency)
    }

    fn register(&mut self, mut actions: Vec<GameAction>, state: &mut ShowState) {
        actions.retain(|action| !self.actions.contains(action));
        for action in actions.iter().cloned() {
            match self.actions.iter().position(|known| known.name == action.name) {
                Some(at) => self.actions[at] = action,
                None => self.actions.push(action),
            }
        }
        if self.actions.drain(..self.actions.len().saturating_sub(MAX_ACTIONS)).count() > 0 {
            let why =
                format!("{} has more than {MAX_ACTIONS} actions, so the oldest are left out", self.name);
            state.record(Event::fault(Part::Game, why));
        }
        self.reconsider(&actions, state);
    }

    /// A move that is being chosen among actions that have since changed is chosen again.
    fn reconsider(&mut self, changed: &[GameAction], state: &mut ShowState) {
        let Some(decision) = &mut self.decision else { return };
        if decision.has_begun() && changed.iter().any(|action| decision.offers(action)) {
            decision.start_again(state.now + BETWEEN_REPLACED_FORCES);
            state.tell_game(GameEffect::CancelAsk(self.id));
        }
    }

    fn take_force(&mut self, force: Force, state: &mut ShowState) {
        if !self.actions.iter().any(|action| force.action_names.contains(&action.name)) {
            return;
        }
        (self.has_forced, self.is_returning, self.unanswered) = (true, false, None);
        if !force.is_ephemeral {
            self.note(NoteKind::State, force.state.clone(), state);
            self.note(NoteKind::Query, force.query.clone(), state);
        }
        let spaced = self.decision.as_ref().filter(|old| old.is_forced()).and_then(Decision::asked_at);
        let not_before = spaced.map_or(state.now, |asked| asked + BETWEEN_REPLACED_FORCES);
        self.drop_decision(state);
        self.decision = Some(Decision::new(force, spaced, not_before, state.now));
    }

    fn drop_decision(&mut self, state: &mut ShowState) {
        if self.decision.take().is_some_and(|decision| decision.has_begun()) {
            state.tell_game(GameEffect::CancelAsk(self.id));
        }
    }

    fn leave(&mut self, state: &mut ShowState) {
        let (id, unanswered) = self.sent.take().map(|sent| (sent.id, sent.decision)).unzip();
        self.unanswered = id.or(self.unanswered.take());
        self.decision = self.decision.take().or(unanswered).filter(Decision::is_forced);
        if let Some(decision) = &mut self.decision {
            decision.start_again(state.now);
        }
        self.is_connected = false;
        self.actions.clear();
        self.dialogue = Dialogue::default();
        self.release_context(state);
        state.tell_game(GameEffect::CancelAsk(self.id));
    }

    fn send(&mut self, pick: Pick, decision: Decision, shared: &mut Shared, state: &mut ShowState) {
        let id = format!("{:016x}", shared.random.u64(..));
        (self.is_returning, self.unanswered) = (false, None);
        state.tell_game(GameEffect::Send(self.id, id.clone(), pick.chosen.clone()));
        state.record(Event::Move {
            game: self.name.clone(),
            id: id.clone(),
            action: pick.chosen.action.clone(),
            detail: pick.chosen.arguments.as_ref().map(ToString::to_string).unwrap_or_default(),
            by: pick.by,
        });
        shared.moves.push_back(ListedMove::new(&id, &self.name, &pick));
        shared.moves.drain(..shared.moves.len().saturating_sub(LISTED_MOVES));
        self.next_own_move = state.now + BETWEEN_OWN_MOVES;
        self.sent = Some(Sent { id, pick, decision, until: state.now + RESULT_PATIENCE });
    }

    fn on_result(
        &mut self,
        id: &str,
        success: bool,
        message: String,
        shared: &mut Shared,
        state: &mut ShowState,
    ) {
        if let Some(id) = self.unanswered.take_if(|unanswered| unanswered == id) {
            if success {
                self.drop_decision(state);
            }
            return shared.record_result(id, success, message, state);
        }
        let Some(Sent { id, pick, mut decision, .. }) = self.sent.take_if(|sent| sent.id == id) else {
            return;
        };
        let text = [pick.chosen.label(), message.clone()].join(". ");
        let note = self.note(if success { NoteKind::Played } else { NoteKind::Refused }, text, state);
        shared.record_result(id, success, message, state);
        if success && !decision.force.is_silent {
            let values = json!({ "vote": pick.vote, "variant": shared.random.u8(..4) });
            self.offer_remark(note, "move-prompt", values, pick.vote.is_some(), state);
        }
        if !success && decision.is_forced() && self.decision.as_ref().is_none_or(|newer| !newer.is_forced()) {
            decision.refuse(pick.chosen, state.now);
            self.decision = Some(decision);
        }
        self.release_context(state);
    }

    fn release_context(&mut self, state: &mut ShowState) {
        if self.sent.is_some() {
            return;
        }
        for (text, is_silent) in std::mem::take(&mut self.held) {
            let note = self.note(NoteKind::Context, text, state);
            if !is_silent && self.is_connected {
                self.offer_remark(note, "context-prompt", json!({}), false, state);
                // A small model cannot tell when to hold back, so it waits to be asked by a game that does ask.
                if self.decision.is_none() && !(state.model.small && self.has_forced) {
                    let not_before = self.next_own_move.max(state.now + BEFORE_OWN_MOVE);
                    self.decision = Some(Decision::new(Force::default(), None, not_before, state.now));
                }
            }
        }
    }

    fn answer_line(&self, ended: Option<GameLine>, state: &mut ShowState) {
        let Some(line) = ended.filter(|line| line.reply != LineReply::Never) else { return };
        let is_owed = line.reply == LineReply::Always;
        if is_owed || !line.text.is_empty() {
            let text = format!("{}: {}", line.speaker, if line.text.is_empty() { "…" } else { &line.text });
            let note = GameNote {
                kind: NoteKind::Dialogue,
                is_fit_for_speech: state.is_fit_for_speech(&text),
                text,
            };
            self.offer_remark(Some(note), "dialogue-prompt", json!({ "must": is_owed }), is_owed, state);
        }
    }

    /// Returns the note, unless there is nothing in it.
    fn note(&self, kind: NoteKind, text: String, state: &mut ShowState) -> Option<GameNote> {
        let text = text.trim_end_matches([' ', '.']).to_owned();
        // A speech is told only the start of a note, so only that is checked.
        let is_fit_for_speech = state.is_fit_for_speech(&one_line(&text, 2 * CHARS_FOR_A_REMARK));
        let note = (!text.is_empty()).then_some(GameNote { kind, text, is_fit_for_speech })?;
        state.games.add(&self.name, note.clone());
        Some(note)
    }

    fn offer_remark(
        &self,
        note: Option<GameNote>,
        section: &str,
        mut values: serde_json::Value,
        is_owed: bool,
        state: &mut ShowState,
    ) {
        let is_wanted = is_owed || state.talkativeness() >= Talkativeness::Normal;
        let Some(note) = note.filter(|note| note.is_fit_for_speech && is_wanted) else { return };
        values["game"] = self.name.as_str().into();
        values["small"] = state.model.small.into();
        let prompts = &state.rules.prompts;
        let line = prompts.game_note(&note, CHARS_FOR_A_REMARK);
        match line.and_then(|line| Ok((line, prompts.games(section, values)?))) {
            Ok((line, instruction)) => state.cues.offer(Cue {
                reason: WakeReason::Game,
                lines: vec![line],
                instruction,
                is_owed,
                at: state.now,
            }),
            Err(error) => state.record(Event::fault(Part::Prompts, error)),
        }
    }
}

impl Shared {
    fn record_result(&mut self, id: String, success: bool, message: String, state: &mut ShowState) {
        if let Some(listed) = self.moves.iter_mut().find(|listed| listed.id == id) {
            (listed.success, listed.message) = (Some(success), one_line(&message, CHARS_FOR_A_REMARK));
        }
        state.record(Event::MoveResult { id, success, text: message });
    }
}
