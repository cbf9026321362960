//! A busy room, turn after turn: how soon speech follows the pause, how much of each prompt a server can keep,
//! and what the daemon costs once the room is quiet.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use support::app::{TestApp, time};
use support::irc::Irc;
use support::measure::*;
use support::model::{Model, prompt};
use support::{RUNTIME, cpu_seconds, http, percentile};

const PAUSE_S: f64 = 3.0;
const TURNS: usize = 30;
/// By this turn, the history has reached its full size.
const STEADY_FROM: usize = 10;
const IDLE: Duration = Duration::from_secs(40);

fn main() {
    let (model, irc) = (reciting(&replies()), Irc::start());
    let app = TestApp::new().model(&model).set("pacing.pause_s", PAUSE_S).set("voice.speed", 2).live(&irc);
    let mut rng = fastrand::Rng::with_seed(1);
    while app.events("done").len() < TURNS {
        let subject = rng.choice(["owls", "night trains", "the moon", "chess", "old films"]).unwrap();
        irc.chat(
            &format!("viewer{}", rng.u16(..300)),
            &format!("what do you make of {subject} in {}?", rng.u16(1900..2000)),
        );
        sleep(Duration::from_millis(100));
    }
    let ends = app.events("done");
    let late: Vec<f64> = speech_starts(&app)[1..]
        .iter()
        .zip(&ends)
        .map(|(start, end)| (start - time(end) - PAUSE_S) * 1000.0)
        .collect();
    let [median, worst] = [0.5, 1.0].map(|share| percentile(&late, share));
    println!(
        "speech after the pause's end, {} turns: median {median:.0} ms, worst {worst:.0} ms",
        late.len()
    );

    // Let the remaining chat drain before measuring the idle cost.
    sleep(Duration::from_secs(10));
    let before = cpu_seconds(app.pid());
    sleep(IDLE);
    println!("idle: {:.2}% of a core", (cpu_seconds(app.pid()) - before) / IDLE.as_secs_f64() * 100.0);
    drop(app);
    let rooms = [("a busy room", model), ("one message a turn", conversation())]
        .map(|(room, model)| (room, model.turns()[STEADY_FROM - 1..TURNS].to_vec()));
    for (room, requests) in &rooms {
        print_shares(room, "a prefix of the one before", &shared_prefixes(requests));
    }
    for (room, requests) in &rooms {
        print_shares(room, "in llama-server's cache", &cached_shares(requests)[1..]);
    }
}

fn conversation() -> Model {
    let model = reciting(&replies());
    let mut app = TestApp::new().model(&model).set("voice.speed", 2).start(&[]);
    for (turn, message) in (1..=TURNS).zip(include_str!("../tests/cases/messages.txt").lines()) {
        app.type_in(message);
        app.wait_for("done", turn);
    }
    model
}

fn shared_prefixes(requests: &[Value]) -> Vec<f64> {
    let text = |request: &Value| format!("{}{}", request["tools"], prompt(request));
    let shared = |pair: &[Value]| {
        let (before, now) = (text(&pair[0]), text(&pair[1]));
        before.bytes().zip(now.bytes()).take_while(|(a, b)| a == b).count() as f64 / now.len() as f64
    };
    requests.windows(2).map(shared).collect()
}

fn cached_shares(requests: &[Value]) -> Vec<f64> {
    let (_server, url) = llama_server(&model_file(TINY_MODEL, "Q8_0"), 2);
    let cached = |request: &Value| {
        let body = json!({ "messages": request["messages"], "tools": request["tools"], "max_tokens": 1 });
        let answer =
            async { http().post(format!("{url}/chat/completions")).json(&body).send().await?.json().await };
        let answer: Value = RUNTIME.block_on(answer).unwrap();
        let [cached, read] = ["cache_n", "prompt_n"].map(|count| answer["timings"][count].as_f64().unwrap());
        cached / (cached + read)
    };
    requests.iter().map(cached).collect()
}

fn print_shares(room: &str, label: &str, shares: &[f64]) {
    let [median, least] = [0.5, 0.0].map(|share| percentile(shares, share) * 100.0);
    let mean = shares.iter().sum::<f64>() / shares.len() as f64 * 100.0;
    println!(
        "{room}, share of a steady prompt {label}: median {median:.0}%, mean {mean:.0}%, least {least:.0}%"
    );
}
