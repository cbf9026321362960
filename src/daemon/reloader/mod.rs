//! Changes the settings, prompts and scenes while the show runs, and publishes the result on a `watch` channel.
//!
//! A change is checked in full first, so a broken one leaves the last good version in place. A new voice or model may
//! take minutes to download, so it is loaded with no lock on the settings: the old one stays until then, and other
//! changes go ahead meanwhile.

mod loading;
mod watching;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow, bail};
use serde_json::Value;
use tokio::sync::{Mutex as AsyncMutex, watch};

use super::{Assets, Mode, Signal, Signals};
use crate::config::{self, Changes, Config, RUNNING_ORDER};
use crate::director::Rules;
use crate::domain::Language;
use crate::llm::Models;
use crate::salon::Words;
use crate::support::lock;
use crate::voice::Engine;

pub const NEED_A_RESTART: [&str; 3] = ["server.listen", "audio.record", "twitch.channel"];
/// The keys that decide which files are read, or what is made of them.
const AFFECT_THE_FILES: [&str; 4] = ["persona.", "stage.avatar", "stage.scene", "tools.off"];

/// The settings in effect, with everything that is drawn from them.
pub struct Active {
    pub config: Config,
    pub assets: Assets,
    pub rules: Rules,
    /// The keys that were set while running, and are not in the file.
    pub unkept: Vec<String>,
    /// Differs from one version to the next, and from one run to the next.
    pub revision: u64,
}

pub type ActiveSettings = watch::Receiver<Arc<Active>>;

/// What the operator has asked for. Its voice and model may not be loaded yet.
#[derive(Clone)]
struct Wanted {
    file: Config,
    unkept: BTreeMap<String, Value>,
}

/// A voice and models that were loaded for `config`, where it has new ones.
struct Loaded {
    config: Config,
    voice: Option<Engine>,
    models: Option<Arc<Models>>,
}

pub struct SettingsReloader {
    wanted: Mutex<Wanted>,
    active: watch::Sender<Arc<Active>>,
    /// Held while a voice loads, so that two never load at once.
    voice_lock: AsyncMutex<()>,
    /// The models in use. The lock is also held while new ones load, so that two loads never overlap.
    models: AsyncMutex<Arc<Models>>,
    /// Whether the operator works from the pages, where a failed load can be shown and another voice or model chosen.
    is_at_a_page: bool,
    /// True until models have loaded whole. Meanwhile their settings change at once, and the loading starts over.
    awaits_models: AtomicBool,
    /// The fingerprint of the files as they were last read.
    last_edit: AtomicU64,
    mode: Mode,
    data_folder: PathBuf,
    signals: Signals,
}

impl Active {
    fn new(config: Config, assets: Assets, unkept: Vec<String>) -> Arc<Self> {
        let rules = Rules::new(&config.settings, &assets.content);
        Arc::new(Self { config, assets, rules, unkept, revision: fastrand::u64(..) })
    }

    /// In the host's language.
    pub fn salon_words(&self) -> Words {
        Words(self.rules.prompts.sections_from("salon", "ui-"))
    }
}

impl Wanted {
    /// Call it after any write, since there may have been no settings file before.
    fn load_saved_file(&mut self) -> Result<()> {
        self.file = Config::load(Some(&self.file.file_to_write()))?;
        Ok(())
    }
}

impl SettingsReloader {
    /// Checks the settings and reads the files beside them. It loads nothing that is slow.
    pub fn new(file: Config, mode: Mode, data_folder: PathBuf, signals: Signals) -> Result<Self> {
        let config = mode.adjust(file.clone());
        let assets = mode.read_assets(&config)?;
        mode.check(&config)?;
        let models =
            Models::absent("the model is still loading; try again soon", &config.models(), &data_folder);
        Ok(Self {
            is_at_a_page: mode.opens_a_page(&file),
            wanted: Mutex::new(Wanted { file, unkept: BTreeMap::new() }),
            active: watch::Sender::new(Active::new(config, assets, Vec::new())),
            voice_lock: AsyncMutex::new(()),
            models: AsyncMutex::new(Arc::new(models)),
            awaits_models: AtomicBool::new(true),
            last_edit: AtomicU64::new(0),
            mode,
            data_folder,
            signals,
        })
    }

    pub fn subscribe(&self) -> ActiveSettings {
        self.active.subscribe()
    }

    pub fn active(&self) -> Arc<Active> {
        self.active.borrow().clone()
    }

    pub async fn models(&self) -> Arc<Models> {
        self.models.lock().await.clone()
    }

    /// Loads the first voice and models, and then follows the files until the daemon ends.
    pub async fn run(self: Arc<Self>) {
        tokio::join!(self.watch_files(), async {
            if let Err(error) = self.load_first().await {
                self.signals.send(Signal::Loaded(Err(error)));
            }
        });
    }

    pub async fn set(&self, key: &str, value: Value) -> Result<()> {
        let key = key.to_lowercase();
        if NEED_A_RESTART.contains(&key.as_str()) {
            bail!("`{key}` is read only at the start; put it in the settings file, and restart antenne");
        }
        self.wait_for_earlier_load(&key).await?;
        let set = |config: &mut Config| {
            config::set_key(&mut config.settings, &key, value.clone()).map_err(|why| anyhow!(why))
        };
        let read_files = AFFECT_THE_FILES.iter().any(|start| key.starts_with(start));
        let change = |wanted: &mut Wanted| {
            wanted.unkept.insert(key.clone(), value.clone());
            Ok(())
        };
        self.load_and_update(set, change, read_files).await
    }

    /// Tries `changes` together, and writes them to the settings file if they work.
    pub async fn save(&self, changes: Changes) -> Result<()> {
        let candidate = self.chosen().with(&changes)?;
        self.mode.read_assets(&candidate)?;
        let checked: Changes =
            changes.into_keys().map(|key| (key.clone(), candidate.settings.get(&key))).collect();
        let edit = |config: &mut Config| {
            *config = config.with(&checked)?;
            Ok(())
        };
        let write = |wanted: &mut Wanted| {
            wanted.file.save_keys(&checked)?;
            wanted.load_saved_file()?;
            wanted.unkept.retain(|key, _| !checked.contains_key(key));
            Ok(())
        };
        self.load_and_update(edit, write, true).await
    }

    /// Writes one changed key to the settings file, or all of them.
    pub fn keep(&self, only: Option<&str>) -> Result<()> {
        self.update(None, false, |wanted| {
            let is_chosen =
                |key: &String, _: &mut Value| only.is_none_or(|only| only.eq_ignore_ascii_case(key));
            wanted.file.save_keys(&wanted.unkept.extract_if(.., is_chosen).collect())?;
            wanted.load_saved_file()
        })
    }

    /// Goes back to the settings file for every key that was set while running.
    pub async fn discard(&self) -> Result<()> {
        let take_file = |config: &mut Config| {
            *config = self.mode.adjust(lock(&self.wanted).file.clone());
            Ok(())
        };
        let forget = |wanted: &mut Wanted| {
            wanted.unkept.clear();
            Ok(())
        };
        self.load_and_update(take_file, forget, true).await
    }

    /// The settings in effect, but with the pause that the operator has set, which a rehearsal skips.
    pub fn chosen(&self) -> Config {
        let wanted = lock(&self.wanted);
        let mut config = self.active().config.clone();
        if !wanted.unkept.contains_key("pacing.pause_s") {
            config.settings.pacing.pause_s = wanted.file.settings.pacing.pause_s;
        }
        config.settings.twitch.only_when_online |=
            wanted.file.settings.twitch.only_when_online && self.mode.channel().is_none();
        config
    }

    pub fn save_persona(&self, text: &str, language: Option<Language>) -> Result<()> {
        let mut config = self.active().config.clone();
        let persona = &mut config.settings.persona;
        persona.language = language.unwrap_or(persona.language);
        self.update(None, true, |wanted| {
            config.prompts_with(Some(("persona.md", text)))?;
            config.save_beside(&config.persona_path(), text)?;
            wanted.load_saved_file()
        })
    }

    pub fn save_running_order(&self, text: &str) -> Result<()> {
        let active = self.active();
        self.update(None, true, |wanted| {
            active.config.running_order(Some(text), &active.rules.scenes)?;
            active.config.save_beside(RUNNING_ORDER, text)?;
            wanted.load_saved_file()
        })
    }

    fn awaits_models(&self) -> bool {
        self.awaits_models.load(Ordering::Relaxed)
    }

    /// Applies `change`, and publishes the result. The voice and the models stay as they are, unless `loaded` has new ones.
    fn update(
        &self,
        loaded: Option<Loaded>,
        read_files: bool,
        change: impl FnOnce(&mut Wanted) -> Result<()>,
    ) -> Result<()> {
        let mut current = lock(&self.wanted);
        let mut wanted = current.clone();
        change(&mut wanted)?;
        let old = self.active();
        let mut config = self.resolve(&wanted)?;
        let Loaded { config: new, voice, models } =
            loaded.unwrap_or_else(|| Loaded { config: old.config.clone(), voice: None, models: None });
        config.take_voice_of(if voice.is_some() { &new } else { &old.config });
        if !self.awaits_models() {
            config.take_models_of(if models.is_some() { &new } else { &old.config });
        }
        let assets = if read_files { self.mode.read_assets(&config)? } else { old.assets.clone() };
        if let Some(voice) = voice {
            self.signals.send(Signal::NewVoice(voice));
        }
        if let Some(models) = models {
            self.signals.send(Signal::NewModels(models));
        }
        self.active.send_replace(Active::new(config, assets, wanted.unkept.keys().cloned().collect()));
        *current = wanted;
        Ok(())
    }

    /// The file's settings as this mode uses them, with the keys that were set while running on top.
    fn resolve(&self, wanted: &Wanted) -> Result<Config> {
        let mut config = self.mode.adjust(wanted.file.clone());
        for (key, value) in &wanted.unkept {
            config::set_key(&mut config.settings, key, value.clone()).map_err(|why| anyhow!(why))?;
        }
        self.mode.check(&config)?;
        Ok(config)
    }
}
