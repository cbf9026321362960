//! The salon that is running or has just closed: what its page reads, and its files.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::{Value, json};

use super::Runner;
use crate::control::Answer;
use crate::daemon::Mode;
use crate::director::Input;
use crate::domain::JobResult;
use crate::domain::salon::{Salon, Visit};
use crate::domain::text::one_line;
use crate::salon::{pages, store};
use crate::shows::ShowInput;

const MAX_QUESTION_CHARS: usize = 400;

#[derive(Default)]
pub struct Salons {
    pub(super) latest: Option<Salon>,
    /// Its chronicle has been written.
    pub(super) closed: bool,
    serial: u64,
    /// The serial last written. Holding it is the right to write, so an older state never replaces a newer.
    written: Arc<std::sync::Mutex<u64>>,
}

impl Runner {
    pub(super) fn keep_salon(
        &mut self,
        mut salon: Salon,
        chronicle: Option<String>,
    ) -> BoxFuture<'static, JobResult> {
        let words = self.salon_words();
        let salons = &mut self.salons;
        if salon.date.is_empty() {
            let known = salons
                .latest
                .as_ref()
                .filter(|latest| latest.id == salon.id)
                .map(|latest| latest.date.clone());
            salon.date = known.unwrap_or_else(|| {
                jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::system()).date().to_string()
            });
        }
        (salons.latest, salons.serial, salons.closed) = (Some(salon.clone()), salons.serial + 1, false);
        let (serial, written, folder, signals) = (
            salons.serial,
            salons.written.clone(),
            self.parts.folder.path().to_owned(),
            self.parts.signals.clone(),
        );
        let out = if let Mode::Salon { out, .. } = &self.mode { out.clone() } else { None };
        let write = move || {
            let (mut written, path) = (crate::support::lock(&written), store::path(&folder, &salon));
            if *written < serial && !salon.guests.is_empty() {
                *written = serial;
                store::write(&path, &serde_json::to_vec(&salon)?)?;
            }
            let Some(chronicle) = chronicle else { return Ok(()) };
            store::write(&path.with_extension("md"), chronicle.as_bytes())?;
            store::write(&path.with_extension("html"), pages::replay(&folder, &salon, &words).as_bytes())?;
            out.iter().try_for_each(|out| store::write(out, chronicle.as_bytes()))?;
            tracing::info!(
                "the chronicle is in {}, and the replay in {}",
                out.unwrap_or(path.with_extension("md")).display(),
                path.with_extension("html").display()
            );
            signals.send(crate::daemon::Signal::Visit(Box::new(|runner| runner.salons.closed = true)));
            anyhow::Ok(())
        };
        tokio::task::spawn_blocking(write)
            .map(|outcome| {
                outcome
                    .map_err(|crash| crash.to_string())?
                    .map(|()| Value::Null)
                    .map_err(|error| format!("{error:#}"))
            })
            .boxed()
    }

    fn salon_words(&self) -> Value {
        self.assets.content.prompts.sections_from("salon", "ui-").into()
    }

    pub fn visit_salon(&mut self, visit: Visit) -> Result<Answer> {
        let running = self.director.on_air().panel.as_ref().is_some_and(|panel| panel.show == "salon");
        let salon = self.salons.latest.as_ref();
        let visit = match visit {
            Visit::State {} => {
                let shown = salon.map(|salon| Salon {
                    guests: salon
                        .guests
                        .iter()
                        .map(|guest| crate::domain::salon::Guest { memories: Vec::new(), ..guest.clone() })
                        .collect(),
                    ..salon.clone()
                });
                let language = self.config.settings.persona.language;
                return Ok(Answer::Json(
                    json!({ "salon": shown, "running": running, "language": language, "words": self.salon_words(), "voiced": self.monitor.works(crate::domain::Part::Voice) }),
                ));
            }
            Visit::Export {} => {
                return Ok(Answer::Html(pages::replay(
                    self.parts.folder.path(),
                    salon.context("no salon has been held yet")?,
                    &self.salon_words(),
                )));
            }
            _ if !running => return Err(anyhow!("no salon is running")),
            Visit::Ask { guest, text } => {
                let text = one_line(&text, MAX_QUESTION_CHARS + 2);
                ensure!(salon.is_some_and(|salon| guest < salon.guests.len()), "there is no such guest");
                ensure!(
                    (1..=MAX_QUESTION_CHARS).contains(&text.chars().count()),
                    "a question has 1 to {MAX_QUESTION_CHARS} characters"
                );
                ensure!(super::is_safe(&self.config.settings)(&text), "the question holds a blocked term");
                Visit::Ask { guest, text }
            }
            other => other,
        };
        self.handle(Input::Show(ShowInput::Remark(json!(visit))));
        Ok(Answer::Done)
    }

    /// For `antenne salon --turns`, whose status must say whether it came to its end.
    pub(super) fn salon_outcome(&self) -> Result<()> {
        let is_whole = self.salons.closed && self.salons.latest.as_ref().is_some_and(|salon| salon.finished);
        let advice = "the salon was cut short; `antenne salon --resume` takes it up again";
        match self.mode {
            Mode::Salon { turns: Some(_), .. } => ensure!(is_whole, advice),
            Mode::Salon { .. } if !is_whole => tracing::info!("{advice}"),
            _ => {}
        }
        Ok(())
    }
}
