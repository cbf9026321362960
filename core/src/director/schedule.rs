//! What is due next. The order of rank is all here: the operator, a raid, the other alerts, then the show.

use std::time::Duration;

use super::turn::{Phase, Turn};
use super::{Director, Hold, Input};
use crate::domain::{AlertKind, Moment, WakeReason};
use crate::shows::{Cue, Ending, TurnSpec, View};

/// After thank-yous have held the air for this long, waiting chat gets a turn.
const CHAT_PATIENCE: Duration = Duration::from_secs(60);
/// Even speeches that skip the pause do not run into each other.
const BREATH: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    EndAdBreak,
    ReleaseGifts,
    Review,
    WakeOrder,
    WakeAlert,
    StopRecalling,
    FallBack,
    Air,
    AirHeld,
    WakeShow,
    ReadAhead,
}

impl Director {
    /// When to send `Input::Tick` if nothing else happens first.
    pub fn deadline(&self) -> Option<Moment> {
        self.next_step().map(|(at, _)| at).into_iter().chain(self.show.deadline()).min()
    }

    /// Takes one step that is due, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        let spent =
            |turn: &mut Turn| turn.phase == Phase::Lost || (turn.phase == Phase::Mute && !turn.has_actions());
        if let Some(turn) = self.next.take_if(spent).or_else(|| self.held.take_if(spent)) {
            let outcome = if (turn.thanks().is_some() || turn.gives_back) && !turn.abandoned {
                Ending::Withdrawn
            } else {
                Ending::Nothing
            };
            self.settle(turn.id, turn.spec.reason, outcome);
            return true;
        }
        self.make_way_for_a_raid();
        self.run_show();
        let Some((_, step)) = self.next_step().filter(|(at, _)| *at <= self.state.now) else { return false };
        match step {
            Step::EndAdBreak => self.take_in(Input::Release(Hold::AdBreak)),
            Step::ReleaseGifts => self.alerts.release_intake(&mut self.state),
            Step::Review => self.held = self.next.take(),
            Step::WakeOrder => {
                self.withdraw_next("the operator goes first");
                let spec = self.next_order().and_then(|at| self.orders.remove(at));
                self.start(spec);
            }
            Step::AirHeld => {
                self.next = self.held.take();
                self.air();
            }
            Step::WakeAlert => self.wake_alert(),
            Step::FallBack => {
                self.next.iter_mut().for_each(|turn| turn.fall_back("the model is too slow", &mut self.state))
            }
            Step::StopRecalling => {
                self.next.iter_mut().for_each(|turn| turn.on_recalled(Vec::new(), &mut self.state))
            }
            Step::Air => self.air(),
            Step::ReadAhead => self.read_ahead(),
            Step::WakeShow => {
                let view = self.state.view(self.last_spoke, self.last_sound);
                let spec = self.show.wake(self.state.now, &view);
                self.start(spec);
            }
        }
        true
    }

    pub(super) fn show_cue(&self) -> Option<Cue> {
        self.show.cue(&self.view())
    }

    fn next_step(&self) -> Option<(Moment, Step)> {
        let steps = [
            (self.holds.ad_break_end(), Step::EndAdBreak),
            (self.alerts.intake_deadline(), Step::ReleaseGifts),
            (self.review_is_due().then_some(Moment::START), Step::Review),
            (self.order_is_due().then_some(Moment::START), Step::WakeOrder),
            (self.alert_due(), Step::WakeAlert),
            (self.next.as_ref().and_then(Turn::recall_ends), Step::StopRecalling),
            (self.next.as_ref().and_then(|turn| turn.patience_ends(&self.state)), Step::FallBack),
            (self.next.as_ref().and_then(|turn| self.air_due(turn)), Step::Air),
            (
                self.held.as_ref().filter(|_| self.next.is_none()).and_then(|turn| self.air_due(turn)),
                Step::AirHeld,
            ),
            (self.show_due(), Step::WakeShow),
            (self.read_ahead_due(), Step::ReadAhead),
        ];
        steps.into_iter().filter_map(|(at, step)| Some((at?.max(self.state.now), step))).min()
    }

    fn review_is_due(&self) -> bool {
        self.held.is_none()
            && self.next.as_ref().is_some_and(|turn| turn.is_written() && turn.awaits_approval(&self.state))
    }

    fn order_is_due(&self) -> bool {
        self.next_order().is_some()
            && !self.next.as_ref().is_some_and(Self::is_operators)
            && self.airing.as_ref().is_none_or(Turn::is_finishing)
    }

    /// A thank-you is written during the last piece of the speech before it: late enough to take in newcomers.
    fn alert_due(&self) -> Option<Moment> {
        let (at, kind) =
            self.alerts.cue(self.state.now, self.next.as_ref().map(|turn| turn.id), self.airing.is_some())?;
        let in_turn = self.airing.as_ref().is_none_or(Turn::is_finishing) && !self.is_chats_turn();
        let operator_waits =
            self.next_order().is_some() || self.next.as_ref().is_some_and(Self::is_operators);
        (self.holds.is_empty() && !operator_waits && (in_turn || kind == AlertKind::Raid)).then_some(at)
    }

    fn air_due(&self, turn: &Turn) -> Option<Moment> {
        let cleared = turn.is_ready() && !turn.awaits_approval(&self.state) && self.holds.allow(&turn.spec);
        let breath = BREATH.min(self.state.rules.pacing.pause.max(BREATH / 4));
        let free = self.last_sound.map_or(Moment::START, |ended| ended + breath);
        let in_turn = turn.thanks().is_some() || Self::is_operators(turn) || self.show_may_speak();
        (cleared && in_turn && self.airing.is_none()).then(|| turn.spec.not_before.max(free))
    }

    fn show_due(&self) -> Option<Moment> {
        let idle =
            self.airing.is_none() && self.next.is_none() && self.held.is_none() && self.holds.is_empty();
        self.show_cue().filter(|_| idle && self.show_may_speak()).map(|cue| cue.at)
    }

    fn show_may_speak(&self) -> bool {
        !self.alerts.is_imminent() || self.is_chats_turn()
    }

    fn chat_is_waiting(&self) -> bool {
        self.next.as_ref().is_some_and(|turn| matches!(turn.spec.reason, WakeReason::Chat | WakeReason::Show))
            || (self.held.is_none()
                && self
                    .show_cue()
                    .is_some_and(|cue| cue.reason != WakeReason::Silence && cue.at <= self.state.now))
    }

    fn is_chats_turn(&self) -> bool {
        self.thanking_since.is_some_and(|since| self.state.now.since(since) >= CHAT_PATIENCE)
            && self.chat_is_waiting()
    }

    fn make_way_for_a_raid(&mut self) {
        let is_raid = |turn: &Turn| turn.thanks().is_some_and(|thanks| thanks.kind == AlertKind::Raid);
        let raided = self.next.as_ref().is_some_and(is_raid);
        if let Some(turn) =
            self.airing.as_mut().filter(|turn| raided && !is_raid(turn) && !Self::is_operators(turn))
        {
            turn.give_way("raid", &mut self.state);
        }
    }

    fn wake_alert(&mut self) {
        let now = self.state.now;
        let unbroken = self.airing.is_some()
            || self.next.is_some()
            || self.last_sound.is_some_and(|ended| now.since(ended) < CHAT_PATIENCE / 4);
        self.thanking_since =
            self.thanking_since.filter(|_| unbroken || self.chat_is_waiting()).or(Some(now));
        self.withdraw_next("an alert goes first");
        let spec = self.alerts.wake(self.last_turn.next(), &mut self.state);
        self.start(spec);
    }

    fn start(&mut self, spec: Option<TurnSpec>) {
        if let Some(spec) = spec {
            self.last_turn = self.last_turn.next();
            self.forget_reading_ahead();
            self.next = Some(Turn::start(self.last_turn, spec, &mut self.state));
        }
    }

    fn air(&mut self) {
        self.next.iter_mut().for_each(|turn| turn.take_air(&mut self.state));
        self.airing = self.next.take_if(|turn| turn.phase != Phase::Lost);
        if let Some(turn) = self.airing.as_ref().filter(|turn| turn.thanks().is_some()) {
            self.alerts.took_air(turn.id, &mut self.state);
        }
    }

    fn view(&self) -> View<'_> {
        self.state.view(self.last_spoke, self.last_sound)
    }
}
