//! Numbers in words. The passes for dates and amounts build on these.

use regex::Captures;

use crate::domain::Language;
use crate::domain::words::list;
use crate::script::{listed, pattern};

/// A number as any of our languages writes it, with its groups of thousands and its decimals.
pub(super) const NUMBER: &str = r"(?:[0-9]{1,3}(?:[, ][0-9]{3})+(?-u:\b)|[0-9]+)(?:[.,][0-9]+)?";

/// The whole part and the decimals of a match of `NUMBER`.
pub(super) fn split(written: &str, language: Language) -> (String, &str) {
    let mark = written.rfind(['.', ',']).filter(|&at| {
        let groups_thousands = written.len() - at == 4 && written[at..].starts_with(',');
        !groups_thousands || (language.reading.has_decimal_comma && written.matches(',').count() == 1)
    });
    let (whole, decimals) = mark.map_or((written, ""), |at| (&written[..at], &written[at + 1..]));
    (whole.replace([',', ' '], ""), decimals)
}

/// A match of `NUMBER` in words, agreeing with the unit or the word that it counts.
pub(super) fn quantity(written: &str, counted: &str, language: Language) -> String {
    let (whole, decimals) = split(written, language);
    language.reading.quantity(&whole, decimals, counted)
}

/// Three digits or more, perhaps in groups.
const PHONE_NUMBER: &str = r"\+?[0-9](?:[-. ]?[0-9]){2,}";

/// Says every phone number digit by digit, so that a listener can dial it.
pub fn dial_all(text: &str, language: Language) -> String {
    pattern!(PHONE_NUMBER).replace_all(text, |number: &Captures| digits(&number[0], language)).into_owned()
}

/// Rewrites what would otherwise pass for a range, a score, a decimal or an aside: "what is 7-3?", "1,2,3", "(555) 0123".
pub(super) fn lookalikes(text: &str, language: Language) -> String {
    let sum = pattern!(r"(\S+ )?(?-u:\b)([0-9]+)([-/])([0-9]+)( ?[?=])");
    let text = sum.replace_all(text, |found: &Captures| {
        let cue = found.get(1).map_or("", |cue| cue.as_str());
        let is_a_sum =
            found[5].ends_with('=') || listed(language.reading.before_a_sum, &cue.trim().to_lowercase());
        let sign = match &found[3] {
            "-" if is_a_sum => " - ",
            "/" if is_a_sum => " ÷ ",
            sign => sign,
        };
        format!("{cue}{}{sign}{}{}", &found[2], &found[4], &found[5])
    });
    let text = pattern!(r"(?-u:\b)[0-9]{1,2}(?:,[0-9]{1,2}){2,}(?-u:\b)")
        .replace_all(&text, |list: &Captures| list[0].replace(',', ", "));
    pattern!(r"\(([0-9]{3})\) ?([0-9]{3}-[0-9]{4})").replace_all(&text, "$1-$2").into_owned()
}

/// Says digit by digit a number that the text says to call: "call 988", but not "call 300 people".
pub(super) fn dial(text: &str, language: Language) -> String {
    let called = pattern!(format!(
        r"(?<verb>{} )(?<number>{PHONE_NUMBER})(?<after>[.,;!?]|$| {})",
        list("dial.verbs").any(),
        list("dial.after").any()
    ));
    let spelled = called.replace_all(text, |found: &Captures| {
        format!("{}{}{}", &found["verb"], digits(&found["number"], language), &found["after"])
    });
    spelled.into_owned()
}

fn digits(number: &str, language: Language) -> String {
    let groups = number.trim_start_matches('+').split(['-', '.', ' ']);
    let said = groups.map(|group| language.reading.each_digit(group)).collect::<Vec<_>>().join(", ");
    if number.starts_with('+') { format!("+{said}") } else { said }
}

/// Rewrites the marks that only mean something beside a digit, such as "-", "x" and "#".
pub(super) fn signs(text: &str, language: Language) -> String {
    let reading = &language.reading;
    // In any language, dots between groups of three mark thousands, unless they could be a network address.
    let grouped = pattern!(r"(?-u:\b)[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,}(?-u:\b)").replace_all(
        text,
        |number: &Captures| {
            let is_address = number[0].parse::<std::net::Ipv4Addr>().is_ok();
            number[0].replace('.', if is_address { "-" } else { " " })
        },
    );
    // Where the decimal mark is a comma, so does a single dot.
    let grouped = pattern!(r"(?-u:\b)([1-9][0-9]{0,2})\.([0-9]{3})(?-u:\b)")
        .replace_all(&grouped, if reading.has_decimal_comma { "$1 $2" } else { "$0" });
    let text = reading.rewrite(&grouped, &reading.idioms);
    let text = pattern!(r"[0-9]{2,4}(?:[-.][0-9]{2,4}){2,}|[0-9]{3}-0[0-9]{3}").replace_all(
        &text,
        |code: &Captures| {
            let groups = code[0].split(['-', '.']).map(|group| language.reading.each_digit(group));
            groups.collect::<Vec<_>>().join(", ")
        },
    );
    let text =
        pattern!(r"([0-9%])[-–](\p{Sc}?[0-9])").replace_all(&text, format!("$1 {} $2", reading.signs.to));
    let text = pattern!(r"(^|[\s(])[-−](\p{Sc}?[0-9])")
        .replace_all(&text, format!("${{1}}{} $2", reading.signs.minus));
    let text = pattern!(r"([0-9]) - ([0-9])").replace_all(&text, format!("$1 {} $2", reading.signs.minus));
    let text = pattern!(r"([0-9]) ?x ?([0-9])").replace_all(&text, format!("$1 {} $2", reading.signs.by));
    let text = pattern!(r"([0-9]) ?\* ?([0-9])").replace_all(&text, "$1 × $2");
    let text = pattern!(r"(^|\s)\.([0-9])").replace_all(&text, "${1}0.$2");
    pattern!(r"(?:#|[Nn]° ?|No\. ?)([0-9])")
        .replace_all(&text, format!("{} $1", reading.signs.number))
        .into_owned()
}

pub(super) fn rewrite(text: &str, language: Language) -> String {
    let text = pattern!(r"[0-9]+(?:\.[0-9]+){2,}").replace_all(text, |version: &Captures| {
        let parts: Vec<String> = version[0].split('.').map(|part| language.reading.integer(part)).collect();
        format!(" {}", parts.join(&format!(" {} ", language.reading.signs.point)))
    });
    let reading = &language.reading;
    let text = pattern!(r"([0-9]{1,9})(\p{L}+)").replace_all(&text, |nth: &Captures| {
        match reading.ordinal(nth[1].parse().unwrap_or_default(), &nth[2]) {
            Some(ordinal) => format!(" {ordinal} "),
            None => format!("{} {}", &nth[1], &nth[2]),
        }
    });
    let text = pattern!(r"(\p{L})([0-9])").replace_all(&text, "$1 $2");
    let text = pattern!(r"([0-9]{1,9})/([0-9]{1,9})")
        .replace_all(&text, |over: &Captures| ratio(&over[1], &over[2], language));
    let spelled = pattern!(format!(r"({NUMBER})(?: (\p{{L}}+))?")).replace_all(&text, |found: &Captures| {
        let Some(word) = found.get(2).map(|word| word.as_str()) else {
            return quantity(&found[1], "", language);
        };
        let number = quantity(&found[1], word, language);
        let is_a_noun = reading.set_before(word).is_some_and(|set| set != "cardinal");
        format!("{number} {}{word}", if is_a_noun { reading.of(&number, word) } else { "" })
    });
    spelled.into_owned()
}

fn ratio(top: &str, bottom: &str, language: Language) -> String {
    if listed("24/7 50/50 9/11", &format!("{top}/{bottom}")) {
        format!("{top} {bottom}")
    } else {
        format!("{top} {} {bottom}", language.reading.signs.out_of)
    }
}
