//! What the host does when neither an alert nor the operator has the air: answer chat, or run a format such as trivia.
//! The director knows no format by name.

pub mod chat;
mod chronicle;
mod context;
mod formats;
mod four_in_a_row;
mod programme;
mod salon;
mod song;
mod story;
mod trivia;
mod turn_spec;
mod vote;

use std::sync::Arc;
use std::time::Duration;

pub use self::context::ChatListener;
pub use self::formats::{FORMATS, ShowRules, check_topic};
pub use self::programme::Programme;
pub use self::salon::gender::is_feminine;
pub use self::turn_spec::{Ending, Policy, TurnSpec, Words};
pub use self::vote::Ballot;

use crate::domain::{AnyJob, Event, JobId, JobResult, Moment, Rank};
use crate::prompt::Prompts;
use crate::script::SpeechRules;
use crate::settings::Talkativeness;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pacing {
    pub batch: Duration,
    pub pause: Duration,
    pub quiet_pause: Option<Duration>,
    pub silence: Duration,
    pub stale: Duration,
}

/// What a show may know of the air.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub pacing: Pacing,
    pub speech_rules: &'a SpeechRules,
    pub chat: &'a chat::ChatRules,
    pub prompts: &'a Arc<Prompts>,
    pub shows: &'a Arc<ShowRules>,
    /// A hold, an alert or the operator has the air.
    pub is_taken: bool,
    /// The last sample of the last speech that starts a pause.
    pub last_spoke: Option<Moment>,
    /// The same for any speech, thank-yous included.
    pub last_sound: Option<Moment>,
    /// How long a turn has lately taken from its wake to its first sound, with a margin.
    pub lead: Duration,
    /// The model cannot choose among messages, so it is given one.
    pub small_model: bool,
    pub talkativeness: Talkativeness,
}

/// When a source next wants a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Due {
    pub at: Moment,
    pub rank: Rank,
}

/// What a show is told, besides chat.
#[derive(Clone, Debug)]
pub enum ShowInput {
    Start {
        name: String,
        topic: String,
    },
    Stop,
    Job(JobId, JobResult),
    /// A message from the format's own web page.
    Remark(serde_json::Value),
}

/// What a show asks for, besides turns.
#[derive(Clone, Debug, PartialEq)]
pub enum ShowEffect {
    Job(JobId, AnyJob),
    /// A format is over, and its jobs with it.
    CancelJobs,
    Record(Event),
}
