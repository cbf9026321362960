//! The control room under an impatient hand, on a desktop and on a phone: nothing is lost, and nothing is done twice.

use serde_json::json;

use crate::control_page::{LONG, control_room, wait_to_hear};
use crate::support::app::*;
use crate::support::browser::{DESKTOP, PHONE};
use crate::support::irc::Irc;
use crate::support::model::*;
use crate::support::until;

const PAUSE: &str = "[data-setting='pacing.pause_s']";
const NAME: &str = "[data-setting='persona.name']";

fn read(app: &TestApp, file: &str) -> String {
    std::fs::read_to_string(app.path(file)).unwrap_or_default()
}

#[test]
fn typed_text_outlives_a_reload_a_refusal_and_a_restart() {
    for size in [DESKTOP, PHONE] {
        let mut app =
            TestApp::new().model(&Model::talkative()).set("voice.name", "en_US-john-medium").start(&[]);
        let mut page = control_room(&app, size);
        page.fill(PAUSE, "12");
        page.click("#save");
        page.wait_for_text("#pause-skipped", "A rehearsal skips");
        page.fill("#say-text", "Use code SAVE_20");

        page.click("[data-section=host]");
        page.fill(NAME, " ");
        page.fill("#persona-en", "You are a lighthouse keeper.");
        page.wait_for_text("#error", "“Name” cannot be empty");
        page.select("#language", "fr");
        page.fill("#persona-fr", "Tu gardes un phare.");
        page.reload();
        page.wait_for_value("#persona-en", "You are a lighthouse keeper.");
        page.click("#save");
        page.wait_for_text("#error", "Not all is saved: “Name” cannot be empty");
        page.wait("$('#unsaved').innerText === 'Name' && !$('#persona-en').checkVisibility()");
        assert_eq!(
            ["en", "fr"]
                .map(|language| read(&app, &format!("prompts/{language}/persona.md")).trim().to_owned()),
            ["You are a lighthouse keeper.", "Tu gardes un phare."]
        );
        page.fill(NAME, "Hortense");
        page.click("#discard");
        page.click("#confirm-yes");
        page.wait_for_value(NAME, "Gaston");

        page.fill(NAME, "Hector");
        page.press("Tab");
        page.wait("localStorage.getItem('antenne-settings').includes('Hector')");

        let address = app.wait_for("ready", 1)["listen"].as_str().unwrap().to_owned();
        app.stop();
        page.wait_in_sight("#lost");
        page.click("[data-section=live]");
        page.click("#say button");
        page.wait_for_text("#error", "was not done");
        app.write("config.toml", read(&app, "config.toml").replace("127.0.0.1:0", &address));
        let app = app.start(&[]);
        page.wait("$('#lost').hidden");
        page.wait_for_value(PAUSE, "12");
        page.wait(&format!("$(\"{NAME}\").value === 'Hector' && $('#unsaved').innerText === 'Name'"));
        page.click("#say button");
        wait_to_hear(&app, "Use code SAVE_20");
        page.wait("$('#error').hidden && $('#say-text').value === ''");
        page.allow_failed_calls();
    }
}

#[test]
fn what_is_saved_airs_and_open_pages_follow_it() {
    for size in [DESKTOP, PHONE] {
        let app = TestApp::new().model(&Model::talkative()).set("voice.speed", 2).start(&[]);
        let save = |text: &str| app.order("script", json!({ "which": "opening", "text": text }));
        app.order("memory/note", json!({ "login": "wrenna", "text": "likes tea" }));
        save("Hello, Wrenna.");
        let mut page = control_room(&app, size);
        page.click("[data-section=prepare]");
        page.wait_for_value("#opening", "Hello, Wrenna.");
        app.order("memory/forget", json!({ "login": "wrenna" }));
        page.wait("!$('#opening').value.includes('Wrenna')");

        page.fill("#opening", "Mine.");
        save("Theirs.");
        page.wait_for_text("#conflicts", "Theirs.");
        page.click("#opening-air");
        page.wait_for_text("#error", "changed elsewhere");
        page.shoot(&format!("control-conflict-{}", size.0));
        page.click("#conflicts button:last-child");
        page.wait_for_value("#opening", "Theirs.");
        page.double_click("#opening-air");
        wait_to_hear(&app, "Theirs.");
        page.press(" ");
        page.click("[data-section=live]");
        page.fill("#say-text", "Once.");
        page.double_click("#say button");
        wait_to_hear(&app, "Once.");
        assert_eq!(
            (app.speeches(), app.order("status", json!({}))["orders"].take()),
            (vec!["Theirs.".to_owned(), "Once.".to_owned()], json!([]))
        );
    }
}

#[test]
fn typing_fires_no_shortcut_and_a_dialog_shows_its_own_error() {
    for size in [DESKTOP, PHONE] {
        let app = TestApp::new()
            .model(&Model::talkative())
            .set("voice.speed", 2)
            .set("guards.blocked_terms", vec!["spoiler"])
            .start(&[]);
        let mut page = control_room(&app, size);
        page.click("#pause");
        page.fill("#say-text", LONG);
        page.click("#say button");
        for key in ["r", "i", "p"] {
            page.press(key);
        }
        page.wait_for_value("#say-text", "rip");
        page.click("[data-section=memory]");
        page.fill("#memory-query", "tea");
        for key in ["Escape", "r", "i", "Escape"] {
            page.press(key);
        }
        assert_eq!(
            page.eval("[document.activeElement.tagName, $('#memory-query').value]"),
            json!(["BODY", "tea"])
        );
        wait_to_hear(&app, LONG);
        assert_eq!((app.events("cut").len(), &app.order("status", json!({}))["paused"]), (0, &json!(true)));

        page.click("[data-section=live]");
        page.click("#speeches button");
        page.fill("#correction-text", "A spoiler.");
        page.click("#correction .primary");
        page.wait_for_text("#correction .error", "Not said");
        page.wait_in_sight("#correction .error");
        page.press("Escape");
        page.click("#speeches button");
        page.wait_for_value("#correction-text", "A spoiler.");
        page.allow_failed_calls();
    }
}

#[test]
fn an_edited_reply_is_neither_lost_nor_aired_by_a_side_effect() {
    for size in [DESKTOP, PHONE] {
        let (irc, model) = (Irc::start(), Model::talkative());
        let app =
            TestApp::new().model(&model).set("voice.speed", 2).set("guards.hold_replies", true).live(&irc);
        let mut page = control_room(&app, size);
        page.eval("scrollTo(0, 9999)");
        let id = irc.chat("Nina", "tea or coffee?");
        page.wait_in_sight("#approve");
        page.fill("#review-text", "My edit.");
        page.press("Escape");
        page.click("#interrupt");
        page.click("[data-setting='guards.hold_replies']");
        until("the end of hold mode", || read(&app, "config.toml").contains("hold_replies = false"));
        page.reload();
        page.wait_for_value("#review-text", "My edit.");

        irc.delete(&id);
        page.wait_for_value("#leftover-text", "My edit.");
        page.double_click("#leftover-say");
        wait_to_hear(&app, "My edit.");
        assert_eq!(app.speeches(), ["My edit."]);

        app.order("set", json!({ "key": "guards.hold_replies", "value": true }));
        irc.chat("Omar", "cats or dogs?");
        page.double_click("#drop");
        page.wait("$('#review').hidden && $('#leftover').hidden");
        assert_eq!((page.eval("$('#error').hidden"), app.speeches().len()), (json!(true), 1));
    }
}

#[test]
fn a_card_closes_when_its_viewer_opts_out() {
    for size in [DESKTOP, PHONE] {
        let irc = Irc::start();
        let app = TestApp::new().model(&Model::talkative()).live(&irc);
        irc.chat("Wrenna", "hello there, how are you?");
        app.wait_for("done", 1);
        let mut page = control_room(&app, size);
        page.click("[data-section=memory]");
        page.click("[aria-label='Open Wrenna']");
        page.fill("#fact-text", "grows zinnias");
        page.reload();
        page.wait_for_value("#fact-text", "grows zinnias");

        irc.chat("Wrenna", "!optout");
        page.wait(
            "$('#viewer').hidden && !/wrenna|zinnia/i.test(JSON.stringify([localStorage, sessionStorage]))",
        );
        let late =
            app.api("memory/note", json!({ "login": "wrenna", "text": "grows zinnias", "existing": true }));
        assert_eq!((late.0, &app.order("memory/list", json!({}))["total"]), (422, &json!(0)));
        page.allow_failed_calls();
    }
}
