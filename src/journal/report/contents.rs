//! What a report holds. It is stored as JSON, so fields may be added with a default, and never renamed.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::domain::{AlertKind, MessageId, Person, ViewerId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub since: Timestamp,
    pub until: Timestamp,
    /// Set if the journal no longer reached back to the start.
    pub journal_begins: Option<Timestamp>,
    /// Whether it is known to have been streamed or recorded.
    pub was_live: bool,
    /// When Twitch's video began.
    pub video_start: Option<Timestamp>,
    pub recordings: Vec<Recording>,
    pub messages: u64,
    pub people: usize,
    /// How many messages came in each minute.
    pub activity: Vec<u32>,
    pub breaks: Vec<(Timestamp, Timestamp)>,
    /// The most talkative, with how many messages each wrote.
    pub chatters: Vec<(Source, u64)>,
    pub newcomers: Vec<Source>,
    pub alerts: Vec<Alert>,
    pub highlights: Vec<Highlight>,
    pub unanswered: Vec<Question>,
    pub blocked: Vec<Incident>,
    pub faults: Vec<Incident>,
    pub speeches: Vec<Speech>,
    pub speech_count: usize,
    pub choice_delay: Option<Delay>,
    pub sound_delay: Option<Delay>,
    pub stutters: u64,
    pub tokens: u64,
    pub cost: Option<f64>,
}

/// The viewer that something came from, and their message if it rests on one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub viewer: Option<ViewerId>,
    pub login: String,
    pub message: Option<MessageId>,
    pub at: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub file: PathBuf,
    pub start: Timestamp,
    pub is_from_obs: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alert {
    pub source: Source,
    pub kind: AlertKind,
    pub count: u64,
    /// A tip's amount and currency, as in "4.50 EUR".
    #[serde(default)]
    pub amount: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub source: Source,
    /// Who asked, as they are shown.
    pub name: String,
    pub text: String,
    pub people: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Speech {
    pub speaker: String,
    /// The logins of those whom it answers or thanks.
    pub to: Vec<String>,
    pub asked: Vec<Question>,
    pub captions: Vec<Caption>,
    /// A show, a page or the break's countdown shared the stage.
    pub is_beside_a_panel: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caption {
    pub from: Timestamp,
    pub until: Timestamp,
    pub text: String,
}

/// One of the best moments. Its speech holds whole sentences only, and lasts under a minute.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Highlight {
    pub speech: Speech,
    /// What it thanks.
    pub alert: Option<Alert>,
    pub laughs: u32,
    /// How many messages came during it and just after.
    pub reactions: u32,
}

/// A blocked reply, or a fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Incident {
    /// When it first happened.
    pub at: Timestamp,
    pub text: String,
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delay {
    pub median_s: f64,
    pub worst_s: f64,
}

impl Speech {
    pub fn start(&self) -> Timestamp {
        self.captions.first().map(|caption| caption.from).unwrap_or_default()
    }

    pub fn end(&self) -> Timestamp {
        self.captions.last().map(|caption| caption.until).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        self.captions.iter().map(|caption| caption.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

impl Alert {
    /// As in "nina raided with 85 viewers".
    pub fn describe(&self) -> String {
        let (login, count) = (&self.source.login, self.count);
        let plural = if count == 1 { "" } else { "s" };
        match self.kind {
            AlertKind::Follow => format!("{login} followed"),
            AlertKind::Sub => format!("{login} subscribed"),
            AlertKind::Gift => format!("{login} gifted {count} sub{plural}"),
            AlertKind::Cheer => format!("{login} cheered {count} bit{plural}"),
            AlertKind::Raid => format!("{login} raided with {count} viewer{plural}"),
            AlertKind::Tip => {
                format!("{login} tipped {}", self.amount.as_deref().unwrap_or_default()).trim_end().to_owned()
            }
            AlertKind::Redeem => format!("{login} redeemed a reward"),
        }
    }
}

impl Highlight {
    /// Who asked, and what; or what is being thanked.
    pub fn cue(&self) -> (String, String) {
        match (self.speech.asked.first(), &self.alert) {
            (Some(question), _) => (question.name.clone(), question.text.clone()),
            (None, Some(alert)) => (String::new(), alert.describe()),
            (None, None) => Default::default(),
        }
    }
}

impl Report {
    pub(super) fn is_empty(&self) -> bool {
        !self.was_live && self.messages == 0 && self.alerts.is_empty()
    }

    /// The recording that was running then.
    pub fn recording_at(&self, at: Timestamp) -> Option<&Recording> {
        self.recordings.iter().rfind(|recording| recording.start <= at)
    }

    /// As 1:02:03: the time in Twitch's video, or else in the recording, or else since the stream began.
    pub fn video_time(&self, at: Timestamp) -> String {
        let recorded = self.recording_at(at).map(|recording| recording.start);
        let start = self.video_start.filter(|start| *start <= at).or(recorded).unwrap_or(self.since);
        let seconds = at.duration_since(start).as_secs().max(0);
        format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    /// Drops what rests on these sources. Money that was given still counts, whatever became of the giver's messages.
    pub(super) fn leave_out(&mut self, must_go: impl Fn(&Source) -> bool) {
        let stays = |speech: &Speech| !speech.asked.iter().any(|question| must_go(&question.source));
        self.chatters.retain(|(source, _)| !must_go(source));
        self.newcomers.retain(|source| !must_go(source));
        self.alerts.retain(|alert| alert.kind != AlertKind::Follow || !must_go(&alert.source));
        self.unanswered.retain(|question| !must_go(&question.source));
        self.speeches.retain(stays);
        self.highlights.retain(|moment| {
            stays(&moment.speech) && !moment.alert.iter().any(|alert| must_go(&alert.source))
        });
    }

    pub(super) fn erase(&mut self, person: &Person) {
        let is_them = |source: &Source| {
            source.viewer.as_ref().is_some_and(|id| person.ids.contains(id)) || person.goes_by(&source.login)
        };
        let names_them = |text: &str| person.scrub(text).is_some();
        let stays = |speech: &Speech| {
            !speech.to.iter().any(|login| person.goes_by(login))
                && !speech.asked.iter().any(|question| names_them(&question.text))
                && !names_them(&speech.text())
        };
        self.leave_out(is_them);
        self.alerts.retain(|alert| !is_them(&alert.source));
        self.unanswered.retain(|question| !names_them(&question.text));
        self.speeches.retain(stays);
        self.highlights.retain(|moment| stays(&moment.speech));
        for incident in self.blocked.iter_mut().chain(&mut self.faults) {
            incident.text = person.scrub(&incident.text).unwrap_or(incident.text.clone());
        }
    }
}
