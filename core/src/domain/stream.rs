use std::time::Duration;

use super::{MessageId, ViewerId};

/// News of the channel on Twitch.
#[derive(Clone, Debug, PartialEq)]
pub enum StreamNews {
    Described { title: String, category: String },
    Online { uptime: Duration },
    Offline,
    Viewers(u32),
    AdBreak(Duration),
}

/// Something that the host does on Twitch. Each kind is off until the operator enables it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlatformAction {
    Reply { to: MessageId, text: String },
    Shoutout(ViewerId),
    Marker(String),
    Clip,
    Title(String),
}
