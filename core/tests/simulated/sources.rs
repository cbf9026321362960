//! A new source of turns needs one file and one rank.

use antenne_core::director::{Hold, Input, Order, ShowState, TurnSource, Turns};
use antenne_core::domain::*;
use antenne_core::prompt::Task;
use antenne_core::shows::{Due, Ending, TurnSpec, Words};

use crate::sim::*;

const DOORBELL: Rank = Rank { level: 60, preempt: Preempt::Now("the doorbell") };
const LONG: &str = "[to: 1 | attitude: calm] This first sentence goes on and on and on for quite some time indeed. So does this.";

/// Barges in whenever chat says "ding".
#[derive(Default)]
struct Doorbell {
    has_rung: bool,
}

impl TurnSource for Doorbell {
    fn name(&self) -> &'static str {
        "the doorbell"
    }

    fn observe(&mut self, input: &Input, _: &ShowState) {
        self.has_rung |= matches!(input, Input::Chat(message) if message.text == "!ding");
    }

    fn due(&self, _: &ShowState, _: &Turns) -> Option<Due> {
        self.has_rung.then_some(Due { at: Moment::START, rank: DOORBELL })
    }

    fn start(&mut self, _: TurnId, _: &mut ShowState, _: &Turns) -> Option<TurnSpec> {
        self.has_rung = false;
        Some(TurnSpec::new(
            WakeReason::Show,
            DOORBELL,
            Task::Recital,
            Words::Fixed("Someone is here.".into()),
        ))
    }

    fn ended(&mut self, _: TurnId, _: TurnSpec, ending: Ending, _: &mut ShowState) {
        self.has_rung |= ending == Ending::Withdrawn;
    }
}

fn with_a_doorbell() -> Sim {
    let mut sim = Sim::new(&[], script([says(LONG)]));
    sim.director.add_source(Doorbell::default());
    sim
}

#[test]
fn a_new_source_barges_in_on_a_lower_rank() {
    let mut sim = with_a_doorbell();
    sim.chat("nina", "tell me a story");
    sim.run_until(5.0);
    sim.chat("omar", "!ding");
    sim.run_until(10.0);
    assert_eq!(sim.column("cut", "why"), ["the doorbell"]);
    assert_eq!(sim.times("cut"), [5.0]);
    assert_eq!(sim.speeches().last().unwrap(), "Someone is here.");
}

#[test]
fn it_waits_for_the_operator_and_for_a_hold() {
    let mut sim = with_a_doorbell();
    sim.send(Input::Order(Order::Say("These are my own words, and they take a while.".into())));
    sim.run_until(1.0);
    sim.chat("omar", "!ding");
    sim.send(Input::Hold(Hold::Moderator));
    sim.run_until(20.0);
    assert_eq!((sim.speeches().len(), sim.journal("cut").len()), (1, 0));
    sim.send(Input::Release(Hold::Moderator));
    sim.run_until(25.0);
    assert_eq!(sim.speeches()[1..], ["Someone is here."]);
}
