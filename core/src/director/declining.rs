//! After a blocked answer, the host declines with a set line, so that the viewer does not get dead air.

use std::time::Duration;

use super::sources::{TurnSource, Turns};
use super::state::ShowState;
use crate::domain::{Language, Moment, Rank, TurnId, WakeReason};
use crate::prompt::Task;
use crate::shows::{Due, Ending, TurnSpec, Words};

/// Later than this, nobody would know what the host is declining.
const IN_TIME: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub struct Declines {
    /// When the blocked answer would have aired.
    due: Option<Moment>,
    /// The viewer's language, if it is not the host's own.
    language: Option<Language>,
    count: u64,
}

impl Declines {
    pub fn owe(&mut self, at: Moment, language: Option<Language>) {
        self.language = language;
        self.due = Some(at);
    }

    pub fn is_empty(&self) -> bool {
        self.due.is_none()
    }
}

impl TurnSource for Declines {
    fn name(&self) -> &'static str {
        "a refusal"
    }

    fn due(&self, _: &ShowState, _: &Turns) -> Option<Due> {
        self.due.map(|_| Due { at: Moment::START, rank: Rank::DECLINE })
    }

    fn start(&mut self, _: TurnId, state: &mut ShowState, _: &Turns) -> Option<TurnSpec> {
        let not_before = self.due.take().filter(|due| state.now.since(*due) <= IN_TIME)?;
        self.count += 1;
        let words = Words::Fixed(state.prompts_in(self.language).decline(self.count).ok()?);
        let mut spec = TurnSpec {
            not_before,
            language: self.language,
            ..TurnSpec::new(WakeReason::Chat, Rank::DECLINE, Task::SetLine, words)
        };
        spec.policy.remembered = false;
        Some(spec)
    }

    fn ended(&mut self, _: TurnId, _: TurnSpec, _: Ending, _: &mut ShowState) {}
}
