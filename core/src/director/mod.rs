//! Who has the air, and when. Inputs go in with the time, effects come out; nothing here waits or touches the world.

mod alerts;
mod budget;
mod direct_calls;
mod formats;
mod holds;
mod inbound;
mod orders;
mod prompting;
mod protocol;
mod reading_ahead;
mod recent_chat;
mod remembering;
mod rules;
mod schedule;
mod state;
mod steering;
mod timing;
mod turn;
mod views;
mod writing;

use std::collections::VecDeque;

pub use alerts::AlertRules;
pub use holds::Hold;
pub use orders::Order;
pub use protocol::{Effect, Input, SavedState};
pub use rules::{Content, Rules};

use self::alerts::Alerts;
use self::holds::Holds;
use self::reading_ahead::ReadingAhead;
use self::state::ShowState;
use self::turn::{Phase, Turn};
use crate::domain::{Event, MemoryEvent, Moment, Playback, Request, TurnId, WakeReason};
use crate::prompt::{Task, TemplateError};
use crate::script::Length;
use crate::shows::{Ending, Programme, Show, TurnSpec};

pub struct Director {
    state: ShowState,
    show: Box<dyn Show>,
    alerts: Alerts,
    airing: Option<Turn>,
    /// The turn being prepared. It changes nothing that viewers see.
    next: Option<Turn>,
    /// A reply that waits for the operator. Alerts go on meanwhile.
    held: Option<Turn>,
    orders: VecDeque<TurnSpec>,
    last_was_cut: bool,
    holds: Holds,
    /// The end of the last speech that starts a pause, and of the last speech of any kind.
    last_spoke: Option<Moment>,
    last_sound: Option<Moment>,
    /// The start of the thank-yous that the show has had no turn between.
    thanking_since: Option<Moment>,
    last_turn: TurnId,
    ahead: ReadingAhead,
}

impl Director {
    /// Turns are numbered on from `last_turn`. `seed` orders the topics.
    pub fn new(rules: Rules, last_turn: TurnId, seed: u64) -> Self {
        Self {
            state: ShowState::new(rules),
            show: Box::new(Programme::new(seed)),
            alerts: Alerts::default(),
            airing: None,
            next: None,
            held: None,
            orders: VecDeque::new(),
            last_was_cut: false,
            holds: Holds::default(),
            last_spoke: None,
            last_sound: None,
            thanking_since: None,
            last_turn,
            ahead: ReadingAhead::default(),
        }
    }

    pub fn handle(&mut self, now: Moment, input: Input) -> Vec<Effect> {
        self.state.now = now;
        self.ahead.outdated |= !matches!(input, Input::Tick);
        self.take_in(input);
        self.state.watch_budget();
        while self.advance() {}
        if std::mem::take(&mut self.state.changed) {
            self.state.effects.push(Effect::Keep(self.saved_state()));
        }
        std::mem::take(&mut self.state.effects)
    }

    /// No turn is under way, and nothing but a silence would start one.
    pub fn is_quiet(&self) -> bool {
        let nothing_waits =
            self.alerts.is_empty() && self.show_cue().is_none_or(|cue| cue.reason == WakeReason::Silence);
        self.airing.is_none()
            && self.next.is_none()
            && self.held.is_none()
            && self.show.panel().is_none()
            && (nothing_waits && self.orders.is_empty() || self.holds.has(Hold::Moderator))
    }

    pub fn is_paused(&self) -> bool {
        self.holds.has(Hold::Operator)
    }

    /// A speech is on the air, or an order of the operator's is on its way there.
    pub fn has_more_to_say(&self) -> bool {
        self.airing.is_some() || self.next.is_some() || self.next_order().is_some()
    }

    pub fn is_on_air(&self) -> bool {
        self.airing.is_some()
    }

    /// How many messages and thank-yous are held, for monitoring.
    pub fn backlog(&self) -> usize {
        self.show.backlog() + self.alerts.owed().len()
    }

    /// A request outside any turn: for a draft, or for a model to read the prompt's start ahead of time.
    pub fn request_for(&mut self, task: Task) -> Result<Request, TemplateError> {
        self.state.request(&TurnSpec::outside_a_turn(task), &[], &[], false)
    }

    /// Why the persona or the channel file does not fit in the model's context, if one does not.
    pub fn misfit(&self) -> Option<&str> {
        self.state.misfit.as_deref()
    }

    /// Advice for when a small model is given the long rules of a copied `rules.md`.
    pub fn outdated_rules(&self) -> Option<&'static str> {
        (self.state.model.small && self.state.asks_for_a_header()).then_some(
            "your rules.md gives this small model the long rules and no examples, which makes it slower and duller; \
             delete rules.md, turn.md and earlier.md from your prompts folder, unless you have changed them",
        )
    }

    /// The length that replies to chat are held to.
    pub fn reply_length(&self) -> Option<Length> {
        self.state.reply_length()
    }

    fn saved_state(&self) -> SavedState {
        SavedState {
            alerts: self.alerts.owed(),
            ignored: self.state.ignored.clone(),
            paused: self.holds.has(Hold::Operator),
            paused_by_moderator: self.holds.has(Hold::Moderator),
        }
    }

    fn take_in(&mut self, input: Input) {
        let state = &mut self.state;
        let mut turns = self.airing.iter_mut().chain(&mut self.next);
        match input {
            Input::Tick => {}
            Input::Restore(saved_state) => self.restore(saved_state),
            Input::Chat(message) => self.hear(message),
            Input::Alert(alert) => self.hear_alert(alert),
            Input::Stream(news) => self.follow_stream(news),
            Input::Moderation(moderation) => {
                self.moderate(&moderation);
                self.state.effects.push(Effect::MemoryEvent(MemoryEvent::Removed(moderation)));
            }
            Input::Model(ask, event) => {
                if let Some(turn) = turns.find(|turn| turn.id == ask.turn) {
                    turn.on_model(ask, event, state);
                }
            }
            Input::ToolEnded(ask, result) => {
                if let Some(turn) = turns.find(|turn| turn.id == ask.turn) {
                    turn.on_tool(ask, result, state);
                }
            }
            Input::Verdict(ask, verdict) => {
                let turn = turns.chain(&mut self.held).find(|turn| turn.id == ask.turn);
                let removed = turn.map(|turn| turn.on_verdict(ask.serial, verdict, state));
                removed.iter().flatten().for_each(|message| self.moderate(message));
            }
            Input::Playback(playback) => self.on_playback(playback),
            Input::Recalled(id, memories) if id > self.last_turn => self.ahead.memories = memories,
            Input::Recalled(id, memories) => {
                turns.filter(|turn| turn.id == id).for_each(|turn| turn.on_recalled(memories.clone(), state))
            }
            Input::Show(note) => self.tell_show(note),
            Input::Past(past) => {
                state.past = past;
                state.measure_prompt();
            }
            Input::ModelTraits(traits) => {
                state.model = traits;
                state.measure_prompt();
                self.forget_reading_ahead();
            }
            Input::Forget(person) => {
                self.forget(&person);
                self.forget_reading_ahead();
            }
            Input::Order(order) => self.obey(order),
            Input::Rules(rules) => {
                state.set_rules(*rules);
                if state.rules.only_when_online && state.stream.uptime.is_none() {
                    self.hold(Hold::Offline)
                } else {
                    self.release(Hold::Offline)
                }
            }
            Input::Interrupt => {
                self.orders.clear();
                self.next.iter_mut().chain(&mut self.held).for_each(|turn| turn.stop("interrupt", state));
                self.skip("interrupt");
            }
            Input::Hold(hold) => self.hold(hold),
            Input::Release(hold) => self.release(hold),
            Input::Gap => {
                turns.chain(&mut self.held).for_each(|turn| turn.stop("the machine slept", state));
                self.show.drop_backlog(state.now);
            }
        }
    }

    fn restore(&mut self, saved_state: SavedState) {
        saved_state.alerts.into_iter().for_each(|thanks| self.alerts.restore(self.state.now, thanks));
        self.state.ignored = saved_state.ignored;
        let holds = [
            (saved_state.paused, Hold::Operator),
            (saved_state.paused_by_moderator, Hold::Moderator),
            (self.state.rules.only_when_online, Hold::Offline),
        ];
        holds.into_iter().filter(|(stands, _)| *stands).for_each(|(_, hold)| self.hold(hold));
    }

    fn skip(&mut self, why: &str) {
        self.airing.iter_mut().for_each(|turn| turn.abandoned = true);
        self.airing
            .iter_mut()
            .chain(self.next.as_mut().filter(|turn| !Self::is_operators(turn)))
            .for_each(|turn| turn.stop(why, &mut self.state));
    }

    fn hold(&mut self, hold: Hold) {
        if self.holds.add(hold) && hold != Hold::Shutdown {
            self.state.record(Event::Held { why: hold.why() });
            self.state.changed = true;
            if hold == Hold::Operator {
                self.holds.paused_at = self.state.now;
            }
        }
        // The operator's pause stops their own words too.
        let stops = |turn: &Turn| hold == Hold::Operator || !hold.lets_through(&turn.spec);
        match (self.airing.as_mut().filter(|turn| stops(turn)), hold) {
            (Some(turn), Hold::AdBreak | Hold::Offline | Hold::Schedule) => {
                turn.give_way(hold.why(), &mut self.state)
            }
            (Some(turn), _) => turn.stop(hold.why(), &mut self.state),
            (None, _) => {}
        }
        if self.next.as_ref().is_some_and(stops) {
            self.withdraw_next(hold.why());
        }
        if hold == Hold::Operator {
            self.orders.clear();
        }
    }

    fn release(&mut self, hold: Hold) {
        if !self.holds.remove(hold) {
            return;
        }
        self.state.record(Event::Released { why: hold.why() });
        self.state.changed = true;
        if hold == Hold::Operator {
            let (since, now) = (self.holds.paused_at, self.state.now);
            self.last_spoke = self.last_spoke.map(|at| at.thawed(since, now));
            self.thanking_since = None;
            self.show.thaw(since, now);
        }
    }

    fn on_playback(&mut self, playback: Playback) {
        let state = &mut self.state;
        match playback {
            Playback::Ready(id) => self
                .next
                .iter_mut()
                .chain(&mut self.held)
                .filter(|turn| turn.id == id)
                .for_each(|turn| turn.on_voiced(state)),
            Playback::PieceStarted { turn: id, index } => {
                self.airing
                    .iter_mut()
                    .filter(|turn| turn.id == id)
                    .for_each(|turn| turn.on_piece_started(index, state));
            }
            Playback::Ended { turn: id, heard, gaps, underruns } => {
                if let Some(turn) = self.airing.take_if(|turn| turn.id == id) {
                    let reason = turn.spec.reason;
                    self.last_was_cut = turn.phase == Phase::Airing { cut: true };
                    let outcome = turn.end(heard, gaps, underruns, state);
                    self.last_sound = Some(state.now);
                    if reason != WakeReason::Alert {
                        self.last_spoke = self.last_sound;
                    }
                    self.settle(id, reason, outcome);
                }
            }
        }
    }

    /// Tells whoever asked for a turn what became of it.
    fn settle(&mut self, turn: TurnId, reason: WakeReason, outcome: Ending) {
        if reason == WakeReason::Alert {
            return self.alerts.settle(turn, outcome == Ending::Withdrawn, &mut self.state);
        }
        if reason == WakeReason::Operator {
            return;
        }
        if outcome != Ending::Withdrawn {
            self.thanking_since = None;
        }
        self.show.settle(self.state.now, outcome);
    }

    fn withdraw_next(&mut self, why: &str) {
        if let Some(mut turn) = self.next.take() {
            turn.stop(why, &mut self.state);
            self.settle(turn.id, turn.spec.reason, Ending::Withdrawn);
            if Self::is_operators(&turn) {
                self.orders.push_front(turn.spec);
            }
        }
    }
}
