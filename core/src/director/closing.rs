//! The end of a scheduled evening: the closing is said to its end before the stream stops.

use std::time::Duration;

use super::{Director, Effect, Hold, Order};
use crate::domain::Moment;
use crate::shows::ShowInput;

/// The longest wait for the closing to be said. The longest text allowed takes under three minutes.
const PATIENCE: Duration = Duration::from_secs(240);
/// Time for the last words to reach the viewers.
const TAIL: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug)]
pub enum Closing {
    Speaking { until: Moment },
    Waiting { until: Moment },
}

impl Director {
    pub(super) fn close_evening(&mut self, last_words: Option<String>) {
        self.hold(Hold::Schedule);
        self.obey(Order::Clear);
        self.tell_show(ShowInput::Stop);
        let now = self.state.now;
        self.closing = Some(match last_words {
            Some(text) => {
                self.obey(Order::Say(text));
                Closing::Speaking { until: now + PATIENCE }
            }
            None => Closing::Waiting { until: now },
        });
    }

    pub(super) fn closing_due(&self) -> Option<Moment> {
        Some(match self.closing? {
            Closing::Speaking { .. } if !self.has_more_to_say() => Moment::START,
            Closing::Speaking { until } | Closing::Waiting { until } => until,
        })
    }

    pub(super) fn advance_closing(&mut self) {
        match self.closing.take() {
            Some(Closing::Speaking { .. }) => {
                self.closing = Some(Closing::Waiting { until: self.state.now + TAIL })
            }
            _ => {
                self.end_tonight();
                self.state.effects.push(Effect::EveningOver);
            }
        }
    }

    fn has_more_to_say(&self) -> bool {
        self.is_speaking() || self.sources.orders.has_one_ready(&self.state, &self.turns)
    }
}
