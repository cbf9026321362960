//! The streamer's own language folders, and the settings for answering viewers in their languages.

use std::path::Path;
use std::sync::Arc;

use super::pictures::entries;
use super::{Config, UsageError, read_own_text};
use crate::domain::Language;
use crate::domain::language::{self, FolderError, OwnFolder, TABLE_FILE, WORDS_FILE};
use crate::prompt::Prompts;
use crate::support::files;

const MAX_BYTES: u64 = 128 * 1024;
const MAX_FOLDERS: usize = 16;

/// Takes in the language folders under `prompts/` in `folder`. It must come before the settings are parsed, since they
/// may name such a language. Only the first call counts.
pub(super) fn register_own(folder: Option<&Path>) -> Result<(), UsageError> {
    language::register(|| {
        let Some(prompts) = folder.and_then(|folder| files::find_ignoring_case(folder, "prompts")) else {
            return Ok(Vec::new());
        };
        let own: Vec<OwnFolder> = entries(&prompts)
            .into_iter()
            .filter_map(|path| read_own(&path).transpose())
            .collect::<Result<_, _>>()?;
        if own.len() > MAX_FOLDERS {
            let path = prompts.display();
            return Err(UsageError(format!(
                "{path} has more than {MAX_FOLDERS} languages of your own; remove some"
            )));
        }
        Ok(own)
    })
}

/// `None` for a folder that holds only prompts.
fn read_own(folder: &Path) -> Result<Option<OwnFolder>, UsageError> {
    let read = |file: &str| {
        files::find_ignoring_case(folder, file).map(|path| read_own_text(&path, MAX_BYTES)).transpose()
    };
    let (table, words) = (read(TABLE_FILE)?, read(WORDS_FILE)?);
    if table.is_none() && words.is_none() {
        return Ok(None);
    }
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let code = language_code(&name).map_err(|why| UsageError(format!("{}: {why}", folder.display())))?;
    let explain = |FolderError { file, line, problem }| {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        UsageError(format!("{}{line}: {problem}", folder.join(file).display()))
    };
    OwnFolder::read(&code, table.as_deref(), &words.unwrap_or_default()).map(Some).map_err(explain)
}

/// The name of a language's folder.
pub fn language_code(written: &str) -> Result<String, String> {
    if (2..=3).contains(&written.len()) && written.chars().all(|c| c.is_ascii_alphabetic()) {
        Ok(written.to_lowercase())
    } else {
        Err("a language goes by its code of two or three letters, such as \"it\"; use that as its name"
            .to_owned())
    }
}

/// The path of the English file that stands in for a prompt file that a language lacks.
pub(super) fn in_english(relative: &str) -> Option<String> {
    let (_, file) = relative.strip_prefix("prompts/")?.split_once('/')?;
    Some(Prompts::path(Language::ENGLISH, file))
}

/// Checks an entry of `persona.other_languages`, and gives its code.
pub(super) fn other_language(written: &str) -> Result<String, String> {
    let language = Language::try_from(written.to_owned()).map_err(|why| format!("holds a mistake: {why}"))?;
    if !language.is_hosted {
        return Err(format!("holds {written:?}, which is for a salon only; remove it"));
    }
    if language.answer_note.is_empty() {
        let code = language.code;
        return Err(format!("holds {written:?}; first write an answer_note in prompts/{code}/{TABLE_FILE}"));
    }
    Ok(language.code.to_owned())
}

/// Reads an entry of `voice.others`.
pub(super) fn other_voice(written: &str) -> Result<(Language, &str), String> {
    let (code, name) = written.split_once(':').unwrap_or_default();
    let language = Language::try_from(code.to_owned()).ok().filter(|_| !name.trim().is_empty());
    language.map(|language| (language, name.trim())).ok_or_else(|| {
        format!(
            "holds {written:?}; write a language's code, a colon and a voice, as in \"en: en_US-john-medium\""
        )
    })
}

impl Config {
    /// The languages in which viewers are answered besides the host's own, each once.
    pub fn other_languages(&self) -> Vec<Language> {
        let persona = &self.settings.persona;
        let is_other =
            |language: &Language| *language != persona.language && persona.other_languages.contains(language);
        Language::all().filter(is_other).collect()
    }

    pub fn other_prompts(&self) -> Result<Vec<Arc<Prompts>>, UsageError> {
        let load = |language| self.in_language(language).prompts_with(None).map(Arc::new);
        self.other_languages().into_iter().map(load).collect()
    }

    /// The name of the voice for one of the other languages. `None` if it has only the English one, which would be
    /// hard to understand.
    pub fn voice_for(&self, language: Language) -> Option<String> {
        let mut others = self.settings.voice.others.iter().filter_map(|entry| other_voice(entry).ok());
        let chosen = others.find(|(own, _)| *own == language).map(|(_, name)| name);
        let voice = self.in_language(language).voice();
        let is_native = |name: &&str| language == Language::ENGLISH || *name != Language::ENGLISH.voice;
        let usual = Some(voice.usual_voice(language)).filter(is_native);
        chosen.or(voice.of_the_host.as_deref()).or(usual).map(str::to_owned)
    }
}
