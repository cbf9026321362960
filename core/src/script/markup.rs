//! Strips from a model's text what is not meant for the ear: markdown, emoji, stage directions, reasoning and tool JSON.
//! A mark that only looks like the start of one of these, as in "x<y" or ":-{", takes no word with it.

use super::header::{self, Header};
use super::{listed, pattern};
use crate::domain::text::{REASONING_MARKS, is_invisible, is_pictograph, plain_words};
use crate::domain::words::list;

/// An opening mark that is not closed within this many bytes is not treated as markup.
const MAX_SPAN: usize = 240;

#[derive(Debug, PartialEq)]
pub enum Plain {
    Char(char),
    /// Models answer two people by writing a second header.
    Header(Header),
    /// What follows is the model playing someone else.
    End,
}

/// What to do with the start of the pending text.
enum Step {
    Wait,
    Keep,
    Drop(usize),
    /// Replaces this many bytes. The replacement is then stripped too.
    Rewrite(usize, String),
    Header(usize, Header),
    End,
}

#[derive(Debug, Default)]
pub struct Stripper {
    pending: String,
    /// The last character let through that was not a space.
    last_mark: Option<char>,
    in_word: bool,
    in_line: bool,
    /// A person's text has no markup: only its line breaks and HTML entities are read.
    from_a_model: bool,
}

/// A model's whole text, as it may be said.
pub fn without_markup(text: &str) -> String {
    let mut stripper = Stripper::for_a_model();
    let mut plain: Vec<Plain> = text.chars().flat_map(|c| stripper.push(c)).collect();
    plain.extend(stripper.finish());
    let own_part = plain.into_iter().take_while(|item| *item != Plain::End);
    own_part.filter_map(|item| if let Plain::Char(c) = item { Some(c) } else { None }).collect()
}

impl Stripper {
    pub fn for_a_model() -> Self {
        Self { from_a_model: true, ..Self::default() }
    }

    pub fn push(&mut self, c: char) -> Vec<Plain> {
        self.pending.push(c);
        self.drain(false)
    }

    pub fn finish(&mut self) -> Vec<Plain> {
        self.drain(true)
    }

    fn drain(&mut self, ended: bool) -> Vec<Plain> {
        let mut plain = Vec::new();
        while let Some(first) = self.pending.chars().next() {
            match self.step(first, ended) {
                Step::Wait => break,
                Step::Keep => {
                    self.pending.remove(0);
                    plain.extend(self.keep(first).into_iter().map(Plain::Char));
                }
                Step::End => {
                    self.pending.clear();
                    plain.push(Plain::End);
                }
                Step::Drop(bytes) => self.pending.replace_range(..bytes, ""),
                Step::Rewrite(bytes, text) => self.pending.replace_range(..bytes, &text),
                Step::Header(bytes, header) => {
                    self.pending.replace_range(..bytes, "");
                    plain.push(Plain::Header(header));
                }
            }
        }
        plain
    }

    fn keep(&mut self, c: char) -> Vec<char> {
        self.in_word = c.is_alphanumeric() || c == '_';
        if c == '\n' {
            self.in_line = false;
            // A list item or a title has no full stop of its own.
            let unfinished = self.last_mark.is_some_and(char::is_alphanumeric);
            if unfinished {
                self.last_mark = Some('.');
                return vec!['.', ' '];
            }
        }
        if c.is_whitespace() {
            return vec![' '];
        }
        self.in_line = true;
        self.last_mark = Some(c);
        vec![c]
    }

    fn step(&self, first: char, ended: bool) -> Step {
        let text = self.pending.as_str();
        if first == '&' {
            return entity(text, ended);
        }
        if !self.from_a_model {
            return if first.is_control() && !first.is_whitespace() {
                Step::Drop(first.len_utf8())
            } else {
                Step::Keep
            };
        }
        if let Some(step) = reasoning(text, ended) {
            return step;
        }
        if !self.in_line && self.last_mark.is_some() {
            if is_anothers_line(text) {
                return Step::End;
            }
            if !ended && pattern!(r"^[#(]\d{0,2}$|^\*{0,2}[\pL\d_]{1,25}\*{0,2} ?(: ?)?$").is_match(text) {
                return Step::Wait;
            }
        }
        if !self.in_line {
            if let Some(bullet) = pattern!(r"^([-*+•>]|#{1,6}|[0-9]{1,2}[.)]) ").find(text) {
                // On the first line, "42. " is an answer rather than a list.
                if self.last_mark.is_some() || !first.is_ascii_digit() || text.starts_with("1. ") {
                    return Step::Drop(bullet.end());
                }
            } else if !ended && pattern!(r"^([-*+•>]|#{1,6}|[0-9]{1,2}[.)]?)$").is_match(text) {
                return Step::Wait;
            }
        }
        match first {
            // A model may imitate the prompt and go on with `#2 Bob: "…"`, even on the same line.
            '#' if pattern!(r#"^#\d{1,2} [\pL\d_]{1,25} ?: ["“«]"#).is_match(text) => Step::End,
            '#' if !ended && pattern!(r"^#(\d{1,2}( [\pL\d_]{0,25} ?(: ?)?)?)?$").is_match(text) => {
                Step::Wait
            }
            '<' => tag(text, self.in_word, ended),
            '{' => json(text, ended),
            '`' => code(text, ended),
            // An index belongs to its word, as in "list[0]". Any other number there is a citation.
            '[' if self.in_word && pattern!(r"^\[[0ijkn]\]").is_match(text) => {
                Step::Rewrite(3, text[..3].to_owned())
            }
            '[' => bracket(text, ended),
            '(' => self.parenthesis(text, ended),
            '_' if self.in_word => Step::Keep,
            '*' | '_' => self.emphasis(text, first, ended),
            '|' => Step::Rewrite(1, " ".to_owned()),
            c if c.is_whitespace() => Step::Keep,
            c if c.is_control() || is_invisible(c) => Step::Drop(c.len_utf8()),
            // A space takes the sign's place, so that the words on either side of it stay apart.
            c if "~]\\".contains(c) || is_pictograph(c) => {
                Step::Rewrite(c.len_utf8(), if self.in_word { " " } else { "" }.to_owned())
            }
            _ => Step::Keep,
        }
    }

    fn between_sentences(&self) -> bool {
        !self.in_line || self.last_mark.is_none_or(|c| ".!?…:".contains(c))
    }

    fn parenthesis(&self, text: &str, ended: bool) -> Step {
        let Some(close) = text.find(')') else {
            return wait_or(text, ended, Step::Drop(1));
        };
        let inside = &text[1..close];
        let bare = self.between_sentences() && !inside.ends_with(['.', '!', '?']);
        let aside = pattern!(format!(r"^\s*{}\s*:", list("markup.notes").any())).is_match(inside);
        if bare || aside || names_an_action(inside) { Step::Drop(close + 1) } else { Step::Keep }
    }

    fn emphasis(&self, text: &str, mark: char, ended: bool) -> Step {
        let body = text.trim_start_matches(mark);
        let marks = text.len() - body.len();
        let after_number = self.last_mark.is_some_and(|c| c.is_ascii_digit());
        if mark == '*'
            && marks == 1
            && after_number
            && body.trim_start().starts_with(|c: char| c.is_ascii_digit())
        {
            return Step::Rewrite(1, "×".to_owned());
        }
        if body.trim_start().is_empty() {
            return wait_or(text, ended, Step::Drop(marks));
        }
        if self.in_word || !body.starts_with(|c: char| c.is_alphanumeric() || "(\"“«".contains(c)) {
            return Step::Drop(marks);
        }
        let Some(close) = body.find(mark) else {
            return wait_or(text, ended, Step::Drop(marks));
        };
        let inside = &body[..close];
        let closed = body[close..].trim_start_matches(mark);
        let Some(next) = closed.trim_start().chars().next().or(ended.then_some('A')) else {
            return wait_or(text, ended, Step::Drop(marks));
        };
        // "*Dune* is long" and "*Never*, he said" run on into their sentence; a stage direction stands alone.
        let alone = marks == 1 && self.between_sentences() && next.is_uppercase();
        let like_a_verb = inside.starts_with(char::is_lowercase)
            || inside
                .split_whitespace()
                .next()
                .is_some_and(|word| inside.contains(' ') && word.ends_with('s'));
        let span = text.len() - closed.len();
        let direction =
            (alone && like_a_verb) || (names_an_action(inside) && (alone || !runs_on(inside, next)));
        if direction { Step::Drop(span) } else { Step::Rewrite(span, inside.to_owned()) }
    }
}

/// Whether a line opens as someone else's speech: `#2 Bob: …`, `User: …` or `Bob: "…"`.
fn is_anothers_line(text: &str) -> bool {
    pattern!(format!(
        r#"^(#\d{{1,2}} |\(\d{{1,2}}\)|\*{{0,2}}{}\*{{0,2}} ?:|[\pL\d_]{{1,25}} ?: ["“«„])"#,
        list("markup.speakers").any()
    ))
    .is_match(text)
}

/// What to do with text that starts with a reasoning mark such as `<think>`. `None` if it does not.
fn reasoning(text: &str, ended: bool) -> Option<Step> {
    if !text.starts_with(['<', '[']) {
        return None;
    }
    let lower = text.to_ascii_lowercase();
    REASONING_MARKS.iter().find_map(|(open, close)| {
        if lower.starts_with(open) || lower.starts_with(close) {
            Some(drop_until(lower.find(close).map(|at| at + close.len()), text, ended))
        } else {
            (!ended && (open.starts_with(&lower) || close.starts_with(&lower))).then_some(Step::Wait)
        }
    })
}

/// Whether an emphasised action verb is plain speech, because its sentence goes on: "It *takes* time".
fn runs_on(inside: &str, next: char) -> bool {
    next.is_lowercase() && listed("takes lights raises rolls waves taps clears beat pause static", inside)
}

fn names_an_action(inside: &str) -> bool {
    let words = plain_words(inside);
    let opens_softly = |word: &String| word.ends_with("ly") || list("markup.before_an_action").has(word);
    words
        .iter()
        .find(|word| list("markup.actions").has(word) || !opens_softly(word))
        .is_some_and(|word| list("markup.actions").has(word))
}

fn wait_or(text: &str, ended: bool, otherwise: Step) -> Step {
    if ended || text.len() > MAX_SPAN { otherwise } else { Step::Wait }
}

/// Drops up to `end`. What is never closed is dropped whole.
fn drop_until(end: Option<usize>, text: &str, ended: bool) -> Step {
    end.or(ended.then_some(text.len())).map_or(Step::Wait, Step::Drop)
}

fn entity(text: &str, ended: bool) -> Step {
    match pattern!(r"^&#?[A-Za-z0-9]{1,10};").find(text).map(|found| found.as_str()) {
        Some(written) => match html_escape::decode_html_entities(written) {
            decoded if decoded == written => Step::Keep,
            decoded => Step::Rewrite(written.len(), decoded.into_owned()),
        },
        None if !ended && pattern!(r"^&#?[A-Za-z0-9]{0,10}$").is_match(text) => Step::Wait,
        None => Step::Keep,
    }
}

fn tag(text: &str, in_word: bool, ended: bool) -> Step {
    let hidden = pattern!(r"(?i)^<(think|thinking|thought|reasoning|tool_call|function)([= ][^>]*)?>");
    if let Some(found) = hidden.captures(text) {
        let close = format!("</{}>", found[1].to_ascii_lowercase());
        return drop_until(text.to_ascii_lowercase().find(&close).map(|at| at + close.len()), text, ended);
    }
    // What follows an end-of-turn token is the model playing someone else.
    if pattern!(r"^(<\|(im_end|im_start|eot_id|end|endoftext|end_of_text|user)\|>|<end_of_turn>|</s>)")
        .is_match(text)
    {
        return drop_until(None, text, ended);
    }
    if let Some(link) = pattern!(r"^<(https?://[^<>\s]+)>").captures(text) {
        return Step::Rewrite(link[0].len(), link[1].to_owned());
    }
    if !in_word && text.starts_with("<3") {
        return match text[2..].chars().next() {
            None if !ended => Step::Wait,
            Some('0'..='9') => Step::Keep,
            _ => Step::Drop(2),
        };
    }
    if let Some(found) = pattern!(r"^<[/|A-Za-z][^<>\n]*>").find(text) {
        return if is_a_tag(found.as_str(), in_word) { Step::Drop(found.end()) } else { Step::Keep };
    }
    if pattern!(r"^<([/|A-Za-z][^<>\n]*)?$").is_match(text) {
        wait_or(text, ended, Step::Keep)
    } else {
        Step::Keep
    }
}

/// Whether the text between two angle brackets is markup, unlike that of `Vec<T>` or of "x<y, and y>z".
fn is_a_tag(text: &str, in_word: bool) -> bool {
    let is_certain = pattern!(r"^<([/|]\S*|\S+[|/]|(?i:b|i|u|p|br|em|strong|sub|sup) ?/?)>$").is_match(text);
    let is_well_formed = pattern!(r#"^<[\w:-]+( +[\w:-]+=("[^"]*"|'[^']*'|\S+))* ?/?>$"#).is_match(text);
    is_certain || (!in_word && (is_well_formed || names_an_action(text)))
}

fn json(text: &str, ended: bool) -> Step {
    match text[1..].trim_start().chars().next() {
        None => return wait_or(text, ended, Step::Keep),
        Some('"' | '\'' | '{' | '}') => {}
        Some(_) => return Step::Keep,
    }
    let mut depth = 0;
    let mut quoted = false;
    let mut escaped = false;
    let end = text.char_indices().find_map(|(at, c)| {
        match c {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '"' => quoted = !quoted,
            '{' if !quoted => depth += 1,
            '}' if !quoted => depth -= 1,
            _ => {}
        }
        (depth == 0).then_some(at + c.len_utf8())
    });
    drop_until(end, text, ended)
}

fn code(text: &str, ended: bool) -> Step {
    match text.strip_prefix("```") {
        Some(block) => drop_until(block.find("```").map(|at| at + 6), text, ended),
        None if !ended && "``".starts_with(text) => Step::Wait,
        None => Step::Drop(1),
    }
}

fn bracket(text: &str, ended: bool) -> Step {
    let Some(close) = text.find(']') else {
        // A reply may be cut off inside a header or a stage direction. The "[" of ":[" is followed by a space.
        let is_cut_off = ended && pattern!(r"^\[\w[^.!?]{0,40}$").is_match(text);
        return wait_or(text, ended, Step::Drop(if is_cut_off { text.len() } else { 1 }));
    };
    let inside = &text[1..close];
    let after = &text[close + 1..];
    if let Some(header) = header::parse(inside) {
        return Step::Header(close + 1, header);
    }
    if after.starts_with('(') {
        return match after.find(')') {
            Some(end) => Step::Rewrite(close + end + 2, inside.to_owned()),
            None => wait_or(text, ended, Step::Rewrite(text.len(), inside.to_owned())),
        };
    }
    if after.is_empty() && !ended { Step::Wait } else { Step::Drop(close + 1) }
}
