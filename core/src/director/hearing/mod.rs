//! The streamer's open microphone, and what becomes of their words.

mod addressing;
mod echo;
mod floor;
mod name;
mod replies;

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;

use self::addressing::{LastSpeech, asks_for_quiet, calls_by_name, is_a_murmur, is_addressed};
use self::echo::{Onset, is_an_echo};
use self::floor::Pauses;
pub use self::replies::Replies;
use super::turn::Turn;
use super::{Director, Hold};
use crate::domain::text::one_line;
use crate::domain::{Event, Hearing, Moment};
use crate::script::is_bait;
use crate::settings::{MicAnswer, Talkativeness};

const MAX_CHARS: usize = 500;
const LISTED: usize = 8;
const RECENT_CHATTERS: usize = 20;
const FOLLOW_UP_WINDOW: Duration = Duration::from_secs(6);
/// The host's voice may come back from the speakers this late, when it plays through OBS.
const ECHO_DELAY: Duration = Duration::from_millis(1500);
/// And this late, from a phone that plays the stream.
const STREAM_DELAY: Duration = Duration::from_secs(30);
/// Fewer words than this may match the host's by chance.
const SURE_ECHO_WORDS: usize = 4;
/// How long the control room mentions an echo.
const ECHO_NOTICE: Duration = Duration::from_secs(120);

#[derive(Clone, Debug)]
pub struct MicRules {
    pub answer: MicAnswer,
    /// The host's name, and whatever else the streamer calls it.
    pub names: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct ListedUtterance {
    pub text: String,
    addressed: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct MicStatus {
    muted: bool,
    /// It is neither muted, nor closed because the stream is off.
    open: bool,
    speaking: bool,
    /// The host's own voice has lately come back through the microphone.
    echoes: bool,
    heard: Vec<ListedUtterance>,
}

/// The stretch of speech that is under way.
#[derive(Clone, Debug)]
struct Utterance {
    began: Moment,
    onset: Onset,
    /// The streamer holds the button to talk, which brings the same words.
    is_pushed_to_talk: bool,
    follows: Option<LastSpeech>,
}

#[derive(Debug, Default)]
pub struct Microphone {
    pub is_muted: bool,
    pub heard: VecDeque<ListedUtterance>,
    utterance: Option<Utterance>,
    /// When the streamer's last words ended.
    last_words: Option<Moment>,
    /// The host's last speech, and when it ended.
    last_speech: Option<(LastSpeech, Moment)>,
    last_echo: Option<Moment>,
    pauses: Option<Pauses>,
}

impl Microphone {
    pub fn is_speaking(&self) -> bool {
        self.utterance.is_some()
    }

    pub fn note_speech(&mut self, text: String, was_to_the_streamer: bool, now: Moment) {
        self.last_speech = Some((LastSpeech { text, was_to_the_streamer }, now));
    }

    /// The host's last speech, if it ended at most `window` before `at`.
    fn speech_within(&self, window: Duration, at: Moment) -> Option<&LastSpeech> {
        self.last_speech.as_ref().filter(|(_, ended)| at.since(*ended) <= window).map(|(speech, _)| speech)
    }
}

impl Director {
    pub fn is_muted(&self) -> bool {
        self.state.mic.is_muted
    }

    /// While the stream is off, what is said in the room is private.
    pub fn is_mic_open(&self) -> bool {
        let holds = &self.state.holds;
        !(self.is_muted() || self.evening.is_over || holds.has(Hold::Offline) || holds.has(Hold::Schedule))
    }

    pub(super) fn mic_status(&self, now: Moment) -> Option<MicStatus> {
        let mic = &self.state.mic;
        self.state.rules.mic.as_ref().map(|_| MicStatus {
            muted: mic.is_muted,
            open: self.is_mic_open(),
            speaking: mic.is_speaking(),
            echoes: mic.last_echo.is_some_and(|at| now.since(at) < ECHO_NOTICE),
            heard: mic.heard.iter().cloned().collect(),
        })
    }

    pub(super) fn mute(&mut self, muted: bool) {
        if std::mem::replace(&mut self.state.mic.is_muted, muted) != muted {
            self.state.record(Event::Mic { muted });
            self.state.needs_saving = true;
            self.state.mic.utterance = None;
        }
    }

    pub(super) fn on_hearing(&mut self, hearing: Hearing) {
        match hearing {
            Hearing::Began if self.is_mic_open() => self.begin_utterance(),
            Hearing::Said(text) if self.is_mic_open() => self.hear_words(&one_line(&text, MAX_CHARS)),
            _ => self.state.mic.utterance = None,
        }
    }

    fn begin_utterance(&mut self) {
        let (mic, now) = (&mut self.state.mic, self.state.now);
        let speech_of = |turn: &Turn| LastSpeech {
            text: turn.text_so_far(),
            was_to_the_streamer: turn.spec.answers_the_streamer(),
        };
        let on_air = self.turns.airing.as_ref().map(speech_of);
        let onset = match (&on_air, mic.speech_within(ECHO_DELAY, now)) {
            (Some(_), _) => Onset::During,
            (None, Some(_)) => Onset::JustAfter,
            (None, None) => Onset::Later,
        };
        let follows = on_air.or(mic.speech_within(FOLLOW_UP_WINDOW, now).cloned());
        mic.utterance = Some(Utterance {
            began: now,
            onset,
            follows,
            is_pushed_to_talk: self.state.holds.has(Hold::Listening),
        });
        self.pause_speech();
    }

    fn hear_words(&mut self, text: &str) {
        let Some(utterance) = self.state.mic.utterance.clone().filter(|_| !text.is_empty()) else { return };
        let now = self.state.now;
        if self.hears_itself(text, &utterance) {
            if text.split(' ').count() >= SURE_ECHO_WORDS {
                self.state.mic.last_echo = Some(now);
                self.state.mic.note_whose_voice(true);
            }
            return;
        }
        let is_over_the_host = self.turns.airing.as_ref().is_some_and(|turn| !turn.is_cut());
        let is_murmur = is_a_murmur(text);
        let addressed = self.is_for_the_host(text, &utterance, is_over_the_host && is_murmur);
        // During a pause or a break, the streamer may well be on the phone.
        let is_private =
            !self.state.holds.is_empty() || (self.state.tonight.on_break().is_some() && !addressed);
        self.record_utterance(text, addressed, is_private);
        if is_over_the_host && is_murmur && !addressed {
            return;
        }
        self.yield_to_words(addressed, asks_for_quiet(text));
        self.state.mic.note_whose_voice(false);
        self.state.mic.last_words = Some(now);
        self.sources.show.chat.note_activity(now);
        if !(is_private || utterance.is_pushed_to_talk) {
            self.use_words(text, addressed, utterance.began);
        }
    }

    fn hears_itself(&self, text: &str, utterance: &Utterance) -> bool {
        let last =
            self.state.mic.speech_within(STREAM_DELAY, utterance.began).map(|speech| speech.text.clone());
        let on_air = self.turns.airing.as_ref().map(Turn::text_so_far);
        // During one speech, the one before it is as good as past.
        let onset_of_last = if on_air.is_some() { Onset::Later } else { utterance.onset };
        let mut speeches = on_air
            .map(|said| (said, utterance.onset))
            .into_iter()
            .chain(last.map(|said| (said, onset_of_last)));
        speeches.any(|(said, onset)| is_an_echo(text, &said, onset))
    }

    /// A murmur of agreement is no follow-up.
    fn is_for_the_host(&self, text: &str, utterance: &Utterance, is_agreement: bool) -> bool {
        let names = self.state.rules.mic.as_ref().map_or(&[][..], |rules| &rules.names);
        // On a break, a bare "you" is likelier to be someone in the room.
        if self.state.tonight.on_break().is_some() {
            return calls_by_name(text, names);
        }
        let chatters = self
            .state
            .chat
            .all()
            .rev()
            .take(RECENT_CHATTERS)
            .map(|(message, _)| message.viewer.name.as_str());
        let goes_on = !is_a_murmur(text) && self.sources.replies.is_continued_at(utterance.began);
        is_addressed(
            text,
            names,
            &Vec::from_iter(chatters),
            utterance.follows.as_ref().filter(|_| !is_agreement),
            goes_on,
        )
    }

    fn record_utterance(&mut self, text: &str, addressed: bool, is_private: bool) {
        let state = &mut self.state;
        // The journal keeps nothing of a viewer in distress.
        if !is_private && !state.care.is_named_in(text, state.now) {
            state.record(Event::Heard { text: text.to_owned(), addressed });
        }
        state.mic.heard.push_front(ListedUtterance { text: text.to_owned(), addressed });
        state.mic.heard.truncate(LISTED);
    }

    /// Makes the words a cue for an answer, or else context for later turns.
    fn use_words(&mut self, text: &str, addressed: bool, began: Moment) {
        let state = &mut self.state;
        if state.rules.speech_rules.blocklist.blocks(text) || state.care.is_named_in(text, state.now) {
            return;
        }
        let (now, answer) =
            (state.now, state.rules.mic.as_ref().map_or(MicAnswer::Never, |rules| rules.answer));
        let is_a_partner = answer == MicAnswer::Addressed && state.talkativeness() == Talkativeness::Partner;
        let is_hushed = asks_for_quiet(text);
        // The game's own dialogue may reach the microphone.
        let is_kept = !is_bait(text);
        if is_kept {
            state.digest_utterance(text);
        }
        if answer == MicAnswer::Always || (answer == MicAnswer::Addressed && addressed) {
            if self.turns.next.as_ref().is_some_and(|turn| turn.spec.answers_the_streamer()) {
                self.withdraw_next(floor::WHY);
            }
            if !is_hushed {
                return self.sources.replies.owe(text, began, now);
            }
            self.sources.replies.clear();
        } else if is_a_partner && !is_a_murmur(text) && !is_hushed {
            self.sources.replies.offer_a_remark(text, now);
        }
        if is_kept {
            self.state.history.overhear(self.last_turn, text);
        }
    }
}
