//! What a format may ask for: a panel on the stage, another speaker, and work off the speaking path.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Language, ViewerId};

/// A format's place on the stage. Whatever is empty is not drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Panel {
    pub show: String,
    pub title: String,
    pub step: String,
    pub text: String,
    pub rows: Vec<Row>,
    pub cards: Vec<Card>,
    pub note: String,
    /// The seconds left, and out of how many.
    pub countdown: Option<(u64, u64)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Row {
    pub key: String,
    pub label: String,
    pub value: String,
    /// The length of its bar, from 0 to 1.
    pub share: f32,
    pub marked: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Card {
    pub name: String,
    pub role: String,
    /// One of the stage's drawings, by name, or the address of a picture.
    pub emblem: String,
}

/// A voice other than the host's. If it cannot be had, the host's is used at this pitch and pace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timbre {
    pub voice: Option<String>,
    /// In percent above the voice's own.
    pub pitch: i8,
    pub pace: i8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Speaker {
    pub name: String,
    pub timbre: Timbre,
    pub language: Language,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobId(pub u64);

pub type JobResult = Result<Value, String>;

/// Each is described with what it gives.
#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    /// The model's text. With `json`, the object that it wrote.
    Write { system: String, prompt: String, json: bool },
    /// A line or two, streamed, as the model wrote it. With no `form`, it has no header.
    Speak { system: String, prompt: String, form: Option<super::HeaderForm> },
    /// Whether the second opinion lets this text be shown.
    Judge(String),
    /// A real figure's `Grounding`, or null.
    Quotations(String),
    /// A `Portrait`.
    Portrait(super::salon::Sitter),
    /// The stored `Salon`s, newest first.
    Salons,
    /// Stores a salon, and shows it on its page.
    Keep { salon: Box<super::salon::Salon>, chronicle: Option<String> },
    /// A tool's report. What the tool does takes the air at once.
    Tool { name: &'static str, arguments: Value },
    /// `Reference`s on a subject, or from a feed's address.
    Research(String),
    /// The `Question`s of the pack of this name, or null if there is none. An empty name is the usual pack.
    Pack(String),
    /// Adds to the lasting leaderboard, and gives its top as ids, names and points.
    Score(Vec<(ViewerId, u32)>),
    /// The music library's styles and some of its titles.
    Styles,
    /// The `Track`'s title, once it is in the library.
    Compose { title: String, lyrics: String },
    /// A character service's reply.
    Character { url: String, message: String },
    /// Nothing, once these voices are loaded or known to be missing.
    Voices(Vec<String>, Language),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub title: String,
    pub site: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub question: String,
    /// The first is the one that is announced.
    pub answers: Vec<String>,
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
    /// A character service, which then plays the part.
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
