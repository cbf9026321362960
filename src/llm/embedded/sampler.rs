//! Picks each token. A model that sees its own speeches copies them, so it is steered away from their first words
//! and their turns of phrase.

use anyhow::{Context, Result};
use llama_cpp_2::context::LlamaContext;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::sampling::LlamaSampler;
use llama_cpp_2::token::LlamaToken;
use llama_cpp_2::token::data_array::LlamaTokenDataArray;

use crate::domain::text::plain_words;
use crate::domain::words::list;
use crate::domain::{Message, Request};

/// Checking a token means decoding it, so only this many of the likeliest are checked, unless none of them will do.
const LIKELIEST: i32 = 40;
/// Any lower and a small model is dull; any higher and it talks nonsense.
const TEMPERATURE: f32 = 0.5;
const EXACT_TEMPERATURE: f32 = 0.1;
const RECENT_OPENINGS: usize = 5;
/// Taken off a first word's logit for each recent speech that opened with it.
const OPENING_PENALTY: f32 = 2.5;
/// This many tokens in a row may repeat earlier text freely; each further one is penalised more.
const FREE_RUN: i32 = 3;
const REMEMBERED_TOKENS: i32 = 512;

pub struct Sampler {
    chooser: LlamaSampler,
    grammar: Option<LlamaSampler>,
    recent_openings: Vec<String>,
}

impl Sampler {
    pub fn new(model: &LlamaModel, request: &Request) -> Result<Self> {
        if let Some(grammar) = &request.grammar {
            let grammar = LlamaSampler::grammar(model, grammar, "root")
                .context("it cannot follow the action's schema")?;
            let chooser = LlamaSampler::chain_simple([
                LlamaSampler::temp(TEMPERATURE),
                LlamaSampler::dist(fastrand::u32(..u32::MAX)),
            ]);
            return Ok(Self { chooser, grammar: Some(grammar), recent_openings: Vec::new() });
        }
        if request.wants_json() || request.is_for_a_verdict() {
            return Ok(Self { chooser: LlamaSampler::greedy(), grammar: None, recent_openings: Vec::new() });
        }
        let speeches: Vec<&str> = request
            .messages
            .iter()
            .filter(|message| matches!(message, Message::Assistant { calls, .. } if calls.is_empty()))
            .map(|message| message.text().split_once("] ").map_or(message.text(), |(_, words)| words))
            .collect();
        let earlier = model.vocab().tokenize(format!("{}\n", speeches.join("\n")).as_bytes(), false, false);
        let chooser = LlamaSampler::chain_simple([
            LlamaSampler::dry(model, 1.5, 1.75, FREE_RUN, REMEMBERED_TOKENS, ["\n"]).with_tokens(earlier),
            LlamaSampler::penalties(model.n_vocab(), 64, 1.05, 0.0, 0.0),
            LlamaSampler::min_p(0.1, 1),
            LlamaSampler::temp(if request.exact { EXACT_TEMPERATURE } else { TEMPERATURE }),
            LlamaSampler::dist(fastrand::u32(..u32::MAX)),
        ]);
        let mut recent_openings: Vec<String> = speeches
            .iter()
            .rev()
            .take(RECENT_OPENINGS)
            .filter_map(|speech| plain_words(speech).into_iter().next())
            .collect();
        // Steering away from these would change the answer, and not only its wording.
        recent_openings.retain(|word| !list("habits.meaningful_openings").has(word));
        Ok(Self { chooser, grammar: None, recent_openings })
    }

    pub fn next(&mut self, context: &LlamaContext) -> Result<LlamaToken> {
        let Some(grammar) = &mut self.grammar else { return self.choose(likeliest(context)) };
        // llama.cpp aborts the program if its grammar is given a token that does not fit, so those are removed outright.
        let mut sift = |candidates: LlamaTokenDataArray| {
            let mut candidates = candidates.with_sampler(grammar);
            candidates.data.retain(|candidate| candidate.logit().is_finite());
            Some(candidates).filter(|candidates| !candidates.data.is_empty())
        };
        let candidates = sift(likeliest(context)).or_else(|| sift(context.token_data_array()));
        let token = self.choose(candidates.context("no token fits the action's schema")?)?;
        self.grammar.iter_mut().for_each(|grammar| grammar.accept(token));
        Ok(token)
    }

    /// Picks a token for the opening of a reply. `allowed` gives a token's text if that token may come next.
    pub fn next_among(
        &mut self,
        context: &LlamaContext,
        allowed: impl Fn(LlamaToken) -> Option<String>,
    ) -> Result<LlamaToken> {
        let sift = |mut candidates: LlamaTokenDataArray| {
            candidates.data.retain_mut(|candidate| {
                let Some(text) = allowed(candidate.id()) else { return false };
                let word = plain_words(&text).concat();
                let uses = self.recent_openings.iter().filter(|opening| **opening == word).count();
                candidate.set_logit(candidate.logit() - OPENING_PENALTY * uses as f32);
                true
            });
            candidates.sorted = false;
            Some(candidates).filter(|candidates| !candidates.data.is_empty())
        };
        let candidates = sift(likeliest(context)).or_else(|| sift(context.token_data_array()));
        self.choose(candidates.context("it has no token to start a reply with")?)
    }

    fn choose(&mut self, candidates: LlamaTokenDataArray) -> Result<LlamaToken> {
        let token =
            candidates.with_sampler(&mut self.chooser).selected_token().context("no token was chosen")?;
        self.chooser.accept(token);
        Ok(token)
    }
}

fn likeliest(context: &LlamaContext) -> LlamaTokenDataArray {
    context.token_data_array().with_sampler(&mut LlamaSampler::top_k(LIKELIEST))
}
