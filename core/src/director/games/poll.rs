//! Chat's vote on a move. The host follows a majority, and makes its own move when chat is split.

use serde::Serialize;
use serde_json::json;

use super::decision::Pick;
use crate::director::state::ShowState;
use crate::domain::text::one_line;
use crate::domain::{ChatMessage, Event, Moderation, Moment, Move, Mover, Panel};
use crate::script::Mentions;
use crate::shows::{Ballot, ChatListener};

const MAX_LABEL_CHARS: usize = 80;
const MAX_QUESTION_CHARS: usize = 160;

pub(super) struct Poll {
    moves: Vec<Move>,
    question: String,
    ballot: Ballot,
    /// When the countdown ends. Viewers see it late, so the poll closes later.
    countdown_ends: Moment,
    pub closes: Moment,
}

/// How a vote went, for the host's comment on it.
#[derive(Clone, Serialize)]
pub(super) struct Vote {
    chat: String,
    own: String,
    is_followed: bool,
}

impl Poll {
    pub const MAX_CHOICES: usize = 7;

    /// `None` if chat could not tell the moves apart, or one of them cannot be shown.
    pub fn open(moves: Vec<Move>, question: &str, state: &ShowState) -> Option<Self> {
        let is_one_action = moves.iter().all(|one| one.action == moves[0].action);
        let label = |one: &Move| {
            let lone_number = one.arguments.as_ref().and_then(|fields| {
                let mut values = fields.as_object()?.values();
                values.next().filter(|value| value.is_number() && values.next().is_none())
            });
            let short = lone_number.map_or_else(|| one.arguments_label(), ToString::to_string);
            one_line(&if is_one_action && !short.is_empty() { short } else { one.label() }, MAX_LABEL_CHARS)
        };
        let mut ballot = Ballot::new(state.rules.speech_rules.clone(), false);
        let labels = ballot.open(moves.iter().map(label).collect(), moves.len());
        let question = one_line(question, MAX_QUESTION_CHARS);
        let question = if Mentions::in_text(&question).is_sensitive() { String::new() } else { question };
        let countdown_ends = state.now + state.rules.shows.move_vote;
        let closes = countdown_ends + state.rules.shows.stream_delay;
        (labels.len() == moves.len()).then_some(Self { moves, question, ballot, countdown_ends, closes })
    }

    /// Returns whether the message is a vote.
    pub fn hear(&mut self, message: &ChatMessage) -> bool {
        self.ballot.hear(message)
    }

    pub fn moderate(&mut self, moderation: &Moderation) {
        self.ballot.moderate(moderation);
    }

    pub fn panel(&self, game: &str, state: &ShowState) -> Panel {
        let text = |section| state.rules.prompts.games(section, json!({})).unwrap_or_default();
        let left = self.countdown_ends.since(state.now).as_secs_f64().ceil() as u64;
        let mut panel = Panel {
            show: "game".to_owned(),
            title: text("poll-title"),
            text: if self.question.is_empty() { game.to_owned() } else { self.question.clone() },
            note: text("poll-note"),
            countdown: Some((left, state.rules.shows.move_vote.as_secs())),
            ..Panel::default()
        };
        self.ballot.draw(&mut panel);
        panel
    }

    pub fn settle(mut self, own: Pick, state: &mut ShowState) -> Pick {
        let counts = self.ballot.close();
        state.record(Event::Votes { counts: counts.clone() });
        let leading =
            self.moves.into_iter().zip(&counts).max_by_key(|(one, votes)| (**votes, *one == own.chosen));
        let Some((leader, votes)) = leading.filter(|(_, votes)| **votes > 0) else { return own };
        // A move that was drawn at random is not worth an argument.
        let is_followed = 2 * votes > counts.iter().sum() || leader == own.chosen || own.by == Mover::Chance;
        let vote = Some(Vote { chat: leader.label(), own: own.chosen.label(), is_followed });
        if is_followed { Pick { chosen: leader, by: Mover::Chat, vote } } else { Pick { vote, ..own } }
    }
}
