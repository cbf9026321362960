//! What the stage and the operator see of the director.

use std::collections::BTreeSet;

use serde::Serialize;

use super::evening::EveningStatus;
use super::games::GamesStatus;
use super::hearing::MicStatus;
use super::recent_chat::Picked;
use super::turn::Turn;
use super::watching::VisionStatus;
use super::{Director, Hold, ListedConcern, ListedOrder};
use crate::domain::{Banner, Candidate, CandidateKind, Moment, OnAir, Rank, Track, TurnId, Viewer};
use crate::script::Cleared;
use crate::shows::FORMATS;

/// Older messages are listed only if they were picked.
const LISTED_MESSAGES: usize = 60;
const LISTED_SPEECHES: usize = 12;

/// The director's part of `GET /api/status`. Fields may be added, never renamed.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct ShowStatus {
    /// Nothing holds the show.
    pub on_air: bool,
    pub paused: bool,
    pub holds: Vec<Hold>,
    pub activity: Activity,
    /// The activity as a phrase for people. With a countdown, the seconds complete it.
    pub detail: &'static str,
    pub countdown_s: Option<f64>,
    pub scene: String,
    pub page: Option<String>,
    pub music: Option<Track>,
    /// The format that is running.
    pub show: Option<&'static str>,
    /// The formats that could start.
    pub shows: Vec<&'static str>,
    /// The reply that waits for approval.
    pub held: Option<ListedReply>,
    /// The reply that has been approved, and waits for the air.
    pub approved: Option<ListedReply>,
    /// The operator's speeches that have not aired: those that wait, and those that failed.
    pub orders: Vec<ListedOrder>,
    /// The viewers in distress whom the operator has not yet seen.
    pub care: Vec<ListedConcern>,
    pub chat: Vec<ListedMessage>,
    pub alerts: Vec<Banner>,
    pub speeches: Vec<ListedReply>,
    pub ignored: BTreeSet<String>,
    /// From the last turn's start to its first sound.
    pub delay_ms: Option<u64>,
    pub backlog: usize,
    pub tonight: EveningStatus,
    /// Null unless `mic.input` is set.
    pub mic: Option<MicStatus>,
    /// Null unless `vision.source` is set.
    pub vision: Option<VisionStatus>,
    /// Null unless `games.enabled` is set.
    pub games: Option<GamesStatus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    Listening,
    Waiting,
    Thinking,
    Review,
    Speaking,
    Held,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct ListedMessage {
    id: String,
    login: String,
    name: String,
    /// Null on Twitch.
    platform: Option<String>,
    text: String,
    picked: Option<Picked>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct ListedReply {
    turn: TurnId,
    text: String,
    answers: Vec<String>,
}

impl ListedReply {
    fn new<'a>(turn: TurnId, text: String, answered: impl Iterator<Item = &'a Candidate>) -> Self {
        let describe = |candidate: &Candidate| match &candidate.kind {
            CandidateKind::Message { viewer, .. } | CandidateKind::Spoken { streamer: viewer, .. } => {
                format!("{}: {}", viewer.name, candidate.written)
            }
            CandidateKind::Group { people } => format!("{people} people: {}", candidate.written),
            CandidateKind::Alert { .. } => "A thank-you".to_owned(),
        };
        Self { turn, text, answers: answered.map(describe).collect() }
    }
}

impl Director {
    pub fn on_air(&self) -> Cleared<OnAir> {
        let rules = &self.state.rules.speech_rules;
        let airing = self.turns.airing.as_ref();
        let next = self.turns.next.as_ref();
        let cut = airing.map_or(self.last_was_cut, Turn::is_cut);
        rules.clear_on_air(OnAir {
            scene: self.scene().to_owned(),
            thinking: airing.is_none() && next.is_some_and(Turn::is_thinking),
            working: airing.or(next).is_some_and(Turn::runs_a_tool),
            props: self.state.props.clone(),
            panel: self.panel(),
            cut,
            speech: if cut { None } else { airing.and_then(|turn| turn.on_stage(&self.state)) },
        })
    }

    pub fn scene(&self) -> &str {
        self.state.scene.as_ref().map_or("", |scene| &scene.name)
    }

    pub fn status(&self, now: Moment) -> ShowStatus {
        let state = &self.state;
        let (activity, detail, until) = self.activity();
        let held = self.turns.held.as_ref();
        let listed =
            |turn: &Turn| ListedReply::new(turn.id, turn.text(), turn.answered().map(|(_, one)| one));
        let formats = FORMATS.iter().map(|format| format.name);
        ShowStatus {
            on_air: state.holds.is_empty(),
            paused: self.is_paused(),
            holds: state.holds.all().collect(),
            activity,
            detail,
            countdown_s: until.map(|at| at.since(now).as_millis() as f64 / 1000.0),
            scene: self.scene().to_owned(),
            page: state.props.page.as_ref().map(|view| view.page.url.clone()),
            music: state.props.music.clone(),
            show: self.format(),
            shows: formats.filter(|name| state.rules.shows.obstacle(name).is_none()).collect(),
            held: held.filter(|turn| turn.awaits_approval(state)).map(listed),
            approved: held.filter(|turn| !turn.awaits_approval(state)).map(listed),
            orders: self.sources.orders.listed(held.map(|turn| turn.id)),
            care: state.care.listed(now),
            chat: self.listed_messages(),
            alerts: self.sources.alerts.owed().iter().map(|thanks| state.banner(thanks)).collect(),
            speeches: self.listed_speeches(),
            ignored: state.ignored.logins.clone(),
            delay_ms: state.timing.latest().map(|delay| delay.as_millis() as u64),
            backlog: self.backlog(),
            tonight: state.evening_status(),
            mic: self.mic_status(now),
            vision: state.vision_status(now),
            games: self.sources.games.status(state),
        }
    }

    fn listed_messages(&self) -> Vec<ListedMessage> {
        let older = self.state.chat.all().len().saturating_sub(LISTED_MESSAGES);
        let messages = self.state.chat.all().enumerate();
        messages
            .filter(|(at, (_, picked))| *at >= older || picked.is_some())
            .map(|(_, (message, picked))| ListedMessage {
                id: message.id.0.clone(),
                login: message.viewer.login.clone(),
                name: message.viewer.name.clone(),
                platform: Viewer::platform_name(message.viewer.platform())
                    .filter(|_| !message.viewer.is_on_twitch()),
                text: message.text.clone(),
                picked: *picked,
            })
            .collect()
    }

    fn listed_speeches(&self) -> Vec<ListedReply> {
        let older = self.state.history.all().len().saturating_sub(LISTED_SPEECHES);
        let latest = self.state.history.all().skip(older);
        latest
            .map(|said| {
                ListedReply::new(said.turn, said.heard.clone(), said.answered.iter().map(|(_, one)| one))
            })
            .collect()
    }

    /// A word for scripts, a phrase for people, and when it is due to end.
    fn activity(&self) -> (Activity, &'static str, Option<Moment>) {
        let state = &self.state;
        if state.mic.is_speaking() && state.holds.is_empty() {
            return (Activity::Listening, "listening to you", None);
        }
        if let Some(turn) = &self.turns.airing {
            let detail = if turn.thanks().is_some() { "saying thank you" } else { "speaking" };
            return (Activity::Speaking, detail, None);
        }
        if let Some(hold) = state.holds.all().next() {
            let end = if hold == Hold::AdBreak { state.holds.end_of(hold) } else { None };
            return (Activity::Held, hold.why(), end);
        }
        let next = self.turns.next.as_ref();
        if let Some(end) = state.care.hold_end(state.now).filter(|_| next.is_none()) {
            return (Activity::Waiting, "a viewer is in distress; jokes, thanks and shows wait", Some(end));
        }
        match next.or(self.turns.held.as_ref()) {
            Some(turn) if turn.runs_a_tool() => (Activity::Thinking, "using a tool", None),
            Some(turn) if turn.is_thinking() || next.is_some_and(|next| next.awaits_approval(state)) => {
                (Activity::Thinking, "thinking", None)
            }
            Some(turn) if turn.awaits_approval(state) => {
                (Activity::Review, "a reply waits for your approval", None)
            }
            Some(turn) => {
                (Activity::Waiting, "ready, and waiting for the pause to end", Some(turn.spec.not_before))
            }
            None if self.is_reserved(Rank::ALERT) => (Activity::Waiting, "letting the game speak", None),
            None if !self.sources.alerts.is_empty() => (Activity::Waiting, "gathering alerts", None),
            None => self.activity_between_turns(),
        }
    }

    fn activity_between_turns(&self) -> (Activity, &'static str, Option<Moment>) {
        let state = &self.state;
        let Some(due) = self.show_due() else {
            let detail = if self.format().is_some() { "running a show" } else { "waiting to be spoken to" };
            return (Activity::Listening, detail, self.sources.show.deadline());
        };
        if due.rank == Rank::SMALL_TALK {
            return (Activity::Listening, "listening; raises a topic in", Some(due.at));
        }
        // The turn starts a little before the pause ends, so that its sound is ready by then.
        let waits_for =
            |end: Moment| end > state.now && end >= due.at && end.since(due.at) <= state.timing.lead();
        match state.pause_end() {
            end if waits_for(end) => (Activity::Waiting, "in the pause; answers chat in", Some(end)),
            _ => (Activity::Waiting, "reads chat in", Some(due.at)),
        }
    }
}
