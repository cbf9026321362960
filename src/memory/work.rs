//! Background work for the model: extracting facts from a message, and summarising a stretch of the show.
//! Pending work is stored in the database, so it outlives a restart and is erased along with its source.

use anyhow::Result;
use rusqlite::params;
use serde_json::{Value, json};

use super::facts::MAX_IMPORTANCE;
use super::{Author, NewFact, Run, Store, fact_filter};
use crate::domain::text::{object_in, one_line, plain_words};

const FACTS_PER_MESSAGE: usize = 3;
const EXCHANGES_PER_SUMMARY: usize = 10;
/// A shorter stretch is summed up once the show has been quiet for this long.
const QUIET_S: i64 = 180;
const CLAIMS_PER_SUMMARY: usize = 3;
const MAX_NOTE_CHARS: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Exchange {
    id: i64,
    viewer: Option<i64>,
    stream: i64,
    run: i64,
    at: i64,
    message_id: Option<String>,
    said: String,
    reply: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MemoryTask {
    Draw { exchange: Exchange, known: Vec<(i64, String, String)> },
    SumUp(Vec<Exchange>),
}

impl MemoryTask {
    /// An id that is the same each time the job comes up. Only one summary is due at a time, so all
    /// summaries share one id.
    pub fn id(&self) -> i64 {
        match self {
            Self::Draw { exchange, .. } => exchange.id,
            Self::SumUp(_) => -1,
        }
    }

    /// The prompt's file name, and the values to fill it with. No viewer's name is among them.
    pub fn prompt(&self) -> (&'static str, Value) {
        match self {
            Self::Draw { exchange, known } => {
                let known =
                    known.iter().map(|(id, topic, text)| json!({ "id": id, "topic": topic, "text": text }));
                ("facts.md", json!({ "said": exchange.said, "known": known.collect::<Vec<_>>() }))
            }
            Self::SumUp(exchanges) => {
                let lines = (1..).zip(exchanges).map(|(number, exchange)| json!({ "number": number, "said": exchange.said, "reply": exchange.reply }));
                ("summary.md", json!({ "lines": lines.collect::<Vec<_>>() }))
            }
        }
    }
}

fn text_of(value: &Value, max_chars: usize) -> String {
    let joined =
        value.as_array().map(|words| words.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "));
    one_line(joined.as_deref().or(value.as_str()).unwrap_or_default(), max_chars)
}

fn fact_in(item: &Value) -> NewFact {
    NewFact {
        author: Author::Model,
        topic: plain_words(&text_of(&item["topic"], 40)).join(" "),
        text: text_of(item.get("fact").unwrap_or(item), fact_filter::MAX_FACT_CHARS + 1),
        keywords: text_of(&item["keywords"], 200),
        importance: item["importance"].as_u64().unwrap_or(2).clamp(1, MAX_IMPORTANCE.into()) as u8,
        replaces: item["replaces"].as_i64(),
    }
}

impl Store {
    /// `put_off` are the ids of jobs to leave for later.
    pub fn next_job(&self, run: Run, now: i64, put_off: &[i64]) -> Result<Option<MemoryTask>> {
        let ids: Vec<String> = put_off.iter().map(i64::to_string).collect();
        if let Some(exchange) =
            self.exchanges(&format!("NOT drawn AND id NOT IN ({})", ids.join(",")), 1)?.pop()
        {
            let known = self.rows("SELECT id, topic, text FROM facts WHERE viewer = ? AND replaced_by IS NULL ORDER BY id DESC LIMIT 30", [exchange.viewer], |row| row.try_into())?;
            return Ok(Some(MemoryTask::Draw { exchange, known }));
        }
        let mut stretch = self.exchanges("NOT summed", EXCHANGES_PER_SUMMARY)?;
        let first = stretch.first().map(|first| (first.stream, first.run));
        let found = stretch.len();
        stretch.retain(|exchange| Some((exchange.stream, exchange.run)) == first);
        let is_over = stretch.last().is_some_and(|last| last.run != run.number || now - last.at >= QUIET_S);
        let is_due = is_over || found == EXCHANGES_PER_SUMMARY || stretch.len() < found;
        let job = MemoryTask::SumUp(stretch);
        Ok((is_due && !put_off.contains(&job.id())).then_some(job))
    }

    /// Stores what is usable in the model's `reply`, which may be anything. `is_safe` says whether a text
    /// may be said on air.
    pub fn finish(
        &self,
        job: &MemoryTask,
        reply: &str,
        is_safe: &dyn Fn(&str) -> bool,
        now: i64,
    ) -> Result<()> {
        let answer = object_in(reply).unwrap_or_default();
        match job {
            MemoryTask::Draw { exchange, .. } => {
                self.execute("UPDATE exchanges SET drawn = true WHERE id = ?", [exchange.id])?;
                self.extract_facts(exchange, &answer, is_safe, now)
            }
            MemoryTask::SumUp(exchanges) => self.sum_up(exchanges, &answer, is_safe),
        }
    }

    /// For a job that the model failed: stores the facts that can be found without it, and leaves the job pending.
    pub fn finish_in_part(&self, job: &MemoryTask, is_safe: &dyn Fn(&str) -> bool, now: i64) -> Result<()> {
        let MemoryTask::Draw { exchange, .. } = job else { return Ok(()) };
        self.extract_facts(exchange, &Value::Null, is_safe, now)
    }

    /// An exchange may be erased while the model works on it.
    fn still_exists(&self, exchange: &Exchange) -> Result<bool> {
        Ok(self.value::<bool>("SELECT true FROM exchanges WHERE id = ?", [exchange.id])?.is_some())
    }

    fn extract_facts(
        &self,
        exchange: &Exchange,
        answer: &Value,
        is_safe: &dyn Fn(&str) -> bool,
        now: i64,
    ) -> Result<()> {
        if !self.still_exists(exchange)? {
            return Ok(());
        }
        let (Some(viewer), Some(message_id)) = (exchange.viewer, &exchange.message_id) else { return Ok(()) };
        let facts = answer["facts"].as_array().map_or_else(
            || fact_filter::own_words(&exchange.said),
            |items| items.iter().map(fact_in).collect(),
        );
        let own_names: Vec<String> =
            self.rows("SELECT name FROM names WHERE viewer = ?", [viewer], |row| row.get(0))?;
        let is_viewer = |login: &str| {
            self.value::<bool>("SELECT true FROM viewers WHERE login = ?", [login])
                .is_ok_and(|found| found.is_some())
        };
        let sound = |fact: &&NewFact| {
            is_safe(&fact.text) && fact_filter::is_sound(&fact.text, &exchange.said, &own_names, is_viewer)
        };
        for fact in facts.iter().filter(sound).take(FACTS_PER_MESSAGE) {
            self.add_fact(viewer, fact, Some((message_id, &exchange.said)), now)?;
        }
        Ok(())
    }

    fn sum_up(&self, exchanges: &[Exchange], answer: &Value, is_safe: &dyn Fn(&str) -> bool) -> Result<()> {
        for exchange in exchanges {
            // One of them was erased meanwhile. The others are summed up again without it.
            if !self.still_exists(exchange)? {
                return Ok(());
            }
        }
        let usable = |text: &String| !text.is_empty() && is_safe(text) && fact_filter::may_keep(text);
        let claims = answer["claims"].as_array().into_iter().flatten().filter_map(|claim| {
            let from = exchanges.get((claim["line"].as_u64()? as usize).checked_sub(1)?)?;
            let grounded = |text: &String| {
                fact_filter::stems(text).iter().any(|stem| fact_filter::stems(&from.reply).contains(stem))
            };
            Some(text_of(&claim["claim"], MAX_NOTE_CHARS))
                .filter(usable)
                .filter(grounded)
                .map(|text| (text, from))
        });
        for (text, from) in claims.take(CLAIMS_PER_SUMMARY) {
            self.add_note("claim", &text, std::slice::from_ref(from))?;
        }
        match Some(text_of(&answer["summary"], MAX_NOTE_CHARS)).filter(usable) {
            Some(summary) => self.add_note("summary", &summary, exchanges)?,
            // With no summary, the longest speech stands for the stretch.
            None => {
                let longest = exchanges
                    .iter()
                    .filter(|exchange| usable(&exchange.reply))
                    .max_by_key(|exchange| exchange.reply.len());
                if let Some(from) = longest {
                    let text = one_line(&from.reply, MAX_NOTE_CHARS);
                    self.add_note("summary", &text, std::slice::from_ref(from))?;
                }
            }
        }
        for exchange in exchanges {
            self.execute("UPDATE exchanges SET summed = true WHERE id = ?", [exchange.id])?;
        }
        Ok(())
    }

    fn add_note(&self, kind: &str, text: &str, sources: &[Exchange]) -> Result<()> {
        let Some(last) = sources.last() else { return Ok(()) };
        let note: Option<i64> = self.value(
            "INSERT INTO notes (stream, kind, text, at) VALUES (?, ?, ?, ?) RETURNING id",
            params![last.stream, kind, text, last.at],
        )?;
        for source in sources.iter().filter(|source| source.viewer.is_some()) {
            self.execute(
                "INSERT INTO note_sources VALUES (?, ?, ?, ?)",
                params![note, source.viewer, source.message_id, source.at],
            )?;
        }
        Ok(())
    }

    fn exchanges(&self, condition: &str, limit: usize) -> Result<Vec<Exchange>> {
        let sql = format!(
            "SELECT id, viewer, stream, run, at, message_id, said, reply FROM exchanges WHERE {condition} ORDER BY id LIMIT {limit}"
        );
        self.rows(&sql, [], |row| {
            let (id, viewer, stream, run, at, message_id, said, reply) = row.try_into()?;
            Ok(Exchange { id, viewer, stream, run, at, message_id, said, reply })
        })
    }
}
