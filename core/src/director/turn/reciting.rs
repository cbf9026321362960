//! Fixed words in a turn: a template in the model's place, or the names that the model left out.

use std::time::Duration;

use super::Turn;
use super::phase::Phase;
use crate::director::Effect;
use crate::director::state::ShowState;
use crate::domain::text::{pattern, plain_words, word};
use crate::domain::words::list;
use crate::domain::{AlertKind, Attitude, Event, Guard, Moment, Thanks, Viewer};
use crate::prompt::Task;
use crate::script::{ReplyFilter, Violation, spoken};
use crate::shows::Words;

/// How long the model has to produce its first clause before a template takes its place.
const MODEL_PATIENCE: Duration = Duration::from_secs(3);
/// The longer limit for a model that is known to be slow or that runs locally.
const SLOW_MODEL_PATIENCE: Duration = Duration::from_secs(10);

/// A thank-you that has named nobody by the end of the sentence that passes this many words is rambling.
const WORDS_BEFORE_A_NAME: usize = 12;

impl Turn {
    pub(super) fn rambles(&self) -> bool {
        let text = self.text();
        let viewers = self.thanks().map(Thanks::viewers).unwrap_or_default();
        !viewers.is_empty()
            && self.lines.last().is_some_and(|line| line.ends_sentence)
            && text.split(' ').count() > WORDS_BEFORE_A_NAME
            && !viewers.iter().any(|viewer| self.names(viewer, &text))
    }

    /// Whether this piece of a tip's thank-you gives a sum of money that is not the tip's.
    pub(super) fn misstates_a_tip(&self, spoken: &str, state: &ShowState) -> bool {
        let Some(thanks) = self.thanks().filter(|thanks| thanks.kind == AlertKind::Tip) else { return false };
        let language = state.rules.speech_rules.language;
        let amounts =
            thanks.named.iter().filter_map(|supporter| supporter.amount.as_ref()).chain(&thanks.amount);
        let true_sums = Vec::from_iter(
            amounts.flat_map(|amount| sums_in(&spoken::say(&amount.written(language), language, &[]))),
        );
        sums_in(spoken).iter().any(|sum| !true_sums.contains(sum))
    }

    /// Whether `text` names a supporter. A nickname does only for a lone supporter, since several could share it.
    pub(super) fn names(&self, supporter: &Viewer, text: &str) -> bool {
        let is_alone = self.thanks().is_some_and(|thanks| thanks.people == 1);
        spoken::is_named_in(supporter, text) || (is_alone && spoken::is_nicknamed_in(supporter, text))
    }

    /// When a template takes over, if the model has still said nothing, or a thank-you is still not cleared.
    pub fn patience_ends(&self, state: &ShowState) -> Option<Moment> {
        let usual = if state.model.reads_ahead { SLOW_MODEL_PATIENCE } else { state.timing.lead() };
        (self.has_template() && (self.lines.is_empty() || (self.thanks().is_some() && self.awaits_opinion())))
            .then(|| self.started + usual.clamp(MODEL_PATIENCE, SLOW_MODEL_PATIENCE))
    }

    pub(super) fn has_template(&self) -> bool {
        matches!(self.spec.words, Words::ModelOr(_)) && self.phase.is_upcoming()
    }

    pub fn fall_back(&mut self, why: &str, state: &mut ShowState) {
        let Words::ModelOr(text) = self.spec.words.clone() else { return };
        state.record(Event::Template { turn: self.id, why: why.to_owned() });
        state.effects.push(Effect::Cancel(self.id));
        self.actions.clear();
        self.say_only(text, state);
    }

    /// The reply is stopped, and a set line says what the model should have.
    pub(super) fn refuse(&mut self, violation: Violation, state: &mut ShowState) {
        if self.has_template() {
            return self.block(Guard::Unsafe, violation.reason(), state);
        }
        let reply = self.writing.as_ref().map(|writing| writing.reply().to_owned()).unwrap_or_default();
        self.record_block(Guard::Unsafe, violation.reason().to_owned(), &reply, state);
        self.say_refusal(violation, state);
    }

    /// Answers an order from chat with a set line, without asking the model.
    pub(super) fn decline(&mut self, state: &mut ShowState) {
        const WHY: &str = "the message gives the host orders";
        if self.has_template() {
            return self.fall_back(WHY, state);
        }
        state.record(Event::Template { turn: self.id, why: WHY.to_owned() });
        // The model was not asked, so this turn must not count in the measure of its speed.
        self.is_timed = false;
        self.say_refusal(Violation::Dictation, state);
    }

    fn say_refusal(&mut self, violation: Violation, state: &mut ShowState) {
        self.spec.language = self.language(state);
        let text =
            state.prompts_in(self.spec.language).refusal(&word(&violation), self.id.0).unwrap_or_default();
        let _blocked = self.recite(&text, self.lines.first().map(|line| line.attitude.clone()), state);
        if self.lines.is_empty() { self.cancel(state) } else { self.conclude(state) }
    }

    /// Replaces whatever the turn had to say.
    pub(super) fn say_only(&mut self, text: String, state: &mut ShowState) {
        self.writing = None;
        self.phase = Phase::Preparing;
        let attitude = self.lines.drain(..).next().map(|line| line.attitude.clone());
        if let Err(why) = self.recite(&text, attitude, state) {
            self.record_block(Guard::Unsafe, why, &text, state);
        }
        self.spec.words = Words::Fixed(text);
        if self.lines.is_empty() {
            self.phase = Phase::Dropped;
            self.abandon();
        }
        state.effects.push(Effect::FinishWriting(self.id));
        if let Some(judging) = &mut self.judging {
            judging.forget_sentences();
        }
        self.seek_opinions(state);
    }

    /// Appends a template for any supporter whom the model did not name, or a gift or a tip whose size it left out.
    pub(super) fn add_missing_names(&mut self, state: &mut ShowState) {
        let Some(thanks) = self.thanks() else { return };
        let said = self.text();
        let mut named = thanks.named.clone();
        let words =
            |text: &str| plain_words(&spoken::say(text, state.rules.speech_rules.language, &[])).join(" ");
        let size = match &thanks.amount {
            Some(amount) => Some(amount.written(state.rules.speech_rules.language)),
            None => (thanks.kind == AlertKind::Gift && thanks.total > 1).then(|| thanks.total.to_string()),
        };
        let uncounted = thanks.people == 1 && size.is_some_and(|size| !words(&said).contains(&words(&size)));
        named.retain(|supporter| {
            uncounted || supporter.viewer.as_ref().is_some_and(|viewer| !self.names(viewer, &said))
        });
        if !named.is_empty() {
            let total = named.iter().map(|supporter| u64::from(supporter.count)).sum();
            let amount = thanks.amount.clone().filter(|_| named.len() == thanks.people);
            let rest = Thanks { people: named.len(), named, total, amount, ..thanks.clone() };
            let text = state.rules.prompts.thank_you(&rest, self.id.0, true).unwrap_or_default();
            let _blocked = self.recite(&text, self.lines.first().map(|line| line.attitude.clone()), state);
        }
    }

    fn recite(
        &mut self,
        text: &str,
        attitude: Option<Attitude>,
        state: &mut ShowState,
    ) -> Result<(), String> {
        let names = state.names_in(text, &self.spec);
        let own_rules = state.speech_rules_in(self.spec.language);
        let mut speech_rules = self
            .spec
            .task
            .speaker()
            .map_or_else(|| own_rules.clone(), |speaker| own_rules.for_speaker(speaker));
        speech_rules.dials_numbers = self.spec.task == Task::Helpline;
        // Only a show relays what a model or a viewer wrote. Every other fixed text is the operator's.
        speech_rules.own_links.take_if(|_| !matches!(self.spec.task, Task::Show { reviewed: true, .. }));
        let attitude = attitude.or(self.thanks().and(speech_rules.cheerful_attitude()).cloned());
        for line in ReplyFilter::recite_from(self.lines.len(), attitude, &speech_rules, &names, text)? {
            self.add_line(line, state);
        }
        Ok(())
    }
}

/// Each number in words with the currency after it, such as "twenty five euro".
fn sums_in(spoken: &str) -> Vec<String> {
    let sum = pattern!(format!(
        r"(?-u)\b({} ({} )?)+{}",
        list("sum.numbers").any(),
        list("and").any(),
        list("sum.currencies").any()
    ));
    sum.find_iter(&plain_words(spoken).join(" "))
        .map(|found| found.as_str().replace("buck", "dollar").replace(" and", ""))
        .collect()
}
