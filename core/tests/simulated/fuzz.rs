//! Seeded noise through the parsers that we wrote. `FUZZ=100` makes it a hundred times as long.

use antenne_core::domain::Language;
use antenne_core::script::{FilterEvent, spoken};

use crate::cases::events;

fn rounds(usual: usize) -> usize {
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
fn no_digit_or_sign_reaches_the_voice_in_either_language() {
    let parts: Vec<&str> = "0|1|12|31|007|1980|2026|18446744073709551616| | |,|.|:|/|-|'|%|$|€|°C|h|km|x|e|er|th|pm|s|XIV|May|n°|#|@|_|a|É|M.|fr".split('|').collect();
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..rounds(1500) {
        let text: String = (0..rng.usize(1..10)).map(|_| *rng.choice(&parts).unwrap()).collect();
        for language in [Language::ENGLISH, Language::FRENCH] {
            let said = spoken::say(&text, language, &[]);
            assert!(
                said.chars().all(|c| c.is_alphabetic() || " .,;:!?'-".contains(c)),
                "{said:?} from {text:?}"
            );
        }
    }
}
