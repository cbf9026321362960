//! Voices other than Piper's: Kokoro, ElevenLabs, a clone of a sample, and the local voice that stands in for a server.

use std::convert::Infallible;

use antenne::config::Config;
use antenne::domain::text::plain_words;
use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use serde_json::Value;
use tokio::sync::watch;

use crate::support::app::*;
use crate::support::model::*;
use crate::support::speech::{kokoro, speech_server, tone};
use crate::support::{RUNTIME, Shared, serve};

#[test]
fn kokoro_is_understood_and_a_wrong_name_is_refused() {
    let app = TestApp::new().set("voice.name", kokoro("af_heart"));
    let sentence = "Welcome back to the garden, my friends.";
    let (status, printed) = app.run(&["say", sentence, "--out", "said.wav"]);
    assert_eq!(status, 0, "{printed}");
    let config = Config::load(Some(&app.path("config.toml"))).unwrap();
    let heard = RUNTIME
        .block_on(antenne::transcription::transcribe(&config, std::fs::read(app.path("said.wav")).unwrap()));
    assert_eq!(plain_words(&heard.unwrap()), plain_words(sentence));

    let (status, printed) = app.set("voice.name", "Kokoro:../heart").run(&["say", sentence]);
    assert!(status == 2 && printed.contains("kokoro:af_heart"), "{printed}");
}

#[test]
fn elevenlabs_is_heard_before_its_answer_ends_and_the_local_voice_stands_in_when_it_fails() {
    const KEY: &str = "sk_0123456789abcdef";
    let asked = Shared::<Vec<(String, String, Value)>>::default();
    let (seen, (finish, may_finish)) = (asked.clone(), watch::channel(false));
    let speak = async move |request: Request| {
        let (head, body) = request.into_parts();
        let body = serde_json::from_slice(&axum::body::to_bytes(body, 1 << 20).await.unwrap()).unwrap();
        let key = head.headers["xi-api-key"].to_str().unwrap().to_owned();
        seen.lock().unwrap().push((head.uri.to_string(), key, body));
        if seen.lock().unwrap().len() > 1 {
            return (StatusCode::UNAUTHORIZED, format!("quota exceeded for {KEY}")).into_response();
        }
        let half = || Ok::<_, Infallible>(Bytes::from(bytemuck::cast_slice(&tone(12_000)).to_vec()));
        let mut may_finish = may_finish.clone();
        let rest =
            stream::once(async move { may_finish.wait_for(|may| *may).await.map(|_| half()).unwrap() });
        Body::from_stream(stream::iter([half()]).chain(rest)).into_response()
    };
    let app = TestApp::new()
        .model(&Model::talkative())
        .env("ELEVENLABS_API_KEY", KEY)
        .set("audio.record", "air.wav");
    let url = format!("http://127.0.0.1:{}/v1", serve(Router::new().fallback(speak)));
    let mut app = app.set("voice.name", "elevenlabs:Abc123").set("voice.base_url", url).start(&[]);
    app.type_in("message 1");
    app.wait_for("line", 1);
    finish.send(true).unwrap();
    for turn in 1..=2 {
        app.wait_for("done", turn);
        app.type_in(&format!("message {}", turn + 1));
    }
    app.wait_for("done", 3);
    app.stop();

    let asked = asked.lock().unwrap();
    let (address, key, body) = &asked[0];
    assert_eq!([address, key], ["/v1/text-to-speech/Abc123/stream?output_format=pcm_24000", KEY]);
    assert_eq!([&body["text"], &body["model_id"]], ["Reply one.", "eleven_flash_v2_5"]);
    let fault = app.wait_for_fault("voice");
    assert!(fault.contains("credits left") && fault.contains("The local voice speaks"), "{fault}");
    assert!(audible_seconds(&app.recording("air.wav")) > 1.7);
    assert!(!app.log().contains(KEY) && !app.lines("").concat().contains(KEY));
}

#[test]
fn a_sample_in_any_format_is_cloned_by_either_kind_of_server() {
    let (url, asked) = speech_server();
    let mut app = TestApp::new().set("voice.sample", "me.mp3");
    app.make_tone("me.mp3", 220, 4, &[]);
    let say = |app: &TestApp| app.run(&["say", "Hello there.", "--out", "said.wav"]);
    let (status, printed) = say(&app);
    assert!(status == 2 && printed.contains("needs a server that clones"), "{printed}");
    for (base, route, field) in
        [("/tts", "/tts", "voice_wav"), ("/v1", "/v1/audio/speech/upload", "voice_file")]
    {
        app.reconfigure("voice.base_url", format!("{url}{base}"));
        assert_eq!(say(&app).0, 0);
        let (path, body) = asked.lock().unwrap().pop().unwrap();
        assert!(
            path == route && ["Hello there.", field, "RIFF"].iter().all(|part| body.contains(part)),
            "{path}"
        );
        assert!((audible_seconds(&app.recording("said.wav")) - 0.5).abs() < 0.05);
    }
    app.make_tone("me.mp3", 220, 1, &[]);
    let (status, printed) = say(&app);
    assert!(status == 2 && printed.contains("shorter than 3 seconds"), "{printed}");
}
