use std::collections::BTreeSet;

use serde_json::json;

use crate::sim::*;

/// A new question every second, from `people` in turn.
fn busy(sim: &mut Sim, people: u32, seconds: u32) {
    for second in 0..seconds {
        sim.chat(&format!("viewer{}", second % people), &format!("what about the number {second}?"));
        sim.run_until(f64::from(second + 1));
    }
}

fn pauses(sim: &Sim) -> Vec<f64> {
    sim.times("done")
        .iter()
        .zip(&sim.times("line")[1..])
        .map(|(done, next)| ((next - done) * 100.0).round() / 100.0)
        .collect()
}

#[test]
fn a_batch_runs_from_its_first_message() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.run_until(10.0);
    sim.chat("ana", "one");
    sim.run_until(12.9);
    sim.chat("bob", "two");
    sim.run_until(20.0);
    assert_eq!((sim.times("wake"), numbered_lines(sim.last_request()).len()), (vec![13.0], 2));
}

#[test]
fn speech_starts_as_the_pause_ends_however_slow_the_model() {
    for delay in [0.2, 4.0, 15.0] {
        let mut sim = Sim::new(&[], talker(delay));
        busy(&mut sim, 50, 200);
        assert!(
            pauses(&sim).len() >= 4 && pauses(&sim).iter().all(|&pause| pause == 30.0),
            "{:?}",
            pauses(&sim)
        );
        let wait = sim.times("line")[3] - sim.times("wake")[3];
        assert!(wait < 1.3 * delay + 1.0, "woke {wait} s ahead, so the messages were not the freshest");
    }
}

#[test]
fn the_pause_shrinks_only_while_few_people_chat() {
    for (people, pause) in [(1, 5.0), (50, 30.0)] {
        let mut sim = Sim::new(&[("pacing.quiet_pause_s", json!(5))], talker(0.5));
        busy(&mut sim, people, 120);
        assert_eq!(*pauses(&sim).last().unwrap(), pause);
    }
}

#[test]
fn unprompted_talk_backs_off_and_never_repeats_a_topic() {
    let mut sim = Sim::new(&[("shows.draft_running_order", false.into())], talker(0.5));
    sim.run_until(8.0 * 3600.0);
    let waits: Vec<f64> = sim
        .times("done")
        .iter()
        .zip(&sim.times("wake")[1..])
        .map(|(done, wake)| (wake - done).round())
        .collect();
    assert_eq!((sim.times("wake")[0], &waits[..5]), (45.0, &[90.0, 180.0, 360.0, 720.0, 720.0][..]));
    let asks = sim.requests.iter().map(|(_, request, _)| request.messages.last().unwrap().text());
    let topics: Vec<&str> = asks.filter(|ask| ask.contains("this subject")).collect();
    assert_eq!((topics.len(), BTreeSet::from_iter(&topics).len()), (24, 24));

    sim.chat("ana", "hello");
    sim.run_until(8.0 * 3600.0 + 90.0);
    assert_eq!(sim.column("wake", "reason").last_chunk(), Some(&["chat".to_owned(), "silence".to_owned()]));
}

#[test]
fn a_message_overtakes_small_talk_that_has_not_started() {
    let mut sim = Sim::new(&[], talker(2.0));
    sim.run_until(46.0);
    sim.chat("ana", "hello");
    sim.run_until(60.0);
    assert_eq!(sim.column("line", "to"), [r#"["ana"]"#]);
}

#[test]
fn turns_that_air_nothing_back_off() {
    let mut sim = Sim::new(&[], |_| says("[silent]"));
    busy(&mut sim, 50, 150);
    let waits: Vec<f64> = sim
        .times("silent")
        .iter()
        .zip(&sim.times("wake")[1..])
        .map(|(end, wake)| (wake - end).round())
        .collect();
    assert_eq!(waits[1..], [6.0, 12.0, 24.0, 30.0, 30.0, 30.0]);
}

#[test]
fn a_slow_model_is_offered_only_what_will_still_be_fresh() {
    let mut sim = Sim::new(&[("pacing.stale_s", json!(20)), ("chat.max_offered", json!(50))], {
        let mut count = 0;
        move |_| {
            count += 1;
            after(10.0, &format!("[to: 1] Answer {count}."))
        }
    });
    busy(&mut sim, 500, 300);
    assert!(sim.journal("done").len() >= 8 && sim.journal("blocked").is_empty());
}

#[test]
fn three_lost_turns_name_the_setting_to_change() {
    let mut sim = Sim::new(&[("pacing.stale_s", json!(10))], talker(12.0));
    busy(&mut sim, 50, 60);
    assert_eq!(
        (sim.column("blocked", "guard"), sim.captions()),
        (vec!["stale".to_owned(); 3], String::new())
    );
    assert_eq!(sim.times("fault"), [sim.times("blocked")[2]]);
    assert!(sim.column("fault", "error")[0].contains("Raise pacing.stale_s"));
}

#[test]
fn each_prompt_starts_as_the_one_before_it() {
    let mut sim = Sim::new(&[], talker(0.5));
    busy(&mut sim, 50, 400);
    for pair in sim.requests.windows(2) {
        let (_, settled) = pair[0].1.messages.split_last().unwrap();
        assert!(pair[1].1.messages.starts_with(settled));
    }
}
