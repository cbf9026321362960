//! The set-up page's calls, under `/api/guide/`. They serve that page alone, and may change with it.

use base64::prelude::*;
use serde::Deserialize;

use crate::config::{Changes, Pronouns};

/// The calls that carry files.
pub const UPLOADS: [&str; 3] = ["guide/card", "guide/face", "guide/sample"];

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum GuideCall {
    State {},
    /// Every setting, with its line of help.
    Help {},
    Save {
        settings: Changes,
    },
    /// Stores the key that a setting such as `youtube.key_env` names. With none, forgets it.
    Key {
        setting: String,
        key: Option<Secret>,
    },
    Host {
        id: String,
    },
    Portrait {
        id: String,
    },
    Describe {
        name: String,
        pronouns: Pronouns,
        description: String,
        examples: String,
    },
    Card {
        file: Upload,
        /// Whether to replace a host of the same name.
        #[serde(default)]
        replace: bool,
    },
    /// A VRM file, or pictures.
    Face {
        files: Vec<Upload>,
    },
    Sample {
        file: Upload,
    },
    Voice(VoiceChoice),
    /// The models of one server, or of those that usually run on this machine.
    Models {
        url: Option<String>,
        key: Option<Secret>,
    },
    Model(ModelChoice),
    LogIn {},
    LogOut {},
    Obs {
        url: Option<String>,
        password: Option<Secret>,
    },
    Audition {
        on: bool,
    },
    /// Ends the rehearsal, and starts antenne again on the channel.
    GoLive {},
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VoiceChoice {
    pub name: Option<String>,
    pub url: Option<String>,
    pub sample: Option<String>,
    pub key: Option<Secret>,
    /// Whether to save the voice. Otherwise it is only heard.
    pub keep: bool,
}

/// With no address, it is the built-in model.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelChoice {
    pub url: Option<String>,
    pub model: Option<String>,
    pub key: Option<Secret>,
    pub price: Option<f64>,
}

/// A pasted key, which is never printed.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Secret(pub String);

impl std::fmt::Debug for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("…")
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Upload {
    pub name: String,
    base64: String,
}

impl Upload {
    /// Its name, with nothing that could lead out of a folder or that Windows refuses.
    pub fn plain_name(&self) -> String {
        let is_plain = |c: char| c.is_alphanumeric() || " -_.".contains(c);
        let name: String = self.name.chars().map(|c| if is_plain(c) { c } else { '-' }).collect();
        let tail = name.chars().skip(name.chars().count().saturating_sub(80)).collect::<String>();
        Some(tail.trim_matches(['.', ' ']).to_owned())
            .filter(|name| !name.is_empty())
            .unwrap_or("file".to_owned())
    }

    pub fn bytes(&self) -> anyhow::Result<Vec<u8>> {
        Ok(BASE64_STANDARD.decode(&self.base64)?)
    }
}
