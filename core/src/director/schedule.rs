//! What is due next: which source gets a turn, and when a prepared turn takes the air.

use std::cmp::Reverse;
use std::time::Duration;

use super::sources::SourceId;
use super::turn::Turn;
use super::{Director, Hold};
use crate::domain::{LookReason, Moment, Preempt, Rank};
use crate::shows::{Due, Ending};

/// After thank-yous have held the air for this long, waiting chat gets a turn.
const CHAT_PATIENCE: Duration = Duration::from_secs(60);
/// Thank-yous that are closer together than this count as one unbroken run.
const RUN_GAP: Duration = Duration::from_secs(15);
/// The shortest gap between two speeches, even those that skip the pause.
const BREATH: Duration = Duration::from_millis(400);

/// When several steps are due at once, the earlier variant goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Release(Hold),
    Timer(SourceId),
    Review,
    NextSegment,
    Start(Reverse<Rank>, SourceId),
    GiveUpTheFloor,
    Resume,
    Glance,
    StopWaiting,
    FallBack,
    Air,
    AirHeld,
    PutPageAway,
    CloseEvening,
    ReadAhead,
}

impl Director {
    /// When to send `Input::Tick` if nothing else happens first.
    pub fn deadline(&self) -> Option<Moment> {
        let step = self.next_step().map(|(at, _)| at);
        [step, self.sources.show.deadline(), self.state.care.hold_end(self.state.now)]
            .into_iter()
            .flatten()
            .min()
    }

    /// Takes one step that is due. Returns false if there was none.
    pub(super) fn advance(&mut self) -> bool {
        let is_over = |turn: &mut Turn| turn.is_over();
        if let Some(turn) = self.turns.next.take_if(is_over).or_else(|| self.turns.held.take_if(is_over)) {
            let ending = turn.ending_unheard();
            self.report_ending(turn, ending);
            return true;
        }
        self.preempt();
        self.run_format();
        let Some((_, step)) = self.next_step().filter(|(at, _)| *at <= self.state.now) else { return false };
        match (step, &mut self.turns.next) {
            (Step::Release(hold), _) => self.release(hold),
            (Step::Timer(source), _) => self.sources.get(source).on_timer(&mut self.state),
            (Step::Review, next) => {
                self.turns.held = next.take();
                if let Some(turn) = &mut self.turns.held {
                    turn.is_under_review = true;
                }
            }
            (Step::NextSegment, _) => self.begin_due_segment(),
            (Step::Start(Reverse(rank), source), _) => self.start(source, rank),
            (Step::GiveUpTheFloor, _) => self.give_up_the_floor(),
            (Step::Resume, _) => self.resume_speech(),
            (Step::Glance, _) => self.glance(LookReason::Change),
            (Step::StopWaiting, Some(turn)) => turn.stop_waiting(&mut self.state),
            (Step::FallBack, Some(turn)) => turn.fall_back("the model is too slow", &mut self.state),
            (Step::StopWaiting | Step::FallBack, None) => {}
            (Step::Air, _) => self.air(),
            (Step::AirHeld, next) => {
                *next = self.turns.held.take();
                self.air();
            }
            (Step::PutPageAway, _) => self.state.put_page_away(),
            (Step::CloseEvening, _) => self.advance_closing(),
            (Step::ReadAhead, _) => self.read_ahead(),
        }
        true
    }

    fn next_step(&self) -> Option<(Moment, Step)> {
        let state = &self.state;
        let next = self.turns.next.as_ref();
        let held = self.turns.held.as_ref();
        let needs_review =
            held.is_none() && next.is_some_and(|turn| turn.is_written() && turn.awaits_approval(state));
        let steps = [
            (needs_review.then_some(Moment::START), Step::Review),
            (next.and_then(Turn::wait_ends), Step::StopWaiting),
            (self.overlap_ends(), Step::GiveUpTheFloor),
            (self.resume_due(), Step::Resume),
            (self.glance_due(), Step::Glance),
            (next.and_then(|turn| turn.patience_ends(state)), Step::FallBack),
            (next.and_then(|turn| self.air_due(turn)), Step::Air),
            (held.filter(|_| next.is_none()).and_then(|turn| self.air_due(turn)), Step::AirHeld),
            (state.page_expiry().filter(|_| !self.is_on_air()), Step::PutPageAway),
            (self.segment_due(), Step::NextSegment),
            (self.closing_due(), Step::CloseEvening),
            (self.read_ahead_due(), Step::ReadAhead),
        ];
        let releases = state.holds.deadlines().map(|(hold, end)| (end, Step::Release(hold)));
        let timers =
            self.sources.all().filter_map(|(id, source)| Some((source.timer(state)?, Step::Timer(id))));
        let starts = self.sources.all().filter_map(|(id, source)| {
            let Due { at, rank } = source.due(state, &self.turns)?;
            self.may_start(id, rank)
                .then_some((at.max(state.care.holds_until(rank)), Step::Start(Reverse(rank), id)))
        });
        let steps = steps.into_iter().filter_map(|(at, step)| Some((at?, step)));
        steps.chain(releases).chain(timers).chain(starts).map(|(at, step)| (at.max(state.now), step)).min()
    }

    /// Whether a source may start a turn. Most wait for the current speech's last piece, to take in the newest input.
    fn may_start(&self, source: SourceId, rank: Rank) -> bool {
        let is_held_back = !self.state.holds.is_empty() && rank != Rank::OPERATOR;
        let may_replace_next =
            self.turns.next.as_ref().is_none_or(|next| next.source == source || rank > next.spec.rank);
        let air_is_near =
            rank.preempt != Preempt::Wait || self.turns.airing.as_ref().is_none_or(Turn::is_finishing);
        !is_held_back
            && may_replace_next
            && air_is_near
            && !self.is_reserved(rank)
            && !self.yields_to_chat(rank)
    }

    fn air_due(&self, turn: &Turn) -> Option<Moment> {
        let state = &self.state;
        let is_cleared = turn.is_ready() && !turn.awaits_approval(state) && state.holds.allow(&turn.spec);
        if !is_cleared || self.is_on_air() || self.is_reserved(turn.spec.rank) {
            return None;
        }
        let breath = BREATH.min(state.rules.pacing.pause.max(BREATH / 4));
        let not_before = turn
            .spec
            .not_before
            .max(state.care.holds_until(turn.spec.rank))
            .max(state.mic.free_from(turn.spec.rank)?);
        Some(not_before.max(state.last_sound.map_or(Moment::START, |ended| ended + breath)))
    }

    /// Whether a source of a higher rank is about to want the air.
    pub(super) fn is_reserved(&self, rank: Rank) -> bool {
        self.sources
            .all()
            .filter_map(|(_, source)| source.reserves(&self.state, &self.turns))
            .filter(|reserved| self.state.care.holds_until(*reserved) <= self.state.now)
            .any(|reserved| reserved > rank && !self.yields_to_chat(reserved))
    }

    /// Whether thank-yous must let chat have a turn, so that a flood of follows cannot starve it. A raid never yields.
    fn yields_to_chat(&self, rank: Rank) -> bool {
        rank == Rank::ALERT
            && self.thanking_since.is_some_and(|since| self.state.now.since(since) >= CHAT_PATIENCE)
            && self.chat_is_waiting()
    }

    fn chat_is_waiting(&self) -> bool {
        let is_due = |due: Due| due.rank > Rank::SMALL_TALK && due.at <= self.state.now;
        matches!(self.turns.next_rank(), Some(Rank::CHAT | Rank::FORMAT))
            || (self.turns.held.is_none() && self.show_due().is_some_and(is_due))
    }

    fn preempt(&mut self) {
        let Some(on_air) = self.turns.airing.as_ref().map(|turn| turn.spec.rank) else { return };
        let reserved = self.sources.all().filter_map(|(_, source)| source.reserves(&self.state, &self.turns));
        let strongest = reserved.chain(self.turns.next_rank()).map(|rank| rank.preempts(on_air)).max();
        let (Some(preempt), Some(airing)) = (strongest, &mut self.turns.airing) else { return };
        match preempt {
            Preempt::Wait => {}
            Preempt::AtSentenceEnd(why) => airing.give_way(why, &mut self.state),
            Preempt::Now(why) => airing.stop(why, &mut self.state),
        }
    }

    fn start(&mut self, source: SourceId, rank: Rank) {
        if matches!(rank, Rank::ALERT | Rank::RAID) {
            self.note_thanking();
        }
        let why = format!("{} goes first", self.sources.get(source).name());
        self.withdraw_next(&why);
        let id = self.last_turn.next();
        if let Some(spec) = self.sources.get(source).start(id, &mut self.state, &self.turns) {
            self.last_turn = id;
            self.forget_reading_ahead();
            self.turns.next = Some(Turn::start(id, source, spec, &mut self.state));
        }
    }

    /// Starts a run of thank-yous, unless one is going on.
    fn note_thanking(&mut self) {
        let now = self.state.now;
        let run_goes_on = self.is_on_air()
            || self.turns.next.is_some()
            || self.state.last_sound.is_some_and(|ended| now.since(ended) < RUN_GAP)
            || self.chat_is_waiting();
        if self.thanking_since.is_none() || !run_goes_on {
            self.thanking_since = Some(now);
        }
    }

    fn air(&mut self) {
        let Some(turn) = &mut self.turns.next else { return };
        if turn.take_air(&mut self.state) {
            self.sources.get(turn.source).took_air(turn.id, &mut self.state);
            self.turns.airing = self.turns.next.take();
        }
    }

    /// Gives the turn being prepared back to its source.
    pub(super) fn withdraw_next(&mut self, why: &str) {
        if let Some(mut turn) = self.turns.next.take() {
            turn.stop(why, &mut self.state);
            self.report_ending(turn, Ending::Withdrawn);
        }
    }

    pub(super) fn report_ending(&mut self, turn: Turn, ending: Ending) {
        if turn.spec.rank < Rank::ALERT && ending != Ending::Withdrawn {
            self.thanking_since = None;
        }
        if let Ending::Spoke { answered, heard, .. } = &ending {
            self.digest_speech(&turn.spec, answered, heard);
            self.state.mic.note_speech(turn.text_so_far(), turn.spec.answers_the_streamer(), self.state.now);
        }
        let decline = turn.owes_a_decline(&self.state).then(|| turn.spec.not_before.max(self.state.now));
        let language = decline.and_then(|_| turn.language(&self.state));
        let is_withdrawn = ending == Ending::Withdrawn;
        if let Some(why) = turn.failure.filter(|_| ending == Ending::Nothing) {
            self.sources.orders.fail(turn.id, why);
        }
        self.sources.get(turn.source).ended(turn.id, turn.spec, ending, &mut self.state);
        // When a message is flagged and others wait, an answer to one of those takes its place.
        if let Some(at) = decline.filter(|_| !is_withdrawn || self.sources.show.chat.backlog() == 0) {
            self.sources.declines.owe(at, language);
        }
    }
}
