//! What the channel's own emotes mean, from `emotes.md`.

use super::{Prompts, TemplateError};

/// Each line is an emote's name and then its meaning, with any sign between them.
pub(super) fn read(text: &str) -> Result<Vec<(String, String)>, TemplateError> {
    let is_sign = |c: char| !c.is_alphanumeric() && c != '_';
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#'));
    let mut emotes = Vec::new();
    for (number, line) in lines.filter(|(_, line)| line.contains(char::is_alphanumeric)) {
        let (name, meaning) = line.trim_start_matches(is_sign).split_once(is_sign).unwrap_or_default();
        let meaning = meaning.trim_start_matches(is_sign).trim_end_matches([' ', '|', '"', '.']);
        if meaning.is_empty() {
            let problem = "write an emote's name and then its meaning, such as \"owlWave: hello\"".to_owned();
            return Err(TemplateError { file: "emotes.md".to_owned(), line: Some(number), problem });
        }
        emotes.push((name.to_owned(), meaning.to_owned()));
    }
    Ok(emotes)
}

impl Prompts {
    /// The known emotes in a text, each with its meaning. As on Twitch, letter case counts.
    pub fn emotes_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let is_in_text =
            |name: &str| text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name);
        self.emotes
            .iter()
            .filter(move |(name, _)| is_in_text(name))
            .map(|(name, meaning)| (&**name, &**meaning))
    }
}
