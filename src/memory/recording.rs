//! Records who was here and what was said, and deletes what was moderated or has expired.
//!
//! An exchange is `drawn` once its facts have been extracted, and `summed` once it is in a summary. A trigger deletes a
//! note, which is a summary or a claim, when any of its rows in `note_sources` is deleted.

use anyhow::{Context, Result};
use rusqlite::params;

use super::{Store, fact_filter};
use crate::domain::{AlertKind, MemoryEvent, Moderation, Viewer, ViewerId};
use crate::support::digest;

/// A restart within this long is the same stream.
const STREAM_GAP: i64 = 30 * 60;
/// A timeout or a ban removes the viewer's messages of this run from this many seconds back.
const TIMEOUT_REACH: i64 = 3600;
/// Clearing the whole chat removes everyone's messages of this run from this many seconds back.
const CLEAR_REACH: i64 = 600;

/// One start of the daemon.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub number: i64,
    pub started: i64,
}

impl Store {
    pub fn begin_run(&self, now: i64) -> Result<Run> {
        let number = self.value("UPDATE meta SET runs = runs + 1 RETURNING runs", [])?;
        Ok(Run { number: number.context("the memory has lost its own record")?, started: now })
    }

    /// Ignores `Forget`. The caller does that, since other files than the database must be erased too.
    pub fn record(&self, event: &MemoryEvent, run: Run, now: i64) -> Result<()> {
        match event {
            MemoryEvent::Seen(viewer) => {
                self.record_visit(viewer, run, now)?;
            }
            MemoryEvent::Supported(viewer, kind) => {
                let change = match kind {
                    AlertKind::Follow => "followed = last_seen",
                    AlertKind::Sub => "subs = subs + 1",
                    AlertKind::Gift => "gifts = gifts + 1",
                    AlertKind::Raid => "raids = raids + 1",
                    // These are not counted, so only the visit is recorded.
                    AlertKind::Cheer | AlertKind::Redeem | AlertKind::Tip => "id = id",
                };
                self.execute(
                    &format!("UPDATE viewers SET {change} WHERE id = ?"),
                    [self.record_visit(viewer, run, now)?],
                )?;
            }
            MemoryEvent::Exchange { asked, reply } => {
                let (viewer, id, said) = match asked {
                    Some((viewer, id, said)) => match self.row_of(&viewer.id)? {
                        Some(row) if fact_filter::may_keep(said) => (Some(row), Some(&id.0), said.as_str()),
                        // The viewer was erased meanwhile, or the message is not fit to keep.
                        _ => return Ok(()),
                    },
                    None => (None, None, ""),
                };
                let sql = "INSERT INTO exchanges (viewer, stream, run, at, message_id, said, reply, drawn) VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
                self.execute(
                    sql,
                    params![
                        viewer,
                        self.continue_or_start_stream(now)?,
                        run.number,
                        now,
                        id,
                        said,
                        reply,
                        // A message that says nothing of its author has no facts to extract.
                        !fact_filter::is_about_self(said)
                    ],
                )?;
            }
            MemoryEvent::Corrected { old, new } => {
                // Notes made from the old reply are dropped, and the exchange is summarised again.
                self.execute("DELETE FROM note_sources WHERE message_id IN (SELECT message_id FROM exchanges WHERE run = ? AND reply = ?)", params![run.number, old])?;
                self.execute(
                    "UPDATE exchanges SET reply = ?, summed = false WHERE run = ? AND reply = ?",
                    params![new, run.number, old],
                )?;
            }
            MemoryEvent::Removed(moderation) => self.remove(moderation, run, now)?,
            MemoryEvent::SayMe(viewer, spoken) => {
                let sql = "UPDATE viewers SET say_as = ?1, say_as_by = iif(?1 IS NULL, NULL, 'viewer') WHERE id = ?2 AND say_as_by IS NOT 'operator'";
                self.execute(sql, params![spoken, self.record_visit(viewer, run, now)?])?;
            }
            MemoryEvent::OptIn(viewer) => {
                self.execute("DELETE FROM opted_out WHERE digest = ?", [self.digest_of(viewer)?])?;
            }
            MemoryEvent::Forget { .. } => {}
        }
        Ok(())
    }

    pub fn salt(&self) -> Result<String> {
        self.value("SELECT salt FROM meta", [])?.context("the memory has lost its own record")
    }

    pub fn opted_out(&self) -> Result<Vec<i64>> {
        self.rows("SELECT digest FROM opted_out", [], |row| row.get(0))
    }

    /// What is stored of a viewer who opted out: a salted hash of their id.
    pub fn salted(salt: &str, viewer: &ViewerId) -> i64 {
        digest(&format!("{salt}{}", viewer.0)) as i64
    }

    pub(super) fn digest_of(&self, viewer: &ViewerId) -> Result<i64> {
        Ok(Self::salted(&self.salt()?, viewer))
    }

    pub fn row_of(&self, viewer: &ViewerId) -> Result<Option<i64>> {
        self.value("SELECT id FROM viewers WHERE user_id = ?", [&viewer.0])
    }

    /// Creates or updates the viewer's row, and returns it. Returns `None` for someone who opted out.
    fn record_visit(&self, viewer: &Viewer, run: Run, now: i64) -> Result<Option<i64>> {
        if self
            .value::<bool>("SELECT true FROM opted_out WHERE digest = ?", [self.digest_of(&viewer.id)?])?
            .is_some()
        {
            return Ok(None);
        }
        let id = &viewer.id.0;
        let login = &viewer.login;
        // A row that the operator made from a login alone goes to the first viewer who is seen with that login.
        // Anyone else stored under that login has since lost it.
        self.execute(
            "UPDATE OR IGNORE viewers SET user_id = ?1 WHERE login = ?2 AND user_id IS NULL",
            [id, login],
        )?;
        self.execute("UPDATE viewers SET login = NULL WHERE login = ?2 AND user_id IS NOT ?1", [id, login])?;
        let sql = "INSERT INTO viewers (user_id, login, name, first_seen, first_run, last_seen, last_stream, streams) VALUES (?1, ?2, ?3, ?4, ?5, ?4, ?6, 1)
            ON CONFLICT (user_id) DO UPDATE SET login = ?2, name = ?3, first_seen = coalesce(first_seen, ?4), first_run = coalesce(first_run, ?5),
                last_seen = ?4, streams = streams + (last_stream IS NOT ?6), last_stream = ?6
            RETURNING id";
        let row = self.value(
            sql,
            params![id, login, viewer.name, now, run.number, self.continue_or_start_stream(now)?],
        )?;
        self.execute(
            "INSERT OR IGNORE INTO names VALUES (?1, ?2), (?1, ?3)",
            params![row, login, viewer.qualified_name()],
        )?;
        Ok(row)
    }

    /// Returns the current stream's id. After a long enough gap, it starts a new stream.
    fn continue_or_start_stream(&self, now: i64) -> Result<Option<i64>> {
        let sql = "UPDATE streams SET last_active = max(last_active, ?1) WHERE id = (SELECT max(id) FROM streams) AND last_active > ?1 - ?2 RETURNING id";
        match self.value(sql, [now, STREAM_GAP])? {
            None => {
                self.value("INSERT INTO streams (started, last_active) VALUES (?1, ?1) RETURNING id", [now])
            }
            current => Ok(current),
        }
    }

    fn remove(&self, moderation: &Moderation, run: Run, now: i64) -> Result<()> {
        let messages = match moderation {
            Moderation::Message(id) => vec![id.0.clone()],
            Moderation::Viewer(viewer) => {
                let sql = "SELECT message_id FROM exchanges WHERE viewer = ?1 AND run = ?2 AND at >= ?3";
                self.rows(sql, params![self.row_of(viewer)?, run.number, now - TIMEOUT_REACH], |row| {
                    row.get(0)
                })?
            }
            Moderation::Everything => self.rows(
                "SELECT message_id FROM exchanges WHERE viewer IS NOT NULL AND run = ? AND at >= ?",
                [run.number, now - CLEAR_REACH],
                |row| row.get(0),
            )?,
        };
        for id in messages {
            self.execute("DELETE FROM facts WHERE message_id = ? AND author != 'operator'", [&id])?;
            // The facts that the operator wrote stay, but lose the message that they quote.
            self.execute("UPDATE facts SET source = NULL WHERE message_id = ?", [&id])?;
            self.drop_traces_of(&id)?;
        }
        Ok(())
    }

    /// Deletes the exchange that a message began, and the notes drawn from it.
    pub(super) fn drop_traces_of(&self, message_id: &str) -> Result<()> {
        self.execute("DELETE FROM exchanges WHERE message_id = ?", [message_id])?;
        self.execute("DELETE FROM note_sources WHERE message_id = ?", [message_id])?;
        Ok(())
    }

    /// Deletes what is older than `keep_s`, and each exchange that is drawn, summed, an hour old, and not its
    /// viewer's latest.
    pub fn expire(&self, keep_s: i64, now: i64) -> Result<()> {
        let cutoff = now - keep_s;
        self.execute("DELETE FROM viewers WHERE last_seen < ?", [cutoff])?;
        self.execute("DELETE FROM facts WHERE at < ?", [cutoff])?;
        self.execute("DELETE FROM streams WHERE last_active < ?", [cutoff])?;
        let sql = "DELETE FROM exchanges WHERE at < ?1 OR (drawn AND summed AND at < ?2
            AND (viewer IS NULL OR id < (SELECT max(id) FROM exchanges AS later WHERE later.viewer = exchanges.viewer)))";
        self.execute(sql, [cutoff, now - TIMEOUT_REACH])?;
        // Each search looks in every segment of the index, so they are merged into one.
        self.execute("INSERT INTO fact_words (fact_words) VALUES ('optimize')", [])?;
        Ok(())
    }
}
