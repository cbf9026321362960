//! The speeches that the operator has ordered, oldest first. One that comes to nothing is kept with its text, so that
//! the operator can see why, and send it again.

use serde::Serialize;

use super::sources::{TurnSource, Turns};
use super::state::ShowState;
use crate::domain::{Moderation, Moment, Person, Rank, TurnId};
use crate::shows::{Due, Ending, TurnSpec};

const MAX_FAILED: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum OrderKind {
    Say,
    Direct,
    Talk,
    Answer,
    Correct,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct ListedOrder {
    id: u64,
    kind: OrderKind,
    text: String,
    /// Why it was not carried out. Null while it still may be.
    failure: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Progress {
    Waiting,
    /// It was waiting when the operator paused the host, so it waits for the end of that pause.
    Parked,
    Preparing(TurnId),
    Failed(String),
}

#[derive(Debug)]
struct Entry {
    id: u64,
    kind: OrderKind,
    text: String,
    spec: TurnSpec,
    progress: Progress,
}

#[derive(Debug, Default)]
pub struct Orders {
    entries: Vec<Entry>,
    last_id: u64,
}

impl Entry {
    fn is_waiting(&self) -> bool {
        matches!(self.progress, Progress::Waiting | Progress::Parked)
    }

    fn failure(&self) -> Option<&String> {
        if let Progress::Failed(why) = &self.progress { Some(why) } else { None }
    }
}

impl Orders {
    pub fn waiting(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_waiting()).count()
    }

    pub fn has(&self, id: u64) -> bool {
        self.entries.iter().any(|entry| entry.id == id)
    }

    pub fn will_say(&self, text: &str) -> bool {
        self.entries.iter().any(|entry| entry.progress == Progress::Waiting && entry.text == text)
    }

    pub fn has_one_ready(&self, state: &ShowState, turns: &Turns) -> bool {
        self.first_ready(state, turns).is_some()
    }

    /// The order whose reply is `held` is left out, since that reply is listed in its place.
    pub fn listed(&self, held: Option<TurnId>) -> Vec<ListedOrder> {
        let entries = self
            .entries
            .iter()
            .filter(|entry| Some(&entry.progress) != held.map(Progress::Preparing).as_ref());
        entries
            .map(|entry| ListedOrder {
                id: entry.id,
                kind: entry.kind,
                text: entry.text.clone(),
                failure: entry.failure().cloned(),
            })
            .collect()
    }

    pub fn push(&mut self, kind: OrderKind, text: String, spec: TurnSpec) {
        self.last_id += 1;
        self.entries.push(Entry { id: self.last_id, kind, text, spec, progress: Progress::Waiting });
    }

    /// Returns the turn that was preparing the order, if there is one.
    pub fn remove(&mut self, id: u64) -> Option<TurnId> {
        let entry = self.entries.extract_if(.., |entry| entry.id == id).next()?;
        if let Progress::Preparing(turn) = entry.progress { Some(turn) } else { None }
    }

    pub fn retry(&mut self, id: u64) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.id == id && entry.failure().is_some())
        {
            entry.progress = Progress::Waiting;
        }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn park(&mut self) {
        self.change(|progress| *progress == Progress::Waiting, &Progress::Parked);
    }

    pub fn unpark(&mut self) {
        self.change(|progress| *progress == Progress::Parked, &Progress::Waiting);
    }

    /// Does nothing if the turn is not for an order.
    pub fn fail(&mut self, turn: TurnId, why: String) {
        self.change(|progress| *progress == Progress::Preparing(turn), &Progress::Failed(why));
    }

    pub fn fail_waiting(&mut self, why: &str) {
        self.change(|progress| *progress == Progress::Waiting, &Progress::Failed(why.to_owned()));
    }

    /// Drops the orders to answer a message that has been deleted.
    pub fn moderate(&mut self, moderation: &Moderation) {
        for candidate in self.entries.iter_mut().flat_map(|entry| &mut entry.spec.candidates) {
            candidate.moderate(moderation);
        }
        self.entries.retain(|entry| !entry.spec.candidates.iter().any(|candidate| candidate.deleted));
    }

    /// Drops the orders that name someone who is being erased, or saying them would put the name back in the memory.
    pub fn erase(&mut self, person: &Person) {
        self.entries.retain(|entry| person.scrub_name(&entry.text).is_none());
    }

    fn change(&mut self, is_concerned: impl Fn(&Progress) -> bool, to: &Progress) {
        for entry in self.entries.iter_mut().filter(|entry| is_concerned(&entry.progress)) {
            entry.progress = to.clone();
        }
        let failed: Vec<u64> =
            self.entries.iter().filter(|entry| entry.failure().is_some()).map(|entry| entry.id).collect();
        let oldest = &failed[..failed.len().saturating_sub(MAX_FAILED)];
        self.entries.retain(|entry| !oldest.contains(&entry.id));
    }

    /// The place of the first order that nothing holds back. Only one reply can wait for approval at a time.
    fn first_ready(&self, state: &ShowState, turns: &Turns) -> Option<usize> {
        let is_reviewing = turns.held.is_some() && state.rules.hold_replies;
        self.entries.iter().position(|Entry { spec, progress, .. }| {
            *progress == Progress::Waiting
                && state.holds.allow(spec)
                && !(is_reviewing && spec.policy.reviewed)
        })
    }
}

impl TurnSource for Orders {
    fn name(&self) -> &'static str {
        "the operator"
    }

    fn due(&self, state: &ShowState, turns: &Turns) -> Option<Due> {
        let is_due = self.has_one_ready(state, turns) && turns.next_rank() != Some(Rank::OPERATOR);
        is_due.then_some(Due { at: Moment::START, rank: Rank::OPERATOR })
    }

    fn reserves(&self, state: &ShowState, turns: &Turns) -> Option<Rank> {
        self.has_one_ready(state, turns).then_some(Rank::OPERATOR)
    }

    fn start(&mut self, turn: TurnId, state: &mut ShowState, turns: &Turns) -> Option<TurnSpec> {
        let at = self.first_ready(state, turns)?;
        self.entries[at].progress = Progress::Preparing(turn);
        Some(self.entries[at].spec.clone())
    }

    fn took_air(&mut self, turn: TurnId, _: &mut ShowState) {
        self.entries.retain(|entry| entry.progress != Progress::Preparing(turn));
    }

    fn ended(&mut self, turn: TurnId, spec: TurnSpec, ending: Ending, _: &mut ShowState) {
        let Some(at) = self.entries.iter().position(|entry| entry.progress == Progress::Preparing(turn))
        else {
            return;
        };
        if ending == Ending::Withdrawn && !spec.candidates.iter().any(|candidate| candidate.deleted) {
            self.entries[at].progress = Progress::Waiting;
        } else {
            self.entries.remove(at);
        }
    }
}
