//! Finds what bears on a turn's messages: facts about their authors, and passages of `knowledge/`.

mod indexer;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

pub use self::indexer::Indexer;
use crate::domain::text::{opens_a_question, plain_words, stems};
use crate::domain::{Embedding, Query};
use crate::knowledge::Index;
use crate::support::lock;
use crate::text_models::Encoder;

/// A turn waits only briefly, so the messages that are not encoded by then are looked up by their words.
const ENCODING_TIME: Duration = Duration::from_millis(50);
const ENCODED_AT_ONCE: usize = 4;
const MAX_ENCODED_CHARS: usize = 200;

/// The indexer fills it in, as the encoder and the index become ready.
#[derive(Clone, Default)]
pub struct Searcher(Arc<Mutex<Ready>>);

#[derive(Default)]
struct Ready {
    encoder: Option<Encoder>,
    knowledge: Option<Index>,
    /// The last batch's meanings. A batch is looked up when it is read ahead, and again when its turn starts.
    meanings: HashMap<String, Embedding>,
}

impl Searcher {
    /// Works out the meanings of these texts for `query` and `passages`, as far as there is time.
    pub fn encode(&self, texts: &[&str]) -> Result<()> {
        let Ready { encoder: Some(encoder), meanings, .. } = &mut *lock(&self.0) else { return Ok(()) };
        meanings.retain(|text, _| texts.contains(&text.as_str()));
        let mut new = Vec::new();
        for text in texts {
            // "When do you stream?" has a meaning, though all its words are common.
            let has_a_meaning = !stems(text).is_empty() || opens_a_question(&plain_words(text));
            if has_a_meaning && !meanings.contains_key(*text) && !new.contains(text) {
                new.push(*text);
            }
        }
        let started = Instant::now();
        for batch in new.chunks(ENCODED_AT_ONCE).take_while(|_| started.elapsed() < ENCODING_TIME) {
            let starts: Vec<String> =
                batch.iter().map(|text| text.chars().take(MAX_ENCODED_CHARS).collect()).collect();
            meanings.extend(batch.iter().map(ToString::to_string).zip(encoder.encode(&starts)?));
        }
        Ok(())
    }

    pub fn query(&self, text: &str) -> Query {
        Query { text: text.to_owned(), meaning: lock(&self.0).meanings.get(text).cloned() }
    }

    /// Leaves out the texts for which there are none.
    pub fn passages(&self, texts: &[String]) -> Result<BTreeMap<String, Vec<String>>> {
        let mut found = BTreeMap::new();
        for text in texts {
            let query = self.query(text);
            if let Some(index) = &lock(&self.0).knowledge {
                found.insert(text.clone(), index.search(&query)?);
            }
        }
        found.retain(|_, passages| !passages.is_empty());
        Ok(found)
    }

    pub fn forget_messages(&self) {
        lock(&self.0).meanings.clear();
    }
}
