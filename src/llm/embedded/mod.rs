//! A model that runs in this process, through llama.cpp, on a thread of its own.

mod convert;
mod engine;
mod framing;
mod gguf;
mod sampler;
mod weights;

use std::sync::mpsc;

use anyhow::{Context, Result};
use futures_util::{StreamExt, stream};
use tokio::sync::{mpsc as async_mpsc, oneshot};

pub use self::weights::{Weights, locate};
use super::{Delta, Deltas};
use crate::config::Config;
use crate::domain::{ModelError, Request};
use crate::support::hub::Hub;

struct Job {
    request: Request,
    /// Only read the prompt into the cache.
    warm_up: bool,
    /// Closing it cancels the job. A reply is a few hundred tokens at most, which bounds it.
    deltas: async_mpsc::UnboundedSender<Result<Delta, ModelError>>,
}

pub struct Embedded {
    name: String,
    jobs: mpsc::Sender<Job>,
}

impl Embedded {
    pub async fn open(config: &Config, hub: &Hub) -> Result<Self> {
        let Weights { path, substitution } = locate(config, hub).await?;
        if let Some(why) = substitution {
            tracing::warn!("{why}");
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let settings = config.settings.llm.clone();
        let (jobs, queue) = mpsc::channel();
        let (loaded, outcome) = oneshot::channel();
        std::thread::Builder::new()
            .name("model".to_owned())
            .spawn(move || engine::serve(&path, &settings, loaded, &queue))?;
        outcome.await.context("the embedded model crashed while loading")??;
        Ok(Self { name, jobs })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn ask(&self, request: &Request) -> Deltas {
        self.submit(request, false)
    }

    pub async fn warm_up(&self, request: &Request) {
        self.submit(request, true).count().await;
    }

    fn submit(&self, request: &Request, warm_up: bool) -> Deltas {
        let (deltas, mut received) = async_mpsc::unbounded_channel();
        if let Err(mpsc::SendError(job)) = self.jobs.send(Job { request: request.clone(), warm_up, deltas }) {
            let _unheard = job
                .deltas
                .send(Err(ModelError::Other("the embedded model has stopped; restart antenne".to_owned())));
        }
        stream::poll_fn(move |context| received.poll_recv(context)).boxed()
    }
}
