//! How a language reads numbers, units and signs aloud. The rules in `script::spoken` know no language: they read this.

/// What is written, and what is said.
pub type Pairs = &'static [(&'static str, &'static str)];

/// A list of words is one string, with spaces between them. In the name of a unit, `~` marks where the plural's "s" goes.
pub struct Reading {
    pub cardinal: fn(u64) -> String,
    /// Takes a number, and the one of `ordinal_endings` that it was written with.
    pub ordinal: fn(u64, &str) -> String,
    pub ordinal_endings: &'static str,
    /// Takes the digits after the decimal mark, and gives the mark's word too.
    pub decimals: fn(&str) -> String,
    /// Whether "1,500" is one and a half.
    pub has_decimal_comma: bool,
    /// Whether "3/4/2026" is in March.
    pub has_month_first: bool,
    /// Takes a day, a month from 1 to 12, and a year.
    pub date: fn(u64, usize, u64) -> String,
    /// Rewrites the times of day, dates and years in a text.
    pub calendar: fn(&str) -> String,
    /// Rewrites the language's own ways of writing words, before anything else.
    pub spellings: fn(&str) -> String,
    /// Rewrites its own ways of writing numbers, before the general rules see them.
    pub idioms: fn(&str) -> String,

    /// The names after which a Roman numeral is a monarch's or a pope's, and how that is written in digits.
    pub monarchs: &'static str,
    pub regnal_number: fn(u64) -> String,
    /// The other words after which even a single letter is a Roman numeral, as in "Act V".
    pub numbered_things: &'static str,
    /// The words that show an "I" before them to be a pronoun.
    pub after_the_pronoun: &'static str,

    /// Takes a number's whole digits and its decimals.
    pub is_singular: fn(&str, &str) -> bool,
    /// Between one of these and a noun, a unit is singular: "a five dollar bill".
    pub determiners: &'static str,
    /// Words that can follow an amount and are no noun, besides the commonest ones.
    pub not_nouns: &'static str,
    /// Joins a number in words to its unit, which is singular or not, and makes them agree.
    pub count: fn(String, &str, bool) -> String,
    /// Takes a scale such as "million~" and a currency, and gives the word between them.
    pub of: fn(&str, &str) -> &'static str,
    /// Durations are read through its "h", "min" and "s".
    pub units: Pairs,
    /// Each currency's signs and codes, with the name of its unit and of that unit's hundredth.
    pub currencies: &'static [(&'static str, &'static str, &'static str)],
    /// The ways of writing each large number beside a currency, and its name.
    pub scales: Pairs,
    /// The ways of writing what follows the slash of a rate, and how it is said.
    pub rates: Pairs,
    /// Each fraction, alone and after a whole number.
    pub fractions: &'static [(&'static str, &'static str, &'static str)],
    /// Whether one says "one kilometre and a half".
    pub has_unit_before_fraction: bool,

    /// Abbreviations of several words.
    pub phrases: Pairs,
    pub abbreviations: Pairs,
    /// What an abbreviation stands for instead when it ends a name: "Elm Dr."
    pub after_a_name: Pairs,
    pub symbols: &'static [(char, &'static str)],
    pub to: &'static str,
    pub minus: &'static str,
    /// As in "3 x 4".
    pub by: &'static str,
    pub power: &'static str,
    /// As in "#1".
    pub number: &'static str,
    /// Before "7-3?" or "10/2?", one of these shows it to be a sum.
    pub before_a_sum: &'static str,
    pub out_of: &'static str,
    pub dot: &'static str,
    pub at: &'static str,
    pub sharp: &'static str,
}
