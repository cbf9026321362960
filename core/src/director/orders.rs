//! The operator's orders. Each is checked first, so that a refusal can say why.

use super::ignoring::IgnoreList;
use super::order_queue::OrderKind;
use super::{Director, EveningOrder};
use crate::domain::text::one_line;
use crate::domain::{
    Candidate, MemoryEvent, MessageId, Moderation, Rank, StageAction, TurnId, Viewer, WakeReason,
};
use crate::prompt::Task;
use crate::script::{ReplyFilter, SpeechRules};
use crate::shows::{TurnSpec, Words};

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
    /// Takes back an order that waits or has failed.
    Withdraw(u64),
    /// Gives an order that has failed another try.
    Retry(u64),
    Evening(EveningOrder),
    /// Takes back every order, and drops the reply that is held.
    Clear,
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
            self.sources.orders.waiting() < MAX_QUEUED,
            &format!("{MAX_QUEUED} orders are already waiting; let them air, or withdraw some"),
        );
        let may_think = require(
            !self.is_paused(),
            "the model is not asked during a pause; resume the show, or give a text to say",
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
            Order::Withdraw(id) | Order::Retry(id) => {
                require(self.sources.orders.has(*id), "that order is no longer waiting")
            }
            Order::Evening(order) => self.check_evening_order(order),
            Order::Stage(_) | Order::Dismiss(_) | Order::Clear => Ok(()),
        }
    }

    pub(super) fn obey(&mut self, order: Order) {
        if self.check(&order).is_err() {
            return;
        }
        match order {
            Order::Say(text) => self.queue(OrderKind::Say, &text, Task::Recital, None),
            Order::Direct(text) => {
                self.state.digest_direction(&text);
                self.queue(OrderKind::Direct, &text, Task::direction(&text), None);
            }
            Order::Evening(order) => self.obey_evening_order(order),
            Order::Talk(text) => self.queue(OrderKind::Talk, &text, Task::talk(&text), None),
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
            Order::Withdraw(id) => {
                if let Some(turn) = self.sources.orders.remove(id).and_then(|turn| self.turns.find(turn)) {
                    turn.stop("withdrawn by the operator", &mut self.state);
                }
            }
            Order::Retry(id) => self.sources.orders.retry(id),
            Order::Clear => {
                self.sources.orders.clear();
                let ordered = self.turns.next.as_mut().filter(|turn| turn.spec.rank == Rank::OPERATOR);
                for turn in ordered.into_iter().chain(&mut self.turns.held) {
                    turn.stop("the show is closed", &mut self.state);
                }
            }
        }
    }

    /// Whether this very text is being said or is about to be, so that a second press of a button can do nothing.
    pub fn is_saying(&self, text: &str) -> bool {
        let is_it = |words: &Words| matches!(words, Words::Fixed(own) if own == text);
        self.turns.iter().any(|turn| is_it(&turn.spec.words) && !turn.is_cut())
            || self.sources.orders.will_say(text)
    }

    pub(super) fn queue(&mut self, kind: OrderKind, text: &str, task: Task, message: Option<Candidate>) {
        let is_verbatim = matches!(kind, OrderKind::Say | OrderKind::Correct);
        let words = if is_verbatim { Words::Fixed(text.to_owned()) } else { Words::Model };
        let candidates = Vec::from_iter(message);
        let spec = TurnSpec {
            waiting: candidates.len(),
            must_answer: !candidates.is_empty(),
            candidates,
            ..TurnSpec::new(WakeReason::Operator, Rank::OPERATOR, task, words)
        };
        self.sources.orders.push(kind, text.to_owned(), spec);
    }

    fn answer(&mut self, id: MessageId) {
        let Some(message) = self.state.chat.find(&id) else { return };
        let text = format!("{}: {}", message.viewer.name, message.text);
        let message = Candidate::of_message(message, self.state.now);
        // Take the message away from the chat source, so that it is not answered twice.
        if self.turns.next_rank() == Some(Rank::CHAT) {
            self.withdraw_next("the operator goes first");
        }
        self.sources.show.moderate(&Moderation::Message(id));
        self.queue(OrderKind::Answer, &text, Task::Chosen, Some(message));
    }

    fn correct(&mut self, turn: TurnId, text: &str) {
        let mistaken = self.state.history.all().find(|exchange| exchange.turn == turn);
        let old = mistaken.map(|exchange| exchange.heard.clone()).unwrap_or_default();
        self.state.history.correct(turn, text);
        self.state.retract(&old);
        self.state.remember(MemoryEvent::Corrected { old, new: one_line(text, MAX_CHARS) });
        // The reply being prepared was written with the mistake in its prompt, so it is withdrawn.
        if self.turns.next.as_ref().is_some_and(|turn| turn.spec.words == Words::Model) {
            self.withdraw_next("a correction goes first");
        }
        self.queue(OrderKind::Correct, text, Task::Correction, None);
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
