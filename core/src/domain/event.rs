use serde::Serialize;

use super::{AlertKind, Attitude, Guard, LookReason, MessageId, Role, TurnId, ViewerId, WakeReason};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Chat,
    Events,
    Login,
    Twitch,
    Model,
    Opinion,
    Voice,
    /// The voices of `persona.other_languages`.
    Languages,
    Audio,
    Recording,
    Journal,
    Memory,
    Browser,
    Music,
    Mcp,
    Show,
    Obs,
    Vtube,
    Camera,
    Encoder,
    Ingest,
    State,
    Settings,
    Prompts,
    Pacing,
    /// The embedded model's download.
    Download,
    /// Whether the persona and the channel file fit in the model's context.
    Persona,
    Notify,
    /// The folders of scenes and avatars.
    Scenes,
    /// The files of `knowledge/`, and the encoder that finds their passages.
    Knowledge,
    /// The microphone, and the models that listen to it.
    Mic,
    /// The picture of the game, and the model that looks at it.
    Vision,
    /// The games that the host plays.
    Game,
    Youtube,
    /// What other programs send to `/events`.
    Apps,
}

/// One line of the journal. Names and fields are a promise to scripts: add, never rename.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Ready {
        listen: String,
    },
    Connected {
        part: Part,
    },
    Chat {
        user_id: ViewerId,
        login: String,
        text: String,
        foreign: bool,
        id: MessageId,
        /// Their first message ever in this channel.
        first: bool,
        role: Role,
        bot: bool,
    },
    /// A message was removed, or all of one viewer's. With neither, the chat was cleared.
    Deleted {
        id: Option<MessageId>,
        user_id: Option<ViewerId>,
    },
    /// What the streamer said into the microphone.
    Heard {
        text: String,
        /// It was meant for the host.
        addressed: bool,
    },
    Mic {
        muted: bool,
    },
    /// A picture of the game was sent to a model.
    Look {
        reason: LookReason,
        model: String,
    },
    /// A segment of the running order began. The first has the number 1.
    Segment {
        number: usize,
        kind: &'static str,
    },
    Break {
        on: bool,
    },
    /// Twitch says that the channel has gone live.
    Online {
        uptime_s: u64,
    },
    /// The tokens used since the last such event.
    Spent {
        tokens: u64,
    },
    Alert {
        kind: AlertKind,
        user_id: Option<ViewerId>,
        login: String,
        count: u32,
        thanked: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        amount: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        currency: Option<String>,
    },
    Happening {
        user_id: Option<ViewerId>,
        text: String,
    },
    /// A game has connected, or has gone.
    Game {
        name: String,
        connected: bool,
    },
    /// A move has been sent to a game.
    Move {
        game: String,
        id: String,
        action: String,
        /// Its arguments, as JSON.
        detail: String,
        by: Mover,
    },
    /// A game's answer to the move with this id.
    MoveResult {
        id: String,
        success: bool,
        text: String,
    },
    /// A template takes the model's place.
    Template {
        turn: TurnId,
        why: String,
    },
    /// Something was done on Twitch.
    Action {
        name: &'static str,
        detail: String,
    },
    Held {
        why: &'static str,
    },
    Released {
        why: &'static str,
    },
    /// A viewer has been erased. It does not say who.
    Forgotten {
        for_good: bool,
    },
    /// A viewer is in distress. It says neither who, nor what they wrote.
    Care {
        /// Whether the show is held for it.
        holds: bool,
    },
    Ignored {
        login: String,
        ignored: bool,
    },
    /// Malformed chat lines since the last such event.
    Skipped {
        count: u64,
    },
    Wake {
        turn: TurnId,
        reason: WakeReason,
        waiting: usize,
        offered: usize,
        /// The authors of the lines offered.
        user_ids: Vec<ViewerId>,
        /// What it says is left out of reports and clips.
        private: bool,
    },
    Choice {
        turn: TurnId,
        messages: Vec<Chosen>,
        delay_ms: u64,
    },
    Tool {
        turn: TurnId,
        name: String,
        ok: bool,
        detail: String,
    },
    Scene {
        name: String,
    },
    Page {
        url: Option<String>,
    },
    Music {
        title: Option<String>,
    },
    /// A stream started or ended. `tokens` is how many it used.
    Stream {
        on: bool,
        tokens: u64,
    },
    Recording {
        file: String,
        /// How long before this event its first frame was.
        after_ms: u64,
        /// It is OBS's own, which may show more than the stage.
        obs: bool,
    },
    /// `state` is `started`, `ended` or `stopped`.
    Show {
        name: &'static str,
        state: &'static str,
    },
    /// The guests of a salon have reflected, `after` this many lines.
    Reflection {
        after: usize,
    },
    Votes {
        counts: Vec<u64>,
    },
    Silent {
        turn: TurnId,
        delay_ms: u64,
    },
    Blocked {
        turn: TurnId,
        guard: Guard,
        detail: String,
        /// As much of the reply as was written.
        text: String,
        delay_ms: u64,
    },
    /// A turn was abandoned before it aired, for a reason other than a block.
    Dropped {
        turn: TurnId,
        why: String,
    },
    Line {
        turn: TurnId,
        speaker: String,
        to: Vec<String>,
        attitude: Attitude,
        text: String,
        spoken: String,
        delay_ms: u64,
    },
    Cut {
        turn: TurnId,
        why: String,
    },
    Done {
        turn: TurnId,
        gaps_ms: u64,
        underruns: u32,
    },
    Fault {
        part: Part,
        error: String,
    },
    Recovered {
        part: Part,
    },
}

/// Who chose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Mover {
    Model,
    Chat,
    /// The model gave no legal move, so one was drawn at random.
    Chance,
    /// There was only one.
    Game,
}

/// A message that the model chose to answer. A group of like messages has no author.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Chosen {
    pub user_id: Option<ViewerId>,
    pub login: Option<String>,
    pub name: Option<String>,
    pub people: usize,
    /// The newest message behind it.
    pub id: Option<MessageId>,
    pub text: String,
}

impl Event {
    pub fn fault(part: Part, error: impl std::fmt::Display) -> Self {
        Self::Fault { part, error: super::text::one_line(&format!("{error:#}"), 600) }
    }
}
