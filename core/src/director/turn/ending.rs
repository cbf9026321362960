//! The end of a turn: the `Ending` that its source is given, and what the history keeps of it.

use std::time::Duration;

use super::phase::{Fate, Phase, Playout};
use super::{Turn, text_of};
use crate::director::state::ShowState;
use crate::domain::{AlertKind, Candidate, CandidateKind, Event, PlatformAction};
use crate::prompt::{Exchange, Task};
use crate::shows::{Ending, Words};

impl Turn {
    /// Whether the turn's last piece is playing.
    pub fn is_finishing(&self) -> bool {
        let Some(playout) = self.phase.playout() else { return false };
        let last_line = playout.last_line.unwrap_or(self.lines.len().saturating_sub(1));
        self.writing.is_none() && playout.lines_started > last_line
    }

    /// Whether the turn ended without airing, and has no stage action left to carry out.
    pub fn is_over(&self) -> bool {
        self.phase == Phase::Dropped || (self.phase == Phase::Silent && self.actions.is_empty())
    }

    /// The ending of a turn that never aired.
    pub fn ending_unheard(&self) -> Ending {
        match self.fate {
            Fate::Retry => Ending::Withdrawn,
            Fate::Usual if self.thanks().is_some() => Ending::Withdrawn,
            _ => Ending::Nothing,
        }
    }

    /// The last sample has gone out. `share` is how much of the last started piece played, from 0 to 1.
    pub fn end(&mut self, share: f32, gaps: Duration, underruns: u32, state: &mut ShowState) -> Ending {
        let Some(playout) = self.phase.playout() else { return self.ending_unheard() };
        self.finish_writing(state);
        state.record(Event::Done { turn: self.id, gaps_ms: gaps.as_millis() as u64, underruns });
        let heard = self.heard(playout, share);
        if self.still_owes_thanks(playout, &heard) {
            return Ending::Withdrawn;
        }
        if playout.lines_started == 0 || self.fate == Fate::Erase {
            return Ending::Nothing;
        }
        let answered: Vec<Candidate> = self.still_answered().into_iter().map(|(_, one)| one).collect();
        if playout.stopped.is_none()
            && !self.lacks_a_verdict()
            && let Some(first) = answered.first()
        {
            for action in platform_actions(first, &heard) {
                state.act(action);
            }
        }
        if let Some(exchange) = self.as_exchange(heard.clone(), state) {
            if self.spec.policy.remembered {
                self.remember(&heard, state);
            }
            state.history.push(exchange);
        }
        Ending::Spoke {
            answered,
            heard,
            rest: self.rest(playout, share),
            lasted: state.now.since(playout.since),
        }
    }

    /// The history's entry for this turn, given the text that the audience `heard`. `None` if it gets no entry.
    pub fn as_exchange(&self, heard: String, state: &ShowState) -> Option<Exchange> {
        let task = &self.spec.task;
        let is_left_out = matches!(task, Task::Correction | Task::SetLine) || self.spec.policy.private;
        if heard.is_empty() || is_left_out || task.speaker().is_some() {
            return None;
        }
        Some(Exchange {
            turn: self.id,
            attitude: self.lines.first()?.attitude.clone(),
            answered: self.still_answered(),
            told: if let Task::Talk { text } = task { Some(text.clone()) } else { None },
            setting: state.setting(),
            digest_serial: state.tonight.digest.last_serial,
            heard,
        })
    }

    /// The candidates that the turn answers, without those that have been deleted since.
    fn still_answered(&self) -> Vec<(usize, Candidate)> {
        self.answered()
            .filter(|(_, candidate)| !candidate.deleted)
            .map(|(number, candidate)| (number, candidate.clone()))
            .collect()
    }

    /// The unspoken text to resume from. Empty after a skip or a block.
    fn rest(&self, playout: Playout, share: f32) -> String {
        let whole = playout.lines_started.saturating_sub(usize::from(share < 1.0));
        let may_go_on = playout.giving_way.is_some() || self.spec.words != Words::Model;
        if !may_go_on || self.fate >= Fate::Abandon || whole == self.lines.len() {
            return String::new();
        }
        let from = self.lines[..whole].iter().rposition(|line| line.ends_sentence).map_or(0, |last| last + 1);
        text_of(&self.lines[from..])
    }

    /// The words that reached the audience, ending in "…" if they stop inside a piece.
    fn heard(&self, playout: Playout, share: f32) -> String {
        let Some((last, whole)) = self.lines[..playout.lines_started].split_last() else {
            return String::new();
        };
        let last_words: Vec<&str> = last.text.split(' ').collect();
        let last_heard = &last_words[..((last_words.len() as f32 * share) as usize).min(last_words.len())];
        let words: Vec<&str> =
            whole.iter().map(|line| line.text.as_str()).chain(last_heard.iter().copied()).collect();
        words.join(" ") + if !words.is_empty() && last_heard.len() < last_words.len() { "…" } else { "" }
    }

    /// Whether a thank-you's names are all in the pieces that have played to their end.
    pub fn has_said_its_names(&self) -> bool {
        let (Some(thanks), Some(playout)) = (self.thanks(), self.phase.playout()) else { return false };
        let played = &self.lines[..playout.lines_started.saturating_sub(1)];
        let heard = text_of(played);
        thanks.viewers().iter().all(|viewer| self.names(viewer, &heard))
    }

    /// A thank-you that was stopped before its names is owed again, unless someone skipped it.
    fn still_owes_thanks(&self, playout: Playout, heard: &str) -> bool {
        let stopped =
            playout.stopped.is_some() || playout.last_line.is_some_and(|last| last + 1 < self.lines.len());
        let unnamed = |viewer| !self.names(viewer, heard);
        self.thanks().is_some()
            && stopped
            && self.fate < Fate::Abandon
            && (heard.is_empty() || self.spec.candidates.iter().flat_map(Candidate::authors).any(unnamed))
    }
}

/// What a whole speech leads to on Twitch, where the operator allows it.
fn platform_actions(answered: &Candidate, heard: &str) -> Vec<PlatformAction> {
    match (&answered.kind, answered.sources.last()) {
        // In a shared chat, a reply would be posted in the other channels too.
        (CandidateKind::Message { foreign: false, viewer, .. }, Some((id, _))) if viewer.is_on_twitch() => {
            vec![PlatformAction::Reply { to: id.clone(), text: heard.to_owned() }]
        }
        (CandidateKind::Alert { thanks, viewers }, _) if thanks.kind == AlertKind::Raid => {
            let label =
                viewers.iter().fold("Raid".to_owned(), |text, viewer| format!("{text} {}", viewer.name));
            let raiders = viewers.iter().filter(|viewer| viewer.is_on_twitch());
            let shoutouts = raiders.map(|viewer| PlatformAction::Shoutout(viewer.id.clone()));
            shoutouts.chain([PlatformAction::Marker(label)]).collect()
        }
        _ => Vec::new(),
    }
}
