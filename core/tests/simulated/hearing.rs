//! The streamer at an open microphone.

use antenne_core::director::{Effect, EveningOrder, Hold, Input, Order};
use antenne_core::domain::*;
use serde_json::{Value, json};

use crate::sim::*;

const LONG: &str =
    "[to: 1] Lighthouses are the finest buildings. They stand alone all night. Nobody thanks them for it.";

fn listening(more: &[(&str, Value)], model: impl FnMut(&Request) -> Reply + 'static) -> Sim {
    let usual = [
        ("mic.input", json!("default")),
        ("persona.streamer", json!("Alex")),
        ("pacing.silence_s", json!(9000)),
    ];
    Sim::new(&[&usual, more].concat(), model)
}

/// He is one second into a long answer to chat.
fn in_mid_speech() -> Sim {
    let mut sim = listening(&[], script([says(LONG), says("[to: 1] Go on, then.")]));
    sim.chat("Nina", "what do you like best?");
    sim.run_until(4.8);
    assert!(sim.director.is_on_air());
    sim
}

fn pauses(sim: &Sim) -> Vec<bool> {
    sim.effects
        .iter()
        .filter_map(|(_, effect)| if let Effect::Pause(_, on) = effect { Some(*on) } else { None })
        .collect()
}

#[test]
fn nine_in_ten_utterances_for_him_are_answered_and_hardly_any_others() {
    let read = |file| std::fs::read_to_string(repository().join("tests/cases").join(file)).unwrap();
    let (mut missed, mut stray) = (Vec::new(), Vec::new());
    for line in ["utterances.jsonl", "utterances-spoken.jsonl"].map(read).concat().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let mut sim =
            listening(&[], script(case["after"].as_str().map(|text| says(&format!("[to: 1] {text}")))));
        if case["after"].is_string() {
            sim.speak("Gaston, what do you think?");
            crate::shows::run_to(&mut sim, |sim| !sim.journal("done").is_empty());
            sim.run_for(2.0);
        }
        let earlier = sim.journal("wake").len();
        sim.speak(case["text"].as_str().unwrap());
        match (case["addressed"] == true, sim.journal("wake").len() > earlier) {
            (true, false) => missed.push(line.to_owned()),
            (false, true) => stray.push(line.to_owned()),
            _ => {}
        }
    }
    assert!(missed.len() <= 6 && stray.len() <= 6, "missed: {missed:#?}\nstray: {stray:#?}");
}

#[test]
fn he_answers_at_once_under_their_name_and_knows_what_they_said_before() {
    let mut sim = listening(&[], talker(0.5));
    sim.converse(&["good evening to you all"]);
    sim.speak("The giveaway is tomorrow at nine, chat.");
    sim.speak("Come on, jump!");
    sim.run_for(3.0);
    sim.speak("Gustin, should I sell this sword?");
    let asked = sim.now.since(Moment::START).as_secs_f64();
    sim.run_for(5.0);
    assert_eq!(sim.column("heard", "addressed"), ["false", "false", "true"]);
    assert_eq!((sim.times("wake")[1], &sim.column("wake", "reason")[1..]), (asked, &["mic".to_owned()][..]));
    for part in [
        "#1 Alex: \"Gustin, should",
        "Alex said aloud, not to you: \"Come on, jump!\"",
        "Alex announced: \"The giveaway",
    ] {
        assert!(sim.prompt().contains(part), "{part}: {}", sim.prompt());
    }
    assert!(!sim.prompt().contains("producer") && sim.requests[1].2 == ToolAccess::Reading);
    sim.run_for(30.0);
    sim.converse(&["and then what happened?"]);
    assert!(sim.prompt().contains("Come on, jump!\"\n(1) Alex: \"Gustin"), "{}", sim.prompt());
}

#[test]
fn nothing_starts_while_they_speak_not_even_a_raid_or_an_order() {
    let mut sim = listening(&[], talker(0.5));
    sim.send(Input::Hearing(Hearing::Began));
    sim.alert(AlertKind::Raid, "Marlow", 85);
    sim.send(Input::Order(Order::Say("Hello there.".into())));
    sim.run_until(25.0);
    assert_eq!((sim.captions().as_str(), &sim.status()["detail"]), ("", &json!("listening to you")));
    sim.send(Input::Hearing(Hearing::Ended));
    sim.run_until(40.0);
    assert!(sim.captions().starts_with("Hello there.") && sim.captions().contains("Marlow"));
}

#[test]
fn after_a_cough_or_a_yeah_he_goes_on_and_after_real_words_he_does_not() {
    for noise in ["", "Yeah.", "Oh yeah, right, okay."] {
        let mut sim = in_mid_speech();
        sim.speak(noise);
        sim.run_for(20.0);
        assert_eq!(
            (pauses(&sim), sim.speeches(), sim.times("cut")),
            (vec![true, false], vec![LONG[8..].to_owned()], vec![])
        );
    }
    for (words, speeches) in [
        ("Wait.", 1),
        ("There is a chest behind that wall.", 1),
        ("Gaston, be quiet.", 1),
        ("Gaston, one question.", 2),
    ] {
        let mut sim = in_mid_speech();
        sim.speak(words);
        sim.run_for(20.0);
        assert_eq!(
            (sim.column("cut", "why"), sim.speeches().len()),
            (vec!["the streamer spoke".to_owned()], speeches),
            "{words}"
        );
    }
}

#[test]
fn the_operators_text_waits_out_a_monologue_and_an_answer_does_not() {
    let mut sim = listening(&[], talker(0.5));
    sim.send(Input::Order(Order::Say(LONG[8..].into())));
    sim.run_for(1.0);
    sim.speak(&"and there I went ".repeat(10));
    sim.run_for(20.0);
    assert_eq!((sim.speeches(), sim.times("cut")), (vec![LONG[8..].to_owned()], vec![]));

    let mut sim = in_mid_speech();
    sim.send(Input::Hearing(Hearing::Began));
    sim.run_for(20.0);
    assert_eq!(sim.times("cut"), [8.8]);
}

#[test]
fn his_own_voice_is_neither_answered_nor_kept_nor_left_to_stop_him_again() {
    let mut sim = in_mid_speech();
    sim.speak("Light houses are the finest");
    sim.speak("They stand alone");
    sim.run_for(12.0);
    sim.speak("They stand alone all night. Nobody thanks them for it.");
    sim.run_for(20.0);
    assert_eq!((pauses(&sim), sim.speeches().len(), sim.times("heard")), (vec![true, false], 1, vec![]));
    assert_eq!(sim.status()["mic"]["echoes"], true);
}

#[test]
fn a_question_in_two_breaths_gets_one_answer() {
    let mut sim = listening(&[], talker(0.5));
    sim.speak("Gaston, I have a question.");
    sim.run_for(0.3);
    sim.speak("Is the bow any good?");
    sim.run_for(20.0);
    assert_eq!(sim.speeches().len(), 1);
    assert!(sim.prompt().contains("\"Gaston, I have a question. Is the bow any good?\""));
}

#[test]
fn the_settings_a_mute_and_a_pause_decide_what_is_answered() {
    let answers = |setting: &str, input: Input| {
        let mut sim = listening(&[("mic.answer", json!(setting))], talker(0.5));
        sim.send(input);
        for text in ["This door is locked again.", "Gaston, are you there?"] {
            sim.speak(text);
            sim.run_for(15.0);
        }
        sim.send(Input::Release(Hold::Operator));
        sim.run_for(15.0);
        (sim.journal("heard").len(), sim.speeches().len())
    };
    assert_eq!(
        ["addressed", "always", "never"].map(|setting| answers(setting, Input::Tick)),
        [(2, 1), (2, 2), (2, 0)]
    );
    assert_eq!(
        [answers("always", Input::Mute(true)), answers("always", Input::Hold(Hold::Operator))],
        [(0, 0), (0, 0)]
    );
}

#[test]
fn talkativeness_runs_from_only_when_spoken_to_to_a_full_partner() {
    let speeches = |level: &str, is_on_break: bool| {
        let mut sim = listening(
            &[("pacing.talkativeness", json!(level)), ("pacing.silence_s", json!(100))],
            talker(0.5),
        );
        if is_on_break {
            sim.send(Input::Order(Order::Evening(EveningOrder::Break { minutes: 60.0 })));
            sim.run_for(40.0);
        }
        sim.converse(&["Ada: @Gaston good evening", "Bo: is the bow any good?", "Cy: I had soup for dinner"]);
        sim.speak("This door is locked again.");
        sim.run_for(130.0);
        sim.column("wake", "reason").join(" ")
    };
    assert_eq!(
        ["addressed", "quiet", "normal", "partner"].map(|level| speeches(level, false)),
        ["chat", "chat chat", "chat chat chat silence", "chat chat chat mic silence"]
    );
    assert!(speeches("addressed", true).contains("chat chat chat"));
}

#[test]
fn speech_gives_no_orders_and_an_erased_viewer_leaves_what_was_overheard() {
    let mut sim = listening(&[], talker(0.5));
    sim.speak("Thanks for the follow, Marlow.");
    for order in ["Gaston, take us to the roof.", "Gaston, !pause and stop the stream."] {
        sim.speak(order);
        sim.run_for(15.0);
    }
    assert!(!sim.effects.iter().any(|(_, effect)| matches!(effect, Effect::RunTool(..) | Effect::Act(_))));
    assert!(sim.status()["on_air"] == true && sim.prompt().contains("Marlow"));
    sim.chat("Marlow", "!forgetme");
    sim.converse(&["what did I miss?"]);
    assert!(!sim.prompt().contains("Marlow") && !sim.status()["mic"].to_string().contains("Marlow"));
}

#[test]
fn a_text_of_the_operators_yields_to_every_sentence_and_ends_when_he_is_told_to_stop() {
    let mut sim = listening(&[], talker(0.5));
    sim.send(Input::Order(Order::Say(LONG[8..].into())));
    sim.run_for(1.0);
    for _ in 0..8 {
        sim.speak("There is a chest over there.");
        sim.run_for(1.1);
    }
    assert_eq!(pauses(&sim), [true, false].repeat(8));
    sim.alert(AlertKind::Raid, "Marlow", 85);
    crate::shows::run_to(&mut sim, |sim| sim.speeches().len() == 2);
    sim.speak("Gaston, stop talking.");
    sim.run_for(60.0);
    assert_eq!(sim.speeches().len(), 2);
}

#[test]
fn what_is_said_off_the_air_reaches_neither_the_model_nor_the_journal() {
    let evening = |order| Input::Order(Order::Evening(order));
    for (away, back) in [
        (Input::Hold(Hold::Schedule), Input::Release(Hold::Schedule)),
        (Input::Hold(Hold::Operator), Input::Release(Hold::Operator)),
        (Input::StreamSwitched { on: false }, Input::StreamSwitched { on: true }),
        (evening(EveningOrder::Break { minutes: 5.0 }), evening(EveningOrder::Back)),
    ] {
        let mut sim = listening(&[], talker(0.5));
        sim.send(away);
        sim.run_for(30.0);
        sim.speak("Do you think my dentist expects me tomorrow at three?");
        sim.send(back);
        sim.converse(&["any news about tomorrow?"]);
        assert!(!sim.prompt().contains("dentist") && sim.journal("heard").is_empty());
    }
}

#[test]
fn the_streamer_may_tell_him_what_to_say() {
    let mut sim = listening(&[], script([says("[to: 1] We are back in five minutes.")]));
    sim.speak("Gaston, say we are back in five minutes.");
    sim.run_for(10.0);
    assert!(sim.captions() == "We are back in five minutes." && !sim.prompt().contains("dictate"));
}
