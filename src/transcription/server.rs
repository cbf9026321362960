//! A `/v1/audio/transcriptions` server.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use reqwest::multipart::{Form, Part};
use serde_json::Value;

use super::RATE;
use crate::config::Config;
use crate::support::net;
use crate::support::secrets;
use crate::support::wav;

const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Server {
    http: reqwest::Client,
    pub url: String,
    model: String,
    language: &'static str,
    key: Option<String>,
}

impl Server {
    pub fn new(config: &Config, base_url: &str) -> Result<Self> {
        let settings = &config.settings.ear;
        Ok(Self {
            http: net::client().timeout(TIMEOUT).build()?,
            url: format!("{}/audio/transcriptions", base_url.trim_end_matches("/audio/transcriptions")),
            model: settings.model.clone().unwrap_or("whisper-1".to_owned()),
            language: config.settings.persona.language.code,
            key: settings.api_key_env.as_deref().and_then(secrets::key),
        })
    }

    pub async fn transcribe(&self, samples: &[f32]) -> Result<String> {
        let url = &self.url;
        let form = Form::new().text("model", self.model.clone()).text("language", self.language).part(
            "file",
            Part::bytes(wav::encode(samples, RATE)?).file_name("speech.wav").mime_str("audio/wav")?,
        );
        let mut request = self.http.post(url).multipart(form);
        if let Some(key) = &self.key {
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
}
