//! Seeded noise through the parsers that we wrote. `FUZZ=100` makes it a hundred times as long.

use antenne_core::domain::Language;
use antenne_core::script::{Blocklist, FilterEvent, Mentions, OwnLinks, is_in_crisis, prepare_case, spoken};

use crate::cases::events;

pub fn rounds(usual: usize) -> usize {
    usual * std::env::var("FUZZ").map_or(1, |times| times.parse().unwrap())
}

#[test]
fn any_text_is_survived_and_chunking_never_changes_the_result() {
    let parts = [
        "*",
        "**",
        "_",
        "`",
        "```",
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "<",
        ">",
        "<think>",
        "</think>",
        "\n",
        " ",
        " ",
        " ",
        ".",
        ",",
        "!",
        "…",
        "—",
        "\"",
        "@",
        "$",
        "€",
        "%",
        "-",
        ":",
        "/",
        "#",
        "1",
        "42",
        "1980",
        "99999999999999999999",
        "é",
        "星",
        "🎉",
        "İ",
        "owl",
        "Nina",
        "sighs",
        "but",
        "and",
        "I",
        "Dr",
        "km",
        "th",
        "Jan",
        "http://",
        "[to: 1]",
        "\u{1b}",
        "\\",
    ];
    let headers = [
        "to",
        "To:",
        ":",
        " ",
        "1",
        "99999999999999999999",
        ",",
        "|",
        "attitude",
        "calm",
        "silent",
        "all",
        "à",
        "İ",
        "]",
        "#",
        "*",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..rounds(1500) {
        let body: Vec<&str> = (0..rng.usize(1..30)).map(|_| rng.choice(parts).unwrap()).collect();
        // Every third header is garbled too.
        let header: Vec<&str> = (0..rng.usize(..8)).map(|_| rng.choice(headers).unwrap()).collect();
        let start = if round % 3 == 0 { [&["["], &header[..], &["] "]].concat() } else { vec!["[to: 1] "] };
        let chunks = [start, body.clone()].concat();
        let whole = events(&[&chunks.concat()]);
        assert_eq!(events(&chunks), whole, "{chunks:?}");
        for event in whole {
            if let FilterEvent::Line(line) = event {
                let sayable = |c: char| c.is_alphabetic() || " .,;:!?'-".contains(c);
                assert!(line.spoken.chars().all(sayable), "{:?} from {:?}", line.spoken, body.concat());
            }
        }
    }
}

#[test]
fn no_digit_or_sign_reaches_the_voice_in_any_language() {
    let parts: Vec<&str> = "0|1|12|31|007|1980|2026|18446744073709551616| | |,|.|:|/|-|'|%|$|€|°C|h|km|x|e|er|th|pm|s|XIV|May|n°|#|@|_|a|É|M.|fr".split('|').collect();
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..rounds(1500) {
        let text: String = (0..rng.usize(1..10)).map(|_| *rng.choice(&parts).unwrap()).collect();
        for language in Language::all().filter(|language| language.is_hosted) {
            let said = spoken::say(&text, language, &[]);
            assert!(
                said.chars().all(|c| c.is_alphabetic() || " .,;:!?'-".contains(c)),
                "{said:?} from {text:?}"
            );
        }
    }
}

#[test]
fn the_guards_survive_any_spelling() {
    let parts: Vec<&str> = "women|kill|myself|a|I|l|0|1|@|$|!|*|+|#| | |.|_|-|'|é|İ|死|г|\u{200B}|🎉|com|://|(dot)|call|988|je suis".split('|').collect();
    let mut rng = fastrand::Rng::with_seed(3);
    let mut noise =
        |most: usize| -> String { (0..rng.usize(1..most)).map(|_| *rng.choice(&parts).unwrap()).collect() };
    for _ in 0..rounds(500) {
        let (term, text) = (noise(5), noise(14));
        let mentions = Mentions::in_text(&text);
        assert!(mentions.found.iter().all(|(_, words)| words.end <= mentions.words.len()), "{text}");
        let _ = (
            prepare_case(&text, true),
            prepare_case(&text, false),
            is_in_crisis(&text),
            OwnLinks::default().mask(&text),
        );
        let list = Blocklist::new(Language::ENGLISH, &[term], &[]);
        let _ = (list.blocks(&text), list.blocks_name(&text), list.may_straddle(&text, "a"));
    }
}
