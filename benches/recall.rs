//! How fast recall is as the memory grows, and how often it finds the fact that a message means.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Instant;

use antenne::domain::{Embedding, MemoryEvent, Query, Viewer};
use antenne::memory::{Author, NewFact, Run, Store};
use antenne::text_models::Encoder;
use serde::Deserialize;
use support::percentile;

const FACTS_EACH: usize = 20;
const BATCH: usize = 8;
const BATCHES: usize = 2000;

/// A model wrote these rows: the facts, their keywords, and the messages that mean them.
#[derive(Deserialize)]
struct Case {
    viewer: String,
    topic: String,
    fact: String,
    keywords: String,
    messages: Vec<String>,
}

fn viewer(number: usize) -> Viewer {
    Viewer::invented(&format!("viewer{number}"))
}

/// Viewers take the cases' sets of twenty in turn. Facts go in a round at a time, scattered as months of streams would leave them.
fn fill(store: &Store, cases: &[Case], viewers: usize, with_keywords: bool) -> Run {
    let run = store.begin_run(0).unwrap();
    let see = |store: &Store, number| {
        store
            .record(&MemoryEvent::Seen(viewer(number)), run, 0)
            .and_then(|()| Ok(store.row_of(&viewer(number).id)?.unwrap()))
    };
    let rows: Vec<i64> =
        store.atomically(|store| (0..viewers).map(|number| see(store, number)).collect()).unwrap();
    for round in 0..FACTS_EACH {
        let add = |store: &Store, (number, row): (usize, &i64)| {
            let case = &cases[(number * FACTS_EACH + round) % cases.len()];
            let keywords = if with_keywords { case.keywords.clone() } else { String::new() };
            let fact = NewFact {
                author: Author::Model,
                topic: case.topic.clone(),
                text: case.fact.clone(),
                keywords,
                importance: 2,
                replaces: None,
            };
            store.add_fact(*row, &fact, Some((&format!("{number}-{round}"), &case.fact)), 0).map(drop)
        };
        store.atomically(|store| rows.iter().enumerate().try_for_each(|entry| add(store, entry))).unwrap();
    }
    run
}

fn median_ms(cases: &[Case], viewers: usize) -> f64 {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let store = Store::open(folder.path()).unwrap();
    let run = fill(&store, cases, viewers, true);
    // Comparing two vectors takes the same time whatever they hold, so a million facts need not be encoded.
    let filler = Embedding::new(&[1.0; 384]);
    while store.encode_facts(100_000, |texts| Ok(vec![filler.clone(); texts.len()])).unwrap() {}
    // The daemon does this upkeep as it starts, and every hour.
    store.expire(86_400, 0).unwrap();
    let (reader, mut rng) = (store.second_connection().unwrap(), fastrand::Rng::with_seed(1));
    let mut time_a_batch = |_| {
        let asked: Vec<_> = (0..BATCH).map(|_| rng.usize(..viewers)).collect();
        let meant: Vec<&Case> = asked
            .iter()
            .map(|number| &cases[(number * FACTS_EACH + rng.usize(..FACTS_EACH)) % cases.len()])
            .collect();
        let batch: Vec<_> = asked
            .iter()
            .zip(&meant)
            .map(|(number, case)| {
                let text = format!("good evening, any thoughts tonight? {}", case.fact);
                (viewer(*number).id, Query { text, meaning: Some(filler.clone()) })
            })
            .collect();
        let started = Instant::now();
        let recalled = reader.recall(&batch, run, 0).unwrap();
        let took = started.elapsed().as_secs_f64() * 1000.0;
        assert!(
            recalled.len() == BATCH
                && recalled.iter().zip(meant).all(|(memory, case)| memory.facts[0].text == case.fact),
            "a miss"
        );
        took
    };
    percentile(&(0..BATCHES).map(&mut time_a_batch).collect::<Vec<_>>(), 0.5)
}

fn share_found(cases: &[Case], with_keywords: bool, mut encoder: Option<&mut Encoder>) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    let run = fill(&store, cases, cases.len() / FACTS_EACH, with_keywords);
    if let Some(encoder) = &mut encoder {
        store.encode_facts(cases.len(), |texts| encoder.encode(texts)).unwrap();
    }
    let questions = cases
        .iter()
        .enumerate()
        .flat_map(|(at, case)| case.messages.iter().map(move |message| (at / FACTS_EACH, case, message)));
    let found: Vec<bool> = questions
        .map(|(number, case, message)| {
            let meaning = encoder.as_mut().and_then(|encoder| encoder.encode(&[message]).unwrap().pop());
            store.recall(&[(viewer(number).id, Query { text: message.clone(), meaning })], run, 0).unwrap()[0]
                .facts
                .iter()
                .any(|fact| fact.text == case.fact)
        })
        .collect();
    found.iter().filter(|found| **found).count() as f64 / found.len() as f64
}

fn main() {
    let cases: Vec<Case> = include_str!("../tests/cases/recall.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(cases.chunks(FACTS_EACH).all(|set| set.iter().all(|case| case.viewer == set[0].viewer)));
    println!("the meant fact is among the three recalled, out of twenty, for paraphrased messages");
    let mut encoder = support::real_encoder("en");
    for (with_keywords, stored) in [(false, "facts alone"), (true, "with keywords")] {
        let by_words = share_found(&cases, with_keywords, None);
        let by_meaning = share_found(&cases, with_keywords, Some(&mut encoder));
        println!(
            "  {stored:<14} by words {:.0}%, by meaning too {:.0}%",
            100.0 * by_words,
            100.0 * by_meaning
        );
    }
    println!("recall for a batch of {BATCH} viewers, median of {BATCHES}, every hit checked");
    let (small, large) = (median_ms(&cases, 10_000 / FACTS_EACH), median_ms(&cases, 1_000_000 / FACTS_EACH));
    println!(
        "  10,000 facts      {small:.2} ms\n  1,000,000 facts   {large:.2} ms, ratio {:.2}",
        large / small
    );
}
