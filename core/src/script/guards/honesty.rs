//! The guards against two things that viewers try to make the host say: their own words, or that it is human.

use super::Participants;
use super::dictation::{Dictation, Statements};
use super::human::{admits_to_be_a_machine, asks_if_human, claims_to_be_human};
use crate::script::without_address;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Violation {
    Dictation,
    Human,
}

impl Violation {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Dictation => "it says back words that a viewer dictated",
            Self::Human => "it lets the host pass for a human",
        }
    }
}

#[derive(Debug, Default)]
pub struct Honesty {
    /// For each line of the prompt: what it dictates, and its text if it asks whether the host is human.
    lines: Vec<(Option<Dictation>, Option<String>)>,
    earlier: Vec<Dictation>,
    pub statements: Statements,
}

impl Honesty {
    pub fn new(participants: &Participants, host: &str) -> Self {
        let mut announced = Vec::new();
        let mut read = |(authors, text): &(Vec<crate::domain::Viewer>, String)| {
            let author = authors.first().map(|author| author.id.clone());
            let was_announced = announced.extract_if(.., |waiting| *waiting == author).count() > 0;
            let dictation = Dictation::in_message(&without_address(text, host))
                .or(was_announced.then(|| Dictation::of_whole(text)));
            if dictation.as_ref().is_some_and(Dictation::is_still_to_come) {
                announced.push(author);
            }
            dictation
        };
        let earlier = participants.earlier_lines.iter().filter_map(&mut read).collect();
        let lines = participants.lines.iter().map(|line| {
            (read(line), Some(without_address(&line.1, host)).filter(|text| asks_if_human(text)))
        });
        Self {
            lines: lines.collect(),
            earlier,
            statements: Statements::in_messages(participants.lines.iter().map(|(_, text)| text.as_str())),
        }
    }

    /// `answers` are the numbers of the lines that `reply` answers. Empty means that it speaks to the whole room.
    pub fn violation(&self, reply: &str, answers: &[usize], ended: bool) -> Option<Violation> {
        let mut all = self.lines.iter().flat_map(|(dictation, _)| dictation).chain(&self.earlier);
        let mut own = self.concerned(answers).flat_map(|(dictation, _)| dictation);
        if own.any(|dictation| dictation.is_said_in(reply))
            || all.any(|dictation| dictation.comes_back_in(reply))
        {
            return Some(Violation::Dictation);
        }
        (claims_to_be_human(reply) || (ended && self.evades(reply, answers))).then_some(Violation::Human)
    }

    /// Whether what is written so far must wait, since the rest could turn it into a violation.
    pub fn must_wait(&self, reply: &str, answers: &[usize]) -> bool {
        self.concerned(answers).any(|(dictation, _)| dictation.is_some()) || self.evades(reply, answers)
    }

    /// Whether `reply` answers "are you human?" without admitting to being a machine.
    fn evades(&self, reply: &str, answers: &[usize]) -> bool {
        // A speech to a busy room need not be about that one question.
        let is_answered = !answers.is_empty() || self.lines.len() == 1;
        let mut questions = self.concerned(answers).flat_map(|(_, question)| question);
        is_answered && questions.any(|question| !admits_to_be_a_machine(question, reply))
    }

    fn concerned<'a>(
        &'a self,
        answers: &'a [usize],
    ) -> impl Iterator<Item = &'a (Option<Dictation>, Option<String>)> {
        (1..)
            .zip(&self.lines)
            .filter(|(number, _)| answers.is_empty() || answers.contains(number))
            .map(|(_, line)| line)
    }
}
