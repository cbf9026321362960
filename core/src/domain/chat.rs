use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Role, Viewer, ViewerId, text};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// When the platform says that it was sent, in Unix milliseconds.
    pub sent_at: Option<i64>,
    /// How long it lay unread while the program was frozen.
    pub age: Duration,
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
            sent_at: None,
            age: Duration::ZERO,
        }
    }

    /// Whether Twitch, or the name, says that a bot wrote it.
    pub fn is_from_a_bot(&self) -> bool {
        const BOTS: &str = "nightbot streamelements streamlabs moobot fossabot wizebot sery_bot soundalerts botrixoficial \
            pokemoncommunitygame kofistreambot blerp streamstickers supibot tangiabot botrix kickbot";
        let (login, name) = (self.viewer.handle(), &self.viewer.name);
        self.bot || text::listed(BOTS, login) || name.ends_with("Bot") || login.ends_with("_bot")
    }

    /// A badge from another channel of a shared chat counts for nothing here.
    pub fn own_role(&self) -> Role {
        if self.foreign { Role::Viewer } else { self.role }
    }

    /// The text after the `!`, if the message is a command. Twitch puts `@name` before a reply, so that is skipped.
    pub fn command(&self) -> Option<&str> {
        let reply = self.text.strip_prefix('@').and_then(|rest| rest.split_once(' '));
        let command = reply.map_or(self.text.as_str(), |(_, text)| text).strip_prefix('!')?;
        command.trim_start_matches('#').starts_with(char::is_alphanumeric).then_some(command)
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
