//! From the model's first word to the first audible sample: the real daemon, then Pipecat, reply by reply.
//! `scripts/bench` installs the peer and runs this.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::path::Path;

use serde_json::json;
use support::app::{TestApp, time};
use support::measure::*;
use support::model::tokens;
use support::{memory_peak_mb, percentile};

fn main() {
    let replies = replies();
    let model = reciting(&replies);
    let mut app = TestApp::new().model(&model).set("audio.record", "air.wav").start(&["rehearse"]);
    let clips = Path::new(env!("CARGO_TARGET_TMPDIR")).join("first_sound");
    let _absent = std::fs::remove_dir_all(&clips);
    ["antenne", "pipecat"].into_iter().for_each(|side| std::fs::create_dir_all(clips.join(side)).unwrap());

    let mut peer = Peer::start("pipecat_peer.py", &[clips.join("pipecat").display().to_string()]);
    let mut theirs = Vec::new();
    for (index, reply) in replies.iter().enumerate() {
        app.type_in(&format!("question {index}"));
        app.wait_for("done", index + 1);
        theirs.push(peer.measure(&json!(tokens(reply)).to_string()));
    }
    assert_eq!(app.speeches(), replies);

    let ours = first_sound_delays(&app, &model);
    println!("first word to first audible sample, {} replies at 30 tokens a second", ours.len());
    print_against_pipecat(&ours, &theirs);
    let (our_peak, their_peak) = (memory_peak_mb(app.pid()), memory_peak_mb(peer.process.0.id()));
    println!("{:<18}{our_peak:>7.0} MB{their_peak:>9.0} MB{:>8.2}", "peak memory", our_peak / their_peak);
    let [late, underruns] = stutters(&app);
    println!("speeches with a late piece: {late}; with an underrun: {underruns}");
    print_profile(&app, &ours);

    peer.finish();
    app.stop();
    std::fs::write(clips.join("replies.txt"), replies.join("\n")).unwrap();
    save_clips(&app, &clips.join("antenne"));
}

/// Splits the delay into waiting for words and processing. A piece is known to be complete one token after its last.
fn print_profile(app: &TestApp, delays: &[f64]) {
    let lines = app.events("line");
    let first_pieces =
        lines.chunk_by(|a, b| a["turn"] == b["turn"]).map(|speech| speech[0]["text"].as_str().unwrap());
    let waits: Vec<f64> = first_pieces.map(|text| tokens(text).len() as f64 * TOKEN.as_secs_f64()).collect();
    let rest: Vec<f64> = delays.iter().zip(&waits).map(|(delay, wait)| delay - wait).collect();
    for (label, times) in [("waiting for the first piece's words", waits), ("guards, voice and mixer", rest)]
    {
        let [median, p95] = [0.5, 0.95].map(|share| percentile(&times, share) * 1000.0);
        println!("{label}: median {median:.0} ms, 95th percentile {p95:.0} ms");
    }
}

/// Saves each speech as a clip for `read_back.py`. The recording begins at the `ready` event.
fn save_clips(app: &TestApp, folder: &Path) {
    let (samples, origin) = (app.recording("air.wav"), time(&app.wait_for("ready", 1)));
    let spec = hound::WavReader::open(app.path("air.wav")).unwrap().spec();
    let at = |time: f64| (((time - origin) * f64::from(spec.sample_rate)) as usize).min(samples.len());
    for (index, (start, done)) in speech_starts(app).into_iter().zip(app.events("done")).enumerate() {
        let mut clip = hound::WavWriter::create(folder.join(format!("{index}.wav")), spec).unwrap();
        samples[at(start - 0.25)..at(time(&done) + 0.25)]
            .iter()
            .for_each(|&sample| clip.write_sample(sample).unwrap());
        clip.finalize().unwrap();
    }
}
