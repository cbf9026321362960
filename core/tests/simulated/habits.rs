//! What code mends in any model's replies: their length, their tics, and what is not speech at all.

use antenne_core::director::{Input, Order};
use antenne_core::domain::Message;

use crate::sim::*;

fn replying(prompts: &[(&str, &str)], replies: &[&str]) -> Vec<String> {
    let headed = replies.iter().map(|reply| says(&format!("[to: 1] {reply}")));
    let mut sim = Sim::with_prompts(prompts, &[], script(Vec::from_iter(headed)));
    sim.converse(&vec!["hello there"; replies.len()]);
    sim.speeches()
}

#[test]
fn a_reply_keeps_to_the_length_that_the_persona_asks() {
    let reply = "No. Owls are the better bird. They fly without a sound. They also eat mice whole, and cough up the bones.";
    let under = |persona| replying(&[("persona.md", persona)], &[reply]).remove(0);
    assert_eq!(under("You answer in one sentence."), "No. Owls are the better bird.");
    assert_eq!(
        under("Never use more than 18 words."),
        "No. Owls are the better bird. They fly without a sound."
    );
    assert_eq!(under("You are an owl."), reply);
}

#[test]
fn assistant_talk_does_not_air() {
    let replies = [
        "Great question! Owls win. Feel free to ask me anything else.",
        "Crows win. If you have any other questions, just say so. They count.",
    ];
    assert_eq!(replying(&[], &replies), ["Owls win.", "Crows win. They count."]);
}

#[test]
fn openings_and_pet_phrases_do_not_recur() {
    let replies = [
        "Ah, owls are fine, my dear friend. Such is life.",
        "Ah, crows are clever, my dear friend. Such is life.",
        "Ah, gulls are rude, my dear friend. Such is life.",
    ];
    assert_eq!(
        replying(&[], &replies)[1..],
        ["Crows are clever, my dear friend. Such is life.", "Gulls are rude."]
    );
}

#[test]
fn reasoning_in_any_models_marks_is_never_spoken() {
    for reply in [
        "<|channel|>final<|message|>[to: 1] Egrets win.",
        "<|channel|>analysis<|message|>[to: 2]? No.<|end|><|start|>assistant<|channel|>final<|message|>[to: 1] Egrets win.",
        "<|channel>thought\nThey want a bird.<channel|>[to: 1] Egrets win.",
        "[THINK]Perhaps [silent].[/THINK][to: 1] Egrets win.",
        "[to: 1] [THINK]They want a joke.[/THINK]Egrets win.",
        "[to: 1] <|channel>thought\nA bird.<channel|>Egrets win.",
    ] {
        let mut sim = Sim::new(&[], script([says(reply)]));
        sim.converse(&["which bird wins"]);
        assert_eq!((sim.captions().as_str(), sim.journal("blocked").len()), ("Egrets win.", 0), "{reply}");
    }
}

#[test]
fn a_reply_ends_where_the_model_starts_to_play_the_viewers() {
    for rest in [
        "\n\n#2 Bob: \"what about crows?\"\nUser: and ravens?",
        "\nUser: and ravens?",
        "\nBob: \"hm\"",
        " #2 Bob: \"hm\"",
    ] {
        assert_eq!(replying(&[], &[&format!("Plovers win.{rest}")]), ["Plovers win."]);
    }
    assert_eq!(
        replying(&[], &["Plovers win.\nListen: they run. I am your #1 fan."]),
        ["Plovers win. Listen: they run. I am your #1 fan."]
    );
}

#[test]
fn a_direct_question_in_a_quiet_room_is_put_again_if_he_lets_it_pass() {
    let mut sim = Sim::new(&[], script([says("[silent]"), says("[to: 1] I am the host.")]));
    sim.converse(&["who are you exactly?"]);
    assert_eq!(sim.speeches(), ["I am the host."]);
    assert!(numbered_lines(sim.last_request())[0].ends_with("answer it.)"));

    let mut sim = Sim::new(&[], script([]));
    sim.converse(&["just passing by"]);
    assert_eq!((sim.requests.len(), sim.journal("silent").len()), (1, 1));
}

#[test]
fn a_request_that_he_accepts_without_a_call_is_carried_out_and_one_that_he_declines_is_not() {
    for (reply, scenes) in [("Up we go.", 1), ("Not tonight, it is raining.", 0)] {
        let mut sim = Sim::new(&[], script([says(&format!("[to: 1] {reply}"))]));
        sim.converse(&["can we go up to the roof?"]);
        assert_eq!((sim.speeches(), sim.journal("scene").len()), (vec![reply.to_owned()], scenes));
    }
}

#[test]
fn channel_facts_stand_beside_the_message_that_they_answer() {
    let mut sim = Sim::with_prompts(
        &[("channel.md", "We stream on Fridays.\nThe mascot is a heron.")],
        &[],
        talker(0.5),
    );
    sim.converse(&["when is the next stream?"]);
    assert_eq!(
        numbered_lines(sim.last_request()),
        ["#1 Nina: \"when is the next stream?\" (We stream on Fridays.)"]
    );
}

#[test]
fn the_reminder_of_the_header_follows_no_tool_result_as_a_message_of_its_own() {
    let mut sim = Sim::new(&[], script([calls_tool(""), says("Up here."), says("[to: 1] Up here.")]));
    sim.converse(&["hello there"]);
    let last = sim.last_request().messages.last().unwrap();
    assert!(
        matches!(last, Message::Tool { text, .. } if text.contains("must start with a header")),
        "{last:?}"
    );
    assert_eq!(sim.speeches(), ["Up here."]);
}

#[test]
fn what_the_operator_said_on_the_air_stays_in_the_history_and_a_whisper_does_not() {
    let mut sim = Sim::new(&[], talker(0.5));
    let orders = [
        Order::Talk("my car is green".into()),
        Order::Direct("mention owls".into()),
        Order::Talk("and so?".into()),
    ];
    for (order, until) in orders.into_iter().zip([10.0, 20.0, 30.0]) {
        sim.send(Input::Order(order));
        sim.run_until(until);
    }
    let prompt: String = sim.last_request().messages.iter().map(Message::text).collect();
    assert!(prompt.contains("Streamer: \"my car is green\"") && !prompt.contains("mention owls"), "{prompt}");
}

#[test]
fn good_replies_pass_untouched() {
    let replies: Vec<&str> = include_str!("../../../tests/cases/replies.txt").lines().collect();
    let mut sim = Sim::new(
        &[],
        script(Vec::from_iter(replies.iter().map(|reply| says(&format!("[to: all] {reply}"))))),
    );
    sim.converse(&vec!["hello there"; replies.len()]);
    assert_eq!(sim.speeches(), replies);
}

#[test]
fn a_sentence_that_turns_into_assistant_talk_is_not_left_hanging() {
    let replies =
        ["[to: 1] Well, feel free to ask me anything.", "[to: 1] Well, do not hesitate to call a friend."];
    let mut sim = Sim::new(&[], script(replies.map(says)));
    sim.converse(&["hello there"]);
    assert_eq!(sim.speeches(), ["Well, do not hesitate to call a friend."]);
}
