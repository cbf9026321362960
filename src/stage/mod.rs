//! The page that viewers watch. It needs no token, so it is told only what is on air.

mod routes;
mod sound;
pub mod vowels;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use axum::body::Bytes;
use serde::Serialize;
use serde_json::json;
use tokio::sync::{broadcast, watch};

pub use self::sound::Tap;
use crate::config::{Face, HostPlace, Picture, Pose, Settings, StageAssets};
use crate::domain::language::StageWords;
use crate::domain::{Attitude, OnAir};
use crate::script::Cleared;

/// About a second of sound. A page further behind skips ahead, so that it never slows the show.
const SOUND_QUEUE: usize = 25;

#[derive(Debug, Default)]
struct Appearance {
    /// The JSON that tells a page which face, scenes and layout to use.
    message: String,
    /// The files that a page may ask for, by id. A 3D model is one of them.
    pictures: HashMap<String, Picture>,
    /// Whether the page plays the show's sound.
    sound: bool,
    /// Whether the face has a mouth for each vowel.
    vowels: bool,
}

#[derive(Clone)]
pub struct Stage {
    appearance: watch::Sender<Appearance>,
    on_air: watch::Sender<OnAir>,
    sound: broadcast::Sender<Bytes>,
    page_slots: Arc<tokio::sync::Semaphore>,
}

/// How the stage page should look, as it is sent to it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Look {
    /// The page reloads itself when this changes.
    version: String,
    name: String,
    language: &'static str,
    words: &'static StageWords,
    /// The address of each scene's background.
    scenes: BTreeMap<String, String>,
    face: FaceLook,
    #[cfg_attr(test, ts(type = "string"))]
    place: HostPlace,
    size: f64,
    captions: bool,
    /// The page plays the sound.
    sound: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FaceLook {
    Nobody,
    /// A drawing that the style sheet of the same name animates.
    Drawing {
        name: &'static str,
    },
    Pictures {
        poses: Vec<PoseAddresses>,
    },
    Model {
        address: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PoseAddresses {
    attitude: Attitude,
    closed: String,
    open: String,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            appearance: Default::default(),
            on_air: Default::default(),
            sound: broadcast::channel(SOUND_QUEUE).0,
            page_slots: Arc::new(tokio::sync::Semaphore::new(routes::MAX_PAGES)),
        }
    }
}

impl Stage {
    pub fn set_assets(&self, stage_assets: &StageAssets, settings: &Settings) {
        let address = |picture: &Picture| format!("/stage/art/{}", picture.id);
        let pose = |pose: &Pose| PoseAddresses {
            attitude: pose.attitude.clone(),
            closed: address(&pose.closed),
            open: address(&pose.open),
        };
        let sound = settings.audio.output.eq_ignore_ascii_case("stage");
        let look = Look {
            version: routes::version().to_string(),
            name: settings.persona.name.clone(),
            language: settings.persona.language.code,
            words: &settings.persona.language.table().stage,
            scenes: stage_assets
                .backgrounds
                .iter()
                .map(|(name, picture)| (name.clone(), address(picture)))
                .collect(),
            face: match &stage_assets.face {
                Face::Nobody => FaceLook::Nobody,
                Face::Gaston => FaceLook::Drawing { name: crate::config::GASTON },
                Face::Pictures(poses) => FaceLook::Pictures { poses: poses.iter().map(pose).collect() },
                Face::Model(model) => FaceLook::Model { address: address(&model.file) },
            },
            place: settings.stage.place,
            size: settings.stage.size,
            captions: settings.stage.captions,
            sound,
        };
        let message = json!({ "look": look });
        let pictures = stage_assets.backgrounds.values().chain(stage_assets.face.files());
        let new = Appearance {
            message: message.to_string(),
            pictures: pictures.map(|picture| (picture.id.clone(), picture.clone())).collect(),
            sound,
            vowels: matches!(stage_assets.face, Face::Model(_)),
        };
        self.appearance.send_if_modified(|old| std::mem::replace(old, new).message != old.message);
    }

    pub fn show(&self, on_air: &Cleared<OnAir>) {
        self.on_air.send_if_modified(|old| std::mem::replace(old, (**on_air).clone()) != *old);
    }

    /// How many stage pages are open, previews included.
    pub fn pages(&self) -> usize {
        routes::MAX_PAGES - self.page_slots.available_permits()
    }
}
