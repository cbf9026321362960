//! A salon, as it is stored and as its pages read it. Fields may be added, never renamed.

use serde::{Deserialize, Serialize};

use super::{Language, MessageId, Timbre, ViewerId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(default)]
pub struct Salon {
    pub format: u32,
    pub id: String,
    /// Stamped when it is first stored.
    pub date: String,
    pub question: String,
    #[cfg_attr(feature = "page-types", ts(type = "string"))]
    pub language: Language,
    pub guests: Vec<Guest>,
    pub lines: Vec<Said>,
    /// The line that is about to be heard, or being heard.
    pub speaking: Option<Said>,
    pub reflections: Vec<Reflection>,
    /// Who whispers by the fire, and what.
    pub whispers: Vec<(usize, String)>,
    pub candle: Vec<String>,
    pub synthesis: String,
    pub finished: bool,
}

impl Salon {
    pub const FORMAT: u32 = 1;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(default)]
pub struct Guest {
    pub name: String,
    pub description: String,
    pub persona: String,
    pub first_view: String,
    pub view: String,
    pub thought: String,
    pub grounding: Grounding,
    pub timbre: Timbre,
    pub portrait: Portrait,
    /// What this guest thinks of each guest, in seating order.
    pub regard: Vec<Regard>,
    pub memories: Vec<GuestMemory>,
    pub place: Place,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(default)]
pub struct Grounding {
    /// The page that it comes from. Empty when nothing was found.
    pub title: String,
    pub site: String,
    pub about: String,
    pub quotes: Vec<Quotation>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Quotation {
    pub text: String,
    pub source: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Portrait {
    /// In the data folder's `portraits`.
    pub file: String,
    pub credit: String,
}

/// Who a portrait is of.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PortraitSubject {
    pub name: String,
    pub description: String,
    /// Their page on Wikiquote.
    pub page: Option<String>,
    pub feminine: bool,
    pub old: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Regard {
    /// From -1 to 1.
    pub valence: f32,
    pub reason: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct GuestMemory {
    /// A line of this salon. With none, it is from an earlier salon, and `text` holds it.
    pub line: Option<usize>,
    pub text: String,
    pub feeling: String,
    /// From 1 to 10.
    pub importance: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(tag = "at", content = "guest", rename_all = "snake_case")]
pub enum Place {
    #[default]
    Seat,
    Facing(usize),
    Apart,
    Fire,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Challenge,
    Agree,
    Ask,
    Dismiss,
    #[default]
    Muse,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(default)]
pub struct Said {
    /// `None` is the visitor.
    pub speaker: Option<usize>,
    pub to: Option<usize>,
    pub manner: Move,
    pub text: String,
    /// The model failed, and a stock line stood in.
    pub stock: bool,
    /// Each guest's valence toward each other guest, just after this line.
    pub valences: Vec<Vec<f32>>,
    /// A viewer's question, or the answer to one. Its text is never stored.
    #[serde(skip)]
    pub from_chat: Option<(MessageId, ViewerId)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Reflection {
    /// How many lines had been said.
    pub after: usize,
    pub views: Vec<String>,
    pub regard: Vec<Vec<Regard>>,
}

/// What the visitor may do from the salon's page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Visit {
    State {},
    Export {},
    Ask { guest: usize, text: String },
    Candle {},
    End {},
}
