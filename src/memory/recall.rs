//! Reads the memory for a prompt: what is known of the viewers in a batch, and the past that every turn sees.

use std::collections::HashMap;

use anyhow::Result;

use super::facts::scoped_words;
use super::{DAY, Run, Store, date, fact_filter};
use crate::domain::text::plain_words;
use crate::domain::words;
use crate::domain::{Embedding, Fact, LastExchange, MessageId, Past, Query, Recollection, Viewer, ViewerId};

const FACTS_EACH: usize = 3;
/// A long message is searched by its first words.
const MAX_WORDS: usize = 12;
/// One word in common outweighs any age and importance.
const PER_WORD: f64 = 4.0;
/// Facts on a message's subject are about 0.2 more similar to it than others, which outweighs them too.
const PER_SIMILARITY: f64 = 25.0;
/// A fact that is this similar to a message is on its subject.
const RELATED: f64 = 0.33;
const PER_IMPORTANCE: f64 = 0.5;
/// A fact this old counts half as recent as today's.
const HALF_LIFE_DAYS: f64 = 30.0;
const PAST_STREAMS: i64 = 2;
const PAST_SENTENCES: usize = 4;
const PAST_CLAIMS: i64 = 8;

impl Store {
    /// `batch` is each viewer with what they wrote. Viewers of whom nothing is known are left out.
    pub fn recall(&self, batch: &[(ViewerId, Query)], run: Run, now: i64) -> Result<Vec<Recollection>> {
        // One snapshot, and one round of locks instead of one for each query.
        let _snapshot = self.db.unchecked_transaction()?;
        batch
            .iter()
            .filter_map(|(viewer, query)| self.recollect(viewer, query, run, now).transpose())
            .collect()
    }

    fn recollect(
        &self,
        viewer: &ViewerId,
        query: &Query,
        run: Run,
        now: i64,
    ) -> Result<Option<Recollection>> {
        let sql =
            "SELECT id, first_run < ? OR streams > 1, streams, subs, raids FROM viewers WHERE user_id = ?";
        let Some((row, regular, streams, subs, raids)) =
            self.rows(sql, rusqlite::params![run.number, viewer.0], |row| row.try_into())?.pop()
        else {
            return Ok(None);
        };
        let facts = self.best_facts(row, query, now)?;
        let sql = "SELECT message_id, said, reply, run = ? FROM exchanges WHERE viewer = ? ORDER BY id DESC LIMIT 1";
        let mut last = self
            .rows(sql, [run.number, row], |row| {
                Ok(LastExchange {
                    message: MessageId(row.get(0)?),
                    said: row.get(1)?,
                    reply: row.get(2)?,
                    this_run: row.get(3)?,
                })
            })?
            .pop();
        if let Some(LastExchange { said, .. }) = &last {
            let disputed = |fact: &Fact| {
                fact.certain
                    && fact_filter::stems(&fact.text)
                        .iter()
                        .any(|stem| fact_filter::stems(said).contains(stem))
            };
            if facts.iter().any(disputed) || self.goes_against_a_correction(row, said)? {
                last = None;
            }
        }
        Ok((regular || !facts.is_empty() || last.is_some()).then(|| Recollection {
            viewer: viewer.clone(),
            regular,
            streams,
            subs,
            raids,
            facts,
            last,
        }))
    }

    fn best_facts(&self, viewer: i64, query: &Query, now: i64) -> Result<Vec<Fact>> {
        let sql = "SELECT id, importance, author = 'operator', at FROM facts WHERE viewer = ? AND replaced_by IS NULL";
        let facts: Vec<(i64, u8, bool, i64)> = self.rows(sql, [viewer], |row| row.try_into())?;
        let shared_words = if facts.len() > 1 { self.matches(viewer, &query.text)? } else { HashMap::new() };
        let similarities = self.similarities(viewer, query)?;
        let similarity = |id: i64| similarities.get(&id).copied().unwrap_or_default();
        let score = |&(id, importance, certain, at): &(i64, u8, bool, i64)| {
            let recency = 0.5f64.powf((now - at).max(0) as f64 / DAY as f64 / HALF_LIFE_DAYS);
            PER_WORD * shared_words.get(&id).map_or(0.0, |words| *words as f64)
                + PER_SIMILARITY * similarity(id)
                + PER_IMPORTANCE * f64::from(importance)
                + recency
                + f64::from(certain)
        };
        let mut ranked: Vec<_> = facts.iter().map(|fact| (score(fact), fact)).collect();
        ranked.sort_by(|(a, first), (b, second)| b.total_cmp(a).then(second.0.cmp(&first.0)));
        let read = |(_, &(id, _, certain, at)): (f64, &(i64, u8, bool, i64))| {
            Ok(Fact {
                id,
                certain,
                days_old: (now - at).max(0) / DAY,
                is_related: similarity(id) >= RELATED,
                text: self.value("SELECT text FROM facts WHERE id = ?", [id])?.unwrap_or_default(),
            })
        };
        ranked.into_iter().take(FACTS_EACH).map(read).collect()
    }

    fn similarities(&self, viewer: i64, query: &Query) -> Result<HashMap<i64, f64>> {
        let Some(meaning) = &query.meaning else { return Ok(HashMap::new()) };
        let sql =
            "SELECT id, vector FROM facts WHERE viewer = ? AND replaced_by IS NULL AND vector IS NOT NULL";
        let similarity = |vector: Vec<u8>| f64::from(meaning.similarity(&Embedding::from_bytes(&vector)));
        Ok(HashMap::from_iter(self.rows(sql, [viewer], |row| Ok((row.get(0)?, similarity(row.get(1)?))))?))
    }

    /// The facts that share words with `text`, and how many. One search costs far less than one for each word.
    fn matches(&self, viewer: i64, text: &str) -> Result<HashMap<i64, usize>> {
        let mut words = scoped_words(viewer, text);
        words.truncate(MAX_WORDS);
        if words.is_empty() {
            return Ok(HashMap::new());
        }
        let query = format!("\"{}\"", words.join("\" OR \""));
        let shared = |indexed: String| {
            words
                .iter()
                .filter(|word| indexed.split(' ').any(|own| own.starts_with(*word) || word.starts_with(own)))
                .count()
                .max(1)
        };
        let sql = "SELECT rowid, words FROM fact_words WHERE fact_words MATCH ?";
        Ok(HashMap::from_iter(self.rows(sql, [query], |row| Ok((row.get(0)?, shared(row.get(1)?))))?))
    }

    /// Returns past summaries, claims and pronunciations. Notes newer than `before` are left out, so that
    /// the start of the prompt does not change with each new one.
    pub fn past(&self, before: i64) -> Result<Past> {
        let sql = "SELECT stream, (SELECT started FROM streams WHERE id = stream) FROM notes WHERE kind = 'summary' AND at <= ? GROUP BY stream ORDER BY stream DESC LIMIT ?";
        let mut streams = Vec::new();
        for (stream, started) in
            self.rows::<(i64, i64)>(sql, [before, PAST_STREAMS], |row| row.try_into())?.into_iter().rev()
        {
            let sentences: Vec<String> = self.rows(
                "SELECT text FROM notes WHERE stream = ? AND kind = 'summary' AND at <= ? ORDER BY id",
                [stream, before],
                |row| row.get(0),
            )?;
            let spread = sentences.iter().step_by(sentences.len().div_ceil(PAST_SENTENCES).max(1));
            streams.push((
                date(started).chars().take(10).collect(),
                spread.cloned().collect::<Vec<_>>().join(" "),
            ));
        }
        let claims = self.rows(
            "SELECT text FROM notes WHERE kind = 'claim' AND at <= ? ORDER BY id DESC LIMIT ?",
            [before, PAST_CLAIMS],
            |row| row.get(0),
        )?;
        let sql = "SELECT coalesce(user_id, ''), coalesce(login, ''), iif(login IS NULL, '', name), say_as FROM viewers WHERE say_as IS NOT NULL";
        let pronounced = self.rows(sql, [], |row| {
            Ok(Viewer {
                id: ViewerId(row.get(0)?),
                login: row.get(1)?,
                name: row.get(2)?,
                say_as: row.get(3)?,
            })
        })?;
        let sql = "SELECT text FROM notes WHERE kind = 'claim' AND at <= ?1
            AND stream = (SELECT max(stream) FROM notes WHERE at <= ?1) ORDER BY id DESC";
        let mut promises: Vec<String> = self.rows(sql, [before], |row| row.get(0))?;
        promises.retain(|claim| words::list("asks.promise").starts_in(&plain_words(claim)));
        Ok(Past { streams, claims, promises, pronounced })
    }
}
