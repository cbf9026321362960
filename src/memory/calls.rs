//! The operator's calls to read and correct the memory, shared by the control room and the command line.

use std::io::{BufWriter, Write};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::types::ValueRef;
use rusqlite::{Params, params};
use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::fact_filter::MAX_FACT_CHARS;
use super::facts::MAX_IMPORTANCE;
use super::{Author, NewFact, Store, date};
use crate::domain::Viewer;
use crate::domain::text::one_line;

const LISTED: i64 = 100;
const MAX_NOTES: i64 = 200;
const DATES: [&str; 6] = ["first_seen", "last_seen", "followed", "at", "started", "last_active"];
const VIEWER_COLUMNS: &str = "id AS row, user_id, login, name, first_seen, last_seen, streams, followed, subs, gifts, raids, points, say_as, say_as_by";

#[derive(Serialize)]
struct Export<'a> {
    format: usize,
    viewers: EveryViewer<'a>,
    streams: Vec<Map<String, Value>>,
    notes: Vec<Map<String, Value>>,
    opted_out: usize,
}

/// A list that reads each viewer from the database only as it is written.
struct EveryViewer<'a>(&'a Store);

impl Serialize for EveryViewer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows =
            self.0.rows("SELECT id FROM viewers ORDER BY id", [], |row| row.get(0)).map_err(Error::custom)?;
        let mut list = serializer.serialize_seq(Some(rows.len()))?;
        for row in rows {
            list.serialize_element(&self.0.viewer(row, true).map_err(Error::custom)?)?;
        }
        list.end()
    }
}

fn checked(text: &str) -> Result<String> {
    let text = one_line(text, MAX_FACT_CHARS + 1);
    ensure!(
        (1..=MAX_FACT_CHARS).contains(&text.chars().count()),
        "a fact has 1 to {MAX_FACT_CHARS} characters; write several for more"
    );
    Ok(text)
}

impl Store {
    /// Lists the most recently seen viewers whose names or facts contain `query`.
    pub fn list(&self, query: &str) -> Result<Value> {
        let sql = format!(
            "SELECT {VIEWER_COLUMNS}, (SELECT count(*) FROM facts WHERE viewer = viewers.id AND replaced_by IS NULL) AS facts FROM viewers
             WHERE ?1 = '' OR id IN (SELECT viewer FROM names WHERE instr(name, ?1))
                OR id IN (SELECT viewer FROM facts WHERE replaced_by IS NULL AND (instr(lower(text), ?1) OR instr(text, ?2)))
             ORDER BY last_seen DESC, id DESC LIMIT {LISTED}"
        );
        let mut viewers = self.objects(&sql, [query.trim().to_lowercase(), query.trim().to_owned()])?;
        for viewer in &mut viewers {
            // Someone who has lost their login is still found by it.
            let row = viewer.remove("row").and_then(|row| row.as_i64());
            viewer.insert(
                "last_login".to_owned(),
                self.value::<String>("SELECT coalesce(login, lower(name)) FROM viewers WHERE id = ?", [row])?
                    .into(),
            );
        }
        let total: Option<i64> = self.value("SELECT count(*) FROM viewers", [])?;
        Ok(
            json!({ "viewers": viewers, "total": total, "notes": self.objects("SELECT id, kind, text, at FROM notes ORDER BY id DESC LIMIT ?", [LISTED])? }),
        )
    }

    pub fn show(&self, login: &str) -> Result<Value> {
        let row = self.find(login)?.with_context(|| format!("nothing is remembered of {login}"))?;
        self.viewer(row, false)
    }

    /// Writes everything as JSON, a viewer at a time, so that a large memory takes no more room than a small one.
    pub fn export(&self, out: impl Write) -> Result<()> {
        let _snapshot = self.db.unchecked_transaction()?;
        let export = Export {
            format: super::opening::MIGRATIONS.len(),
            viewers: EveryViewer(self),
            streams: self.objects("SELECT id, started, last_active FROM streams", [])?,
            notes: self.objects("SELECT id, stream, kind, text, at FROM notes", [])?,
            opted_out: self.opted_out()?.len(),
        };
        let mut out = BufWriter::new(out);
        serde_json::to_writer_pretty(&mut out, &export).map_err(std::io::Error::from)?;
        writeln!(out)?;
        Ok(out.flush()?)
    }

    fn viewer(&self, row: i64, everything: bool) -> Result<Value> {
        let mut found = self.objects(&format!("SELECT {VIEWER_COLUMNS} FROM viewers WHERE id = ?"), [row])?;
        found.pop().map_or(Ok(Value::Null), |viewer| self.with_details(viewer, everything))
    }

    pub fn note(&self, login: &str, text: &str, now: i64) -> Result<Value> {
        let fact = NewFact {
            author: Author::Operator,
            topic: String::new(),
            text: checked(text)?,
            keywords: String::new(),
            importance: MAX_IMPORTANCE,
            replaces: None,
        };
        let (row, seen) = self.find_or_create(login, now)?;
        let notes: Option<i64> =
            self.value("SELECT count(*) FROM facts WHERE viewer = ? AND author = 'operator'", [row])?;
        ensure!(notes < Some(MAX_NOTES), "{login} has {MAX_NOTES} notes already; delete some");
        Ok(json!({ "id": self.add_fact(row, &fact, None, now)?, "seen": seen }))
    }

    /// Sets how a viewer's name is pronounced. `None` goes back to the default.
    pub fn say_as(&self, login: &str, spoken: Option<&str>, now: i64) -> Result<Value> {
        let (row, seen) = self.find_or_create(login, now)?;
        self.execute(
            "UPDATE viewers SET say_as = ?1, say_as_by = iif(?1 IS NULL, NULL, 'operator') WHERE id = ?2",
            params![spoken, row],
        )?;
        Ok(json!({ "seen": seen }))
    }

    /// Rewrites a fact, or deletes it if `text` is `None`.
    pub fn edit(&self, id: i64, text: Option<&str>, now: i64) -> Result<Value> {
        self.correct_fact(id, text.map(checked).transpose()?.as_deref(), now).map(|()| json!({ "id": id }))
    }

    pub fn delete_note(&self, id: i64) -> Result<Value> {
        ensure!(
            self.execute("DELETE FROM notes WHERE id = ?", [id])? > 0,
            "there is no summary or claim {id}"
        );
        Ok(json!({ "id": id }))
    }

    /// Returns the viewer's row, and whether they have ever been seen. An unknown login gets a new row.
    fn find_or_create(&self, login: &str, now: i64) -> Result<(i64, bool)> {
        if !Viewer::is_login(login) {
            bail!("give a viewer's login: up to 25 letters, digits and _");
        }
        if let Some(row) = self.find(login)? {
            return Ok((
                row,
                self.value("SELECT user_id IS NOT NULL FROM viewers WHERE id = ?", [row])?
                    .unwrap_or_default(),
            ));
        }
        self.execute(
            "INSERT INTO viewers (login, name, last_seen) VALUES (?1, ?1, ?2)",
            params![login, now],
        )?;
        let row = self.db.last_insert_rowid();
        self.execute("INSERT INTO names VALUES (?, ?)", params![row, login]).map(|_| (row, false))
    }

    /// Adds the viewer's names, facts and latest exchange. `everything` includes replaced facts and older
    /// exchanges too.
    fn with_details(&self, mut viewer: Map<String, Value>, everything: bool) -> Result<Value> {
        let row = viewer.remove("row").and_then(|row| row.as_i64());
        let facts = "SELECT id, text, topic, importance, author, at, source, replaced_by FROM facts WHERE viewer = ? AND (? OR replaced_by IS NULL) ORDER BY id";
        let exchanges =
            "SELECT at, said, reply FROM exchanges WHERE viewer = ? ORDER BY id DESC LIMIT iif(?, -1, 1)";
        let mut viewer = Value::Object(viewer);
        viewer["names"] = self
            .rows("SELECT name FROM names WHERE viewer = ?", [row], |row| row.get::<_, String>(0))?
            .into();
        viewer["facts"] = self.objects(facts, params![row, everything])?.into();
        viewer["exchanges"] = self.objects(exchanges, params![row, everything])?.into();
        Ok(viewer)
    }

    /// Rows as JSON, under their columns' names.
    fn objects(&self, sql: &str, values: impl Params) -> Result<Vec<Map<String, Value>>> {
        self.rows(sql, values, |row| {
            let field = |(at, name): (usize, &str)| {
                let value = match row.get_ref(at)? {
                    ValueRef::Integer(seconds) if DATES.contains(&name) => date(seconds).into(),
                    ValueRef::Integer(number) => number.into(),
                    ValueRef::Text(text) => String::from_utf8_lossy(text).into(),
                    _ => Value::Null,
                };
                Ok((name.to_owned(), value))
            };
            row.as_ref().column_names().enumerate().map(field).collect()
        })
    }
}
