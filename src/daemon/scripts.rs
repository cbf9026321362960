//! The opening and the closing, as the operator has saved them in the data folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::control::Script;
use crate::support::files;

const MAX_BYTES: u64 = 16 * 1024;
const MAX_CHARS: usize = 2000;

pub fn path(folder: &Path, which: Script) -> PathBuf {
    folder.join(if which == Script::Opening { "opening.txt" } else { "closing.txt" })
}

/// Empty if none is saved.
pub fn read(folder: &Path, which: Script) -> String {
    files::read_text(&path(folder, which), MAX_BYTES).unwrap_or_default()
}

pub fn save(folder: &Path, which: Script, text: &str) -> Result<()> {
    ensure!(
        text.chars().count() <= MAX_CHARS,
        "the host can say {MAX_CHARS} characters at a time; shorten the text"
    );
    let path = path(folder, which);
    files::write_atomically(&path, text.as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}
