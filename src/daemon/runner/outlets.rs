//! Where the show goes out: the stream, by whichever way is set up, its subtitles, and a VTube Studio model.

use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Result, bail, ensure};
use jiff::Timestamp;
use serde_json::{Value, json};

use super::Runner;
use crate::broadcast::obs::Obs;
use crate::broadcast::subtitles::Subtitles;
use crate::broadcast::vtube::Vtube;
use crate::broadcast::{Broadcast, Feed, Plan, Report, Reporter, StreamState};
use crate::daemon::Signal;
use crate::domain::{Event, Part};
use crate::journal::report;

#[derive(Default)]
pub struct Outlets {
    feed: Feed,
    stage_url: String,
    plan: Option<Plan>,
    pub(super) broadcast: Option<Broadcast>,
    obs: Option<Obs>,
    vtube: Option<Vtube>,
    subtitles: Option<Subtitles>,
    /// When the stream began, and the tokens spent since.
    stream: Option<(Timestamp, u64)>,
    tokens_today: u64,
}

impl Outlets {
    pub fn new(feed: Feed, stage_url: String) -> Self {
        Self { feed, stage_url, ..Self::default() }
    }

    /// OBS streams unless antenne does so itself.
    fn streaming_obs(&self) -> Option<&Obs> {
        self.obs.as_ref().filter(|_| !self.plan.as_ref().is_some_and(Plan::streams))
    }
}

impl Runner {
    fn outlet_reporter(&self) -> Reporter {
        let signals = self.parts.signals.clone();
        Arc::new(move |report| match report {
            Report::Health(part, news) => signals.health(part, news),
            Report::Began(recording, start) => {
                signals.send(Signal::Visit(Box::new(move |runner| runner.begin_subtitles(recording, start))))
            }
        })
    }

    /// Beside the recording, or else beside the report.
    fn begin_subtitles(&mut self, recording: Option<std::path::PathBuf>, start: SystemTime) {
        recording.iter().for_each(|file| self.record(Event::Recording { file: file.display().to_string() }));
        if recording.is_some() || self.parts.outlets.subtitles.is_none() {
            let path = recording.or_else(|| report::path(self.parts.folder.path(), Timestamp::now()).ok());
            self.parts.outlets.subtitles = path.map(|path| Subtitles::new(path.with_extension("srt"), start));
        }
    }

    /// The file that says since when a stream has been on. After a crash it is still there.
    fn open_stream(&self) -> std::path::PathBuf {
        self.parts.folder.path().join("stream-since")
    }

    pub(super) fn report_crashed_stream(&self) {
        let since = std::fs::read_to_string(self.open_stream()).ok().and_then(|since| since.parse().ok());
        since.into_iter().for_each(|since| {
            self.parts.journal.handle().write_report(
                self.parts.folder.path(),
                since,
                self.config.settings.memory.keep_days,
            )
        });
        let _there_was_none = std::fs::remove_file(self.open_stream());
    }

    /// Follows the settings. A stream that is on is started again only if its own settings have changed.
    pub(super) fn connect_outlets(&mut self) {
        let (report, live, settings) = (self.outlet_reporter(), self.mode.is_live(), &self.config.settings);
        let outlets = &mut self.parts.outlets;
        outlets.obs =
            outlets.obs.take().filter(|obs| obs.settings == settings.obs).or_else(|| {
                settings.obs.url.as_ref().map(|_| Obs::start(&settings.obs, live, report.clone()))
            });
        let vtube = || {
            settings.vtube.url.as_ref().map(|_| {
                Vtube::start(&settings.vtube, self.parts.folder.path(), &outlets.feed, report.clone())
            })
        };
        outlets.vtube = outlets.vtube.take().filter(|vtube| vtube.settings == settings.vtube).or_else(vtube);
        outlets.plan =
            Plan::of(&self.config, live).ok().flatten().map(|plan| plan.filming(&outlets.stage_url));
        if let Some(old) =
            outlets.broadcast.take_if(|broadcast| Some(broadcast.plan()) != outlets.plan.as_ref())
        {
            tokio::spawn(old.finish());
            self.set_broadcast(true);
        }
    }

    pub(super) fn set_broadcast(&mut self, on: bool) {
        let (report, outlets) = (self.outlet_reporter(), &mut self.parts.outlets);
        if let Some(old) = outlets.broadcast.take_if(|_| !on) {
            tokio::spawn(old.finish());
            [Part::Ingest, Part::Encoder, Part::Camera]
                .into_iter()
                .for_each(|part| self.monitor.retire(part));
        }
        if on && outlets.broadcast.is_none() {
            outlets.broadcast =
                outlets.plan.clone().map(|plan| Broadcast::start(plan, outlets.feed.clone(), report));
        }
    }

    /// An OBS that is not there yet gets the order when it comes.
    pub fn set_stream(&mut self, on: bool) {
        self.set_broadcast(on);
        self.parts
            .outlets
            .streaming_obs()
            .filter(|_| self.mode.is_live())
            .into_iter()
            .for_each(|obs| obs.stream(on));
    }

    pub fn order_stream(&mut self, on: bool) -> Result<()> {
        match (self.stream_state(), self.parts.outlets.streaming_obs()) {
            (None, _) if !self.mode.is_live() => {
                bail!("a rehearsal never streams; use `antenne run`, or set broadcast.record")
            }
            (None, _) => bail!("no way out is set; set obs.url, or broadcast.rtmp_url"),
            (Some(("obs", _)), Some(obs)) => {
                ensure!(obs.state().is_some(), "OBS cannot be reached; see its line under Health")
            }
            _ => {}
        }
        self.set_stream(on);
        Ok(())
    }

    /// `None` when there is no way out.
    pub fn stream_state(&self) -> Option<(&'static str, StreamState)> {
        let outlets = &self.parts.outlets;
        let own = outlets.broadcast.as_ref().map(Broadcast::state).unwrap_or_default();
        match outlets.streaming_obs().filter(|_| self.mode.is_live()) {
            Some(obs) => Some(("obs", obs.state().unwrap_or_default())),
            None => outlets.plan.as_ref().map(|plan| (if plan.streams() { "rtmp" } else { "file" }, own)),
        }
    }

    pub(super) fn stream_status(&self) -> Value {
        self.stream_state().map_or(Value::Null, |(outlet, state)| {
            let mut status = json!(state);
            status["outlet"] = outlet.into();
            status
        })
    }

    /// Notes the start and the end of a stream, whoever caused them. An evening with no way out counts as one.
    pub(super) fn watch_stream(&mut self, closing: bool) {
        let (state, today) =
            (self.stream_state().map(|(_, state)| state), self.parts.models.tokens_today().0);
        let (on, live) = state.map_or((self.evening, self.evening), |state| (state.on, state.live));
        let outlets = &mut self.parts.outlets;
        // The day's count starts again at midnight.
        let spent = today.checked_sub(std::mem::replace(&mut outlets.tokens_today, today)).unwrap_or(today);
        match &mut outlets.stream {
            None if live && !closing => {
                let now = Timestamp::now();
                // What was said while it was connecting is in the recording, so it is in the report.
                let since = now - std::time::Duration::from_secs(state.map_or(0, |state| state.uptime_s) + 1);
                outlets.stream = Some((since, 0));
                let _no_report_after_a_crash = std::fs::write(self.open_stream(), since.to_string());
                self.begin_subtitles(
                    None,
                    SystemTime::now()
                        - std::time::Duration::from_secs(state.map_or(0, |state| state.uptime_s)),
                );
                self.record(Event::Stream { on: true, tokens: 0 });
            }
            Some((_, tokens)) if on && !closing => *tokens += spent,
            Some((since, tokens)) => {
                let (since, tokens) = (*since, *tokens + spent);
                self.record(Event::Stream { on: false, tokens });
                (self.parts.outlets.stream, self.parts.outlets.subtitles) = (None, None);
                self.parts.journal.handle().write_report(
                    self.parts.folder.path(),
                    since,
                    self.config.settings.memory.keep_days,
                );
                let _there_was_none = std::fs::remove_file(self.open_stream());
            }
            None => {}
        }
    }

    pub(super) fn tell_outlets(&mut self, event: &Event) {
        let (outlets, stage_assets) = (&mut self.parts.outlets, &self.assets.stage_assets);
        let is_host =
            matches!(event, Event::Line { speaker, .. } if *speaker == self.config.settings.persona.name);
        let (caption, attitude) = match event {
            Event::Line { text, attitude, .. } if is_host => (Some(text.clone()), attitude.clone()),
            Event::Line { text, speaker, .. } => {
                (Some(format!("{speaker}: {text}")), stage_assets.attitudes().remove(0))
            }
            Event::Done { .. } | Event::Stream { on: false, .. } => {
                (None, stage_assets.attitudes().remove(0))
            }
            Event::Scene { name } => {
                return outlets
                    .obs
                    .iter()
                    .zip(stage_assets.obs_scenes.get(name))
                    .for_each(|(obs, scene)| obs.switch_to(scene));
            }
            _ => return,
        };
        outlets.vtube.iter().for_each(|vtube| vtube.pose(&attitude.0, is_host));
        if let Some(Err(error)) =
            outlets.subtitles.as_mut().map(|subtitles| subtitles.show(SystemTime::now(), caption.as_deref()))
        {
            self.parts
                .signals
                .health(Part::Recording, Err(anyhow::anyhow!("cannot write the subtitles: {error}")));
        }
    }
}
