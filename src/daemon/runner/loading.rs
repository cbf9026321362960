//! Taking in a voice and models that have loaded, at the start or later, and beginning the show once they are ready.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::{Phase, Runner};
use crate::audio::{self, Recorder};
use crate::daemon::remembering::summariser;
use crate::daemon::start::on_voice;
use crate::daemon::{Mode, Signal, prompt_start};
use crate::director::{Hold, Input};
use crate::domain::{Event, Part};
use crate::llm::Models;
use crate::voice::{self, Engine};

impl Runner {
    pub(super) fn on_loaded(&mut self, models: Arc<Models>) {
        let (voice, data) =
            (self.voice_name.as_deref().unwrap_or_default(), self.parts.folder.path().display());
        tracing::info!("model: {}; voice: {voice}; data: {data}", models.describe());
        self.follow_other_voices();
        self.replace_models(models);
    }

    pub(super) fn replace_voice(&mut self, engine: Engine) {
        if let Engine::Missing(why) = &engine {
            on_voice(&self.parts.signals, voice::Report::Piece(Err(anyhow!("{why}"))));
        } else if self.voice_name.is_some() {
            // Any fault was the earlier voice's.
            self.note_health(Part::Voice, Ok(()));
        }
        self.voice_name = Some(engine.describe());
        self.voice_warning = engine.warning().inspect(|warning| tracing::warn!("{warning}"));
        self.parts.voice.replace(engine);
    }

    /// The new models read the start of the prompt now, so that the next turn need not wait for that.
    pub(super) fn replace_models(&mut self, models: Arc<Models>) {
        self.parts.models = models.clone();
        self.model_traits = None;
        self.handle(Input::NewModel);
        match models.missing().or(models.substitution()) {
            Some(why) if !self.mode.is_live() && models.missing().is_none() => {
                tracing::warn!("{why}");
                self.note_health(Part::Download, Ok(()));
            }
            Some(why) => self.note_health(Part::Download, Err(why.to_owned())),
            None => self.note_health(Part::Download, Ok(())),
        }
        // `antenne salon` has no host, so there is no host prompt to read ahead.
        let mut start = None;
        if !self.mode.is_salon() {
            start = prompt_start(self.active.rules.clone(), models.traits(), &self.parts.toolbox);
        }
        self.follow_model_traits();
        self.prepare_verdicts();
        let signals = self.parts.signals.clone();
        let watching = tokio::spawn(async move {
            if let Some(start) = start {
                models.read_start(&start).await;
            }
            signals.send(Signal::Ready);
            models.watch_server(|news| signals.health(Part::Model, news.map_err(Into::into))).await;
        });
        if let Some(earlier) = self.watching.replace(watching.abort_handle()) {
            earlier.abort();
            // The fault was the earlier model's.
            self.note_health(Part::Model, Ok(()));
        }
    }

    /// The show does not wait for this. Until it is done, a sentence that needs a verdict does not air.
    pub(super) fn prepare_verdicts(&self) {
        if self.active.rules.opinion.is_none() {
            return;
        }
        let (verdicts, config) = (self.verdicts(), &self.active.config);
        let languages = [vec![config.settings.persona.language], config.other_languages()].concat();
        tokio::spawn(async move {
            for language in languages {
                if let Err(error) = verdicts.prepare(language).await {
                    tracing::warn!("{error:#}. Meanwhile, the host declines every sensitive subject");
                    break;
                }
            }
        });
    }

    /// Tells the director if the model's traits have changed, as they can when a server starts or loads its model.
    pub(super) fn follow_model_traits(&mut self) {
        let mut traits = self.parts.models.traits();
        traits.reads_ahead &= !self.mode.is_salon();
        if self.model_traits != Some(traits) {
            self.model_traits = Some(traits);
            self.handle(Input::ModelTraits(traits));
        }
    }

    /// Does nothing once the show has begun.
    pub(super) fn begin_show(&mut self) -> Result<()> {
        let Phase::Starting(waiting) = &mut self.phase else { return Ok(()) };
        let parts = &mut self.parts;
        let config = &self.active.config;
        if let Some(path) = &config.settings.audio.record {
            let signals = parts.signals.clone();
            let on_failure = move |why: String| signals.health(Part::Recording, Err(anyhow!(why)));
            parts.audio.send(audio::Command::Record(Recorder::start(config.resolve(path), on_failure)?));
        }
        parts.reports.catch_up(&config.settings);
        parts.journal.record(Event::Ready { listen: self.address.to_string() });
        parts.outlets.apply_settings(config);
        for event in waiting.drain(..) {
            parts.outlets.on_event(&event, &self.active);
            parts.journal.record(event);
        }
        self.phase = Phase::Running;

        if !(self.mode.is_live() && config.settings.schedule.is_set()) {
            parts.outlets.start_broadcast();
        }
        parts.sources.start();
        if !self.mode.is_salon() {
            parts.memory.start_indexing(self.settings.clone(), parts.signals.clone())?;
        }
        let journal = parts.journal.handle();
        tokio::spawn(summariser(
            parts.memory.writer.clone(),
            journal,
            self.settings.clone(),
            parts.signals.clone(),
        ));
        self.handle(Input::Release(Hold::Starting));
        self.follow_senses();
        self.watch_stream(false);
        if let Mode::Salon { opening: Some(opening), .. } = &self.mode {
            self.open_salon(opening.clone())?;
        }
        Ok(())
    }
}
