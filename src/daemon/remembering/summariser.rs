//! Between turns, has the model note facts about viewers and sum up past streams. It also deletes expired records.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::MemoryWriter;
use crate::config::MemorySettings;
use crate::daemon::Signals;
use crate::daemon::messages::Query;
use crate::daemon::reloader::ActiveSettings;
use crate::domain::{Message, ModelError, Part, Purpose, Request};
use crate::journal::JournalHandle;
use crate::memory::{MemoryTask, now};

const LOOK_EVERY: Duration = Duration::from_secs(20);
const EXPIRE_EVERY: Duration = Duration::from_secs(3600);
/// A job that the model fails is tried again after each of these waits, in seconds, and then given up.
const RETRY_AFTER_S: [u64; 4] = [2, 10, 60, 300];
const DAY_S: f64 = 86_400.0;

/// The jobs that the model has failed, by id: how often, and when each is due again.
type Failures = HashMap<i64, (usize, Instant)>;

pub async fn summariser(
    writer: MemoryWriter,
    journal: JournalHandle,
    settings: ActiveSettings,
    signals: Signals,
) {
    let mut expired: Option<Instant> = None;
    let mut failures = Failures::new();
    loop {
        let mut outcome = Ok(());
        if expired.is_none_or(|at| at.elapsed() >= EXPIRE_EVERY) {
            let limits = settings.borrow().config.settings.memory.clone();
            outcome = expire(&writer, journal.clone(), limits).await;
            expired = Some(Instant::now());
        }
        if let Err(error) = outcome.and(work(&writer, &settings, &signals, &mut failures).await) {
            signals.health(
                Part::Memory,
                Err(error.context("the show goes on, but the memory cannot be kept up")),
            );
        }
        // A job whose retry is long overdue must have been erased, so its failures are dropped.
        failures.retain(|_, (_, due)| due.elapsed() < EXPIRE_EVERY);
        let retries = failures.values().filter_map(|(_, due)| due.checked_duration_since(Instant::now()));
        let _or_it_is_time =
            tokio::time::timeout(retries.fold(LOOK_EVERY, Duration::min), writer.new_work.notified()).await;
    }
}

async fn expire(writer: &MemoryWriter, journal: JournalHandle, settings: MemorySettings) -> Result<()> {
    let chore = move |service: &super::MemoryService, run| {
        journal.expire(Duration::from_secs_f64(settings.journal_days * DAY_S));
        service.store.atomically(|store| store.expire((settings.keep_days * DAY_S) as i64, now()))?;
        service.refresh(run)
    };
    writer.run(chore).await
}

async fn work(
    writer: &MemoryWriter,
    settings: &ActiveSettings,
    signals: &Signals,
    failures: &mut Failures,
) -> Result<()> {
    loop {
        let put_off: Vec<i64> =
            failures.iter().filter(|(_, (_, due))| *due > Instant::now()).map(|(id, _)| *id).collect();
        let Some(job) = writer.run(move |service, run| service.store.next_job(run, now(), &put_off)).await?
        else {
            break;
        };
        let active = settings.borrow().clone();
        if !active.rules.remembers {
            break;
        }
        let Some(models) = signals.query(Query::BackgroundModels).await? else { break };
        let (file, values) = job.prompt();
        let request = Request {
            messages: vec![Message::User(active.rules.prompts.job(file, values)?)],
            purpose: Purpose::BackgroundJson,
            ..Request::default()
        };
        let failed = failures.remove(&job.id()).map_or(0, |(count, _)| count);
        let reply = match (models.ask_in_background(&request).await, RETRY_AFTER_S.get(failed)) {
            (Ok(reply), _) => Some(reply),
            (Err(ModelError::CapReached | ModelError::TooLong), _) => Some(String::new()),
            (Err(error), Some(wait)) => {
                tracing::debug!("no help from the model for {file}, which is tried again: {error}");
                failures.insert(job.id(), (failed + 1, Instant::now() + Duration::from_secs(*wait)));
                None
            }
            (Err(error), None) => {
                signals.health(
                    Part::Memory,
                    Err(anyhow!("{error}. Only viewers' plainest statements are remembered")),
                );
                Some(String::new())
            }
        };
        let finish = move |service: &super::MemoryService, run| {
            let is_safe = |text: &str| !active.rules.speech_rules.blocklist.blocks(text);
            service.store.atomically(|store| match &reply {
                Some(reply) => store.finish(&job, reply, &is_safe, now()),
                None => store.finish_in_part(&job, &is_safe, now()),
            })?;
            if matches!(job, MemoryTask::SumUp(_)) { service.refresh(run) } else { Ok(()) }
        };
        writer.run(finish).await?;
    }
    Ok(())
}
