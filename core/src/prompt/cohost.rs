//! Puts into words what the host hears of the streamer and sees of the game.

use serde_json::{Value, json};

use super::{Context, History, Prompts, TemplateError};
use crate::domain::text::{plain_words, stems};
use crate::domain::words::list;
use crate::domain::{Candidate, CandidateKind, Hint, Sight, TurnId};

/// How many of the streamer's last remarks stand before one exchange.
const MAX_OVERHEARD: usize = 5;
/// A small model reads slowly, and answers the wrong line if it is shown many.
const MAX_OVERHEARD_IF_SMALL: usize = 2;

impl Prompts {
    /// A section of `shows/cohost.md`, on one line.
    pub fn cohost(&self, section: &str, values: Value) -> Result<String, TemplateError> {
        Ok(self.section("cohost", section, values)?.replace('\n', " "))
    }
}

/// Whether a text cannot be answered without seeing the game. In a question from the one who plays, any "this" points at it.
pub fn asks_about_the_screen(text: &str, is_from_the_player: bool) -> bool {
    let plain = plain_words(text).join(" ");
    let is_pointed_at =
        is_from_the_player && text.contains('?') && list("screen.player_points").is_match(&plain);
    (list("screen.points").is_match(&plain) || is_pointed_at) && !list("screen.not").is_match(&plain)
}

impl Candidate {
    pub fn asks_about_the_screen(&self) -> bool {
        let is_ordinary = matches!(self.hint, None | Some(Hint::Subdued | Hint::Unanswered));
        match self.kind {
            CandidateKind::Alert { .. } => false,
            CandidateKind::Spoken { .. } => is_ordinary && asks_about_the_screen(&self.text, true),
            _ => is_ordinary && asks_about_the_screen(&self.text, false),
        }
    }
}

impl Context<'_> {
    /// What the streamer said to the game or to chat between two turns. `None` stands for the start, or for now.
    pub(super) fn overheard(
        &self,
        history: &History,
        after: Option<TurnId>,
        before: Option<TurnId>,
    ) -> Result<Vec<String>, TemplateError> {
        let candidates = self.situation.candidates;
        let mut texts = Vec::from_iter(history.overheard_between(after, before));
        let refers_back = |candidate: &Candidate| {
            let asked = stems(&candidate.text);
            list("hearing.refers_back").is_match(&plain_words(&candidate.text).join(" "))
                || texts.iter().any(|text| stems(text).iter().any(|stem| asked.contains(stem)))
        };
        let most = match self.situation.small {
            false => MAX_OVERHEARD,
            true if before.is_none() && candidates.iter().any(refers_back) => MAX_OVERHEARD_IF_SMALL,
            true => 0,
        };
        // A partner's remark answers one of them, which need not be shown twice.
        texts.retain(|text| candidates.iter().all(|candidate| candidate.text != *text) || before.is_some());
        let latest = &texts[texts.len().saturating_sub(most)..];
        latest.iter().map(|text| self.cohost("overheard", json!({ "text": text }))).collect()
    }

    /// What the turn is told of the screen, if it has looked.
    pub(super) fn sight(&self) -> Result<Option<String>, TemplateError> {
        let text = match self.situation.sight {
            Sight::NotNeeded => return Ok(None),
            // A question that only might be about the screen can be answered without it.
            Sight::Unavailable
                if self
                    .situation
                    .candidates
                    .iter()
                    .any(|one| one.is_spoken() && !asks_about_the_screen(&one.text, false)) =>
            {
                return Ok(None);
            }
            Sight::Unavailable => self.cohost("cannot-see", json!({})),
            Sight::Picture(_) => self.cohost("picture", json!({})),
            Sight::Description(text) => self.cohost("description", json!({ "text": text })),
        };
        text.map(Some)
    }

    pub(super) fn cohost(&self, section: &str, mut values: Value) -> Result<String, TemplateError> {
        values["small"] = self.situation.small.into();
        values["streamer"] = self.name(self.situation.streamer).into();
        self.prompts.cohost(section, values)
    }
}
