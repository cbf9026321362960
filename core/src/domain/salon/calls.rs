//! What the salon's page can ask for, and how it is refused.

use serde::{Deserialize, Serialize};

use super::Invited;
use crate::domain::Language;

/// Under `/api/salon/`. An `id` is a stored salon's file name without its ending.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum SalonCall {
    State {},
    Ask {
        guest: usize,
        text: String,
    },
    Candle {},
    End {},
    Invite(Invited),
    GoOn {},
    LookUp(Invited),
    Convene {
        question: String,
        guests: Vec<Invited>,
    },
    /// Begins the shipped lesson of this name, or else the one in `file`.
    Lesson {
        name: Option<String>,
        file: Option<String>,
    },
    Resume {
        id: String,
    },
    Language {
        language: Language,
    },
    List {},
    Open {
        id: String,
    },
    Sheet {
        id: String,
    },
    /// The replay of this salon, or else of the latest.
    Export {
        id: Option<String>,
        #[serde(default)]
        with_questions: bool,
    },
    /// Brings a replay into the hall. `file` is in base64, as are the others.
    Import {
        file: String,
    },
    Remove {
        id: String,
    },
    Voice {
        name: String,
        file: String,
        consent: Option<Consent>,
        signed: String,
    },
    ForgetVoice {
        name: String,
    },
    /// Starts to record the film if that is needed, and says how far it is.
    Film {
        id: String,
    },
    FilmSound {
        id: String,
    },
    FilmSave {
        id: String,
    },
    FilmFile {
        id: String,
    },
}

/// What the visitor does in a salon that is running.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Visit {
    Ask {
        guest: usize,
        text: String,
    },
    Candle,
    Invite(Invited),
    /// Ends a lesson's stop for questions.
    GoOn,
    End,
}

/// Why someone may have a voice made from a sample.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consent {
    /// It is the signer's own voice.
    Own,
    Agreed,
    /// The person has died, and the signer may speak for them.
    Late,
}

/// A refusal that can be put in any of the salon's languages: the text `ui-refuse-KEY`, with `detail` for its `%s`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{key} {detail}")]
pub struct Refusal {
    pub key: &'static str,
    pub detail: String,
}

impl Refusal {
    pub fn new(key: &'static str) -> Self {
        Self::with(key, "")
    }

    pub fn with(key: &'static str, detail: impl ToString) -> Self {
        Self { key, detail: detail.to_string() }
    }
}
