//! Cuts plain text into pieces, only where a speaker could breathe.
//!
//! The first piece is as short as it can be, so that sound starts early. While one piece is spoken there is time to
//! prepare a longer one, so pieces grow until they are whole sentences.

use super::listed;
use crate::domain::Language;
use crate::domain::language::Cutting;

/// A piece this long ends at its next clause, wherever it stands in the speech.
const LONG_WORDS: usize = 14;
/// With no punctuation at all, a piece ends here, which bounds the voice's time and memory.
const MAX_WORDS: usize = 36;
const MAX_BYTES: usize = 400;
/// For a slow writer, pieces are kept short until this many words are ahead of the voice.
const HEAD_START_WORDS: usize = 16;
const MIN_PHRASE_WORDS: usize = 4;

const CLOSERS: [char; 7] = ['"', '”', '’', '\'', ')', '»', ' '];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub text: String,
    pub ends_sentence: bool,
    pub language: Language,
}

#[derive(Debug)]
pub struct Cutter {
    /// It may change between two pieces.
    pub language: Language,
    pending: String,
    words_cut: usize,
    /// Whether the model writes hardly faster than the voice speaks. A long early piece would then leave a silence.
    slow_writer: bool,
}

impl Cutter {
    pub fn new(language: Language, slow_writer: bool) -> Self {
        Self { language, pending: String::new(), words_cut: 0, slow_writer }
    }

    /// The text after the last piece.
    pub fn tail(&self) -> &str {
        &self.pending
    }

    pub fn push(&mut self, c: char) -> Option<Piece> {
        let after_space = self.pending.ends_with(' ');
        if self.pending.is_empty()
            && (c.is_whitespace() || CLOSERS[2..].contains(&c) || "”.,;:!?…—–。，！？".contains(c))
        {
            return None;
        }
        if after_space && c == ' ' {
            return None;
        }
        // Removed markup can leave "indeed ." behind, so drop that space. French keeps its space before "!" and "?".
        if after_space && self.language.cutting.close_marks.contains(c) {
            self.pending.pop();
            self.pending.push(c);
            return None;
        }
        let after_dash = self.pending.ends_with('—') && c.is_alphabetic();
        let cut = if self.pending.ends_with(['。', '！', '？']) && c.is_alphanumeric() {
            Some((self.pending.len(), true))
        } else if c == ' ' {
            self.before_conjunction().map(|at| (at, false))
        } else if after_space || after_dash {
            self.before_word(c).map(|ends_sentence| (self.pending.len(), ends_sentence))
        } else {
            (self.pending.len() > MAX_BYTES).then_some((self.pending.len(), false))
        };
        self.pending.push(c);
        cut.and_then(|(at, ends_sentence)| self.take(at, ends_sentence))
    }

    pub fn finish(&mut self) -> Option<Piece> {
        self.take(self.pending.len(), true)
    }

    fn take(&mut self, at: usize, ends_sentence: bool) -> Option<Piece> {
        let text = self.pending.drain(..at).collect::<String>().trim().to_owned();
        self.words_cut += text.split(' ').count();
        text.contains(char::is_alphanumeric).then_some(Piece { text, ends_sentence, language: self.language })
    }

    fn may_end_at_clause(&self, words: usize) -> bool {
        words + 1 >= (2 * self.words_cut).min(LONG_WORDS) || self.needs_a_head_start(words)
    }

    /// Whether a piece of this many words is as long as a slow writer can afford just now.
    fn needs_a_head_start(&self, words: usize) -> bool {
        self.slow_writer
            && self.words_cut < HEAD_START_WORDS
            && words >= MIN_PHRASE_WORDS + self.words_cut / 3
    }

    /// Whether to cut before a word that starts with `next`, and if so whether a sentence ends there.
    fn before_word(&self, next: char) -> Option<bool> {
        if "!?:;»".contains(next) {
            return None;
        }
        let head = self.pending.trim_end_matches(CLOSERS);
        let words = self.pending.split_whitespace().count();
        let runs_on = next.is_lowercase();
        let quoted = head.len() < self.pending.trim_end().len();
        let trails_off = head.ends_with("..") || head.ends_with('…');
        let sentence = match head.chars().last()? {
            _ if trails_off => !runs_on,
            '!' | '?' => !(quoted && runs_on),
            '.' => !is_abbreviation(head, next, &self.language.cutting),
            _ => false,
        };
        if sentence {
            return Some(true);
        }
        let date = next.is_ascii_digit()
            && head.trim_end_matches(',').ends_with(|c: char| c.is_numeric() || c == 'h');
        let clause = trails_off || (head.ends_with([',', ';', ':', '—']) && !date);
        ((clause && self.may_end_at_clause(words)) || words >= MAX_WORDS).then_some(false)
    }

    /// Where to cut when the words just completed open a new clause.
    fn before_conjunction(&self) -> Option<usize> {
        let Cutting { conjunctions, joiners, subjects, phrase_openers, linking_words, .. } =
            self.language.cutting;
        let words: Vec<&str> = self.pending.split(' ').collect();
        let opening = match words[..] {
            [.., last] if listed(conjunctions, last) => 1,
            [.., joiner, subject]
                if listed(joiners, joiner)
                    && subject
                        .split(['\'', '’'])
                        .next()
                        .is_some_and(|word| listed(subjects, &word.to_lowercase())) =>
            {
                2
            }
            [.., last] if listed(phrase_openers, last) && self.needs_a_head_start(words.len() - 1) => 1,
            _ => return None,
        };
        let (head, tail) = words.split_at(words.len() - opening);
        // Do not cut inside "even though" or "depends on whether": the little word belongs with what follows.
        let dangling = head.last().is_none_or(|word| listed(linking_words, word));
        (head.len() >= 3 && !dangling && self.may_end_at_clause(head.len()))
            .then(|| self.pending.len() - tail.join(" ").len())
    }
}

fn is_abbreviation(head: &str, next: char, cutting: &Cutting) -> bool {
    let mut words = head.rsplit([' ', '(', '"', '¿', '¡']);
    let word = words.next().unwrap_or(head).trim_end_matches('.');
    let previous = words.next().unwrap_or_default().trim_end_matches(',').to_lowercase();
    let is_an_ordinal =
        word.len() <= 3 && word.parse::<u16>().is_ok() && listed(cutting.before_an_ordinal, &previous);
    let lower = word.to_lowercase();
    let initial = word.len() == 1 && word != "I" && word.starts_with(char::is_uppercase);
    let metres = word == "m";
    initial
        || is_an_ordinal
        || (word == "No" && next.is_ascii_digit() && head.len() > 3)
        || (listed(cutting.titles, &lower) && !metres && word != "ms")
        || (listed(cutting.may_end_a_sentence, &lower) && !next.is_uppercase() && !"¿¡".contains(next))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(language: Language, text: &str) -> Vec<String> {
        let mut cutter = Cutter::new(language, false);
        let mut pieces: Vec<Piece> = text.chars().filter_map(|c| cutter.push(c)).collect();
        pieces.extend(cutter.finish());
        pieces.into_iter().map(|piece| piece.text).collect()
    }

    #[test]
    fn the_first_piece_is_a_clause_and_later_ones_are_sentences() {
        assert_eq!(
            pieces(Language::ENGLISH, "Good evening to you all, friends. Sit down, relax, and listen."),
            ["Good evening to you all,", "friends.", "Sit down, relax, and listen."]
        );
    }

    #[test]
    fn a_conjunction_cuts_between_clauses_but_not_between_nouns() {
        assert_eq!(
            pieces(Language::ENGLISH, "Owls are quiet birds but they judge you."),
            ["Owls are quiet birds", "but they judge you."]
        );
        assert_eq!(
            pieces(Language::ENGLISH, "I like both tabs and spaces."),
            ["I like both tabs and spaces."]
        );
        assert_eq!(pieces(Language::ENGLISH, "I shall stay a little while longer.").len(), 1);
    }

    #[test]
    fn a_slow_writer_is_cut_between_phrases_until_the_voice_has_a_head_start() {
        let text = "No, I spent the whole winter in a lighthouse with two cats and a very old radio set from Norway in a box.";
        let mut cutter = Cutter::new(Language::ENGLISH, true);
        let mut cut: Vec<String> =
            text.chars().filter_map(|c| cutter.push(c)).map(|piece| piece.text).collect();
        cut.extend(cutter.finish().map(|piece| piece.text));
        assert_eq!(
            cut,
            [
                "No,",
                "I spent the whole winter",
                "in a lighthouse with two cats",
                "and a very old radio set from Norway",
                "in a box."
            ]
        );
        assert_eq!(pieces(Language::ENGLISH, text).len(), 2);
    }

    #[test]
    fn abbreviations_dates_and_decimals_stay_whole() {
        let text = "Dr. J. Watson paid $4.50 on Jan. 1, 1980 in town.";
        assert_eq!(pieces(Language::ENGLISH, text), [text]);
    }

    #[test]
    fn french_marks_stay_with_their_sentence() {
        assert_eq!(
            pieces(Language::with_code("fr").unwrap(), "Vraiment ? Quelle idée !"),
            ["Vraiment ?", "Quelle idée !"]
        );
    }
}
