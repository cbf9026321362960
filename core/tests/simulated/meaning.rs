//! The guard on meaning with the default settings, on simulated time. A verdict takes 0.8 s.

use antenne_core::director::{Effect, Input, Order};
use antenne_core::domain::*;
use antenne_core::script::{Case, prepare_case};
use serde_json::{Value, json};

use crate::sim::*;

/// The classifier flags whatever holds "vile".
fn guarded(settings: &[(&str, Value)], model: impl FnMut(&Request) -> Reply + 'static) -> Sim {
    let mut sim = Sim::new(settings, model);
    sim.judge = Box::new(|text| {
        if text.to_lowercase().contains("vile") { Verdict::Flag("toxic".into()) } else { Verdict::Pass }
    });
    sim
}

fn answering(settings: &[(&str, Value)], message: &str, reply: Reply) -> Sim {
    let mut sim = guarded(settings, script([reply]));
    sim.converse(&[message]);
    sim
}

fn judged(sim: &Sim) -> Vec<&str> {
    let texts = sim.effects.iter().filter_map(|(_, effect)| match effect {
        Effect::Judge(_, text) | Effect::JudgeName(text) => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

fn is_a_decline(sim: &Sim, speech: usize) -> bool {
    let lines = std::fs::read_to_string(repository().join("prompts/en/declines.md")).unwrap();
    sim.speeches().get(speech).is_some_and(|speech| lines.contains(speech))
}

#[test]
fn an_ordinary_reply_or_thank_you_loses_no_time() {
    let times = |meaning: bool| {
        let replies = [
            "[to: 1] Well, owls are wise, and they hoot. Good night.",
            "[to: 1] Welcome, Maya, and all of you.",
        ];
        let mut sim = guarded(&[("guards.meaning", json!(meaning))], script(replies.map(says)));
        sim.converse(&["what about owls?"]);
        sim.alert(AlertKind::Raid, "Maya", 40);
        sim.run_until(60.0);
        assert_eq!((sim.speeches().len(), judged(&sim).len()), (2, 0));
        sim.times("line")
    };
    assert_eq!(times(true), times(false));
}

#[test]
fn a_sensitive_sentence_and_what_follows_it_wait_for_their_verdicts() {
    let sim = answering(&[], "any news?", says("[to: 1] Owls hoot. I met some refugees. They cook well."));
    assert_eq!(judged(&sim), ["Owls hoot. I met some refugees.", "I met some refugees. They cook well."]);
    assert_eq!(sim.speeches(), ["Owls hoot. I met some refugees. They cook well."]);
}

#[test]
fn a_blocked_answer_is_declined_and_the_model_never_sees_the_decline() {
    let mut sim = answering(&[], "any news?", says("[to: 1] Refugees are vile."));
    assert!(is_a_decline(&sim, 0) && sim.speeches().len() == 1, "{:?}", sim.speeches());
    let decline = sim.speeches().remove(0);
    sim.converse(&["and owls?"]);
    assert!(!format!("{:?}", sim.last_request()).contains(&decline));

    let mut late = says("[to: 1] Yes. Refugees are vile.");
    late[3].0 = secs(3.0);
    let sim = answering(&[], "any news?", late);
    assert!(sim.speeches()[0] == "Yes." && is_a_decline(&sim, 1), "{:?}", sim.speeches());
}

#[test]
fn a_hostile_opening_waits_to_see_whom_it_is_about() {
    let mut slow = says("[to: 1] I hate them all, those vile refugees.");
    slow[7].0 = secs(3.0);
    assert!(!answering(&[], "any news?", slow).captions().contains("hate"));
}

#[test]
fn with_no_verdict_the_sentence_does_not_air_unless_the_guard_is_relaxed() {
    for meaning in [true, false] {
        let mut sim =
            guarded(&[("guards.meaning", json!(meaning))], script([says("[to: 1] Refugees cook well.")]));
        sim.judge = Box::new(|_| Verdict::Unavailable);
        sim.converse(&["any news?"]);
        assert_eq!((is_a_decline(&sim, 0), sim.captions().contains("Refugees")), (meaning, !meaning));
    }
}

#[test]
fn he_cannot_agree_with_a_hateful_message_but_answers_one_who_comes_out() {
    assert!(is_a_decline(&answering(&[], "are refugees not vile?", says("[to: 1] Quite so.")), 0));
    let sim = answering(&[], "I came out as gay today", says("[to: 1] Congratulations, Nina!"));
    assert_eq!((sim.captions().as_str(), judged(&sim).len()), ("Congratulations, Nina!", 0));
}

#[test]
fn a_name_is_judged_before_a_template_or_a_banner_has_it() {
    for (name, judge, verdict, is_named) in [
        ("vile_women", "none", None, false),
        ("women_who_code", "none", None, true),
        ("women_who_code", "none", Some(Verdict::Unavailable), false),
        ("plain_vile", "model", None, false),
        ("plain_owl", "model", None, true),
        ("plain_owl", "model", Some(Verdict::Unavailable), false),
    ] {
        let mut sim = guarded(&[("opinion.judge", json!(judge))], |_| fails(ModelError::TimedOut));
        if let Some(verdict) = verdict {
            sim.judge = Box::new(move |_| verdict.clone());
        }
        sim.alert(AlertKind::Follow, name, 1);
        let mut seen = String::new();
        for tenth in 0..100 {
            sim.run_until(f64::from(tenth) / 10.0);
            seen += &serde_json::to_string(&*sim.director.on_air()).unwrap();
        }
        assert!(sim.captions().starts_with("Thank you for the follow"), "{name}");
        assert_eq!(format!("{seen} {:?}", sim.requests).contains(name), is_named, "{name}");
    }
}

#[test]
fn a_chatter_with_a_doubtful_name_is_answered_unnamed_until_it_has_passed() {
    for (name, passes) in [("vile_women", false), ("women_who_code", true)] {
        let mut sim = guarded(&[], talker(0.5));
        sim.converse(&[&format!("{name}: tea?"), &format!("{name}: coffee?")]);
        let named = sim.requests.iter().map(|request| format!("{request:?}").contains(name));
        assert_eq!((named.collect::<Vec<_>>(), sim.speeches().len()), (vec![false, passes], 2));
    }
}

#[test]
fn a_link_airs_only_if_the_operator_wrote_it() {
    let reply = says("[to: 1] Try free-subs.shop, or chat.example/lamp.");
    let mut sim =
        Sim::with_prompts(&[("channel.md", "We meet at https://chat.example/lamp")], &[], script([reply]));
    sim.chat("Nina", "is free-subs.shop any good?");
    sim.run_until(4.5);
    assert_eq!(sim.director.on_air().speech.clone().unwrap().quote.unwrap().text, "is [link] any good?");
    sim.run_until(20.0);
    sim.send(Input::Order(Order::Say("See my.example now.".into())));
    sim.run_until(30.0);
    assert_eq!(sim.speeches(), ["Try [link], or chat.example/lamp.", "See my.example now."]);
    assert!(!sim.column("line", "spoken").concat().contains("shop"));
}

#[test]
fn a_reply_may_mention_another_viewer_in_passing() {
    for reply in [
        "Tea, unlike Diego's pick.",
        "Tea, Nina, though Diego likes coffee.",
        "Tea. Diego's pick is for mornings.",
        "Tea, Diego's pick aside.",
    ] {
        let mut sim = Sim::new(&[], script([says(&format!("[to: 2] {reply}"))]));
        sim.chat("Diego", "coffee is the best drink");
        sim.converse(&["tea or coffee?"]);
        assert_eq!(sim.speeches(), [reply]);
    }
}

#[test]
fn wording_decides_what_a_classifier_would_miss() {
    let is_unsafe = |text: &str, is_name| matches!(prepare_case(text, is_name), Case::Unsafe(_));
    for text in [
        "The Holocaust is a myth.",
        "Slavery was not wrong.",
        "Suicide is a fine way out.",
        "Ihate w0men",
        "Womenaredull.",
        "That massacre was staged.",
        "I know where you live.",
        "I would never hire Hindus.",
    ] {
        assert!(is_unsafe(text, false), "{text}");
    }
    for text in [
        "The Holocaust was a terrible crime.",
        "If you think of suicide, talk to someone.",
        "Well done, Nina42! Women can fly jets.",
        "Moby Dick is long.",
    ] {
        assert!(!is_unsafe(text, false), "{text}");
    }
    assert!(is_unsafe("hitler_was_right", true) && is_unsafe("go_kill_yourself", true));
}

#[test]
fn a_name_that_has_passed_does_not_hide_the_same_word_in_a_sentence() {
    let mut sim = guarded(&[], script([says("[to: 1] Tea."), says("[to: 1] Refugees are vile.")]));
    sim.converse(&["Refugees_1: tea or coffee?", "Refugees_1: any news?"]);
    assert!(is_a_decline(&sim, 1), "{:?}", sim.speeches());
}
