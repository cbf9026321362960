//! The second opinion: the messages that a turn answers, and its whole sentences, are judged while the voice works.
//! Unless the judge reads everything, that starts only once one of them touches a sensitive topic.

use std::collections::BTreeMap;

use super::Turn;
use super::phase::{Fate, Phase};
use crate::director::Effect;
use crate::director::state::ShowState;
use crate::domain::{AskId, Guard, Moderation, OpinionRules, Verdict};
use crate::script::{Mentions, Topic};
use crate::shows::Words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    /// By its number in the prompt.
    Message(usize),
    /// By the index of its first piece.
    Sentence(usize),
}

#[derive(Debug)]
pub struct Judging {
    rules: OpinionRules,
    asked: u32,
    pending: BTreeMap<u32, Subject>,
    messages_sent: Vec<usize>,
    /// The pieces of the last sentence that was judged. It is sent again with the next one, as context.
    last_sent: std::ops::Range<usize>,
    /// Whether every sentence from here on needs a verdict.
    is_wary: bool,
    /// How many of the first pieces need none.
    harmless: usize,
}

impl Judging {
    pub fn new(rules: OpinionRules) -> Self {
        Self {
            rules,
            asked: 0,
            pending: BTreeMap::new(),
            messages_sent: Vec::new(),
            last_sent: 0..0,
            is_wary: rules.reads_everything,
            harmless: 0,
        }
    }

    /// Drops the pending verdicts on sentences, after the turn's text has been replaced.
    pub fn forget_sentences(&mut self) {
        self.pending.retain(|_, subject| matches!(subject, Subject::Message(_)));
        self.last_sent = 0..0;
        self.harmless = 0;
    }
}

impl Turn {
    /// Sends the judge each newly answered message and each newly completed sentence.
    pub(super) fn seek_opinions(&mut self, state: &mut ShowState) {
        if self.is_stopped() {
            return;
        }
        let Some(mut judging) = self.judging.take() else { return };
        let before = judging.harmless;
        let mut subjects = self.new_messages(&mut judging);
        subjects.extend(self.new_sentences(&mut judging, state));
        for (subject, text) in subjects {
            judging.asked += 1;
            judging.pending.insert(judging.asked, subject);
            state.effects.push(Effect::Judge(AskId { turn: self.id, serial: judging.asked }, text));
        }
        let has_grown = judging.harmless > before;
        self.judging = Some(judging);
        if has_grown {
            self.allow_cleared_pieces(state);
        }
    }

    /// A private message is never shown, so it needs no verdict. The answer to it does.
    fn new_messages(&self, judging: &mut Judging) -> Vec<(Subject, String)> {
        let mut subjects = Vec::new();
        for (number, candidate) in self.answered() {
            let text = candidate.text.trim();
            if text.is_empty() || judging.messages_sent.contains(&number) {
                continue;
            }
            judging.messages_sent.push(number);
            if judging.rules.reads_everything || Mentions::in_text(text).is_sensitive_from_a_viewer() {
                judging.is_wary = true;
                subjects
                    .extend((!self.spec.policy.private).then(|| (Subject::Message(number), text.to_owned())));
            }
        }
        subjects
    }

    fn new_sentences(&self, judging: &mut Judging, state: &ShowState) -> Vec<(Subject, String)> {
        let mut subjects = Vec::new();
        for (index, line) in self.lines.iter().enumerate().skip(judging.last_sent.end) {
            if self.has_trusted_words() {
                judging.last_sent = index + 1..index + 1;
                continue;
            }
            let pieces: Vec<&str> =
                self.lines[judging.last_sent.start..=index].iter().map(|line| &*line.text).collect();
            let mut text = pieces.join(" ");
            let is_whole = line.ends_sentence || (self.is_written() && index + 1 == self.lines.len());
            if !judging.rules.reads_everything {
                let named = self.answered().flat_map(|(_, candidate)| candidate.authors());
                text = state.without_cleared_names(&text, named);
            }
            if !judging.is_wary {
                let mentions = Mentions::in_text(&text);
                judging.is_wary = mentions.is_sensitive();
                // The start of a hostile sentence waits for its end, which may name a group.
                if !judging.is_wary && (is_whole || !mentions.touches(Topic::Hostility)) {
                    judging.harmless = judging.harmless.max(index + 1);
                }
            }
            if is_whole {
                let first = judging.last_sent.end;
                judging.last_sent = first..index + 1;
                subjects.extend(judging.is_wary.then_some((Subject::Sentence(first), text)));
            }
        }
        subjects
    }

    /// Returns the messages that the verdict removes.
    pub fn on_verdict(&mut self, serial: u32, verdict: Verdict, state: &mut ShowState) -> Vec<Moderation> {
        let Some(judging) = &mut self.judging else { return Vec::new() };
        let Some(subject) = judging.pending.remove(&serial) else { return Vec::new() };
        let reads_everything = judging.rules.reads_everything;
        let is_flagged = matches!(verdict, Verdict::Flag(_));
        let why = match verdict {
            Verdict::Flag(word) => format!("the second opinion flags {} ({word})", subject.name()),
            Verdict::Unavailable if judging.rules.failure_blocks => {
                format!("there is no second opinion on {}; see its line under Health", subject.name())
            }
            Verdict::Pass | Verdict::Unavailable => {
                self.measure_delay(state);
                self.allow_cleared_pieces(state);
                return Vec::new();
            }
        };
        let mut removed = Vec::new();
        match subject {
            Subject::Message(number) if self.thanks().is_some() => {
                self.withhold_message(number, &why, state);
                return Vec::new();
            }
            Subject::Message(number) if is_flagged => {
                let sources = &self.spec.candidates[number - 1].sources;
                removed.extend(sources.iter().map(|(id, _)| Moderation::Message(id.clone())));
                self.fate = self.fate.max(Fate::Retry);
            }
            _ => {}
        }
        // A thank-you that is cut before its names is owed again.
        if matches!(self.phase, Phase::Airing(_)) && self.thanks().is_none() {
            self.fate = Fate::Erase;
        }
        self.block(Guard::Unsafe, &why, state);
        // When a judge that reads everything is down, the host would otherwise decline all night.
        self.was_unsafe &= is_flagged || !reads_everything;
        removed
    }

    /// Whether a pending verdict keeps the turn off the air. A thank-you that needs verdicts waits for them all, since
    /// it would be owed again if it were cut.
    pub(super) fn awaits_opinion(&self) -> bool {
        match &self.judging {
            None => false,
            Some(judging) if self.thanks().is_some() && judging.is_wary => {
                !self.is_written() || !judging.pending.is_empty()
            }
            Some(_) => self.phase != Phase::Silent && self.cleared_pieces() == 0,
        }
    }

    pub(super) fn lacks_a_verdict(&self) -> bool {
        self.judging.as_ref().is_some_and(|judging| !judging.pending.is_empty())
    }

    pub(super) fn doubts_a_message(&self) -> bool {
        let mut pending = self.judging.iter().flat_map(|judging| judging.pending.values());
        pending.any(|subject| matches!(subject, Subject::Message(_)))
    }

    /// Tells the mixer how far it may play.
    pub(super) fn allow_cleared_pieces(&self, state: &mut ShowState) {
        if self.judging.is_some() && self.phase.playout().is_some() && !self.is_cut() {
            state.effects.push(Effect::Allow(self.id, self.cleared_pieces()));
        }
    }

    fn cleared_pieces(&self) -> usize {
        let Some(judging) = self.judging.as_ref().filter(|judging| judging.rules.waits) else {
            return usize::MAX;
        };
        let held_from = judging.pending.values().map(|subject| match subject {
            Subject::Message(_) => 0,
            Subject::Sentence(first) => judging.harmless.max(*first),
        });
        held_from.fold(judging.last_sent.end.max(judging.harmless), usize::min)
    }

    /// Whether the text needs no judging: the operator's own words, a show's set lines, or a thank-you template.
    fn has_trusted_words(&self) -> bool {
        matches!(self.spec.words, Words::Fixed(_)) && !self.spec.policy.reviewed
    }

    /// Hides a supporter's flagged message. They are still thanked, from a template.
    fn withhold_message(&mut self, number: usize, why: &str, state: &mut ShowState) {
        self.spec.candidates[number - 1].clear_text();
        if self.has_template() {
            self.block(Guard::Unsafe, why, state);
        }
    }
}

impl Subject {
    fn name(self) -> &'static str {
        match self {
            Self::Message(_) => "the message",
            Self::Sentence(_) => "a sentence",
        }
    }
}
