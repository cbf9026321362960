//! Counts the main model's tokens for the day (UTC). The count survives a restart.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::support::lock;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Spent {
    day: Date,
    tokens: u64,
}

#[derive(Debug)]
pub struct Ledger {
    path: PathBuf,
    cap: Option<u64>,
    spent: Mutex<Spent>,
}

fn saved(path: &std::path::Path) -> Option<Spent> {
    serde_json::from_slice(&std::fs::read(path).ok()?).ok()
}

impl Ledger {
    pub fn open(path: PathBuf, cap: Option<u64>) -> Self {
        Self { spent: Mutex::new(saved(&path).unwrap_or_default()), path, cap }
    }

    /// The tokens spent today, and the cap if there is one.
    pub fn reading(&self) -> (u64, Option<u64>) {
        (self.today().tokens, self.cap)
    }

    pub fn is_spent(&self) -> bool {
        self.cap.is_some_and(|cap| self.today().tokens >= cap)
    }

    fn today(&self) -> MutexGuard<'_, Spent> {
        let day = jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::UTC).date();
        let mut spent = lock(&self.spent);
        if spent.day != day {
            *spent = Spent { day, tokens: 0 };
        }
        spent
    }

    fn charge(&self, tokens: u64) {
        let mut spent = self.today();
        // Another process, such as a character service, may have spent tokens from the same data folder.
        let by_all = saved(&self.path).filter(|saved| saved.day == spent.day).map_or(0, |saved| saved.tokens);
        spent.tokens = spent.tokens.max(by_all).saturating_add(tokens);
        // No fsync: this is on the speaking path, and a power cut costs one day's count at worst.
        let draft = self.path.with_added_extension(std::process::id().to_string());
        let saved = std::fs::write(&draft, serde_json::to_vec(&*spent).unwrap_or_default())
            .and_then(|()| std::fs::rename(draft, &self.path));
        if let Err(error) = saved {
            tracing::warn!("cannot save the token count to {}: {error}", self.path.display());
        }
    }
}

/// One request's cost, charged when it is dropped: a cancelled request is billed too.
pub struct Bill<'a> {
    ledger: Option<&'a Ledger>,
    estimate: usize,
    reported: Option<u64>,
}

impl<'a> Bill<'a> {
    pub fn new(ledger: Option<&'a Ledger>, prompt_tokens: usize) -> Self {
        Self { ledger, estimate: prompt_tokens, reported: None }
    }

    pub fn add(&mut self, tokens: usize) {
        self.estimate += tokens;
    }

    /// The server's own count replaces the estimate.
    pub fn settle(&mut self, tokens: u64) {
        self.reported = Some(tokens);
    }
}

impl Drop for Bill<'_> {
    fn drop(&mut self) {
        if let Some(ledger) = self.ledger {
            ledger.charge(self.reported.unwrap_or(self.estimate as u64));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_survives_a_restart_but_not_the_day() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("spent.json");
        drop(Bill::new(Some(&Ledger::open(path.clone(), None)), 100));
        assert!(Ledger::open(path.clone(), Some(100)).is_spent());
        assert!(!Ledger::open(path.clone(), Some(101)).is_spent());
        std::fs::write(&path, r#"{"day":"2020-01-01","tokens":100}"#).unwrap();
        assert!(!Ledger::open(path, Some(100)).is_spent());
    }
}
