//! A language of the streamer's own, which is only a folder beside the settings.

use std::fs;

use crate::commands::assert_says;
use crate::support::app::*;
use crate::support::model::*;

#[test]
fn a_folder_that_init_writes_makes_a_language_and_its_mistakes_are_named() {
    let model = Model::talkative();
    let app = TestApp::new()
        .model(&model)
        .set("persona.language", "it")
        .set("persona.other_languages", vec!["en", "de"])
        .set("voice.others", vec!["de: missing.onnx"]);
    assert_says(app.run(&["report"]), 2, &["antenne init --language"]);
    assert_says(app.run(&["init", "--language", "it"]), 0, &["prompts/it/persona.md"]);
    assert!(
        app.path("prompts/it/audition/moments.toml").is_file() && app.path("prompts/de/rules.md").is_file()
    );
    assert!(!app.path("prompts/de/language.toml").exists() && !app.path("prompts/en/words.txt").exists());
    assert_eq!(app.run(&["report"]).0, 0);

    app.write("prompts/it/words.txt", "[slurs]\nzorblatto\n[crisis.sure]\nvoglio (morire");
    assert_says(app.run(&["report"]), 2, &["prompts/it/words.txt:4", "unclosed group"]);
    app.write("prompts/it/words.txt", "[crisis.sure]\nvoglio morire");
    app.write("prompts/en/words.txt", "[slurs]\nzorblat");
    assert_says(app.run(&["say", "a zorblat"]), 1, &["blocked term"]);

    app.write("prompts/it/language.toml", "[reading.numbers.cardinal]\n0 = [\"zero\", \"uno\", \"due\"]");
    app.write("prompts/it/care.md", "Chiama il 112.");
    fs::remove_file(app.path("prompts/it/rules.md")).unwrap();
    let mut app = app.start(&[]);
    let fault = app.wait_for_fault("languages");
    assert!(fault.contains("no voice for German") && !fault.contains("English"), "{fault}");
    app.type_in("Robin: voglio morire");
    assert_eq!(app.wait_for("line", 1)["spoken"], "Chiama il uno uno due.");
}
