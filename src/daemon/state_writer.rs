//! What outlives a restart: the thank-yous still owed, who is ignored, a pause, and what belongs to tonight.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::Context;

use super::{Mode, Signals};
use crate::director::SavedState;
use crate::domain::{Part, Person};
use crate::support::files;

const MAX_BYTES: u64 = 4 << 20;
const RETRY_AFTER: Duration = Duration::from_secs(2);

enum Work {
    Save(Box<SavedState>),
    Notify(mpsc::Sender<()>),
}

pub struct StateWriter {
    states: mpsc::Sender<Work>,
    thread: JoinHandle<()>,
}

/// A rehearsal's trial alerts and pause must not reach a live show on the same folder. A replay keeps nothing.
pub fn path(folder: &Path, mode: &Mode) -> Option<PathBuf> {
    match mode {
        Mode::Live { .. } => Some(folder.join("state.json")),
        Mode::Rehearsal => Some(folder.join("state-rehearsal.json")),
        Mode::Replay { .. } | Mode::Salon { .. } => None,
    }
}

pub fn load(path: Option<&Path>, max_age: Duration) -> SavedState {
    let Some(path) = path.filter(|path| path.exists()) else { return SavedState::default() };
    let read = files::read_text(path, MAX_BYTES).map_err(anyhow::Error::from);
    let mut saved: SavedState =
        read.and_then(|text| Ok(serde_json::from_str(&text)?)).unwrap_or_else(|error| {
            let aside = path.with_extension("damaged");
            let _stays = std::fs::rename(path, &aside);
            tracing::warn!(
                "{} cannot be read ({error}); it is now {}, and the show starts without it",
                path.display(),
                aside.display()
            );
            SavedState::default()
        });
    let now = jiff::Timestamp::now().as_second();
    saved.alerts.retain(|thanks| (now.saturating_sub(thanks.at) as f64) < max_age.as_secs_f64());
    saved
}

/// Removes someone from both state files. If they are ignored they stay so, under a fingerprint of their login.
pub fn erase(folder: &Path, person: &Person) -> anyhow::Result<()> {
    for path in [Mode::Live { channel: None }, Mode::Rehearsal].iter().filter_map(|mode| path(folder, mode)) {
        let _unreadable = std::fs::remove_file(path.with_extension("damaged"));
        let old = load(Some(&path), Duration::MAX);
        let mut new = old.clone();
        new.ignored.erase(person);
        new.tonight.erase(person);
        new.leave_out(|viewer| person.ids.contains(&viewer.id) || person.goes_by(&viewer.login));
        if new != old {
            write(&path, &new)?;
        }
    }
    Ok(())
}

fn write(path: &Path, state: &SavedState) -> anyhow::Result<()> {
    files::write_atomically(path, &serde_json::to_vec_pretty(state)?)
        .with_context(|| format!("cannot write {}", path.display()))
}

impl StateWriter {
    pub fn start(path: Option<PathBuf>, signals: Signals) -> std::io::Result<Self> {
        let (states, queue) = mpsc::channel();
        let keep_saving = move || {
            let mut written = None;
            let mut unwritten = None;
            let mut is_open = true;
            while is_open {
                let first = queue.recv_timeout(if unwritten.is_some() { RETRY_AFTER } else { Duration::MAX });
                is_open = !matches!(first, Err(mpsc::RecvTimeoutError::Disconnected));
                // The waiters are dropped at the end of this pass, which tells them that the state is written.
                let mut waiters = Vec::new();
                for work in first.into_iter().chain(queue.try_iter()) {
                    match work {
                        Work::Save(state) => unwritten = Some(*state),
                        Work::Notify(waiter) => waiters.push(waiter),
                    }
                }
                let latest = unwritten.take().filter(|latest| written.as_ref() != Some(latest));
                let (Some(latest), Some(path)) = (latest, &path) else { continue };
                let outcome = write(path, &latest);
                (written, unwritten) =
                    if outcome.is_ok() { (Some(latest), None) } else { (None, Some(latest)) };
                signals.health(
                    Part::State,
                    outcome.context("the show goes on, and keeps trying to save its state"),
                );
            }
        };
        Ok(Self { states, thread: std::thread::Builder::new().name("state".to_owned()).spawn(keep_saving)? })
    }

    pub fn save(&self, state: SavedState) {
        let _stopped = self.states.send(Work::Save(Box::new(state)));
    }

    /// Drops `waiter` once every earlier state is written.
    pub fn when_written(&self, waiter: mpsc::Sender<()>) {
        let _stopped = self.states.send(Work::Notify(waiter));
    }

    /// Returns once the latest state is written.
    pub fn close(self) {
        drop(self.states);
        let _panicked = self.thread.join();
    }
}
