//! The music library, and the music in the recorded mix.

use serde_json::json;

use crate::mcp::wait_for_tool;
use crate::support::app::*;
use crate::support::model::*;
use crate::support::until;

/// Above all that the voice makes, so that the music can be measured under it.
const TONE_HZ: f64 = 15_000.0;

fn make_track(app: &TestApp, file: &str, seconds: u32, options: &[&str]) {
    app.make_tone(file, TONE_HZ as u32, seconds, options);
}

fn tone_db(samples: &[i16]) -> f64 {
    let part = |wave: fn(f64) -> f64| {
        (0..)
            .zip(samples)
            .map(|(at, &sample)| {
                f64::from(sample) * wave(std::f64::consts::TAU * TONE_HZ * f64::from(at) / 48_000.0)
            })
            .sum::<f64>()
    };
    20.0 * (part(f64::sin).hypot(part(f64::cos)) * 2.0 / samples.len() as f64 / 32_768.0).log10()
}

#[test]
fn music_ducks_under_the_voice_and_comes_back_with_no_clip_or_click() {
    let model =
        Model::scripted([calls("play_music", json!({ "query": "some jazz please" })), says("[to: 1] Here.")]);
    let app = TestApp::new().model(&model).set("music.library", "music").set("audio.record", "air.wav");
    make_track(&app, "music/Jazz/01 - Été.FLAC", 200, &["-ar", "44100", "-ac", "2", "-f", "flac"]);
    make_track(&app, "music/Rock/Loud.wav", 5, &[]);
    let mut app = app.start(&[]);
    wait_for_tool(&app, "play_music");
    app.type_in("play some jazz");
    assert_eq!(app.wait_for("music", 1)["title"], "Été");
    let listen = |seconds: usize| {
        let until_then = app.recording("air.wav").len() + seconds * 48_000;
        until("the recording", || app.recording("air.wav").len() > until_then);
    };
    app.wait_for("done", 1);
    listen(6);
    app.order("say", json!({ "text": "Now I speak over the music, for long enough to measure it well." }));
    let (began, ended) = (app.wait_for("line", 2), app.wait_for("done", 2));
    listen(6);
    app.order("tool", json!({ "name": "stop_music" }));
    listen(4);
    app.stop();

    let (mix, start) = (app.recording("air.wav"), time(&app.wait_for("ready", 1)));
    let levels: Vec<f64> = mix.chunks_exact(480).map(tone_db).collect();
    let at = |line, offset: f64| levels[((time(line) - start + offset) * 100.0) as usize];
    let (before, under, after) = (at(&began, -1.0), at(&began, 1.0), at(&ended, 4.5));
    assert!(
        before > -25.0 && before - under >= 10.0 && (before - after).abs() < 0.5,
        "{before} {under} {after}"
    );
    assert!(mix.iter().all(|sample| sample.unsigned_abs() < 32_500), "it clips");
    let amplitudes: Vec<f64> = levels.iter().map(|db| 10f64.powf((db - before) / 20.0)).collect();
    assert!(amplitudes.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.15), "the level jumps");
    assert!(mix[mix.len() - 4800..].iter().all(|&sample| sample == 0));
}

#[test]
fn every_format_plays_and_a_broken_file_is_named() {
    let app = TestApp::new().set("music.library", "music").set("music.continuous", false);
    let tracks = [
        ("a.mp3", "Harbour", "44100"),
        ("b.m4a", "Meadow", "48000"),
        ("deep/er/c.ogg", "Señorita", "32000"),
        ("d.flac", "Glacier", "96000"),
    ];
    for (file, title, rate) in tracks {
        make_track(&app, &format!("music/{file}"), 9, &["-ar", rate, "-metadata", &format!("title={title}")]);
    }
    app.write("music/torn.mp3", "not music");
    let app = app.start(&[]);
    assert!(app.wait_for_fault("music").contains("torn.mp3"));
    make_track(&app, "music/Late_Arrival (1).wav", 9, &[]);
    for (query, title) in [
        ("harbour", "Harbour"),
        ("MEADOW", "Meadow"),
        ("senorita", "Señorita"),
        ("glacier", "Glacier"),
        ("late", "Late Arrival"),
    ] {
        until(title, || {
            app.api("tool", json!({ "name": "play_music", "arguments": { "query": query } })).0 == 200
        });
        assert_eq!(app.order("status", json!({}))["music"]["title"], title);
    }
    let (status, refusal) =
        app.api("tool", json!({ "name": "play_music", "arguments": { "query": "polka" } }));
    assert!(status == 422 && refusal["error"].as_str().unwrap().contains("Harbour"));
}

#[test]
fn ten_thousand_tracks_are_listed_and_searched() {
    let app = TestApp::new().set("music.library", "music");
    make_track(&app, "one.wav", 1, &[]);
    for number in 0..10_000 {
        let link = app.path(&format!("music/{}/take n{number}x.wav", number % 100));
        std::fs::create_dir_all(link.parent().unwrap())
            .and_then(|()| std::fs::hard_link(app.path("one.wav"), link))
            .unwrap();
    }
    let app = app.start(&[]);
    wait_for_tool(&app, "play_music");
    app.order("tool", json!({ "name": "play_music", "arguments": { "query": "n9876x" } }));
    assert_eq!(app.wait_for("music", 1)["title"], "take n9876x");
}
