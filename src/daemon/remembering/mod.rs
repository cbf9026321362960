//! The memory beside the running show. One thread writes and another recalls, so the show waits for neither.

mod recalling;
mod requests;
mod service;
mod summariser;

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use tokio::sync::{Notify, oneshot};

use self::recalling::{Recall, Recaller};
use self::requests::{Erasure, Requests};
pub use self::service::{MemoryService, UNERASABLE};
pub use self::summariser::summariser;
use super::Signals;
use super::reloader::ActiveSettings;
use super::search::{Indexer, Searcher};
use crate::director::Input;
use crate::domain::{MemoryEvent, Part, Person, TurnId, Viewer, ViewerId};
use crate::journal::JournalHandle;
use crate::memory::{self, Run, Store};
use crate::script::spoken;

/// The shortest time between two `Seen` records of the same viewer.
const SEEN_EVERY: Duration = Duration::from_secs(60);
const MAX_SEEN: usize = 50_000;
/// With this many events queued, `Seen` events are dropped. Other events never are.
const MAX_WAITING: usize = 20_000;
const EVENTS_PER_WRITE: usize = 2000;
const ERASURE_RETRY: Duration = Duration::from_secs(3);
/// After erasing, the files are left alone this many times as long as that took, so that a flood of requests is cheap.
const ERASURE_REST: u32 = 3;

type Task = Box<dyn FnOnce(&MemoryService, Run) + Send>;

enum Work {
    Event(MemoryEvent),
    Task(Task),
}

/// A handle on the memory's writing thread.
#[derive(Clone)]
pub struct MemoryWriter {
    work: mpsc::Sender<Work>,
    waiting: Arc<AtomicUsize>,
    /// Notified when there may be work for the model.
    new_work: Arc<Notify>,
}

pub struct Memory {
    pub writer: MemoryWriter,
    recalls: mpsc::Sender<Recall>,
    searcher: Searcher,
    /// It waits here until the show begins.
    indexer: Option<Indexer>,
    /// The texts to look up in `knowledge/` with the next recall.
    to_look_up: Vec<String>,
    journal: JournalHandle,
    requests: Requests,
    /// When each viewer was last noted, and under which login.
    seen: HashMap<ViewerId, (String, Instant)>,
    salt: String,
    opted_out: HashSet<i64>,
    /// Those of `opted_out` who have been met in this run, each with their login.
    hidden: HashSet<(ViewerId, String)>,
}

/// Every form of a viewer's name that an erasure must look for.
pub fn person(viewer: &Viewer) -> Person {
    spoken::with_spoken_names(Person {
        ids: vec![viewer.id.clone()],
        names: vec![viewer.login.clone(), viewer.qualified_name()],
    })
}

impl Memory {
    pub fn start(mut service: MemoryService, journal: JournalHandle, signals: Signals) -> Result<Self> {
        let run = service.store.begin_run(memory::now())?;
        let reader = service.store.second_connection()?;
        let salt = service.store.salt()?;
        let requests = service.requests.clone();
        let opting_out = requests
            .all()
            .into_iter()
            .filter(|erasure| erasure.for_good)
            .flat_map(|erasure| erasure.person.ids);
        let opted_out = service
            .store
            .opted_out()?
            .into_iter()
            .chain(opting_out.map(|id| Store::salted(&salt, &id)))
            .collect();
        signals.input(Input::Past(service.store.past(run.started)?));
        service.show = Some((journal.clone(), signals.clone()));
        let (work, queue) = mpsc::channel();
        let (recalls, asked) = mpsc::channel();
        let searcher = Searcher::default();
        let indexer =
            Indexer::new(&service.folder, Some(service.store.second_connection()?), searcher.clone());
        let recaller = Recaller { store: reader, searcher: searcher.clone(), run, signals: signals.clone() };
        let writer = MemoryWriter { work, waiting: Arc::default(), new_work: Arc::default() };
        let own = writer.clone();
        std::thread::Builder::new()
            .name("memory".to_owned())
            .spawn(move || own.write(&service, run, &queue, &signals))?;
        std::thread::Builder::new().name("recall".to_owned()).spawn(move || recaller.run(&asked))?;
        Ok(Self {
            writer,
            recalls,
            searcher,
            indexer: Some(indexer),
            to_look_up: Vec::new(),
            journal,
            requests,
            seen: HashMap::new(),
            salt,
            opted_out,
            hidden: HashSet::new(),
        })
    }

    pub fn start_indexing(&mut self, settings: ActiveSettings, signals: Signals) -> Result<()> {
        let Some(indexer) = self.indexer.take() else { return Ok(()) };
        let runtime = tokio::runtime::Handle::current();
        std::thread::Builder::new()
            .name("indexer".to_owned())
            .spawn(move || indexer.run(&settings, &signals, &runtime))?;
        Ok(())
    }

    pub fn look_up(&mut self, texts: Vec<String>) {
        self.to_look_up = texts;
    }

    /// Looks viewers up on the recall thread. Its queue needs no limit, since recalls come only as fast as turns.
    pub fn recall(&mut self, turn: TurnId, viewers: Vec<(ViewerId, String)>) {
        let _stopped =
            self.recalls.send(Recall { turn, viewers, texts: std::mem::take(&mut self.to_look_up) });
    }

    pub fn is_opted_out(&self, viewer: &ViewerId) -> bool {
        !self.opted_out.is_empty() && self.opted_out.contains(&Store::salted(&self.salt, viewer))
    }

    /// Hides a viewer from the journal if they have opted out. The opt-out stores only a hash of their id, so their
    /// name is learnt here: call this before recording anything about them.
    pub fn meet(&mut self, viewer: &Viewer) {
        if self.is_opted_out(&viewer.id) && self.hidden.insert((viewer.id.clone(), viewer.login.clone())) {
            self.journal.hide(person(viewer));
        }
    }

    /// Resets the `SEEN_EVERY` limit for an erased viewer, so that their next message is recorded at once.
    pub fn forget_sightings(&mut self, person: &Person) {
        self.seen.retain(|id, _| !person.ids.contains(id));
        self.searcher.forget_messages();
    }

    pub fn record(&mut self, event: MemoryEvent) {
        match &event {
            MemoryEvent::Seen(viewer) => {
                let lately =
                    |(login, at): &(String, Instant)| *login == viewer.login && at.elapsed() < SEEN_EVERY;
                if self.seen.get(&viewer.id).is_some_and(lately)
                    || self.writer.waiting.load(Relaxed) >= MAX_WAITING
                {
                    return;
                }
                if self.seen.len() >= MAX_SEEN {
                    self.seen.clear();
                }
                self.seen.insert(viewer.id.clone(), (viewer.login.clone(), Instant::now()));
            }
            MemoryEvent::Forget { viewer, for_good } => {
                // The writing thread may be busy for a while, and a kill meanwhile must not lose the request.
                let _stored_again_there =
                    self.requests.store(&Erasure { person: person(viewer), for_good: *for_good });
                if *for_good {
                    self.opted_out.insert(Store::salted(&self.salt, &viewer.id));
                }
                self.seen.remove(&viewer.id);
                self.meet(viewer);
            }
            MemoryEvent::Exchange { asked, reply } => {
                let text = format!("{} {reply}", asked.as_ref().map_or("", |(.., said)| said));
                if self
                    .hidden
                    .iter()
                    .any(|(_, login)| person(&Viewer::invented(login)).scrub(&text).is_some())
                {
                    return;
                }
            }
            MemoryEvent::OptIn(id) => {
                self.opted_out.remove(&Store::salted(&self.salt, id));
                let logins = self.hidden.extract_if(|(hidden, _)| hidden == id).map(|(_, login)| login);
                self.journal
                    .unhide(id, logins.flat_map(|login| person(&Viewer::invented(&login)).names).collect());
                self.seen.remove(id);
            }
            _ => {}
        }
        self.writer.waiting.fetch_add(1, Relaxed);
        let _stopped = self.writer.work.send(Work::Event(event));
    }
}

impl MemoryWriter {
    /// Runs `task` after every event sent so far is on the disk.
    pub async fn run<T: Send + 'static>(
        &self,
        task: impl FnOnce(&MemoryService, Run) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        let _stopped =
            self.work.send(Work::Task(Box::new(|service, run| drop(answer.send(task(service, run))))));
        answered.await.map_err(|_| anyhow!("the memory has stopped; restart antenne"))?
    }

    fn write(&self, service: &MemoryService, run: Run, queue: &mpsc::Receiver<Work>, signals: &Signals) {
        let mut next_erasure = Instant::now();
        let mut is_erasure_failing = false;
        loop {
            let patience = if service.has_unfinished_erasures() {
                next_erasure.saturating_duration_since(Instant::now())
            } else {
                Duration::MAX
            };
            let first = match queue.recv_timeout(patience) {
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
                first => first.ok(),
            };
            let mut events = Vec::new();
            let mut task = None;
            for work in first.into_iter().chain(queue.try_iter()).take(EVENTS_PER_WRITE) {
                match work {
                    Work::Event(event) => events.push(event),
                    Work::Task(next) => {
                        task = Some(next);
                        break;
                    }
                }
            }
            if !events.is_empty() {
                self.waiting.fetch_sub(events.len(), Relaxed);
                let outcome = service
                    .record(&events, run)
                    .context("the show goes on, but the memory cannot be written");
                // An erasure's fault stands until it is finished.
                if !is_erasure_failing {
                    signals.health(Part::Memory, outcome);
                }
            }
            if service.has_unfinished_erasures() && Instant::now() >= next_erasure {
                let started = Instant::now();
                let outcome = service.finish_erasures().and_then(|_| service.refresh(run));
                is_erasure_failing = outcome.is_err();
                next_erasure = Instant::now()
                    + (ERASURE_REST * started.elapsed()).max(ERASURE_RETRY * u32::from(is_erasure_failing));
                signals.health(
                    Part::Memory,
                    outcome.context("a viewer's erasure is not finished, and will be tried again"),
                );
            }
            if events.iter().any(|event| matches!(event, MemoryEvent::Exchange { .. })) {
                self.new_work.notify_one();
            }
            if let Some(task) = task {
                task(service, run);
            }
            if is_erasure_failing && !service.has_unfinished_erasures() {
                is_erasure_failing = false;
                signals.health(Part::Memory, Ok(()));
            }
        }
    }
}
