//! The spoken form of a caption: what a person would say when reading it aloud.

mod amounts;
mod calendar;
mod names;
mod numbers;
mod words;

pub use names::{
    goes_by, is_handle, is_named_in, is_nicknamed_in, name_words, spoken_name, with_spoken_names,
};
pub use numbers::dial_all;

use crate::domain::{Language, Viewer};

/// Rewrites a caption for the voice. The specific passes come first, so that the general ones get only what is left.
pub fn say(caption: &str, language: Language, viewers: &[&Viewer]) -> String {
    // For the other languages, the voice's phonemiser reads numbers by itself.
    if !language.is_hosted {
        return caption.to_owned();
    }
    let mut text = words::addresses(&caption.replace(['’', '‘'], "'"), language);
    text = names::rewrite(&text, language, viewers);
    text = words::roman_numerals(&text, language);
    text = words::abbreviations(&text, language);
    if text.contains(|c: char| c.is_ascii_digit()) {
        for pass in [numbers::dial, calendar::rewrite, numbers::signs, amounts::rewrite, numbers::rewrite] {
            text = pass(&text, language);
        }
    }
    words::symbols(&text, language)
}

/// Ends a clause with a comma, so that the pitch does not fall, and a sentence with a stop.
pub fn punctuate(spoken: String, ends_sentence: bool) -> String {
    let body = spoken.trim_end_matches([',', ';', ':', ' ']);
    match (ends_sentence, body.ends_with(['.', '!', '?'])) {
        (true, true) => body.to_owned(),
        (true, false) => format!("{body}."),
        (false, _) => format!("{},", body.trim_end_matches('.')),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(language: Language, cases: &[(&str, &str)]) {
        let wrong: Vec<_> = cases
            .iter()
            .map(|&(written, right)| (written, say(written, language, &[]).replace('-', " "), right))
            .filter(|(_, said, right)| said != right)
            .collect();
        assert!(wrong.is_empty(), "{wrong:#?}");
    }

    #[test]
    fn english_is_read_as_a_person_would() {
        check(
            Language::ENGLISH,
            &[
                ("$4.50 or $1", "four dollars fifty or one dollar"),
                ("$0.99, £3.05, 20€", "ninety nine cents, three pounds five, twenty euros"),
                ("$2.5 million and $10k", "two point five million dollars and ten thousand dollars"),
                (
                    "1,234,567 people",
                    "one million two hundred thirty four thousand five hundred sixty seven people",
                ),
                (
                    "-5 °C and 1 km at 60 mph",
                    "minus five degrees Celsius and one kilometre at sixty miles an hour",
                ),
                ("50% of 16GB", "fifty percent of sixteen gigabytes"),
                ("the 21st in 1905", "the twenty first in nineteen oh five"),
                (
                    "in 2024, 1932 viewers",
                    "in twenty twenty four, one thousand nine hundred thirty two viewers",
                ),
                ("the 1980s and 90s", "the nineteen eighties and nineties"),
                ("at 9:05 pm or 10:00", "at nine oh five PM or ten o'clock"),
                ("on 2026-03-01", "on March first, twenty twenty six"),
                ("Dec 25th", "December twenty fifth"),
                (
                    "3-5 days, 1/2 a cup, 8/10, 24/7",
                    "three to five days, one half a cup, eight out of ten, twenty four seven",
                ),
                ("version 1.2.3 of 007", "version one point two point three of zero zero seven"),
                ("#1 with 10k, 2x faster", "number one with ten thousand, two times faster"),
                ("2 + 2 = 4 & more", "two plus two equals four and more"),
                ("Mr. Lee vs. St. Paul, e.g. here", "Mister Lee versus Saint Paul, for example here"),
                ("see https://www.example.org/rules", "see example dot org slash rules"),
                ("https://example.org/a/9f8?x=1", "example dot org"),
                ("@xX_D4rk_Kn1ght_Xx has a PS5", "Dark Knight has a PS five"),
                ("THAT is AI :)", "that is A.I."),
                ("Sure :) xD ;-) fine", "Sure fine"),
                ("C# at 8pm EST", "C sharp at eight PM E.S.T."),
                ("1080p on an RTX 4090", "ten eighty p on an RTX forty ninety"),
                ("6'2\" on 12/25/2026", "six foot two on December twenty fifth, twenty twenty six"),
                ("Henry VIII, Final Fantasy VII, and I", "Henry the eighth, Final Fantasy seven, and I"),
                ("call 988, or text 741741", "call nine eight eight, or text seven four one seven four one"),
                ("I would call 300 people", "I would call three hundred people"),
                ("call 555-0123", "call five five five, zero one two three"),
            ],
        );
    }

    #[test]
    fn french_is_read_as_a_person_would() {
        check(
            Language::FRENCH,
            &[
                ("4,50 € et 1 €", "quatre euros cinquante et un euro"),
                ("12 000 km", "douze mille kilomètres"),
                ("à 21h30 ou 1 h", "à vingt et une heures trente ou une heure"),
                ("le 1er et la 2e, à 80 %", "le premier et la deuxième, à quatre vingts pour cent"),
                ("M. Dupont l’a dit", "Monsieur Dupont l'a dit"),
                ("appelle le 3114", "appelle le trois un un quatre"),
                ("3,05", "trois virgule zéro cinq"),
                ("le 25/12/2026", "le vingt cinq décembre deux mille vingt six"),
                ("1 heure, 21 personnes, 1 chat", "une heure, vingt et une personnes, un chat"),
                ("1.000 abonnés", "mille abonnés"),
                ("Louis XIV au XVIIe siècle", "Louis quatorze au dix septième siècle"),
                ("2 millions €", "deux millions d'euros"),
            ],
        );
    }

    #[test]
    fn absurd_numbers_are_read_digit_by_digit() {
        assert_eq!(say(&"9".repeat(40), Language::ENGLISH, &[]), ["nine"; 40].join(" "));
    }
}
