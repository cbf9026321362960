//! What each column of a sheet holds, by its head.

use super::answers::{Entry, Offer};
use super::rows::asks;
use crate::domain::text::{listed, one_line, pattern, plain_words, without_html};
use crate::domain::words::list;

const MAX_HEAD_WORDS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Role {
    Question,
    /// "Answer", which is the list of options if another column says which is right.
    Answer,
    Right,
    Also,
    Wrong,
    /// One option, with the letter or the number of its head.
    Option(String),
    /// "Answer 2" or "Other answers", which may hold an option or another way to write the right answer.
    NumberedAnswer(String),
    OptionList,
    Unknown,
    Ignored,
}

pub struct Columns {
    roles: Vec<Role>,
    /// Whether the head of the right answer calls it an index, which may count from 0.
    is_index: bool,
}

impl Columns {
    /// For a sheet with no header: the question, and then its accepted answers.
    pub fn in_order(question_at: usize, width: usize) -> Self {
        let role = |at: usize| match at.cmp(&question_at) {
            std::cmp::Ordering::Less => Role::Ignored,
            std::cmp::Ordering::Equal => Role::Question,
            std::cmp::Ordering::Greater => Role::Right,
        };
        Self { roles: (0..width.max(question_at + 1)).map(role).collect(), is_index: false }
    }

    /// `None` if the row is no header. An error says what the header lacks.
    pub fn from_header(heads: &[String]) -> Option<Result<Self, String>> {
        let mut roles: Vec<Role> = heads.iter().map(|head| role_of(head)).collect();
        if matches!(&plain_words(&heads.join(" ")).concat()[..], "qa" | "qr") {
            roles = heads
                .iter()
                .zip(roles)
                .map(
                    |(head, role)| {
                        if role == Role::Question || head.trim().is_empty() { role } else { Role::Right }
                    },
                )
                .collect();
        }
        let named = |wanted: &Role| {
            heads
                .iter()
                .zip(&roles)
                .filter(|(_, role)| *role == wanted)
                .map(|(head, _)| head.trim())
                .collect::<Vec<_>>()
        };
        let questions = named(&Role::Question);
        if questions.is_empty() || heads.iter().filter(|head| !head.trim().is_empty()).count() < 2 {
            return None;
        }
        let has_right = roles.contains(&Role::Right);
        let has_key = has_right || roles.contains(&Role::Answer);
        let is_first = |role: &Role| matches!(role, Role::NumberedAnswer(label) if listed("0 1 a", label));
        let numbered_are_options = has_key && roles.iter().any(is_first);
        let has_answers = has_key || roles.iter().any(is_first);
        let is_index = heads.iter().zip(&roles).any(|(head, role)| {
            matches!(role, Role::Right | Role::Answer) && pattern!("(?i)index|idx").is_match(head)
        });
        if let [first, second, ..] = questions[..] {
            return Some(Err(format!("both {first:?} and {second:?} could hold the questions; rename one")));
        }
        if !has_answers {
            return Some(Err(
                "its header names no column of right answers; call that column `answer`".to_owned()
            ));
        }
        let settled = roles.into_iter().map(|role| match role {
            Role::Answer if has_right => Role::OptionList,
            Role::Answer => Role::Right,
            Role::NumberedAnswer(label) if numbered_are_options => Role::Option(label),
            other => other,
        });
        Some(Ok(Self { roles: settled.collect(), is_index }))
    }

    pub fn width(&self) -> usize {
        self.roles.len()
    }

    /// How many columns have a head that means nothing here.
    pub fn unknown(&self) -> usize {
        self.roles.iter().filter(|role| **role == Role::Unknown).count()
    }

    /// Whether there are "answer 1", "answer 2" and so on, and nothing says whether all are right.
    pub fn has_unmarked_answers(&self) -> bool {
        self.roles.iter().any(|role| matches!(role, Role::NumberedAnswer(_)))
    }

    pub fn entry(&self, cells: &[String]) -> Entry {
        let mut entry = Entry { is_index: self.is_index, ..Entry::default() };
        let mut unmarked = Vec::new();
        let is_alone = |role: &Role| self.roles.iter().filter(|other| *other == role).count() == 1;
        for (role, cell) in self.roles.iter().zip(cells).filter(|(_, cell)| !cell.trim().is_empty()) {
            let items = || if is_alone(role) { items_in(cell) } else { vec![tidy(cell)] };
            match role {
                Role::Question => entry.question = tidy(cell),
                Role::Right => entry.right.extend(alternatives_in(cell)),
                Role::NumberedAnswer(_) => unmarked.extend(if is_alone(role) && cell.contains(',') {
                    items()
                } else {
                    alternatives_in(cell)
                }),
                Role::Also => entry.also.extend(alternatives_in(cell)),
                Role::Wrong if is_alone(role) && items().len() == 1 && cell.contains(", ") => {
                    entry.fault = Some("has wrong answers that may be one or two; put a | between them");
                }
                Role::Wrong => entry.wrong.extend(items()),
                Role::Option(label) => {
                    entry.offers.push(Offer { label: Some(label.clone()), text: tidy(cell) })
                }
                Role::OptionList => {
                    entry.offers.extend(items().into_iter().map(|text| Offer { label: None, text }))
                }
                Role::Answer | Role::Unknown | Role::Ignored => {}
            }
        }
        entry.right.extend(unmarked);
        entry
    }
}

fn role_of(head: &str) -> Role {
    // Quiz sites explain a column in its head: "Answer 1 - max 75 characters".
    let name = pattern!(r" - |\(|\n").split(head).next().unwrap_or_default();
    let spaced = pattern!(r"(\p{Ll})([\p{Lu}0-9])").replace_all(name, "$1 $2");
    let words = plain_words(&spaced);
    let has = |name: &str| list(name).starts_in(&words);
    let is_an_alternative = words.iter().any(|word| word.starts_with("alternat"));
    let is_label = |word: &&String| word.parse::<u8>().is_ok() || listed("a b c d e f g h", word);
    let label = words.last().filter(is_label).cloned();
    let is_about = name.contains('%') || words.iter().any(|word| list("pack.about").has(word));
    // "Correct number" is a right answer, while "question number" is no question.
    let is_key = has("pack.right")
        && !name.contains('%')
        && !words.iter().any(|word| list("pack.about").has(word) && !listed("id no num number numero", word));
    match label {
        _ if words.is_empty() => Role::Ignored,
        _ if words.len() > MAX_HEAD_WORDS || asks(name) => Role::Unknown,
        _ if has("pack.wrong") && !is_about => Role::Wrong,
        _ if is_key || words == ["key"] => Role::Right,
        _ if is_about || name.contains('#') && label.is_none() => Role::Ignored,
        Some(label) if words.len() == 1 || has("pack.option") || words[0] == "opt" => Role::Option(label),
        Some(label) if is_an_alternative && label.parse::<u8>().is_err() => Role::Option(label),
        Some(_) if is_an_alternative => Role::NumberedAnswer(String::new()),
        _ if has("pack.other") && has("pack.answer") => Role::NumberedAnswer(String::new()),
        _ if has("pack.also") => Role::Also,
        Some(label) if has("pack.answer") => Role::NumberedAnswer(label),
        _ if has("pack.option") => Role::OptionList,
        _ if has("pack.answer") || listed("ans back verso", &words.concat()) => Role::Answer,
        None if has("pack.question") || listed("q front recto", &words.concat()) => Role::Question,
        _ => Role::Unknown,
    }
}

fn tidy(cell: &str) -> String {
    // A cell typed after a comma and a space keeps its quotes.
    let quoted = cell.strip_prefix(" \"").and_then(|rest| rest.trim_end().strip_suffix('"'));
    one_line(&without_html(quoted.filter(|inside| !inside.contains('"')).unwrap_or(cell)), usize::MAX)
}

/// The items of a list as a program writes it, in JSON or in Python.
fn bracketed(cell: &str) -> Option<Vec<String>> {
    let inside = cell.trim().strip_prefix('[')?.strip_suffix(']')?;
    let items = pattern!(r#""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'"#).captures_iter(inside);
    let items: Vec<String> = items.map(|item| tidy(&item.extract::<1>().1[0].replace('\\', ""))).collect();
    serde_json::from_str::<Vec<String>>(cell)
        .ok()
        .map(|items| items.iter().map(|item| tidy(item)).collect())
        .or((!items.is_empty()).then_some(items))
}

fn alternatives_in(cell: &str) -> Vec<String> {
    bracketed(cell).unwrap_or_else(|| cell.split('|').map(tidy).filter(|item| !item.is_empty()).collect())
}

/// The options in one cell, cut at the plainest separator that it has. Commas count only if there are several.
fn items_in(cell: &str) -> Vec<String> {
    let letter = pattern!(r"(?i)(?:^|[,;]?\s+)\(?[a-f][).] ");
    if letter.find(cell).is_some_and(|first| first.start() == 0) && letter.find_iter(cell).count() > 1 {
        return letter.split(cell).map(tidy).filter(|item| !item.is_empty()).collect();
    }
    let separator = ["|", "\n", ";", " / "].into_iter().find(|separator| cell.contains(separator));
    let has_commas = pattern!(r",[^0-9].*,[^0-9]|, .*, ").is_match(cell);
    let separator = separator.unwrap_or(if has_commas { "," } else { "|" });
    bracketed(cell)
        .unwrap_or_else(|| cell.split(separator).map(tidy).filter(|item| !item.is_empty()).collect())
}
