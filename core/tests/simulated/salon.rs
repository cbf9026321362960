//! The salon's minds and cadence, on simulated time.

use antenne_core::director::Input;
use antenne_core::domain::salon::{Invitation, Invited, Opening, Phase, Place, Salon, Visit};
use antenne_core::domain::*;
use antenne_core::shows::ShowInput;
use serde_json::{Value, json};

use crate::shows::{jobs, run_to, start, world};
use crate::sim::*;

const TOPIC: &str = "Is tea enough? | Ada Lovelace | Basil | a Stoic";

/// Guests say `lines` in turn, then muse. `other` answers first for every other job.
fn convene(
    turns: usize,
    lines: &[&str],
    mut other: impl FnMut(&AnyJob) -> Option<JobOutput> + 'static,
) -> Sim {
    let lines: Vec<String> = lines.iter().map(ToString::to_string).collect();
    let (mut sim, mut count) = (Sim::new(&[("salon.turns", json!(turns))], talker(0.5)), 0);
    sim.jobs = Box::new(move |job| match job {
        AnyJob::Speak(_) => {
            count += 1;
            let musing =
                format!("[to: 1 | attitude: muse] Thought {count}. {}", "On and on. ".repeat(count % 2 * 9));
            Ok(JobOutput::Speak(lines.get(count - 1).cloned().unwrap_or(musing)))
        }
        job => other(job).map_or_else(|| world(job), Ok),
    });
    start(&mut sim, "salon", TOPIC);
    sim
}

fn kept(sim: &Sim) -> Vec<Salon> {
    jobs(sim)
        .into_iter()
        .filter_map(|job| if let AnyJob::SaveSalon(job) = job { Some(*job.salon) } else { None })
        .collect()
}

fn prompts(sim: &Sim) -> Vec<String> {
    jobs(sim)
        .into_iter()
        .filter_map(|job| {
            if let AnyJob::Speak(job::Speak { system, prompt, .. }) = job {
                Some(format!("{system}\n{prompt}"))
            } else {
                None
            }
        })
        .collect()
}

fn finish(sim: &mut Sim) -> Salon {
    run_to(sim, |sim| sim.journal("show").len() == 2);
    kept(sim).pop().unwrap()
}

#[test]
fn a_challenge_changes_a_valence_the_next_prompt_and_where_the_challenged_stands() {
    let lines = &[
        "[to: all | attitude: muse] Tea is all.",
        "[to: 1 | attitude: challenge] Nonsense. As I wrote, \"coffee is king\".",
        "[to: 1 | attitude: dismiss] Nonsense, truly.",
    ];
    let mut sim = convene(3, lines, |_| None);
    let salon = finish(&mut sim);
    assert_eq!(
        salon.lines.iter().map(|said| (said.speaker, said.to)).collect::<Vec<_>>(),
        [(Some(0), None), (Some(1), Some(0)), (Some(0), Some(1))]
    );
    assert_eq!([0, 1].map(|line| salon.lines[line].valences[0][1]), [0.0, -0.25]);
    let next = &prompts(&sim)[2];
    assert!(
        next.contains("Basil, from -1 to +1, is -0.25: \"Basil challenged me.\"")
            && next.contains("#1 Basil (to you: challenge)"),
        "{next}"
    );
    assert_eq!(
        (salon.guests[0].place, salon.guests[1].place, salon.lines[1].text.as_str()),
        (Place::Facing(1), Place::Apart, "Nonsense.")
    );
}

#[test]
fn the_cadence_holds_through_reflections_and_nobody_is_left_out() {
    let reflected = json!({ "view": "Tea is not enough.", "thought": "I am thirsty.", "others": [{ "name": "Lovelace", "valence": 7, "reason": "She counts." }] });
    let mut sim = convene(18, &[], move |job| {
        matches!(job, AnyJob::WriteJson(job::WriteJson { prompt }) if prompt.contains("Reread your memories"))
            .then(|| JobOutput::WriteJson(reflected.clone()))
    });
    let salon = finish(&mut sim);
    let lines = sim.journal("line");
    let speeches: Vec<&Value> =
        lines.chunk_by(|a, b| a["turn"] == b["turn"]).map(|speech| &speech[0]).collect();
    let ends = sim.times("done");
    for at in 2..19 {
        let (began, last_began) =
            (speeches[at]["t"].as_f64().unwrap(), speeches[at - 1]["t"].as_f64().unwrap());
        assert!(
            (began - (ends[at - 1] + 1.0).max(last_began + 6.0)).abs() < 0.03,
            "line {at}: {began} after {last_began} to {}",
            ends[at - 1]
        );
    }
    assert!((0..3).all(|guest| salon.lines.iter().filter(|said| said.speaker == Some(guest)).count() == 6));
    assert_eq!(
        (salon.reflections.len(), salon.guests[1].view.as_str(), salon.guests[1].regard[0].valence),
        (2, "Tea is not enough.", 1.0)
    );
    assert!(prompts(&sim)[17].contains("Your view now: \"Tea is not enough.\""));
}

#[test]
fn a_second_salon_recalls_the_first_and_one_cut_short_resumes() {
    let first = finish(&mut convene(
        2,
        &["[to: all] Tea is all.", "[to: 1 | attitude: challenge] Lighthouses disagree."],
        |_| None,
    ));
    // Every simulation has the same seed, and so would give both salons the same id.
    let stored = vec![Salon { id: "first".into(), ..first }];
    let mut second = convene(1, &[], move |job| {
        matches!(job, AnyJob::LoadSalons(_)).then(|| JobOutput::LoadSalons(stored.clone()))
    });
    assert_eq!(finish(&mut second).guests[0].regard[1].valence, -0.125);
    assert!(
        ["At an earlier salon", "Lighthouses disagree"]
            .iter()
            .all(|memory| prompts(&second)[0].contains(memory))
    );

    let cut_short = finish(&mut convene(
        18,
        &["[to: all] Tea is all.", "", "{}", "[silent]", "", "", "", "", ""],
        |_| None,
    ));
    assert_eq!((cut_short.finished, cut_short.lines.len(), cut_short.lines[1].stock), (false, 7, true));
    let stored = vec![cut_short];
    let mut resumed = convene(2, &[], move |job| {
        matches!(job, AnyJob::LoadSalons(_)).then(|| JobOutput::LoadSalons(stored.clone()))
    });
    start(&mut resumed, "salon", "resume");
    run_to(&mut resumed, |sim| sim.journal("show").len() == 4);
    assert_eq!(kept(&resumed).pop().map(|salon| (salon.finished, salon.lines.len())), Some((true, 8)));
}

#[test]
fn the_guest_who_is_asked_answers_all_remember_and_chats_words_are_not_stored() {
    let mut sim = convene(9, &[], |_| None);
    run_to(&mut sim, |sim| sim.captions().contains("Thought 1"));
    sim.send(Input::Show(ShowInput::Remark(json!(Visit::Ask { guest: 2, text: "And biscuits?".into() }))));
    sim.chat("Nina", "Lovelace, what about my kettle?");
    let deleted = sim.chat("Rude", "Basil, something rude?");
    sim.send(Input::Moderation(Moderation::Message(deleted)));
    sim.alert(AlertKind::Raid, "Maya", 40);
    let salon = finish(&mut sim);
    let visits: Vec<_> = salon
        .lines
        .windows(2)
        .filter(|pair| pair[0].speaker.is_none())
        .map(|pair| (pair[0].text.as_str(), pair[1].speaker))
        .collect();
    assert_eq!(visits, [("And biscuits?", Some(2)), ("", Some(0))]);
    assert!(
        prompts(&sim)
            .iter()
            .any(|prompt| prompt.starts_with("You play Basil") && prompt.contains("And biscuits?"))
    );
    assert!(
        sim.captions().contains("A visitor asks: Lovelace, what about my kettle?")
            && !sim.captions().contains("rude")
            && sim.captions().contains("Maya")
    );
    assert!(
        !format!(
            "{:?}",
            jobs(&sim).iter().filter(|job| matches!(job, AnyJob::SaveSalon(_))).collect::<Vec<_>>()
        )
        .contains("kettle")
    );
}

#[test]
fn no_text_is_missing_in_any_language() {
    let root = repository();
    let sections = |language: &str, show: &str| -> Vec<String> {
        let text = std::fs::read_to_string(root.join(format!("prompts/{language}/shows/{show}.md"))).unwrap();
        text.lines()
            .filter_map(|line| line.strip_prefix("## "))
            .filter(|name| !name.ends_with("-prompt"))
            .map(str::to_owned)
            .collect()
    };
    let others = antenne_core::shows::FORMATS.map(|format| ("fr", format.name));
    for (language, show) in others.into_iter().chain([("es", "salon"), ("zh", "salon")]) {
        assert_eq!(sections(language, show), sections("en", show), "{language} {show}");
    }
    let folders = [
        "src/salon",
        "src/salon/web",
        "src/salon/film",
        "src/daemon",
        "src/daemon/operator",
        "src/daemon/runner",
        "core/src/domain/salon",
    ];
    let files = folders
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(root.join(folder)).unwrap())
        .map(|file| file.unwrap().path());
    let source: String = files
        .filter_map(|path| std::fs::read_to_string(path).ok())
        .filter(|text| text.contains("alon"))
        .collect();
    let used =
        regex::Regex::new(r#"(?:words\.get\("|words\.|words\["|data-word="|data-label="|data-hint=")([a-z-]+\(?)|Refusal::(?:new|with)\("([a-z-]+)"#)
            .unwrap();
    let missing = used
        .captures_iter(&source)
        .map(|found| {
            found
                .get(1)
                .map_or_else(|| format!("ui-refuse-{}", &found[2]), |key| format!("ui-{}", key.as_str()))
        })
        .filter(|key| !key.ends_with('(') && !sections("en", "salon").contains(key));
    assert_eq!(Vec::from_iter(missing), [""; 0]);
}

#[test]
fn a_line_ends_before_a_quotation_that_nobody_wrote() {
    let replies = [
        "[to: all] Tea is all. As I once wrote, \"machines are the mirrors of kings\". Mark it.",
        "[to: 1] You say \"tea is all\", and call that \"wisdom\"? It isn't, and it won't be.",
        "[to: 1] Quite. I said 'the stars are lanterns for the lonely' in a letter.",
    ];
    let texts: Vec<String> =
        finish(&mut convene(3, &replies, |_| None)).lines.into_iter().map(|said| said.text).collect();
    assert_eq!(texts, ["Tea is all.", &replies[1][8..], "Quite."]);
}

#[test]
fn a_later_guest_who_takes_up_chats_question_is_not_stored_either() {
    let replies = ["One.", "Two.", "Three.", "Four.", "Five.", "That samovar again!", "So be it."]
        .map(|text| format!("[to: all] {text}"));
    let mut sim = convene(6, &replies.each_ref().map(String::as_str), |_| None);
    run_to(&mut sim, |sim| sim.captions().contains("One"));
    sim.chat("Nina", "Lovelace, what about my samovar?");
    let stored = json!(finish(&mut sim)).to_string();
    assert!(
        sim.captions().contains("That samovar") && !stored.contains("samovar") && stored.contains("So be it")
    );
}

#[test]
fn a_field_that_only_copies_the_prompt_is_no_guests_view() {
    let copied = |job: &AnyJob| {
        matches!(job, AnyJob::WriteJson(_))
            .then(|| JobOutput::WriteJson(json!({ "view": "your answer now" })))
    };
    let salon = finish(&mut convene(8, &[], copied));
    assert!(
        !salon.reflections.is_empty() && salon.guests.iter().all(|guest| guest.view != "your answer now")
    );
}

#[test]
fn a_small_model_is_asked_outright_whether_a_guest_is_a_woman() {
    let mut sim = Sim::new(&[("salon.turns", json!(1))], talker(0.5));
    sim.send(Input::ModelTraits(ModelTraits { small: true, ..ModelTraits::default() }));
    sim.jobs = Box::new(|job| match job {
        AnyJob::Write(job::Write { prompt }) if prompt.contains("a man or a woman") => {
            Ok(JobOutput::Write(if prompt.contains("Zora") { "Woman" } else { "Male" }.into()))
        }
        job => world(job),
    });
    start(&mut sim, "salon", "Why? | Zora Hurston | Oscar Wilde | Aunt May | Mary Shelley");
    finish(&mut sim);
    let portraits = jobs(&sim).into_iter().filter_map(|job| match job {
        AnyJob::MakePortrait(job) => Some((job.subject.name, job.subject.feminine)),
        _ => None,
    });
    let women = Vec::from_iter(portraits.filter(|(_, feminine)| *feminine).map(|(name, _)| name));
    assert_eq!(women, ["Aunt May", "Mary Shelley", "Zora Hurston"]);
}

#[test]
fn a_small_model_gets_one_plain_instruction_and_code_chooses_the_moves() {
    let mut sim =
        convene(5, &["One line.", "Two lines.", "Three lines.", "Four lines.", "Five lines."], |_| None);
    sim.send(Input::ModelTraits(ModelTraits { small: true, ..ModelTraits::default() }));
    let asked_before = jobs(&sim).len();
    sim.send(Input::Show(ShowInput::Start { name: "salon".into(), topic: TOPIC.into() }));
    run_to(&mut sim, |sim| sim.journal("show").len() == 4);
    let salon = kept(&sim).pop().unwrap();
    assert!(!jobs(&sim)[asked_before..].iter().any(|job| matches!(job, AnyJob::WriteJson(_))));
    assert!(prompts(&sim).iter().all(|prompt| !prompt.contains("[to:")));
    let (first, second) = (&salon.lines[0], &salon.lines[1]);
    assert_eq!(
        (second.manner, second.to, second.stock),
        (antenne_core::domain::salon::Move::Challenge, first.speaker, false)
    );
}

#[test]
fn a_save_that_fails_in_mid_salon_is_reported() {
    let mut sim = Sim::new(&[("salon.turns", json!(2))], talker(0.5));
    sim.jobs = Box::new(|job| match job {
        AnyJob::SaveSalon(save) if save.chronicle.is_none() => Err("the disk is full".into()),
        job => world(job),
    });
    start(&mut sim, "salon", TOPIC);
    assert!(finish(&mut sim).finished);
    assert_eq!(sim.column("fault", "error")[0], "salon: the disk is full");
}

fn visit(sim: &mut Sim, visit: Visit) {
    sim.send(Input::Show(ShowInput::Remark(json!(visit))));
}

/// Like `convene`, for a salon that the page has prepared.
fn open(opening: Opening, turns: usize, lines: &[&str]) -> Sim {
    let mut lines =
        Vec::from_iter(lines.iter().rev().map(|line| format!("[to: 1 | attitude: challenge] {line}")));
    let (mut sim, mut count) = (Sim::new(&[("salon.turns", json!(turns))], talker(0.5)), 0);
    sim.jobs = Box::new(move |job| match job {
        AnyJob::TakeOpening(_) => Ok(JobOutput::TakeOpening(Some(opening.clone()))),
        AnyJob::Speak(_) => {
            count += 1;
            Ok(JobOutput::Speak(lines.pop().unwrap_or(format!("[to: 1] I say {}.", "la ".repeat(count)))))
        }
        job => world(job),
    });
    start(&mut sim, "salon", Invitation::PREPARED);
    sim
}

#[test]
fn questions_that_were_accepted_before_the_end_are_all_answered() {
    let mut sim = convene(50, &[], |_| None);
    run_to(&mut sim, |sim| sim.captions().contains("Thought 1"));
    for guest in [2, 0, 1] {
        visit(&mut sim, Visit::Ask { guest, text: format!("And you, {guest}?") });
    }
    visit(&mut sim, Visit::End);
    let salon = finish(&mut sim);
    let speakers = Vec::from_iter(salon.lines.iter().map(|said| said.speaker));
    assert_eq!(speakers, [Some(0), None, Some(2), None, Some(0), None, Some(1)]);
    assert!(salon.is_whole());
}

#[test]
fn a_salon_resumes_from_any_save_to_the_length_that_was_asked_for() {
    let mut sim = convene(4, &[], |_| None);
    finish(&mut sim);
    let stopped =
        Vec::from_iter(kept(&sim).into_iter().filter(|salon| !salon.guests.is_empty() && !salon.is_whole()));
    assert!(stopped.iter().any(|salon| salon.phase == Phase::Closing));
    for salon in stopped {
        let resumed = finish(&mut open(Opening::Resume(Box::new(salon)), 4, &[]));
        assert_eq!((resumed.is_whole(), resumed.lines.len()), (true, 4));
    }
}

#[test]
fn a_guest_who_is_invited_late_speaks_next_and_is_regarded_by_all() {
    let mut sim = convene(6, &[], |_| None);
    run_to(&mut sim, |sim| sim.captions().contains("Thought 2"));
    visit(&mut sim, Visit::Invite(Invited::read("Aunt May: a retired nurse")));
    let salon = finish(&mut sim);
    // The third line was waiting for its time when she came in.
    assert_eq!((salon.guests[3].joined, salon.lines[3].speaker, salon.lines.len()), (3, Some(3), 7));
    assert!(salon.guests.iter().all(|guest| guest.regard.len() == 4));
}

#[test]
fn a_guest_who_parrots_another_gets_a_second_try() {
    let line = "Machines spread like forest fires, where unchecked growth brings devastating destruction";
    let replies = [&format!("[to: all] {line}."), &format!("[to: 1] {line} upon us."), "[to: 1] Not so."];
    assert_eq!(finish(&mut convene(2, &replies, |_| None)).lines[1].text, "Not so.");
}

#[test]
fn a_title_is_no_quotation_and_a_real_slip_gets_a_second_try() {
    let replies = [
        "[to: all] In \"The Fire Next Time\" I tried to say it.",
        "[to: 1] I wrote \"tea is the mirror of kings\".",
        "[to: 1] Tea flatters.",
    ];
    let texts =
        Vec::from_iter(finish(&mut convene(2, &replies, |_| None)).lines.into_iter().map(|said| said.text));
    assert_eq!(texts, [&replies[0][10..], "Tea flatters."]);
}

#[test]
fn a_failed_evening_says_so_and_marks_its_stock_texts() {
    let mut sim = Sim::new(&[("salon.turns", json!(4))], talker(0.5));
    sim.jobs = Box::new(|job| match job {
        AnyJob::Speak(_) | AnyJob::Write(_) | AnyJob::WriteJson(_) => Err("the model is down".into()),
        job => world(job),
    });
    start(&mut sim, "salon", TOPIC);
    let salon = finish(&mut sim);
    let chronicle = jobs(&sim)
        .into_iter()
        .find_map(|job| if let AnyJob::SaveSalon(job) = job { job.chronicle } else { None })
        .unwrap();
    assert!(!salon.is_whole() && chronicle.contains("**This evening was cut short.**"), "{chronicle}");
    assert_eq!(chronicle.matches("a stock text").count(), 7);
}

#[test]
fn a_guest_remembers_the_conclusions_of_many_salons() {
    let first = finish(&mut convene(2, &[], |_| None));
    let stored = Vec::from_iter((0..30).map(|age| Salon {
        id: format!("old{age}"),
        question: format!("Question {age}?"),
        ..first.clone()
    }));
    let mut sim = convene(1, &[], move |job| {
        matches!(job, AnyJob::LoadSalons(_)).then(|| JobOutput::LoadSalons(stored.clone()))
    });
    let memories = &finish(&mut sim).guests[0].memories;
    assert_eq!(memories.iter().filter(|memory| memory.text.contains("At an earlier salon")).count(), 30);
}

#[test]
fn a_lesson_airs_only_true_citations_and_stops_for_questions() {
    let lesson = "Question: Why tea?\nRounds: 2\nGuests:\nAda (a grower): It pays.\nBasil (a cook): It warms.\nCy (a clerk): Habit.\n\
        Reading: Leaves\nTea grows on rainy hills.\n\nPickers earn 4 coins a basket.";
    let replies = [
        "Pickers earn 4 coins [2]. Growers earn 90 coins [2].",
        "Kings adore it [7].",
        "It grows on rainy hills [1]. A study by Oxford found it heals.",
        "Sailors hoard it [1].",
        "Pickers earn 5 coins.",
    ];
    let mut sim = open(Opening::New(Box::new(Invitation::from_lesson(lesson).unwrap())), 50, &replies);
    let is_stopped = |sim: &Sim| kept(sim).last().is_some_and(|salon| salon.phase == Phase::Questions);
    run_to(&mut sim, is_stopped);
    let lines = kept(&sim).pop().unwrap().lines;
    let aired = Vec::from_iter(lines.iter().map(|said| (said.text.as_str(), &said.citations[..])));
    assert_eq!(aired[..2], [("Pickers earn 4 coins.", &[1][..]), ("It grows on rainy hills.", &[0])]);
    assert!(lines.len() == 3 && lines[2].stock);
    assert!(
        ["90", "Kings", "Oxford", "Sailors", "5 coins"].iter().all(|slip| !sim.captions().contains(slip))
    );

    visit(&mut sim, Visit::Ask { guest: 1, text: "Is it hot?".into() });
    run_to(&mut sim, |sim| kept(sim).pop().unwrap().lines.len() == 5);
    assert!(is_stopped(&sim));
    visit(&mut sim, Visit::GoOn);
    let salon = finish(&mut sim);
    let lesson = salon.lesson.as_ref().unwrap();
    assert_eq!((salon.lines.len(), lesson.stops_made, lesson.discussion.len()), (8, 2, 4));
    assert_eq!(salon.guests[1].first_view, "It warms.");
}
