//! The named lists of words and patterns that the guards and the cues look for. Each language's `words.txt` adds to
//! them, and each list holds all the languages at once, since viewers mix them.

use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, OnceLock};

use regex::Regex;

use super::word_file::{self, Kind, Line};
use super::{Language, folders};
use crate::domain::text::compile;

/// What an empty list is in a regular expression.
const NOTHING: &str = r"(?-u:\b\B)";

#[derive(Default)]
pub struct List {
    kind: Kind,
    lines: Vec<(Language, &'static str)>,
    entries: OnceLock<Vec<(Language, &'static str)>>,
    set: OnceLock<HashSet<&'static str>>,
    regex: OnceLock<Regex>,
}

/// The list of this name, which `prompts/en/words.txt` must have.
pub fn list(name: &str) -> &'static List {
    static LISTS: LazyLock<HashMap<&str, List>> = LazyLock::new(read_lists);
    static EMPTY: LazyLock<List> = LazyLock::new(List::default);
    debug_assert!(LISTS.contains_key(name), "there is no list {name}");
    LISTS.get(name).unwrap_or_else(|| &EMPTY)
}

/// Whether `word` is in the list of this name, or in what `language` has under `[name.here]`.
pub fn listed_for(language: Language, name: &str, word: &str) -> bool {
    list(name).has(word) || list(&format!("{name}.here")).entries_of(language).any(|entry| entry == word)
}

fn read_lists() -> HashMap<&'static str, List> {
    let mut lists: HashMap<&str, List> = HashMap::new();
    for (code, file) in folders::word_files() {
        let mut heading = ("", Kind::Words);
        for (_, line) in word_file::lines(file) {
            let entries = match line {
                Line::Heading(name, kind) => {
                    heading = (name, kind);
                    None
                }
                Line::Entries(entries) => Some((Language { code }, entries)),
            };
            let (name, kind) = heading;
            lists.entry(name).or_insert_with(|| List { kind, ..List::default() }).lines.extend(entries);
        }
    }
    lists
}

impl List {
    /// Each entry of a list of words with its language, in lower case and without accents.
    pub fn entries_by_language(&self) -> &[(Language, &'static str)] {
        let plain = |entry: &'static str| -> &'static str {
            let is_plain = entry.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
            if is_plain { entry } else { deunicode::deunicode(entry).replace(' ', "").to_lowercase().leak() }
        };
        self.entries.get_or_init(|| {
            let entries = self.lines.iter().flat_map(|&(language, line)| {
                line.split_whitespace().map(move |entry| (language, plain(entry)))
            });
            entries.filter(|(_, entry)| !entry.is_empty()).collect()
        })
    }

    pub fn entries(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.entries_by_language().iter().map(|(_, entry)| *entry)
    }

    pub fn entries_of(&self, language: Language) -> impl Iterator<Item = &'static str> {
        self.entries_by_language().iter().filter(move |(own, _)| *own == language).map(|(_, entry)| *entry)
    }

    /// Whether a word from `plain_words` is an entry.
    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.entries().collect()).contains(word)
    }

    /// The number that an entry such as `two=2` gives this word.
    pub fn value_of(&self, word: &str) -> Option<usize> {
        self.entries().find_map(|entry| entry.strip_prefix(word)?.strip_prefix('=')?.parse().ok())
    }

    /// Whether one of these plain words starts an entry. A `_` at the entry's end stands for the end of a word.
    pub fn starts_in(&self, words: &[String]) -> bool {
        let joined = format!("{}_", words.join("_"));
        let starts = [0].into_iter().chain(joined.match_indices('_').map(|(at, _)| at + 1));
        starts.map(|at| &joined[at..]).any(|rest| self.entries().any(|entry| rest.starts_with(entry)))
    }

    /// A regular expression for any entry, as one group, to build a larger one from.
    pub fn any(&self) -> String {
        let alternatives: Vec<String> = match self.kind {
            Kind::Words => self.entries().map(words_pattern).collect(),
            Kind::Patterns => {
                let spaced = self.lines.iter().filter(|(_, line)| !word_file::is_unspaced(line));
                spaced.map(|(_, line)| word_file::expand(line, |name| list(name).any())).collect()
            }
            Kind::Written => self.lines.iter().map(|(_, line)| format!("(?i:{line})")).collect(),
        };
        if alternatives.is_empty() { NOTHING.to_owned() } else { format!("(?:{})", alternatives.join("|")) }
    }

    /// The regular expression that finds an entry: as whole plain words, unless the list is of written patterns.
    pub fn source(&self) -> String {
        if self.kind == Kind::Written {
            return self.any();
        }
        let is_unspaced = |line: &&str| self.kind == Kind::Patterns && word_file::is_unspaced(line);
        let unspaced = self.lines.iter().map(|(_, line)| *line).filter(is_unspaced);
        unspaced
            .fold(format!(r"(?-u:\b){}(?-u:\b)", self.any()), |source, line| format!("{source}|(?:{line})"))
    }

    pub fn regex(&self) -> &Regex {
        self.regex.get_or_init(|| compile(&self.source()))
    }

    /// `text` is plain words with spaces between them, unless the list is of written patterns.
    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }
}

fn words_pattern(entry: &str) -> String {
    let (start, ending) = entry.strip_suffix('*').map_or((entry, ""), |start| (start, "[a-z0-9]*"));
    regex::escape(start).replace('_', " ") + ending
}
