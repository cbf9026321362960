//! A model that runs in this process, through llama.cpp, on a thread of its own.

mod cache;
mod convert;
mod engine;
mod generation;
mod gguf;
mod opening;
mod sampler;
mod template;
mod threads;
mod weights;

use std::sync::mpsc;

use anyhow::{Context, Result};
use futures_util::{StreamExt, stream};
use tokio::sync::{mpsc as async_mpsc, oneshot};

use self::threads::Threads;
pub use self::weights::{Weights, locate};
use super::{Delta, Deltas};
use crate::domain::{ModelError, ModelTraits, Request};
use crate::support::hub::Hub;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Reply,
    /// Only read the prompt into the cache, and stop if a reply is asked for meanwhile.
    ReadAhead,
    /// Only read the unchanging start of the prompt, using and updating the cache that is saved on disk.
    ReadStart,
}

struct Inference {
    request: Request,
    purpose: Purpose,
    /// Closing this channel cancels the inference. It is bounded in effect, since a reply is a few hundred tokens at most.
    deltas: async_mpsc::UnboundedSender<Result<Delta, ModelError>>,
}

pub struct Embedded {
    pub name: String,
    pub traits: ModelTraits,
    pub substitution: Option<String>,
    inferences: mpsc::Sender<Inference>,
}

impl Embedded {
    pub async fn open(weights: Weights, threads: Option<usize>, hub: &Hub) -> Result<Self> {
        let Weights { path, substitution } = weights;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let setup = engine::Setup {
            saved_start: cache::saved_start_path(&hub.assets(), &path)?,
            weights: path,
            threads: Threads::new(threads),
        };
        let (inferences, queue) = mpsc::channel();
        let (loaded, outcome) = oneshot::channel();
        std::thread::Builder::new()
            .name("model".to_owned())
            .spawn(move || engine::serve(setup, loaded, &queue))?;
        let traits = outcome.await.context("the embedded model crashed while loading")??;
        Ok(Self { name, traits, substitution, inferences })
    }

    pub(super) fn ask(&self, request: &Request) -> Deltas {
        self.submit(request, Purpose::Reply)
    }

    pub async fn read_start(&self, request: &Request) {
        self.submit(request, Purpose::ReadStart).count().await;
    }

    pub async fn read_ahead(&self, request: &Request) {
        self.submit(request, Purpose::ReadAhead).count().await;
    }

    fn submit(&self, request: &Request, purpose: Purpose) -> Deltas {
        let (deltas, mut received) = async_mpsc::unbounded_channel();
        if let Err(mpsc::SendError(inference)) =
            self.inferences.send(Inference { request: request.clone(), purpose, deltas })
        {
            let _unheard = inference
                .deltas
                .send(Err(ModelError::Other("the embedded model has stopped; restart antenne".to_owned())));
        }
        stream::poll_fn(move |context| received.poll_recv(context)).boxed()
    }
}
