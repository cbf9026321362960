//! Real OBS for scenes and streaming. Debian's has no browser source, so adding one is tried on a fake that follows
//! obs-websocket's protocol document.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use serde_json::{Value, json};

use crate::broadcast::wait_for_stream;
use crate::support::app::*;
use crate::support::ingest::{Ingest, KEY};
use crate::support::irc::Irc;
use crate::support::model::Model;
use crate::support::{RUNTIME, Running, Shared, free_port, serve, until};

fn real_obs(app: &TestApp, port: u16, ingest: &Ingest) -> [Running; 2] {
    let write = |file: &str, text: String| app.write(&format!("home/obs-studio/{file}"), text);
    write(
        "global.ini",
        format!(
            "[General]\nFirstRun=true\n[Basic]\nProfile=t\nProfileDir=t\nSceneCollection=t\nSceneCollectionFile=t\n[BasicWindow]\nPreviewEnabled=false\n[OBSWebSocket]\nFirstLoad=false\nServerEnabled=true\nServerPort={port}\nAuthRequired=true\nServerPassword=open sesame\n"
        ),
    );
    write(
        "basic/profiles/t/basic.ini",
        "[General]\nName=t\n[Video]\nBaseCX=320\nBaseCY=180\nOutputCX=320\nOutputCY=180\nFPSCommon=10\n"
            .to_owned(),
    );
    write(
        "basic/profiles/t/service.json",
        json!({ "type": "rtmp_custom", "settings": { "server": ingest.url(), "key": KEY } }).to_string(),
    );
    let scene = |name| json!({ "id": "scene", "name": name, "settings": {} });
    let green = json!({ "color": 0xFF00_C800_u32, "width": 320, "height": 180 });
    // OBS drops a source that is in no scene.
    let main = json!({ "id": "scene", "name": "Main", "settings": { "items": [{ "name": "Game", "visible": true }] } });
    let scenes =
        [main, scene("Up on the roof"), json!({ "id": "color_source", "name": "Game", "settings": green })];
    write(
        "basic/scenes/t.json",
        json!({ "name": "t", "current_scene": "Main", "current_program_scene": "Main", "sources": scenes })
            .to_string(),
    );
    let screen = Command::new("Xvfb")
        .args(["-displayfd", "1", "-nolisten", "tcp"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut screen = Running(screen.expect("Xvfb is missing; scripts/test installs it"));
    let display = BufReader::new(screen.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let mut obs = Command::new("obs");
    obs.args(["--disable-missing-files-check", "--multi", "--startrecording"])
        .env("DISPLAY", format!(":{display}"))
        .env("XDG_CONFIG_HOME", app.path("home"))
        .env("HOME", app.path("home"));
    [
        Running(
            obs.stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .expect("OBS is missing; scripts/test installs it"),
        ),
        screen,
    ]
}

#[test]
fn real_obs_starts_late_switches_scenes_streams_and_closes() {
    let (port, ingest) = (free_port(), Ingest::start());
    let model = Model::talkative();
    let app = TestApp::new()
        .model(&model)
        .env("OBS_PASSWORD", "open sesame")
        .set("obs.url", format!("ws://127.0.0.1:{port}"));
    app.write("scenes/roof/scene.toml", "obs_scene = 'Up on the roof'");
    app.write("scenes/library/scene.toml", "obs_scene = 'Nowhere'");
    let app = app.live(&Irc::start());
    until("the fault", || app.log().contains("OBS does not answer"));
    assert_eq!(app.api("stream", json!({ "on": true })).0, 422);
    let obs = real_obs(&app, port, &ingest);
    app.wait_for("recovered", 1);
    let recording = app.wait_for("recording", 1);
    let file = std::path::Path::new(recording["file"].as_str().unwrap());
    assert!(file.is_file() && file.starts_with(app.path("home")) && recording["obs"] == true, "{recording}");

    app.order("scene", json!({ "name": "roof" }));
    let log = || {
        std::fs::read_dir(app.path("home/obs-studio/logs"))
            .unwrap()
            .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
            .collect::<String>()
    };
    until("the scene", || log().contains("switched to scene 'Up on the roof'"));
    app.order("scene", json!({ "name": "library" }));
    until("the fault", || app.log().contains("no scene named \"Nowhere\""));

    let link = app.run(&["ctl", "link"]).1;
    let mut page = crate::support::browser::Page::open(link.trim(), (1400, 900), "");
    page.wait_for_text("#stream-state", "Stopped");
    page.click("#stream-switch");
    until("the stream", || !ingest.received().is_empty());
    page.wait_for_text("#stream-frames", "frames dropped");
    page.shoot("control-stream");
    page.click("#stream-switch");
    page.click("#confirm-yes");
    wait_for_stream(&app, false);
    app.wait_for("stream", 2);

    for (count, source) in [(1, "obs:Nowhere"), (2, "OBS: Game")] {
        app.order("set", json!({ "key": "vision.source", "value": source }));
        app.order("talk", json!({ "text": "What do you see?" }));
        app.wait_for("done", count);
    }
    assert!(app.wait_for_fault("vision").contains("no source or scene named \"Nowhere\""));
    assert_eq!(Vec::from_iter(model.turns().iter().map(crate::seeing::pictures)), [vec![], vec![(320, 1)]]);

    let (status, printed) = app.run(&["obs"]);
    assert!(status == 1 && printed.contains("no browser source"), "{printed}");
    let refused = app.command(&["obs"]).env("OBS_PASSWORD", "wrong").output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("refuses the password"));
    drop(obs);
    until("the fault", || app.log().contains("OBS has closed"));
    app.order("say", json!({ "text": "Still here." }));
    app.wait_for("done", 3);
}

#[derive(Default)]
pub struct Fake {
    source: Option<Value>,
    monitor: &'static str,
    changes: Vec<Value>,
}

async fn answer(mut socket: WebSocket, fake: Shared<Fake>) -> Option<()> {
    const ID: &str = "00000000-0000-4000-8000-000000000000";
    let mut reply = json!({ "op": 0, "d": { "obsWebSocketVersion": "5.5.2", "rpcVersion": 1 } });
    loop {
        socket.send(Message::text(reply.to_string())).await.ok()?;
        let message: Value = serde_json::from_slice(&socket.recv().await?.ok()?.into_data()).ok()?;
        let (request, mut fake) = (&message["d"], fake.lock().unwrap());
        let data = match request["requestType"].as_str().unwrap_or("Identify") {
            "Identify" => {
                reply = json!({ "op": 2, "d": { "negotiatedRpcVersion": 1 } });
                continue;
            }
            "GetVersion" => Some(
                json!({ "obsVersion": "31.0.0", "obsWebSocketVersion": "5.5.2", "rpcVersion": 1, "availableRequests": [], "supportedImageFormats": [], "platform": "", "platformDescription": "" }),
            ),
            "GetInputKindList" => Some(json!({ "inputKinds": ["browser_source"] })),
            "GetInputSettings" => fake
                .source
                .as_ref()
                .map(|source| json!({ "inputSettings": source, "inputKind": "browser_source" })),
            "GetInputList" => Some(
                json!({ "inputs": Vec::from_iter(fake.source.as_ref().map(|_| json!({ "inputName": "antenne", "inputUuid": ID, "inputKind": "browser_source", "unversionedInputKind": "browser_source" }))) }),
            ),
            "GetCurrentProgramScene" => Some(json!({ "sceneName": "Main", "sceneUuid": ID })),
            "GetVideoSettings" => Some(
                json!({ "fpsNumerator": 30, "fpsDenominator": 1, "baseWidth": 1280, "baseHeight": 720, "outputWidth": 1280, "outputHeight": 720 }),
            ),
            "GetSpecialInputs" => Some(json!({ "desktop1": "Desktop Audio" })),
            "GetInputMute" => Some(json!({ "inputMuted": false })),
            "GetInputAudioMonitorType" => {
                Some(json!({ "monitorType": format!("OBS_MONITORING_TYPE_{}", fake.monitor) }))
            }
            "GetStreamStatus" => Some(
                json!({ "outputActive": false, "outputReconnecting": false, "outputTimecode": "00:00:00.000", "outputDuration": 0, "outputCongestion": 0, "outputBytes": 0, "outputSkippedFrames": 0, "outputTotalFrames": 0 }),
            ),
            "GetRecordStatus" => Some(
                json!({ "outputActive": false, "outputPaused": false, "outputTimecode": "00:00:00.000", "outputDuration": 0, "outputBytes": 0 }),
            ),
            "PressInputPropertiesButton" => Some(Value::Null),
            kind => {
                fake.changes.push(json!([kind, request["requestData"]]));
                fake.source = Some(request["requestData"]["inputSettings"].clone());
                Some(json!({ "inputUuid": ID, "sceneItemId": 1 }))
            }
        };
        let status = json!({ "result": data.is_some(), "code": if data.is_some() { 100 } else { 600 } });
        reply = json!({ "op": 7, "d": { "requestType": request["requestType"], "requestId": request["requestId"], "requestStatus": status, "responseData": data } });
    }
}

pub fn fake_obs() -> (String, Shared<Fake>) {
    let fake = Shared::new(Fake { monitor: "NONE", ..Fake::default() }.into());
    let state = fake.clone();
    let port = serve(Router::new().fallback(move |upgrade: WebSocketUpgrade| {
        let state = state.clone();
        std::future::ready(upgrade.on_upgrade(|socket| async { drop(RUNTIME.spawn(answer(socket, state))) }))
    }));
    (format!("127.0.0.1:{port}"), fake)
}

#[test]
fn one_command_adds_the_stage_once_and_doctor_hears_doubled_or_missing_sound() {
    let (address, fake) = fake_obs();
    let listen = format!("127.0.0.1:{}", free_port());
    let app = TestApp::new()
        .set("obs.url", address)
        .set("audio.output", "stage")
        .set("server.listen", listen.as_str());
    assert!(app.run(&["doctor"]).1.contains("missing sound: OBS has no stage"));
    for said in ["added the source", "nothing was changed"] {
        let (status, printed) = app.run(&["obs"]);
        assert!(status == 0 && printed.contains(said) && !printed.contains(" sound:"), "{printed}");
    }
    let settings = json!({ "url": format!("http://{listen}/stage"), "width": 1280, "height": 720, "reroute_audio": true });
    let created = json!({ "sceneName": "Main", "inputName": "antenne", "inputKind": "browser_source", "inputSettings": settings, "sceneItemEnabled": true });
    assert_eq!(
        (fake.lock().unwrap().changes.clone(), app.events("done").len()),
        (vec![json!(["CreateInput", created])], 2)
    );
    fake.lock().unwrap().monitor = "MONITOR_AND_OUTPUT";
    assert!(app.run(&["doctor"]).1.contains("doubled sound"));
}
