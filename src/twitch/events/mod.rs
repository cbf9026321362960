//! EventSub: follows, subs, raids and the state of the stream, for as long as the login is valid.

mod notifications;
mod socket;
mod topics;

use std::time::Duration;

use anyhow::{Result, bail};
use futures_util::FutureExt;
use futures_util::future::{Fuse, FusedFuture, join_all};
use serde_json::Value;
use tokio::time::Instant;

use self::socket::Socket;
pub use self::topics::Topic;
use super::account::LoginLost;
use super::client::text;
use super::helix::Helix;
use super::{Inbound, InboundSender};
use crate::domain::Part;
use crate::support::backoff::Backoff;

/// A session that lasted this long was a good one, and the next failure starts the backoff afresh.
const STABLE: Duration = Duration::from_secs(30);

pub struct Events<'a> {
    pub url: &'a str,
    pub helix: &'a Helix,
    pub channel_id: &'a str,
    pub topics: Vec<Topic>,
    pub inbound: &'a InboundSender,
}

impl Events<'_> {
    /// Returns only when the login is lost.
    pub async fn run(&self) -> Result<()> {
        let mut backoff = Backoff::new(Duration::from_millis(500), Duration::from_secs(60));
        loop {
            let started = Instant::now();
            let Err(error) = self.session().await;
            if error.is::<LoginLost>() {
                return Err(error);
            }
            self.report_trouble(format!("{error:#}; reconnecting")).await?;
            if started.elapsed() > STABLE {
                backoff.reset();
            }
            tokio::time::sleep(backoff.next_wait()).await;
        }
    }

    async fn session(&self) -> Result<std::convert::Infallible> {
        self.helix.account.grant().await?;
        let mut socket = Socket::open(self.url.to_owned()).await?;
        let mut subscribing = Box::pin(self.subscribe(socket.session.clone()).fuse());
        let mut successor = Box::pin(Fuse::terminated());
        loop {
            tokio::select! {
                frame = socket.next() => match frame {
                    Ok(frame) if frame["metadata"]["message_type"] == "session_reconnect" => {
                        let url = text(&frame["payload"]["session"]["reconnect_url"], 2000);
                        successor.set(Socket::open(url).fuse());
                    }
                    Ok(frame) => self.read(&frame).await?,
                    Err(error) if successor.is_terminated() => return Err(error),
                    Err(_) => socket = successor.as_mut().await?,
                },
                // The subscriptions move with the session, and the old socket is read until the new one is welcomed.
                opened = successor.as_mut() => {
                    for frame in std::mem::replace(&mut socket, opened?).retire().await {
                        self.read(&frame).await?;
                    }
                }
                outcome = subscribing.as_mut() => outcome?,
            }
        }
    }

    async fn read(&self, frame: &Value) -> Result<()> {
        match frame["metadata"]["message_type"].as_str() {
            Some("session_keepalive") => {}
            Some("notification") => match notifications::read(frame, self.channel_id) {
                Some(Inbound::Malformed) => tracing::warn!("skipped a Twitch event that cannot be read"),
                Some(event) => self.inbound.send(event).await?,
                None => {}
            },
            Some("revocation") => {
                let subscription = &frame["payload"]["subscription"];
                let topic = text(&subscription["type"], 80);
                let why = text(&subscription["status"], 80);
                let remedy = if why == "version_removed" { "update antenne" } else { "run `antenne login`" };
                self.report_trouble(format!(
                    "Twitch has ended the subscription to {topic} ({why}); {remedy}"
                ))
                .await?;
                if let Err(error) = self.helix.account.validate().await
                    && error.is::<LoginLost>()
                {
                    return Err(error);
                }
            }
            _ => tracing::warn!("skipped an EventSub frame of an unknown kind"),
        }
        Ok(())
    }

    /// Subscribes to every topic. One refusal does not affect the others, and temporary failures are retried.
    async fn subscribe(&self, session: String) -> Result<()> {
        let user = self.helix.account.grant().await?.user_id;
        let mut backoff = Backoff::new(Duration::from_secs(2), Duration::from_secs(300));
        let mut topics = self.topics.clone();
        let mut connected = false;
        while !topics.is_empty() {
            let asked = std::mem::take(&mut topics);
            let replies = join_all(
                asked.iter().map(|topic| topic.subscribe(self.helix, self.channel_id, &user, &session)),
            )
            .await;
            let mut errors = Vec::new();
            let mut any_accepted = false;
            for (topic, (name, reply)) in asked.into_iter().zip(replies) {
                let (message, retry) = match reply {
                    Ok(reply) if reply.is_ok() || reply.status == 409 => {
                        any_accepted = true;
                        continue;
                    }
                    Ok(reply) => {
                        let remedy = match (reply.status, topic.scope()) {
                            (401 | 403, Some((scope, _))) => format!("; it needs the scope {scope}: run `antenne login` as the channel's owner"),
                            (429, _) => "; a limit is reached (3 sockets, a total cost of 10): stop other programs that use this client id".to_owned(),
                            _ => String::new(),
                        };
                        (
                            format!("Twitch refuses {name} ({}){remedy}", reply.error_text()),
                            reply.status == 429 || reply.status >= 500,
                        )
                    }
                    Err(error) if error.is::<LoginLost>() => return Err(error),
                    Err(error) => (format!("{error:#}"), true),
                };
                errors.push(message);
                if retry {
                    topics.push(topic);
                }
            }
            if any_accepted && (!connected || errors.is_empty()) {
                connected = true;
                self.inbound.send(Inbound::Connected(Part::Events)).await?;
            }
            if !connected {
                bail!("{}", errors.swap_remove(0));
            }
            errors.dedup();
            for message in errors {
                self.report_trouble(message).await?;
            }
            tokio::time::sleep(backoff.next_wait()).await;
        }
        Ok(())
    }

    async fn report_trouble(&self, what: String) -> Result<()> {
        Ok(self.inbound.send(Inbound::Fault(Part::Events, what)).await?)
    }
}
