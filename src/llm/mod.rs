//! The model: a server or the embedded one, with timeouts, a fallback and a daily cap.

mod calls;
mod describer;
mod dialect;
pub mod discovery;
#[cfg_attr(not(feature = "embedded"), path = "no_embedded.rs")]
pub mod embedded;
mod grammar;
mod judge;
mod ledger;
mod reply;
mod server;
mod text_calls;
mod wire;
mod writing;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use futures_util::stream::BoxStream;
use serde_json::{Map, Value};
use tokio::sync::{Notify, watch};
use tokio::time::Instant;

use self::calls::CallFragment;
pub use self::describer::Describer;
use self::embedded::Embedded;
use self::judge::Judge;
use self::ledger::Ledger;
use self::reply::Timeouts;
use self::server::Server;
pub use self::wire::data_address;
use crate::config::{ModelConfig, UsageError};
use crate::domain::{ModelError, ModelEvent, ModelTraits, Request, ToolCall};
use crate::support::hub::Hub;
use crate::support::{lock, net};
use crate::text_models::Classifiers;

/// The default daily cap in tokens for a remote server, which may charge for them.
const DEFAULT_DAILY_CAP: u64 = 2_000_000;
/// A model that keeps sending, but never finishes, is given up after this many timeouts' worth.
const TIMEOUTS_PER_REPLY: u32 = 6;
const MIN_REPLY_TIME: Duration = Duration::from_secs(30);
/// The least time allowed for background work. Its reply comes all at once, and nobody waits for it on air.
const MIN_BACKGROUND_TIME: Duration = Duration::from_secs(180);
/// A server may have to read a large model from a slow disk.
const LOADING_TIME: Duration = Duration::from_secs(300);
/// After a timeout, the fallback goes first for this long, so that each turn does not wait again.
const TIMEOUT_COOLDOWN: Duration = Duration::from_secs(60);
/// How long background work waits for live turns before it goes ahead anyway.
const MAX_BACKGROUND_WAIT: Duration = Duration::from_secs(120);

#[derive(Debug, PartialEq)]
enum Delta {
    Text(String),
    /// Reasoning, with the name of the JSON field that it came in, if it had one of its own.
    Reasoning(Option<&'static str>, Value),
    Call(CallFragment),
    /// The reply hit its length limit.
    Truncated,
    Usage(u64),
    /// A sign of work that is not text, such as reading the prompt.
    Alive,
}

type Deltas = BoxStream<'static, Result<Delta, ModelError>>;

enum Backend {
    Server(Arc<Server>),
    Embedded(Arc<Embedded>),
    /// The embedded model could not be downloaded, for this reason.
    Missing(String),
}

impl Backend {
    /// An embedded model that is already loaded from the same settings is shared, not loaded again.
    async fn embedded(config: &ModelConfig, hub: &Hub, previous: Option<&Models>) -> Result<Self> {
        if let Some(previous) = previous
            && previous.embedded_from == embedded_settings(config)
            && let Some(Self::Embedded(loaded)) =
                previous.backends().find(|one| matches!(one, Self::Embedded(_)))
        {
            return Ok(Self::Embedded(loaded.clone()));
        }
        match embedded::locate(config, hub).await {
            Ok(weights) => {
                Ok(Self::Embedded(Arc::new(Embedded::open(weights, config.llm.threads, hub).await?)))
            }
            Err(mistake) if mistake.is::<UsageError>() => Err(mistake),
            Err(failure) => Ok(Self::Missing(format!("{failure:#}"))),
        }
    }

    async fn open(&self, request: &Request) -> Result<Deltas, ModelError> {
        match self {
            Self::Server(server) => server.open(request).await,
            Self::Embedded(_) if request.picture.is_some() => Err(ModelError::NoPictures),
            Self::Embedded(embedded) => Ok(embedded.ask(request)),
            Self::Missing(why) => Err(ModelError::Other(why.clone())),
        }
    }
}

/// The settings that an embedded model is loaded from: `llm.embedded` and `llm.threads`.
type EmbeddedSettings = (Option<String>, Option<usize>);

fn embedded_settings(config: &ModelConfig) -> EmbeddedSettings {
    (config.llm.embedded.clone(), config.llm.threads)
}

pub enum Report {
    Reply(ModelEvent),
    /// The main model failed, and the fallback is answering in its place.
    FellBack(ModelError),
}

pub struct Models {
    main: Backend,
    fallback: Option<Backend>,
    judge: Option<Judge>,
    pub classifiers: Classifiers,
    verdict_timeout: Duration,
    embedded_from: EmbeddedSettings,
    timeout: Duration,
    /// The `llm.small` setting, which overrides what the model says of its size.
    small: Option<bool>,
    has_thought: AtomicBool,
    ledger: Ledger,
    cooldown_until: Mutex<Option<Instant>>,
    /// Each turn under way holds a receiver of this, so that background work can wait for them.
    turns: watch::Sender<()>,
    turn_started: Notify,
}

impl Models {
    /// Downloads and loads the embedded model if the settings call for it. A server is only asked what it runs.
    pub async fn open(config: &ModelConfig, hub: &Hub, data_folder: &Path) -> Result<Self> {
        Self::open_after(None, config, hub, data_folder).await?.whole()
    }

    /// Stands in while the real ones load. Each request fails with `why`.
    pub fn absent(why: &str, config: &ModelConfig, data_folder: &Path) -> Self {
        Self::new(Backend::Missing(why.to_owned()), None, None, config, data_folder)
    }

    /// Fails if the embedded model could not be downloaded.
    pub fn whole(self) -> Result<Self> {
        match self.missing() {
            Some(why) => Err(anyhow::anyhow!("{why}")),
            None => Ok(self),
        }
    }

    /// Opens the models that take over from `previous`. If the embedded one cannot be downloaded, each request to it fails.
    pub async fn open_after(
        previous: Option<&Self>,
        config: &ModelConfig,
        hub: &Hub,
        data_folder: &Path,
    ) -> Result<Self> {
        let settings = &config.llm;
        let judge = Judge::of(config)?;
        let server = |url: &str, model: &Option<String>, key_env: Option<&str>, extra: Map<String, Value>| {
            Server::new(url, model.clone(), key_env, extra).map(|server| Backend::Server(Arc::new(server)))
        };
        let own_server = |url, model| server(url, model, Some(&settings.api_key_env), settings.extra.clone());
        let main = match &settings.base_url {
            Some(url) => own_server(url, &settings.model)?,
            None => Backend::embedded(config, hub, previous).await?,
        };
        let spare = &settings.fallback;
        let fallback = match (&spare.base_url, &settings.base_url) {
            (Some(url), _) => Some(server(url, &spare.model, spare.api_key_env.as_deref(), Map::new())?),
            (None, Some(_)) if spare.embedded => Some(Backend::embedded(config, hub, previous).await?),
            (None, Some(url)) if spare.model.is_some() => Some(own_server(url, &spare.model)?),
            _ => None,
        };
        for backend in std::iter::once(&main).chain(&fallback) {
            if let Backend::Server(server) = backend {
                server.probe().await;
            }
        }
        Ok(Self::new(main, fallback, judge, config, data_folder))
    }

    fn new(
        main: Backend,
        fallback: Option<Backend>,
        judge: Option<Judge>,
        config: &ModelConfig,
        data_folder: &Path,
    ) -> Self {
        let settings = &config.llm;
        let remote = settings
            .base_url
            .as_deref()
            .and_then(|url| url.parse().ok())
            .is_some_and(|url| !net::is_loopback(&url));
        let cap = settings.max_tokens_per_day.or(remote.then_some(DEFAULT_DAILY_CAP));
        let ledger = Ledger::open(data_folder.join("tokens-spent.json"), cap);
        Self {
            main,
            embedded_from: embedded_settings(config),
            fallback,
            judge,
            classifiers: Classifiers::new(config),
            verdict_timeout: config.opinion.timeout_s.get(),
            timeout: settings.timeout_s.get(),
            small: settings.small,
            has_thought: AtomicBool::new(false),
            ledger,
            cooldown_until: Mutex::new(None),
            turns: watch::Sender::new(()),
            turn_started: Notify::new(),
        }
    }

    pub fn describe(&self) -> String {
        match &self.main {
            Backend::Server(server) => server.describe(),
            Backend::Embedded(embedded) => format!("{}, embedded", embedded.name),
            Backend::Missing(_) => "none".to_owned(),
        }
    }

    /// The main model's traits. A server's can change as it starts or loads its model.
    pub fn traits(&self) -> ModelTraits {
        let traits = match &self.main {
            Backend::Server(server) => server.traits().unwrap_or_default(),
            Backend::Embedded(embedded) => embedded.traits,
            Backend::Missing(_) => ModelTraits::default(),
        };
        ModelTraits { small: self.small.unwrap_or(traits.small), ..traits }
    }

    /// Why the embedded model is not there, if its download failed.
    pub fn missing(&self) -> Option<&str> {
        self.backends().find_map(|backend| match backend {
            Backend::Missing(why) => Some(why.as_str()),
            _ => None,
        })
    }

    /// Why another embedded model replaces the default, if the default's download failed.
    pub fn substitution(&self) -> Option<&str> {
        self.backends().find_map(|backend| match backend {
            Backend::Embedded(embedded) => embedded.substitution.as_deref(),
            _ => None,
        })
    }

    /// Whether a model has reasoned before a reply, although it is asked not to.
    pub fn has_thought(&self) -> bool {
        self.has_thought.load(Relaxed)
    }

    /// The tokens spent today, and the cap if there is one.
    pub fn tokens_today(&self) -> (u64, Option<u64>) {
        self.ledger.reading()
    }

    /// Whether a picture in a request would leave this program now. The embedded model takes none.
    pub fn would_send_a_picture(&self) -> bool {
        matches!(self.main, Backend::Server(_)) && self.unavailable_reason().is_none()
    }

    pub fn has_fallback(&self) -> bool {
        self.fallback.is_some()
    }

    /// Has an embedded model read the unchanging start of the prompt now, instead of during the first turn.
    pub async fn read_start(&self, request: &Request) {
        for backend in self.backends() {
            if let Backend::Embedded(embedded) = backend {
                embedded.read_start(request).await;
            }
        }
    }

    /// Has the main server load its model, which can take minutes, and then reports for ever each time that it goes
    /// down or comes back. Without this, nobody would know before the next turn.
    pub async fn watch_server(&self, report: impl Fn(Result<(), ModelError>)) {
        let Backend::Server(server) = &self.main else { return };
        if !self.ledger.is_spent()
            && let Some(Err(error)) = server.warm_up(LOADING_TIME).await
        {
            report(Err(error));
        }
        loop {
            if self.ledger.is_spent() {
                tokio::time::sleep(TIMEOUT_COOLDOWN).await;
            } else if let Some(news) = server.watch(self.timeout).await {
                report(news);
            }
        }
    }

    /// Has the main server load its model, but waits no longer than for a reply, for when someone is watching.
    pub async fn warm_up_briefly(&self) {
        if let Backend::Server(server) = &self.main
            && !self.ledger.is_spent()
        {
            let _turns_report_failures = server.warm_up(self.reply_timeout()).await;
        }
    }

    /// Has the model read a prompt that the next turn will probably start with. It ends when that is done or outdated.
    pub async fn read_ahead(&self, request: Request) {
        match &self.main {
            Backend::Server(server) => server.read_ahead(request, self.reply_timeout()).await,
            Backend::Embedded(embedded) => embedded.read_ahead(&request).await,
            Backend::Missing(_) => {}
        }
    }

    /// Reports the reply's text as it comes, then one `Done` or `Failed`. Dropping the future cancels the request.
    pub async fn ask(&self, request: &Request, mut report: impl FnMut(Report) + Send) {
        let _under_way = self.turns.subscribe();
        self.turn_started.notify_waiters();
        let unavailable_reason = self.unavailable_reason();
        let mut spoke = false;
        let mut outcome = match unavailable_reason.clone() {
            Some(error) => Err(error),
            None => {
                let mut say = |text| {
                    spoke = true;
                    report(Report::Reply(ModelEvent::Text(text)));
                };
                self.read(&self.main, request, Some(&self.ledger), &mut say).await
            }
        };
        if outcome == Err(ModelError::TimedOut) && unavailable_reason.is_none() {
            *self.cooldown() = Some(Instant::now() + TIMEOUT_COOLDOWN);
        }
        // No fallback once the main model has spoken, since two models' words cannot be joined into one speech. None for
        // a request that is too long either, or has a picture too many: the director mends those.
        if let (Err(error), Some(fallback), false) = (&outcome, &self.fallback, spoke)
            && !matches!(error, ModelError::TooLong | ModelError::NoPictures | ModelError::NotThisPicture)
        {
            report(Report::FellBack(error.clone()));
            // The streamer's screen goes to no model but the one that the control room names.
            if request.picture.is_some() {
                return report(Report::Reply(ModelEvent::Failed(ModelError::NotThisPicture)));
            }
            outcome = self
                .read(fallback, request, None, &mut |text| report(Report::Reply(ModelEvent::Text(text))))
                .await;
        }
        report(Report::Reply(outcome.map_or_else(ModelEvent::Failed, ModelEvent::Done)));
    }

    /// A whole reply, for background work. It gives way to turns, but not for ever.
    pub async fn ask_in_background(&self, request: &Request) -> Result<String, ModelError> {
        let (backend, ledger) = match &self.fallback {
            _ if !self.ledger.is_spent() => (&self.main, Some(&self.ledger)),
            Some(fallback) => (fallback, None),
            None => return Err(ModelError::CapReached),
        };
        // The embedded model pauses and resumes background work by itself.
        let Backend::Server(server) = backend else { return self.read_whole(backend, request, ledger).await };
        let shares_the_processor = server.traits().is_some_and(|traits| traits.reads_ahead);
        let deadline = Instant::now() + MAX_BACKGROUND_WAIT;
        loop {
            // Wait until no turn is under way. On a local server, a new turn then restarts the request.
            let _timed_out = tokio::time::timeout_at(deadline, self.turns.closed()).await;
            tokio::select! {
                reply = self.read_whole(backend, request, ledger) => return reply,
                () = self.turn_started.notified(), if shares_the_processor && Instant::now() < deadline => {}
            }
        }
    }

    fn reply_timeout(&self) -> Duration {
        self.timeout * TIMEOUTS_PER_REPLY
    }

    /// The longest that one piece of background work may take.
    pub fn background_timeout(&self) -> Duration {
        self.reply_timeout().max(MIN_BACKGROUND_TIME)
    }

    /// Asks only the fallback, for `doctor`.
    pub async fn try_fallback(&self, request: &Request) -> Result<(), ModelError> {
        let Some(fallback) = &self.fallback else { return Ok(()) };
        self.read_whole(fallback, request, None).await.map(drop)
    }

    /// Why the main model must not be asked just now, if there is a reason.
    fn unavailable_reason(&self) -> Option<ModelError> {
        let cooling_down =
            self.fallback.is_some() && self.cooldown().is_some_and(|until| Instant::now() < until);
        if self.ledger.is_spent() {
            Some(ModelError::CapReached)
        } else {
            cooling_down.then_some(ModelError::TimedOut)
        }
    }

    async fn read_whole(
        &self,
        backend: &Backend,
        request: &Request,
        ledger: Option<&Ledger>,
    ) -> Result<String, ModelError> {
        let mut reply = String::new();
        self.read(backend, request, ledger, &mut |text| reply.push_str(&text)).await?;
        Ok(reply)
    }

    fn backends(&self) -> impl Iterator<Item = &Backend> {
        std::iter::once(&self.main).chain(&self.fallback)
    }

    fn cooldown(&self) -> std::sync::MutexGuard<'_, Option<Instant>> {
        lock(&self.cooldown_until)
    }

    async fn read(
        &self,
        backend: &Backend,
        request: &Request,
        ledger: Option<&Ledger>,
        say: &mut (dyn FnMut(String) + Send),
    ) -> Result<Vec<ToolCall>, ModelError> {
        let timeouts = if request.is_background() {
            Timeouts { each_chunk: self.background_timeout(), in_all: self.background_timeout() }
        } else {
            Timeouts { each_chunk: self.timeout, in_all: self.reply_timeout().max(MIN_REPLY_TIME) }
        };
        loop {
            let outcome = reply::read(backend, request, timeouts, ledger, say).await;
            let Backend::Server(server) = backend else { return outcome.map(|reply| reply.calls) };
            let reply = match outcome {
                Err(ModelError::TimedOut) => {
                    server.note_outage();
                    let server = server.clone();
                    tokio::spawn(async move { server.warm_up(LOADING_TIME).await });
                    return Err(ModelError::TimedOut);
                }
                outcome => outcome?,
            };
            if server.traits().is_none() {
                let server = server.clone();
                tokio::spawn(async move { server.probe().await });
            }
            self.has_thought.fetch_or(reply.thought, Relaxed);
            if !reply.ran_out {
                return Ok(reply.calls);
            }
            if !server.make_room_for_thoughts() {
                return Err(ModelError::Other(format!(
                    "{} spends its whole reply on thinking; turn that off in [llm.extra], or choose another llm.model",
                    server.describe()
                )));
            }
        }
    }
}
