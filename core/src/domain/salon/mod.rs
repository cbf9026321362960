//! A salon, as it is stored and as its pages read it. Fields may be added, never renamed.

mod calls;
mod invitation;
mod lesson_file;
pub mod phrasing;
mod shifts;

use serde::{Deserialize, Serialize};

pub use self::calls::{Consent, Refusal, SalonCall, Visit};
pub use self::invitation::{Invitation, Invited, Opening};
pub use self::lesson_file::{MAX_LESSON_BYTES, lesson_language};
pub use self::shifts::Shift;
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
    /// The model wrote no synthesis, and a stock text stood in.
    pub stock_synthesis: bool,
    pub phase: Phase,
    /// The visitor's questions that have been accepted, and not yet put.
    pub waiting: Vec<Said>,
    /// A guest who has been invited in mid-evening, and is being looked up.
    pub arriving: Option<String>,
    pub lesson: Option<Lesson>,
    /// It is somebody else's, and was brought into the hall.
    pub is_imported: bool,
    /// In a shared copy: the visitor chose to leave their questions in.
    pub shares_questions: bool,
}

impl Salon {
    pub const FORMAT: u32 = 2;
    pub const MAX_GUESTS: usize = 5;

    /// Whether it ran to its end and was summed up. Any other can be resumed.
    pub fn is_whole(&self) -> bool {
        self.finished && !self.synthesis.is_empty()
    }

    /// No page shows the guests' memories, and they are most of a long salon.
    pub fn without_memories(mut self) -> Self {
        self.guests.iter_mut().for_each(|guest| guest.memories = Vec::new());
        self
    }

    /// Whether this line is a visitor's question, or the answer to one.
    pub fn is_with_a_visitor(&self, line: usize) -> bool {
        self.lines[line.saturating_sub(1)..=line].iter().any(|said| said.speaker.is_none())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Debate,
    /// A lesson has stopped for the students' questions.
    Questions,
    /// It takes no more questions.
    Closing,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(default)]
pub struct Lesson {
    pub case: String,
    pub level: String,
    /// The teacher's own warning, shown wherever the lesson is.
    pub notice: String,
    pub passages: Vec<Passage>,
    /// The questions for the class: the teacher's, and those added at the end.
    pub discussion: Vec<String>,
    /// How many lines the guests say, besides their answers to students.
    pub turns: usize,
    /// How many times it has stopped for questions.
    pub stops_made: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Passage {
    /// The title of the reading that it is from.
    pub reading: String,
    pub text: String,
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
    /// The model wrote no first view, and a stock one stood in.
    pub stock_view: bool,
    /// How many lines had been said when they came.
    pub joined: usize,
    /// Their voice is made from a real person's sample, which every page must say.
    pub has_cloned_voice: bool,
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
    /// Wikiquote could not be reached, so it may well know them.
    pub is_unchecked: bool,
}

/// What a look-up found for a guest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Found {
    pub grounding: Grounding,
    /// The name of the voice that is made from their sample.
    pub cloned_voice: Option<String>,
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
    /// The lesson's passages that it draws on.
    pub citations: Vec<usize>,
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
    /// The line that each guest had most in mind. Format 1 has none.
    #[serde(default)]
    pub lines_in_mind: Vec<Option<usize>>,
}
