//! The Twitch login stored in the data folder, in a file that only its owner can read.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use twitch_oauth2::{AccessToken, RefreshToken};

use crate::support::files;

/// The tokens' own types hide them from `Debug`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grant {
    /// Differs for each `antenne login`, and stays through refreshes.
    pub serial: u64,
    pub client_id: String,
    pub login: String,
    pub user_id: String,
    pub scopes: Vec<String>,
    pub access: AccessToken,
    pub refresh: RefreshToken,
}

fn path(folder: &Path) -> PathBuf {
    folder.join("twitch-login.json")
}

/// Reads both tokens from Twitch's reply. Refuses any that would be unsafe in a header or an IRC line.
pub fn tokens_in(reply: &Value) -> Option<(AccessToken, RefreshToken)> {
    let token = |field: &str| reply[field].as_str().filter(|token| is_token(token)).map(str::to_owned);
    Some((AccessToken::new(token("access_token")?), RefreshToken::new(token("refresh_token")?)))
}

fn is_token(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_graphic())
}

impl Grant {
    pub fn load(folder: &Path) -> Result<Option<Self>> {
        let path = path(folder);
        let text = match files::read_text(&path, 64 * 1024) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            other => {
                other.with_context(|| format!("cannot read {}; run `antenne login` again", path.display()))?
            }
        };
        let grant = serde_json::from_str::<Self>(&text).ok().filter(|grant| is_token(grant.access.secret()));
        grant.map(Some).ok_or_else(|| anyhow!("{} is damaged; run `antenne login` again", path.display()))
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let path = path(folder);
        files::write_atomically(&path, &serde_json::to_vec_pretty(self)?)
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Returns false if no login was stored.
    pub fn delete(folder: &Path) -> Result<bool> {
        match fs::remove_file(path(folder)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            other => {
                other.map(|()| true).with_context(|| format!("cannot delete {}", path(folder).display()))
            }
        }
    }

    /// Locks the login until the returned file is dropped. A refresh token works only once, so the daemon,
    /// `doctor`, `login` and `logout` must take turns.
    pub async fn lock(folder: &Path) -> Result<File> {
        let lock = File::create(path(folder).with_extension("lock"))?;
        Ok(tokio::task::spawn_blocking(move || lock.lock().map(|()| lock)).await??)
    }

    pub fn has(&self, scope: &str) -> bool {
        self.scopes.iter().any(|granted| granted == scope)
    }

    /// Updates the login, user id and scopes from the reply of Twitch's `validate` endpoint.
    pub fn describe(&mut self, validated: &Value) {
        for (field, name) in [(&mut self.login, "login"), (&mut self.user_id, "user_id")] {
            if let Some(value) = validated[name].as_str() {
                *field = value.to_owned();
            }
        }
        if let Some(scopes) = validated["scopes"].as_array() {
            self.scopes = scopes.iter().filter_map(Value::as_str).map(str::to_owned).collect();
        }
    }
}
