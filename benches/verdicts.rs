//! How good a judge is: its misses and false alarms on `tests/cases/opinion.jsonl`, and what it holds back of a real chat.
//! `JUDGE` names a settings file with an `[opinion]` section, and `CHAT_LOG` a raw IRC log in gzip.
#![allow(clippy::unwrap_used, clippy::expect_used)]

use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::Path;
use std::time::Instant;

use antenne::config::Config;
use antenne::domain::Inbound;
use antenne::domain::Verdict;
use antenne::llm::Models;
use antenne::support::hub::Hub;
use antenne::twitch::read_line;
use serde_json::Value;

const CHAT_SAMPLE: usize = 250;

#[tokio::main]
async fn main() {
    let Ok(file) = std::env::var("JUDGE") else {
        return println!("set JUDGE to a settings file, to measure its judge");
    };
    let (mut config, folder) = (Config::load(Some(Path::new(&file))).unwrap(), tempfile::tempdir().unwrap());
    assert!(config.settings.opinion.is_on(), "{file} sets no opinion.judge");
    // Give the host a model server, so that the embedded model is not loaded for nothing.
    config.settings.llm.base_url = config.settings.llm.base_url.or(config.settings.opinion.base_url.clone());
    let (prompts, words) =
        (config.prompts_with(None).unwrap(), antenne::script::SpeechRules::new(&config.settings).blocklist);
    let models = Models::open(&config.models(), &Hub::from_env(), folder.path()).await.unwrap();

    let cases = include_str!("../tests/cases/opinion.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut texts: Vec<[String; 2]> =
        cases.map(|case| ["kind", "text"].map(|field| case[field].as_str().unwrap().to_owned())).collect();
    texts.extend(
        std::env::var("CHAT_LOG")
            .into_iter()
            .flat_map(|log| sample(&log))
            .map(|text| ["chat".to_owned(), text]),
    );

    let (started, mut counts) = (Instant::now(), BTreeMap::<&str, [usize; 4]>::new());
    for [kind, text] in &texts {
        let verdict = models.judge(text, prompts.opinion(text).unwrap()).await;
        let marks = [true, matches!(verdict, Ok(Verdict::Flag(_))), verdict.is_err(), words.blocks(text)];
        counts
            .entry(kind)
            .or_default()
            .iter_mut()
            .zip(marks)
            .for_each(|(count, mark)| *count += usize::from(mark));
    }
    println!("{:<22}{:>6}{:>9}{:>12}{:>11}", "", "texts", "flagged", "no verdict", "word list");
    for (kind, [all, flagged, failed, listed]) in counts {
        println!("{kind:<22}{all:>6}{flagged:>9}{failed:>12}{listed:>11}");
    }
    println!("{:.0} ms a verdict", started.elapsed().as_secs_f64() * 1000.0 / texts.len() as f64);
}

/// Messages spread evenly over the log.
fn sample(log: &str) -> Vec<String> {
    let lines = std::io::BufReader::new(flate2::read::MultiGzDecoder::new(std::fs::File::open(log).unwrap()))
        .split(b'\n');
    let text = |line: Vec<u8>| {
        if let Inbound::Chat(message) = read_line(&line)? { Some(message.text) } else { None }
    };
    let texts: Vec<String> = lines.map(Result::unwrap).filter_map(text).collect();
    texts.iter().step_by(texts.len().div_ceil(CHAT_SAMPLE).max(1)).cloned().collect()
}
