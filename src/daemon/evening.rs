//! When an evening opens and closes. Pure, so that a test can run through days.

use std::time::Duration;

use jiff::civil::Date;

/// Twitch cuts a broadcast at 48 hours. This leaves time for the closing.
const LONGEST_STREAM: Duration = Duration::from_secs(47 * 3600 + 50 * 60);
/// The break between two streams. After a shorter one, Twitch would count both as the same broadcast.
const REST_S: i64 = 300;

pub struct Facts {
    /// In Unix seconds.
    pub now: i64,
    pub scheduled: bool,
    /// The date of the scheduled evening that `now` falls in.
    pub evening: Option<Date>,
    pub paused: bool,
    /// The stream is live, or there is no stream to wait for.
    pub live: bool,
    pub uptime: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Wait,
    StartStream,
    /// Says the opening. The date is `None` when an unscheduled stream restarts after its 48-hour break.
    Open(Option<Date>),
    Close,
    /// The schedule has been removed.
    Release,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Evening {
    #[default]
    Unscheduled,
    Waiting,
    Starting(Option<Date>),
    Open(Date),
    Resting {
        until: i64,
    },
}

impl Evening {
    pub fn step(&mut self, facts: &Facts) -> Option<Step> {
        let (next, step) = match (*self, facts.evening) {
            (Self::Resting { until }, _) if facts.now < until => return None,
            (Self::Resting { .. }, _) if facts.scheduled => (Self::Waiting, Step::Wait),
            (Self::Resting { .. }, _) => (Self::Starting(None), Step::StartStream),
            _ if facts.uptime >= LONGEST_STREAM => (Self::Resting { until: facts.now + REST_S }, Step::Close),
            (Self::Unscheduled, _) if facts.scheduled => (Self::Waiting, Step::Wait),
            (Self::Waiting | Self::Open(_) | Self::Starting(Some(_)), _) if !facts.scheduled => {
                (Self::Unscheduled, Step::Release)
            }
            // The schedule never starts an evening while the operator has paused the show.
            (Self::Waiting, Some(date)) if !facts.paused => (Self::Starting(Some(date)), Step::StartStream),
            (Self::Open(date) | Self::Starting(Some(date)), now) if now != Some(date) => {
                (Self::Waiting, Step::Close)
            }
            (Self::Starting(date), _) if facts.live => {
                (date.map_or(Self::Unscheduled, Self::Open), Step::Open(date))
            }
            _ => return None,
        };
        *self = next;
        Some(step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: Date = jiff::civil::date(2026, 1, 2);

    /// Each step with its minute, over three days. The stream takes a minute to come up.
    fn run(hours: Option<std::ops::Range<i64>>, paused: std::ops::Range<i64>) -> Vec<(i64, Step)> {
        let mut evening = Evening::default();
        let mut since = hours.is_none().then_some(0);
        let mut steps = Vec::new();
        for minute in 0..3 * 24 * 60 {
            let uptime = Duration::from_secs(since.map_or(0, |since| 60 * (minute - since) as u64));
            let due = hours.as_ref().is_some_and(|hours| hours.contains(&minute));
            let step = evening.step(&Facts {
                now: minute * 60,
                scheduled: hours.is_some(),
                evening: due.then_some(DAY),
                paused: paused.contains(&minute),
                live: !uptime.is_zero(),
                uptime,
            });
            match step {
                Some(Step::StartStream) => since = Some(minute),
                Some(Step::Close) => since = None,
                _ => {}
            }
            steps.extend(step.map(|step| (minute, step)));
        }
        steps
    }

    #[test]
    fn an_evening_opens_once_the_stream_is_live_and_never_over_a_pause() {
        assert_eq!(
            run(Some(60..240), 0..90),
            [(0, Step::Wait), (90, Step::StartStream), (91, Step::Open(Some(DAY))), (240, Step::Close)]
        );
    }

    #[test]
    fn an_endless_stream_breaks_before_48_hours() {
        assert_eq!(
            run(None, 0..0),
            [(2870, Step::Close), (2875, Step::StartStream), (2876, Step::Open(None))]
        );
    }
}
