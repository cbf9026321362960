//! The ways to run the daemon, and what each one asks of the settings and changes in them.

use std::path::PathBuf;

use super::{Assets, DataFolder};
use crate::config::{Config, Seconds, UsageError};
use crate::domain::Language;
use crate::domain::salon::Opening;
use crate::twitch::Grant;
use crate::youtube::Youtube;

/// The most lines that a salon runs for when `--turns` is not given.
const LONGEST_SALON: usize = 200;
/// With `--turns`, perhaps nobody is there, so a lesson waits no longer than this for questions.
const UNATTENDED_QUESTIONS_S: f64 = 20.0;

/// Where the chat comes from.
#[derive(Clone, Debug)]
pub enum Mode {
    Rehearsal,
    /// With no Twitch channel, the chat is YouTube's or comes through `/events`.
    Live {
        channel: Option<String>,
    },
    Replay {
        file: PathBuf,
        speed: f64,
    },
    Salon {
        /// With none, the page convenes it.
        opening: Option<Opening>,
        turns: Option<usize>,
        out: Option<PathBuf>,
        language: Option<Language>,
    },
}

impl Mode {
    /// A live show on `channel`, or else on the channel of the settings or of the login.
    pub fn live(config: &Config, channel: Option<String>, folder: &DataFolder) -> Result<Self, UsageError> {
        let settings = &config.settings;
        let own = || Some(Grant::load(folder.path()).ok()??.login);
        let channel = channel.or(settings.twitch.channel.clone()).or_else(own);
        if channel.is_none() && !settings.youtube.is_set() && !settings.events.enabled {
            let why = "which channel? Give --channel NAME, or set twitch.channel or youtube.channel in the settings";
            return Err(UsageError(why.to_owned()));
        }
        Ok(Self::Live { channel })
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Rehearsal => "rehearsal",
            Self::Live { .. } => "live",
            Self::Replay { .. } => "replay",
            Self::Salon { .. } => "salon",
        }
    }

    pub(super) fn is_salon(&self) -> bool {
        matches!(self, Self::Salon { .. })
    }

    pub(super) fn is_live(&self) -> bool {
        matches!(self, Self::Live { .. })
    }

    pub(super) fn channel(&self) -> Option<&str> {
        if let Self::Live { channel } = self { channel.as_deref() } else { None }
    }

    /// Fails if the settings ask for something that this mode cannot do.
    pub(super) fn check(&self, config: &Config) -> Result<(), UsageError> {
        if !config.settings.persona.language.is_hosted && !self.is_salon() {
            return Err(UsageError(format!(
                "the host speaks {}; that persona.language is for `antenne salon` only",
                Language::hosted_codes()
            )));
        }
        crate::broadcast::Plan::of(config, self.is_live()).map(drop)
    }

    /// Fails if this mode cannot start with these settings on this folder.
    pub(super) fn check_start(&self, config: &Config, folder: &DataFolder) -> Result<(), UsageError> {
        let settings = &config.settings;
        match self.channel() {
            Some(channel) => {
                folder.check_channel(channel)?;
                if settings.twitch.only_when_online && matches!(Grant::load(folder.path()), Ok(None)) {
                    let why = "twitch.only_when_online needs a login, to know when the stream is live; run `antenne login`";
                    return Err(UsageError(why.to_owned()));
                }
            }
            // Beside Twitch, a missing key is only a fault. Alone, it would leave no chat at all.
            None if self.is_live() && settings.youtube.is_set() => {
                Youtube::new(&settings.youtube, folder.path())
                    .map_err(|error| UsageError(format!("{error:#}")))?;
            }
            None => {}
        }
        self.check(config)
    }

    /// Whether the operator works from the pages, and so may never see the terminal.
    pub(super) fn opens_a_page(&self, config: &Config) -> bool {
        matches!(self, Self::Rehearsal) && (config.settings.server.open_browser || config.is_new())
    }

    /// `antenne salon` has no host, so nobody follows a running order.
    pub(super) fn read_assets(&self, config: &Config) -> Result<Assets, UsageError> {
        let mut assets = Assets::read(config)?;
        if self.is_salon() {
            assets.content.running_order.clear();
            assets.content.has_knowledge = false;
        }
        Ok(assets)
    }

    /// The settings as this mode uses them.
    pub(super) fn adjust(&self, mut config: Config) -> Config {
        match self {
            Self::Rehearsal => config.settings.pacing.pause_s = Seconds(0.0),
            Self::Live { channel } => config.settings.twitch.channel = channel.clone(),
            Self::Replay { .. } => {}
            Self::Salon { turns, language, .. } => {
                let settings = &mut config.settings;
                settings.persona.language = language.unwrap_or(settings.persona.language);
                settings.salon.turns = turns.unwrap_or(LONGEST_SALON);
                if turns.is_some() {
                    settings.salon.questions_s.0 = settings.salon.questions_s.0.min(UNATTENDED_QUESTIONS_S);
                }
                settings.salon.hosted = false;
                settings.shows.draft_running_order = false;
                settings.pacing.silence_s = Seconds(f64::from(u32::MAX));
                settings.guards.hold_replies = false;
                settings.games.enabled = false;
                settings.events.enabled = false;
                settings.obs.url = None;
                settings.vtube.url = None;
                settings.broadcast.record = None;
            }
        }
        config.settings.twitch.only_when_online &= self.channel().is_some();
        config
    }
}
