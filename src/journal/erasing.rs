//! Taking a viewer out of the journal: out of the lines already written, and out of those still to come.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use serde_json::Value;

use crate::domain::{Person, ViewerId};

/// The fields that hold free text.
const TEXTS: [&str; 5] = ["text", "spoken", "detail", "error", "why"];
const MAX_TURNS: usize = 100_000;

/// Reads lines in order, and learns from them which turns concern the person.
#[derive(Debug, Default)]
pub struct Censor {
    pub person: Person,
    /// Turns that answered them, and turns that were only shown their message.
    answered: BTreeSet<u64>,
    offered: BTreeSet<u64>,
}

impl Censor {
    pub fn of(person: Person) -> Self {
        Self { person, ..Self::default() }
    }

    pub fn is_idle(&self) -> bool {
        self.person.names.is_empty() && self.answered.is_empty()
    }

    /// A turn under way may yet write lines.
    pub fn take_over_turns(&mut self, mut other: Self) {
        self.answered.append(&mut other.answered);
    }

    /// `None` for a line that goes altogether.
    pub fn apply(&mut self, mut line: Value) -> Option<Value> {
        let person = &self.person;
        let is_theirs = |id: &Value| {
            id.as_str().is_some_and(|id| person.ids.binary_search(&ViewerId(id.to_owned())).is_ok())
        };
        let is_named = |login: &Value| login.as_str().is_some_and(|login| person.goes_by(login));
        if is_theirs(&line["user_id"]) || (line["user_id"].is_null() && is_named(&line["login"])) {
            return None;
        }
        let turn = line["turn"].as_u64().unwrap_or(u64::MAX);
        let mut cancel_jobs = |field: &str, is_them: &dyn Fn(&Value) -> bool| {
            line.get_mut(field)
                .and_then(Value::as_array_mut)
                .is_some_and(|items| items.extract_if(.., |item| is_them(item)).count() > 0)
        };
        self.offered.extend(cancel_jobs("user_ids", &is_theirs).then_some(turn));
        self.answered.extend(
            (cancel_jobs("messages", &|chosen| is_theirs(&chosen["user_id"])) | cancel_jobs("to", &is_named))
                .then_some(turn),
        );
        // A speech that names them may repeat what they said.
        self.answered.extend(
            line["text"]
                .as_str()
                .filter(|_| line["event"] == "line")
                .and_then(|text| person.scrub_name(text))
                .map(|_| turn),
        );
        for turns in
            [&mut self.offered, &mut self.answered].into_iter().filter(|turns| turns.len() > MAX_TURNS)
        {
            turns.pop_first();
        }
        // What aired in answer to someone else stays; a reply that never aired may quote anyone offered.
        let private = self.answered.contains(&turn)
            || (self.offered.contains(&turn) && line["event"] != "line" && line["event"] != "choice");
        let scrub = |text: &mut Value, whole: bool| {
            if let Some(clean) = text
                .as_str()
                .and_then(|text| if whole { Some(Person::ERASED.to_owned()) } else { person.scrub(text) })
            {
                *text = clean.into();
            }
        };
        let is_tool = line["event"] == "tool";
        for field in TEXTS.into_iter().chain(["login"]) {
            line.get_mut(field)
                .into_iter()
                .for_each(|text| scrub(text, private && (["text", "spoken"].contains(&field) || is_tool)));
        }
        for chosen in line.get_mut("messages").and_then(Value::as_array_mut).into_iter().flatten() {
            chosen
                .as_object_mut()
                .into_iter()
                .flat_map(|chosen| chosen.values_mut())
                .for_each(|text| scrub(text, false));
        }
        Some(line)
    }

    /// Rewrites every file that holds something of them. Each keeps its date, by which it expires.
    pub fn rewrite(&mut self, folder: &Path) -> io::Result<()> {
        if self.person.ids.is_empty() {
            self.learn_ids(folder)?;
        }
        for path in super::files(folder) {
            let (mut draft, mut changed) = (BufWriter::new(tempfile::NamedTempFile::new_in(folder)?), false);
            for bytes in BufReader::new(File::open(&path)?).split(b'\n') {
                // Half a line, left by a crash, could hold anything.
                let old = serde_json::from_slice::<Value>(&bytes?).ok().filter(Value::is_object);
                let new = old.clone().and_then(|line| self.apply(line));
                changed |= new.is_none() || new != old;
                new.iter().try_for_each(|line| writeln!(draft, "{line}"))?;
            }
            if changed {
                let draft = draft.into_inner()?;
                draft.as_file().set_modified(fs::metadata(&path)?.modified()?)?;
                draft.as_file().sync_all()?;
                draft.persist(&path)?;
            }
        }
        Ok(())
    }

    /// For someone whom the memory does not know.
    fn learn_ids(&mut self, folder: &Path) -> io::Result<()> {
        let mut ids = HashSet::new();
        for path in super::files(folder) {
            for bytes in BufReader::new(File::open(path)?).split(b'\n') {
                let line: Value = serde_json::from_slice(&bytes?).unwrap_or_default();
                ids.extend(
                    line["user_id"]
                        .as_str()
                        .filter(|_| line["login"].as_str().is_some_and(|login| self.person.goes_by(login)))
                        .map(str::to_owned),
                );
            }
        }
        self.person.add(Person { ids: ids.into_iter().map(ViewerId).collect(), names: Vec::new() });
        Ok(())
    }
}
