//! `knowledge/` and the recall of facts, with the real encoder.

use antenne::domain::Query;
use antenne::knowledge::{Index, Listing};
use serde_json::{Value, json};

use crate::support::app::*;
use crate::support::knowledge::{index, shares};
use crate::support::model::*;
use crate::support::{real_encoder, until};

#[test]
fn most_messages_get_their_passage_and_few_others_get_any() {
    let (folder, mut encoder) = (tempfile::tempdir().unwrap(), real_encoder("en"));
    let (found, stray) = shares(&index(folder.path(), Some(&mut encoder)), Some(&mut encoder));
    assert!(found >= 0.8 && stray <= 0.2, "{found} {stray}");
}

#[test]
fn a_batch_gives_each_text_the_meaning_that_it_has_alone() {
    let mut encoder = real_encoder("en");
    let texts =
        ["A man is eating food.", "A man is eating a piece of bread.", "The girl is carrying a baby."];
    let together = encoder.encode(&texts).unwrap();
    for (text, meaning) in texts.iter().zip(&together) {
        assert!(encoder.encode(&[text]).unwrap()[0].similarity(meaning) > 0.999);
    }
    assert!(together[0].similarity(&together[1]) > 0.7 && together[0].similarity(&together[2]) < 0.1);
}

#[test]
fn the_index_follows_the_folder_names_what_it_leaves_out_and_survives_damage() {
    let app = TestApp::new();
    let (data, folder) = (app.path(""), app.path("knowledge"));
    app.write("knowledge/Lore/PETS.TXT", b"The caf\xe9 cat is called Miso.\r\n");
    app.write("knowledge/guide.pdf", "%PDF");
    app.write("knowledge/map.png", "");
    app.write("knowledge/huge.md", "a".repeat(21 << 20));
    app.write("knowledge.sqlite", "not a database, whatever its name says");
    let index = Index::open(&data).unwrap();
    let found = |text: &str| index.search(&Query::by_words(text)).unwrap();
    assert_eq!(
        index.follow(&Listing::of(&folder)).unwrap(),
        [
            "guide.pdf: save it as text (.txt) or Markdown (.md)",
            "huge.md: the folder may hold 20 MB in all; shorten it"
        ]
    );
    assert_eq!(found("who is Miso?"), ["PETS – The café cat is called Miso."]);
    assert_eq!(found("\" OR * NEAR( 星 -"), [""; 0]);
    app.write("knowledge/Lore/PETS.TXT", "The dog is called Tofu.");
    index.follow(&Listing::of(&folder)).unwrap();
    assert_eq!([found("who is Miso?").len(), found("who is Tofu?").len()], [0, 1]);
    std::fs::remove_dir_all(folder.join("Lore")).unwrap();
    index.follow(&Listing::of(&folder)).unwrap();
    assert_eq!(found("who is Tofu?"), [""; 0]);
}

#[test]
fn a_running_show_learns_a_new_folder_and_a_facts_meaning_goes_with_its_viewer() {
    let model = Model::talkative();
    let app = TestApp::new().model(&model).set("memory.encoder", Value::Null).start(&[]);
    // A turn does not wait long for a busy machine, so the question is asked until it is served.
    let ask_until = |question: &str, expected: &str| {
        until(expected, || {
            let done = app.events("done").len();
            app.order("chat", json!({ "text": format!("{question} {}", "?".repeat(done % 2 + 1)) }));
            app.wait_for("done", done + 1);
            prompt(model.turns().last().unwrap()).contains(expected)
        });
    };
    app.write("knowledge/lore.md", "# Pets\nTwo cats live in the studio: Miso and Tofu.");
    ask_until("Nina: do you have any kittens", "Pets – Two cats live in the studio");
    app.write("knowledge/faq.md", "# Schedule\nI stream on Tuesdays and Fridays at eight.");
    ask_until("Nina: when do you stream", "Tuesdays and Fridays");

    for fact in ["plays the cello", "has a dog", "is a baker", "likes trains", "grows tomatoes"] {
        app.order("memory/note", json!({ "login": "nina", "text": fact }));
    }
    ask_until("Nina: orchestra rehearsal ran late", "cello");
    let vectors = || {
        let db = rusqlite::Connection::open(app.path("data/memory.sqlite")).unwrap();
        db.query_row("SELECT count(vector) FROM facts", [], |row| row.get::<_, u32>(0)).unwrap()
    };
    until("the vectors", || vectors() == 5);
    assert_eq!((app.run(&["memory", "forget", "nina"]).0, vectors()), (0, 0));

    std::fs::remove_dir_all(app.path("knowledge")).unwrap();
    until("no index", || !app.path("data/knowledge.sqlite").exists());
}
