//! Chat's proposals, and its votes. Each viewer has one voice, and their last word counts.

use std::collections::HashMap;

use crate::domain::text::{one_line, plain_words};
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
    /// Who proposed it, if viewers did. It falls when a moderator has removed all of them.
    backers: Option<Vec<(MessageId, ViewerId)>>,
    votes: u64,
    /// Whether it may be shown. `None` until the second opinion has spoken.
    cleared: Option<bool>,
}

impl Choice {
    fn new(label: String, backers: Option<Vec<(MessageId, ViewerId)>>) -> Self {
        Self { words: plain_words(&label), label, backers, votes: 0, cleared: Some(true) }
    }

    fn stands(&self) -> bool {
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
    /// Each viewer's choice, by its place: their proposal at first, then their vote.
    voices: HashMap<ViewerId, usize>,
}

impl Ballot {
    pub fn new(speech_rules: SpeechRules, is_judged: bool) -> Self {
        Self { speech_rules, is_judged, phase: Phase::Proposing, choices: Vec::new(), voices: HashMap::new() }
    }

    /// The place and label of the next proposal to judge. Only the leaders are, so a flood costs few verdicts.
    pub fn doubtful(&self) -> Option<(usize, String)> {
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

    /// The most backed proposals go to the vote, and `others` fill the list up to `count`. Gives the labels.
    pub fn open(&mut self, others: Vec<String>, count: usize) -> Vec<String> {
        self.choices.retain(Choice::stands);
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
        (self.phase, self.voices) = (Phase::Voting, HashMap::new());
        self.choices.iter().map(|choice| choice.label.clone()).collect()
    }

    /// Every choice's votes, in the order of the list.
    pub fn close(&mut self) -> Vec<u64> {
        self.phase = Phase::Closed;
        self.choices.iter().map(|choice| choice.votes).collect()
    }

    /// Best first. A tie goes to the earlier.
    pub fn ranking(&self) -> Vec<(String, u64)> {
        let mut ranking: Vec<_> = self
            .choices
            .iter()
            .filter(|choice| choice.stands())
            .map(|choice| (choice.label.clone(), choice.votes))
            .collect();
        ranking.sort_by_key(|(_, votes)| std::cmp::Reverse(*votes));
        ranking
    }

    /// Not when a choice is itself a small number: "3" must mean 3, not the third.
    pub fn is_numbered(&self) -> bool {
        self.choices.iter().all(|choice| !matches!(choice.label.parse(), Ok(1..=9u8)))
    }

    fn propose(&mut self, message: &ChatMessage) -> Option<()> {
        let (command, text) = message.text.split_once(' ')?;
        ["!idea", "!idee", "!idée", "!propose"].contains(&command.to_lowercase().as_str()).then_some(())?;
        let new = Choice {
            cleared: (!self.is_judged).then_some(true),
            ..Choice::new(one_line(text, MAX_PROPOSAL_CHARS + 1), Some(Vec::new()))
        };
        let fits = !new.words.is_empty()
            && new.label.chars().count() <= MAX_PROPOSAL_CHARS
            && !has_link(text)
            && !self.speech_rules.blocklist.blocks(text);
        if fits && !self.voices.contains_key(&message.viewer.id) && self.voices.len() < MAX_VOTERS {
            let at = self
                .choices
                .iter()
                .position(|choice| choice.words == new.words)
                .unwrap_or(self.choices.len());
            self.choices.extend((at == self.choices.len() && at < MAX_PROPOSALS).then_some(new));
            if let Some(backers) = self.choices.get_mut(at).and_then(|choice| choice.backers.as_mut()) {
                backers.push((message.id.clone(), message.viewer.id.clone()));
                self.voices.insert(message.viewer.id.clone(), at);
            }
        }
        Some(())
    }

    fn vote(&mut self, message: &ChatMessage) -> Option<()> {
        let text: Vec<&str> = message
            .text
            .split(' ')
            .filter(|word| {
                !word.starts_with('@')
                    && !word.eq_ignore_ascii_case("!vote")
                    && !message.emotes.iter().any(|emote| emote == word)
            })
            .collect();
        let words = plain_words(&text.join(" "));
        let numbered = if let [word] = &words[..] {
            word.parse::<usize>().ok().and_then(|number| number.checked_sub(1))
        } else {
            None
        };
        let at = numbered
            .filter(|at| *at < self.choices.len() && self.is_numbered())
            .or_else(|| self.choices.iter().position(|choice| choice.words == words))?;
        if self.choices[at].stands() && self.voices.len() < MAX_VOTERS {
            self.withdraw(&message.viewer.id);
            self.voices.insert(message.viewer.id.clone(), at);
            self.choices[at].votes += 1;
        }
        Some(())
    }

    fn withdraw(&mut self, viewer: &ViewerId) {
        if let Some(at) = self.voices.remove(viewer) {
            self.choices[at].votes -= 1;
        }
    }
}

impl ChatListener for Ballot {
    fn hear(&mut self, message: &ChatMessage) -> bool {
        match self.phase {
            Phase::Proposing => self.propose(message).is_some(),
            Phase::Voting => self.vote(message).is_some(),
            // A late vote is still no question for the host.
            Phase::Closed => message.text.parse::<u8>().is_ok(),
        }
    }

    fn moderate(&mut self, moderation: &Moderation) {
        self.choices
            .iter_mut()
            .filter_map(|choice| choice.backers.as_mut())
            .for_each(|backers| backers.retain(|(message, author)| !moderation.covers(message, author)));
        if let (Moderation::Viewer(viewer), Phase::Voting) = (moderation, self.phase) {
            self.withdraw(viewer);
        }
    }

    fn draw(&self, panel: &mut Panel) {
        let mut standing: Vec<(usize, &Choice)> =
            (1..).zip(&self.choices).filter(|(_, choice)| choice.stands()).collect();
        if self.phase == Phase::Proposing {
            standing.sort_by_key(|(_, choice)| std::cmp::Reverse(choice.weight()));
            let row = |(_, choice): &(usize, &Choice)| Row {
                key: "+".to_owned(),
                label: choice.label.clone(),
                value: choice.weight().to_string(),
                ..Row::default()
            };
            return panel.rows = standing.iter().take(MAX_CHOICES).map(row).collect();
        }
        let (total, winner) = (
            standing.iter().map(|(_, choice)| choice.votes).sum::<u64>().max(1),
            self.ranking().into_iter().next().filter(|_| self.phase == Phase::Closed),
        );
        let row = |(number, choice): &(usize, &Choice)| Row {
            key: if self.is_numbered() { number.to_string() } else { "•".to_owned() },
            label: choice.label.clone(),
            value: choice.votes.to_string(),
            share: choice.votes as f32 / total as f32,
            marked: winner.as_ref().is_some_and(|(label, _)| *label == choice.label),
        };
        panel.rows = standing.iter().map(row).collect();
    }
}
