//! What the voices that run on a server share: sending a request, and playing its answer as it comes.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use reqwest::RequestBuilder;
use tokio::runtime::Handle;

use super::Sink;
use super::wav_stream::WavStream;
use crate::domain::text::one_line;
use crate::support::net;

/// The longest wait for the first sound, or for more.
pub const PATIENCE: Duration = Duration::from_secs(15);
const LONGEST_ANSWER: Duration = Duration::from_secs(90);
const MAX_BYTES: usize = 16 << 20;
const MAX_REFUSAL_BYTES: usize = 64 * 1024;

pub struct Remote {
    client: reqwest::Client,
    runtime: Handle,
    pub url: String,
    /// What to advise when the server does not answer.
    if_unreachable: &'static str,
}

/// One piece of speech to ask for.
pub struct Order<'a> {
    pub request: RequestBuilder,
    /// The request's key, so that it can be taken out of a refusal that quotes it.
    pub key: Option<&'a str>,
    pub answer: WavStream,
    /// What to advise when the server refuses with a status.
    pub remedy: &'a dyn Fn(u16) -> &'static str,
}

impl Remote {
    pub fn new(url: String, patience: Duration, if_unreachable: &'static str) -> Result<Self> {
        // A redirect to another site drops `Authorization`, but would keep a key in a header such as `xi-api-key`.
        let client = net::client().redirect(reqwest::redirect::Policy::none());
        let client = client.read_timeout(patience).timeout(LONGEST_ANSWER).build()?;
        Ok(Self { client, runtime: Handle::current(), url, if_unreachable })
    }

    pub fn post(&self) -> RequestBuilder {
        self.client.post(&self.url)
    }

    /// Must be called outside the async runtime's threads.
    pub fn play(&self, order: Order, sink: Sink) -> Result<()> {
        let Order { request, key, mut answer, remedy } = order;
        let url = &self.url;
        let unreachable =
            |error| anyhow!("cannot reach {url} ({}); {}", net::root_cause(&error), self.if_unreachable);
        self.runtime.block_on(async {
            let mut response = request.send().await.map_err(unreachable)?;
            let status = response.status();
            if !status.is_success() {
                let said =
                    net::body(&mut response, MAX_REFUSAL_BYTES).await.ok().flatten().unwrap_or_default();
                let said = key
                    .iter()
                    .fold(String::from_utf8_lossy(&said).into_owned(), |said, key| said.replace(key, "…"));
                bail!("{url} answered {status}: {}; {}", one_line(&said, 200), remedy(status.as_u16()));
            }
            let mut received = 0;
            loop {
                let chunk = response.chunk().await.map_err(unreachable)?;
                received += chunk.as_ref().map_or(0, |chunk| chunk.len());
                ensure!(received <= MAX_BYTES, "{url} sent over {} MiB for one sentence", MAX_BYTES >> 20);
                let runs = answer
                    .push(chunk.as_deref())
                    .with_context(|| format!("{url} did not send a WAV file"))?;
                for (samples, rate) in runs {
                    if sink(&samples, rate)?.is_break() {
                        return Ok(());
                    }
                }
                if chunk.is_none() {
                    ensure!(received > 0, "{url} sent no sound");
                    return Ok(());
                }
            }
        })
    }
}
