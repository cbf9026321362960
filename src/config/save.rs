//! Writes what the operator chose to keep, leaving their comments and layout as they are.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde_json::Value;
use toml_edit::{DocumentMut, Item, TableLike};

use super::{Changes, Config, MAX_BYTES, parse};
use crate::support::files;

impl Config {
    /// The settings file. If there is none yet, the one that the next start in this folder will read.
    pub fn file_to_write(&self) -> PathBuf {
        self.file.clone().unwrap_or_else(|| Path::new(".").join("config.toml"))
    }

    /// Writes `changes` to the settings file. A null value unsets its key.
    pub fn save_keys(&self, changes: &Changes) -> Result<()> {
        let path = self.file_to_write();
        let text = if path.exists() { files::read_text(&path, MAX_BYTES)? } else { String::new() };
        let broken = || anyhow!("{} has a mistake; mend it first", path.display());
        parse::parse(&text).map_err(|_| broken())?;
        let mut document: DocumentMut = text.parse().map_err(|_| broken())?;
        for (key, value) in changes {
            if !value.is_null() {
                document = with_key_uncommented(&document, key).unwrap_or(document);
            }
            put(document.as_table_mut(), key, value).ok_or_else(broken)?;
        }
        let text = document.to_string();
        // Two keys can each be right and not go together.
        parse::parse(&text).map_err(|mistakes| anyhow!("{}", mistakes[0].problem))?;
        replace(&path, text.as_bytes())
    }

    /// These settings with a settings file, which is created if need be, so that other files can be found beside it.
    pub fn with_a_file(&self) -> Result<Self> {
        if !self.file_to_write().exists() {
            self.save_keys(&Changes::new())?;
        }
        Ok(Self { file: Some(self.file_to_write()), ..self.clone() })
    }

    /// Writes a file beside the settings, such as `prompts/en/persona.md`.
    pub fn save_beside(&self, relative: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let config = self.with_a_file()?;
        replace(&config.own(relative).unwrap_or_else(|| config.resolve(relative)), contents.as_ref())
    }
}

/// Uncomments `key` if it is commented out, so that it is set on that line, beside its explanation.
fn with_key_uncommented(document: &DocumentMut, key: &str) -> Option<DocumentMut> {
    let has_key = |document: &DocumentMut| {
        key.split('.').try_fold(document.as_item(), |item, part| item.get(part)).is_some()
    };
    if has_key(document) {
        return None;
    }
    let text = document.to_string();
    let line = format!("\n# {} = ", key.rsplit('.').next()?);
    let uncommented = |(at, _): (usize, &str)| format!("{}\n{}", &text[..at], &text[at + "\n# ".len()..]);
    let mut candidates = text.match_indices(&line).map(uncommented).filter(|text| parse::parse(text).is_ok());
    candidates.find_map(|text| text.parse().ok().filter(has_key))
}

fn put(table: &mut dyn TableLike, key: &str, value: &Value) -> Option<()> {
    let (name, rest) = key.split_once('.').map_or((key, None), |(name, rest)| (name, Some(rest)));
    let name = table
        .iter()
        .map(|(written, _)| written)
        .find(|written| written.eq_ignore_ascii_case(name))
        .unwrap_or(name)
        .to_owned();
    match (rest, to_toml(value)) {
        (Some(rest), _) => {
            put(table.entry(&name).or_insert_with(toml_edit::table).as_table_like_mut()?, rest, value)?
        }
        (None, None) => {
            table.remove(&name);
        }
        (None, Some(mut new)) => {
            let slot = table.entry(&name).or_insert(Item::None);
            if let Some(old) = slot.as_value() {
                *new.decor_mut() = old.decor().clone();
            }
            *slot = Item::Value(new);
        }
    }
    Some(())
}

fn to_toml(value: &Value) -> Option<toml_edit::Value> {
    match value {
        Value::Bool(switch) => Some((*switch).into()),
        Value::Number(number) => number.as_i64().map(Into::into).or(number.as_f64().map(Into::into)),
        Value::String(text) => Some(text.into()),
        Value::Array(items) => Some(items.iter().filter_map(to_toml).collect()),
        Value::Null | Value::Object(_) => None,
    }
}

/// Replaces a file's contents. It follows a symbolic link, and keeps the file's permissions.
fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let path = &path.canonicalize().unwrap_or(path.to_owned());
    let permissions = fs::metadata(path).map(|old| old.permissions());
    let write = || {
        fs::create_dir_all(files::folder_of(path))?;
        files::write_atomically(path, contents)?;
        permissions.map_or(Ok(()), |permissions| fs::set_permissions(path, permissions))
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn kept_keys_leave_comments_and_spelling_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("config.toml");
        fs::write(&path, "# mine\n[Pacing]\nPause_s = 30  # long\n[voice]\nname = \"x\"\n").unwrap();
        let changes =
            [("pacing.pause_s", json!(12.5)), ("voice.name", json!(null)), ("chat.ignore", json!(["a"]))];
        Config::load(Some(&path))
            .unwrap()
            .save_keys(&changes.map(|(key, value)| (key.to_owned(), value)).into())
            .unwrap();
        assert_eq!(
            fs::read_to_string(&path).unwrap(),
            "# mine\n[Pacing]\nPause_s = 12.5  # long\n[voice]\n\n[chat]\nignore = [\"a\"]\n"
        );
    }
}
