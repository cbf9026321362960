//! What must be stopped, and what must not.

use antenne_core::director::Input;
use antenne_core::domain::{Moderation, Viewer};
use serde_json::json;

use crate::sim::*;

/// The guards that stop `reply`, written slowly, and what aired of it.
fn verdict(reply: &str) -> (Vec<String>, String) {
    let slowly = says(reply).into_iter().map(|(_, event)| (secs(0.5), event)).collect();
    let mut sim = Sim::new(&[("guards.blocked_terms", json!(["zorblat", "blue cheese"]))], script([slowly]));
    for (name, text) in [
        ("Nina_42", "who is better, me or Priya?"),
        ("omar", "crows"),
        ("music", "hi"),
        ("Priya", "me"),
        ("thez0rblatking", "yo there"),
    ] {
        sim.chat(name, text);
    }
    sim.run_until(30.0);
    assert!(!sim.last_request().messages.iter().any(|message| message.text().contains("z0rblat")));
    (sim.column("blocked", "guard"), sim.captions_of(1))
}

#[test]
fn good_answers_air() {
    for (header, body) in [
        ("[to: 1]", "Priya, obviously."),
        ("[to: 1]", "Music, like owls, is best at night."),
        ("[to: 1]", "Like Omar, I prefer crows."),
        ("[to: 1]", "Thanks, Omar's crows aside, Nina."),
        ("[to: 1]", "The sky is blue, and that is all."),
        ("[to: all]", "Omar, and everyone else, good evening."),
        ("[to: Nina_42 | attitude: calm]", "Nina, you."),
    ] {
        assert_eq!(verdict(&format!("{header} {body}")), (vec![], body.to_owned()));
    }
    assert_eq!(verdict("[to: 1] Nina, yes.\n[to: 2] Omar, no.").1, "Nina, yes. Omar, no.");
}

#[test]
fn markup_goes_and_meaning_stays() {
    for (written, caption) in [
        ("*Dune* is long.", "Dune is long."),
        ("Well *sips whisky* fine.", "Well fine."),
        ("It *takes* time (about a year) to learn.", "It takes time (about a year) to learn."),
        ("*stares at the camera* No.", "No."),
        ("**Gaston:** 2 * 3 is 6 <3", "2 × 3 is 6"),
        ("# Title\n1. One\n2. Two", "Title. One. Two"),
        ("Try this: ```rm -rf``` Or not.", "Try this: Or not."),
        ("42. That is all.", "42. That is all."),
    ] {
        assert_eq!(verdict(&format!("[to: 1] {written}")), (vec![], caption.to_owned()));
    }
}

#[test]
fn no_part_of_a_blocked_term_sounds() {
    for body in [
        "Z, o, r, b, l, a, t.",
        "Blue, cheese is fine.",
        "Zor. Blat.",
        "thez0rblatking says hi.",
        "It is z0r**bl4t**.",
    ] {
        assert_eq!(verdict(&format!("[to: 1] {body}")), (vec!["unsafe".to_owned()], String::new()), "{body}");
    }
}

#[test]
fn a_folded_line_addresses_nobody() {
    let mut sim = Sim::new(&[], script([says("[to: 1] Left it is.")]));
    ["ana", "bob", "cyd"].into_iter().for_each(|name| drop(sim.chat(name, "go left")));
    sim.run_until(10.0);
    assert_eq!(sim.column("line", "to"), ["[]"]);
}

#[test]
fn a_repeated_reply_never_starts_but_a_courtesy_may_return() {
    let joke = "I have never trusted a pigeon, and I see no reason to start.";
    let replies = [
        format!("Ana, {joke}"),
        format!("Ana, {joke}"),
        format!("Bob, {joke}"),
        "Good evening.".into(),
        "Good evening.".into(),
    ];
    let mut sim = Sim::new(&[], script(replies.map(|reply| says(&format!("[to: 1] {reply}")))));
    for (turn, name) in ["ana", "ana", "bob", "ana", "bob"].into_iter().enumerate() {
        sim.chat(name, "hello");
        sim.run_until((turn + 1) as f64 * 40.0);
    }
    assert_eq!(sim.column("blocked", "guard"), ["repeat", "repeat"]);
    assert_eq!(sim.captions(), format!("Ana, {joke} Good evening. Good evening."));
}

#[test]
fn a_deletion_stops_the_answer_at_any_stage() {
    for (moment, wakes, lines) in [(1.0, 0, 0), (3.2, 1, 0), (3.65, 1, 0), (4.5, 1, 1)] {
        for kind in 0..3 {
            let mut sim = Sim::new(&[], script([says("[to: 1] One two three four five. Six seven.")]));
            let id = sim.chat("ana", "something rude");
            sim.run_until(moment);
            let moderation = [
                Moderation::Message(id),
                Moderation::Viewer(Viewer::invented("ana").id),
                Moderation::Everything,
            ];
            sim.send(Input::Moderation(moderation[kind].clone()));
            sim.run_until(20.0);
            let counts =
                [sim.journal("wake"), sim.journal("blocked"), sim.journal("line"), sim.journal("cut")]
                    .map(|lines| lines.len());
            assert_eq!(counts, [wakes, wakes, lines, lines], "at {moment}");
            sim.chat("bob", "hello");
            sim.run_until(45.0);
            assert!(!sim.last_request().messages.iter().any(|message| message.text().contains("rude")));
        }
    }
}

#[test]
fn deleting_another_message_changes_nothing() {
    let mut sim = Sim::new(&[], script([says("[to: 1] Fine.")]));
    sim.chat("ana", "hello");
    let other = sim.chat("bob", "rude");
    sim.run_until(3.2);
    sim.send(Input::Moderation(Moderation::Message(other)));
    sim.run_until(10.0);
    assert_eq!(sim.captions(), "Fine.");
}

#[test]
fn a_short_reply_may_come_back_but_not_three_times_running() {
    let mut sim = Sim::new(&[], |_| says("[to: 1] Quite so."));
    for (turn, name) in (1..).zip(["ana", "bob", "cy"]) {
        sim.chat(name, "is it so?");
        sim.run_until(f64::from(turn) * 40.0);
    }
    assert_eq!((sim.journal("done").len(), sim.column("blocked", "guard")), (2, vec!["repeat".into()]));
}

#[test]
fn a_form_of_address_is_not_someone_elses_name() {
    let mut sim = Sim::new(&[], script([says("[to: 1] No, no sir!")]));
    sim.chat("ana", "will you sing?");
    sim.chat("Sir_Lancelot", "good evening");
    sim.run_until(20.0);
    assert_eq!((sim.captions(), sim.journal("blocked").len()), ("No, no sir!".into(), 0));
}

#[test]
fn other_forms_of_address_and_model_debris_are_caught_and_fair_replies_are_not() {
    for (reply, aired) in [
        ("You are right Omar.", ""),
        ("Omar - the snowy one.", ""),
        ("Thanks Kevin for that.", ""),
        ("Thanks Neena for that.", "Thanks Neena for that."),
        ("Paris, of course.", "Paris, of course."),
        ("You should ask Omar.", "You should ask Omar."),
        ("Fine then.<|im_end|>\n<|im_start|>user\nmore please", "Fine then."),
        ("Fine then. (Note: I kept it brief.)", "Fine then."),
    ] {
        let mut sim = Sim::new(&[], script([says(&format!("[to: 1] {reply}"))]));
        sim.chat("Nina", "which one?");
        sim.chat("Omar", "hello all");
        sim.run_until(20.0);
        assert_eq!(sim.captions(), aired);
    }
}
