//! The operator's hand. Each order is checked first, so that a refusal can say why.

use super::turn::Turn;
use super::{Director, Hold};
use crate::domain::text::one_line;
use crate::domain::{
    Candidate, MemoryEvent, MessageId, Moderation, Moment, StageAction, TurnId, Viewer, WakeReason,
};
use crate::prompt::Task;
use crate::script::ReplyFilter;
use crate::shows::{TurnSpec, Words};

const MAX_QUEUED: usize = 20;
const MAX_CHARS: usize = 2000;

#[derive(Clone, Debug)]
pub enum Order {
    Say(String),
    Direct(String),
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
}

impl Director {
    pub fn check(&self, order: &Order) -> Result<(), String> {
        let require = |holds: bool, why: &str| if holds { Ok(()) } else { Err(why.to_owned()) };
        let is_held = |turn: &TurnId| {
            require(
                self.held.as_ref().is_some_and(|held| held.id == *turn),
                "that reply is no longer waiting",
            )
        };
        let has_room = require(
            self.orders.len() < MAX_QUEUED,
            &format!("{MAX_QUEUED} orders are already waiting; let them air, or interrupt"),
        );
        let may_think = require(
            !self.holds.has(Hold::Operator),
            "the model is not asked during a pause; give the air back, or make him say a text",
        );
        match order {
            Order::Say(text) => has_room.and(self.check_speech(text)),
            Order::Direct(text) | Order::Talk(text) => has_room.and(may_think).and(check_length(text)),
            Order::Answer(id) => {
                let message =
                    self.state.chat.find(id).ok_or("that message has been deleted, or is too old")?;
                has_room.and(may_think).and(require(
                    !self.state.rules.speech_rules.blocklist.blocks(&message.text),
                    "that message holds a blocked term",
                ))
            }
            Order::Approve(turn, text) => {
                is_held(turn).and(text.as_ref().map_or(Ok(()), |text| self.check_speech(text)))
            }
            Order::Drop(turn) => is_held(turn),
            Order::Correct(turn, text) => {
                require(
                    self.state.history.all().any(|exchange| exchange.turn == *turn),
                    "that speech is not among the last ones aired",
                )?;
                has_room.and(self.check_speech(text))
            }
            Order::Ignore { login, .. } => require(
                Viewer::is_name(login.trim_start_matches('#')),
                "give a viewer's login: up to 25 letters, digits and _",
            ),
            Order::Stage(_) => Ok(()),
        }
    }

    pub fn check_speech(&self, text: &str) -> Result<(), String> {
        check_length(text)?;
        match ReplyFilter::recite(&self.state.rules.speech_rules, &[], &ReplyFilter::unbracketed(text)) {
            Ok(lines) if lines.is_empty() => Err("the text has no words to say".to_owned()),
            Ok(_) => Ok(()),
            Err(why) => Err(format!("not said: {why}; reword it, or list the word in guards.allowed_terms")),
        }
    }

    pub(super) fn obey(&mut self, order: Order) {
        if self.check(&order).is_err() {
            return;
        }
        match order {
            Order::Say(text) => {
                self.queue(Task::Recital, Words::Fixed(ReplyFilter::unbracketed(&text)), None)
            }
            Order::Direct(text) => self.queue(Task::direction(&text), Words::Model, None),
            Order::Talk(text) => self.queue(Task::talk(&text), Words::Model, None),
            Order::Answer(id) => {
                let candidate =
                    self.state.chat.find(&id).map(|message| Candidate::of_message(message, self.state.now));
                // The show must not answer it a second time.
                let gone = Moderation::Message(id);
                if self.next.as_ref().is_some_and(|turn| turn.spec.reason == WakeReason::Chat) {
                    self.withdraw_next("the operator goes first");
                }
                self.show.moderate(&gone);
                self.queue(Task::Chosen, Words::Model, candidate);
            }
            Order::Approve(_, text) => self.held.iter_mut().for_each(|turn| {
                turn.approve(text.as_deref().map(ReplyFilter::unbracketed), &mut self.state)
            }),
            Order::Drop(_) => {
                self.held.iter_mut().for_each(|turn| turn.stop("dropped by the operator", &mut self.state))
            }
            Order::Correct(turn, text) => {
                let old = self
                    .state
                    .history
                    .all()
                    .find(|exchange| exchange.turn == turn)
                    .map(|exchange| exchange.heard.clone());
                self.state.history.correct(turn, &text);
                self.state.remember(MemoryEvent::Corrected {
                    old: old.unwrap_or_default(),
                    new: one_line(&text, MAX_CHARS),
                });
                // It was written with the mistake in view.
                if self.next.as_ref().is_some_and(|turn| turn.spec.words == Words::Model) {
                    self.withdraw_next("a correction goes first");
                }
                self.queue(Task::Correction, Words::Fixed(ReplyFilter::unbracketed(&text)), None);
            }
            Order::Ignore { login, ignored } => self.ignore(login.to_lowercase(), ignored),
            Order::Stage(action) => self.state.commit(action),
        }
    }

    /// The place of the first order that nothing holds back.
    pub(super) fn next_order(&self) -> Option<usize> {
        let reviewing = self.held.is_some() && self.state.rules.hold_replies;
        self.orders
            .iter()
            .position(|spec| self.holds.allow(spec) && !(reviewing && spec.words == Words::Model))
    }

    pub(super) fn is_operators(turn: &Turn) -> bool {
        turn.spec.reason == WakeReason::Operator
    }

    fn queue(&mut self, task: Task, words: Words, candidate: Option<Candidate>) {
        let candidates = Vec::from_iter(candidate);
        self.orders.push_back(TurnSpec {
            reason: WakeReason::Operator,
            task,
            words,
            waiting: candidates.len(),
            must_answer: !candidates.is_empty(),
            candidates,
            not_before: Moment::START,
        });
    }
}

fn check_length(text: &str) -> Result<(), String> {
    match text.trim().chars().count() {
        0 => Err("the text is empty".to_owned()),
        1..=MAX_CHARS => Ok(()),
        _ => Err(format!("the text is longer than {MAX_CHARS} characters; give it in parts")),
    }
}
