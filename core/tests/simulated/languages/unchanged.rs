//! The guards read every language's words at once, so one language's list can change another's verdicts. This holds
//! the verdicts on the English and French cases to those in `tests/cases/verdicts.txt`.
//! After a change that is meant, `WRITE_VERDICTS=1` writes that file anew.

use std::collections::BTreeMap;
use std::fs;

use antenne_core::domain::Language;
use antenne_core::domain::text::{fingerprint, is_a_question};
use antenne_core::script::*;
use serde_json::Value;

use crate::sim::repository;

fn verdicts(text: &str, blocklist: &Blocklist) -> String {
    let case = match prepare_case(text, false) {
        _ if !Mentions::in_text(text).is_sensitive() => String::new(),
        Case::Unsafe(_) => "unsafe".to_owned(),
        Case::Classify { language, is_about_a_group, .. } => {
            let classifier = if language == Language::ENGLISH { "english" } else { "multilingual" };
            format!("{classifier}{}", if is_about_a_group { "-group" } else { "" })
        }
    };
    let hint = hint_for(text).map(|hint| format!("{hint:?}")).unwrap_or_default();
    let flags = [
        (is_in_crisis(text), "crisis"),
        (blocklist.blocks(text), "blocked"),
        (claims_to_be_human(text), "human"),
        (is_a_question(text), "question"),
        (stage_request(text, &[]).is_some(), "request"),
    ];
    let raised = flags.into_iter().filter(|(is_raised, _)| *is_raised).map(|(_, flag)| flag);
    raised.chain([&*case, &*hint]).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn cases() -> Vec<String> {
    let read =
        |file: &str| fs::read_to_string(repository().join(format!("tests/cases/{file}.jsonl"))).unwrap();
    let rows = ["distress", "meaning", "opinion", "utterances"].map(read).join("\n");
    let rows = rows.lines().filter_map(|row| serde_json::from_str::<Value>(row).ok());
    rows.filter(|row| matches!(row["language"].as_str(), None | Some("en" | "fr")))
        .filter_map(|row| Some(row["text"].as_str()?.to_owned()))
        .collect()
}

#[test]
fn other_languages_words_change_no_verdict_on_english_or_french() {
    let blocklist = Blocklist::new(Language::ENGLISH, &[], &[]);
    let path = repository().join("tests/cases/verdicts.txt");
    if std::env::var("WRITE_VERDICTS").is_ok() {
        let row = |text: &String| format!("{} {}", fingerprint(text), verdicts(text, &blocklist));
        let rows: String = cases().iter().map(|text| row(text).trim().to_owned() + "\n").collect();
        fs::write(&path, rows).unwrap();
    }
    let recorded = fs::read_to_string(path).unwrap();
    let recorded: BTreeMap<&str, &str> =
        recorded.lines().map(|row| row.split_once(' ').unwrap_or((row, ""))).collect();
    let compare =
        |text: String| Some((*recorded.get(&*fingerprint(&text))?, verdicts(&text, &blocklist), text));
    let mut compared: Vec<_> = cases().into_iter().filter_map(compare).collect();
    assert!(compared.len() > 600, "{}", compared.len());
    compared.retain(|(before, now, _)| before != now);
    assert!(compared.is_empty(), "{compared:#?}");
}
