//! Hearing a voice, and choosing it.

use anyhow::{Result, anyhow};
use base64::prelude::*;
use serde_json::json;

use super::{Guide, changes, filled, keys, typed_address};
use crate::config::VoiceKind;
use crate::control::{Answer, Script, Upload, VoiceChoice};
use crate::daemon::operator::voice_sample;
use crate::support::files;
use crate::voice::{elevenlabs, sample};

impl Guide {
    /// Answers with the host's opening words in that voice.
    pub(super) async fn try_voice(&self, choice: VoiceChoice) -> Result<Answer> {
        let _alone = self.changing.lock().await;
        let config = if choice.keep { self.ready_to_write().await? } else { self.reloader.chosen() };
        let (name, url) = (filled(choice.name), typed_address(choice.url)?);
        let now = &config.settings.voice;
        let is_the_same_server = url.is_some() && url == now.base_url;
        let mut chosen = changes(json!({
            "voice.name": name,
            "voice.base_url": url,
            "voice.sample": filled(choice.sample),
            "voice.speaker": if name == now.name { now.speaker } else { 0 },
            "voice.api_key_env": null,
        }));
        let variable = match config.with(&chosen)?.voice().kind() {
            VoiceKind::ElevenLabs(_) => Some(elevenlabs::KEY_VARIABLE.to_owned()),
            VoiceKind::Server(url) => {
                now.api_key_env.clone().filter(|_| is_the_same_server).or(Some(keys::variable_for(url)))
            }
            VoiceKind::Piper(_) | VoiceKind::Kokoro(_) => None,
        };
        chosen.insert("voice.api_key_env".to_owned(), variable.clone().into());
        let candidate = config.with(&chosen)?;
        let text = Script::Opening.plain(&candidate.settings.persona);
        let trial = voice_sample(&candidate, &text);
        let (wav, warning) = match variable {
            Some(variable) => keys::trying(&variable, choice.key, trial).await?,
            None => trial.await?,
        };
        if choice.keep {
            self.reloader.save(chosen).await?;
        }
        Ok(Answer::Json(json!({ "wav": BASE64_STANDARD.encode(wav), "warning": warning })))
    }

    /// Keeps a recording under `voices/`, and answers with its path for `voice.sample`.
    pub(super) async fn keep_sample(&self, file: &Upload) -> Result<Answer> {
        let config = self.ready_to_write().await?;
        let name = file.plain_name();
        let recording = tempfile::NamedTempFile::new()?;
        std::fs::write(&recording, file.bytes()?)?;
        let wav = sample::read(recording.path()).map_err(|why| anyhow!("{name}: {why:#}"))?;
        let wanted = config.resolve(&format!("voices/{name}")).with_extension("wav");
        let is_there = std::fs::read(&wanted).is_ok_and(|kept| kept == wav);
        let free = if is_there { wanted } else { files::unused_name(&wanted) };
        let path = format!("voices/{}", free.file_name().unwrap_or_default().display());
        config.save_beside(&path, wav)?;
        Ok(Answer::Json(json!({ "path": path })))
    }
}
