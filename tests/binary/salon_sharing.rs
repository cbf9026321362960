//! What is made of a salon: convening it from the page, its film, the hall, a lesson, and a voice from a sample.

use axum::body::Bytes;
use axum::routing::post;
use axum::{Router, http::StatusCode};
use base64::prelude::*;
use serde_json::{Value, json};

use crate::salon::{debater, end, look_at, open, wikiquote};
use crate::support::app::*;
use crate::support::browser::Page;
use crate::support::model::*;
use crate::support::{Shared, eventually, serve, until};

const OLD_SALON: &str = include_str!("../fixtures/salon-format-1.json");
const OLD_KEY: &str = "2026-12-25-0597f2d1";

fn add_guest(page: &mut Page, name: &str, description: &str) {
    page.fill("#picker [name=name]", name);
    if !description.is_empty() {
        page.fill("#picker [name=description]", description);
    }
    page.press("Enter");
}

fn download(app: &TestApp, page: &mut Page, button: &str, ending: &str) -> std::path::PathBuf {
    let folder = app.path("downloads");
    page.send("Page.setDownloadBehavior", json!({ "behavior": "allow", "downloadPath": folder }));
    page.click(button);
    eventually("the download", || {
        let files = std::fs::read_dir(&folder).ok()?.flatten().map(|file| file.path());
        files.into_iter().find(|path| path.to_string_lossy().ends_with(ending))
    })
}

#[test]
fn an_evening_convened_on_the_page_plays_as_a_film_and_hangs_in_a_strangers_hall() {
    let app = TestApp::new()
        .model(&debater())
        .set("salon.quotes_url", wikiquote("Public domain"))
        .set("voice.speed", 2);
    let app = app.start(&["salon"]);
    let mut page = open(&app, &[]);
    page.wait("$('#picker .chip')");
    page.fill("#topic", "Is <i>tea</i> enough?");
    add_guest(&mut page, "Ada Example", "");
    add_guest(&mut page, "Basil", "a gardener");
    page.click("#begin");
    page.wait_for_text("#notice", "three to five");
    page.reload();
    page.wait_for_text("#invited", "A lamp is a promise");
    add_guest(&mut page, "A STOIC", "");
    look_at(&mut page, "convene");
    page.double_click("#begin");
    page.wait("$('#cards').children.length > 1");
    app.order("salon/ask", json!({ "guest": 1, "text": "What of my secret marrow?" }));
    end(&mut page);
    let replay = download(&app, &mut page, "#export", ".html");
    let with_questions = crate::support::http().post(app.url("/api/salon/export")).bearer_auth(app.token());
    let with_questions = with_questions.json(&json!({ "with_questions": true })).send();
    let with_questions =
        crate::support::RUNTIME.block_on(async { with_questions.await?.text().await }).unwrap();
    assert!(
        with_questions.contains("marrow") && !std::fs::read_to_string(&replay).unwrap().contains("marrow")
    );

    page.click("nav [data-view=film]");
    page.wait("$('#play').checkVisibility()");
    page.click("#play");
    page.wait("$('audio').currentTime > 0 && ($('audio').currentTime = 9)");
    page.wait("$('#caption').textContent.length > 10");
    look_at(&mut page, "film");

    let stranger = TestApp::new().model(&debater());
    stranger.write(&format!("data/salons/{OLD_KEY}.json"), OLD_SALON);
    let stranger = stranger.start(&["salon"]);
    let mut page = open(&stranger, &[]);
    page.wait_for_text("#past", "What should we fear from AI?");
    page.click("nav [data-view=hall]");
    page.choose_files("#import", &[replay]);
    page.wait("document.querySelectorAll('.views li').length === 2");
    page.wait(
        "/a Stoic/i.test($('.sitter').innerText) && $('.views').innerText.includes('Is <i>tea</i> enough?')",
    );
    look_at(&mut page, "hall");

    let (status, printed) = stranger.run(&["salon", "hall", "--out", "site"]);
    assert_eq!(status, 0, "{printed}");
    assert!(stranger.run(&["salon", "hall", "--out", "data"]).1.contains("holds other files"));
    page.allow_failed_calls();
    page.go(&format!("file://{}", stranger.path("site/index.html").display()));
    page.wait("$('.sitter img').naturalWidth > 0");
    page.click(".views a");
    page.wait("$('#question')?.innerText === 'Is <i>tea</i> enough?' && $('.network img').naturalWidth > 0");
    page.allow_failed_calls();
}

#[test]
fn a_salon_of_the_last_release_replays_films_and_resumes() {
    let model = debater();
    let app = TestApp::new().model(&model).set("voice.speed", 2);
    app.write(&format!("data/salons/{OLD_KEY}.json"), OLD_SALON);
    let (status, printed) = app.run(&["salon", "film", "0597f2d1", "--out", "old.mp4"]);
    assert_eq!(status, 0, "{printed}");
    let probe = std::process::Command::new("ffprobe")
        .args(["-v", "error", "-of", "json", "-show_streams"])
        .arg(app.path("old.mp4"))
        .output();
    let probe: Value = serde_json::from_slice(&probe.unwrap().stdout).unwrap();
    let [video, sound] = [0, 1].map(|at| &probe["streams"][at]);
    let seconds = |stream: &Value| stream["duration"].as_str().unwrap().parse::<f64>().unwrap();
    assert_eq!(
        (&video["width"], &video["pix_fmt"], &sound["codec_name"]),
        (&json!(1280), &json!("yuv420p"), &json!("aac"))
    );
    assert!(seconds(video) > 20.0 && (seconds(video) - seconds(sound)).abs() < 0.2, "{probe}");

    let mut app = app.start(&["salon", "--turns", "4"]);
    let mut page = open(&app, &[]);
    page.wait("$('#past button')");
    page.click("#past button");
    page.wait_for_text("#replay", "This evening was cut short");
    page.click("#resume");
    page.wait_for_text("#standing", "antenne has closed");
    // The stock line that it broke off with does not count toward the four.
    page.wait("$('.synthesis').checkVisibility() && $('.beads').children.length === 5");
    assert_eq!(app.exit_status(), Some(0));
    page.allow_failed_calls();
}

#[test]
fn a_lesson_links_its_citations_stops_for_questions_and_ends_with_its_sheet() {
    let mut lines = [
        "The amount of money grew by 25 percent [1]. Gold doubled too [1].",
        "Spending in the shops rose by 14 percent [3].",
    ]
    .into_iter();
    let model = Model::with(move |request| match prompt(request) {
        text if text.contains("You play") => {
            says(&format!("[to: 1 | attitude: challenge] {}", lines.next().unwrap_or("Think again.")))
        }
        text if text.contains("Reread") && text.contains("You are Milton") => {
            says(r#"{"view": "Shoppers matter after all."}"#)
        }
        _ => says(""),
    });
    let app = TestApp::new().model(&model).set("voice.speed", 2);
    let lesson =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/src/salon/lessons/inflation.txt"))
            .unwrap();
    app.write("lesson.txt", format!("\u{FEFF}{}", lesson.replace('\n', "\r\n")));
    let app = app.start(&["salon"]);
    let mut page = open(&app, &[]);
    page.wait("$('#picker .chip')");
    page.choose_files("#lesson", &[app.path("lesson.txt")]);
    page.wait("$('#cards').children.length > 1 && $('#simulated').innerText.includes('not advice')");
    look_at(&mut page, "lesson");
    page.click("#cards .citation");
    page.wait_for_text(".cited", "the central bank created money");
    page.shoot("salon-passage");
    page.press("Escape");
    page.click("#end");
    page.click("dialog .main");
    page.wait("$('.sheet')?.checkVisibility()");
    look_at(&mut page, "sheet");
    let sheet = page.eval("$('.sheet').innerText").to_string();
    for part in ["25 percent", "Shoppers matter after all", "After hearing Jo", "would pay for each"] {
        assert!(sheet.contains(part), "{part}: {sheet}");
    }
    page.wait("[...$('.sheet').querySelectorAll('a')].every((link) => $(link.hash))");
    assert!(
        !sheet.contains("Gold")
            && !app.speeches().concat().contains("Gold")
            && app.log().contains("the sheet to print")
    );

    let (status, printed) = TestApp::new().model(&model).set("salon.questions_s", 1).run(&[
        "salon",
        "--lesson",
        "dizzy-spells",
        "--turns",
        "1",
    ]);
    assert!(status == 0 && printed.contains(".sheet.html"), "{printed}");
}

#[test]
fn a_voice_sample_needs_consent_is_labelled_and_never_leaves_for_anywhere_but_the_speech_server() {
    let app = TestApp::new();
    app.make_tone("grandma.mp3", 220, 4, &[]);
    app.make_tone("reply.wav", 330, 1, &[]);
    let (reply, forms) = (std::fs::read(app.path("reply.wav")).unwrap(), Shared::<Vec<String>>::default());
    let kept = forms.clone();
    let speak = move |form: Bytes| {
        kept.lock().unwrap().push(String::from_utf8_lossy(&form).into_owned());
        std::future::ready(reply.clone())
    };
    let port = serve(Router::new().route("/tts", post(speak)).fallback(StatusCode::SERVICE_UNAVAILABLE));
    let app = app.model(&debater()).set("voice.base_url", format!("http://127.0.0.1:{port}/tts"));
    let mut app =
        app.set("salon.male_voices", json!(["marius"])).set("salon.female_voices", json!(["eponine"]));
    app = app.set("salon.quotes_url", wikiquote("Public domain")).start(&["salon"]);
    let mut page = open(&app, &[]);
    page.wait("$('#picker .chip')");
    page.fill("#topic", "Is tea enough?");
    add_guest(&mut page, "Grandma Rose", "she kept bees");
    add_guest(&mut page, "Ada Example", "a lighthouse keeper");
    add_guest(&mut page, "Basil", "");
    page.wait("!$('#invited').innerText.includes('Looking')");
    page.wait("[...$('#invited').children].map((guest) => !!guest.querySelector('.voice')).join() === 'true,false,true'");
    page.click("#invited .voice");
    page.wait("$('dialog [type=file]').disabled");
    page.click("dialog [value=agreed]");
    page.fill("dialog [name=signed]", "Nina");
    page.choose_files("dialog [type=file]", &[app.path("grandma.mp3")]);
    look_at(&mut page, "consent");
    page.click("dialog .main");
    page.wait_for_text("#invited", "Delete the sample");
    look_at(&mut page, "sample");

    app.make_tone("sample.wav", 220, 4, &[]);
    let file = BASE64_STANDARD.encode(std::fs::read(app.path("sample.wav")).unwrap());
    let refusal = |app: &TestApp, name: &str, consent: Value| {
        app.api("salon/voice", json!({ "name": name, "file": file, "consent": consent, "signed": "Nina" }))
            .1
            .to_string()
    };
    assert!(refusal(&app, "Basil", Value::Null).contains("statement of consent"));
    assert!(refusal(&app, "ada example", json!("late")).contains("is on Wikiquote"));

    page.click("#begin");
    page.wait("$('#cards').children.length > 1 && $('#simulated').innerText.includes('Grandma Rose: synthetic voice')");
    end(&mut page);
    let was_sent = |text: &str, field: &str| {
        forms.lock().unwrap().iter().any(|form| form.contains(text) && form.contains(field))
    };
    assert!(
        was_sent("forgetting", "name=\"voice_wav\"")
            && was_sent("lamp", "eponine")
            && !was_sent("lamp", "voice_wav")
    );
    let replay = std::fs::read_to_string(download(&app, &mut page, "#export", ".html")).unwrap();
    assert!(
        replay.contains("\"has_cloned_voice\":true")
            && !replay.contains("sample:")
            && !replay.contains("UklGR")
            && !replay.contains("Nina")
    );

    let namesake = json!({ "question": "Why?", "guests": [{ "name": "grandma rose" }, { "name": "Bo" }, { "name": "Cy" }] });
    app.order("salon/convene", namesake);
    let guest = eventually("the guests", || {
        app.order("salon/state", json!({}))["salon"]["guests"]
            .get(0)
            .cloned()
            .filter(|guest| guest["name"] == "grandma rose")
    });
    assert_eq!(guest["has_cloned_voice"], false);

    app.reconfigure("salon.quotes_url", format!("http://127.0.0.1:{port}/w/api.php"));
    until("the edit", || {
        app.order("salon/look-up", json!({ "name": "Basil" }))["grounding"]["is_unchecked"] == true
    });
    assert!(refusal(&app, "Basil", json!("own")).contains("could not be asked"));
    app.order("salon/forget-voice", json!({ "name": "grandma rose" }));
    assert_eq!(std::fs::read_dir(app.path("data/voice-samples")).unwrap().count(), 0);
}
