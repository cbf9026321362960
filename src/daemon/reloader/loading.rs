//! Loads the voice and the models that the settings call for, at the start and after a change.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Result, anyhow};
use tokio::time::timeout;

use super::{Loaded, SettingsReloader, Wanted};
use crate::config::Config;
use crate::daemon::Signal;
use crate::llm::Models;
use crate::support::hub::Hub;
use crate::support::lock;
use crate::voice::{self, Engine};

const DOWNLOAD_AGAIN_AFTER: Duration = Duration::from_secs(60);
/// How long a key of the voice or the model waits for an earlier load to end, before it is refused.
const LOAD_PATIENCE: Duration = Duration::from_secs(10);

impl SettingsReloader {
    /// Returns once the models are whole. Where the show can go on without them, a failed download is tried again, so that
    /// an unattended show recovers when the network is back.
    pub(super) async fn load_first(&self) -> Result<()> {
        let mut models = self.models.lock().await;
        let first = self.active();
        {
            let _loading = self.voice_lock.lock().await;
            let voice = match self.open_voice(&first.config).await {
                Err(error) if self.is_at_a_page => Engine::Missing(format!("{error:#}")),
                opened => opened?,
            };
            self.signals.send(Signal::NewVoice(voice));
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

    /// A load that is under way would overwrite this key when it ends, and a download can take many minutes.
    pub(super) async fn wait_for_earlier_load(&self, key: &str) -> Result<()> {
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

    /// Loads any new voice or models that `edit` calls for in the active settings, and then applies `change`.
    pub(super) async fn load_and_update(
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
}
