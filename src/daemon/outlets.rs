//! The show's outputs: the stream (OBS or the built-in broadcast), its subtitles, and a VTube Studio model.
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
use crate::journal::report;

pub struct Outlets {
    feed: Feed,
    stage_url: String,
    is_live: bool,
    folder: PathBuf,
    signals: Signals,
    /// What the daemon's own broadcast would be, if the settings ask for one.
    plan: Option<Plan>,
    broadcast: Option<Broadcast>,
    obs: Option<Obs>,
    vtube: Option<Vtube>,
    subtitles: Option<Subtitles>,
    /// When the stream that is on began, and the tokens spent during it.
    stream: Option<(Timestamp, u64)>,
}

impl Outlets {
    pub fn new(feed: Feed, url: &str, mode: &Mode, folder: &Path, signals: Signals) -> Self {
        Self {
            feed,
            stage_url: format!("{url}/stage"),
            is_live: mode.is_live(),
            folder: folder.to_owned(),
            signals,
            plan: None,
            broadcast: None,
            obs: None,
            vtube: None,
            subtitles: None,
            stream: None,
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
        let at_rest = || stage.attitudes.clone().remove(0);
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
        if matches!(event, Event::Stream { on: false, .. }) {
            self.subtitles = None;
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
    pub fn watch_stream(&mut self, tokens_spent: u64, is_evening: bool, is_closing: bool) -> Option<Event> {
        let state = self.status().map(|status| status.state);
        let (on, live) = state.map_or((is_evening, is_evening), |state| (state.on, state.live));
        match self.stream.take() {
            None if live && !is_closing => {
                self.begin_stream(Duration::from_secs(state.map_or(0, |state| state.uptime_s)));
                Some(Event::Stream { on: true, tokens: 0 })
            }
            None => None,
            Some((since, tokens)) if on && !is_closing => {
                self.stream = Some((since, tokens + tokens_spent));
                None
            }
            Some((_, tokens)) => Some(Event::Stream { on: false, tokens: tokens + tokens_spent }),
        }
    }

    pub fn live_since(&self) -> Option<Timestamp> {
        self.stream.map(|(since, _)| since)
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
        self.stream = Some((since, 0));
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
            Report::ObsRecords(file, since) => signals.send(Signal::ObsRecords { file, since }),
        })
    }
}
