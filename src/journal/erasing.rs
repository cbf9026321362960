//! Erases a viewer from the journal: from the lines already written, and from those still to come.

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
    /// The turns that answered the person.
    answered: BTreeSet<u64>,
    /// The turns that were shown the person's message.
    offered: BTreeSet<u64>,
}

impl Censor {
    pub fn of(person: Person) -> Self {
        Self { person, ..Self::default() }
    }

    pub fn is_idle(&self) -> bool {
        self.person.names.is_empty() && self.answered.is_empty()
    }

    /// Also censors the turns that `other` found, since a turn under way may still write lines.
    pub fn take_over_turns(&mut self, mut other: Self) {
        self.answered.append(&mut other.answered);
    }

    /// Returns the line with the person removed, or `None` if the whole line must be dropped.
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
        // Removes the person from a list field, and returns whether they were in it.
        let mut remove_from = |field: &str, is_them: &dyn Fn(&Value) -> bool| {
            line.get_mut(field)
                .and_then(Value::as_array_mut)
                .is_some_and(|items| items.extract_if(.., |item| is_them(item)).count() > 0)
        };
        if remove_from("user_ids", &is_theirs) {
            self.offered.insert(turn);
        }
        let was_chosen = remove_from("messages", &|chosen| is_theirs(&chosen["user_id"]));
        let was_addressed = remove_from("to", &is_named);
        // In what a namesake on another platform wrote or was told, the name is their own.
        let is_namesake = |login: &Value| login.as_str().is_some_and(|login| person.is_namesake(login));
        let is_to_a_namesake = line["to"].as_array().is_some_and(|to| to.iter().any(is_namesake));
        if is_namesake(&line["login"]) || (is_to_a_namesake && !was_addressed) {
            return Some(line);
        }
        // A speech that names them may repeat what they said.
        let was_named = line["event"] == "line"
            && line["text"].as_str().and_then(|text| person.scrub_name(text)).is_some();
        if was_chosen || was_addressed || was_named {
            self.answered.insert(turn);
        }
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
            if let Some(text) = line.get_mut(field) {
                scrub(text, private && (["text", "spoken"].contains(&field) || is_tool));
            }
        }
        for chosen in line.get_mut("messages").and_then(Value::as_array_mut).into_iter().flatten() {
            if !is_namesake(&chosen["login"])
                && let Some(fields) = chosen.as_object_mut()
            {
                for text in fields.values_mut() {
                    scrub(text, false);
                }
            }
        }
        Some(line)
    }

    /// Rewrites every file that mentions the person. Each keeps its modification time, which decides when
    /// it expires.
    pub fn rewrite(&mut self, folder: &Path) -> io::Result<()> {
        if self.person.ids.is_empty() {
            self.learn_ids(folder)?;
        }
        for path in super::files(folder) {
            let mut draft = BufWriter::new(tempfile::NamedTempFile::new_in(folder)?);
            let mut changed = false;
            for bytes in BufReader::new(File::open(&path)?).split(b'\n') {
                // Half a line, left by a crash, could hold anything, so it is dropped.
                let old = serde_json::from_slice::<Value>(&bytes?).ok().filter(Value::is_object);
                let new = old.clone().and_then(|line| self.apply(line));
                changed |= new.is_none() || new != old;
                if let Some(line) = new {
                    writeln!(draft, "{line}")?;
                }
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

    /// Finds the person's ids in the journal by their login, for someone whom the memory does not know.
    fn learn_ids(&mut self, folder: &Path) -> io::Result<()> {
        let mut ids = HashSet::new();
        for path in super::files(folder) {
            for bytes in BufReader::new(File::open(path)?).split(b'\n') {
                let line: Value = serde_json::from_slice(&bytes?).unwrap_or_default();
                if let Some(id) = line["user_id"].as_str()
                    && line["login"].as_str().is_some_and(|login| self.person.goes_by(login))
                {
                    ids.insert(id.to_owned());
                }
            }
        }
        self.person.add(Person { ids: ids.into_iter().map(ViewerId).collect(), names: Vec::new() });
        Ok(())
    }
}
