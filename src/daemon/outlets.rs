//! The show's outputs: the stream (OBS or the built-in broadcast), its subtitles and report, and a VTube Studio model.
//! They follow the journal's events, and never call into the show.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow, bail, ensure};
use jiff::Timestamp;

use super::reloader::Active;
use super::status::{Outlet, StreamStatus};
use super::{Mode, Signal, Signals};
use crate::broadcast::obs::Obs;
use crate::broadcast::subtitles::Subtitles;
use crate::broadcast::vtube::Vtube;
use crate::broadcast::{Broadcast, Feed, Plan, Report, Reporter};
use crate::config::Config;
use crate::domain::{Event, Part};
use crate::journal::{JournalHandle, report};

/// Holds the current stream's start time. It survives a crash, so that the next run can write that stream's report.
const STREAM_SINCE: &str = "stream-since";

pub struct Outlets {
    feed: Feed,
    stage_url: String,
    is_live: bool,
    folder: PathBuf,
    journal: JournalHandle,
    signals: Signals,
    /// What the daemon's own broadcast would be, if the settings ask for one.
    plan: Option<Plan>,
    broadcast: Option<Broadcast>,
    obs: Option<Obs>,
    vtube: Option<Vtube>,
    subtitles: Option<Subtitles>,
    /// The tokens spent during the stream that is on.
    stream_tokens: Option<u64>,
    /// When the last stream began, until its report is ordered.
    unreported_since: Option<Timestamp>,
    tokens_today: u64,
}

impl Outlets {
    pub fn new(
        feed: Feed,
        url: &str,
        mode: &Mode,
        folder: &Path,
        journal: JournalHandle,
        signals: Signals,
    ) -> Self {
        let crashed = std::fs::read_to_string(folder.join(STREAM_SINCE)).ok();
        Self {
            feed,
            stage_url: format!("{url}/stage"),
            is_live: mode.is_live(),
            folder: folder.to_owned(),
            journal,
            signals,
            plan: None,
            broadcast: None,
            obs: None,
            vtube: None,
            subtitles: None,
            stream_tokens: None,
            unreported_since: crashed.and_then(|since| since.parse().ok()),
            tokens_today: 0,
        }
    }

    /// A running broadcast is restarted only if its own settings have changed.
    pub fn apply_settings(&mut self, config: &Config) {
        let settings = &config.settings;
        if self.obs.as_ref().is_none_or(|obs| obs.settings != settings.obs) {
            self.obs =
                settings.obs.url.as_ref().map(|_| Obs::start(&settings.obs, self.is_live, self.reporter()));
        }
        if self.vtube.as_ref().is_none_or(|vtube| vtube.settings != settings.vtube) {
            let start = |_| Vtube::start(&settings.vtube, &self.folder, &self.feed, self.reporter());
            self.vtube = settings.vtube.url.as_ref().map(start);
        }
        self.plan = Plan::of(config, self.is_live).ok().flatten().map(|plan| plan.filming(&self.stage_url));
        if let Some(old) = self.broadcast.take_if(|broadcast| Some(broadcast.plan()) != self.plan.as_ref()) {
            tokio::spawn(old.finish());
            self.start_broadcast();
        }
    }

    pub fn on_event(&mut self, event: &Event, active: &Active) {
        let stage = &active.assets.stage;
        let at_rest = || stage.attitudes().remove(0);
        let (caption, attitude, is_host) = match event {
            Event::Line { text, attitude, speaker, .. }
                if *speaker == active.config.settings.persona.name =>
            {
                (Some(text.clone()), attitude.clone(), true)
            }
            Event::Line { text, speaker, .. } => (Some(format!("{speaker}: {text}")), at_rest(), false),
            Event::Done { .. } | Event::Stream { on: false, .. } => (None, at_rest(), false),
            Event::Scene { name } => {
                if let (Some(obs), Some(scene)) = (&self.obs, stage.obs_scenes.get(name)) {
                    obs.switch_to(scene);
                }
                return;
            }
            _ => return,
        };
        if let Some(vtube) = &self.vtube {
            vtube.pose(&attitude.0, is_host);
        }
        if let Some(subtitles) = &mut self.subtitles
            && let Err(error) = subtitles.show(SystemTime::now(), caption.as_deref())
        {
            self.signals.health(Part::Recording, Err(anyhow!("cannot write the subtitles: {error}")));
        }
    }

    pub fn start_broadcast(&mut self) {
        if self.broadcast.is_none() {
            self.broadcast =
                self.plan.clone().map(|plan| Broadcast::start(plan, self.feed.clone(), self.reporter()));
        }
    }

    /// Ends the daemon's own broadcast. The returned task finishes once the recording is complete.
    pub fn stop_broadcast(&mut self) -> Option<tokio::task::JoinHandle<()>> {
        self.broadcast.take().map(|broadcast| tokio::spawn(broadcast.finish()))
    }

    /// Starts or stops the stream. If OBS is not connected yet, it gets the request when it connects.
    pub fn set_stream(&mut self, on: bool) {
        if on {
            self.start_broadcast();
        } else {
            self.stop_broadcast();
        }
        if let Some(obs) = self.streaming_obs() {
            obs.stream(on);
        }
    }

    /// Fails if an order to start or stop the stream would lead to nothing.
    pub fn check_reachable(&self) -> Result<()> {
        match self.streaming_obs() {
            Some(obs) => ensure!(obs.state().is_some(), "OBS cannot be reached; see its line under Health"),
            None if self.plan.is_some() => {}
            None if self.is_live => bail!("no way out is set; set obs.url, or broadcast.rtmp_url"),
            None => bail!("a rehearsal never streams; use `antenne run`, or set broadcast.record"),
        }
        Ok(())
    }

    /// `None` when neither OBS nor the built-in broadcast is set up.
    pub fn status(&self) -> Option<StreamStatus> {
        if let Some(obs) = self.streaming_obs() {
            return Some(StreamStatus { state: obs.state().unwrap_or_default(), outlet: Outlet::Obs });
        }
        let outlet = if self.plan.as_ref()?.streams() { Outlet::Rtmp } else { Outlet::File };
        Some(StreamStatus {
            state: self.broadcast.as_ref().map(Broadcast::state).unwrap_or_default(),
            outlet,
        })
    }

    /// Returns an event if the stream has just started or ended, whoever caused that. With no outlet set up, a
    /// scheduled evening counts as a stream.
    pub fn watch_stream(&mut self, tokens_today: u64, is_evening: bool, is_closing: bool) -> Option<Event> {
        let state = self.status().map(|status| status.state);
        let (on, live) = state.map_or((is_evening, is_evening), |state| (state.on, state.live));
        // The day's count starts again at midnight.
        let spent = tokens_today.checked_sub(self.tokens_today).unwrap_or(tokens_today);
        self.tokens_today = tokens_today;
        match self.stream_tokens.take() {
            None if live && !is_closing => {
                self.begin_stream(Duration::from_secs(state.map_or(0, |state| state.uptime_s)));
                Some(Event::Stream { on: true, tokens: 0 })
            }
            None => None,
            Some(tokens) if on && !is_closing => {
                self.stream_tokens = Some(tokens + spent);
                None
            }
            Some(tokens) => Some(Event::Stream { on: false, tokens: tokens + spent }),
        }
    }

    /// Orders the report of a stream that is over, or that a crash cut short. Its last event must be in the journal.
    pub fn report_last_stream(&mut self, keep_days: f64) {
        if self.stream_tokens.is_none()
            && let Some(since) = self.unreported_since.take()
        {
            self.subtitles = None;
            self.journal.write_report(&self.folder, since, keep_days);
            let _already_gone = std::fs::remove_file(self.folder.join(STREAM_SINCE));
        }
    }

    /// The subtitles go beside the recording, or else beside the report.
    pub fn begin_subtitles(&mut self, recording: Option<PathBuf>, start: SystemTime) {
        if recording.is_some() || self.subtitles.is_none() {
            let path = recording.or_else(|| report::path(&self.folder, Timestamp::now()).ok());
            self.subtitles = path.map(|path| Subtitles::new(path.with_extension("srt"), start));
        }
    }

    fn begin_stream(&mut self, uptime: Duration) {
        // Backdate the start, so that the report covers what was recorded while the stream was connecting.
        let since = Timestamp::now() - (uptime + Duration::from_secs(1));
        self.stream_tokens = Some(0);
        self.unreported_since = Some(since);
        let _no_report_after_a_crash = std::fs::write(self.folder.join(STREAM_SINCE), since.to_string());
        self.begin_subtitles(None, SystemTime::now() - uptime);
    }

    /// OBS, if it is what streams the show: the show is live, and the built-in broadcast does not stream.
    fn streaming_obs(&self) -> Option<&Obs> {
        if self.is_live && !self.plan.as_ref().is_some_and(Plan::streams) { self.obs.as_ref() } else { None }
    }

    fn reporter(&self) -> Reporter {
        let signals = self.signals.clone();
        Arc::new(move |report| match report {
            Report::Health(part, news) => signals.health(part, news),
            Report::Began(recording, at) => signals.send(Signal::BroadcastBegan { recording, at }),
        })
    }
}
