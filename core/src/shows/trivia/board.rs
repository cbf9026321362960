//! Who answered first, and the scores of this game.

use std::collections::HashMap;

use super::judge::{Judge, Ruling};
use crate::domain::{ChatMessage, Moderation, Panel, Question, Row, Viewer, ViewerId};
use crate::script::SpeechRules;
use crate::shows::context::ChatListener;

/// Guesses per viewer and open question. More would let someone try one year after another.
const MAX_GUESSES: u8 = 3;
const LISTED: usize = 5;

pub struct Board {
    speech_rules: SpeechRules,
    judge: Option<Judge>,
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
            judge: None,
            open: false,
            guesses: HashMap::new(),
            winner: None,
            scores: Vec::new(),
        }
    }

    pub fn ask(&mut self, question: &Question) {
        self.judge = Some(Judge::new(question, &self.speech_rules));
        self.guesses = HashMap::new();
        self.winner = None;
        self.open = true;
    }

    pub fn put_question_away(&mut self) {
        self.judge = None;
    }

    /// A multiple-choice question's options. The right ones are marked once it is closed.
    pub fn options(&self) -> Vec<Row> {
        let options = self.judge.iter().flat_map(|judge| &judge.options);
        options
            .map(|option| Row {
                key: option.key.clone(),
                label: option.label.clone(),
                marked: option.is_right && !self.open,
                ..Row::default()
            })
            .collect()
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
        let Some(judge) = &self.judge else { return false };
        let ruling = judge.rule(message);
        if ruling == Ruling::NoGuess {
            return false;
        }
        // A late guess wins nothing, but it is still kept from the host.
        if !self.open {
            return true;
        }
        let allowed = if judge.options.is_empty() { MAX_GUESSES } else { 1 };
        let used = self.guesses.entry(message.viewer.id.clone()).or_default();
        *used = used.saturating_add(1);
        if *used <= allowed && self.winner.is_none() && ruling == Ruling::Right {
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
        // There is no room for both the options and the scores.
        let options = self.options();
        if !options.is_empty() {
            panel.rows = options;
            return;
        }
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
