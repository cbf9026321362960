//! How a language reads numbers, units and signs aloud. The rules in `script::spoken` know no language: they read this.
//! `prompts/en/language.toml` explains each key.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::numbers::Numbers;
use super::rewrites::{Pattern, Rewrite, check_set, check_template, fill};
use crate::domain::text::listed;

/// Longer runs of digits are codes, not quantities.
const MAX_DIGITS: usize = 15;
const CARDINAL: &str = "cardinal";

/// What is written, and what is said. A key may be several ways of writing one thing, with spaces between them.
pub type Pairs = BTreeMap<&'static str, &'static str>;

/// A list of words is one string, with spaces between them.
///
/// In the name of a unit, `~` marks where the plural's "s" goes, `foot/feet` gives both forms of a word, and a final
/// `:feminine` names the set of rules that says its number.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    pub(super) numbers: Numbers,
    /// The endings of ordinals, with the set of rules that says each.
    ordinals: Pairs,
    /// The set of rules that says a number before a word. The first pattern that the word matches decides.
    agreement: Vec<(Pattern, &'static str)>,
    /// Up to this many decimals are said as one number, and more are said digit by digit.
    decimals_as_a_number: usize,
    /// Whether "1,500" is one and a half, and "1.500" fifteen hundred.
    pub has_decimal_comma: bool,
    /// Whether "3/4/2026" is in March.
    pub has_month_first: bool,
    /// Whether one says "1.5 kilometre" and "0 kilometre".
    pub is_singular_below_two: bool,
    /// Whether one says "one kilometre and a half".
    pub has_unit_before_fraction: bool,
    /// Takes a day, a month and a year.
    date: Option<&'static str>,
    /// Takes the whole amount, the cents as a bare number, and the cents with their unit.
    price: Option<&'static str>,
    /// The numbers that take a word before what they count, and that word by the start of what they count.
    large_numbers: &'static str,
    of: Vec<(&'static str, &'static str)>,

    /// Rewrites of the language's own ways of writing words, before anything else.
    pub spellings: Vec<Rewrite>,
    /// Rewrites of times of day, dates and years.
    pub calendar: Vec<Rewrite>,
    /// Rewrites of its own ways of writing numbers, before the general rules see them.
    pub idioms: Vec<Rewrite>,

    /// For each set of rules, the names after which it says a Roman numeral.
    monarchs: Pairs,
    /// The other words after which even a single letter is a Roman numeral, as in "Act V".
    pub numbered_things: &'static str,
    /// The endings that make an ordinal of a Roman numeral of one letter.
    pub after_one_numeral: &'static str,
    /// The words that show an "I" before them to be a pronoun.
    pub after_the_pronoun: &'static str,
    /// Between one of these and a noun, a unit is singular: "a five dollar bill".
    pub determiners: &'static str,
    /// Words that can follow an amount and are no noun, besides the commonest ones.
    pub not_nouns: &'static str,
    /// Before "7-3?" or "10/2?", one of these shows it to be a sum.
    pub before_a_sum: &'static str,

    /// Durations are read through its "h", "min" and "s".
    pub units: Pairs,
    /// Each currency's signs and codes, with the name of its unit and of that unit's hundredth.
    pub currencies: BTreeMap<&'static str, (&'static str, &'static str)>,
    /// The ways of writing each large number beside a currency, and its name.
    pub scales: Pairs,
    /// The ways of writing what follows the slash of a rate, and how it is said.
    pub rates: Pairs,
    /// Each fraction, alone and after a whole number.
    pub fractions: BTreeMap<&'static str, (&'static str, &'static str)>,
    /// Abbreviations of several words.
    pub phrases: Pairs,
    pub abbreviations: Pairs,
    /// What an abbreviation stands for instead when it ends a name: "Elm Dr."
    pub after_a_name: Pairs,
    pub symbols: BTreeMap<char, &'static str>,
    pub signs: Signs,
}

/// The words for the signs whose meaning depends on where they stand.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signs {
    decimal_mark: &'static str,
    /// As in "version 1.2.3".
    pub point: &'static str,
    pub to: &'static str,
    pub minus: &'static str,
    /// As in "3 x 4".
    pub by: &'static str,
    pub power: &'static str,
    /// As in "#1".
    pub number: &'static str,
    pub out_of: &'static str,
    /// As in an address.
    pub dot: &'static str,
    pub slash: &'static str,
    pub at: &'static str,
    pub sharp: &'static str,
}

impl Reading {
    /// Without rules for them, numbers are left to the voice's phonemiser.
    pub fn says_numbers(&self) -> bool {
        self.numbers.has(CARDINAL)
    }

    /// A number in words, or in digits if `set` cannot say it.
    pub fn say(&self, number: u64, set: &str) -> String {
        self.numbers.say(number, set).unwrap_or_else(|| number.to_string())
    }

    pub fn cardinal(&self, number: u64) -> String {
        self.say(number, CARDINAL)
    }

    /// A number as a cardinal, an ordinal, and before a noun of each gender.
    pub fn every_form(&self, number: u64) -> impl Iterator<Item = String> {
        let is_used = |set: &&str| {
            [CARDINAL, "ordinal"].contains(set) || self.agreement.iter().any(|(_, used)| used == set)
        };
        self.numbers.sets().filter(is_used).map(move |set| self.say(number, set))
    }

    /// `None` if `ending` makes no ordinal.
    pub fn ordinal(&self, number: u64, ending: &str) -> Option<String> {
        let (_, set) = self.ordinals.iter().find(|(endings, _)| listed(endings, ending))?;
        Some(self.say(number, set))
    }

    /// `None` if `name` is no monarch's or pope's.
    pub fn regnal_number(&self, number: u64, name: &str) -> Option<String> {
        let (set, _) = self.monarchs.iter().find(|(_, names)| listed(names, name))?;
        Some(self.say(number, set))
    }

    /// A quantity in words, or a code such as "007" digit by digit.
    pub fn integer(&self, digits: &str) -> String {
        self.integer_by(digits, CARDINAL)
    }

    fn integer_by(&self, digits: &str, set: &str) -> String {
        let is_code = digits.len() > MAX_DIGITS || (digits.len() > 1 && digits.starts_with('0'));
        match digits.parse() {
            Ok(number) if !is_code => self.say(number, set),
            _ => self.each_digit(digits),
        }
    }

    pub fn each_digit(&self, digits: &str) -> String {
        let words = digits.chars().filter_map(|c| c.to_digit(10)).map(|digit| self.cardinal(digit.into()));
        words.collect::<Vec<_>>().join(" ")
    }

    /// A number from its whole digits and its decimals. A whole number agrees with `counted`, a unit or a word.
    pub fn quantity(&self, whole: &str, decimals: &str, counted: &str) -> String {
        if decimals.is_empty() {
            return self.integer_by(whole, self.set_before(counted).unwrap_or(CARDINAL));
        }
        let is_short = decimals.len() <= self.decimals_as_a_number;
        let decimals = if is_short { self.integer(decimals) } else { self.each_digit(decimals) };
        format!("{} {} {decimals}", self.integer(whole), self.signs.decimal_mark)
    }

    /// The set of rules that says a number before this unit or word, if the language has one.
    pub fn set_before<'a>(&self, counted: &'a str) -> Option<&'a str> {
        if let Some((_, set)) = counted.split_once(':') {
            return Some(set);
        }
        let word = counted.split([' ', '~', '/']).next().filter(|word| !word.is_empty())?;
        let agrees = |pattern: &Pattern| pattern.regex().is_ok_and(|regex| regex.is_match(word));
        self.agreement.iter().find(|(pattern, _)| agrees(pattern)).map(|(_, set)| *set)
    }

    /// The name of a unit, in the singular or the plural.
    pub fn inflect(unit: &str, is_singular: bool) -> String {
        let inflect = |word: &str| match word.split_once('/') {
            Some((one, many)) => if is_singular { one } else { many }.to_owned(),
            None => word.replace('~', if is_singular { "" } else { "s" }),
        };
        unit.split(':').next().unwrap_or_default().split(' ').map(inflect).collect::<Vec<_>>().join(" ")
    }

    /// Joins a number in words to its unit.
    pub fn count(&self, number: &str, unit: &str, is_singular: bool) -> String {
        let name = Self::inflect(unit, is_singular);
        // A unit with no plural, such as "per cent", is no noun.
        let of = if unit.contains(['~', '/']) { self.of(number, &name) } else { "" };
        format!("{number} {of}{name}")
    }

    /// What stands between a number in words and a noun, as in "two millions of them" in some languages.
    pub fn of(&self, number: &str, noun: &str) -> &'static str {
        let is_large = number.rsplit(' ').next().is_some_and(|last| listed(self.large_numbers, last));
        self.of.iter().find(|(start, _)| is_large && noun.starts_with(start)).map_or("", |(_, of)| of)
    }

    pub fn date(&self, day: u64, month: u64, year: u64) -> String {
        let values = [day, month, year].map(|number| number.to_string());
        fill(self.date.unwrap_or("{1} {2} {3}"), &values.each_ref().map(String::as_str), &self.numbers)
    }

    pub fn price(&self, whole: &str, cents: u64, cents_with_unit: &str) -> String {
        fill(self.price.unwrap_or("{1} {2}"), &[whole, &self.cardinal(cents), cents_with_unit], &self.numbers)
    }

    pub fn rewrite(&self, text: &str, rewrites: &[Rewrite]) -> String {
        rewrites.iter().fold(text.to_owned(), |text, rewrite| rewrite.apply(&text, self))
    }

    /// Finds the mistakes that would otherwise show only on air. It compiles every pattern.
    pub fn check(&self) -> Result<(), String> {
        let at = |key: &'static str| move |why: String| format!("`reading.{key}` {why}");
        let numbers = &self.numbers;
        numbers.check()?;
        for (key, rewrites) in
            [("spellings", &self.spellings), ("calendar", &self.calendar), ("idioms", &self.idioms)]
        {
            rewrites.iter().try_for_each(|rewrite| rewrite.check(numbers)).map_err(at(key))?;
        }
        for (key, template) in [("date", self.date), ("price", self.price)] {
            check_template(template.unwrap_or_default(), 3, numbers).map_err(at(key))?;
        }
        for (pattern, set) in &self.agreement {
            pattern.regex().and_then(|_| check_set(set, numbers)).map_err(at("agreement"))?;
        }
        let named_by = |unit: &'static str| Some(unit.split_once(':')?.1);
        let currencies = self.currencies.values().flat_map(|(unit, cent)| [*unit, *cent]);
        for (key, sets) in [
            ("ordinals", Vec::from_iter(self.ordinals.values().copied())),
            ("monarchs", self.monarchs.keys().copied().collect()),
            ("units", self.units.values().copied().filter_map(named_by).collect()),
            ("scales", self.scales.values().copied().filter_map(named_by).collect()),
            ("currencies", currencies.filter_map(named_by).collect()),
        ] {
            sets.into_iter().try_for_each(|set| check_set(set, numbers)).map_err(at(key))?;
        }
        Ok(())
    }
}
