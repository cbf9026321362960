//! Has the model draw facts and sum up, between turns, and lets old records expire.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::Archive;
use crate::daemon::{Signals, rules};
use crate::domain::{Message, ModelError, Part, Request};
use crate::memory::{Job, now};

const LOOK_EVERY: Duration = Duration::from_secs(20);
const EXPIRE_EVERY: Duration = Duration::from_secs(3600);
/// A job that the model fails is tried again after each of these waits. Then only what code can draw is kept.
const RETRY_AFTER: [Duration; 4] =
    [Duration::from_secs(2), Duration::from_secs(10), Duration::from_secs(60), Duration::from_secs(300)];
const DAY_S: f64 = 86_400.0;

pub async fn scribe(archive: Archive, signals: Signals) {
    let mut expired: Option<Instant> = None;
    loop {
        let mut outcome = Ok(());
        if expired.is_none_or(|at| at.elapsed() >= EXPIRE_EVERY) {
            (outcome, expired) = (expire(&archive, &signals).await, Some(Instant::now()));
        }
        if let Err(error) = outcome.and(work(&archive, &signals).await) {
            signals.health(
                Part::Memory,
                Err(error.context("the show goes on, but the memory cannot be kept up")),
            );
        }
        let _or_it_is_time = tokio::time::timeout(LOOK_EVERY, archive.bell.notified()).await;
    }
}

async fn expire(archive: &Archive, signals: &Signals) -> Result<()> {
    let (settings, journal) =
        signals.visit(|runner| (runner.config.settings.memory.clone(), runner.parts.journal.clerk())).await?;
    let chore = move |desk: &super::Desk, run| {
        journal.expire(Duration::from_secs_f64(settings.journal_days * DAY_S));
        desk.store.atomically(|store| store.expire((settings.keep_days * DAY_S) as i64, now()))?;
        desk.refresh(run)
    };
    archive.visit(chore).await
}

async fn work(archive: &Archive, signals: &Signals) -> Result<()> {
    let mut waits = RETRY_AFTER.iter();
    while let Some(job) = archive.visit(|desk, run| desk.store.next_job(run, now())).await? {
        let gather = signals.visit(|runner| {
            let may_ask = runner.config.settings.memory.enabled && !runner.director.is_paused();
            may_ask.then(|| {
                (
                    runner.parts.models.clone(),
                    runner.assets.prompts.clone(),
                    rules::house(&runner.config.settings),
                )
            })
        });
        let Some((models, prompts, house)) = gather.await? else { break };
        let (file, values) = job.prompt();
        let request = Request {
            messages: vec![Message::User(prompts.job(file, values)?)],
            background: true,
            ..Request::default()
        };
        let reply = match (models.ask_aside(&request).await, waits.next()) {
            (Ok(reply), _) => {
                waits = RETRY_AFTER.iter();
                reply
            }
            (Err(ModelError::CapReached | ModelError::TooLong), _) => String::new(),
            (Err(error), Some(wait)) => {
                tracing::debug!("no help from the model for {file}, which is tried again: {error}");
                tokio::time::sleep(*wait).await;
                continue;
            }
            // The waits stay spent, so the jobs behind this one are not each held up as long.
            (Err(error), None) => {
                signals.health(
                    Part::Memory,
                    Err(anyhow!("{error}. Only viewers' plainest statements are remembered")),
                );
                String::new()
            }
        };
        let finish = move |desk: &super::Desk, run| {
            desk.store.atomically(|store| {
                store.finish(&job, &reply, &|text| !house.blocklist.blocks(text), now())
            })?;
            if matches!(job, Job::SumUp(_)) { desk.refresh(run) } else { Ok(()) }
        };
        archive.visit(finish).await?;
    }
    Ok(())
}
