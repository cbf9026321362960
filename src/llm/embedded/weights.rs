//! Chooses the embedded model's file, and downloads or converts it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use llama_cpp_sys_2::{LLAMA_FTYPE_MOSTLY_Q4_K_M, LLAMA_FTYPE_MOSTLY_Q8_0, llama_ftype};

use super::convert;
use crate::config::{ModelConfig, UsageError};
use crate::support::downloads;
use crate::support::hub::Hub;

/// This model is Apache-2.0, calls tools, speaks French, and answers in a few seconds on a desktop processor.
const DEFAULT: (&str, &str) = ("unsloth/Qwen3-1.7B-GGUF", "Qwen3-1.7B-Q4_K_M.gguf");

/// A model that is published as safetensors, which we convert once.
struct Convertible {
    repository: &'static str,
    file: &'static str,
    precision: llama_ftype,
    /// Whether it is good enough to stand in for the default without being asked for.
    stands_in: bool,
}

/// All Apache-2.0, the best first.
const CONVERTIBLE: [Convertible; 3] = [
    Convertible {
        repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
        file: "SmolLM2-1.7B-Instruct-Q4_K_M.gguf",
        precision: LLAMA_FTYPE_MOSTLY_Q4_K_M,
        stands_in: true,
    },
    Convertible {
        repository: "HuggingFaceTB/SmolLM2-360M-Instruct",
        file: "SmolLM2-360M-Instruct-Q8_0.gguf",
        precision: LLAMA_FTYPE_MOSTLY_Q8_0,
        stands_in: true,
    },
    Convertible {
        repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
        file: "SmolLM2-135M-Instruct-Q8_0.gguf",
        precision: LLAMA_FTYPE_MOSTLY_Q8_0,
        stands_in: false,
    },
];

pub struct Weights {
    pub path: PathBuf,
    /// Why this is not the default model, when it only stands in for it.
    pub substitution: Option<String>,
}

pub async fn locate(config: &ModelConfig, hub: &Hub) -> Result<Weights> {
    let Some(chosen) = config.llm.embedded.as_deref() else { return best_available(hub).await };
    let path = match CONVERTIBLE.iter().find(|model| model.repository.eq_ignore_ascii_case(chosen)) {
        Some(model) => model.fetch(hub).await?,
        None => chosen_file(chosen, config, hub).await?,
    };
    Ok(Weights { path, substitution: None })
}

async fn best_available(hub: &Hub) -> Result<Weights> {
    let failure = match hub.fetch(DEFAULT.0, DEFAULT.1).await {
        Ok(path) => return Ok(Weights { path, substitution: None }),
        Err(failure) => failure,
    };
    for model in CONVERTIBLE.iter().filter(|model| model.stands_in) {
        match model.fetch(hub).await {
            Ok(path) => {
                let name = model.repository;
                let substitution = format!(
                    "{failure:#}. {name} speaks in its place; to keep it, set llm.embedded = \"{name}\""
                );
                return Ok(Weights { path, substitution: Some(substitution) });
            }
            Err(error) => tracing::warn!("{error:#}"),
        }
    }
    Err(failure.context("no model can be had; check the network, or set llm.base_url or llm.embedded"))
}

async fn chosen_file(chosen: &str, config: &ModelConfig, hub: &Hub) -> Result<PathBuf> {
    let local = config.folder.resolve(chosen);
    match chosen.splitn(3, '/').collect::<Vec<_>>()[..] {
        _ if local.is_file() => Ok(local),
        [owner, name, file] if file.ends_with(".gguf") && !["", ".", "..", "~"].contains(&owner) && !chosen.contains("..") => {
            hub.fetch(&format!("{owner}/{name}"), file).await.with_context(|| format!("`llm.embedded`: {} is not a file", local.display()))
        }
        _ => Err(UsageError(format!(
            "`llm.embedded`: there is no file {}; give a GGUF file's path, or \"owner/repository/file.gguf\" on Hugging Face",
            local.display()
        ))
        .into()),
    }
}

impl Convertible {
    async fn fetch(&self, hub: &Hub) -> Result<PathBuf> {
        let path = hub.assets().join(self.file);
        if path.is_file() {
            return Ok(path);
        }
        let sources = convert::Sources {
            config: hub.fetch(self.repository, "config.json").await?,
            tokenizer: hub.fetch(self.repository, "tokenizer.json").await?,
            tokenizer_config: hub.fetch(self.repository, "tokenizer_config.json").await?,
            weights: hub.fetch(self.repository, "model.safetensors").await?,
        };
        tracing::info!("converting {} for llama.cpp, once; it can take a few minutes", self.repository);
        let _listed = downloads::begin(format!("Preparing {}", self.file), 0, 0);
        let precision = self.precision;
        let target = path.clone();
        tokio::task::spawn_blocking(move || convert::to_gguf(&sources, precision, &target))
            .await?
            .with_context(|| format!("cannot convert {}", self.repository))?;
        Ok(path)
    }
}
