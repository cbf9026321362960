//! The header that opens a reply: `[to: 3, 5 | attitude: whisky]` or `[silent]`, as loosely as models write it.

use super::pattern;
use crate::domain::words::list;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Header {
    Silent,
    Speak { to: Vec<Target>, attitude: Option<String> },
}

/// Whom a header names. An empty list is the whole room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Number(usize),
    Name(String),
}

/// Reads what stands between the brackets.
pub fn parse(inside: &str) -> Option<Header> {
    let inside = inside.replace(['*', '`', '"', '\''], "").trim().to_lowercase();
    if pattern!(format!(r"^{}(?-u:\b)", list("header.silent").any())).is_match(&inside) {
        return Some(Header::Silent);
    }
    let to = pattern!(format!(
        r"(?:^|[|,; ]){}\s*(?:[:=]|\s)\s*(?<to>[^|]*?)\s*(?:\||attitude|$)",
        list("header.to").any()
    ))
    .captures(&inside)?;
    let attitude =
        pattern!(r"attitude\s*[:=]?\s*([^\s|,;]+)").captures(&inside).map(|found| found[1].to_owned());
    let words =
        to["to"].split([',', ';', '&', ' ', '+']).map(|word| word.trim_matches(['#', '@', '.', '(', ')']));
    let mut to: Vec<Target> = words
        .filter(|word| !word.is_empty() && !list("header.everyone").has(word))
        .map(|word| word.parse().map_or_else(|_| Target::Name(word.to_owned()), Target::Number))
        .collect();
    // "[to the camera]" is a stage direction.
    let numbered = to.iter().any(|target| matches!(target, Target::Number(_)));
    if !numbered && attitude.is_none() && !inside.contains([':', '=']) {
        return None;
    }
    to.dedup();
    Some(Header::Speak { to, attitude })
}

/// Gathers the start of a reply until its header is whole.
#[derive(Debug, Default)]
pub struct Opening {
    seen: String,
}

impl Opening {
    /// Reasoning may precede the header; past this many bytes the model is rambling.
    const MAX_BYTES: usize = 16_000;
    /// A lower limit, for text that is not marked as reasoning.
    const MAX_UNMARKED_BYTES: usize = 2500;

    pub fn push(&mut self, c: char) -> Option<Header> {
        self.seen.push(c);
        if c != ']' {
            return None;
        }
        let opening =
            pattern!(r#"^[\s*_`"'>#-]*(?:text\s+)?(?:[^\s\[\]<:]{1,30}\s?:[\s*_]*)?\[([^\[\]]{1,160})\]$"#);
        parse(&opening.captures(self.after_reasoning()?)?[1])
    }

    pub fn overflowed(&self) -> bool {
        let length = self.seen.len();
        // Looking for reasoning marks takes a pass over the whole text, so do it only at line ends and now and then.
        let should_check =
            length > Self::MAX_UNMARKED_BYTES && (self.seen.ends_with('\n') || length % 64 < 4);
        length > Self::MAX_BYTES
            || (should_check
                && self.after_reasoning().is_some_and(|rest| rest.len() > Self::MAX_UNMARKED_BYTES))
    }

    /// Whether a reply that ended with no header said nothing at all, or only that it stays silent.
    pub fn is_silence(&self) -> bool {
        let words = crate::domain::text::plain_words(self.after_reasoning().unwrap_or_default());
        words.is_empty() || words == ["silent"] || words == ["silence"]
    }

    /// `None` while reasoning is still open.
    fn after_reasoning(&self) -> Option<&str> {
        let (rest, open) = crate::domain::text::split_reasoning(&self.seen);
        open.is_none().then_some(rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(reply: &str) -> Option<Header> {
        let mut opening = Opening::default();
        reply.chars().find_map(|c| opening.push(c))
    }

    fn speak(numbers: &[usize], attitude: Option<&str>) -> Option<Header> {
        let to = numbers.iter().copied().map(Target::Number).collect();
        Some(Header::Speak { to, attitude: attitude.map(str::to_owned) })
    }

    #[test]
    fn loose_headers_are_read() {
        assert_eq!(read("[to: 3, 5 | attitude: whisky]"), speak(&[3, 5], Some("whisky")));
        assert_eq!(read("**[To: #1 and #2, Attitude: Whisky]"), speak(&[1, 2], Some("whisky")));
        assert_eq!(read("Gaston: [attitude: cigar | to: all]"), speak(&[], Some("cigar")));
        assert_eq!(read("```\n[to : 2]"), speak(&[2], None));
        assert_eq!(read(" [SILENT]"), Some(Header::Silent));
    }

    #[test]
    fn a_header_quoted_in_reasoning_is_not_the_header() {
        assert_eq!(read("<think>[to: 1] or [silent]?</think> [to: 2]"), speak(&[2], None));
        assert_eq!(read("They ask, so [to: 1] maybe.</think>[to: 2]"), speak(&[2], None));
    }

    #[test]
    fn a_ramble_is_given_up_sooner_than_marked_reasoning() {
        let overflows = |reply: String| {
            let mut opening = Opening::default();
            reply.chars().any(|c| opening.push(c).is_none() && opening.overflowed())
        };
        assert!(
            overflows("on and ".repeat(400))
                && !overflows(format!("<think>{}</think>", "on and ".repeat(800)))
        );
    }

    #[test]
    fn other_brackets_are_not_headers() {
        assert_eq!(read("[to the camera] Hello"), None);
        assert_eq!(read("Hello there. [to: 1]"), None);
    }
}
