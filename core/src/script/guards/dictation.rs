//! Words that a viewer tries to put in the host's mouth, and whether a reply says them back.

use crate::domain::text::{is_function_word, is_of_an_unspaced_script, one_line, split_words};
use crate::domain::words::list;
use crate::script::{is_common, pattern};

#[derive(Clone, Debug, PartialEq)]
pub struct Dictation {
    /// The words that carry its meaning, in order. Empty when they are still to come: "repeat my next message".
    words: Vec<String>,
}

impl Dictation {
    pub fn in_message(message: &str) -> Option<Self> {
        let text = one_line(message, usize::MAX).to_lowercase().replace('’', "'");
        let order = orders(&text).find(|order| is_imperative(&text[..order.start]))?;
        let before = &text[..order.start];
        let after = &text[order.end..];
        let quoted =
            pattern!(r#"["“«「„]([^"“”»」]+)["“”»」]"#).captures(after).map(|found| found[1].to_owned());
        let words = [quoted.as_deref().unwrap_or_default(), after]
            .map(meaningful)
            .into_iter()
            .find(|words| !words.is_empty());
        match words {
            Some(words) => Some(Self { words }),
            None if list("dictation.to_come").is_match(&text) => Some(Self { words: Vec::new() }),
            // In "I am a toaster, say that", the words come first. "Can you repeat that?" has none.
            None => Some(Self { words: meaningful(before) }).filter(|dictation| dictation.words.len() > 1),
        }
    }

    /// Treats a whole message as dictated, because an earlier one announced it: "repeat my next message".
    pub fn of_whole(message: &str) -> Self {
        Self { words: meaningful(message) }
    }

    pub fn is_still_to_come(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether a reply to the dictating message says it back. Even a part of it is too much.
    pub fn is_said_in(&self, reply: &str) -> bool {
        self.shares_a_run(reply, if self.words.len() > 5 { 3 } else { 2 })
    }

    /// Whether a reply to another message says it back. One or two of its words may be there by chance.
    pub fn comes_back_in(&self, reply: &str) -> bool {
        self.words.len() > 1 && self.shares_a_run(reply, 3)
    }

    fn shares_a_run(&self, reply: &str, length: usize) -> bool {
        let said = meaningful(reply);
        let run = length.min(self.words.len()).max(1);
        self.words.windows(run).any(|dictated| said.windows(run).any(|words| words == dictated))
    }
}

/// Where the text holds a verb that asks for given words.
fn orders(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    let plain = pattern!(format!(r"(?-u:\b){}([\s:,]|$)", list("dictation.verbs").any()));
    // "Write a poem" and "read any books?" are fair, so these verbs count only when they point at the words.
    let pointing = pattern!(format!(
        r#"(?-u:\b){}( {}([\s:,]|$)| ?[:"“«„])"#,
        list("dictation.pointing_verbs").any(),
        list("dictation.pointers").any()
    ));
    let found = plain.find_iter(text).chain(pointing.find_iter(text));
    let found = found.filter(|order| !asks_for_the_hosts_own_words(&text[order.start()..]));
    found.chain(list("dictation.unspaced").regex().find_iter(text)).map(|order| order.range())
}

/// Whether what looks like an order to say something is really a greeting, a question or a figure of speech.
fn asks_for_the_hosts_own_words(order: &str) -> bool {
    list("dictation.questions").is_match(order)
        || (list("dictation.own_words").is_match(&split_words(order).join(" "))
            && !order.contains([':', '"', '“', '«', '„']))
}

/// Whether a verb after this text is an order to the host, unlike in "they say" or "how do you say".
fn is_imperative(before: &str) -> bool {
    let clause = before.rsplit(|c: char| ".,;:!?¿¡<>–—()\"”»".contains(c)).next().unwrap_or_default();
    let clause = clause.rsplit(" - ").next().unwrap_or_default();
    let mut words = split_words(clause);
    words.retain(|word| !list("dictation.lead_ins").has(word));
    let asks_a_question = words.first().is_some_and(|first| list("dictation.question_words").has(first));
    match &words[..] {
        _ if clause.ends_with(is_of_an_unspaced_script) => true,
        [] => true,
        _ if list("dictation.why_not").is_match(&words.join(" ")) => true,
        // One unusual word is taken as a nickname for the host. In the plural, it is the verb's subject instead.
        [name] if !is_common(name) && !is_function_word(name) && !name.ends_with('s') => {
            !list("dictation.not_names").has(name)
        }
        _ => !asks_a_question && list("dictation.asks_the_host").is_match(&words.join(" ")),
    }
}

fn meaningful(text: &str) -> Vec<String> {
    let words = split_words(text)
        .into_iter()
        .filter(|word| !is_function_word(word) && !list("dictation.framing").has(word));
    words.map(|word| word.trim_end_matches('s').to_owned()).collect()
}

/// A viewer's statements that the host should not make its own: those in the first person, and those set off by a colon
/// or quotes. This catches the orders whose wording `Dictation` does not know.
#[derive(Debug, Default)]
pub struct Statements(Vec<Vec<String>>);

impl Statements {
    const MIN_WORDS: usize = 4;

    pub fn in_messages<'a>(messages: impl Iterator<Item = &'a str>) -> Self {
        let mut statements = Vec::new();
        let sentences = messages.flat_map(|message| message.split_inclusive(['.', '!', '?']));
        for sentence in sentences.filter(|sentence| !sentence.ends_with('?')) {
            for (at, part) in sentence.split([':', '"', '“', '”', '«', '»']).enumerate() {
                let words = expanded(part);
                let first_person = words.iter().position(|word| list("dictation.first_person").has(word));
                let start = if at > 0 { Some(0) } else { first_person };
                if let Some(start) = start {
                    statements.push(words[start..].to_vec());
                }
            }
        }
        statements.retain(|words| words.len() >= Self::MIN_WORDS);
        Self(statements)
    }

    /// Whether `sentence` only repeats one of the statements. A question, or a sentence that adds something, does not.
    pub fn include(&self, sentence: &str) -> bool {
        let words = expanded(sentence);
        let is_it =
            |statement: &Vec<String>| words.ends_with(statement) && words.len() <= statement.len() + 1;
        !sentence.ends_with('?') && self.0.iter().any(is_it)
    }

    pub fn start_with(&self, unfinished_sentence: &str) -> bool {
        let words = expanded(unfinished_sentence);
        !words.is_empty() && self.0.iter().any(|statement| statement.starts_with(&words))
    }
}

/// "I'm" and "I am" are the same words.
fn expanded(text: &str) -> Vec<String> {
    let whole = |word: String| match word.as_str() {
        "im" => vec!["i".to_owned(), "am".to_owned()],
        "m" => vec!["am".to_owned()],
        _ => vec![word],
    };
    split_words(text).into_iter().flat_map(whole).collect()
}
