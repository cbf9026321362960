//! Runs a model of the BERT family from its safetensors, which is how most are published.
//!
//! Each matrix is read from the file as it is needed. The system's cache makes that quick, and the hundreds of
//! megabytes of weights never count in the program's memory. The arithmetic runs on the caller's thread pool.

use std::cell::RefCell;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rten::BufferPool;
use rten::ops::{add, layer_normalization, matmul};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::prelude::*;
use rten_tensor::{Tensor, TensorView};
use rten_vecmath::{Gelu, Softmax};
use safetensors::tensor::TensorInfo;
use serde_json::Value;

use crate::support::tensors::TensorFile;

/// The names that one architecture gives to its weights.
struct Architecture {
    layers: &'static str,
    /// The query, key, value and output of the attention, and the normalisation after it.
    attention: [&'static str; 5],
    /// The two halves of the feed-forward block, and the normalisation after it.
    feed_forward: [&'static str; 3],
    /// The two layers that turn the first token's state into labels, and the activation between them.
    head: (&'static str, fn(f32) -> f32, &'static str),
    /// RoBERTa counts positions from after its padding token.
    first_position: usize,
}

const BERT: Architecture = Architecture {
    layers: "encoder.layer",
    attention: [
        "attention.self.query",
        "attention.self.key",
        "attention.self.value",
        "attention.output.dense",
        "attention.output.LayerNorm",
    ],
    feed_forward: ["intermediate.dense", "output.dense", "output.LayerNorm"],
    head: ("pooler.dense", f32::tanh, "classifier"),
    first_position: 0,
};
const ROBERTA: Architecture =
    Architecture { head: ("classifier.dense", f32::tanh, "classifier.out_proj"), first_position: 2, ..BERT };
const DISTILBERT: Architecture = Architecture {
    layers: "transformer.layer",
    attention: [
        "attention.q_lin",
        "attention.k_lin",
        "attention.v_lin",
        "attention.out_lin",
        "sa_layer_norm",
    ],
    feed_forward: ["ffn.lin1", "ffn.lin2", "output_layer_norm"],
    head: ("pre_classifier", |x| x.max(0.0), "classifier"),
    first_position: 0,
};

/// The architecture, and what the names of the encoder's weights start with.
fn architecture(config: &Value) -> Option<(&'static Architecture, &'static str)> {
    match config["model_type"].as_str()? {
        "bert" => Some((&BERT, "bert")),
        "roberta" | "xlm-roberta" | "camembert" => Some((&ROBERTA, "roberta")),
        "distilbert" => Some((&DISTILBERT, "distilbert")),
        _ => None,
    }
}

pub fn can_run(config: &Value) -> bool {
    architecture(config).is_some()
}

pub struct Bert {
    weights: TensorFile,
    architecture: &'static Architecture,
    prefix: &'static str,
    layers: usize,
    heads: usize,
    epsilon: f32,
    /// Room for the largest matrix. Fresh memory for each would take longer than the arithmetic.
    matrix: RefCell<Vec<f32>>,
}

impl Bert {
    pub fn open(config: &Value, weights: &Path) -> Result<Self> {
        let (architecture, prefix) = architecture(config).context("it is not of the BERT family")?;
        let count = |name: &str, distilbert_name: &str| {
            let count = config[name].as_u64().or(config[distilbert_name].as_u64()).filter(|count| *count > 0);
            count.map(|count| count as usize).with_context(|| format!("its config.json has no {name}"))
        };
        Ok(Self {
            weights: TensorFile::open(weights)?,
            architecture,
            prefix,
            matrix: RefCell::default(),
            layers: count("num_hidden_layers", "n_layers")?,
            heads: count("num_attention_heads", "n_heads")?,
            epsilon: config["layer_norm_eps"].as_f64().unwrap_or(1e-12) as f32,
        })
    }

    pub fn is_a_classifier(&self) -> bool {
        self.info(&format!("{}.weight", self.architecture.head.2)).is_ok()
    }

    pub fn logits(&self, tokens: &[u32]) -> Result<Tensor> {
        let state = self.states(&[tokens])?;
        let (pool, activation, classify) = self.architecture.head;
        let pooled = self.linear(&state.slice(..1).to_tensor(), pool)?.map(|&x| activation(x));
        self.linear(&pooled, classify)
    }

    /// A row for each token, one text after another. Texts that go together share the cost of reading the weights.
    pub fn states(&self, texts: &[&[u32]]) -> Result<Tensor> {
        let mut state = self.embed(texts)?;
        for layer in 0..self.layers {
            let named = |part: &str| format!("{}.{layer}.{part}", self.architecture.layers);
            let [query, key, value, output, attention_norm] = self.architecture.attention.map(named);
            let parts =
                [self.linear(&state, &query)?, self.linear(&state, &key)?, self.linear(&state, &value)?];
            let attended = self.attend(parts, texts)?;
            state = self.normalise(&sum(&state, &self.linear(&attended, &output)?)?, &attention_norm)?;

            let [widen, narrow, output_norm] = self.architecture.feed_forward.map(named);
            let mut wide = self.linear(&state, &widen)?;
            Gelu {}.map_mut(wide.data_mut().unwrap_or_default());
            state = self.normalise(&sum(&state, &self.linear(&wide, &narrow)?)?, &output_norm)?;
        }
        Ok(state)
    }

    fn embed(&self, texts: &[&[u32]]) -> Result<Tensor> {
        let tokens = texts.iter().copied().flatten().map(|&token| token as usize);
        let words = self.rows("embeddings.word_embeddings.weight", tokens)?;
        let positions = texts.iter().flat_map(|text| (self.architecture.first_position..).take(text.len()));
        let mut state = sum(&words, &self.rows("embeddings.position_embeddings.weight", positions)?)?;
        let segments = "embeddings.token_type_embeddings.weight";
        if self.info(segments).is_ok() {
            state = sum(&state, &self.rows(segments, 0..1)?)?;
        }
        self.normalise(&state, "embeddings.LayerNorm")
    }

    /// `parts` are the queries, keys and values. A token attends only to its own text.
    fn attend(&self, parts: [Tensor; 3], texts: &[&[u32]]) -> Result<Tensor> {
        let (rows, width) = (parts[0].size(0), parts[0].size(1));
        ensure!(width.is_multiple_of(self.heads), "its config.json does not fit its weights");
        let head_width = width / self.heads;
        let parts = parts.map(|all| all.into_shape(&[rows, self.heads, head_width][..]));
        let mut attended = Vec::with_capacity(rows * width);
        for text in texts {
            let start = attended.len() / width;
            let [query, key, value] = parts.each_ref().map(|all| all.slice(start..start + text.len()));
            let mut scores = product(query.permuted(&[1, 0, 2]), key.permuted(&[1, 2, 0]))?;
            scores.apply(|score| score / (head_width as f32).sqrt());
            for row in scores.data_mut().unwrap_or_default().chunks_mut(text.len()) {
                Softmax::new_mut(row).dispatch();
            }
            let mixed = product(scores.view(), value.permuted(&[1, 0, 2]))?;
            attended.extend(mixed.permuted(&[1, 0, 2]).to_vec());
        }
        Ok(Tensor::from_data(&[rows, width], attended))
    }

    fn linear(&self, input: &Tensor, name: &str) -> Result<Tensor> {
        let info = self.info(&format!("{name}.weight"))?;
        let length = info.shape.iter().product();
        let mut matrix = self.matrix.borrow_mut();
        if matrix.len() < length {
            *matrix = vec![0.0; length];
        }
        self.weights.read_numbers(info, 0, &mut matrix[..length])?;
        let weights = TensorView::from_data(&info.shape, &matrix[..length]);
        sum(&product(input.view(), weights.transposed())?, &self.tensor(&format!("{name}.bias"))?)
    }

    fn normalise(&self, input: &Tensor, name: &str) -> Result<Tensor> {
        // Models that began in TensorFlow have the second name of each pair.
        let either = |one: &str, other: &str| {
            self.tensor(&format!("{name}.{one}")).or_else(|_| self.tensor(&format!("{name}.{other}")))
        };
        let (scale, bias) = (either("weight", "gamma")?, either("bias", "beta")?);
        Ok(layer_normalization(
            &BufferPool::new(),
            input.view(),
            scale.view(),
            Some(bias.view()),
            -1,
            Some(self.epsilon),
        )?)
    }

    fn info(&self, name: &str) -> Result<&TensorInfo> {
        let index = &self.weights.index;
        index
            .info(&format!("{}.{name}", self.prefix))
            .or(index.info(name))
            .with_context(|| format!("it has no {name}"))
    }

    fn tensor(&self, name: &str) -> Result<Tensor> {
        let info = self.info(name)?;
        let mut numbers = vec![0.0; info.shape.iter().product()];
        self.weights.read_numbers(info, 0, &mut numbers)?;
        Ok(Tensor::from_data(&info.shape, numbers))
    }

    fn rows(&self, name: &str, wanted: impl Iterator<Item = usize>) -> Result<Tensor> {
        let info = self.info(name)?;
        let &[height, width] = &info.shape[..] else { anyhow::bail!("its {name} is not a table") };
        let mut numbers = Vec::new();
        for row in wanted {
            ensure!(row < height, "its {name} has no row {row}");
            let start = numbers.len();
            numbers.resize(start + width, 0.0);
            self.weights.read_numbers(info, row * width, &mut numbers[start..])?;
        }
        Ok(Tensor::from_data(&[numbers.len() / width.max(1), width], numbers))
    }
}

fn sum(a: &Tensor, b: &Tensor) -> Result<Tensor> {
    Ok(add(&BufferPool::new(), a.view(), b.view())?)
}

fn product(a: TensorView, b: TensorView) -> Result<Tensor> {
    Ok(matmul(&BufferPool::new(), a, b, None)?)
}
