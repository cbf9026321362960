//! Picks out of what is said and done the little that goes into the digest. It goes by wording, and asks no model.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::director::Director;
use crate::director::state::ShowState;
use crate::domain::text::{is_laughter, one_line, pattern};
use crate::domain::words::list;
use crate::domain::{
    Alert, AlertKind, Candidate, CandidateKind, ChatMessage, DigestEntry, EntryKind, Moment, Role, ViewerId,
};
use crate::prompt::Task;
use crate::shows::TurnSpec;

const MAX_CHARS: usize = 200;
const MAX_MET: usize = 5000;
/// Viewers hear a speech a few seconds late, and then have to type.
const LAUGHTER_WINDOW: Duration = Duration::from_secs(15);
const MIN_LAUGHS: usize = 3;

/// The last speech, and who has laughed at it.
#[derive(Debug)]
pub(super) struct Laughter {
    joke: DigestEntry,
    until: Moment,
    people: BTreeSet<ViewerId>,
}

impl ShowState {
    /// `alert` has already lost any name that may not be said.
    pub(in crate::director) fn digest_alert(&mut self, alert: &Alert) {
        let kind = match alert.kind {
            AlertKind::Raid => EntryKind::Raid,
            AlertKind::Gift => EntryKind::Gift,
            AlertKind::Cheer => EntryKind::Cheer,
            AlertKind::Tip => EntryKind::Tip,
            _ => return,
        };
        let (count, viewer) = (alert.by.count, alert.by.viewer.clone());
        let amount = alert.by.amount.as_ref().map(|amount| amount.written(self.rules.speech_rules.language));
        self.add_to_digest(DigestEntry {
            kind,
            count,
            viewer,
            text: amount.unwrap_or_default(),
            ..DigestEntry::default()
        });
    }

    pub(in crate::director) fn digest_direction(&mut self, text: &str) {
        if is_an_announcement(text) {
            let text = one_line(text, MAX_CHARS);
            self.add_to_digest(DigestEntry { kind: EntryKind::Direction, text, ..DigestEntry::default() });
        }
    }

    /// Keeps what the streamer promises or announces aloud. Talk about the game is full of numbers and of "next time",
    /// so those do not count.
    pub(in crate::director) fn digest_utterance(&mut self, text: &str) {
        let has_news = pattern!(word_starts(&["announcement.spoken"]));
        let is_news = |sentence: &&str| {
            has_news.is_match(sentence) && sentence.split(' ').count() >= 4 && !sentence.ends_with('?')
        };
        for sentence in sentences(text).filter(is_news) {
            let (text, viewer) = (one_line(sentence, MAX_CHARS), Some(self.streamer()));
            self.add_to_digest(DigestEntry {
                kind: EntryKind::Spoken,
                text,
                viewer,
                ..DigestEntry::default()
            });
        }
    }

    /// Takes back what a speech that has been corrected put in the digest.
    pub(in crate::director) fn retract(&mut self, speech: &str) {
        let is_from_it = |entry: &DigestEntry| {
            entry.kind != EntryKind::Note && !entry.text.is_empty() && speech.contains(&entry.text)
        };
        self.tonight_mut().digest.entries.retain(|entry| !is_from_it(entry));
    }
}

impl Director {
    pub(in crate::director) fn digest_message(&mut self, message: &ChatMessage) {
        let state = &mut self.state;
        if let Some(laughter) = self.evening.laughter.as_mut().filter(|laughter| state.now <= laughter.until)
            && is_laughter(&message.text)
        {
            laughter.people.insert(message.viewer.id.clone());
        }
        if message.role == Role::Broadcaster
            && !message.foreign
            && message.command().is_none()
            && is_an_announcement(&message.text)
            && !state.rules.speech_rules.blocklist.blocks(&message.text)
        {
            state.add_to_digest(DigestEntry {
                kind: EntryKind::Announcement,
                text: one_line(&message.text, MAX_CHARS),
                viewer: Some(message.viewer.clone()),
                message: Some(message.id.clone()),
                ..DigestEntry::default()
            });
        }
    }

    pub(in crate::director) fn digest_speech(
        &mut self,
        spec: &TurnSpec,
        answered: &[Candidate],
        heard: &str,
    ) {
        self.digest_laughter();
        let state = &mut self.state;
        if spec.policy.private || !spec.policy.remembered || state.tonight.began.is_none() {
            return;
        }
        for candidate in answered.iter().filter(|one| matches!(one.kind, CandidateKind::Message { .. })) {
            state.note_answered(candidate);
        }
        let first = answered.first();
        let entry = |kind, text: &str| DigestEntry {
            kind,
            text: one_line(text, MAX_CHARS),
            viewer: first.and_then(|candidate| candidate.authors().first().cloned()),
            message: first.and_then(|candidate| Some(candidate.sources.last()?.0.clone())),
            ..DigestEntry::default()
        };
        let is_operators = matches!(spec.task, Task::Recital | Task::Correction);
        for sentence in sentences(heard) {
            if is_a_promise(sentence) {
                state.add_to_digest(entry(EntryKind::Promise, sentence));
            } else if is_operators && is_an_announcement(sentence) {
                state.add_to_digest(entry(EntryKind::Announcement, sentence));
            }
        }
        let until = state.now + LAUGHTER_WINDOW;
        self.evening.laughter =
            Some(Laughter { joke: entry(EntryKind::Joke, heard), until, people: BTreeSet::new() });
    }

    /// A speech becomes a joke once the next has ended, if the history still has it whole: its message may have been
    /// deleted meanwhile, or its viewer erased.
    fn digest_laughter(&mut self) {
        let Some(Laughter { joke, people, .. }) = self.evening.laughter.take() else { return };
        let is_whole = self.state.history.all().any(|exchange| {
            exchange.heard.starts_with(&joke.text) && exchange.answered.is_empty() == joke.message.is_none()
        });
        if people.len() >= MIN_LAUGHS && is_whole {
            self.state.add_to_digest(DigestEntry { count: people.len() as u32, ..joke });
        }
    }
}

impl ShowState {
    fn note_answered(&mut self, candidate: &Candidate) {
        for viewer in candidate.authors() {
            let tonight = self.tonight_mut();
            tonight.owed.retain(|owed| owed.viewer.id != viewer.id);
            if tonight.met.len() < MAX_MET {
                tonight.met.insert(viewer.id.clone());
            }
        }
        for question in self.tonight.last_break.iter_mut().flat_map(|pause| &mut pause.questions) {
            question.is_answered |= candidate.sources.iter().any(|(id, _)| *id == question.message);
        }
        self.keep_if_confided(candidate);
    }
}

/// A pattern for an entry of any of these lists, at the start of a word.
fn word_starts(names: &[&str]) -> String {
    format!(r"\b(?:{})", Vec::from_iter(names.iter().map(|name| list(name).any())).join("|"))
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"(?:[^.!?]|[.!?]\S)+[.!?]?").find_iter(text).map(|found| found.as_str().trim())
}

fn is_a_promise(sentence: &str) -> bool {
    let is_outright = list("promise.outright").is_match(sentence);
    let is_a_plan = list("promise.plan").is_match(sentence)
        && pattern!(word_starts(&["later.stream", "later.tonight", "promise.condition"])).is_match(sentence);
    let is_denied = list("promise.denied").is_match(sentence);
    (is_outright || is_a_plan) && !is_denied && !sentence.ends_with('?')
}

/// Whether a promise is for a later stream.
pub(super) fn outlasts_tonight(promise: &str) -> bool {
    pattern!(word_starts(&["later.stream"])).is_match(promise)
}

/// Whether a text states a time, a number or a plan, which viewers will ask about.
fn is_an_announcement(text: &str) -> bool {
    let has_news =
        pattern!(format!(r"\d|{}", word_starts(&["later.stream", "later.tonight", "announcement"])));
    has_news.is_match(text) && text.split(' ').count() >= 3 && !text.trim_end().ends_with('?')
}
