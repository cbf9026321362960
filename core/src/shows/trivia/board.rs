//! Who answered first, and the scores of this game.

use std::collections::HashMap;

use super::judge::Form;
use crate::domain::{ChatMessage, Moderation, Panel, Question, Row, Viewer, ViewerId};
use crate::script::SpeechRules;
use crate::shows::context::ChatListener;

/// Guesses per viewer and question. More would let someone try one year after another.
const MAX_GUESSES: u8 = 3;
/// A longer message is ordinary chat, and costs no guess.
const MAX_GUESS_WORDS: usize = 4;
const LISTED: usize = 5;

pub struct Board {
    speech_rules: SpeechRules,
    answers: Vec<Form>,
    open: bool,
    guesses: HashMap<ViewerId, u8>,
    pub winner: Option<Viewer>,
    /// Best first; among equals, whoever got there first.
    pub scores: Vec<(ViewerId, String, u32)>,
}

impl Board {
    pub fn new(speech_rules: SpeechRules) -> Self {
        Self {
            speech_rules,
            answers: Vec::new(),
            open: false,
            guesses: HashMap::new(),
            winner: None,
            scores: Vec::new(),
        }
    }

    pub fn ask(&mut self, question: &Question) {
        self.answers =
            question.answers.iter().map(|answer| Form::of(answer, self.speech_rules.language)).collect();
        self.guesses = HashMap::new();
        self.winner = None;
        self.open = true;
    }

    /// Ends the question. Returns the winner's name, if there is a winner.
    pub fn close(&mut self) -> Option<String> {
        self.open = false;
        self.winner.as_ref().map(Viewer::written_names)
    }

    /// Gives the winner their point. Returns their id and name; the name is empty if it may not be said.
    pub fn score(&mut self, may_name: bool) -> Option<(ViewerId, String)> {
        let winner = self.winner.take()?;
        let name = if may_name { winner.name } else { String::new() };
        match self.scores.iter_mut().find(|(id, ..)| *id == winner.id) {
            Some((.., points)) => *points += 1,
            None => self.scores.push((winner.id.clone(), name.clone(), 1)),
        }
        self.scores.sort_by_key(|(.., points)| std::cmp::Reverse(*points));
        Some((winner.id, name))
    }
}

impl ChatListener for Board {
    fn hear(&mut self, message: &ChatMessage) -> bool {
        let Some(longest) = self.answers.iter().map(|answer| answer.words.len()).max() else { return false };
        let words: Vec<&str> = message
            .text
            .split(' ')
            .filter(|word| *word != "!answer" && !message.emotes.iter().any(|emote| emote == word))
            .collect();
        let guess = Form::of(&words.join(" "), self.speech_rules.language);
        if guess.words.len() > longest.max(MAX_GUESS_WORDS) {
            return false;
        }
        // A late guess wins nothing, but it is still kept from the host.
        if !self.open {
            return true;
        }
        let used = self.guesses.entry(message.viewer.id.clone()).or_default();
        *used = used.saturating_add(u8::from(!words.is_empty()));
        if *used <= MAX_GUESSES
            && self.winner.is_none()
            && self.answers.iter().any(|answer| answer.accepts(&guess))
        {
            self.winner = Some(message.viewer.clone());
        }
        true
    }

    fn moderate(&mut self, moderation: &Moderation) {
        if let Moderation::Viewer(gone) = moderation {
            self.scores.retain(|(id, ..)| id != gone);
            self.winner.take_if(|winner| winner.id == *gone);
        }
    }

    fn draw(&self, panel: &mut Panel) {
        let best = self.scores.first().map_or(1, |(.., points)| *points) as f32;
        let row = |(rank, (_, name, points)): (usize, &(ViewerId, String, u32))| Row {
            key: rank.to_string(),
            label: if name.is_empty() { "…".to_owned() } else { name.clone() },
            value: points.to_string(),
            share: *points as f32 / best,
            marked: false,
        };
        panel.rows.extend((1..).zip(self.scores.iter().take(LISTED)).map(row));
    }
}
