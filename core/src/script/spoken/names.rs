//! Handles, as a host would say them: `xX_D4rk_Kn1ght_Xx` is "Dark Knight".

use crate::domain::text::plain_words;
use crate::domain::{Language, Person, Viewer, on_platform_of, without_platform};
use crate::script::common_words::is_common;
use crate::script::{listed, pattern};

const DECORATIONS: &str = "x xx xxx xo ttv tv yt twitch";

/// The words that a handle is made of, without decorations and trailing numbers.
pub fn name_words(name: &str) -> Vec<String> {
    let bare = pattern!(r"^(xX|Xx|XX)([A-Z].+?)(xX|Xx|XX)$").replace(name, "$2");
    let parts = bare.split(|c: char| !c.is_alphanumeric()).map(unleet);
    let mut words: Vec<String> = parts.flat_map(|part| split_camel_case(&part)).collect();
    let meaningful =
        |word: &String| word.contains(char::is_alphabetic) && !listed(DECORATIONS, &word.to_lowercase());
    // In "R2D2" the digits are the name.
    if words.iter().any(|word| meaningful(word) && word.chars().count() > 1)
        || !words.iter().any(|word| word.starts_with(char::is_numeric)) && words.iter().any(meaningful)
    {
        words.retain(meaningful);
    }
    words.iter().map(|word| pronounceable(word)).collect()
}

/// The name to say for a viewer. The voices read only Latin letters, so the login replaces a name in another script.
pub fn spoken_name(viewer: &Viewer, language: Language) -> String {
    if let Some(spoken) = &viewer.say_as {
        return spoken.clone();
    }
    let latin = |name: &&str| name.chars().all(|c| c < '\u{250}');
    let words = [&viewer.name, viewer.handle()]
        .into_iter()
        .filter(latin)
        .map(|name| name_words(name).join(" "))
        .find(|w| !w.is_empty());
    words.unwrap_or_else(|| language.lines.friend.to_owned())
}

/// Adds each name as the host would say or write it, unless that is an everyday word.
pub fn with_spoken_names(mut person: Person) -> Person {
    let spoken = |name: &String| {
        let words = name_words(without_platform(name)).join(" ").to_lowercase();
        (words.len() >= 3 && !is_common(&words)).then(|| on_platform_of(name, &words))
    };
    let names = person.names.iter().filter_map(spoken).collect();
    let written = Person { ids: Vec::new(), names: std::mem::take(&mut person.names) };
    person.add(written);
    person.add(Person { ids: Vec::new(), names });
    person
}

pub fn goes_by(viewer: &Viewer, name: &str) -> bool {
    let name = plain_words(name).concat();
    [&viewer.name, viewer.handle()].into_iter().any(|own| {
        let words = plain_words(&name_words(own).join(" "));
        plain_words(own).concat() == name || words.concat() == name || words.contains(&name)
    })
}

/// Whether a text says the viewer's name, as written or as a person would.
pub fn is_named_in(viewer: &Viewer, text: &str) -> bool {
    // "It will help" does not name Will.
    let is_plain = |word: &&str| {
        word.starts_with(char::is_lowercase)
            && is_common(word)
            && viewer.name.eq_ignore_ascii_case(word)
            && viewer.name != *word
    };
    let words = plain_words(
        &text
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !is_plain(word))
            .collect::<Vec<_>>()
            .join(" "),
    );
    let runs = || (1..=5).flat_map(|length| words.windows(length)).map(<[String]>::concat);
    [&viewer.name, viewer.handle()].into_iter().any(|own| {
        let forms = [plain_words(own).concat(), plain_words(&name_words(own).join(" ")).concat()];
        runs().any(|run| forms.contains(&run))
    })
}

/// Whether a text calls the viewer by a telling part of their name, as "Britt" for `TheBrittBritt`.
pub fn is_nicknamed_in(viewer: &Viewer, text: &str) -> bool {
    const MIN_LETTERS: usize = 4;
    let parts = plain_words(&name_words(&viewer.name).join(" "));
    let is_a_part =
        |word: &String| (1..=2).flat_map(|length| parts.windows(length)).any(|run| run.concat() == *word);
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.starts_with(char::is_uppercase))
        .flat_map(plain_words)
        .any(|word| word.len() >= MIN_LETTERS && !is_common(&word) && is_a_part(&word))
}

/// Whether a word of a caption is someone's handle.
pub fn is_handle(word: &str, viewers: &[&Viewer]) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric() && c != '_' && c != '@');
    word.starts_with('@') || word.contains('_') || owner(word, viewers).is_some() || is_leet(word)
}

pub(super) fn rewrite(text: &str, language: Language, viewers: &[&Viewer]) -> String {
    let word = pattern!(r"@?[\p{L}0-9_]+");
    let rewritten = word.replace_all(text, |found: &regex::Captures| {
        let bare = found[0].trim_start_matches('@');
        match owner(bare, viewers).filter(|_| bare.contains(char::is_alphabetic)) {
            // A plain word is said as it stands, whoever is named after it.
            Some(viewer)
                if found[0].chars().all(|c| c.is_ascii_lowercase())
                    && (viewer.say_as.is_none() || is_common(bare)) =>
            {
                bare.to_owned()
            }
            Some(viewer) => spoken_name(viewer, language),
            // Without an @, it may as well be a code such as SAVE_20, of which every part must be said.
            None if found[0].starts_with('@') => name_words(bare).join(" "),
            None => found[0].to_owned(),
        }
    });
    rewritten.into_owned()
}

fn owner<'a>(word: &str, viewers: &[&'a Viewer]) -> Option<&'a Viewer> {
    let word = word.to_lowercase();
    viewers
        .iter()
        .copied()
        .find(|viewer| viewer.handle() == word || Viewer::in_one_word(&viewer.name.to_lowercase()) == word)
}

fn is_leet(word: &str) -> bool {
    word.len() >= 5
        && pattern!(r"^[A-Za-z]+[0134578]{1,2}[a-z]{2}|^[A-Za-z]{2,}[0134578]{1,2}[a-z]").is_match(word)
}

/// Undoes leetspeak. Digits between letters stand for letters; those at the end are only a number.
fn unleet(part: &str) -> String {
    let letter = |digit: char| "0134578".find(digit).and_then(|at| "oieastb".chars().nth(at));
    let runs: Vec<&str> = pattern!(r"[0-9]+|[^0-9]+").find_iter(part).map(|run| run.as_str()).collect();
    let mut word = String::new();
    let mut disguised = false;
    for (index, run) in runs.iter().enumerate() {
        let letters: Option<String> = run.chars().map(letter).collect();
        let next = runs.get(index + 1);
        let shouted = part.chars().all(|c| !c.is_lowercase());
        let inside = next.is_some_and(|next| shouted || next.starts_with(char::is_lowercase));
        // In "sn4k3", the last digit stands for a vowel, because an earlier digit stood for a letter.
        let last_vowel = next.is_none() && disguised && listed("0 3 4", run);
        let may_be_letters = run.len() <= 2 && (inside || last_vowel) && (index > 0 || run.len() == 1);
        match letters {
            Some(letters) if may_be_letters => {
                word.push_str(&if shouted { letters.to_uppercase() } else { letters });
                disguised = true;
            }
            _ => word.push_str(run),
        }
    }
    word
}

fn split_camel_case(part: &str) -> Vec<String> {
    let chars: Vec<char> = part.chars().collect();
    let mut words: Vec<String> = Vec::new();
    for (at, &c) in chars.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| chars[at]);
        // "DJMarco" breaks before its last capital, and "NASAfan" after it.
        let tail: String = chars[at..].iter().take_while(|c| c.is_lowercase()).collect();
        let next_tail: String = chars[at + 1..].iter().take_while(|c| c.is_lowercase()).collect();
        let after_capitals = at > 1 && chars[at - 2..at].iter().all(|c| c.is_uppercase());
        let stands_alone =
            |tail: &str| tail.len() > 2 && (is_common(tail) || listed("fan fans boy girl guy man", tail));
        if after_capitals
            && c.is_uppercase()
            && stands_alone(&next_tail)
            && !is_common(&format!("{}{next_tail}", c.to_lowercase()))
            && let Some(word) = words.last_mut()
        {
            word.push(c);
            continue;
        }
        let starts = (after_capitals && stands_alone(&tail))
            || before.is_none_or(|before| {
                let hump = c.is_uppercase()
                    && (before.is_lowercase()
                        || (at > 1 && chars.get(at + 1).is_some_and(|next| next.is_lowercase())));
                hump || before.is_numeric() != c.is_numeric()
            });
        match words.last_mut() {
            Some(word) if !starts => word.push(c),
            _ => words.push(c.to_string()),
        }
    }
    words
}

/// Keeps only the first capital and at most two of a letter in a row. The voice would spell out capitals, and drone
/// on "heyyyyy".
fn pronounceable(word: &str) -> String {
    if !word.contains(char::is_alphabetic) || word.chars().count() <= 2 {
        return word.to_owned();
    }
    let mut letters: Vec<char> = Vec::new();
    for c in word.to_lowercase().chars() {
        if !letters.ends_with(&[c, c]) {
            letters.push(c);
        }
    }
    letters.iter().take(1).flat_map(|c| c.to_uppercase()).chain(letters.iter().skip(1).copied()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nickname_is_a_telling_part_of_the_name() {
        let viewer = Viewer::invented("TheMintyOwlet");
        assert!(["Thanks, Minty!", "Thanks, MintyOwlet!"].iter().all(|text| is_nicknamed_in(&viewer, text)));
        assert!(!is_nicknamed_in(&viewer, "The tea is minty."));
    }

    #[test]
    fn handles_become_words() {
        for (handle, said) in [
            ("xX_D4rk_Kn1ght_Xx", "Dark Knight"),
            ("xXShadowXx", "Shadow"),
            ("Nina_42", "Nina"),
            ("MintyOwlTTV", "Minty Owl"),
            ("sn4k3", "Snake"),
            ("N00B_SLAYER", "Noob Slayer"),
            ("omar1987", "Omar"),
            ("DJMarco", "DJ Marco"),
            ("heyyyyyy", "Heyy"),
            ("NASAfan", "Nasa Fan"),
            ("R2D2", "R 2 D 2"),
            ("12345", "12345"),
        ] {
            assert_eq!(name_words(handle).join(" "), said);
        }
    }
}
