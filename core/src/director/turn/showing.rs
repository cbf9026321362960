//! What the stage and the operator see of a turn, and the operator's approval of it.

use super::Turn;
use super::phase::Phase;
use crate::director::Effect;
use crate::director::state::ShowState;
use crate::domain::{Banner, Quote, Speech};

/// A caption grows with its sentence up to this length, then starts afresh.
const MAX_CAPTION_CHARS: usize = 120;

impl Turn {
    pub fn text(&self) -> String {
        self.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    pub fn is_thinking(&self) -> bool {
        self.phase != Phase::Ready && self.phase.is_upcoming() && !self.is_written()
    }

    pub fn runs_a_tool(&self) -> bool {
        self.writing.as_ref().is_some_and(|writing| writing.runs_a_tool())
    }

    pub fn is_written(&self) -> bool {
        self.writing.is_none() && self.phase != Phase::Recalling
    }

    pub fn awaits_approval(&self, state: &ShowState) -> bool {
        state.rules.hold_replies && self.spec.policy.reviewed && self.phase.is_upcoming()
    }

    /// An approved reply never goes stale, and needs no second opinion.
    pub fn approve(&mut self, edited: Option<String>, state: &mut ShowState) {
        self.spec.policy.reviewed = false;
        self.spec.policy.expires = false;
        self.judging = None;
        if let Some(text) = edited {
            state.effects.push(Effect::Cancel(self.id));
            self.say_only(text, state);
        }
    }

    /// The turn's caption, quote and banner. `None` until its first sample has played.
    pub fn on_stage(&self, state: &ShowState) -> Option<Speech> {
        let started = &self.lines[..self.phase.playout()?.lines_started];
        let sentence = started.split_inclusive(|line| line.ends_sentence).next_back()?;
        let caption = sentence.iter().fold(String::new(), |caption, line| {
            let longer = format!("{caption} {}", line.text).trim().to_owned();
            if longer.chars().count() > MAX_CAPTION_CHARS { line.text.clone() } else { longer }
        });
        let quote = self
            .answered()
            .filter(|_| !self.doubts_a_message() && !self.spec.policy.private)
            .find_map(|(_, candidate)| {
                let (author, text) = match self.thanks() {
                    Some(thanks) => thanks
                        .named
                        .iter()
                        .find(|one| !one.text.is_empty())
                        .map(|one| (one.viewer.as_ref(), &one.text))?,
                    None => (candidate.authors().first(), &candidate.text),
                };
                Some(Quote {
                    author: author.filter(|viewer| state.may_name(viewer)).map(|viewer| viewer.name.clone()),
                    people: candidate.people(),
                    text: text.clone(),
                })
            });
        Some(Speech {
            speaker: self.spec.task.speaker().map(|speaker| speaker.name.clone()),
            attitude: started[0].attitude.clone(),
            caption,
            quote,
            banner: self.thanks().map(Banner::from),
        })
    }
}
