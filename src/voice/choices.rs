//! The local voices that the set-up page offers. Any other can be named in the settings.

use serde::Serialize;

use crate::domain::Language;

/// Kokoro's best voices, by its publisher's grades. A name's first letter is its accent, and the second its sex.
const KOKORO: &str = include_str!("kokoro-voices.txt");

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OfferedVoice {
    /// For `voice.name`.
    pub name: String,
    pub label: String,
    pub is_feminine: bool,
    pub is_kokoro: bool,
}

pub fn offered(language: Language) -> Vec<OfferedVoice> {
    let voice = |name: String, speaker: Option<&str>, is_feminine| {
        let mut letters = speaker.unwrap_or_default().chars();
        let label = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        OfferedVoice { is_kokoro: name.starts_with("kokoro:"), name, label, is_feminine }
    };
    let mut piper: Vec<&str> =
        [&[language.voice], language.masculine_voices, language.feminine_voices].concat();
    piper.dedup();
    let piper = piper
        .into_iter()
        .map(|name| voice(name.to_owned(), name.split('-').nth(1), language.feminine_voices.contains(&name)));
    let kokoro = KOKORO
        .lines()
        .filter_map(|line| line.strip_prefix(language.code)?.strip_prefix(':'))
        .flat_map(str::split_whitespace);
    piper
        .chain(
            kokoro.map(|name| {
                voice(format!("kokoro:{name}"), name.split('_').nth(1), name[1..].starts_with('f'))
            }),
        )
        .collect()
}
