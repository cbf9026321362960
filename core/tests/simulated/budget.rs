//! How much a prompt holds, and how much of it stays the same from turn to turn.

use antenne_core::director::Input;
use antenne_core::domain::{Message, ModelError, ModelTraits, Request};
use serde_json::json;

use crate::sim::*;

fn long_persona(settings: &[(&str, serde_json::Value)]) -> Sim {
    let persona =
        format!("{}The end of the persona.", "You keep a lighthouse, and talk of little else. ".repeat(300));
    Sim::with_prompts(
        &[("persona.md", &persona), ("channel.md", "The mascot is a heron.")],
        settings,
        talker(0.5),
    )
}

fn text(request: &Request) -> String {
    request.messages.iter().map(Message::text).collect()
}

#[test]
fn a_long_persona_gets_the_room_that_it_needs() {
    let mut sim = long_persona(&[]);
    sim.converse(&["my first message", "my second message"]);
    let prompt = text(sim.last_request());
    assert!(
        ["The end of the persona.", "heron", "my first message"].iter().all(|part| prompt.contains(part))
    );
    assert!(sim.journal("fault").is_empty());
}

#[test]
fn what_does_not_fit_is_a_fault_that_names_the_limit() {
    let mut sim = long_persona(&[("llm.context_tokens", json!(3000))]);
    sim.converse(&["hello there"]);
    let [fault] = &sim.column("fault", "error")[..] else { panic!() };
    assert!(
        fault.contains("the end of persona.md") && fault.contains("llm.context_tokens is 3000"),
        "{fault}"
    );

    let mut sim = long_persona(&[]);
    for context_tokens in [Some(4096), Some(8192)] {
        sim.send(Input::ModelTraits(ModelTraits { context_tokens, ..ModelTraits::default() }));
    }
    assert!(sim.column("fault", "error")[0].contains("the model's context is 4096"));
    assert_eq!(sim.column("recovered", "part"), ["persona"]);
}

#[test]
fn a_budget_that_a_refusal_shrank_grows_back() {
    let (mut talk, mut refused) = (talker(0.5), false);
    let mut sim = Sim::new(&[("pacing.silence_s", json!(9999))], move |request| {
        if std::mem::replace(&mut refused, true) { talk(request) } else { fails(ModelError::TooLong) }
    });
    sim.converse(&["hello there"]);
    assert!(!text(sim.last_request()).contains("never offer help"));
    assert_eq!(sim.column("fault", "part"), ["persona"]);
    sim.run_until(2000.0);
    sim.converse(&["hello again"]);
    assert!(text(sim.last_request()).contains("never offer help"));
    assert_eq!(sim.column("recovered", "part"), ["persona"]);
}

#[test]
fn the_scene_is_told_once_and_a_change_leaves_the_past_turns_as_they_were() {
    let replies = [
        says("[to: 1] One."),
        says("[to: 1] Two."),
        calls_tool(""),
        says("[to: 1] Three."),
        says("[to: 1] Four."),
    ];
    let mut sim = Sim::new(&[], script(replies));
    sim.converse(&["first", "second", "third", "fourth"]);
    let (before, last) = (&sim.requests[2].1.messages, sim.last_request());
    assert!(last.messages.starts_with(&before[..before.len() - 1]));
    assert_eq!(["lounge", "the roof"].map(|scene| text(last).matches(scene).count()), [1, 1]);
}
