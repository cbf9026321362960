//! Reads a reply that has come whole, such as a character's line. A streamed one goes through `filter`.

use super::header::{Header, Opening, Target};
use super::{pattern, spoken};
use crate::domain::text::{after_reasoning, plain_words};

/// Splits a complete reply into the line numbers that its header names, its attitude, and its text.
pub fn read_reply(reply: &str) -> (Vec<usize>, Option<String>, String) {
    let mut opening = Opening::default();
    match reply.char_indices().find_map(|(at, c)| Some((opening.push(c)?, at + 1))) {
        Some((Header::Speak { to, attitude }, end)) => {
            let numbers = to
                .iter()
                .filter_map(|target| if let Target::Number(number) = target { Some(*number) } else { None });
            (numbers.collect(), attitude, reply[end..].trim().to_owned())
        }
        Some((Header::Silent, _)) => Default::default(),
        None => (Vec::new(), None, after_reasoning(reply).trim().to_owned()),
    }
}

/// A character's own words: without the label that models put before them, or the lines that they write for others.
pub fn own_words(name: &str, reply: &str) -> String {
    let label = pattern!(r"^[\s*_]*([^:：.!?,\n]{1,40}?)[\s*_]*[:：][\s*_]*");
    let text = read_reply(reply).2;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.next().unwrap_or_default();
    let is_own = label.captures(first).is_some_and(|found| {
        let written = plain_words(&found[1]);
        plain_words(name).ends_with(&written)
    });
    let first = if is_own { label.replace(first, "") } else { first.into() };
    let text = std::iter::once(&*first)
        .chain(lines.take_while(|line| !label.is_match(line)))
        .collect::<Vec<_>>()
        .join(" ");
    // Of «"Come," she said softly», only what stands in quotes is the character's.
    if pattern!(r#"["”»],? (s?he|they|I|the \w+) (said|asked|replied|whispered|muttered|cried)|(said|replied|whispered|and (say|reply|whisper|ask)|\. I (say|reply|whisper|ask))[^"“.]{0,30}[,:] ["“]"#).is_match(&text) {
        let quotes = pattern!(r#"["“«]\s*([^"“”«»]+?),?\s*(["”»]|$)"#).captures_iter(&text);
        return quotes.map(|quote| spoken::punctuate(quote[1].to_owned(), true)).collect::<Vec<_>>().join(" ");
    }
    // A model that is stopped at the end of a sentence has not closed its quotes.
    pattern!(r#"^(I (would )?say[,:] )?["“«]\s*(?<words>[^"“”«»]*?)\s*["”»]?$"#)
        .replace(text.trim(), "$words")
        .into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_character_speaks_only_its_own_words() {
        let read = |reply| super::own_words("The Fairy", reply);
        assert_eq!(read("[to: all] **Fairy**: « Come at dawn. »\nThe Queen: No."), "Come at dawn.");
        assert_eq!(
            read("Her eyes shone. \"It is late,\" she said softly. \"Go home!\""),
            "It is late. Go home!"
        );
        assert_eq!(read("I would say, \"Go home."), "Go home.");
        assert_eq!(
            read("Listen: it is late.\nGo home.\nTour 2 — Reine : non."),
            "Listen: it is late. Go home."
        );
    }
}
