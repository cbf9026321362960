//! What happens next in a format. Ordinary chat is one show among others; the director knows none by name.

pub mod chat;
mod chronicle;
mod context;
mod formats;
mod programme;
mod salon;
mod song;
mod story;
mod trivia;
mod vote;

use std::sync::Arc;
use std::time::Duration;

pub use self::formats::{FORMATS, ShowRules, check_topic};
pub use self::programme::Programme;
pub use self::salon::Invitation;

use crate::domain::{
    Candidate, ChatMessage, Event, Job, JobId, JobResult, Moderation, Moment, Panel, WakeReason,
};
use crate::prompt::{Prompts, Task};
use crate::script::SpeechRules;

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
    /// The model cannot choose among messages, so it is offered one.
    pub small_model: bool,
}

/// When a show next wants a turn, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    pub at: Moment,
    pub reason: WakeReason,
}

/// Who writes a turn's speech.
#[derive(Clone, Debug, PartialEq)]
pub enum Words {
    Model,
    /// This text airs if the model fails, stays silent or is slow.
    ModelOr(String),
    Fixed(String),
}

/// What one turn is about.
#[derive(Clone, Debug, PartialEq)]
pub struct TurnSpec {
    pub reason: WakeReason,
    pub task: Task,
    pub words: Words,
    pub candidates: Vec<Candidate>,
    /// How many messages the offers were chosen from.
    pub waiting: usize,
    /// It holds a direct question in a quiet room, which silence would snub.
    pub must_answer: bool,
    pub not_before: Moment,
}

impl TurnSpec {
    /// For a request that answers nobody and does not air.
    pub fn outside_a_turn(task: Task) -> Self {
        Self {
            reason: WakeReason::Chat,
            task,
            words: Words::Model,
            candidates: Vec::new(),
            waiting: 0,
            must_answer: false,
            not_before: Moment::START,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Spoke {
        answered: Vec<Candidate>,
        heard: String,
        /// What it had still to say when it gave way, from the start of a sentence.
        rest: String,
        lasted: Duration,
    },
    /// Silence, a block or a failure.
    Nothing,
    /// Something else took its place before it aired.
    Withdrawn,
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
    /// From the format's own page.
    Remark(serde_json::Value),
}

/// What a show asks for, besides turns.
#[derive(Clone, Debug, PartialEq)]
pub enum ShowEffect {
    Job(JobId, Job),
    /// A format is over, and its jobs with it.
    CancelJobs,
    Record(Event),
}

pub trait Show {
    fn hear(&mut self, now: Moment, message: ChatMessage, view: &View);
    fn moderate(&mut self, moderation: &Moderation);
    /// Time has jumped: what was waiting is too old.
    fn drop_backlog(&mut self, now: Moment);
    /// Timers stood still from `since` until now.
    fn thaw(&mut self, since: Moment, now: Moment);
    fn cue(&self, view: &View) -> Option<Cue>;
    /// Called when the cue is due. With `None`, the cue must have moved on.
    fn wake(&mut self, now: Moment, view: &View) -> Option<TurnSpec>;
    /// The brief that `wake` would give now, if a wake is near. It changes nothing.
    fn preview(&self, _: Moment, _: &View) -> Option<TurnSpec> {
        None
    }
    /// Called once for each brief.
    fn settle(&mut self, now: Moment, outcome: Ending);
    /// How many messages it holds.
    fn backlog(&self) -> usize;
    fn note(&mut self, _: ShowInput, _: &View) {}
    /// Called after every input, and at the deadline.
    fn run(&mut self, _: Moment, _: &View) -> Vec<ShowEffect> {
        Vec::new()
    }
    fn deadline(&self) -> Option<Moment> {
        None
    }
    fn panel(&self) -> Option<Panel> {
        None
    }
}
