use serde::{Deserialize, Serialize};

use super::{MessageId, Money, Viewer};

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
    /// Money, such as a Super Chat.
    Tip,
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
    /// What a tip was, if that is known.
    pub amount: Option<Money>,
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
    /// The sum of the tips, if they are in one currency.
    #[serde(default)]
    pub amount: Option<Money>,
    /// When the newest came, in Unix seconds.
    pub at: i64,
}

impl Supporter {
    /// What they gave, without their name or their words.
    pub fn anonymous(self) -> Self {
        Self { count: self.count, amount: self.amount, ..Self::default() }
    }
}

impl Thanks {
    pub fn viewers(&self) -> Vec<Viewer> {
        self.named.iter().filter_map(|supporter| supporter.viewer.clone()).collect()
    }

    /// The platform of those who are named, if they share one.
    pub fn platform(&self) -> Option<&str> {
        let mut platforms = self.named.iter().filter_map(|one| Some(one.viewer.as_ref()?.platform()));
        platforms.next().filter(|first| platforms.all(|other| other == *first))
    }

    /// YouTube calls a paid subscription a membership.
    pub fn is_for_members(&self) -> bool {
        matches!(self.kind, AlertKind::Sub | AlertKind::Gift) && self.platform() == Some(Viewer::YOUTUBE)
    }
}

impl Viewer {
    /// A stand-in id for the text of this viewer's alert, since one of Twitch's feeds gives that text no id.
    pub fn alert_message(&self) -> MessageId {
        MessageId(format!("alert-{}", self.id.0))
    }
}
