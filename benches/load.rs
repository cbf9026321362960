//! A minute of 10,000 messages a second from 100,000 viewers, with raids in the middle of it.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use serde_json::json;
use support::app::{TestApp, time};
use support::irc::privmsg;
use support::measure::*;
use support::model::{Answer, Model};
use support::twitch::Twitch;
use support::{cpu_seconds, memory_mb, percentile, until};

const SECONDS: u32 = 60;
const BURSTS_A_SECOND: u32 = 100;
const BURST: u32 = 100;
const VIEWERS: u32 = 100_000;
const RAIDS: u32 = 7;
const RAID_EVERY_S: u32 = 7;

fn main() {
    let (twitch, mut count) = (Twitch::start(), 0);
    let model = Model::with(move |request| {
        count += u32::from(request["stream"] == true);
        Answer::Text(format!("[to: 1] Welcome in, number {count}."), TOKEN)
    });
    // The long pause keeps the host from answering chat, so that no raid has to wait for the end of a sentence.
    let app = twitch.on_air(TestApp::new().model(&model).set("pacing.pause_s", 3600));
    twitch.irc.chat("Nina", "hello?");
    app.wait_for("done", 1);
    let mut raids = Vec::new();
    let mut raid = || {
        raids.push(seconds(SystemTime::now()));
        twitch.events.send("channel.raid", &format!("Raider{}", raids.len()), json!({ "viewers": 40 }));
    };
    for _ in 0..RAIDS {
        sleep(Duration::from_secs(1));
        raid();
        sleep(Duration::from_secs((RAID_EVERY_S - 1).into()));
    }

    let (started, cpu_before, mut rng) =
        (Instant::now(), cpu_seconds(app.pid()), fastrand::Rng::with_seed(1));
    let mut memory = Vec::new();
    for burst in 1..=SECONDS * BURSTS_A_SECOND {
        sleep(
            (started + Duration::from_secs(1) * burst / BURSTS_A_SECOND)
                .saturating_duration_since(Instant::now()),
        );
        let message = |serial: u32| {
            let text = match rng.u8(..4) {
                0 => format!("what do you think of number {}?", rng.u32(..)),
                1 => format!("I liked part {} of the story", rng.u16(..)),
                _ => rng.choice(["LUL", "PogChamp PogChamp", "hello", "go left"]).unwrap().to_owned(),
            };
            privmsg(&format!("viewer{}", serial % VIEWERS), "", &text).0
        };
        twitch.irc.raw((burst * BURST..(burst + 1) * BURST).map(message).collect::<Vec<_>>().join("\r\n"));
        if burst % (RAID_EVERY_S * BURSTS_A_SECOND) == 0 && burst <= RAIDS * RAID_EVERY_S * BURSTS_A_SECOND {
            raid();
        }
        memory.extend((burst % (SECONDS * BURSTS_A_SECOND / 10) == 0).then(|| memory_mb(app.pid())));
    }
    let (ended, cores) =
        (seconds(SystemTime::now()), (cpu_seconds(app.pid()) - cpu_before) / f64::from(SECONDS));
    twitch.irc.chat("Nina", "!last");
    let sent = (SECONDS * BURSTS_A_SECOND * BURST) as usize;
    sleep(Duration::from_secs(2));
    until("the last message", || app.lines("chat").last().is_some_and(|line| line.contains("!last")));
    let chat = app.lines("chat");
    let behind = time(&serde_json::from_str(&chat[chat.len() - 1]).unwrap()) - ended;
    println!(
        "{} of {sent} messages journalled, the last {:.0} ms after it was sent, on {cores:.2} of a core",
        chat.len() - 2,
        behind * 1000.0
    );

    let delays: Vec<f64> =
        speech_starts(&app)[1..].iter().zip(&raids).map(|(sound, raid)| (sound - raid) * 1000.0).collect();
    assert_eq!(delays.len(), raids.len());
    let (quiet, flooded) =
        (percentile(&delays[..RAIDS as usize], 0.5), percentile(&delays[RAIDS as usize..], 0.5));
    println!(
        "a raid, median of {RAIDS}: {quiet:.0} ms in a quiet room, {flooded:.0} ms in the flood, ratio {:.2}",
        flooded / quiet
    );
    println!(
        "memory: {:.0} MB at a tenth of the messages, {:.0} MB at all, ratio {:.2}",
        memory[0],
        memory[9],
        memory[9] / memory[0]
    );
}
