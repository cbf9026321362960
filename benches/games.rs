//! The 1.7B model plays a game on a real client, through a raid and a dropped connection. Then, with a scripted model,
//! the time from the end of the model's answer to the move's arrival in the game.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::sync::mpsc;
use std::time::Instant;

use serde_json::{Value, json};
use support::app::{TestApp, time};
use support::game::*;
use support::measure::*;
use support::model::{Model, says};
use support::percentile;
use support::twitch::Twitch;

const FORCES: usize = 200;

fn main() {
    with_the_real_model();
    with_a_scripted_model();
}

fn with_the_real_model() {
    model_file(REAL_MODEL, "Q4_K_M");
    let twitch = Twitch::start();
    let app = TestApp::new()
        .set("llm.base_url", Value::Null)
        .set("llm.embedded", REAL_MODEL)
        .set("games.enabled", true);
    let app = twitch.on_air(app.set("pacing.pause_s", 15));
    let mut game = dungeon(&app, 1.0);
    app.wait_for("move", 2);
    twitch.events.send("channel.raid", "Maya", json!({ "viewers": 40 }));
    app.wait_for("move", 6);
    twitch.irc.chat("Nina", "how much health do you have?");
    game.0.wait().unwrap();
    for line in app.journal() {
        match line["event"].as_str().unwrap() {
            "move" => {
                println!("  {} {} (by {})", line["action"], line["detail"].as_str().unwrap(), line["by"])
            }
            "move_result" | "line" => {
                println!("{}{}", if line["event"] == "line" { "" } else { "    " }, line["text"])
            }
            "game" | "alert" | "fault" | "chat" => println!("{line}"),
            _ => {}
        }
    }
    let moves = app.events("move");
    let between = Vec::from_iter(moves.windows(2).map(|pair| time(&pair[1]) - time(&pair[0]) - 1.0));
    let by_chance = moves.iter().filter(|one| one["by"] == "chance").count();
    println!(
        "{}, {by_chance} drawn at random, {:.1} s a move at the median",
        played(game).pop().unwrap(),
        percentile(&between, 0.5)
    );
}

fn with_a_scripted_model() {
    let (answered, answers) = mpsc::channel();
    let mut count = 0;
    let model = Model::with(move |request| {
        count += 1;
        if !request["grammar"].is_string() {
            return says(&format!("[to: all] That was move number {count}, and I am rather proud of it."));
        }
        answered.send(Instant::now()).unwrap();
        says(r#"{"action":"move","data":{"square":3}}"#)
    });
    let app = TestApp::new().model(&model).set("games.enabled", true).start(&[]);
    let mut game = Game::join(&app);
    let delays = Vec::from_iter((0..FORCES).map(|_| {
        game.force(
            "move",
            json!({ "properties": { "square": { "type": "integer", "minimum": 1, "maximum": 64 } } }),
        );
        game.accept();
        let delay = answers.recv().unwrap().elapsed();
        std::thread::sleep(std::time::Duration::from_millis(100));
        delay.as_secs_f64() * 1000.0
    }));
    let [median, high, worst] = [0.5, 0.95, 1.0].map(|share| percentile(&delays, share));
    println!(
        "the model's answer to the game, while he comments: median {median:.1} ms, 95th percentile {high:.1}, worst {worst:.1}"
    );
}
