//! How often `knowledge/` gives a message its passage, what that costs in memory, and how a look-up grows with the folder.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::path::Path;
use std::time::Instant;

use antenne::domain::{Embedding, Query};
use antenne::knowledge::{Index, Listing};
use antenne::text_models::Encoder;
use support::knowledge::{cases, index, shares};
use support::percentile;

const VOCABULARY: f64 = 30_000.0;

fn resident_mb() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1000.0
}

/// The cases among filler whose words follow Zipf's law, the cases' own words among them. The filler's vectors are
/// random, since searching takes the same time whatever they hold.
fn large_index(folder: &Path, megabytes: usize, encoder: &mut Encoder) -> Index {
    let index = index(folder, Some(encoder));
    let mut rng = fastrand::Rng::with_seed(1);
    let mut words: Vec<String> =
        (0..VOCABULARY as usize).map(|_| (0..6).map(|_| rng.lowercase()).collect()).collect();
    for word in cases().iter().flat_map(|case| case.passage.split(' ')) {
        words[rng.usize(..3000)] = word.to_owned();
    }
    for file in 0..10 * megabytes {
        let mut text = String::new();
        while text.len() < 100_000 {
            text += &words[VOCABULARY.powf(rng.f64()) as usize - 1];
            text += [".\n\n", ". ", ". "].get(rng.usize(..40)).unwrap_or(&" ");
        }
        std::fs::write(folder.join(format!("knowledge/{file}.txt")), text).unwrap();
    }
    let started = Instant::now();
    assert_eq!(index.follow(&Listing::of(&folder.join("knowledge"))).unwrap(), [""; 0]);
    println!("  {megabytes} MB: words indexed in {:.1} s", started.elapsed().as_secs_f64());
    let mut random = |_: &String| Embedding::new(&[(); 384].map(|()| rng.f32() - 0.5));
    while index.encode_passages(500, |texts| Ok(texts.iter().map(&mut random).collect())).unwrap() {}
    index
}

fn main() {
    let folders = [(); 4].map(|()| tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let language = std::env::var("LANGUAGE_OF_ENCODER").unwrap_or("en".to_owned());
    let before = resident_mb();
    let mut encoder = support::real_encoder(&language);
    let mut twin = encoder.background_twin().unwrap();
    println!("messages that get their passage, and unrelated ones that get any");
    for (how, (found, stray)) in [
        ("by words", shares(&index(folders[0].path(), None), None)),
        ("by meaning too", shares(&index(folders[1].path(), Some(&mut twin)), Some(&mut encoder))),
    ] {
        println!("  {how:<15} {:.0}%, {:.0}%", 100.0 * found, 100.0 * stray);
    }
    let passages = vec![cases()[5].passage.repeat(2); 4];
    let started = Instant::now();
    for _ in 0..10 {
        twin.encode(&passages).unwrap();
    }
    let bytes_a_second = (10 * passages.concat().len()) as f64 / started.elapsed().as_secs_f64();
    println!(
        "encoding takes {:.1} minutes for each MB; the encoder holds {:.0} MB",
        1e6 / bytes_a_second / 60.0,
        resident_mb() - before
    );

    let indexes =
        [large_index(folders[2].path(), 2, &mut twin), large_index(folders[3].path(), 20, &mut twin)];
    let (mut whole, mut search) = ([vec![], vec![]], [vec![], vec![]]);
    for text in (0..3).flat_map(|_| cases()).flat_map(|case| case.messages) {
        for (size, index) in indexes.iter().enumerate() {
            let started = Instant::now();
            let query = Query { meaning: encoder.encode(&[&text]).unwrap().pop(), text: text.clone() };
            let encoded = Instant::now();
            index.search(&query).unwrap();
            whole[size].push(1000.0 * started.elapsed().as_secs_f64());
            search[size].push(1000.0 * encoded.elapsed().as_secs_f64());
        }
    }
    for (what, times) in [("a look-up", whole), ("its search alone", search)] {
        let [small, large] = times.map(|times| percentile(&times, 0.5));
        println!("{what}: {small:.2} ms in 2 MB, {large:.2} ms in 20 MB, ratio {:.2}", large / small);
    }
    println!("in 20 MB, {:.0}% get their passage", 100.0 * shares(&indexes[1], Some(&mut encoder)).0);
    println!("with both indexes open, all this holds {:.0} MB", resident_mb() - before);
}
