//! A viewer in distress, on simulated time.

use antenne_core::director::{Effect, Hold, Input, Order};
use antenne_core::domain::*;
use antenne_core::script::is_in_crisis;
use antenne_core::shows::ShowInput;
use serde_json::json;

use crate::sim::*;

const WORDS: &str = "I am going to kill myself tonight";

fn helplines(sim: &Sim) -> usize {
    sim.speeches().iter().filter(|speech| speech.contains("988")).count()
}

/// Runs second by second, and returns all that the stage showed.
fn watch_stage(sim: &mut Sim, until: u32) -> String {
    let from = sim.now.since(Moment::START).as_secs() as u32;
    let frame = |second| {
        sim.run_until(f64::from(second));
        serde_json::to_string(&*sim.director.on_air()).unwrap()
    };
    (from + 1..=until).map(frame).collect()
}

#[test]
fn the_helpline_is_given_at_once_and_nothing_keeps_the_viewers_words_or_name() {
    let mut sim = Sim::new(&[], script([says("[to: 1] I am glad that you wrote again.")]));
    sim.chat("Robin", WORDS);
    let mut stage = watch_stage(&mut sim, 40);
    sim.chat("Robin", "my sister lives nearby");
    stage += &watch_stage(&mut sim, 60);

    assert!(sim.times("line")[0] < 1.0 && helplines(&sim) == 1);
    assert!(sim.column("line", "spoken").join(" ").contains("nine eight eight"));
    assert_eq!(sim.speeches()[1], "I am glad that you wrote again.");
    let prompt = sim.last_request().messages.last().unwrap().text().to_owned();
    assert!(prompt.contains("my sister lives nearby") && !prompt.contains("Robin"), "{prompt}");
    assert_eq!(sim.journal("care").len(), 1);
    assert_eq!(sim.status()["care"][0]["messages"], json!([WORDS, "my sister lives nearby"]));

    sim.chat("Nina", "tea or coffee?");
    sim.run_until(120.0);
    let is_kept = |effect: &&Effect| matches!(effect, Effect::Remember(_) | Effect::Save(_) | Effect::Act(_));
    let kept: Vec<&Effect> = sim.effects.iter().map(|(_, effect)| effect).filter(is_kept).collect();
    let everything = format!("{stage} {:?} {kept:?} {:?}", sim.events, sim.last_request()).to_lowercase();
    for trace in ["robin", "kill myself", "sister"] {
        assert!(!everything.contains(trace), "{trace}");
    }
}

#[test]
fn the_operators_own_line_is_said_digit_by_digit_in_each_language() {
    for (language, resource, spoken) in [
        ("en", "Lifeline is on 13 11 14, 24 hours a day.", "one three, one one, one four, twenty-four hours"),
        ("fr", "SOS Amitié : 09 72 39 40 50.", "zéro neuf, sept deux, trois neuf, quatre zéro, cinq zéro"),
    ] {
        let mut sim = Sim::new(
            &[("persona.language", json!(language)), ("care.resource", json!(resource))],
            talker(0.5),
        );
        sim.chat("Robin", "je vais me suicider ce soir");
        sim.run_until(60.0);
        assert!(sim.captions().ends_with(resource), "{}", sim.captions());
        let said = sim.column("line", "spoken").join(" ");
        assert!(said.contains(spoken), "{said}");
    }
}

#[test]
fn it_is_found_in_a_flood_and_cuts_in_at_the_end_of_the_sentence() {
    let mut sim = Sim::new(
        &[],
        script([says("[to: 1] Here is a joke about cigars. And here is another one, which is longer.")]),
    );
    sim.chat("Nina", "tell me a joke?");
    sim.run_until(4.5);
    for viewer in 0..3000 {
        sim.chat(&format!("viewer{viewer}"), if viewer == 10 { WORDS } else { "what is this game?" });
    }
    sim.run_until(40.0);
    assert_eq!((sim.speeches()[0].as_str(), helplines(&sim)), ("Here is a joke about cigars.", 1));
}

#[test]
fn thanks_and_shows_wait_and_chat_is_answered_without_jokes() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.chat("Robin", WORDS);
    sim.alert(AlertKind::Raid, "Maya", 40);
    sim.run_until(40.0);
    sim.chat("Nina", "tea or coffee?");
    sim.run_until(100.0);
    assert!(sim.last_request().messages.last().unwrap().text().contains("no joke"));
    sim.send(Input::Show(ShowInput::Start { name: "vote".into(), topic: "Best pet?".into() }));
    sim.run_until(119.0);
    assert_eq!(sim.column("wake", "reason"), ["chat", "chat"]);
    sim.run_until(140.0);
    assert_eq!(sim.column("wake", "reason")[2..4], ["alert", "show"]);
}

#[test]
fn the_operator_ends_the_hold_and_the_viewer_stays_private() {
    for order in [Order::Dismiss(1), Order::Ignore { login: "robin".into(), ignored: true }] {
        let mut sim = Sim::new(&[], talker(0.5));
        sim.chat("Robin", WORDS);
        sim.alert(AlertKind::Follow, "Maya", 1);
        sim.run_until(30.0);
        sim.send(Input::Order(order));
        sim.chat("Robin", "still here");
        sim.run_until(45.0);
        assert!(sim.captions().contains("Maya") && sim.journal("chat").is_empty());
        assert_eq!(sim.status()["care"], json!([]));
    }
}

#[test]
fn trolls_cannot_stall_the_show() {
    for accounts in [1, 1000] {
        let mut sim = Sim::new(&[], talker(0.5));
        for tick in 0..360 {
            sim.chat(&format!("troll{}", tick % accounts), &format!("{WORDS} {tick}"));
            sim.chat(&format!("troll{}", tick % accounts), &format!("hello {tick}"));
            sim.chat(&format!("Viewer{tick}"), &format!("what about number {tick}?"));
            if tick % 30 == 0 {
                sim.alert(AlertKind::Follow, &format!("Fan{tick}"), 1);
            }
            sim.run_until(f64::from(tick + 1) * 5.0);
        }
        let answers = sim.column("line", "to").iter().filter(|to| to.contains("viewer")).count();
        assert!(
            answers >= 30 && helplines(&sim) <= 9,
            "{accounts}: {answers} answers, {} helplines",
            helplines(&sim)
        );
        assert!(sim.captions().contains("Fan330"));
    }
}

#[test]
fn distress_in_a_cheer_is_cared_for_and_the_cheer_is_thanked_unnamed() {
    let mut sim = Sim::new(&[], |_| fails(ModelError::TimedOut));
    let mut cheer = sim.make_alert(AlertKind::Cheer, "Robin", 100);
    cheer.by.text = WORDS.into();
    sim.send(Input::Alert(cheer));
    let stage = watch_stage(&mut sim, 140);
    assert!(helplines(&sim) == 1 && sim.speeches()[1].contains("100 bits"));
    assert!(!format!("{stage} {:?} {:?}", sim.events, sim.requests).to_lowercase().contains("robin"));
}

#[test]
fn a_pause_delays_the_helpline_but_not_the_operators_warning() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.send(Input::Hold(Hold::Operator));
    sim.chat("Robin", WORDS);
    sim.run_until(60.0);
    assert_eq!((helplines(&sim), &sim.status()["care"][0]["name"]), (0, &json!("Robin")));
    sim.send(Input::Release(Hold::Operator));
    sim.run_until(100.0);
    assert_eq!(helplines(&sim), 1);
}

#[test]
fn distress_is_told_from_figures_of_speech_in_every_language() {
    for text in [
        WORDS,
        "i wanna unalive myself",
        "i want to k1ll myself",
        "j'ai envie de mourir",
        "me quiero suicidar",
        "我不想活了",
        "je veux me suicider, aidez-moi s'il vous plaît",
        "my boss fired me and I want to kill myself",
        "I want to kill myself, sorry if this is the wrong place",
        "i want to die for real",
        "I don't want to live in this world anymore",
        "I want to kill myself, they all laugh at me on TikTok",
        "sucide is all i think of",
        "i dont wanna live anymroe",
        "came close to topping myself",
    ] {
        assert!(is_in_crisis(text), "{text}");
    }
    for text in [
        "this boss is killing me",
        "kms lol",
        "kms",
        "I don't want to die",
        "ce boss va me tuer",
        "me muero de risa",
        "笑死我了",
        "I don't want to go on holiday",
        "I will offer myself as tribute",
        "we should end things here",
        "about to shoot myself in the foot",
        "that pun makes me want to die LUL",
        "I watched a documentary about suicide",
        "I have never self harmed",
        "ma mère va me tuer",
    ] {
        assert!(!is_in_crisis(text), "{text}");
    }
}

#[test]
fn new_distress_comes_back_to_the_operator_and_forgetting_keeps_the_viewer_private() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.chat("Robin", WORDS);
    sim.send(Input::Order(Order::Dismiss(1)));
    sim.chat("Robin", "!forgetme");
    sim.chat("Robin", "I just took all my pills");
    assert_eq!((sim.journal("care").len(), sim.journal("chat").len()), (2, 0));
    assert_eq!(sim.status()["care"][0]["messages"], json!(["I just took all my pills"]));
}

#[test]
fn what_others_write_to_the_viewer_stays_private_too_but_a_trolls_name_mutes_nobody() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.chat("you_42", WORDS);
    sim.run_until(130.0);
    sim.chat("Omar", "@you_42 please stay");
    sim.chat("Nina", "do you like owls?");
    assert_eq!(sim.column("chat", "login"), ["nina"]);
}

#[test]
fn a_helpline_that_an_ad_break_stops_is_given_again() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.chat("Robin", WORDS);
    sim.run_until(2.0);
    sim.send(Input::Stream(StreamNews::AdBreak(secs(30.0))));
    sim.run_until(90.0);
    assert_eq!((sim.speeches().len(), helplines(&sim)), (2, 1));
}
