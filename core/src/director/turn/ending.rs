//! How a speech ends: at the end of a sentence when it must give way, and with only what was heard remembered.

use std::time::Duration;

use super::{Phase, Turn};
use crate::director::Effect;
use crate::director::state::ShowState;
use crate::domain::{AlertKind, Candidate, CandidateKind, Event, PlatformAction, WakeReason};
use crate::prompt::{Exchange, Task};
use crate::script::spoken;
use crate::shows::{Ending, Words};

impl Turn {
    /// Stops the speech at the end of the sentence under way.
    pub fn give_way(&mut self, why: &'static str, state: &mut ShowState) {
        if self.phase != (Phase::Airing { cut: false }) || self.last_line.is_some() {
            return;
        }
        self.giving_way = Some(why);
        let current = self.lines_started.saturating_sub(1);
        let Some(last) = (current..self.lines.len()).find(|&index| self.lines[index].ends_sentence) else {
            return;
        };
        self.last_line = Some(last);
        if self.writing.is_some() || last + 1 < self.lines.len() {
            state.effects.push(Effect::EndAfter(self.id, last));
            self.trail_off(why, state);
        }
    }

    /// Nothing comes after the piece under way.
    pub fn is_finishing(&self) -> bool {
        self.writing.is_none()
            && self.lines_started > self.last_line.unwrap_or(self.lines.len().saturating_sub(1))
    }

    /// The last sample has gone out. `heard` is the share of the last started piece that played.
    pub fn end(mut self, heard: f32, gaps: Duration, underruns: u32, state: &mut ShowState) -> Ending {
        self.finish_writing(state);
        state.record(Event::Done { turn: self.id, gaps_ms: gaps.as_millis() as u64, underruns });
        let (rest, heard) = (self.rest(heard), self.heard(heard));
        if self.still_owes_thanks(&heard) {
            return Ending::Withdrawn;
        }
        if self.lines_started == 0 || self.erased {
            return Ending::Nothing;
        }
        let answered = self.still_answered();
        if self.phase == (Phase::Airing { cut: false }) && !self.trailed_off && !self.lacks_a_verdict() {
            answered
                .first()
                .iter()
                .flat_map(|(_, candidate)| actions(candidate, &heard))
                .for_each(|action| state.act(action));
        }
        if let Some(exchange) = self.as_exchange(heard.clone(), state) {
            if self.spec.reason != WakeReason::Show {
                self.leave_with_memory(&heard, state);
            }
            state.history.push(exchange);
        }
        Ending::Spoke {
            answered: answered.into_iter().map(|(_, candidate)| candidate).collect(),
            heard,
            rest,
            lasted: state.now.since(self.aired),
        }
    }

    /// What the history keeps of this turn if the audience has `heard` that. `None` if it keeps nothing.
    pub fn as_exchange(&self, heard: String, state: &ShowState) -> Option<Exchange> {
        let task = &self.spec.task;
        let is_kept = !heard.is_empty() && *task != Task::Correction && task.speaker().is_none();
        Some(Exchange {
            turn: self.id,
            attitude: self.lines.first().filter(|_| is_kept)?.attitude.clone(),
            answered: self.still_answered(),
            told: if let Task::Talk { text } = task { Some(text.clone()) } else { None },
            setting: state.setting(),
            heard,
        })
    }

    fn still_answered(&self) -> Vec<(usize, Candidate)> {
        self.answered()
            .filter(|(_, candidate)| !candidate.deleted)
            .map(|(number, candidate)| (number, candidate.clone()))
            .collect()
    }

    /// Nothing, if someone wanted it stopped or a guard did.
    fn rest(&self, share: f32) -> String {
        let whole = self.lines_started.saturating_sub(usize::from(share < 1.0));
        let from = self.lines[..whole].iter().rposition(|line| line.ends_sentence).map_or(0, |last| last + 1);
        let may_go_on = !self.abandoned
            && whole < self.lines.len()
            && (self.giving_way.is_some() || self.spec.words != Words::Model);
        self.lines[from..]
            .iter()
            .filter(|_| may_go_on)
            .map(|line| line.text.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn heard(&self, share: f32) -> String {
        let Some((last, whole)) = self.lines[..self.lines_started].split_last() else { return String::new() };
        let last_words: Vec<&str> = last.text.split(' ').collect();
        let last_heard = &last_words[..((last_words.len() as f32 * share) as usize).min(last_words.len())];
        let words: Vec<&str> =
            whole.iter().map(|line| line.text.as_str()).chain(last_heard.iter().copied()).collect();
        words.join(" ") + if !words.is_empty() && last_heard.len() < last_words.len() { "…" } else { "" }
    }

    /// It was stopped before the names, and not by someone who wanted it stopped.
    fn still_owes_thanks(&self, heard: &str) -> bool {
        let stopped = self.phase == (Phase::Airing { cut: true })
            || self.last_line.is_some_and(|last| last + 1 < self.lines.len())
            || self.trailed_off;
        let unnamed = |viewer| !spoken::is_named_in(viewer, heard);
        self.thanks().is_some()
            && stopped
            && !self.abandoned
            && (heard.is_empty() || self.spec.candidates.iter().flat_map(Candidate::authors).any(unnamed))
    }
}

/// What a whole speech leads to on Twitch, where the operator allows it.
fn actions(answered: &Candidate, heard: &str) -> Vec<PlatformAction> {
    match &answered.kind {
        // In a shared chat, a reply would be posted in the other channels too.
        CandidateKind::Message { foreign: false, .. } => Vec::from_iter(
            answered
                .sources
                .last()
                .map(|(id, _)| PlatformAction::Reply { to: id.clone(), text: heard.to_owned() }),
        ),
        CandidateKind::Alert { thanks, viewers } if thanks.kind == AlertKind::Raid => {
            let marker = PlatformAction::Marker(
                viewers.iter().fold("Raid".to_owned(), |text, viewer| format!("{text} {}", viewer.name)),
            );
            viewers.iter().map(|viewer| PlatformAction::Shoutout(viewer.id.clone())).chain([marker]).collect()
        }
        _ => Vec::new(),
    }
}
