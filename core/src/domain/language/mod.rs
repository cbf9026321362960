//! The languages. Each is a folder of `prompts/`, whose `language.toml` is read here into a `Table`, and whose
//! `words.txt` adds to the lists of `words`. Nothing of a language is parsed until it is needed.

mod detection;
mod folders;
mod idioms;
pub mod numbers;
mod reading;
mod rewrites;
mod table;
mod word_file;
pub mod words;

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use self::folders::{FolderError, OwnFolder, TABLE_FILE, WORDS_FILE, register};
pub use self::reading::Reading;
pub use self::rewrites::Rewrite;
pub use self::table::{Cutting, Lines, StageWords, Table};

#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Language {
    /// The name of its folder.
    pub code: &'static str,
}

impl Language {
    /// What the other languages fall back on.
    pub const ENGLISH: Self = Self { code: "en" };

    pub fn all() -> impl Iterator<Item = Self> {
        folders::codes().map(|code| Self { code })
    }

    pub fn with_code(code: &str) -> Option<Self> {
        Self::all().find(|language| language.code == code)
    }

    /// Whether it comes with the program, and is not only a folder of the streamer's.
    pub fn is_shipped(self) -> bool {
        folders::is_shipped(self.code)
    }

    /// The codes of the languages that the host speaks, for a message: `"en" or "fr"`.
    pub fn hosted_codes() -> String {
        codes(true)
    }

    /// The table itself, which lives as long as the program.
    pub fn table(self) -> &'static Table {
        folders::table(self.code)
    }
}

fn codes(hosted: bool) -> String {
    let languages = Language::all().filter(|language| language.is_hosted == hosted);
    languages.map(|language| format!("{:?}", language.code)).collect::<Vec<_>>().join(" or ")
}

impl Deref for Language {
    type Target = Table;

    fn deref(&self) -> &Table {
        self.table()
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::ENGLISH
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code)
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code)
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::try_from(String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let lower = written.trim().to_lowercase();
        let name = lower.split(['-', '_']).next().unwrap_or_default();
        let by_alias = || Self::all().find(|language| language.aliases.contains(&name));
        Self::with_code(name).or_else(by_alias).ok_or_else(|| {
            format!(
                "{written:?} is not a language of the host; write {}, or for a salon {}. \
                 To add a language, run `antenne init --language CODE` and restart",
                codes(true),
                codes(false)
            )
        })
    }
}
