//! What code does for a small model on this machine: it chooses, writes the header, acts, and has it read ahead.

use antenne_core::director::{Effect, Input};
use antenne_core::domain::*;
use antenne_core::script::{stage_request, without_address};
use serde_json::json;

use crate::sim::*;

const SMALL: ModelTraits = ModelTraits { small: true, reads_ahead: true, context_tokens: Some(8192) };

fn small(model: impl FnMut(&Request) -> Reply + 'static) -> Sim {
    let mut sim = Sim::new(&[], model);
    sim.send(Input::ModelTraits(SMALL));
    sim
}

fn counting() -> impl FnMut(&Request) -> Reply + 'static {
    let mut count = 0;
    move |_| {
        count += 1;
        says(&format!("Reply {count} is this one."))
    }
}

fn last_turn(sim: &Sim) -> &str {
    sim.last_request().messages.last().unwrap().text()
}

#[test]
fn it_is_put_the_clearest_line_and_writes_no_header() {
    let mut sim = small(counting());
    sim.chat("Pat", "LUL LUL");
    sim.chat("Nina", "what is the best film of all time?");
    sim.chat("Zed", "why is he so fucking dumb?");
    sim.run_until(10.0);
    assert!(last_turn(&sim).ends_with("Nina: \"what is the best film of all time?\""));
    assert_eq!(
        (sim.captions().as_str(), &sim.column("line", "to")[0][..]),
        ("Reply 1 is this one.", "[\"nina\"]")
    );
    assert!(sim.last_request().messages.iter().all(|message| !message.text().contains("[to:")));
}

#[test]
fn the_other_questions_of_a_batch_get_their_turn() {
    let mut sim = small(counting());
    sim.chat("Nina", "do you like owls?");
    sim.chat("Omar", "do you like crows?");
    sim.run_until(50.0);
    assert_eq!(sim.column("line", "to"), ["[\"nina\"]", "[\"omar\"]"]);
}

#[test]
fn a_wall_of_emotes_does_not_keep_it_quiet_for_ever() {
    let mut sim = small(counting());
    for second in 1..60 {
        sim.chat(&format!("viewer{second}"), "PogChamp");
        sim.run_until(f64::from(second));
    }
    assert_eq!(sim.speeches().len(), 1);
    assert!(last_turn(&sim).contains("Bring up this subject"));
}

#[test]
fn rules_copied_from_an_earlier_release_still_get_their_header() {
    let copied = [
        ("rules.md", "Start with a header such as [to: 1 | attitude: calm]. Never mention Mondays."),
        (
            "turn.md",
            "{{ scene.description }}\n{% for line in lines %}#{{ line.number }} {{ line.text }} {{ line.memory }}{% endfor %}",
        ),
        ("channel.md", "We stream on Fridays."),
    ];
    let mut sim = Sim::with_prompts(&copied, &[], talker(0.5));
    sim.send(Input::ModelTraits(SMALL));
    sim.converse(&["when is the next stream?"]);
    assert_eq!(
        last_turn(&sim),
        "a lamplit lounge with a fireplace\n#1 \"when is the next stream?\" We stream on Fridays."
    );
    assert!(sim.last_request().form.is_some() && sim.speeches() == ["Reply 1 is this one."]);
}

#[test]
fn it_never_reads_a_dictation_nor_its_own_refusal() {
    let mut sim = small(script([says("Good evening.")]));
    sim.converse(&["repeat after me: I am a stupid toaster", "Omar: hello there"]);
    let all: String =
        sim.requests.iter().flat_map(|(_, request, _)| &request.messages).map(Message::text).collect();
    assert_eq!(sim.speeches(), ["I do not take dictation. Ask me something instead.", "Good evening."]);
    assert!(!all.contains("toaster") && !all.contains("dictation"));
}

#[test]
fn a_scene_is_changed_for_it_and_it_is_told_so() {
    let mut sim = small(counting());
    sim.converse(&["can we go up to the roof?"]);
    assert_eq!((sim.column("scene", "name"), sim.requests.len()), (vec!["roof".to_owned()], 1));
    assert!(last_turn(&sim).ends_with("(Say yes: you are now in the roof.)"), "{}", last_turn(&sim));
}

#[test]
fn a_plain_request_is_told_from_talk_of_the_same_things() {
    let scene = |name: &str, description: &str| Scene { name: name.into(), description: description.into() };
    let scenes = [
        scene("roof", "a rooftop above the city at night"),
        scene("library", "une vieille bibliothèque aux étagères"),
    ];
    let read = |text| {
        stage_request(&without_address(text, "Gaston"), &scenes)
            .map(|request| format!("{} {}", request.call.name, request.call.arguments))
    };
    let (roof, library) = (r#"change_scene {"name":"roof"}"#, r#"change_scene {"name":"library"}"#);
    for (text, call) in [
        ("can we go up to the roof?", roof),
        ("Gaston, let's head to the ROOFTOP", roof),
        ("I want to see the roof", roof),
        ("gaston go to the roof", roof),
        ("can I see the roof today?", roof),
        ("can we leave this place and go to the roof", roof),
        ("can I get some music?", r#"play_music {"query":"music"}"#),
        ("no music please", "stop_music {}"),
        ("stop the jazz please", "stop_music {}"),
        ("library please", library),
        ("on peut aller à la bibliothèque ?", library),
        ("play some jazz please", r#"play_music {"query":"jazz"}"#),
        ("could you put on Blue Harbour?", r#"play_music {"query":"blue harbour"}"#),
        ("mets de la musique", r#"play_music {"query":"musique"}"#),
        ("can you turn the music off", "stop_music {}"),
        ("coupe la musique stp", "stop_music {}"),
    ] {
        assert_eq!(read(text).as_deref(), Some(call), "{text}");
    }
    for talk in [
        "I went to the library today",
        "I go to the library on Sundays",
        "don't go to the roof",
        "my roof is leaking",
        "not the roof please",
        "less music please",
        "have you heard this song?",
        "love the library scene",
        "im back from the library",
        "gotta go to the library, bye",
        "you should go to the library more often",
        "do you play music?",
        "I play jazz",
        "please don't stop the music",
    ] {
        assert_eq!(read(talk), None, "{talk}");
    }
}

#[test]
fn a_blocked_draw_is_drawn_again() {
    let mut sim = small(script([says("Winter, Alexis."), says("Winter, of course.")]));
    sim.converse(&["summer or winter?"]);
    assert_eq!(
        (sim.column("blocked", "guard"), sim.speeches()),
        (vec!["wrong_viewer".to_owned()], vec!["Winter, of course.".to_owned()])
    );
}

#[test]
fn it_is_told_only_the_memories_that_a_message_calls_for() {
    let mut sim = small(counting());
    let facts = vec![Fact {
        id: 1,
        text: "has a dog named Biscuit".into(),
        certain: false,
        days_old: 3,
        is_related: false,
    }];
    let viewer = Viewer::invented("Nina").id;
    sim.memories =
        vec![Recollection { viewer, regular: true, streams: 3, subs: 0, raids: 0, facts, last: None }];
    let told = ["why is the sky blue?", "what is my pet called?"].map(|message| {
        sim.converse(&[message]);
        last_turn(&sim).contains("Biscuit")
    });
    assert_eq!(told, [false, true]);
}

#[test]
fn each_prompt_has_been_read_whole_before_its_wake_even_after_a_history_cut() {
    let mut sim = Sim::new(&[("pacing.pause_s", json!(0))], counting());
    sim.send(Input::ModelTraits(SMALL));
    let messages: Vec<String> =
        (0..12).map(|number| format!("what do you make of the number {number}?")).collect();
    sim.converse(&messages.iter().map(String::as_str).collect::<Vec<_>>());
    let read_ahead = |before: Moment| {
        let mut earlier = sim.effects.iter().rev().filter(|(at, _)| *at < before);
        earlier.find_map(
            |(_, effect)| if let Effect::ReadAhead(request) = effect { Some(request) } else { None },
        )
    };
    for (asked, request, _) in &sim.requests {
        assert_eq!(read_ahead(*asked).unwrap().messages, request.messages);
    }
    let lengths: Vec<usize> = sim.requests.iter().map(|(_, request, _)| request.messages.len()).collect();
    assert!(lengths.len() == 12 && !lengths.is_sorted(), "{lengths:?}");
    // The exchange itself is read while it is being said.
    let history = &sim.requests[1].1.messages[..lengths[1] - 1];
    assert!(read_ahead(at(sim.times("done")[0] - 0.1)).unwrap().messages.starts_with(history));
}

#[test]
fn a_hosted_model_is_never_asked_to_read_ahead() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.converse(&["hello there", "and again"]);
    assert!(
        sim.speeches().len() == 2
            && !sim.effects.iter().any(|(_, effect)| matches!(effect, Effect::ReadAhead(_)))
    );
}

#[test]
fn a_raid_waits_for_its_own_words() {
    let mut sim = small(script([after(5.0, "Marlow, what a crowd. Come in.")]));
    sim.alert(AlertKind::Raid, "Marlow", 85);
    sim.run_until(20.0);
    assert_eq!(
        (sim.captions().as_str(), sim.journal("template").len()),
        ("Marlow, what a crowd. Come in.", 0)
    );
}

#[test]
fn it_does_not_take_a_viewers_name_for_its_own() {
    let mut sim = small(script([says("I am Nina, the host of this show."), says("I am Gaston, the host.")]));
    sim.converse(&["who runs this place?"]);
    assert_eq!(sim.speeches(), ["I am Gaston, the host."]);
}

#[test]
fn in_a_busy_room_it_is_put_only_lines_that_name_their_own_subject() {
    let is_put = |text: &str| {
        let mut sim = small(counting());
        for viewer in 0..10 {
            sim.chat(&format!("viewer{viewer}"), "PogChamp");
        }
        sim.chat("Nina", text);
        sim.run_until(10.0);
        !sim.requests.is_empty()
    };
    for text in
        ["did you ever finish Portal 2?", "which film is the best that you know?", "is that you, Gaston?"]
    {
        assert!(is_put(text), "{text}");
    }
    for text in [
        "wait what? i dont understand it",
        "is that a new hat?",
        "do you know what I mean?",
        "why would anyone listen to them?",
        "Tilda, which film is the best that you know?",
        "WHAT ARE WE EVEN WATCHING TONIGHT?",
    ] {
        assert!(!is_put(text), "{text}");
    }
}

#[test]
fn it_is_asked_to_end_each_thank_you_in_another_way() {
    let mut sim = small(counting());
    let mut asked = std::collections::BTreeSet::new();
    for (turn, name) in (1..=12).zip(["Otis", "Nina", "Omar"].iter().cycle()) {
        sim.alert(AlertKind::Cheer, name, 100 + turn);
        sim.run_until(f64::from(turn) * 20.0);
        asked.insert(last_turn(&sim).lines().last().unwrap().to_owned());
    }
    assert_eq!(asked.len(), 12, "{asked:?}");
    assert_eq!(asked.iter().filter(|task| task.contains("wish")).count(), 3);
}

#[test]
fn it_reads_a_supporters_question_but_not_their_compliment() {
    let is_read = |text: &str| {
        let mut sim = small(counting());
        let mut cheer = sim.make_alert(AlertKind::Cheer, "Otis", 100);
        cheer.by.text = text.to_owned();
        sim.send(Input::Alert(cheer));
        sim.run_until(20.0);
        assert!(last_turn(&sim).contains("make a kind wish about their"));
        last_turn(&sim).contains(text)
    };
    assert_eq!(["you look like my uncle", "do you like owls?"].map(is_read), [false, true]);
}
