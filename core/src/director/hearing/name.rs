//! Finds the host's name in a transcript, however the transcription has spelt it.

use crate::domain::text::{pattern, plain_words};
use crate::domain::words::list;
use crate::script::is_common;

/// A name with fewer consonants than this sounds like too many other words.
const MIN_CONSONANTS: usize = 3;

/// One word of a transcript, as `plain_words` gives it.
#[derive(Debug)]
pub struct Word {
    pub plain: String,
    /// Punctuation follows it, or nothing does.
    pub ends_clause: bool,
}

/// Where the name stands among the words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub span: std::ops::Range<usize>,
    /// It opens a clause, perhaps after a word such as "hey".
    pub opens: bool,
    pub closes: bool,
}

pub fn words(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    for token in text.split_whitespace() {
        words.extend(plain_words(token).into_iter().map(|plain| Word { plain, ends_clause: false }));
        if let Some(last) = words.last_mut() {
            last.ends_clause = token.ends_with([',', '.', '?', '!', ':', ';', '…', '-', '—']);
        }
    }
    if let Some(last) = words.last_mut() {
        last.ends_clause = true;
    }
    words
}

/// A name as it is spelt counts anywhere. One that only sounds alike counts where a name would be called.
pub fn mentions(words: &[Word], names: &[String]) -> Vec<Mention> {
    let mut found: Vec<Mention> = Vec::new();
    for name in names.iter().map(|name| plain_words(name)).filter(|name| !name.is_empty()) {
        // A name may be heard as more words than it has: "gas town".
        let spans =
            (0..words.len()).flat_map(|start| (1..=name.len() + 1).map(move |length| start..start + length));
        for span in spans.filter(|span| span.end <= words.len()) {
            let before = words[..span.start].last();
            let opens = before.is_none_or(|word| word.ends_clause || list("hearing.calls").has(&word.plain));
            let mention = Mention { opens, closes: words[span.end - 1].ends_clause, span };
            let is_new = found.iter().all(|known| known.span.start != mention.span.start);
            if is_new && is_the_name(&words[mention.span.clone()], &name.concat(), &mention) {
                found.push(mention);
            }
        }
    }
    found
}

fn is_the_name(words: &[Word], name: &str, at: &Mention) -> bool {
    let heard: String = words.iter().map(|word| word.plain.as_str()).collect();
    let is_set_apart = at.opens && at.closes;
    if heard == name {
        // A host may be called Echo or Shadow, and so may things in the game.
        return !is_common(name) || at.opens || at.closes;
    }
    let is_everyday = words.iter().all(|word| is_common(&word.plain));
    let is_split = words[..words.len() - 1].iter().any(|word| word.ends_clause);
    if is_split || (is_everyday && (!is_set_apart || words.len() == 1)) {
        return false;
    }
    let spelling = strsim::normalized_levenshtein(&heard, name);
    let (sounds, own) = (consonants(&heard), consonants(name));
    if sounds != own {
        let is_near =
            own.len() > MIN_CONSONANTS && strsim::generic_levenshtein(&sounds, &own) == 1 && words.len() == 1;
        let is_called = (spelling >= 0.55 && is_set_apart) || (spelling >= 0.65 && (at.opens || at.closes));
        return (is_near && is_called) || (spelling >= 0.8 && is_set_apart);
    }
    if own.len() < MIN_CONSONANTS {
        return spelling >= 0.6 && is_set_apart;
    }
    spelling >= 0.8 || (spelling >= 0.5 && (at.opens || at.closes)) || (spelling >= 0.3 && is_set_apart)
}

/// A word's consonants, with those that a transcription confuses made alike.
fn consonants(word: &str) -> Vec<char> {
    let spellings = [
        ("tion", "Sn"),
        ("sh", "S"),
        ("ch", "S"),
        ("ph", "f"),
        ("ng", "n"),
        ("ce", "s"),
        ("ci", "s"),
        ("x", "ks"),
    ];
    let word = spellings.iter().fold(word.to_owned(), |word, (written, said)| word.replace(written, said));
    // Many accents drop an r that no vowel follows.
    let word = pattern!("r([^aeiouy]|$)").replace_all(&word, "$1");
    let alike = |letter| match letter {
        'g' | 'c' | 'q' => 'k',
        'd' => 't',
        'b' => 'p',
        'z' => 's',
        'v' => 'f',
        'm' => 'n',
        other => other,
    };
    let mut letters: Vec<char> = word.chars().map(alike).collect();
    letters.dedup();
    letters.retain(|letter| !"aeiouyhw".contains(*letter));
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(name: &str, text: &str) -> bool {
        !mentions(&words(text), &[name.to_owned()]).is_empty()
    }

    #[test]
    fn a_name_is_found_by_its_sound_and_other_words_are_not_taken_for_it() {
        for text in [
            "Gaston, hello",
            "ok gas town what now",
            "Any idea, Gustin?",
            "Caston, look",
            "hey Gastone",
            "Gaster, look",
            "so, gastern, which?",
        ] {
            assert!(names("Gaston", text), "{text}");
        }
        for text in [
            "Good question.",
            "Faster, faster!",
            "It is a custom map",
            "he keeps casting fire",
            "I need gas to go on",
        ] {
            assert!(!names("Gaston", text), "{text}");
        }
        assert!(names("Zoë", "Zoey, are you there?") && !names("Zoë", "So, are you there?"));
        assert!(names("Shadow", "Shadow, help") && !names("Shadow", "a shadow moved there"));
        assert!(names("Mr Bolt", "thanks mr. bolt") && names("Marguerite", "Margaret, what now?"));
    }
}
