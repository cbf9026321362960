//! Keys and passwords, each known by the name of an environment variable. One that is pasted into the set-up page is
//! kept in the data folder, in a file that only its owner can read. The environment comes first.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result, ensure};

use super::{files, lock};

const MAX_CHARS: usize = 1000;
const MAX_FILE_BYTES: u64 = 256 * 1024;

static FILE: OnceLock<PathBuf> = OnceLock::new();
/// Held while the file is read and written back.
static WRITING: Mutex<()> = Mutex::new(());

/// Says where pasted keys are kept. Until it is called, only the environment is read.
pub fn keep_in(data_folder: &Path) {
    let _already_said = FILE.set(data_folder.join("keys.json"));
}

/// A key for a header or an address, which can hold no space or line break.
pub fn key(variable: &str) -> Option<String> {
    let key: String = password(variable)?.chars().filter(char::is_ascii_graphic).collect();
    (!key.is_empty()).then_some(key)
}

/// A secret as it was given, less any line break at its end.
pub fn password(variable: &str) -> Option<String> {
    let secret = from_the_environment(variable).or_else(|| pasted(variable))?;
    Some(secret.trim_end_matches(['\r', '\n']).to_owned())
}

pub fn from_the_environment(variable: &str) -> Option<String> {
    std::env::var(variable).ok().filter(|secret| !secret.trim().is_empty())
}

pub fn pasted(variable: &str) -> Option<String> {
    read().ok()?.remove(variable)
}

/// Keeps a pasted key under the name `variable`. `None` forgets it.
pub fn store(variable: &str, secret: Option<&str>) -> Result<()> {
    let path = FILE.get().context("there is no data folder to keep it in")?;
    let _alone = lock(&WRITING);
    let mut secrets = read()?;
    match secret.map(str::trim) {
        Some(secret) => {
            ensure!(
                (1..=MAX_CHARS).contains(&secret.chars().count()) && !secret.contains(char::is_control),
                "a key is one line of at most {MAX_CHARS} characters; copy it again"
            );
            ensure!(
                from_the_environment(variable).is_none(),
                "{variable} is set on this machine, and that key comes first; leave the field empty to use it"
            );
            secrets.insert(variable.to_owned(), secret.to_owned());
        }
        None => drop(secrets.remove(variable)),
    }
    files::create_private_folder(files::folder_of(path))
        .and_then(|()| files::write_atomically(path, &serde_json::to_vec_pretty(&secrets)?))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn read() -> Result<BTreeMap<String, String>> {
    let Some(path) = FILE.get().filter(|path| path.exists()) else { return Ok(BTreeMap::new()) };
    // The parser's own message could quote a key.
    let secrets =
        files::read_text(path, MAX_FILE_BYTES).ok().and_then(|text| serde_json::from_str(&text).ok());
    secrets
        .with_context(|| format!("{} cannot be read; delete it, and paste your keys again", path.display()))
}
