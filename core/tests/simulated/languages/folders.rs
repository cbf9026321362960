//! Every shipped folder is whole, and a streamer's own is checked.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use antenne_core::domain::Language;
use antenne_core::domain::language::OwnFolder;
use antenne_core::domain::text::compile;
use antenne_core::domain::words::list;
use serde_json::json;

use crate::sim::{repository, rules};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn read(language: Language, file: &str) -> String {
    fs::read_to_string(repository().join("prompts").join(language.code).join(file)).unwrap()
}

fn hosted() -> impl Iterator<Item = Language> {
    Language::all().filter(|language| language.is_hosted)
}

fn lists_of(language: Language) -> BTreeSet<String> {
    let headings = compile(r"(?m)^\[([a-z_.]+)(?:: \w+)?\]$");
    headings.captures_iter(&read(language, "words.txt")).map(|found| found[1].to_owned()).collect()
}

/// Each file of a folder, each section of its shows, and each key of the first two levels of its tables.
fn parts_of(language: Language) -> BTreeSet<String> {
    let folder = repository().join("prompts").join(language.code);
    let mut parts = BTreeSet::new();
    for path in files_in(&folder) {
        let (file, text) =
            (path.strip_prefix(&folder).unwrap().display(), fs::read_to_string(&path).unwrap());
        parts.insert(file.to_string());
        if path.extension().unwrap() == "md" && path.parent().unwrap().ends_with("shows") {
            // The salon's prompts for the model are in English in every language.
            let sections = text.lines().filter(|line| line.starts_with("## ") && !line.ends_with("-prompt"));
            parts.extend(sections.map(|section| format!("{file} {section}")));
        }
        if path.ends_with("language.toml") || path.parent().unwrap().ends_with("audition") {
            for (key, value) in text.parse::<toml::Table>().unwrap() {
                parts.extend(
                    value.as_table().into_iter().flatten().map(|(inner, _)| format!("{file} {key}.{inner}")),
                );
                parts.insert(format!("{file} {key}"));
            }
        }
    }
    parts
}

#[test]
fn every_hosted_language_has_all_that_english_has_and_loads() {
    assert!(hosted().count() >= 5);
    let english = parts_of(Language::ENGLISH);
    for language in hosted() {
        let missing = Vec::from_iter(english.difference(&parts_of(language)).cloned());
        assert!(missing.is_empty(), "{language:?} lacks {missing:#?}");
        let rules = rules(&[], &[("persona.language", json!(language))]);
        assert!(rules.prompts.care("helpline", None, 0).unwrap().contains(char::is_numeric));
    }
}

#[test]
fn every_shipped_folder_passes_the_checks_of_a_streamers_own() {
    for language in Language::all() {
        let (table, words) = (read(language, "language.toml"), read(language, "words.txt"));
        assert_eq!(OwnFolder::read("xx", Some(&table), &words).err(), None, "{language:?}");
    }
}

#[test]
fn every_hosted_language_has_words_for_care_and_for_the_guards() {
    let vital = compile(
        r"^(crisis\.(harmless|sure|likely|subject|oneself|others|perhaps|despair|earnest|game)|distress|slurs|bait|language\.tells|sensitive\.(group|contempt|atrocity|violence|self_harm|sex|hostile)|wording\.(condemns|doubts|helps|urges|child)|human\.(claims|questions|admissions)|dictation\.verbs|memory\.(private|orders|first_person)|request\.(asking|stop|move)|question\.openers|vote\.filler|trivia\.(true|false))$",
    );
    let needed =
        BTreeSet::from_iter(lists_of(Language::ENGLISH).into_iter().filter(|name| vital.is_match(name)));
    assert!(needed.len() > 35);
    for language in hosted() {
        assert_eq!(needed.difference(&lists_of(language)).next(), None, "{language:?}");
    }
}

#[test]
fn the_lists_that_the_code_names_are_those_of_the_english_file_and_compile() {
    let sources = ["src", "core/src"].into_iter().flat_map(|folder| files_in(&repository().join(folder)));
    let sources = sources.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    let code: String = sources.map(|path| fs::read_to_string(path).unwrap()).collect();
    let known = lists_of(Language::ENGLISH);
    for named in compile(r#"[ (!|&]list\("([^"]+)"\)"#).captures_iter(&code) {
        assert!(known.contains(&named[1]), "{}", &named[1]);
    }
    let all_words: String = Language::all().map(|language| read(language, "words.txt")).collect();
    for name in &known {
        let stem = name.trim_end_matches(".here");
        let in_braces = format!("{{{}}}", stem.trim_start_matches("request."));
        let is_used = code.contains(&format!("\"{stem}\""))
            || code.contains(&in_braces)
            || all_words.contains(&in_braces);
        assert!(is_used, "nothing reads [{name}]");
        assert!(!list(name).is_match(""), "{name}");
    }
}

#[test]
fn what_an_own_folder_leaves_out_falls_back() {
    let folder = OwnFolder::read("it", Some("[lines]\nfriend = \"amico\""), "").unwrap();
    let table = folder.table().unwrap();
    assert_eq!((table.name, table.phonemiser, table.lines.friend), ("it", "it", "amico"));
    assert_eq!(
        (table.lines.closing, table.voice),
        (Language::ENGLISH.lines.closing, Language::ENGLISH.voice)
    );
    assert!(table.is_hosted && !table.reading.says_numbers());

    let edited = OwnFolder::read(
        "de",
        Some("[reading.numbers.cardinal]\n2 = [\"zwo\", \"drei\"]\n0 = [\"null\", \"eins\"]\n4 = \"viele\""),
        "",
    );
    let reading = &edited.as_ref().unwrap().table().unwrap().reading;
    assert_eq!([2, 22].map(|number| reading.cardinal(number)), ["zwo", "zwoundzwanzig"]);
}

#[test]
fn a_mistake_in_an_own_folder_is_named_with_its_line_or_key() {
    for (table, words, line, said) in [
        ("name = \"Italian\"\nvoice = it", "", Some(2), "write key ="),
        ("[lines]\nopenning = \"Ciao\"", "", None, "`lines.openning`: unknown field"),
        ("[stage]\nviewers = 3", "", None, "`stage.viewers`"),
        ("reading = 3", "", None, "`reading`"),
        (
            "[reading]\nidioms = [['(', \"x\"]]",
            "",
            None,
            "`reading.idioms` holds '(', with a mistake (unclosed",
        ),
        ("[reading]\nidioms = [['(a)', \"{2}\"]]", "", None, "holds {2}"),
        ("[reading]\ndate = \"{1:giorno}\"", "", None, "add [reading.numbers.giorno]"),
        ("[reading.numbers.cardinal]\nuno = \"1\"", "", None, "`uno` is no rule"),
        ("[reading.numbers.cardinal]\n0 = \"{same}{same}\"", "", None, "cannot say 0"),
        ("[reading.numbers.cardinal]\n20 = \"venti[{rest}\"", "", None, "cardinal.20` has a bracket"),
        ("", "# note\n[crisis.shure]", Some(2), "did you mean `crisis.sure`?"),
        ("", "ciao", Some(1), "in no list"),
        ("", "[bait]\nok\n\nripeti (dopo", Some(4), "unclosed group"),
        ("", "[bait]\na)|(b", Some(2), "unopened group"),
        ("", "[crisis.sure]\naddio|", Some(2), "would match any text"),
        ("", "[human.claims]\nsono {humain}", Some(2), "did you mean `human`?"),
        ("", "[bait]\n{bait}", Some(2), "no list `bait` to use here"),
    ] {
        let error =
            OwnFolder::read("it", Some(table), words).err().unwrap_or_else(|| panic!("{table}{words}"));
        assert!(error.line == line && error.problem.contains(said), "{error:?}");
        assert_eq!(error.file, if words.is_empty() { "language.toml" } else { "words.txt" });
    }
}

#[test]
fn any_rules_and_any_words_are_refused_or_survived() {
    let rule_parts: Vec<&str> =
        "{count};{rest};{same};{same:b};{rest:b};{1};[;];|;{;};:;é; ;x".split(';').collect();
    let word_parts: Vec<&str> =
        "[bait]\n;[or]\n;[confides]\n;\n;a;é;中;(;);[;];|;~;{i};{;\\;*;.;#;(?x);^".split(';').collect();
    let keys = ["0", "1", "9", "10", "20", "\"100/7\"", "\"5/0\"", "18446744073709551615"];
    let mut rng = fastrand::Rng::with_seed(5);
    let mut noise = |parts: &[&str], most| -> String {
        (0..rng.usize(1..most)).map(|_| *rng.choice(parts).unwrap()).collect()
    };
    let mut accepted = [0, 0];
    for _ in 0..crate::fuzz::rounds(60) {
        let mut set = |name: &str| {
            format!(
                "[reading.numbers.{name}]\n00 = \"n\"\n{} = [{:?}, \"y\"]\n",
                noise(&keys, 2),
                noise(&rule_parts, 3)
            )
        };
        if let Ok(folder) = OwnFolder::read("xx", Some(&(set("cardinal") + &set("b"))), "") {
            let reading = &folder.table().unwrap().reading;
            assert!([0, 7, 21, 1000, u64::MAX].iter().all(|number| reading.cardinal(*number).len() < 1000));
            accepted[0] += 1;
        }
        accepted[1] +=
            usize::from(OwnFolder::read("en", None, &format!("[bait]\n{}", noise(&word_parts, 6))).is_ok());
    }
    assert!(accepted.iter().all(|count| (1..crate::fuzz::rounds(60)).contains(count)), "{accepted:?}");
}
