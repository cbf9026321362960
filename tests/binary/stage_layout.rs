//! What is on the stage can be read whole, and nothing hides it, at a stream's size and at a phone's.

use axum::Router;
use serde_json::json;

use crate::control_page::LONG;
use crate::support::app::*;
use crate::support::browser::Page;
use crate::support::model::*;
use crate::web::site;

const SIZES: [(u32, u32); 2] = [(1920, 1080), (700, 375)];

fn stage(app: &TestApp, query: &str, size: (u32, u32)) -> Page {
    let mut page = Page::open(&app.url(&format!("/stage{query}")), size, "");
    page.wait("$('#stage').dataset.scene");
    page
}

/// Waits until `text` stands in the box, and none of the box is cut off.
#[track_caller]
fn wait_to_read(page: &mut Page, frame: &str, text: &str) {
    page.wait_for_text(frame, text);
    page.wait(&format!("$('{frame}').scrollHeight <= $('{frame}').clientHeight"));
    page.wait_in_sight(frame);
}

#[test]
fn a_viewers_question_is_shown_whole_and_as_written() {
    let long =
        format!("{}so which is it?", "I have been wondering about this for many weeks now, ".repeat(9));
    let doubled = "Is Bora Bora nicer than New York, New York? I had had enough 👨‍👩‍👧 🏳️‍🌈 ❤️ 1️⃣";
    for size in SIZES {
        let (app, url) = site(Router::new());
        let mut app = app.model(&Model::scripted([says(&format!("[to: 1] {LONG}")), says(&format!("[to: 1] {}", "Both have a charm of their own, if you ask me, and I could happily stay in either one for a very long while."))])).start(&[]);
        let mut page = stage(&app, "", size);
        app.type_in(&format!("Nina: {doubled}"));
        wait_to_read(&mut page, "#quote", doubled);
        page.shoot(&format!("stage-emoji-{}", size.0));
        app.order("interrupt", json!({}));

        app.order(
            "tool",
            json!({ "name": "open_page", "arguments": { "url": format!("{url}/wiki/The_lighthouse") } }),
        );
        app.type_in(&format!("Omar: {long}"));
        page.wait("$('#stage').dataset.beside === 'page'");
        wait_to_read(&mut page, "#quote", &long);
        page.shoot(&format!("stage-long-{}", size.0));
    }
}

#[test]
fn a_board_shows_over_a_page_leaves_the_host_in_his_corner_and_goes_with_the_daemon() {
    let question = format!(
        "(True or false) {}what is 2^3?",
        "After a long and winding preamble about nothing, ".repeat(5)
    );
    let options: Vec<String> = (4..10)
        .map(|number| format!("It is {number}, {}", "as far as anyone can tell, ".repeat(2)))
        .collect();
    for (size, place) in SIZES.into_iter().zip(["right", "left"]) {
        let (app, url) = site(Router::new());
        app.write(
            "packs/long.csv",
            format!("question;a;b;c;d;e;f;answer\n{question};{};E\n", options.join(";")),
        );
        let app = app.model(&Model::talkative()).set("voice.speed", 2).set("shows.answer_s", 600);
        let mut app = app.set("stage.size", 0.4).set("stage.place", place).start(&[]);
        let mut page = stage(&app, "?transparent", size);
        page.wait("$('#host').getAnimations().length === 0");
        let host = "JSON.stringify($('#host').getBoundingClientRect())";
        let before = page.eval(host);

        app.order(
            "tool",
            json!({ "name": "open_page", "arguments": { "url": format!("{url}/wiki/The_lighthouse") } }),
        );
        app.order("show/start", json!({ "name": "trivia", "topic": "long" }));
        wait_to_read(&mut page, "#panel", &question);
        wait_to_read(&mut page, "#panel", "It is 9");
        page.shoot(&format!("stage-board-{}", size.0));
        assert_eq!(page.eval(host), before);
        let overlaps = "(() => { const [a, b] = ['#host', '#panel'].map((id) => $(id).getBoundingClientRect()); return a.left < b.right && b.left < a.right })()";
        assert_eq!(page.eval(overlaps), false);

        app.signal(libc::SIGKILL);
        page.wait("$('#panel').hidden && $('#page').hidden");
        page.allow_failed_calls();
        page.go("about:blank");
        page.allow_failed_calls();
    }
}
