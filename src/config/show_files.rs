//! Finds and checks what the shows read from the disk: a trivia pack, and the tale.

use std::path::{Path, PathBuf};

use super::packs::Pack;
use super::pictures::entries;
use super::{Config, UsageError, read_own_text};
use crate::domain::Tale;
use crate::support::files;

const MAX_BYTES: u64 = 4 << 20;
const EXTENSIONS: [&str; 4] = ["csv", "tsv", "txt", "toml"];

fn is_named(path: &Path, name: &str) -> bool {
    let names = [path.file_stem(), path.file_name()];
    names.into_iter().flatten().any(|own| own.to_string_lossy().to_lowercase() == name.to_lowercase())
}

impl Config {
    /// Finds a pack by its path, or by its name in `packs/` with or without the extension.
    fn pack_path(&self, name: &str) -> Option<PathBuf> {
        let is_pack = |path: &PathBuf| path.is_file() && files::has_extension(path, &EXTENSIONS);
        self.own("packs")
            .iter()
            .flat_map(|folder| entries(folder))
            .filter(|path| is_named(path, name))
            .chain([self.resolve(name)])
            .find(is_pack)
    }

    /// Loads a pack. Returns `None` if `name` is a subject instead. An empty name means `shows.pack`, or the starter pack.
    pub fn pack(&self, name: &str) -> Result<Option<Pack>, UsageError> {
        let usual = if name.is_empty() { self.settings.shows.pack.as_deref() } else { None };
        let name = usual.unwrap_or(name);
        let (shown, text) = match self.pack_path(name) {
            _ if name.is_empty() => {
                (self.prompt_path("shows/starter.csv"), self.text(&self.prompt_path("shows/starter.csv"))?)
            }
            Some(path) => (path.display().to_string(), read_own_text(&path, MAX_BYTES)?),
            None if usual.is_some()
                || EXTENSIONS
                    .iter()
                    .chain(&["xlsx", "xls", "ods", "json"])
                    .any(|end| name.to_lowercase().ends_with(&format!(".{end}"))) =>
            {
                return Err(UsageError(format!(
                    "there is no pack {name:?}; save it as CSV or TOML in packs/, beside your settings"
                )));
            }
            None => match self
                .own("packs")
                .iter()
                .flat_map(|folder| entries(folder))
                .find(|path| is_named(path, name))
            {
                Some(path) => {
                    return Err(UsageError(format!(
                        "{} cannot be read as a pack; save it as CSV",
                        path.display()
                    )));
                }
                None => return Ok(None),
            },
        };
        let read = if shown.to_lowercase().ends_with(".toml") { Pack::from_toml } else { Pack::from_csv };
        let pack =
            Pack { file: shown.clone(), ..read(&text).map_err(|why| UsageError(format!("{shown}: {why}")))? };
        if pack.questions.is_empty() {
            let why =
                if pack.skipped.is_empty() { "it lists none".to_owned() } else { pack.skipped.join("; ") };
            return Err(UsageError(format!("{shown} has no usable question: {why}")));
        }
        Ok(Some(pack))
    }

    /// The names of the packs in `packs/`.
    pub fn pack_names(&self) -> Vec<String> {
        let paths = self.own("packs").map(|folder| entries(&folder)).unwrap_or_default();
        let packs = paths.iter().filter(|path| files::has_extension(path, &EXTENSIONS));
        packs.filter_map(|path| Some(path.file_stem()?.to_string_lossy().into_owned())).collect()
    }

    pub fn tale(&self) -> Result<Tale, UsageError> {
        let file = self.prompt_path("shows/tale.toml");
        let tale: Tale = self.toml(&file)?;
        let is_address =
            |url: &String| url::Url::parse(url).is_ok_and(|url| url.scheme().starts_with("http"));
        let fault = if !(1..=6).contains(&tale.cast.len()) {
            "a tale has one to six `[[cast]]` members"
        } else if tale.cast.iter().any(|part| !(1..=40).contains(&part.name.trim().chars().count())) {
            "each cast member needs a `name` of up to 40 characters"
        } else if tale
            .cast
            .iter()
            .any(|part| !(-30..=30).contains(&part.pitch) || !(-30..=30).contains(&part.pace))
        {
            "`pitch` and `pace` go from -30 to 30"
        } else if !tale.cast.iter().flat_map(|part| &part.url).all(is_address) {
            "a cast member's `url` must start with http:// or https://"
        } else if tale.context.chars().count() > 1500 {
            "`context` may have 1,500 characters"
        } else {
            return Ok(tale);
        };
        Err(UsageError(format!("{file}: {fault}")))
    }
}
