//! The cases for searching `knowledge/`. A model wrote the passages and the messages that mean them.

use std::path::Path;

use antenne::domain::Query;
use antenne::knowledge::{Index, Listing};
use antenne::text_models::Encoder;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Case {
    pub heading: String,
    /// Empty for the messages that no passage bears on.
    pub passage: String,
    pub messages: Vec<String>,
}

pub fn cases() -> Vec<Case> {
    include_str!("../cases/knowledge.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Indexes the cases' passages in `folder`.
pub fn index(folder: &Path, encoder: Option<&mut Encoder>) -> Index {
    let text: String =
        cases().iter().map(|case| format!("# {}\n{}\n\n", case.heading, case.passage)).collect();
    std::fs::create_dir_all(folder.join("knowledge")).unwrap();
    std::fs::write(folder.join("knowledge/channel.md"), text).unwrap();
    let index = Index::open(folder).unwrap();
    assert_eq!(index.follow(&Listing::of(&folder.join("knowledge"))).unwrap(), [""; 0]);
    if let Some(encoder) = encoder {
        while index.encode_passages(8, |texts| encoder.encode(texts)).unwrap() {}
    }
    index
}

/// The share of the messages that get their passage, and the share of the unrelated ones that get any.
pub fn shares(index: &Index, mut encoder: Option<&mut Encoder>) -> (f64, f64) {
    let (mut related, mut unrelated) = (Vec::new(), Vec::new());
    for case in cases() {
        for text in case.messages {
            let meaning = encoder.as_mut().and_then(|encoder| encoder.encode(&[&text]).unwrap().pop());
            let found = index.search(&Query { text, meaning }).unwrap();
            let tally = if case.passage.is_empty() { &mut unrelated } else { &mut related };
            tally.push(found.iter().any(|passage| passage.contains(&case.passage)));
        }
    }
    let share = |hits: Vec<bool>| hits.iter().filter(|hit| **hit).count() as f64 / hits.len() as f64;
    (share(related), share(unrelated))
}
