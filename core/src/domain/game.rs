//! What a game tells the host, and the host's moves in it. The names follow the Neuro game protocol.

use std::time::Duration;

use serde_json::Value;

use super::Schema;

/// One connection of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub u64);

#[derive(Clone, Debug, PartialEq)]
pub enum GameNews {
    /// It comes first, with the game's name.
    Joined(String),
    /// The game has started afresh, and has no actions.
    Started,
    /// The host may react to it, unless it is silent.
    Context {
        text: String,
        is_silent: bool,
    },
    Registered(Vec<GameAction>),
    Unregistered(Vec<String>),
    Force(Force),
    Result {
        id: String,
        success: bool,
        message: String,
    },
    /// A voiced line of the game's own dialogue.
    LineStarted(GameLine),
    LineEnded(String),
    Left,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameAction {
    pub name: String,
    pub description: String,
    /// `None` if it takes no arguments.
    pub schema: Option<Schema>,
}

/// A game's demand that one of some actions be taken soon.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Force {
    pub query: String,
    pub state: String,
    pub action_names: Vec<String>,
    /// The query and the state are forgotten once the force is over.
    pub is_ephemeral: bool,
    pub priority: Priority,
    /// The move is made without a word.
    pub is_silent: bool,
}

/// What a force does to the speech that is on the air.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Priority {
    #[default]
    Low,
    /// The speech ends with its sentence.
    High,
    /// The speech is cut.
    Critical,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameLine {
    pub id: String,
    pub speaker: String,
    pub text: String,
    pub length: Option<Duration>,
    pub reply: LineReply,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineReply {
    Never,
    #[default]
    Maybe,
    Always,
}

/// An action with its arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub action: String,
    /// `None` for an action that has no schema.
    pub arguments: Option<Value>,
}

impl Move {
    /// For people, as in "play card: Strike, target 2".
    pub fn label(&self) -> String {
        let action = self.action.replace(['_', '-'], " ");
        match self.arguments_label() {
            none if none.is_empty() => action,
            arguments => format!("{action}: {arguments}"),
        }
    }

    /// A text stands alone, and any other value after its field's name.
    pub fn arguments_label(&self) -> String {
        let fields = self.arguments.iter().filter_map(Value::as_object).flatten();
        let written = fields.map(|(name, value)| match value {
            Value::String(text) => text.replace('_', " "),
            other => format!("{} {other}", name.replace('_', " ")),
        });
        written.collect::<Vec<_>>().join(", ")
    }
}
