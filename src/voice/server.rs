//! A voice from any `/v1/audio/speech` server, or from Pocket TTS. Either may clone it from a sample.

use std::io::Cursor;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures_util::future::BoxFuture;
use reqwest::multipart::{Form, Part};
use serde_json::json;

use super::{Engine, Sink, Synthesiser};
use crate::config::{VoiceConfig, VoiceSettings};
use crate::domain::text::one_line;
use crate::support::hub::Hub;
use crate::support::net;

const TIMEOUT: Duration = Duration::from_secs(15);
/// A server reads the sample again for each sentence.
const CLONING_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_BYTES: usize = 16 << 20;

struct SpeechServer {
    client: reqwest::Client,
    runtime: tokio::runtime::Handle,
    url: String,
    settings: VoiceSettings,
    /// It is read for each sentence, so that deleting it stops its use at once.
    sample: Option<PathBuf>,
}

pub fn load<'a>(config: &'a VoiceConfig, _: &'a Hub) -> Option<BoxFuture<'a, Result<Engine>>> {
    let url = config.settings.base_url.as_ref()?;
    Some(Box::pin(async { Ok(Engine::Loaded(Box::new(SpeechServer::new(url, config)?))) }))
}

impl Synthesiser for SpeechServer {
    fn describe(&self) -> String {
        format!("{} at {}", self.voice(), self.url)
    }

    /// Must be called outside the async runtime's threads.
    fn speak(&self, text: &str, speed: f32, sink: Sink) -> Result<()> {
        let wav = self.runtime.block_on(self.fetch(text, self.settings.speed * f64::from(speed)))?;
        for file in files_in(&wav) {
            let (samples, rate) =
                decode(file.to_vec()).with_context(|| format!("{} did not send a WAV file", self.url))?;
            if sink(&samples, rate)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

impl SpeechServer {
    fn new(base_url: &str, config: &VoiceConfig) -> Result<Self> {
        let sample = config.sample.clone();
        let route = match sample {
            _ if is_pocket_tts(base_url) => "",
            Some(_) => "/audio/speech/upload",
            None => "/audio/speech",
        };
        Ok(Self {
            client: net::client()
                .timeout(if sample.is_some() { CLONING_TIMEOUT } else { TIMEOUT })
                .build()?,
            runtime: tokio::runtime::Handle::current(),
            url: format!("{base_url}{route}"),
            settings: config.settings.clone(),
            sample,
        })
    }

    fn voice(&self) -> &str {
        self.settings.name.as_deref().unwrap_or(if is_pocket_tts(&self.url) { "alba" } else { "onyx" })
    }

    fn request(&self, text: &str, speed: f64) -> Result<reqwest::RequestBuilder> {
        let request = self.client.post(&self.url);
        let with_text = |field: &'static str| Form::new().text(field, text.to_owned());
        let wav = self
            .sample
            .as_ref()
            .map(std::fs::read)
            .transpose()
            .context("its voice sample has been deleted")?;
        let sample = wav.map(|wav| Part::bytes(wav).file_name("sample.wav").mime_str("audio/wav"));
        Ok(match (is_pocket_tts(&self.url), sample.transpose()?) {
            (true, Some(sample)) => request.multipart(with_text("text").part("voice_wav", sample)),
            (true, None) => request.multipart(with_text("text").text("voice_url", self.voice().to_owned())),
            (false, Some(sample)) => request.multipart(with_text("input").part("voice_file", sample)),
            (false, None) => request.json(&json!({
                "model": self.settings.model, "input": text, "voice": self.voice(), "speed": speed, "response_format": "wav",
            })),
        })
    }

    async fn fetch(&self, text: &str, speed: f64) -> Result<Vec<u8>> {
        let mut request = self.request(text, speed)?;
        let key = self.settings.api_key_env.as_deref().and_then(net::secret_from_env);
        if let Some(key) = &key {
            request = request.bearer_auth(key);
        }
        let unreachable = |error| {
            anyhow!(
                "cannot reach {} ({}); start it, or correct voice.base_url",
                self.url,
                net::root_cause(&error)
            )
        };
        let mut response = request.send().await.map_err(unreachable)?;
        let bytes = net::body(&mut response, MAX_BYTES).await.map_err(unreachable)?;
        let bytes = bytes
            .with_context(|| format!("{} sent over {} MiB for one sentence", self.url, MAX_BYTES >> 20))?;
        if !response.status().is_success() {
            let said = key
                .iter()
                .fold(String::from_utf8_lossy(&bytes).into_owned(), |said, key| said.replace(key, "…"));
            let remedy = match self.sample {
                Some(_) => "a voice sample needs Pocket TTS with its cloning weights, or chatterbox-tts-api",
                None => "check voice.name, voice.model and voice.api_key_env",
            };
            bail!("{} answered {}: {}; {remedy}", self.url, response.status(), one_line(&said, 200));
        }
        Ok(bytes)
    }
}

/// It has this one route, and takes a form.
fn is_pocket_tts(url: &str) -> bool {
    url.ends_with("/tts")
}

/// Some servers send one whole WAV file for each sentence, end to end.
fn files_in(bytes: &[u8]) -> Vec<&[u8]> {
    let is_a_start =
        |at: &usize| bytes[*at..].starts_with(b"RIFF") && bytes[*at..].get(8..12) == Some(b"WAVE");
    let cuts: Vec<usize> =
        [0].into_iter().chain((1..bytes.len()).filter(is_a_start)).chain([bytes.len()]).collect();
    cuts.windows(2).map(|span| &bytes[span[0]..span[1]]).collect()
}

fn decode(mut wav: Vec<u8>) -> Result<(Vec<f32>, u32)> {
    // Servers that stream write a placeholder where the length should be.
    let length_at = 4 + wav.windows(4).position(|tag| tag == b"data").context("no data chunk")?;
    let present = (wav.len().saturating_sub(length_at + 4) / 24 * 24) as u32;
    let length: &mut [u8; 4] = wav.get_mut(length_at..length_at + 4).context("cut short")?.try_into()?;
    if !(1..=present + 24).contains(&u32::from_le_bytes(*length)) {
        *length = present.to_le_bytes();
    }
    let reader = hound::WavReader::new(Cursor::new(wav))?;
    let spec = reader.spec();
    ensure!((8_000..=192_000).contains(&spec.sample_rate), "a sample rate of {}", spec.sample_rate);
    let interleaved: Vec<f32> = match spec.sample_format {
        hound::SampleFormat::Float => reader.into_samples().map_while(Result::ok).collect(),
        hound::SampleFormat::Int => {
            let full_scale = 2f32.powi(i32::from(spec.bits_per_sample) - 1);
            reader
                .into_samples::<i32>()
                .map_while(Result::ok)
                .map(|sample| sample as f32 / full_scale)
                .collect()
        }
    };
    let mono =
        interleaved.chunks(spec.channels.into()).map(|frame| frame.iter().sum::<f32>() / frame.len() as f32);
    Ok((mono.collect(), spec.sample_rate))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_of_an_answer_is_heard() {
        let wav = |samples: usize| {
            let spec = hound::WavSpec {
                channels: 1,
                sample_rate: 16_000,
                bits_per_sample: 16,
                sample_format: hound::SampleFormat::Int,
            };
            let mut bytes = Cursor::new(Vec::new());
            let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
            (0..samples).try_for_each(|_| writer.write_sample(1000)).and(writer.finalize()).unwrap();
            bytes.into_inner()
        };
        let answer = [wav(240), wav(120), wav(480)].concat();
        let lengths: Vec<usize> =
            files_in(&answer).iter().map(|file| decode(file.to_vec()).unwrap().0.len()).collect();
        assert_eq!(lengths, [240, 120, 480]);
    }
}
