//! Prompts, tools and scenes. They are compiled in; a file of the same name beside the settings wins.

use std::collections::BTreeMap;
use std::path::PathBuf;

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Config, UsageError};
use crate::domain::ToolSpec;
use crate::prompt::Prompts;
use crate::support::files;

const MAX_BYTES: u64 = 64 * 1024;

static FOLDERS: [(&str, Dir); 3] = [
    ("prompts", include_dir!("$CARGO_MANIFEST_DIR/prompts")),
    ("tools", include_dir!("$CARGO_MANIFEST_DIR/tools")),
    ("scenes", include_dir!("$CARGO_MANIFEST_DIR/scenes")),
];

/// Every compiled-in file, by its path from the settings file.
pub fn shipped() -> BTreeMap<String, &'static [u8]> {
    let mut all =
        BTreeMap::from([("config.toml".to_owned(), include_bytes!("../../config.toml").as_slice())]);
    for (name, root) in &FOLDERS {
        let mut folders = vec![root];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            let path = |file: &include_dir::File| {
                format!("{name}/{}", file.path().to_string_lossy().replace('\\', "/"))
            };
            all.extend(folder.files().map(|file| (path(file), file.contents())));
        }
    }
    all
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ToolFile {
    description: String,
    parameters: serde_json::Value,
}

impl Config {
    pub fn prompt_path(&self, file: &str) -> String {
        Prompts::path(self.settings.persona.language, file)
    }

    /// Loads the prompts. `edit` is a file's name and a text to use in its place, to try an edit before it is saved.
    pub fn prompts_with(&self, edit: Option<(&str, &str)>) -> Result<Prompts, UsageError> {
        let shipped = shipped().into_iter().filter(|(path, _)| path.starts_with("prompts/"));
        let shipped =
            shipped.map(|(path, bytes)| (path, String::from_utf8_lossy(bytes).into_owned())).collect();
        let mut own = BTreeMap::new();
        for path in Prompts::files(&shipped).map(|file| self.prompt_path(file)) {
            if self.own(&path).is_some() {
                own.insert(path.clone(), self.text(&path)?);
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
        let persona = &self.settings.persona;
        Prompts::load(persona, &shipped, &own).map_err(|mut error| {
            error.file = self.shown(&self.prompt_path(&error.file));
            UsageError(error.to_string())
        })
    }

    pub fn tool(&self, name: &str) -> Result<ToolSpec, UsageError> {
        let ToolFile { description, parameters } = self.toml(&format!("tools/{name}.toml"))?;
        Ok(ToolSpec { name: name.to_owned(), description, parameters })
    }

    /// The user's own copy of a file or folder beside the settings, if there is one.
    pub fn own(&self, relative: &str) -> Option<PathBuf> {
        files::find_ignoring_case(self.folder()?, relative)
    }

    pub fn knowledge_folder(&self) -> Option<PathBuf> {
        self.own("knowledge").filter(|path| path.is_dir())
    }

    fn shown(&self, relative: &str) -> String {
        self.own(relative).map_or(relative.to_owned(), |path| path.display().to_string())
    }

    pub fn text(&self, relative: &str) -> Result<String, UsageError> {
        match self.own(relative) {
            Some(path) => files::read_text(&path, MAX_BYTES)
                .map_err(|error| UsageError(format!("cannot read {}: {error}", path.display()))),
            None => {
                Ok(String::from_utf8_lossy(shipped().get(relative).copied().unwrap_or_default()).into_owned())
            }
        }
    }

    pub(super) fn toml<T: DeserializeOwned>(&self, relative: &str) -> Result<T, UsageError> {
        toml::from_str(&self.text(relative)?)
            .map_err(|error| UsageError(format!("{}: {error}", self.shown(relative))))
    }
}
