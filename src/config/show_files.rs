//! Finds and checks what the shows read from the disk: a trivia pack, and the tale.

use super::packs::Pack;
use super::pictures::entries;
use super::{Config, UsageError};
use crate::domain::Tale;
use crate::support::files;
use std::path::PathBuf;

const MAX_BYTES: u64 = 4 << 20;
const EXTENSIONS: [&str; 4] = ["csv", "tsv", "txt", "toml"];

impl Config {
    /// Finds a pack by its path, or by its name in `packs/` with or without the extension.
    fn pack_path(&self, name: &str) -> Option<PathBuf> {
        let is_pack = |path: &PathBuf| path.is_file() && files::has_extension(path, &EXTENSIONS);
        let is_named = |path: &PathBuf| {
            [path.file_stem(), path.file_name()]
                .into_iter()
                .flatten()
                .any(|own| own.to_string_lossy().to_lowercase() == name.to_lowercase())
        };
        self.own("packs")
            .iter()
            .flat_map(|folder| entries(folder))
            .filter(is_named)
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
            Some(path) => (
                path.display().to_string(),
                files::read_text(&path, MAX_BYTES)
                    .map_err(|error| UsageError(format!("cannot read {}: {error}", path.display())))?,
            ),
            None if usual.is_some()
                || EXTENSIONS
                    .iter()
                    .chain(&["xlsx", "xls", "ods"])
                    .any(|end| name.to_lowercase().ends_with(&format!(".{end}"))) =>
            {
                return Err(UsageError(format!(
                    "there is no pack {name:?}; save it as CSV or TOML in packs/, beside your settings"
                )));
            }
            None => return Ok(None),
        };
        let mut pack = if shown.to_lowercase().ends_with(".toml") {
            Pack::from_toml(&text).map_err(|why| UsageError(format!("{shown}: {why}")))?
        } else {
            Pack::from_csv(&text)
        };
        if pack.questions.is_empty() {
            return Err(UsageError(format!(
                "{shown} has no usable question ({}); give each a question, then its answer",
                pack.warning().unwrap_or("it is empty".to_owned())
            )));
        }
        if let Some(first) = pack.skipped.first_mut() {
            *first = format!("left out of {shown}: {first}");
        }
        Ok(Some(pack))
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
