//! Reads and checks a `words.txt`: lists under `[headings]`, and comments that start with `#`. The English file says
//! which lists there are, and of what kind each is.

use std::borrow::Cow;
use std::collections::HashMap;

use regex::{Captures, RegexBuilder};

use super::folders::{FolderError, WORDS_FILE};
use crate::domain::text::{is_of_an_unspaced_script, pattern, regex_problem};

/// The guards put each line inside groups of their own, and the regex crate takes 250 levels in all.
const MAX_NESTING: u32 = 40;
const MAX_COMPILED_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Words,
    /// Regular expressions for plain words.
    Patterns,
    /// Regular expressions for the text as it is written.
    Written,
}

pub(super) enum Line<'a> {
    Heading(&'a str, Kind),
    Entries(&'a str),
}

/// The lines that are neither blank nor comments, each with its number.
pub(super) fn lines(file: &str) -> impl Iterator<Item = (usize, Line<'_>)> {
    let lines = (1..).zip(file.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    lines.map(|(number, line)| (number, heading(line).unwrap_or(Line::Entries(line))))
}

/// A pattern may also stand in square brackets, but then holds more than a name.
fn heading(line: &str) -> Option<Line<'_>> {
    let inside = line.strip_prefix('[')?.strip_suffix(']')?;
    let (name, kind) = inside.split_once(':').unwrap_or((inside, ""));
    let kind = match kind.trim() {
        "patterns" => Kind::Patterns,
        "written" => Kind::Written,
        _ => Kind::Words,
    };
    name.chars()
        .all(|c| c.is_ascii_alphanumeric() || "._- ".contains(c))
        .then(|| Line::Heading(name.trim(), kind))
}

/// Chinese and Japanese have no spaces, so they are matched as they are written, and not as whole words.
pub(super) fn is_unspaced(line: &str) -> bool {
    line.contains(is_of_an_unspaced_script)
}

/// A line of `Kind::Patterns` as a regular expression. `any_of` gives the one for a list that the line names.
pub(super) fn expand(line: &str, mut any_of: impl FnMut(&str) -> String) -> String {
    let plain = if line.is_ascii() { Cow::Borrowed(line) } else { deunicode::deunicode(line).into() };
    let plain = plain.replace('~', r"(?:\w+ ){0,3}");
    let named = pattern!(r"\{([a-z][a-z_.]*)\}").replace_all(&plain, |found: &Captures| any_of(&found[1]));
    format!("(?-u:{named})")
}

/// Finds the first mistake in a file of the streamer's.
pub(super) fn check(file: &str, english: &str) -> Result<(), FolderError> {
    let headings = lines(english).filter_map(|(_, line)| match line {
        Line::Heading(name, kind) => Some((name, kind)),
        Line::Entries(_) => None,
    });
    let kinds: HashMap<&str, Kind> = headings.collect();
    let mut kind = None;
    for (number, line) in lines(file) {
        let outcome = match (line, kind) {
            (Line::Heading(name, _), _) => {
                kind = kinds.get(name).copied();
                kind.map(drop).ok_or_else(|| unknown_list(name, kinds.keys().copied()))
            }
            (Line::Entries(_), None) => {
                Err("these words are in no list; put a heading such as [slurs] above them".into())
            }
            (Line::Entries(_), Some(Kind::Words)) => Ok(()),
            (Line::Entries(line), Some(Kind::Patterns)) if !is_unspaced(line) => {
                check_plain_pattern(line, &kinds)
            }
            (Line::Entries(line), Some(_)) => check_pattern(line, &format!("(?i:{line})")),
        };
        outcome.map_err(|problem| FolderError { file: WORDS_FILE, line: Some(number), problem })?;
    }
    Ok(())
}

fn unknown_list<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let nearest = known.min_by_key(|known| (strsim::levenshtein(known, name), *known)).unwrap_or_default();
    format!("there is no list `{name}` to use here; did you mean `{nearest}`?")
}

fn check_plain_pattern(line: &str, kinds: &HashMap<&str, Kind>) -> Result<(), String> {
    let lists_of_words = || kinds.iter().filter(|(_, kind)| **kind == Kind::Words).map(|(name, _)| *name);
    let mut unknown = None;
    let expanded = expand(line, |name| {
        if kinds.get(name) != Some(&Kind::Words) {
            unknown = Some(unknown_list(name, lists_of_words()));
        }
        "(?:word)".to_owned()
    });
    let bare = expanded.strip_prefix("(?-u:").and_then(|rest| rest.strip_suffix(')')).unwrap_or_default();
    unknown.map_or_else(|| check_pattern(bare, &expanded), Err)
}

/// A line must be sound both by itself and in its group, or it could break the lines that it is joined to.
fn check_pattern(bare: &str, grouped: &str) -> Result<(), String> {
    for source in [bare, grouped] {
        let regex = RegexBuilder::new(source).nest_limit(MAX_NESTING).size_limit(MAX_COMPILED_BYTES).build();
        let regex =
            regex.map_err(|error| format!("this line is a regular expression {}", regex_problem(&error)))?;
        if regex.capture_names().flatten().next().is_some() {
            return Err("a group has a name, which another line may have too; remove the name".to_owned());
        }
        if regex.is_match("") {
            return Err("this pattern would match any text; look for a | with nothing beside it".to_owned());
        }
    }
    Ok(())
}
