//! The model's thread. Work goes in small steps, and each step goes to what matters most: a verdict, a speech, a move
//! in a game, reading ahead, then background work. A speech is written faster than it is said, so the others get their turn.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use llama_cpp_2::llama_backend::LlamaBackend;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::model::params::LlamaModelParams;
use tokio::sync::oneshot;

use super::cache::{BATCH, Cache};
use super::generation::{Generation, Step};
use super::template::Template;
use super::threads::Threads;
use super::{Inference, Purpose};
use crate::domain::{ModelError, ModelTraits};

/// A speech has to wait for the current step, so other work is read in short batches.
const SHORT_BATCH: usize = 16;
/// A third slower, so it is used only for background work while a speech is expected at any moment.
const SHORTEST_BATCH: usize = 4;
/// With no move for this long, the game is taken to be over, and its cache is freed.
const GAME_OVER_AFTER: Duration = Duration::from_secs(300);

static BACKEND: LazyLock<Result<LlamaBackend, String>> = LazyLock::new(|| {
    // llama.cpp logs partial lines that get past the log's filter, so it is silenced unless RUST_LOG asks for it.
    let wanted = std::env::var("RUST_LOG").is_ok_and(|levels| levels.contains("llama"));
    llama_cpp_2::send_logs_to_tracing(llama_cpp_2::LogOptions::default().with_logs_enabled(wanted));
    LlamaBackend::init().map_err(|error| error.to_string())
});

pub struct Setup {
    pub weights: PathBuf,
    pub saved_start: PathBuf,
    pub threads: Threads,
}

struct Engine<'a> {
    model: &'a LlamaModel,
    template: Template,
    setup: Setup,
    verdicts: VecDeque<Generation<'a>>,
    speeches: VecDeque<Generation<'a>>,
    moves: VecDeque<Generation<'a>>,
    last_move: Instant,
    ahead: Option<Generation<'a>>,
    background: VecDeque<Generation<'a>>,
    /// Whether the last request, background work aside, was to read ahead. A speech is then likely to follow.
    expects_a_speech: bool,
    cache: Cache<'a>,
    /// For the other speakers of a tale or a salon, so that they do not evict the host's prompt.
    guests_cache: Cache<'a>,
    /// Background work has a cache of its own, so that it does not evict the speeches'.
    background_cache: Cache<'a>,
    verdicts_cache: Cache<'a>,
    moves_cache: Cache<'a>,
}

pub fn serve(
    setup: Setup,
    loaded: oneshot::Sender<Result<ModelTraits>>,
    inferences: &mpsc::Receiver<Inference>,
) {
    // Late audio is heard, and a late token is not. llama.cpp's workers inherit this priority.
    crate::support::processor::lower_priority(10);
    let (model, template) = match load(&setup.weights) {
        Ok(parts) => parts,
        Err(error) => {
            let _caller_left = loaded.send(Err(error));
            return;
        }
    };
    let _caller_left = loaded.send(Ok(ModelTraits {
        small: model.n_params() < ModelTraits::SMALL_PARAMETERS,
        reads_ahead: true,
        context_tokens: Some(model.n_ctx_train() as usize),
    }));
    let mut engine = Engine {
        model: &model,
        template,
        setup,
        verdicts: VecDeque::new(),
        speeches: VecDeque::new(),
        moves: VecDeque::new(),
        last_move: Instant::now(),
        ahead: None,
        background: VecDeque::new(),
        expects_a_speech: false,
        cache: Cache::new(&model),
        guests_cache: Cache::new(&model),
        background_cache: Cache::new(&model),
        verdicts_cache: Cache::new(&model),
        moves_cache: Cache::new(&model),
    };
    for inference in inferences {
        engine.accept(inference);
        while engine.step() {
            for inference in inferences.try_iter() {
                engine.accept(inference);
            }
        }
    }
}

pub(super) fn backend() -> Result<&'static LlamaBackend> {
    BACKEND.as_ref().map_err(|error| anyhow!("cannot start llama.cpp: {error}"))
}

fn load(path: &Path) -> Result<(LlamaModel, Template)> {
    #[cfg(target_arch = "x86_64")]
    anyhow::ensure!(
        is_x86_feature_detected!("avx2"),
        "the embedded model needs a processor with AVX2; set llm.base_url instead"
    );
    // llama.cpp rearranges the weights for the processor, so a mapped file would be in memory twice.
    let parameters = LlamaModelParams::default().with_use_mmap(false);
    let model = LlamaModel::load_from_file(backend()?, path, &parameters).map_err(|_| {
        anyhow!(
            "{} is not a GGUF model that llama.cpp can load; delete it, or set llm.embedded to another",
            path.display()
        )
    })?;
    let template = Template::of(&model).map_err(|why| {
        anyhow!(
            "{}: {why:#}; set llm.embedded to an instruct model, or serve it with llm.base_url",
            path.display()
        )
    })?;
    Ok((model, template))
}

impl<'a> Engine<'a> {
    fn accept(&mut self, inference: Inference) {
        let purpose = inference.purpose;
        let background = inference.request.is_background();
        let deltas = inference.deltas.clone();
        if !background {
            self.expects_a_speech = purpose == Purpose::ReadAhead;
        }
        // There is no reading ahead during a tale or a salon, so it is over and the guests' cache can be freed.
        if purpose == Purpose::ReadAhead && self.speeches.is_empty() {
            self.guests_cache = Cache::new(self.model);
        }
        if self.moves.is_empty() && self.last_move.elapsed() > GAME_OVER_AFTER {
            self.moves_cache = Cache::new(self.model);
        }
        match Generation::new(inference, self.model, &self.template) {
            Err(error) => {
                let _caller_left = deltas.send(Err(as_model_error(error)));
            }
            Ok(generation) if generation.inference.request.is_for_a_verdict() => {
                self.verdicts.push_back(generation)
            }
            Ok(generation) if generation.inference.request.is_for_a_move() => {
                self.last_move = Instant::now();
                self.moves.push_back(generation);
            }
            Ok(generation) if background => self.background.push_back(generation),
            Ok(generation) if purpose == Purpose::ReadAhead => self.ahead = Some(generation),
            Ok(generation) => {
                if purpose == Purpose::ReadStart {
                    self.cache.load(
                        &self.setup.saved_start,
                        generation.prompt_length(),
                        self.setup.threads.count(),
                    );
                }
                self.ahead = None;
                self.speeches.push_back(generation);
            }
        }
    }

    /// Returns false if there was nothing to do.
    fn step(&mut self) -> bool {
        let background_batch = if self.expects_a_speech { SHORTEST_BATCH } else { SHORT_BATCH };
        let (generation, cache, batch) = match (
            self.verdicts.front_mut(),
            self.speeches.front_mut(),
            self.moves.front_mut(),
            &mut self.ahead,
            self.background.front_mut(),
        ) {
            (Some(verdict), ..) => (verdict, &mut self.verdicts_cache, BATCH),
            (None, Some(speech), ..) if speech.inference.request.is_for_a_guest() => {
                (speech, &mut self.guests_cache, BATCH)
            }
            (None, Some(speech), ..) => (speech, &mut self.cache, BATCH),
            (None, None, Some(choice), ..) => (choice, &mut self.moves_cache, SHORT_BATCH),
            (None, None, None, Some(ahead), _) => (ahead, &mut self.cache, SHORT_BATCH),
            (None, None, None, None, Some(inference)) => {
                (inference, &mut self.background_cache, background_batch)
            }
            (None, None, None, None, None) => return false,
        };
        match self.setup.threads.watch(|threads| generation.step(cache, threads, batch)) {
            Ok(Step::More) => return true,
            Ok(Step::Read) if generation.inference.purpose == Purpose::ReadStart => {
                cache.save(&self.setup.saved_start)
            }
            Ok(Step::Read | Step::Done) => {}
            Err(error) => {
                let _caller_left = generation.inference.deltas.send(Err(as_model_error(error)));
            }
        }
        // Remove the generation that has just ended.
        self.verdicts
            .pop_front()
            .or_else(|| self.speeches.pop_front())
            .or_else(|| self.moves.pop_front())
            .or_else(|| self.ahead.take())
            .or_else(|| self.background.pop_front());
        true
    }
}

fn as_model_error(error: anyhow::Error) -> ModelError {
    error
        .downcast()
        .unwrap_or_else(|error| ModelError::Other(format!("the embedded model failed: {error:#}")))
}
