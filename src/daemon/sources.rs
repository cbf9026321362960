//! Where chat, alerts and games come from in each mode.

use std::path::PathBuf;
use std::time::Duration;

use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::Instant;

use super::{DataFolder, Mode, Signals, rehearsal};
use crate::config::{Config, Settings, UsageError, YoutubeSettings};
use crate::domain::{Inbound, Part, PlatformAction};
use crate::events::EventServer;
use crate::games::GameServer;
use crate::script::Cleared;
use crate::twitch::Live;
use crate::twitch::replay::Log;
use crate::youtube::{Youtube, YoutubeStatus};

const INBOUND_CAPACITY: usize = 1024;
const ACTIONS_CAPACITY: usize = 16;
/// Time for YouTube to answer, and for a countdown that is rounded up to the second.
const LAST_CALL_LEAD: Duration = Duration::from_secs(2);

pub struct Sources {
    inbound: mpsc::Sender<Inbound>,
    signals: Signals,
    /// A replay's log is opened before the models load, so that a wrong file is refused at once.
    log: Option<(Log, f64)>,
    live: Option<Live>,
    /// Only a live show acts on Twitch.
    actions: Option<mpsc::Sender<Cleared<PlatformAction>>>,
    tasks: JoinSet<()>,
    reads_terminal: bool,
    pub games: GameServer,
    events: EventServer,
    /// Only a live show reads YouTube.
    youtube: Option<YoutubeChat>,
}

struct YoutubeChat {
    settings: YoutubeSettings,
    folder: PathBuf,
    status: watch::Sender<YoutubeStatus>,
    /// When to look once more, for the votes of a countdown.
    last_call: watch::Sender<Instant>,
    /// `None` until the show has begun. Dropping it stops the reading.
    task: Option<JoinSet<()>>,
}

impl Sources {
    pub fn prepare(
        mode: &Mode,
        config: &Config,
        folder: &DataFolder,
        signals: Signals,
    ) -> Result<(Self, mpsc::Receiver<Inbound>), UsageError> {
        let (inbound, heard) = mpsc::channel(INBOUND_CAPACITY);
        let mut sources = Self {
            games: GameServer::new(inbound.clone()),
            events: EventServer::new(inbound.clone()),
            youtube: None,
            inbound,
            signals,
            log: None,
            live: None,
            actions: None,
            tasks: JoinSet::new(),
            reads_terminal: true,
        };
        match mode {
            Mode::Rehearsal => {}
            Mode::Salon { .. } => sources.reads_terminal = false,
            Mode::Live { channel } => sources.prepare_live(channel.as_deref(), &config.settings, folder),
            Mode::Replay { file, speed } => {
                let log = Log::open(file)
                    .map_err(|error| UsageError(format!("cannot replay {}: {error}", file.display())))?;
                sources.log = Some((log, *speed));
            }
        }
        sources.apply_settings(&config.settings);
        Ok((sources, heard))
    }

    fn prepare_live(&mut self, channel: Option<&str>, settings: &Settings, folder: &DataFolder) {
        let folder = folder.path().to_owned();
        self.reads_terminal = false;
        self.live = channel.map(|channel| Live {
            settings: settings.clone(),
            channel: channel.to_owned(),
            folder: folder.clone(),
            inbound: self.inbound.clone(),
        });
        let settings = settings.youtube.clone();
        self.youtube = Some(YoutubeChat {
            settings,
            folder,
            status: watch::Sender::default(),
            last_call: watch::Sender::new(Instant::now()),
            task: None,
        });
    }

    /// `/game` and `/events`.
    pub fn routes(&self) -> axum::Router {
        self.games.routes().merge(self.events.routes())
    }

    pub fn start(&mut self) {
        self.read_youtube();
        let inbound = self.inbound.clone();
        let signals = self.signals.clone();
        match self.log.take() {
            Some((log, speed)) => {
                std::thread::spawn(move || log.play(speed, &inbound));
            }
            None if self.live.is_some() => self.reconnect(),
            None if !self.reads_terminal => {}
            None => {
                tracing::info!("{}", rehearsal::HELP);
                std::thread::spawn(move || rehearsal::read_terminal(&inbound, &signals));
            }
        }
    }

    /// Opens new connections to Twitch. After a system sleep, the old sockets would take half a minute to time out.
    pub fn reconnect(&mut self) {
        let Some(live) = self.live.clone() else { return };
        let signals = self.signals.clone();
        let (actions, to_do) = mpsc::channel(ACTIONS_CAPACITY);
        self.actions = Some(actions);
        // Dropping the old set ends the old connection.
        self.tasks = JoinSet::new();
        self.tasks.spawn(async move { signals.health(Part::Chat, live.run(to_do).await) });
    }

    fn read_youtube(&mut self) {
        let Some(YoutubeChat { settings, folder, status, last_call, task }) = &mut self.youtube else {
            return;
        };
        let task = task.insert(JoinSet::new());
        status.send_replace(YoutubeStatus::default());
        match settings.is_set().then(|| Youtube::new(settings, folder)) {
            Some(Ok(youtube)) => {
                drop(task.spawn(youtube.run(self.inbound.clone(), status.clone(), last_call.subscribe())))
            }
            Some(Err(error)) => self.signals.health(Part::Youtube, Err(error)),
            None => {}
        }
    }

    /// Reconnects only where what is asked of a platform has changed.
    pub fn apply_settings(&mut self, settings: &Settings) {
        self.games.apply_settings(settings);
        self.events.apply_settings(settings);
        if let Some(youtube) = self.youtube.as_mut().filter(|youtube| youtube.settings != settings.youtube) {
            youtube.settings = settings.youtube.clone();
            if youtube.task.is_some() {
                self.read_youtube();
            }
        }
        if let Some(live) = self.live.as_mut().filter(|live| !live.suits(settings)) {
            live.settings = settings.clone();
            // Before `start` there is no connection to replace.
            if self.actions.is_some() {
                self.reconnect();
            }
        }
    }

    pub fn act(&self, action: Cleared<PlatformAction>) {
        let _no_login = self.actions.as_ref().map(|actions| actions.try_send(action));
    }

    /// A quiet YouTube chat is read less often than a vote lasts, so it is read once more just before one closes.
    pub fn expect_votes(&self, closing_in: Duration) {
        if let Some(youtube) = &self.youtube {
            youtube.last_call.send_replace(Instant::now() + closing_in.saturating_sub(LAST_CALL_LEAD));
        }
    }

    /// `None` until YouTube has been asked something.
    pub fn youtube_status(&self) -> Option<YoutubeStatus> {
        Some(self.youtube.as_ref()?.status.borrow().clone()).filter(|status| status.quota > 0)
    }

    pub fn channel(&self) -> Option<&str> {
        self.live.as_ref().map(|live| live.channel.as_str())
    }
}
