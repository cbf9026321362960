//! The second opinion, on simulated time. A verdict takes 0.8 s.

use antenne_core::director::{Effect, Input, Order};
use antenne_core::domain::*;
use serde_json::{Value, json};

use crate::sim::*;

/// The judge flags whatever holds "vile".
fn judged(settings: &[(&str, Value)], model: impl FnMut(&Request) -> Reply + 'static) -> Sim {
    let mut sim = Sim::new(&[&[("opinion.judge", json!("model"))], settings].concat(), model);
    sim.judge =
        Box::new(|text| if text.contains("vile") { Verdict::Flag("hate".into()) } else { Verdict::Pass });
    sim
}

fn asked(mut sim: Sim) -> Sim {
    sim.chat("Nina", "what about owls?");
    sim.run_until(20.0);
    sim
}

fn texts_judged(sim: &Sim) -> Vec<&str> {
    sim.effects
        .iter()
        .filter_map(|(_, effect)| if let Effect::Judge(_, text) = effect { Some(&**text) } else { None })
        .collect()
}

#[test]
fn the_chosen_message_and_each_whole_sentence_are_judged() {
    let sim = asked(judged(&[], script([says("[to: 1] Well, owls are wise. They hoot. Good night")])));
    assert_eq!(
        texts_judged(&sim),
        [
            "what about owls?",
            "Well, owls are wise.",
            "Well, owls are wise. They hoot.",
            "They hoot. Good night"
        ]
    );
    assert_eq!(sim.speeches(), ["Well, owls are wise. They hoot. Good night"]);
}

#[test]
fn waiting_keeps_even_the_first_clause_of_a_flagged_sentence_off_the_air() {
    let sim = asked(judged(&[], script([says("[to: 1] Well, those people are vile.")])));
    assert_eq!((sim.captions_of(1), sim.column("blocked", "guard")), (String::new(), vec!["unsafe".into()]));

    let mut late = says("[to: 1] Yes. Well, those people are vile.");
    late[4].0 = secs(3.0);
    let sim = asked(judged(&[], script([late])));
    assert_eq!((sim.captions_of(1), sim.column("cut", "why")), ("Yes.".into(), vec!["unsafe".into()]));
}

#[test]
fn cutting_starts_as_early_as_with_no_judge_and_leaves_nothing_in_the_history() {
    let replies = || script([says("[to: 1] Well, those people are vile and there is a lot more to say.")]);
    let (plain, mut cut) =
        (asked(Sim::new(&[], replies())), asked(judged(&[("opinion.mode", json!("cut"))], replies())));
    assert_eq!(cut.times("line")[0], plain.times("line")[0]);
    assert!(cut.times("done")[0] < plain.times("done")[0] - 2.0);
    cut.chat("Omar", "and herons?");
    cut.run_until(60.0);
    assert!(!cut.last_request().messages.iter().any(|message| message.text().contains("those people")));
}

#[test]
fn a_flagged_message_goes_and_the_others_are_still_answered() {
    let mut sim = judged(&[], script([says("[to: 1] Quite so."), says("[to: 1] Tea, always.")]));
    sim.chat("Troll", "are they not vile?");
    sim.chat("Nina", "tea or coffee?");
    sim.run_until(20.0);
    assert_eq!(
        (sim.speeches(), sim.column("line", "to")[0].as_str()),
        (vec!["Tea, always.".into()], r#"["nina"]"#)
    );
    assert_eq!(numbered_lines(sim.last_request()).len(), 1);
}

#[test]
fn a_message_shows_on_the_stage_only_after_its_verdict() {
    let mut sim = judged(
        &[("opinion.mode", json!("cut"))],
        script([says("[to: 1] Well, that is a long story indeed.")]),
    );
    sim.chat("Nina", "what about owls?");
    let quoted = [4.0, 5.0].map(|time| {
        sim.run_until(time);
        sim.director.on_air().speech.as_ref().unwrap().quote.is_some()
    });
    assert_eq!(quoted, [false, true]);
}

#[test]
fn a_failed_judge_blocks_or_passes_as_set_and_never_stops_thanks_or_the_operator() {
    for (on_failure, answers) in [("block", 0), ("pass", 1)] {
        let mut sim = judged(&[("opinion.on_failure", json!(on_failure))], talker(0.5));
        sim.judge = Box::new(|_| Verdict::Unavailable);
        let mut sim = asked(sim);
        assert_eq!(sim.speeches().len(), answers);
        sim.alert(AlertKind::Raid, "Omar", 40);
        sim.run_until(40.0);
        sim.send(Input::Order(Order::Say("Back soon.".into())));
        sim.run_until(45.0);
        // A name without a verdict is left out, unless a failure passes.
        assert_eq!(sim.speeches()[answers].contains("Omar"), on_failure == "pass");
        assert!(answers == 1 || sim.speeches()[0].starts_with("Thank you for the raid"));
        assert_eq!(sim.speeches()[answers + 1..], ["Back soon."]);
    }
}

#[test]
fn a_failed_judge_does_not_set_off_a_run_of_requests() {
    let mut sim = judged(&[], talker(0.5));
    sim.judge = Box::new(|_| Verdict::Unavailable);
    for second in 0..300 {
        sim.chat(&format!("Viewer{second}"), &format!("what about number {second}?"));
        sim.run_until(f64::from(second));
    }
    assert!(sim.requests.len() < 16, "{}", sim.requests.len());
}

#[test]
fn a_supporter_with_flagged_words_is_thanked_once_and_without_them() {
    for mode in ["wait", "cut"] {
        let mut sim = judged(&[("opinion.mode", json!(mode))], script([says("[to: 1] So true, Omar.")]));
        let mut cheer = sim.make_alert(AlertKind::Cheer, "Omar", 100);
        cheer.by.text = "they are vile".into();
        sim.send(Input::Alert(cheer));
        for tenth in 0..200 {
            sim.run_until(f64::from(tenth) / 10.0);
            assert!(sim.director.on_air().speech.as_ref().is_none_or(|speech| speech.quote.is_none()));
        }
        assert!(
            matches!(&sim.speeches()[..], [thanks] if thanks.contains("Omar") && !thanks.contains("true"))
        );
    }
}

#[test]
fn the_pause_hides_the_judges_time() {
    let mut sim = judged(&[], talker(0.5));
    for second in 0..200 {
        sim.chat(&format!("Viewer{second}"), &format!("what about number {second}?"));
        sim.run_until(f64::from(second));
    }
    let (starts, ends) = (sim.times("line"), sim.times("done"));
    assert!(
        starts.len() > 4
            && starts[1..].iter().zip(&ends).all(|(start, end)| (start - end - 30.0).abs() < 0.01)
    );
}

#[test]
fn a_shows_set_lines_need_no_judge_but_what_viewers_propose_does() {
    let mut sim = judged(&[], talker(0.5));
    sim.send(Input::Show(antenne_core::shows::ShowInput::Start {
        name: "vote".into(),
        topic: String::new(),
    }));
    sim.run_until(15.0);
    assert_eq!((sim.speeches().len(), texts_judged(&sim).len()), (1, 0));
    sim.chat("Troll", "!idea they are vile");
    sim.run_until(120.0);
    assert!(!sim.captions().contains("vile"));
    assert!(crate::shows::jobs(&sim).contains(&job::Judge { text: "they are vile".into() }.into()));
}
