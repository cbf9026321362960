//! Stores facts about a viewer. A new fact may replace an old one, but never overrules the operator.

use anyhow::{Context, Result};
use rusqlite::params;

use super::{Store, fact_filter};
use crate::domain::text::plain_words;
use crate::support::digest;

/// Past this many facts, the least important are deleted. Those that the operator wrote are exempt.
const MAX_PER_VIEWER: i64 = 60;
pub const MAX_IMPORTANCE: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Model,
    /// The viewer's own words, kept as they wrote them.
    Viewer,
    Operator,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NewFact {
    pub author: Author,
    /// A viewer has one fact on each topic. It is empty if the fact has no topic.
    pub topic: String,
    pub text: String,
    /// Other words by which it may be asked about.
    pub keywords: String,
    pub importance: u8,
    /// The id of the fact that this one contradicts, according to the model.
    pub replaces: Option<i64>,
}

/// A text's words as the search index holds them: each is prefixed with the viewer's row.
pub(super) fn scoped_words(viewer: i64, text: &str) -> Vec<String> {
    fact_filter::content_words(text).iter().map(|word| format!("{viewer}x{word}")).collect()
}

/// Hashes of a fact's topic and word stems, by which a deleted fact is recognised without keeping its text.
fn digests(topic: &str, text: &str) -> Vec<String> {
    let topic = (!topic.is_empty()).then(|| format!("topic {topic}"));
    topic.into_iter().chain(fact_filter::stems(text)).map(|part| format!("{:x}", digest(&part))).collect()
}

impl Store {
    /// `source` is the message's id and text. Returns the new fact's id, or `None` if it is already known
    /// or goes against a note or correction by the operator.
    pub fn add_fact(
        &self,
        viewer: i64,
        fact: &NewFact,
        source: Option<(&str, &str)>,
        now: i64,
    ) -> Result<Option<i64>> {
        let mut replaced = Vec::new();
        if fact.author != Author::Operator {
            let sql = "SELECT id, topic, text, author = 'operator' FROM facts WHERE viewer = ? AND replaced_by IS NULL";
            let known: Vec<(i64, String, String, bool)> = self.rows(sql, [viewer], |row| row.try_into())?;
            let stems = fact_filter::stems(&fact.text);
            for (id, topic, text, by_operator) in known {
                let contradicts = fact.replaces == Some(id) || (!topic.is_empty() && topic == fact.topic);
                // A note has no topic, so any subject in common is taken as a contradiction.
                if by_operator
                    && (contradicts || fact_filter::stems(&text).iter().any(|stem| stems.contains(stem)))
                {
                    return Ok(None);
                }
                if plain_words(&text) == plain_words(&fact.text) {
                    return self.execute("UPDATE facts SET at = ? WHERE id = ?", [now, id]).map(|_| None);
                }
                if contradicts {
                    replaced.push(id);
                }
            }
            if self.repeats_a_corrected_fact(viewer, fact)? {
                return Ok(None);
            }
        }
        let author = format!("{:?}", fact.author).to_lowercase();
        let sql = "INSERT INTO facts (viewer, topic, text, importance, author, at, message_id, source) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id";
        let id = self.value(
            sql,
            params![
                viewer,
                fact.topic,
                fact.text,
                fact.importance,
                author,
                now,
                source.map(|(id, _)| id),
                source.map(|(_, text)| text)
            ],
        )?;
        self.index(id.context("no id")?, viewer, &format!("{} {} {}", fact.topic, fact.text, fact.keywords))?;
        for old in replaced {
            self.execute("UPDATE facts SET replaced_by = ? WHERE id = ?", params![id, old])?;
        }
        let surplus =
            "DELETE FROM facts WHERE id IN (SELECT id FROM facts WHERE viewer = ? AND author != 'operator'
            ORDER BY replaced_by IS NULL DESC, importance DESC, at DESC LIMIT -1 OFFSET ?)";
        self.execute(surplus, [viewer, MAX_PER_VIEWER])?;
        Ok(id)
    }

    /// The operator rewrites a fact, or with no text deletes it. Either way the old version cannot come back.
    pub(super) fn correct_fact(&self, id: i64, text: Option<&str>, now: i64) -> Result<()> {
        let found = self.rows(
            "SELECT viewer, topic, text, message_id FROM facts WHERE id = ? AND replaced_by IS NULL",
            [id],
            |row| row.try_into(),
        )?;
        let (viewer, topic, old, message): (i64, String, String, Option<String>) =
            found
                .into_iter()
                .next()
                .with_context(|| format!("there is no fact {id}; `antenne memory show LOGIN` lists them"))?;
        self.execute("INSERT INTO struck VALUES (?, ?)", params![viewer, digests(&topic, &old).join(" ")])?;
        if let Some(message) = &message {
            self.drop_traces_of(message)?;
        }
        let with_those_it_replaced = "WITH RECURSIVE older(id) AS (SELECT id FROM facts WHERE replaced_by = ?1 UNION SELECT facts.id FROM facts JOIN older ON facts.replaced_by = older.id)
            DELETE FROM facts WHERE id IN older OR (id = ?1 AND ?2)";
        self.execute(with_those_it_replaced, params![id, text.is_none()])?;
        let Some(text) = text else { return Ok(()) };
        self.execute(
            "UPDATE facts SET text = ?, author = 'operator', importance = ?, at = ? WHERE id = ?",
            params![text, MAX_IMPORTANCE, now, id],
        )?;
        self.index(id, viewer, &format!("{topic} {text}"))
    }

    /// Whether a viewer's message overlaps a fact that the operator corrected, and so must not be recalled.
    pub(super) fn goes_against_a_correction(&self, viewer: i64, said: &str) -> Result<bool> {
        let said = digests("", said);
        let struck: Vec<String> =
            self.rows("SELECT digests FROM struck WHERE viewer = ?", [viewer], |row| row.get(0))?;
        Ok(struck
            .iter()
            .flat_map(|digests| digests.split(' '))
            .any(|digest| said.iter().any(|own| own == digest)))
    }

    fn repeats_a_corrected_fact(&self, viewer: i64, fact: &NewFact) -> Result<bool> {
        let new = digests(&fact.topic, &fact.text);
        let repeats = |old: &String| {
            let shared = new.iter().filter(|digest| old.split(' ').any(|old| old == *digest)).count();
            let same_topic = !fact.topic.is_empty() && old.starts_with(&new[0]);
            same_topic
                || (shared > 0 && 2 * shared >= (new.len().min(old.split(' ').count())).saturating_sub(1))
        };
        Ok(self
            .rows("SELECT digests FROM struck WHERE viewer = ?", [viewer], |row| row.get(0))?
            .iter()
            .any(repeats))
    }

    pub(super) fn index(&self, fact: i64, viewer: i64, text: &str) -> Result<()> {
        self.execute(
            "INSERT OR REPLACE INTO fact_words (rowid, words) VALUES (?, ?)",
            params![fact, scoped_words(viewer, text).join(" ")],
        )?;
        Ok(())
    }
}
