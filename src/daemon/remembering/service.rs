//! Changes to what is remembered, with or without a show running. Erasing reaches every file of the data folder.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};

use super::requests::{Erasure, Requests};
use crate::control::{MemoryCall, Script};
use crate::daemon::{Signal, Signals, scripts, state_writer};
use crate::director::Input;
use crate::domain::{Event, MemoryEvent, Person, Viewer, ViewerId};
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
    pub(super) folder: PathBuf,
    pub(super) requests: Requests,
    /// The erasures still to finish. They are kept here too, in case their requests could not be stored.
    unfinished: RefCell<Vec<Erasure>>,
    /// The running show's journal and loop.
    pub(super) show: Option<(JournalHandle, Signals)>,
}

impl MemoryService {
    pub fn open(folder: &Path) -> Result<Self> {
        let requests = Requests::in_folder(folder);
        let unfinished = RefCell::new(requests.all());
        Ok(Self { store: Store::open(folder)?, folder: folder.to_owned(), requests, unfinished, show: None })
    }

    pub fn answer(&self, call: MemoryCall, speech_rules: &SpeechRules) -> Result<Value> {
        let store = &self.store;
        let tidy = |login: &str| login.trim().trim_start_matches('@').to_lowercase();
        match call {
            MemoryCall::List { query } => store.list(&query),
            MemoryCall::Show { login } => store.show(&tidy(&login)),
            MemoryCall::Export {} => bail!("an export is too large for an answer"),
            MemoryCall::Note { login, existing: true, .. }
            | MemoryCall::SayAs { login, existing: true, .. }
                if store.show(&tidy(&login)).is_err() =>
            {
                bail!("{login} is no longer in the memory, so nothing is saved")
            }
            MemoryCall::Note { login, text, .. } => {
                store.atomically(|store| store.note(&tidy(&login), &text, now()))
            }
            MemoryCall::SayAs { login, spoken, .. } => {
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
                let person = spoken::with_spoken_names(store.identify(None, &tidy(&login))?);
                self.begin(Erasure { person, for_good: false });
                let known =
                    self.finish_erasures().context("the erasure is not finished, and will be tried again")?;
                Ok(json!({ "known": known, "cannot_erase": UNERASABLE }))
            }
        }
    }

    pub(super) fn record(&self, events: &[MemoryEvent], run: Run) -> Result<()> {
        // Each request is noted before anything is written, so that a write that fails cannot lose it.
        for event in events {
            match event {
                MemoryEvent::Forget { viewer, for_good } => {
                    let mut person = self.store.identify(Some(&viewer.id), &viewer.login).unwrap_or_default();
                    person.add(super::person(viewer));
                    self.begin(Erasure { person: spoken::with_spoken_names(person), for_good: *for_good });
                }
                MemoryEvent::OptIn(id) => self.cancel_opt_out(id),
                _ => {}
            }
        }
        self.store.atomically(|store| {
            for event in events.iter().filter(|event| !matches!(event, MemoryEvent::Forget { .. })) {
                store.record(event, run, now())?;
            }
            self.erase_rows(store)
        })?;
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

    fn begin(&self, erasure: Erasure) {
        let _kept_in_memory = self.requests.store(&erasure);
        let mut unfinished = self.unfinished.borrow_mut();
        if !unfinished.contains(&erasure) {
            unfinished.push(erasure);
        }
    }

    /// What a viewer has written is still erased if they opt in again before that is finished.
    fn cancel_opt_out(&self, id: &ViewerId) {
        let is_theirs = |erasure: &mut Erasure| erasure.for_good && erasure.person.ids.contains(id);
        let theirs: Vec<Erasure> = self.unfinished.borrow_mut().extract_if(.., is_theirs).collect();
        for erasure in theirs {
            self.begin(Erasure { for_good: false, ..erasure.clone() });
            let _opts_out_again_at_worst = self.requests.remove(&erasure);
        }
    }

    pub(super) fn has_unfinished_erasures(&self) -> bool {
        !self.unfinished.borrow().is_empty()
    }

    /// Returns whether the memory knew any of those who are being erased.
    fn erase_rows(&self, store: &Store) -> Result<bool> {
        let mut known = false;
        for erasure in self.unfinished.borrow().iter() {
            known |= store.erase(&erasure.person, erasure.for_good)?;
        }
        Ok(known)
    }

    /// Every step can be done twice, so a failure or a kill only means starting again. Returns what `erase_rows` does.
    pub(super) fn finish_erasures(&self) -> Result<bool> {
        // A run that was killed at once has stored a viewer's present names, and not yet their former ones.
        for mut erasure in self.unfinished.take() {
            let names = erasure.person.names.clone();
            let former = erasure
                .person
                .ids
                .first()
                .zip(names.first())
                .map(|(id, name)| self.store.identify(Some(id), name));
            erasure
                .person
                .add(former.and_then(Result::ok).map(spoken::with_spoken_names).unwrap_or_default());
            self.begin(erasure);
        }
        let known = self.store.atomically(|store| self.erase_rows(store))?;
        let erasures = self.unfinished.borrow().clone();
        self.erase_elsewhere(&erasures)?;
        for erasure in &erasures {
            self.requests.remove(erasure).context("cannot delete a finished request to erase")?;
        }
        self.unfinished.borrow_mut().clear();
        if let Some((_, signals)) = &self.show {
            for Erasure { for_good, .. } in erasures {
                signals.send(Signal::Record(Event::Forgotten { for_good }));
            }
        }
        Ok(known)
    }

    fn erase_elsewhere(&self, erasures: &[Erasure]) -> Result<()> {
        let mut everyone = Person::default();
        for erasure in erasures {
            everyone.add(erasure.person.clone());
        }
        match &self.show {
            Some((journal, signals)) => {
                // The running show forgets these people first, so that it cannot write about them after the erasure.
                let (saved, forgotten) = std::sync::mpsc::channel();
                signals.send(Signal::Forget { person: everyone.clone(), saved });
                let _closing = forgotten.recv();
                journal.erase(&self.folder, everyone.clone())?;
            }
            None => journal::erase(&self.folder, everyone.clone())?,
        }
        state_writer::erase(&self.folder, &everyone)?;
        for path in [Script::Opening, Script::Closing].map(|which| scripts::path(&self.folder, which)) {
            if let Some(scrubbed) =
                files::read_text(&path, 1 << 20).ok().and_then(|text| everyone.scrub_name(&text))
            {
                files::write_atomically(&path, scrubbed.as_bytes())
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        self.store.wipe_free_space()
    }
}
