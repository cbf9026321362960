//! What the API can ask of the daemon. A variant's name is its route, and its fields are its JSON body.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::domain::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Script {
    Opening,
    Closing,
}

impl Script {
    /// The built-in text, used when the operator has saved none.
    pub fn plain(self, persona: &crate::config::PersonaSettings) -> String {
        let lines = &persona.language.lines;
        let text = if self == Self::Opening { lines.opening } else { lines.closing };
        text.replace("NAME", &persona.name)
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Call {
    Status {},
    Setup {},
    Interrupt {},
    Pause {},
    Resume {},
    Say {
        text: String,
    },
    Direct {
        text: String,
    },
    Answer {
        id: String,
    },
    Approve {
        turn: u64,
        text: Option<String>,
    },
    Drop {
        turn: u64,
    },
    Correct {
        turn: u64,
        text: String,
    },
    /// Takes back an order that waits or has failed.
    Withdraw {
        id: u64,
    },
    Retry {
        id: u64,
    },
    Ignore {
        login: String,
    },
    Unignore {
        login: String,
    },
    /// The operator has seen the viewers in distress: all, or up to this one.
    Seen {
        id: Option<u64>,
    },
    Scene {
        name: String,
    },
    Tool {
        name: String,
        arguments: Option<Value>,
    },
    Set {
        key: String,
        value: Value,
        #[serde(default)]
        keep: bool,
    },
    Stream {
        on: bool,
    },
    Keep {},
    Discard {},
    Persona {
        text: String,
        /// The language whose persona this is, if not the one in use.
        language: Option<Language>,
    },
    Script {
        which: Script,
        text: String,
    },
    Draft {
        which: Script,
    },
    Audition {
        text: Option<String>,
        voice: Option<String>,
    },
    GoLive {
        text: Option<String>,
    },
    Close {
        text: Option<String>,
    },
    /// Pins a note for tonight.
    Note {
        text: String,
    },
    Unpin {
        id: u64,
    },
    Count {
        name: String,
        /// `+1` if there is none; or `-2`, a value such as `7`, or `off`.
        #[serde(default)]
        change: String,
    },
    RunningOrder {
        text: String,
    },
    /// Goes on to the running order's next segment.
    Next {},
    Break {
        minutes: Option<f64>,
    },
    Back {},
    /// The report of the stream under way, or else of the last one, as a page.
    Report {},
    Chat {
        text: String,
    },
    Memory(MemoryCall),
    Show(ShowCall),
    Guide(super::GuideCall),
    Salon(crate::domain::salon::SalonCall),
    /// The names of this machine's microphones.
    Microphones {},
    Mute {},
    Unmute {},
    ToggleMute {},
    /// The last picture of the game that was sent to a model.
    Picture {},
    /// The addresses of `/game` and `/events`, with their token.
    Addresses {},
    /// Lets the host make moves in games, or stops it.
    Play {
        on: bool,
    },
    Listen {
        on: bool,
    },
    Talk {
        text: String,
    },
    /// Its body is a WAV file.
    #[serde(skip)]
    Hear(Vec<u8>),
}

/// Under `/api/show/`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum ShowCall {
    Start {
        name: String,
        #[serde(default)]
        topic: String,
    },
    Stop {},
    /// A trivia pack, as it is understood.
    Pack {
        #[serde(default)]
        name: String,
    },
}

/// Under `/api/memory/`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum MemoryCall {
    List {
        #[serde(default)]
        query: String,
    },
    Show {
        login: String,
    },
    Export {},
    Note {
        login: String,
        text: String,
        /// Refuse if the viewer is not in the memory, in place of adding them.
        #[serde(default)]
        existing: bool,
    },
    SayAs {
        login: String,
        spoken: String,
        #[serde(default)]
        existing: bool,
    },
    Edit {
        id: i64,
        text: String,
    },
    Delete {
        id: i64,
    },
    DeleteNote {
        id: i64,
    },
    Forget {
        login: String,
    },
}

impl Call {
    pub(super) fn only_reads(&self) -> bool {
        matches!(
            self,
            Self::Status {}
                | Self::Setup {}
                | Self::Report {}
                | Self::Picture {}
                | Self::Addresses {}
                | Self::Microphones {}
                | Self::Memory(MemoryCall::List { .. } | MemoryCall::Export {})
        )
    }

    /// Whether the call may also be a GET, which is all that a Stream Deck's "Website" key can send.
    pub(super) fn fits_a_key(&self) -> bool {
        matches!(
            self,
            Self::Interrupt {}
                | Self::Pause {}
                | Self::Resume {}
                | Self::GoLive { .. }
                | Self::Close { .. }
                | Self::Next {}
                | Self::Break { .. }
                | Self::Back {}
                | Self::Mute {}
                | Self::Unmute {}
                | Self::ToggleMute {}
        )
    }
}

pub enum Answer {
    Done,
    Json(Value),
    /// With its media type.
    File(&'static str, std::fs::File),
    Wav(Vec<u8>),
    Html(String),
}

impl Answer {
    pub fn json(value: &impl Serialize) -> anyhow::Result<Self> {
        Ok(Self::Json(serde_json::to_value(value)?))
    }
}

#[async_trait::async_trait]
pub trait Handler: Send + Sync {
    /// An error is a refusal, with its reason and remedy.
    async fn call(&self, call: Call) -> anyhow::Result<Answer>;
    /// Prometheus text. `None` when the show's loop does not answer.
    async fn metrics(&self) -> Option<String>;
}
