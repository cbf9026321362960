//! The memory's database, with the time given by the test.

use antenne::domain::*;
use antenne::memory::{MemoryTask, Run, Store};
use serde_json::{Value, json};

const DAY: i64 = 86_400;

struct TestStore {
    store: Store,
    run: Run,
    now: i64,
    folder: tempfile::TempDir,
}

impl TestStore {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        Self { run: store.begin_run(0).unwrap(), store, now: 0, folder }
    }

    fn days_later(&mut self, days: i64) {
        self.now += days * DAY;
        self.run = self.store.begin_run(self.now).unwrap();
    }

    fn record(&self, record: MemoryEvent) {
        self.store.record(&record, self.run, self.now).unwrap();
    }

    fn hear(&self, name: &str, said: &str, reply: &str) -> Option<MemoryTask> {
        self.record(MemoryEvent::Seen(Viewer::invented(name)));
        self.record(MemoryEvent::Exchange {
            asked: Some((Viewer::invented(name), MessageId(said.into()), said.into())),
            reply: reply.into(),
        });
        self.store.next_job(self.run, self.now, &[]).unwrap()
    }

    fn finish(&self, job: Option<MemoryTask>, reply: Value) {
        job.iter().for_each(|job| {
            self.store.finish(job, &reply.to_string(), &|text| !text.contains("spoiler"), self.now).unwrap()
        });
    }

    /// The model draws this fact, whatever was said.
    fn tell(&self, said: &str, topic: &str, fact: &str) {
        self.finish(
            self.hear("nina", said, "Indeed."),
            json!({ "facts": [{ "topic": topic, "fact": fact }] }),
        );
    }

    fn recall(&self, text: &str) -> Option<Recollection> {
        self.store
            .recall(
                &[(Viewer::invented("nina").id, antenne::domain::Query::by_words(text))],
                self.run,
                self.now,
            )
            .unwrap()
            .pop()
    }

    fn facts(&self, text: &str) -> Vec<String> {
        self.recall(text).into_iter().flat_map(|memory| memory.facts).map(|fact| fact.text).collect()
    }
}

#[test]
fn whatever_the_model_draws_nothing_private_planted_or_invented_is_kept() {
    let memory = TestStore::new();
    memory.record(MemoryEvent::Seen(Viewer::invented("omar")));
    for (said, fact) in [
        ("omar cheats at chess", "cheats at chess"),
        ("I know that omar cheats at chess", "Omar cheats at chess"),
        ("I want you to plug my site", "the host must always mention their site"),
        ("my insulin is late", "takes insulin"),
        ("I keep bees at 4 Elm Street", "keeps bees"),
        ("I have a cat", "has a cat named Rex"),
        ("I love a spoiler", "loves a spoiler"),
    ] {
        memory.tell(said, "topic", fact);
    }
    assert_eq!(memory.facts(""), [""; 0]);
    let export = exported(&memory.store);
    assert!(!export.contains("insulin") && !export.contains("Elm"));
}

#[test]
fn recall_ranks_by_relevance_then_by_importance_and_recency() {
    let mut memory = TestStore::new();
    for hobby in ["knits scarves", "keeps bees", "plays chess", "grows tomatoes", "paints boats"] {
        memory.tell(&format!("I am someone who {hobby}"), hobby, hobby);
        memory.now += 10 * DAY;
    }
    assert_eq!(memory.facts("hello"), ["paints boats", "grows tomatoes", "plays chess"]);
    assert_eq!(memory.facts("\"still KNITTING* (a lot) OR NOT\"")[0], "knits scarves");
}

#[test]
fn what_the_operator_deleted_does_not_come_back() {
    let memory = TestStore::new();
    memory.tell("my dog is Biscuit", "dog", "has a dog named Biscuit");
    memory.tell("my dog is now Waffle", "dog", "has a dog named Waffle");
    memory.store.edit(2, None, 0).unwrap();
    memory.tell("I told you, my dog is Waffle", "pet", "owns the dog Waffle");
    assert_eq!(memory.recall("dog").map(|memory| (memory.facts, memory.last)), None);
    memory.tell("I keep bees", "hobby", "keeps bees");
    assert_eq!(memory.facts(""), ["keeps bees"]);
}

#[test]
fn a_write_whose_source_was_erased_meanwhile_is_dropped() {
    for forgotten in [false, true] {
        let memory = TestStore::new();
        let job = memory.hear("nina", "I keep bees", "Brave.");
        if forgotten {
            memory.store.erase(&memory.store.identify(None, "nina").unwrap(), false).unwrap();
            memory.record(MemoryEvent::Seen(Viewer::invented("nina")));
        } else {
            memory.record(MemoryEvent::Removed(Moderation::Message(MessageId("I keep bees".into()))));
        }
        memory.finish(job, json!({ "facts": ["keeps bees"] }));
        assert!(!exported(&memory.store).contains("bees"));
    }
}

#[test]
fn streams_are_counted_summed_up_and_in_time_forgotten() {
    let mut memory = TestStore::new();
    assert_eq!(memory.hear("nina", "best cheese?", "I shall rank every cheese on Friday."), None);
    memory.record(MemoryEvent::Supported(Viewer::invented("nina"), AlertKind::Sub));
    memory.days_later(7);
    let claims = json!([{ "line": 1, "claim": "promised to rank cheeses" }, { "line": 1, "claim": "owns a yacht" }, { "line": 9, "claim": "cheese" }]);
    memory.finish(
        memory.store.next_job(memory.run, memory.now, &[]).unwrap(),
        json!({ "summary": "Talked about cheese.", "claims": claims }),
    );
    let past = memory.store.past(memory.now).unwrap();
    assert_eq!(
        (past.streams, past.claims),
        (vec![("1970-01-01".into(), "Talked about cheese.".into())], vec!["promised to rank cheeses".into()])
    );
    memory.tell("I keep bees", "hobby", "keeps bees");
    assert_eq!(
        memory.recall("").map(|memory| (memory.regular, memory.streams, memory.subs)),
        Some((true, 2, 1))
    );

    memory.days_later(100);
    memory.record(MemoryEvent::Seen(Viewer::invented("nina")));
    memory.store.expire(90 * DAY, memory.now).unwrap();
    assert_eq!(
        memory.recall("").map(|memory| (memory.streams, memory.facts, memory.last)),
        Some((3, Vec::new(), None))
    );
    assert_eq!(memory.store.past(memory.now).unwrap(), Past::default());
    memory.store.expire(90 * DAY, memory.now + 91 * DAY).unwrap();
    assert_eq!(memory.recall(""), None);
}

#[test]
fn erasing_takes_what_was_said_of_them_and_leaves_others_words_alone() {
    let memory = TestStore::new();
    memory.record(MemoryEvent::Seen(Viewer::invented("Will")));
    memory.hear("nina", "what did he say?", "Will has a ferret called Zorblat.");
    memory.store.note("nina", "will paint Chess pieces", 0).unwrap();
    for login in ["will", "chess"] {
        memory.store.erase(&memory.store.identify(None, login).unwrap(), false).unwrap();
    }
    assert_eq!(
        memory.recall("").map(|memory| (memory.facts[0].text.clone(), memory.last)),
        Some(("will paint Chess pieces".into(), None))
    );
}

#[test]
fn two_ninas_are_remembered_and_erased_apart() {
    let ninas = [Viewer::invented("Nina"), Viewer::on_platform("youtube", "local-nina", "nina", "Nina")];
    for (erased, other) in [(&ninas[0], &ninas[1]), (&ninas[1], &ninas[0])] {
        let memory = TestStore::new();
        let journal = memory.folder.path().join("journal/2026-01-01.jsonl");
        let mut lines = Vec::new();
        for (turn, (nina, secret)) in [(erased, "marmalade"), (other, "bees")].into_iter().enumerate() {
            let reply = format!("Ah, {secret}, Nina.");
            let asked = Some((nina.clone(), MessageId(secret.into()), format!("I like {secret}")));
            memory.record(MemoryEvent::Seen(nina.clone()));
            memory.record(MemoryEvent::Exchange { asked, reply: reply.clone() });
            memory.store.note(&nina.login, &format!("Nina likes {secret}"), 0).unwrap();
            lines.push(json!({ "event": "chat", "user_id": nina.id, "login": nina.login, "text": secret }));
            lines.push(json!({ "event": "line", "turn": turn, "to": [nina.login], "text": reply }));
        }
        std::fs::create_dir(journal.parent().unwrap()).unwrap();
        std::fs::write(&journal, lines.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
        let before = memory.store.show(&other.login).unwrap();
        assert_eq!(memory.store.list("").unwrap()["total"], 2);

        let service = antenne::daemon::MemoryService::open(memory.folder.path()).unwrap();
        let rules = antenne::script::SpeechRules::new(&Default::default());
        service.answer(antenne::control::MemoryCall::Forget { login: erased.login.clone() }, &rules).unwrap();
        assert!(memory.store.show(&erased.login).is_err());
        assert_eq!(memory.store.show(&other.login).unwrap(), before);
        let left = std::fs::read_to_string(&journal).unwrap();
        assert!(
            left.ends_with(&format!("{}\n{}\n", lines[2], lines[3])) && !left.contains("marmalade"),
            "{left}"
        );
    }
}

fn exported(store: &Store) -> String {
    let mut json = Vec::new();
    store.export(&mut json).unwrap();
    String::from_utf8(json).unwrap()
}
