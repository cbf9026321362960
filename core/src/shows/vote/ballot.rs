//! Collects chat's proposals, then its votes. Each viewer has one vote, and may change it.

use std::collections::HashMap;

use super::wording::{comparable, sayable, vote_in};
use crate::domain::text::one_line;
use crate::domain::{ChatMessage, MessageId, Moderation, Panel, Row, ViewerId};
use crate::script::{SpeechRules, has_link};
use crate::shows::context::ChatListener;

const MAX_PROPOSAL_CHARS: usize = 48;
const MAX_PROPOSALS: usize = 500;
const MAX_VOTERS: usize = 1_000_000;
pub const MAX_CHOICES: usize = 4;

#[derive(Clone, Debug)]
struct Choice {
    label: String,
    words: Vec<String>,
    /// The viewers who proposed it, or `None` if it is not from chat. It is dropped once moderators remove them all.
    backers: Option<Vec<(MessageId, ViewerId)>>,
    votes: u64,
    /// Whether it may be shown. `None` until the second opinion has given its verdict.
    cleared: Option<bool>,
}

impl Choice {
    fn new(label: String, backers: Option<Vec<(MessageId, ViewerId)>>) -> Self {
        Self { words: comparable(&label), label, backers, votes: 0, cleared: Some(true) }
    }

    fn is_eligible(&self) -> bool {
        self.cleared == Some(true) && self.is_backed()
    }

    fn is_backed(&self) -> bool {
        self.backers.as_ref().is_none_or(|backers| !backers.is_empty())
    }

    fn weight(&self) -> usize {
        self.backers.as_ref().map_or(0, Vec::len)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Proposing,
    Voting,
    Closed,
}

pub struct Ballot {
    speech_rules: SpeechRules,
    is_judged: bool,
    phase: Phase,
    choices: Vec<Choice>,
    /// Each viewer's choice, as an index into `choices`: their proposal at first, then their vote.
    choice_by_viewer: HashMap<ViewerId, usize>,
}

impl Ballot {
    pub fn new(speech_rules: SpeechRules, is_judged: bool) -> Self {
        Self {
            speech_rules,
            is_judged,
            phase: Phase::Proposing,
            choices: Vec::new(),
            choice_by_viewer: HashMap::new(),
        }
    }

    /// The index and label of the next proposal to judge. Only the leading ones are judged, so a flood costs few verdicts.
    pub fn next_to_judge(&self) -> Option<(usize, String)> {
        let contends = |(_, choice): &(usize, &Choice)| choice.is_backed() && choice.cleared != Some(false);
        let mut leaders: Vec<_> = self.choices.iter().enumerate().filter(contends).collect();
        leaders.sort_by_key(|(_, choice)| std::cmp::Reverse(choice.weight()));
        let (at, choice) =
            leaders.into_iter().take(MAX_CHOICES).find(|(_, choice)| choice.cleared.is_none())?;
        Some((at, choice.label.clone()))
    }

    pub fn take_verdict(&mut self, at: usize, passes: bool) {
        self.choices[at].cleared = Some(passes);
    }

    /// Starts the vote on the most backed proposals, with `others` filling the list up to `count`. Returns the labels.
    pub fn open(&mut self, others: Vec<String>, count: usize) -> Vec<String> {
        self.choices.retain(Choice::is_eligible);
        self.choices.sort_by_key(|choice| std::cmp::Reverse(choice.weight()));
        self.choices.truncate(MAX_CHOICES);
        for other in others.into_iter().map(|label| Choice::new(label, None)) {
            if self.choices.len() < count
                && !self.speech_rules.blocklist.blocks(&other.label)
                && self.choices.iter().all(|choice| choice.words != other.words)
            {
                self.choices.push(other);
            }
        }
        self.phase = Phase::Voting;
        self.choice_by_viewer = HashMap::new();
        self.choices.iter().map(|choice| choice.label.clone()).collect()
    }

    /// Starts a vote among numbers, such as a board's columns.
    pub fn open_in_numbers(&mut self, numbers: impl Iterator<Item = usize>) {
        self.choices = numbers.map(|number| Choice::new(number.to_string(), None)).collect();
        self.phase = Phase::Voting;
    }

    /// Ends the vote. Returns every choice's votes, in the order of the list.
    pub fn close(&mut self) -> Vec<u64> {
        self.phase = Phase::Closed;
        self.counts()
    }

    pub fn counts(&self) -> Vec<u64> {
        self.choices.iter().map(|choice| choice.votes).collect()
    }

    /// The choices with their votes, best first. A tie goes to the one listed earlier.
    pub fn ranking(&self) -> Vec<(String, u64)> {
        let mut ranking: Vec<_> = self
            .choices
            .iter()
            .filter(|choice| choice.is_eligible())
            .map(|choice| (choice.label.clone(), choice.votes))
            .collect();
        ranking.sort_by_key(|(_, votes)| std::cmp::Reverse(*votes));
        ranking
    }

    /// Whether viewers may vote by number. They may not if a choice is itself a small number: "3" must then mean 3.
    pub fn is_numbered(&self) -> bool {
        self.choices.iter().all(|choice| !matches!(choice.label.parse(), Ok(1..=9u8)))
    }

    /// Returns `None` if the message is not a proposal.
    fn propose(&mut self, message: &ChatMessage) -> Option<()> {
        let (command, text) = message.text.split_once(' ')?;
        if !["!idea", "!idee", "!idée", "!propose"].contains(&command.to_lowercase().as_str()) {
            return None;
        }
        let new = Choice {
            cleared: (!self.is_judged).then_some(true),
            ..Choice::new(one_line(text, MAX_PROPOSAL_CHARS + 1), Some(Vec::new()))
        };
        let fits = sayable(&new.label).contains(char::is_alphanumeric)
            && new.label.chars().count() <= MAX_PROPOSAL_CHARS
            && !has_link(text)
            && !self.speech_rules.blocklist.blocks(text);
        if fits
            && !self.choice_by_viewer.contains_key(&message.viewer.id)
            && self.choice_by_viewer.len() < MAX_VOTERS
        {
            let at = self
                .choices
                .iter()
                .position(|choice| choice.words == new.words)
                .unwrap_or(self.choices.len());
            if at == self.choices.len() && at < MAX_PROPOSALS {
                self.choices.push(new);
            }
            if let Some(backers) = self.choices.get_mut(at).and_then(|choice| choice.backers.as_mut()) {
                backers.push((message.id.clone(), message.viewer.id.clone()));
                self.choice_by_viewer.insert(message.viewer.id.clone(), at);
            }
        }
        Some(())
    }

    /// Returns `None` if the message is not a vote.
    fn vote(&mut self, message: &ChatMessage) -> Option<()> {
        let text: Vec<&str> = message
            .text
            .split(' ')
            .filter(|word| {
                let is_a_choice = || self.choices.iter().any(|choice| choice.label == *word);
                !word.starts_with('@') && (!message.emotes.iter().any(|emote| emote == word) || is_a_choice())
            })
            .collect();
        let choices: Vec<&[String]> = self.choices.iter().map(|choice| &choice.words[..]).collect();
        let at = vote_in(&text, &choices, self.is_numbered())?;
        let has_room = self.choice_by_viewer.len() < MAX_VOTERS
            || self.choice_by_viewer.contains_key(&message.viewer.id);
        if self.choices[at].is_eligible() && has_room {
            self.withdraw(&message.viewer.id);
            self.choice_by_viewer.insert(message.viewer.id.clone(), at);
            self.choices[at].votes += 1;
        }
        Some(())
    }

    fn withdraw(&mut self, viewer: &ViewerId) {
        if let Some(at) = self.choice_by_viewer.remove(viewer) {
            self.choices[at].votes -= 1;
        }
    }
}

impl ChatListener for Ballot {
    fn hear(&mut self, message: &ChatMessage) -> bool {
        match self.phase {
            Phase::Proposing => self.propose(message).is_some(),
            Phase::Voting => self.vote(message).is_some(),
            // A late vote does not count, but it is still kept from the host.
            Phase::Closed => message.text.parse::<u8>().is_ok(),
        }
    }

    fn moderate(&mut self, moderation: &Moderation) {
        for backers in self.choices.iter_mut().filter_map(|choice| choice.backers.as_mut()) {
            backers.retain(|(message, author)| !moderation.covers(message, author));
        }
        if let (Moderation::Viewer(viewer), Phase::Voting) = (moderation, self.phase) {
            self.withdraw(viewer);
        }
    }

    fn draw(&self, panel: &mut Panel) {
        let mut eligible: Vec<(usize, &Choice)> =
            (1..).zip(&self.choices).filter(|(_, choice)| choice.is_eligible()).collect();
        if self.phase == Phase::Proposing {
            eligible.sort_by_key(|(_, choice)| std::cmp::Reverse(choice.weight()));
            let row = |(_, choice): &(usize, &Choice)| Row {
                key: "+".to_owned(),
                label: choice.label.clone(),
                value: choice.weight().to_string(),
                ..Row::default()
            };
            panel.rows = eligible.iter().take(MAX_CHOICES).map(row).collect();
            return;
        }
        let total = eligible.iter().map(|(_, choice)| choice.votes).sum::<u64>().max(1);
        let winner = if self.phase == Phase::Closed { self.ranking().into_iter().next() } else { None };
        let row = |(number, choice): &(usize, &Choice)| Row {
            key: if self.is_numbered() { number.to_string() } else { "•".to_owned() },
            label: choice.label.clone(),
            value: choice.votes.to_string(),
            share: choice.votes as f32 / total as f32,
            marked: winner.as_ref().is_some_and(|(label, _)| *label == choice.label),
        };
        panel.rows = eligible.iter().map(row).collect();
    }
}
