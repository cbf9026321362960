//! A Piper voice: its manifest, its phonemes and its level.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use futures_util::future::BoxFuture;
use serde::Deserialize;

use super::catalog::{self, VoiceFiles};
use super::phonemes::Phonemiser;
use super::vits::{Phrase, Vits};
use super::{Engine, Sink, Synthesiser, level};
use crate::config::{UsageError, VoiceConfig, VoiceKind};
use crate::support::hub::Hub;
use crate::support::processor::VoiceAtWork;

#[derive(Deserialize)]
struct Manifest {
    audio: Audio,
    espeak: Espeak,
    inference: Inference,
    phoneme_id_map: HashMap<String, Vec<i32>>,
    #[serde(default)]
    num_speakers: u32,
}

/// What a voice was trained on. It is read first, since the manifests of other kinds have other fields.
#[derive(Deserialize)]
struct Training {
    phoneme_type: Option<String>,
}

#[derive(Deserialize)]
struct Audio {
    sample_rate: u32,
}

#[derive(Deserialize)]
struct Espeak {
    voice: String,
}

#[derive(Deserialize)]
struct Inference {
    noise_scale: f32,
    length_scale: f32,
    noise_w: f32,
}

struct Piper {
    name: String,
    network: Vits,
    manifest: Manifest,
    phonemiser: Phonemiser,
    speed: f32,
    gain: f32,
}

pub fn load<'a>(config: &'a VoiceConfig, hub: &'a Hub) -> Option<BoxFuture<'a, Result<Engine>>> {
    let VoiceKind::Piper(_) = config.kind() else { return None };
    Some(Box::pin(async {
        let files = match catalog::locate(config, hub).await {
            Ok(files) => files,
            Err(error) if config.settings.name.is_none() => return Ok(Engine::Missing(format!("{error:#}"))),
            Err(error) => return Err(error),
        };
        let config = config.clone();
        let assets = hub.assets();
        let piper = tokio::task::spawn_blocking(move || Piper::read(&files, &config, &assets)).await??;
        Ok(Engine::Loaded(Box::new(piper)))
    }))
}

impl Synthesiser for Piper {
    fn describe(&self) -> String {
        self.name.clone()
    }

    fn speak(&self, text: &str, speed: f32, sink: Sink) -> Result<()> {
        let _at_work = VoiceAtWork::begin();
        self.network.speak(&self.phrase(text, speed)?, &mut |mut samples| {
            for sample in &mut samples {
                *sample *= self.gain;
            }
            sink(&samples, self.manifest.audio.sample_rate)
        })
    }
}

impl Piper {
    fn read(files: &VoiceFiles, config: &VoiceConfig, assets: &Path) -> Result<Self> {
        let VoiceConfig { settings, language, .. } = config;
        let damaged = |path: &Path| {
            format!("{} is not part of a Piper voice, or is damaged; delete it or replace it", path.display())
        };
        let text = crate::support::files::read_text(&files.manifest, 1 << 20)
            .with_context(|| damaged(&files.manifest))?;
        let training: Training = serde_json::from_str(&text).with_context(|| damaged(&files.manifest))?;
        // Some versions of Piper write "PhonemeType.ESPEAK".
        if let Some(kind) = training.phoneme_type.filter(|kind| !kind.to_lowercase().ends_with("espeak")) {
            return Err(UsageError(format!(
                "{} has the phoneme_type {kind:?}, and only \"espeak\" voices can be used; choose another voice.name",
                files.manifest.display()
            ))
            .into());
        }
        let manifest: Manifest = serde_json::from_str(&text).with_context(|| damaged(&files.manifest))?;
        if settings.speaker >= manifest.num_speakers.max(1) {
            let last = manifest.num_speakers.saturating_sub(1);
            return Err(UsageError(format!(
                "`voice.speaker` is {}, but this voice's speakers go from 0 to {last}",
                settings.speaker
            ))
            .into());
        }
        // A voice of another language is better understood with the right sounds and an accent.
        let own = manifest.espeak.voice.as_str();
        let code = language.phonemiser;
        let phonemiser = Phonemiser::new(if own.starts_with(code) { own } else { code }, assets)?;
        let mut piper = Self {
            name: files.model.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            network: Vits::load(&files.model, settings.speaker).with_context(|| damaged(&files.model))?,
            manifest,
            phonemiser,
            speed: settings.speed as f32,
            gain: 1.0,
        };
        piper.calibrate(language.lines.level_test).with_context(|| damaged(&files.model))?;
        Ok(piper)
    }

    fn calibrate(&mut self, trial: &str) -> Result<()> {
        self.network.find_shortcuts(&self.phrase(trial, 1.0)?);
        self.gain = level(self, trial)?.0;
        Ok(())
    }

    fn phrase(&self, text: &str, speed: f32) -> Result<Phrase> {
        let Inference { noise_scale, length_scale, noise_w } = self.manifest.inference;
        Ok(Phrase {
            ids: self.phoneme_ids(text)?,
            scales: [noise_scale, length_scale / (self.speed * speed), noise_w],
        })
    }

    fn phoneme_ids(&self, text: &str) -> Result<Vec<i32>> {
        let ids_of = |symbol: char| self.manifest.phoneme_id_map.get(symbol.encode_utf8(&mut [0; 4]) as &str);
        let pad = ids_of('_').context("the voice has no padding symbol")?;
        let phonemes = self.phonemiser.phonemes(text)?;
        let padded = "^".chars().chain(phonemes.chars()).filter_map(ids_of).flat_map(|ids| [ids, pad]);
        Ok(padded.chain(ids_of('$')).flatten().copied().collect())
    }
}
