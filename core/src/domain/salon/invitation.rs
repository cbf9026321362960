//! What a salon begins from: a question and its guests, or a stored evening.

use serde::{Deserialize, Serialize};

use super::phrasing::is_same_name;
use super::{Lesson, Salon};
use crate::domain::text::one_line;

pub(super) const MAX_QUESTION_CHARS: usize = 300;
const MAX_NAME_CHARS: usize = 60;
const MAX_DESCRIPTION_CHARS: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub enum Opening {
    New(Box<Invitation>),
    Resume(Box<Salon>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    pub question: String,
    /// If there are none, the default guests come.
    pub guests: Vec<Invited>,
    pub lesson: Option<Lesson>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invited {
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// In a lesson, the view that they must start from.
    #[serde(skip)]
    pub position: String,
    /// They are to speak in the voice of the sample that is kept under their name. A namesake never gets it unasked.
    #[serde(default)]
    pub use_sample: bool,
}

impl Invitation {
    /// The topic that resumes the last unfinished salon.
    pub const RESUME: &str = "resume";
    /// The topic that has the salon ask for its `Opening`. Nobody can type it, since it holds no question.
    pub const PREPARED: &str = "|";

    /// Parses a topic such as `Is tea enough? | Ada Lovelace | a Stoic | Aunt May: a retired nurse`.
    pub fn read(topic: &str) -> Result<Self, String> {
        let mut parts = topic.split('|');
        Self::new(parts.next().unwrap_or_default(), parts.map(Invited::read).collect())
    }

    pub fn new(question: &str, guests: Vec<Invited>) -> Result<Self, String> {
        let question = one_line(question, usize::MAX);
        if !question.contains(char::is_alphanumeric) {
            return Err("a salon needs a question, such as \"What should we fear from AI?\"".to_owned());
        }
        if question.chars().count() > MAX_QUESTION_CHARS {
            return Err(format!("the question may have {MAX_QUESTION_CHARS} characters; shorten it"));
        }
        if !matches!(guests.len(), 0 | 3..=Salon::MAX_GUESTS) {
            return Err(format!("a salon has three to five guests, not {}", guests.len()));
        }
        let guests: Vec<Invited> = guests.into_iter().map(Invited::checked).collect::<Result<_, _>>()?;
        let is_twice =
            |at: usize| guests[..at].iter().any(|earlier| is_same_name(&earlier.name, &guests[at].name));
        if (0..guests.len()).any(is_twice) {
            return Err("two guests have the same name; tell them apart".to_owned());
        }
        Ok(Self { question, guests, lesson: None })
    }

    /// All that will be said or shown before the model has written anything.
    pub fn text(&self) -> String {
        let guests = self
            .guests
            .iter()
            .map(|guest| format!("\n{}\n{}\n{}", guest.name, guest.description, guest.position));
        self.question.clone() + &guests.collect::<String>()
    }
}

impl Invited {
    /// Parses `Name` or `Name: a description`.
    pub fn read(written: &str) -> Self {
        let (name, description) = written.split_once([':', '：']).unwrap_or((written, ""));
        Self { name: name.trim().to_owned(), description: description.trim().to_owned(), ..Self::default() }
    }

    /// With its texts on one line each, if they are within their limits.
    pub fn checked(self) -> Result<Self, String> {
        let [name, description, position] =
            [self.name, self.description, self.position].map(|text| one_line(&text, usize::MAX));
        if !name.contains(char::is_alphanumeric)
            || name.chars().count() > MAX_NAME_CHARS
            || description.chars().count().max(position.chars().count()) > MAX_DESCRIPTION_CHARS
        {
            return Err(format!(
                "each guest needs a name of up to {MAX_NAME_CHARS} characters; a description of up to {MAX_DESCRIPTION_CHARS} may follow a colon"
            ));
        }
        Ok(Self { name, description, position, use_sample: self.use_sample })
    }
}
