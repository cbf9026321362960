//! What belongs to one stream. It outlives a restart, and goes when the stream ends. Its times are in Unix seconds.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Candidate, ChatMessage, Digest, DigestEntry, MessageId, Moderation, Moment, Person, Plan, Progress,
    Segment, Viewer, ViewerId,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tonight {
    /// When the host was first free to speak. Notes may be pinned before that.
    pub began: Option<i64>,
    /// When the program was last known to be running.
    pub last_active: i64,
    pub digest: Digest,
    pub counters: BTreeMap<String, i64>,
    /// Who has been answered, and so needs no second welcome.
    pub met: BTreeSet<ViewerId>,
    /// Questions that the host had no turn for.
    pub owed: Vec<Remark>,
    /// What viewers have told of themselves, to come back to in a lull.
    pub confided: Vec<Remark>,
    pub progress: Progress,
    /// The running order that the host made, for want of the operator's.
    pub draft: Vec<Segment>,
    /// What the host promised on the last stream for a later one.
    pub old_promises: Vec<DigestEntry>,
    /// The break under way, or else the last one.
    pub last_break: Option<Break>,
}

/// A viewer's message, kept for later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub viewer: Viewer,
    pub message: MessageId,
    pub text: String,
    pub at: i64,
    /// It may be read out as it stands.
    #[serde(default)]
    pub is_cleared: bool,
    #[serde(default)]
    pub is_answered: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Break {
    pub began: i64,
    pub until: i64,
    pub is_over: bool,
    /// The host was paused before it, and will be again after it.
    pub was_paused: bool,
    pub newcomers: Vec<Viewer>,
    pub questions: Vec<Remark>,
}

/// Many viewers doing the same thing at once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Wave {
    pub people: usize,
    /// The emote that they type, or a word that their questions share.
    pub word: String,
    pub is_question: bool,
}

impl Remark {
    pub fn candidate(&self, now: Moment) -> Candidate {
        Candidate::of_message(&ChatMessage::new(self.message.0.clone(), self.viewer.clone(), &self.text), now)
    }
}

impl Tonight {
    pub fn on_break(&self) -> Option<&Break> {
        self.last_break.as_ref().filter(|pause| !pause.is_over)
    }

    /// Drops what rests on a removed message. A raid or a gift stays, unless its author is removed. Returns whether
    /// anything went.
    pub fn moderate(&mut self, moderation: &Moderation) -> bool {
        self.remove(|viewer, message, _| match (viewer, message) {
            (Some(viewer), Some(message)) => moderation.covers(message, &viewer.id),
            (Some(viewer), None) => matches!(moderation, Moderation::Viewer(id) if *id == viewer.id),
            (None, _) => false,
        })
    }

    /// Drops whatever is a person's, or names them.
    pub fn erase(&mut self, person: &Person) {
        let is_them = |viewer: &Viewer| person.ids.contains(&viewer.id) || person.goes_by(&viewer.login);
        self.remove(|viewer, _, text| viewer.is_some_and(is_them) || person.scrub_name(text).is_some());
        self.met.retain(|id| !person.ids.contains(id));
        for segment in &mut self.draft {
            if matches!(&segment.plan, Plan::Promise { text } if person.scrub_name(text).is_some()) {
                segment.plan = Plan::Chat;
            }
        }
    }

    /// Drops whatever is these viewers', so that it is not written to the disk.
    pub fn leave_out(&mut self, is_them: impl Fn(&ViewerId) -> bool) {
        self.remove(|viewer, _, _| viewer.is_some_and(|viewer| is_them(&viewer.id)));
        self.met.retain(|id| !is_them(id));
    }

    fn remove(&mut self, must_go: impl Fn(Option<&Viewer>, Option<&MessageId>, &str) -> bool) -> bool {
        let mut removed = 0;
        let (newcomers, questions) =
            self.last_break.as_mut().map(|pause| (&mut pause.newcomers, &mut pause.questions)).unzip();
        for entries in [&mut self.digest.entries, &mut self.old_promises] {
            removed += entries
                .extract_if(.., |entry| must_go(entry.viewer.as_ref(), entry.message.as_ref(), &entry.text))
                .count();
        }
        for remarks in [&mut self.owed, &mut self.confided].into_iter().chain(questions) {
            removed += remarks
                .extract_if(.., |remark| must_go(Some(&remark.viewer), Some(&remark.message), &remark.text))
                .count();
        }
        if let Some(newcomers) = newcomers {
            removed += newcomers.extract_if(.., |viewer| must_go(Some(viewer), None, "")).count();
        }
        removed > 0
    }
}
