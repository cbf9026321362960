//! Writes schemas as GBNF, the grammar by which llama.cpp keeps a model to compact JSON that fits them.

use regex_syntax::hir::{Hir, HirKind};
use serde_json::Value;

use super::Schema;
use super::shape::{Field, Length, Shape, plain_characters};

/// llama.cpp copies a part for each repetition, so a pattern's open ones end here.
const MAX_REPEATS: u32 = 40;
/// Numbers are written with at most this many digits, unless their bounds need more.
const USUAL_DIGITS: u32 = 6;

#[derive(Debug, Default)]
pub struct Grammar {
    rules: Vec<String>,
}

impl Grammar {
    pub fn literal(text: &str) -> String {
        let escaped = text.chars().map(|c| match c {
            ' '..='~' if !"\"\\".contains(c) => c.to_string(),
            _ => format!("\\U{:08X}", u32::from(c)),
        });
        format!("\"{}\"", escaped.collect::<String>())
    }

    /// Adds the rules for a schema, and returns the name of the first.
    pub fn add(&mut self, schema: &Schema) -> String {
        self.rule(&schema.0.shape)
    }

    /// The whole grammar, which takes any one of `alternatives`.
    pub fn finish(self, alternatives: Vec<String>) -> String {
        let rules = self.rules.iter().enumerate().map(|(at, rule)| format!("r{at} ::= {rule}\n"));
        format!("root ::= {}\n{}", either(alternatives), rules.collect::<String>())
    }

    fn rule(&mut self, shape: &Shape) -> String {
        let rule = match shape {
            Shape::OneOf(values) => either(values.iter().map(|value| Self::literal(&value.to_string()))),
            Shape::Either(shapes) => either(Vec::from_iter(shapes.iter().map(|shape| self.rule(shape)))),
            Shape::Number { least, most, is_whole } => number(*least, *most, *is_whole),
            Shape::Text { length: Length { least, most } } => {
                format!(r#""\"" [^"\\\x00-\x1F]{{{least},{most}}} "\"""#)
            }
            Shape::Pattern(pattern) => format!(r#""\"" {} "\"""#, text(pattern)),
            Shape::List { length: Length { most: 0, .. }, .. } => Self::literal("[]"),
            Shape::List { item, length: Length { least, most }, .. } => {
                let item = self.rule(item);
                let optional = if *least == 0 { "?" } else { "" };
                format!(
                    r#""[" ({item} ("," {item}){{{},{}}}){optional} "]""#,
                    least.saturating_sub(1),
                    most - 1
                )
            }
            Shape::Object(fields) => self.object(fields),
        };
        self.rules.push(rule);
        format!("r{}", self.rules.len() - 1)
    }

    /// The required fields come first, so that every other one follows a comma.
    fn object(&mut self, fields: &[Field]) -> String {
        let mut fields = Vec::from_iter(fields);
        fields.sort_by_key(|field| !field.is_required);
        let written = fields.iter().enumerate().map(|(at, field)| {
            let key = format!("{}{}:", if at == 0 { "" } else { "," }, Value::from(field.name.as_str()));
            let optional = if field.is_required { "" } else { "?" };
            format!("({} {}){optional}", Self::literal(&key), self.rule(&field.shape))
        });
        format!(r#""{{" {} "}}""#, written.collect::<Vec<_>>().join(" "))
    }
}

fn either(alternatives: impl IntoIterator<Item = String>) -> String {
    format!("({})", Vec::from_iter(alternatives).join(" | "))
}

fn text(pattern: &Hir) -> String {
    match pattern.kind() {
        HirKind::Empty | HirKind::Look(_) => Grammar::literal(""),
        HirKind::Literal(literal) => {
            let quoted = Value::from(String::from_utf8_lossy(&literal.0)).to_string();
            Grammar::literal(&quoted[1..quoted.len() - 1])
        }
        HirKind::Class(_) => match plain_characters(pattern) {
            none if none.is_empty() => r#"[^"\\\x00-\x1F]"#.to_owned(),
            some => {
                format!("[{}]", String::from_iter(some.iter().map(|c| format!("\\x{:02X}", u32::from(*c)))))
            }
        },
        HirKind::Capture(group) => text(&group.sub),
        HirKind::Concat(parts) => format!("({})", Vec::from_iter(parts.iter().map(text)).join(" ")),
        HirKind::Alternation(parts) => either(parts.iter().map(text)),
        HirKind::Repetition(repeated) => {
            let most = repeated.max.unwrap_or(MAX_REPEATS).min(MAX_REPEATS).max(repeated.min);
            format!("({}){{{},{most}}}", text(&repeated.sub), repeated.min)
        }
    }
}

fn number(least: f64, most: f64, is_whole: bool) -> String {
    let usual = 10_i64.pow(USUAL_DIGITS) - 1;
    let (first, last) = (least.ceil() as i64, most.floor() as i64);
    let (first, last) =
        (first.max(last.min(0).saturating_sub(usual)), last.min(first.max(0).saturating_add(usual)));
    let mut alternatives = Vec::new();
    let mut add = |sign: &str, from: i64, to: i64, decimals: &str| {
        if from <= to {
            alternatives.push(format!("{sign} {} {decimals}", whole_numbers(from as u64, to as u64)));
        }
    };
    add("", first.max(0), last, "");
    add(r#""-""#, (-last).max(1), -first, "");
    if !is_whole {
        // Decimals go only where the next whole number is within the bounds too.
        add("", first.max(0), last - 1, r#""." [0-9]{1,2}"#);
        add(r#""-""#, (-last).max(0), -first - 1, r#""." [0-9]{1,2}"#);
    }
    if alternatives.is_empty() {
        alternatives.push(Grammar::literal(&least.midpoint(most).to_string()));
    }
    either(alternatives)
}

fn whole_numbers(from: u64, to: u64) -> String {
    let lengths = from.to_string().len() as u32..=to.to_string().len() as u32;
    either(lengths.map(|length| {
        let shortest = if length == 1 { 0 } else { 10_u64.pow(length - 1) };
        digits(&from.max(shortest).to_string(), &to.min(10_u64.pow(length) - 1).to_string())
    }))
}

/// The digits from `from` to `to`, which have the same length.
fn digits(from: &str, to: &str) -> String {
    let (Some(low), Some(high)) = (from.bytes().next(), to.bytes().next()) else { return String::new() };
    let (zeros, nines) = ("0".repeat(from.len() - 1), "9".repeat(from.len() - 1));
    let starting = |low: u8, high: u8, from: &str, to: &str| {
        format!("[{}-{}] {}", char::from(low), char::from(high), digits(from, to))
    };
    if low == high || (from[1..] == zeros && to[1..] == nines) {
        return starting(low, high, &from[1..], &to[1..]);
    }
    let between = (low + 1 < high).then(|| starting(low + 1, high - 1, &zeros, &nines));
    let ends = [starting(low, low, &from[1..], &nines), starting(high, high, &zeros, &to[1..])];
    either(ends.into_iter().chain(between))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A number's rule is also a regular expression, once its spaces and quotes are gone.
    fn takes(rule: &str) -> impl Fn(&str) -> bool + use<> {
        let pattern =
            regex::Regex::new(&format!("^{}$", rule.replace([' ', '"'], "").replace('.', "\\."))).unwrap();
        move |text| pattern.is_match(text)
    }

    #[test]
    fn a_whole_number_is_held_to_its_bounds() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..40 {
            let least = random.i32(-150..1100);
            let most = least + random.i32(0..300);
            let takes = takes(&number(least.into(), most.into(), true));
            let taken = Vec::from_iter((-200..1500).filter(|number| takes(&number.to_string())));
            assert_eq!(taken, Vec::from_iter(least..=most));
            assert!(!takes("-0") && !takes("07"));
        }
    }

    #[test]
    fn decimals_stay_within_the_bounds() {
        let takes = takes(&number(-1.0, 1.0, false));
        assert_eq!(
            ["-1", "-0.75", "0.5", "1", "1.5", "-1.5"].map(takes),
            [true, true, true, true, false, false]
        );
    }
}
