//! What the operator sees of the evening.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::director::state::ShowState;
use crate::domain::{Break, EntryKind, Plan};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct EveningStatus {
    notes: Vec<ListedNote>,
    counters: BTreeMap<String, i64>,
    segments: Vec<ListedSegment>,
    /// Whether the host made the running order itself.
    is_draft: bool,
    /// The break under way, or else the last one.
    last_break: Option<ListedBreak>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
struct ListedNote {
    id: u64,
    text: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
struct ListedSegment {
    #[cfg_attr(feature = "page-types", ts(type = r#""chat" | "subject" | "promise" | "scene" | "show""#))]
    kind: &'static str,
    text: String,
    minutes: Option<u32>,
    is_current: bool,
    /// When it is due, as 21:30. Null once it has begun.
    due: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
struct ListedBreak {
    is_over: bool,
    /// Below zero when the streamer is late.
    left_s: i64,
    newcomers: Vec<String>,
    questions: Vec<ListedQuestion>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
struct ListedQuestion {
    name: String,
    text: String,
}

impl ShowState {
    pub(in crate::director) fn evening_status(&self) -> EveningStatus {
        let notes = self.tonight.digest.of_kind(EntryKind::Note);
        EveningStatus {
            notes: notes.map(|note| ListedNote { id: note.serial, text: note.text.clone() }).collect(),
            counters: self.tonight.counters.clone(),
            segments: self.listed_segments(),
            is_draft: self.rules.running_order.is_empty(),
            last_break: self.tonight.last_break.as_ref().map(|pause| self.listed_break(pause)),
        }
    }

    fn listed_segments(&self) -> Vec<ListedSegment> {
        let mut progress = self.tonight.progress;
        if self.tonight.began.is_none() {
            progress.since = self.unix_now();
        }
        let upcoming = progress.upcoming(self.segments(), &self.clock);
        let time = |(start, _): &(i64, _)| {
            let minutes = self.clock.since_midnight_s(*start) / 60;
            format!("{}:{:02}", minutes / 60, minutes % 60)
        };
        let segments = self.segments().iter().enumerate();
        segments
            .map(|(at, segment)| ListedSegment {
                kind: segment.plan.kind(),
                text: match &segment.plan {
                    Plan::Chat => String::new(),
                    Plan::Subject { text } | Plan::Promise { text } | Plan::Scene { name: text } => {
                        text.clone()
                    }
                    Plan::Show { name, topic } => format!("{name} {topic}").trim_end().to_owned(),
                },
                minutes: segment.minutes,
                is_current: at + 1 == progress.begun,
                due: at.checked_sub(progress.begun).and_then(|later| upcoming.get(later)).map(time),
            })
            .collect()
    }

    fn listed_break(&self, pause: &Break) -> ListedBreak {
        let questions = pause.questions.iter();
        ListedBreak {
            is_over: pause.is_over,
            left_s: pause.until - self.unix_now(),
            newcomers: pause.newcomers.iter().map(|viewer| viewer.name.clone()).collect(),
            questions: questions
                .map(|question| ListedQuestion {
                    name: question.viewer.name.clone(),
                    text: question.text.clone(),
                })
                .collect(),
        }
    }
}
