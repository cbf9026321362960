//! The operator's last word.

use antenne_core::director::{Hold, Input, Order, SavedState};
use antenne_core::domain::{AlertKind, ModelError, ModelEvent, Moderation, TurnId};
use serde_json::json;

use crate::sim::*;

fn holding(replies: impl IntoIterator<Item = Reply>) -> Sim {
    Sim::new(&[("guards.hold_replies", json!(true))], script(replies))
}

#[test]
fn approval_overrides_stale_and_alerts_go_on_meanwhile() {
    let mut sim = holding([says("[to: 1] Worth the wait.")]);
    sim.chat("ana", "hello");
    sim.run_until(20.0);
    sim.alert(AlertKind::Raid, "Nina", 4);
    sim.run_until(200.0);
    assert!(sim.speeches().len() == 1 && sim.captions().contains("Nina") && sim.requests.len() == 1);
    assert_eq!(
        sim.status()["held"],
        json!({ "turn": 1, "text": "Worth the wait.", "answers": ["ana: hello"] })
    );
    sim.send(Input::Order(Order::Approve(TurnId(1), None)));
    sim.run_until(202.0);
    assert_eq!(sim.speeches()[1], "Worth the wait.");
}

#[test]
fn approval_never_overrides_a_deletion_or_the_blocklist() {
    let mut sim = Sim::new(
        &[("guards.hold_replies", json!(true)), ("guards.blocked_terms", json!(["tea"]))],
        talker(0.5),
    );
    let id = sim.chat("ana", "hello");
    sim.run_until(20.0);
    assert!(
        sim.director
            .check(&Order::Approve(TurnId(1), Some("More tea?".into())))
            .unwrap_err()
            .contains("blocked term")
    );
    sim.send(Input::Moderation(Moderation::Message(id)));
    assert!(sim.director.check(&Order::Approve(TurnId(1), None)).is_err());
    sim.send(Input::Order(Order::Approve(TurnId(1), None)));
    sim.run_until(40.0);
    assert_eq!((sim.captions(), sim.column("blocked", "guard")), (String::new(), vec!["deleted".into()]));
}

#[test]
fn a_held_reply_shows_nothing_and_changes_no_scene() {
    let mut sim = holding([calls_tool(""), says("[to: 1] To the roof.")]);
    sim.chat("ana", "move");
    sim.run_until(20.0);
    assert_eq!(
        json!(*sim.director.on_air()),
        json!({ "scene": "lounge", "thinking": false, "working": false, "page": null, "music": null, "panel": null, "cut": false, "speech": null })
    );
    sim.send(Input::Order(Order::Drop(TurnId(1))));
    sim.run_until(40.0);
    assert!(sim.journal("scene").is_empty() && sim.director.is_quiet());
}

#[test]
fn a_pause_freezes_the_pause_and_the_silence() {
    let mut sim = Sim::new(&[("pacing.stale_s", json!(600))], talker(0.5));
    sim.run_until(40.0);
    sim.send(Input::Hold(Hold::Operator));
    sim.run_until(100.0);
    sim.send(Input::Release(Hold::Operator));
    sim.run_until(110.0);
    assert_eq!(sim.times("wake"), [105.0]);
    sim.chat("ana", "hello");
    sim.send(Input::Hold(Hold::Operator));
    sim.run_until(210.0);
    sim.send(Input::Release(Hold::Operator));
    sim.run_until(250.0);
    assert!((sim.times("line")[1] - sim.times("done")[0] - 130.0).abs() < 0.01);
}

#[test]
fn the_operator_goes_before_a_raid_and_is_not_cut_by_one_or_by_an_ad() {
    let mut sim = Sim::new(&[], script([]));
    sim.alert(AlertKind::Raid, "Nina", 4);
    sim.send(Input::Order(Order::Say("First of all. Second of all.".into())));
    sim.run_until(0.5);
    sim.send(Input::Stream(antenne_core::domain::StreamNews::AdBreak(secs(5.0))));
    sim.run_until(30.0);
    assert!(sim.speeches()[0] == "First of all. Second of all." && sim.speeches()[1].contains("Nina"));
}

#[test]
fn a_chosen_message_is_answered_once_however_old_but_not_once_deleted() {
    let mut sim = Sim::new(
        &[("pacing.silence_s", json!(9999))],
        script([says("[silent]"), says("[to: 1] At last."), says("[to: 1] At once.")]),
    );
    let old = sim.chat("ana", "remember me");
    sim.run_until(300.0);
    let (new, deleted) = (sim.chat("bob", "and me?"), sim.chat("cy", "oops"));
    [old, new, deleted.clone()].into_iter().for_each(|id| sim.send(Input::Order(Order::Answer(id))));
    sim.send(Input::Moderation(Moderation::Message(deleted)));
    sim.run_until(400.0);
    assert_eq!(
        (sim.column("line", "to"), sim.requests.len()),
        (vec![r#"["ana"]"#.into(), r#"["bob"]"#.into()], 3)
    );
}

#[test]
fn the_operators_bracketed_words_are_said() {
    let mut sim = Sim::new(&[], script([]));
    sim.send(Input::Order(Order::Say("(Back soon) Use code [SAVE] today.".into())));
    sim.run_until(10.0);
    assert_eq!(sim.captions(), "(Back soon) Use code [SAVE] today.");
}

#[test]
fn a_full_ignore_list_refuses_one_more() {
    let mut sim = holding([]);
    let logins: Vec<_> = (0..5000).map(|number| format!("troll{number}")).collect();
    let ignored = serde_json::from_value(json!({ "ignored": logins })).unwrap();
    sim.send(Input::Restore(SavedState { ignored, ..SavedState::default() }));
    let order = |ignored| Order::Ignore { login: "troll0".to_owned(), ignored };
    assert!(sim.director.check(&order(true)).unwrap_err().contains("unignore one first"));
    assert_eq!(sim.director.check(&order(false)), Ok(()));
}

fn listed_orders(sim: &Sim) -> Vec<String> {
    let line =
        |order: &serde_json::Value| format!("{}: {}", order["text"].as_str().unwrap(), order["failure"]);
    sim.status()["orders"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_held_reply_outlasts_an_interrupt_and_the_end_of_hold_mode() {
    let mut sim = holding([says("[to: 1] Unread.")]);
    sim.chat("ana", "hello");
    sim.run_until(20.0);
    sim.send(Input::Interrupt);
    sim.send(Input::Rules(Box::new(rules(&[], &[]))));
    sim.run_until(60.0);
    assert_eq!((sim.captions().as_str(), &sim.status()["held"]["text"]), ("", &json!("Unread.")));
    sim.send(Input::Order(Order::Approve(TurnId(1), Some("Edited.".into()))));
    sim.run_until(63.0);
    assert_eq!(sim.speeches(), ["Edited."]);
}

#[test]
fn waiting_orders_outlast_a_pause_and_can_be_withdrawn() {
    let mut sim = Sim::new(&[], script([]));
    for text in ["A first text, which takes a while to say.", "Second.", "Third."] {
        sim.send(Input::Order(Order::Say(text.into())));
    }
    sim.run_until(1.0);
    sim.send(Input::Hold(Hold::Operator));
    sim.send(Input::Order(Order::Say("In the pause.".into())));
    sim.run_until(20.0);
    assert_eq!(listed_orders(&sim), ["Second.: null", "Third.: null"]);
    sim.send(Input::Order(Order::Withdraw(2)));
    sim.send(Input::Release(Hold::Operator));
    sim.run_until(30.0);
    assert_eq!(
        (&sim.speeches()[1..], listed_orders(&sim).len()),
        (&["In the pause.".to_owned(), "Third.".to_owned()][..], 0)
    );
}

#[test]
fn an_order_that_fails_or_is_interrupted_keeps_its_text_and_can_be_sent_again() {
    let failure = vec![(secs(0.1), ModelEvent::Failed(ModelError::TimedOut))];
    let mut sim = Sim::new(&[], script([failure, says("[to: all] We stop at ten.")]));
    sim.send(Input::Order(Order::Direct("mention the time".into())));
    sim.run_until(5.0);
    for text in ["A first text, which takes a while to say.", "Second."] {
        sim.send(Input::Order(Order::Say(text.into())));
    }
    sim.run_until(6.0);
    sim.send(Input::Interrupt);
    sim.run_until(15.0);
    assert_eq!(
        listed_orders(&sim),
        [r#"mention the time: "the model failed""#, r#"Second.: "you interrupted the host""#]
    );
    sim.send(Input::Order(Order::Retry(1)));
    sim.run_until(25.0);
    assert_eq!((sim.speeches().len(), sim.speeches()[1].as_str()), (2, "We stop at ten."));
}

#[test]
fn closing_the_show_clears_what_waits() {
    let mut sim = holding([says("[to: 1] Old news.")]);
    sim.chat("ana", "hello");
    sim.run_until(20.0);
    sim.send(Input::Hold(Hold::Moderator));
    sim.send(Input::Order(Order::Direct("plug the schedule".into())));
    sim.send(Input::Order(Order::Approve(TurnId(1), None)));
    assert_eq!((listed_orders(&sim).len(), &sim.status()["approved"]["text"]), (1, &json!("Old news.")));
    sim.send(Input::Order(Order::Clear));
    sim.send(Input::Release(Hold::Moderator));
    sim.run_until(40.0);
    assert_eq!((sim.captions(), listed_orders(&sim).len(), sim.requests.len()), (String::new(), 0, 1));
}

#[test]
fn the_card_quotes_each_viewer_exactly_and_follows_the_answer() {
    const ASKED: &str = "Is Bora Bora nicer than New York, New York? no no no I had had enough 👨‍👩‍👧";
    for reply in [
        "[to: 1, 2] Ana, it is far warmer there. Bob, I could not say.",
        "[to: 1, 2] Bora Bora is far warmer, I hear. An owl sleeps by day.",
        "[to: 1] It is far warmer there, I hear. [to: 2] I could not say.",
    ] {
        let mut sim = Sim::new(&[], script([says(reply)]));
        sim.chat("Ana", ASKED);
        sim.chat("Bob", "when do owls sleep?");
        let mut quoted = Vec::new();
        for tenth in 0..300 {
            sim.run_until(f64::from(tenth) / 10.0);
            quoted.extend(
                sim.director.on_air().speech.clone().and_then(|speech| speech.quote).map(|quote| quote.text),
            );
        }
        quoted.dedup();
        assert_eq!(quoted, [ASKED, "when do owls sleep?"], "{reply}");
    }
}
