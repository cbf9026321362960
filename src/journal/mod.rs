//! Records what happened, as JSON Lines for scripts and as a transcript for the operator.

mod erasing;
pub mod report;
mod transcript;
mod writer;

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use jiff::Timestamp;

use self::erasing::Censor;
use self::writer::Writer;
use crate::domain::{Event, MessageId, Person, TurnId, ViewerId};
use crate::support::files::{is_draft, remove_drafts};

/// When the disk is this far behind, lines are dropped rather than the show held up.
const QUEUE: usize = 50_000;
/// How much of the end of a file is searched for the last turn's number.
const TAIL_BYTES: u64 = 1 << 20;
const MB: u64 = 1_000_000;

enum Work {
    /// Boxed, since the queue sets aside room for all its slots.
    Record(Timestamp, Box<Event>),
    Task(Box<dyn FnOnce(&mut Writer) + Send>),
    Close,
}

pub struct Journal {
    handle: JournalHandle,
    thread: JoinHandle<()>,
}

/// Changes the journal's files in turn with the lines being written. Its calls wait if the queue is full.
#[derive(Clone)]
pub struct JournalHandle(SyncSender<Work>);

impl Journal {
    /// `health` is told when writing starts to fail, and when it works again.
    pub fn open(
        data_folder: &Path,
        max_mb: u64,
        health: impl Fn(Result<()>) + Send + 'static,
    ) -> Result<Self> {
        let folder = data_folder.join("journal");
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let (work, queue) = mpsc::sync_channel(QUEUE);
        let write = move || {
            let mut writer = Writer::new(&folder, max_mb * MB);
            let mut failing = false;
            for work in queue {
                let outcome = match work {
                    Work::Record(time, event) => writer.append(time, &event),
                    Work::Task(task) => {
                        task(&mut writer);
                        continue;
                    }
                    Work::Close => return,
                };
                if outcome.is_err() != failing {
                    failing = outcome.is_err();
                    health(outcome.with_context(|| {
                        format!("the show goes on, but cannot write to {}", folder.display())
                    }));
                }
            }
        };
        Ok(Self {
            handle: JournalHandle(work),
            thread: std::thread::Builder::new().name("journal".to_owned()).spawn(write)?,
        })
    }

    pub fn record(&self, event: Event) {
        let _dropped = self.handle.0.try_send(Work::Record(Timestamp::now(), Box::new(event)));
    }

    pub fn handle(&self) -> JournalHandle {
        self.handle.clone()
    }

    /// Returns once every line is written.
    pub fn close(self) {
        let _panicked = self.handle.0.send(Work::Close).map(|()| self.thread.join());
    }
}

impl JournalHandle {
    /// Erases the person from every journal file and report, and waits until that is done. The older files are done on the
    /// caller's thread, so that the journal goes on meanwhile.
    pub fn erase(&self, data_folder: &Path, person: Person) -> Result<()> {
        let mut older = files(&data_folder.join("journal"));
        let mut censor = Censor::of(person, &older).context("cannot read the journal")?;
        // Only the newest file can be open, and its name is the time at which it was begun.
        let newest = older.pop().unwrap_or_default();
        censor.rewrite(&older).context("cannot rewrite the journal")?;
        let (done, outcome) = mpsc::channel();
        let folder = data_folder.to_owned();
        self.enqueue(move |writer| {
            let person = censor.person.clone();
            let erased = writer.erase(censor, &newest).context("cannot rewrite the journal");
            let _caller_gone = done.send(erased.and_then(|()| erase_from_reports(&folder, &person)));
        });
        outcome.recv().map_err(|_| anyhow!("antenne is shutting down"))?
    }

    /// Erases what a viewer has written so far, and the answers to it, from the journal alone. It does not wait.
    pub fn erase_lines_of(&self, viewer: ViewerId) {
        self.enqueue(|writer| {
            let censor = Censor::of(Person { ids: vec![viewer], names: Vec::new() }, &[]);
            if let Err(error) = censor.and_then(|censor| writer.erase(censor, Path::new(""))) {
                tracing::warn!("cannot take a viewer's messages out of the journal: {error}");
            }
        });
    }

    /// Keeps the person out of all future lines.
    pub fn hide(&self, person: Person) {
        self.enqueue(|writer| writer.hidden.person.add(person));
    }

    pub fn unhide(&self, id: &ViewerId, names: Vec<String>) {
        let id = id.clone();
        self.enqueue(move |writer| {
            writer.hidden.person.ids.retain(|hidden| *hidden != id);
            writer.hidden.person.names.retain(|hidden| !names.contains(hidden));
        });
    }

    /// Notes that a stream is on, so that its journal is kept until its report is written, even after a crash.
    pub fn open_report(&self, data_folder: &Path, since: Timestamp) {
        let folder = data_folder.to_owned();
        self.enqueue(move |_| report::open(&folder, since));
    }

    /// Writes the stream's report, once the lines already queued are written.
    pub fn write_report(&self, data_folder: &Path, since: Timestamp, options: report::Options) {
        let folder = data_folder.to_owned();
        self.enqueue(move |_| match report::write(&folder, since, &options) {
            Ok(Some(page)) => tracing::info!("the report is in {}", page.display()),
            Ok(None) => {}
            Err(error) => tracing::warn!("cannot write the report ({error}); `antenne report` prints it"),
        });
    }

    /// Takes a deleted message, or all of a viewer's, out of the last report.
    pub fn amend_report(&self, data_folder: &Path, message: Option<MessageId>, viewer: Option<ViewerId>) {
        let folder = data_folder.to_owned();
        self.enqueue(move |_| {
            if let Err(error) = report::amend(&folder, message.as_ref(), viewer.as_ref()) {
                tracing::warn!("cannot take a deleted message out of the last report: {error}");
            }
        });
    }

    pub fn limit(&self, max_mb: u64) {
        self.enqueue(move |writer| writer.max_bytes = max_mb * MB);
    }

    pub fn expire(&self, age: Duration) {
        self.enqueue(move |writer| writer.expire(age));
    }

    fn enqueue(&self, task: impl FnOnce(&mut Writer) + Send + 'static) {
        let _closed = self.0.send(Work::Task(Box::new(task)));
    }
}

/// Erases the person from the files directly. Use it only when no daemon is writing them.
pub fn erase(data_folder: &Path, person: Person) -> Result<()> {
    let folder = data_folder.join("journal");
    remove_drafts(&folder);
    let all = files(&folder);
    let mut censor = Censor::of(person, &all).context("cannot read the journal")?;
    censor.rewrite(&all).context("cannot rewrite the journal")?;
    erase_from_reports(data_folder, &censor.person)
}

fn erase_from_reports(data_folder: &Path, person: &Person) -> Result<()> {
    report::erase(data_folder, person).context("cannot rewrite the reports")
}

/// The files in `folder`, oldest first.
fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    let mut files: Vec<PathBuf> = paths.filter(|path| path.is_file() && !is_draft(path)).collect();
    files.sort();
    files
}

/// The last turn number in the journal, so that numbers stay unique across restarts.
pub fn last_turn(data_folder: &Path) -> TurnId {
    let highest = |path: &PathBuf| {
        let mut file = File::open(path).ok()?;
        file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(TAIL_BYTES))).ok()?;
        let mut tail = Vec::new();
        file.read_to_end(&mut tail).ok()?;
        let turns = tail
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice::<serde_json::Value>(line).ok()?["turn"].as_u64());
        turns.max()
    };
    TurnId(files(&data_folder.join("journal")).iter().rev().take(10).find_map(highest).unwrap_or(0))
}
