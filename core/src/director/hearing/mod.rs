//! The streamer's open microphone: giving them the floor, and deciding what becomes of their words.

mod addressing;
mod name;
mod replies;

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;

use self::addressing::{LastSpeech, asks_for_quiet, is_a_murmur, is_addressed, share_of_own_words};
pub use self::replies::Replies;
use super::turn::Turn;
use super::{Director, Effect, Hold};
use crate::domain::text::one_line;
use crate::domain::{Event, Hearing, Moment, Rank, TurnId};
use crate::settings::{MicAnswer, Talkativeness};

const MAX_CHARS: usize = 500;
const LISTED: usize = 8;
const RECENT_CHATTERS: usize = 20;
/// A streamer who stops for less than this is only drawing breath.
const BREATH: Duration = Duration::from_secs(1);
/// After an answer to the streamer, chat waits this long, so that they can come back on it.
const ROOM_FOR_A_FOLLOW_UP: Duration = Duration::from_secs(3);
const FOLLOW_UP_WINDOW: Duration = Duration::from_secs(6);
/// A speech that has been talked over for this long is given up, without waiting for the words.
const LONGEST_OVERLAP: Duration = Duration::from_secs(4);
/// A speech that has paused this often is probably hearing itself, and would never end.
const MAX_PAUSES: u32 = 4;
/// His voice may come back from the speakers this late, when it plays through OBS.
const ECHO_DELAY: Duration = Duration::from_millis(1500);
/// And this late, from a phone that plays the stream.
const STREAM_DELAY: Duration = Duration::from_secs(30);
const WHY: &str = "the streamer spoke";

#[derive(Clone, Debug)]
pub struct MicRules {
    pub answer: MicAnswer,
    /// The host's name, and whatever else the streamer calls him.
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
    speaking: bool,
    /// The host's own voice has lately come back through the microphone.
    echoes: bool,
    heard: Vec<ListedUtterance>,
}

/// The stretch of speech that is under way.
#[derive(Clone, Debug)]
struct Utterance {
    began: Moment,
    /// It began over a speech of the host's, or just after one.
    may_be_an_echo: bool,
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
    /// The speech that waits in the mixer for the streamer to finish.
    paused: Option<TurnId>,
    /// How often a speech has been paused.
    pauses: Option<(TurnId, u32)>,
}

impl Microphone {
    pub fn is_speaking(&self) -> bool {
        self.utterance.is_some()
    }

    /// Whether the streamer has spoken since then, and so may have kept a turn waiting.
    pub fn has_spoken_since(&self, since: Moment) -> bool {
        self.is_speaking() || self.last_words.is_some_and(|ended| ended >= since)
    }

    /// When a speech of this rank may start. `None` while the streamer speaks.
    pub fn free_from(&self, rank: Rank) -> Option<Moment> {
        let breath = self.last_words.filter(|_| rank < Rank::STREAMER).map(|ended| ended + BREATH);
        let answered =
            self.last_speech.as_ref().filter(|(speech, _)| speech.was_to_the_streamer && rank < Rank::FORMAT);
        let follow_up = answered.map(|(_, ended)| *ended + ROOM_FOR_A_FOLLOW_UP);
        (!self.is_speaking()).then(|| breath.max(follow_up).unwrap_or_default())
    }

    pub fn note_speech(&mut self, text: &str, was_to_the_streamer: bool, now: Moment) {
        self.last_speech = Some((LastSpeech { text: text.to_owned(), was_to_the_streamer }, now));
    }

    pub fn status(&self, now: Moment) -> MicStatus {
        MicStatus {
            muted: self.is_muted,
            speaking: self.is_speaking(),
            echoes: self.last_echo.is_some_and(|at| now.since(at) < 4 * STREAM_DELAY),
            heard: self.heard.iter().cloned().collect(),
        }
    }
}

impl Director {
    pub fn is_muted(&self) -> bool {
        self.state.mic.is_muted
    }

    pub(super) fn mute(&mut self, muted: bool) {
        if std::mem::replace(&mut self.state.mic.is_muted, muted) != muted {
            self.state.record(Event::Mic { muted });
            self.state.needs_saving = true;
            self.end_utterance();
        }
    }

    pub(super) fn on_hearing(&mut self, hearing: Hearing) {
        match hearing {
            _ if self.is_muted() => {}
            Hearing::Began => self.begin_utterance(),
            Hearing::Said(text) => self.hear_words(&one_line(&text, MAX_CHARS)),
            Hearing::Ended => self.end_utterance(),
        }
    }

    /// When the speech that is being talked over is given up.
    pub(super) fn overlap_ends(&self) -> Option<Moment> {
        let mic = &self.state.mic;
        self.turns
            .airing
            .as_ref()
            .filter(|turn| mic.paused == Some(turn.id) && !turn.is_cut() && !must_be_finished(turn))?;
        Some(mic.utterance.as_ref()?.began + LONGEST_OVERLAP)
    }

    pub(super) fn give_up_the_floor(&mut self) {
        if let Some(turn) = &mut self.turns.airing {
            turn.stop(WHY, &mut self.state);
        }
    }

    fn begin_utterance(&mut self) {
        let state = &mut self.state;
        let ended_within =
            |window| state.mic.last_speech.as_ref().filter(|(_, ended)| state.now.since(*ended) <= window);
        let on_air = self.turns.airing.as_ref().map(|turn| LastSpeech {
            text: turn.text(),
            was_to_the_streamer: turn.spec.answers_the_streamer(),
        });
        state.mic.utterance = Some(Utterance {
            began: state.now,
            may_be_an_echo: on_air.is_some() || ended_within(ECHO_DELAY).is_some(),
            is_pushed_to_talk: state.holds.has(Hold::Listening),
            follows: on_air.or(ended_within(FOLLOW_UP_WINDOW).map(|(speech, _)| speech.clone())),
        });
        let Some(turn) = &self.turns.airing else { return };
        let earlier = state.mic.pauses.filter(|(id, _)| *id == turn.id).map_or(0, |(_, count)| count);
        if earlier < MAX_PAUSES {
            state.mic.pauses = Some((turn.id, earlier + 1));
            state.mic.paused = Some(turn.id);
            state.effects.push(Effect::Pause(turn.id, true));
        }
    }

    fn end_utterance(&mut self) {
        self.state.mic.utterance = None;
        if let Some(turn) = self.state.mic.paused.take() {
            self.state.effects.push(Effect::Pause(turn, false));
        }
    }

    fn hear_words(&mut self, text: &str) {
        let Some(utterance) = self.state.mic.utterance.clone().filter(|_| !text.is_empty()) else { return };
        let now = self.state.now;
        if self.is_an_echo(text, &utterance) {
            self.state.mic.last_echo = Some(now);
            self.state.mic.pauses = self.turns.airing.as_ref().map(|turn| (turn.id, MAX_PAUSES));
            return;
        }
        let is_over_him = self.turns.airing.as_ref().is_some_and(|turn| !turn.is_cut());
        let is_murmur = is_a_murmur(text);
        let goes_on = !is_murmur && self.sources.replies.is_continued_at(utterance.began);
        let follows = utterance.follows.as_ref().filter(|_| !(is_over_him && is_murmur));
        let chatters = self
            .state
            .chat
            .all()
            .rev()
            .take(RECENT_CHATTERS)
            .map(|(message, _)| message.viewer.name.as_str());
        let names = self.state.rules.mic.as_ref().map_or(&[][..], |rules| &rules.names);
        let addressed = goes_on || is_addressed(text, names, &Vec::from_iter(chatters), follows);
        self.record_utterance(text, addressed);
        if is_over_him && is_murmur && !addressed {
            return;
        }
        let is_a_cue = match self.mic_answer() {
            MicAnswer::Addressed => addressed,
            answer => answer == MicAnswer::Always,
        };
        let is_to_be_cut = |turn: &Turn| {
            turn.spec.rank != Rank::CARE && (is_a_cue || asks_for_quiet(text) || !must_be_finished(turn))
        };
        if self.turns.airing.as_ref().is_some_and(is_to_be_cut) {
            self.give_up_the_floor();
        }
        self.state.mic.last_words = Some(now);
        self.sources.show.chat.note_activity(now);
        if !(utterance.is_pushed_to_talk || self.state.holds.has(Hold::Listening)) {
            self.use_words(text, is_a_cue);
        }
    }

    /// What is said while he is paused is not answered afterwards.
    fn mic_answer(&self) -> MicAnswer {
        let rules = self.state.rules.mic.as_ref().filter(|_| self.state.holds.is_empty());
        rules.map_or(MicAnswer::Never, |rules| rules.answer)
    }

    fn is_an_echo(&self, text: &str, utterance: &Utterance) -> bool {
        let state = &self.state;
        let last =
            state.mic.last_speech.as_ref().filter(|(_, ended)| utterance.began.since(*ended) <= STREAM_DELAY);
        let mut own = last
            .map(|(speech, _)| speech.text.clone())
            .into_iter()
            .chain(self.turns.airing.as_ref().map(Turn::text));
        // A short answer may well repeat a word of his: "Tea or coffee?" "Coffee."
        let least_share = match text.split(' ').count() {
            _ if utterance.may_be_an_echo && self.is_on_air() => 0.6,
            4.. if utterance.may_be_an_echo => 0.7,
            5.. => 0.85,
            _ => return false,
        };
        own.any(|speech| share_of_own_words(text, &speech) >= least_share)
    }

    fn record_utterance(&mut self, text: &str, addressed: bool) {
        let state = &mut self.state;
        // The journal keeps nothing of a viewer in distress.
        if !state.care.is_named_in(text, state.now) {
            state.record(Event::Heard { text: text.to_owned(), addressed });
        }
        state.mic.heard.push_front(ListedUtterance { text: text.to_owned(), addressed });
        state.mic.heard.truncate(LISTED);
    }

    /// Makes the words a cue for an answer, or else context for later turns.
    fn use_words(&mut self, text: &str, is_a_cue: bool) {
        let is_a_partner =
            self.mic_answer() == MicAnswer::Addressed && self.state.talkativeness() == Talkativeness::Partner;
        let state = &mut self.state;
        if state.rules.speech_rules.blocklist.blocks(text) || state.care.is_named_in(text, state.now) {
            return;
        }
        state.digest_utterance(text);
        if is_a_cue {
            self.withdraw_reply();
            if !asks_for_quiet(text) {
                return self.sources.replies.owe(text, self.state.now);
            }
            self.sources.replies.clear();
        } else if is_a_partner && !is_a_murmur(text) && !asks_for_quiet(text) {
            self.sources.replies.offer_a_remark(text, state.now);
        }
        self.state.history.overhear(self.last_turn, text);
    }

    /// Takes back an answer that has not aired, since the streamer has said more.
    fn withdraw_reply(&mut self) {
        if self.turns.next.as_ref().is_some_and(|turn| turn.spec.answers_the_streamer()) {
            self.withdraw_next(WHY);
        }
    }
}

/// A thank-you, a show's line or the operator's text waits for the streamer and goes on. Mere talk is dropped.
fn must_be_finished(turn: &Turn) -> bool {
    turn.spec.rank >= Rank::FORMAT && turn.spec.rank != Rank::STREAMER
}
