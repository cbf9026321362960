//! From an event leaving Twitch to the first audible sample of its thank-you, with the model up, down and hung.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::{Duration, SystemTime};

use serde_json::json;
use support::app::TestApp;
use support::measure::{TOKEN, seconds, speech_starts};
use support::model::{Answer, Model};
use support::percentile;
use support::twitch::Twitch;

const ROUNDS: usize = 5;

fn main() {
    let mut count = 0;
    let writing = Model::with(move |_| {
        count += 1;
        Answer::Text(format!("[to: 1 | attitude: animated] Thank you, Fan{count}."), TOKEN)
    });
    let models = [
        ("30 tokens a second", Some(writing)),
        ("down", None),
        ("hung", Some(Model::with(|_| Answer::Hang))),
    ];
    println!("event to first audible sample, median of {ROUNDS}, and its ratio to a raid with the model up");
    let mut baseline = None;
    for (label, model) in models {
        let twitch = Twitch::start();
        let app = model.iter().fold(TestApp::new(), TestApp::model).set("pacing.pause_s", 30);
        let app = twitch.on_air(app);
        let mut sent = 0;
        print!("model {label:<20}");
        for topic in ["channel.raid", "channel.cheer", "channel.follow"] {
            let mut delay = || {
                sent += 1;
                // Wait out the shortest gap between two speeches, so that it is not measured.
                std::thread::sleep(Duration::from_millis(500));
                let started = seconds(SystemTime::now());
                twitch.events.send(topic, &format!("Fan{sent}"), json!({ "viewers": 40, "bits": 100 }));
                app.wait_for("done", sent);
                speech_starts(&app)[sent - 1] - started
            };
            let median = percentile(&[(); ROUNDS].map(|()| delay()), 0.5);
            print!(
                "{:>8} {:>5.0} ms ({:>4.1})",
                topic.trim_start_matches("channel."),
                median * 1000.0,
                median / *baseline.get_or_insert(median)
            );
        }
        println!();
    }
}
