//! The opening and the closing: kept, drafted by the model, and heard in private.

use super::Operator;
use crate::audio;
use crate::control::{Answer, Script};
use crate::domain::ModelEvent;
use crate::llm::Report;
use crate::prompt::Task;
use crate::script::{Cast, ReplyFilter, Ruling, Style};
use crate::support::files;
use crate::support::hub::Hub;
use crate::voice::Engine;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::json;
use std::path::PathBuf;

const MAX_SCRIPT_BYTES: u64 = 16 * 1024;

impl Operator {
    fn script_path(&self, which: Script) -> PathBuf {
        self.folder.join(if which == Script::Opening { "opening.txt" } else { "closing.txt" })
    }

    pub fn script(&self, which: Script) -> String {
        files::read_text(&self.script_path(which), MAX_SCRIPT_BYTES).unwrap_or_default()
    }

    pub(super) fn save_script(&self, which: Script, text: &str) -> Result<()> {
        ensure!(
            text.len() as u64 <= MAX_SCRIPT_BYTES,
            "the text is longer than {} KiB; shorten it",
            MAX_SCRIPT_BYTES / 1024
        );
        let path = self.script_path(which);
        files::write_atomically(&path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// The text given, or else the saved one. `None` when there is nothing to say.
    pub(super) async fn checked_script(
        &self,
        which: Script,
        given: Option<String>,
    ) -> Result<Option<String>> {
        let text = given.unwrap_or_else(|| self.script(which));
        if text.trim().is_empty() {
            return Ok(None);
        }
        let check = self.signals.visit(|runner| runner.director.check_speech(&text).map(|()| Some(text)));
        check.await?.map_err(|why| anyhow!(why))
    }

    /// The operator asked for it, so it is written even during a pause. Nothing of it airs.
    pub(super) async fn draft(&self, which: Script) -> Result<Answer> {
        let task = if which == Script::Opening { Task::Opening } else { Task::Closing };
        let gather = self.signals.visit(|runner| {
            (
                runner.director.request_for(task),
                runner.parts.models.clone(),
                crate::script::SpeechRules::new(&runner.config.settings),
            )
        });
        let (request, models, speech_rules) = gather.await?;
        let (mut reply, mut failure) = (String::new(), None);
        let collect = |report| match report {
            Report::Reply(ModelEvent::Text(text)) => reply.push_str(&text),
            Report::Reply(ModelEvent::Failed(error)) => failure = Some(error),
            _ => {}
        };
        models.ask(&request?, collect).await;
        failure.map_or(Ok(()), Err)?;
        let mut filter = ReplyFilter::new(speech_rules.clone(), Style::default(), Cast::default(), &[]);
        let mut rulings = filter.feed(&reply);
        rulings.extend(filter.finish());
        let mut lines: Vec<_> = rulings
            .into_iter()
            .filter_map(|ruling| if let Ruling::Line(line) = ruling { Some(line) } else { None })
            .collect();
        // A draft needs no header: the operator reads it before anyone hears it.
        if lines.is_empty() {
            lines = ReplyFilter::recite(&speech_rules, &[], &reply).unwrap_or_default();
        }
        ensure!(!lines.is_empty(), "the model wrote nothing that can be said; try again");
        Ok(Answer::Json(
            json!({ "text": lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ") }),
        ))
    }

    pub(super) async fn audition(&self, text: Option<String>, voice: Option<String>) -> Result<Answer> {
        let Ok(_booth) = self.booth.try_lock() else {
            bail!("an audition is being made already; wait for it")
        };
        let mut config = self.signals.visit(|runner| runner.config.clone()).await?;
        if let Some(voice) = voice {
            crate::config::set_key(
                &mut config.settings,
                "voice.name",
                Some(voice).filter(|name| !name.trim().is_empty()).into(),
            )
            .map_err(|why| anyhow!(why))?;
        }
        let text = text.unwrap_or_else(|| Script::Opening.plain(&config.settings.persona));
        let text = self
            .checked_script(Script::Opening, Some(text))
            .await?
            .context("write something to hear first")?;
        let lines = ReplyFilter::recite(
            &crate::script::SpeechRules::new(&config.settings),
            &[],
            &ReplyFilter::unbracketed(&text),
        )
        .map_err(|why| anyhow!(why))?;
        let engine = Engine::open(&config, &Hub::from_env()).await?;
        tokio::task::spawn_blocking(move || audio::wav_of(engine.speak_all(&lines)?, 1.0).map(Answer::Wav))
            .await?
    }
}
