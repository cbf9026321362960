//! Twelve hours of everything at once, checked from the journal alone.

use std::collections::HashMap;

use antenne_core::director::{Hold, Input};
use antenne_core::domain::{
    AlertKind, Event, ModelError, Moderation, Moment, Request, StreamNews, TurnId, Viewer, WakeReason,
};
use fastrand::Rng;

use crate::sim::*;

const HOURS: f64 = 12.0;

fn unreliable(mut rng: Rng) -> impl FnMut(&Request) -> Reply {
    move |request| {
        assert!(request.tokens() <= 3000, "the context budget is exceeded");
        let to = match rng.usize(..=numbered_lines(request).len() + 1) {
            0 => "all".to_owned(),
            number => number.to_string(),
        };
        let text = format!(
            "[to: {to}] Well now, here is thought {}. It goes on a little. Then it ends.",
            rng.u32(..)
        );
        match rng.u8(..20) {
            0 => fails(ModelError::TimedOut),
            1 => says("[silent]"),
            2 => says("No header."),
            3 => calls_tool(&text),
            4 => calls_tool(""),
            5 => after(rng.f64() * 70.0, &text),
            _ => after(rng.f64() * 4.0, &text),
        }
    }
}

#[test]
fn twelve_hours_keep_every_promise() {
    play_a_long_show(0);
}

#[test]
fn so_do_another_twelve() {
    play_a_long_show(1);
}

fn play_a_long_show(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let mut sim = Sim::new(&[], unreliable(rng.fork()));
    let mut removed: HashMap<String, Moment> = HashMap::new();
    let mut recent = Vec::new();
    let (mut clock, mut spacing, mut serial) = (0.0, 1.0, 0);
    while clock < HOURS * 3600.0 {
        if rng.f64() < spacing / 400.0 + 0.002 {
            spacing = rng.choice([0.02, 2.0, 10.0, 30.0, 200.0]).unwrap();
        }
        clock += rng.f64() * 2.0 * spacing;
        sim.run_until(clock);
        serial += 1;
        let (name, text) =
            (format!("viewer{}", rng.u32(..3000)), format!("message {serial}{}", ["?", ""][serial % 2]));
        recent.push((sim.chat(&name, &text), name, text));
        let (id, name, text) = recent[recent.len().saturating_sub(rng.usize(1..4))].clone();
        let input = match rng.u8(..100) {
            0..10 => Input::Moderation(Moderation::Message(id)),
            10..15 => Input::Moderation(Moderation::Viewer(Viewer::invented(&name).id)),
            15 => Input::Interrupt,
            16 => Input::Hold(Hold::AudioDevice),
            17 if spacing > 1.0 => Input::Stream(StreamNews::AdBreak(secs(30.0))),
            18..24 => {
                let kind =
                    rng.choice([AlertKind::Sub, AlertKind::Gift, AlertKind::Cheer, AlertKind::Raid]).unwrap();
                Input::Alert(sim.make_alert(kind, &format!("fan{serial}"), 5))
            }
            _ => Input::Release(Hold::AudioDevice),
        };
        if matches!(input, Input::Moderation(_)) {
            removed.entry(text).or_insert(sim.now);
        }
        sim.send(input);
        assert!(sim.director.backlog() <= 1100, "the inbox holds {}", sim.director.backlog());
    }
    sim.send(Input::Release(Hold::AudioDevice));
    sim.run_until(clock + 600.0);
    assert!(sim.director.is_quiet() && sim.director.backlog() == 0, "a thank-you is still owed");
    check(&sim, &removed);
}

/// Thank-yous and the running order's announcements do not wait for the pause.
fn is_prompt(reason: WakeReason) -> bool {
    matches!(reason, WakeReason::Alert | WakeReason::Show)
}

fn check(sim: &Sim, removed: &HashMap<String, Moment>) {
    let mut arrived: HashMap<&str, Moment> = HashMap::new();
    let mut answers: HashMap<TurnId, Vec<&str>> = HashMap::new();
    let (mut speaking, mut last_done): (Option<TurnId>, Option<Moment>) = (None, None);
    let mut reasons: HashMap<TurnId, WakeReason> = HashMap::new();
    for (now, event) in &sim.events {
        match event {
            Event::Wake { turn, reason, .. } => drop(reasons.insert(*turn, *reason)),
            Event::Chat { text, .. } => drop(arrived.insert(text, *now)),
            Event::Choice { turn, messages, .. } => {
                drop(answers.insert(*turn, messages.iter().map(|message| message.text.as_str()).collect()))
            }
            Event::Line { turn, .. } => {
                assert!(speaking.is_none_or(|speaking| speaking == *turn), "{turn} overlaps {speaking:?}");
                let starts = speaking.replace(*turn).is_none();
                if is_prompt(reasons[turn]) {
                    continue;
                }
                assert!(
                    !starts || last_done.is_none_or(|done| now.since(done) >= secs(30.0)),
                    "{turn} breaks the pause"
                );
                for text in &answers[turn] {
                    let is_fresh = now.since(arrived[text]) <= secs(60.0);
                    // In a lull he goes back to an earlier message on purpose.
                    assert!(!starts || is_fresh || reasons[turn] == WakeReason::Silence, "{turn} is stale");
                    assert!(
                        removed.get(*text).is_none_or(|at| at >= now),
                        "{turn} answers a deleted message"
                    );
                }
            }
            Event::Done { turn, .. } if is_prompt(reasons[turn]) => speaking = None,
            Event::Done { .. } => (speaking, last_done) = (None, Some(*now)),
            _ => {}
        }
    }
    let guards = sim.column("blocked", "guard");
    for guard in ["stale", "deleted", "wrong_viewer", "malformed"] {
        assert!(guards.iter().any(|blocked| blocked == guard), "{guard} was never put to the test");
    }
    assert!(sim.journal("done").len() > 200 && sim.journal("cut").len() > 3);
}
