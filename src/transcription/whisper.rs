//! Whisper from its ONNX export, decoded greedily.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rten::{ModelOptions, NodeId, Value, ValueOrView};
use rten_tensor::prelude::*;
use rten_tensor::{NdTensor, Tensor};

use super::mel;
use crate::support::hub::{Hub, Refused};

const DEFAULT_MODEL: &str = "Xenova/whisper-base";
const SMALLEST_MODEL: &str = "Xenova/whisper-tiny";
const FILES: [&str; 5] = [
    "config.json",
    "generation_config.json",
    "vocab.json",
    "onnx/encoder_model.onnx",
    "onnx/decoder_model_merged.onnx",
];
const MAX_TOKENS: usize = 120;

/// Returns the paths of the model's `FILES`, in that order, downloading them if need be.
pub async fn locate(chosen: Option<&str>, hub: &Hub) -> Result<Vec<PathBuf>> {
    let fetch = async |repository: &str| {
        let mut paths = Vec::new();
        for file in FILES {
            paths.push(hub.fetch(repository, file).await?);
        }
        anyhow::Ok(paths)
    };
    match fetch(chosen.unwrap_or(DEFAULT_MODEL)).await {
        Err(error)
            if chosen.is_none()
                && (error.is::<Refused>() || hub.cached(SMALLEST_MODEL, FILES[4]).is_some()) =>
        {
            fetch(SMALLEST_MODEL).await
        }
        outcome => outcome,
    }
}

pub fn transcribe(files: &[PathBuf], samples: &[f32], language: &str) -> Result<String> {
    let read =
        |at: usize| anyhow::Ok(serde_json::from_slice::<serde_json::Value>(&std::fs::read(&files[at])?)?);
    let config = read(0)?;
    let generation = read(1)?;
    let number = |value: &serde_json::Value| {
        value.as_u64().map(|number| number as usize).context("ear.model is not a multilingual Whisper")
    };
    let heads = number(&config["decoder_attention_heads"])?;
    let end = number(&generation["eos_token_id"])?;
    let start = [
        &generation["decoder_start_token_id"],
        &generation["lang_to_id"][format!("<|{language}|>")],
        &generation["task_to_id"]["transcribe"],
        &generation["no_timestamps_token_id"],
    ];
    let mut next_input: Vec<i32> =
        start.into_iter().map(|id| number(id).map(|id| id as i32)).collect::<Result<_>>()?;
    let suppressed: Vec<usize> = generation["suppress_tokens"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|id| number(id).ok())
        .collect();

    let encoder = ModelOptions::with_all_ops().load_file(&files[3])?;
    let features = NdTensor::from_data([1, mel::BANDS, mel::FRAMES], mel::spectrogram(samples)?);
    let [encoded] = encoder.run_n(
        vec![(encoder.node_id("input_features")?, features.into())],
        [encoder.node_id("last_hidden_state")?],
        None,
    )?;
    let decoder = ModelOptions::with_all_ops().load_file(&files[4])?;
    let empty = Value::from(Tensor::<f32>::zeros(&[1, heads, 0, number(&config["d_model"])? / heads]));
    // Each attention cache has its input node, its output node, whether it grows with the text, and its
    // value. Those that do not grow are computed once, from the sound.
    let mut caches: Vec<(NodeId, NodeId, bool, Value)> = Vec::new();
    for layer in 0..number(&config["decoder_layers"])? {
        for part in ["decoder.key", "decoder.value", "encoder.key", "encoder.value"] {
            caches.push((
                decoder.node_id(&format!("past_key_values.{layer}.{part}"))?,
                decoder.node_id(&format!("present.{layer}.{part}"))?,
                part.starts_with("decoder"),
                empty.clone(),
            ));
        }
    }
    let mut tokens = Vec::new();
    while tokens.len() < MAX_TOKENS {
        let first = tokens.is_empty();
        let mut inputs: Vec<(NodeId, ValueOrView)> = vec![
            (decoder.node_id("input_ids")?, NdTensor::from_data([1, next_input.len()], next_input).into()),
            (decoder.node_id("encoder_hidden_states")?, (&encoded).into()),
            (decoder.node_id("use_cache_branch")?, NdTensor::from([i32::from(!first)]).into()),
        ];
        inputs.extend(caches.iter().map(|(input, .., value)| (*input, value.into())));
        let wanted: Vec<NodeId> = caches
            .iter()
            .filter(|cache| first || cache.2)
            .map(|cache| cache.1)
            .chain([decoder.node_id("logits")?])
            .collect();
        let mut outputs = decoder.run(inputs, &wanted, None)?;
        let logits: Tensor<f32> = outputs.pop().context("Whisper gave nothing")?.try_into()?;
        for (cache, value) in caches.iter_mut().filter(|cache| first || cache.2).zip(outputs) {
            cache.3 = value;
        }
        let width = logits.size(2);
        let logits = logits.into_data();
        let mut scores = logits[logits.len() - width..][..=end].to_vec();
        for &id in &suppressed {
            if id < end {
                scores[id] = f32::MIN;
            }
        }
        let best = (0..=end).max_by(|a, b| scores[*a].total_cmp(&scores[*b])).unwrap_or(end);
        if best == end {
            break;
        }
        tokens.push(best);
        next_input = vec![best as i32];
    }
    Ok(detokenize(&tokens, serde_json::from_value(read(2)?)?))
}

/// The vocabulary writes each byte as a printable character: itself if it is one, and otherwise one from 256 on.
fn detokenize(tokens: &[usize], vocabulary: HashMap<String, usize>) -> String {
    let pieces: HashMap<usize, String> = vocabulary.into_iter().map(|(piece, id)| (id, piece)).collect();
    let unprintable: Vec<u8> =
        (0..=255).filter(|byte| !matches!(byte, 33..=126 | 161..=172 | 174..=255)).collect();
    let byte = |c: char| u8::try_from(c).ok().or_else(|| unprintable.get(c as usize - 256).copied());
    String::from_utf8_lossy(
        &tokens
            .iter()
            .filter_map(|id| pieces.get(id))
            .flat_map(|piece| piece.chars())
            .filter_map(byte)
            .collect::<Vec<u8>>(),
    )
    .into_owned()
}
