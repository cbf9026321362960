//! One EventSub WebSocket. Twitch closes it if anything but a pong is sent.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use futures_util::StreamExt;
use serde_json::Value;
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{Connector, MaybeTlsStream, WebSocketStream};

use crate::support::net;
use crate::twitch::client::number;

const MAX_FRAME_BYTES: usize = 1 << 20;
const LAST_CHANCE: Duration = Duration::from_millis(500);
const DEFAULT_KEEPALIVE_S: u32 = 10;

pub struct Socket {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    pub session: String,
    /// A silence longer than this means that the link is dead.
    max_silence: Duration,
    last_frame: Instant,
    /// When the link is given up, once the silence has been too long.
    last_chance: Option<Instant>,
}

impl Socket {
    /// Connects, and waits for Twitch's welcome message.
    pub async fn open(url: String) -> Result<Self> {
        let limits = WebSocketConfig::default().max_message_size(Some(MAX_FRAME_BYTES));
        let tls = url.starts_with("wss").then(net::tls).transpose()?.map(Connector::Rustls);
        let connecting = timeout(
            net::CONNECT_TIMEOUT,
            tokio_tungstenite::connect_async_tls_with_config(&url, Some(limits), true, tls),
        );
        let connected = connecting
            .await
            .map_err(|_| "no answer".to_owned())
            .and_then(|outcome| outcome.map_err(|error| net::root_cause(&error)));
        let (stream, _) = connected.map_err(|cause| {
            anyhow!("cannot reach EventSub ({cause}); check the network and twitch.eventsub_url")
        })?;
        let mut socket = Self {
            stream,
            session: String::new(),
            max_silence: net::CONNECT_TIMEOUT,
            last_frame: Instant::now(),
            last_chance: None,
        };
        let session = &socket.next().await?["payload"]["session"];
        socket.session =
            session["id"].as_str().context("EventSub sent no welcome; check twitch.eventsub_url")?.to_owned();
        let keepalive = Duration::from_secs(
            number(&session["keepalive_timeout_seconds"]).unwrap_or(DEFAULT_KEEPALIVE_S).min(600).into(),
        );
        socket.max_silence = keepalive.mul_f32(1.2) + Duration::from_secs(1);
        Ok(socket)
    }

    /// Returns the next frame, or null if it is not JSON. It is safe to cancel.
    pub async fn next(&mut self) -> Result<Value> {
        loop {
            let frame = match timeout_at(self.last_frame + self.max_silence, self.stream.next()).await {
                // After a freeze, the deadline is seen to have passed before the frames that lie in the socket are.
                Err(_) => {
                    timeout_at(
                        *self.last_chance.get_or_insert(Instant::now() + LAST_CHANCE),
                        self.stream.next(),
                    )
                    .await
                }
                frame => frame,
            };
            let frame = frame
                .map_err(|_| anyhow!("EventSub has gone silent"))?
                .context("EventSub closed the connection")?;
            match frame.map_err(|error| {
                anyhow!("the connection to EventSub dropped ({})", net::root_cause(&error))
            })? {
                Message::Close(reason) => bail!(
                    "EventSub closed the connection (code {})",
                    reason.map_or(1005, |reason| reason.code.into())
                ),
                // Pings go on even when the session behind them has died.
                Message::Ping(_) | Message::Pong(_) => {}
                data => {
                    self.last_frame = Instant::now();
                    self.last_chance = None;
                    return Ok(serde_json::from_slice(&data.into_data()).unwrap_or_default());
                }
            }
        }
    }

    /// Closes the socket, and returns the frames that were still on their way.
    pub async fn retire(mut self) -> Vec<Value> {
        let mut late = Vec::new();
        let drain = async {
            let _already_closed = self.stream.close(None).await;
            while let Ok(frame) = self.next().await {
                late.push(frame);
            }
        };
        let _unanswered = timeout(Duration::from_secs(1), drain).await;
        late
    }
}
