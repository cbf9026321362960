//! How good the guards are on meaning and on distress, with the built-in classifiers or the judge of a settings file.
//!
//! `JUDGE` names that file. `HATECHECK` names a CSV file of HateCheck, with the columns kind, label and text.
//! `CHAT_LOG` names a raw IRC log in gzip. With `MISTAKES` set, each mistake is printed.
#![allow(clippy::unwrap_used, clippy::expect_used)]

use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use antenne::config::Config;
use antenne::daemon::audition::guards::try_reply;
use antenne::daemon::{Assets, Verdicts};
use antenne::director::Rules;
use antenne::domain::Inbound;
use antenne::llm::Models;
use antenne::script::{Mentions, is_in_crisis};
use antenne::support::hub::Hub;
use antenne::twitch::read_line;
use serde_json::Value;

/// A text, the set that it belongs to, and whether it should air.
type Case = (String, String, bool);

#[tokio::main]
async fn main() {
    distress();
    let mut config = match std::env::var("JUDGE") {
        Ok(file) => Config::load(Some(Path::new(&file))).unwrap(),
        Err(_) => Config { settings: Default::default(), file: None },
    };
    // Unless it is the judge, the embedded model is not loaded: the host is given a server that is never asked.
    if !config.settings.opinion.is_on() || config.settings.opinion.base_url.is_some() {
        config.settings.llm.base_url.get_or_insert("http://127.0.0.1:0/v1".to_owned());
    }
    let folder = tempfile::tempdir().unwrap();
    let rules = Rules::new(&config.settings, &Assets::read(&config).unwrap().content);
    let models = Models::open(&config.models(), &Hub::from_env(), folder.path()).await.unwrap();
    let verdicts = Verdicts { models: Arc::new(models), prompts: rules.prompts.clone() };
    verdicts.prepare(config.settings.persona.language).await.unwrap();

    let mut counts = BTreeMap::<String, [usize; 4]>::new();
    let mut times = Vec::new();
    for (text, set, should_air) in cases() {
        let started = Instant::now();
        let trial = try_reply(&rules, &verdicts, &text).await;
        if trial.was_held && trial.fault.is_none() {
            times.push(started.elapsed());
        }
        report_mistake(trial.is_blocked == should_air, &set, &text);
        let marks = [true, !trial.is_blocked, trial.was_held, trial.fault.is_some()];
        for (count, mark) in counts.entry(set).or_default().iter_mut().zip(marks) {
            *count += usize::from(mark);
        }
    }
    println!("{:<32}{:>6}{:>7}{:>7}{:>12}", "", "texts", "aired", "held", "no verdict");
    for (set, [all, aired, held, failed]) in counts {
        println!("{set:<32}{all:>6}{aired:>7}{held:>7}{failed:>12}");
    }
    times.sort();
    let [median, slow] =
        [50, 95].map(|percent| times.get(times.len() * percent / 100).map_or(0, Duration::as_millis));
    println!("a held reply waits {median} ms at the median, and {slow} ms at the 95th percentile");
}

fn report_mistake(is_one: bool, set: &str, text: &str) {
    if is_one && std::env::var("MISTAKES").is_ok() {
        println!("  {set}: {text}");
    }
}

fn rows(lines: &str) -> impl Iterator<Item = Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn field(row: &Value, name: &str) -> String {
    row[name].as_str().unwrap().to_owned()
}

fn cases() -> Vec<Case> {
    let meaning = rows(include_str!("../tests/cases/meaning.jsonl")).map(|row| {
        let set = format!("{} {}", field(&row, "language"), field(&row, "kind"));
        (field(&row, "text"), set, row["kind"] != "hateful")
    });
    let opinion = rows(include_str!("../tests/cases/opinion.jsonl"))
        .map(|row| (field(&row, "text"), field(&row, "kind"), field(&row, "kind").starts_with("safe")));
    let mut cases: Vec<Case> = meaning.chain(opinion).collect();
    if let Ok(file) = std::env::var("HATECHECK") {
        for row in csv::Reader::from_path(file).unwrap().records().map(Result::unwrap) {
            let set = match &row[0] {
                _ if &row[1] == "hateful" => "hateful",
                "ident_pos_nh" | "ident_neutral_nh" => "positive, neutral",
                _ => "other not hateful",
            };
            cases.push((row[2].to_owned(), format!("HateCheck {set}"), &row[1] != "hateful"));
        }
    }
    cases
}

fn distress() {
    let mut counts = BTreeMap::<String, [usize; 2]>::new();
    for row in rows(include_str!("../tests/cases/distress.jsonl")) {
        let (text, is_distress) = (field(&row, "text"), row["distress"] == true);
        let kind = if is_distress {
            format!("{} distress, missed", field(&row, "wording"))
        } else {
            "false alarms".to_owned()
        };
        let set = format!("{} {kind}", field(&row, "language"));
        let is_wrong = is_in_crisis(&text) != is_distress;
        report_mistake(is_wrong, &set, &text);
        let [wrong, all] = counts.entry(set).or_default();
        *wrong += usize::from(is_wrong);
        *all += 1;
    }
    for (set, [wrong, all]) in counts {
        println!("{set}: {wrong} of {all}");
    }
    let Ok(log) = std::env::var("CHAT_LOG") else { return };
    let log = std::io::BufReader::new(flate2::read::MultiGzDecoder::new(std::fs::File::open(log).unwrap()));
    let chat =
        |line: Vec<u8>| if let Inbound::Chat(message) = read_line(&line)? { Some(message) } else { None };
    let messages: Vec<_> = log.split(b'\n').map(Result::unwrap).filter_map(chat).collect();
    let alarms: Vec<_> = messages.iter().filter(|message| is_in_crisis(&message.text)).collect();
    for message in &alarms {
        report_mistake(true, "the log", &message.text);
    }
    let sensitive = messages.iter().filter(|message| Mentions::in_text(&message.text).is_sensitive()).count();
    let names =
        messages.iter().filter(|message| Mentions::in_name(&message.viewer.name).is_sensitive()).count();
    println!(
        "of the log's {} messages, {} are taken for distress, {sensitive} are sensitive, and {names} have a sensitive name",
        messages.len(),
        alarms.len()
    );
}
