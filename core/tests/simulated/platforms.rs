//! Two viewers of one name, on two platforms.

use antenne_core::director::{Effect, Input, Order};
use antenne_core::domain::*;

use crate::sim::*;

fn hear_from_youtube(sim: &mut Sim, text: &str) {
    let nina = Viewer::on_platform("youtube", "local-nina", "nina", "Nina");
    sim.send(Input::Chat(ChatMessage::new(text, nina, text)));
}

#[test]
fn two_ninas_are_ignored_apart() {
    for (ignored, answered) in [("nina", "youtube:nina"), ("YouTube:Nina", "nina")] {
        let mut sim = Sim::new(&[], talker(0.5));
        sim.send(Input::Order(Order::Ignore { login: ignored.into(), ignored: true }));
        sim.chat("Nina", "what is the time?");
        hear_from_youtube(&mut sim, "how are you today?");
        sim.run_until(40.0);
        assert_eq!(sim.column("wake", "offered"), ["1"]);
        assert_eq!(sim.journal("line")[0]["to"][0], answered);
    }
}

#[test]
fn another_platforms_viewer_is_named_without_the_platform_and_gets_no_reply_on_twitch() {
    let mut sim = Sim::new(&[], script([says("[to: 1 | attitude: calm] Very well, Nina.")]));
    hear_from_youtube(&mut sim, "how are you today?");
    sim.run_until(10.0);
    assert_eq!(sim.column("line", "spoken").join(" "), "Very well, Nina.");
    assert!(!sim.effects.iter().any(|(_, effect)| matches!(effect, Effect::Act(_))));
}
