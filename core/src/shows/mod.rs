//! What happens next in a format. Ordinary chat is one show among others; the director knows none by name.

pub mod chat;
mod chronicle;
mod formats;
mod programme;
mod salon;
mod set;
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
    ChatMessage, Event, Job, JobId, JobResult, Moderation, Moment, Offer, Panel, WakeReason,
};
use crate::prompt::{Prompts, Task};
use crate::script::House;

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
pub struct Studio<'a> {
    pub pacing: Pacing,
    pub house: &'a House,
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
pub struct Brief {
    pub reason: WakeReason,
    pub task: Task,
    pub words: Words,
    pub offers: Vec<Offer>,
    /// How many messages the offers were chosen from.
    pub waiting: usize,
    /// It holds a direct question in a quiet room, which silence would snub.
    pub must_answer: bool,
    pub not_before: Moment,
}

impl Brief {
    /// For a request that answers nobody and does not air.
    pub fn outside_a_turn(task: Task) -> Self {
        Self {
            reason: WakeReason::Chat,
            task,
            words: Words::Model,
            offers: Vec::new(),
            waiting: 0,
            must_answer: false,
            not_before: Moment::START,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Spoke {
        answered: Vec<Offer>,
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
pub enum Note {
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
pub enum Wish {
    Job(JobId, Job),
    /// A format is over, and its jobs with it.
    Strike,
    Record(Event),
}

pub trait Show {
    fn hear(&mut self, now: Moment, message: ChatMessage, studio: &Studio);
    fn moderate(&mut self, moderation: &Moderation);
    /// Time has jumped: what was waiting is too old.
    fn drop_backlog(&mut self, now: Moment);
    /// Timers stood still from `since` until now.
    fn thaw(&mut self, since: Moment, now: Moment);
    fn cue(&self, studio: &Studio) -> Option<Cue>;
    /// Called when the cue is due. With `None`, the cue must have moved on.
    fn wake(&mut self, now: Moment, studio: &Studio) -> Option<Brief>;
    /// The brief that `wake` would give now, if a wake is near. It changes nothing.
    fn preview(&self, _: Moment, _: &Studio) -> Option<Brief> {
        None
    }
    /// Called once for each brief.
    fn settle(&mut self, now: Moment, outcome: Outcome);
    /// How many messages it holds.
    fn backlog(&self) -> usize;
    fn note(&mut self, _: Note, _: &Studio) {}
    /// Called after every input, and at the deadline.
    fn run(&mut self, _: Moment, _: &Studio) -> Vec<Wish> {
        Vec::new()
    }
    fn deadline(&self) -> Option<Moment> {
        None
    }
    fn panel(&self) -> Option<Panel> {
        None
    }
}
