//! The thank-yous that are owed. Those of one kind merge, so the queue stays short.

mod intake;
mod waiting;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use self::intake::{Intake, remember};
use self::waiting::Waiting;
use super::state::ShowState;
use crate::domain::text::plain_words;
use crate::domain::{
    Alert, AlertKind, Candidate, ChatMessage, Event, MemoryEvent, MessageId, Moderation, Moment, Part,
    Source, Supporter, Thanks, TurnId, ViewerId, WakeReason,
};
use crate::prompt::Task;
use crate::shows::{TurnSpec, Words};

/// Bots that keep coming are thanked no more often than this.
const WAVE_REST: Duration = Duration::from_secs(300);
/// Past this, even redemptions with words merge.
const MAX_QUEUE: usize = 40;
/// A thank-you that waits for the air takes in newcomers of its kind no more often than this.
const REWRITE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default)]
pub struct AlertRules {
    /// The kinds that are thanked, each with its least count.
    pub minimums: BTreeMap<AlertKind, u32>,
    /// The titles of the rewards that are thanked.
    pub rewards: Vec<String>,
}

impl AlertRules {
    pub fn wants(&self, alert: &Alert) -> bool {
        let size = if alert.kind == AlertKind::Sub { alert.by.months.max(1) } else { alert.by.count };
        let enabled = |title: &String| {
            title == &alert.reward
                || (!plain_words(title).is_empty() && plain_words(title) == plain_words(&alert.reward))
        };
        self.minimums.get(&alert.kind).is_some_and(|&least| size.max(1) >= least)
            && (alert.kind != AlertKind::Redeem
                || alert.source == Source::Trial
                || self.rewards.iter().any(enabled))
    }
}

#[derive(Debug)]
struct InHand {
    turn: TurnId,
    since: Moment,
    waiting: Waiting,
    aired: bool,
}

#[derive(Debug, Default)]
pub struct Alerts {
    intake: Intake,
    queue: Vec<Waiting>,
    in_hand: Vec<InHand>,
    /// Chat's ids for the words that came with alerts.
    messages: VecDeque<(MessageId, MessageId)>,
    /// The words of the latest redemptions, which chat carries too.
    redeemed: VecDeque<(ViewerId, String)>,
    last_wave: Option<Moment>,
    /// Turns the templates' variants round.
    thanked: u64,
}

impl Alerts {
    pub fn hear(&mut self, alert: Alert, state: &mut ShowState) {
        if let (Source::Chat, Some(viewer)) = (alert.source, &alert.by.viewer) {
            remember(&mut self.messages, (alert.id.clone(), viewer.alert_message()));
        }
        self.intake.admit(state.now, alert).into_iter().for_each(|alert| self.accept(alert, state));
    }

    /// Whether a chat message is only a redemption's words, which are answered with it.
    pub fn claims(&mut self, message: &ChatMessage) -> bool {
        let found = self
            .redeemed
            .iter()
            .position(|(viewer, text)| *viewer == message.viewer.id && *text == message.text);
        found
            .and_then(|at| self.redeemed.remove(at))
            .inspect(|_| remember(&mut self.messages, (message.id.clone(), message.viewer.alert_message())))
            .is_some()
    }

    pub fn intake_deadline(&self) -> Option<Moment> {
        self.intake.deadline()
    }

    pub fn release_intake(&mut self, state: &mut ShowState) {
        self.intake.release(state.now).into_iter().for_each(|alert| self.accept(alert, state));
    }

    /// Takes up what an earlier run left unsaid.
    pub fn restore(&mut self, now: Moment, thanks: Thanks) {
        self.enqueue(Waiting::new(now, thanks));
    }

    /// What has not aired.
    pub fn owed(&self) -> Vec<Thanks> {
        let unaired = self.in_hand.iter().filter(|held| !held.aired).map(|held| &held.waiting);
        unaired.chain(&self.queue).map(|waiting| waiting.thanks.clone()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty() && self.intake.deadline().is_none()
    }

    /// Whether a thank-you is a moment away, so that chat should not start a speech.
    pub fn is_imminent(&self) -> bool {
        self.queue.iter().any(|waiting| !waiting.is_wave())
    }

    /// When the best thank-you may start, and its kind. With `rival`, only if it should replace that prepared one.
    pub fn cue(&self, now: Moment, rival: Option<TurnId>, air_is_taken: bool) -> Option<(Moment, AlertKind)> {
        let best = &self.queue[self.best(now)?];
        let at = match self.in_hand.iter().find(|held| Some(held.turn) == rival) {
            None => best.due(),
            Some(held) if best.precedence(now) > held.waiting.precedence(now) => best.due(),
            Some(held)
                if air_is_taken && best.goes_with(&held.waiting) && !held.waiting.would_crowd_out(best) =>
            {
                best.due().max(held.since + REWRITE)
            }
            Some(_) => return None,
        };
        Some((at, best.thanks.kind))
    }

    pub fn wake(&mut self, turn: TurnId, state: &mut ShowState) -> Option<TurnSpec> {
        let now = state.now;
        let waiting = self.queue.remove(self.best(now)?);
        state.changed = true;
        if waiting.is_wave() && self.last_wave.is_some_and(|last| now.since(last) < WAVE_REST) {
            return None;
        }
        let thanks = &waiting.thanks;
        let template = state.rules.prompts.thank_you(thanks, self.thanked, false);
        let template = template.inspect_err(|error| state.record(Event::fault(Part::Prompts, error))).ok()?;
        let fixed = waiting.is_wave() || waiting.from_template || state.rules.hold_replies;
        let spec = TurnSpec {
            reason: WakeReason::Alert,
            task: Task::Alert { alert: thanks.kind },
            words: if fixed { Words::Fixed(template) } else { Words::ModelOr(template) },
            candidates: vec![Candidate::of_alert(thanks.clone(), now)],
            waiting: thanks.people,
            must_answer: false,
            not_before: Moment::START,
        };
        self.in_hand.push(InHand { turn, since: now, waiting, aired: false });
        Some(spec)
    }

    pub fn took_air(&mut self, turn: TurnId, state: &mut ShowState) {
        self.in_hand.iter_mut().filter(|held| held.turn == turn).for_each(|held| held.aired = true);
        self.thanked += 1;
        state.changed = true;
    }

    /// A thank-you that is `still_owed` goes back in the queue.
    pub fn settle(&mut self, turn: TurnId, still_owed: bool, state: &mut ShowState) {
        let Some(InHand { mut waiting, aired, .. }) =
            self.in_hand.extract_if(.., |held| held.turn == turn).next()
        else {
            return;
        };
        state.changed = true;
        if still_owed {
            waiting.from_template |= aired;
            let later: Vec<Waiting> = self.queue.extract_if(.., |later| later.goes_with(&waiting)).collect();
            self.queue.push(waiting);
            later.into_iter().for_each(|later| self.enqueue(later));
        } else if waiting.is_wave() {
            self.last_wave = Some(state.now);
        }
    }

    /// The removal of an alert's words, when `moderation` names the chat message that carried them.
    pub fn translate(&self, moderation: &Moderation) -> Option<Moderation> {
        let Moderation::Message(id) = moderation else { return None };
        self.messages.iter().find(|(chat, _)| chat == id).map(|(_, ours)| Moderation::Message(ours.clone()))
    }

    pub fn moderate(&mut self, moderation: &Moderation, state: &mut ShowState) {
        for waiting in self.queue.iter_mut().chain(self.in_hand.iter_mut().map(|held| &mut held.waiting)) {
            waiting.moderate(moderation);
            state.changed = true;
        }
    }

    fn accept(&mut self, mut alert: Alert, state: &mut ShowState) {
        let viewer = alert.by.viewer.as_ref();
        state.record(Event::Alert {
            kind: alert.kind,
            user_id: viewer.map(|viewer| viewer.id.clone()),
            login: viewer.map_or("anonymous".to_owned(), |viewer| viewer.login.clone()),
            count: alert.by.count,
            thanked: state.rules.alerts.wants(&alert),
        });
        viewer
            .into_iter()
            .for_each(|viewer| state.remember(MemoryEvent::Supported(viewer.clone(), alert.kind)));
        if !state.rules.alerts.wants(&alert) {
            return;
        }
        if let Some(viewer) = viewer.filter(|_| alert.kind == AlertKind::Redeem && !alert.by.text.is_empty())
        {
            remember(&mut self.redeemed, (viewer.id.clone(), alert.by.text.clone()));
        }
        let speech_rules = &state.rules.speech_rules;
        if !viewer.is_some_and(|viewer| speech_rules.may_name(viewer) && !state.ignores(viewer)) {
            alert.by = Supporter { count: alert.by.count, ..Supporter::default() };
        }
        [&mut alert.by.text, &mut alert.by.category]
            .into_iter()
            .filter(|text| speech_rules.blocklist.blocks(text))
            .for_each(String::clear);
        self.enqueue(Waiting::of(state.now, alert));
        state.changed = true;
    }

    fn enqueue(&mut self, new: Waiting) {
        let full = self.queue.len() >= MAX_QUEUE;
        match self
            .queue
            .iter_mut()
            .find(|waiting| waiting.goes_with(&new) && (full || !waiting.would_crowd_out(&new)))
        {
            Some(waiting) => waiting.merge(new),
            None => self.queue.push(new),
        }
    }

    /// A wave that is still coming holds up nothing else.
    fn best(&self, now: Moment) -> Option<usize> {
        let standing =
            |waiting: &Waiting| (!waiting.is_wave() || waiting.due() <= now, waiting.precedence(now));
        (0..self.queue.len()).max_by_key(|&at| standing(&self.queue[at]))
    }
}
