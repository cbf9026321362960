//! Formats on simulated time.

use antenne_core::director::{Effect, Hold, Input, Order};
use antenne_core::domain::*;
use antenne_core::shows::ShowInput;
use serde_json::{Value, json};

use crate::sim::*;

pub fn start(sim: &mut Sim, name: &str, topic: &str) {
    sim.send(Input::Show(ShowInput::Start { name: name.into(), topic: topic.into() }));
}

fn panel(sim: &Sim) -> Panel {
    sim.director.on_air().panel.clone().unwrap_or_default()
}

#[track_caller]
pub fn run_to(sim: &mut Sim, holds: impl Fn(&Sim) -> bool) -> f64 {
    let now = |sim: &Sim| sim.now.since(Moment::START).as_secs_f64();
    let limit = now(sim) + 600.0;
    while !holds(sim) {
        assert!(now(sim) < limit, "{:#?}", sim.speeches());
        sim.run_until(now(sim) + 0.05);
    }
    now(sim)
}

fn counting(sim: &Sim) -> bool {
    panel(sim).countdown.is_some()
}

fn ended(sim: &Sim) -> bool {
    sim.director.is_quiet()
}

pub fn world(job: &AnyJob) -> JobResult {
    let words = || "So be it.".to_owned();
    Ok(match job {
        AnyJob::JudgeName(job) => JobOutput::JudgeName(!job.name.contains("vile")),
        AnyJob::ReadPack(pack) => JobOutput::ReadPack(pack.name.is_empty().then(|| {
            let question = "Capital of Norway? Think hard. Take your time.".into();
            vec![Question { question, answers: vec!["Oslo".into()], options: Vec::new() }]
        })),
        AnyJob::Score(_) => JobOutput::Score(vec![(ViewerId("1".into()), "Omar".into(), 9)]),
        AnyJob::Research(_) => JobOutput::Research(vec![Reference {
            title: "Owls".into(),
            site: "wiki.example".into(),
            text: "Owls have 14 neck bones. ".repeat(100),
        }]),
        AnyJob::WriteJson(_) => JobOutput::WriteJson(json!({ "questions": [
            { "question": "How many neck bones?", "answer": 14 },
            { "question": "How many toes?", "answer": "4" },
        ] })),
        AnyJob::Write(_) => JobOutput::Write(words()),
        AnyJob::Speak(_) => JobOutput::Speak(words()),
        AnyJob::AskCharacter(_) => JobOutput::AskCharacter(words()),
        AnyJob::ChooseMove(_) => JobOutput::ChooseMove(words()),
        AnyJob::Judge(_) => JobOutput::Judge(true),
        AnyJob::RunTool(_) => JobOutput::RunTool(()),
        AnyJob::ListStyles(_) => JobOutput::ListStyles(vec!["jazz".into(), "rock".into()]),
        AnyJob::PlayIfFound(job) => JobOutput::PlayIfFound((job.query == "jazz").then(|| "Blue Rain".into())),
        AnyJob::Compose(_) => JobOutput::Compose("Song of tea".into()),
        AnyJob::LoadVoices(_) => JobOutput::LoadVoices(()),
        AnyJob::LookUpGuest(_) => JobOutput::LookUpGuest(salon::Found::default()),
        AnyJob::TakeOpening(_) => JobOutput::TakeOpening(None),
        AnyJob::MakePortrait(_) => {
            JobOutput::MakePortrait(salon::Portrait { file: "a.svg".into(), credit: String::new() })
        }
        AnyJob::LoadSalons(_) => JobOutput::LoadSalons(Vec::new()),
        AnyJob::SaveSalon(_) => JobOutput::SaveSalon(()),
    })
}

fn sim_with(settings: &[(&str, Value)]) -> Sim {
    let mut sim = Sim::new(settings, talker(0.5));
    sim.jobs = Box::new(world);
    sim
}

pub fn jobs(sim: &Sim) -> Vec<AnyJob> {
    sim.effects
        .iter()
        .filter_map(|(_, effect)| if let Effect::Job(_, job) = effect { Some(job.clone()) } else { None })
        .collect()
}

#[test]
fn a_late_viewer_wins_within_the_streams_delay_and_a_fourth_guess_does_not() {
    let mut sim = sim_with(&[]);
    start(&mut sim, "trivia", "");
    let asked = run_to(&mut sim, counting);
    ["Paris", "Rome", "Bern", "Oslo"].iter().for_each(|guess| drop(sim.chat("Brute", guess)));
    sim.run_until(asked + 23.0);
    sim.send(Input::Tick);
    assert_eq!(panel(&sim).countdown, Some((0, 20)));
    sim.chat("Nina", "OSLO!");
    sim.chat("Second", "oslo");
    run_to(&mut sim, ended);
    assert_eq!(
        sim.speeches()[2..],
        [
            "Oslo. That one is yours, Nina.",
            "That is the quiz. Nina wins, with 1 point.",
            "On the all-time board, Omar leads with 9."
        ]
    );
    assert!(jobs(&sim).contains(&job::Score { points: vec![(Viewer::invented("Nina").id, 1)] }.into()));
}

#[test]
fn a_winner_or_a_leader_whose_name_is_flagged_scores_unnamed() {
    let mut sim = sim_with(&[]);
    sim.jobs = Box::new(|job| match job {
        AnyJob::Score(_) => Ok(JobOutput::Score(vec![(ViewerId("1".into()), "vile_refugees".into(), 9)])),
        other => world(other),
    });
    start(&mut sim, "trivia", "");
    run_to(&mut sim, counting);
    sim.chat("vile_women", "Oslo");
    run_to(&mut sim, |sim| {
        assert!(!format!("{:?} {}", panel(sim), sim.captions()).contains("vile"));
        ended(sim)
    });
    assert!(jobs(&sim).contains(&job::Score { points: vec![(Viewer::invented("vile_women").id, 1)] }.into()));
}

#[test]
fn a_drafted_answer_must_stand_in_its_source() {
    let mut sim = sim_with(&[]);
    start(&mut sim, "trivia", "owls");
    run_to(&mut sim, ended);
    assert!(
        sim.captions().contains("1 question, drawn from Owls")
            && sim.captions().contains("neck bones")
            && !sim.captions().contains("toes"),
        "{}",
        sim.captions()
    );
}

#[test]
fn a_raid_and_a_pause_stop_the_clock_and_the_speech_goes_on_where_it_was() {
    let mut sim = sim_with(&[]);
    start(&mut sim, "trivia", "");
    run_to(&mut sim, |sim| sim.captions().contains("Question 1"));
    sim.alert(AlertKind::Raid, "Maya", 40);
    let asked = run_to(&mut sim, counting);
    let speeches = sim.speeches();
    assert!(
        speeches[2].contains("Maya")
            && format!("{} {}", speeches[1], speeches[3])
                == "Question 1. Capital of Norway? Think hard. Take your time.",
        "{speeches:?}"
    );
    sim.run_until(asked + 5.0);
    sim.send(Input::Hold(Hold::Operator));
    sim.run_until(asked + 500.0);
    sim.send(Input::Release(Hold::Operator));
    assert_eq!(panel(&sim).countdown, Some((15, 20)));
}

#[test]
fn each_viewer_has_one_voice_and_a_deleted_proposal_leaves_the_ballot() {
    let mut sim = sim_with(&[("guards.blocked_terms", json!(["spoiler"]))]);
    start(&mut sim, "vote", "");
    let rude = sim.chat("Rude", "!idea something rude");
    for (name, idea) in [
        ("Ana", "Owls"),
        ("Ana", "more"),
        ("Ben", "Tea"),
        ("Cy", "TEA!"),
        ("Di", "a spoiler"),
        ("Ed", "spam.example/x"),
    ] {
        sim.chat(name, &format!("!idea {idea}"));
    }
    run_to(&mut sim, |sim| sim.captions().contains("Type your number"));
    assert_eq!(
        panel(&sim).rows.iter().map(|row| row.label.as_str()).collect::<Vec<_>>(),
        ["Tea", "something rude", "Owls"]
    );
    for number in 0..5000 {
        sim.chat(&format!("v{number}"), "1");
        sim.chat(&format!("v{number}"), ["2", "2", "!vote 3", "owls", "9"][number % 5]);
    }
    sim.send(Input::Moderation(Moderation::Message(rude)));
    sim.send(Input::Moderation(Moderation::Viewer(Viewer::invented("v4").id)));
    run_to(&mut sim, |sim| sim.column("show", "state").len() == 2);
    assert_eq!(sim.column("votes", "counts"), ["[999,2000,2000]"]);
    assert!(
        sim.captions().contains("with 2000 votes. Owls.")
            && sim.requests[0].1.messages.last().unwrap().text().contains("went to \"Owls\"")
    );
}

/// The judge flags whatever holds "vile", and never answers on "ponder".
fn judged_studio() -> Sim {
    let mut sim = sim_with(&[("opinion.judge", json!("model"))]);
    sim.jobs = Box::new(|job| match job {
        AnyJob::Judge(job) if job.text.contains("ponder") => Err("no result".into()),
        AnyJob::Judge(job) => Ok(JobOutput::Judge(!job.text.contains("vile"))),
        AnyJob::WriteJson(job) if job.prompt.contains("neck bones") => {
            Ok(JobOutput::WriteJson(json!({ "questions": [
            { "question": "How many bones have the vile things?", "answer": 14 },
            { "question": "How many neck bones?", "answer": 14 },
        ] })))
        }
        AnyJob::WriteJson(_) => {
            Ok(JobOutput::WriteJson(json!({ "stance": "They are vile.", "view": "Still vile." })))
        }
        job => world(job),
    });
    sim
}

#[track_caller]
fn run_with_a_clean_panel(sim: &mut Sim, until: impl Fn(&Sim) -> bool) -> f64 {
    run_to(sim, |sim| {
        let shown = format!("{:?}", panel(sim));
        assert!(!shown.contains("vile") && !shown.contains("ponder"), "{shown}");
        until(sim)
    })
}

#[test]
fn a_proposal_shows_only_after_its_verdict_even_at_the_last_moment() {
    let mut sim = judged_studio();
    start(&mut sim, "vote", "Best pet?");
    for (name, idea) in
        [("Ana", "they are vile"), ("Ben", "They are vile!"), ("Cy", "ponder"), ("Di", "Owls")]
    {
        sim.chat(name, &format!("!idea {idea}"));
    }
    let began = run_with_a_clean_panel(&mut sim, counting);
    sim.run_until(began + 28.5);
    assert_eq!(panel(&sim).rows.len(), 1);
    sim.chat("Ed", "!idea Cats");
    run_with_a_clean_panel(&mut sim, |sim| sim.captions().contains("Type your number"));
    assert_eq!(panel(&sim).rows.iter().map(|row| row.label.as_str()).collect::<Vec<_>>(), ["Owls", "Cats"]);
}

#[test]
fn a_flood_of_proposals_costs_few_verdicts_and_cannot_hold_a_vote_back() {
    let [(kind_verdicts, kind_wait), (_, vile_wait)] = ["kind", "vile"].map(|word| {
        let mut sim = judged_studio();
        start(&mut sim, "vote", "");
        (0..400).for_each(|number| drop(sim.chat(&format!("v{number}"), &format!("!idea {word} {number}"))));
        let opened = run_to(&mut sim, |sim| panel(sim).note.contains("Type a number"));
        (jobs(&sim).iter().filter(|job| matches!(job, AnyJob::Judge(_))).count(), opened)
    });
    assert_eq!(kind_verdicts, 4);
    assert!(vile_wait < kind_wait + 5.5, "{vile_wait} after {kind_wait}");
}

#[test]
fn a_flagged_question_or_view_never_reaches_the_panel() {
    for (show, topic, heard) in
        [("trivia", "owls", "neck bones"), ("salon", "Tea? | Ada | Basil | Cy", "So be it")]
    {
        let mut sim = judged_studio();
        start(&mut sim, show, topic);
        run_with_a_clean_panel(&mut sim, ended);
        assert!(sim.captions().contains(heard), "{}", sim.captions());
    }
}

#[test]
fn a_vote_between_numbers_counts_the_number_typed() {
    let mut sim = sim_with(&[]);
    start(&mut sim, "vote", "How many? 3 | 2 | 1");
    sim.chat("Nina", "3");
    run_to(&mut sim, ended);
    assert_eq!(sim.column("votes", "counts"), ["[1,0,0]"]);
}

#[test]
fn every_show_ends_whatever_fails_and_however_it_is_interrupted() {
    let shows = [
        ("trivia", ""),
        ("trivia", "owls"),
        ("chronicle", "owls"),
        ("vote", "scene"),
        ("vote", "music"),
        ("vote", "Tea? yes | no"),
        ("song", ""),
        ("story", ""),
        ("salon", ""),
        ("four-in-a-row", ""),
    ];
    for ((name, topic), language, seed) in shows
        .into_iter()
        .flat_map(|show| (0..6).map(move |seed| (show, ["en", "fr"][seed as usize % 2], seed)))
    {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut for_jobs, mut for_model, mut talk) = (random.fork(), random.fork(), talker(0.5));
        let mut sim = Sim::new(&[("persona.language", json!(language))], move |request| {
            if seed > 1 && for_model.bool() { fails(ModelError::TimedOut) } else { talk(request) }
        });
        sim.jobs =
            Box::new(
                move |job| {
                    if seed > 1 && for_jobs.u8(..3) == 0 { Err("it failed".into()) } else { world(job) }
                },
            );
        start(&mut sim, name, topic);
        for step in 1..8 * seed.min(2) {
            sim.run_until(step as f64 * 3.0 + random.f64());
            match random.u8(..4) {
                0 => sim.send(Input::Interrupt),
                1 => sim.alert(AlertKind::Raid, &format!("raider{step}"), 5),
                _ => drop(sim.chat("Nina", ["2", "what now?"][random.usize(..2)])),
            }
        }
        run_to(&mut sim, |sim| sim.column("show", "state") == ["started", "ended"]);
        let odd = sim.journal("fault").into_iter().find(|fault| {
            fault["part"] == "show"
                && !fault["error"].as_str().unwrap().ends_with("it failed")
                && !fault["error"].to_string().contains("cut short")
        });
        assert_eq!((odd, sim.director.on_air().panel.clone()), (None, None), "{name} in {language}");
    }
}

#[test]
fn a_chronicle_stops_for_questions_and_the_cast_waits_for_approval_in_hold_mode() {
    let mut sim = sim_with(&[]);
    start(&mut sim, "chronicle", "owls");
    run_to(&mut sim, counting);
    sim.chat("Nina", "can they turn their heads?");
    run_to(&mut sim, ended);
    assert_eq!(sim.column("wake", "reason"), ["show", "show", "show", "show", "chat", "show", "show"]);

    let mut sim = sim_with(&[("guards.hold_replies", json!(true))]);
    start(&mut sim, "story", "");
    sim.run_until(200.0);
    assert!(sim.column("line", "speaker").iter().all(|speaker| speaker == "Gaston"));
    sim.send(Input::Order(Order::Approve(TurnId(2), None)));
    sim.run_until(210.0);
    assert_eq!(sim.column("line", "speaker").pop().unwrap(), "The Fairy");
    sim.send(Input::Show(ShowInput::Stop));
    run_to(&mut sim, ended);
}

#[test]
fn he_starts_a_show_himself_only_when_chat_is_slow_and_he_has_rested() {
    let mut sim =
        sim_with(&[("shows.host_may_start", json!(["trivia", "song"])), ("shows.rest_s", json!(300))]);
    for step in 0..40 {
        sim.run_until(f64::from(step) * 15.0);
        sim.chat(&format!("viewer{step}"), &format!("message number {step}"));
    }
    sim.run_until(3600.0);
    let times = sim.times("show");
    assert!(times[0] > 600.0 && times.len() >= 4 && times[2] - times[1] >= 300.0, "{times:?}");
    assert!(sim.column("show", "name").iter().all(|name| name == "trivia"));
}

fn quiz(question: &str, answer: &str, options: &[&str]) -> Sim {
    let options = options.iter().map(|option| option.to_string()).collect();
    let question = Question { question: question.into(), answers: vec![answer.into()], options };
    let mut sim = sim_with(&[]);
    sim.jobs = Box::new(move |job| match job {
        AnyJob::ReadPack(_) => Ok(JobOutput::ReadPack(Some(vec![question.clone()]))),
        other => world(other),
    });
    start(&mut sim, "trivia", "");
    run_to(&mut sim, counting);
    sim
}

fn rows(sim: &Sim) -> Vec<String> {
    let row = |row: &Row| format!("{} {}{}", row.key, row.label, if row.marked { " ✓" } else { "" });
    panel(sim).rows.iter().map(row).collect()
}

#[test]
fn small_talk_costs_no_guess_and_a_question_is_asked_as_written() {
    const ASKED: &str = "(True story) What is 2^3 on Example.com?";
    let mut sim = quiz(ASKED, "8", &[]);
    assert_eq!((panel(&sim).text, &sim.speeches()[1]), (ASKED.to_owned(), &format!("Question 1. {ASKED}")));
    for text in ["hi", "lol", "nice one", "7", "9", "8"] {
        sim.chat("Nina", text);
    }
    run_to(&mut sim, ended);
    assert_eq!(sim.speeches()[2], "8. That one is yours, Nina.");
}

#[test]
fn a_multiple_choice_question_shows_its_options_and_takes_one_guess_each() {
    let mut sim = quiz("Which bird hoots?", "Owl", &["Duck", "Owl", "Swan"]);
    assert_eq!(sim.speeches()[1], "Question 1. Which bird hoots? A: Duck. B: Owl. C: Swan.");
    assert_eq!(rows(&sim), ["A Duck", "B Owl", "C Swan"]);
    for (name, text) in [("Brute", "a"), ("Brute", "b"), ("Nina", "hello"), ("Nina", "B")] {
        sim.chat(name, text);
    }
    run_to(&mut sim, |sim| sim.speeches().len() > 2);
    assert_eq!(rows(&sim), ["A Duck", "B Owl ✓", "C Swan"]);
    run_to(&mut sim, ended);
    assert_eq!(sim.speeches()[2], "Owl. That one is yours, Nina.");
}

#[test]
fn a_vote_on_music_says_what_plays_and_why() {
    let mut sim = sim_with(&[]);
    start(&mut sim, "vote", "music");
    run_to(&mut sim, counting);
    sim.chat("Nina", "!idea Purple Rain");
    sim.chat("Spam", "!idea free subs at scam.shop");
    run_to(&mut sim, |sim| !counting(sim));
    run_to(&mut sim, counting);
    assert_eq!(rows(&sim), ["1 Purple Rain", "2 jazz", "3 rock"]);
    sim.chat("Nina", "1 1 1");
    run_to(&mut sim, ended);
    let said = sim.speeches()[2..].join(" ");
    assert!(said.ends_with("1 vote. Purple Rain. That is not in my records, so we get the runner-up: jazz. This is Blue Rain."), "{said}");
}

#[test]
fn the_operators_choices_are_shown_as_written_and_emoji_are_named() {
    let mut sim = sim_with(&[]);
    start(&mut sim, "vote", "ASP.NET | 🐶");
    run_to(&mut sim, counting);
    assert_eq!(rows(&sim), ["1 ASP.NET", "2 🐶"]);
    sim.chat("Nina", "🐶");
    run_to(&mut sim, ended);
    assert!(sim.speeches()[1].starts_with("The room has spoken, with 1 vote. dog"), "{:?}", sim.speeches());
}

#[test]
fn chat_is_answered_while_a_search_hangs() {
    for show in ["chronicle", "trivia"] {
        let mut sim = sim_with(&[]);
        sim.jobs =
            Box::new(
                |job| if matches!(job, AnyJob::Research(_)) { Err("it hangs".into()) } else { world(job) },
            );
        start(&mut sim, show, "owls");
        sim.run_until(10.0);
        sim.chat("Nina", "are you still there?");
        sim.run_until(20.0);
        assert_eq!(sim.column("line", "to").last().unwrap(), r#"["nina"]"#, "{show}");
    }
}
