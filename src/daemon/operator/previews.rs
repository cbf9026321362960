//! What the operator reads or hears in private: a draft of the opening or the closing, a sample of a voice, a pack.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::json;

use super::Operator;
use crate::config::Config;
use crate::control::{Answer, Script};
use crate::daemon::messages::Query;
use crate::prompt::Task;
use crate::script::{FilterEvent, Participants, ReplyFilter, SpeechRules, Style, without_markup};
use crate::support::hub::Hub;
use crate::voice::Engine;
use crate::{audio, config};

impl Operator {
    /// Has the model draft a script, which is not aired. It works during a pause too, since the operator asked for it.
    pub(super) async fn draft(&self, which: Script) -> Result<Answer> {
        let task = if which == Script::Opening { Task::Opening } else { Task::Closing };
        let (request, models) = self.signals.query(|reply| Query::Draft(task, reply)).await??;
        let reply = models.ask_for_text(&request).await?;
        let rules = &self.reloader.active().rules.speech_rules;
        let mut filter = ReplyFilter::new(rules.clone(), Style::default(), Participants::default(), &[]);
        let mut events = filter.feed(&reply);
        events.extend(filter.finish());
        let mut lines: Vec<_> = events
            .into_iter()
            .filter_map(|event| if let FilterEvent::Line(line) = event { Some(line) } else { None })
            .collect();
        // A draft needs no header: the operator reads it before anyone hears it.
        if lines.is_empty() {
            lines = ReplyFilter::recite(rules, &[], &without_markup(&reply)).unwrap_or_default();
        }
        ensure!(!lines.is_empty(), "the model wrote nothing that can be said; try again");
        let text = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
        Ok(Answer::Json(json!({ "text": text })))
    }

    pub(super) async fn preview_pack(&self, name: String) -> Result<Answer> {
        let active = self.reloader.active();
        let pack = tokio::task::spawn_blocking(move || active.config.pack(name.trim())).await??;
        Answer::json(
            &pack.context(
                "there is no pack of that name, so the host would write questions on that subject",
            )?,
        )
    }

    pub(super) async fn preview_voice(&self, text: Option<String>, voice: Option<String>) -> Result<Answer> {
        let Ok(_one_at_a_time) = self.side_model.try_lock() else {
            bail!("a sample is being made already; wait for it")
        };
        let active = self.reloader.active();
        let mut config = active.config.clone();
        if let Some(voice) = voice {
            let name = Some(voice).filter(|name| !name.trim().is_empty());
            config::set_key(&mut config.settings, "voice.name", name.into()).map_err(|why| anyhow!(why))?;
        }
        let text = text.unwrap_or_else(|| Script::Opening.plain(&config.settings.persona));
        let text =
            self.checked_script(Script::Opening, Some(text))?.context("write something to hear first")?;
        Ok(Answer::Wav(voice_sample(&config, &text).await?.0))
    }
}

/// `text` in the voice of these settings as a WAV file, with the voice's warning if it has one.
pub async fn voice_sample(config: &Config, text: &str) -> Result<(Vec<u8>, Option<String>)> {
    let lines =
        ReplyFilter::recite(&SpeechRules::new(&config.settings), &[], text).map_err(|why| anyhow!(why))?;
    let engine = Engine::open_alone(&config.voice(), &Hub::from_env()).await?;
    tokio::task::spawn_blocking(move || {
        Ok((audio::wav_of(engine.speak_all(&lines)?, 1.0)?, engine.warning()))
    })
    .await?
}
