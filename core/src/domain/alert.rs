use serde::{Deserialize, Serialize};

use super::{MessageId, Viewer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum AlertKind {
    Follow,
    Sub,
    Gift,
    Cheer,
    Raid,
    Redeem,
}

/// Which feed an alert came from. Both of Twitch's feeds report subs, gifts, cheers and raids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Chat,
    /// A gifted sub that does not say whether a larger gift includes it.
    ChatLoneGift,
    Events,
    /// Made up by the operator, to try the show.
    Trial,
}

/// One thing that someone did for the channel.
#[derive(Clone, Debug, PartialEq)]
pub struct Alert {
    pub id: MessageId,
    pub source: Source,
    pub kind: AlertKind,
    pub by: Supporter,
    /// A redemption's title.
    pub reward: String,
    /// When it came, in Unix seconds. It only serves to tell its age after a restart.
    pub at: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Supporter {
    /// `None` for someone anonymous, or not to be named.
    pub viewer: Option<Viewer>,
    /// Subs given, bits, or raiders. Otherwise 1.
    pub count: u32,
    pub months: u32,
    pub text: String,
    /// What a raider was streaming.
    pub category: String,
}

/// Alerts of one kind, to be thanked in one speech.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thanks {
    pub kind: AlertKind,
    pub reward: String,
    /// The first few people who can be named.
    pub named: Vec<Supporter>,
    /// Everyone, named or not.
    pub people: usize,
    pub total: u64,
    /// When the newest came, in Unix seconds.
    pub at: i64,
}

impl Thanks {
    pub fn viewers(&self) -> Vec<Viewer> {
        self.named.iter().filter_map(|supporter| supporter.viewer.clone()).collect()
    }
}

impl Viewer {
    /// A stand-in id for the text of this viewer's alert, since one of Twitch's feeds gives that text no id.
    pub fn alert_message(&self) -> MessageId {
        MessageId(format!("alert-{}", self.id.0))
    }
}
