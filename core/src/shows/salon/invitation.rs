//! Parses a salon's topic into its question and its guests.

use crate::domain::text::{one_line, plain_words};

const MAX_QUESTION_CHARS: usize = 300;
const MAX_NAME_CHARS: usize = 60;
const MAX_DESCRIPTION_CHARS: usize = 400;

#[derive(Debug, PartialEq)]
pub struct Invitation {
    pub question: String,
    /// Each guest's name, and a description that may be empty. If the list is empty, the default guests come.
    pub guests: Vec<(String, String)>,
}

impl Invitation {
    /// The special topic that resumes the last unfinished salon.
    pub const RESUME: &str = "resume";

    /// Parses a topic such as `Is tea enough? | Ada Lovelace | a Stoic | Aunt May: a retired nurse`.
    pub fn read(topic: &str) -> Result<Self, String> {
        let mut parts = topic.split('|').map(|part| one_line(part, usize::MAX));
        let question = parts.next().unwrap_or_default();
        let split = |guest: String| {
            guest.split_once([':', '：']).map_or((guest.clone(), String::new()), |(name, description)| {
                (name.trim().to_owned(), description.trim().to_owned())
            })
        };
        let guests: Vec<_> = parts.map(split).collect();
        let is_twice = |at: usize| {
            guests[..at].iter().any(|(earlier, _)| plain_words(earlier) == plain_words(&guests[at].0))
        };
        let is_invalid = |(name, description): &(String, String)| {
            !name.contains(char::is_alphanumeric)
                || name.chars().count() > MAX_NAME_CHARS
                || description.chars().count() > MAX_DESCRIPTION_CHARS
        };
        if !question.contains(char::is_alphanumeric) {
            return Err("a salon needs a question, such as \"What should we fear from AI?\"".to_owned());
        }
        if question.chars().count() > MAX_QUESTION_CHARS {
            return Err(format!("the question may have {MAX_QUESTION_CHARS} characters; shorten it"));
        }
        if !matches!(guests.len(), 0 | 3..=5) {
            return Err(format!("a salon has three to five guests, not {}", guests.len()));
        }
        if guests.iter().any(is_invalid) {
            return Err(format!(
                "each guest needs a name of up to {MAX_NAME_CHARS} characters; a description of up to {MAX_DESCRIPTION_CHARS} may follow a colon"
            ));
        }
        if (0..guests.len()).any(is_twice) {
            return Err("two guests have the same name; tell them apart".to_owned());
        }
        Ok(Self { question, guests })
    }
}
