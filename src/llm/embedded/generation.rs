//! One inference on the embedded model, in steps: it reads the prompt in batches, then writes a token at a time.

use anyhow::Result;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::token::LlamaToken;

use super::cache::{BATCH, Cache};
use super::opening::Opening;
use super::sampler::Sampler;
use super::template::Template;
use super::{Inference, Purpose};
use crate::domain::{ModelError, ModelTraits};
use crate::llm::Delta;
use crate::llm::text_calls::{CLOSE, OPEN};

const MAX_REPLY_TOKENS: usize = 320;
/// Below this size a model cannot write JSON, or stop by itself.
const TINY_PARAMETERS: u64 = 200_000_000;
/// A reply ends with the sentence that passes this many tokens, or this much further on if the sentence does not end.
const ENOUGH_TOKENS: usize = 130;
const ENOUGH_FOR_A_GUEST: usize = 32;
const ENOUGH_WHEN_TINY: usize = 20;
const GRACE_TOKENS: usize = 60;

pub enum Step {
    More,
    /// The prompt has been read, and no reply was asked for.
    Read,
    Done,
}

pub struct Generation<'a> {
    pub inference: Inference,
    model: &'a LlamaModel,
    /// The prompt, then the reply so far.
    tokens: Vec<LlamaToken>,
    prompt_length: usize,
    opening: Opening,
    sampler: Sampler,
    reply: String,
    decoder: encoding_rs::Decoder,
    body_tokens: usize,
    started: bool,
}

impl<'a> Generation<'a> {
    pub fn new(inference: Inference, model: &'a LlamaModel, template: &Template) -> Result<Self> {
        let tokens = model.vocab().tokenize(template.prompt(&inference.request)?.as_bytes(), true, true);
        if tokens.len() + MAX_REPLY_TOKENS > model.n_ctx_train() as usize {
            return Err(ModelError::TooLong.into());
        }
        let small = model.n_params() < ModelTraits::SMALL_PARAMETERS;
        Ok(Self {
            model,
            prompt_length: tokens.len(),
            tokens,
            opening: Opening::of(&inference.request, template.calls_tools, small),
            sampler: Sampler::new(model, &inference.request)?,
            reply: String::new(),
            decoder: encoding_rs::UTF_8.new_decoder(),
            body_tokens: 0,
            started: false,
            inference,
        })
    }

    pub fn prompt_length(&self) -> usize {
        self.prompt_length
    }

    /// Reads at most `batch` tokens, or writes one.
    pub fn step(&mut self, cache: &mut Cache, threads: usize, batch: usize) -> Result<Step> {
        let background = self.inference.request.is_background();
        let replies = self.inference.purpose == Purpose::Reply;
        if !self.send(Delta::Alive) || (self.is_tiny() && self.inference.request.wants_json()) {
            return Ok(Step::Done);
        }
        cache.prepare(self.prompt_length + MAX_REPLY_TOKENS + BATCH, threads)?;
        if replies && !self.started {
            self.add_forced_text();
        }
        // To write, the last token must be read again even if it is cached: only that gives the next token's logits.
        let mut shared = cache.shared_with(&self.tokens[..self.tokens.len() - usize::from(replies)]);
        // Rewind to a faster batch size, but only once: doing so at each short batch could undo all that it reads.
        if !self.started && cache.can_rewind() {
            shared = self.tokens.len().saturating_sub(quickest_count(self.tokens.len() - shared));
        }
        let read = cache.keep(shared)?;
        if !std::mem::replace(&mut self.started, true) {
            let work =
                if background { "Background".to_owned() } else { format!("{:?}", self.inference.purpose) };
            tracing::debug!("{work}: {} tokens, {} to read", self.tokens.len(), self.tokens.len() - read);
        }
        let end = self.tokens.len().min(read + batch);
        if read < end {
            cache.decode(&self.tokens[read..end])?;
        }
        if end < self.tokens.len() {
            return Ok(Step::More);
        }
        if !replies {
            return Ok(Step::Read);
        }
        let token = self.sample(cache)?;
        if !self.model.vocab().is_eog(token) {
            self.add(token);
            self.add_forced_text();
            if !self.is_complete() {
                return Ok(Step::More);
            }
        }
        self.send(Delta::Usage(self.tokens.len() as u64));
        Ok(Step::Done)
    }

    fn is_tiny(&self) -> bool {
        self.model.n_params() < TINY_PARAMETERS
    }

    /// Returns false if the inference has been cancelled.
    fn send(&self, delta: Delta) -> bool {
        self.inference.deltas.send(Ok(delta)).is_ok()
    }

    fn bytes(&self, token: LlamaToken) -> Vec<u8> {
        self.model.vocab().token_to_piece(token, true, None)
    }

    fn sample(&mut self, cache: &Cache) -> Result<LlamaToken> {
        if self.opening.body(&self.reply).is_some() || self.inference.request.grammar.is_some() {
            self.body_tokens += 1;
            return self.sampler.next(cache.context()?);
        }
        let vocabulary = self.model.vocab();
        let opening = &self.opening;
        let reply = &self.reply;
        let allowed = |token| {
            let text = String::from_utf8_lossy(&vocabulary.token_to_piece(token, true, None)).into_owned();
            (!text.is_empty() && !vocabulary.is_eog(token) && opening.allows(&format!("{reply}{text}")))
                .then_some(text)
        };
        self.sampler.next_among(cache.context()?, allowed)
    }

    fn add(&mut self, token: LlamaToken) {
        let bytes = self.bytes(token);
        let mut text = String::with_capacity(3 * bytes.len() + 4);
        let _whole = self.decoder.decode_to_string(&bytes, &mut text, false);
        self.tokens.push(token);
        self.reply.push_str(&text);
        self.send(Delta::Text(text));
    }

    fn add_forced_text(&mut self) {
        let forced = self.opening.forced(&self.reply);
        let tokens = self.model.vocab().tokenize(forced.as_bytes(), false, true);
        // Some tokenizers put a space before any text. Those sample each token instead.
        if tokens.iter().flat_map(|&token| self.bytes(token)).eq(forced.bytes()) {
            for token in tokens {
                self.add(token);
            }
        }
    }

    fn is_complete(&self) -> bool {
        let reply = &self.reply;
        if reply == Opening::SILENT || self.tokens.len() - self.prompt_length >= MAX_REPLY_TOKENS {
            return true;
        }
        if self.inference.request.is_for_a_verdict() {
            return reply.ends_with("safe");
        }
        if reply.starts_with('{') {
            return serde_json::from_str::<serde_json::Value>(reply).is_ok();
        }
        if reply.contains(OPEN) {
            return reply.contains(CLOSE);
        }
        let enough = match (self.is_tiny(), self.inference.request.is_for_a_guest()) {
            (true, _) => ENOUGH_WHEN_TINY,
            (false, true) => ENOUGH_FOR_A_GUEST,
            (false, false) => ENOUGH_TOKENS,
        };
        let sentence_ended = reply.ends_with(['.', '!', '?', '。'])
            && !reply.trim_end_matches('.').ends_with(|c: char| c.is_ascii_digit());
        (self.is_tiny() && reply.ends_with('\n'))
            || (sentence_ended && self.body_tokens >= enough)
            || self.body_tokens > enough + GRACE_TOKENS
    }
}

/// How many tokens to read, given that `unread` must be. llama.cpp takes tokens in sixteens, then fours, then singly, so
/// 16 are read faster than 12, and 4 faster than 3. It can therefore pay to read a few tokens again.
fn quickest_count(unread: usize) -> usize {
    match unread % 16 {
        11.. => unread.next_multiple_of(16),
        3 | 7 => unread + 1,
        _ => unread,
    }
}
