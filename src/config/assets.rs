//! Prompts, hosts, tools and scenes. They are compiled in; a file of the same name beside the settings wins.

use std::collections::BTreeMap;
use std::path::PathBuf;

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Config, GASTON, UsageError, languages, read_own_text};
use crate::domain::ToolSpec;
use crate::support::files;

pub(super) const MAX_BYTES: u64 = 64 * 1024;

static FOLDERS: [(&str, Dir); 4] = [
    ("hosts", include_dir!("$CARGO_MANIFEST_DIR/hosts")),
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

pub(super) fn shipped_text(relative: &str) -> Option<String> {
    let (top, rest) = relative.split_once('/')?;
    let (_, folder) = FOLDERS.iter().find(|(name, _)| *name == top)?;
    folder.get_file(rest)?.contents_utf8().map(str::to_owned)
}

/// The files that `antenne init` writes. The default host's character stands in `prompts/`, ready to be rewritten.
pub fn to_edit() -> BTreeMap<String, &'static [u8]> {
    let (of_hosts, mut files): (BTreeMap<_, _>, BTreeMap<_, _>) =
        shipped().into_iter().partition(|(path, _)| path.starts_with("hosts/"));
    let in_prompts = |(path, bytes): (String, _)| {
        let file = path.strip_prefix(&format!("hosts/{GASTON}/")).filter(|file| file.ends_with(".md"))?;
        Some((format!("prompts/{file}"), bytes))
    };
    files.extend(of_hosts.into_iter().filter_map(in_prompts));
    files
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ToolFile {
    description: String,
    parameters: serde_json::Value,
}

impl Config {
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

    pub(super) fn shown(&self, relative: &str) -> String {
        self.own(relative).map_or(relative.to_owned(), |path| path.display().to_string())
    }

    pub fn text(&self, relative: &str) -> Result<String, UsageError> {
        match self.own(relative) {
            Some(path) => read_own_text(&path, MAX_BYTES),
            None => Ok(shipped_text(relative)
                .or_else(|| shipped_text(&languages::in_english(relative)?))
                .unwrap_or_default()),
        }
    }

    pub fn toml<T: DeserializeOwned>(&self, relative: &str) -> Result<T, UsageError> {
        toml::from_str(&self.text(relative)?)
            .map_err(|error| UsageError(format!("{}: {error}", self.shown(relative))))
    }
}
