//! A stream to a real RTMP server: lip sync and gaps in what arrives, the processor that it takes, and how soon it comes back.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use serde_json::json;
use support::app::TestApp;
use support::ingest::{Ingest, KEY, decode, loudness, probe, times};
use support::irc::Irc;
use support::model::{Answer, Model};
use support::{children, cpu_seconds, kill, percentile, until};

/// Where Gaston's mouth is at 720p, whichever way his head tilts.
const MOUTH: &str = "crop=150:70:343:315";
const MOUTH_PIXELS: usize = 150 * 70;
/// In steps of 10 ms.
const WINDOW: usize = 1500;
const MAX_LAG: isize = 40;

fn family_cpu(id: u32) -> f64 {
    cpu_seconds(id) + children(id, "").into_iter().map(family_cpu).sum::<f64>()
}

/// Subtracts the signal's local mean, so that a change of attitude does not count as mouth movement.
fn wobble(signal: &[f64]) -> Vec<f64> {
    let around = |at: usize| &signal[at.saturating_sub(25)..(at + 25).min(signal.len())];
    (0..signal.len())
        .map(|at| signal[at] - around(at).iter().sum::<f64>() / around(at).len() as f64)
        .collect()
}

fn main() {
    let seconds = std::env::var("BENCH_SECONDS").map_or(600, |seconds| seconds.parse().unwrap());
    let (mut ingest, irc, mut count) = (Ingest::start(), Irc::start(), 0);
    let replies: Vec<&str> = include_str!("../tests/cases/replies.txt").lines().collect();
    let model = Model::with(move |request| {
        count += usize::from(request["stream"] == true);
        let mut words: Vec<&str> =
            replies[count % replies.len()].rsplit(']').next().unwrap().split_whitespace().collect();
        // The guards block repeats, so a reply that comes round again has its words shuffled.
        if count >= replies.len() {
            fastrand::Rng::with_seed(count as u64).shuffle(&mut words);
        }
        let text = words.join(" ");
        Answer::Text(
            format!("[to: 1 | attitude: {}] {text}", ["calm", "animated", "cigar", "whisky"][count % 4]),
            Duration::from_secs(1) / 30,
        )
    });
    let app = TestApp::new()
        .model(&model)
        .env("TWITCH_STREAM_KEY", KEY)
        .set("broadcast.rtmp_url", ingest.url())
        .set("pacing.pause_s", 2)
        .set("music.library", "music");
    // A tone above the voice, so that a gap shows even in a silence.
    app.make_tone("music/tone.flac", 13_000, seconds + 60, &[]);
    let app = app.live(&irc);
    until("the music", || app.api("tool", json!({ "name": "play_music" })).0 == 200);
    until("the stream", || !ingest.received().is_empty());

    let parts = || {
        [
            cpu_seconds(app.pid()),
            family_cpu(children(app.pid(), "chrom")[0]),
            children(app.pid(), "ffmpeg").into_iter().map(cpu_seconds).sum(),
        ]
    };
    let (before, started, mut said) = (parts(), Instant::now(), 0);
    while started.elapsed().as_secs() < seconds.into() {
        irc.chat(&format!("viewer{said}"), &format!("and what about number {said}?"));
        said += 1;

        std::thread::sleep(Duration::from_secs(2));
    }
    let cores: Vec<f64> = parts()
        .iter()
        .zip(before)
        .map(|(after, before)| (after - before) / started.elapsed().as_secs_f64())
        .collect();
    let (stream, file) = (app.order("status", json!({}))["stream"].clone(), ingest.received().remove(0));
    println!(
        "{seconds} s at 720p30, {} speeches, {} connection, {} frames dropped",
        app.events("done").len(),
        ingest.received().len(),
        stream["dropped_frames"]
    );
    println!("  cores: antenne {:.2}, Chromium {:.2}, ffmpeg {:.2}", cores[0], cores[1], cores[2]);

    for victim in ["the server", "-f flv", "matroska", "chrom"] {
        let recoveries =
            |part: &str| app.column("recovered", "part").iter().filter(|known| *known == part).count();
        let (part, earlier) = if victim == "chrom" {
            ("camera", recoveries("camera"))
        } else {
            ("ingest", ingest.received().len())
        };
        if victim == "the server" {
            ingest.kill();
            std::thread::sleep(Duration::from_secs(20));
            ingest.revive();
        } else {
            kill(children(app.pid(), victim)[0]);
        }
        let possible = Instant::now();
        until("the stream", || {
            earlier < if part == "camera" { recoveries(part) } else { ingest.received().len() }
        });
        println!(
            "  back {:.1} s after killing {}",
            possible.elapsed().as_secs_f64(),
            victim
                .replace("-f flv", "the sender")
                .replace("matroska", "the encoder")
                .replace("chrom", "Chromium")
        );
    }
    let speeches = app.events("done");
    let stuttered: Vec<usize> =
        (1..).zip(&speeches).filter(|(_, done)| done["underruns"] != 0).map(|(number, _)| number).collect();
    drop(app);
    std::fs::copy(&file, concat!(env!("CARGO_TARGET_TMPDIR"), "/broadcast.flv")).unwrap();

    let voice = wobble(
        &loudness(&file, "lowpass=4000,lowpass=4000").iter().map(|level| level.sqrt()).collect::<Vec<_>>(),
    );
    let pictures = decode(&file, &format!("-vf {MOUTH},format=gray,fps=100:start_time=0 -f rawvideo"));
    let mouth = wobble(
        &pictures
            .chunks_exact(MOUTH_PIXELS)
            .map(|pixels| pixels.iter().filter(|&&grey| grey < 110).count() as f64)
            .collect::<Vec<_>>(),
    );
    let lag_from = |start: usize| {
        let match_at = |lag: &isize| {
            (start..start + WINDOW).map(|at| voice[at] * mouth[at.saturating_add_signed(*lag)]).sum::<f64>()
        };
        10.0 * (-MAX_LAG..=MAX_LAG).max_by(|a, b| match_at(a).total_cmp(&match_at(b))).unwrap() as f64
    };
    let has_speech = |start: &usize| {
        voice[*start..start + WINDOW].iter().filter(|level| level.abs() > 5.0).count() > WINDOW / 10
    };
    let lags: Vec<f64> = (0..voice.len().min(mouth.len()) - WINDOW - MAX_LAG as usize)
        .step_by(WINDOW)
        .filter(has_speech)
        .map(lag_from)
        .collect();
    println!(
        "  the mouth after the voice, over {} stretches of 15 s: median {} ms, from {} to {} ms",
        lags.len(),
        percentile(&lags, 0.5),
        percentile(&lags, 0.0),
        percentile(&lags, 1.0)
    );
    let tone = loudness(&file, "highpass=12000,highpass=12000");
    let (holes, jumps) = (
        tone[500..tone.len() - 10].iter().filter(|level| **level < 50.0).count(),
        times(&probe(&file), "audio", false).windows(2).filter(|pair| pair[1] - pair[0] > 0.024).count(),
    );
    println!(
        "  sound: {holes} silent blocks, {jumps} jumps in time; of {} speeches, these had an underrun: {stuttered:?}",
        speeches.len()
    );
}
