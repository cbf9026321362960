//! Loads the models that hear, and keeps a listener going that fits the settings.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tokio::task::JoinSet;

use super::{Signal, Signals};
use crate::config::{Config, MicSettings, TranscriptionSettings};
use crate::director::Input;
use crate::domain::{Hearing, Language, Part};
use crate::hearing::{HearingModels, Listener, MicLink, Report, Source};
use crate::support::hub::Hub;

const LOAD_AGAIN_AFTER: Duration = Duration::from_secs(60);

/// The settings that the models are loaded from.
type ModelSettings = (TranscriptionSettings, Option<String>, Language);

pub struct Microphone {
    pub link: MicLink,
    signals: Signals,
    /// `None` while the microphone is off.
    wanted: Option<ModelSettings>,
    loading: JoinSet<()>,
    /// The first attempt to load the models has not ended.
    pub is_loading: bool,
    models: Option<HearingModels>,
    listener: Option<(Listener, MicSettings)>,
}

impl Microphone {
    pub fn new(link: MicLink, signals: Signals) -> Self {
        Self {
            link,
            signals,
            wanted: None,
            loading: JoinSet::new(),
            is_loading: false,
            models: None,
            listener: None,
        }
    }

    /// Loads or frees the models, if the settings call for it. The outcome comes as `Signal::HearingLoaded`.
    pub fn load(&mut self, config: &Config) {
        let settings = &config.settings;
        let wanted = settings
            .mic
            .input
            .as_ref()
            .map(|_| (settings.ear.clone(), settings.mic.detector.clone(), settings.persona.language));
        if wanted == self.wanted {
            return;
        }
        self.stop_listening();
        (self.is_loading, self.wanted, self.models, self.loading) =
            (wanted.is_some(), wanted, None, JoinSet::new());
        if !self.is_loading {
            return;
        }
        let (config, signals) = (config.clone(), self.signals.clone());
        self.loading.spawn(async move {
            loop {
                let models = HearingModels::open(&config, &Hub::from_env()).await;
                let has_failed = models.is_err();
                signals.send(Signal::HearingLoaded(models));
                if !has_failed {
                    return;
                }
                tokio::time::sleep(LOAD_AGAIN_AFTER).await;
            }
        });
    }

    pub fn on_loaded(&mut self, models: Result<HearingModels>) -> Result<()> {
        self.is_loading = false;
        if self.wanted.is_some() {
            self.models = Some(models?);
        }
        Ok(())
    }

    /// Starts to listen once the models are there. Returns whether a new listener has started.
    pub fn listen(&mut self, config: &Config) -> Result<bool> {
        // What the host answers is no concern of the listener's, and a file must not start again for it.
        let settings = MicSettings {
            names: Vec::new(),
            answer: MicSettings::default().answer,
            ..config.settings.mic.clone()
        };
        let (Some(input), Some(models)) = (&settings.input, self.models.clone()) else { return Ok(false) };
        if self.listener.as_ref().is_some_and(|(_, own)| *own == settings) {
            return Ok(false);
        }
        self.stop_listening();
        let signals = self.signals.clone();
        let report = Arc::new(move |report| match report {
            Report::Hearing(hearing) => signals.input(Input::Hearing(hearing)),
            Report::Health(news) => signals.health(Part::Mic, news),
        });
        let listener =
            Listener::start(Source::of(config, input), &settings, models, self.link.clone(), report)?;
        self.listener = Some((listener, settings));
        Ok(true)
    }

    pub fn stop_listening(&mut self) {
        if self.listener.take().is_some() {
            self.signals.input(Input::Hearing(Hearing::Ended));
        }
    }
}
