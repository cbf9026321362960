//! The model's thread: it keeps the last prompt's cache, and decodes only what changed.

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::{LazyLock, mpsc};

use anyhow::{Context, Result, anyhow};
use llama_cpp_2::context::LlamaContext;
use llama_cpp_2::context::params::LlamaContextParams;
use llama_cpp_2::llama_backend::LlamaBackend;
use llama_cpp_2::llama_batch::LlamaBatch;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::model::params::LlamaModelParams;
use llama_cpp_2::token::LlamaToken;
use tokio::sync::oneshot;

use super::Job;
use super::framing::Framing;
use super::sampler::Sampler;
use crate::config::LlmSettings;
use crate::domain::{ModelError, Request};
use crate::llm::Delta;

/// The prompt is read in steps of this many tokens, between which a job can be cancelled.
const STEP: usize = 64;
const REPLY_ROOM: usize = 256;
const ASIDE_TOKENS: usize = 1536;

static BACKEND: LazyLock<Result<LlamaBackend, String>> = LazyLock::new(|| {
    llama_cpp_2::send_logs_to_tracing(llama_cpp_2::LogOptions::default());
    LlamaBackend::init().map_err(|error| error.to_string())
});

struct Engine<'a> {
    model: &'a LlamaModel,
    context: LlamaContext<'a>,
    framing: Framing,
    /// The tokens whose keys and values the context holds.
    cached: Vec<LlamaToken>,
}

pub fn serve(
    path: &Path,
    settings: &LlmSettings,
    loaded: oneshot::Sender<Result<()>>,
    jobs: &mpsc::Receiver<Job>,
) {
    yield_to_the_voice();
    let model = load(path);
    let engine = model
        .as_ref()
        .map_err(|error| anyhow!("{error:#}"))
        .and_then(|model| Engine::new(model, settings, settings.context_tokens));
    let mut engine = match engine {
        Ok(engine) => engine,
        Err(error) => return drop(loaded.send(Err(error))),
    };
    let _caller_left = loaded.send(Ok(()));
    // Background work has a context of its own, so that it does not evict the turns' cache.
    let mut aside = None;
    for job in jobs {
        let outcome = match &mut aside {
            _ if !job.request.background => engine.run(&job),
            _ if engine.framing.is_tiny() && !job.request.prose => Ok(()),
            Some(aside) => Engine::run(aside, &job),
            None => {
                Engine::new(engine.model, settings, ASIDE_TOKENS).and_then(|new| aside.insert(new).run(&job))
            }
        };
        if let Err(error) = outcome {
            let error = error
                .downcast()
                .unwrap_or_else(|error| ModelError::Other(format!("the embedded model failed: {error:#}")));
            let _cancelled = job.deltas.send(Err(error));
        }
    }
}

pub(super) fn backend() -> Result<&'static LlamaBackend> {
    BACKEND.as_ref().map_err(|error| anyhow!("cannot start llama.cpp: {error}"))
}

fn load(path: &Path) -> Result<LlamaModel> {
    #[cfg(target_arch = "x86_64")]
    anyhow::ensure!(
        is_x86_feature_detected!("avx2"),
        "the embedded model needs a processor with AVX2; set llm.base_url instead"
    );
    LlamaModel::load_from_file(backend()?, path, &LlamaModelParams::default()).map_err(|_| {
        anyhow!(
            "{} is not a GGUF model that llama.cpp can load; delete it, or set llm.embedded to another",
            path.display()
        )
    })
}

/// A late word is heard; a late token is not. On Linux this is per thread, and llama.cpp's workers inherit it.
fn yield_to_the_voice() {
    #[cfg(target_os = "linux")]
    // SAFETY: `nice` takes and returns plain integers, and touches no memory.
    unsafe {
        libc::nice(10);
    }
}

impl<'a> Engine<'a> {
    fn new(model: &'a LlamaModel, settings: &LlmSettings, tokens: usize) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // Its threads spin while they wait for each other, so with every core taken, one busy neighbour slows it tenfold.
        let threads = settings.threads.unwrap_or((cores / 2).clamp(1, 8));
        let size = (tokens + REPLY_ROOM).min(model.n_ctx_train() as usize);
        let parameters = LlamaContextParams::default()
            .with_n_ctx(NonZeroU32::new(size as u32))
            .with_n_batch(STEP as u32)
            .with_n_ubatch(STEP as u32)
            .with_n_threads(threads as i32)
            .with_n_threads_batch(threads as i32);
        let context = model
            .new_context(backend()?, parameters)
            .context("not enough memory for the model; lower llm.context_tokens")?;
        Ok(Self { model, context, framing: Framing::of(model)?, cached: Vec::new() })
    }

    /// Brings the cache to the end of the prompt. Returns false if the job was cancelled meanwhile.
    fn read(&mut self, request: &Request, job: &Job) -> Result<bool> {
        let text = self.framing.prompt(self.model, request)?;
        let prompt = self.model.vocab().tokenize(text.as_bytes(), true, true);
        if prompt.len() + REPLY_ROOM > self.context.n_ctx() as usize {
            return Err(ModelError::TooLong.into());
        }
        // The last token is always decoded again, since only that yields the logits to sample from.
        let shared = self
            .cached
            .iter()
            .zip(&prompt[..prompt.len().saturating_sub(1)])
            .take_while(|(a, b)| a == b)
            .count();
        self.rewind_to(shared)?;
        tracing::debug!("prompt of {} tokens, {} of them cached", prompt.len(), self.cached.len());
        for step in prompt[self.cached.len()..].chunks(STEP) {
            if job.deltas.send(Ok(Delta::Alive { tokens: 0 })).is_err() {
                return Ok(false);
            }
            self.decode(step)?;
        }
        Ok(true)
    }

    fn run(&mut self, job: &Job) -> Result<()> {
        let send = |delta| job.deltas.send(Ok(delta)).is_ok();
        if !self.read(&job.request, job)? || job.warm_up {
            return Ok(());
        }
        let mut constrained = Sampler::new(self.model, Some(&self.framing.grammar(&job.request)))?;
        let mut free = Sampler::new(self.model, None)?;
        let mut decoder = encoding_rs::UTF_8.new_decoder();
        let (mut reply, mut body_tokens) = (String::new(), 0);
        while self.cached.len() < self.context.n_ctx() as usize {
            let in_body = Framing::is_past_header(&reply) || (job.request.background && !reply.is_empty());
            body_tokens += usize::from(in_body);
            let token = if in_body { &mut free } else { &mut constrained }.next(&self.context)?;
            if self.model.vocab().is_eog(token) {
                break;
            }
            let bytes = self.model.vocab().token_to_piece(token, true, None);
            let mut piece = String::with_capacity(3 * bytes.len() + 4);
            let _whole = decoder.decode_to_string(&bytes, &mut piece, false);
            reply.push_str(&piece);
            if !send(Delta::Text(piece)) || self.framing.is_complete(&reply, body_tokens) {
                break;
            }
            match self.framing.restated(&job.request, &reply) {
                None => self.decode(&[token])?,
                Some(restated) => {
                    reply.push(' ');
                    if !send(Delta::Text(" ".to_owned())) || !self.read(&restated, job)? {
                        break;
                    }
                    constrained = Sampler::new(self.model, Some(Framing::WORDS))?;
                }
            }
        }
        send(Delta::Usage(self.cached.len() as u64));
        Ok(())
    }

    fn rewind_to(&mut self, length: usize) -> Result<()> {
        // Recurrent models cannot forget a suffix.
        let kept = self.context.clear_kv_cache_seq(Some(0), Some(length as u32), None)?;
        if !kept {
            self.context.clear_kv_cache();
        }
        self.cached.truncate(if kept { length } else { 0 });
        Ok(())
    }

    fn decode(&mut self, tokens: &[LlamaToken]) -> Result<()> {
        let mut batch = LlamaBatch::new(tokens.len(), 1);
        for (offset, &token) in tokens.iter().enumerate() {
            batch.add(token, (self.cached.len() + offset) as i32, &[0], offset + 1 == tokens.len())?;
        }
        self.context.decode(&mut batch)?;
        self.cached.extend(tokens);
        Ok(())
    }
}
