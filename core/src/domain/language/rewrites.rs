//! A language's own rewrites of a text: a regular expression and what replaces it, or the name of one of `idioms`.
//! In a replacement, `{1}` is the first group, and `{1:ordinal}` is its number as that set of rules says it.

use std::sync::OnceLock;

use regex::{Captures, Regex};
use serde::Deserialize;

use super::idioms;
use super::numbers::Numbers;
use super::reading::Reading;
use crate::domain::text::{pattern, regex_problem};

#[derive(Deserialize)]
#[serde(untagged, expecting = "each entry must be a pair, such as ['pattern', \"replacement\"]")]
pub enum Rewrite {
    Idiom(String),
    Replace(Pattern, String),
}

/// A regular expression that is compiled when it is first used.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Pattern {
    source: String,
    compiled: OnceLock<Result<Regex, regex::Error>>,
}

impl From<String> for Pattern {
    fn from(source: String) -> Self {
        Self { source, compiled: OnceLock::new() }
    }
}

impl Pattern {
    pub(super) fn regex(&self) -> Result<&Regex, String> {
        let compiled = self.compiled.get_or_init(|| Regex::new(&self.source));
        compiled.as_ref().map_err(|error| format!("holds '{}', {}", self.source, regex_problem(error)))
    }
}

impl Rewrite {
    pub(super) fn apply(&self, text: &str, reading: &Reading) -> String {
        match self {
            Self::Idiom(name) => idiom(name).map_or_else(|| text.to_owned(), |idiom| idiom(text, reading)),
            Self::Replace(..) => self.replace(text, &reading.numbers),
        }
    }

    /// For a rewrite that says no number.
    pub(super) fn apply_plainly(&self, text: &str) -> String {
        self.replace(text, &Numbers::default())
    }

    fn replace(&self, text: &str, numbers: &Numbers) -> String {
        let Self::Replace(pattern, replacement) = self else { return text.to_owned() };
        let Ok(regex) = pattern.regex() else { return text.to_owned() };
        let replaced = regex.replace_all(text, |found: &Captures| {
            let groups = found.iter().skip(1).map(|group| group.map_or("", |group| group.as_str()));
            fill(replacement, &Vec::from_iter(groups), numbers)
        });
        replaced.into_owned()
    }

    pub(super) fn check(&self, numbers: &Numbers) -> Result<(), String> {
        match self {
            Self::Idiom(name) if idiom(name).is_some() => Ok(()),
            Self::Idiom(name) => {
                Err(format!("holds {name:?}; write a pair, such as ['pattern', \"replacement\"]"))
            }
            Self::Replace(pattern, replacement) => {
                check_template(replacement, pattern.regex()?.captures_len() - 1, numbers)
            }
        }
    }
}

fn idiom(name: &str) -> Option<idioms::Idiom> {
    idioms::ALL.into_iter().find(|(known, _)| *known == name).map(|(_, idiom)| idiom)
}

fn slots() -> &'static Regex {
    pattern!(r"\{([a-z0-9]+)(?::([a-z0-9_]+))?\}")
}

/// Replaces each `{name}` or `{name:set}` with what `say` gives for it.
pub(super) fn fill_slots(text: &str, say: impl Fn(&str, Option<&str>) -> Option<String>) -> Option<String> {
    let (mut filled, mut end) = (String::new(), 0);
    for slot in slots().captures_iter(text) {
        filled.push_str(&text[end..slot.get_match().start()]);
        filled.push_str(&say(&slot[1], slot.get(2).map(|set| set.as_str()))?);
        end = slot.get_match().end();
    }
    Some(filled + &text[end..])
}

/// Puts `values` in the places of `{1}`, `{2}` and so on. One that its set cannot say stays as it is.
pub(super) fn fill(template: &str, values: &[&str], numbers: &Numbers) -> String {
    let filled = fill_slots(template, |place, set| {
        let value = values.get(place.parse::<usize>().ok()?.checked_sub(1)?)?;
        let said = set.and_then(|set| numbers.say(value.parse().ok()?, set));
        Some(said.unwrap_or_else(|| (*value).to_owned()))
    });
    filled.unwrap_or_default()
}

pub(super) fn check_template(template: &str, values: usize, numbers: &Numbers) -> Result<(), String> {
    let is_known = |place: &str| place.parse().is_ok_and(|place| (1..=values).contains(&place));
    check_slots(template, numbers, is_known, &format!("the number of one of its {values} groups"))
}

pub(super) fn check_slots(
    text: &str,
    numbers: &Numbers,
    is_known: impl Fn(&str) -> bool,
    remedy: &str,
) -> Result<(), String> {
    for slot in slots().captures_iter(text) {
        if !is_known(&slot[1]) {
            return Err(format!("holds {}; write {remedy}", &slot[0]));
        }
        slot.get(2).map_or(Ok(()), |set| check_set(set.as_str(), numbers))?;
    }
    if slots().replace_all(text, "").contains(['{', '}']) {
        return Err(format!("holds a brace that is not understood in {text:?}; write {remedy}"));
    }
    Ok(())
}

pub(super) fn check_set(set: &str, numbers: &Numbers) -> Result<(), String> {
    if numbers.has(set) {
        Ok(())
    } else {
        Err(format!(
            "names the numbers `{set}`, which it cannot use; add [reading.numbers.{set}], or name others"
        ))
    }
}
