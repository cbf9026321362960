//! Speech to text: Whisper in this process, or a `/v1/audio/transcriptions` server.

mod mel;
mod whisper;

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use reqwest::multipart::{Form, Part};
use serde_json::Value;

use crate::config::Config;
use crate::domain::text::one_line;
use crate::support::hub::Hub;
use crate::support::net;
use crate::support::resample::Resampler;

const RATE: u32 = 16_000;
const MAX_SECONDS: u32 = 30;
/// A recording that never passes this level is refused, because Whisper makes words up out of silence.
const AUDIBLE: f32 = 0.01;
const SERVER_TIMEOUT: Duration = Duration::from_secs(30);

pub async fn transcribe(config: &Config, wav: Vec<u8>) -> Result<String> {
    let samples = samples_of(&wav)?;
    ensure!(samples.iter().any(|sample| sample.abs() > AUDIBLE), "nothing was heard; check the microphone");
    let language = config.settings.persona.language.code;
    let text = match &config.settings.ear.base_url {
        Some(url) => ask_server(config, url, language, wav).await?,
        None => {
            let files = whisper::locate(config.settings.ear.model.as_deref(), &Hub::from_env()).await?;
            // Loaded for each question, so that it takes no memory in between.
            tokio::task::spawn_blocking(move || whisper::transcribe(&files, &samples, language)).await??
        }
    };
    Some(one_line(&text, 1000))
        .filter(|text| text.contains(char::is_alphanumeric))
        .context("no words were heard; try again, closer to the microphone")
}

fn samples_of(wav: &[u8]) -> Result<Vec<f32>> {
    let reader = hound::WavReader::new(wav)
        .ok()
        .filter(|reader| {
            reader.spec().bits_per_sample == 16 && (8000..=96_000).contains(&reader.spec().sample_rate)
        })
        .context("send a 16-bit WAV file")?;
    let spec = reader.spec();
    ensure!(reader.duration() <= MAX_SECONDS * spec.sample_rate, "speak for {MAX_SECONDS} seconds at most");
    let mono: Vec<f32> = reader
        .into_samples::<i16>()
        .map_while(Result::ok)
        .step_by(spec.channels.into())
        .map(|sample| f32::from(sample) / 32_768.0)
        .collect();
    let mut resampler = Resampler::new(spec.sample_rate, RATE)?;
    Ok([resampler.push(&mono)?, resampler.finish()?].concat())
}

async fn ask_server(config: &Config, base_url: &str, language: &str, wav: Vec<u8>) -> Result<String> {
    let settings = &config.settings.ear;
    let form = Form::new()
        .text("model", settings.model.clone().unwrap_or("whisper-1".to_owned()))
        .text("language", language.to_owned())
        .part("file", Part::bytes(wav).file_name("question.wav").mime_str("audio/wav")?);
    let url = format!("{}/audio/transcriptions", base_url.trim_end_matches("/audio/transcriptions"));
    let mut request = net::client().timeout(SERVER_TIMEOUT).build()?.post(&url).multipart(form);
    if let Some(key) = settings.api_key_env.as_deref().and_then(net::secret_from_env) {
        request = request.bearer_auth(key);
    }
    let answer = net::fetch(request, 1 << 20)
        .await
        .map_err(|why| anyhow!("{url}: {why}; check ear.model, ear.base_url and ear.api_key_env"))?;
    serde_json::from_slice::<Value>(&answer)
        .ok()
        .and_then(|answer| answer["text"].as_str().map(str::to_owned))
        .with_context(|| format!("{url} sent no text"))
}
