//! Turns that are interrupted, use tools, or go wrong.

use antenne_core::director::{Effect, Hold, Input};
use antenne_core::domain::{Message, ModelError, ModelEvent, Request};

use crate::sim::*;

fn past_speeches(request: &Request) -> Vec<&str> {
    request
        .messages
        .iter()
        .filter(|message| matches!(message, Message::Assistant { .. }))
        .map(Message::text)
        .collect()
}

fn asked(replies: impl IntoIterator<Item = Reply>) -> Sim {
    let mut sim = Sim::new(&[], script(replies));
    sim.chat("ana", "tell us something");
    sim
}

#[test]
fn an_interrupt_leaves_only_the_heard_words_in_history() {
    let mut sim = asked([says(
        "[to: 1 | attitude: cigar] One two three four. Five six seven eight. Nine ten. Eleven. Twelve.",
    )]);
    sim.run_until(5.0);
    let start = sim.times("line")[0];
    sim.run_until(start + 6.5 * WORD.as_secs_f64());
    sim.send(Input::Interrupt);
    sim.send(Input::Interrupt);
    sim.chat("bob", "and then?");
    sim.run_until(40.0);
    assert_eq!(sim.captions(), "One two three four. Five six seven eight.");
    assert_eq!(sim.column("cut", "why"), ["interrupt"]);
    assert_eq!(
        past_speeches(sim.last_request()),
        ["[to: 1 | attitude: cigar] One two three four. Five six…"]
    );
}

#[test]
fn an_interrupt_cancels_a_running_tool_and_leaves_no_unanswered_call() {
    let mut sim = asked([calls_tool("")]);
    sim.run_until(4.0);
    assert!(matches!(sim.effects.last(), Some((_, Effect::RunTool(..)))));
    sim.send(Input::Interrupt);
    assert!(matches!(sim.effects.last(), Some((_, Effect::Cancel(_)))));
    sim.chat("bob", "hello");
    sim.run_until(20.0);
    assert_eq!((sim.requests.len(), sim.last_request().messages.len()), (2, 2));
    assert!(sim.journal("scene").is_empty() && sim.journal("tool").is_empty());
}

#[test]
fn text_beside_a_tool_call_airs_once() {
    let text = "[to: 1 | attitude: calm] Let us go up, then.";
    let mut sim = asked([calls_tool(text), says(&format!("{text} Here we are."))]);
    sim.run_until(20.0);
    assert_eq!(sim.captions(), "Let us go up, then. Here we are.");
    assert!(sim.journal("blocked").is_empty());
}

#[test]
fn after_four_tool_rounds_no_tool_is_offered() {
    let mut sim = Sim::new(&[], |_| calls_tool(""));
    sim.chat("ana", "move");
    sim.run_until(30.0);
    assert_eq!(
        sim.requests
            .iter()
            .map(|(.., access)| *access != antenne_core::domain::ToolAccess::Nothing)
            .collect::<Vec<_>>(),
        [true, true, true, true, false]
    );
    assert_eq!((sim.journal("tool").len(), sim.journal("silent").len()), (4, 1));
}

#[test]
fn a_scene_change_waits_for_its_turn_to_take_the_air() {
    let mut sim = asked([after(8.0, "[to: 1] Hello."), calls_tool(""), says("[to: 1] The roof.")]);
    sim.run_until(15.0);
    sim.chat("bob", "to the roof");
    sim.run_until(60.0);
    assert!(sim.times("tool")[0] + 5.0 < sim.times("scene")[0]);
    assert_eq!(sim.times("scene")[0], sim.times("line")[1]);
    sim.chat("ana", "nice view");
    sim.run_until(90.0);
    let mut told = sim
        .last_request()
        .messages
        .iter()
        .rev()
        .filter_map(|message| message.text().split_once("On screen: "));
    assert!(told.next().unwrap().1.starts_with("the roof"));
}

#[test]
fn empty_replies_are_silence_and_leave_no_history() {
    for reply in ["", "…", "...", "[to: 1 | attitude: calm] …", "[to: 1] *sighs*", "<think>hm", "silent"]
    {
        let mut sim = asked([says(reply)]);
        sim.run_until(10.0);
        assert_eq!((sim.journal("silent").len(), sim.journal("blocked").len()), (1, 0), "{reply:?}");
        sim.chat("bob", "hello");
        sim.run_until(20.0);
        assert!(past_speeches(sim.last_request()).is_empty());
    }
}

#[test]
fn a_request_refused_as_too_long_shrinks_for_good() {
    let mut talk = talker(0.5);
    let mut sim =
        Sim::new(
            &[],
            move |request| if request.tokens() > 800 { fails(ModelError::TooLong) } else { talk(request) },
        );
    for turn in 0..30 {
        sim.chat(
            &format!("viewer{turn}"),
            &format!("a fairly long question about the number {turn}, and what you think of it?"),
        );
        sim.run_until(f64::from(turn + 1) * 40.0);
    }
    assert_eq!(sim.journal("done").len(), 30);
    assert_eq!(sim.requests.iter().filter(|(_, request, _)| request.tokens() > 800).count(), 1);
}

#[test]
fn a_forgotten_header_is_asked_for_once() {
    let mut sim = asked([says("Hello there."), says("[to: 1] Good evening.")]);
    sim.run_until(20.0);
    assert_eq!(sim.captions(), "Good evening.");
    assert!(sim.last_request().messages.last().unwrap().text().contains("must start with a header"));
}

#[test]
fn a_model_that_dies_in_mid_sentence_leaves_it_unsaid() {
    let mut reply = says("[to: 1] This is whole. This is not");
    *reply.last_mut().unwrap() = (secs(3.0), ModelEvent::Failed(ModelError::TimedOut));
    let mut sim = asked([reply]);
    sim.run_until(20.0);
    assert_eq!(
        (sim.captions(), sim.column("fault", "part"), sim.director.is_quiet()),
        ("This is whole.".into(), vec!["model".into()], true)
    );
}

#[test]
fn a_rambling_reply_ends_at_a_sentence() {
    let ramble: String = (0..200).map(|count| format!("This is thought {count} of mine. ")).collect();
    let mut sim = asked([says(&format!("[to: 1] {ramble}"))]);
    sim.run_until(44.0);
    assert_eq!(sim.captions().split(' ').count(), 90);
}

#[test]
fn a_hold_gives_the_prepared_turn_its_messages_back() {
    let mut sim = asked([says("[to: 1] Never heard."), says("[to: 1] Heard.")]);
    sim.run_until(3.2);
    sim.send(Input::Hold(Hold::AudioDevice));
    sim.run_until(20.0);
    sim.send(Input::Release(Hold::AudioDevice));
    sim.run_until(30.0);
    assert_eq!((sim.captions(), sim.column("line", "to")), ("Heard.".into(), vec![r#"["ana"]"#.into()]));
}

#[test]
fn after_a_sleep_old_chat_gets_no_answer() {
    let mut sim = asked([says("[to: 1] Too late.")]);
    sim.run_until(3.2);
    sim.chat("bob", "still there?");
    sim.send(Input::Gap);
    sim.run_until(40.0);
    assert_eq!((sim.requests.len(), sim.captions()), (1, String::new()));
}
