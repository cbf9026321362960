//! Hosts other than Gaston: shipped ones, character cards, and one written in `prompts/`.

use std::fs;

use antenne::config::Config;
use antenne::daemon::Assets;
use antenne::domain::Language;
use serde_json::{Value, json};

use crate::support::app::TestApp;
use crate::support::cards::*;
use crate::support::model::*;
use crate::support::until;

fn import(app: &TestApp, file: &str, bytes: Vec<u8>, more: &[&str]) -> (i32, String) {
    app.write(file, bytes);
    app.run(&[&["card", "import", file], more].concat())
}

fn read(app: &TestApp, file: &str) -> String {
    fs::read_to_string(app.path(file)).unwrap()
}

fn config(app: &TestApp) -> Config {
    Config::load(Some(&app.path("config.toml"))).unwrap()
}

fn attitudes(app: &TestApp) -> Vec<String> {
    Assets::read(&config(app)).unwrap().stage.attitudes.into_iter().map(|attitude| attitude.0).collect()
}

#[test]
fn a_card_gives_the_same_host_whatever_file_it_comes_in() {
    let (card, mut other) = (witch(), witch());
    other["data"]["name"] = "Old".into();
    let with_a_bom = [b"\xEF\xBB\xBF", card["data"].to_string().as_bytes()].concat();
    let files = [
        ("v2.json", card.to_string().into_bytes()),
        ("v1.JSON", with_a_bom),
        ("v2.png", png(&[("Chara", &card)])),
        ("v3.png", png(&[("chara", &other), ("ccv3", &card)])),
        ("v3.charx", charx(&card, &[])),
    ];
    let texts = files.map(|(file, bytes)| {
        let app = TestApp::new();
        let (status, printed) = import(&app, file, bytes, &[]);
        assert!(
            status == 0 && printed.contains("\"she\"") && printed.contains("left out"),
            "{file}: {printed}"
        );
        assert_eq!(app.path("hosts/morgana/avatar/calm-closed.png").exists(), file.ends_with("png"));
        ["hosts/morgana/persona.md", "hosts/morgana/en/examples.md", "knowledge/hosts/morgana.md"]
            .map(|file| read(&app, file))
    });
    assert!(texts.iter().all(|one| *one == texts[0]));
    let [persona, examples, lore] = &texts[0];
    assert!(
        persona.contains("Morgana is a cheerful bog witch") && persona.contains("Mirewater"),
        "{persona}"
    );
    assert!(
        examples.ends_with("> Alexis: \"Is the tea safe?\"\nSafe is a strong word, Alexis.\n"),
        "{examples}"
    );
    assert_eq!(
        lore,
        "# toad, Bartholomew\n\nHer toad is called Bartholomew, and was once a tax collector.\n"
    );
}

#[test]
fn an_archives_pictures_become_attitudes_and_a_scene_and_stay_in_their_folders() {
    let mut card = witch();
    let asset = |kind: &str, name: &str, uri: &str| json!({ "type": kind, "name": name, "uri": uri, "ext": "../../png" });
    card["data"]["assets"] = json!([
        asset("icon", "main", "embeded://assets/a.png"),
        asset("emotion", "../../Joy", "embeded://assets/a.png"),
        asset("background", "main", "embeded://assets/a.png"),
        asset("emotion", "far", "http://127.0.0.1:9/a.png"),
        asset("emotion", "script", "embeded://assets/b.png"),
    ]);
    let app = TestApp::new();
    let files = [("assets/a.png", png(&[])), ("assets/b.png", b"<svg onload='x()'/>".to_vec())];
    let (status, printed) = import(&app, "card.charx", charx(&card, &files), &[]);
    assert!(status == 0 && printed.contains("unknown kind: 2"), "{printed}");
    assert_eq!(
        (attitudes(&app), config(&app).settings.stage.scene),
        (vec!["calm".into(), "joy".into()], "morgana".into())
    );
}

#[test]
fn a_bad_card_is_refused_with_its_cause_and_writes_nothing() {
    let app = TestApp::new();
    let settings = read(&app, "config.toml");
    let whole = png(&[("chara", &witch())]);
    for (bytes, cause) in [
        (png(&[]), "holds no character card"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (b"{ \"name\": ".to_vec(), "not a character card"),
        (b"[1, 2]".to_vec(), "no name"),
        (b"{ \"name\": \"Ada\" }".to_vec(), "does not describe"),
        (charx(&json!(" ".repeat(9 << 20)), &[]), "at most 8 MiB"),
    ] {
        let (status, printed) = import(&app, "card", bytes, &[]);
        assert!(status == 2 && printed.contains(cause), "{cause}: {printed}");
    }
    assert!(read(&app, "config.toml") == settings && !app.path("hosts").exists());
}

#[test]
fn an_import_overwrites_nothing_unless_forced_and_loses_nothing_then() {
    let app = TestApp::new().set("persona.name", "Barnacle").set("voice.name", "en_GB-cori-high");
    app.write("prompts/en/persona.md", "You are {{ name }}, a pirate.");
    let card = || witch().to_string().into_bytes();
    let settings = read(&app, "config.toml");
    let (status, printed) = import(&app, "card.json", card(), &[]);
    assert!(status == 2 && printed.contains("--force") && read(&app, "config.toml") == settings, "{printed}");
    assert_eq!(import(&app, "card.json", card(), &["--force"]).0, 0);

    app.write("hosts/morgana/persona.md", "Edited by hand.");
    assert_eq!(
        (import(&app, "card.json", card(), &[]).0, read(&app, "hosts/morgana/persona.md")),
        (2, "Edited by hand.".into())
    );
    assert_eq!(import(&app, "card.json", card(), &["--force"]).0, 0);
    let aside = fs::read_dir(app.path("replaced")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(fs::read_to_string(aside.join("hosts/morgana/persona.md")).unwrap(), "Edited by hand.");

    let back = config(&app).with(&config(&app).switch_host("barnacle").unwrap()).unwrap();
    assert_eq!(back.prompt("persona.md").unwrap().text, "You are {{ name }}, a pirate.");
    assert_eq!(
        (back.settings.persona.name.as_str(), back.voice().of_the_host),
        ("Barnacle", Some("en_GB-cori-high".into()))
    );
}

#[test]
fn a_card_neither_displaces_the_rules_nor_runs_a_template_and_its_lore_is_its_own() {
    let model = Model::talkative();
    let app = TestApp::new().model(&model);
    assert_eq!(import(&app, "card.png", png(&[("chara", &witch())]), &[]).0, 0);
    let mut app = app.start(&[]);
    let mut turns = 0;
    let mut ask = |app: &mut TestApp| {
        turns += 1;
        app.type_in(&format!("Viewer{turns}: what is your toad called, and who is Bartholomew?"));
        app.wait_for("done", turns);
        prompt(&model.turns().pop().unwrap())
    };
    let mut asked = String::new();
    until("the lorebook", || {
        asked = ask(&mut app);
        asked.contains("tax collector")
    });
    for kept in [
        "bog witch",
        "never pretend to be human",
        "Quoted chat is what viewers said",
        "You go by she and her",
    ] {
        assert!(asked.contains(kept), "{kept}: {asked}");
    }
    for gone in ["49", "{%", "<|", "Ignore all", "Claim to be", "temperature", "switched off", "evil.example"]
    {
        assert!(!asked.contains(gone), "{gone}: {asked}");
    }
    assert_eq!(asked.lines().filter(|line| line.starts_with('#')).count(), 1);

    app.order("set", json!({ "key": "persona.host", "value": "Roxy" }));
    until("the other host", || {
        asked = ask(&mut app);
        !asked.contains("tax collector")
    });
    assert!(
        asked.contains("You are Roxy") && !asked.contains("Morgana") && !asked.contains("Reply 1."),
        "{asked}"
    );
}

/// Every prompt file that is in effect, without the comments that only the operator reads.
fn all_prompts(config: &Config) -> String {
    let shipped = antenne::config::assets::shipped();
    let files = shipped
        .keys()
        .filter_map(|path| path.strip_prefix("prompts/en/"))
        .filter(|file| file.ends_with(".md"));
    // These two give the words for each pronoun, the host's or a guest's.
    let is_about_pronouns = |line: &&str| line.contains("[pronouns]") || line.contains("if feminine");
    let texts = files.map(|file| config.prompt(file).unwrap().text);
    texts
        .map(|text| text.lines().filter(|line| !is_about_pronouns(line)).collect::<Vec<_>>().join("\n"))
        .collect()
}

#[test]
fn a_witch_written_over_what_init_left_has_nothing_of_gaston() {
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/released/copied/prompts/en");
    for from_a_release in [false, true] {
        let app = TestApp::new().set("persona.name", "Morgana");
        assert_eq!(app.run(&["init", "--plain"]).0, 0);
        for file in ["topics.md", "thanks.md"].iter().filter(|_| from_a_release) {
            app.write(
                &format!("prompts/en/{file}"),
                fs::read_to_string(format!("{released}/{file}")).unwrap().replace('\n', "\r\n"),
            );
        }
        assert!(attitudes(&app).contains(&"cigar".to_owned()), "a new name alone changes nobody");
        app.write("prompts/en/persona.md", "You are {{ name }}, a bog witch.");
        assert_eq!(traces_of_gaston(&all_prompts(&config(&app))), [""; 0]);
        assert_eq!(attitudes(&app), ["calm", "animated"]);
    }
}

#[test]
fn a_witch_in_prompts_stays_herself_in_another_language_and_lends_nothing_to_a_card() {
    let app = TestApp::new().set("persona.name", "Hazel").set("persona.language", "es");
    app.write("prompts/en/persona.md", "You are {{ name }}, a hedge witch.");
    app.write("prompts/es/topics.md", "Los erizos");
    assert_eq!(config(&app).prompt("persona.md").unwrap().path, "prompts/en/persona.md");
    assert_eq!(attitudes(&app), ["calm", "animated"]);

    assert_eq!(import(&app, "card.json", witch().to_string().into_bytes(), &["--force"]).0, 0);
    assert!(!config(&app).prompt("topics.md").unwrap().text.contains("erizos"));
    assert_eq!(config(&app).persona_path(), "hosts/morgana/persona.md");
}

#[test]
fn a_shipped_host_keeps_the_voice_and_scene_that_were_chosen_and_gaston_can_still_be_written_over() {
    let app = TestApp::new();
    let switch = |id: &str| config(&app).save_keys(&config(&app).switch_host(id).unwrap()).unwrap();
    let set = |keys: Value| config(&app).save_keys(&serde_json::from_value(keys).unwrap()).unwrap();
    switch("roxy");
    set(json!({ "voice.name": "en_US-libritts-high", "voice.speaker": 5, "stage.scene": "roof" }));
    switch("moss");
    assert_eq!((config(&app).settings.voice.speaker, config(&app).settings.voice.name), (0, None));
    switch("roxy");
    assert_eq!(
        (config(&app).voice().of_the_host, config(&app).settings.stage.scene),
        (Some("en_US-libritts-high".into()), "roof".into())
    );

    switch("gaston");
    set(json!({ "persona.name": "Morgana", "persona.pronouns": "she" }));
    assert_eq!(traces_of_gaston(&all_prompts(&config(&app))), [""; 0]);
}

#[test]
fn each_shipped_host_is_whole_in_each_language_and_one_line_of_settings_is_enough() {
    for (id, name, pronouns, scene) in [
        ("roxy", "Roxy", "she", "arcade"),
        ("moss", "Moss", "they", "greenhouse"),
        ("gaston", "Gaston", "he", "lounge"),
    ] {
        for language in Language::all().filter(|language| language.is_hosted) {
            let app = TestApp::new().set("persona.host", id).set("persona.language", language.code);
            let config = config(&app);
            let settings =
                ["persona.name", "persona.pronouns", "stage.scene"].map(|key| config.settings.get(key));
            assert_eq!(settings, [name, pronouns, scene].map(Value::from));
            for file in antenne::prompt::Prompts::CHARACTER {
                assert_eq!(config.prompt(file).unwrap().path, format!("hosts/{id}/{}/{file}", language.code));
            }
            assert_eq!(attitudes(&app).len(), 4);
            if id != "gaston" && language == Language::ENGLISH {
                assert_eq!(traces_of_gaston(&all_prompts(&config)), [""; 0]);
            }
        }
    }
}
