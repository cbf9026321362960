//! The folder that holds the memory, the journal and the login. It has one daemon, and belongs to one channel.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::Mode;
use crate::config::UsageError;

#[derive(Clone, Debug)]
pub struct DataFolder {
    path: PathBuf,
    /// Whether the operator named it, in which case every mode uses it.
    is_given: bool,
}

/// The folder's lock, held for as long as the daemon runs. The system releases it even after `kill -9`.
pub struct Claim(#[expect(dead_code, reason = "closing the file is what unlocks")] File);

impl DataFolder {
    pub fn live(given: Option<&Path>) -> Self {
        Self::named(given, "live")
    }

    pub fn for_mode(given: Option<&Path>, mode: &Mode) -> Self {
        Self::named(given, mode.name())
    }

    /// Where a daemon may be running, the live one first.
    pub fn all(given: Option<&Path>) -> [Self; 4] {
        ["live", "rehearsal", "replay", "salon"].map(|name| Self::named(given, name))
    }

    pub fn is_claimed(&self) -> bool {
        File::open(self.path.join("daemon.lock"))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    fn named(given: Option<&Path>, name: &str) -> Self {
        let usual = || dirs::data_local_dir().unwrap_or_default().join("antenne").join(name);
        Self { path: given.map_or_else(usual, Path::to_owned), is_given: given.is_some() }
    }

    /// The folder that a live show would use in this one's place.
    pub fn when_live(&self) -> Self {
        Self::live(self.is_given.then_some(&self.path))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn create(&self) -> Result<(), UsageError> {
        crate::support::files::create_private_folder(&self.path).map_err(|error| self.unusable(&error))
    }

    pub fn claim(&self) -> Result<Claim, UsageError> {
        self.create()?;
        let lock = File::create(self.path.join("daemon.lock")).map_err(|error| self.unusable(&error))?;
        // Try twice, because `antenne ctl` briefly takes the lock to see whether a daemon is running.
        let second_try = |_| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            lock.try_lock()
        };
        match lock.try_lock().or_else(second_try) {
            Ok(()) => Ok(Claim(lock)),
            Err(TryLockError::WouldBlock) => Err(UsageError(format!(
                "another antenne is running on the data folder {}; stop it, or give this one its own with --data-dir",
                self.path.display()
            ))),
            Err(TryLockError::Error(error)) => Err(self.unusable(&error)),
        }
    }

    pub fn channel(&self) -> Option<String> {
        fs::read_to_string(self.path.join("channel")).ok().map(|name| name.trim().to_owned())
    }

    pub fn check_channel(&self, channel: &str) -> Result<(), UsageError> {
        match self.channel() {
            Some(owner) if owner != channel => Err(UsageError(format!(
                "the data folder {} belongs to #{owner}; give #{channel} its own with --data-dir, or, if the channel was \
                 renamed, delete the file `channel` in it",
                self.path.display()
            ))),
            _ => Ok(()),
        }
    }

    /// Called once the channel is joined, so that a mistyped name does not take the folder.
    pub fn belong_to(&self, channel: &str) {
        if self.channel().is_none() {
            let _journal_reports_the_disk =
                crate::support::files::write_atomically(&self.path.join("channel"), channel.as_bytes());
        }
    }

    fn unusable(&self, error: &std::io::Error) -> UsageError {
        UsageError(format!(
            "cannot use the data folder {} ({error}); choose another with --data-dir",
            self.path.display()
        ))
    }
}
