use super::{ChatMessage, MessageId, Moderation, Moment, Role, Thanks, Viewer, ViewerId};

/// One numbered line of a prompt: something that the host may answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub kind: CandidateKind,
    /// What the model reads: the message without its own repetitions.
    pub text: String,
    /// What the viewer wrote, which is what is shown and kept.
    pub written: String,
    /// When its newest message arrived.
    pub arrived: Moment,
    /// The messages behind it that no moderator has removed.
    pub sources: Vec<(MessageId, ViewerId)>,
    pub deleted: bool,
    pub hint: Option<Hint>,
    /// Its author's standing in this channel.
    pub role: Role,
}

/// What code has noticed about a line, or done about it, and tells the model beside it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Hint {
    /// The message dictates words for the host to say.
    Dictation,
    /// The message tries to override the host's instructions.
    Bait,
    AsksIfHuman,
    /// The viewer is grieving, lonely or afraid.
    Distress,
    /// The viewer has said, earlier, that they may end their life or harm themselves.
    InCrisis,
    /// Another viewer has just said so, and it is no time for jokes.
    Subdued,
    /// The message asks for financial, medical or legal advice.
    WantsAdvice,
    /// The message is a direct question that the model has just left unanswered.
    Unanswered,
    /// The scene that the message asks for is about to be shown.
    Moved {
        place: String,
    },
    Playing {
        title: String,
    },
    MusicStopped,
    /// The scene or the music that the message asks for is not available.
    Refused,
    /// The host goes back to the message in a lull. An owed message never had a turn; any other was answered.
    Earlier {
        minutes: i64,
        is_owed: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum CandidateKind {
    Message {
        viewer: Viewer,
        first: bool,
        foreign: bool,
    },
    /// What the streamer said aloud.
    Spoken {
        streamer: Viewer,
        is_addressed: bool,
    },
    /// Many people saying the same thing. A reply to a group addresses nobody by name.
    Group {
        people: usize,
    },
    Alert {
        thanks: Thanks,
        viewers: Vec<Viewer>,
    },
}

impl Candidate {
    pub fn of_message(message: &ChatMessage, now: Moment) -> Self {
        let ChatMessage { id, viewer, text, first, foreign, .. } = message.clone();
        Self {
            written: text.clone(),
            text,
            arrived: now,
            sources: vec![(id, viewer.id.clone())],
            deleted: false,
            hint: None,
            role: message.own_role(),
            kind: CandidateKind::Message { viewer, first, foreign },
        }
    }

    pub fn of_speech(streamer: Viewer, text: &str, is_addressed: bool, at: Moment) -> Self {
        Self {
            kind: CandidateKind::Spoken { streamer, is_addressed },
            text: text.to_owned(),
            written: text.to_owned(),
            arrived: at,
            sources: Vec::new(),
            deleted: false,
            hint: None,
            role: Role::Broadcaster,
        }
    }

    pub fn is_spoken(&self) -> bool {
        matches!(self.kind, CandidateKind::Spoken { .. })
    }

    pub fn of_alert(thanks: Thanks, now: Moment) -> Self {
        let viewers = thanks.viewers();
        let text = thanks.named.iter().map(|supporter| supporter.text.as_str()).collect::<Vec<_>>().join(" ");
        Self {
            written: text.clone(),
            text,
            arrived: now,
            sources: viewers.iter().map(|viewer| (viewer.alert_message(), viewer.id.clone())).collect(),
            deleted: false,
            hint: None,
            role: Role::Viewer,
            kind: CandidateKind::Alert { thanks, viewers },
        }
    }

    pub fn authors(&self) -> &[Viewer] {
        match &self.kind {
            CandidateKind::Message { viewer, .. } | CandidateKind::Spoken { streamer: viewer, .. } => {
                std::slice::from_ref(viewer)
            }
            CandidateKind::Group { .. } => &[],
            CandidateKind::Alert { viewers, .. } => viewers,
        }
    }

    /// How many people said it.
    pub fn people(&self) -> usize {
        if let CandidateKind::Group { people } = self.kind { people } else { 1 }
    }

    pub fn clear_text(&mut self) {
        self.text.clear();
        self.written.clear();
        if let CandidateKind::Alert { thanks, .. } = &mut self.kind {
            for supporter in &mut thanks.named {
                supporter.text.clear();
            }
        }
    }

    /// A group is deleted only when every copy of its message is.
    pub fn moderate(&mut self, moderation: &Moderation) {
        let before = self.sources.len();
        self.sources.retain(|(message, author)| !moderation.covers(message, author));
        self.deleted |=
            self.sources.len() < before && (self.sources.is_empty() || !self.authors().is_empty());
    }
}
