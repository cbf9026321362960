//! What any source of chat or events sends to the daemon: Twitch, a replay, the terminal.

use super::{Alert, ChatMessage, Event, Moderation, Part, StreamNews};

#[derive(Clone, Debug, PartialEq)]
pub enum Inbound {
    Chat(ChatMessage),
    Moderation(Moderation),
    Alert(Alert),
    Stream(StreamNews),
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
