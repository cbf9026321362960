use serde_json::Value;

use super::{Attitude, Screenshot};

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    System(String),
    User(String),
    Assistant { text: String, calls: Vec<ToolCall> },
    Tool { call_id: String, text: String },
}

impl Message {
    pub fn assistant(text: String) -> Self {
        Self::Assistant { text, calls: Vec::new() }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::System(text)
            | Self::User(text)
            | Self::Assistant { text, .. }
            | Self::Tool { text, .. } => text,
        }
    }

    pub fn tokens(&self) -> usize {
        const FRAME: usize = 5;
        let calls = match self {
            Self::Assistant { calls, .. } => {
                calls.iter().map(|call| FRAME + estimate_tokens(&call.arguments)).sum()
            }
            _ => 0,
        };
        FRAME + estimate_tokens(self.text()) + calls
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// JSON, as the model wrote it.
    pub arguments: String,
    /// Opaque data that some servers want back with the call.
    pub echo: Option<Value>,
    /// The reasoning that led to the call, by field name. Some servers refuse a result unless it comes back too.
    pub reasoning: serde_json::Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    pub parameters: Value,
}

impl ToolSpec {
    /// For a tool whose description cannot be had, as when its server is down.
    pub fn undescribed(name: &str) -> Self {
        let parameters = serde_json::json!({ "type": "object" });
        Self { name: name.to_owned(), description: String::new(), parameters }
    }

    pub fn tokens(&self) -> usize {
        estimate_tokens(&self.description) + estimate_tokens(&self.parameters.to_string())
    }
}

/// What is known of the host's model. Prompts and pacing adapt to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ModelTraits {
    /// The model is too small to choose among messages or to keep to a format, so code does both for it.
    pub small: bool,
    /// The model runs locally and caches its last prompt, so reading ahead costs no money and saves time.
    pub reads_ahead: bool,
    pub context_tokens: Option<usize>,
}

impl ModelTraits {
    /// A model with fewer parameters than this is small, unless `llm.small` says otherwise.
    pub const SMALL_PARAMETERS: u64 = 3_500_000_000;
}

/// A reply's header. `to` is `all`, or the numbers of the lines that it answers.
pub fn write_header(to: &str, attitude: &str) -> String {
    format!("[to: {to} | attitude: {attitude}]")
}

/// The headers that are valid for one request, for a model whose output can be constrained.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeaderForm {
    /// Messages are numbered from 1 to this.
    pub messages: usize,
    /// The model's last reply had no header.
    pub forgotten: bool,
    /// Silence is not among the choices.
    pub must_answer: bool,
    pub attitudes: Vec<Attitude>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    pub messages: Vec<Message>,
    /// It goes with the last user message. No earlier picture is ever sent again.
    pub picture: Option<Screenshot>,
    /// The tools that may be called now.
    pub tools: Vec<ToolSpec>,
    /// `tools` plus those unavailable just now. The embedded model gets this list, so its cached prefix stays valid.
    pub all_tools: Vec<ToolSpec>,
    /// `None` when the reply is to have no header.
    pub form: Option<HeaderForm>,
    pub purpose: Purpose,
    /// Asks for the likeliest tokens, not for varied ones.
    pub exact: bool,
    /// In GBNF. A model that runs on llama.cpp is held to it.
    pub grammar: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Speech,
    /// A line or two for another speaker than the host. The embedded model is stopped there, as it may not stop by itself.
    GuestLine,
    /// A move in a game, as a JSON object. It goes after a speech, and before other work.
    Move,
    BackgroundText,
    BackgroundJson,
    /// One word from the embedded model, "safe" or "unsafe". A speech waits for it, so it goes before everything.
    Verdict,
}

impl Request {
    /// Background work is not streamed, and gives way to speeches.
    pub fn is_background(&self) -> bool {
        matches!(self.purpose, Purpose::BackgroundText | Purpose::BackgroundJson)
    }

    pub fn wants_json(&self) -> bool {
        self.purpose == Purpose::BackgroundJson
    }

    pub fn is_for_a_verdict(&self) -> bool {
        self.purpose == Purpose::Verdict
    }

    pub fn is_for_a_move(&self) -> bool {
        self.purpose == Purpose::Move
    }

    pub fn is_for_a_guest(&self) -> bool {
        self.purpose == Purpose::GuestLine
    }

    pub fn tokens(&self) -> usize {
        let picture = self.picture.as_ref().map(|_| Screenshot::TOKENS);
        self.messages
            .iter()
            .map(Message::tokens)
            .chain(self.tools.iter().map(ToolSpec::tokens))
            .chain(picture)
            .sum()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ModelEvent {
    Text(String),
    Done(Vec<ToolCall>),
    Failed(ModelError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("the request is too long for the model; give it a larger context, or shorten the persona")]
    TooLong,
    #[error("the model did not answer in time; raise llm.timeout_s, or choose a smaller model")]
    TimedOut,
    #[error("today's tokens are spent; raise llm.max_tokens_per_day, or set [llm.fallback]")]
    CapReached,
    #[error("the model takes no pictures; choose one that does")]
    NoPictures,
    /// A filter has refused it, or the model that it was meant for is down.
    #[error("the model did not take the picture")]
    NotThisPicture,
    #[error("{0}")]
    Other(String),
}

/// No one tokenizer serves every model, so this errs on the high side.
pub fn estimate_tokens(text: &str) -> usize {
    let sevenths: usize = text.chars().map(|c| if c.is_ascii() { 2 } else { 4 * c.len_utf8() }).sum();
    sevenths.div_ceil(7)
}
