//! Reads a channel's live chat over IRC.

use std::time::Duration;

use anyhow::Result;
use tokio::time::Instant;

use twitch_irc::{ClientConfig, TwitchIRCClient};

use super::account::Account;
use super::credentials::Credentials;
use super::transport::{LONGEST_BACKOFF, Link, Transport};
use super::{Inbound, InboundSender, irc_lines};
use crate::domain::Part;
use crate::domain::text::one_line;
use crate::support::net;

/// Twitch says nothing at all when asked to join a channel that does not exist.
const JOIN_TIMEOUT: Duration = Duration::from_secs(15);

/// Reads chat until it is dropped, reconnecting as needed.
pub async fn read(
    irc_url: &str,
    channel: &str,
    account: Option<Account>,
    inbound: InboundSender,
) -> Result<()> {
    let credentials = Credentials::new(account, inbound.clone());
    Link::install(irc_url.parse()?, credentials.clone(), inbound.clone());
    let config = ClientConfig {
        connect_timeout: LONGEST_BACKOFF + 2 * net::CONNECT_TIMEOUT,
        new_connection_every: Duration::ZERO,
        ..ClientConfig::new_simple(credentials.clone())
    };
    let (mut lines, client) = TwitchIRCClient::<Transport, _>::new(config);
    client.join(channel.to_owned())?;
    let mut joined = false;
    let mut join_deadline: Option<Instant> = None;
    loop {
        let line = tokio::select! {
            line = lines.recv() => line,
            () = tokio::time::sleep_until(join_deadline.unwrap_or_else(Instant::now)), if join_deadline.is_some() => {
                join_deadline = None;
                inbound.send(Inbound::Fault(Part::Chat, format!("Twitch does not let us join #{channel}; check the channel's name"))).await?;
                continue;
            }
        };
        let Some(line) = line else { return Ok(()) };
        let line = line.source();
        match line.command.as_str() {
            // The server's welcome, sent on each new connection.
            "001" => {
                credentials.welcomed();
                joined = false;
                join_deadline = Some(Instant::now() + JOIN_TIMEOUT);
            }
            "JOIN" | "366" | "ROOMSTATE" if !joined => {
                joined = true;
                join_deadline = None;
                inbound.send(Inbound::Connected(Part::Chat)).await?;
            }
            "NOTICE"
                if matches!(
                    irc_lines::tag(line, "msg-id"),
                    Some("msg_channel_suspended" | "msg_banned" | "tos_ban")
                ) =>
            {
                let notice = one_line(line.params.last().map_or("", String::as_str), 200);
                inbound
                    .send(Inbound::Fault(Part::Chat, format!("Twitch says of #{channel}: {notice}")))
                    .await?;
            }
            _ => {}
        }
    }
}
