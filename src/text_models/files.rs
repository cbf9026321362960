//! Finds a model's files, in a folder or on Hugging Face.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::bert;
use crate::config::BaseFolder;
use crate::support::files::read_text;
use crate::support::hub::{Hub, Refused};

const MAX_CONFIG_BYTES: u64 = 1 << 20;
const ONNX: [&str; 2] = ["onnx/model.onnx", "model.onnx"];

pub struct Files {
    pub config: serde_json::Value,
    pub weights: PathBuf,
    pub vocabulary: Vocabulary,
}

pub enum Vocabulary {
    Tokenizer(PathBuf),
    /// Older BERT models have only a list of tokens, and a separate file that says whether they ignore case.
    WordList {
        tokens: PathBuf,
        settings: Option<PathBuf>,
    },
}

enum Place<'a> {
    Folder(PathBuf),
    Repository(&'a str, &'a Hub),
}

impl Place<'_> {
    /// The first of these files that there is. One that is already downloaded wins, so that this needs no network.
    async fn first_of(&self, names: &[&str]) -> Result<Option<PathBuf>> {
        let (repository, hub) = match self {
            Self::Folder(folder) => {
                return Ok(names.iter().map(|name| folder.join(name)).find(|path| path.is_file()));
            }
            Self::Repository(repository, hub) => (repository, hub),
        };
        if let Some(path) = names.iter().find_map(|name| hub.cached(repository, name)) {
            return Ok(Some(path));
        }
        for name in names {
            match hub.fetch(repository, name).await {
                Err(error) if error.is::<Refused>() => {}
                outcome => return outcome.map(Some),
            }
        }
        Ok(None)
    }
}

/// `key` is the setting that names the model.
pub async fn locate(key: &str, name: &str, folder: &BaseFolder, hub: &Hub) -> Result<Files> {
    let local = folder.resolve(name);
    let place = if local.is_dir() {
        Place::Folder(local)
    } else {
        let is_a_part = |part: &str| part.starts_with(char::is_alphanumeric);
        ensure!(
            name.split('/').count() == 2 && name.split('/').all(is_a_part),
            "`{key}`: there is no folder {}; give a folder, or \"owner/model\" on Hugging Face",
            local.display()
        );
        Place::Repository(name, hub)
    };
    find_in(&place).await
}

async fn find_in(place: &Place<'_>) -> Result<Files> {
    let config =
        place.first_of(&["config.json"]).await?.context("it has no config.json, or the hub refuses it")?;
    let config =
        serde_json::from_str(&read_text(&config, MAX_CONFIG_BYTES)?).context("its config.json is damaged")?;
    let vocabulary = match place.first_of(&["tokenizer.json", "vocab.txt"]).await? {
        Some(path) if path.ends_with("tokenizer.json") => Vocabulary::Tokenizer(path),
        Some(tokens) => {
            Vocabulary::WordList { tokens, settings: place.first_of(&["tokenizer_config.json"]).await? }
        }
        None => bail!("it has neither tokenizer.json nor vocab.txt"),
    };
    let weights = if bert::can_run(&config) {
        place
            .first_of(&["model.safetensors", ONNX[0], ONNX[1]])
            .await?
            .context("it has neither model.safetensors nor an ONNX export")?
    } else {
        place
            .first_of(&ONNX)
            .await?
            .context("it is not of the BERT family, so it needs an ONNX export, as onnx/model.onnx")?
    };
    Ok(Files { config, weights, vocabulary })
}
