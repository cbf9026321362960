//! A Kokoro voice. It sounds more natural than Piper and takes several times the processor. Its network normalises over
//! a whole piece, so unlike Piper's it cannot run in windows: sound comes a clause at a time.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use futures_util::future::BoxFuture;
use rten::{Model, ModelOptions, NodeId, RunOptions, ValueOrView};
use rten_tensor::prelude::*;
use rten_tensor::{NdTensor, Tensor};
use serde::Deserialize;

use super::phonemes::Phonemiser;
use super::{Engine, Sink, Synthesiser, level};
use crate::config::{UsageError, VoiceConfig, VoiceKind};
use crate::domain::Language;
use crate::support::files;
use crate::support::hub::{Hub, Refused};
use crate::support::processor::VoiceAtWork;

const REPOSITORY: &str = "onnx-community/Kokoro-82M-v1.0-ONNX";
const RATE: u32 = 24_000;
/// A voice file has one style for each length of a piece, up to this many phonemes.
const MAX_PHONEMES: usize = 510;
const STYLE_LENGTH: usize = 256;
/// Below this many seconds of speech for each second of work, there are gaps between clauses.
const KEEPS_UP: f32 = 1.3;

/// The imaginary part of the spectrum from which the decoder takes a phase. rten gives exact zeros there, and the phase
/// would divide them by zeros. So the network is run in two steps, with a tiny value added in between.
const IMAGINARY: &str = "/decoder/decoder/generator/Gather_5_output_0";
/// All else that the second step needs of the first.
const CARRIED: [&str; 2] =
    ["/decoder/decoder/generator/Gather_4_output_0", "/decoder/decoder/decode.3/Div_4_output_0"];

/// Kokoro was trained with one symbol for each of these pairs.
const MERGED: [(&str, &str); 8] =
    [("aɪ", "I"), ("aʊ", "W"), ("eɪ", "A"), ("ɔɪ", "Y"), ("oʊ", "O"), ("əʊ", "Q"), ("dʒ", "ʤ"), ("tʃ", "ʧ")];
const IN_ENGLISH: [(&str, &str); 6] =
    [("ʲ", "j"), ("r", "ɹ"), ("x", "k"), ("ɬ", "l"), ("ɚ", "əɹ"), ("ɐ", "ə")];

#[derive(Deserialize)]
struct Tokenizer {
    model: Vocabulary,
}

#[derive(Deserialize)]
struct Vocabulary {
    vocab: HashMap<char, i32>,
}

struct Kokoro {
    name: String,
    model: Model,
    symbols: HashMap<char, i32>,
    styles: Vec<f32>,
    phonemiser: Phonemiser,
    is_english: bool,
    options: RunOptions,
    speed: f32,
    gain: f32,
    /// Seconds of speech for each second of work, on a trial sentence.
    pace: f32,
}

pub fn load<'a>(config: &'a VoiceConfig, hub: &'a Hub) -> Option<BoxFuture<'a, Result<Engine>>> {
    let VoiceKind::Kokoro(name) = config.kind() else { return None };
    Some(Box::pin(async move {
        let styles = styles_file(name, config, hub).await?;
        let tokenizer = hub.fetch(REPOSITORY, "tokenizer.json").await?;
        let model = hub.fetch(REPOSITORY, "onnx/model.onnx").await?;
        let (config, assets) = (config.clone(), hub.assets());
        let read = move || Kokoro::read(&model, &tokenizer, &styles, &config, &assets);
        Ok(Engine::Loaded(Box::new(tokio::task::spawn_blocking(read).await??)))
    }))
}

async fn styles_file(name: &str, config: &VoiceConfig, hub: &Hub) -> Result<PathBuf> {
    let lower = name.to_lowercase();
    let unknown = || {
        UsageError(format!(
            "`voice.name`: no Kokoro voice {name:?} could be had; names look like \"kokoro:af_heart\", and are listed \
             at huggingface.co/{REPOSITORY}. A voice file of your own is \"kokoro:FILE.bin\""
        ))
    };
    if lower.ends_with(".bin") {
        return Ok(Some(config.folder.resolve(name)).filter(|path| path.is_file()).ok_or_else(unknown)?);
    }
    ensure!(!lower.is_empty() && lower.chars().all(|c| c.is_ascii_lowercase() || c == '_'), unknown());
    let fetched = hub.fetch(REPOSITORY, &format!("voices/{lower}.bin")).await;
    fetched.map_err(|error| if error.is::<Refused>() { unknown().into() } else { error })
}

impl Synthesiser for Kokoro {
    fn describe(&self) -> String {
        format!("kokoro:{}", self.name)
    }

    fn warning(&self) -> Option<String> {
        (self.pace < KEEPS_UP).then(|| {
            format!(
                "this machine cannot keep up with Kokoro: it makes {:.1} s of speech each second, so answers start late \
                 and have gaps. A Piper voice is much quicker",
                self.pace
            )
        })
    }

    fn speak(&self, text: &str, speed: f32, sink: Sink) -> Result<()> {
        let _at_work = VoiceAtWork::begin();
        for ids in self.phoneme_ids(text)?.chunks(MAX_PHONEMES) {
            let samples: Vec<f32> =
                self.run(ids, self.speed * speed)?.iter().map(|sample| sample * self.gain).collect();
            if sink(&samples, RATE)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

impl Kokoro {
    fn read(
        model: &Path,
        tokenizer: &Path,
        styles: &Path,
        config: &VoiceConfig,
        assets: &Path,
    ) -> Result<Self> {
        let damaged = |path: &Path| {
            format!("{} is not part of Kokoro, or is damaged; delete it or replace it", path.display())
        };
        let name = styles.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        ensure!(
            styles.metadata()?.len() == (MAX_PHONEMES * STYLE_LENGTH * size_of::<f32>()) as u64,
            UsageError(damaged(styles))
        );
        let Tokenizer { model: Vocabulary { vocab } } =
            serde_json::from_str(&files::read_text(tokenizer, 1 << 20)?)
                .with_context(|| damaged(tokenizer))?;
        let is_english = config.language == Language::ENGLISH;
        // The first letter of a voice's name is its accent: b for British.
        let accent = if is_english && !name.starts_with('b') { "en-us" } else { config.language.phonemiser };
        let mut kokoro = Self {
            model: ModelOptions::with_all_ops().load_file(model).with_context(|| damaged(model))?,
            symbols: vocab,
            styles: std::fs::read(styles)?
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| f32::from_le_bytes(bytes))
                .collect(),
            phonemiser: Phonemiser::new(accent, assets)?,
            options: RunOptions::default().with_thread_pool(Some(crate::support::processor::thread_pool())),
            speed: config.settings.speed as f32,
            gain: 1.0,
            pace: 0.0,
            is_english,
            name,
        };
        let started = Instant::now();
        let (gain, seconds) =
            level(&kokoro, config.language.lines.voice_test).with_context(|| damaged(model))?;
        kokoro.gain = gain;
        kokoro.pace = seconds / started.elapsed().as_secs_f32();
        Ok(kokoro)
    }

    fn phoneme_ids(&self, text: &str) -> Result<Vec<i32>> {
        let changes = MERGED.iter().chain(IN_ENGLISH.iter().filter(|_| self.is_english));
        let phonemes =
            changes.fold(self.phonemiser.phonemes(text)?, |text, (from, to)| text.replace(from, to));
        // The phonemiser splits letters from their marks, and Kokoro knows this one only whole.
        let phonemes = phonemes.replace("c\u{327}", "ç");
        Ok(phonemes.trim().chars().filter_map(|symbol| self.symbols.get(&symbol).copied()).collect())
    }

    fn run(&self, ids: &[i32], speed: f32) -> Result<Vec<f32>> {
        let node = |name: &str| self.model.node_id(name);
        let row = ids.len().min(MAX_PHONEMES - 1) * STYLE_LENGTH;
        let style = NdTensor::from_data([1, STYLE_LENGTH], self.styles[row..row + STYLE_LENGTH].to_vec());
        let padded = [&[0], ids, &[0]].concat();
        let inputs: Vec<(NodeId, ValueOrView)> = vec![
            (node("input_ids")?, NdTensor::from_data([1, padded.len()], padded).into()),
            (node("style")?, style.view().into()),
            (node("speed")?, NdTensor::from([speed]).into()),
        ];
        let between = [node(IMAGINARY)?, node(CARRIED[0])?, node(CARRIED[1])?];
        let values = self.model.run(inputs, &between, Some(self.options.clone()))?;
        let mut tensors = values.into_iter().map(Tensor::<f32>::try_from).collect::<Result<Vec<_>, _>>()?;
        tensors[0].apply(|value| value + f32::EPSILON);
        let mut inputs: Vec<(NodeId, ValueOrView)> =
            between.into_iter().zip(tensors.into_iter().map(Into::into)).collect();
        inputs.push((node("style")?, style.view().into()));
        let sound = self.model.run(inputs, &[node("waveform")?], Some(self.options.clone()))?.remove(0);
        Ok(Tensor::<f32>::try_from(sound)?.into_data())
    }
}
