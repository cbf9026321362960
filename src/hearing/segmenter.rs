//! Cuts the microphone's sound into utterances, and has them transcribed while they are still being spoken.
//!
//! At each short pause, what has been said so far is sent for transcription. If the speaker goes on, that draft is
//! dropped, or kept as a finished part if it was long. So when they really stop, the words are already there.

use std::sync::{Arc, OnceLock};

use super::detector::WINDOW;
use crate::domain::Hearing;
use crate::domain::text::plain_words;
use crate::domain::words::list;
use crate::transcription::RATE;

/// Speech starts at the first likelihood, and lasts until it falls under the second.
const STARTS: f32 = 0.5;
const LASTS: f32 = 0.35;

const fn windows(ms: usize) -> usize {
    ms * RATE as usize / 1000 / WINDOW
}

const ONSET: usize = windows(96);
/// The detector is late for a soft first sound, so this much of what came before is kept.
const LEAD_IN: usize = windows(400);
/// Less speech than this is a cough or a click.
const MIN_SPEECH: usize = windows(192);
/// The pause after which a draft is made, for a quick transcriber and for a slow or paid one.
const PAUSE: [usize; 2] = [windows(64), windows(400)];
/// The silence that ends an utterance whose words sound finished, and one whose words do not.
const END: [usize; 2] = [windows(256), windows(900)];
const AFTER_A_SOUND: usize = windows(500);
/// The host cannot speak until an utterance has ended, so a transcript that takes longer than this is given up.
const PATIENCE: usize = windows(6000);
const MIN_PART: usize = windows(4000);
const MAX_PART: usize = windows(14_000);
/// A long monologue is reported in pieces of this many parts.
const MAX_PARTS: usize = 3;

/// A transcript that is being made. Dropping it tells the transcriber that it is no longer wanted.
pub type Transcript = Arc<OnceLock<String>>;

pub struct Segmenter<F> {
    transcribe: F,
    pause: usize,
    /// The sound that is in no part yet. Between utterances, the lead-in.
    samples: Vec<f32>,
    /// How many windows of `samples` are speech. Between utterances, how many in a row.
    speech: usize,
    quiet: usize,
    is_open: bool,
    parts: Vec<Transcript>,
    /// The transcript of `samples`, if there has been no speech since it was asked for.
    draft: Option<Transcript>,
}

impl<F: FnMut(Vec<f32>) -> Transcript> Segmenter<F> {
    pub fn new(transcribe: F, is_quick: bool) -> Self {
        let pause = PAUSE[usize::from(!is_quick)];
        Self {
            transcribe,
            pause,
            samples: Vec::new(),
            speech: 0,
            quiet: 0,
            is_open: false,
            parts: Vec::new(),
            draft: None,
        }
    }

    /// Takes one window, with the likelihood that it is speech.
    pub fn push(&mut self, window: &[f32], likelihood: f32) -> Vec<Hearing> {
        if !self.is_open {
            self.samples.extend(window);
            self.samples.drain(..self.samples.len().saturating_sub((LEAD_IN + ONSET) * WINDOW));
            self.speech = if likelihood >= STARTS { self.speech + 1 } else { 0 };
            self.is_open = self.speech >= ONSET;
            return Vec::from_iter(self.is_open.then_some(Hearing::Began));
        }
        if likelihood >= if self.quiet == 0 { LASTS } else { STARTS } {
            self.go_on(window);
            return Vec::from_iter(self.report_if(self.parts.len() >= MAX_PARTS));
        }
        self.quiet += 1;
        if self.quiet <= END[1] {
            self.samples.extend(window);
        }
        if self.quiet == self.pause && self.speech >= MIN_SPEECH {
            self.draft = Some((self.transcribe)(self.samples.clone()));
        }
        // A sound that is too short to transcribe may still be a first word.
        if self.quiet < if self.draft.is_some() { END[0].max(self.pause) } else { AFTER_A_SOUND } {
            return Vec::new();
        }
        if self.quiet >= PATIENCE {
            self.parts.retain(|part| part.get().is_some());
            self.draft.take_if(|draft| draft.get().is_none());
        }
        match self.text() {
            Some(text) if text.is_empty() || sounds_finished(&text) || self.quiet >= END[1] => {
                let said = (!text.is_empty()).then_some(Hearing::Said(text));
                said.into_iter().chain(self.abandon()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Forgets the utterance under way, as when the microphone is muted.
    pub fn abandon(&mut self) -> Option<Hearing> {
        self.samples.drain(..self.samples.len().saturating_sub(self.quiet.min(LEAD_IN) * WINDOW));
        (self.speech, self.quiet, self.draft) = (0, 0, None);
        self.parts.clear();
        std::mem::take(&mut self.is_open).then_some(Hearing::Ended)
    }

    fn go_on(&mut self, window: &[f32]) {
        let length = self.samples.len() / WINDOW;
        // A slow transcriber's draft is always kept, or it would never catch up.
        let is_worth_keeping = length >= MIN_PART || self.pause == PAUSE[1];
        let part = match self.draft.take().filter(|_| is_worth_keeping) {
            None if length >= MAX_PART => Some((self.transcribe)(self.samples.clone())),
            draft => draft,
        };
        if let Some(part) = part {
            self.parts.push(part);
            // A transcriber that cannot keep up is spared the oldest.
            self.parts.drain(..self.parts.len().saturating_sub(2 * MAX_PARTS));
            self.samples.drain(..self.samples.len() - self.quiet.min(LEAD_IN) * WINDOW);
            self.speech = 0;
        }
        self.samples.extend(window);
        self.speech += 1;
        self.quiet = 0;
    }

    fn report_if(&mut self, is_due: bool) -> Option<Hearing> {
        let text = is_due.then(|| self.text())??;
        self.parts.clear();
        (!text.is_empty()).then_some(Hearing::Said(text))
    }

    /// `None` while a transcript is still being made.
    fn text(&self) -> Option<String> {
        let texts: Vec<&str> = self
            .parts
            .iter()
            .chain(&self.draft)
            .map(|part| part.get().map(String::as_str))
            .collect::<Option<_>>()?;
        Some(texts.join(" ").trim().to_owned())
    }
}

/// The models put a full stop after almost anything, so the last word counts too. A word or two are usually an opening.
fn sounds_finished(text: &str) -> bool {
    let words = plain_words(text);
    let trails_off = text.ends_with("...")
        || !text.ends_with(['.', '!'])
        || words.last().is_some_and(|last| list("hearing.leads_on").has(last));
    words.len() > 2 && (text.ends_with('?') || !trails_off)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays stretches of speech and silence, in milliseconds. Gives what is reported, with the stretch and the time in it.
    fn play(stretches: &[usize], transcripts: &[&str]) -> (Vec<(usize, usize, Hearing)>, Vec<usize>) {
        let mut lengths = Vec::new();
        let transcribe = |samples: Vec<f32>| {
            lengths.push(samples.len() * 1000 / RATE as usize);
            Arc::new(OnceLock::from(transcripts[lengths.len() - 1].to_owned()))
        };
        let mut segmenter = Segmenter::new(transcribe, true);
        let mut reports = Vec::new();
        for (stretch, ms) in stretches.iter().enumerate() {
            for window in 1..=windows(*ms) {
                let heard = segmenter.push(&[0.0; WINDOW], if stretch % 2 == 0 { 0.9 } else { 0.0 });
                reports.extend(heard.into_iter().map(|one| (stretch, 32 * window, one)));
            }
        }
        (reports, lengths)
    }

    fn said(text: &str) -> Hearing {
        Hearing::Said(text.to_owned())
    }

    #[test]
    fn a_whole_sentence_ends_soon_and_an_opening_is_waited_for() {
        let (reports, _) = play(&[500, 600, 1000, 2000], &["Gaston.", "Gaston, what now?"]);
        assert_eq!(
            reports,
            [(0, 96, Hearing::Began), (3, 256, said("Gaston, what now?")), (3, 256, Hearing::Ended)]
        );
        assert_eq!(play(&[1000, 2000], &["I think that the."]).0[1], (1, 896, said("I think that the.")));
    }

    #[test]
    fn a_transcriber_that_hangs_does_not_keep_the_utterance_open() {
        let mut segmenter = Segmenter::new(|_| Transcript::default(), false);
        let likelihoods =
            [vec![0.9; 50], vec![0.0; 20]].concat().repeat(20).into_iter().chain([0.0; PATIENCE]);
        let reports =
            Vec::from_iter(likelihoods.flat_map(|likelihood| segmenter.push(&[0.0; WINDOW], likelihood)));
        assert_eq!(reports, [Hearing::Began, Hearing::Ended]);
    }

    #[test]
    fn a_cough_is_not_transcribed() {
        assert_eq!(
            play(&[160, 2000], &[]),
            (vec![(0, 96, Hearing::Began), (1, 480, Hearing::Ended)], vec![])
        );
    }

    #[test]
    fn only_the_last_phrase_of_a_long_speech_is_left_to_transcribe_at_its_end() {
        let (reports, lengths) = play(&[5000, 200, 1000, 500], &["One two,", "three four."]);
        assert_eq!((&reports[1].2, lengths), (&said("One two, three four."), vec![5056, 1248]));
        let (reports, lengths) = play(&[60_000], &["a", "b", "c", "d"]);
        assert_eq!((&reports[1].2, lengths), (&said("a b c"), vec![13_984; 4]));
    }
}
