//! The meanings of facts, which are worked out in the background after the facts are stored.

use anyhow::Result;
use rusqlite::params;

use super::Store;
use crate::domain::{Embedding, ViewerId};

impl Store {
    pub fn has_facts(&self) -> Result<bool> {
        Ok(self.value::<i64>("SELECT id FROM facts LIMIT 1", [])?.is_some())
    }

    pub fn has_facts_of(&self, viewer: &ViewerId) -> Result<bool> {
        let sql = "SELECT 1 FROM facts WHERE viewer = (SELECT id FROM viewers WHERE user_id = ?) LIMIT 1";
        Ok(self.value::<i64>(sql, [&viewer.0])?.is_some())
    }

    /// Drops the vectors of any other encoder, since they cannot be compared with this one's.
    pub fn use_encoder(&self, name: &str) -> Result<()> {
        self.atomically(|store| {
            if store.execute("UPDATE meta SET encoder = ?1 WHERE encoder IS NOT ?1", [name])? > 0 {
                store.execute("UPDATE facts SET vector = NULL WHERE vector IS NOT NULL", [])?;
            }
            Ok(())
        })
    }

    /// Gives up to `most` facts their vectors, the newest first. Returns whether there were any to do.
    pub fn encode_facts(
        &self,
        most: usize,
        encode: impl FnOnce(&[String]) -> Result<Vec<Embedding>>,
    ) -> Result<bool> {
        let sql = "SELECT id, topic, text FROM facts WHERE vector IS NULL ORDER BY id DESC LIMIT ?";
        let facts: Vec<(i64, String, String)> = self.rows(sql, [most as i64], |row| row.try_into())?;
        if facts.is_empty() {
            return Ok(false);
        }
        let texts: Vec<String> = facts.iter().map(|(_, topic, text)| format!("{topic} {text}")).collect();
        let vectors = encode(&texts)?;
        self.atomically(|store| {
            for ((id, _, text), vector) in facts.iter().zip(vectors) {
                // A name may have been erased from the text meanwhile.
                let sql = "UPDATE facts SET vector = ? WHERE id = ? AND text = ?";
                store.execute(sql, params![vector.to_bytes(), id, text])?;
            }
            Ok(true)
        })
    }
}
