//! Changes to what is remembered, with or without a show running. Erasing reaches every file of the data folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};

use crate::control::{MemoryCall, Script};
use crate::daemon::{Signal, Signals, scripts, state_writer};
use crate::director::Input;
use crate::domain::{Event, MemoryEvent, Person, Viewer};
use crate::journal::{self, JournalHandle};
use crate::memory::{Run, Store, now};
use crate::script::{SpeechRules, spoken};
use crate::support::files;

pub const UNERASABLE: [&str; 4] = [
    "audio recordings, and the stream's own video and clips",
    "exports and backups that you made",
    "logs that you saved from the terminal",
    "what a hosted model or voice has already received",
];

pub struct MemoryService {
    pub store: Store,
    folder: PathBuf,
    /// The running show's journal and loop.
    pub(super) show: Option<(JournalHandle, Signals)>,
}

impl MemoryService {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self { store: Store::open(folder)?, folder: folder.to_owned(), show: None })
    }

    pub fn answer(&self, call: MemoryCall, speech_rules: &SpeechRules) -> Result<Value> {
        let store = &self.store;
        let tidy = |login: &str| login.trim().trim_start_matches('@').to_lowercase();
        match call {
            MemoryCall::List { query } => store.list(&query),
            MemoryCall::Show { login } => store.show(&tidy(&login)),
            MemoryCall::Export {} => store.export(),
            MemoryCall::Note { login, text } => {
                store.atomically(|store| store.note(&tidy(&login), &text, now()))
            }
            MemoryCall::SayAs { login, spoken } => {
                let spoken = speech_rules.clear_pronunciation(&spoken).map_err(|why| anyhow!(why))?;
                store.atomically(|store| store.say_as(&tidy(&login), spoken.as_deref(), now()))
            }
            MemoryCall::Edit { id, text } => store.atomically(|store| store.edit(id, Some(&text), now())),
            MemoryCall::Delete { id } => store.atomically(|store| store.edit(id, None, now())),
            MemoryCall::DeleteNote { id } => store.delete_note(id),
            MemoryCall::Forget { login } => {
                ensure!(
                    Viewer::is_login(&tidy(&login)),
                    "give a viewer's login: up to 25 letters, digits and _"
                );
                let known = self.erase(&[(store.identify(None, &tidy(&login))?, false)])?;
                Ok(json!({ "known": known, "cannot_erase": UNERASABLE }))
            }
        }
    }

    pub(super) fn record(&self, events: &[MemoryEvent], run: Run) -> Result<()> {
        // Erasures are collected, so that the files are rewritten once for the whole batch.
        let mut erased = Vec::new();
        self.store.atomically(|store| {
            events.iter().try_for_each(|event| match event {
                MemoryEvent::Forget { viewer, for_good } => {
                    let mut person = store.identify(Some(&viewer.id), &viewer.login)?;
                    person.add(super::person(viewer));
                    store.erase(&person, *for_good)?;
                    erased.push((person, *for_good));
                    Ok(())
                }
                event => store.record(event, run, now()),
            })
        })?;
        if !erased.is_empty() {
            self.erase_elsewhere(&erased)?;
        }
        if events.iter().any(|event| {
            matches!(event, MemoryEvent::SayMe(..) | MemoryEvent::Removed(_) | MemoryEvent::Forget { .. })
        }) {
            self.refresh(run)?;
        }
        Ok(())
    }

    /// Sends the running show a fresh `Past`: stream summaries, the host's claims and pronunciations.
    pub fn refresh(&self, run: Run) -> Result<()> {
        let past = self.store.past(run.started)?;
        if let Some((_, signals)) = &self.show {
            signals.input(Input::Past(past));
        }
        Ok(())
    }

    /// Each person comes with whether they opt out for good. Returns whether the memory knew any of them.
    fn erase(&self, people: &[(Person, bool)]) -> Result<bool> {
        let erase = |store: &Store| {
            people.iter().try_fold(false, |known, (person, for_good)| {
                Ok(store.erase(&spoken::with_spoken_names(person.clone()), *for_good)? || known)
            })
        };
        let known = self.store.atomically(erase)?;
        self.erase_elsewhere(people).map(|()| known)
    }

    fn erase_elsewhere(&self, people: &[(Person, bool)]) -> Result<()> {
        let mut everyone = Person::default();
        for (person, _) in people {
            everyone.add(spoken::with_spoken_names(person.clone()));
        }
        match &self.show {
            Some((journal, signals)) => {
                // The running show forgets these people first, so that it cannot write about them after the erasure.
                let (saved, forgotten) = std::sync::mpsc::channel();
                signals.send(Signal::Forget { person: everyone.clone(), saved });
                let _closing = forgotten.recv();
                journal.erase(everyone.clone())?;
            }
            None => journal::erase(&self.folder, everyone.clone())?,
        }
        state_writer::erase(&self.folder, &everyone)?;
        journal::report::erase(&self.folder, &everyone).context("cannot rewrite the reports")?;
        for path in [Script::Opening, Script::Closing].map(|which| scripts::path(&self.folder, which)) {
            if let Some(scrubbed) =
                files::read_text(&path, 1 << 20).ok().and_then(|text| everyone.scrub_name(&text))
            {
                files::write_atomically(&path, scrubbed.as_bytes())
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        self.store.wipe_free_space()?;
        if let Some((_, signals)) = &self.show {
            for (_, for_good) in people {
                signals.send(Signal::Record(Event::Forgotten { for_good: *for_good }));
            }
        }
        Ok(())
    }
}
