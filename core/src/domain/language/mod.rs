//! The languages, each a table in a file of its own.

mod english;
mod french;
mod mandarin;
pub mod numbers;
mod reading;
mod spanish;

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

pub use self::reading::Reading;

const ALL: &[Language] =
    &[Language::ENGLISH, Language::FRENCH, Language(&spanish::TABLE), Language(&mandarin::TABLE)];

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&'static str")]
pub struct Language(&'static Table);

pub struct Table {
    pub code: &'static str,
    /// Its name in English.
    pub name: &'static str,
    /// Other ways to write it in the settings, in lower case.
    aliases: &'static [&'static str],
    /// Whether the host has prompts and spoken forms in it. Otherwise it is for a salon only.
    pub is_hosted: bool,
    /// eSpeak's name for it.
    pub phonemiser: &'static str,
    /// The host's Piper voice, and those that a salon's guests take in turn.
    pub voice: &'static str,
    pub masculine_voices: &'static [&'static str],
    pub feminine_voices: &'static [&'static str],
    pub lines: Lines,
    pub stage: StageWords,
    pub cutting: Cutting,
    pub reading: Reading,
}

/// What is said without a prompt file. `NAME` stands for the host's name.
pub struct Lines {
    /// A short sentence on which a voice's level is measured.
    pub level_test: &'static str,
    pub voice_test: &'static str,
    pub obs_test: &'static str,
    pub opening: &'static str,
    pub closing: &'static str,
    /// For a viewer whose name cannot be said.
    pub friend: &'static str,
}

/// The stage page's own words.
#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct StageWords {
    /// Under the host's name.
    pub role: &'static str,
    /// While a tool runs.
    pub working: &'static str,
    /// The title of each kind of alert.
    pub follow: &'static str,
    pub sub: &'static str,
    pub gift: &'static str,
    pub cheer: &'static str,
    pub raid: &'static str,
    pub redeem: &'static str,
    pub tip: &'static str,
    pub member: &'static str,
    /// What an alert counts, in the singular and the plural.
    pub viewers: [&'static str; 2],
    pub gifted_subs: [&'static str; 2],
    pub gifted_memberships: [&'static str; 2],
    pub bits: [&'static str; 2],
    pub months: &'static str,
    /// For viewers whose names are not shown: one, several, and those past the end of a list.
    pub someone: &'static str,
    pub people: &'static str,
    pub more: &'static str,
}

/// Where a speech may be cut into pieces. Each list of words is one string, with spaces between them.
pub struct Cutting {
    /// The punctuation that takes no space before it.
    pub close_marks: &'static str,
    /// Words that open a clause by themselves.
    pub conjunctions: &'static str,
    /// Words that open a clause when one of `subjects` follows.
    pub joiners: &'static str,
    pub subjects: &'static str,
    /// Words that open a phrase, which is a worse place to cut than a clause.
    pub phrase_openers: &'static str,
}

impl Language {
    pub const ENGLISH: Self = Self(&english::TABLE);
    pub const FRENCH: Self = Self(&french::TABLE);

    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().copied()
    }

    /// The codes of the languages that the host speaks, for a message: `"en" or "fr"`.
    pub fn hosted_codes() -> String {
        codes(true)
    }

    /// The table itself, which lives as long as the program.
    pub fn table(self) -> &'static Table {
        self.0
    }
}

fn codes(hosted: bool) -> String {
    let languages = Language::all().filter(|language| language.is_hosted == hosted);
    languages.map(|language| format!("{:?}", language.code)).collect::<Vec<_>>().join(" or ")
}

impl Deref for Language {
    type Target = Table;

    fn deref(&self) -> &Table {
        self.0
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::ENGLISH
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl Eq for Language {}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code)
    }
}

impl From<Language> for &'static str {
    fn from(language: Language) -> Self {
        language.code
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let lower = written.trim().to_lowercase();
        let name = lower.split(['-', '_']).next().unwrap_or_default();
        let found = ALL.iter().find(|language| language.code == name || language.aliases.contains(&name));
        found.copied().ok_or_else(|| {
            format!(
                "{written:?} is not a language of the host; write {}, or for a salon {}",
                codes(true),
                codes(false)
            )
        })
    }
}
