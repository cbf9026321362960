//! From what a row says to a question: which option is the right one, and every way to write an open answer.

use crate::domain::text::{listed, pattern, plain_words};
use crate::domain::words::list;
use crate::domain::{Language, Question};

const MAX_QUESTION_CHARS: usize = 300;
const MAX_ANSWER_CHARS: usize = 80;
const MAX_OPTIONS: usize = 6;
const SPREADSHEET_ERRORS: &str = "#N/A #REF! #VALUE! #NAME? #DIV/0! #VALEUR! #NOM?";
/// The "or" of these is part of the answer.
const SET_PHRASES: &str = "trick_or_treat truth_or_dare dead_or_alive now_or_never all_or_nothing heads_or_tails \
    to_be_or_not_to_be deal_or_no_deal fight_or_flight double_or_nothing more_or_less sink_or_swim do_or_die rain_or_shine \
    hit_or_miss sooner_or_later believe_it_or_not black_or_white love_it_or_list_it pile_ou_face quitte_ou_double \
    etre_ou_ne_pas_etre action_ou_verite mort_ou_vif right_or_wrong true_or_false yes_or_no";

/// One row, sorted by the meaning of its columns.
#[derive(Default)]
pub struct Entry {
    /// "Row 3", for the operator.
    pub place: String,
    pub question: String,
    /// The right answers, or the letters or numbers of the right options.
    pub right: Vec<String>,
    pub also: Vec<String>,
    pub wrong: Vec<String>,
    pub offers: Vec<Offer>,
    /// Whether the header calls the right answer an index.
    pub is_index: bool,
    /// How many of the answers after the first are not known to be right, since they had a cell of their own.
    pub unmarked: usize,
    pub fault: Option<&'static str>,
}

/// An option, with the letter or the number that its column has.
pub struct Offer {
    pub label: Option<String>,
    pub text: String,
}

/// How a pack names the right one of its options.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyStyle {
    Words,
    /// By letter, or by a number that counts from this one.
    Position(usize),
    /// It does not: its options are the wrong ones only.
    Apart,
}

impl KeyStyle {
    /// With options that are numbers, one row cannot tell whether "2" is an option or its place, but a whole pack can.
    pub fn of(entries: &[Entry]) -> Result<Self, String> {
        let with_options: Vec<&Entry> =
            entries.iter().filter(|entry| !entry.offers.is_empty() && !entry.right.is_empty()).collect();
        let fitting =
            |style| with_options.iter().filter(|entry| entry.right_options(style).is_some()).count();
        let styles = [Self::Position(0), Self::Position(1), Self::Words];
        let best = styles.into_iter().max_by_key(|style| fitting(*style)).unwrap_or(Self::Words);
        let is_a_rival = |other: Self| {
            let disagrees = |entry: &&Entry| entry.right_options(other) != entry.right_options(best);
            fitting(other) == fitting(best) && with_options.iter().any(disagrees)
        };
        // People count from 1, so counting from 0 is a rival only where a program wrote the pack.
        let may_count_from_0 = with_options.iter().any(|entry| entry.is_index || entry.right[0] == "0");
        if is_a_rival(Self::Position(1)) || (may_count_from_0 && is_a_rival(Self::Position(0))) {
            return Err("a number in its column of right answers could name more than one option; write letters there, \
                with A for the first option"
                .to_owned());
        }
        let is_a_word = |entry: &&Entry| entry.key_position().is_none();
        match fitting(best) {
            fits if 2 * fits > with_options.len() => Ok(best),
            _ if fitting(Self::Words) == 0 && with_options.iter().any(is_a_word) => Ok(Self::Apart),
            fits if fits == 0 || best == Self::Words => Ok(best),
            _ => Err("most of its answers name none of their options; write the right option's letter or its words".to_owned()),
        }
    }
}

impl Entry {
    /// An error says why the row is left out.
    pub fn question(&self, style: KeyStyle) -> Result<Question, String> {
        self.check_texts()?;
        let (answers, options) = self.answers_and_options(style)?;
        let points_at_options = list("pack.points_at_options");
        let lists_them = self.question.contains(':')
            || pattern!(format!(r" {} ", list("or").any())).is_match(&self.question);
        let fault = if answers.iter().chain(&options).any(|text| text.chars().count() > MAX_ANSWER_CHARS) {
            format!("has an answer of over {MAX_ANSWER_CHARS} characters")
        } else if options.len() > MAX_OPTIONS {
            format!("has more than {MAX_OPTIONS} options")
        } else if options.is_empty() && points_at_options.is_match(&self.question) && !lists_them {
            "asks for a choice, and gives no options".to_owned()
        } else {
            return Ok(Question { question: self.question.clone(), answers, options });
        };
        Err(fault)
    }

    /// The place, from 1, that the right answer names if it is a lone letter or digit.
    pub fn key_position(&self) -> Option<usize> {
        let [key] = &self.right[..] else { return None };
        let [sign] = key.to_lowercase().into_bytes()[..] else { return None };
        b"abcdef".iter().position(|letter| *letter == sign).map(|at| at + 1).or(key.parse().ok())
    }

    fn check_texts(&self) -> Result<(), String> {
        let fault = if let Some(fault) = self.fault {
            fault.to_owned()
        } else if self.question.is_empty() || self.question.parse::<u32>().is_ok() {
            "has no question".to_owned()
        } else if self.right.iter().any(|answer| listed(SPREADSHEET_ERRORS, answer)) {
            "holds a spreadsheet's error".to_owned()
        } else if !self.right.iter().any(|answer| answer.contains(char::is_alphanumeric)) {
            "has no answer".to_owned()
        } else if pattern!(r"^[A-Za-z0-9+/=]{24,}$|^\S*%20\S*$").is_match(&self.question) {
            "is encoded; export it as plain text".to_owned()
        } else if self.question.chars().count() > MAX_QUESTION_CHARS {
            format!("has a question of over {MAX_QUESTION_CHARS} characters")
        } else {
            return Ok(());
        };
        Err(fault)
    }

    fn answers_and_options(&self, style: KeyStyle) -> Result<(Vec<String>, Vec<String>), String> {
        let offered: Vec<String> = self.offers.iter().map(|offer| offer.text.clone()).collect();
        let places = self
            .right_options(style)
            .or_else(|| self.right_options(KeyStyle::Words).filter(|_| self.key_position().is_none()));
        // With one "option" that is the answer itself, the columns are two names for the same thing.
        if offered.len() > 1 && style != KeyStyle::Apart {
            let places = places.ok_or("has an answer that is not among its options")?;
            return Ok((places.into_iter().map(|at| offered[at].clone()).collect(), offered));
        }
        let right = self.right[0].trim_start_matches('=');
        if matches!(&self.offers[..], [only] if only.label.is_none() && !only.text.eq_ignore_ascii_case(right))
        {
            return Err(
                "has only one option; give each question one row, with a column for each option".to_owned()
            );
        }
        let others = self.wrong.iter().chain(offered.iter().filter(|_| style == KeyStyle::Apart));
        let mut options: Vec<String> =
            others.filter(|other| !other.eq_ignore_ascii_case(right)).cloned().collect();
        // Two languages may have the same word for one of the two, and then the other word tells which is meant.
        let pairs = true_or_false().filter(|pair| pair.iter().any(|word| word.eq_ignore_ascii_case(right)));
        let is_offered = |word: &String| options.iter().any(|option| option.eq_ignore_ascii_case(word));
        if let Some(pair) = pairs.min_by_key(|pair| !pair.iter().any(is_offered)) {
            let answer = pair.iter().filter(|word| word.eq_ignore_ascii_case(right));
            return Ok((answer.cloned().collect(), pair.to_vec()));
        }
        if options.is_empty() {
            let mut answers: Vec<String> =
                self.right.iter().chain(&self.also).flat_map(|answer| spellings(answer)).collect();
            answers.dedup();
            return Ok((answers, options));
        }
        options.push(right.to_owned());
        sort_options(&mut options);
        options.dedup();
        Ok((vec![right.to_owned()], options))
    }

    /// The places of the right options, if every key names one in this style.
    fn right_options(&self, style: KeyStyle) -> Option<Vec<usize>> {
        let by_words = |key: &str| {
            let texts = || self.offers.iter().map(|offer| &offer.text);
            texts()
                .position(|text| text == key)
                .or_else(|| texts().position(|text| text.to_lowercase() == key.to_lowercase()))
        };
        let by_position = |key: &str, first: usize| {
            let found = pattern!(r"(?i)^(?:(?:option|answer|choice|choix|r[ée]ponse)[ _]?)?\(?([a-h]|[0-9])(?:\.0|[.):](?: .*)?)?$").captures(key)?;
            let label = found[1].to_lowercase();
            let is_alike = |own: &String| own.parse::<u8>().is_ok() == label.parse::<u8>().is_ok();
            // Where the columns have such labels, a label means its column, even if an earlier cell is empty.
            if !self.is_index
                && label != "0"
                && first == 1
                && self.offers.iter().filter_map(|offer| offer.label.as_ref()).any(is_alike)
            {
                return self.offers.iter().position(|offer| offer.label.as_ref() == Some(&label));
            }
            let at = "abcdefgh".find(&label).or_else(|| label.parse::<usize>().ok()?.checked_sub(first))?;
            (at < self.offers.len()).then_some(at)
        };
        let places = self.right.iter().map(|key| match style {
            KeyStyle::Words => by_words(key).map(|at| vec![at]),
            KeyStyle::Position(first) => {
                let several = || key.split([',', ';']).map(|one| by_position(one.trim(), first)).collect();
                by_position(key, first)
                    .map(|at| vec![at])
                    .or_else(several)
                    .or_else(|| by_words(key).filter(|_| key.len() > 1).map(|at| vec![at]))
            }
            KeyStyle::Apart => None,
        });
        let mut places = places.collect::<Option<Vec<Vec<usize>>>>()?.concat();
        places.dedup();
        Some(places)
    }
}

/// Each language's two answers to a statement, with a capital.
fn true_or_false() -> impl Iterator<Item = [String; 2]> {
    let first = |name: &str, language| {
        let (initial, rest) = list(name).entries_of(language).next()?.split_at_checked(1)?;
        Some(initial.to_uppercase() + rest)
    };
    Language::all()
        .filter_map(move |language| Some([first("trivia.true", language)?, first("trivia.false", language)?]))
}

/// "F" may be a note or an element, so it means false only in a pack of nothing but T and F.
pub fn spell_out_true_and_false(entries: &mut [Entry]) {
    let is = |entry: &Entry, letter: &str| {
        entry.offers.is_empty() && entry.right.concat().eq_ignore_ascii_case(letter)
    };
    if entries.iter().all(|entry| is(entry, "t") || is(entry, "f"))
        && entries.iter().any(|entry| is(entry, "t"))
    {
        for entry in entries.iter_mut() {
            entry.right = vec![if is(entry, "f") { "False" } else { "True" }.to_owned()];
        }
    }
    // The pack's own word for true is the wrong option of each false statement.
    let own = true_or_false().find(|[truth, _]| entries.iter().any(|entry| is(entry, truth)));
    if let Some([truth, falsehood]) = own {
        for entry in entries.iter_mut().filter(|entry| is(entry, &falsehood) && entry.wrong.is_empty()) {
            entry.wrong.push(truth.clone());
        }
    }
}

/// An order that says nothing of which is right: numbers by size, words by the alphabet, and "all of the above" last.
pub fn sort_options(options: &mut [String]) {
    if true_or_false().any(|pair| *options == pair) {
        return;
    }
    options.sort_by_cached_key(|option| {
        let words = plain_words(option);
        let sums_up = words.iter().any(|word| listed("above these both neither dessus", word));
        (sums_up, words.first().and_then(|word| word.parse::<u64>().ok()), words)
    });
}

/// An open answer as written, and then each part of it that is right by itself. A leading `=` asks for the whole.
fn spellings(answer: &str) -> Vec<String> {
    let mut all = vec![answer.to_owned()];
    if answer.starts_with('=') {
        return all;
    }
    let aside = pattern!(r" ?\(([^()]*)\)");
    let bare = aside.replace_all(answer, "").trim().to_owned();
    let accepted = pattern!(format!(r"^{}:? (?<other>.+)", list("pack.accepts").any()));
    all.extend(
        aside
            .captures_iter(answer)
            .filter_map(|aside| Some(accepted.captures(&aside[1])?["other"].to_owned())),
    );
    all.push(bare.clone());
    if !listed(SET_PHRASES, &plain_words(&bare).join("_")) {
        all.extend(pattern!(format!(r",? (?:{}|OR|/) ", list("or").any())).split(&bare).map(str::to_owned));
    }
    // The question has asked for the unit, so the number is enough. A scale such as "million" is no unit.
    let measure =
        pattern!(r"^\p{Sc}?(-?[0-9][0-9.,]*) ?(%|°[CF]?|\p{Sc}|\p{Ll}[\p{Ll}/²]*)?$").captures(&bare);
    let is_a_unit = |unit: &str| {
        !pattern!(r"^(k|m|bn|s|st|nd|rd|th|e|er|[ap]m|hundred|thousand|dozen|mille|.*illi(on|ard)s?)$")
            .is_match(unit)
    };
    all.extend(
        measure
            .filter(|found| found.get(2).is_none_or(|unit| is_a_unit(unit.as_str())))
            .map(|found| found[1].to_owned()),
    );
    all.retain(|spelling| spelling.contains(char::is_alphanumeric));
    all.dedup();
    all
}
