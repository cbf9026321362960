//! The thank-yous that are owed. Those of one kind merge, so the queue stays short.

mod intake;
mod waiting;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use self::intake::{Intake, remember};
use self::waiting::Waiting;
use super::sources::{TurnSource, Turns};
use super::state::ShowState;
use crate::domain::text::plain_words;
use crate::domain::{
    Alert, AlertKind, Candidate, ChatMessage, Event, MemoryEvent, MessageId, Moderation, Moment, Money, Part,
    Rank, Source, Thanks, TurnId, ViewerId, WakeReason,
};
use crate::prompt::Task;
use crate::script::is_in_crisis;
use crate::shows::{Due, Ending, TurnSpec, Words};

/// A wave of follows, which is usually bots, is thanked no more often than this.
const WAVE_REST: Duration = Duration::from_secs(300);
/// In a longer queue, even tips, and redemptions that carry a message, are merged.
const MAX_QUEUE: usize = 40;
/// A thank-you that is waiting to air is rewritten to include newer alerts at most this often.
const REWRITE: Duration = Duration::from_secs(2);
/// A name that has no verdict after this long is left out.
const NAME_PATIENCE: Duration = Duration::from_secs(3);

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

/// A thank-you whose turn is under way.
#[derive(Debug)]
struct UnderWay {
    turn: TurnId,
    since: Moment,
    waiting: Waiting,
    aired: bool,
    /// The supporters have heard their names, so a restart need not thank them again.
    names_said: bool,
}

#[derive(Debug, Default)]
pub struct Alerts {
    intake: Intake,
    queue: Vec<Waiting>,
    under_way: Vec<UnderWay>,
    /// Maps the id of the chat message that carried an alert's text to that alert's `alert_message` id.
    messages: VecDeque<(MessageId, MessageId)>,
    /// The texts of the latest redemptions, to recognise their copies in chat.
    redeemed: VecDeque<(ViewerId, String)>,
    last_wave: Option<Moment>,
    /// How many have aired, which picks the next template's wording.
    thanked: u64,
}

impl Alerts {
    pub fn hear(&mut self, alert: Alert, state: &mut ShowState) {
        if let (Source::Chat, Some(viewer)) = (alert.source, &alert.by.viewer) {
            remember(&mut self.messages, (alert.id.clone(), viewer.alert_message()));
        }
        if let Some(alert) = self.intake.admit(state.now, alert) {
            self.accept(alert, state);
        }
    }

    /// Whether a chat message is the copy of a redemption's text. The thank-you answers it, so chat must not.
    pub fn claims(&mut self, message: &ChatMessage) -> bool {
        let found = self
            .redeemed
            .iter()
            .position(|(viewer, text)| *viewer == message.viewer.id && *text == message.text);
        if let Some(at) = found {
            self.redeemed.remove(at);
            remember(&mut self.messages, (message.id.clone(), message.viewer.alert_message()));
        }
        found.is_some()
    }

    /// Queues a thank-you that an earlier run did not get to say.
    pub fn restore(&mut self, thanks: Thanks, state: &mut ShowState) {
        self.enqueue(Waiting::new(state.now, thanks));
        self.ask_about_names(state);
    }

    /// The thank-yous that a restart would have to say: those that have not aired as far as their names.
    pub fn unsaid(&self) -> Vec<Thanks> {
        let unsaid = self.under_way.iter().filter(|held| !held.names_said).map(|held| &held.waiting);
        unsaid.chain(&self.queue).map(|waiting| waiting.thanks.clone()).collect()
    }

    pub fn names_said(&mut self, turn: TurnId, state: &mut ShowState) {
        if let Some(one) = self.under_way.iter_mut().find(|one| one.turn == turn && !one.names_said) {
            one.names_said = true;
            state.needs_saving = true;
        }
    }

    /// Only the few names that will be said are judged, so a wave of follows costs no more than one follow.
    fn ask_about_names(&self, state: &mut ShowState) {
        for viewer in self.queue.iter().flat_map(|waiting| waiting.thanks.viewers()) {
            state.ask_about_name(&viewer);
        }
    }

    /// The thank-yous that have not aired.
    pub fn owed(&self) -> Vec<Thanks> {
        let unaired = self.under_way.iter().filter(|held| !held.aired).map(|held| &held.waiting);
        unaired.chain(&self.queue).map(|waiting| waiting.thanks.clone()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty() && self.intake.deadline().is_none()
    }

    /// If `moderation` deletes the chat message that carried an alert's text, returns the same deletion for the alert.
    pub fn translate(&self, moderation: &Moderation) -> Option<Moderation> {
        let Moderation::Message(id) = moderation else { return None };
        self.messages.iter().find(|(chat, _)| chat == id).map(|(_, ours)| Moderation::Message(ours.clone()))
    }

    pub fn moderate(&mut self, moderation: &Moderation, state: &mut ShowState) {
        for waiting in self.queue.iter_mut().chain(self.under_way.iter_mut().map(|held| &mut held.waiting)) {
            waiting.moderate(moderation);
            state.needs_saving = true;
        }
    }

    fn accept(&mut self, mut alert: Alert, state: &mut ShowState) {
        if alert.by.viewer.as_ref().is_some_and(|viewer| state.care.is_private(&viewer.id, state.now))
            || is_in_crisis(&alert.by.text)
        {
            alert.by = alert.by.anonymous();
        }
        let viewer = alert.by.viewer.as_ref();
        state.record(Event::Alert {
            kind: alert.kind,
            user_id: viewer.map(|viewer| viewer.id.clone()),
            login: viewer.map_or("anonymous".to_owned(), |viewer| viewer.login.clone()),
            count: alert.by.count,
            thanked: state.rules.alerts.wants(&alert),
            amount: alert.by.amount.as_ref().map(Money::amount),
            currency: alert.by.amount.as_ref().map(|amount| amount.currency.clone()),
        });
        if let Some(viewer) = viewer {
            state.remember(MemoryEvent::Supported(viewer.clone(), alert.kind));
        }
        if !state.rules.alerts.wants(&alert) {
            return;
        }
        if let Some(viewer) = viewer.filter(|_| alert.kind == AlertKind::Redeem && !alert.by.text.is_empty())
        {
            remember(&mut self.redeemed, (viewer.id.clone(), alert.by.text.clone()));
        }
        let speech_rules = &state.rules.speech_rules;
        if !viewer.is_some_and(|viewer| speech_rules.may_name(viewer) && !state.ignored.has(viewer)) {
            alert.by = alert.by.anonymous();
        }
        for text in [&mut alert.by.text, &mut alert.by.category] {
            if speech_rules.blocklist.blocks(text) || state.care.is_named_in(text, state.now) {
                text.clear();
            }
        }
        alert.by.amount.take_if(|amount| speech_rules.blocklist.blocks(&amount.currency));
        state.digest_alert(&alert);
        self.enqueue(Waiting::of(state.now, alert));
        self.ask_about_names(state);
        state.needs_saving = true;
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

    /// The place in the queue of the next one to thank: of equals, the first. A wave of follows that is still growing goes last.
    fn best(&self, now: Moment) -> Option<usize> {
        let standing =
            |waiting: &Waiting| (!waiting.is_wave() || waiting.due() <= now, waiting.precedence(now));
        (0..self.queue.len()).rev().max_by_key(|&at| standing(&self.queue[at]))
    }
}

impl TurnSource for Alerts {
    fn name(&self) -> &'static str {
        "an alert"
    }

    /// While a thank-you is being prepared, another is due only if it should replace that one.
    fn due(&self, state: &ShowState, turns: &Turns) -> Option<Due> {
        let now = state.now;
        let best = &self.queue[self.best(now)?];
        let next = turns.next.as_ref().map(|turn| turn.id);
        let at = match self.under_way.iter().find(|prepared| Some(prepared.turn) == next) {
            None => best.due(),
            Some(prepared) if best.precedence(now) > prepared.waiting.precedence(now) => best.due(),
            Some(prepared)
                if turns.airing.is_some()
                    && best.goes_with(&prepared.waiting)
                    && !prepared.waiting.would_crowd_out(best) =>
            {
                best.due().max(prepared.since + REWRITE)
            }
            Some(_) => return None,
        };
        let awaits_a_name = best.thanks.viewers().iter().any(|viewer| state.awaits_name(viewer));
        let at = if awaits_a_name { at.max(best.due() + NAME_PATIENCE) } else { at };
        Some(Due { at, rank: rank_of(&best.thanks) })
    }

    fn timer(&self, _: &ShowState) -> Option<Moment> {
        self.intake.deadline()
    }

    fn on_timer(&mut self, state: &mut ShowState) {
        for alert in self.intake.release(state.now) {
            self.accept(alert, state);
        }
    }

    fn takes(&mut self, message: &ChatMessage) -> bool {
        self.claims(message)
    }

    fn reserves(&self, _: &ShowState, _: &Turns) -> Option<Rank> {
        self.queue.iter().any(|waiting| !waiting.is_wave()).then_some(Rank::ALERT)
    }

    fn start(&mut self, turn: TurnId, state: &mut ShowState, _: &Turns) -> Option<TurnSpec> {
        let now = state.now;
        let mut waiting = self.queue.remove(self.best(now)?);
        waiting
            .thanks
            .named
            .retain(|supporter| supporter.viewer.as_ref().is_some_and(|viewer| state.may_name(viewer)));
        state.needs_saving = true;
        if waiting.is_wave() && self.last_wave.is_some_and(|last| now.since(last) < WAVE_REST) {
            return None;
        }
        let thanks = &waiting.thanks;
        let template = state.rules.prompts.thank_you(thanks, self.thanked, false);
        let template = template.inspect_err(|error| state.record(Event::fault(Part::Prompts, error))).ok()?;
        let is_fixed = waiting.is_wave() || waiting.from_template || state.rules.hold_replies;
        let words = if is_fixed { Words::Fixed(template) } else { Words::ModelOr(template) };
        let task = Task::Alert { alert: thanks.kind, thanked: self.thanked };
        let mut spec = TurnSpec {
            candidates: vec![Candidate::of_alert(thanks.clone(), now)],
            waiting: thanks.people,
            ..TurnSpec::new(WakeReason::Alert, rank_of(thanks), task, words)
        };
        spec.policy.starts_pause = false;
        self.under_way.push(UnderWay { turn, since: now, waiting, aired: false, names_said: false });
        Some(spec)
    }

    fn took_air(&mut self, turn: TurnId, _: &mut ShowState) {
        if let Some(one) = self.under_way.iter_mut().find(|one| one.turn == turn) {
            one.aired = true;
        }
        self.thanked += 1;
    }

    /// A thank-you that was withdrawn is still owed, and goes back in the queue.
    fn ended(&mut self, turn: TurnId, _: TurnSpec, ending: Ending, state: &mut ShowState) {
        let Some(at) = self.under_way.iter().position(|one| one.turn == turn) else { return };
        let UnderWay { mut waiting, aired, .. } = self.under_way.remove(at);
        state.needs_saving = true;
        if ending == Ending::Withdrawn {
            waiting.from_template |= aired;
            let later: Vec<Waiting> = self.queue.extract_if(.., |later| later.goes_with(&waiting)).collect();
            self.queue.push(waiting);
            for later in later {
                self.enqueue(later);
            }
        } else if waiting.is_wave() {
            self.last_wave = Some(state.now);
        }
    }
}

fn rank_of(thanks: &Thanks) -> Rank {
    if thanks.kind == AlertKind::Raid { Rank::RAID } else { Rank::ALERT }
}
