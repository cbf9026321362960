//! From chat to sound.

use serde_json::json;

use crate::support::app::*;
use crate::support::irc::{Irc, privmsg};
use crate::support::model::*;

const LONG: &str = "[to: 1 | attitude: cigar] Let me think about it. It goes on for a while. Then it goes on some more. And it never quite ends, as you hear.";

#[test]
fn a_message_is_answered_aloud_and_journalled() {
    let (irc, model) =
        (Irc::start(), Model::scripted([says("[to: 1 | attitude: whisky] Nina, it costs $4.50.")]));
    let mut app = TestApp::new().model(&model).set("audio.record", "air.wav").live(&irc);
    irc.chat("Nina", "how much is it?");
    app.wait_for("done", 1);
    app.stop();
    // Spending is recorded as each minute turns, so it has no fixed place.
    let kinds = Vec::from_iter(app.column("", "event").into_iter().filter(|kind| kind != "spent"));
    assert_eq!(kinds, ["ready", "connected", "chat", "wake", "choice", "line", "line", "done"]);
    let line = &app.events("line")[1];
    assert_eq!(
        [&line["speaker"], &line["to"], &line["attitude"], &line["text"]],
        [&json!("Gaston"), &json!(["nina"]), &json!("whisky"), &json!("it costs $4.50.")]
    );
    assert!(line["spoken"].as_str().unwrap().contains("four dollars"));
    assert_eq!(numbered_lines(&model.turns()[0]), ["#1 Nina: \"how much is it?\""]);
    assert!(audible_seconds(&app.recording("air.wav")) > 1.0);
    assert!(
        app.log().contains("answers nina: \"how much is it?\"")
            && app.log().contains("Gaston (whisky): Nina,")
    );
    assert!(irc.received.lock().unwrap().iter().any(|line| line.starts_with("NICK justinfan")));
}

#[test]
fn a_deletion_cuts_the_speech_under_way() {
    let irc = Irc::start();
    let app = TestApp::new().model(&Model::scripted([says(LONG)])).live(&irc);
    let id = irc.chat("Nina", "tell me");
    app.wait_for("line", 1);
    irc.delete(&id);
    app.wait_for("done", 1);
    assert_eq!(
        (app.column("blocked", "guard"), app.column("cut", "why")),
        (vec!["deleted".into()], vec!["deleted".into()])
    );
    assert!(!app.speeches()[0].contains("never quite"));
}

#[test]
fn bad_lines_are_counted_and_a_dropped_connection_comes_back() {
    let irc = Irc::start();
    let app = TestApp::new().model(&Model::talkative()).live(&irc);
    [b"\xff\xfe not text".to_vec(), vec![b'x'; 100_000], b"@= :".to_vec()]
        .iter()
        .for_each(|line| irc.raw(line));
    irc.tagged("Ana", "emotes=25:4-0", "Kappa still here?");
    app.wait_for("done", 1);
    irc.hang_up();
    app.wait_for("connected", 2);
    irc.raw(":tmi.twitch.tv RECONNECT");
    app.wait_for("connected", 3);
    irc.chat("Bob", "and now?");
    app.wait_for("done", 2);
    assert_eq!(app.events("skipped").iter().map(|line| line["count"].as_u64().unwrap()).sum::<u64>(), 3);
    assert_eq!(app.column("line", "to"), [r#"["ana"]"#, r#"["bob"]"#]);
}

#[test]
fn a_speech_outlives_the_connection_that_it_answers() {
    let (irc, reply) = (Irc::start(), "Well, that takes a while to tell. It ends here.");
    let app = TestApp::new().model(&Model::scripted([says(&format!("[to: 1] {reply}"))])).live(&irc);
    irc.chat("Nina", "what happened?");
    app.wait_for("line", 1);
    irc.hang_up();
    assert_eq!(app.wait_for("fault", 1)["part"], "chat");
    app.wait_for("done", 1);
    assert_eq!((app.speeches(), app.events("cut").len()), (vec![reply.to_owned()], 0));
}

#[test]
fn a_signal_in_mid_speech_leaves_the_journal_and_the_recording_whole() {
    for signal in [libc::SIGTERM, libc::SIGINT] {
        let mut app =
            TestApp::new().model(&Model::scripted([says(LONG)])).set("audio.record", "air.wav").start(&[]);
        app.type_in("hello");
        app.wait_for("line", 2);
        assert_eq!(app.signal(signal), Some(0));
        assert_eq!(app.column("cut", "why"), ["shutdown"]);
        let samples = app.recording("air.wav");
        assert_eq!(std::fs::metadata(app.path("air.wav")).unwrap().len() as usize, 44 + 2 * samples.len());
        assert!(audible_seconds(&samples) > 0.5);
    }
}

#[test]
fn a_gzipped_replay_ends_by_itself_once_the_host_is_quiet() {
    use std::io::Write;
    let mut log = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    write!(log, "\u{FEFF}{}\r\nrubbish\r\n", privmsg("Ana", "", "is this a replay?").0).unwrap();
    let app = TestApp::new().model(&Model::talkative());
    app.write("chat.log", log.finish().unwrap());
    assert_eq!(app.run(&["replay", "chat.log", "--speed", "10"]).0, 0);
    assert_eq!((app.speeches(), app.events("done").len()), (vec!["Reply 1.".into()], 1));
}

#[test]
fn the_embedded_model_answers_a_typed_message() {
    let mut app = TestApp::new()
        .set("llm.base_url", json!(null))
        .set("llm.embedded", "HuggingFaceTB/SmolLM2-135M-Instruct")
        .set("llm.timeout_s", 100)
        .set("pacing.stale_s", 600)
        .start(&["rehearse"]);
    // So small a model may trip a guard, though never the header's.
    for turn in 1.. {
        app.type_in("Nina: what is your favourite animal?");
        crate::support::until("the turn", || {
            app.events("done").len() + app.events("blocked").len() + app.events("silent").len() >= turn
        });
        if !app.speeches().is_empty() {
            break;
        }
        assert!(turn < 4, "nothing aired");
    }
    assert_eq!(app.column("line", "to")[0], r#"["nina"]"#);
    assert!(!app.column("blocked", "guard").contains(&"malformed".to_owned()));
}
