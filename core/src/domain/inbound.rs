//! What any source of chat or events sends to the daemon: Twitch, YouTube, a game, a replay, the terminal.

use super::{Alert, ChatMessage, Event, GameId, GameNews, Moderation, Part, StreamNews, Viewer};

#[derive(Clone, Debug, PartialEq)]
pub enum Inbound {
    Chat(ChatMessage),
    Moderation(Moderation),
    Alert(Alert),
    Stream(StreamNews),
    Happening(Happening),
    Game(GameId, GameNews),
    /// A line that could not be read.
    Malformed,
    Connected(Part),
    Fault(Part, String),
    Recovered(Part),
    /// Any other event for the journal.
    Record(Event),
    /// The source has nothing more to send, as at the end of a replay.
    End,
}

/// Something that another program reports, such as "the boss is dead".
#[derive(Clone, Debug, PartialEq)]
pub struct Happening {
    pub text: String,
    /// Who brought it about, if a viewer did.
    pub viewer: Option<Viewer>,
}
