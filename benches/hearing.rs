//! The open microphone: how soon he answers beside Pipecat, how many words are wrong, whom he takes to be meant, and
//! what listening costs. `PARTS` names some of `words`, `delay`, `addressed`, `overlap` and `idle`.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use antenne::domain::text::plain_words;
use antenne::support::decode::Decoder;
use antenne::support::digest;
use serde::Deserialize;
use serde_json::json;
use support::app::{TestApp, time};
use support::measure::*;
use support::model::{Model, says};
use support::speech::*;
use support::{Shared, cpu_seconds, memory_mb, pulse};

const VOICES: [(&str, f64); 5] = [
    ("en_US-ljspeech-medium", 1.0),
    ("en_GB-cori-high", 1.0),
    ("en_US-john-medium", 1.1),
    ("en_US-ljspeech-medium", 1.2),
    ("en_US-john-medium", 0.95),
];
const LOUDNESS: f32 = 0.08;
/// The game's noise is this much quieter than the voice: 15 dB.
const NOISE: f32 = 0.178;
const TIMED: usize = 20;
/// The time that each timed question leaves for its answer.
const ANSWER_S: f64 = 4.0;
/// The utterances are shared between this many daemons, which listen at the same time.
const DAEMONS: usize = 3;

#[derive(Deserialize)]
struct Case {
    text: String,
    addressed: bool,
    kind: String,
    /// What the host has just said to the streamer.
    after: Option<String>,
    #[serde(skip)]
    sound: Vec<f32>,
}

/// What was heard during one case, and whether he set out to answer it.
type Outcome = (String, bool);

fn main() {
    let parts = std::env::var("PARTS").unwrap_or("words delay addressed overlap idle".to_owned());
    let cases = cases();
    let peer_model = std::env::var("PEER_WHISPER").unwrap_or_default();
    if parts.contains("addressed") || parts.contains("words") {
        let outcomes = listen_to_all(&cases);
        print_addressing(&cases, &outcomes);
        println!(
            "word errors, antenne: {:.1}%",
            word_errors(&cases, outcomes.into_iter().map(|(text, _)| text))
        );
    }
    if parts.contains("words") {
        let mut peer = Peer::start("pipecat_voice_peer.py", std::slice::from_ref(&peer_model));
        let texts = cases.iter().map(|case| peer.ask(&clip(case, 0.4).display().to_string()));
        println!("word errors, Pipecat's Whisper: {:.1}%", word_errors(&cases, texts));
        peer.finish();
    }
    if parts.contains("delay") {
        let questions = Vec::from_iter(cases.iter().filter(|case| case.kind == "name").take(TIMED + 1));
        let (ours, theirs) = (our_delays(&questions), peer_delays(&questions, peer_model));
        println!(
            "end of speech to first audible sample, {} and {} of {TIMED} questions",
            ours.len(),
            theirs.len()
        );
        print_against_pipecat(&ours, &theirs);
    }
    if parts.contains("overlap") {
        print_overlaps(&cases);
    }
    if parts.contains("idle") {
        print_idle_cost();
    }
}

/// The voices never say a text twice alike, so each recording is kept for later runs.
fn cases() -> Vec<Case> {
    let lines = include_str!("../tests/cases/utterances-spoken.jsonl").lines();
    let mut cases = Vec::from_iter(lines.map(|line| serde_json::from_str::<Case>(line).unwrap()));
    fastrand::Rng::with_seed(1).shuffle(&mut cases);
    let speakers = VOICES.map(|(voice, speed)| LazyCell::new(move || Speaker::new(voice, speed)));
    for (at, case) in cases.iter_mut().enumerate() {
        let file =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("utterance-{:x}.wav", digest(&case.text)));
        if !file.is_file() {
            write_wav(&file, &speakers[at % VOICES.len()].say(&case.text));
        }
        let sound = Vec::from_iter(Decoder::open(&file).unwrap().flat_map(|(samples, _)| samples));
        let gain = LOUDNESS / loudness(&sound);
        case.sound = sound.iter().map(|sample| sample * gain).collect();
    }
    cases
}

fn over_noise(sound: &[f32], seed: u64) -> Vec<f32> {
    mixed(sound, &game_noise(seconds_of(sound), LOUDNESS * NOISE, seed))
}

/// A file of one case, with this many seconds of the game before it and after it.
fn clip(case: &Case, margin_s: f64) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("utterance.wav");
    let sound = [silence(margin_s), case.sound.clone(), silence(margin_s)].concat();
    write_wav(&path, &over_noise(&sound, case.sound.len() as u64));
    path
}

fn listening_to(sound: &[f32], model: &Model) -> (TestApp, f64) {
    let app = TestApp::new().model(model).set("mic.input", "mic.wav").set("persona.streamer", "Alex");
    let app = app.set("shows.draft_running_order", false);
    write_wav(&app.path("mic.wav"), &over_noise(sound, sound.len() as u64));
    let app = app.start(&["rehearse"]);
    let ready = time(&app.wait_for("ready", 1));
    (app, ready)
}

fn sleep_until(unix: f64) {
    std::thread::sleep(Duration::from_secs_f64((unix - seconds(SystemTime::now())).max(0.0)));
}

fn listen_to_all(cases: &[Case]) -> Vec<Outcome> {
    let host = Speaker::new("en_US-john-medium", 1.0);
    let prompting = host.say("Gaston, what do you think?");
    let lengths =
        Vec::from_iter(cases.iter().map(|case| case.after.as_ref().map(|text| seconds_of(&host.say(text)))));
    let share = cases.len().div_ceil(DAEMONS);
    std::thread::scope(|scope| {
        let shares = cases.chunks(share).zip(lengths.chunks(share));
        let threads =
            Vec::from_iter(shares.map(|(cases, lengths)| scope.spawn(|| listen(cases, lengths, &prompting))));
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

/// The model is silent, except when the streamer's `prompting` calls for a case's `after`, which lasts `lengths`.
fn listen(cases: &[Case], lengths: &[Option<f64>], prompting: &[f32]) -> Vec<Outcome> {
    let (mut sound, mut spans) = (silence(3.0), Vec::new());
    for (case, length) in cases.iter().zip(lengths) {
        let begins = seconds_of(&sound);
        if let Some(length) = length {
            sound.extend([prompting, &silence(length + 2.5)].concat());
        }
        let speaks = seconds_of(&sound);
        sound.extend([&case.sound[..], &silence(if length.is_some() { 6.0 } else { 3.0 })].concat());
        spans.push((begins, speaks, seconds_of(&sound)));
    }
    let reply = Shared::<Option<String>>::default();
    let next = reply.clone();
    let model = Model::with(move |_| {
        says(&next.lock().unwrap().take().map_or("[silent]".to_owned(), |text| format!("[to: 1] {text}")))
    });
    let (app, ready) = listening_to(&sound, &model);
    for (case, (begins, _, ends)) in cases.iter().zip(&spans) {
        sleep_until(ready + begins);
        reply.lock().unwrap().clone_from(&case.after);
        sleep_until(ready + ends);
    }
    let (heard, wakes) = (app.events("heard"), app.events("wake"));
    let outcome = |(_, speaks, ends): &(f64, f64, f64)| {
        let is_within = |event: &&serde_json::Value| (ready + speaks..ready + ends).contains(&time(event));
        let texts =
            Vec::from_iter(heard.iter().filter(is_within).map(|event| event["text"].as_str().unwrap()));
        (texts.join(" "), wakes.iter().any(|wake| is_within(&wake)))
    };
    spans.iter().map(outcome).collect()
}

fn print_addressing(cases: &[Case], outcomes: &[Outcome]) {
    for (case, (text, is_answered)) in cases.iter().zip(outcomes) {
        let mark = if *is_answered == case.addressed { "     " } else { "WRONG" };
        eprintln!("  {mark} {}: {:?} heard as {text:?}", case.kind, case.text);
    }
    for (addressed, label) in [(true, "meant for him"), (false, "not meant for him")] {
        let answers = Vec::from_iter(
            cases
                .iter()
                .zip(outcomes)
                .filter(|(case, _)| case.addressed == addressed)
                .map(|(_, outcome)| outcome.1),
        );
        println!(
            "answered, of those {label}: {} of {}",
            answers.iter().filter(|answered| **answered).count(),
            answers.len()
        );
    }
}

fn word_errors(cases: &[Case], transcripts: impl Iterator<Item = String>) -> f64 {
    let words = |text: &str| plain_words(&text.replace(['\'', '’'], "").to_lowercase().replace("okay", "ok"));
    let errors = cases
        .iter()
        .zip(transcripts)
        .map(|(case, heard)| strsim::generic_levenshtein(&words(&case.text), &words(&heard)));
    100.0 * errors.sum::<usize>() as f64
        / cases.iter().map(|case| words(&case.text).len()).sum::<usize>() as f64
}

/// The first question warms up, for the peer too. Each speech is cut once it has begun, to make room for the next.
fn our_delays(questions: &[&Case]) -> Vec<f64> {
    let (mut sound, mut ends) = (silence(2.0), Vec::new());
    for question in questions {
        sound.extend(&question.sound);
        ends.push(seconds_of(&sound));
        sound.extend(silence(ANSWER_S));
    }
    let (app, ready) = listening_to(&sound, &reciting(&replies()));
    for end in &ends {
        sleep_until(ready + end + ANSWER_S - 1.0);
        app.order("interrupt", json!({}));
    }
    let starts = speech_starts(&app);
    let first_after = |times: &[f64], end: f64| {
        times.iter().map(|at| at - ready - end).find(|delay| (0.0..ANSWER_S).contains(delay))
    };
    let heard = Vec::from_iter(app.events("heard").iter().map(time));
    let to_words = Vec::from_iter(ends[1..].iter().filter_map(|end| first_after(&heard, *end)));
    println!(
        "end of speech to its words: median {:.0} ms; memory: {:.0} MB",
        1000.0 * support::percentile(&to_words, 0.5),
        memory_mb(app.pid())
    );
    ends[1..].iter().filter_map(|end| first_after(&starts, *end)).collect()
}

fn peer_delays(questions: &[&Case], whisper: String) -> Vec<f64> {
    // The peer would say a header aloud.
    let model =
        Model::scripted(replies().into_iter().map(|reply| support::model::Answer::Text(reply, TOKEN)));
    let mut peer = Peer::start("pipecat_voice_peer.py", &[whisper, model.url.clone()]);
    let delays = Vec::from_iter(
        questions
            .iter()
            .map(|question| peer.measure(&format!("{ANSWER_S} {}", clip(question, ANSWER_S).display()))),
    );
    peer.finish();
    delays[1..].iter().copied().filter(|delay| *delay > 0.0).collect()
}

/// Through a real sound server, with the hiss of a quiet room, and the echo canceller at work.
fn print_idle_cost() {
    const SECONDS: f64 = 20.0;
    let mut random = fastrand::Rng::with_seed(1);
    let hiss = Vec::from_iter(silence(SECONDS).iter().map(|_| 0.01 * (random.f32() - 0.5)));
    for input in [None, Some("default")] {
        let app = pulse::plug_in(TestApp::new()).set("audio.output", "none").set("mic.input", input);
        let _server = pulse::start(&app);
        let app = app.model(&Model::talkative()).start(&["rehearse"]);
        write_wav(&app.path("hiss.wav"), &hiss);
        std::thread::sleep(Duration::from_secs(8));
        let before = cpu_seconds(app.pid());
        pulse::play(&app, "hiss.wav", "air");
        let share = 100.0 * (cpu_seconds(app.pid()) - before) / SECONDS;
        println!(
            "idle, microphone {}: {share:.1}% of a core, {:.0} MB",
            if input.is_some() { "on" } else { "off" },
            memory_mb(app.pid())
        );
    }
}

/// The streamer speaks over him through a real sound server: with headphones, and with all his voice in the microphone.
fn print_overlaps(cases: &[Case]) {
    const TRIES: usize = 8;
    const RAMBLE: &str = "Now the old keeper went along the narrow lane and over the hill and down to the shore where all \
        the little boats were lying in a row on the sand in the rain";
    for (label, output) in [("headphones", "none"), ("speakers", "default")] {
        let app = pulse::plug_in(TestApp::new()).set("audio.output", output).set("audio.record", "air.wav");
        let _server = pulse::start(&app);
        let mut app = app
            .model(&Model::talkative())
            .set("mic.input", "default")
            .set("mic.answer", "never")
            .start(&["rehearse"]);
        let mut onsets = Vec::new();
        for (done, case) in (1..=TRIES).zip(cases) {
            write_wav(&app.path("over.wav"), &case.sound[..case.sound.len().min(72_000)]);
            let lines = app.events("line").len();
            app.order("say", json!({ "text": RAMBLE }));
            sleep_until(time(&app.wait_for("line", lines + 1)) + 2.0);
            onsets.push(seconds(SystemTime::now()));
            pulse::play(&app, "over.wav", "air");
            app.order("interrupt", json!({}));
            app.wait_for("done", done);
            std::thread::sleep(Duration::from_secs(2));
        }
        app.stop();
        let (air, ready) = (app.recording("air.wav"), time(&app.wait_for("ready", 1)));
        let stop_after = |onset: &f64| {
            let blocks = Vec::from_iter(
                air[((onset - ready) * 48_000.0) as usize..]
                    .chunks(480)
                    .map(|block| block.iter().all(|sample| *sample == 0)),
            );
            10.0 * blocks.windows(40).position(|blocks| !blocks.contains(&false)).unwrap() as f64
        };
        let stops = Vec::from_iter(onsets.iter().map(stop_after));
        println!(
            "spoken over, with {label}: silent after {stops:?} ms, median {}",
            support::percentile(&stops, 0.5)
        );
    }
}
