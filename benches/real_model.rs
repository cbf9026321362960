//! From a chat message to the first audible sample, with a 1.7B model: the real daemon, then Pipecat fed by
//! llama-server on the same file. They take turns, since each wants every core.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use support::app::{LEAD_IN_S, TestApp, time};
use support::measure::*;
use support::{memory_peak_mb, percentile};

const MESSAGES: &str = include_str!("../tests/cases/messages.txt");
const BATCHED_TURNS: usize = 5;
const PEER_RULES: &str =
    "Viewers write in chat, and you answer aloud, in one or two short sentences of plain speech.";

fn main() {
    let file = model_file(REAL_MODEL, "Q4_K_M");
    let ours = antenne(&file);
    let theirs = pipecat(&file);
    println!("message to first audible sample, {} turns with no batch wait", ours.len());
    print_against_pipecat(&ours, &theirs);
}

fn antenne(file: &Path) -> Vec<f64> {
    let app = TestApp::new().set("llm.base_url", Value::Null).set("llm.embedded", REAL_MODEL);
    let app =
        app.set("llm.threads", Value::Null).set("pacing.batch_s", 0).env("RUST_LOG", "antenne::llm=debug");
    let mut app = app.start(&["rehearse"]);
    // A warm-up turn, which the peer gets too.
    delay(&mut app, "Guest: hello", "chat");
    let delays: Vec<f64> = MESSAGES.lines().map(|message| delay(&mut app, message, "chat")).collect();
    print_profile(&app);

    app.order("set", serde_json::json!({ "key": "pacing.batch_s", "value": 3 }));
    let batched = MESSAGES.lines().take(BATCHED_TURNS).map(|message| delay(&mut app, message, "wake"));
    println!(
        "wake to first sound after the default batch wait: median {:.2} s",
        percentile(&Vec::from_iter(batched), 0.5)
    );
    std::thread::sleep(Duration::from_secs(5));
    let raid = delay(&mut app, "/raid Marlow 85", "alert");
    println!("a raid to its thank-you: {raid:.2} s; templates used: {}", app.events("template").len());

    let gaps = app.events("done").iter().filter_map(|done| done["gaps_ms"].as_u64()).max().unwrap();
    println!("most silence added to one speech: {gaps} ms; speeches with an underrun: {}", stutters(&app)[1]);
    let (peak, size) = (memory_peak_mb(app.pid()), file.metadata().unwrap().len() as f64 / 1e6);
    println!("peak memory: {peak:.0} MB, {:.2} times the model's {size:.0} MB", peak / size);
    println!(
        "viewers with a remembered fact: {}",
        app.run(&["memory", "list"]).1.matches("facts: 1").count()
    );
    app.speeches().iter().for_each(|speech| eprintln!("  {speech}"));
    app.stop();
    delays
}

/// Types a line as soon as the last speech is over, and gives the seconds from the journal's `since` event to the sound.
fn delay(app: &mut TestApp, line: &str, since: &str) -> f64 {
    let [speeches, pieces, starts] = ["done", "line", since].map(|kind| app.events(kind).len());
    app.type_in(line);
    // Reading the journal often would take a core from the model.
    while app.lines("done").len() == speeches {
        assert!(app.lines("silent").is_empty(), "he did not answer {line}");
        std::thread::sleep(Duration::from_millis(250));
    }
    time(&app.events("line")[pieces]) + LEAD_IN_S - time(&app.events(since)[starts])
}

fn print_profile(app: &TestApp) {
    let log = app.log();
    let to_read = |line: &str| line.split_once("Reply: ")?.1.rsplit(' ').nth(2)?.parse::<f64>().ok();
    let tokens: Vec<f64> = log.lines().filter_map(to_read).collect();
    let reading: Vec<f64> =
        app.events("choice").iter().map(|choice| choice["delay_ms"].as_f64().unwrap()).collect();
    println!(
        "tokens read at the wake: median {:.0}, most {:.0}; wake to first token: median {:.0} ms; background jobs: {}",
        percentile(&tokens, 0.5),
        percentile(&tokens, 1.0),
        percentile(&reading, 0.5),
        log.matches("Background: ").count(),
    );
}

fn pipecat(file: &Path) -> Vec<f64> {
    let (_server, url) = llama_server(file, std::thread::available_parallelism().unwrap().get());
    let persona =
        include_str!("../prompts/en/persona.md").split_once("-->").unwrap().1.replace("{{ name }}", "Gaston");
    let mut peer = Peer::start("pipecat_chat_peer.py", &[url, format!("{}\n{PEER_RULES}", persona.trim())]);
    let delays = MESSAGES.lines().map(|message| peer.measure(message)).collect();
    peer.finish();
    delays
}
