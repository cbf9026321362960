//! The socket under `twitch-irc`. The crate keeps the link alive (PING, RECONNECT, rejoin), but its own transport
//! has a fixed address, closes on one bad line, and queues without bound. So chat lines are handled here, before it sees them.

use std::io;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use either::Either;
use futures_util::stream::FusedStream;
use futures_util::{Sink, SinkExt, StreamExt, future, stream};

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, BufReader};
use tokio::net::TcpStream;
use tokio::time::Instant;
use tokio_util::bytes::Bytes;
use tokio_util::codec::{BytesCodec, FramedWrite};
use twitch_irc::message::{AsRawIRC, IRCMessage, IRCParseError};
use url::Url;

use super::credentials::Credentials;
use super::irc_lines::{self, MAX_LINE_BYTES};
use super::{Inbound, InboundSender};
use crate::domain::Part;
use crate::support::backoff::Backoff;
use crate::support::{lock, net};

pub const LONGEST_BACKOFF: Duration = Duration::from_secs(30);
/// A link that lasted this long was a good one, and the next failure starts the backoff afresh.
const STABLE: Duration = Duration::from_secs(30);

/// The crate builds transports with no arguments, so the address has to come from a static.
static LINK: Mutex<Option<Arc<Link>>> = Mutex::new(None);

pub struct Link {
    url: Url,
    inbound: InboundSender,
    credentials: Credentials,
    retry: Mutex<(Backoff, Option<Instant>)>,
}

impl Link {
    pub fn install(url: Url, credentials: Credentials, inbound: InboundSender) {
        let retry = Mutex::new((Backoff::new(Duration::from_millis(500), LONGEST_BACKOFF), None));
        *lock(&LINK) = Some(Arc::new(Self { url, inbound, credentials, retry }));
    }

    fn wait_before_connecting(&self) -> Duration {
        let (backoff, last_try) = &mut *lock(&self.retry);
        if last_try.is_none_or(|at| at.elapsed() > STABLE) {
            backoff.reset();
        }
        let wait = last_try.map_or(Duration::ZERO, |_| backoff.next_wait());
        *last_try = Some(Instant::now() + wait);
        wait
    }

    async fn report_trouble(&self, what: String) {
        let _closing = self.inbound.send(Inbound::Fault(Part::Chat, what)).await;
    }

    /// Returns the next line that `twitch-irc` must handle. Chat lines go straight to the inbound sender.
    async fn next_control_line(&self, reader: &mut (impl AsyncBufRead + Unpin)) -> io::Result<IRCMessage> {
        loop {
            let line = read_line(reader).await?;
            if line.trim_ascii().is_empty() {
                continue;
            }
            let event = match irc_lines::parse(&line) {
                Some(message) => match irc_lines::read(&message) {
                    Some(event) => event,
                    None if message.command == "USERNOTICE" => continue,
                    // Before the channel is joined, the only notices are about the login.
                    None if message.command == "NOTICE"
                        && message.params.first().is_some_and(|to| to == "*") =>
                    {
                        self.credentials.refused();
                        return Err(io::Error::other("the login was refused"));
                    }
                    None => return Ok(message),
                },
                None => Inbound::Malformed,
            };
            self.inbound.send(event).await.map_err(|_| io::Error::other("shutting down"))?;
        }
    }
}

/// A line over the limit is read to its end and truncated, but left long enough for the parser to refuse it.
async fn read_line(reader: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        line.truncate(MAX_LINE_BYTES + 1);
        if (&mut *reader).take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line).await? == 0 {
            return Err(io::Error::other("the server closed it"));
        }
    }
    Ok(line)
}

trait Socket: AsyncRead + AsyncWrite + Send + Sync + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Sync + Unpin> Socket for T {}

async fn connect(url: &Url) -> io::Result<Box<dyn Socket>> {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let secure = url.scheme() == "ircs";
    let socket = TcpStream::connect((host, url.port().unwrap_or(if secure { 6697 } else { 6667 }))).await?;
    if !secure {
        return Ok(Box::new(socket));
    }

    let name = host.to_owned().try_into().map_err(io::Error::other)?;
    Ok(Box::new(tokio_rustls::TlsConnector::from(net::tls()?).connect(name, socket).await?))
}

pub struct Transport {
    link: Arc<Link>,
    socket: Box<dyn Socket>,
}

impl std::fmt::Debug for Transport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.link.url.as_str())
    }
}

type Incoming = Result<IRCMessage, Either<io::Error, IRCParseError>>;

#[async_trait::async_trait]
impl twitch_irc::transport::Transport for Transport {
    type ConnectError = io::Error;
    type IncomingError = io::Error;
    type OutgoingError = io::Error;
    type Incoming = Pin<Box<dyn FusedStream<Item = Incoming> + Send + Sync>>;
    type Outgoing = Box<dyn Sink<IRCMessage, Error = io::Error> + Unpin + Send + Sync>;

    async fn new() -> io::Result<Self> {
        let link = lock(&LINK).clone().ok_or_else(|| io::Error::other("no address was set"))?;
        tokio::time::sleep(link.wait_before_connecting()).await;
        match tokio::time::timeout(net::CONNECT_TIMEOUT, connect(&link.url))
            .await
            .unwrap_or_else(|late| Err(late.into()))
        {
            Ok(socket) => Ok(Self { link, socket }),
            Err(error) => {
                link.report_trouble(format!(
                    "cannot reach {} ({error}); check the network and twitch.irc_url",
                    link.url
                ))
                .await;
                Err(error)
            }
        }
    }

    fn split(self) -> (Self::Incoming, Self::Outgoing) {
        let (reader, writer) = tokio::io::split(self.socket);
        let incoming = stream::unfold((BufReader::new(reader), self.link), |(mut reader, link)| async {
            let next = link.next_control_line(&mut reader).await;
            if let Err(error) = &next {
                link.report_trouble(format!("the connection dropped ({error}); reconnecting")).await;
            }
            Some((next.map_err(Either::Left), (reader, link)))
        });
        let lines = FramedWrite::new(writer, BytesCodec::new());
        (
            Box::pin(incoming.fuse()),
            Box::new(
                lines.with(|message: IRCMessage| {
                    future::ready(Ok(Bytes::from(message.as_raw_irc() + "\r\n")))
                }),
            ),
        )
    }
}
