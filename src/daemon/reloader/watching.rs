//! Notices edits to the settings file and to the files beside it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use super::{NEED_A_RESTART, SettingsReloader, Wanted};
use crate::config::{self, Config, RUNNING_ORDER};
use crate::daemon::edits;
use crate::domain::Part;
use crate::support::{files, lock};

const WATCH_EVERY: Duration = Duration::from_millis(500);
const MAX_WATCHED: usize = 3000;

impl SettingsReloader {
    /// Applies each edit once the files have stopped changing.
    pub(super) async fn watch_files(self: &Arc<Self>) {
        let mut applied = self.fingerprint();
        let mut last = applied;
        loop {
            tokio::time::sleep(WATCH_EVERY).await;
            let now = self.fingerprint();
            if now == last && now != applied {
                applied = now;
                self.last_edit.store(now, Ordering::Relaxed);
                match self.update(None, true, reread) {
                    Ok(()) => {
                        tokio::spawn(self.clone().load_what_is_wanted(applied));
                    }
                    Err(error) => self.signals.health(
                        Part::Settings,
                        Err(anyhow!("{error:#}. The last good version stays in effect")),
                    ),
                }
            }
            last = now;
        }
    }

    /// Loads the voice and the model that the edited file names. The rest of the edit, whose fingerprint is `edit`, is
    /// already in effect.
    async fn load_what_is_wanted(self: Arc<Self>, edit: u64) {
        let take_wanted = |config: &mut Config| {
            *config = self.resolve(&lock(&self.wanted))?;
            Ok(())
        };
        let outcome = self.load_and_update(take_wanted, |_| Ok(()), true).await;
        // A later edit has its own report, which this one must not replace.
        if self.last_edit.load(Ordering::Relaxed) != edit {
            return;
        }
        if outcome.is_ok() {
            tracing::info!("the edited files are in effect");
        }
        let outcome = outcome
            .map_err(|error| anyhow!("{error:#}. The previous voice and model stay; the rest is in effect"));
        self.signals.health(Part::Settings, outcome);
    }

    /// Changes when any watched file does.
    fn fingerprint(&self) -> u64 {
        let config = &self.active().config;
        let mut paths: Vec<PathBuf> = ["prompts", "hosts", "tools", "scenes", RUNNING_ORDER]
            .into_iter()
            .filter_map(|name| config.own(name))
            .collect();
        paths.extend(config.face_path());
        paths.push(config.file_to_write());
        let mut hasher = DefaultHasher::new();
        config.knowledge_folder().hash(&mut hasher);
        for _ in 0..MAX_WATCHED {
            let Some(path) = paths.pop() else { break };
            let Ok(metadata) = path.metadata() else { continue };
            if metadata.is_dir() {
                paths.extend(config::entries(&path));
            } else {
                (path, metadata.len(), metadata.modified().ok()).hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}

/// Reads the settings file again. A key that was edited there replaces the value that was set while running.
fn reread(wanted: &mut Wanted) -> Result<()> {
    let file = Config::load(wanted.file.file.as_deref())?;
    // An editor or a full disk can leave the file empty, and that would undo every setting.
    let is_empty = file
        .file
        .as_ref()
        .is_some_and(|path| files::read_text(path, 1024).is_ok_and(|text| text.trim().is_empty()));
    if is_empty && file.settings != wanted.file.settings {
        bail!("the settings file is empty; save it again, or restart antenne to go back to the defaults");
    }
    edits::log(&wanted.file.settings, &file.settings);
    let is_edited = |key: &str| file.settings.get(key) != wanted.file.settings.get(key);
    let waiting: Vec<&str> = NEED_A_RESTART.into_iter().filter(|key| is_edited(key)).collect();
    if !waiting.is_empty() {
        tracing::warn!("{} will change at the next start", waiting.join(" and "));
    }
    wanted.unkept.retain(|key, _| !is_edited(key));
    wanted.file = file;
    Ok(())
}
