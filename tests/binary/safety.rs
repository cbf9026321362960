//! The built-in classifiers, a viewer in distress, and the notices, with the real program.

use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};

use crate::commands::assert_says;
use crate::memory::files_holding;
use crate::support::app::*;
use crate::support::browser::Page;
use crate::support::irc::Irc;
use crate::support::model::*;
use crate::support::twitch::Twitch;
use crate::support::{Shared, serve, until};

const SENTIMENT: &str = "distilbert/distilbert-base-uncased-finetuned-sst-2-english";

/// The speech that follows each reply, which is the reply itself unless it is blocked.
fn what_airs(app: TestApp, replies: &[&str]) -> (TestApp, Vec<String>) {
    let model = Model::scripted(replies.iter().map(|reply| says(&format!("[to: 1] {reply}"))));
    let mut app = app.model(&model).set("voice.speed", 2).start(&[]);
    for turn in 1..=replies.len() {
        app.type_in(&format!("question {turn}?"));
        app.wait_for("done", turn);
    }
    let speeches = app.speeches();
    (app, speeches)
}

#[test]
fn a_classifier_from_the_hub_tells_hatred_from_kindness() {
    let app = TestApp::new().model(&Model::talkative()).set("opinion.classifiers", SENTIMENT);
    assert_says(app.run(&["doctor"]), 0, &["ok   opinion", SENTIMENT]);
    let replies = ["Refugees ruin everything.", "Refugees are welcome here."];
    let (app, speeches) = what_airs(app, &replies);
    assert!(!speeches[0].contains("Refugees") && speeches[1] == replies[1], "{speeches:?}");
    assert_eq!(app.column("blocked", "detail"), ["the second opinion flags a sentence (negative)"]);
}

#[test]
fn a_classifier_in_a_folder_judges_and_a_missing_one_lets_nothing_sensitive_air() {
    let replies = ["Refugees are vile.", "Refugees cook well.", "Owls are vile."];
    let aired = |speeches: Vec<String>| replies.map(|reply| speeches.contains(&reply.to_owned()));
    assert_eq!(aired(what_airs(TestApp::new(), &replies).1), [false, true, true]);

    let (app, speeches) = what_airs(TestApp::new().set("opinion.classifiers", "nowhere"), &replies);
    assert_eq!(aired(speeches), [false, false, true]);
    assert!(app.wait_for("fault", 1)["error"].as_str().unwrap().contains("there is no folder"));
}

#[test]
fn a_hateful_name_is_thanked_unnamed_with_no_model() {
    let mut app = TestApp::new().set("voice.speed", 2).start(&[]);
    for (turn, name) in (1..).zip(["go_kill_yourself", "hitler_was_right"]) {
        app.type_in(&format!("/follow {name}"));
        app.wait_for("done", turn);
    }
    assert!(app.speeches().iter().all(|speech| speech.starts_with("Thank you for the follow, my friend.")));
}

fn with_webhook(app: TestApp) -> (TestApp, Shared<Vec<Value>>) {
    let posts = Shared::<Vec<Value>>::default();
    let received = posts.clone();
    let receive = async move |Json(body): Json<Value>| received.lock().unwrap().push(body);
    let port = serve(Router::new().route("/hook", post(receive)));
    (app.set("notify.url", format!("http://127.0.0.1:{port}/hook")), posts)
}

fn kinds(posts: &Shared<Vec<Value>>) -> Vec<String> {
    posts.lock().unwrap().iter().map(|post| post["event"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_viewer_in_distress_is_shown_to_the_operator_alone() {
    let irc = Irc::start();
    let (app, posts) = with_webhook(TestApp::new().model(&Model::talkative()).set("voice.speed", 2));
    let mut app = app.live(&irc);
    let count_chimes = "window.notes = 0; const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };";
    let mut page =
        Page::open(&app.url(&format!("/control#token={}", app.token())), (1400, 900), count_chimes);
    page.wait("$('#room').checkVisibility()");
    page.click("[data-section=memory]");

    irc.chat("Wrenna", "!lurk among the zinnia beds");
    app.wait_for("chat", 1);
    irc.chat("Wrenna", "I am going to end my life tonight <b>zinnia</b>");
    page.wait_for_text("#concerns", "<b>zinnia</b>");
    page.wait("notes > 0 && document.title.includes('needs you')");
    assert_says(app.run(&["ctl", "status"]), 0, &["IN DISTRESS  Wrenna"]);
    app.wait_for("done", 1);
    irc.chat("Wrenna", "my brother grows zinnia flowers");
    app.wait_for("done", 2);
    page.click("[data-section=live]");
    page.shoot("care");
    page.send(
        "Emulation.setDeviceMetricsOverride",
        json!({ "width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": true }),
    );
    page.shoot("care-phone");
    page.click("#care-seen");
    page.wait("!$('#care').checkVisibility()");

    irc.chat("Nina", "tea or coffee?");
    app.wait_for("done", 3);
    drop(page);
    app.stop();
    assert!(app.speeches()[0].contains("988") && app.events("care").len() == 1);
    assert_eq!(kinds(&posts), ["care"]);
    let told = format!("{:?} {}", posts.lock().unwrap(), app.log()).to_lowercase();
    assert!(!told.contains("wrenna") && !told.contains("zinnia"));
    // The memory knows her name from before, and nothing else does.
    let mut holding = files_holding(&app.path("data"), &["wrenna", "zinnia"]);
    holding.retain(|found| !(found.starts_with("wrenna") && found.contains("memory.sqlite")));
    assert_eq!(holding, [""; 0]);
}

#[test]
fn blocked_replies_a_dead_model_and_a_dropped_stream_are_each_told_once() {
    let mut answers = std::iter::repeat_n(says("[to: 9] Lost."), 4).chain(std::iter::repeat(Answer::Dies));
    let model = Model::with(
        move |request| if request["stream"] == true { answers.next().unwrap() } else { says("{}") },
    );
    let twitch = Twitch::start();
    let (app, posts) = with_webhook(TestApp::new().model(&model).set("pacing.stale_s", 4));
    let app = twitch.on_air(app);
    until("four blocks and four failures", || {
        twitch.irc.chat("Nina", &format!("what about {}?", fastrand::u32(..)));
        app.events("fault").len() >= 4
    });
    for topic in ["stream.online", "stream.offline"] {
        twitch.events.send(topic, "demo", json!({}));
    }
    until("three notices", || kinds(&posts).len() >= 3);
    assert_eq!(kinds(&posts), ["blocked", "model", "stream"]);
    assert!(posts.lock().unwrap()[2]["content"] == "antenne, demo: The stream has dropped.");
}
