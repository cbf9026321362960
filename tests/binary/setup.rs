//! The set-up page: a new user's way from an empty folder to a live show, with nothing but a browser.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use antenne::support::hub::Hub;
use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::{Method, StatusCode, Uri};
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use serde_json::json;

use crate::obs::fake_obs;
use crate::support::app::TestApp;
use crate::support::browser::{DESKTOP, PHONE, Page};
use crate::support::cards::{png, traces_of_gaston, witch};
use crate::support::model::*;
use crate::support::speech::speech_server;
use crate::support::twitch::{CLIENT_ID, Twitch};
use crate::support::{dead_port, eventually, serve, until, vrm};

const KEY: &str = "sk-pasted-0123456789";

/// A hub with Piper's voices, on which the built-in model's download never ends.
fn hub() -> String {
    let respond = async |method: Method, uri: Uri| {
        if let Some(file) = uri.path().strip_prefix("/rhasspy/piper-voices/resolve/main/") {
            let path = Hub::from_env().fetch("rhasspy/piper-voices", file).await.unwrap();
            return if method == Method::HEAD { Vec::new() } else { fs::read(path).unwrap() }.into_response();
        }
        let start =
            stream::iter([std::io::Result::Ok(Bytes::from(vec![0; 3_000_000]))]).chain(stream::pending());
        match uri.path().ends_with(".gguf") {
            true => ([("content-length", "1100000000")], Body::from_stream(start)).into_response(),
            false => StatusCode::NOT_FOUND.into_response(),
        }
    };
    format!("http://127.0.0.1:{}", serve(Router::new().fallback(respond)))
}

/// Starts antenne where there are no settings, and opens the page that it asks a browser for.
fn first_start() -> (TestApp, Page) {
    let app = TestApp::new();
    fs::remove_file(app.path("config.toml")).unwrap();
    app.write(
        "desktop/browser",
        format!("#!/bin/sh\necho \"$1\" > {}\n", app.path("desktop/opened").display()),
    );
    fs::set_permissions(app.path("desktop/browser"), fs::Permissions::from_mode(0o755)).unwrap();
    let [browser, cache] = ["desktop/browser", "cache/hub"].map(|path| app.path(path).display().to_string());
    let app = app.env("BROWSER", browser).env("HF_HUB_CACHE", cache).env("HF_ENDPOINT", hub()).launch(&[]);
    let link = eventually("the browser", || {
        fs::read_to_string(app.path("desktop/opened")).ok().filter(|link| link.ends_with('\n'))
    });
    let mut page = Page::open(link.trim(), DESKTOP, "");
    page.allow_failed_calls();
    (app, page)
}

fn next(page: &mut Page, step: &str) {
    page.click("#next");
    page.wait(&format!("$('#{step}').checkVisibility()"));
}

fn wait_for_mark(page: &mut Page, step: &str, summary: &str) {
    page.wait(&format!("$('nav [href$={step}][data-mark=fine]').textContent.includes({})", json!(summary)));
    page.shoot(&format!("setup-{step}"));
}

#[test]
fn a_new_user_reaches_a_rehearsal_and_goes_live_with_a_card_a_model_and_a_voice_of_her_own() {
    // A raid's and a cheer's thank-yous are left to the stock lines.
    let model = Model::with(|request| match prompt(request).lines().rfind(|line| line.starts_with('#')) {
        Some(line) if line.contains("CHEER") || line.contains("RAID") => says("[silent]"),
        _ => says(&format!("[to: 1 | attitude: happy] Nettle tea, cup {}.", fastrand::u16(..1000))),
    });
    let (twitch, (speech_url, spoken), (obs_url, _)) = (Twitch::start(), speech_server(), fake_obs());
    let (app, mut page) = first_start();
    page.wait_for_text("#downloads", "3 of 1,100 MB");
    page.wait(
        "$('#hosts').children.length === 3 && [...document.images].every((image) => image.naturalWidth)",
    );
    page.shoot("setup-first");

    app.write("desktop/plain.png", png(&[]));
    page.choose_files("#card-file", &[app.path("desktop/plain.png")]);
    page.wait_for_text("#host", "holds no character card");
    page.drop_file("Morgana.png", &png(&[("chara", &witch())]));
    wait_for_mark(&mut page, "host", "Morgana");

    next(&mut page, "face");
    app.write("desktop/Morgana (final).vrm", vrm::model(true, 8));
    page.choose_files("#face-files", &[app.path("desktop/Morgana (final).vrm")]);
    page.wait_for_text("#face-notes", "credit antenne");
    wait_for_mark(&mut page, "face", "A 3D model");
    // Without a graphics card, the preview would take the processor from the rest of the test.
    page.eval("$('#preview').style.width = '160px'");

    next(&mut page, "voice");
    page.wait_for_text("#voices [data-key='en_US-ljspeech-medium']", "in use");
    app.make_tone("desktop/me.mp3", 220, 4, &[]);
    page.click("details:has(#speech-server) summary");
    page.choose_files("#sample-file", &[app.path("desktop/me.mp3")]);
    page.wait_for_text("#sample-name", "me.wav");
    page.fill("#speech-url", &format!("127.0.0.1:{}/tts", dead_port()));
    page.click("#speech-server .primary");
    page.wait_for_text("#speech-server .error", "Cannot reach");
    page.fill("#speech-url", &format!("{speech_url}/tts"));
    page.reload();
    page.click("details:has(#speech-server) summary");
    page.wait_for_value("#speech-url", &format!("{speech_url}/tts"));
    page.eval("$('#preview').style.width = '160px'");
    page.wait_for_text("#sample-name", "me.wav");
    page.double_click("#speech-server .primary");
    wait_for_mark(&mut page, "voice", "a sample");

    next(&mut page, "model");
    page.select("#service", "other");
    page.fill("#service-url", &model.url);
    page.fill("#service-key", &format!(" {KEY} "));
    page.click("#service-form button");
    page.wait_for_value("#hosted-model", "tiny");
    page.fill("#price", "0,5");
    page.wait_for_text("#cost", "about $0.44");
    page.click("#hosted-form button");
    wait_for_mark(&mut page, "model", "tiny");
    page.wait("!$('#downloads').textContent");

    next(&mut page, "twitch");
    let stand_ins = json!({
        "twitch.irc_url": twitch.irc.url(), "twitch.eventsub_url": twitch.socket_url(), "search.provider": "none", "browse.allow": [],
        "twitch.helix_url": format!("http://127.0.0.1:{}/helix", twitch.port), "twitch.auth_url": format!("http://127.0.0.1:{}/oauth2", twitch.port),
        "audio.output": "none", "pacing.batch_s": 0.1,
    });
    app.order("guide/save", json!({ "settings": stand_ins }));
    twitch.world().pending_polls = usize::MAX;
    page.fill("#client-id", CLIENT_ID);
    page.click("#login button");
    page.wait("$('#code').checkVisibility() && $('#code').textContent");
    page.shoot("setup-code");
    twitch.world().pending_polls = 0;
    wait_for_mark(&mut page, "twitch", "demo");

    next(&mut page, "obs");
    page.fill("#obs-url", &obs_url);
    page.click("#obs-form button");
    page.wait_for_text("#obs-done", "Added the source");
    page.shoot("setup-obs");
    app.order("guide/save", json!({ "settings": { "obs.url": null } }));

    next(&mut page, "audition");
    page.click("#audition-switch");
    page.wait("$('#exchanges').children.length > 1");
    page.click("#audition-switch");
    page.wait_for_text("#audition-switch", "Start again");
    page.shoot("setup-audition");

    next(&mut page, "rehearsal");
    spoken.lock().unwrap().clear();
    page.fill("#chat-text", "what are you brewing?");
    page.press("Enter");
    page.wait_for_text("#speeches", "Nettle tea");
    page.click("[data-trial^='/raid']");
    page.wait_for_text("#speeches", "I am Morgana");
    app.order("chat", json!({ "text": "/cheer Theo 100" }));
    page.wait_for_text("#speeches", "100 bits");
    page.shoot("setup-rehearsal");
    assert!(
        spoken
            .lock()
            .unwrap()
            .iter()
            .any(|(_, form)| form.contains("Nettle tea") && form.contains("voice_wav"))
    );
    let mut pages = page
        .eval("$('#rehearsal').innerText + $('#preview').contentDocument.documentElement.outerHTML")
        .to_string();

    page.click("#go-live");
    page.click("#confirm-yes");
    page.wait("location.pathname === '/control' && $('#lamp').textContent.startsWith('On air')");
    until("the chat", || app.column("connected", "part").contains(&"chat".to_owned()));
    page.wait_for_text("#pause", "Pause her");
    pages += &page.eval("[...document.querySelectorAll('option')].forEach((one) => one.remove()); document.documentElement.outerHTML + $('#persona-en').value").to_string();
    let prompts: String =
        model.turns().iter().map(prompt).filter(|prompt| prompt.contains("what are you brewing?")).collect();
    for (what, text) in [("prompts", prompts), ("speech", app.speeches().join(" ")), ("pages", pages.clone())]
    {
        assert!(text.contains("Morgana"), "{what}");
        assert_eq!(traces_of_gaston(&text), [""; 0], "{what}");
    }

    assert_eq!(model.keys.lock().unwrap().last(), Some(&format!("Bearer {KEY}")));
    assert_eq!(fs::metadata(app.path("data/keys.json")).unwrap().permissions().mode() & 0o077, 0);
    let told = ["setup", "status", "guide/state"].map(|call| app.order(call, json!({})).to_string()).concat();
    let stored = page.eval("JSON.stringify(localStorage)").to_string();
    let settings = fs::read_to_string(app.path("config.toml")).unwrap();
    assert!(
        [told, stored, settings, pages, app.log(), app.lines("").concat()]
            .iter()
            .all(|text| !text.contains(KEY))
    );
}

#[test]
fn on_a_phone_a_host_is_written_and_any_setting_is_changed_and_every_step_can_be_read() {
    let app = TestApp::new().model(&Model::talkative()).set("voice.base_url", speech_server().0).start(&[]);
    let mut page = Page::open(&app.url(&format!("/setup#token={}", app.token())), PHONE, "");
    page.allow_failed_calls();
    let saved = || fs::read_to_string(app.path("config.toml")).unwrap();
    page.click("#describing summary");
    page.fill("#new-name", "Captain Barnacle");
    page.fill("#new-description", "A retired pirate, who says {{ name }} a lot.");
    page.reload();
    page.click("#describing summary");
    page.select("#new-pronouns", "they");
    page.double_click("#describe button");
    page.wait_for_text("#hosts [aria-pressed=true]", "Captain Barnacle");
    assert!(saved().contains("captain-barnacle") && !app.path("replaced").exists());
    page.click("#hosts [data-id=roxy]");
    page.wait_for_value("#host [data-setting='persona.name']", "Roxy");

    page.go(&app.url("/setup?again#step=settings"));
    page.fill("#find", "schedule");
    page.fill("#sections [data-setting='schedule.start']", "20:00");
    page.press("Enter");
    page.wait_for_text("form:has([data-setting='schedule.start']) .error", "needs both");
    page.fill("#sections [data-setting='schedule.days']", "fri\n\nSat");
    page.fill("#sections [data-setting='schedule.end']", "23:00");
    page.press("Enter");
    until("the schedule", || saved().contains("20:00") && saved().contains(r#"["fri", "Sat"]"#));
    page.fill("#find", "youtube");
    page.fill("[data-key='youtube.key_env']", KEY);
    page.press("Tab");
    page.wait("$('[data-key=\"youtube.key_env\"]').placeholder.startsWith('Saved')");
    assert!(fs::read_to_string(app.path("data/keys.json")).unwrap().contains(KEY) && !saved().contains(KEY));

    for step in ["host", "face", "voice", "model", "twitch", "obs", "audition", "rehearsal", "settings"] {
        page.eval(&format!("location.hash = '#step={step}'; document.querySelectorAll('details').forEach((one) => (one.open = true))"));
        page.wait(&format!("$('#{step}').checkVisibility()"));
        page.shoot(&format!("setup-phone-{step}"));
        page.assert_accessible(step);
    }
}
