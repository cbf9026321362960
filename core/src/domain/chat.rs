use super::{Role, Viewer, ViewerId, text};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MessageId(pub String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatMessage {
    pub id: MessageId,
    pub viewer: Viewer,
    pub role: Role,
    /// One line, with no control or invisible characters.
    pub text: String,
    /// The words of `text` that Twitch marked as emotes.
    pub emotes: Vec<String>,
    /// The viewer's first message ever in this channel.
    pub first: bool,
    /// Written in another channel of a shared chat.
    pub foreign: bool,
    /// The sender wears Twitch's bot badge.
    pub bot: bool,
    pub cheer: Option<Cheer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cheer {
    pub bits: u32,
    pub anonymous: bool,
    /// In Unix seconds.
    pub at: i64,
}

impl ChatMessage {
    /// Twitch's own limit.
    pub const MAX_CHARS: usize = 500;

    pub fn new(id: impl Into<String>, viewer: Viewer, text: &str) -> Self {
        Self {
            id: MessageId(id.into()),
            viewer,
            role: Role::Viewer,
            text: text::one_line(text, Self::MAX_CHARS),
            emotes: Vec::new(),
            first: false,
            foreign: false,
            bot: false,
            cheer: None,
        }
    }
}

/// What a moderator removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moderation {
    Message(MessageId),
    Viewer(ViewerId),
    Everything,
}

impl Moderation {
    pub fn covers(&self, message: &MessageId, author: &ViewerId) -> bool {
        match self {
            Self::Message(id) => id == message,
            Self::Viewer(id) => id == author,
            Self::Everything => true,
        }
    }
}
