//! An index of the channel's `knowledge/` folder, in SQLite. It holds nothing that the files do not, so it is made anew
//! whenever it cannot be used.

mod folder;
mod passages;
mod search;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, params};

use self::folder::ListedFile;
pub use self::folder::Listing;
use self::search::Signs;
use crate::domain::Embedding;
use crate::domain::text::stems;
use crate::support::lock;

const FILE: &str = "knowledge.sqlite";
/// To be raised when the tables or the way of cutting passages change.
const FORMAT: i32 = 1;
const TABLES: &str = "
    CREATE TABLE files (name TEXT PRIMARY KEY, stamp TEXT NOT NULL);
    CREATE TABLE passages (id INTEGER PRIMARY KEY AUTOINCREMENT, file TEXT NOT NULL, text TEXT NOT NULL, vector BLOB);
    CREATE INDEX passages_by_file ON passages (file);
    CREATE INDEX passages_without_vector ON passages (id) WHERE vector IS NULL;
    CREATE VIRTUAL TABLE stems USING fts5 (words, content = '', contentless_delete = 1, tokenize = ascii, detail = none);
    CREATE TRIGGER stems_follow_passages AFTER DELETE ON passages BEGIN DELETE FROM stems WHERE rowid = old.id; END;
    CREATE TABLE encoder (name TEXT);
    INSERT INTO encoder VALUES (NULL);";

pub struct Index {
    db: Connection,
    path: PathBuf,
    /// Shared by every connection to the index.
    signs: Arc<Mutex<Signs>>,
}

impl Index {
    pub fn open(data_folder: &Path) -> Result<Self> {
        let path = data_folder.join(FILE);
        let open = || {
            let index = Self { db: connect(&path)?, path: path.clone(), signs: Arc::default() };
            let format: i32 = index.db.query_row("PRAGMA user_version", [], |row| row.get(0))?;
            if format == 0 {
                index.db.execute_batch(&format!("BEGIN; {TABLES} PRAGMA user_version = {FORMAT}; COMMIT"))?;
            }
            ensure!(format == 0 || format == FORMAT, "it is of another format");
            index.load_signs()?;
            Ok(index)
        };
        let afresh = |_: anyhow::Error| {
            Self::delete(data_folder);
            open()
        };
        open().or_else(afresh).with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn delete(data_folder: &Path) {
        for ending in ["", "-wal", "-shm"] {
            let _absent = std::fs::remove_file(data_folder.join(format!("{FILE}{ending}")));
        }
    }

    /// Opens a second connection, so that searching never waits for indexing.
    pub fn second_connection(&self) -> Result<Self> {
        Ok(Self { db: connect(&self.path)?, path: self.path.clone(), signs: self.signs.clone() })
    }

    /// Brings the index in line with the folder. Returns what is wrong with any file that is left out.
    pub fn follow(&self, listing: &Listing) -> Result<Vec<String>> {
        let mut faults = listing.left_out.clone();
        let mut indexed: HashMap<String, String> =
            HashMap::from_iter(self.rows("SELECT name, stamp FROM files", [], |row| row.try_into())?);
        let mut has_changed = false;
        for file in &listing.files {
            if indexed.remove(&file.name).as_ref() == Some(&file.stamp) {
                continue;
            }
            has_changed = true;
            match file.read() {
                Ok(text) => self.replace(file, passages::cut(&file.title(), &text, file.is_markdown()))?,
                Err(error) => {
                    faults.push(format!("{}: {error}", file.name));
                    self.remove(&file.name)?;
                }
            }
        }
        for gone in indexed.keys() {
            self.remove(gone)?;
        }
        if has_changed || !indexed.is_empty() {
            self.load_signs()?;
        }
        Ok(faults)
    }

    /// Drops the vectors of any other encoder, since they cannot be compared with this one's.
    pub fn use_encoder(&self, name: &str) -> Result<()> {
        let transaction = self.db.unchecked_transaction()?;
        if self.db.execute("UPDATE encoder SET name = ?1 WHERE name IS NOT ?1", [name])? > 0 {
            self.db.execute("UPDATE passages SET vector = NULL WHERE vector IS NOT NULL", [])?;
            *lock(&self.signs) = Signs::default();
        }
        Ok(transaction.commit()?)
    }

    /// Gives up to `most` passages their vectors, the newest first. Returns whether there were any to do.
    pub fn encode_passages(
        &self,
        most: usize,
        encode: impl FnOnce(&[String]) -> Result<Vec<Embedding>>,
    ) -> Result<bool> {
        let sql = "SELECT id, text FROM passages WHERE vector IS NULL ORDER BY id DESC LIMIT ?";
        let (ids, texts): (Vec<i64>, Vec<String>) =
            self.rows::<(i64, String)>(sql, [most as i64], |row| row.try_into())?.into_iter().unzip();
        if ids.is_empty() {
            return Ok(false);
        }
        let vectors = encode(&texts)?;
        let transaction = self.db.unchecked_transaction()?;
        for (id, vector) in ids.into_iter().zip(vectors) {
            let mut update = self.db.prepare_cached("UPDATE passages SET vector = ? WHERE id = ?")?;
            update.execute(params![vector.to_bytes(), id])?;
            lock(&self.signs).add(id, &vector);
        }
        transaction.commit()?;
        Ok(true)
    }

    /// A passage that has not changed keeps its vector, so that a small edit of a large file costs little.
    fn replace(&self, file: &ListedFile, mut passages: Vec<String>) -> Result<()> {
        let transaction = self.db.unchecked_transaction()?;
        passages.sort_unstable();
        passages.dedup();
        let mut is_new = vec![true; passages.len()];
        let place = |row: &rusqlite::Row| Ok((row.get(0)?, passages.binary_search(&row.get(1)?)));
        for (id, place) in
            self.rows::<(i64, _)>("SELECT id, text FROM passages WHERE file = ?", [&file.name], place)?
        {
            match place {
                Ok(at) => is_new[at] = false,
                Err(_) => drop(self.db.prepare_cached("DELETE FROM passages WHERE id = ?")?.execute([id])?),
            }
        }
        for (text, _) in passages.iter().zip(is_new).filter(|(_, is_new)| *is_new) {
            let id = self
                .db
                .prepare_cached("INSERT INTO passages (file, text) VALUES (?, ?)")?
                .insert([&file.name, text])?;
            let mut index = self.db.prepare_cached("INSERT INTO stems (rowid, words) VALUES (?, ?)")?;
            index.execute(params![id, stems(text).join(" ")])?;
        }
        self.db.execute("INSERT OR REPLACE INTO files VALUES (?, ?)", [&file.name, &file.stamp])?;
        Ok(transaction.commit()?)
    }

    fn remove(&self, name: &str) -> Result<()> {
        let transaction = self.db.unchecked_transaction()?;
        self.db.execute("DELETE FROM passages WHERE file = ?", [name])?;
        self.db.execute("DELETE FROM files WHERE name = ?", [name])?;
        Ok(transaction.commit()?)
    }

    fn load_signs(&self) -> Result<()> {
        let mut signs = Signs::default();
        self.rows("SELECT id, vector FROM passages WHERE vector IS NOT NULL", [], |row| {
            signs.add(row.get(0)?, &Embedding::from_bytes(&row.get::<_, Vec<u8>>(1)?));
            Ok(())
        })?;
        *lock(&self.signs) = signs;
        Ok(())
    }

    fn rows<T>(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.db.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }
}

fn connect(path: &Path) -> Result<Connection> {
    let db = Connection::open(path)?;
    db.busy_timeout(Duration::from_secs(5))?;
    // What the operator takes out of a file is not to linger in its index.
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON")?;
    Ok(db)
}
