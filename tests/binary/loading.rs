//! The daemon while a voice or a model is loading.

use antenne::support::hub::Hub;
use axum::Router;
use axum::http::Uri;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::sync::watch;

use crate::support::app::TestApp;
use crate::support::{RUNTIME, Shared, eventually, http, serve};

const OTHER_VOICE: &str = "en_US-other-medium";

/// A hub that never answers. It counts its requests.
fn hung_hub(app: TestApp) -> (TestApp, Shared<usize>) {
    let requests = Shared::<usize>::default();
    let counted = requests.clone();
    let hang = async move || {
        *counted.lock().unwrap() += 1;
        std::future::pending::<()>().await
    };
    let port = serve(Router::new().fallback(hang));
    (app.env("HF_ENDPOINT", format!("http://127.0.0.1:{port}")), requests)
}

/// A voice that needs no download. Nothing here speaks.
fn with_no_voice_to_load() -> TestApp {
    TestApp::new().set("voice.base_url", format!("http://127.0.0.1:{}/v1", crate::support::dead_port()))
}

fn wait_for_a_request(requests: &Shared<usize>) {
    eventually("the download", || (*requests.lock().unwrap() > 0).then_some(()));
}

fn setting(app: &TestApp, key: &str) -> Value {
    app.order("setup", json!({}))["settings"][key].clone()
}

#[test]
fn the_control_room_answers_during_the_first_download() {
    let (app, requests) = hung_hub(TestApp::new().set("voice.name", OTHER_VOICE));
    let mut app = app.launch(&["rehearse"]);
    wait_for_a_request(&requests);
    assert_eq!(RUNTIME.block_on(http().get(app.url("/control")).send()).unwrap().status(), 200);
    app.order("set", json!({ "key": "pacing.pause_s", "value": 7 }));
    app.order("set", json!({ "key": "llm.timeout_s", "value": 33 }));
    app.order("scene", json!({ "name": "roof" }));
    let status = app.order("status", json!({}));
    assert_eq!((&status["holds"], &status["scene"]), (&json!(["starting"]), &json!("roof")));
    assert_eq!(setting(&app, "pacing.pause_s"), 7.0);
    for (call, body) in [("go-live", json!({})), ("show/start", json!({ "name": "trivia" }))] {
        let (status, refusal) = app.api(call, body);
        assert!(status == 422 && refusal.to_string().contains("still loading"), "{call}: {refusal}");
    }
    assert!(app.journal().is_empty());
    app.stop();
}

#[test]
fn a_scheduled_show_that_is_stopped_while_loading_keeps_its_ignore_list() {
    let (app, requests) = hung_hub(TestApp::new().set("voice.name", OTHER_VOICE));
    let app = app.set("schedule.start", "20:00").set("schedule.end", "21:00");
    app.write("data/state.json", r#"{ "ignored": ["troll"] }"#);
    let mut app = app.launch(&["run", "--channel", "demo"]);
    wait_for_a_request(&requests);
    app.stop();
    let saved: Value = std::fs::read_to_string(app.path("data/state.json")).unwrap().parse().unwrap();
    assert_eq!(saved["ignored"], json!(["troll"]));
}

#[test]
fn a_setting_does_not_wait_behind_a_download() {
    let (app, requests) = hung_hub(with_no_voice_to_load());
    let app = app.start(&["rehearse"]);
    let slow = json!({ "key": "llm.embedded", "value": "some/other/model.gguf" });
    app.order("set", slow);
    let request = http().post(app.url("/api/set")).bearer_auth(app.token());
    let download = RUNTIME.spawn(request.json(&json!({ "key": "llm.base_url", "value": null })).send());
    wait_for_a_request(&requests);
    app.order("set", json!({ "key": "guards.hold_replies", "value": true }));
    assert_eq!(setting(&app, "guards.hold_replies"), true);
    assert!(setting(&app, "llm.base_url").is_string() && !download.is_finished());
}

#[test]
fn an_edit_applies_while_the_voice_that_it_names_is_downloading() {
    let (app, requests) = hung_hub(with_no_voice_to_load());
    let mut app = app.start(&["rehearse"]);
    app.reconfigure("voice.name", OTHER_VOICE);
    app.reconfigure("voice.base_url", Value::Null);
    wait_for_a_request(&requests);
    app.reconfigure("guards.hold_replies", true);
    eventually("hold mode", || (setting(&app, "guards.hold_replies") == true).then_some(()));
    assert!(setting(&app, "voice.base_url").is_string());
}

#[test]
#[cfg(feature = "embedded")]
fn the_embedded_model_is_loaded_again_only_for_its_own_settings() {
    let mut config = antenne::config::Config { settings: Default::default(), file: None };
    config.settings.llm.embedded = Some("HuggingFaceTB/SmolLM2-135M-Instruct".into());
    let weights = RUNTIME.block_on(antenne::llm::embedded::locate(&config.models(), &Hub::from_env()));
    let app = with_no_voice_to_load().set("llm.base_url", Value::Null).set("llm.embedded", "model.gguf");
    std::os::unix::fs::symlink(weights.unwrap().path, app.path("model.gguf")).unwrap();
    let app = app.start(&["rehearse"]);
    std::fs::remove_file(app.path("model.gguf")).unwrap();
    app.order("set", json!({ "key": "llm.timeout_s", "value": 33 }));
    app.order("set", json!({ "key": "opinion.timeout_s", "value": 3 }));
    let (status, refusal) = app.api("set", json!({ "key": "llm.threads", "value": 1 }));
    assert!(status == 422 && refusal.to_string().contains("there is no file"), "{refusal}");
}

/// A hub that serves the usual voice under any name, once the returned sender has sent `true`.
fn slow_hub(app: TestApp) -> (TestApp, Shared<usize>, watch::Sender<bool>) {
    let usual = "en/en_US/john/medium/en_US-john-medium.onnx";
    let requests = Shared::<usize>::default();
    let counted = requests.clone();
    let (open, is_open) = watch::channel(false);
    let respond = async move |uri: Uri| {
        // Beside a speech server, the usual voice is downloaded too.
        *counted.lock().unwrap() += usize::from(!uri.path().contains("john"));
        is_open.clone().wait_for(|open| *open).await.unwrap();
        let name = if uri.path().ends_with(".json") { format!("{usual}.json") } else { usual.to_owned() };
        let file =
            std::fs::read(Hub::from_env().fetch("rhasspy/piper-voices", &name).await.unwrap()).unwrap();
        (
            [("x-linked-etag", format!("\"{:x}\"", Sha256::digest(&file))), ("x-repo-commit", "abc".into())],
            file,
        )
    };
    let port = serve(Router::new().fallback(respond));
    let cache = app.path("hub").display().to_string();
    (app.env("HF_ENDPOINT", format!("http://127.0.0.1:{port}")).env("HF_HUB_CACHE", cache), requests, open)
}

#[test]
fn an_edit_that_is_taken_back_during_its_download_does_not_take_effect() {
    let (app, requests, open) = slow_hub(with_no_voice_to_load());
    let mut app = app.start(&["rehearse"]);
    let server = setting(&app, "voice.base_url");
    app.reconfigure("voice.name", OTHER_VOICE);
    app.reconfigure("voice.base_url", Value::Null);
    wait_for_a_request(&requests);
    app.reconfigure("voice.base_url", server.clone());
    app.reconfigure("voice.name", Value::Null);
    app.reconfigure("guards.hold_replies", true);
    eventually("the second edit", || (setting(&app, "guards.hold_replies") == true).then_some(()));
    open.send(true).unwrap();
    // A key of the voice is taken only once the download has ended.
    eventually("the download's end", || {
        (app.api("set", json!({ "key": "voice.speed", "value": 1.1 })).0 == 200).then_some(())
    });
    assert!(
        Hub { cache: app.path("hub"), ..Hub::from_env() }
            .cached("rhasspy/piper-voices", "en/en_US/other/medium/en_US-other-medium.onnx")
            .is_some()
    );
    assert_eq!(setting(&app, "voice.base_url"), server);
}
