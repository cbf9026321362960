//! What the stage and the operator see of a turn, and the operator's approval of it.

use super::phase::Phase;
use super::{Turn, text_of};
use crate::director::Effect;
use crate::director::state::ShowState;
use crate::domain::text::{is_function_word, plain_words};
use crate::domain::{Candidate, Line, Moment, Quote, Speech, Viewer};
use crate::script::{Cleared, spoken};

/// A caption grows with its sentence up to this length, then starts afresh.
const MAX_CAPTION_CHARS: usize = 120;

impl Turn {
    pub fn text(&self) -> String {
        text_of(&self.lines)
    }

    /// The pieces that have begun to play.
    pub fn text_so_far(&self) -> String {
        let started = self.phase.playout().map_or(0, |playout| playout.lines_started);
        text_of(&self.lines[..started])
    }

    pub fn airing_since(&self) -> Option<Moment> {
        self.phase.playout().map(|playout| playout.since)
    }

    pub fn is_thinking(&self) -> bool {
        self.phase != Phase::Ready && self.phase.is_upcoming() && !self.is_written()
    }

    pub fn runs_a_tool(&self) -> bool {
        self.writing.as_ref().is_some_and(|writing| writing.runs_a_tool())
    }

    pub fn is_written(&self) -> bool {
        self.writing.is_none() && !matches!(self.phase, Phase::Looking(_) | Phase::Recalling)
    }

    pub fn awaits_approval(&self, state: &ShowState) -> bool {
        (state.rules.hold_replies || self.is_under_review)
            && self.spec.policy.reviewed
            && self.phase.is_upcoming()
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
        // Viewers have heard the streamer, and a transcript may be wrong.
        let may_quote =
            !self.doubts_a_message() && !self.spec.policy.private && !self.spec.answers_the_streamer();
        let quote = self.being_answered(started).filter(|_| may_quote).and_then(|candidate| {
            let (author, text) = match self.thanks() {
                Some(thanks) => {
                    let writer = thanks.named.iter().find(|one| !one.text.is_empty())?;
                    (writer.viewer.as_ref(), &writer.text)
                }
                None => (candidate.authors().first(), &candidate.written),
            };
            Some(Quote {
                author: author.filter(|viewer| state.may_name(viewer)).map(|viewer| viewer.name.clone()),
                platform: author
                    .filter(|_| state.rules.has_other_platforms)
                    .and_then(|viewer| Viewer::platform_name(viewer.platform())),
                people: candidate.people(),
                text: text.clone(),
            })
        });
        Some(Speech {
            speaker: self.spec.task.speaker().map(|speaker| speaker.name.clone()),
            attitude: started[0].attitude.clone(),
            caption,
            quote,
            banner: self.thanks().map(|thanks| state.banner(thanks)),
        })
    }

    /// Of the messages that a speech answers, the one that it has come to after these pieces.
    fn being_answered(&self, started: &[Cleared<Line>]) -> Option<&Candidate> {
        let answered: Vec<(usize, &Candidate)> = self.answered().collect();
        let turned_to = |line: &Cleared<Line>| {
            let header = self.headers.iter().rfind(|(first_line, _)| *first_line == line.index);
            let by_header = header.and_then(|(_, number)| answered.iter().find(|(own, _)| own == number));
            let best =
                answered.iter().map(|(_, one)| closeness(one, &line.text)).max().filter(|best| *best > 0);
            let mut closest = answered.iter().filter(|(_, one)| Some(closeness(one, &line.text)) == best);
            closest.next().filter(|_| closest.next().is_none()).or(by_header)
        };
        let latest = started.iter().rev().filter(|_| answered.len() > 1).find_map(turned_to);
        latest.or(answered.first()).map(|(_, candidate)| *candidate)
    }
}

/// How plainly a text speaks to a message: by its author's name, or by its subject's words.
fn closeness(candidate: &Candidate, text: &str) -> usize {
    const NAME_POINTS: usize = 10;
    let is_named = candidate.authors().iter().any(|viewer| spoken::is_named_in(viewer, text));
    let stems = |text: &str| -> Vec<String> {
        let words = plain_words(text).into_iter().filter(|word| !is_function_word(word));
        words.map(|word| word.trim_end_matches('s').to_owned()).collect()
    };
    let asked = stems(&candidate.text);
    NAME_POINTS * usize::from(is_named) + stems(text).iter().filter(|stem| asked.contains(stem)).count()
}
