//! Chat and the formats as a source of turns, with a format's inputs and effects.

use super::sources::{TurnSource, Turns};
use super::state::ShowState;
use super::{Director, Effect};
use crate::domain::{Panel, Rank, TurnId};
use crate::prompt::Task;
use crate::shows::{Due, Ending, Programme, ShowEffect, ShowInput, TurnSpec, View};

impl TurnSource for Programme {
    fn name(&self) -> &'static str {
        "the show"
    }

    /// The show prepares nothing during a speech: it answers the newest chat, and follows what was heard.
    fn due(&self, state: &ShowState, turns: &Turns) -> Option<Due> {
        if turns.is_empty() { self.due(&state.view()) } else { None }
    }

    fn panel(&self, _: &ShowState) -> Option<Panel> {
        self.panel()
    }

    fn start(&mut self, _: TurnId, state: &mut ShowState, _: &Turns) -> Option<TurnSpec> {
        let mut spec = self.start_turn(state.now, &state.view())?;
        if matches!(spec.task, Task::Silence { .. }) && state.go_back_to_a_remark(&mut spec) {
            self.chat.put_topic_back();
        }
        self.hand_over_left_over(state);
        Some(spec)
    }

    fn ended(&mut self, _: TurnId, _: TurnSpec, ending: Ending, state: &mut ShowState) {
        self.turn_ended(state.now, ending, &state.view());
        self.hand_over_left_over(state);
    }
}

impl Programme {
    fn hand_over_left_over(&mut self, state: &mut ShowState) {
        if let Some(question) = self.chat.left_over.take() {
            state.owe_an_answer(&question);
        }
    }
}

impl Director {
    pub(super) fn tell_show(&mut self, input: ShowInput) {
        if matches!(input, ShowInput::Start { .. } | ShowInput::Stop) {
            let why = "the show changes";
            if self.turns.next_rank().is_some_and(|rank| rank <= Rank::FORMAT) {
                self.withdraw_next(why);
            }
            if let Some(turn) = self.turns.held.as_mut().filter(|turn| turn.spec.rank == Rank::FORMAT) {
                turn.stop(why, &mut self.state);
            }
            if let Some(turn) = self.turns.airing.as_mut().filter(|turn| turn.spec.rank == Rank::FORMAT) {
                turn.give_way(why, &mut self.state);
            }
        }
        self.sources.show.handle(input, &self.state.view());
    }

    pub(super) fn run_format(&mut self) {
        let is_outranked = self.turns.airing.as_ref().is_some_and(|turn| turn.spec.rank > Rank::FORMAT);
        let is_held = !self.state.holds.is_empty() || self.state.care.hold_end(self.state.now).is_some();
        let view = View { is_taken: is_outranked || is_held, ..self.state.view() };
        for effect in self.sources.show.run(self.state.now, &view) {
            self.state.effects.push(match effect {
                ShowEffect::Job(id, job) => Effect::Job(id, job),
                ShowEffect::CancelJobs => Effect::CancelJobs,
                ShowEffect::Record(event) => Effect::Record(event),
            });
        }
    }

    /// When the show would want a turn if the air were free.
    pub(super) fn show_due(&self) -> Option<Due> {
        self.sources.show.due(&self.state.view())
    }
}
