//! The microphone and the view of the game, as the loop starts and steers them.

use std::sync::Arc;

use anyhow::Result;

use super::Runner;
use crate::daemon::Signal;
use crate::daemon::looking::Viewfinder;
use crate::director::Input;
use crate::domain::{Look, Part, Sight};
use crate::hearing::HearingModels;

impl Runner {
    /// Brings both in line with the settings. The microphone opens only once the show has begun.
    pub(super) fn follow_senses(&mut self) {
        if self.mode.is_salon() {
            return;
        }
        let active = self.active.clone();
        let config = &active.config;
        self.parts.microphone.load(config);
        if config.settings.mic.input.is_none() {
            self.monitor.retire(Part::Mic);
        }
        if !self.is_starting() {
            match self.parts.microphone.listen(config) {
                Ok(true) => self.monitor.enlist(Part::Mic),
                Ok(false) => {}
                Err(error) => self.parts.signals.health(Part::Mic, Err(error)),
            }
        }
        if self.viewfinder.as_ref().is_none_or(|viewfinder| !viewfinder.fits(config)) {
            self.monitor.retire(Part::Vision);
            let viewfinder = Viewfinder::of(config)
                .map_err(|error| self.note_health(Part::Vision, Err(format!("{error:#}"))));
            self.viewfinder = viewfinder.ok().flatten().map(Arc::new);
            if self.viewfinder.is_some() {
                self.monitor.enlist(Part::Vision);
                self.handle(Input::NewModel);
            }
        }
        self.resume_starting();
    }

    pub(super) fn on_hearing_loaded(&mut self, models: Result<HearingModels>) {
        if let Err(error) = self.parts.microphone.on_loaded(models) {
            self.note_health(Part::Mic, Err(format!("{error:#}")));
        }
        self.follow_senses();
    }

    /// Takes up a start that has waited for the hearing models.
    fn resume_starting(&mut self) {
        if !self.parts.microphone.is_loading && std::mem::take(&mut self.waits_for_hearing) {
            self.parts.signals.send(Signal::Ready);
        }
    }

    /// `None` switches to the other state.
    pub(super) fn mute(&mut self, muted: Option<bool>) {
        let muted = muted.unwrap_or(!self.director.is_muted());
        self.handle(Input::Mute(muted));
    }

    pub(super) fn look(&mut self, look: Look) {
        let signals = self.parts.signals.clone();
        match self.viewfinder.clone() {
            Some(viewfinder) => {
                drop(tokio::spawn(viewfinder.answer(look, self.parts.models.clone(), signals)))
            }
            None => signals.input(Input::Seen(look.id, Sight::Unavailable)),
        }
    }
}
