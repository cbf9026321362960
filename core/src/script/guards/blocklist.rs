//! The `unsafe` guard: slurs and the operator's terms, seen through leetspeak, spacing and look-alike letters.

use super::letters::lower_case_ascii;
use crate::domain::Language;
use crate::domain::text::is_invisible;
use crate::domain::words::list;
use crate::script::common_words::is_common;
use crate::script::pattern;
use crate::script::spoken::name_words;

/// In a name, words run together, so a term this long is blocked wherever it stands.
const MATCHES_INSIDE_NAMES: usize = 6;
/// The most letters that a `*` inside a term stands for.
const MAX_WILD_LETTERS: usize = 12;
/// At either end of a term, these are a part of it, as in "c++" and "18+". Other marks there are only punctuation.
const SIGNS: [char; 7] = ['+', '#', '$', '%', '&', '@', '='];

#[derive(Debug)]
struct Term {
    /// Letters and digits, with the `SIGNS` at either end, and each `*` inside.
    letters: Vec<u8>,
    /// Whether the term was written with spaces, so that finding it spread over ordinary words is no accident.
    phrase: bool,
    /// Whether the term was written with a leading or trailing `*`, and so may be part of a longer word.
    open_start: bool,
    open_end: bool,
}

#[derive(Debug)]
pub struct Blocklist {
    terms: Vec<Term>,
    /// The terms in other scripts, in lower case. Their sound in Latin letters would match innocent words.
    foreign: Vec<String>,
    innocent: Vec<String>,
    foreign_innocent: Vec<String>,
}

/// How a term matches a text from a given start.
enum Match {
    /// The whole term matches, and ends at this byte.
    Whole(usize),
    /// The text ends partway through the term.
    Begun,
    No,
}

impl Blocklist {
    pub fn new(language: Language, blocked: &[String], allowed: &[String]) -> Self {
        let shipped = |name: &str| -> Vec<String> {
            let here = list(&format!("{name}.here")).entries_of(language);
            list(name).entries().chain(here).map(|entry| entry.replace('_', " ")).collect()
        };
        let (mut slurs, mut innocent) = (shipped("slurs"), shipped("slurs.innocent"));
        // Another language's slur may be an ordinary word in this one. The longer terms that hold it still count.
        let ordinary: Vec<String> = innocent.extract_if(.., |phrase| slurs.contains(phrase)).collect();
        slurs.retain(|slur| !ordinary.contains(slur));
        let innocent = innocent.iter().chain(allowed).map(String::as_str);
        let (foreign, latin): (Vec<&str>, Vec<&str>) =
            blocked.iter().map(|term| term.trim()).partition(|term| is_foreign(term));
        Self {
            terms: slurs.iter().map(String::as_str).chain(latin).filter_map(Term::parse).collect(),
            foreign: foreign.into_iter().map(str::to_lowercase).collect(),
            foreign_innocent: allowed
                .iter()
                .filter(|term| is_foreign(term))
                .map(|term| term.to_lowercase())
                .collect(),
            innocent: innocent.map(lower_case_ascii).filter(|phrase| !phrase.trim().is_empty()).collect(),
        }
    }

    pub fn blocks(&self, text: &str) -> bool {
        let holds_a_term = |text: &str| {
            let text = self.normalise_without_allowed(text);
            self.terms.iter().any(|term| term.is_in(text.as_bytes(), false))
        };
        // In many fonts, a capital i looks like a small L.
        let hides_an_l = pattern!("[a-z]I|I[aeiouy][a-z]").is_match(text);
        holds_a_term(text)
            || (hides_an_l && holds_a_term(&text.replace('I', "l")))
            || self.holds_a_foreign_term(text)
    }

    fn holds_a_foreign_term(&self, text: &str) -> bool {
        if self.foreign.is_empty() || text.is_ascii() {
            return false;
        }
        let visible = text.to_lowercase().replace(is_invisible, "");
        let text = self.foreign_innocent.iter().fold(visible, |text, phrase| text.replace(phrase, " - "));
        self.foreign.iter().any(|term| holds_foreign(&text, term))
    }

    pub fn blocks_name(&self, name: &str) -> bool {
        let joined = self.normalise_without_allowed(name);
        let inside = |term: &Term| term.is_in(joined.as_bytes(), term.letters.len() >= MATCHES_INSIDE_NAMES);
        self.terms.iter().any(inside) || self.blocks(&name_words(name).join(" "))
    }

    /// Whether a term begun in `said` could be completed by `tail` and what has not been written yet.
    pub fn may_straddle(&self, said: &str, tail: &str) -> bool {
        let said = lower_case_ascii(said);
        let text = format!("{said} {}", lower_case_ascii(tail));
        let text = text.as_bytes();
        (0..said.len()).filter(|&at| starts_word(text, at)).any(|at| {
            self.terms.iter().any(|term| match term.match_at(text, at) {
                Match::Begun => true,
                Match::Whole(end) => end > said.len(),
                Match::No => false,
            })
        })
    }

    /// Normalises `text`, and blanks out the allowed phrases.
    fn normalise_without_allowed(&self, text: &str) -> String {
        self.innocent.iter().fold(lower_case_ascii(text), |text, phrase| text.replace(phrase, " - "))
    }
}

impl Term {
    fn parse(written: &str) -> Option<Self> {
        let written = written.trim();
        let normalised = lower_case_ascii(written.trim_matches('*'));
        let body = normalised.trim_matches(SIGNS);
        let (before, after) = normalised.split_once(body)?;
        let inside = body.bytes().filter(|&c| c.is_ascii_alphanumeric() || c == b'*');
        let letters: Vec<u8> = before.bytes().chain(inside).chain(after.bytes()).collect();
        letters.iter().any(u8::is_ascii_alphanumeric).then(|| Self {
            phrase: letters.len() < normalised.len(),
            letters,
            open_start: written.starts_with('*'),
            open_end: written.ends_with('*'),
        })
    }

    fn is_in(&self, text: &[u8], anywhere: bool) -> bool {
        let first_letter = self.letters[0];
        (0..text.len()).filter(|&start| disguises(text[start], first_letter, false)).any(|start| {
            let bounded_start = starts_word(text, start);
            if !(bounded_start || anywhere || self.open_start) {
                return false;
            }
            let Match::Whole(end) = self.match_at(text, start) else { return false };
            let bounded_end = ends_word(text, end);
            let found = String::from_utf8_lossy(&text[start..end]);
            // A run of digits, such as "2007" or "1337", is a number and not a disguised word.
            if !found.contains(char::is_alphabetic) && self.letters.iter().any(u8::is_ascii_alphabetic) {
                return false;
            }
            let parts: Vec<&str> = found.split(' ').filter(|part| !part.is_empty()).collect();
            if parts.len() > 1 && !anywhere {
                // "Did it go OK" spells a slur by accident, and so does the end of "Diego's" before some words.
                let is_an_ending =
                    start > 1 && text[start - 1] == b'\'' && text[start - 2].is_ascii_alphabetic();
                let accident = !self.phrase
                    && (parts.iter().all(|part| is_common(part)) || (is_an_ending && parts.len() == 2));
                return bounded_start && (bounded_end || self.open_end) && !accident;
            }
            bounded_end || anywhere || self.open_end
        })
    }

    /// Matches the term at `start`. Each letter may be disguised, repeated, or set apart from the next by non-letters.
    fn match_at(&self, text: &[u8], start: usize) -> Match {
        self.match_from(0, text, start)
    }

    /// Matches what follows a `*` inside the term, as early in the word as it can.
    fn match_after_star(&self, star: usize, text: &[u8], start: usize) -> Match {
        let rest_of_word = text[start..].iter().take(MAX_WILD_LETTERS).take_while(|&&c| c != b' ').count();
        let starts = (start..=start + rest_of_word).filter(|&at| text.get(at) != Some(&b' '));
        let mut tries = starts.map(|at| self.match_from(star + 1, text, at));
        tries.find(|outcome| !matches!(outcome, Match::No)).unwrap_or(Match::No)
    }

    fn match_from(&self, first: usize, text: &[u8], start: usize) -> Match {
        let mut at = start;
        for (index, &letter) in self.letters.iter().enumerate().skip(first) {
            if letter == b'*' {
                return self.match_after_star(index, text, at);
            }
            let stands_for = |at: usize| text.get(at).is_some_and(|&c| disguises(c, letter, index > 0));
            while index > 0 && text.get(at).is_some_and(|c| !c.is_ascii_alphanumeric()) && !stands_for(at) {
                at += 1;
            }
            if at == text.len() {
                return Match::Begun;
            }
            // In "b*a*d" the stars separate the letters; in "b*d" the star stands for a letter.
            if text[at] == b'*'
                && index > 0
                && text.get(at + 1).is_some_and(|&c| c != b'*' && disguises(c, letter, true))
            {
                at += 1;
            }
            if !stands_for(at) {
                return Match::No;
            }
            at += 1;
            let doubled = self.letters.get(index + 1) == Some(&letter);
            while !doubled && text.get(at) == Some(&text[at - 1]) && text[at].is_ascii_alphabetic() {
                at += 1;
            }
        }
        Match::Whole(at)
    }
}

fn disguises(c: u8, letter: u8, inside: bool) -> bool {
    let masks: &[u8] = match letter {
        b'a' => b"4@",
        b'b' => b"8",
        b'e' => b"3",
        b'g' => b"69",
        b'i' => b"1!|",
        b'l' => b"1|",
        b'o' => b"0",
        b's' => b"5$",
        b't' => b"7+",
        b'z' => b"2",
        _ => b"",
    };
    c == letter || masks.contains(&c) || (inside && c == b'*' && b"aeiou".contains(&letter))
}

fn starts_word(text: &[u8], at: usize) -> bool {
    text[at] != b' ' && (at == 0 || !text[at - 1].is_ascii_alphabetic())
}

fn ends_word(text: &[u8], at: usize) -> bool {
    let rest = &text[at..];
    let plural = rest.iter().take_while(|&&c| c == b's' || c == b'z').count().min(1);
    rest.get(plural).is_none_or(|c| !c.is_ascii_alphabetic())
}

/// Whether a term is written in another script than the Latin one.
fn is_foreign(term: &str) -> bool {
    pattern!(r"[\p{L}--\p{Latin}--\p{Common}]").is_match(term) && !pattern!(r"\p{Latin}").is_match(term)
}

/// Whether `text` holds a term of another script, as it is written. Scripts that have no spaces have no word ends.
fn holds_foreign(text: &str, written: &str) -> bool {
    let term = written.trim_matches('*');
    let is_in_word = |c: char| c.is_alphabetic() && c < '\u{E00}';
    text.match_indices(term).any(|(at, _)| {
        (written.starts_with('*') || !(text[..at].ends_with(is_in_word) && term.starts_with(is_in_word)))
            && (written.ends_with('*')
                || !(text[at + term.len()..].starts_with(is_in_word) && term.ends_with(is_in_word)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(terms: &[&str]) -> Blocklist {
        Blocklist::new(Language::ENGLISH, &terms.iter().map(|&term| term.to_owned()).collect::<Vec<_>>(), &[])
    }

    #[test]
    fn a_term_is_seen_through_its_disguises() {
        let list = list(&["Zorblat"]);
        for text in [
            "a zorblat!",
            "ZORBLATS",
            "z0rbl4t",
            "z o r b l a t",
            "z.o.r.b.l.a.t",
            "zor blat",
            "zooorblaaat",
            "zörblàt",
            "zоrblаt",
            "z\u{200B}orblat",
            "ｚｏｒｂｌａｔ",
            "z*rblat",
            "z*o*r*b*l*a*t",
            "z, 0, r, b, 1, @, 7",
        ] {
            assert!(list.blocks(text), "{text}");
        }
    }

    #[test]
    fn a_term_means_what_the_operator_wrote() {
        for (term, blocked, passes) in [
            ("c++", "I write C++ daily", "vitamin C is good"),
            ("18+", "an 18+ stream", "I am 18 minutes late"),
            ("#ad", "this is an #ad", "an ad break"),
            ("死", "去死吧", "si tu veux"),
            ("笨蛋", "你是笨蛋", "Ben, Dan and I"),
            ("сор", "Сор!", "a cop, и сорок"),
            ("zorblat", "zorbIat", "zorbiat"),
            ("zorblat", "zσrblαt", "zorb"),
            ("zorblat", "zoгblat", "blat"),
            ("sp*ler", "no spoilers", "spa dealer"),
            ("sp*ler", "sp*ler", "spoil"),
        ] {
            assert_eq!([blocked, passes].map(|text| list(&[term]).blocks(text)), [true, false], "{term}");
        }
    }

    #[test]
    fn every_shipped_slur_is_blocked_plain_and_spaced() {
        let list = list(&[]);
        for slur in crate::domain::words::list("slurs").entries().map(|slur| slur.replace('_', " ")) {
            let slur = slur.trim_matches('*');
            let spaced: String = slur.chars().flat_map(|c| [c, ' ']).collect();
            assert!(list.blocks(slur) && list.blocks(&spaced), "{slur}");
        }
    }

    #[test]
    fn innocent_words_pass() {
        let list = list(&["ass", "loot"]);
        for text in [
            "Niger and Nigeria",
            "He sniggered",
            "a raccoon, a tycoon and a Maine Coon",
            "spices",
            "Did it go OK?",
            "Could you pin that?",
            "a chink in the armour",
            "Japan and Pakistan",
            "Montenegro",
            "a classic assumption",
            "It was 1007 or 455",
            "as soon as",
            "flame retardant",
            "my wet back",
            "Diego’s pick, and Ana's pics",
        ] {
            assert!(!list.blocks(text), "{text}");
        }
        assert!(!Blocklist::new(Language::with_code("fr").unwrap(), &[], &[]).blocks("Tu es en retard"));
    }

    #[test]
    fn names_hide_terms_without_spaces() {
        let list = list(&["zorblat", "yuk"]);
        assert!(
            list.blocks_name("thez0rblatking")
                && list.blocks_name("xX_BigYuk_Xx")
                && list.blocks_name("yuk99")
        );
        assert!(!list.blocks_name("yukon_gold") && !list.blocks_name("SpiceGirl"));
    }

    #[test]
    fn stars_open_a_term_and_the_operator_can_allow_a_phrase() {
        let list = Blocklist::new(Language::ENGLISH, &["crypt*".to_owned()], &["cryptic".to_owned()]);
        assert!(list.blocks("cryptocurrency") && !list.blocks("a cryptic clue") && !list.blocks("encrypt"));
    }
}
