//! A salon as it may be shown to anyone, and its replay as one HTML file.

use std::path::Path;

use serde_json::json;

use super::{Words, pages, portraits, samples};
use crate::domain::salon::Salon;

/// A replay's data stands on the line that starts with this. Replays of every release are read back by it.
pub(super) const DATA_LINE: &str = "const [salon, words] = ";

/// Leaves out all that is private: the guests' memories and thoughts, the names of voice samples, and, unless
/// `with_questions`, the visitor's questions and the lines that answer or quote them.
pub fn shared(salon: &Salon, with_questions: bool) -> Salon {
    let mut shared = Salon {
        speaking: None,
        arriving: None,
        waiting: Vec::new(),
        whispers: Vec::new(),
        shares_questions: with_questions,
        ..salon.clone()
    };
    for guest in &mut shared.guests {
        guest.memories.clear();
        guest.thought.clear();
        guest.timbre.voice.take_if(|voice| samples::is_a_sample(voice));
    }
    let questions = salon.lines.iter().filter(|said| said.speaker.is_none() && said.text.chars().count() > 8);
    let questions =
        Vec::from_iter(questions.map(|said| said.text.trim_end_matches(['?', '？', ' ']).to_lowercase()));
    for (at, said) in shared.lines.iter_mut().enumerate().filter(|_| !with_questions) {
        let text = said.text.to_lowercase();
        if salon.is_with_a_visitor(at) || questions.iter().any(|question| text.contains(question)) {
            said.text.clear();
            said.citations.clear();
        }
    }
    shared
}

/// Puts each portrait in the salon itself, as a `data:` address.
pub fn with_portraits(data_folder: &Path, mut salon: Salon) -> Salon {
    for guest in &mut salon.guests {
        guest.portrait.file = portraits::data_address(data_folder, &guest.portrait.file).unwrap_or_default();
    }
    salon
}

/// It needs no server and no network. Somebody else's salon keeps the choice that they made about their questions.
pub fn page(data_folder: &Path, salon: &Salon, with_questions: bool, words: &Words) -> String {
    let shared = with_portraits(data_folder, shared(salon, with_questions || salon.shares_questions));
    let data = pages::in_a_script(&json!([shared, words]));
    let start = format!("{DATA_LINE}{data};\ndrawHeading(salon, words);\ndrawReplay(salon, words);");
    pages::standalone("replay", salon.language, &start)
}
