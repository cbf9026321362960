//! A Twitch raid's thank-you in a quiet room, and while `/game`, `/events` or YouTube is flooded.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use serde_json::json;
use support::app::{TestApp, answer_to};
use support::game::Game;
use support::measure::*;
use support::model::{Answer, Model};
use support::twitch::Twitch;
use support::youtube::{VIDEO, Youtube};
use support::{http, percentile};

const RAIDS: usize = 9;
/// The senders share the two cores with the daemon, so they are paced: each would otherwise take one for itself.
const TICK: Duration = Duration::from_millis(20);
const A_SECOND: u32 = 2000;

fn main() {
    let (twitch, mut count) = (Twitch::start(), 0);
    let model = Model::with(move |request| {
        // Moves are not counted: a large number takes so long to say that a raid would wait for the one before it.
        count += u32::from(request["stream"] == true && request["grammar"].is_null());
        Answer::Text(format!("[to: 1] Welcome in, Maya, number {count}."), TOKEN)
    });
    // The long pause keeps him from answering the flood, so that no raid has to wait for the end of a sentence.
    let app = TestApp::new()
        .model(&model)
        .set("pacing.pause_s", 36_000)
        .set("games.enabled", true)
        .set("events.enabled", true);
    let (youtube, app) = Youtube { quota: u32::MAX, ..Youtube::live() }
        .serve(app.set("youtube.video", VIDEO).set("youtube.daily_quota", 1_000_000));
    let app = twitch.on_air(app);
    twitch.irc.chat("Nina", "hello?");
    app.wait_for("done", 1);

    let raids = |label: &str, send: &mut (dyn FnMut(u32) + Send)| {
        let (is_over, started) = (AtomicBool::new(false), Instant::now());
        let (delays, sent) = std::thread::scope(|scope| {
            let flood = scope.spawn(|| {
                let mut sent = 0;
                while !is_over.load(Relaxed) {
                    if f64::from(sent) > started.elapsed().as_secs_f64() * f64::from(A_SECOND) {
                        sleep(TICK);
                    }
                    send(sent);
                    sent += 1;
                }
                sent
            });
            sleep(Duration::from_secs(6));
            let asked = Vec::from_iter((0..RAIDS).map(|_| {
                let asked = seconds(SystemTime::now());
                twitch.events.send("channel.raid", "Maya", json!({ "viewers": 40 }));
                sleep(Duration::from_millis(4300));
                asked
            }));
            is_over.store(true, Relaxed);
            let starts = speech_starts(&app);
            let delay = |asked: &f64| (starts.iter().find(|start| *start > asked).unwrap() - asked) * 1000.0;
            (Vec::from_iter(asked.iter().map(delay)), flood.join().unwrap())
        });
        let median = percentile(&delays, 0.5);
        println!(
            "{label:<9}{:>6.0} a second: median {median:.0} ms, worst {:.0} ms",
            f64::from(sent) / started.elapsed().as_secs_f64(),
            percentile(&delays, 1.0)
        );
        median
    };
    let quiet = raids("quiet", &mut |_| {});

    let mut game = Game::join(&app);
    let on_game = raids("/game", &mut |number| match number % 200 {
        0 => game.force(
            "move",
            json!({ "properties": { "square": { "type": "integer", "minimum": 1, "maximum": number + 2 } } }),
        ),
        _ => game.send("context", json!({ "message": format!("goblin {number} attacks"), "silent": false })),
    });
    drop(game);
    let (client, url) = (http(), app.url_with_events_token("/events"));
    let on_events =
        raids("/events", &mut |number| {
            let kind = ["chat", "happening"][number as usize % 2];
            answer_to(client.get(format!(
                "{url}&kind={kind}&platform=kick&user=viewer{number}&text=what+about+{number}%3F"
            )));
        });
    let on_youtube = raids("YouTube", &mut |number| {
        let mut youtube = youtube.lock().unwrap();
        youtube.calls.clear();
        youtube.chat((&format!("UC{number}"), &format!("@viewer{number}")), &format!("what about {number}?"));
    });
    let [on_game, on_events, on_youtube] = [on_game, on_events, on_youtube].map(|delay| delay / quiet);
    println!("ratios to the quiet room: /game {on_game:.2}, /events {on_events:.2}, YouTube {on_youtube:.2}");
}
