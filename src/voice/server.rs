//! A voice from any `/v1/audio/speech` server, or from Pocket TTS. Either may clone it from a sample.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::future::BoxFuture;
use reqwest::multipart::{Form, Part};
use serde_json::json;

use super::remote::{Order, PATIENCE, Remote};
use super::wav_stream::WavStream;
use super::{Engine, Sink, Synthesiser, sample};
use crate::config::{UsageError, VoiceConfig, VoiceKind, VoiceSettings};
use crate::support::hub::Hub;
use crate::support::secrets;

/// A server reads the sample again for each sentence.
const CLONING_PATIENCE: Duration = Duration::from_secs(60);

struct SpeechServer {
    remote: Remote,
    settings: VoiceSettings,
    /// It is read for each sentence, so that deleting it stops its use at once.
    sample: Option<PathBuf>,
}

pub fn load<'a>(config: &'a VoiceConfig, _: &'a Hub) -> Option<BoxFuture<'a, Result<Engine>>> {
    let VoiceKind::Server(url) = config.kind() else { return None };
    Some(Box::pin(async { Ok(Engine::Loaded(Box::new(SpeechServer::new(url, config)?))) }))
}

impl Synthesiser for SpeechServer {
    fn describe(&self) -> String {
        format!("{} at {}", if self.sample.is_some() { "a sample" } else { self.voice() }, self.remote.url)
    }

    fn speak(&self, text: &str, speed: f32, sink: Sink) -> Result<()> {
        let key = self.settings.api_key_env.as_deref().and_then(secrets::key);
        let request = self.request(text, self.settings.speed * f64::from(speed))?;
        let request = key.iter().fold(request, reqwest::RequestBuilder::bearer_auth);
        let remedy = |_| match self.sample {
            Some(_) => "a voice sample needs Pocket TTS with its cloning weights, or chatterbox-tts-api",
            None => "check voice.name, voice.model and voice.api_key_env",
        };
        self.remote
            .play(Order { request, key: key.as_deref(), answer: WavStream::default(), remedy: &remedy }, sink)
    }
}

impl SpeechServer {
    fn new(base_url: &str, config: &VoiceConfig) -> Result<Self> {
        let sample = config.sample.clone();
        if let Some(path) = &sample {
            sample::read(path)
                .map_err(|why| UsageError(format!("`voice.sample`: {}: {why:#}", path.display())))?;
        }
        let route = match sample {
            _ if is_pocket_tts(base_url) => "",
            Some(_) => "/audio/speech/upload",
            None => "/audio/speech",
        };
        let patience = if sample.is_some() { CLONING_PATIENCE } else { PATIENCE };
        Ok(Self {
            remote: Remote::new(
                format!("{base_url}{route}"),
                patience,
                "start it, or correct voice.base_url",
            )?,
            settings: config.settings.clone(),
            sample,
        })
    }

    fn voice(&self) -> &str {
        self.settings.name.as_deref().unwrap_or(if is_pocket_tts(&self.remote.url) { "alba" } else { "onyx" })
    }

    fn request(&self, text: &str, speed: f64) -> Result<reqwest::RequestBuilder> {
        let request = self.remote.post();
        let with_text = |field: &'static str| Form::new().text(field, text.to_owned());
        let wav = self
            .sample
            .as_deref()
            .map(sample::read)
            .transpose()
            .context("its voice sample cannot be read")?;
        let sample = wav.map(|wav| Part::bytes(wav).file_name("sample.wav").mime_str("audio/wav"));
        Ok(match (is_pocket_tts(&self.remote.url), sample.transpose()?) {
            (true, Some(sample)) => request.multipart(with_text("text").part("voice_wav", sample)),
            (true, None) => request.multipart(with_text("text").text("voice_url", self.voice().to_owned())),
            (false, Some(sample)) => request.multipart(with_text("input").part("voice_file", sample)),
            (false, None) => request.json(&json!({
                "model": self.settings.model, "input": text, "voice": self.voice(), "speed": speed, "response_format": "wav",
            })),
        })
    }
}

/// Pocket TTS is known by its one route, which takes a form.
fn is_pocket_tts(url: &str) -> bool {
    url.ends_with("/tts")
}
