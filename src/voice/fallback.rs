//! Keeps the host speaking while a server's voice fails: the local voice takes over, and the server is tried again later.

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use tokio::runtime::Handle;

use super::{Engine, Sink, Synthesiser, catalog};
use crate::config::VoiceConfig;
use crate::support::hub::Hub;
use crate::support::lock;

/// A server that has failed is left alone for this long, so that each clause does not wait for it again.
const REST: Duration = Duration::from_secs(20);
/// The local voice may have to be downloaded, and the speech is waiting.
const LOAD_PATIENCE: Duration = Duration::from_secs(20);
const LOAD_AGAIN_AFTER: Duration = Duration::from_secs(300);

/// The server has failed, and the piece was spoken all the same.
#[derive(Debug, thiserror::Error)]
#[error("{0}. The local voice speaks meanwhile")]
pub struct FellBack(String);

pub struct WithFallback {
    server: Box<dyn Synthesiser>,
    /// It takes no memory until the server first fails.
    local: OnceLock<Box<dyn Synthesiser>>,
    last_load: Mutex<Option<Instant>>,
    config: VoiceConfig,
    hub: Hub,
    runtime: Handle,
    /// When the server last failed, and why.
    failure: Mutex<Option<(Instant, String)>>,
}

impl WithFallback {
    pub fn new(server: Box<dyn Synthesiser>, config: &VoiceConfig, hub: &Hub) -> Self {
        let (config, hub) = (config.local(), hub.clone());
        Self {
            server,
            local: OnceLock::new(),
            last_load: Mutex::default(),
            config,
            hub,
            runtime: Handle::current(),
            failure: Mutex::default(),
        }
    }

    fn local(&self) -> Option<&dyn Synthesiser> {
        if self.local.get().is_none()
            && lock(&self.last_load).is_none_or(|at| at.elapsed() >= LOAD_AGAIN_AFTER)
        {
            let loading = async {
                tokio::time::timeout(LOAD_PATIENCE, Engine::open_alone(&self.config, &self.hub)).await
            };
            if let Ok(Ok(Engine::Loaded(voice))) = self.runtime.block_on(loading) {
                let _only_this_thread_sets_it = self.local.set(voice);
            }
            *lock(&self.last_load) = Some(Instant::now());
        }
        self.local.get().map(Box::as_ref)
    }
}

/// Downloads the local voice ahead of need, since a server often fails because the network has.
pub async fn download_local_voice(config: VoiceConfig, hub: Hub) {
    if config.is_remote()
        && let Err(error) = catalog::locate(&config.local(), &hub).await
    {
        tracing::warn!("{error:#}. If the speech server fails, the show goes on in captions");
    }
}

impl Synthesiser for WithFallback {
    fn describe(&self) -> String {
        self.server.describe()
    }

    fn speak(&self, text: &str, speed: f32, sink: Sink) -> Result<()> {
        let recent =
            lock(&self.failure).clone().filter(|(at, _)| self.local.get().is_some() && at.elapsed() < REST);
        let why = match recent {
            Some((_, why)) => why,
            None => {
                let mut has_sounded = false;
                let outcome = self.server.speak(text, speed, &mut |samples, rate| {
                    has_sounded = true;
                    sink(samples, rate)
                });
                let Err(error) = outcome else { return Ok(()) };
                let why = format!("{error:#}");
                *lock(&self.failure) = Some((Instant::now(), why.clone()));
                // A piece that broke off is not begun again, since viewers have heard its start.
                if has_sounded {
                    return Err(FellBack(why).into());
                }
                why
            }
        };
        self.local().ok_or_else(|| anyhow!("{why}"))?.speak(text, speed, sink)?;
        Err(FellBack(why).into())
    }
}
