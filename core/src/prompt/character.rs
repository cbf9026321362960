//! Reads the files of a host's character that are not templates: its examples, topics and flourishes.

use std::collections::BTreeMap;

use super::TemplateError;
use crate::domain::Message;

/// Parses `examples.md`. Lines that start with `>` are shown to the host, and the lines after them are the reply.
pub(super) fn examples_in(text: &str) -> Result<Vec<Message>, TemplateError> {
    let mistake = |line, problem: &str| TemplateError {
        file: "examples.md".to_owned(),
        line,
        problem: problem.to_owned(),
    };
    let mut messages = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()) {
        match (line.strip_prefix('>').map(str::trim), messages.last_mut()) {
            (Some(more), Some(Message::User(text))) => *text = format!("{text}\n{more}"),
            (Some(shown), _) => messages.push(Message::User(shown.to_owned())),
            (None, Some(Message::Assistant { text, .. })) => *text = format!("{text} {line}"),
            (None, Some(_)) => messages.push(Message::assistant(line.to_owned())),
            (None, None) => {
                return Err(mistake(Some(number), "start with a message, on a line that begins with >"));
            }
        }
    }
    match messages.last() {
        Some(Message::User(_)) => {
            Err(mistake(None, "the last message has no reply; write one on the line below it"))
        }
        _ => Ok(messages),
    }
}

/// Parses `flourishes.md`: a list of remarks under a `##` heading for each kind of support.
pub(super) fn flourishes_in(text: &str) -> BTreeMap<String, Vec<String>> {
    let sections = text.split("##").filter_map(|section| section.split_once('\n'));
    sections.map(|(kind, remarks)| (kind.trim().to_lowercase(), list_in(remarks))).collect()
}

/// The lines of a list, without their bullets or numbers, and each only once.
pub(super) fn list_in(text: &str) -> Vec<String> {
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with('#'));
    let mut items: Vec<String> = Vec::new();
    for line in lines {
        let numbered = line.split_once(". ").filter(|(number, _)| number.parse::<u32>().is_ok());
        let item = numbered.map_or(line, |(_, item)| item).trim_start_matches(['-', '*', '•', ' ']);
        if !item.is_empty() && !items.iter().any(|known| known.eq_ignore_ascii_case(item)) {
            items.push(item.to_owned());
        }
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn topics_are_read_however_they_are_listed() {
        assert_eq!(list_in("# Topics\n- owls\n\n* Owls\n2. tea\n 1984 \n"), ["owls", "tea", "1984"]);
    }

    #[test]
    fn examples_are_pairs_of_a_message_and_a_reply() {
        let pair = [
            Message::User("Ana: \"hi\"\n(A note.)".to_owned()),
            Message::assistant("Hello. Sit down.".to_owned()),
        ];
        assert_eq!(examples_in("\n>Ana: \"hi\"\n > (A note.)\n\nHello.\nSit down.").unwrap(), pair);
        assert_eq!(examples_in("\nHello.").unwrap_err().line, Some(2));
        assert!(examples_in("> Ana: \"hi\"").unwrap_err().problem.contains("no reply"));
    }
}
