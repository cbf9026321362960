//! What ends by itself: listening, a page on the stage, the evening.

use std::sync::Arc;

use antenne_core::director::{Effect, Hold, Input, Order};
use antenne_core::domain::*;
use serde_json::json;

use crate::sim::*;

fn quiet() -> Sim {
    Sim::new(&[("pacing.silence_s", json!(9999))], talker(0.5))
}

fn evening_ends(sim: &Sim) -> Vec<Moment> {
    sim.effects.iter().filter(|(_, effect)| *effect == Effect::EveningOver).map(|(at, _)| *at).collect()
}

#[test]
fn listening_ends_a_minute_after_the_last_press() {
    let mut sim = quiet();
    sim.send(Input::Hold(Hold::Listening));
    sim.run_until(30.0);
    sim.send(Input::Hold(Hold::Listening));
    sim.run_until(200.0);
    assert_eq!((sim.times("held"), sim.times("released")), (vec![0.0], vec![90.0]));
}

#[test]
fn a_page_is_put_away_three_minutes_after_it_was_last_moved() {
    let mut sim = quiet();
    let page = Arc::new(Page { id: 1, url: "https://example.org".into(), ..Page::default() });
    for (time, top) in [(0.0, 0), (100.0, 500)] {
        sim.run_until(time);
        sim.send(Input::Order(Order::Stage(StageAction::Page(Some(PageView { page: page.clone(), top })))));
    }
    sim.run_until(1000.0);
    assert_eq!(sim.times("page"), [0.0, 280.0]);
    assert!(sim.director.on_air().props.page.is_none());
}

#[test]
fn the_evening_is_over_two_seconds_after_the_closing() {
    let mut sim = quiet();
    sim.send(Input::CloseEvening(Some("Good night, all.".into())));
    sim.chat("nina", "one more thing?");
    sim.run_until(100.0);
    assert_eq!(sim.speeches(), ["Good night, all."]);
    assert_eq!(evening_ends(&sim), [at(sim.times("done")[0] + 2.0)]);
}

#[test]
fn an_evening_with_no_closing_is_over_at_once() {
    let mut sim = quiet();
    sim.send(Input::CloseEvening(None));
    assert_eq!(evening_ends(&sim), [Moment::START]);
}

#[test]
fn a_long_start_is_not_taken_for_a_silence() {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.send(Input::Hold(Hold::Starting));
    sim.run_until(600.0);
    sim.send(Input::Release(Hold::Starting));
    sim.run_until(650.0);
    assert_eq!(sim.times("wake"), [645.0]);
    assert!(sim.journal("held").is_empty() && sim.journal("released").is_empty());
}
