//! The salon by itself and on the stream, with its pages in Chromium and a microphone that real Whisper hears.

use std::collections::HashMap;

use axum::extract::Query;
use axum::routing::{get, post};
use axum::{Json, Router};
use base64::prelude::*;
use serde_json::{Value, json};

use crate::support::app::*;
use crate::support::browser::Page;
use crate::support::irc::Irc;
use crate::support::model::*;
use crate::support::{Shared, eventually, serve, until};

pub const GUESTS: [&str; 6] =
    ["--guest", "ada example", "--guest", "Basil: a gardener who distrusts machines", "--guest", "a Stoic"];
pub const PIXEL: &str =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

pub fn wikiquote(licence: &'static str) -> String {
    let api = async move |headers: axum::http::HeaderMap, Query(query): Query<HashMap<String, String>>| {
        let page = "'''Ada Example''' kept a lighthouse, and she wrote at night.\n== Quotes ==\n* A lamp is a promise, kept nightly.\n** ''Letters'' (1901)\n== Misattributed ==\n* Machines will never dream of us.\n** A poster";
        let picture = json!({ "thumburl": format!("http://{}/ada.png", headers["host"].to_str().unwrap()), "extmetadata": { "LicenseShortName": { "value": licence }, "Artist": { "value": "<a href='x'>A. Painter</a>" } } });
        Json(match query.get("page").or(query.get("prop")).map(String::as_str) {
            Some("Ada Example") => json!({ "parse": { "title": "Ada Example", "wikitext": page } }),
            Some("pageimages") => json!({ "query": { "pages": [{ "pageimage": "Ada.png" }] } }),
            Some("imageinfo") => json!({ "query": { "pages": [{ "imageinfo": [picture] }] } }),
            Some(_) => json!({ "error": { "code": "missingtitle" } }),
            None => {
                json!({ "query": { "search": [{ "title": "Lighthouses" }, { "title": "Ada Example" }] } })
            }
        })
    };
    format!(
        "http://127.0.0.1:{}/w/api.php",
        serve(
            Router::new()
                .route("/w/api.php", get(api))
                .route("/ada.png", get(BASE64_STANDARD.decode(PIXEL).unwrap()))
        )
    )
}

/// The second line challenges the first, and the others agree.
pub fn debater() -> Model {
    let mut count = 0;
    Model::with(move |request| match prompt(request) {
        text if text.contains("You play") => {
            count += 1;
            let lines = [
                "What we should fear is forgetting how to keep a light.",
                "A light! You would trust a lamp before a living thing. <b>Never.</b>",
                "Then we both tend what we cannot command.",
            ];
            says(&format!(
                "[to: 1 | attitude: {}] {} {count}.",
                if count == 2 { "challenge" } else { "agree" },
                lines[(count - 1).min(2)]
            ))
        }
        text if text.contains("whispering") => says("Between us, the lamp is a mirror."),
        text if text.contains("You are the candle") => says("The room is learning to lean. And more."),
        text if text.contains("on the air") => says("[to: all] I hear you, producer."),
        _ => says(""),
    })
}

pub fn open(app: &TestApp, flags: &[String]) -> Page {
    let link =
        eventually("the link", || Some(app.log().split_once("The salon: ")?.1.lines().next()?.to_owned()));
    Page::open_with(&link, (1280, 800), "", flags)
}

/// Checks that nothing spills sideways, on a phone held either way and on a desk.
pub fn look_at(page: &mut Page, name: &str) {
    for (width, height) in [(390, 844), (844, 390), (1280, 800)] {
        let size = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        page.send("Emulation.setDeviceMetricsOverride", size);
        page.wait(&format!("innerWidth === {width} && $('main').clientHeight > {height} * 0.6"));
        page.wait(
            "[document.body, ...$('main').children].every((part) => part.scrollWidth <= part.clientWidth)",
        );
        page.shoot(&format!("salon-{name}-{width}"));
    }
}

pub fn end(page: &mut Page) {
    page.click("#end");
    page.click("dialog .main");
    page.wait("$('.synthesis')?.checkVisibility()");
}

/// Chromium's flags for a microphone that hears this text, in the real voice.
fn microphone(app: &TestApp, text: &str) -> Vec<String> {
    assert_eq!(app.run(&["say", text, "--out", "question.wav"]).0, 0);
    let file = format!("--use-file-for-fake-audio-capture={}%noloop", app.path("question.wav").display());
    vec![
        "--use-fake-ui-for-media-stream".into(),
        "--use-fake-device-for-media-stream".into(),
        "--disable-features=AudioServiceSandbox".into(),
        file,
    ]
}

fn speak_into(page: &mut Page, button: &str) {
    page.hold(button, |page| {
        page.wait(&format!("$('{button}').ariaPressed === 'true'"));
        std::thread::sleep(std::time::Duration::from_secs(5));
    });
}

#[test]
fn a_visitor_walks_reads_overhears_lights_the_candle_asks_aloud_and_takes_the_replay_home() {
    let model = debater();
    let app = TestApp::new()
        .model(&model)
        .set("salon.quotes_url", wikiquote("CC BY-SA 4.0"))
        .set("ear.model", "Xenova/whisper-tiny");
    let flags = microphone(&app, "What do you think about the weather today?");
    let app = app.start(&[&["salon", "What should we fear from machines?"], &GUESTS[..]].concat());
    let mut page = open(&app, &flags);
    page.wait("$('#seats').children.length === 3");
    page.click("[data-word=walk]");
    let apart = "((a, b) => Math.hypot(a.offsetLeft - b.offsetLeft, a.offsetTop - b.offsetTop))(...$('#walkers').children)";
    page.wait(&format!("{apart} > 190"));
    page.wait(&format!("{apart} < 130"));
    page.press("ArrowLeft");
    page.wait("parseFloat($('#player').style.left) < 49");
    page.click("#walkers .cloak-1");
    page.wait("/ada example|Basil/.test($('.thought b')?.innerText)");
    look_at(&mut page, "walk");
    page.click("#candle");
    page.wait("$('.omen')?.innerText.endsWith('The room is learning to lean.')");
    page.click("#hearth");
    page.wait_for_text("#overheard", "the lamp is a mirror");
    page.shoot("salon-whisper");

    page.click("[data-word=table]");
    page.eval("$('#guest').selectedIndex = 2");
    page.click("#speak");
    page.wait_for_text("#notice", "Hold the button down");
    speak_into(&mut page, "#speak");
    page.wait("[...$('#cards').children].some((card) => /A visitor asks a Stoic[^]*weather/i.test(card.innerText) && card.nextSibling?.innerText.startsWith('a Stoic'))");
    assert_eq!(page.eval("$('#cards .challenge').innerText.includes('Basil challenges ada example') && !$('#cards p:not(.who) b')"), true);
    look_at(&mut page, "table");
    end(&mut page);
    let tie = |page: &mut Page, line: u32| {
        page.eval(&format!("$('#timeline').value = {line}; $('#timeline').oninput(); $('[data-tie=\"0-1\"]').getAttribute('class')"))
    };
    assert_eq!([1, 2].map(|line| tie(&mut page, line)), ["neutral", "cold"]);
    page.eval("$('#timeline').value = 99; $('#timeline').oninput()");
    look_at(&mut page, "replay");
    let sources = page.eval("$('.sources').innerText").to_string();
    assert!(
        sources.contains("A lamp is a promise")
            && sources.contains("Letters (1901)")
            && sources.contains("No source was found")
            && !sources.contains("dream")
            && !sources.contains("Painter"),
        "{sources}"
    );

    let replay = app.log().split_once("the replay in ").unwrap().1.lines().next().unwrap().to_owned();
    page.go(&format!("file://{}", app.path(&replay).display()));
    page.wait("$('.network img').naturalWidth > 0 && $('#simulated').innerText.includes('simulated')");
    assert_eq!(tie(&mut page, 2), "cold");
    assert!(!std::fs::read_to_string(app.path(&replay)).unwrap().contains("weather"));
}

#[test]
fn the_real_model_and_voices_hold_a_salon_that_reflects_and_writes_its_chronicle() {
    let app = TestApp::new()
        .set("llm.base_url", Value::Null)
        .set("llm.embedded", "HuggingFaceTB/SmolLM2-135M-Instruct")
        .set("llm.timeout_s", 90)
        .set("voice.speed", 2);
    let (status, printed) = app.run(&[
        "salon",
        "What should we fear from AI?",
        "--guest",
        "James Baldwin",
        "--guest",
        "Vincent van Gogh",
        "--guest",
        "a Stoic",
        "--turns",
        "8",
        "--out",
        "f.md",
    ]);
    let chronicle = std::fs::read_to_string(app.path("f.md")).unwrap_or_default();
    assert!(
        status == 0
            && ["simulated", "## Synthesis", "On reflection", "**a Stoic**"]
                .iter()
                .all(|part| chronicle.contains(part)),
        "{printed}\n{chronicle}"
    );
    assert!(chronicle.matches("a stock line").count() < 6, "{chronicle}");
}

#[test]
fn each_language_goes_from_end_to_end_in_captions_when_it_has_no_voice() {
    let hub = format!("http://127.0.0.1:{}", serve(Router::new()));
    for (language, line, table, synthesis) in [
        ("fr", "Le thé suffit.", "La table", "## Synthèse"),
        ("es", "¿Basta el té? Sí, 2 veces.", "La mesa", "## Síntesis"),
        ("zh", "茶就够了。真的。", "圆桌", "## 综述"),
    ] {
        let model = Model::scripted([says(&format!("[to: all] {line}"))]);
        let app = TestApp::new().model(&model).env("HF_ENDPOINT", hub.as_str());
        let cache = app.path("empty-cache").display().to_string();
        let app = app
            .env("HF_HUB_CACHE", cache)
            .start(&[&["salon", "Tea?", "--out", "f.md", "--language", language], &GUESTS[..]].concat());
        let mut page = open(&app, &[]);
        page.wait_for_text("#cards", line);
        page.wait_for_text("nav", table);
        page.wait("$('#standing').innerText");
        assert!(
            !app.api("salon/ask", json!({ "guest": 9, "text": "?" })).1["error"]
                .as_str()
                .unwrap()
                .contains("guest")
        );
        end(&mut page);
        assert_eq!(page.eval("/undefined|simulated/.test(document.body.textContent) || [...document.querySelectorAll('[data-word]')].some((one) => !one.textContent)"), false);
        let chronicle = std::fs::read_to_string(app.path("f.md")).unwrap();
        assert!(
            chronicle.contains(synthesis)
                && chronicle.contains(line)
                && app.log().contains("goes on in captions"),
            "{chronicle}"
        );
    }
}

#[test]
fn on_the_stream_a_raid_is_thanked_between_two_guests_and_portraits_are_made_once() {
    let (irc, painted) = (Irc::start(), Shared::new(0.into()));
    let count = painted.clone();
    let paint = move |Json(request): Json<Value>| {
        let is_basil = request["prompt"].as_str().unwrap().contains("Basil");
        *count.lock().unwrap() += usize::from(is_basil);
        std::future::ready(Json(if is_basil {
            json!({ "data": [{ "b64_json": PIXEL }] })
        } else {
            json!({})
        }))
    };
    let images =
        format!("http://127.0.0.1:{}/v1", serve(Router::new().route("/v1/images/generations", post(paint))));
    let app = TestApp::new()
        .model(&debater())
        .set("salon.quotes_url", wikiquote("Public domain"))
        .set("salon.images_url", images)
        .set("salon.turns", 3)
        .set("voice.speed", 2)
        .live(&irc);
    let mut page = crate::stage_page::stage(&app, "", "");
    let convene = || {
        app.order("show/start", json!({ "name": "salon", "topic": "What should we fear? | Ada Example | Basil: a gardener | a Stoic" }))
    };
    convene();
    page.wait(
        "$('#cast .speaking b').innerText === 'Ada Example' && $('#note').innerText.includes('Simulated')",
    );
    page.shoot("salon-stage");
    irc.notice("Maya", "msg-id=raid;msg-param-viewerCount=40", "");
    app.wait_for("show", 2);
    let mut speakers = app.column("line", "speaker");
    speakers.dedup();
    assert_eq!(speakers[..3], ["Gaston", "Ada Example", "Gaston"]);
    assert!(
        speakers[3..].contains(&"Basil".to_owned())
            && app.speeches().iter().any(|speech| speech.contains("Maya")),
        "{speakers:?}"
    );
    let portraits = || {
        app.order("salon/state", json!({}))["salon"]["guests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|guest| {
                format!(
                    "{} {}",
                    guest["portrait"]["file"].as_str().unwrap().rsplit('.').next().unwrap(),
                    guest["portrait"]["credit"].as_str().unwrap()
                )
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(portraits(), ["png A. Painter, Public domain, Wikimedia Commons", "png ", "svg "]);
    app.write("portraits/A_Stoic.PNG", BASE64_STANDARD.decode(PIXEL).unwrap());
    convene();
    until("the portraits", || portraits().get(2).is_some_and(|own| own == "png "));
    assert_eq!(*painted.lock().unwrap(), 1);
}

#[test]
fn the_host_stops_while_the_operator_speaks_and_answers_without_the_pause() {
    let heard = Shared::<Vec<u8>>::default();
    let kept = heard.clone();
    let transcribe = move |body: axum::body::Bytes| {
        kept.lock().unwrap().extend(body);
        std::future::ready(Json(json!({ "text": " How are you? " })))
    };
    let model = debater();
    let app = TestApp::new().model(&model).set("pacing.pause_s", 600).set(
        "ear.base_url",
        format!(
            "http://127.0.0.1:{}/v1",
            serve(Router::new().route("/v1/audio/transcriptions", post(transcribe)))
        ),
    );
    let flags = microphone(&app, "How are you?");
    let app = app.live(&Irc::start());
    let mut page = Page::open_with(app.run(&["ctl", "link"]).1.trim(), (1400, 900), "", &flags);
    page.wait("$('#room').checkVisibility()");
    app.order("say", json!({ "text": "I go on and on, with much more to say. ".repeat(40) }));
    app.wait_for("line", 1);
    speak_into(&mut page, "#talk");
    app.wait_for("done", 2);
    assert_eq!(
        (app.column("cut", "why"), app.speeches().pop().unwrap()),
        (vec!["listening to the operator".to_owned()], "I hear you, producer.".to_owned())
    );
    assert!(
        prompt(&model.turns()[0]).contains("on the air: \"How are you?\"")
            && String::from_utf8_lossy(&heard.lock().unwrap()).contains("audio/wav\r\n\r\nRIFF")
    );
}

#[test]
fn a_wrong_invitation_is_refused_with_its_reason() {
    let app = TestApp::new();
    let six = [&GUESTS[..], &["--guest", "D", "E", "F"]].concat();
    for (question, guests, reason) in [
        ("Why?", &GUESTS[..4], "three to five guests, not 2"),
        ("Why?", &six, "not 6"),
        (" ", &GUESTS, "needs a question"),
        ("Why?", &[], "--guest"),
        ("--resume", &[], "was cut short"),
        ("--lesson", &["config.toml"], "“Question:”"),
        ("film", &["0123", "--out", "f.mp4"], "nothing here by the name 0123"),
        ("hall", &["config.toml"], "not a salon's replay"),
    ] {
        let (status, printed) = app.run(&[&["salon", question], guests].concat());
        assert!(status == 2 && printed.contains(reason), "{printed}");
    }
    assert!(app.set("persona.language", "zh").run(&["rehearse"]).1.contains("for `antenne salon` only"));
}

#[test]
fn an_impatient_visitor_loses_nothing_and_the_page_follows_a_restart() {
    let port = crate::support::free_port();
    let app = TestApp::new().model(&debater()).set("server.listen", format!("127.0.0.1:{port}"));
    let mut app = app.start(&[&["salon", "Is tea enough?"], &GUESTS[..]].concat());
    let mut page = Page::open(&app.url("/salon"), (390, 844), "");
    page.wait_for_text("#locked", "Open the link");
    page.eval(&format!("location.hash = 'token={}'", app.token()));
    page.wait("$('#cards').children.length > 0");

    page.fill("#text", "And biscuits?");
    page.double_click("#text + button");
    page.wait("$('#talk').innerText.split('And biscuits?').length === 2 && $('#text').value === ''");
    page.fill("#text", &"long ".repeat(90));
    page.press("Enter");
    page.wait_for_text("#notice", "1 to 400 characters");
    page.reload();
    page.wait("$('#text').value.length === 450");
    page.click("#invite");
    page.fill("dialog [name=name]", "Aunt May");
    page.press("Enter");
    page.wait_for_text("dialog", "No source was found");
    page.click("dialog .main");
    page.wait("$('#seats').children.length === 4 && $('#talk').scrollTop > 80");
    let cards = page.eval("$('#talk').scrollTop = 0; $('#cards').children.length");
    page.wait(&format!("$('#cards').children.length > {cards} + 1"));
    assert_eq!(page.eval("$('#talk').scrollTop < 40"), true);
    page.double_click("#end");
    page.wait("$('dialog')?.open");
    assert_eq!(app.order("salon/state", json!({}))["salon"]["phase"], "debate");
    page.press("Escape");

    let refusals = Vec::from_iter(
        (0..10).map(|at| app.api("salon/ask", json!({ "guest": 0, "text": format!("Question {at}?") })).1),
    );
    assert!(refusals.last().unwrap()["error"].as_str().unwrap().contains("8 questions are waiting"));
    app.stop();
    page.wait("/does not answer|has closed/.test($('#standing').innerText)");
    let app = app.start(&["salon", "--resume"]);
    page.wait("$('#standing').innerText === '' && $('#waiting').children.length > 4");
    app.order("salon/end", json!({}));
    assert!(
        app.api("salon/ask", json!({ "guest": 0, "text": "Late?" })).1["error"]
            .as_str()
            .unwrap()
            .contains("closing")
    );
    page.allow_failed_calls();
}
