//! The control room, in Chromium: what each control does, by mouse and by keyboard.

use serde_json::json;

use crate::support::app::*;
use crate::support::browser::{DESKTOP, PHONE, Page};
use crate::support::model::*;
use crate::support::until;

pub const LONG: &str =
    "It goes on for a while. Then it goes on some more. And it never quite ends, as you can hear.";

pub fn control_room(app: &TestApp, size: (u32, u32)) -> Page {
    let mut page = Page::open(app.run(&["ctl", "link"]).1.trim(), size, "");
    page.wait("$('#room').checkVisibility() && !location.hash");
    page
}

#[track_caller]
pub fn wait_to_hear(app: &TestApp, text: &str) {
    until(text, || {
        app.speeches().last().is_some_and(|speech| speech == text)
            && app.events("done").len() == app.speeches().len()
    });
}

#[test]
fn the_live_controls_have_their_effect() {
    let replies = [
        "[silent]",
        "[to: 1] Chosen.",
        "[to: all] Directed.",
        "[to: 9] Lost.",
        "[to: 1] Approved.",
        "[to: 1] Badly put.",
        "[to: 1] Dropped.",
    ];
    let model = Model::scripted(replies.map(says));
    let app = TestApp::new().model(&model).start(&[]);
    let mut page = control_room(&app, DESKTOP);
    let submit = |page: &mut Page, form: &str, text: &str| {
        page.fill(&format!("#{form} input"), text);
        page.press("Enter");
        page.wait(&format!("$('#{form} input').value === ''"));
    };

    submit(&mut page, "chat", "Nina: <img src=x onerror=alert(1)>");
    app.wait_for("silent", 1);
    page.wait_for_text("#messages li[data-mark=offered]", "<img src=x onerror=alert(1)>");
    page.click("#messages [aria-label='Answer Nina']");
    wait_to_hear(&app, "Chosen.");
    page.wait("$('#messages li[data-mark=answered]') && !$('#room img:not(#picture)')");
    submit(&mut page, "direct", "plug the schedule");
    wait_to_hear(&app, "Directed.");
    assert!(prompt(&model.turns()[2]).contains("\"plug the schedule\""));

    page.click("#speeches [aria-label='Correct Chosen.']");
    page.fill("#correction-text", "Corrected.");
    page.press("Tab");
    page.press("Enter");
    wait_to_hear(&app, "Corrected.");
    submit(&mut page, "chat", "Omar: and me?");
    page.wait_for_text("#blocked", "[to: 9]");
    assert!(
        prompt(&model.turns()[3]).contains("] Corrected.") && !prompt(&model.turns()[3]).contains("Chosen.")
    );

    page.click("[data-setting='guards.hold_replies']");
    until("hold mode", || {
        std::fs::read_to_string(app.path("config.toml")).unwrap().contains("hold_replies = true")
    });
    for (name, reply) in [("Ada", "Approved."), ("Ben", "Badly put."), ("Cy", "Dropped.")] {
        submit(&mut page, "chat", &format!("{name}: a question from {name}?"));
        page.wait(&format!("$('#review').checkVisibility() && $('#review-text').value === '{reply}'"));
        if name == "Ben" {
            page.fill("#review-text", "Well put.");
        }
        page.click(if name == "Cy" { "#drop" } else { "#approve" });
        page.wait("$('#review').hidden");
    }
    wait_to_hear(&app, "Well put.");
    assert_eq!(app.speeches()[3..], ["Approved.", "Well put."]);

    page.click("#messages [aria-label='Ignore Omar']");
    page.wait_for_text("#ignored", "omar");
    page.wait("$('#still').hidden");
    page.click("#ignored button");
    page.wait("$('#ignoring').hidden");
    page.click("#scenes button:last-child");
    page.wait("$('#preview').contentDocument.querySelector('#stage').dataset.scene === 'studio'");
    page.fill("[data-setting='pacing.pause_s']", "12.5");
    page.press("Tab");
    page.wait_for_text("#unsaved", "Pause between replies");
    page.click("#save");
    page.wait("$('#save-bar').hidden");
    assert!(std::fs::read_to_string(app.path("config.toml")).unwrap().contains("pause_s = 12.5"));

    page.click("#pause");
    page.click("[data-trial^='/raid']");
    page.wait_for_text("#alerts", "Maya (40)");
    page.click("#resume");
    page.wait_for_text("#activity", "Saying thank you");
    page.click("#interrupt");
    assert_eq!(app.wait_for("cut", 1)["why"], "interrupt");
}

#[test]
fn the_opening_and_the_host_are_prepared_off_the_air() {
    let model = Model::scripted([
        says("[to: all | attitude: calm] *bows* A drafted opening."),
        says("[to: 1] As Hortense."),
    ]);
    let mut app = TestApp::new().model(&model).set("audio.record", "air.wav").start(&[]);
    let mut page = control_room(&app, DESKTOP);
    page.click("#pause");

    page.click("[data-section=host]");
    page.fill("[data-setting='persona.name']", "Hortense");
    page.fill("#persona-en", "You are {{ name }}, a lighthouse keeper.");
    page.fill("#voice", "en_US-john-medium");
    page.click("#audition");
    page.wait_for_text("#notice", "Playing here only");
    assert_eq!(app.order("setup", json!({}))["settings"]["voice.name"], json!(null));
    for (setting, key) in
        [("voice.speed", "ArrowLeft"), ("stage.place", "ArrowDown"), ("stage.size", "ArrowLeft")]
    {
        page.eval(&format!("$(\"[data-setting='{setting}']\").focus()"));
        page.press(key);
    }
    page.wait_for_text("#unsaved", "Persona (English), Name, Voice, Speed, Place, Size");
    assert_eq!(page.eval("document.querySelectorAll('label.unsaved').length"), 6);
    page.shoot("control-host");
    page.click("#save");
    page.wait("$('#save-bar').hidden && !$('label.unsaved')");
    let saved = std::fs::read_to_string(app.path("config.toml")).unwrap();
    for setting in ["Hortense", "en_US-john-medium", "speed = 0.95", "center", "size = 0.95"] {
        assert!(saved.contains(setting), "{saved}");
    }

    page.click("[data-section=prepare]");
    page.click("#opening-draft");
    page.wait("$('#opening').value === 'A drafted opening.'");
    page.fill("#opening", "An edited opening.");
    page.eval("$('#notice').replaceChildren()");
    page.click("#opening-hear");
    page.wait_for_text("#notice", "Playing here only");
    assert_eq!((app.speeches().len(), audible_seconds(&app.recording("air.wav"))), (0, 0.0));
    page.click("#opening-air");
    wait_to_hear(&app, "An edited opening.");
    app.type_in("who are you?");
    wait_to_hear(&app, "As Hortense.");
    assert!(prompt(&model.turns()[1]).starts_with("You are Hortense, a lighthouse keeper."));

    page.fill("#closing", "Good night.");
    page.click("#closing-air");
    wait_to_hear(&app, "Good night.");
    page.wait_for_text("#lamp", "PAUSED");
}

#[test]
fn it_works_by_keyboard_alone() {
    let app = TestApp::new()
        .model(&Model::scripted([says("[to: 1] Held.")]))
        .set("guards.hold_replies", true)
        .start(&[]);
    let mut page = Page::open(&app.url("/control"), DESKTOP, "");
    let enter = |page: &mut Page, field: &str, text: &str| {
        page.wait(&format!("$('{field}').checkVisibility()"));
        page.tab_to(field);
        page.type_text(text);
        page.press("Enter");
    };
    enter(&mut page, "#token", &app.token());
    for (cuts, key) in (1..).zip(["Alt+i", "Alt+p"]) {
        let before = app.speeches().len();
        enter(&mut page, "#say input", LONG);
        until("the speech", || app.speeches().len() > before);
        page.press(key);
        app.wait_for("done", cuts);
    }
    assert_eq!(app.column("cut", "why"), ["interrupt", "paused by the operator"]);
    page.press("Alt+r");
    enter(&mut page, "#chat input", "hello");
    page.wait("$('#review').checkVisibility()");
    page.tab_to("#messages button");
    page.press("Alt+a");
    wait_to_hear(&app, "Held.");
    page.tab_to("[data-section=host]");
    page.press("Enter");
    page.tab_to("#audition");
}

#[test]
fn axe_finds_nothing_serious_on_a_desktop_or_a_phone() {
    let model =
        Model::scripted([says("[to: 9] Lost."), Answer::Status(500, json!({})), says("[to: 1] Held.")]);
    let mut app = TestApp::new().model(&model).set("guards.hold_replies", true).start(&[]);
    app.order("say", json!({ "text": "Hello." }));
    app.order("ignore", json!({ "login": "troll" }));
    for event in ["blocked", "fault", "choice"] {
        app.type_in(&format!("{event}: {}", "long".repeat(60)));
        app.wait_for(event, 1);
    }
    for size in [DESKTOP, PHONE] {
        let mut page = control_room(&app, size);
        page.fill("[data-setting='pacing.batch_s']", "soon");
        for opener in [
            "[data-section=memory]",
            "#viewers button",
            "[data-section=prepare]",
            "[data-section=host]",
            "[data-section=tools]",
            "[data-section=live]",
            "#speeches button",
        ] {
            page.click(opener);
            page.shoot(&format!("control-{}-{}", size.0, opener.replace(|c: char| !c.is_alphabetic(), "")));
            page.assert_accessible(opener);
        }
    }
}
