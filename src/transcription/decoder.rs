//! The decoder that Whisper and Moonshine share in their ONNX exports: from encoded sound to tokens, greedily.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use rten::{Model, ModelOptions, NodeId, RunOptions, ThreadPool, Value, ValueOrView};
use rten_tensor::{Layout as _, NdTensor, Tensor};

use super::RATE;

/// Nobody speaks faster than this, so a longer text is a model that repeats itself.
const MAX_TOKENS_PER_SECOND: usize = 8;
const SPARE_TOKENS: usize = 6;

/// The sizes and the special tokens that a model's configuration gives.
pub struct Layout {
    pub layers: usize,
    pub heads: usize,
    pub width: usize,
    pub start: Vec<i32>,
    pub end: usize,
    /// Tokens from this one on are never chosen, nor are the `suppressed`.
    pub vocabulary: usize,
    pub suppressed: Vec<usize>,
}

/// One attention cache. Those that do not grow with the text are computed once, from the sound.
struct Cache {
    input: NodeId,
    output: NodeId,
    grows: bool,
}

pub struct Network {
    encoder: Model,
    decoder: Model,
    caches: Vec<Cache>,
    layout: Layout,
    threads: Arc<ThreadPool>,
}

impl Network {
    pub fn load(encoder: &Path, decoder: &Path, layout: Layout) -> Result<Self> {
        let load = |path: &Path| {
            let model = ModelOptions::with_all_ops().load_file(path);
            model.with_context(|| format!("cannot load {}", path.display()))
        };
        let (encoder, decoder) = (load(encoder)?, load(decoder)?);
        let mut caches = Vec::new();
        for layer in 0..layout.layers {
            for part in ["decoder.key", "decoder.value", "encoder.key", "encoder.value"] {
                caches.push(Cache {
                    input: decoder.node_id(&format!("past_key_values.{layer}.{part}"))?,
                    output: decoder.node_id(&format!("present.{layer}.{part}"))?,
                    grows: part.starts_with("decoder"),
                });
            }
        }
        Ok(Self { encoder, decoder, caches, layout, threads: crate::support::processor::thread_pool() })
    }

    /// `sound` is the encoder's input, made of this many `samples`. The work stops early once it is no longer wanted.
    pub fn tokens(&self, sound: Value, samples: usize, is_wanted: &dyn Fn() -> bool) -> Result<Vec<usize>> {
        let Self { encoder, decoder, layout, .. } = self;
        let options = || Some(RunOptions::default().with_thread_pool(Some(self.threads.clone())));
        let input = *encoder.input_ids().first().context("the encoder takes no sound")?;
        let [encoded] =
            encoder.run_n(vec![(input, sound.into())], [encoder.node_id("last_hidden_state")?], options())?;
        let empty = Value::from(Tensor::<f32>::zeros(&[1, layout.heads, 0, layout.width / layout.heads]));
        let mut cached = vec![empty; self.caches.len()];
        let mut tokens = Vec::new();
        let mut next = layout.start.clone();
        while tokens.len() < SPARE_TOKENS + MAX_TOKENS_PER_SECOND * samples / RATE as usize && is_wanted() {
            let is_first = tokens.is_empty();
            let mut inputs: Vec<(NodeId, ValueOrView)> = vec![
                (decoder.node_id("input_ids")?, NdTensor::from_data([1, next.len()], next).into()),
                (decoder.node_id("encoder_hidden_states")?, (&encoded).into()),
                (decoder.node_id("use_cache_branch")?, NdTensor::from([i32::from(!is_first)]).into()),
            ];
            inputs.extend(self.caches.iter().zip(&cached).map(|(cache, value)| (cache.input, value.into())));
            let changing = Vec::from_iter((0..cached.len()).filter(|at| is_first || self.caches[*at].grows));
            let wanted = Vec::from_iter(
                changing.iter().map(|at| self.caches[*at].output).chain([decoder.node_id("logits")?]),
            );
            let mut outputs = decoder.run(inputs, &wanted, options())?;
            let logits = outputs.pop().context("the decoder gave nothing")?.try_into()?;
            for (at, value) in changing.into_iter().zip(outputs) {
                cached[at] = value;
            }
            let best = layout.likeliest(logits);
            if best == layout.end {
                break;
            }
            tokens.push(best);
            next = vec![best as i32];
        }
        Ok(tokens)
    }
}

impl Layout {
    fn likeliest(&self, logits: Tensor<f32>) -> usize {
        let width = logits.size(2);
        let mut logits = logits.into_data();
        let last_row = logits.len() - width;
        let scores = &mut logits[last_row..][..self.vocabulary.min(width)];
        for id in &self.suppressed {
            if let Some(score) = scores.get_mut(*id) {
                *score = f32::MIN;
            }
        }
        (0..scores.len()).max_by(|a, b| scores[*a].total_cmp(&scores[*b])).unwrap_or(self.end)
    }
}
