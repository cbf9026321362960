//! What `GET /api/status` and `GET /api/setup` answer. Scripts rely on these fields: add, never rename.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;

use crate::broadcast::StreamState;
use crate::config::Pronouns;
use crate::director::ShowStatus;
use crate::domain::{Guard, LookReason, Part, TurnId};
use crate::support::downloads::Download;
use crate::tools::ToolStatus;
use crate::youtube::YoutubeStatus;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Status {
    #[serde(flatten)]
    pub director: ShowStatus,
    /// Each part in use, with its fault, or null if it works.
    #[cfg_attr(test, ts(type = "Record<string, string | null>"))]
    pub health: BTreeMap<Part, Option<String>>,
    pub blocked: Vec<BlockedReply>,
    #[cfg_attr(test, ts(type = r#""live" | "rehearsal" | "replay" | "salon""#))]
    pub mode: &'static str,
    pub channel: Option<String>,
    pub tokens: Tokens,
    /// How many stage pages are open.
    pub stage_pages: usize,
    pub tools: Vec<ToolStatus>,
    /// Null when neither OBS nor the built-in broadcast is set up.
    pub stream: Option<StreamStatus>,
    /// How loud the microphone is, from 0 to 1.
    pub mic_level: f32,
    /// The last picture of the game that was sent to a model. `GET /api/picture` gives the picture itself.
    pub picture: Option<SentPicture>,
    /// Null unless YouTube's chat is in use.
    pub youtube: Option<YoutubeStatus>,
    pub downloads: Vec<Download>,
    /// The model and the voice that are in use. Null while they load.
    pub model: Option<String>,
    pub voice: Option<String>,
    /// What is amiss with a voice that works, such as being too slow for this machine.
    pub voice_warning: Option<String>,
    /// Changes whenever `Setup` does.
    pub revision: String,
    /// Differs from one start of the program to the next.
    pub run: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SentPicture {
    pub id: u64,
    pub reason: LookReason,
    /// The model that got it, and that model's address.
    pub model: String,
    /// What a separate vision model made of it.
    pub description: Option<String>,
    pub age_s: u64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BlockedReply {
    pub turn: TurnId,
    pub guard: Guard,
    pub detail: String,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tokens {
    pub today: u64,
    pub cap: Option<u64>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StreamStatus {
    #[serde(flatten)]
    pub state: StreamState,
    pub outlet: Outlet,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Outlet {
    Obs,
    Rtmp,
    File,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setup {
    /// By dotted key.
    #[cfg_attr(test, ts(type = "Record<string, string | number | boolean | string[] | null>"))]
    pub settings: serde_json::Map<String, Value>,
    /// The keys that were set while running, and are not in the file.
    pub unkept: Vec<String>,
    pub persona: String,
    /// Each language's persona, by its code.
    pub personas: BTreeMap<&'static str, String>,
    /// Each language's name, by its code.
    pub languages: BTreeMap<&'static str, &'static str>,
    /// The host's, whether or not the settings give them.
    #[cfg_attr(test, ts(type = r#""he" | "she" | "they""#))]
    pub pronouns: Pronouns,
    pub opening: String,
    pub closing: String,
    pub running_order: String,
    pub scenes: BTreeSet<String>,
    pub avatars: Vec<String>,
    /// The trivia packs in `packs/`.
    pub packs: Vec<String>,
}
