//! Changes the settings, prompts and scenes while the show runs, and publishes the result on a `watch` channel.
//!
//! A change is checked in full first, so a broken one leaves the last good version in place. A new voice or model may
//! take minutes to download, so it is loaded with no lock on the settings: the old one stays until then, and other
//! changes go ahead meanwhile.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use serde_json::Value;
use tokio::sync::{Mutex as AsyncMutex, watch};
use tokio::time::timeout;

use super::{Assets, Mode, Signal, Signals, edits};
use crate::config::{self, Changes, Config, RUNNING_ORDER};
use crate::director::Rules;
use crate::domain::{Language, Part};
use crate::llm::Models;
use crate::salon::Words;
use crate::support::hub::Hub;
use crate::support::{files, lock};
use crate::voice::{self, Engine};

const WATCH_EVERY: Duration = Duration::from_millis(500);
const DOWNLOAD_AGAIN_AFTER: Duration = Duration::from_secs(60);
/// How long a key of the voice or the model waits for an earlier load to end, before it is refused.
const LOAD_PATIENCE: Duration = Duration::from_secs(10);
const MAX_WATCHED: usize = 3000;
const NEED_A_RESTART: [&str; 3] = ["server.listen", "audio.record", "twitch.channel"];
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
    /// Whether the operator works from the pages, where a failed download can be shown and another model chosen.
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

    /// A load that is under way would overwrite this key when it ends, and a download can take many minutes.
    async fn wait_for_earlier_load(&self, key: &str) -> Result<()> {
        let (part, waited) =
            if key.starts_with("voice.") || ["persona.language", "persona.pronouns"].contains(&key) {
                ("voice", timeout(LOAD_PATIENCE, self.voice_lock.lock()).await.map(drop))
            } else if (key.starts_with("llm.") || key.starts_with("opinion.")) && !self.awaits_models() {
                ("model", timeout(LOAD_PATIENCE, self.models.lock()).await.map(drop))
            } else {
                return Ok(());
            };
        waited.map_err(|_| anyhow!("a {part} is still loading; try again later, or put `{key}` in the settings file and restart antenne"))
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
            wanted.file = Config::load(Some(&wanted.file.file_to_write()))?;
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
            wanted.file = Config::load(Some(&wanted.file.file_to_write()))?;
            Ok(())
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
            wanted.file = Config::load(Some(&wanted.file.file_to_write()))?;
            Ok(())
        })
    }

    pub fn save_running_order(&self, text: &str) -> Result<()> {
        let active = self.active();
        self.update(None, true, |wanted| {
            active.config.running_order(Some(text), &active.rules.scenes)?;
            active.config.save_beside(RUNNING_ORDER, text)?;
            wanted.file = Config::load(Some(&wanted.file.file_to_write()))?;
            Ok(())
        })
    }

    fn awaits_models(&self) -> bool {
        self.awaits_models.load(Ordering::Relaxed)
    }

    /// Returns once the models are whole. Where the show can go on without them, a failed download is tried again, so that
    /// an unattended show recovers when the network is back.
    async fn load_first(&self) -> Result<()> {
        let mut models = self.models.lock().await;
        let first = self.active();
        {
            let _loading = self.voice_lock.lock().await;
            self.signals.send(Signal::NewVoice(self.open_voice(&first.config).await?));
        }
        let hub = Hub::from_env();
        let mut has_begun = false;
        loop {
            let config = self.active().config.clone();
            let wanted = config.models();
            let opened = tokio::select! {
                opened = Models::open_after(Some(&models), &wanted, &hub, &self.data_folder) => opened,
                () = self.other_models_than(&config) => continue,
            };
            let is_at_a_page = self.is_at_a_page || !config.has_models_of(&first.config);
            let opened = match opened {
                Err(error) if is_at_a_page || has_begun => {
                    Models::absent(&format!("{error:#}"), &wanted, &self.data_folder)
                }
                // A live show starts all the same, since templates can still thank alerts.
                Ok(opened) if !is_at_a_page && !self.mode.is_live() => opened.whole()?,
                opened => opened?,
            };
            *models = Arc::new(opened);
            let is_first = !std::mem::replace(&mut has_begun, true);
            self.signals.send(if is_first {
                Signal::Loaded(Ok(models.clone()))
            } else {
                Signal::NewModels(models.clone())
            });
            if models.missing().is_some() {
                let _either_way = timeout(DOWNLOAD_AGAIN_AFTER, self.other_models_than(&config)).await;
                continue;
            }
            let _no_change_meanwhile = lock(&self.wanted);
            if self.active().config.has_models_of(&config) {
                self.awaits_models.store(false, Ordering::Relaxed);
                return Ok(());
            }
        }
    }

    async fn other_models_than(&self, config: &Config) {
        let _never_closed =
            self.subscribe().wait_for(|active| !active.config.has_models_of(config)).await.map(drop);
    }

    /// Applies each edit once the files have stopped changing.
    async fn watch_files(self: &Arc<Self>) {
        let mut applied = self.fingerprint();
        let mut last = applied;
        loop {
            tokio::time::sleep(WATCH_EVERY).await;
            let now = self.fingerprint();
            if now == last && now != applied {
                applied = now;
                self.last_edit.store(now, Ordering::Relaxed);
                match self.update(None, true, reread) {
                    Ok(()) => {
                        tokio::spawn(self.clone().load_what_is_wanted(applied));
                    }
                    Err(error) => self.signals.health(
                        Part::Settings,
                        Err(anyhow!("{error:#}. The last good version stays in effect")),
                    ),
                }
            }
            last = now;
        }
    }

    /// Loads the voice and the model that the edited file names. The rest of the edit, whose fingerprint is `edit`, is
    /// already in effect.
    async fn load_what_is_wanted(self: Arc<Self>, edit: u64) {
        let take_wanted = |config: &mut Config| {
            *config = self.resolve(&lock(&self.wanted))?;
            Ok(())
        };
        let outcome = self.load_and_update(take_wanted, |_| Ok(()), true).await;
        // A later edit has its own report, which this one must not replace.
        if self.last_edit.load(Ordering::Relaxed) != edit {
            return;
        }
        if outcome.is_ok() {
            tracing::info!("the edited files are in effect");
        }
        let outcome = outcome
            .map_err(|error| anyhow!("{error:#}. The previous voice and model stay; the rest is in effect"));
        self.signals.health(Part::Settings, outcome);
    }

    /// Loads any new voice or models that `edit` calls for in the active settings, and then applies `change`.
    async fn load_and_update(
        &self,
        edit: impl Fn(&mut Config) -> Result<()>,
        change: impl FnOnce(&mut Wanted) -> Result<()>,
        read_files: bool,
    ) -> Result<()> {
        let target = || {
            let old = self.active();
            let mut config = old.config.clone();
            edit(&mut config)?;
            self.mode.check(&config)?;
            let needs_models = !config.has_models_of(&old.config) && !self.awaits_models();
            anyhow::Ok((!config.has_voice_of(&old.config), needs_models, config))
        };
        let (needs_voice, needs_models, _) = target()?;
        let voice_lock = if needs_voice { Some(self.voice_lock.lock().await) } else { None };
        let mut models_lock = if needs_models { Some(self.models.lock().await) } else { None };
        // Another change may have finished during the wait for those locks.
        let (needs_voice, needs_models, config) = target()?;
        let mut loaded = Loaded { config, voice: None, models: None };
        if needs_voice && voice_lock.is_some() {
            loaded.voice = Some(self.open_voice(&loaded.config).await?);
        }
        if needs_models && let Some(previous) = &models_lock {
            loaded.models = Some(self.open_models(previous, &loaded.config).await?);
        }
        // An edit may have been taken back during the download.
        let (_, _, latest) = target()?;
        loaded.voice.take_if(|_| !latest.has_voice_of(&loaded.config));
        loaded.models.take_if(|_| !latest.has_models_of(&loaded.config));
        let models = loaded.models.clone();
        self.update(Some(loaded), read_files, change)?;
        if let (Some(in_use), Some(models)) = (&mut models_lock, models) {
            **in_use = models;
        }
        Ok(())
    }

    async fn open_voice(&self, config: &Config) -> Result<Engine> {
        let (voice, hub) = (config.voice(), Hub::from_env());
        tokio::spawn(voice::download_local_voice(voice.clone(), hub.clone()));
        if self.mode.is_salon() {
            Engine::open_native(&voice, &hub).await
        } else {
            Engine::open(&voice, &hub).await
        }
    }

    async fn open_models(&self, previous: &Models, config: &Config) -> Result<Arc<Models>> {
        let hub = Hub::from_env();
        Ok(Arc::new(
            Models::open_after(Some(previous), &config.models(), &hub, &self.data_folder).await?.whole()?,
        ))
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

    /// Changes when any watched file does.
    fn fingerprint(&self) -> u64 {
        let config = &self.active().config;
        let mut paths: Vec<PathBuf> = ["prompts", "hosts", "tools", "scenes", RUNNING_ORDER]
            .into_iter()
            .filter_map(|name| config.own(name))
            .collect();
        paths.extend(config.face_path());
        paths.push(config.file_to_write());
        let mut hasher = DefaultHasher::new();
        config.knowledge_folder().hash(&mut hasher);
        for _ in 0..MAX_WATCHED {
            let Some(path) = paths.pop() else { break };
            let Ok(metadata) = path.metadata() else { continue };
            if metadata.is_dir() {
                paths.extend(config::entries(&path));
            } else {
                (path, metadata.len(), metadata.modified().ok()).hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}

/// Reads the settings file again. A key that was edited there replaces the value that was set while running.
fn reread(wanted: &mut Wanted) -> Result<()> {
    let file = Config::load(wanted.file.file.as_deref())?;
    // An editor or a full disk can leave the file empty, and that would undo every setting.
    let is_empty = file
        .file
        .as_ref()
        .is_some_and(|path| files::read_text(path, 1024).is_ok_and(|text| text.trim().is_empty()));
    if is_empty && file.settings != wanted.file.settings {
        bail!("the settings file is empty; save it again, or restart antenne to go back to the defaults");
    }
    edits::log(&wanted.file.settings, &file.settings);
    let is_edited = |key: &str| file.settings.get(key) != wanted.file.settings.get(key);
    let waiting: Vec<&str> = NEED_A_RESTART.into_iter().filter(|key| is_edited(key)).collect();
    if !waiting.is_empty() {
        tracing::warn!("{} will change at the next start", waiting.join(" and "));
    }
    wanted.unkept.retain(|key, _| !is_edited(key));
    wanted.file = file;
    Ok(())
}
