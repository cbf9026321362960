//! Where chat comes from in each mode.

use tokio::sync::mpsc;
use tokio::task::JoinSet;

use super::{DataFolder, Mode, Signals, rehearsal};
use crate::config::{Config, Settings, UsageError};
use crate::domain::{Inbound, Part, PlatformAction};
use crate::script::Cleared;
use crate::twitch::replay::Log;
use crate::twitch::{Grant, Live};

const INBOUND_CAPACITY: usize = 1024;
const ACTIONS_CAPACITY: usize = 16;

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
            Mode::Live { channel } => {
                let settings = config.settings.clone();
                let folder = folder.path().to_owned();
                if settings.twitch.only_when_online && matches!(Grant::load(&folder), Ok(None)) {
                    return Err(UsageError("twitch.only_when_online needs a login, to know when the stream is live; run `antenne login`".to_owned()));
                }
                sources.live = Some(Live {
                    settings,
                    channel: channel.clone(),
                    folder,
                    inbound: sources.inbound.clone(),
                });
            }
            Mode::Replay { file, speed } => {
                let log = Log::open(file)
                    .map_err(|error| UsageError(format!("cannot replay {}: {error}", file.display())))?;
                sources.log = Some((log, *speed));
            }
        }
        Ok((sources, heard))
    }

    pub fn start(&mut self) {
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

    /// Reconnects only if what is asked of Twitch has changed.
    pub fn apply_settings(&mut self, settings: &Settings) {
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

    pub fn channel(&self) -> Option<&str> {
        self.live.as_ref().map(|live| live.channel.as_str())
    }
}
