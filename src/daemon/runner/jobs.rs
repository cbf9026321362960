//! A format's jobs, carried out off the show's loop. Each has a deadline, and comes back as an input.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use futures_util::future::{BoxFuture, OptionFuture};
use futures_util::{FutureExt, TryFutureExt};
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::{Phase, Runner};
use crate::characters::client;
use crate::daemon::asking::ask_for_a_move;
use crate::daemon::filming::guest_voice;
use crate::daemon::reloader::Active;
use crate::daemon::verdicts::reported;
use crate::daemon::{Mode, Signals};
use crate::director::{Input, Order};
use crate::domain::job::{self, Job};
use crate::domain::{AnyJob, JobId, JobResult, Part, StageAction, ToolCall, Verdict};
use crate::salon::{portraits, store};
use crate::shows::ShowInput;
use crate::tools::Toolbox;
use crate::voice::Voice;

const USUAL_TIMEOUT: Duration = Duration::from_secs(60);
/// The audience is waiting, and a search that is slower than this has hung.
const RESEARCH_TIMEOUT: Duration = Duration::from_secs(25);
/// Long enough to download the voices, the first time that a show needs them.
const VOICES_TIMEOUT: Duration = Duration::from_secs(180);

type Work = BoxFuture<'static, JobResult>;

/// Checks at compile time that `work` gives what the job promises.
fn perform<J: Job, F, E: Display>(job: J, work: impl FnOnce(J) -> F) -> Work
where
    F: Future<Output = Result<J::Output, E>> + Send + 'static,
{
    let wrap: fn(J::Output) -> _ = J::wrap;
    work(job).map(move |result| result.map(wrap).map_err(|error| format!("{error:#}"))).boxed()
}

/// Whether a verdict lets a show's text on the stage.
fn passes(outcome: Result<Verdict>, active: &Active, signals: &Signals) -> Result<bool> {
    Ok(match reported(outcome, signals) {
        Verdict::Pass => true,
        Verdict::Flag(word) => {
            tracing::info!("the second opinion keeps a show's text off the stage ({word})");
            false
        }
        Verdict::Unavailable => active.rules.opinion.is_none_or(|opinion| !opinion.failure_blocks),
    })
}

/// Runs a tool, and puts its action on the air at once.
fn run_tool(
    toolbox: &mut Toolbox,
    name: &str,
    arguments: &Value,
    signals: Signals,
) -> impl Future<Output = Result<Option<StageAction>, String>> + use<> {
    let call = ToolCall { name: name.to_owned(), arguments: arguments.to_string(), ..ToolCall::default() };
    toolbox.run(None, &call, Instant::now()).map_ok(move |outcome| {
        outcome.action.inspect(|action| signals.input(Input::Order(Order::Stage(action.clone()))))
    })
}

impl Runner {
    pub(super) fn start_job(&mut self, id: JobId, job: AnyJob) {
        let settings = &self.active.config.settings;
        let limit = match job {
            AnyJob::Compose(_) => settings.shows.song_timeout_s.get(),
            AnyJob::LoadVoices(_) => VOICES_TIMEOUT,
            AnyJob::Research(_) => RESEARCH_TIMEOUT,
            AnyJob::MakePortrait(_) => portraits::TIMEOUT,
            AnyJob::Write(_) | AnyJob::WriteJson(_) => self.parts.models.background_timeout(),
            AnyJob::Speak(_) => USUAL_TIMEOUT.max(3 * settings.llm.timeout_s.get()),
            _ => USUAL_TIMEOUT,
        };
        let work = self.work(job);
        let signals = self.parts.signals.clone();
        // A `JoinSet` keeps finished tasks until they are joined, so drain them here.
        while self.jobs.try_join_next().is_some() {}
        self.jobs.spawn(async move {
            let result = tokio::time::timeout(limit, work)
                .await
                .unwrap_or_else(|_| Err(format!("no result within {} s", limit.as_secs())));
            signals.input(Input::Show(ShowInput::Job(id, result)));
        });
    }

    /// A format is over: its jobs stop, and its voices are unloaded.
    pub(super) fn cancel_jobs(&mut self) {
        self.jobs.abort_all();
        self.parts.voice.dismiss_guests();
        self.monitor.retire(Part::Show);
        if matches!(self.mode, Mode::Salon { turns: Some(_), .. }) && !self.is_starting() {
            self.phase = Phase::Finishing;
        }
    }

    fn work(&mut self, job: AnyJob) -> Work {
        let active = self.active.clone();
        let models = self.parts.models.clone();
        let signals = self.parts.signals.clone();
        let verdicts = self.verdicts();
        let folder = self.parts.folder.path().to_owned();
        let toolbox = &mut self.parts.toolbox;
        match job {
            AnyJob::Write(job) => {
                perform(job, async move |job| models.write(String::new(), job.prompt).await)
            }
            AnyJob::WriteJson(job) => {
                perform(job, async move |job| models.write_json(String::new(), job.prompt).await)
            }
            AnyJob::Speak(job) => {
                perform(job, async move |job| models.speak(job.system, job.prompt, job.form).await)
            }
            AnyJob::ChooseMove(job) => perform(job, |job| ask_for_a_move(models, *job.request)),
            AnyJob::AskCharacter(job) => {
                perform(job, async |job| client::ask(&job.url, &job.message).await.map(|line| line.reply))
            }
            AnyJob::Judge(job) => {
                perform(job, async move |job| passes(verdicts.on_text(&job.text).await, &active, &signals))
            }
            AnyJob::JudgeName(job) => {
                perform(job, async move |job| passes(verdicts.on_name(&job.name).await, &active, &signals))
            }
            AnyJob::RunTool(job) => {
                perform(job, |job| run_tool(toolbox, job.name, &job.arguments, signals).map_ok(drop))
            }
            AnyJob::PlayIfFound(job) => perform(job, |job| {
                let arguments = json!({ "query": job.query });
                let playing = toolbox
                    .has_music(&job.query)
                    .then(|| run_tool(toolbox, "play_music", &arguments, signals));
                async {
                    let action = OptionFuture::from(playing).await.transpose()?.flatten();
                    let Some(StageAction::Music(track)) = action else { return Ok(None) };
                    Ok::<_, String>(track.map(|track| track.title))
                }
            }),
            AnyJob::Research(job) => perform(job, |job| toolbox.research(job.subject)),
            AnyJob::ListStyles(job) => perform(job, |_| std::future::ready(toolbox.styles())),
            AnyJob::Compose(job) => {
                perform(job, |job| toolbox.compose(job.title, &job.lyrics, active.config.resolve(".")))
            }
            AnyJob::ReadPack(job) => perform(job, async move |job| {
                let pack = spawn_blocking(move || active.config.pack(&job.name)).await??;
                if let Some(warning) = pack.as_ref().and_then(|pack| pack.warning()) {
                    signals.health(Part::Show, Err(anyhow!(warning)));
                }
                anyhow::Ok(pack.map(|pack| pack.questions))
            }),
            AnyJob::Score(job) => {
                let memory = self.parts.memory.writer.clone();
                perform(job, async move |job| {
                    if !active.rules.remembers {
                        return Ok(Vec::new());
                    }
                    memory.run(move |service, _| service.store.score(&job.points)).await
                })
            }
            AnyJob::LoadVoices(job) => {
                perform(job, |job| load_voices(job, active, folder, self.parts.voice.clone()))
            }
            AnyJob::LookUpGuest(job) => perform(job, |job| self.look_up_guest(job.guest).map(anyhow::Ok)),
            AnyJob::TakeOpening(job) => {
                perform(job, |_| std::future::ready(anyhow::Ok(self.salon.take_opening())))
            }
            AnyJob::MakePortrait(job) => perform(job, async move |job| {
                let made = portraits::paint(&active.config, &folder, &job.subject).await;
                let (portrait, fault) = made.map_err(|error| error.context("no portrait"))?;
                if let Some(fault) = fault {
                    signals.health(Part::Show, Err(fault));
                }
                anyhow::Ok(portrait)
            }),
            AnyJob::LoadSalons(job) => perform(job, |_| spawn_blocking(move || store::latest(&folder))),
            AnyJob::SaveSalon(job) => {
                perform(job, |job| self.salon.save(*job.salon, job.chronicle, active.salon_words()))
            }
        }
    }
}

async fn load_voices(
    mut job: job::LoadVoices,
    active: Arc<Active>,
    folder: PathBuf,
    voice: Voice,
) -> Result<()> {
    job.names.sort();
    job.names.dedup();
    let mut missing = Vec::new();
    for name in job.names {
        match guest_voice(&active.config, &folder, &name, job.language).await {
            Ok(engine) => voice.add_guest(name, engine),
            Err(_) => missing.push(name),
        }
    }
    ensure!(
        missing.is_empty(),
        "{} cannot be had, so the host's voice stands in, at another pitch",
        missing.join(" and ")
    );
    Ok(())
}
