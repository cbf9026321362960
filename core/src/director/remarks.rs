//! Remarks on what goes on beside the chat: a game that the host plays, or a happening that another program reports.

use std::time::Duration;

use serde_json::json;

use super::sources::{TurnSource, Turns};
use super::state::ShowState;
use crate::domain::{
    DigestEntry, EntryKind, Event, Happening, Moment, Part, Person, Rank, ToolAccess, TurnId, WakeReason,
};
use crate::prompt::Task;
use crate::script::{is_bait, is_in_crisis};
use crate::shows::{Due, Ending, TurnSpec, Words};

/// A remark waits for `pacing.pause_s` divided by this, after any speech.
const PAUSE_SHARE: u32 = 3;
/// The least time between two remarks, in which chat can have a turn.
const MIN_GAP: Duration = Duration::from_secs(4);
/// A game moves on, so a remark on it is soon too late.
const GAME_REMARK_WITHIN: Duration = Duration::from_secs(20);
const MAX_LINES: usize = 3;
/// A small model runs several things together.
const MAX_LINES_IF_SMALL: usize = 1;

/// Something to remark on.
#[derive(Clone, Debug)]
pub struct Cue {
    pub reason: WakeReason,
    /// What has happened, as the model is told it.
    pub lines: Vec<String>,
    pub instruction: String,
    /// Somebody waits for it, so it skips the pause and no lesser cue replaces it.
    pub is_owed: bool,
    pub at: Moment,
}

/// The latest cue for each reason.
#[derive(Debug, Default)]
pub struct Cues(Vec<Cue>);

#[derive(Debug, Default)]
pub struct Remarks {
    /// The cue whose turn has not yet aired.
    taken: Option<Cue>,
    last_ended: Option<Moment>,
}

impl Cues {
    pub fn offer(&mut self, mut cue: Cue) {
        let Some(earlier) = self.0.iter_mut().find(|earlier| earlier.reason == cue.reason) else {
            return self.0.push(cue);
        };
        if cue.is_owed || !earlier.is_owed {
            let is_recent = cue.at.since(earlier.at) <= GAME_REMARK_WITHIN;
            cue.lines.splice(..0, earlier.lines.drain(..).filter(|_| is_recent));
            cue.lines.drain(..cue.lines.len().saturating_sub(MAX_LINES));
            *earlier = cue;
        }
    }

    pub fn drop_all(&mut self, reason: WakeReason) {
        self.0.retain(|cue| cue.reason != reason);
    }

    pub fn erase(&mut self, person: &Person) {
        self.0.retain(|cue| cue.lines.iter().all(|line| person.scrub_name(line).is_none()));
    }
}

impl ShowState {
    /// Whether a text from a game or another program may stand in the prompt of a speech.
    pub(super) fn is_fit_for_speech(&self, text: &str) -> bool {
        !self.rules.speech_rules.blocklist.blocks(text)
            && !is_bait(text)
            && !self.care.is_named_in(text, self.now)
    }

    pub(super) fn hear_happening(&mut self, Happening { text, viewer }: Happening) {
        let is_private = viewer.as_ref().is_some_and(|viewer| self.care.is_private(&viewer.id, self.now));
        if is_private || is_in_crisis(&text) {
            return;
        }
        self.record(Event::Happening {
            user_id: viewer.as_ref().map(|viewer| viewer.id.clone()),
            text: text.clone(),
        });
        if !self.is_fit_for_speech(&text) || viewer.as_ref().is_some_and(|viewer| self.ignored.has(viewer)) {
            return;
        }
        let name =
            viewer.as_ref().filter(|viewer| self.may_tell_the_model(viewer)).map(|viewer| &viewer.name);
        let values = json!({ "text": text, "name": name, "small": self.model.small });
        let section = |name| self.rules.prompts.section("events", name, values.clone());
        match section("happening").and_then(|line| Ok((line, section("happening-prompt")?))) {
            Ok((line, instruction)) => self.cues.offer(Cue {
                reason: WakeReason::Happening,
                lines: vec![line],
                instruction,
                is_owed: false,
                at: self.now,
            }),
            Err(error) => self.record(Event::fault(Part::Prompts, error)),
        }
        self.add_to_digest(DigestEntry {
            kind: EntryKind::Happening,
            text,
            viewer,
            ..DigestEntry::default()
        });
    }
}

impl Remarks {
    /// The place of the cue that goes first, and when it may. A happening goes before a game's remark, since it is rarer.
    fn next(&self, state: &ShowState) -> Option<(usize, Moment)> {
        let rested = state.last_sound.map(|ended| ended + state.rules.pacing.pause / PAUSE_SHARE);
        let spaced = self.last_ended.map(|ended| ended + MIN_GAP);
        let cues = state.cues.0.iter().enumerate();
        let (at, cue) = cues.max_by_key(|(_, cue)| (cue.is_owed, cue.reason == WakeReason::Happening))?;
        Some((at, rested.filter(|_| !cue.is_owed).max(spaced).unwrap_or_default()))
    }
}

impl TurnSource for Remarks {
    fn name(&self) -> &'static str {
        "a remark"
    }

    fn due(&self, state: &ShowState, turns: &Turns) -> Option<Due> {
        let (_, at) = self.next(state).filter(|_| turns.is_empty())?;
        Some(Due { at: at.max(state.mic.free_from(Rank::REMARK)?), rank: Rank::REMARK })
    }

    fn start(&mut self, _: TurnId, state: &mut ShowState, _: &Turns) -> Option<TurnSpec> {
        let cue = state.cues.0.remove(self.next(state)?.0);
        let is_of_a_game = cue.reason == WakeReason::Game;
        if state.now.since(cue.at) > if is_of_a_game { GAME_REMARK_WITHIN } else { state.rules.pacing.stale }
        {
            return None;
        }
        let most = if state.model.small { MAX_LINES_IF_SMALL } else { MAX_LINES };
        let lines = cue.lines[cue.lines.len().saturating_sub(most)..].join("\n");
        let task = Task::Remark { text: format!("{lines}\n{}", cue.instruction) };
        let mut spec = TurnSpec::new(cue.reason, Rank::REMARK, task, Words::Model);
        spec.must_answer = cue.is_owed;
        spec.policy.starts_pause = false;
        spec.policy.remembered = !is_of_a_game;
        spec.policy.tools = ToolAccess::Nothing;
        self.taken = Some(cue);
        Some(spec)
    }

    fn ended(&mut self, _: TurnId, _: TurnSpec, ending: Ending, state: &mut ShowState) {
        let is_the_latest = |cue: &Cue| state.cues.0.iter().all(|newer| newer.reason != cue.reason);
        match self.taken.take().filter(is_the_latest) {
            Some(cue) if ending == Ending::Withdrawn => state.cues.offer(cue),
            _ => self.last_ended = Some(state.now),
        }
    }
}
