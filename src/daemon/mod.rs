//! Starts the adapters, feeds the director, and carries out what it orders.

mod assets;
pub mod audition;
mod data_folder;
mod evening;
mod monitor;
mod operator;
mod rehearsal;
mod reloader;
mod remembering;
mod runner;
mod sources;
mod start;
mod state_writer;
mod trial;

use std::path::PathBuf;

pub use assets::Assets;
pub use data_folder::DataFolder;
pub use remembering::{MemoryService, UNERASABLE};
pub use runner::is_safe;
pub use start::{read_start, run};

use self::runner::Runner;
use crate::config::{Config, Seconds, UsageError};
use crate::director::Input;
use crate::domain::{Event, Language, Part};

/// In lines, for a salon that nobody ends.
const LONGEST_SALON: usize = 200;

/// Where the chat comes from.
#[derive(Clone, Debug)]
pub enum Mode {
    Rehearsal,
    Live { channel: String },
    Replay { file: PathBuf, speed: f64 },
    Salon { topic: String, turns: Option<usize>, out: Option<PathBuf>, language: Option<Language> },
}

impl Mode {
    fn name(&self) -> &'static str {
        match self {
            Self::Rehearsal => "rehearsal",
            Self::Live { .. } => "live",
            Self::Replay { .. } => "replay",
            Self::Salon { .. } => "salon",
        }
    }

    fn is_live(&self) -> bool {
        matches!(self, Self::Live { .. })
    }

    /// What the settings ask that this mode cannot do.
    fn check(&self, config: &Config) -> Result<(), UsageError> {
        if !config.settings.persona.language.is_hosted() && !matches!(self, Self::Salon { .. }) {
            return Err(UsageError(
                "the host speaks \"en\" or \"fr\"; that persona.language is for `antenne salon` only"
                    .to_owned(),
            ));
        }
        crate::broadcast::Plan::of(config, self.is_live()).map(drop)
    }

    /// The settings as this mode uses them.
    fn adjust(&self, mut config: Config) -> Config {
        match self {
            Self::Rehearsal => config.settings.pacing.pause_s = Seconds(0.0),
            Self::Live { channel } => config.settings.twitch.channel = Some(channel.clone()),
            Self::Replay { .. } => {}
            Self::Salon { turns, language, .. } => {
                let settings = &mut config.settings;
                settings.persona.language = language.unwrap_or(settings.persona.language);
                (settings.salon.turns, settings.pacing.silence_s, settings.guards.hold_replies) =
                    (turns.unwrap_or(LONGEST_SALON), Seconds(f64::from(u32::MAX)), false);
                (settings.salon.hosted, settings.obs.url, settings.vtube.url, settings.broadcast.record) =
                    (false, None, None, None);
            }
        }
        config.settings.twitch.only_when_online &= self.is_live();
        config
    }
}

/// What adapters send back to the loop. Each answers an order or a failure, which bounds their queue.
enum Signal {
    Input(Input),
    Record(Event),
    /// Recorded only when it differs from the part's last news.
    Health(Part, Result<(), String>),
    Visit(Box<dyn FnOnce(&mut Runner) + Send>),
}

#[derive(Clone)]
struct Signals(tokio::sync::mpsc::UnboundedSender<Signal>);

impl Signals {
    fn send(&self, signal: Signal) {
        let _closing = self.0.send(signal);
    }

    fn input(&self, input: Input) {
        self.send(Signal::Input(input));
    }

    /// Runs `errand` in the show's loop, between two inputs. It must not wait.
    async fn visit<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Runner) -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let (answer, answered) = tokio::sync::oneshot::channel();
        self.send(Signal::Visit(Box::new(|runner| drop(answer.send(errand(runner))))));
        answered.await.map_err(|_| anyhow::anyhow!("antenne is shutting down"))
    }

    fn health(&self, part: Part, news: anyhow::Result<()>) {
        self.send(Signal::Health(part, news.map_err(|error| format!("{error:#}"))));
    }
}
