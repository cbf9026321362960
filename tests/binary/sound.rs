//! Where the sound goes: a real sound server, no device at all, and another voice.

use std::process::{Command, Stdio};

use axum::routing::post;
use axum::{Json, Router};
use serde_json::Value;

use crate::support::app::*;
use crate::support::model::*;
use crate::support::{Running, Shared, pulse, serve, until};

#[test]
#[cfg(target_os = "linux")]
fn sound_passes_through_cpal_and_the_show_waits_for_a_lost_device() {
    let app = pulse::plug_in(TestApp::new().model(&Model::talkative()));
    let server = pulse::address(&app);
    let sound_server = pulse::start(&app);
    let heard = std::fs::File::create(app.path("heard.raw")).unwrap();
    let arguments = [
        "-s",
        &server,
        "-d",
        "air.monitor",
        "--format=s16le",
        "--rate=48000",
        "--channels=1",
        "--latency-msec=50",
    ];
    let _listener =
        Running(Command::new("parec").args(arguments).stdout(heard).stderr(Stdio::null()).spawn().unwrap());
    let mut app = app.start(&[]);
    until("the device", || app.log().contains("playing through"));
    app.type_in("can you be heard?");
    until("sound at the sink", || {
        let bytes = std::fs::read(app.path("heard.raw")).unwrap();
        audible_seconds(
            &bytes.chunks_exact(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]])).collect::<Vec<_>>(),
        ) > 0.4
    });
    app.wait_for("done", 1);

    drop(sound_server);
    assert_eq!(app.wait_for("fault", 1)["part"], "audio");
    app.type_in("and now?");
    app.wait_for("chat", 2);
    let _back = pulse::start(&app);
    assert!(time(&app.wait_for("line", 2)) >= time(&app.wait_for("recovered", 1)));
}

#[test]
fn with_no_sound_card_the_show_goes_on_unheard() {
    let app = TestApp::new().model(&Model::talkative()).set("audio.output", "no such card");
    app.write("asound.conf", "");
    let alsa = app.path("asound.conf").display().to_string();
    let mut app = app.env("ALSA_CONFIG_PATH", alsa).start(&[]);
    assert!(app.wait_for("fault", 1)["error"].as_str().unwrap().contains("goes on unheard"));
    app.type_in("hello");
    app.wait_for("done", 1);
}

#[test]
fn a_speech_server_is_the_voice_and_with_no_local_one_captions_outlive_it() {
    let asked = Shared::<Vec<Value>>::default();
    let seen = asked.clone();
    let speak = async move |Json(request): Json<Value>| {
        seen.lock().unwrap().push(request);
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: 24_000,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut wav = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut wav, spec).unwrap();
        (0..48_000)
            .for_each(|at| writer.write_sample(((f64::from(at / 2) * 0.1).sin() * 9000.0) as i16).unwrap());
        writer.finalize().unwrap();
        if seen.lock().unwrap().len() == 1 { wav.into_inner() } else { b"broken".to_vec() }
    };
    let url = format!("http://127.0.0.1:{}/v1", serve(Router::new().route("/v1/audio/speech", post(speak))));
    let app = TestApp::new().model(&Model::talkative()).set("voice.base_url", url).set("voice.name", "bard");
    let empty = app.path("hub").display().to_string();
    let mut app =
        app.env("HF_HUB_CACHE", empty).env("HF_HUB_OFFLINE", "1").set("audio.record", "air.wav").start(&[]);
    for turn in 1..=2 {
        app.type_in(&format!("message {turn}"));
        app.wait_for("done", turn);
    }
    app.stop();
    let first = asked.lock().unwrap()[0].clone();
    assert_eq!([&first["input"], &first["voice"]], ["Reply one.", "bard"]);
    assert!((audible_seconds(&app.recording("air.wav")) - 1.0).abs() < 0.05);
    assert_eq!((app.speeches().len(), app.column("fault", "part")), (2, vec!["voice".into()]));
}

#[test]
fn a_voice_that_was_not_trained_on_espeaks_phonemes_is_refused_by_name() {
    let app = TestApp::new().set("voice.name", "letters.onnx");
    app.write("letters.onnx", "");
    app.write("letters.onnx.json", r#"{ "phoneme_type": "text" }"#);
    let (status, printed) = app.run(&["say", "Hello."]);
    assert!(status == 2 && printed.contains("phoneme_type \"text\""), "{printed}");
}
