//! Finds the passages that bear on a message. A few candidates come from its words and its meaning, and only those are
//! read and scored, so that the work hardly grows with the folder.

use std::collections::{BTreeSet, BinaryHeap};

use anyhow::Result;

use super::Index;
use crate::domain::text::{is_a_question, stems};
use crate::domain::{Embedding, Query};
use crate::support::lock;

const MAX_STEMS: usize = 10;
/// A word that is in more passages than this does not point to any of them.
const RARE: usize = 12;
const NEAREST: usize = 24;
const MAX_FOUND: usize = 2;
/// What sharing all of a message's words adds to a passage's similarity. Sharing half of them adds a quarter of it.
const FOR_THE_WORDS: f32 = 0.2;
/// The score that a passage needs to be given with a question.
const ENOUGH: f32 = 0.24;
/// In a large folder something always resembles a message by chance, so a passage must also stand this far above the
/// last of the nearest, unless its score is `SURE`.
const ABOVE_CHANCE: f32 = 0.1;
const SURE: f32 = 0.5;
/// A message that asks nothing, or has only common words, seldom needs a passage, so it takes this much more.
const UNASKED: f32 = 0.14;
/// With no meaning to go by, a passage must share this much of a message's words.
const ENOUGH_WORDS: f32 = 0.45;
/// A second passage is given only if it is nearly as good as the first.
const CLOSE: f32 = 0.1;

struct Candidate {
    text: String,
    share_of_words: f32,
    /// `None` until both the message and the passage have been encoded.
    similarity: Option<f32>,
}

/// The signs of every passage's vector, in memory. They take an eighth of the room, and tell which vectors to read.
#[derive(Default)]
pub(super) struct Signs {
    ids: Vec<i64>,
    blocks: Vec<Block>,
}

/// The signs of 384 numbers, which is a whole vector of the usual encoders.
type Block = [u64; 6];

fn blocks(vector: &Embedding) -> Vec<Block> {
    let signs = Vec::from_iter(vector.signs());
    signs.chunks(6).map(|part| std::array::from_fn(|at| part.get(at).copied().unwrap_or(0))).collect()
}

/// Written out, since a loop here makes a search of a large folder several times slower.
fn distance(a: &Block, b: &Block) -> u32 {
    let bits = |at: usize| (a[at] ^ b[at]).count_ones();
    bits(0) + bits(1) + bits(2) + bits(3) + bits(4) + bits(5)
}

impl Signs {
    pub fn add(&mut self, id: i64, vector: &Embedding) {
        self.ids.push(id);
        self.blocks.extend(blocks(vector));
    }

    fn nearest(&self, meaning: &Embedding) -> Vec<i64> {
        let wanted = blocks(meaning);
        let mut nearest = BinaryHeap::from(vec![(u32::MAX, None); NEAREST]);
        let mut farthest = u32::MAX;
        for (at, own) in self.blocks.chunks_exact(wanted.len()).enumerate() {
            let mut apart = 0;
            for block in 0..wanted.len() {
                apart += distance(&own[block], &wanted[block]);
            }
            if apart < farthest {
                nearest.pop();
                nearest.push((apart, self.ids.get(at).copied()));
                farthest = nearest.peek().map_or(u32::MAX, |(apart, _)| *apart);
            }
        }
        nearest.into_iter().filter_map(|(_, id)| id).collect()
    }
}

impl Index {
    /// The best first. Most messages have none.
    pub fn search(&self, query: &Query) -> Result<Vec<String>> {
        let _snapshot = self.db.unchecked_transaction()?;
        let asked = BTreeSet::from_iter(stems(&query.text).into_iter().take(MAX_STEMS));
        let mut candidates = BTreeSet::new();
        let (mut weights, mut common) = (Vec::new(), Vec::new());
        for stem in &asked {
            let holding = self.holding(&[stem])?;
            weights.push((stem, if holding.len() > RARE { 0.4 } else { 1.0 }));
            if holding.len() > RARE {
                common.push(stem);
            } else {
                candidates.extend(holding);
            }
        }
        if common.len() > 1 {
            candidates.extend(self.holding(&common)?);
        }
        if let Some(meaning) = &query.meaning {
            candidates.extend(lock(&self.signs).nearest(meaning));
        }
        let mut read = Vec::new();
        for id in candidates {
            let sql = "SELECT text, vector FROM passages WHERE id = ?";
            for (text, vector) in self.rows::<(String, Option<Vec<u8>>)>(sql, [id], |row| row.try_into())? {
                let similarity = query.meaning.as_ref().zip(vector);
                let similarity =
                    similarity.map(|(meaning, vector)| meaning.similarity(&Embedding::from_bytes(&vector)));
                read.push(Candidate { share_of_words: share_of_words(&weights, &text), similarity, text });
            }
        }
        Ok(best(read, &query.text))
    }

    /// Some of the passages that hold all these stems: enough to tell whether they are rare.
    fn holding(&self, stems: &[&String]) -> Result<Vec<i64>> {
        let quoted: Vec<String> = stems.iter().map(|stem| format!("\"{}\"", stem.replace('"', ""))).collect();
        let sql = format!("SELECT rowid FROM stems WHERE stems MATCH ? LIMIT {}", RARE + 1);
        self.rows(&sql, [quoted.join(" ")], |row| row.get(0))
    }
}

fn share_of_words(weights: &[(&String, f32)], passage: &str) -> f32 {
    let own = stems(passage);
    let shared: f32 = weights.iter().filter(|(stem, _)| own.contains(stem)).map(|(_, weight)| weight).sum();
    shared / weights.iter().map(|(_, weight)| weight).sum::<f32>().max(f32::EPSILON)
}

fn best(mut candidates: Vec<Candidate>, message: &str) -> Vec<String> {
    let mut similarities = Vec::from_iter(candidates.iter().filter_map(|candidate| candidate.similarity));
    similarities.sort_by(|a, b| b.total_cmp(a));
    let above_chance = similarities.get(NEAREST - 1).map_or(0.0, |chance| chance + ABOVE_CHANCE);
    let asks = is_a_question(message) && !stems(message).is_empty();
    let enough = above_chance.clamp(ENOUGH, SURE) + if asks { 0.0 } else { UNASKED };
    let score = |candidate: &Candidate| match candidate.similarity {
        Some(similarity) => similarity + FOR_THE_WORDS * candidate.share_of_words.powi(2),
        None => enough + FOR_THE_WORDS * (candidate.share_of_words - ENOUGH_WORDS),
    };
    candidates.sort_by(|a, b| score(b).total_cmp(&score(a)));
    let least = candidates.first().map_or(enough, |best| enough.max(score(best) - CLOSE));
    let given = candidates.into_iter().take(MAX_FOUND).filter(|candidate| score(candidate) >= least);
    given.map(|candidate| candidate.text).collect()
}
