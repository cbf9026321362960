//! New settings taking effect in the running parts.

use super::Runner;
use crate::audio::Command;
use crate::config::Settings;
use crate::daemon::is_safe;
use crate::daemon::reloader::Active;
use crate::director::{Input, Order};
use crate::domain::{Part, Scene, StageAction};

impl Runner {
    pub(super) fn apply_settings(&mut self) {
        let active = self.settings.borrow_and_update().clone();
        let previous = std::mem::replace(&mut self.active, active.clone());
        let old = &previous.config.settings;
        let new = &active.config.settings;
        let parts = &mut self.parts;
        parts.toolbox.apply_settings(&active.config, active.assets.tools.clone(), is_safe(new));
        parts.audio.send(Command::Volume(new.audio.volume));
        parts.audio.send(Command::MusicVolume(new.music.volume));
        if old.audio.output != new.audio.output {
            parts.audio.send(Command::Output(new.audio.output.clone()));
        }
        if old.memory.journal_mb != new.memory.journal_mb {
            parts.journal.handle().limit(new.memory.journal_mb);
        }
        if old.opinion != new.opinion || active.rules.opinion.is_none() {
            self.monitor.retire(Part::Opinion);
        }
        if old.notify != new.notify {
            self.monitor.retire(Part::Notify);
        }
        if old.youtube != new.youtube {
            self.monitor.retire(Part::Youtube);
        }
        if !new.games.enabled {
            self.monitor.retire(Part::Game);
        }
        parts.sources.apply_settings(new);
        parts.access.allow_hosts(&new.server.hosts);
        parts.stage.set_assets(&active.assets.stage, new);
        if !self.is_starting() {
            self.parts.outlets.apply_settings(&active.config);
        }
        let languages_of =
            |settings: &Settings| (settings.persona.language, settings.persona.other_languages.clone());
        if old.guards.meaning != new.guards.meaning || languages_of(old) != languages_of(new) {
            self.prepare_verdicts();
        }
        self.report_on_scenes();
        self.follow_senses();
        self.follow_other_voices();
        self.handle(Input::Rules(Box::new(active.rules.clone())));
        if let Some(scene) = scene_after(&previous, &active, self.director.scene()) {
            self.handle(Input::Order(Order::Stage(StageAction::ChangeScene(scene))));
        }
    }

    pub(super) fn report_on_scenes(&mut self) {
        self.note_health(Part::Scenes, self.active.assets.stage.warning.clone().map_or(Ok(()), Err));
    }
}

/// The scene to show if the one on screen has been edited or removed, or `stage.scene` names another.
fn scene_after(old: &Active, new: &Active, on_screen: &str) -> Option<Scene> {
    let scenes = &new.rules.scenes;
    let stays = old.config.settings.stage.scene == new.config.settings.stage.scene;
    let scene = scenes.iter().find(|scene| stays && scene.name == on_screen).or(scenes.first())?;
    (scene.name != on_screen || !old.rules.scenes.contains(scene)).then(|| scene.clone())
}
