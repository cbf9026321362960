//! Answering a viewer in their own language, which needs that language's prompts and a voice that has loaded.

use std::sync::Arc;

use super::state::ShowState;
use crate::domain::{Candidate, CandidateKind, Language, Timbre};
use crate::prompt::{Prompts, Task};
use crate::script::{OtherLanguages, SpeechRules};
use crate::settings::Settings;
use crate::shows::TurnSpec;

/// One of `persona.other_languages`.
#[derive(Clone, Debug)]
pub struct OtherLanguage {
    speech_rules: SpeechRules,
    /// Only the set lines are taken from these. The model is still prompted in the host's own language.
    prompts: Arc<Prompts>,
}

impl OtherLanguage {
    pub(super) fn new(prompts: &Arc<Prompts>, settings: &Settings, own_rules: &SpeechRules) -> Self {
        let language = prompts.language();
        let speech_rules = SpeechRules {
            language,
            blocklist: SpeechRules::blocklist_in(language, settings),
            timbre: Timbre::of_language(language),
            ..own_rules.clone()
        };
        Self { speech_rules, prompts: prompts.clone() }
    }
}

impl ShowState {
    fn other_languages(&self) -> impl Iterator<Item = &OtherLanguage> {
        let has_a_voice =
            |other: &&OtherLanguage| self.voiced_languages.contains(&other.speech_rules.language);
        self.rules.other_languages.iter().filter(has_a_voice)
    }

    fn other_language(&self, language: Option<Language>) -> Option<&OtherLanguage> {
        self.other_languages().find(|other| Some(other.speech_rules.language) == language)
    }

    /// The language in which to answer a viewer's text. `None`, here and below, is the host's own.
    pub(super) fn language_of(&self, text: &str) -> Option<Language> {
        self.other_languages().next()?;
        let language = self.rules.speech_rules.language.other_in(text);
        Some(self.other_language(language)?.speech_rules.language)
    }

    /// The language in which to answer a line of a turn. Alerts, formats and the streamer keep to the host's own.
    pub(super) fn language_for(&self, candidate: &Candidate, spec: &TurnSpec) -> Option<Language> {
        let is_chat = !(matches!(spec.task, Task::Show { .. }) && spec.candidates.contains(candidate))
            && matches!(candidate.kind, CandidateKind::Message { .. } | CandidateKind::Group { .. });
        let known = spec.language.filter(|_| spec.candidates.contains(candidate));
        is_chat.then(|| known.or_else(|| self.language_of(&candidate.text)))?
    }

    pub(super) fn prompts_in(&self, language: Option<Language>) -> &Prompts {
        self.other_language(language).map_or(&self.rules.prompts, |other| &other.prompts)
    }

    pub(super) fn speech_rules_in(&self, language: Option<Language>) -> &SpeechRules {
        self.other_language(language).map_or(&self.rules.speech_rules, |other| &other.speech_rules)
    }

    /// What the filter of a turn's reply needs to know.
    pub(super) fn languages_of(&self, spec: &TurnSpec) -> OtherLanguages {
        OtherLanguages {
            rules: self.other_languages().map(|other| other.speech_rules.clone()).collect(),
            of_lines: spec.candidates.iter().map(|candidate| self.language_for(candidate, spec)).collect(),
        }
    }
}
