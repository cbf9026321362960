//! A voice from ElevenLabs.

use anyhow::{Context, Result, ensure};
use futures_util::future::BoxFuture;
use serde_json::json;

use super::remote::{Order, PATIENCE, Remote};
use super::wav_stream::WavStream;
use super::{Engine, Sink, Synthesiser};
use crate::config::{UsageError, VoiceConfig, VoiceKind, VoiceSettings};
use crate::support::hub::Hub;
use crate::support::secrets;

pub const KEY_VARIABLE: &str = "ELEVENLABS_API_KEY";
const USUAL_URL: &str = "https://api.elevenlabs.io/v1";
/// The service's quickest model. It speaks every language that comes with antenne.
const USUAL_MODEL: &str = "eleven_flash_v2_5";
const RATE: u32 = 24_000;
/// The service refuses a speed outside these.
const SPEEDS: (f64, f64) = (0.7, 1.2);

struct ElevenLabs {
    remote: Remote,
    id: String,
    settings: VoiceSettings,
}

pub fn load<'a>(config: &'a VoiceConfig, _: &'a Hub) -> Option<BoxFuture<'a, Result<Engine>>> {
    let VoiceKind::ElevenLabs(id) = config.kind() else { return None };
    Some(Box::pin(async move {
        ensure!(
            !id.is_empty() && id.chars().all(|c| c.is_ascii_alphanumeric()),
            UsageError("`voice.name`: write \"elevenlabs:\" and then the voice's ID, which its menu there lets you copy".to_owned())
        );
        let base = config.settings.base_url.as_deref().unwrap_or(USUAL_URL);
        let remote =
            Remote::new(format!("{base}/text-to-speech/{id}/stream"), PATIENCE, "check your connection")?;
        Ok(Engine::Loaded(Box::new(ElevenLabs {
            remote,
            id: id.to_owned(),
            settings: config.settings.clone(),
        })))
    }))
}

impl Synthesiser for ElevenLabs {
    fn describe(&self) -> String {
        format!("{} at ElevenLabs", self.id)
    }

    fn speak(&self, text: &str, speed: f32, sink: Sink) -> Result<()> {
        let variable = self.settings.api_key_env.as_deref().unwrap_or(KEY_VARIABLE);
        let key = secrets::key(variable).with_context(|| {
            format!("ElevenLabs needs a key; paste it in the set-up page, or put it in {variable}")
        })?;
        let has_own_model = self.settings.model != VoiceSettings::default().model;
        let mut body = json!({ "text": text, "model_id": if has_own_model { &self.settings.model } else { USUAL_MODEL } });
        let speed = self.settings.speed * f64::from(speed);
        // Sending any of a voice's settings replaces those that are saved with it.
        if speed != 1.0 {
            body["voice_settings"] = json!({ "speed": speed.clamp(SPEEDS.0, SPEEDS.1) });
        }
        let request = self
            .remote
            .post()
            .query(&[("output_format", format!("pcm_{RATE}"))])
            .header("xi-api-key", &key)
            .json(&body);
        let remedy = |status| match status {
            401..=403 => "check the key, and that your ElevenLabs account has credits left",
            429 => "ElevenLabs is busy, or your plan allows no more at once",
            _ => "check the voice's ID, and voice.model",
        };
        self.remote
            .play(Order { request, key: Some(&key), answer: WavStream::raw(RATE), remedy: &remedy }, sink)
    }
}
