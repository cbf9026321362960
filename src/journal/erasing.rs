//! Erases a viewer from the journal: from the lines already written, and from those still to come.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::domain::{Person, ViewerId};
use crate::support::files::folder_of;

/// The fields that hold free text.
const TEXTS: [&str; 5] = ["text", "spoken", "detail", "error", "why"];
const MAX_TURNS: usize = 100_000;
/// Room for the names of many thousands of viewers who ask at once.
const MAX_PATTERN_BYTES: usize = 256 << 20;
static TURN: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| Regex::new("\"turn\""));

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
    /// Someone whom the memory does not know has their ids looked up in `files`, by their login.
    pub fn of(person: Person, files: &[PathBuf]) -> io::Result<Self> {
        let mut censor = Self { person, ..Self::default() };
        if censor.person.ids.is_empty() {
            censor.learn_ids(files)?;
        }
        Ok(censor)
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

    /// Rewrites the files that mention the person, and only reads the others.
    pub fn rewrite(&mut self, files: &[PathBuf]) -> io::Result<()> {
        let mention = self.mention()?;
        for path in files {
            let Some(file) = open_unless_expired(path)? else { continue };
            let mut draft = None;
            let mut unchanged = 0;
            for_each_line(file, |bytes| {
                let replacement = self.replacement(bytes, &mention);
                if draft.is_none() && replacement.is_some() {
                    draft = Some(draft_of(path, unchanged)?);
                }
                unchanged += bytes.len() as u64;
                draft
                    .as_mut()
                    .map_or(Ok(()), |draft| draft.write_all(replacement.as_deref().unwrap_or(bytes)))
            })?;
            if let Some(draft) = draft {
                let draft = draft.into_inner()?;
                // The time of the last change decides when a file expires, so it is kept.
                draft.as_file().set_modified(fs::metadata(path)?.modified()?)?;
                draft.as_file().sync_all()?;
                draft.persist(path)?;
            }
        }
        Ok(())
    }

    /// What to write in a line's place, or `None` if it stays as it is.
    fn replacement(&mut self, bytes: &[u8], mention: &Regex) -> Option<Vec<u8>> {
        // Parsing is slow, and nearly every line is someone else's chat.
        let is_whole = bytes.starts_with(b"{") && bytes.ends_with(b"}\n");
        let may_be_of_their_turn = || {
            !(self.answered.is_empty() && self.offered.is_empty())
                && TURN.as_ref().is_ok_and(|turn| turn.is_match(bytes))
        };
        if is_whole && !mention.is_match(bytes) && !may_be_of_their_turn() {
            return None;
        }
        // Half a line, left by a crash, could hold anything, so it is dropped.
        let Some(old) = serde_json::from_slice::<Value>(bytes).ok().filter(Value::is_object) else {
            return Some(Vec::new());
        };
        match self.apply(old.clone()) {
            Some(new) if new == old => None,
            Some(new) => Some(format!("{new}\n").into_bytes()),
            None => Some(Vec::new()),
        }
    }

    /// Matches every line that may hold one of the person's ids or names. An escape could hide a name, so it counts.
    fn mention(&self) -> io::Result<Regex> {
        let ids = self.person.ids.iter().map(|id| id.0.as_str());
        let words: Vec<String> =
            ids.chain(self.person.written_names()).chain(["\\u"]).map(regex::escape).collect();
        RegexBuilder::new(&words.join("|"))
            .case_insensitive(true)
            .size_limit(MAX_PATTERN_BYTES)
            .build()
            .map_err(io::Error::other)
    }

    fn learn_ids(&mut self, files: &[PathBuf]) -> io::Result<()> {
        let mention = self.mention()?;
        let mut ids = HashSet::new();
        for path in files {
            let Some(file) = open_unless_expired(path)? else { continue };
            for_each_line(file, |bytes| {
                if mention.is_match(bytes)
                    && let Ok(line) = serde_json::from_slice::<Value>(bytes)
                    && line["login"].as_str().is_some_and(|login| self.person.goes_by(login))
                {
                    ids.extend(line["user_id"].as_str().map(str::to_owned));
                }
                Ok(())
            })?;
        }
        self.person.add(Person { ids: ids.into_iter().map(ViewerId).collect(), names: Vec::new() });
        Ok(())
    }
}

fn open_unless_expired(path: &Path) -> io::Result<Option<File>> {
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        opened => opened.map(Some),
    }
}

/// Each line comes with its line break, if it has one.
fn for_each_line(file: File, mut read: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    let mut lines = BufReader::new(file);
    let mut line = Vec::new();
    while lines.read_until(b'\n', &mut line)? > 0 {
        read(&line)?;
        line.clear();
    }
    Ok(())
}

/// A new file beside `path`, which starts with its first `length` bytes.
fn draft_of(path: &Path, length: u64) -> io::Result<BufWriter<NamedTempFile>> {
    let mut draft = BufWriter::new(NamedTempFile::new_in(folder_of(path))?);
    io::copy(&mut File::open(path)?.take(length), &mut draft)?;
    Ok(draft)
}
