//! Thank-yous: first, once, and never lost.

use antenne_core::director::{Effect, Input};
use antenne_core::domain::AlertKind::{Cheer, Follow, Gift, Raid, Redeem, Sub};
use antenne_core::domain::*;
use serde_json::json;

use crate::sim::*;

const SPEECH: &str = "[to: 1] First of all, here is a sentence that runs on for a while. Here is a second one. And here is a third.";

/// A model that is down, so that templates speak.
fn no_model(_: &Request) -> Reply {
    fails(ModelError::Other("down".into()))
}

fn speaking() -> Sim {
    let mut sim = Sim::new(&[], script([says(SPEECH)]));
    sim.chat("ana", "tell us");
    sim.run_until(4.5);
    sim
}

#[test]
fn a_raid_cuts_in_at_the_end_of_the_sentence_and_the_rest_wait_by_rank() {
    let mut sim = speaking();
    sim.alert(Follow, "Fay", 1);
    sim.alert(Cheer, "Cleo", 100);
    sim.alert(Raid, "Nina", 40);
    sim.run_until(44.0);
    let speeches = sim.speeches();
    assert_eq!(speeches[0], "First of all, here is a sentence that runs on for a while.");
    assert!(
        speeches.len() == 4
            && ["Nina", "Cleo", "Fay"].iter().zip(&speeches[1..]).all(|(name, speech)| speech.contains(name)),
        "{speeches:?}"
    );
    assert_eq!(sim.column("cut", "why"), ["raid"]);
}

#[test]
fn alerts_of_one_kind_wait_for_the_speech_and_merge() {
    let mut sim = speaking();
    for (at, name) in (5..).zip(["Ada", "Ben", "Cy", "Dee", "Ed"]) {
        sim.run_until(at.into());
        sim.alert(Sub, name, 1);
    }
    sim.run_until(44.0);
    assert!(sim.speeches()[0].ends_with("a third.") && sim.speeches().len() == 2);
    assert!(sim.speeches()[1].starts_with("Thank you for subscribing, Ada, Ben, Cy and 2 more."));
}

#[test]
fn a_wave_of_follows_is_one_sentence_without_names_and_holds_up_nothing() {
    let mut sim = Sim::new(&[], no_model);
    for bot in 0..500 {
        sim.run_until(f64::from(bot) / 50.0);
        sim.alert(Follow, &format!("bot{bot}"), 1);
        if bot == 100 {
            sim.alert(Cheer, "Cleo", 5);
        }
    }
    sim.run_until(30.0);
    assert!(sim.speeches()[0].contains("Cleo") && sim.times("line")[0] < 3.0);
    assert_eq!(sim.speeches()[1..], ["Thank you all for the follows."]);
    assert_eq!((sim.journal("alert").len(), sim.column("line", "to").pop().unwrap()), (501, "[]".into()));
}

#[test]
fn a_gift_of_fifty_told_by_chat_is_one_thank_you_in_either_order() {
    for position in [0, 20, 50] {
        let mut sim = Sim::new(&[], no_model);
        for at in 0..=50 {
            sim.run_until(f64::from(at) * 0.05);
            let (source, count) = if at == position { (Source::Chat, 50) } else { (Source::ChatLoneGift, 1) };
            let gift = Alert { source, ..sim.make_alert(Gift, "Gil", count) };
            sim.send(Input::Alert(gift));
        }
        sim.run_until(30.0);
        assert_eq!((sim.column("alert", "count"), sim.speeches().len()), (vec!["50".into()], 1));
        assert!(sim.captions().starts_with("Thank you for the 50 gifted subs, Gil."));
    }
}

#[test]
fn the_two_feeds_cancel_one_for_one() {
    let mut sim = Sim::new(&[], no_model);
    let cheer = cheer_in_chat("Cleo", 100);
    sim.alert(Cheer, "Cleo", 100);
    sim.send(Input::Chat(cheer));
    sim.alert(Cheer, "Cleo", 100);
    sim.run_until(40.0);
    assert_eq!((sim.journal("alert").len(), sim.column("wake", "reason")), (2, vec!["alert".into()]));
    assert!(sim.captions().starts_with("Thank you for the 200 bits, Cleo."));
}

#[test]
fn a_first_sub_that_is_told_three_times_is_one_alert() {
    let mut sim = Sim::new(&[], no_model);
    for source in [Source::Events, Source::Chat, Source::Events] {
        let sub = Alert { source, ..sim.make_alert(Sub, "Rex", 1) };
        sim.send(Input::Alert(sub));
    }
    assert_eq!(sim.journal("alert").len(), 1);
}

#[test]
fn a_template_thanks_when_the_model_does_not() {
    let replies = [
        says("[silent]"),
        fails(ModelError::TimedOut),
        after(10.0, "[to: 1] Late, Nina."),
        says("[to: 7] Who?"),
    ];
    for reply in replies {
        let mut sim = Sim::new(&[], script([reply]));
        sim.alert(Raid, "Nina", 40);
        sim.run_until(30.0);
        assert!(
            sim.speeches().len() == 1
                && sim.captions().starts_with("Thank you for the raid, Nina!")
                && !sim.captions().contains("Late")
        );
        assert!(sim.times("line")[0] <= 3.2 && sim.journal("wake").len() == 1);
    }
}

#[test]
fn a_name_that_the_model_leaves_out_is_added_and_one_that_it_says_is_not() {
    for (reply, said) in [
        ("[to: all] Welcome, raiders!", "Welcome, raiders! Thank you for the raid, xX_D4rk_Kn1ght_Xx!"),
        ("[to: 1] Hello, Dark Knight!", "Hello, Dark Knight!"),
    ] {
        let mut sim = Sim::new(&[], script([says(reply)]));
        sim.alert(Raid, "xX_D4rk_Kn1ght_Xx", 40);
        sim.run_until(30.0);
        assert_eq!(sim.captions(), said);
        assert!(sim.column("line", "spoken").concat().contains("Dark Knight"));
    }
}

#[test]
fn a_nickname_is_enough_for_a_lone_supporter() {
    let said = |reply: &str, names: &[&str]| {
        let mut sim = Sim::new(&[], script([says(reply)]));
        for name in names {
            sim.alert(Follow, name, 1);
        }
        sim.run_until(30.0);
        sim.captions()
    };
    assert_eq!(said("[to: 1] Thank you, Tilda.", &["TheTildaShow"]), "Thank you, Tilda.");
    assert!(said("[to: 1] The best of evenings.", &["TheTildaShow"]).ends_with("TheTildaShow."));
    assert!(said("[to: 1] Thank you, Tilda Fox.", &["TildaFox", "TildaOwl"]).ends_with("TildaOwl."));
}

#[test]
fn an_offensive_name_or_message_is_thanked_without_being_said_or_shown_to_the_model() {
    let mut sim = Sim::new(&[("guards.blocked_terms", json!(["spoiler"]))], no_model);
    sim.alert(Follow, "big_sp0iler", 1);
    let mut resub = sim.make_alert(Sub, "Rex", 1);
    resub.by.text = "here is a spoiler".into();
    sim.send(Input::Alert(resub));
    sim.run_until(30.0);
    assert!(
        sim.speeches()[0].contains("Rex")
            && sim.speeches()[1].starts_with("Thank you for the follow, my friend.")
    );
    assert!(!format!("{:?}", sim.requests).contains("iler"));
}

#[test]
fn switches_minimums_and_reward_names_choose_what_is_thanked() {
    let mut sim = Sim::new(
        &[
            ("alerts.follow", json!(false)),
            ("alerts.min_bits", json!(100)),
            ("alerts.rewards", json!(["Hydrate"])),
        ],
        talker(0.5),
    );
    sim.alert(Follow, "Fay", 1);
    sim.send(Input::Chat(cheer_in_chat("Cleo", 99)));
    for reward in ["Emote only", "HYDRATE"] {
        let redeem = Alert { reward: reward.into(), ..sim.make_alert(Redeem, "Rita", 1) };
        sim.send(Input::Alert(redeem));
    }
    sim.run_until(30.0);
    assert_eq!(sim.column("alert", "thanked"), ["false", "false", "false", "true"]);
    assert_eq!(sim.column("wake", "reason"), ["alert", "chat"], "a small cheer is still a chat message");
}

#[test]
fn thank_yous_do_not_restart_the_pause() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.chat("ana", "hello");
    sim.run_until(20.0);
    sim.chat("bob", "and me?");
    sim.alert(Sub, "Sam", 1);
    sim.run_until(60.0);
    assert!((sim.times("line").last().unwrap() - sim.times("done")[0] - 30.0).abs() < 0.01);
}

#[test]
fn waiting_chat_gets_a_turn_after_a_minute_of_thank_yous() {
    let mut sim = Sim::new(&[], talker(0.5));
    for second in 0..200 {
        sim.run_until(second.into());
        sim.alert(Cheer, &format!("fan{second}"), 1);
        sim.chat(&format!("viewer{second}"), &format!("question {second}?"));
    }
    let to_chat: Vec<f64> = sim
        .journal("line")
        .iter()
        .filter(|line| line["to"].to_string().contains("viewer"))
        .map(|line| line["t"].as_f64().unwrap())
        .collect();
    assert!(to_chat.len() == 2 && (60.0..72.0).contains(&to_chat[0]), "{to_chat:?}");
}

#[test]
fn an_ad_break_ends_the_sentence_then_holds_everything() {
    let mut sim = speaking();
    sim.send(Input::Stream(StreamNews::AdBreak(secs(30.0))));
    sim.alert(Raid, "Nina", 40);
    sim.run_until(34.4);
    assert_eq!(
        (sim.captions(), sim.requests.len()),
        ("First of all, here is a sentence that runs on for a while.".into(), 1)
    );
    sim.run_until(36.0);
    assert!(sim.captions().contains("Thank you for the raid"));
}

#[test]
fn a_thank_you_cut_before_the_name_is_said_again_unless_it_was_interrupted() {
    for (interrupted, times) in [(false, 1), (true, 0)] {
        let mut sim =
            Sim::new(&[], script([says("[to: 1] Well, this is a kind thing to do. Thank you, Sam.")]));
        sim.alert(Sub, "Sam", 1);
        sim.run_until(1.5);
        if interrupted {
            sim.send(Input::Interrupt)
        } else {
            sim.alert(Raid, "Nina", 40)
        }
        sim.run_until(40.0);
        assert_eq!(sim.captions().matches("Sam").count(), times);
    }
}

#[test]
fn a_deleted_cheer_is_thanked_without_its_words() {
    let mut sim = Sim::new(&[], script([after(2.0, "[to: 1] About your words, Cleo.")]));
    let cheer = cheer_in_chat("Cleo", 100);
    sim.send(Input::Chat(cheer.clone()));
    sim.run_until(1.0);
    sim.send(Input::Moderation(Moderation::Message(cheer.id)));
    sim.run_until(30.0);
    assert!(sim.captions().starts_with("Thank you for the 100 bits, Cleo."));
    assert_eq!(numbered_lines(sim.last_request()), ["#1 CHEER: Cleo just cheered 100 bits."]);
}

#[test]
fn an_alert_is_kept_until_its_name_has_aired() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.alert(Sub, "Sam", 1);
    sim.run_until(30.0);
    let dropped =
        sim.effects.iter().find(|(_, effect)| matches!(effect, Effect::Save(kept) if kept.alerts.is_empty()));
    assert!(dropped.unwrap().0 > at(*sim.times("line").last().unwrap()));
    let mut kept: Vec<usize> = sim
        .effects
        .iter()
        .filter_map(
            |(_, effect)| if let Effect::Save(kept) = effect { Some(kept.alerts.len()) } else { None },
        )
        .collect();
    kept.dedup();
    assert_eq!(kept, [1, 0]);
}

#[test]
fn french_has_its_own_templates() {
    let mut sim = Sim::new(&[("persona.language", json!("fr"))], no_model);
    sim.alert(Gift, "Gil", 5);
    sim.run_until(30.0);
    assert!(sim.column("line", "spoken")[0].starts_with("Merci pour les cinq abonnements offerts"));
}

#[test]
fn the_largest_givers_are_the_ones_named() {
    let mut sim = Sim::new(&[], no_model);
    [("Ada", 1), ("Ben", 1), ("Cy", 1), ("Whale", 10_000)]
        .into_iter()
        .for_each(|(name, bits)| sim.alert(Cheer, name, bits));
    sim.run_until(30.0);
    assert!(sim.captions().starts_with("Thank you for the 10003 bits, Whale, Ada, Ben and 1 more."));
}

#[test]
fn each_redeemed_question_reaches_the_model_once() {
    let mut sim = Sim::new(&[("alerts.rewards", json!(["Ask"]))], talker(0.5));
    for number in 0..5 {
        let (name, text) = (format!("asker{number}"), format!("question {number}?"));
        let mut redeem = Alert { reward: "Ask".into(), ..sim.make_alert(Redeem, &name, 1) };
        redeem.by.text = text.clone();
        let chat = Input::Chat(ChatMessage::new(name.as_str(), Viewer::invented(&name), &text));
        let mut both = [chat, Input::Alert(redeem)];
        both.rotate_left(number % 2);
        both.into_iter().for_each(|input| sim.send(input));
    }
    sim.run_until(44.0);
    let offered: String = sim.requests.iter().flat_map(|(_, request, _)| numbered_lines(request)).collect();
    assert!((0..5).all(|number| offered.matches(&format!("question {number}?")).count() == 1), "{offered}");
}

#[test]
fn a_thank_you_gets_to_the_right_name_and_the_count_whatever_the_model_says() {
    for (kind, name, reply, said) in [
        (Gift, "Cara", "Cara, how kind.", "Cara, how kind. Thank you for the 50 gifted subs, Cara."),
        (Gift, "Cara", "Fifty subs, Cara!", "Fifty subs, Cara!"),
        (Cheer, "Will", "That will help.", "That will help. Thank you for the 50 bits, Will."),
        (
            Cheer,
            "Ivy",
            "Thanks Omar for that.",
            "Thank you for the 50 bits, Ivy. Straight into the cigar fund.",
        ),
        (
            Cheer,
            "Ivy",
            "I am a host. I have a cigar that I cannot smoke at all. I also have a whisky.",
            "I am a host. I have a cigar that I cannot smoke at all. Thank you for the 50 bits, Ivy.",
        ),
    ] {
        let mut sim = Sim::new(&[], script([says(&format!("[to: 1] {reply}"))]));
        sim.alert(kind, name, 50);
        sim.run_until(30.0);
        assert_eq!(sim.captions(), said);
    }
}

fn cheer_in_chat(name: &str, bits: u32) -> ChatMessage {
    let cheer = Some(antenne_core::domain::Cheer { bits, anonymous: false, at: 0 });
    ChatMessage { cheer, ..ChatMessage::new("cheer", Viewer::invented(name), "my fine words") }
}
