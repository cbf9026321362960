//! A tale played by a cast of characters. The host narrates, and chat votes on the plot's turns.

use std::time::Duration;

use serde_json::json;

use super::context::{Pending, ShowContext};
use super::vote;
use crate::domain::{Card, Character, Speaker, Tale, Timbre, job};
use crate::script::without_markup;

const MAX_LINE_CHARS: usize = 420;
const TURNS_OFFERED: usize = 3;

pub async fn run(show: ShowContext) {
    let mut tale = show.rules.tale.clone();
    if !show.topic.is_empty() {
        tale = Tale {
            title: show.topic.clone(),
            context: crate::script::spoken::punctuate(show.topic.clone(), true),
            turns: show.text("turns", json!({})).lines().map(str::to_owned).collect(),
            opening: show.text("opening", json!({})),
            source: String::new(),
            ..tale
        };
    }
    fastrand::Rng::with_seed(show.seed).shuffle(&mut tale.turns);
    let voices = show.start(job::LoadVoices {
        names: tale.cast.iter().filter_map(|part| part.voice.clone()).collect(),
        language: show.speech_rules.language,
    });
    show.panel().cards = tale
        .cast
        .iter()
        .map(|part| Card { name: part.name.clone(), role: part.role.clone(), emblem: part.emblem.clone() })
        .collect();
    let mut last = tale.opening.clone();
    let mut told = Vec::new();
    let mut narration =
        show.text("intro", json!({ "title": tale.title, "context": tale.context, "opening": tale.opening }));
    let mut voices = Some(voices);
    for round in 1..=show.rules.rounds {
        show.panel().step = format!("{round} / {}", show.rules.rounds);
        show.panel().text = tale.title.clone();
        show.panel().note = tale.source.clone();
        // Each line is written while the one before it is heard.
        let mut next = tale.cast.first().map(|first| cue(&show, &tale, first, &last));
        show.speak(narration, None, false, Duration::ZERO).await;
        if let Some(voices) = voices.take() {
            voices.result().await;
        }
        let told_before = told.len();
        for (at, part) in tale.cast.iter().enumerate() {
            let Some(pending) = next.take() else { break };
            let line = pending
                .result()
                .await
                .map(|line| {
                    ShowContext::sentences(&crate::script::own_words(&part.name, &line), MAX_LINE_CHARS)
                })
                .filter(|line| !line.is_empty() && !show.speech_rules.blocklist.blocks(line));
            last = line.clone().unwrap_or(last);
            next = tale.cast.get(at + 1).map(|following| cue(&show, &tale, following, &last));
            let timbre = Timbre { voice: part.voice.clone(), pitch: part.pitch, pace: part.pace };
            let speaker = Speaker { name: part.name.clone(), timbre, language: show.speech_rules.language };
            match line {
                Some(line) => told.push(json!({ "name": part.name, "line": show.speak(without_markup(&line), Some(speaker), true, Duration::ZERO).await })),
                None => show.say("quiet", json!({ "name": part.name })).await,
            }
        }
        if told.len() == told_before {
            return show.say("lost", json!({})).await;
        }
        let turns: Vec<String> = tale.turns.iter().take(TURNS_OFFERED).cloned().collect();
        narration = String::new();
        if round < show.rules.rounds && turns.len() > 1 {
            let turn = vote::hold(&show, show.text("which", json!({})), turns, false)
                .await
                .into_iter()
                .next()
                .unwrap_or_default();
            tale.turns.retain(|other| *other != turn);
            // Characters remember only the context and the last line, so the turn goes into both.
            tale.context = format!("{} {turn}.", tale.context);
            last = turn;
        }
    }
    show.improvise(
        "end",
        json!({ "context": tale.context, "lines": told[told.len().saturating_sub(tale.cast.len())..] }),
    )
    .await;
}

/// Starts writing a character's next line, on its own server if it has one, and otherwise with the host's model.
fn cue(show: &ShowContext, tale: &Tale, part: &Character, last: &str) -> Pending<String> {
    let message = show
        .prompts
        .cue_character(&tale.context, last)
        .inspect_err(|error| show.report_fault(error))
        .unwrap_or_default();
    match &part.url {
        Some(url) => show.start(job::AskCharacter { url: url.clone(), message }),
        None => show.start(job::Speak {
            system: show.text("character", json!(part)),
            prompt: show.prompts.remind_character(part, &message, show.small_model).unwrap_or(message),
            form: None,
        }),
    }
}
