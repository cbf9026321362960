//! How votes are written: the operator's list of choices, and a viewer's vote for one of them.

use crate::domain::emotes::looks_like_reaction;
use crate::domain::text::{is_function_word, is_pictograph, one_line, plain_words};
use crate::domain::words::list;
use crate::script::pattern;

pub const MAX_LABEL_CHARS: usize = 80;

/// Splits `Best pet? cat | dog` into the question and its choices. With no choices, chat proposes them.
pub fn parse_ballot(topic: &str) -> Option<(String, Vec<String>)> {
    if topic.is_empty() {
        return None;
    }
    let (question, listing) = topic.split_at(question_length(topic));
    let choices: Vec<&str> = if listing.contains('|') {
        listing.split('|').collect()
    } else {
        // The comma of "1,000" separates nothing.
        let mut choices: Vec<&str> = pattern!(r"(?:[0-9],[0-9]{3}(?-u:\b)|[^,])+")
            .find_iter(listing)
            .map(|choice| choice.as_str())
            .collect();
        let last = choices.pop().unwrap_or_default();
        choices.extend(pattern!(format!(r" {} ", list("or").any())).splitn(last, 2));
        choices
    };
    let choices = choices.into_iter().map(|choice| one_line(choice, usize::MAX));
    Some((question.trim().to_owned(), choices.filter(|choice| !choice.is_empty()).collect()))
}

/// The question ends before the first `|`, so a choice after that may hold any sign.
fn question_length(topic: &str) -> usize {
    let bars = topic.matches('|').count();
    let first = topic.split('|').next().unwrap_or_default();
    let second = topic.split('|').nth(1).unwrap_or_default();
    // In "Why? | Why not?" the mark belongs to a choice.
    let marks = first.rmatch_indices(['?', '？']).map(|(at, mark)| at + mark.len());
    let mut ends = marks.filter(|end| bars != 1 || !first[*end..].trim().is_empty());
    let colon = first.split_once(": ").filter(|(before, after)| {
        let is_title_case =
            |text: &str| text.split(' ').all(|word| word.len() < 4 || !word.starts_with(char::is_lowercase));
        bars == 0
            || !is_title_case(before)
            || [*after, second].iter().all(|choice| choice.trim_start().starts_with(char::is_lowercase))
            || plain_words(before)
                .iter()
                .all(|word| list("vote.question_words").has(word) || is_function_word(word))
    });
    ends.next().or(colon.map(|(before, _)| before.len() + 1)).unwrap_or(if bars == 0 {
        topic.len()
    } else {
        0
    })
}

/// A choice's words, to compare with a vote. Signs and emoji count as words, since "C++" is not "C#".
pub fn comparable(text: &str) -> Vec<String> {
    let signed = pattern!(r"(^|\s)-([0-9])").replace_all(text, " minus $2");
    let spelt = signed.chars().map(|c| match c {
        '+' => " plus ".to_owned(),
        '#' => " sharp ".to_owned(),
        '\u{20E3}' => String::new(),
        c if is_pictograph(c) || "$€£¥<>=%".contains(c) => format!(" u{:x} ", u32::from(c)),
        c => c.to_string(),
    });
    let words = plain_words(&spelt.collect::<String>());
    if words.is_empty() { text.split_whitespace().map(str::to_owned).collect() } else { words }
}

/// A choice as the host can say it. The voice has no word for an emoji.
pub fn sayable(label: &str) -> String {
    if label.contains(char::is_alphanumeric) {
        label.to_owned()
    } else {
        deunicode::deunicode(label).trim().to_owned()
    }
}

/// The index of the choice that a message votes for. `choices` are from `comparable`.
pub fn vote_in(tokens: &[&str], choices: &[&[String]], is_numbered: bool) -> Option<usize> {
    let find = |words: &[String]| {
        let (number, rest) = words.split_first()?;
        let numbered =
            number.parse::<usize>().ok().filter(|_| is_numbered).and_then(|number| number.checked_sub(1));
        let numbered =
            numbered.filter(|at| choices.get(*at).is_some_and(|own| rest.is_empty() || rest == *own));
        choices.iter().position(|choice| *choice == words).or(numbered)
    };
    let whole =
        comparable(&pattern!(r"(?i)(^| )(?:#|no\.? ?)([0-9])").replace_all(&tokens.join(" "), "$1$2"));
    let plain: Vec<&str> = tokens.iter().copied().filter(|token| !looks_like_reaction(token)).collect();
    let needed =
        |word: &String| !list("vote.filler").has(word) || choices.iter().any(|choice| choice.contains(word));
    find(&whole).or_else(|| {
        [whole.clone(), comparable(&plain.join(" "))].into_iter().find_map(|mut words| {
            words.retain(needed);
            let words = without_repeats(&words);
            let digit = || stretched_digit(&words.concat()).or(spelt_digit(&words.concat()));
            find(words).or_else(|| find(&[digit()?])).or_else(|| only_choice_with(words, choices))
        })
    })
}

/// The one choice that has all these words, as "elden" names Elden Ring, and "dogs" names Dog.
fn only_choice_with(words: &[String], choices: &[&[String]]) -> Option<usize> {
    let stem = |word: &String| spelt_digit(word).unwrap_or_else(|| word.trim_end_matches('s').to_owned());
    let has_all =
        |choice: &[String]| words.iter().all(|word| choice.iter().any(|own| stem(own) == stem(word)));
    let mut matching = (0..choices.len()).filter(|at| has_all(choices[*at]));
    let is_telling = words
        .iter()
        .any(|word| word.len() > 2 && !is_function_word(word) && word.contains(char::is_alphabetic));
    matching.next().filter(|_| is_telling && matching.next().is_none())
}

/// The digit of "two", "deux" or "II".
fn spelt_digit(word: &str) -> Option<String> {
    let roman =
        || [("ii", 2), ("iii", 3), ("iv", 4), ("vi", 6)].into_iter().find(|(numeral, _)| *numeral == word);
    list("small_numbers")
        .value_of(word)
        .or_else(|| Some(roman()?.1))
        .filter(|digit| *digit <= 6)
        .map(|digit| digit.to_string())
}

/// "Hot dog hot dog" is "hot dog".
fn without_repeats(words: &[String]) -> &[String] {
    let repeats = |length: &usize| words.chunks(*length).all(|copy| copy == &words[..*length]);
    &words[..(1..words.len()).find(repeats).unwrap_or(words.len())]
}

/// The digit of "2222". Two of them may well be a number.
fn stretched_digit(text: &str) -> Option<String> {
    let digit = text.chars().next().filter(char::is_ascii_digit)?;
    (text.len() > 2 && text.chars().all(|c| c == digit)).then(|| digit.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_is_kept_whatever_its_signs() {
        for (topic, question, choices) in [
            ("C++ | C# | Rust", "", "C++/C#/Rust"),
            ("🐱 | 🐶", "", "🐱/🐶"),
            ("Alien | Mission: Impossible", "", "Alien/Mission: Impossible"),
            ("Mission: Impossible | Alien", "", "Mission: Impossible/Alien"),
            ("8:00 | 9:30", "", "8:00/9:30"),
            ("Start at? 8:00, 9:30", "Start at?", "8:00/9:30"),
            ("Best film: Alien | What If?", "Best film:", "Alien/What If?"),
            ("Why? | Why not?", "", "Why?/Why not?"),
            ("Goal? | 1,000 | -1", "Goal?", "1,000/-1"),
            ("Goal: 1,000, 2,000", "Goal:", "1,000/2,000"),
            ("Best pet?", "Best pet?", ""),
            ("Best pet? cat, dog or fish", "Best pet?", "cat/dog/fish"),
            ("Game of Thrones: Season 1 | Lost", "", "Game of Thrones: Season 1/Lost"),
            ("Zelda: breath of the wild | Mario", "", "Zelda: breath of the wild/Mario"),
            ("Snack: tea | toast", "Snack:", "tea/toast"),
        ] {
            let (asked, listed) = parse_ballot(topic).unwrap();
            assert_eq!((asked.as_str(), listed.join("/").as_str()), (question, choices));
            assert_eq!(super::super::check(topic), Ok(()));
        }
        assert!(super::super::check("Tea | tea!").unwrap_err().contains("could not tell"));
    }

    #[test]
    fn a_vote_may_be_in_any_language() {
        let choices = ["Tea", "Coffee"].map(comparable);
        let vote = |text: &str| {
            vote_in(&Vec::from_iter(text.split(' ')), &choices.each_ref().map(Vec::as_slice), true)
        };
        for text in ["voto por el 2", "ich nehme Nummer zwei", "eu escolho o dois"] {
            assert_eq!(vote(text), Some(1), "{text}");
        }
        assert_eq!(vote("tengo 2 gatos"), None);
    }

    #[test]
    fn a_vote_is_read_as_chat_writes_it() {
        let choices = ["C++", "C#", "🐶", "Hot dog"].map(comparable);
        let vote = |text: &str| {
            vote_in(&Vec::from_iter(text.split(' ')), &choices.each_ref().map(Vec::as_slice), true)
        };
        for text in [
            "2",
            "2 2 2",
            "2 please",
            "vote 2",
            "I vote for 2 LUL",
            "2222",
            "2️⃣",
            "c#",
            "C# pls",
            "2 C#",
            "#2",
            "2!!",
            "two",
            "no 2",
        ] {
            assert_eq!(vote(text), Some(1), "{text}");
        }
        assert_eq!(["c++", "🐶🐶", "hot dog hot dog"].map(vote), [Some(0), Some(2), Some(3)]);
        assert_eq!(vote("dogs!"), Some(3));
        for text in ["no dog", "I have 2 cats", "1 or 2", "c", "5", "22", "lol", ""] {
            assert_eq!(vote(text), None, "{text}");
        }
    }
}
