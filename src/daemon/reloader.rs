//! Settings, prompts and scenes, changed while the show runs. A change is made ready in full first, so a
//! broken one leaves the last good version in place.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use serde_json::Value;
use tokio::sync::Mutex;

use super::Assets;
use super::runner::Reloaded;
use super::{Mode, Signals};
use crate::config::{Config, Settings};
use crate::domain::Part;
use crate::llm::Models;
use crate::support::hub::Hub;

use crate::voice::Engine;

const WATCH: Duration = Duration::from_millis(500);
const MAX_WATCHED: usize = 3000;
const NEED_A_RESTART: [&str; 3] = ["server.listen", "audio.record", "twitch.channel"];

pub struct SettingsReloader {
    /// As the file last read well.
    written: Config,
    /// Set while running, and not kept.
    unkept: BTreeMap<String, Value>,
    config: Config,
    assets: Assets,
    mode: Mode,
    folder: PathBuf,
    signals: Signals,
}

impl SettingsReloader {
    pub fn new(written: Config, assets: Assets, mode: Mode, folder: &Path, signals: Signals) -> Self {
        Self {
            config: mode.adjust(written.clone()),
            written,
            unkept: BTreeMap::new(),
            assets,
            mode,
            folder: folder.to_owned(),
            signals,
        }
    }

    /// Applies each edit once the files have stopped changing.
    pub async fn watch(reloader: Arc<Mutex<Self>>) {
        let mut applied = reloader.lock().await.fingerprint();
        let mut last = applied;
        loop {
            tokio::time::sleep(WATCH).await;
            let mut reloader = reloader.lock().await;
            let now = reloader.fingerprint();
            if std::mem::replace(&mut last, now) == now && std::mem::replace(&mut applied, now) != now {
                let outcome = reloader.reload().await;
                if outcome.is_ok() {
                    tracing::info!("the edited files are in effect");
                }
                reloader.signals.health(Part::Settings, outcome);
            }
        }
    }

    pub async fn set(&mut self, key: &str, value: Value) -> Result<()> {
        let key = key.to_lowercase();
        if NEED_A_RESTART.contains(&key.as_str()) {
            bail!("`{key}` is read only at the start; put it in the settings file, and restart antenne");
        }
        let mut unkept = self.unkept.clone();
        unkept.insert(key.clone(), value);
        let in_the_files = ["persona.", "stage.avatar", "stage.scene", "browse.allow", "tools.off"]
            .iter()
            .any(|start| key.starts_with(start));
        self.apply(self.written.clone(), unkept, in_the_files).await
    }

    /// Writes one changed key to the settings file, or all of them.
    pub async fn keep(&mut self, only: Option<&str>) -> Result<()> {
        let mut kept = self.unkept.clone();
        kept.retain(|key, _| only.is_none_or(|only| only.eq_ignore_ascii_case(key)));
        self.written.save_keys(&kept)?;
        let mut unkept = self.unkept.clone();
        unkept.retain(|key, _| !kept.contains_key(key));
        self.apply(Config::load(Some(&self.written.file_to_write()))?, unkept, false).await
    }

    pub async fn save_persona(&mut self, text: &str) -> Result<()> {
        self.config.prompts_with(Some(("persona.md", text)))?;
        self.config.save_beside(&self.config.prompt_path("persona.md"), text)?;
        self.apply(Config::load(Some(&self.written.file_to_write()))?, self.unkept.clone(), true).await
    }

    async fn reload(&mut self) -> Result<()> {
        let stays = |error: anyhow::Error| anyhow!("{error:#}. The last good version stays in effect");
        let written = Config::load(self.written.file.as_deref()).map_err(|error| stays(error.into()))?;
        let edited = |key: &str| written.settings.get(key) != self.written.settings.get(key);
        let mut unkept = self.unkept.clone();
        unkept.retain(|key, _| !edited(key));
        let waiting: Vec<&str> = NEED_A_RESTART.into_iter().filter(|key| edited(key)).collect();
        self.apply(written, unkept, true).await.map_err(stays)?;
        if !waiting.is_empty() {
            tracing::warn!("{} will change at the next start", waiting.join(" and "));
        }
        Ok(())
    }

    async fn apply(
        &mut self,
        written: Config,
        unkept: BTreeMap<String, Value>,
        read_files: bool,
    ) -> Result<()> {
        let mut config = self.mode.adjust(written.clone());
        unkept
            .iter()
            .try_for_each(|(key, value)| crate::config::set_key(&mut config.settings, key, value.clone()))
            .map_err(|why| anyhow!(why))?;
        self.mode.check(&config)?;
        let assets = if read_files { Assets::read(&config)? } else { self.assets.clone() };
        let (old, new, hub) = (&self.config.settings, &config.settings, Hub::from_env());
        let voice_of = |settings: &Settings| (settings.voice.clone(), settings.persona.language);
        let engine =
            if voice_of(old) == voice_of(new) { None } else { Some(Engine::open(&config, &hub).await?) };
        let models = if (&old.llm, &old.opinion) == (&new.llm, &new.opinion) {
            None
        } else {
            Some(Models::open(&config, &hub, &self.folder).await?)
        };
        let reloaded = Reloaded {
            config: config.clone(),
            assets: assets.clone(),
            unkept: unkept.keys().cloned().collect(),
            engine,
            models,
        };
        self.signals.visit(move |runner| runner.apply_settings(reloaded)).await?;
        (self.written, self.unkept, self.config, self.assets) = (written, unkept, config, assets);
        Ok(())
    }

    fn fingerprint(&self) -> u64 {
        let folders = self
            .config
            .folder()
            .into_iter()
            .flat_map(|_| ["prompts", "tools", "scenes"])
            .filter_map(|name| self.config.own(name));
        let mut paths: Vec<PathBuf> = folders
            .chain(self.config.avatar_folder().ok().flatten())
            .chain([self.config.file_to_write()])
            .collect();
        let mut hasher = DefaultHasher::new();
        for _ in 0..MAX_WATCHED {
            let Some(path) = paths.pop() else { break };
            let Ok(metadata) = path.metadata() else { continue };
            if metadata.is_dir() {
                paths.extend(crate::config::entries(&path));
            } else {
                (path, metadata.len(), metadata.modified().ok()).hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}
