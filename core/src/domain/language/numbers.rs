//! Numbers in words, by the rules of a `language.toml`. The format is a small cousin of ICU's rule-based one:
//!
//! ```toml
//! [reading.numbers.cardinal]
//! 0 = ["zero", "one", "two"]            # the rules from 0, from 1 and from 2
//! 20 = "twenty[-{rest}]"                # the brackets are left out when the rest is 0
//! 100 = "{count} hundred[ {rest}]"
//! ```

use std::cell::Cell;
use std::collections::BTreeMap;

use regex::Captures;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::rewrites::{Rewrite, check_slots, fill_slots};
use crate::domain::text::pattern;

/// The most rules that one number may take. Fifteen digits take about forty, so only rules that loop take more.
const MAX_STEPS: u32 = 120;

/// One way to say the numbers, such as the cardinals or the feminine ordinals.
#[derive(Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub(super) struct RuleSet {
    /// By the first number that each rule is for. It holds up to the next rule.
    rules: BTreeMap<u64, Rule>,
    /// Applied to the words that the rules have made.
    respell: Vec<Rewrite>,
}

struct Rule {
    /// What divides the number into its `count` and its `rest`.
    divisor: u64,
    text: String,
}

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub(super) struct Numbers(BTreeMap<String, RuleSet>);

impl TryFrom<Map<String, Value>> for RuleSet {
    type Error = String;

    fn try_from(mut table: Map<String, Value>) -> Result<Self, String> {
        let respell = table.remove("respell").map(serde_json::from_value).transpose();
        let respell = respell.map_err(|error| format!("`respell`: {error}"))?.unwrap_or_default();
        let mut rules = BTreeMap::new();
        for (key, value) in table {
            let (first, divisor) = read_key(&key)
                .ok_or_else(|| format!("`{key}` is no rule; write a number, such as 20 or \"1100/100\""))?;
            let texts = if let Value::Array(texts) = value { texts } else { vec![value] };
            for (from, text) in (first..=u64::MAX).zip(texts) {
                let Value::String(text) = text else {
                    return Err(format!("`{key}` must be a text in quotes"));
                };
                let divisor = divisor.unwrap_or(10u64.pow(from.max(1).ilog10()));
                rules.insert(from, Rule { divisor, text });
            }
        }
        Ok(Self { rules, respell })
    }
}

/// The first number of a rule, and its divisor if the key gives one.
fn read_key(key: &str) -> Option<(u64, Option<u64>)> {
    match key.split_once('/') {
        Some((first, divisor)) => Some((first.parse().ok()?, Some(divisor.parse().ok().filter(|n| *n > 0)?))),
        None => Some((key.parse().ok()?, None)),
    }
}

impl Numbers {
    pub fn has(&self, set: &str) -> bool {
        self.0.contains_key(set)
    }

    pub fn sets(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// `None` if the set has no rule for the number, or its rules loop.
    pub fn say(&self, number: u64, set: &str) -> Option<String> {
        self.say_within(number, set, &Cell::new(MAX_STEPS))
    }

    fn say_within(&self, number: u64, name: &str, steps: &Cell<u32>) -> Option<String> {
        steps.set(steps.get().checked_sub(1)?);
        let set = self.0.get(name)?;
        let (_, Rule { divisor, text }) = set.rules.range(..=number).next_back()?;
        let (count, rest) = (number / divisor, number % divisor);
        let text = choices().replace_all(text, if rest == 0 { "$2" } else { "$1" });
        let words = fill_slots(&text, |part, other_set| {
            let part = match part {
                "count" => count,
                "rest" => rest,
                _ => number,
            };
            self.say_within(part, other_set.unwrap_or(name), steps)
        })?;
        Some(set.respell.iter().fold(words, |words, rewrite| rewrite.apply_plainly(&words)))
    }

    pub fn check(&self) -> Result<(), String> {
        for (name, set) in &self.0 {
            let at = |key: String| move |why: String| format!("`reading.numbers.{name}.{key}` {why}");
            for rewrite in &set.respell {
                rewrite.check(&Self::default()).map_err(at("respell".to_owned()))?;
            }
            for (from, rule) in &set.rules {
                let text = choices().replace_all(&rule.text, "$1$2");
                let is_known = |part: &str| ["count", "rest", "same"].contains(&part);
                check_slots(&text, self, is_known, "{count}, {rest} or {same}")
                    .map_err(at(from.to_string()))?;
                if text.contains(['[', ']']) {
                    return Err(at(from.to_string())("has a bracket without its pair; close it".to_owned()));
                }
            }
        }
        self.check_every_rule_ends()
    }

    fn check_every_rule_ends(&self) -> Result<(), String> {
        for (name, set) in &self.0 {
            let mut trials = set.rules.keys().flat_map(|from| [*from, from.saturating_add(1)]);
            if let Some(number) = trials.find(|number| self.say(*number, name).is_none()) {
                return Err(format!(
                    "`reading.numbers.{name}` cannot say {number}; add the rule that it lacks, or mend the one that loops"
                ));
            }
        }
        Ok(())
    }
}

/// `[this|that]`: the first when there is a rest, and the second, if any, when there is none.
fn choices() -> &'static regex::Regex {
    pattern!(r"\[([^\[\]|]*)(?:\|([^\[\]]*))?\]")
}

/// The number that a pattern's group has caught, or 0.
pub fn number(found: &Captures, group: usize) -> u64 {
    found.get(group).and_then(|digits| digits.as_str().parse().ok()).unwrap_or_default()
}
