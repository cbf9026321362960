//! Tells a person who is not watching that the show needs them, by a POST to `notify.url`.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde::Serialize;

use crate::domain::{Event, Guard, Part, TurnId};
use crate::support::net;

/// This many replies blocked in a row, or this many turns in a row that the model fails, need a person.
const BLOCKED_RUN: u32 = 3;
const FAILED_RUN: u32 = 2;
/// A trouble that comes and goes is told no more often than this.
const TROUBLE_GAP: Duration = Duration::from_secs(10 * 60);
const CARE_GAP: Duration = Duration::from_secs(60);
const TIMEOUT: Duration = Duration::from_secs(10);
const RETRY_AFTER_S: [u64; 3] = [2, 20, 120];
const MAX_ANSWER_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    Care,
    Blocked,
    Model,
    Stream,
    Test,
}

impl Notice {
    /// Fixed sentences, so that no viewer's words or name can be in them.
    fn text(self) -> &'static str {
        match self {
            Self::Care => "A viewer is in distress. Their message is at the top of the control room.",
            Self::Blocked => "Several replies in a row were blocked. The control room lists them.",
            Self::Model => "The model does not answer. The control room says why.",
            Self::Stream => "The stream has dropped.",
            Self::Test => "This is a test. You will be told here when the show needs you.",
        }
    }
}

/// Follows the journal's events, and finds the moments that call for a notice.
#[derive(Debug, Default)]
pub struct Watch {
    blocked: u32,
    last_blocked: Option<TurnId>,
    /// The last turn in which the model's own words were chosen.
    answering: Option<TurnId>,
    failed: u32,
    has_failed_this_turn: bool,
    is_stream_down: bool,
    last_sent: BTreeMap<Notice, Instant>,
    /// Those that came too soon after the last of their kind.
    waiting: Vec<Notice>,
}

impl Watch {
    pub fn observe(&mut self, event: &Event) {
        match event {
            Event::Care { .. } => self.raise(Notice::Care),
            Event::Wake { .. } => self.has_failed_this_turn = false,
            Event::Choice { turn, .. } => self.answering = Some(*turn),
            Event::Silent { .. } => self.note_answer(),
            // A deleted message is a moderator's doing, and no sign of trouble.
            Event::Blocked { turn, guard, .. }
                if *guard != Guard::Deleted && self.last_blocked != Some(*turn) =>
            {
                self.last_blocked = Some(*turn);
                self.blocked += 1;
                if self.blocked == BLOCKED_RUN {
                    self.raise(Notice::Blocked);
                }
            }
            Event::Done { turn, .. } if self.answering == Some(*turn) && self.last_blocked != Some(*turn) => {
                self.blocked = 0;
                self.note_answer();
            }
            Event::Fault { part: Part::Model, .. } if !self.has_failed_this_turn => {
                self.has_failed_this_turn = true;
                self.failed += 1;
                if self.failed == FAILED_RUN {
                    self.raise(Notice::Model);
                }
            }
            Event::Fault { part: Part::Ingest | Part::Encoder, .. } => self.note_stream(true),
            _ => {}
        }
    }

    /// An answer from the fallback is no sign that the model is back.
    fn note_answer(&mut self) {
        if !self.has_failed_this_turn {
            self.failed = 0;
            self.waiting.retain(|notice| *notice != Notice::Model);
        }
    }

    pub fn note_stream(&mut self, is_down: bool) {
        match (std::mem::replace(&mut self.is_stream_down, is_down), is_down) {
            (false, true) => self.raise(Notice::Stream),
            (true, false) => self.waiting.retain(|notice| *notice != Notice::Stream),
            _ => {}
        }
    }

    fn raise(&mut self, notice: Notice) {
        if !self.waiting.contains(&notice) {
            self.waiting.push(notice);
        }
    }

    /// The notices to send now.
    pub fn take_due(&mut self, now: Instant) -> Vec<Notice> {
        let is_due = |notice: &mut Notice| {
            let gap = if *notice == Notice::Care { CARE_GAP } else { TROUBLE_GAP };
            self.last_sent.get(notice).is_none_or(|last| now.duration_since(*last) >= gap)
        };
        let due: Vec<Notice> = self.waiting.extract_if(.., is_due).collect();
        self.last_sent.extend(due.iter().map(|notice| (*notice, now)));
        due
    }
}

/// Discord reads `content`, and Slack `text`.
#[derive(Serialize)]
struct Body<'a> {
    event: Notice,
    content: &'a str,
    text: &'a str,
}

/// `show` says which show it is about. The error never holds the address, which is a secret.
pub async fn send(url: &str, show: &str, notice: Notice) -> Result<()> {
    let text = format!("antenne, {show}: {}", notice.text());
    let request = net::client().timeout(TIMEOUT).build()?.post(url).json(&Body {
        event: notice,
        content: &text,
        text: &text,
    });
    // These two headers make ntfy show the sentence, and not the JSON around it.
    let request = request.header("X-Template", "yes").header("X-Message", "{{.text}}");
    net::fetch(request, MAX_ANSWER_BYTES)
        .await
        .map(drop)
        .map_err(|why| anyhow!("nobody could be told: {why}; check notify.url"))
}

/// `report` is told how each try went.
pub async fn send_until_it_arrives(url: &str, show: &str, notice: Notice, report: impl Fn(Result<()>)) {
    for wait_s in [0].into_iter().chain(RETRY_AFTER_S) {
        tokio::time::sleep(Duration::from_secs(wait_s)).await;
        let outcome = send(url, show, notice).await;
        let has_arrived = outcome.is_ok();
        report(outcome);
        if has_arrived {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::WakeReason;

    fn wake(turn: u64) -> Event {
        Event::Wake {
            turn: TurnId(turn),
            reason: WakeReason::Chat,
            waiting: 1,
            offered: 1,
            user_ids: Vec::new(),
            private: false,
        }
    }

    fn turn(watch: &mut Watch, number: u64, blocked: bool) {
        let turn = TurnId(number);
        watch.observe(&wake(number));
        watch.observe(&Event::Choice { turn, messages: Vec::new(), delay_ms: 0 });
        watch.observe(&if blocked {
            Event::Blocked {
                turn,
                guard: Guard::Unsafe,
                detail: String::new(),
                text: String::new(),
                delay_ms: 0,
            }
        } else {
            Event::Done { turn, gaps_ms: 0, underruns: 0 }
        });
    }

    #[test]
    fn a_run_of_blocks_is_told_once_and_scattered_ones_never() {
        let (mut watch, now) = (Watch::default(), Instant::now());
        for number in 1..20 {
            turn(&mut watch, number, number % 3 != 0);
            assert_eq!(watch.take_due(now + TROUBLE_GAP * number as u32), [], "{number}");
        }
        let told = (20..40).flat_map(|number| {
            turn(&mut watch, number, true);
            watch.take_due(now + TROUBLE_GAP * number as u32)
        });
        assert_eq!(told.collect::<Vec<_>>(), [Notice::Blocked]);
    }

    #[test]
    fn a_second_viewer_in_distress_is_told_a_little_later_and_a_flapping_stream_is_not() {
        let (mut watch, now) = (Watch::default(), Instant::now());
        let mut told = Vec::new();
        for second in 0..5 {
            watch.observe(&Event::Care { holds: false });
            watch.note_stream(true);
            told.extend(watch.take_due(now + Duration::from_secs(second)));
            watch.note_stream(false);
        }
        assert_eq!(told, [Notice::Care, Notice::Stream]);
        assert_eq!(watch.take_due(now + 2 * TROUBLE_GAP), [Notice::Care]);
    }
}
