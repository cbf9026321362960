//! Has the model write a salon's short texts, and checks that they can be shown.

use serde_json::{Value, json};

use crate::domain::job;
use crate::domain::salon::phrasing::opening_sentences;
use crate::shows::context::ShowContext;

pub const MAX_CHARS: usize = 340;

pub fn prompt(show: &ShowContext, section: &str, mut values: Value) -> String {
    values["language"] = show.text("language", json!({})).into();
    show.text(section, values)
}

pub fn is_usable(show: &ShowContext, text: &str) -> bool {
    text.chars().filter(|c| c.is_alphabetic()).count() > 2
        && !text.starts_with(['{', '[', '`'])
        && !show.speech_rules.blocklist.blocks(text)
}

/// The first sentence or two of a model's text, or `None` if they cannot be shown.
pub fn clean(show: &ShowContext, text: &str) -> Option<String> {
    // A Chinese character says about as much as three letters.
    let max_chars = if text.len() > 2 * text.chars().count() { MAX_CHARS / 3 } else { MAX_CHARS };
    Some(opening_sentences(text, max_chars)).filter(|text| is_usable(show, text))
}

/// The model's JSON object for a section's prompt, or null. A weak model copies the prompt's own description of a
/// field into that field, so such fields are left out.
pub async fn write_json(show: &ShowContext, section: &str, values: Value) -> Value {
    let prompt = prompt(show, section, values);
    let job = show.start(job::WriteJson { prompt: prompt.clone() });
    let mut object: Value = job.quietly().await.unwrap_or_default();
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|name, value| !prompt.contains(&format!("\"{name}\": {value}")));
    }
    object
}

pub async fn write(show: &ShowContext, section: &str, values: Value) -> Option<String> {
    let text: String = show.start(job::Write { prompt: prompt(show, section, values) }).quietly().await?;
    // Asked for a sentence that starts with "I", a small model may number it so.
    clean(show, crate::script::own_words("", &text).trim_start_matches("I. "))
}
