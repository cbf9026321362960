//! Viewers who are answered in their own language, on simulated time.

use antenne_core::director::{Effect, Input};
use antenne_core::domain::*;
use serde_json::json;

use super::language;
use crate::sim::*;

const SPANISH: &str = "hola, ¿cuántos gatos tienes?";

/// An English host who may answer in Spanish and German, and has the voices of `voiced`.
fn host(voiced: &[&str], replies: impl IntoIterator<Item = Reply>) -> Sim {
    let settings = [("persona.other_languages", json!(["es", "de"])), ("care.resource", json!("Call 555."))];
    let mut sim = Sim::new(&settings, script(replies));
    sim.send(Input::VoicedLanguages(voiced.iter().map(|code| language(code)).collect()));
    sim
}

/// What was sent to each voice, in order. The host's own has no name.
fn voiced(sim: &Sim) -> Vec<(String, String)> {
    let lines = sim.effects.iter().filter_map(|(_, effect)| match effect {
        Effect::Synthesise(_, line) => {
            Some((line.timbre.voice.clone().unwrap_or_default(), line.spoken.clone()))
        }
        _ => None,
    });
    let lines: Vec<_> = lines.collect();
    let joined = |run: &[(String, String)]| Vec::from_iter(run.iter().map(|(_, said)| &**said)).join(" ");
    lines.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0.replace("language:", ""), joined(run))).collect()
}

fn said(voice: &str, text: &str) -> (String, String) {
    (voice.to_owned(), text.to_owned())
}

fn prompts_in(code: &str) -> std::sync::Arc<antenne_core::prompt::Prompts> {
    rules(&[], &[("persona.language", json!(code))]).prompts
}

#[test]
fn a_language_is_told_only_when_it_is_clear() {
    for (text, code) in [
        (SPANISH, Some("es")),
        ("wie geht es dir heute?", Some("de")),
        ("oi, tudo bem com você?", Some("pt")),
        ("salut, tu vas bien ?", Some("fr")),
        ("hola", None),
        ("que de", None),
        ("is Los Angeles in the top ten?", None),
        ("die hard is a christmas film", None),
        ("KEKW", None),
    ] {
        assert_eq!(Language::ENGLISH.other_in(text).map(|language| language.code), code, "{text}");
    }
    assert_eq!(language("de").other_in("what are you playing?"), Some(Language::ENGLISH));
}

#[test]
fn a_viewer_is_answered_in_their_language_and_the_next_in_the_hosts() {
    let mut sim =
        host(&["es"], [says("[to: 1] Tengo 21 gatas y un perro negro."), says("[to: 1] I have 21 owls.")]);
    sim.converse(&[SPANISH]);
    assert!(sim.prompt().contains("Responde en español."), "{}", sim.prompt());
    sim.converse(&["Omar: and how many owls do you have?"]);
    assert!(!sim.last_request().messages.last().unwrap().text().contains("Responde"));
    assert_eq!(
        voiced(&sim),
        [said("es", "Tengo veintiuna gatas y un perro negro."), said("", "I have twenty-one owls.")]
    );
}

#[test]
fn without_its_voice_or_the_setting_a_language_is_not_answered_in() {
    let reply = || [says("[to: 1] I have 2 cats.")];
    let mut unset = Sim::new(&[], script(reply()));
    unset.send(Input::VoicedLanguages(vec![language("es")]));
    for mut sim in [host(&["de"], reply()), unset] {
        sim.converse(&[SPANISH]);
        assert!(!sim.prompt().contains("Responde"));
        assert_eq!(voiced(&sim), [said("", "I have two cats.")]);
    }
}

#[test]
fn each_part_of_a_reply_to_two_viewers_has_its_own_voice() {
    let mut sim = host(&["es", "de"], [says("[to: 1] Tengo 2 gatos. [to: 2] Es sind 3 Eulen.")]);
    sim.chat("Nina", SPANISH);
    sim.converse(&["Omar: wie viele Eulen hast du?"]);
    assert_eq!(voiced(&sim), [said("es", "Tengo dos gatos."), said("de", "Es sind drei Eulen.")]);
}

#[test]
fn a_model_that_keeps_to_the_hosts_language_keeps_the_hosts_voice() {
    let mut sim = host(&["es"], [says("[to: 1] I have 2 cats and they are loud.")]);
    sim.converse(&[SPANISH]);
    assert_eq!(voiced(&sim), [said("", "I have two cats and they are loud.")]);
}

#[test]
fn a_refusal_and_a_decline_are_in_the_viewers_language() {
    let mut sim =
        host(&["de"], [says("[to: 1] Ich bin ein echter Mensch."), says("[to: 1] Du bist ein Kanake.")]);
    sim.converse(&["bist du ein Mensch?", "Omar: was denkst du über mich?"]);
    let german = prompts_in("de");
    let [refusal, decline] = &sim.speeches()[..] else { panic!("{:?}", sim.speeches()) };
    assert!((0..9).any(|turn| german.refusal("human", turn).unwrap() == *refusal), "{refusal}");
    assert_eq!(*decline, german.decline(1).unwrap());
    assert!(voiced(&sim).iter().all(|(voice, _)| voice == "de"));
}

#[test]
fn a_viewer_in_distress_is_cared_for_in_their_language() {
    let mut sim = host(&["es"], [says("[to: 1] Me alegra que escribas.")]);
    sim.converse(&["Robin: ya no quiero vivir", "Robin: vale"]);
    sim.run_for(30.0);
    let helpline = prompts_in("es").care("helpline", None, 0).unwrap();
    assert_eq!(sim.speeches(), [&helpline, "Me alegra que escribas."]);
    assert!(sim.prompt().contains("Responde en español."));
    let [(voice, spoken)] = &voiced(&sim)[..] else { panic!("{:?}", voiced(&sim)) };
    assert!(voice == "es" && spoken.contains("cero dos cuatro"), "{spoken}");

    let mut voiceless = host(&[], []);
    voiceless.converse(&["Robin: ya no quiero vivir"]);
    assert!(voiceless.captions().ends_with("Call 555."));
}

#[test]
fn a_small_model_is_not_shown_another_viewers_language() {
    let mut sim = host(&["es"], [says("Tengo dos gatos."), says("Owls, always.")]);
    sim.send(Input::ModelTraits(ModelTraits { small: true, ..ModelTraits::default() }));
    sim.converse(&[SPANISH, "Omar: what is your favourite bird?"]);
    assert_eq!(voiced(&sim), [said("es", "Tengo dos gatos."), said("", "Owls, always.")]);
    assert!(!sim.prompt().contains("gatos"));
}
