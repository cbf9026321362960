//! The operator's orders. Each is checked first, so that a refusal can say why.

use std::collections::VecDeque;

use super::Director;
use super::ignoring::IgnoreList;
use super::sources::{TurnSource, Turns};
use super::state::ShowState;
use crate::domain::text::one_line;
use crate::domain::{
    Candidate, MemoryEvent, MessageId, Moderation, Moment, Rank, StageAction, TurnId, Viewer, WakeReason,
};
use crate::prompt::Task;
use crate::script::{ReplyFilter, SpeechRules};
use crate::shows::{Due, Ending, TurnSpec, Words};

const MAX_QUEUED: usize = 20;
const MAX_CHARS: usize = 2000;

#[derive(Clone, Debug)]
pub enum Order {
    /// Words for the host to say verbatim.
    Say(String),
    /// An instruction that the audience does not hear.
    Direct(String),
    /// What the operator has said to the host on the air.
    Talk(String),
    Answer(MessageId),
    /// Airs the reply that is held, or this text in its place.
    Approve(TurnId, Option<String>),
    Drop(TurnId),
    Correct(TurnId, String),
    Ignore {
        login: String,
        ignored: bool,
    },
    Stage(StageAction),
    /// The operator has seen the viewers in distress, up to this one.
    Dismiss(u64),
}

/// The speeches that the operator has ordered, oldest first.
#[derive(Debug, Default)]
pub struct Orders {
    queue: VecDeque<TurnSpec>,
}

impl Orders {
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn clear(&mut self) {
        self.queue.clear();
    }

    pub fn has_one_ready(&self, state: &ShowState, turns: &Turns) -> bool {
        self.first_ready(state, turns).is_some()
    }

    /// Drops the orders to answer a message that has been deleted.
    pub fn moderate(&mut self, moderation: &Moderation) {
        for candidate in self.queue.iter_mut().flat_map(|spec| &mut spec.candidates) {
            candidate.moderate(moderation);
        }
        self.queue.retain(|spec| !answers_a_deleted_message(spec));
    }

    /// The place of the first order that nothing holds back. Only one reply can wait for approval at a time.
    fn first_ready(&self, state: &ShowState, turns: &Turns) -> Option<usize> {
        let is_reviewing = turns.held.is_some() && state.rules.hold_replies;
        self.queue.iter().position(|spec| state.holds.allow(spec) && !(is_reviewing && spec.policy.reviewed))
    }

    fn push(&mut self, task: Task, words: Words, message: Option<Candidate>) {
        let candidates = Vec::from_iter(message);
        self.queue.push_back(TurnSpec {
            waiting: candidates.len(),
            must_answer: !candidates.is_empty(),
            candidates,
            ..TurnSpec::new(WakeReason::Operator, Rank::OPERATOR, task, words)
        });
    }
}

impl TurnSource for Orders {
    fn name(&self) -> &'static str {
        "the operator"
    }

    fn due(&self, state: &ShowState, turns: &Turns) -> Option<Due> {
        let is_due = self.has_one_ready(state, turns) && turns.next_rank() != Some(Rank::OPERATOR);
        is_due.then_some(Due { at: Moment::START, rank: Rank::OPERATOR })
    }

    fn reserves(&self, state: &ShowState, turns: &Turns) -> Option<Rank> {
        self.has_one_ready(state, turns).then_some(Rank::OPERATOR)
    }

    fn start(&mut self, _: TurnId, state: &mut ShowState, turns: &Turns) -> Option<TurnSpec> {
        self.queue.remove(self.first_ready(state, turns)?)
    }

    fn ended(&mut self, _: TurnId, spec: TurnSpec, ending: Ending, _: &mut ShowState) {
        if ending == Ending::Withdrawn && !answers_a_deleted_message(&spec) {
            self.queue.push_front(spec);
        }
    }
}

fn answers_a_deleted_message(spec: &TurnSpec) -> bool {
    spec.candidates.iter().any(|candidate| candidate.deleted)
}

impl Director {
    pub fn check(&self, order: &Order) -> Result<(), String> {
        let state = &self.state;
        let rules = &state.rules.speech_rules;
        let is_held = |id: &TurnId| {
            let is_held = self.turns.held.as_ref().is_some_and(|turn| turn.id == *id);
            require(is_held, "that reply is no longer waiting")
        };
        let has_room = require(
            self.sources.orders.queue.len() < MAX_QUEUED,
            &format!("{MAX_QUEUED} orders are already waiting; let them air, or interrupt"),
        );
        let may_think = require(
            !self.is_paused(),
            "the model is not asked during a pause; give the air back, or make him say a text",
        );
        match order {
            Order::Say(text) => has_room.and(check_speech(rules, text)),
            Order::Direct(text) | Order::Talk(text) => has_room.and(may_think).and(check_length(text)),
            Order::Answer(id) => {
                let message = state.chat.find(id).ok_or("that message has been deleted, or is too old")?;
                has_room.and(may_think)?;
                let is_private = state.care.is_private(&message.viewer.id, state.now)
                    || state.care.is_named_in(&message.text, state.now);
                require(
                    !is_private,
                    "that message concerns a viewer in distress, so it stays off the stage",
                )?;
                require(!rules.blocklist.blocks(&message.text), "that message holds a blocked term")
            }
            Order::Approve(turn, Some(text)) => is_held(turn).and(check_speech(rules, text)),
            Order::Approve(turn, None) | Order::Drop(turn) => is_held(turn),
            Order::Correct(turn, text) => {
                require(
                    state.history.all().any(|exchange| exchange.turn == *turn),
                    "that speech is not among the last ones aired",
                )?;
                has_room.and(check_speech(rules, text))
            }
            Order::Ignore { ignored: true, .. } if state.ignored.is_full() => {
                Err(format!("{} viewers are ignored already; unignore one first", IgnoreList::MAX))
            }
            Order::Ignore { login, .. } => require(
                Viewer::is_login(login.trim_start_matches('#')),
                "give a viewer's login: up to 25 letters, digits and _",
            ),
            Order::Stage(_) | Order::Dismiss(_) => Ok(()),
        }
    }

    pub(super) fn obey(&mut self, order: Order) {
        if self.check(&order).is_err() {
            return;
        }
        let orders = &mut self.sources.orders;
        match order {
            Order::Say(text) => orders.push(Task::Recital, Words::Fixed(text), None),
            Order::Direct(text) => orders.push(Task::direction(&text), Words::Model, None),
            Order::Talk(text) => orders.push(Task::talk(&text), Words::Model, None),
            Order::Answer(id) => self.answer(id),
            Order::Approve(_, text) => {
                if let Some(turn) = &mut self.turns.held {
                    turn.approve(text, &mut self.state);
                }
            }
            Order::Drop(_) => {
                if let Some(turn) = &mut self.turns.held {
                    turn.stop("dropped by the operator", &mut self.state);
                }
            }
            Order::Correct(turn, text) => self.correct(turn, &text),
            Order::Ignore { login, ignored } => self.ignore(login.to_lowercase(), ignored),
            Order::Stage(action) => self.state.commit(action),
            Order::Dismiss(last) => self.state.care.dismiss(last, self.state.now),
        }
    }

    fn answer(&mut self, id: MessageId) {
        let message = self.state.chat.find(&id).map(|message| Candidate::of_message(message, self.state.now));
        // Take the message away from the chat source, so that it is not answered twice.
        if self.turns.next_rank() == Some(Rank::CHAT) {
            self.withdraw_next("the operator goes first");
        }
        self.sources.show.moderate(&Moderation::Message(id));
        self.sources.orders.push(Task::Chosen, Words::Model, message);
    }

    fn correct(&mut self, turn: TurnId, text: &str) {
        let mistaken = self.state.history.all().find(|exchange| exchange.turn == turn);
        let old = mistaken.map(|exchange| exchange.heard.clone()).unwrap_or_default();
        self.state.history.correct(turn, text);
        self.state.remember(MemoryEvent::Corrected { old, new: one_line(text, MAX_CHARS) });
        // The reply being prepared was written with the mistake in its prompt, so it is withdrawn.
        if self.turns.next.as_ref().is_some_and(|turn| turn.spec.words == Words::Model) {
            self.withdraw_next("a correction goes first");
        }
        self.sources.orders.push(Task::Correction, Words::Fixed(text.to_owned()), None);
    }
}

/// Why the operator's text cannot be said, if it cannot.
pub fn check_speech(rules: &SpeechRules, text: &str) -> Result<(), String> {
    check_length(text)?;
    match ReplyFilter::recite(rules, &[], text) {
        Ok(lines) => require(!lines.is_empty(), "the text has no words to say"),
        Err(why) => Err(format!("not said: {why}; reword it, or list the word in guards.allowed_terms")),
    }
}

fn check_length(text: &str) -> Result<(), String> {
    match text.trim().chars().count() {
        0 => Err("the text is empty".to_owned()),
        1..=MAX_CHARS => Ok(()),
        _ => Err(format!("the text is longer than {MAX_CHARS} characters; give it in parts")),
    }
}

fn require(condition: bool, otherwise: &str) -> Result<(), String> {
    if condition { Ok(()) } else { Err(otherwise.to_owned()) }
}
