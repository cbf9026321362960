//! The parts of the settings that the voice and the model are built from. When one changes, that part is loaded anew.

use std::path::{Path, PathBuf};

use super::{Config, LlmSettings, OpinionSettings, VoiceSettings};
use crate::domain::Language;

/// The folder of the settings file, where relative paths start.
#[derive(Clone, Debug)]
pub struct BaseFolder(PathBuf);

impl BaseFolder {
    pub fn resolve(&self, path: &str) -> PathBuf {
        match (path.strip_prefix("~/"), dirs::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.0.join(path),
        }
    }
}

#[derive(Clone, Debug)]
pub struct VoiceConfig {
    pub settings: VoiceSettings,
    pub language: Language,
    pub folder: BaseFolder,
    /// A WAV file of the voice that the speech server is to clone.
    pub sample: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct ModelConfig {
    pub llm: LlmSettings,
    pub opinion: OpinionSettings,
    pub folder: BaseFolder,
}

impl Config {
    pub fn base_folder(&self) -> BaseFolder {
        BaseFolder(self.folder().unwrap_or(Path::new(".")).to_owned())
    }

    pub fn voice(&self) -> VoiceConfig {
        VoiceConfig {
            settings: self.settings.voice.clone(),
            language: self.settings.persona.language,
            folder: self.base_folder(),
            sample: None,
        }
    }

    pub fn models(&self) -> ModelConfig {
        ModelConfig {
            llm: self.settings.llm.clone(),
            opinion: self.settings.opinion.clone(),
            folder: self.base_folder(),
        }
    }

    pub fn has_voice_of(&self, other: &Self) -> bool {
        self.settings.voice == other.settings.voice
            && self.settings.persona.language == other.settings.persona.language
    }

    pub fn has_models_of(&self, other: &Self) -> bool {
        self.settings.llm == other.settings.llm && self.settings.opinion == other.settings.opinion
    }

    pub fn take_voice_of(&mut self, other: &Self) {
        self.settings.voice = other.settings.voice.clone();
        self.settings.persona.language = other.settings.persona.language;
    }

    pub fn take_models_of(&mut self, other: &Self) {
        self.settings.llm = other.settings.llm.clone();
        self.settings.opinion = other.settings.opinion.clone();
    }
}
