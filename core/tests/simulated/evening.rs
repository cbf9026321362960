//! An evening as a whole: what he knows of tonight, the running order, and breaks.

use antenne_core::director::{Count, Effect, EveningOrder, Input, Order, SavedState};
use antenne_core::domain::*;
use antenne_core::prompt::Task;
use serde_json::{Value, json};

use crate::sim::*;

const MINUTE: f64 = 60.0;
/// The evening begins at 20:00 on a Friday.
const START: i64 = 1_798_228_800;

fn clock(minute: f64) -> Input {
    let seconds = (minute * MINUTE) as i64;
    let since_midnight_s = (20 * 3600 + seconds) % 86_400;
    Input::Clock(ClockReading {
        unix: START + seconds,
        since_midnight_s,
        weekday: 4,
        date: "2026-12-25".into(),
    })
}

fn settings() -> [(&'static str, Value); 2] {
    [("persona.streamer", json!("Alex")), ("shows.draft_running_order", json!(false))]
}

fn evening(model: impl FnMut(&Request) -> Reply + 'static) -> Sim {
    let mut sim = Sim::new(&settings(), model);
    sim.send(clock(0.0));
    sim
}

/// Starts a run as the daemon does, at that minute of the evening.
fn start(
    minute: f64,
    segments: &[Segment],
    saved: SavedState,
    model: impl FnMut(&Request) -> Reply + 'static,
) -> Sim {
    use antenne_core::director::{Director, Hold};
    let mut sim = Sim::new(&[], model);
    let mut rules = rules(&[], &settings());
    rules.running_order = segments.to_vec();
    sim.director = Director::new(rules, TurnId(0), 7);
    sim.now = at(minute * MINUTE);
    for input in
        [Input::Hold(Hold::Starting), clock(minute), Input::Restore(saved), Input::Release(Hold::Starting)]
    {
        sim.send(input);
    }
    sim
}

fn order(sim: &mut Sim, order: EveningOrder) {
    sim.director.check(&Order::Evening(order.clone())).unwrap();
    sim.send(Input::Order(Order::Evening(order)));
}

fn write_as(sim: &mut Sim, role: Role, name: &str, text: &str) {
    sim.send(Input::Chat(ChatMessage {
        role,
        ..ChatMessage::new(format!("{name} {text}"), Viewer::invented(name), text)
    }));
}

fn whole(request: &Request) -> String {
    request.messages.iter().map(Message::text).collect::<Vec<_>>().join("\n")
}

fn last_turn(sim: &Sim) -> &str {
    sim.last_request().messages.last().unwrap().text()
}

/// What the last save wrote, read back as a new run would.
fn saved(sim: &Sim) -> SavedState {
    let last = sim
        .effects
        .iter()
        .rev()
        .find_map(|(_, effect)| if let Effect::Save(state) = effect { Some(state) } else { None });
    serde_json::from_value(json!(last.unwrap())).unwrap()
}

fn subject(minutes: u32, text: &str) -> Segment {
    Segment { start: None, minutes: Some(minutes), plan: Plan::Subject { text: text.into() } }
}

fn at_hour(hour: i64, plan: Plan) -> Segment {
    Segment {
        start: Some(TimeOfDay { since_midnight_s: 3600 * hour, is_either_half: false }),
        minutes: None,
        plan,
    }
}

/// Someone writes every other minute.
fn play(sim: &mut Sim, minutes: std::ops::Range<u32>) {
    for minute in minutes {
        sim.run_until(f64::from(minute) * MINUTE);
        sim.send(clock(minute.into()));
        if minute % 2 == 0 {
            sim.chat(&format!("viewer{}", minute % 14), &format!("what do you think of number {minute}?"));
        }
    }
}

#[test]
fn four_hours_follow_the_running_order_through_a_raid_a_break_and_a_restart() {
    let segments = [
        Segment { start: None, minutes: Some(30), plan: Plan::Chat },
        subject(30, "lighthouses"),
        subject(40, "night trains"),
        at_hour(22, Plan::Scene { name: "roof".into() }),
        subject(20, "old radios"),
        at_hour(23, Plan::Subject { text: "the year ahead".into() }),
    ];
    let mut talk = talker(0.5);
    let model = move |request: &Request| match numbered_lines(request).concat().contains("a song") {
        true => says("[to: 1] I promise to sing a sea shanty before midnight."),
        false => talk(request),
    };
    let mut first = start(0.0, &segments, SavedState::default(), model);
    play(&mut first, 0..12);
    first.chat("Nina", "will we get a song?");
    play(&mut first, 13..30);
    first.alert(AlertKind::Raid, "Marlow", 85);
    play(&mut first, 30..71);
    order(&mut first, EveningOrder::Break { minutes: 10.0 });
    play(&mut first, 71..81);
    order(&mut first, EveningOrder::Back);
    play(&mut first, 81..126);
    let mut second = start(128.0, &segments, saved(&first), talker(0.5));
    play(&mut second, 128..240);

    let minutes = |sim: &Sim| Vec::from_iter(sim.times("segment").iter().map(|time| (time / MINUTE).round()));
    // The raid at 29 puts the second segment off by three minutes, and the break does not count in the third.
    assert_eq!((minutes(&first), minutes(&second)), (vec![0.0, 32.0, 62.0, 120.0], vec![135.0, 180.0]));
    assert_eq!(first.director.scene(), "roof");
    assert!(first.captions().contains("Coming up at 10 pm: a trip to the roof."), "{}", first.captions());
    let asked = |sim: &Sim, text: &str| {
        sim.requests
            .iter()
            .filter(|(_, request, _)| request.messages.last().unwrap().text().contains(text))
            .count()
    };
    assert_eq!([asked(&first, "subject: night trains"), asked(&second, "subject: night trains")], [1, 0]);
    assert_eq!(asked(&second, "subject: old radios"), 1);

    let closing = whole(&second.director.request_for(Task::Closing).unwrap());
    for part in
        ["8:29 pm: Marlow raided you with 85 viewers", "sing a sea shanty", "It is 11:59 pm on Friday"]
    {
        assert!(closing.contains(part), "{part}: {closing}");
    }
}

#[test]
fn notes_and_counters_last_until_removed_or_the_stream_ends() {
    let mut sim = evening(talker(0.5));
    order(&mut sim, EveningOrder::Pin("The giveaway is at 10pm".into()));
    order(&mut sim, EveningOrder::Pin("Be brief".into()));
    write_as(&mut sim, Role::Moderator, "Bea", "!count deaths +3");
    write_as(&mut sim, Role::Moderator, "Bea", "!count Deaths");
    write_as(&mut sim, Role::Vip, "Lou", "!count deaths 99");
    let messages: Vec<String> =
        (0..30).map(|number| format!("viewer{number}: a thought, number {number}?")).collect();
    sim.converse(&Vec::from_iter(messages.iter().map(String::as_str)));
    assert!(
        whole(sim.last_request()).contains("The giveaway is at 10pm")
            && last_turn(&sim).contains("deaths tonight is 4")
    );

    let id = sim.status()["tonight"]["notes"][0]["id"].as_u64().unwrap();
    order(&mut sim, EveningOrder::Unpin(id));
    order(&mut sim, EveningOrder::Count("deaths".into(), Count::Remove));
    sim.converse(&["and now?"]);
    let prompt = whole(sim.last_request());
    assert_eq!(["giveaway", "Be brief"].map(|note| prompt.contains(note)), [false, true]);
    sim.send(Input::StreamSwitched { on: false });
    assert_eq!(
        json!([sim.status()["tonight"]["notes"], sim.status()["tonight"]["counters"]]),
        json!([[], {}])
    );
}

#[test]
fn a_flood_sheds_neither_the_streamer_nor_a_moderator_and_he_is_told_of_it() {
    let mut sim = evening(talker(0.5));
    write_as(&mut sim, Role::Broadcaster, "alex_plays", "ok");
    write_as(&mut sim, Role::Moderator, "Bea", "hm");
    for number in 0..3000 {
        sim.chat(&format!("viewer{number}"), &format!("what do you think of the number {number}?"));
    }
    for number in 0..76 {
        sim.chat(&format!("fan{number}"), "KEKW");
    }
    sim.send(Input::Stream(StreamNews::Viewers(412)));
    sim.run_until(4.0);
    for part in [
        "Alex is the streamer",
        "Bea is a moderator",
        "76 people are typing \"KEKW\"",
        "412 viewers",
        "It is 8 pm",
    ] {
        assert!(last_turn(&sim).contains(part), "{part}: {}", last_turn(&sim));
    }
}

#[test]
fn in_a_lull_he_follows_up_before_he_takes_a_topic_unless_the_message_is_gone() {
    let lull = |is_deleted: bool| {
        let mut sim = Sim::new(&[("pacing.silence_s", json!(300))], talker(0.5));
        let id = sim.chat("Nina", "I am baking my first sourdough right now");
        sim.run_until(60.0);
        if is_deleted {
            sim.send(Input::Moderation(Moderation::Message(id)));
        }
        sim.run_until(400.0);
        assert_eq!(sim.column("wake", "reason"), ["chat", "silence"]);
        last_turn(&sim).contains("sourdough")
    };
    assert_eq!([lull(false), lull(true)], [true, false]);
}

#[test]
fn a_break_has_a_countdown_and_ends_with_a_briefing() {
    let mut sim = evening(talker(0.5));
    sim.converse(&["Omar: good evening to you all"]);
    order(&mut sim, EveningOrder::Break { minutes: 5.0 });
    sim.converse(&["Ivy: hello, where is Alex?"]);
    assert!(
        last_turn(&sim).contains("Tell them that Alex is on a break, and back in 5 minutes"),
        "{}",
        last_turn(&sim)
    );
    sim.send(Input::Tick);
    assert_eq!(json!(*sim.director.on_air())["panel"]["countdown"], json!([260, 300]));
    sim.converse(&["Omar: which game comes after this one?"]);
    let deleted = sim.chat("Omar", "what is your home address exactly?");
    sim.run_until(130.0);
    sim.send(Input::Moderation(Moderation::Message(deleted)));
    order(&mut sim, EveningOrder::Back);
    sim.run_until(170.0);
    assert_eq!(
        sim.speeches().last().unwrap(),
        "Welcome back, Alex. Ivy joined the chat. Omar asked: which game comes after this one?"
    );
    assert!(
        json!(*sim.director.on_air())["panel"].is_null()
            && sim.director.check(&Order::Evening(EveningOrder::Back)).is_err()
    );
}

#[test]
fn a_break_that_is_taken_again_at_once_keeps_its_questions_and_real_ones_are_read_first() {
    let mut sim = evening(talker(0.5));
    order(&mut sim, EveningOrder::Break { minutes: 5.0 });
    sim.converse(&[
        "Ivy: so we just wait around then?",
        "Ivy: where did he go?",
        "Omar: where is the merch?",
    ]);
    for again in [EveningOrder::Back, EveningOrder::Break { minutes: 5.0 }, EveningOrder::Back] {
        order(&mut sim, again);
        sim.run_for(30.0);
    }
    let briefing = sim.speeches().pop().unwrap();
    assert!(briefing.find("merch").unwrap() < briefing.find("wait around").unwrap(), "{briefing}");
    assert!(!briefing.contains("he go"), "{briefing}");
}

#[test]
fn a_moderator_may_count_loosely() {
    let mut sim = evening(talker(0.5));
    for text in ["!count deaths 3", "!count Death", "!count deaths +2 lol"] {
        write_as(&mut sim, Role::Moderator, "Bea", text);
    }
    assert_eq!(sim.status()["tonight"]["counters"], json!({ "deaths": 6 }));
}

#[test]
fn with_no_running_order_he_drafts_one_that_opens_on_his_promise() {
    let mut sim = Sim::new(&[], script([says("[to: 1] I promise to rank every cheese next time.")]));
    sim.converse(&["which cheese is the best?"]);
    for on in [false, true] {
        sim.send(Input::StreamSwitched { on });
    }
    let segments = &sim.status()["tonight"]["segments"];
    assert_eq!(
        json!([segments[0]["kind"], segments[1]["kind"], segments[2]["kind"]]),
        json!(["chat", "promise", "subject"])
    );
    assert_eq!(segments[1]["text"], "I promise to rank every cheese next time.");
}

#[test]
fn the_running_order_counts_from_the_streams_start_if_he_has_only_waited() {
    let mut sim =
        start(0.0, &[subject(10, "owls"), subject(10, "moths")], SavedState::default(), talker(0.5));
    sim.run_until(60.0 * MINUTE);
    sim.send(Input::StreamSwitched { on: true });
    sim.run_until(65.0 * MINUTE);
    assert_eq!(sim.column("segment", "number"), ["1", "2", "1"]);
}

#[test]
fn an_erased_viewer_leaves_tonight() {
    let mut sim =
        evening(script([says("[to: all] Welcome, Marlow."), says("[to: 1] I promise you a poem, Marlow.")]));
    sim.alert(AlertKind::Raid, "Marlow", 85);
    sim.run_until(60.0);
    order(&mut sim, EveningOrder::Break { minutes: 5.0 });
    sim.converse(&["Marlow: could you write me a poem?"]);
    assert!(json!(saved(&sim)).to_string().matches("marlow").count() >= 3);
    sim.send(Input::Forget(Person {
        ids: vec![Viewer::invented("Marlow").id],
        names: vec!["marlow".into()],
    }));
    assert!(!json!(saved(&sim)).to_string().to_lowercase().contains("marlow"));
}

#[test]
fn a_briefing_stops_if_its_question_is_deleted_and_makes_no_promise() {
    let briefing = |is_deleted: bool| {
        let mut sim = evening(talker(0.5));
        order(&mut sim, EveningOrder::Break { minutes: 5.0 });
        sim.converse(&["Ivy: what is the next game called?"]);
        let id = sim.chat("Omar", "I promise everyone a free sub. Is that fine with you?");
        sim.run_until(100.0);
        order(&mut sim, EveningOrder::Back);
        sim.run_until(101.0);
        if is_deleted {
            sim.send(Input::Moderation(Moderation::Message(id)));
        }
        sim.run_until(140.0);
        assert!(saved(&sim).tonight.digest.entries.is_empty());
        sim.captions().contains("free sub")
    };
    assert_eq!([briefing(false), briefing(true)], [true, false]);
}

#[test]
fn a_show_that_overruns_gives_way_to_a_time() {
    let trivia = Plan::Show { name: "trivia".into(), topic: String::new() };
    let segments = [
        Segment { start: None, minutes: None, plan: trivia },
        at_hour(21, Plan::Scene { name: "roof".into() }),
    ];
    let mut sim = start(59.9, &segments, SavedState::default(), talker(0.5));
    // The pack never loads, so the game cannot end by itself.
    sim.jobs = Box::new(|_| Err("it hangs".into()));
    for second in (3600..3780).step_by(10) {
        sim.run_until(second.into());
        sim.chat(&format!("viewer{second}"), "a wrong answer");
    }
    assert_eq!(
        (sim.column("show", "state"), sim.director.scene()),
        (vec!["started".into(), "stopped".into()], "roof")
    );
}

#[test]
fn an_edit_of_the_running_order_skips_nothing() {
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|text| subject(10, text));
    let after = |new: &[&Segment]| {
        let new = Vec::from_iter(new.iter().copied().cloned());
        let mut progress = Progress { begun: 2, since: 1000 };
        progress.follow_edit(&[a.clone(), b.clone(), c.clone()], &new, 1100);
        progress.next(&new, &WallClock::default()).map(|(due, segment)| (due, segment.clone()))
    };
    assert_eq!(after(&[&d, &a, &b, &c]), Some((1600, c.clone())));
    assert_eq!(after(&[&a, &d, &c]), Some((1600, c.clone())));
    assert_eq!(after(&[&a, &c]), Some((1100, c.clone())));
}

#[test]
fn notes_pinned_in_the_afternoon_wait_and_twitch_going_live_does_not_restart_a_fresh_evening() {
    use antenne_core::director::Hold;
    let segments = [subject(30, "owls")];
    let mut afternoon = start(0.0, &segments, SavedState::default(), talker(0.5));
    order(&mut afternoon, EveningOrder::Pin("The giveaway is at 10pm".into()));
    afternoon.send(Input::StreamSwitched { on: false });
    order(&mut afternoon, EveningOrder::Pin("The guest is Ilse".into()));
    afternoon.send(Input::StreamSwitched { on: true });
    let mut sim = start(300.0, &segments, saved(&afternoon), talker(0.5));
    assert_eq!(sim.status()["tonight"]["notes"][0]["text"], "The guest is Ilse");

    for input in
        [Input::Hold(Hold::Schedule), Input::StreamSwitched { on: false }, Input::Stream(StreamNews::Offline)]
    {
        sim.send(input);
    }
    sim.run_until(330.0 * MINUTE);
    sim.send(Input::StreamSwitched { on: true });
    sim.send(Input::Release(Hold::Schedule));
    sim.alert(AlertKind::Raid, "Marlow", 85);
    sim.run_until(331.0 * MINUTE);
    sim.send(Input::Stream(StreamNews::Online { uptime: std::time::Duration::from_secs(50) }));
    assert_eq!(saved(&sim).tonight.digest.of_kind(EntryKind::Raid).count(), 1);
}

#[test]
fn a_small_model_is_told_of_a_direction_unless_it_is_a_secret() {
    let is_told = |direction: &str| {
        let mut sim = evening(talker(0.5));
        sim.send(Input::ModelTraits(ModelTraits { small: true, ..ModelTraits::default() }));
        sim.send(Input::Order(Order::Direct(direction.into())));
        sim.run_until(40.0);
        sim.converse(&["who is the guest?"]);
        last_turn(&sim).contains("Ilse")
    };
    assert!(is_told("The guest tonight is Ilse") && !is_told("Don't reveal that the guest tonight is Ilse"));
}
