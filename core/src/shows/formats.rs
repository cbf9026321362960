//! The list of formats, and the settings that they go by.

use std::pin::Pin;
use std::time::Duration;

use super::context::ShowContext;
use super::{chronicle, four_in_a_row, salon, song, story, trivia, vote};
use crate::domain::salon::Invitation;
use crate::domain::{OpinionRules, Tale};

pub struct Format {
    pub name: &'static str,
    pub(super) script: fn(ShowContext) -> Pin<Box<dyn Future<Output = ()>>>,
}

pub const FORMATS: [Format; 7] = [
    Format { name: "trivia", script: |show| Box::pin(trivia::run(show)) },
    Format { name: "chronicle", script: |show| Box::pin(chronicle::run(show)) },
    Format { name: "vote", script: |show| Box::pin(vote::run(show)) },
    Format { name: "song", script: |show| Box::pin(song::run(show)) },
    Format { name: "story", script: |show| Box::pin(story::run(show)) },
    Format { name: "salon", script: |show| Box::pin(salon::run(show)) },
    Format { name: "four-in-a-row", script: |show| Box::pin(four_in_a_row::run(show)) },
];

#[derive(Clone, Debug, Default)]
pub struct ShowRules {
    pub host_may_start: Vec<String>,
    /// Between one show and the next that the host starts.
    pub rest: Duration,
    pub stream_delay: Duration,
    pub answer: Duration,
    pub vote: Duration,
    /// For chat's vote on a move in a game.
    pub move_vote: Duration,
    pub questions: usize,
    pub rounds: usize,
    /// The chronicle's source when it is given no topic.
    pub feed: Option<String>,
    pub scenes: Vec<String>,
    pub can_compose: bool,
    pub opinion: Option<OpinionRules>,
    pub tale: Tale,
    pub salon_turns: usize,
    /// The host opens and closes the format, except when the format runs by itself.
    pub salon_is_hosted: bool,
    /// How long a lesson waits for a student's question.
    pub salon_questions: Duration,
    /// The masculine and the feminine voices that the settings give a salon's guests, if any.
    pub salon_voices: [Vec<String>; 2],
}

impl ShowRules {
    /// Why this format cannot start.
    pub fn obstacle(&self, name: &str) -> Option<String> {
        match name {
            "song" if !self.can_compose => {
                Some("a song needs a music generator; set shows.song_tool and music.library".to_owned())
            }
            _ if FORMATS.iter().any(|format| format.name == name) => None,
            _ => Some(format!(
                "there is no such show; the shows are: {}",
                FORMATS.map(|format| format.name).join(", ")
            )),
        }
    }
}

/// What is wrong with a topic, if that can be known before the show starts.
pub fn check_topic(name: &str, topic: &str) -> Result<(), String> {
    match name {
        "salon" if !topic.is_empty() && topic != Invitation::RESUME => Invitation::read(topic).map(drop),
        "vote" => vote::check(topic),
        _ => Ok(()),
    }
}
