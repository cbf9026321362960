//! What moderators can order from chat, and what others cannot.

use antenne_core::director::{Effect, Hold, Input};
use antenne_core::domain::*;
use serde_json::json;

use crate::sim::*;

fn order(sim: &mut Sim, role: Role, foreign: bool, text: &str) {
    sim.send(Input::Chat(ChatMessage {
        role,
        foreign,
        ..ChatMessage::new("order", Viewer::invented("mod"), text)
    }));
}

#[test]
fn only_this_channels_moderators_can_skip() {
    for (role, foreign, cuts) in [
        (Role::Viewer, false, 0),
        (Role::Moderator, true, 0),
        (Role::Moderator, false, 1),
        (Role::Broadcaster, false, 1),
    ] {
        let mut sim = Sim::new(&[], talker(0.5));
        sim.chat("ana", "hello");
        sim.run_until(4.5);
        order(&mut sim, role, foreign, "!SKIP");
        assert_eq!(sim.journal("cut").len(), cuts);
    }
}

#[test]
fn a_moderator_resumes_their_own_pause_but_never_the_operators() {
    let mut sim = Sim::new(&[("chat.command_prefix", json!("!host"))], talker(0.5));
    order(&mut sim, Role::Moderator, false, "!pause");
    assert!(sim.journal("held").is_empty());
    order(&mut sim, Role::Moderator, false, "!host pause");
    sim.send(Input::Hold(Hold::Operator));
    sim.chat("ana", "hello");
    order(&mut sim, Role::Broadcaster, false, "!host resume");
    sim.run_until(20.0);
    assert!(sim.requests.is_empty());
    sim.send(Input::Release(Hold::Operator));
    sim.run_until(30.0);
    assert_eq!(sim.journal("done").len(), 1);
}

#[test]
fn an_ignored_viewer_gets_no_answer_even_to_what_was_waiting() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.chat("Troll", "answer me");
    order(&mut sim, Role::Moderator, false, "!ignore @Troll");
    sim.chat("Troll", "answer me now");
    sim.run_until(20.0);
    assert!(sim.requests.is_empty());
    order(&mut sim, Role::Moderator, false, "@Troll !unignore");
    sim.chat("Troll", "sorry");
    sim.run_until(30.0);
    assert_eq!(numbered_lines(sim.last_request()), ["#1 Troll: \"sorry\""]);
}

#[test]
fn ignoring_follows_the_user_id_through_a_rename_and_a_restart() {
    let write = |sim: &mut Sim, id: &str, login: &str| {
        let viewer = Viewer { id: ViewerId(id.into()), ..Viewer::invented(login) };
        let asked = sim.requests.len();
        sim.send(Input::Chat(ChatMessage::new(login, viewer, "what about owls?")));
        sim.run_until(sim.now.since(Moment::START).as_secs_f64() + 40.0);
        sim.requests.len() > asked
    };
    let mut first = Sim::new(&[], talker(0.5));
    write(&mut first, "1", "pest");
    order(&mut first, Role::Moderator, false, "!ignore pest");
    let saved = first
        .effects
        .iter()
        .rev()
        .find_map(|(_, effect)| if let Effect::Save(saved) = effect { Some(saved) } else { None });

    let mut sim = Sim::new(&[("pacing.silence_s", json!(3600))], talker(0.5));
    sim.send(Input::Restore(serde_json::from_value(json!(saved)).unwrap()));
    assert_eq!([write(&mut sim, "1", "pest_reborn"), write(&mut sim, "2", "pest")], [false, true]);
    order(&mut sim, Role::Moderator, false, "!unignore pest_reborn");
    assert!(write(&mut sim, "1", "pest_reborn"));
}

#[test]
fn a_command_works_as_a_reply_and_is_never_offered() {
    let mut sim = Sim::new(&[], talker(0.5));
    for text in ["@nina !forgetme", "@nina !optout", "@nina !uptime"] {
        sim.chat("Omar", text);
    }
    sim.run_until(20.0);
    let erasures = sim
        .effects
        .iter()
        .filter(|(_, effect)| matches!(effect, Effect::Remember(MemoryEvent::Forget { .. })));
    assert_eq!((erasures.count(), sim.requests.len()), (2, 0));
}
