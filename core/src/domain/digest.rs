//! What the host must not forget during a stream, long after it has left the conversation.

use serde::{Deserialize, Serialize};

use super::{MessageId, Viewer};

/// The kinds that matter most come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    /// Pinned by the operator.
    #[default]
    Note,
    Raid,
    Promise,
    /// A fact that the streamer wrote in chat, or had the host say.
    Announcement,
    /// A fact that the operator told the host in private.
    Direction,
    /// A promise or a date that the streamer spoke into the microphone.
    Spoken,
    /// Something that another program has reported.
    Happening,
    /// A speech that the room laughed at.
    Joke,
    Gift,
    Cheer,
    Tip,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DigestEntry {
    /// It rises with each entry, so that a prompt can show just those that are new since an exchange.
    pub serial: u64,
    pub at: i64,
    pub kind: EntryKind,
    pub text: String,
    /// Raiders, subs, bits or laughs.
    pub count: u32,
    /// Who did it, or was being answered. The entry goes with them, and with their message.
    pub viewer: Option<Viewer>,
    pub message: Option<MessageId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Digest {
    pub entries: Vec<DigestEntry>,
    pub last_serial: u64,
}

impl EntryKind {
    pub fn most_kept(self) -> usize {
        match self {
            Self::Note => 10,
            Self::Raid | Self::Promise => 8,
            Self::Announcement | Self::Direction | Self::Spoken | Self::Happening => 4,
            Self::Joke | Self::Gift | Self::Cheer | Self::Tip => 3,
        }
    }
}

impl Digest {
    pub fn of_kind(&self, kind: EntryKind) -> impl Iterator<Item = &DigestEntry> {
        self.entries.iter().filter(move |entry| entry.kind == kind)
    }

    /// When its kind is full, the smallest of it makes room, which may be the new entry. Of equals, the first few and the
    /// latest stay: an early promise is owed longest.
    pub fn add(&mut self, entry: DigestEntry) {
        let kind = entry.kind;
        // A tip's text is its amount, which two tips may share.
        let is_known = |known: &DigestEntry| known.text == entry.text && kind != EntryKind::Tip;
        if !entry.text.is_empty() && self.of_kind(kind).any(is_known) {
            return;
        }
        self.last_serial += 1;
        self.entries.push(DigestEntry { serial: self.last_serial, ..entry });
        let alike: Vec<&DigestEntry> = self.of_kind(kind).collect();
        if alike.len() > kind.most_kept() {
            let spared = if kind == EntryKind::Promise { kind.most_kept() / 2 } else { 0 };
            let least = alike[spared..].iter().min_by_key(|entry| entry.count).map(|entry| entry.serial);
            self.entries.retain(|entry| Some(entry.serial) != least);
        }
    }
}
