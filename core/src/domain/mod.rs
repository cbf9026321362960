//! The types that every part shares. Wire formats stay in their adapters.

mod alert;
mod candidate;
mod chat;
mod clock;
mod digest;
mod embedding;
pub mod emotes;
mod event;
mod hearing;
mod inbound;
pub mod job;
pub mod language;
mod line;
mod memory;
mod model;
mod opinion;
mod rank;
mod running_order;
pub mod salon;
mod screen;
mod show;
mod sight;
mod sound;
mod stage;
mod stream;
pub mod text;
mod time;
mod tonight;
mod tool;
mod turn;
mod viewer;

pub use alert::{Alert, AlertKind, Source, Supporter, Thanks};
pub use candidate::{Candidate, CandidateKind, Hint};
pub use chat::{ChatMessage, Cheer, MessageId, Moderation};
pub use clock::{ClockReading, WallClock};
pub use digest::{Digest, DigestEntry, EntryKind};
pub use embedding::{Embedding, Query};
pub use event::{Chosen, Event, Part};
pub use hearing::Hearing;
pub use inbound::Inbound;
pub use job::{AnyJob, JobId, JobOutput, JobResult};
pub use language::Language;
pub use line::{Attitude, Line, Playback};
pub use memory::{Fact, LastExchange, MemoryEvent, Past, Person, Recollection};
pub use model::{
    HeaderForm, Message, ModelError, ModelEvent, ModelTraits, Purpose, Request, ToolCall, ToolSpec,
    estimate_tokens, write_header,
};
pub use opinion::{OpinionRules, Verdict};
pub use rank::{Preempt, Rank};
pub use running_order::{Plan, Progress, Segment, TimeOfDay};
pub use screen::{Block, Page, PageView, Props, Track};
pub use show::{Card, Character, Panel, Question, Reference, Row, Speaker, Tale, Timbre};
pub use sight::{Look, LookReason, Screenshot, Sight};
pub use sound::{SAMPLE_RATE, Sound, duration_of, pcm, samples_in};
pub use stage::{Banner, OnAir, Quote, Scene, Speech, StageAction, ToolOutcome};
pub use stream::{PlatformAction, StreamNews};
pub use time::Moment;
pub use tonight::{Break, Remark, Tonight, Wave};
pub use tool::{ToolAccess, ToolPolicies, ToolPolicy};
pub use turn::{AskId, Guard, TurnId, WakeReason};
pub use viewer::{Role, Viewer, ViewerId, on_platform_of, without_platform};
