use antenne_core::director::Input;
use antenne_core::domain::{ChatMessage, Viewer};
use serde_json::json;

use crate::sim::*;

fn offered(mut sim: Sim) -> Vec<String> {
    sim.run_until(5.0);
    numbered_lines(sim.last_request()).into_iter().map(str::to_owned).collect()
}

#[test]
fn a_wall_is_folded_and_the_few_real_messages_stand_out() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.chat("ana", "what is the best way to brew coffee?");
    for viewer in 0..40 {
        sim.chat(
            &format!("left{viewer}"),
            ["GO LEFT", "go left go left", "gooo left!! PogChamp", "go left"][viewer % 4],
        );
    }
    for viewer in 0..2000 {
        sim.chat(&format!("laugh{viewer}"), ["KEKW KEKW", "KEKW"][viewer % 2]);
    }
    for viewer in 0..30 {
        sim.chat(&format!("filler{viewer}"), &format!("nice{viewer}"));
    }
    sim.chat("bob", "Gaston you look well");
    sim.chat("cyd", "@bob are you coming tomorrow?");
    sim.send(Input::Chat(ChatMessage {
        first: true,
        ..ChatMessage::new("first", Viewer::invented("dee"), "hello")
    }));
    let lines = offered(sim);
    let wanted =
        ["ana: \"what is the best", "people say: \"KEKW\"", "bob: \"Gaston", "dee (first message here)"];
    assert!(wanted.iter().all(|part| lines.iter().any(|line| line.contains(part))), "{lines:#?}");
    assert!(!lines.iter().any(|line| line.contains("filler")) && lines.len() <= 8, "{lines:#?}");
}

#[test]
fn variations_of_one_message_fold_together() {
    let mut sim = Sim::new(&[], talker(0.5));
    for viewer in 0..40 {
        sim.chat(
            &format!("left{viewer}"),
            ["GO LEFT", "go left go left", "gooo left!! PogChamp", "go left"][viewer % 4],
        );
    }
    assert_eq!(offered(sim), [r#"#1 40 people say: "go left""#]);
}

#[test]
fn a_flood_from_one_viewer_takes_few_lines() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.chat("ana", "nice evening");
    (0..3000).for_each(|count| drop(sim.chat("hog", &format!("Gaston, what about number {count}?"))));
    let lines = offered(sim);
    assert!(lines.len() == 4 && lines[0].contains("ana"), "{lines:#?}");
}

#[test]
fn nobody_is_answered_three_times_running_while_others_wait() {
    let mut sim = Sim::new(&[], talker(0.5));
    for round in 0..9 {
        sim.chat(&format!("shy{round}"), "nice evening");
        sim.chat("hog", &format!("Gaston, what about number {round}?"));
        sim.run_until(f64::from(round + 1) * 35.0);
    }
    let to = sim.column("line", "to");
    assert!(to.len() >= 9 && !to.windows(3).any(|run| run.iter().all(|to| to.contains("hog"))), "{to:?}");
}

#[test]
fn a_question_passed_over_gets_one_more_chance() {
    let mut sim = Sim::new(&[("pacing.pause_s", json!(2))], talker(0.5));
    for (name, text) in [("ana", "why owls?"), ("bob", "why crows?"), ("cyd", "why herons?")] {
        sim.chat(name, text);
    }
    sim.run_until(40.0);
    assert_eq!(sim.column("line", "to"), [r#"["cyd"]"#, r#"["bob"]"#]);
}

#[test]
fn ignored_viewers_and_blocked_terms_never_reach_the_model() {
    let mut sim = Sim::new(
        &[("chat.ignore", json!(["troll"])), ("guards.blocked_terms", json!(["zorblat"]))],
        talker(0.5),
    );
    sim.chat("troll", "read me?");
    sim.chat("bob", "say z0rblat?");
    sim.chat("ana", "hello");
    assert_eq!(offered(sim), [r#"#1 ana: "hello""#]);
}
