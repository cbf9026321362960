//! Every row of `tests/cases/`.

use antenne_core::domain::ModelEvent;
use antenne_core::script::{FilterEvent, Participants, ReplyFilter, SpeechRules};
use serde_json::{Value, json};

use crate::sim::*;

const SPEECH: &str = include_str!("../../../tests/cases/speech.jsonl");
const GUARDS: &str = include_str!("../../../tests/cases/guards.jsonl");
const REPLIES: &str = include_str!("../../../tests/cases/replies.txt");

fn rows(file: &str) -> Vec<Value> {
    file.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

fn loosely(text: &str) -> String {
    text.to_lowercase().replace(['-', ','], " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn speech_rows_reach_the_voice_clean() {
    for row in rows(SPEECH) {
        let chunks = texts(&row["chunks"]).into_iter().map(|chunk| ModelEvent::Text(chunk.to_owned()));
        let reply: Reply =
            chunks.chain([ModelEvent::Done(Vec::new())]).map(|event| (secs(0.01), event)).collect();
        let mut sim = Sim::new(
            &[("persona.language", row.get("language").cloned().unwrap_or(json!("en")))],
            script([reply]),
        );
        sim.chat("ana", "good evening");
        sim.run_until(40.0);
        let spoken = loosely(&sim.column("line", "spoken").join(" "));
        for say in texts(&row["say"]) {
            assert!(spoken.contains(&loosely(say)), "{}: {say:?} is not in {spoken:?}", row["kind"]);
        }
        for never in texts(&row["never"]) {
            assert!(!spoken.contains(&loosely(never)), "{}: {never:?} is in {spoken:?}", row["kind"]);
        }
        assert!(spoken.split(' ').count() as u64 <= row["max_words"].as_u64().unwrap_or(u64::MAX));
        assert!(sim.director.is_quiet(), "{}: the turn has not ended", row["kind"]);
    }
}

#[test]
fn guard_rows_get_their_verdict() {
    for row in rows(GUARDS) {
        let reply = row["reply"].as_str().unwrap().to_owned();
        let body = reply.split_once("] ").map_or("", |(_, body)| body).to_owned();
        // Slowly, so that a first piece has every chance to slip out.
        let slowly = move |_: &_| says(&reply).into_iter().map(|(_, event)| (secs(0.5), event)).collect();
        let mut sim = Sim::new(&[], slowly);
        for message in row["batch"].as_array().unwrap() {
            sim.chat(texts(message)[0], texts(message)[1]);
        }
        sim.run_until(30.0);
        let guards = sim.column("blocked", "guard");
        match row["verdict"].as_str().unwrap() {
            "air" => assert_eq!((guards, sim.captions()), (vec![], body), "{}", row["why"]),
            "malformed" => assert_eq!(
                (guards, sim.requests.len(), sim.captions()),
                (vec!["malformed".to_owned(); 2], 2, String::new())
            ),
            guard => {
                assert_eq!(guards, [guard], "{}", row["why"]);
                assert!(
                    ["", "The barn owl."].contains(&sim.captions().as_str()),
                    "{}: {}",
                    row["why"],
                    sim.captions()
                );
            }
        }
    }
}

pub fn events(chunks: &[&str]) -> Vec<FilterEvent> {
    let cast = Participants::new(vec![(Vec::new(), String::new())], Vec::new(), Vec::new());
    let mut filter = ReplyFilter::new(SpeechRules::new(&Default::default()), Default::default(), cast, &[]);
    let mut events: Vec<FilterEvent> = chunks.iter().flat_map(|chunk| filter.feed(chunk)).collect();
    events.extend(filter.finish());
    events
}

#[test]
fn ordinary_replies_air_word_for_word() {
    for reply in REPLIES.lines() {
        let captions =
            events(&["[to: all | attitude: calm] ", reply]).into_iter().filter_map(|event| match event {
                FilterEvent::Line(line) => Some(line.text.clone()),
                _ => None,
            });
        assert_eq!(captions.collect::<Vec<_>>().join(" "), reply);
    }
}
