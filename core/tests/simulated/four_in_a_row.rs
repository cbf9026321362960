//! The built-in game.

use antenne_core::director::Input;
use antenne_core::domain::*;
use antenne_core::shows::ShowInput;

use crate::sim::*;

fn started() -> Sim {
    let mut sim = Sim::new(&[], talker(0.5));
    sim.send(Input::Show(ShowInput::Start { name: "four-in-a-row".into(), topic: String::new() }));
    sim.run_until(1.0);
    sim
}

fn board(sim: &Sim) -> Option<Board> {
    sim.director.on_air().panel.clone()?.board
}

#[test]
fn a_lone_viewer_plays_to_the_end_with_no_model_and_is_not_kept_waiting() {
    let mut sim = started();
    let mut last = None;
    while let Some(now) = board(&sim) {
        let open = now.rows[0].find('.').unwrap();
        if now.votes.iter().sum::<u64>() == 0 {
            sim.chat("Nina", &format!("column {}", open + 1));
        }
        last = sim.director.on_air().panel.clone();
        sim.run_for(1.0);
    }
    let last = last.unwrap();
    let discs = last.board.unwrap().rows.concat();
    assert_eq!((last.step.as_str(), discs.matches('H').count()), ("Gaston wins!", 4));
    assert_eq!(discs.matches(['h', 'H']).count(), discs.matches('c').count());
    let votes = sim.times("votes");
    assert!(votes[1..].windows(2).all(|pair| pair[1] - pair[0] < 10.0), "{votes:?}");
    assert!(!sim.column("wake", "reason").contains(&"chat".into()));
}

#[test]
fn chat_gets_its_most_voted_column_and_he_plays_the_models() {
    let mut sim = started();
    sim.jobs = Box::new(|job| {
        let AnyJob::ChooseMove(job) = job else { panic!("{job:?}") };
        assert!(job.request.grammar.as_ref().unwrap().contains("\"5\""));
        Ok(JobOutput::ChooseMove(r#"{"action":"drop","data":{"column":5}}"#.into()))
    });
    for (name, text) in [("Nina", "7"), ("Omar", "!play 1"), ("Lea", "1 please"), ("Sam", "9")] {
        sim.chat(name, text);
    }
    assert_eq!(board(&sim).unwrap().votes, [2, 0, 0, 0, 0, 0, 1]);
    sim.run_until(30.0);
    assert_eq!(board(&sim).unwrap().rows[5], "c...H..");
}

#[test]
fn with_no_player_he_reminds_chat_once_and_gives_up() {
    let mut sim = started();
    sim.run_until(130.0);
    assert_eq!(sim.column("show", "state"), ["started", "ended"]);
    assert!(sim.speeches()[1].contains("your move") && sim.speeches()[2].contains("Nobody is playing"));
}
