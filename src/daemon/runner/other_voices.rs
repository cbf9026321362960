//! The voices of `persona.other_languages`. The show does not wait for them: the host answers in a language once its
//! voice has loaded.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use tokio::task::AbortHandle;

use super::Runner;
use crate::config::{Config, VoiceSettings};
use crate::daemon::Signals;
use crate::daemon::reloader::Active;
use crate::director::Input;
use crate::domain::{Language, Part, Timbre};
use crate::support::hub::Hub;
use crate::voice::{Engine, Voice};

#[derive(Default)]
pub(super) struct OtherVoices {
    /// Each language with the name of its voice, as they were last asked for.
    wanted: Vec<(Language, Option<String>)>,
    settings: VoiceSettings,
    loading: Option<AbortHandle>,
}

impl Runner {
    /// Loads the voices anew if the settings ask for others than last time.
    pub(super) fn follow_other_voices(&mut self) {
        let config = &self.active.config;
        let languages = config.other_languages().into_iter().filter(|_| !self.mode.is_salon());
        let wanted = Vec::from_iter(languages.map(|language| (language, config.voice_for(language))));
        let current = &self.other_voices;
        if wanted == current.wanted && (wanted.is_empty() || config.settings.voice == current.settings) {
            return;
        }
        let new =
            OtherVoices { wanted: wanted.clone(), settings: config.settings.voice.clone(), loading: None };
        let old = std::mem::replace(&mut self.other_voices, new);
        if let Some(loading) = old.loading {
            loading.abort();
        }
        // This goes the same way as the loader's own reports, so that none of an earlier loader's comes after it.
        self.parts.signals.input(Input::VoicedLanguages(Vec::new()));
        for (language, _) in old.wanted {
            self.parts.voice.dismiss_guest(Timbre::voice_of(language));
        }
        let loading = load(wanted, self.active.clone(), self.parts.voice.clone(), self.parts.signals.clone());
        self.other_voices.loading = Some(tokio::spawn(loading).abort_handle());
    }
}

async fn load(wanted: Vec<(Language, Option<String>)>, active: Arc<Active>, voice: Voice, signals: Signals) {
    let (mut voiced, mut failures) = (Vec::new(), Vec::new());
    for (language, name) in wanted {
        match open(&active.config, language, name).await {
            Ok(engine) => {
                voice.add_guest(Timbre::voice_of(language), engine);
                voiced.push(language);
                signals.input(Input::VoicedLanguages(voiced.clone()));
            }
            Err(error) => {
                tracing::debug!("{error:#}");
                failures.push(format!("{} ({error})", language.name));
            }
        }
    }
    let own = active.config.settings.persona.language.name;
    let failure = anyhow!(
        "there is no voice for {}, so those viewers are answered in {own}; name another in voice.others",
        failures.join(" or ")
    );
    signals.health(Part::Languages, if failures.is_empty() { Ok(()) } else { Err(failure) });
}

async fn open(config: &Config, language: Language, name: Option<String>) -> Result<Engine> {
    let name = name.context("its language.toml names none")?;
    let engine = Engine::open_guest(&config.voice(), &Hub::from_env(), &name, language).await;
    engine.with_context(|| format!("{name} cannot be loaded"))
}
