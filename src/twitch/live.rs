//! Everything that a live show does with Twitch. It watches the data folder's login, so that `antenne login`
//! and `logout` take effect without a restart.

use std::future::pending;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::sync::{Notify, mpsc};
use tokio::time::{Instant, sleep, timeout};

use super::account::{Account, LoginLost};
use super::actions::{Actions, Recent};
use super::client::{Client, text};
use super::events::{Events, Topic};
use super::followers::Followers;
use super::grant::Grant;
use super::helix::Helix;
use super::{Inbound, InboundSender, chat, login, stream};
use crate::config::Settings;
use crate::domain::{Alert, AlertKind, Part, PlatformAction, StreamNews};
use crate::script::Cleared;
use crate::support::backoff::Backoff;
use crate::support::lock;

const LOGIN_WATCH: Duration = Duration::from_secs(2);
const VALIDATION: Duration = Duration::from_secs(3600);
const STREAM_POLL: Duration = Duration::from_secs(120);
/// For this long after an event, the API's list of streams may still say the opposite.
const API_LAG: Duration = Duration::from_secs(180);
/// The thank-you waits no longer than this to learn what a raider was streaming.
const RAID_LOOKUP: Duration = Duration::from_millis(600);

#[derive(Clone)]
pub struct Live {
    pub settings: Settings,
    pub channel: String,
    pub folder: PathBuf,
    pub inbound: InboundSender,
}

/// What the parts of one login's session share.
struct Session<'a> {
    live: &'a Live,
    helix: Helix,
    user_id: String,
    replies: Recent,
    /// When an event last said that the stream went on or off.
    last_switch: Mutex<Option<Instant>>,
    reconnected: Notify,
}

impl Live {
    /// Whether this connection can stay as it is under the new `settings`.
    pub fn suits(&self, settings: &Settings) -> bool {
        self.settings.twitch == settings.twitch
            && Topic::wanted(&self.settings.alerts) == Topic::wanted(&settings.alerts)
    }

    /// Runs until it is dropped.
    pub async fn run(self, mut actions: mpsc::Receiver<Cleared<PlatformAction>>) -> Result<()> {
        let serial = || Grant::load(&self.folder).ok().flatten().map(|grant| grant.serial);
        loop {
            let current = serial();
            let login_changes = async {
                while serial() == current {
                    sleep(LOGIN_WATCH).await;
                }
            };
            tokio::select! {
                ended = self.session(&mut actions) => return ended,
                () = login_changes => tracing::info!("the Twitch login has changed; reconnecting"),
            }
        }
    }

    async fn session(&self, actions: &mut mpsc::Receiver<Cleared<PlatformAction>>) -> Result<()> {
        let twitch = &self.settings.twitch;
        let grant = match Grant::load(&self.folder) {
            Ok(Some(grant)) => grant,
            without => {
                match without {
                    Err(error) => self.report_trouble(Part::Login, format!("{error:#}")).await?,
                    _ => tracing::info!(
                        "not logged in: follows, rewards and ad breaks go unseen until `antenne login`"
                    ),
                }
                return chat::read(&twitch.irc_url, &self.channel, None, self.inbound.clone()).await;
            }
        };
        let user_id = grant.user_id.clone();
        let account = Account::new(Client::new(twitch)?, &self.folder, grant);
        let session = Session {
            live: self,
            helix: Helix::new(account.clone()),
            user_id,
            replies: Recent::default(),
            last_switch: Mutex::new(None),
            reconnected: Notify::new(),
        };
        let (inner, unfiltered) = mpsc::channel(64);
        let with_login = async {
            // Chat goes on without the login.
            if let Err(error) = session.use_login(&inner, actions).await {
                self.report_trouble(Part::Login, format!("{error:#}")).await?;
            }
            pending().await
        };
        tokio::select! {
            ended = chat::read(&twitch.irc_url, &self.channel, Some(account), inner.clone()) => ended,
            ended = session.forward(unfiltered) => ended,
            ended = with_login => ended,
        }
    }

    async fn report_trouble(&self, part: Part, what: String) -> Result<()> {
        Ok(self.inbound.send(Inbound::Fault(part, what)).await?)
    }
}

impl Session<'_> {
    async fn use_login(
        &self,
        inbound: &InboundSender,
        actions: &mut mpsc::Receiver<Cleared<PlatformAction>>,
    ) -> Result<()> {
        let Live { settings, channel, .. } = self.live;
        let helix = &self.helix;
        let grant = self.retry(|| helix.account.validate()).await?;
        let missing_scopes = login::missing_scopes(&grant, settings, Some(channel));
        inbound
            .send(if missing_scopes.is_empty() {
                Inbound::Recovered(Part::Login)
            } else {
                Inbound::Fault(Part::Login, missing_scopes.join(". Also, "))
            })
            .await?;
        let owner = grant.login.eq_ignore_ascii_case(channel);
        let channel_id = if owner { grant.user_id.clone() } else { self.find_channel().await? };
        let mut topics = Topic::wanted(&settings.alerts);
        topics.retain(|topic| {
            topic
                .scope()
                .is_none_or(|(scope, _)| grant.has(scope.as_str()) && (owner || *topic == Topic::Follow))
        });
        let events =
            Events { url: &settings.twitch.eventsub_url, helix, channel_id: &channel_id, topics, inbound };
        let performer = Actions {
            allowed: &settings.twitch.actions,
            helix,
            channel_id: &channel_id,
            replies: &self.replies,
            inbound,
        };
        let validate_hourly = async {
            loop {
                sleep(VALIDATION).await;
                self.retry(|| helix.account.validate()).await?;
            }
        };
        tokio::select! {
            ended = events.run() => ended,
            ended = validate_hourly => ended,
            ended = self.watch_stream(&channel_id) => ended,
            () = performer.run(actions) => Ok(()),
        }
    }

    async fn find_channel(&self) -> Result<String> {
        let channel = &self.live.channel;
        let query = [("login", channel.as_str())];
        let user = self.retry(|| self.helix.first("users", &query)).await?;
        Some(text(&user["id"], 40))
            .filter(|id| !id.is_empty())
            .with_context(|| format!("Twitch knows no channel {channel}; check its name"))
    }

    /// Tries until it works, or the login is lost.
    async fn retry<T, F: Future<Output = Result<T>>>(&self, attempt: impl Fn() -> F) -> Result<T> {
        let mut backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(60));
        let mut failed = false;
        loop {
            match attempt().await {
                Ok(value) => {
                    if failed {
                        self.live.inbound.send(Inbound::Recovered(Part::Twitch)).await?;
                    }
                    return Ok(value);
                }
                Err(error) if error.is::<LoginLost>() => return Err(error),
                Err(error) => {
                    self.live.report_trouble(Part::Twitch, format!("{error:#}; trying again")).await?
                }
            }
            failed = true;
            sleep(backoff.next_wait()).await;
        }
    }

    /// Polls the stream's state. Events only report changes, so this gives the first state and covers any
    /// events that were missed.
    async fn watch_stream(&self, channel_id: &str) -> Result<()> {
        loop {
            let news = self.retry(|| stream::status(&self.helix, channel_id)).await?;
            if lock(&self.last_switch).is_none_or(|at| at.elapsed() > API_LAG) {
                for news in news {
                    self.live.inbound.send(Inbound::Stream(news)).await?;
                }
            }
            let _timed_out = timeout(STREAM_POLL, self.reconnected.notified()).await;
        }
    }

    /// Passes events on, except the host's own replies and repeated follows. Raids gain their category first.
    async fn forward(&self, mut unfiltered: mpsc::Receiver<Inbound>) -> Result<()> {
        let mut followers = Followers::open(&self.live.folder);
        while let Some(event) = unfiltered.recv().await {
            match &event {
                Inbound::Chat(message)
                    if message.viewer.id.0 == self.user_id && self.replies.is_echoed_by(&message.text) =>
                {
                    continue;
                }
                Inbound::Alert(Alert { kind: AlertKind::Follow, by, .. })
                    if by.viewer.as_ref().is_some_and(|viewer| !followers.is_new(&viewer.id)) =>
                {
                    continue;
                }
                Inbound::Alert(raid @ Alert { kind: AlertKind::Raid, .. }) => {
                    tokio::spawn(announce_raid(raid.clone(), self.helix.clone(), self.live.inbound.clone()));
                    continue;
                }
                Inbound::Stream(StreamNews::Online { .. } | StreamNews::Offline) => {
                    *lock(&self.last_switch) = Some(Instant::now())
                }
                Inbound::Connected(Part::Events) => self.reconnected.notify_waiters(),
                _ => {}
            }
            self.live.inbound.send(event).await?;
        }
        Ok(())
    }
}

async fn announce_raid(mut raid: Alert, helix: Helix, inbound: InboundSender) {
    if let Some(raider) = &raid.by.viewer
        && let Ok(Ok(category)) = timeout(RAID_LOOKUP, stream::category(&helix, &raider.id.0)).await
    {
        raid.by.category = category;
    }
    let _closing = inbound.send(Inbound::Alert(raid)).await;
}
