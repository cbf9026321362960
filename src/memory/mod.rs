//! What the host remembers, in SQLite. Other processes may use the file at the same time.

mod calls;
mod erasing;
pub mod fact_filter;
mod facts;
mod opening;
mod recall;
mod recording;
mod scores;
mod vectors;
mod work;

use std::path::{Path, PathBuf};

use anyhow::Result;
use rusqlite::{Connection, Transaction, TransactionBehavior};

pub use self::facts::{Author, NewFact};
pub use self::recording::Run;
pub use self::work::MemoryTask;

pub struct Store {
    db: Connection,
    folder: PathBuf,
}

impl Store {
    /// Creates or migrates the database. A damaged or newer one is refused, and left as it is.
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self { db: opening::open(folder, &opening::MIGRATIONS)?, folder: folder.to_owned() })
    }

    /// Opens a second connection, so that reading never waits for a write.
    pub fn second_connection(&self) -> Result<Self> {
        Ok(Self { db: opening::connect(&self.folder)?, folder: self.folder.clone() })
    }

    /// Runs `change` in one transaction, which is on the disk when this returns.
    pub fn atomically<T>(&self, change: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let transaction = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
        let outcome = change(self)?;
        transaction.commit()?;
        Ok(outcome)
    }

    fn execute(&self, sql: &str, values: impl rusqlite::Params) -> Result<usize> {
        Ok(self.db.prepare_cached(sql)?.execute(values)?)
    }

    fn rows<T>(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.db.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }

    /// The first column of the first row.
    fn value<T: rusqlite::types::FromSql>(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
    ) -> Result<Option<T>> {
        Ok(self.rows(sql, values, |row| row.get(0))?.into_iter().next())
    }
}

pub fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

const DAY: i64 = 86_400;

fn date(seconds: i64) -> String {
    jiff::Timestamp::from_second(seconds).map(|time| time.to_string()).unwrap_or_default()
}
