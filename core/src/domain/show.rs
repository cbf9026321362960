//! What formats are made of: a panel on the stage, other speakers, questions and tales.

use serde::{Deserialize, Serialize};

use super::Language;

/// A format's place on the stage. Whatever is empty is not drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Panel {
    pub show: String,
    pub title: String,
    pub step: String,
    pub text: String,
    pub rows: Vec<Row>,
    pub cards: Vec<Card>,
    pub board: Option<Board>,
    pub note: String,
    /// The seconds left, and out of how many.
    pub countdown: Option<(u64, u64)>,
    /// The operator wrote its texts, so their links are not masked.
    #[serde(skip)]
    pub is_own: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Row {
    pub key: String,
    pub label: String,
    pub value: String,
    /// The length of its bar, from 0 to 1.
    pub share: f32,
    pub marked: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Card {
    pub name: String,
    pub role: String,
    /// One of the stage's drawings, by name, or the address of a picture.
    pub emblem: String,
}

/// A board game's grid.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Board {
    /// From the top. Each character is a cell: `h` for the host, `c` for chat, `.` for none. A capital stands out.
    pub rows: Vec<String>,
    /// The votes for each column, while chat chooses.
    pub votes: Vec<u64>,
    /// The host's name, and chat's.
    pub players: [String; 2],
}

/// Another speaker's voice. If it cannot be loaded, the host's is used at this pitch and pace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(default)]
pub struct Timbre {
    pub voice: Option<String>,
    /// In percent above the voice's own.
    pub pitch: i8,
    pub pace: i8,
}

impl Timbre {
    /// The host's voice for another language is loaded under this prefix and that language's code.
    pub const FOR_A_LANGUAGE: &str = "language:";

    pub fn voice_of(language: Language) -> String {
        format!("{}{}", Self::FOR_A_LANGUAGE, language.code)
    }

    pub fn of_language(language: Language) -> Self {
        Self { voice: Some(Self::voice_of(language)), ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Speaker {
    pub name: String,
    pub timbre: Timbre,
    pub language: Language,
}

/// An article or a feed's entry that a format draws on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub title: String,
    pub site: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Question {
    pub question: String,
    /// The accepted answers. The first is the one that is announced.
    pub answers: Vec<String>,
    /// For a multiple-choice question, in the order shown. The answers are then among them.
    pub options: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tale {
    pub title: String,
    #[serde(default)]
    pub source: String,
    pub context: String,
    pub opening: String,
    /// What chat may vote for between rounds.
    #[serde(default)]
    pub turns: Vec<String>,
    pub cast: Vec<Character>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Character {
    pub name: String,
    pub role: String,
    pub goal: String,
    /// The address of a character service that plays this part in place of the model.
    pub url: Option<String>,
    pub emblem: String,
    pub voice: Option<String>,
    pub pitch: i8,
    pub pace: i8,
}

impl Tale {
    /// How much of the last line the next character is given.
    pub const RECALLED_CHARS: usize = 600;
}
