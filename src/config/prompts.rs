//! Finds each prompt file: the host's, the operator's edited copy, or the shipped one.

use std::collections::BTreeMap;

use super::assets::{MAX_BYTES, shipped, shipped_text};
use super::hosts::{GASTON, is_shipped};
use super::{Config, UsageError};
use crate::domain::Language;
use crate::domain::text::fingerprint;
use crate::prompt::Prompts;

/// The fingerprints of the prompt files of earlier releases. A copy that matches one has not been edited.
const RELEASED: &str = include_str!("released-prompts.txt");

pub struct PromptFile {
    /// Relative to the settings.
    pub path: String,
    pub text: String,
}

/// The words of a text alone, since an editor may change its line endings.
fn words_of(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Config {
    pub fn prompt_path(&self, file: &str) -> String {
        Prompts::path(self.settings.persona.language, file)
    }

    /// Where an edit of the persona is saved.
    pub fn persona_path(&self) -> String {
        let Some(id) = &self.settings.persona.host else { return self.prompt_path("persona.md") };
        let in_this_language = format!("hosts/{id}/{}/persona.md", self.settings.persona.language.code);
        // What is struck out of a card must not come back with another language.
        let for_all_languages = format!("hosts/{id}/persona.md");
        let is_shared = self.own(&in_this_language).is_none() && self.own(&for_all_languages).is_some();
        if is_shared && !is_shipped(id) { for_all_languages } else { in_this_language }
    }

    pub fn in_language(&self, language: Language) -> Self {
        let mut config = self.clone();
        config.settings.persona.language = language;
        config
    }

    /// Loads the prompts. `edit` is a file's name and a text to use in its place, to try an edit before it is saved.
    pub fn prompts_with(&self, edit: Option<(&str, &str)>) -> Result<Prompts, UsageError> {
        let shipped = shipped().into_iter().filter(|(path, _)| path.starts_with("prompts/"));
        let shipped =
            shipped.map(|(path, bytes)| (path, String::from_utf8_lossy(bytes).into_owned())).collect();
        let host = self.host_in_use();
        let mut own = BTreeMap::new();
        let mut origins = BTreeMap::new();
        for file in Prompts::files(&shipped) {
            if let Some(PromptFile { path, text }) = self.replacement(&host, file)? {
                own.insert(self.prompt_path(file), text);
                origins.insert(file, path);
            }
        }
        if let Some((file, text)) = edit {
            if text.trim().is_empty() || text.len() as u64 > MAX_BYTES {
                return Err(UsageError(format!(
                    "{file} must have some text, and at most {} KiB",
                    MAX_BYTES / 1024
                )));
            }
            own.insert(self.prompt_path(file), text.to_owned());
        }
        Prompts::load(&self.settings.persona, &shipped, &own).map_err(|mut error| {
            let origin = origins.get(error.file.as_str()).cloned();
            error.file = self.shown(&origin.unwrap_or_else(|| self.prompt_path(&error.file)));
            UsageError(error.to_string())
        })
    }

    /// The version of a prompt file that is in effect.
    pub fn prompt(&self, file: &str) -> Result<PromptFile, UsageError> {
        let usual = || PromptFile { path: self.prompt_path(file), text: self.neutral_prompt(file) };
        Ok(self.replacement(&self.host_in_use(), file)?.unwrap_or_else(usual))
    }

    /// The version that suits any host.
    pub fn neutral_prompt(&self, file: &str) -> String {
        let english = || shipped_text(&Prompts::path(Language::ENGLISH, file));
        shipped_text(&self.prompt_path(file)).or_else(english).unwrap_or_default()
    }

    /// The operator's copy in `prompts/`, unless it is still as `antenne init` wrote it.
    pub(super) fn edited_prompt(&self, file: &str) -> Result<Option<String>, UsageError> {
        let path = self.prompt_path(file);
        if self.own(&path).is_none() {
            return Ok(None);
        }
        let text = self.text(&path)?;
        let words = words_of(&text);
        let gastons = format!("hosts/{GASTON}/{}/{file}", self.settings.persona.language.code);
        let is_current =
            [path, gastons].iter().filter_map(|path| shipped_text(path)).any(|one| words_of(&one) == words);
        let is_released = RELEASED.contains(fingerprint(&words).trim_start_matches('#'));
        Ok((!is_current && !is_released).then_some(text))
    }

    /// The operator's persona in `prompts/`, in the host's language or else in any other.
    pub(super) fn edited_persona(&self) -> Option<PromptFile> {
        std::iter::once(self.settings.persona.language).chain(Language::all()).find_map(|language| {
            let config = self.in_language(language);
            let text = config.edited_prompt("persona.md").ok()??;
            Some(PromptFile { path: config.prompt_path("persona.md"), text })
        })
    }

    /// What takes the place of the neutral file. A character in `prompts/` lends nothing to a host that the settings name.
    fn replacement(&self, host: &str, file: &str) -> Result<Option<PromptFile>, UsageError> {
        let is_of_the_character = Prompts::CHARACTER.contains(&file);
        if is_of_the_character && self.settings.persona.host.is_some() {
            return self.hosts_prompt(host, file);
        }
        let edited = self.edited_prompt(file)?.map(|text| PromptFile { path: self.prompt_path(file), text });
        if edited.is_some() || !is_of_the_character {
            return Ok(edited);
        }
        Ok(self.hosts_prompt(host, file)?.or_else(|| self.edited_persona().filter(|_| file == "persona.md")))
    }

    fn hosts_prompt(&self, host: &str, file: &str) -> Result<Option<PromptFile>, UsageError> {
        let in_language = |language: Language| format!("hosts/{host}/{}/{file}", language.code);
        let mut paths = vec![in_language(self.settings.persona.language), format!("hosts/{host}/{file}")];
        // A model can play a persona that is written in another language, but it would copy examples as they are.
        if file == "persona.md" {
            paths.extend(Language::all().map(in_language));
        }
        let path = paths.into_iter().find(|path| self.own(path).is_some() || shipped_text(path).is_some());
        path.map(|path| Ok(PromptFile { text: self.text(&path)?, path })).transpose()
    }
}
