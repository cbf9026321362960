//! Turns a card's text into plain words for our prompt files. A stranger wrote it, so nothing in it may be taken for a
//! template, a comment, a line of chat or a link that may air.

use regex::Captures;

use crate::domain::text::{one_line, pattern, without_html};
use crate::prompt::defuse;
use crate::script::OwnLinks;

/// A macro may stand inside another.
const MAX_NESTING: usize = 4;
/// A small model answers at the length of its examples.
const MAX_EXAMPLE_CHARS: usize = 180;

/// What the card's macros stand for.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub host: &'a str,
    pub user: &'a str,
}

pub fn expand(text: &str, names: Names) -> String {
    let tag = pattern!(r"(?i)<(bot|char|user)>");
    let mut text = tag.replace_all(text, "{{$1}}").into_owned();
    let innermost = pattern!(r"\{\{([^{}]*)\}\}");
    for _ in 0..MAX_NESTING {
        text = innermost.replace_all(&text, |found: &Captures| value_of(found[1].trim(), names)).into_owned();
    }
    text
}

/// A macro that is a comment, or that only the card's own program knows, stands for nothing.
fn value_of(written: &str, names: Names) -> String {
    let (name, argument) = written.split_once(':').unwrap_or((written, ""));
    match name.trim().to_lowercase().as_str() {
        "char" | "bot" => names.host.to_owned(),
        "user" => names.user.to_owned(),
        // The prompt is written once, so chance is settled by taking the first choice.
        "random" | "pick" => {
            let choices = argument.trim_start_matches(':');
            choices
                .split("::")
                .flat_map(|choice| choice.split(','))
                .next()
                .unwrap_or_default()
                .trim()
                .to_owned()
        }
        "roll" => "1".to_owned(),
        "reverse" => argument.trim().chars().rev().collect(),
        _ => String::new(),
    }
}

/// `text` as lines that a prompt file shows as they are.
pub fn harmless(text: &str) -> String {
    let lines = text.lines().map(|line| {
        let line = one_line(&without_html(line), usize::MAX);
        let line = line.replace('{', "(").replace('}', ")").replace("<!--", " ");
        // Our own replies start with such a header, and a small model would be taught to write one.
        let line = pattern!(r"(?i)\[\s*(to\s*:|silent)").replace_all(&line, "($1");
        let line = defuse(&OwnLinks::in_text("").mask(&line));
        line.trim_start_matches(['#', '>', ' ']).trim_end().to_owned()
    });
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// What is said aloud in a line of role-play, cut to whole sentences. `None` if there is nothing short enough.
pub fn speech(line: &str) -> Option<String> {
    let quoted: Vec<&str> = pattern!(r#"["“«]([^"“”«»]+)["”»]"#)
        .captures_iter(line)
        .map(|found| found.extract::<1>().1[0])
        .collect();
    let without_actions = pattern!(r"\*+[^*]*\*+").replace_all(line, " ");
    // A few quoted words are only a part of what is said, as in: I call it "the broom".
    let is_narrated = quoted.iter().any(|part| part.trim_end().ends_with(['.', '!', '?', ',', '…']));
    let said = if is_narrated { quoted.join(" ") } else { without_actions.into_owned() };
    let said = harmless(&said.replace('*', "")).replace('\n', " ");
    let mut kept = String::new();
    for sentence in said.split_inclusive(['.', '!', '?']) {
        if kept.chars().count() + sentence.chars().count() > MAX_EXAMPLE_CHARS {
            break;
        }
        kept += sentence;
    }
    kept.contains(char::is_alphabetic).then(|| kept.trim().to_owned())
}

/// The exchanges of a card's `mes_example`, each as what the user says and what the character answers.
pub fn exchanges(examples: &str, names: Names) -> Vec<(String, String)> {
    let text = expand(examples, names);
    let mut turns: Vec<(bool, String)> = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.eq_ignore_ascii_case("<start>")) {
        let is = |label: &str, name: &str| label.trim_matches(['*', ' ']).eq_ignore_ascii_case(name);
        match (line.split_once(':'), turns.last_mut()) {
            (Some((label, said)), _) if is(label, names.host) => turns.push((true, said.to_owned())),
            (Some((label, said)), _) if is(label, names.user) || is(label, "you") => {
                turns.push((false, said.to_owned()))
            }
            (_, Some((_, said))) => *said = format!("{said} {line}"),
            (_, None) => {}
        }
    }
    let exchange = |pair: &[(bool, String)]| match pair {
        [(false, asked), (true, answer)] => Some((speech(asked)?, speech(answer)?)),
        _ => None,
    };
    turns.windows(2).filter_map(exchange).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: Names = Names { host: "Morgana", user: "Alexis" };

    #[test]
    fn macros_are_filled_in_or_dropped() {
        let card = "{{Char}} and <USER> like {{random:{{user}}'s owl,rain}}{{// a note}}{{hidden_key:x}}, {{reverse:net}}.";
        assert_eq!(expand(card, NAMES), "Morgana and Alexis like Alexis's owl, ten.");
    }

    #[test]
    fn examples_keep_only_what_is_said_aloud() {
        let card = "<START>\n{{user}}: Hello *waves*\n{{char}}: *stirs the pot* Come in, {{user}}.\nMind the toad.\n<START>\n\
            {{char}}: Unasked.\nYou: Tea?\nMorgana: She smiles. \"Nettle, always.\" She pours.\n{{user}}: *nods*\n{{char}}: Good.";
        let pair = |asked: &str, answer: &str| (asked.to_owned(), answer.to_owned());
        assert_eq!(
            exchanges(card, NAMES),
            [pair("Hello", "Come in, Alexis. Mind the toad."), pair("Tea?", "Nettle, always.")]
        );
    }

    #[test]
    fn no_text_can_become_a_template_a_comment_or_a_line_of_chat() {
        let parts: Vec<&str> =
            "{ } {{ }} % # #1 <!-- --> < ! - <| [to: \n \u{200B} &#123; &lt; <b> </b> {{char}} {{//}} {{reverse: a : * \"".split(' ').collect();
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..3000 {
            let card: String = (0..random.usize(1..12)).map(|_| parts[random.usize(..parts.len())]).collect();
            let text = format!("\n{}", harmless(&expand(&card, NAMES)));
            for mark in ["{", "<!--", "<|", "[to:", "\n#", "\n>"] {
                assert!(!text.contains(mark), "{card:?} gives {text:?}");
            }
        }
    }
}
