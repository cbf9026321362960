//! The show's loop: whatever happens becomes an input of the director's, and each effect becomes an adapter's work.

mod commands;
mod effects;
mod games;
mod gaps;
mod jobs;
mod loading;
mod notices;
mod other_voices;
mod salon;
mod schedule;
mod senses;
mod settings;
mod stream;
mod tools;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, mpsc as sync_mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{MissedTickBehavior, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use self::gaps::Gaps;
use self::other_voices::OtherVoices;
use self::schedule::Schedule;
use self::stream::StreamWatch;
use super::looking::Viewfinder;
use super::microphone::Microphone;
use super::monitor::Monitor;
use super::outlets::Outlets;
use super::reloader::{Active, ActiveSettings};
use super::remembering::Memory;
use super::reports::Reports;
use super::sources::Sources;
use super::state_writer::StateWriter;
use super::{DataFolder, Mode, Signal, Signals, messages};
use crate::audio::Audio;
use crate::control::Access;
use crate::director::{Director, Effect, GameInput, Hold, Input, SavedState};
use crate::domain::{Event, GameId, Inbound, ModelTraits, Moment, Part, Sound, TurnId};
use crate::journal::{self, Journal};
use crate::llm::Models;
use crate::notify::Watch;
use crate::salon::SalonSession;
use crate::stage::Stage;
use crate::tools::Toolbox;
use crate::voice::Voice;

/// How often the loop polls the things that send no signal: the wall clock, the stream's state, a server's model.
const HEARTBEAT: Duration = Duration::from_millis(500);
/// At the end, how long the loop waits for the speech to fade, for the memory, and for the files to close.
const FADE_TIMEOUT: Duration = Duration::from_millis(300);
const MEMORY_TIMEOUT: Duration = Duration::from_millis(700);
const CLOSE_TIMEOUT: Duration = Duration::from_millis(800);

/// The adapters, as start-up hands them over.
pub struct Parts {
    pub models: Arc<Models>,
    pub voice: Voice,
    pub audio: Audio,
    pub microphone: Microphone,
    pub toolbox: Toolbox,
    pub journal: Journal,
    pub state_writer: StateWriter,
    pub memory: Memory,
    pub stage: Stage,
    pub outlets: Outlets,
    pub reports: Reports,
    pub access: Access,
    pub sources: Sources,
    pub folder: DataFolder,
    pub signals: Signals,
}

enum Phase {
    /// The voice and the model are loading. These events wait, so that a run's journal starts with `ready`.
    Starting(Vec<Event>),
    Running,
    /// There will be no more chat. The loop ends once the host has finished speaking.
    Finishing,
    Failed(anyhow::Error),
}

pub struct Runner {
    director: Director,
    parts: Parts,
    phase: Phase,
    mode: Mode,
    address: SocketAddr,
    settings: ActiveSettings,
    /// The last value of `settings` that the parts were given.
    active: Arc<Active>,
    /// The traits that were last sent to the director.
    model_traits: Option<ModelTraits>,
    /// The task that follows the health of the model's server.
    watching: Option<AbortHandle>,
    /// What the voice says of itself, since the voice lives on a thread of its own.
    voice_name: Option<String>,
    voice_warning: Option<String>,
    started: Instant,
    /// A random number, by which a page can tell that the program has been restarted.
    run: u32,
    gaps: Gaps,
    /// Each turn's request to the model, or its tool call.
    requests: HashMap<TurnId, AbortHandle>,
    /// The sender of each unfinished speech's audio. Dropping it tells the mixer that no more will come.
    speeches: HashMap<TurnId, sync_mpsc::Sender<Sound>>,
    /// Each game's request for a move.
    moves: HashMap<GameId, AbortHandle>,
    jobs: JoinSet<()>,
    other_voices: OtherVoices,
    salon: SalonSession,
    schedule: Schedule,
    monitor: Monitor,
    watch: Watch,
    /// Whether the stream was live at the last heartbeat.
    was_live: bool,
    /// Whether Twitch last said that it is live, and nobody has asked to stop it since.
    is_online: bool,
    /// Chat lines that could not be read, since they were last recorded.
    malformed: u64,
    tracks_started: u64,
    stream: StreamWatch,
    viewfinder: Option<Arc<Viewfinder>>,
    /// All is ready for the show but the hearing models.
    waits_for_hearing: bool,
}

impl Runner {
    pub fn new(parts: Parts, settings: ActiveSettings, mode: Mode, address: SocketAddr) -> Self {
        let active = settings.borrow().clone();
        let folder = parts.folder.path();
        let chronicle = if let Mode::Salon { out, .. } = &mode { out.clone() } else { None };
        Self {
            director: Director::new(active.rules.clone(), journal::last_turn(folder), fastrand::u64(..)),
            salon: SalonSession::new(folder, chronicle),
            monitor: Monitor::new(&mode),
            watch: Watch::default(),
            was_live: false,
            is_online: false,
            parts,
            phase: Phase::Starting(Vec::new()),
            mode,
            address,
            settings,
            active,
            model_traits: None,
            watching: None,
            voice_name: None,
            voice_warning: None,
            started: Instant::now(),
            run: fastrand::u32(..),
            gaps: Gaps::new(),
            requests: HashMap::new(),
            speeches: HashMap::new(),
            moves: HashMap::new(),
            jobs: JoinSet::new(),
            other_voices: OtherVoices::default(),
            schedule: Schedule::default(),
            malformed: 0,
            tracks_started: 0,
            stream: StreamWatch::default(),
            viewfinder: None,
            waits_for_hearing: false,
        }
    }

    pub async fn run(
        mut self,
        saved: SavedState,
        mut signals: mpsc::UnboundedReceiver<Signal>,
        mut inbound: mpsc::Receiver<Inbound>,
        stop: &CancellationToken,
    ) -> Result<()> {
        // With no hold, the first input would begin a new evening before the saved one is back.
        self.handle(Input::Hold(Hold::Starting));
        self.tell_the_time();
        // The schedule's hold saves the state, so the state must be back before it.
        self.handle(Input::Restore(saved));
        self.follow_senses();
        self.report_on_scenes();
        if self.mode.is_live() && self.active.config.settings.schedule.is_set() {
            self.handle(Input::Hold(Hold::Schedule));
        }
        let mut heartbeat = tokio::time::interval(HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Skip);
        while !self.is_over() {
            let deadline = self.director.deadline().map(|at| self.started + at.since(Moment::START));
            tokio::select! {
                biased;
                () = stop.cancelled() => break,
                Ok(()) = self.settings.changed() => self.apply_settings(),
                Some(signal) = signals.recv() => self.on_signal(signal),
                _ = heartbeat.tick() => self.on_heartbeat(),
                Some(news) = inbound.recv() => self.on_inbound(news),
                () = sleep_until(deadline.unwrap_or(self.started).into()), if deadline.is_some() => self.handle(Input::Tick),
            }
        }
        let outcome = match std::mem::replace(&mut self.phase, Phase::Finishing) {
            Phase::Failed(error) => Err(error),
            Phase::Starting(_) => Ok(()),
            Phase::Running | Phase::Finishing => self.salon_outcome(),
        };
        self.close(signals).await;
        outcome
    }

    fn is_over(&self) -> bool {
        match self.phase {
            Phase::Starting(_) | Phase::Running => false,
            Phase::Finishing => self.director.is_quiet() && !self.salon.is_watched(),
            Phase::Failed(_) => true,
        }
    }

    fn is_starting(&self) -> bool {
        matches!(self.phase, Phase::Starting(_))
    }

    async fn close(mut self, mut signals: mpsc::UnboundedReceiver<Signal>) {
        self.parts.microphone.stop_listening();
        self.handle(Input::Hold(Hold::Shutdown));
        let fade_out = async {
            while self.director.is_on_air()
                && let Some(signal) = signals.recv().await
            {
                self.on_signal(signal);
            }
        };
        let _late = timeout(FADE_TIMEOUT, fade_out).await;
        self.record_malformed();
        self.watch_stream(true);
        let Parts { audio, journal, state_writer, memory, mut outlets, .. } = self.parts;
        let broadcast = outlets.stop_broadcast();
        // An erasure in progress waits on this loop and the journal, so drop the signals first and the journal last.
        drop(signals);
        let _late = timeout(MEMORY_TIMEOUT, memory.writer.run(|_, _| Ok(()))).await;
        let closing = [
            tokio::task::spawn_blocking(|| audio.stop()),
            tokio::task::spawn_blocking(|| journal.close()),
            tokio::task::spawn_blocking(|| state_writer.close()),
        ];
        let _late = timeout(CLOSE_TIMEOUT, futures_util::future::join_all(closing)).await;
        if let Some(broadcast) = broadcast {
            let _crashed = broadcast.await;
        }
    }

    fn on_signal(&mut self, signal: Signal) {
        match signal {
            Signal::Input(input) => {
                self.draft_tool_result(&input);
                self.handle(input);
            }
            Signal::Record(event) => self.record(event),
            Signal::Health(part, news) => self.note_health(part, news),
            Signal::Command(command, reply) => messages::answer(reply, self.on_command(command)),
            Signal::Query(query) => self.on_query(query),
            Signal::Loaded(Ok(models)) => self.on_loaded(models),
            Signal::Loaded(Err(error)) => self.phase = Phase::Failed(error),
            Signal::HearingLoaded(models) => self.on_hearing_loaded(models),
            Signal::Ready if self.is_starting() && self.parts.microphone.is_loading => {
                self.waits_for_hearing = true
            }
            Signal::Ready => {
                if let Err(error) = self.begin_show() {
                    self.phase = Phase::Failed(error);
                }
            }
            Signal::NewVoice(voice) => self.replace_voice(voice),
            Signal::NewModels(models) => self.replace_models(models),
            Signal::TrackEnding { track, serial } => self.choose_next_track(track, serial),
            Signal::NextTrack { track, after_serial } => self.play_next_track(track, after_serial),
            Signal::BroadcastBegan { recording, at } => {
                if let Some(file) = &recording {
                    self.record_recording(file, at, false);
                }
                self.parts.outlets.begin_subtitles(recording, at);
            }
            Signal::ObsRecords { file, since } => self.record_recording(&file, since, true),
            Signal::Forget { person, saved } => {
                self.parts.memory.forget_sightings(&person);
                self.handle(Input::Forget(person));
                self.monitor.forget_replies();
                self.parts.state_writer.when_written(saved);
            }
        }
    }

    fn on_inbound(&mut self, inbound: Inbound) {
        match inbound {
            Inbound::Chat(mut message) => {
                self.look_for_a_gap();
                self.gaps.date(&mut message);
                self.parts.memory.meet(&message.viewer);
                self.handle(Input::Chat(message));
            }
            Inbound::Alert(alert) => {
                if let Some(viewer) = &alert.by.viewer {
                    self.parts.memory.meet(viewer);
                }
                self.handle(Input::Alert(alert));
            }
            Inbound::Moderation(moderation) => self.handle(Input::Moderation(moderation)),
            Inbound::Happening(happening) => self.handle(Input::Happening(happening)),
            Inbound::Game(game, news) => self.handle(Input::Game(GameInput::News(game, news))),
            Inbound::Stream(news) => {
                self.follow_twitchs_stream(&news);
                self.note_twitchs_uptime(&news);
                self.handle(Input::Stream(news));
            }
            Inbound::Record(event) => self.record(event),
            Inbound::Malformed => self.malformed += 1,
            Inbound::Connected(part) => {
                if let Some(channel) = self.parts.sources.channel().filter(|_| part != Part::Youtube) {
                    self.parts.folder.belong_to(channel);
                }
                self.record(Event::Connected { part });
            }
            Inbound::Fault(part, why) => self.note_health(part, Err(why)),
            Inbound::Recovered(part) => self.note_health(part, Ok(())),
            Inbound::End => self.phase = Phase::Finishing,
        }
    }

    fn on_heartbeat(&mut self) {
        self.tell_the_time();
        if !self.is_starting() {
            self.record_malformed();
            self.follow_model_traits();
            self.follow_schedule();
            self.watch_stream(false);
            self.watch_for_a_drop();
            self.send_notices();
            if self.gaps.should_reconnect() {
                self.parts.sources.reconnect();
            }
        }
        self.handle(Input::Tick);
    }

    fn look_for_a_gap(&mut self) {
        if self.gaps.note_input() && !self.is_starting() {
            self.handle(Input::Gap);
        }
    }

    fn handle(&mut self, input: Input) {
        self.look_for_a_gap();
        let effects = self.director.handle(self.now(), input);
        // Skip the stage update for an input that only records chat, so that a flood stays cheap.
        let only_chat = matches!(
            effects[..],
            [Effect::Record(Event::Chat { .. })] | [Effect::Record(Event::Chat { .. }), Effect::Remember(_)]
        );
        for effect in effects {
            self.carry_out(effect);
        }
        if !only_chat {
            self.parts.microphone.link.set_gates(self.director.is_muted(), self.director.is_mic_open());
            let on_air = self.director.on_air();
            if let Some((left @ 2.., _)) = on_air.panel.as_ref().and_then(|panel| panel.countdown) {
                self.parts
                    .sources
                    .expect_votes(Duration::from_secs(left) + self.active.rules.shows.stream_delay);
            }
            self.parts.stage.show(&on_air);
        }
    }

    fn note_health(&mut self, part: Part, news: Result<(), String>) {
        if let Some(event) = self.monitor.news(part, news) {
            let is_model_back = event == Event::Recovered { part: Part::Model };
            self.record(event);
            if is_model_back {
                self.handle(Input::NewModel);
            }
        }
    }

    fn record(&mut self, event: Event) {
        self.monitor.observe(&event);
        self.watch.observe(&event);
        self.parts.sources.games.on_event(&event);
        if let Phase::Starting(waiting) = &mut self.phase {
            waiting.push(event);
        } else {
            self.parts.outlets.on_event(&event, &self.active);
            self.parts.reports.on_event(&event);
            self.parts.journal.record(event);
        }
    }

    fn record_malformed(&mut self) {
        if self.malformed > 0 {
            self.parts.journal.record(Event::Skipped { count: std::mem::take(&mut self.malformed) });
        }
    }

    fn now(&self) -> Moment {
        Moment::START + self.started.elapsed()
    }
}
