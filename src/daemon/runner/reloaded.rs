//! New settings taking effect in the running parts, and how things stand.

use serde_json::{Value, json};

use super::Runner;
use crate::audio::Command;
use crate::config::Config;
use crate::daemon::Assets;
use crate::director::{Input, Order};
use crate::domain::{Part, StageAction};
use crate::llm::Models;
use crate::voice::Engine;

/// Settings, with the parts that had to be made anew for them.
pub struct Reloaded {
    pub config: Config,
    pub assets: Assets,
    pub unkept: Vec<String>,

    pub engine: Option<Engine>,
    pub models: Option<Models>,
}

impl Runner {
    pub fn apply_settings(&mut self, reloaded: Reloaded) {
        let Reloaded { config, assets, unkept, engine, models } = reloaded;
        let (parts, old, new) = (&mut self.parts, &self.config.settings, &config.settings);
        parts.toolbox.apply_settings(&config, assets.tools.clone(), super::is_safe(new));
        engine.into_iter().for_each(|engine| parts.voice.replace(engine));
        parts.audio.send(Command::Volume(new.audio.volume));
        parts.audio.send(Command::MusicVolume(new.music.volume));
        if old.audio.output != new.audio.output {
            parts.audio.send(Command::Output(new.audio.output.clone()));
        }
        if !new.opinion.is_on() {
            self.monitor.retire(Part::Opinion);
        }
        if old.memory.journal_mb != new.memory.journal_mb {
            parts.journal.handle().limit(new.memory.journal_mb);
        }
        parts.sources.apply_settings(new);
        parts.access.allow_hosts(&new.server.hosts);
        parts.stage.set_assets(&assets.stage_assets, new);
        let scenes = &assets.stage_assets.scenes;
        let on_screen = scenes
            .iter()
            .find(|scene| scene.name == self.director.scene() && old.stage.scene == new.stage.scene);
        let moved = on_screen
            .or(scenes.first())
            .filter(|scene| {
                !self.assets.stage_assets.scenes.contains(scene) || scene.name != self.director.scene()
            })
            .cloned();
        self.handle(Input::Rules(Box::new(crate::director::Rules::new(new, &assets.content))));
        moved
            .into_iter()
            .for_each(|scene| self.handle(Input::Order(Order::Stage(StageAction::ChangeScene(scene)))));
        (self.config, self.assets, self.unkept, self.revision) = (config, assets, unkept, fastrand::u64(..));
        self.connect_outlets();
        if let Some(models) = models {
            self.replace_models(models);
        }
    }

    pub fn status(&self) -> Value {
        let mut status = self.director.status(self.now());
        self.monitor.add_to(&mut status);
        let (today, cap) = self.parts.models.tokens_today();
        status["mode"] = self.mode.name().into();
        status["channel"] = self.parts.sources.channel().into();
        status["tokens"] = json!({ "today": today, "cap": cap });
        status["stage_pages"] = self.parts.stage.pages().into();
        status["tools"] = self.parts.toolbox.status(std::time::Instant::now());
        status["stream"] = self.stream_status();
        status["revision"] = format!("{:x}", self.revision).into();
        status
    }

    pub fn metrics(&self) -> String {
        self.monitor.metrics(&self.status())
    }
}
