//! Filters one speech on its way to the voice. Each piece is held until the guards have seen enough to clear it.

mod editing;
mod languages;

use self::editing::Omissions;
pub use self::languages::OtherLanguages;
use super::cutter::{Cutter, Piece};
use super::guards::{Honesty, Participants, Recent, Repetition, Violation, loops};
use super::habits::Habits;
use super::header::{Header, Opening, Target};
use super::markup::{Plain, Stripper};
use super::{Cleared, Length, SpeechRules, spoken};
use crate::domain::text::plain_words;
use crate::domain::{Attitude, Guard, Line, Viewer};

/// How far past `max_words` a sentence may run before it is stopped at a clause.
const GRACE_WORDS: usize = 10;
/// Markup and reasoning do not count as words, so a reply is also limited in bytes.
const MAX_REPLY_BYTES: usize = 24_000;

#[derive(Clone, Debug, PartialEq)]
pub enum FilterEvent {
    /// The numbers of the prompt's lines that the speech answers so far. Empty means that it speaks to the whole room.
    Answers(Vec<usize>),
    Line(Cleared<Line>),
    Blocked(Guard, String),
    /// The reply is blocked, but the viewer is owed an answer, so a fixed line is said instead.
    Violation(Violation),
    /// The reply is over: it ended, chose silence, or reached its length.
    Closed,
}

/// What differs from one turn to another, under the same rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub length: Option<Length>,
    /// The model writes hardly faster than the voice speaks.
    pub slow_writer: bool,
}

#[derive(Debug)]
enum State {
    Opening(Opening),
    Body,
    Closed,
}

#[derive(Debug)]
pub struct ReplyFilter {
    speech_rules: SpeechRules,
    other_languages: OtherLanguages,
    participants: Participants,
    style: Style,
    recent: Recent,
    habits: Habits,
    honesty: Honesty,
    /// Whether a person wrote the text. It is then checked only for blocked terms.
    recited: bool,
    state: State,
    stripper: Stripper,
    cutter: Cutter,
    answers: Vec<usize>,
    to_room: bool,
    attitude: Option<Attitude>,
    held: Vec<Piece>,
    /// This reply so far, held pieces included.
    reply: String,
    /// The sentence that is not finished yet.
    sentence: String,
    sentences: usize,
    omissions: Omissions,
    /// What earlier replies of the same turn said, before a tool call.
    said_before: String,
    bytes: usize,
    lines: usize,
    cleared_a_sentence: bool,
    events: Vec<FilterEvent>,
}

impl ReplyFilter {
    /// `recent` holds the host's last speeches, oldest first.
    pub fn new(speech_rules: SpeechRules, style: Style, participants: Participants, recent: &[&str]) -> Self {
        let honesty = Honesty::new(&participants, &speech_rules.host);
        Self {
            cutter: Cutter::new(speech_rules.language, style.slow_writer),
            speech_rules,
            other_languages: OtherLanguages::default(),
            style,
            recent: Recent::new(recent.iter().copied()),
            habits: Habits::new(recent),
            honesty,
            participants,
            sentences: 0,
            omissions: Omissions::default(),
            recited: false,
            state: State::Opening(Opening::default()),
            stripper: Stripper::for_a_model(),
            answers: Vec::new(),
            to_room: false,
            attitude: None,
            held: Vec::new(),
            reply: String::new(),
            sentence: String::new(),
            said_before: String::new(),
            bytes: 0,
            lines: 0,
            cleared_a_sentence: false,
            events: Vec::new(),
        }
    }

    /// Clears a fixed text, which is said as it is written. If any of it is blocked, returns only the reason.
    pub fn recite(
        speech_rules: &SpeechRules,
        names: &[Viewer],
        text: &str,
    ) -> Result<Vec<Cleared<Line>>, String> {
        Self::recite_from(0, None, speech_rules, names, text)
    }

    /// Like `recite`, for a text that follows `lines` earlier pieces of the same speech.
    pub fn recite_from(
        lines: usize,
        attitude: Option<Attitude>,
        speech_rules: &SpeechRules,
        names: &[Viewer],
        text: &str,
    ) -> Result<Vec<Cleared<Line>>, String> {
        let participants = Participants::new(Vec::new(), names.to_vec(), Vec::new());
        let filter = Self::new(speech_rules.clone(), Style::default(), participants, &[]);
        let mut filter = Self {
            recited: true,
            state: State::Body,
            stripper: Stripper::default(),
            lines,
            attitude,
            ..filter
        };
        let mut events = filter.feed(text);
        events.extend(filter.finish());
        let lines = events.into_iter().filter_map(|event| match event {
            FilterEvent::Line(line) => Some(Ok(line)),
            FilterEvent::Blocked(_, why) => Some(Err(why)),
            FilterEvent::Answers(_) | FilterEvent::Violation(_) | FilterEvent::Closed => None,
        });
        lines.collect()
    }

    /// Starts on another reply of the same turn, after a tool call or a second try.
    pub fn next_reply(&mut self) {
        self.said_before = format!("{} {}", self.said_before, std::mem::take(&mut self.reply));
        self.state = State::Opening(Opening::default());
        self.stripper = Stripper::for_a_model();
        self.cutter = Cutter::new(self.speech_rules.language, self.style.slow_writer);
        self.sentences = 0;
        self.omissions = Omissions::default();
        self.sentence.clear();
        self.held.clear();
        self.bytes = 0;
    }

    /// Forgets a reply of which nothing was cleared, so that the next may say the same words.
    pub fn discard_reply(&mut self) {
        self.reply.clear();
        self.answers.clear();
    }

    pub fn has_cleared_lines(&self) -> bool {
        self.lines > 0
    }

    pub fn answers(&self) -> &[usize] {
        &self.answers
    }

    pub fn has_header(&self) -> bool {
        !matches!(self.state, State::Opening(_))
    }

    pub fn feed(&mut self, chunk: &str) -> Vec<FilterEvent> {
        for c in chunk.chars() {
            self.bytes += c.len_utf8();
            match &mut self.state {
                State::Opening(opening) => match opening.push(c) {
                    Some(header) => self.read_header(header),
                    None if opening.overflowed() => self.block(Guard::Malformed, "the reply has no header"),
                    None => {}
                },
                State::Body if self.bytes > MAX_REPLY_BYTES => self.close(),
                State::Body => {
                    let plain = self.stripper.push(c);
                    self.read_body(plain);
                }
                State::Closed => break,
            }
        }
        std::mem::take(&mut self.events)
    }

    pub fn finish(&mut self) -> Vec<FilterEvent> {
        match &self.state {
            State::Opening(opening) if opening.is_silence() => self.close(),
            State::Opening(_) => self.block(Guard::Malformed, "the reply has no header"),
            State::Body => {
                let plain = self.stripper.finish();
                self.read_body(plain);
                self.end_text();
                self.close();
            }
            State::Closed => {}
        }
        std::mem::take(&mut self.events)
    }

    fn is_open(&self) -> bool {
        matches!(self.state, State::Body)
    }

    fn block(&mut self, guard: Guard, why: impl Into<String>) {
        self.held.clear();
        self.state = State::Closed;
        self.events.push(FilterEvent::Blocked(guard, why.into()));
    }

    /// Returns whether the reply has been stopped.
    fn check_honesty(&mut self, ended: bool) -> bool {
        let said = format!("{} {}", self.said_before, self.reply);
        if self.recited || !self.is_open() || self.reply.is_empty() {
            return false;
        }
        let Some(violation) = self.honesty.violation(&said, &self.answers, ended) else {
            return false;
        };
        self.held.clear();
        self.state = State::Closed;
        self.events.push(FilterEvent::Violation(violation));
        true
    }

    fn close(&mut self) {
        self.check_honesty(true);
        self.release(true);
        if !matches!(std::mem::replace(&mut self.state, State::Closed), State::Closed) {
            self.events.push(FilterEvent::Closed);
        }
    }

    fn read_header(&mut self, header: Header) {
        let Header::Speak { to, attitude } = header else { return self.close() };
        self.to_room = to.is_empty();
        // Models write "[to: 1 Nina]". When there is a number, the name only explains it and is ignored.
        let numbered = to.iter().any(|target| matches!(target, Target::Number(_)));
        let answered_before = self.answers.len();
        for target in to {
            let (numbers, name) = match target {
                Target::Number(n) => (
                    Vec::from_iter((1..=self.participants.lines.len()).find(|&line| line == n)),
                    format!("#{n}"),
                ),
                Target::Name(_) if numbered => continue,
                Target::Name(name) => (self.participants.lines_by(&name), "a name".to_owned()),
            };
            if numbers.is_empty() {
                return self.block(
                    Guard::WrongViewer,
                    format!("the header names {name}, which is not in the prompt"),
                );
            }
            self.answers.extend(numbers);
        }
        let named = self.answers[answered_before..].to_vec();
        self.expect_language_of(&named);
        let known = self.speech_rules.attitudes.iter().find(|known| Some(&known.0) == attitude.as_ref());
        self.attitude = self.attitude.take().or(known.cloned());
        self.state = State::Body;
        self.announce_answers();
    }

    fn announce_answers(&mut self) {
        self.answers.sort_unstable();
        self.answers.dedup();
        self.events.push(FilterEvent::Answers(self.answers.clone()));
    }

    fn read_body(&mut self, plain: Vec<Plain>) {
        for item in plain {
            match item {
                _ if !self.is_open() => return,
                Plain::Header(header) => {
                    self.end_text();
                    if self.is_open() {
                        self.read_header(header);
                    }
                }
                Plain::End => {
                    self.end_text();
                    self.close();
                }
                Plain::Char(c) => {
                    if let Some(piece) = self.cutter.push(c) {
                        self.read_piece(piece);
                    }
                    self.release(false);
                }
            }
        }
    }

    fn end_text(&mut self) {
        if let Some(piece) = self.cutter.finish()
            && self.is_open()
        {
            self.read_piece(piece);
        }
    }

    fn read_piece(&mut self, mut piece: Piece) {
        self.follow_language_of(&mut piece);
        if !self.recited {
            if self.sentence.is_empty() {
                piece.text = without_label(&piece.text, &self.speech_rules.host).to_owned();
            }
            let Some(kept) = self.without_habits(piece) else { return };
            piece = kept;
        }
        self.speech_rules.mask_links(&mut piece.text);
        let words = plain_words(&piece.text);
        let aired_already =
            plain_words(&self.said_before).windows(words.len().max(1)).any(|run| run == words);
        if words.is_empty() || aired_already {
            return;
        }
        if !self.recited && loops(&self.reply, &piece.text) {
            return self.block(Guard::Repeat, "the reply goes round in circles");
        }
        self.reply = format!("{} {}", self.reply, piece.text);
        self.sentence = format!("{} {}", self.sentence, piece.text);
        if let Some((guard, why)) = self.objection(&piece) {
            return self.block(guard, why);
        }
        if self.check_honesty(false) {
            return;
        }
        if piece.ends_sentence && self.honesty.statements.include(&self.sentence) && !self.check_honesty(true)
        {
            return self.block(Guard::Repeat, "it only says a viewer's sentence again");
        }
        if !self.is_open() {
            return;
        }
        let length = self.reply.split_whitespace().count() + self.said_before.split_whitespace().count();
        let limit = self.speech_rules.max_words + if piece.ends_sentence { 0 } else { GRACE_WORDS };
        let asked = self.style.length.unwrap_or_default();
        // A sentence that would run far past the limit is left out, not begun.
        let is_sentence_start = self.sentence.trim() == piece.text;
        let too_long = length > self.speech_rules.max_words + 2 * GRACE_WORDS
            || (is_sentence_start && self.sentences > 0 && asked.words.is_some_and(|most| length > most));
        let mut is_enough = length >= limit || too_long;
        if piece.ends_sentence {
            // "No." and "Hello, Nina!" are not yet an answer.
            self.sentences += usize::from(self.sentences > 0 || self.sentence.split_whitespace().count() > 2);
            self.sentence.clear();
            is_enough |= self.sentences > 0 && asked.is_reached(self.sentences, length);
        }
        if self.recited || !too_long || self.lines + self.held.len() == 0 {
            self.held.push(piece);
        }
        if !self.recited && is_enough {
            self.close();
        }
    }

    /// The guard that blocks this piece, if any, and why.
    fn objection(&mut self, piece: &Piece) -> Option<(Guard, String)> {
        let blocklist = &self.rules_in(piece.language).blocklist;
        let names: Vec<&Viewer> = self.participants.everyone().collect();
        let mut handles = piece.text.split(' ').filter(|word| spoken::is_handle(word, &names));
        if blocklist.blocks(&format!("{} {}", self.said_before, self.reply))
            || blocklist.blocks(&spoken::say(&piece.text, piece.language, &names))
            || handles.any(|handle| blocklist.blocks_name(handle))
        {
            return Some((Guard::Unsafe, "the text holds a blocked term".to_owned()));
        }
        if self.recited {
            return None;
        }
        if self.participants.is_taken_by_the_host(&self.sentence, &self.speech_rules.host) {
            return Some((Guard::WrongViewer, "the host takes a viewer's name".to_owned()));
        }
        for called in self.participants.vocatives(&self.sentence, &self.answers, &self.speech_rules.host) {
            if called.lines.iter().any(|line| self.answers.contains(line)) {
                continue;
            }
            if self.to_room && !called.lines.is_empty() {
                // A speech to the whole room that calls on someone counts as an answer to their line.
                self.answers.extend(called.lines.last());
                self.announce_answers();
            } else if !(self.to_room
                && self.participants.earlier.iter().any(|viewer| spoken::goes_by(viewer, &called.name)))
            {
                return Some((
                    Guard::WrongViewer,
                    "the text speaks to someone whose message it does not answer".to_owned(),
                ));
            }
        }
        None
    }

    /// Clears the held pieces, unless the text still to come could make a guard block them.
    fn release(&mut self, ended: bool) {
        let Some(last) = self.held.last() else { return };
        let tail = if ended { "" } else { self.cutter.tail() };
        match self.recent.judge(format!("{} {tail}", self.reply).as_str(), ended) {
            Repetition::Repeat => return self.block(Guard::Repeat, "the host has just said that"),
            Repetition::Undecided => return,
            Repetition::Fresh => {}
        }
        let clause_may_be_removed = !last.ends_sentence
            && (self.participants.may_name_another(tail, &self.answers)
                || self.habits.may_become_overused(tail));
        let may_turn_dishonest = || {
            !self.recited
                && (self.honesty.must_wait(&self.reply, &self.answers)
                    || self.honesty.statements.start_with(&self.sentence))
        };
        if !ended
            && (clause_may_be_removed
                || may_turn_dishonest()
                || self.rules_in(last.language).blocklist.may_straddle(&self.reply, tail))
        {
            return;
        }
        let names: Vec<&Viewer> = self.participants.everyone().collect();
        let attitude = self
            .attitude
            .get_or_insert_with(|| self.speech_rules.attitudes.first().cloned().unwrap_or_default())
            .clone();
        for Piece { text, ends_sentence, language } in std::mem::take(&mut self.held) {
            let rules = self.rules_in(language);
            let caption = if rules.dials_numbers { spoken::dial_all(&text, language) } else { text.clone() };
            let spoken = spoken::punctuate(spoken::say(&caption, language, &names), ends_sentence);
            let line = Line {
                index: self.lines,
                text,
                spoken,
                attitude: attitude.clone(),
                timbre: rules.timbre.clone(),
                ends_sentence,
            };
            self.events.push(FilterEvent::Line(Cleared::new(line)));
            self.lines += 1;
            self.cleared_a_sentence |= ends_sentence;
        }
    }
}

/// Drops the "Gaston:" that models put before their own words.
fn without_label<'a>(text: &'a str, host: &str) -> &'a str {
    match text.split_once(':') {
        Some((label, rest)) if plain_words(label) == plain_words(host) => {
            rest.trim_start_matches([' ', '"', '“'])
        }
        _ => text,
    }
}
