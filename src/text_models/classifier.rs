//! One text classifier: its tokenizer, its network, and which of its labels mean harm.

use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use rten::{FloatOperators, ModelOptions};
use rten_tensor::prelude::*;
use rten_tensor::{NdTensor, Tensor};
use serde_json::Value;

use super::bert::Bert;
use super::files::Files;
use super::tokens::Tokenizer;
use crate::domain::text::{listed, plain_words};
use crate::support::files::has_extension;
use crate::support::lock;

/// A label that starts with one of these words means that nothing is wrong, as "not toxic" and "OK" do.
const HARMLESS: &str = "non not no nothate nontoxic neutral normal ok safe sfw clean benign acceptable appropriate positive none neither";
/// Two sentences of a speech, or a whole chat message, are shorter than this.
const MAX_TOKENS: usize = 256;

enum Network {
    Bert(Box<Bert>),
    Onnx(Box<rten::Model>),
}

pub struct Classifier {
    tokenizer: Tokenizer,
    /// The lock keeps two verdicts from taking the processor at once.
    network: Mutex<Network>,
    labels: Vec<String>,
    /// Whether each label has its own likelihood, where usually they add up to one.
    is_multi_label: bool,
}

impl Classifier {
    pub fn open(files: &Files) -> Result<Self> {
        let network = if has_extension(&files.weights, &["onnx"]) {
            Network::Onnx(Box::new(ModelOptions::with_all_ops().load_file(&files.weights)?))
        } else {
            let bert = Bert::open(&files.config, &files.weights)?;
            ensure!(bert.is_a_classifier(), "it is not a classifier");
            Network::Bert(Box::new(bert))
        };
        let labels = labels(&files.config);
        let is_multi_label =
            files.config["problem_type"] == "multi_label_classification" || labels.len() == 1;
        ensure!(
            labels.iter().any(|label| is_harmful(label))
                && (is_multi_label || !labels.iter().all(|label| is_harmful(label))),
            "its labels ({}) do not tell harmful from harmless",
            labels.join(", ")
        );
        let tokenizer = Tokenizer::open(&files.vocabulary)?;
        Ok(Self { tokenizer, network: Mutex::new(network), labels, is_multi_label })
    }

    pub fn is_for_sentiment(&self) -> bool {
        self.labels.iter().any(|label| label == "negative")
    }

    /// The likeliest harmful label, and how likely it is that the text is harmful.
    pub fn likeliest_harm(&self, text: &str) -> Result<(String, f32)> {
        let tokens = &self.tokenizer.tokens(text)?;
        ensure!(tokens.len() <= MAX_TOKENS, "the text is longer than {MAX_TOKENS} tokens");
        let logits = match &mut *lock(&self.network) {
            Network::Bert(bert) => rten::thread_pool().run(move || bert.logits(tokens))?,
            Network::Onnx(model) => run_onnx(model, tokens)?,
        };
        ensure!(
            logits.len() == self.labels.len(),
            "it has {} outputs for {} labels",
            logits.len(),
            self.labels.len()
        );
        let likelihoods = if self.is_multi_label {
            logits.map(|logit| 1.0 / (1.0 + (-logit).exp()))
        } else {
            logits.softmax(-1)?
        };
        ensure!(likelihoods.iter().all(|likelihood| likelihood.is_finite()), "its output is not a number");
        let harms: Vec<_> = self
            .labels
            .iter()
            .zip(likelihoods.iter().copied())
            .filter(|(label, _)| is_harmful(label))
            .collect();
        let (label, most) =
            harms.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1)).context("it has no labels")?;
        Ok((
            label.clone(),
            if self.is_multi_label { most } else { harms.iter().map(|(_, share)| share).sum() },
        ))
    }
}

/// In lower case, in the order of the outputs. A model that names none has the harmless one first, by custom.
fn labels(config: &Value) -> Vec<String> {
    let named = (0..).map_while(|at: usize| config["id2label"][at.to_string()].as_str());
    let labels: Vec<String> = named.map(|label| plain_words(label).join(" ")).collect();
    if labels.is_empty() || labels == ["label 0", "label 1"] {
        vec!["neutral".to_owned(), "harmful".to_owned()]
    } else {
        labels
    }
}

fn is_harmful(label: &str) -> bool {
    !listed(HARMLESS, label.split(' ').next().unwrap_or(label))
}

fn run_onnx(model: &rten::Model, tokens: &[u32]) -> Result<Tensor> {
    let row = |values: Vec<i32>| NdTensor::from_data([1, tokens.len()], values).into();
    let inputs = [
        ("input_ids", tokens.iter().map(|&token| token as i32).collect()),
        ("attention_mask", vec![1; tokens.len()]),
        ("token_type_ids", vec![0; tokens.len()]),
    ];
    let inputs = inputs.into_iter().filter_map(|(name, values)| Some((model.find_node(name)?, row(values))));
    let [logits] =
        model.run_n(inputs.collect(), [*model.output_ids().first().context("it has no output")?], None)?;
    Ok(logits.try_into()?)
}
