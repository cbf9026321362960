//! The streamer as a source of turns: an answer to what was meant for the host, or a partner's remark on the rest.

use std::time::Duration;

use super::MAX_CHARS;
use crate::director::sources::{TurnSource, Turns};
use crate::director::state::ShowState;
use crate::domain::{Candidate, Moment, Rank, ToolAccess, TurnId, WakeReason};
use crate::prompt::Task;
use crate::shows::{Due, Ending, TurnSpec, Words};

/// Words that begin this soon after a question are the rest of it.
const SAME_BREATH: Duration = Duration::from_millis(1200);
/// After this, the streamer has moved on.
const ANSWER_WITHIN: Duration = Duration::from_secs(20);
const REMARK_WITHIN: Duration = Duration::from_secs(6);
/// A remark waits this long, in case the streamer has more to say.
const REMARK_AFTER: Duration = Duration::from_secs(1);
/// However short `pacing.pause_s` is, the host makes no remark this soon after a speech.
const REMARK_REST: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
struct Cue {
    text: String,
    at: Moment,
    is_addressed: bool,
    /// More words have been added to the first. That is done once, or a whole monologue would join one question.
    is_continued: bool,
}

#[derive(Debug, Default)]
pub struct Replies {
    waiting: Option<Cue>,
    /// The cue of the turn that is being prepared.
    taken: Option<Cue>,
}

impl Replies {
    /// Words that have not been answered yet are answered together with these.
    pub fn owe(&mut self, text: &str, began: Moment, now: Moment) {
        let earlier = self.waiting.take().filter(|cue| {
            cue.is_addressed
                && began.since(cue.at) <= ANSWER_WITHIN
                && cue.text.len() + text.len() <= 2 * MAX_CHARS
        });
        let is_continued = earlier.is_some();
        let text = earlier.map_or(text.to_owned(), |cue| format!("{} {text}", cue.text));
        self.waiting = Some(Cue { text, at: now, is_addressed: true, is_continued });
    }

    pub fn offer_a_remark(&mut self, text: &str, now: Moment) {
        if !self.is_owed() {
            self.waiting =
                Some(Cue { text: text.to_owned(), at: now, is_addressed: false, is_continued: false });
        }
    }

    pub fn is_owed(&self) -> bool {
        self.waiting.as_ref().is_some_and(|cue| cue.is_addressed)
    }

    /// Whether words that began then carry on from a question that the host has not begun to answer.
    pub fn is_continued_at(&self, began: Moment) -> bool {
        self.waiting
            .iter()
            .chain(&self.taken)
            .any(|cue| cue.is_addressed && !cue.is_continued && began.since(cue.at) <= SAME_BREATH)
    }

    pub fn clear(&mut self) {
        self.waiting = None;
    }
}

impl TurnSource for Replies {
    fn name(&self) -> &'static str {
        "the streamer"
    }

    fn due(&self, state: &ShowState, turns: &Turns) -> Option<Due> {
        let cue = self.waiting.as_ref().filter(|_| !state.mic.is_speaking() && turns.held.is_none())?;
        if cue.is_addressed {
            return Some(Due { at: Moment::START, rank: Rank::STREAMER });
        }
        let rested = state.last_sound.map(|ended| ended + REMARK_REST).max(Some(state.pause_end()));
        let at = rested.unwrap_or_default().max(cue.at + REMARK_AFTER);
        turns.is_empty().then_some(Due { at, rank: Rank::SMALL_TALK })
    }

    fn start(&mut self, _: TurnId, state: &mut ShowState, _: &Turns) -> Option<TurnSpec> {
        let within = |cue: &Cue| if cue.is_addressed { ANSWER_WITHIN } else { REMARK_WITHIN };
        let cue = self.waiting.take().filter(|cue| state.now.since(cue.at) <= within(cue))?;
        let rank = if cue.is_addressed { Rank::STREAMER } else { Rank::SMALL_TALK };
        let mut spec = TurnSpec {
            candidates: vec![Candidate::of_speech(state.streamer(), &cue.text, cue.is_addressed, cue.at)],
            waiting: 1,
            must_answer: cue.is_addressed,
            ..TurnSpec::new(WakeReason::Mic, rank, Task::Chat, Words::Model)
        };
        spec.policy.expires = true;
        // Chat would never get a turn beside a talkative streamer.
        spec.policy.starts_pause = !cue.is_addressed;
        // Anything in the room may have said it, the game included, so the host may look things up and do nothing more.
        spec.policy.tools = ToolAccess::Reading;
        self.taken = Some(cue);
        Some(spec)
    }

    fn took_air(&mut self, _: TurnId, _: &mut ShowState) {
        self.taken = None;
    }

    fn ended(&mut self, _: TurnId, _: TurnSpec, ending: Ending, _: &mut ShowState) {
        // An earlier answer may end while the next is being prepared.
        if matches!(ending, Ending::Spoke { .. }) {
            return;
        }
        let again = self.taken.take().filter(|cue| cue.is_addressed && ending == Ending::Withdrawn);
        if again.is_some() && !self.is_owed() {
            self.waiting = again;
        }
    }
}
