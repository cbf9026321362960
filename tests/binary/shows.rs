//! Each show from start to end in the real daemon, through a raid, an interrupt and a failing model.

use axum::Router;
use axum::routing::{get, post};
use serde_json::json;

use crate::mcp::{SERVER, wait_for_tool};
use crate::stage_page::stage;
use crate::support::app::*;
use crate::support::browser::Page;
use crate::support::irc::Irc;
use crate::support::model::*;
use crate::support::{serve, until};

/// Fails every third request.
fn shaky_model() -> Model {
    let mut count = 0;
    Model::with(move |request| {
        count += usize::from(!is_warm_up(request));
        match request["stream"] == true {
            _ if is_warm_up(request) => says("Hi"),
            _ if prompt(request).contains("words of a short") => {
                says("Sure! Here it is:\n**Verse 1**\nThe kettle sings\nOf little things\nHope you like it!")
            }
            _ if count % 3 == 0 || prompt(request).contains("Thank the raider") => {
                Answer::Status(500, json!({}))
            }
            true if prompt(request).contains("Advance the tale") => {
                says(&format!("[to: all] I give you my word, {count} times over."))
            }
            true => says(&format!(
                "[to: {}] Remark {count}.",
                if prompt(request).contains("#1 Omar") { "1" } else { "all" }
            )),
            false => says(&format!("I give you my word, for the {count}th time.")),
        }
    })
}

struct Show {
    app: TestApp,
    irc: Irc,
    page: Page,
}

impl Show {
    fn start(app: TestApp, arguments: &[&str]) -> Self {
        let irc = Irc::start();
        app.write("prompts/en/thanks.md", "Welcome, {{ names | join }}.");
        let app = app.model(&shaky_model()).set("voice.speed", 2).set("shows.stream_delay_s", 0).live(&irc);
        if arguments[0] == "song" {
            wait_for_tool(&app, "compose");
        }
        let page = stage(&app, "", "");
        assert_eq!(app.run(&[&["ctl", "show", "start"], arguments].concat()).0, 0);
        app.wait_for("line", 1);
        app.order("interrupt", json!({}));
        irc.notice("Maya", "msg-id=raid;msg-param-viewerCount=40", "");
        until("the welcome", || app.speeches().contains(&"Welcome, Maya.".to_owned()));
        Self { app, irc, page }
    }

    fn finish(&mut self) -> String {
        assert_eq!(self.app.wait_for("show", 2)["state"], "ended");
        self.page.wait("$('#panel').hidden");
        self.app.speeches().join(" ")
    }
}

#[test]
fn trivia_from_a_spreadsheet_keeps_its_leaderboard_and_forgets_on_request() {
    let app = TestApp::new().set("shows.answer_s", 600);
    app.write("packs/Quiz.CSV", b"Mon quiz;\r\n\r\nQuestion;R\xe9ponse\r\nWhich city is the capital of Colombia?;Bogot\xe1\r\nNo answer?;\r\n");
    let mut show = Show::start(app, &["trivia", "quiz"]);
    show.page.wait("$('#seconds').innerText && $('#asked').innerText.includes('Colombia')");
    show.page.shoot("trivia-ask");
    show.irc.chat("Nina", "bogta");
    show.page.wait("$('#rows').innerText.includes('Bogotá') && $('#rows').innerText.includes('Nina')");
    show.page.shoot("trivia-won");
    assert!(show.finish().contains("Nina leads with 1") && show.app.log().contains("row 5 has no answer"));
    show.app.stop();
    assert!(show.app.run(&["memory", "show", "nina", "--json"]).1.replace(' ', "").contains("\"points\":1"));
    show.app.run(&["memory", "forget", "nina"]);
    assert!(!show.app.run(&["memory", "export"]).1.contains("Nina"));
    show.page.take_errors();
    show.page.go("about:blank");
    show.page.take_errors();
}

#[test]
fn five_thousand_voters_are_counted_in_a_flood_and_the_scene_changes() {
    let mut show = Show::start(TestApp::new().set("shows.vote_s", 55), &["vote", "scene"]);
    // The scenes come in any order, and the lounge is on the stage already.
    let scenes = show.page.eval("[...$('#rows').children].map((row) => row.querySelector('span').innerText)");
    let winner = usize::from(scenes[0] == "lounge");
    for number in 0..5000 {
        show.irc.chat(&format!("v{number}"), &(1 + [winner, winner, winner, 2, 3][number % 5]).to_string());
        show.irc.chat(&format!("v{number}"), &format!("noise, and more of it: {number}"));
    }
    show.page.wait_for_text("#rows", "3000");
    assert!(show.app.order("status", json!({}))["backlog"].as_u64().unwrap() < 5000, "nothing was shed");
    show.page.shoot("vote");
    assert!(show.finish().contains("with 3000 votes"));
    let mut counts = [0, 0, 1000, 1000, 0, 0];
    counts[winner] = 3000;
    assert_eq!(show.app.wait_for("votes", 1)["counts"], json!(counts));
    assert_eq!(show.app.column("scene", "name"), [scenes[winner].as_str().unwrap()]);
}

#[test]
fn a_chronicle_from_a_feed_shows_its_sources_and_takes_a_question() {
    let item = |title: &str| {
        format!(
            "<item><title>{title}</title><description>&lt;p&gt;News of {title}.&lt;/p&gt;</description></item>"
        )
    };
    let feed = format!(
        "<rss version='2.0'><channel><title>Coast</title>{}</channel></rss>",
        ["The lamp", "The keeper", "The goat"].map(item).concat()
    );
    let (app, url) = crate::web::site(Router::new().route("/rss", get(feed)));
    let mut show = Show::start(app.set("shows.answer_s", 4), &["chronicle", &format!("{url}/rss")]);
    show.page.wait_for_text("#note", "Your questions");
    show.irc.chat("Omar", "what goat?");
    assert_eq!(
        show.page.eval("[$('#rows').children.length, $('#rows .marked span').innerText]"),
        json!([3, "The keeper"])
    );
    show.page.shoot("chronicle");
    let said = show.finish();
    assert!(
        said.contains("Remark")
            && said.contains("News of The")
            && show.app.column("wake", "reason").contains(&"chat".to_owned()),
        "{said}"
    );

    show.app.order("show/start", json!({ "name": "chronicle", "topic": "lighthouses" }));
    show.page.wait_for_text("#rows", "The lighthouse");
    assert_eq!(show.app.run(&["ctl", "show", "stop"]).0, 0);
    assert_eq!(show.app.wait_for("show", 4)["state"], "stopped");
    assert_eq!(show.app.run(&["ctl", "show", "start", "song"]).0, 2);
}

#[test]
fn a_song_is_voted_written_generated_kept_and_played() {
    let app = TestApp::new()
        .set("mcp.band.command", vec!["node", SERVER])
        .set("mcp.band.tools", "compose")
        .set("shows.song_tool", "compose");
    app.make_tone("tone.wav", 440, 20, &[]);
    app.write("music/.keep", "");
    let mut show = Show::start(app.set("music.library", "music").set("shows.vote_s", 3), &["song"]);
    show.irc.chat("Nina", "!idea ../Tea time");
    show.page.wait_for_text("#rows", "The kettle sings");
    show.page.shoot("song");
    assert!(
        show.finish().contains("words. The kettle sings, Of little things, Now")
            && show.app.path("music/songs/Song of tea time.wav").is_file()
    );
    assert_eq!(show.app.column("music", "title")[0], "Song of tea time");
}

#[test]
fn a_tale_is_played_by_its_cast_one_of_them_remote() {
    let app = TestApp::new().set("shows.rounds", 2).set("shows.vote_s", 2);
    let reply =
        axum::Json(json!({ "personnage": "Guide", "reply": "Follow the goats, and mind the third stone." }));
    let tale = include_str!("../../prompts/en/shows/tale.toml");
    app.write(
        "prompts/en/shows/tale.toml",
        format!("{tale}url = 'http://127.0.0.1:{}'", serve(Router::new().route("/message", post(reply)))),
    );
    let mut show = Show::start(app, &["story"]);
    show.page.wait("$('#cast .speaking b').innerText === 'The Guide' && $('#speaker').innerText === 'The Guide' && $('#stage').dataset.mouth === 'closed'");
    show.page.shoot("story");
    show.page.wait_for_text("#rows", "3");
    show.irc.chat("Nina", "3");
    show.page.shoot("story-vote");
    let said = show.finish();
    assert!(
        said.contains("keeps silent")
            && said.contains("with 1 vote")
            && said.matches("Follow the goats").count() == 2,
        "{said}"
    );
    let speakers: std::collections::BTreeSet<String> =
        show.app.column("line", "speaker").into_iter().collect();
    assert!(speakers.len() >= 4 && !show.app.log().contains("cannot be had"), "{speakers:?}");
}
