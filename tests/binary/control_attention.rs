//! What needs the operator comes to the top of the control room, on a desktop and on a phone.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use crate::control_page::{control_room, wait_to_hear};
use crate::support::app::*;
use crate::support::browser::{DESKTOP, PHONE};
use crate::support::irc::Irc;
use crate::support::model::*;

#[test]
fn a_dead_model_shows_at_once_and_a_failed_order_can_be_sent_again() {
    for size in [DESKTOP, PHONE] {
        let is_up = Arc::new(AtomicBool::new(false));
        let model = Model::with({
            let is_up = is_up.clone();
            move |_| {
                if is_up.load(Ordering::Relaxed) {
                    says("[to: all] Directed.")
                } else {
                    Answer::Status(500, json!({}))
                }
            }
        });
        let app = TestApp::new().model(&model).start(&[]);
        let mut page = control_room(&app, size);
        page.eval("scrollTo(0, 9999)");
        page.wait_in_sight("#faults li");
        page.wait("$('#lamp').dataset.state === 'fault' && $('#health [data-key=model]').dataset.mark === 'failing'");

        page.fill("#direct-text", "plug the schedule");
        page.press("Enter");
        page.wait_for_text("#orders [data-mark=failing]", "plug the schedule");
        page.shoot(&format!("control-fault-{}", size.0));
        is_up.store(true, Ordering::Relaxed);
        page.wait("!$('#faults li') && $('#lamp').dataset.state === 'on'");
        page.click("#orders [aria-label^='Send again']");
        wait_to_hear(&app, "Directed.");
        page.wait("!$('#orders li')");
    }
}

#[test]
fn waiting_orders_are_listed_can_be_withdrawn_and_go_when_the_show_closes() {
    for size in [DESKTOP, PHONE] {
        let irc = Irc::start();
        let app = TestApp::new().model(&Model::talkative()).set("guards.hold_replies", true).live(&irc);
        let mut page = control_room(&app, size);
        irc.chat("Nina", "tea or coffee?");
        page.wait_in_sight("#approve");
        irc.tagged("Mod", "mod=1;badges=moderator/1", "!pause");
        page.wait_for_text("#lamp", "PAUSED");
        page.click("#approve");
        page.wait_for_text("#orders", "Approved reply, waiting");
        page.click("#pause");
        page.click("[data-section=prepare]");
        page.fill("#closing", "Good night.");
        page.click("#closing-air");
        wait_to_hear(&app, "Good night.");
        page.wait("!$('#orders li')");

        page.click("#resume");
        app.order("say", json!({ "text": "I go on and on, with much more to say. ".repeat(40) }));
        app.order("say", json!({ "text": "First." }));
        app.order("say", json!({ "text": "Second." }));
        page.wait_for_text("#orders", "Second.");
        page.click("#pause");
        page.double_click("#orders li:first-child button");
        page.wait("!$('#orders').innerText.includes('First.')");
        page.click("#resume");
        wait_to_hear(&app, "Second.");
        assert!(!app.speeches().iter().any(|speech| speech.contains("Reply") || speech == "First."));
    }
}

#[test]
fn the_chat_goes_on_after_a_tap() {
    let mut app = TestApp::new().model(&Model::scripted([])).start(&[]);
    let mut page = control_room(&app, PHONE);
    app.type_in("Nina: hello");
    page.tap("[aria-label='Answer Nina']");
    page.wait_for_text("#notice", "Nina is answered next");
    app.type_in("Omar: and me");
    page.wait_for_text("#messages", "and me");
}

#[test]
fn a_pack_is_previewed_as_it_was_understood() {
    let app = TestApp::new().model(&Model::talkative());
    app.write(
        "packs/birds.csv",
        "Question;A;B;C;Answer\nWhich bird hoots?;Duck;Owl;Swan;B\nWhich one sings?;Cod;Lark;Eel;\n",
    );
    let app = app.start(&[]);
    for size in [DESKTOP, PHONE] {
        let mut page = control_room(&app, size);
        page.wait("$('#packs option').value === 'birds'");
        page.fill("#show-topic", "birds");
        page.click("#pack-preview");
        for text in ["1 question.", "row 3", "Which bird hoots?", "B. Owl", "Answer: Owl"] {
            page.wait_for_text("#pack", text);
        }
        page.shoot(&format!("control-pack-{}", size.0));
    }
}

#[test]
fn a_row_stays_under_the_pointer_when_the_top_grows_and_closing_ends_a_show() {
    let mut app = TestApp::new().model(&Model::scripted([])).start(&[]);
    let mut page = control_room(&app, DESKTOP);
    app.type_in("Nina: hello");
    let place = "$(\"[aria-label='Ignore Nina']\").getBoundingClientRect()";
    page.wait(place);
    let before = page.eval(&format!("[{place}.x + 5, Math.round({place}.y)]"));
    page.send(
        "Input.dispatchMouseEvent",
        json!({ "type": "mouseMoved", "x": before[0], "y": before[1].as_f64().unwrap() + 5.0 }),
    );
    app.order("show/start", json!({ "name": "vote", "topic": "Tea? yes | no" }));
    app.order("say", json!({ "text": "I go on and on, with much more to say. ".repeat(40) }));
    app.order("say", json!({ "text": "Later." }));
    page.wait_for_text("#orders", "Later.");
    page.wait(&format!("Math.abs({place}.y - {}) < 2", before[1]));

    app.order("close", json!({}));
    assert_eq!(app.order("status", json!({}))["show"], json!(null));
}
