//! A transcription model in this process: Moonshine, which is quick and knows English, or Whisper, which knows the rest.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use rten_tensor::NdTensor;
use serde_json::Value;

use super::decoder::{Layout, Network};
use super::{RATE, mel};
use crate::config::Config;
use crate::domain::Language;
use crate::support::hub::{Hub, Refused};

/// The defaults, best first. The first knows only English.
const MODELS: [&str; 3] =
    ["onnx-community/moonshine-base-ONNX", "Xenova/whisper-base", "Xenova/whisper-tiny"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Moonshine,
    Whisper,
}

pub struct LocalModel {
    pub name: String,
    family: Family,
    network: Network,
    /// The bytes of each token.
    pieces: Vec<Vec<u8>>,
}

/// A model's files: a folder of the user's, or a repository on the hub.
struct Files<'a> {
    name: &'a str,
    folder: PathBuf,
    hub: &'a Hub,
}

impl Files<'_> {
    async fn path(&self, file: &str) -> Result<PathBuf> {
        if !self.folder.is_dir() {
            return self.hub.fetch(self.name, file).await;
        }
        let path = self.folder.join(file);
        ensure!(path.is_file(), "{} is missing; ear.model takes a whole ONNX export", path.display());
        Ok(path)
    }

    async fn json(&self, file: &str) -> Result<Value> {
        serde_json::from_slice(&std::fs::read(self.path(file).await?)?)
            .with_context(|| format!("{file} of {} is damaged", self.name))
    }
}

impl LocalModel {
    /// Downloads the model if need be.
    pub async fn open(config: &Config, hub: &Hub) -> Result<Self> {
        let language = config.settings.persona.language;
        let open =
            async |name: &str| Self::load(Files { name, folder: config.resolve(name), hub }, language).await;
        if let Some(chosen) = &config.settings.ear.model {
            return open(chosen).await.context("check ear.model");
        }
        let models = &MODELS[usize::from(language != Language::ENGLISH)..];
        let mut outcome = open(models[0]).await;
        // The next stands in if the hub refuses one, or if the hub is out of reach and the next is here already.
        for next in &models[1..] {
            if outcome
                .as_ref()
                .is_err_and(|error| error.is::<Refused>() || hub.cached(next, "config.json").is_some())
            {
                outcome = open(next).await;
            }
        }
        outcome
    }

    async fn load(files: Files<'_>, language: Language) -> Result<Self> {
        let config = files.json("config.json").await?;
        let (family, layout, vocabulary) = match config["model_type"].as_str() {
            Some("moonshine") if language != Language::ENGLISH => bail!("{} knows only English", files.name),
            Some("moonshine") => {
                let vocabulary = files.json("tokenizer.json").await?["model"]["vocab"].take();
                (Family::Moonshine, moonshine_layout(&config, &vocabulary)?, vocabulary)
            }
            Some("whisper") => {
                let layout = whisper_layout(&config, &files.json("generation_config.json").await?, language)?;
                (Family::Whisper, layout, files.json("vocab.json").await?)
            }
            _ => bail!("{} is neither a Moonshine nor a Whisper", files.name),
        };
        let encoder = files.path("onnx/encoder_model.onnx").await?;
        // In 8 bits, Moonshine's decoder takes a quarter of the memory, and is as right. Its encoder is not.
        let compact = "onnx/decoder_model_merged_quantized.onnx";
        let is_compact =
            family == Family::Moonshine && (!files.folder.is_dir() || files.folder.join(compact).is_file());
        let decoder = files.path(if is_compact { compact } else { "onnx/decoder_model_merged.onnx" }).await?;
        let name = files.name.to_owned();
        let load = move || {
            let by_id: BTreeMap<usize, String> =
                serde_json::from_value::<BTreeMap<String, usize>>(vocabulary)?
                    .into_iter()
                    .map(|(piece, id)| (id, piece))
                    .collect();
            let pieces = by_id.values().map(|piece| family.bytes_of(piece)).collect();
            Ok(Self { name, family, network: Network::load(&encoder, &decoder, layout)?, pieces })
        };
        tokio::task::spawn_blocking(load).await?
    }

    /// Whisper takes as long over a word as over 30 s.
    pub fn is_quick(&self) -> bool {
        self.family == Family::Moonshine
    }

    pub fn transcribe(&self, samples: &[f32], is_wanted: &dyn Fn() -> bool) -> Result<String> {
        let sound = match self.family {
            Family::Whisper => {
                NdTensor::from_data([1, mel::BANDS, mel::FRAMES], mel::spectrogram(samples)?).into()
            }
            Family::Moonshine => {
                // Its encoder fails on less than a tenth of a second.
                let mut padded = samples.to_vec();
                padded.resize(samples.len().max(RATE as usize / 2), 0.0);
                NdTensor::from_data([1, padded.len()], padded).into()
            }
        };
        let tokens = self.network.tokens(sound, samples.len(), is_wanted)?;
        let bytes = Vec::from_iter(tokens.iter().filter_map(|id| self.pieces.get(*id)).flatten().copied());
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

impl Family {
    fn bytes_of(self, piece: &str) -> Vec<u8> {
        match self {
            // A byte that has no character of its own is written `<0xE2>`.
            Self::Moonshine => match piece
                .strip_prefix("<0x")
                .and_then(|rest| u8::from_str_radix(rest.strip_suffix('>')?, 16).ok())
            {
                Some(byte) => vec![byte],
                None => piece.replace('▁', " ").into_bytes(),
            },
            // Each byte is written as itself if it is printable, and otherwise as a character from 256 on.
            Self::Whisper => {
                let unprintable =
                    || (0..=255u8).filter(|byte| !matches!(byte, 33..=126 | 161..=172 | 174..=255));
                piece
                    .chars()
                    .filter_map(|c| u8::try_from(c).ok().or_else(|| unprintable().nth(c as usize - 256)))
                    .collect()
            }
        }
    }
}

fn number(value: &Value) -> Result<usize> {
    value
        .as_u64()
        .map(|number| number as usize)
        .context("its configuration lacks a value; a Whisper must be a multilingual one")
}

fn moonshine_layout(config: &Value, vocabulary: &Value) -> Result<Layout> {
    let start = number(&config["decoder_start_token_id"])?;
    Ok(Layout {
        layers: number(&config["decoder_num_hidden_layers"])?,
        heads: number(&config["decoder_num_key_value_heads"])?,
        width: number(&config["hidden_size"])?,
        start: vec![start as i32],
        end: number(&config["eos_token_id"])?,
        vocabulary: vocabulary.as_object().map_or(0, serde_json::Map::len),
        suppressed: vec![number(&vocabulary["<unk>"])?, start],
    })
}

fn whisper_layout(config: &Value, generation: &Value, language: Language) -> Result<Layout> {
    let start = [
        &generation["decoder_start_token_id"],
        &generation["lang_to_id"][format!("<|{}|>", language.code)],
        &generation["task_to_id"]["transcribe"],
        &generation["no_timestamps_token_id"],
    ];
    let end = number(&generation["eos_token_id"])?;
    let suppressed =
        generation["suppress_tokens"].as_array().into_iter().flatten().filter_map(|id| number(id).ok());
    Ok(Layout {
        layers: number(&config["decoder_layers"])?,
        heads: number(&config["decoder_attention_heads"])?,
        width: number(&config["d_model"])?,
        start: start.into_iter().map(|id| number(id).map(|id| id as i32)).collect::<Result<_>>()?,
        end,
        vocabulary: end + 1,
        suppressed: suppressed.filter(|id| *id != end).collect(),
    })
}
