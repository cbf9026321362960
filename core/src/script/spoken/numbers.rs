//! Numbers in words. The passes for dates and amounts build on these.

use num2words::{Lang, Num2Words};
use regex::Captures;

use crate::domain::Language;
use crate::script::{listed, pattern};

/// A number as either language writes it, with its groups of thousands and its decimals.
pub(super) const NUMBER: &str = r"(?:[0-9]{1,3}(?:[, ][0-9]{3})+(?-u:\b)|[0-9]+)(?:[.,][0-9]+)?";
/// Longer runs of digits are codes, not quantities.
const MAX_DIGITS: usize = 15;

fn writer(number: u64, language: Language) -> Num2Words {
    Num2Words::new(number).lang(language.pick(Lang::English, Lang::French))
}

pub(super) fn cardinal(number: u64, language: Language) -> String {
    writer(number, language).to_words().unwrap_or_default().replace(" and ", " ")
}

pub(super) fn ordinal(number: u64, language: Language) -> String {
    let words = cardinal(number, language);
    match language {
        Language::English | Language::Spanish | Language::Mandarin => {
            writer(number, language).ordinal().to_words().unwrap_or(words)
        }
        Language::French if number == 1 => "premier".to_owned(),
        Language::French if words.ends_with("cinq") => format!("{words}uième"),
        Language::French if words.ends_with("neuf") => format!("{}vième", words.trim_end_matches('f')),
        Language::French if words.ends_with("trois") => format!("{words}ième"),
        Language::French => format!("{}ième", words.trim_end_matches('s').trim_end_matches('e')),
    }
}

pub(super) fn year(number: u64, language: Language) -> String {
    match language {
        Language::English | Language::Spanish | Language::Mandarin => {
            writer(number, language).year().to_words().unwrap_or_default().replace(" and ", " ")
        }
        Language::French => cardinal(number, language),
    }
}

fn integer(digits: &str, language: Language) -> String {
    let code = digits.len() > MAX_DIGITS || (digits.len() > 1 && digits.starts_with('0'));
    match digits.parse() {
        Ok(number) if !code => cardinal(number, language),
        _ => each_digit(digits, language),
    }
}

fn each_digit(digits: &str, language: Language) -> String {
    let words = digits.chars().filter_map(|c| c.to_digit(10)).map(|digit| cardinal(digit.into(), language));
    words.collect::<Vec<_>>().join(" ")
}

/// The whole part and the decimals of a match of `NUMBER`. A French comma is always a decimal one.
pub(super) fn split(written: &str, language: Language) -> (String, &str) {
    let mark = written.rfind(['.', ',']).filter(|&at| {
        let groups_thousands = written.len() - at == 4 && written[at..].starts_with(',');
        !groups_thousands || (language == Language::French && written.matches(',').count() == 1)
    });
    let (whole, decimals) = mark.map_or((written, ""), |at| (&written[..at], &written[at + 1..]));
    (whole.replace([',', ' '], ""), decimals)
}

pub(super) fn quantity(written: &str, language: Language) -> String {
    let (whole, decimals) = split(written, language);
    let whole = integer(&whole, language);
    match language {
        _ if decimals.is_empty() => whole,
        Language::English | Language::Spanish | Language::Mandarin => {
            format!("{whole} point {}", each_digit(decimals, language))
        }
        Language::French if decimals.len() <= 2 => format!("{whole} virgule {}", integer(decimals, language)),
        Language::French => format!("{whole} virgule {}", each_digit(decimals, language)),
    }
}

/// Rewrites the marks that only mean something beside a digit, such as "-", "x" and "#".
pub(super) fn signs(text: &str, language: Language) -> String {
    let text = match language {
        Language::English | Language::Spanish | Language::Mandarin => {
            let text = pattern!(r"(?-u:\b)([4-7])'([0-9]|1[01])(?-u:\b)").replace_all(text, "$1 foot $2");
            let in_pairs =
                pattern!(r"(?-u:\b)(?:([RG]TX )([0-9]{2})([1-9]0)|(4|7|10|14|21)([2468]0)(p))(?-u:\b)");
            in_pairs.replace_all(&text, "$1$2$4 $3$5$6").into_owned()
        }
        Language::French => {
            let grouped = pattern!(r"(?-u:\b)[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?-u:\b)")
                .replace_all(text, |number: &Captures| number[0].replace('.', " "));
            let feminine = pattern!(
                r"(?-u:\b)([2-68]?1) (heure|minute|seconde|personne|semaine|année|fois|question|page|place|nuit|partie|chaîne|vue)"
            );
            feminine
                .replace_all(&grouped, |found: &Captures| {
                    format!("{}e {}", integer(&found[1], language), &found[2])
                })
                .into_owned()
        }
    };
    let text = pattern!(r"[0-9]{2,4}(?:[-.][0-9]{2,4}){2,}|[0-9]{3}-0[0-9]{3}").replace_all(
        &text,
        |code: &Captures| {
            let groups = code[0].split(['-', '.']).map(|group| each_digit(group, language));
            groups.collect::<Vec<_>>().join(", ")
        },
    );
    let text =
        pattern!(r"([0-9%])[-–]([$€£]?[0-9])").replace_all(&text, language.pick("$1 to $2", "$1 à $2"));
    let text = pattern!(r"(^|[\s(])[-−]([$€£]?[0-9])")
        .replace_all(&text, language.pick("${1}minus $2", "${1}moins $2"));
    let text = pattern!(r"([0-9]) - ([0-9])").replace_all(&text, language.pick("$1 minus $2", "$1 moins $2"));
    let text = pattern!(r"([0-9]) ?x ?([0-9])").replace_all(&text, language.pick("$1 by $2", "$1 fois $2"));
    let text = pattern!(r"(^|\s)\.([0-9])").replace_all(&text, "${1}0.$2");
    pattern!(r"(?:#|[Nn]° ?|No\. ?)([0-9])")
        .replace_all(&text, language.pick("number $1", "numéro $1"))
        .into_owned()
}

pub(super) fn rewrite(text: &str, language: Language) -> String {
    let text = pattern!(r"[0-9]+(?:\.[0-9]+){2,}").replace_all(text, |version: &Captures| {
        let parts: Vec<String> = version[0].split('.').map(|part| integer(part, language)).collect();
        format!(" {}", parts.join(" point "))
    });
    let text = pattern!(r"([0-9]{1,9})(st|nd|rd|th|ère|ème|eme|er|re|e)([^\p{L}0-9]|$)").replace_all(
        &text,
        |nth: &Captures| {
            let words = ordinal(nth[1].parse().unwrap_or_default(), language);
            format!("{}{}", if listed("ère re", &nth[2]) { "première" } else { &words }, &nth[3])
        },
    );
    let text = pattern!(r"([0-9]{1,9})/([0-9]{1,9})")
        .replace_all(&text, |over: &Captures| fraction(&over[1], &over[2], language));
    let numbers = pattern!(format!(r"(\p{{L}})?({NUMBER})(\p{{L}})?"));
    let spelled = numbers.replace_all(&text, |found: &Captures| {
        let letter = |group: usize| found.get(group).map_or("", |letter| letter.as_str());
        let gap = |group: usize| if letter(group).is_empty() { "" } else { " " };
        format!("{}{}{}{}{}", letter(1), gap(1), quantity(&found[2], language), gap(3), letter(3))
    });
    spelled.into_owned()
}

fn fraction(top: &str, bottom: &str, language: Language) -> String {
    let common = match (top, bottom) {
        ("1", "2") => language.pick("one half", "un demi"),
        ("1", "3") => language.pick("one third", "un tiers"),
        ("2", "3") => language.pick("two thirds", "deux tiers"),
        ("1", "4") => language.pick("one quarter", "un quart"),
        ("3", "4") => language.pick("three quarters", "trois quarts"),
        ("24", "7") | ("50", "50") | ("9", "11") => return format!("{top} {bottom}"),
        _ => return format!("{top} {} {bottom}", language.pick("out of", "sur")),
    };
    common.to_owned()
}
