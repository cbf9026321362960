//! The context of one turn, within a token budget. The wording lives in `prompts/`; this only assembles it.

mod character;
mod cohost;
mod context;
mod emotes;
mod evening;
mod facts;
mod game;
mod history;
mod lines;
mod memories;
mod quote;
mod sections;
mod templates;
mod trial;

pub use cohost::asks_about_the_screen;
pub use context::{Context, Overflow, Situation, StreamFacts};
pub use evening::Evening;
pub use game::{GameLog, GameNote, MoveQuestion, NoteKind};
pub use history::{Exchange, History};
pub use quote::defuse;
pub use templates::{Prompts, TemplateError};

/// What a turn is for.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Task {
    Chat,
    Alert {
        alert: crate::domain::AlertKind,
        /// How many thank-yous have aired, by which a prompt can vary its wording.
        thanked: u64,
    },
    Silence {
        topic: Option<String>,
    },
    /// The operator picked the message to answer, which is the only candidate.
    Chosen,
    Direction {
        text: String,
    },
    /// The operator has spoken to the host, on air.
    Talk {
        text: String,
    },
    /// A remark on what the host has seen, or on a game. Templates see it as a `show`, with `text` as its
    /// instruction.
    #[serde(rename = "show")]
    Remark {
        text: String,
    },
    Opening,
    Closing,
    /// Words that the operator wrote.
    Recital,
    /// The operator's correction of an earlier speech. The history already has it in place of that speech.
    Correction,
    /// A line of the prompt files, which stays out of the history so that the model does not copy it.
    SetLine,
    /// The set line for a viewer in distress. Its numbers are said digit by digit.
    Helpline,
    /// A format's speech. `text` is the instruction, when the model writes it. In hold mode, a `reviewed` speech waits for
    /// the operator.
    Show {
        text: String,
        speaker: Option<crate::domain::Speaker>,
        reviewed: bool,
    },
}

impl Task {
    /// Who speaks, if it is not the host.
    pub fn speaker(&self) -> Option<&crate::domain::Speaker> {
        if let Self::Show { speaker, .. } = self { speaker.as_ref() } else { None }
    }

    pub fn talk(text: &str) -> Self {
        Self::Talk { text: quote::quote(text.trim()) }
    }

    pub fn direction(text: &str) -> Self {
        Self::Direction { text: quote::quote(text.trim()) }
    }
}
