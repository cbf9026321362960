//! A llama.cpp context with the tokens that it has read, so that only what changed is read again.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use llama_cpp_2::context::LlamaContext;
use llama_cpp_2::context::params::LlamaContextParams;
use llama_cpp_2::context::session::LlamaStateSeqFlags;
use llama_cpp_2::llama_batch::LlamaBatch;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::token::LlamaToken;

use super::engine::backend;
use crate::support::digest;
use crate::support::files::folder_of;

/// The most tokens that one call to `decode` takes.
pub const BATCH: usize = 64;
/// Room for one token can take 200 kB, used or not, so a context grows only as needed, in steps of this many tokens.
const GROWTH: usize = 512;
/// On a CPU, flash attention makes writing a third slower after a prompt of a few hundred tokens.
const FLASH_ATTENTION: llama_cpp_sys_2::llama_flash_attn_type =
    if cfg!(any(feature = "metal", feature = "cuda", feature = "vulkan")) {
        llama_cpp_sys_2::LLAMA_FLASH_ATTN_TYPE_AUTO
    } else {
        llama_cpp_sys_2::LLAMA_FLASH_ATTN_TYPE_DISABLED
    };

pub struct Cache<'a> {
    model: &'a LlamaModel,
    /// The context and its number of threads. `None` until it is first needed.
    context: Option<(LlamaContext<'a>, usize)>,
    tokens: Vec<LlamaToken>,
    /// Whether it holds something that the copy on disk does not.
    unsaved: bool,
}

/// Where the cached start of the prompt is saved. There is one file per model, so a new persona replaces the last.
pub fn saved_start_path(folder: &Path, weights: &Path) -> Result<PathBuf> {
    let file = weights.metadata().with_context(|| format!("cannot read {}", weights.display()))?;
    let version = digest(&format!("{} {:?}", file.len(), file.modified().ok()));
    let name = weights.file_stem().unwrap_or_default().to_string_lossy();
    Ok(folder.join("prompts").join(format!("{name}-{version:x}.bin")))
}

impl<'a> Cache<'a> {
    pub fn new(model: &'a LlamaModel) -> Self {
        Self { model, context: None, tokens: Vec::new(), unsaved: false }
    }

    pub fn context(&self) -> Result<&LlamaContext<'a>> {
        self.context.as_ref().map(|(context, _)| context).context("nothing has been read")
    }

    /// Makes sure that the context holds `length` tokens and uses `threads`. Both are fixed when a context is made,
    /// so a change moves what was read to a new one.
    pub fn prepare(&mut self, length: usize, threads: usize) -> Result<()> {
        let old_size = self.context().map_or(0, |context| context.n_ctx() as usize);
        if length <= old_size && self.context.as_ref().is_some_and(|(_, used)| *used == threads) {
            return Ok(());
        }
        let tokens = std::mem::take(&mut self.tokens);
        let state =
            self.context.take().and_then(|(old, _)| old.state_seq_get(0, LlamaStateSeqFlags::empty()).ok());
        let parameters = LlamaContextParams::default()
            .with_n_ctx(NonZeroU32::new(length.max(old_size).next_multiple_of(GROWTH) as u32))
            .with_n_batch(BATCH as u32)
            .with_n_ubatch(BATCH as u32)
            .with_n_threads(threads as i32)
            .with_n_threads_batch(threads as i32)
            .with_flash_attention_policy(FLASH_ATTENTION);
        let mut context = self
            .model
            .new_context(backend()?, parameters)
            .context("not enough memory for its context; lower llm.context_tokens")?;
        if state.is_some_and(|state| context.state_seq_set(&state, 0).is_ok()) {
            self.tokens = tokens;
        }
        self.context = Some((context, threads));
        Ok(())
    }

    /// How many of the first tokens of `prompt` it has read.
    pub fn shared_with(&self, prompt: &[LlamaToken]) -> usize {
        self.tokens.iter().zip(prompt).take_while(|(a, b)| a == b).count()
    }

    pub fn can_rewind(&self) -> bool {
        !self.model.is_recurrent() && !self.model.is_hybrid()
    }

    /// Forgets all but the first `shared` tokens, and returns how many are really left.
    pub fn keep(&mut self, shared: usize) -> Result<usize> {
        if shared < self.tokens.len()
            && let Some((context, _)) = &mut self.context
        {
            // Recurrent models cannot forget a suffix.
            let kept = context.clear_kv_cache_seq(Some(0), Some(shared as u32), None)?;
            if !kept {
                context.clear_kv_cache();
            }
            self.tokens.truncate(if kept { shared } else { 0 });
        }
        Ok(self.tokens.len())
    }

    pub fn decode(&mut self, tokens: &[LlamaToken]) -> Result<()> {
        let mut batch = LlamaBatch::new(tokens.len(), 1);
        for (offset, &token) in tokens.iter().enumerate() {
            batch.add(token, (self.tokens.len() + offset) as i32, &[0], offset + 1 == tokens.len())?;
        }
        self.context.as_mut().context("there is no context")?.0.decode(&mut batch)?;
        self.tokens.extend(tokens);
        self.unsaved = true;
        Ok(())
    }

    /// Restores a saved cache. If the file is missing, damaged or too long for `length`, the prompt is just read afresh.
    pub fn load(&mut self, path: &Path, length: usize, threads: usize) {
        if path.is_file()
            && self.prepare(length + GROWTH, threads).is_ok()
            && let Some((context, _)) = &mut self.context
        {
            self.tokens = context.state_seq_load_file(path, 0, length + GROWTH).unwrap_or_default().0;
            if self.tokens.is_empty() {
                context.clear_kv_cache();
            }
        }
    }

    pub fn save(&self, path: &Path) {
        let write = || {
            std::fs::create_dir_all(folder_of(path))?;
            let draft = tempfile::NamedTempFile::new_in(folder_of(path))?;
            self.context()?.state_seq_save_file(draft.path(), 0, &self.tokens)?;
            draft.persist(path)?;
            anyhow::Ok(())
        };
        if self.unsaved
            && let Err(error) = write()
        {
            tracing::debug!("the start of the prompt is not kept for the next run: {error:#}");
        }
    }
}
