//! The loop: whatever happens becomes an input, and each effect becomes an adapter's work.

pub(super) mod asking;
mod jobs;
mod model;
mod outlets;
mod reloaded;
mod salons;
mod tools;

use std::collections::HashMap;
use std::sync::{Arc, mpsc as sync_mpsc};
use std::time::{Duration, Instant, SystemTime};

use tokio::sync::mpsc;
use tokio::task::AbortHandle;
use tokio_util::sync::CancellationToken;

use self::asking::{ask, judge};
pub use self::outlets::Outlets;
pub use self::reloaded::Reloaded;
pub use self::tools::is_safe;
pub(super) use self::tools::reporter;
use super::Assets;
use super::monitor::Monitor;
use super::remembering::Memory;
use super::sources::Sources;
use super::state_writer::StateWriter;
use super::{DataFolder, Mode, Signal, Signals};
use crate::audio::{self, Audio};
use crate::config::Config;
use crate::control::Access;
use crate::director::{Director, Effect, Hold, Input};
use crate::domain::{Event, ModelTraits, Moment, Person, Sound, ToolAccess, TurnId};
use crate::journal::Journal;
use crate::llm::Models;
use crate::stage::Stage;
use crate::tools::Toolbox;
use crate::twitch::Inbound;
use crate::voice::Voice;

const HEARTBEAT: Duration = Duration::from_secs(1);
/// The wall clock moving this far between two turns of the loop means that the machine slept.
const GAP: Duration = Duration::from_secs(15);
const FADE_PATIENCE: Duration = Duration::from_millis(300);
const MEMORY_PATIENCE: Duration = Duration::from_millis(700);
const CLOSE_PATIENCE: Duration = Duration::from_millis(800);

pub struct Parts {
    pub models: Arc<Models>,
    pub voice: Voice,
    pub audio: Audio,
    pub toolbox: Toolbox,
    pub journal: Journal,
    pub state_writer: StateWriter,
    pub memory: Memory,
    pub stage: Stage,
    pub outlets: Outlets,
    pub access: Access,
    pub sources: Sources,
    pub folder: DataFolder,
    pub signals: Signals,
}

pub struct Runner {
    pub director: Director,
    pub parts: Parts,
    pub config: Config,
    pub assets: Assets,
    /// The keys that were set while running, and are not in the file.
    pub unkept: Vec<String>,
    /// Changes with the three above.
    revision: u64,
    /// The schedule has opened an evening.
    pub evening: bool,
    mode: Mode,
    started: Instant,
    last_seen: SystemTime,
    requests: HashMap<TurnId, AbortHandle>,
    /// The open end of each speech's sound. Dropping it lets the speech end.
    speeches: HashMap<TurnId, sync_mpsc::Sender<Sound>>,
    jobs: tokio::task::JoinSet<()>,
    salons: salons::Salons,
    /// When the host goes on, should the operator's page never say that it has stopped listening.
    pub listening_until: Option<Instant>,
    monitor: Monitor,
    /// As the director was last told them.
    model_traits: Option<ModelTraits>,
    malformed: u64,
    tracks_started: u64,
    chat_has_ended: bool,
}

impl Runner {
    pub fn new(director: Director, parts: Parts, config: Config, assets: Assets, mode: Mode) -> Self {
        Self {
            director,
            parts,
            config,
            assets,
            unkept: Vec::new(),
            evening: false,
            revision: fastrand::u64(..),
            started: Instant::now(),
            last_seen: SystemTime::now(),
            requests: HashMap::new(),
            speeches: HashMap::new(),
            monitor: Monitor::new(&mode),
            mode,
            model_traits: None,
            malformed: 0,
            salons: Default::default(),
            listening_until: None,
            jobs: tokio::task::JoinSet::new(),
            tracks_started: 0,
            chat_has_ended: false,
        }
    }

    pub async fn run(
        mut self,
        mut signals: mpsc::UnboundedReceiver<Signal>,
        mut heard: mpsc::Receiver<Inbound>,
        stop: &CancellationToken,
    ) -> anyhow::Result<()> {
        self.report_crashed_stream();
        self.connect_outlets();
        self.greet_models();
        if self.mode.is_live() && self.config.settings.schedule.is_set() {
            self.handle(Input::Hold(Hold::Schedule));
        } else {
            self.set_broadcast(true);
        }
        let mut heartbeat = tokio::time::interval(HEARTBEAT);
        heartbeat.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Skip);
        while !(self.chat_has_ended && self.director.is_quiet()) {
            let deadline = self.director.deadline().map(|at| self.started + at.since(Moment::START));
            tokio::select! {
                biased;
                () = stop.cancelled() => break,
                Some(signal) = signals.recv() => self.on_signal(signal),
                _ = heartbeat.tick() => {
                    self.report_malformed();
                    self.put_stale_page_away();
                    self.follow_model_traits();
                    self.watch_stream(false);
                    if self.listening_until.take_if(|until| *until < Instant::now()).is_some() {
                        self.handle(Input::Release(Hold::Listening));
                    }
                    self.handle(Input::Tick);
                }
                Some(heard) = heard.recv() => self.on_heard(heard),
                () = tokio::time::sleep_until(deadline.unwrap_or(self.started).into()), if deadline.is_some() => self.handle(Input::Tick),
            }
        }
        let outcome = self.salon_outcome();
        self.close(signals).await;
        outcome
    }

    async fn close(mut self, mut signals: mpsc::UnboundedReceiver<Signal>) {
        self.handle(Input::Hold(Hold::Shutdown));
        let fade_out = async {
            while self.director.is_on_air()
                && let Some(signal) = signals.recv().await
            {
                self.on_signal(signal);
            }
        };
        let _late = tokio::time::timeout(FADE_PATIENCE, fade_out).await;
        self.report_malformed();
        self.watch_stream(true);
        let Parts { audio, journal, state_writer, memory, outlets, .. } = self.parts;
        let broadcast = outlets.broadcast.map(|broadcast| tokio::spawn(broadcast.finish()));
        // An erasure under way waits for this loop and for the journal, so the loop is let go first and the journal last.
        drop(signals);
        let _late = tokio::time::timeout(MEMORY_PATIENCE, memory.writer.visit(|_, _| Ok(()))).await;
        let closing = [
            tokio::task::spawn_blocking(|| audio.stop()),
            tokio::task::spawn_blocking(|| journal.close()),
            tokio::task::spawn_blocking(|| state_writer.close()),
        ];
        let _late = tokio::time::timeout(CLOSE_PATIENCE, futures_util::future::join_all(closing)).await;
        futures_util::future::join_all(broadcast).await;
    }

    fn on_signal(&mut self, signal: Signal) {
        match signal {
            Signal::Input(input) => self.handle(input),
            Signal::Record(event) => self.record(event),
            Signal::Health(part, news) => {
                self.monitor.news(part, news).into_iter().for_each(|event| self.record(event))
            }
            Signal::Visit(errand) => errand(self),
        }
    }

    fn record(&mut self, event: Event) {
        self.monitor.observe(&event);
        self.tell_outlets(&event);
        self.parts.journal.record(event);
    }

    fn now(&self) -> Moment {
        Moment::START + self.started.elapsed()
    }

    pub fn on_heard(&mut self, heard: Inbound) {
        match heard {
            Inbound::Chat(message) => {
                self.parts.memory.meet(&message.viewer);
                self.handle(Input::Chat(message));
            }
            Inbound::Moderation(moderation) => self.handle(Input::Moderation(moderation)),
            Inbound::Alert(alert) => {
                alert.by.viewer.iter().for_each(|viewer| self.parts.memory.meet(viewer));
                self.handle(Input::Alert(alert));
            }
            Inbound::Stream(news) => self.handle(Input::Stream(news)),
            Inbound::Record(event) => self.record(event),
            Inbound::Mended(part) => self.on_signal(Signal::Health(part, Ok(()))),
            Inbound::Malformed => self.malformed += 1,
            Inbound::Connected(part) => {
                self.parts
                    .sources
                    .channel()
                    .into_iter()
                    .for_each(|channel| self.parts.folder.belong_to(channel));
                self.record(Event::Connected { part });
            }
            Inbound::Trouble(part, why) => self.on_signal(Signal::Health(part, Err(why))),
            Inbound::End => self.chat_has_ended = true,
        }
    }

    pub fn forget(&mut self, person: Person) {
        self.parts.memory.unsee(&person);
        self.handle(Input::Forget(person));
        self.monitor.forget_replies();
    }

    fn report_malformed(&mut self) {
        if self.malformed > 0 {
            self.parts.journal.record(Event::Skipped { count: std::mem::take(&mut self.malformed) });
        }
    }

    pub fn handle(&mut self, input: Input) {
        // The monotonic clock stands still while a laptop sleeps, so only the wall clock can tell.
        if std::mem::replace(&mut self.last_seen, SystemTime::now()).elapsed().is_ok_and(|gap| gap > GAP) {
            self.handle(Input::Gap);
            self.parts.sources.reconnect();
        }
        let effects = self.director.handle(self.now(), input);
        // A flood of chat changes nothing on the stage, and should cost it nothing.
        let only_chat = matches!(
            effects[..],
            [Effect::Record(Event::Chat { .. })]
                | [Effect::Record(Event::Chat { .. }), Effect::MemoryEvent(_)]
        );
        effects.into_iter().for_each(|effect| self.carry_out(effect));
        if !only_chat {
            self.parts.stage.show(&self.director.on_air());
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        let parts = &mut self.parts;
        match effect {
            Effect::Ask { id, mut request, access } => {
                parts.toolbox.equip(&mut request, Some(id.turn), access, Instant::now());
                let task = tokio::spawn(ask(parts.models.clone(), id, request, parts.signals.clone()));
                self.requests.insert(id.turn, task.abort_handle()).inspect(AbortHandle::abort);
            }
            Effect::ReadAhead(mut request) => {
                parts.toolbox.equip(&mut request, None, ToolAccess::Everything, Instant::now());
                let models = parts.models.clone();
                tokio::spawn(async move { models.read_ahead(request).await });
            }
            Effect::RunTool(id, call) => self.run_tool(id, &call),
            Effect::Synthesise(turn, line) => {
                let speech = self.speeches.entry(turn).or_insert_with(|| {
                    let (speech, sound) = sync_mpsc::channel();
                    parts.audio.send(audio::Command::Load(turn, sound));
                    speech
                });
                parts.voice.say(turn, line, speech.clone());
            }
            Effect::FinishWriting(turn) => {
                self.requests.remove(&turn).inspect(AbortHandle::abort);
                self.speeches.remove(&turn);
                parts.toolbox.drop_draft(turn);
            }
            Effect::Judge(id, text) => drop(tokio::spawn(judge(
                parts.models.clone(),
                self.assets.content.prompts.clone(),
                id,
                text,
                parts.signals.clone(),
            ))),
            Effect::Allow(turn, count) => parts.audio.send(audio::Command::Allow(turn, count)),
            Effect::Air(turn) => parts.audio.send(audio::Command::Air(turn)),
            Effect::Cancel(turn) => {
                parts.audio.send(audio::Command::Stop(turn));
                self.carry_out(Effect::FinishWriting(turn));
            }
            Effect::EndAfter(turn, index) => parts.audio.send(audio::Command::EndAfter(turn, index)),
            Effect::Act(action) => parts.sources.act(action),
            Effect::Keep(mut state) => {
                state.leave_out(|viewer| parts.memory.is_opted_out(&viewer.id));
                parts.state_writer.keep(state);
            }
            Effect::Recall(turn, batch) => parts.memory.recall(turn, batch),
            Effect::Job(id, job) => self.start_job(id, job),
            Effect::CancelJobs => self.cancel_jobs(),
            Effect::MemoryEvent(memo) => parts.memory.record(memo),
            Effect::Stage(action) => self.stage(&action),
            Effect::Record(event) => self.record(event),
        }
    }
}
