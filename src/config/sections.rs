//! The parts of the settings that the voice and the model are built from. When one changes, that part is loaded anew.

use std::path::{Path, PathBuf};

use super::{Config, LlmSettings, OpinionSettings, Pronouns, VoiceSettings};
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
    pub pronouns: Pronouns,
    /// The voice that the host's folder names for this language. It is used if the settings name none.
    pub of_the_host: Option<String>,
    /// The percentage by which the host's usual voice is raised. It is 0 for a voice that the settings name.
    pub pitch: i8,
    /// A recording of the voice that the speech server is to clone.
    pub sample: Option<PathBuf>,
}

/// What makes a voice, with its name or its address there.
pub enum VoiceKind<'a> {
    /// With no name, it is the language's usual voice.
    Piper(Option<&'a str>),
    Kokoro(&'a str),
    ElevenLabs(&'a str),
    Server(&'a str),
}

impl VoiceConfig {
    pub fn kind(&self) -> VoiceKind<'_> {
        let url = self.settings.base_url.as_deref();
        let name = self.settings.name.as_deref().or(self.of_the_host.as_deref().filter(|_| url.is_none()));
        let after = |prefix: &str| {
            let (engine, rest) = name?.split_once(':')?;
            engine.trim().eq_ignore_ascii_case(prefix).then_some(rest.trim())
        };
        let named = after("kokoro").map(VoiceKind::Kokoro).or(after("elevenlabs").map(VoiceKind::ElevenLabs));
        named.or(url.map(VoiceKind::Server)).unwrap_or(VoiceKind::Piper(name))
    }

    pub fn is_remote(&self) -> bool {
        matches!(self.kind(), VoiceKind::ElevenLabs(_) | VoiceKind::Server(_))
    }

    /// The name of the Piper voice that a host with these pronouns has in `language`, unless another is chosen.
    pub fn usual_voice(&self, language: Language) -> &'static str {
        let feminine = language.table().feminine_voices.first().filter(|_| self.pronouns == Pronouns::She);
        feminine.unwrap_or(&language.table().voice)
    }

    /// The Piper voice that suits this host, for when a server fails.
    pub fn local(&self) -> Self {
        let settings = VoiceSettings { speed: self.settings.speed, ..VoiceSettings::default() };
        Self { settings, of_the_host: None, sample: None, ..self.clone() }
    }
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
        let language = self.settings.persona.language;
        let host = self.settings.persona.host.as_deref().and_then(|id| self.host(id).ok());
        let is_usual = self.settings.voice.name.is_none() && self.settings.voice.base_url.is_none();
        VoiceConfig {
            pitch: host.as_ref().filter(|_| is_usual).map_or(0, |host| host.pitch as i8),
            settings: self.settings.voice.clone(),
            language,
            pronouns: self.pronouns(),
            of_the_host: host.and_then(|mut host| host.voices.remove(language.code)),
            folder: self.base_folder(),
            sample: self.settings.voice.sample.as_deref().map(|path| self.resolve(path)),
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
        let (own, others) = (&self.settings.persona, &other.settings.persona);
        self.settings.voice == other.settings.voice
            && (own.language, own.pronouns, &own.host) == (others.language, others.pronouns, &others.host)
    }

    pub fn has_models_of(&self, other: &Self) -> bool {
        self.settings.llm == other.settings.llm && self.settings.opinion == other.settings.opinion
    }

    pub fn take_voice_of(&mut self, other: &Self) {
        self.settings.voice = other.settings.voice.clone();
        let (own, others) = (&mut self.settings.persona, &other.settings.persona);
        (own.language, own.pronouns, own.host) = (others.language, others.pronouns, others.host.clone());
    }

    pub fn take_models_of(&mut self, other: &Self) {
        self.settings.llm = other.settings.llm.clone();
        self.settings.opinion = other.settings.opinion.clone();
    }
}
