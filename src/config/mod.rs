//! The settings file, its checks, and the editable files beside it.

pub mod assets;
mod avatar;
pub mod card;
mod checks;
mod face;
pub mod help;
mod hosts;
mod hours;
mod languages;
mod packs;
mod parse;
mod pictures;
mod programs;
mod prompts;
mod running_order;
mod save;
mod sections;
mod show_files;
mod stage_assets;
mod vrm;
mod youtube;

use std::path::{Path, PathBuf};

pub use antenne_core::settings::*;
pub use avatar::Pose;
pub use checks::channel_login;
pub use face::Face;
pub use hosts::{Changes, GASTON, Host, is_shipped as is_a_shipped_host};
pub use hours::{clock_reading, evening_at};
pub use languages::language_code;
pub use packs::Pack;
pub use parse::set_key;
pub use pictures::{Content, Picture, entries};
pub use running_order::RUNNING_ORDER;
pub use sections::{BaseFolder, ModelConfig, VoiceConfig, VoiceKind};
pub use stage_assets::StageAssets;
pub use vrm::Vrm;

use crate::support::files;

const MAX_BYTES: u64 = 256 * 1024;

/// A mistake in the command line, the settings or a file beside them. The program exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

#[derive(Clone, Debug)]
pub struct Config {
    pub settings: Settings,
    /// `None` when there is no settings file, and every key is at its default.
    pub file: Option<PathBuf>,
}

impl Config {
    /// Reads `given`, or else `config.toml` in the current folder if there is one.
    pub fn load(given: Option<&Path>) -> Result<Self, UsageError> {
        let file = match given {
            Some(folder) if folder.is_dir() => Some(folder.join("config.toml")),
            Some(file) => Some(file.to_owned()),
            None => files::find_ignoring_case(Path::new("."), "config.toml"),
        };
        languages::register_own(file.as_deref().map(files::folder_of))?;
        let Some(path) = &file else { return Ok(Self { settings: Settings::default(), file }) };
        let text = files::read_text(path, MAX_BYTES).map_err(|error| {
            let remedy = if path.exists() { "" } else { "; `antenne init` writes one" };
            UsageError(format!("cannot read the settings file {}: {error}{remedy}", path.display()))
        })?;
        let settings = parse::parse(&text).map_err(|mistakes| {
            let lines: Vec<String> =
                mistakes.iter().map(|mistake| format!("{}:{mistake}", path.display())).collect();
            UsageError(lines.join("\n"))
        })?;
        let mut config = Self { settings, file };
        config.fill_in_from_the_host()?;
        Ok(config)
    }

    /// Whether nobody has set anything up yet.
    pub fn is_new(&self) -> bool {
        self.settings == Settings::default() && !self.has_own_host()
    }

    /// These settings with `changes` made, which are checked and not saved.
    pub fn with(&self, changes: &Changes) -> Result<Self, UsageError> {
        let mut config = self.clone();
        for (key, value) in changes {
            set_key(&mut config.settings, key, value.clone()).map_err(UsageError)?;
        }
        Ok(config)
    }

    pub fn folder(&self) -> Option<&Path> {
        self.file.as_deref().map(files::folder_of)
    }

    /// Wikimedia asks every client to say who runs it. The last resort is the project's address, which the build is given.
    pub fn user_agent(&self) -> String {
        let channel =
            self.settings.twitch.channel.as_ref().map(|channel| format!("https://www.twitch.tv/{channel}"));
        let contact = self
            .settings
            .search
            .contact
            .clone()
            .or(channel)
            .or(option_env!("ANTENNE_HOMEPAGE").map(str::to_owned))
            .unwrap_or("a Twitch host, in rehearsal".to_owned());
        format!("{} ({})", crate::support::net::USER_AGENT, deunicode::deunicode(&contact))
    }

    /// Relative paths start at the settings file.
    pub fn resolve(&self, path: &str) -> PathBuf {
        self.base_folder().resolve(path)
    }
}

/// Reads one of the operator's files. The error names it.
fn read_own_text(path: &Path, max_bytes: u64) -> Result<String, UsageError> {
    files::read_text(path, max_bytes)
        .map_err(|error| UsageError(format!("cannot read {}: {error}", path.display())))
}
