//! A format's jobs, carried out off the show's loop. Each has a deadline, and comes back as an input.

use std::future::ready;
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use futures_util::{FutureExt, TryFutureExt};
use serde_json::{Value, json};

use super::Runner;
use super::asking::verdict;
use crate::characters::client;
use crate::director::{Input, Order};
use crate::domain::{Job, JobId, JobResult, Part, ToolCall, Verdict};
use crate::salon::wikiquote::Wikiquote;
use crate::salon::{portraits, store};
use crate::shows::ShowInput;
use crate::support::hub::Hub;
use crate::voice::Engine;

const PATIENCE: Duration = Duration::from_secs(60);
/// A first show downloads its voices.
const VOICES_PATIENCE: Duration = Duration::from_secs(180);

impl Runner {
    pub(super) fn start_job(&mut self, id: JobId, job: Job) {
        let patience = match job {
            Job::Compose { .. } => self.config.settings.shows.song_timeout_s.get(),
            Job::Voices(..) => VOICES_PATIENCE,
            Job::Portrait(_) => portraits::PATIENCE,
            Job::Write { .. } => self.parts.models.background_patience(),
            Job::Speak { .. } => PATIENCE.max(3 * self.config.settings.llm.timeout_s.get()),
            _ => PATIENCE,
        };
        let (work, signals) = (self.work(job), self.parts.signals.clone());
        while self.jobs.try_join_next().is_some() {}
        self.jobs.spawn(async move {
            let result = tokio::time::timeout(patience, work)
                .await
                .unwrap_or_else(|_| Err(format!("no result within {} s", patience.as_secs())));
            signals.input(Input::Show(ShowInput::Job(id, result)));
        });
    }

    /// A format is over: its jobs stop, and its voices leave the memory.
    pub(super) fn cancel_jobs(&mut self) {
        self.jobs.abort_all();
        self.chat_has_ended |= matches!(self.mode, crate::daemon::Mode::Salon { turns: Some(_), .. });
        self.parts.voice.dismiss_guests();
        self.monitor.retire(Part::Show);
    }

    fn work(&mut self, job: Job) -> BoxFuture<'static, JobResult> {
        let (parts, config) = (&mut self.parts, self.config.clone());
        let (signals, folder) = (parts.signals.clone(), parts.folder.path().to_owned());
        match job {
            Job::Write { system, prompt, json } => {
                let models = parts.models.clone();
                async move {
                    let written = if json {
                        models.write_json(system, prompt).await
                    } else {
                        models.write(system, prompt).await.map(Value::from)
                    };
                    written.map_err(|error| error.to_string())
                }
                .boxed()
            }
            Job::Speak { system, prompt, form } => {
                let models = parts.models.clone();
                async move {
                    models
                        .speak(system, prompt, form)
                        .await
                        .map(Value::from)
                        .map_err(|error| error.to_string())
                }
                .boxed()
            }
            Job::Judge(text) => {
                let (models, prompts) = (parts.models.clone(), self.assets.content.prompts.clone());
                async move {
                    Ok(Value::from(match verdict(&models, &prompts, &text, &signals).await {
                        Verdict::Pass => true,
                        Verdict::Flag(word) => {
                            tracing::info!("the second opinion keeps a show's text off the stage ({word})");
                            false
                        }
                        Verdict::Unavailable => config.settings.opinion.on_failure != "block",
                    }))
                }
                .boxed()
            }
            Job::Quotations(name) => async move {
                let Some(wikiquote) = Wikiquote::new(&config) else { return Ok(Value::Null) };
                wikiquote.ground(&name).await.map(|found| json!(found)).map_err(|error| format!("{error:#}"))
            }
            .boxed(),
            Job::Portrait(sitter) => async move {
                let (portrait, trouble) = portraits::paint(&config, &folder, &sitter)
                    .await
                    .map_err(|error| format!("no portrait: {error:#}"))?;
                trouble.into_iter().for_each(|trouble| signals.health(Part::Show, Err(trouble)));
                Ok(json!(portrait))
            }
            .boxed(),
            Job::Salons => tokio::task::spawn_blocking(move || json!(store::latest(&folder)))
                .map_err(|crash| crash.to_string())
                .boxed(),
            Job::Keep { salon, chronicle } => self.keep_salon(*salon, chronicle),
            Job::Tool { name, arguments } => {
                let call = ToolCall {
                    name: name.to_owned(),
                    arguments: arguments.to_string(),
                    ..ToolCall::default()
                };
                let stage = move |outcome: crate::domain::ToolOutcome| {
                    outcome
                        .action
                        .into_iter()
                        .for_each(|action| signals.input(Input::Order(Order::Stage(action))));
                    outcome.report.into()
                };
                parts.toolbox.run(None, &call, Instant::now()).map_ok(stage).boxed()
            }
            Job::Research(subject) => parts.toolbox.research(subject).map_ok(|found| json!(found)).boxed(),
            Job::Styles => ready(parts.toolbox.styles().map(Value::from)).boxed(),
            Job::Compose { title, lyrics } => {
                parts.toolbox.compose(title, &lyrics, config.resolve(".")).map_ok(Value::from).boxed()
            }
            Job::Character { url, message } => async move {
                client::ask(&url, &message)
                    .await
                    .map(|line| line.reply.into())
                    .map_err(|error| format!("{error:#}"))
            }
            .boxed(),
            Job::Pack(name) => async move {
                let pack = tokio::task::spawn_blocking(move || config.pack(&name))
                    .await
                    .map_err(|error| error.to_string())?
                    .map_err(|error| error.0)?;
                pack.iter()
                    .filter_map(|pack| pack.warning())
                    .for_each(|warning| signals.health(Part::Show, Err(anyhow::anyhow!(warning))));
                Ok(json!(pack.map(|pack| pack.questions)))
            }
            .boxed(),
            Job::Score(_) if !config.settings.memory.enabled => ready(Ok(json!([]))).boxed(),
            Job::Score(points) => {
                let writer = parts.memory.writer.clone();
                async move {
                    writer
                        .visit(move |service, _| service.store.score(&points))
                        .await
                        .map(|top| json!(top))
                        .map_err(|error| format!("{error:#}"))
                }
                .boxed()
            }
            Job::Voices(mut names, language) => {
                let voice = parts.voice.clone();
                names.sort();
                names.dedup();
                async move {
                    let mut missing = Vec::new();
                    for name in names {
                        match Engine::open_guest(&config, &Hub::from_env(), &name, language).await {
                            Ok(engine) => voice.invite(name, engine),
                            Err(_) => missing.push(name),
                        }
                    }
                    if missing.is_empty() {
                        Ok(Value::Null)
                    } else {
                        Err(format!(
                            "{} cannot be had, so the host's voice stands in, at another pitch",
                            missing.join(" and ")
                        ))
                    }
                }
                .boxed()
            }
        }
    }
}
