//! Converts SmolLM2's safetensors to a quantised GGUF file, the only format that llama.cpp reads.

use std::collections::HashMap;
use std::ffi::CString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use llama_cpp_sys_2::{llama_ftype, llama_model_quantize, llama_model_quantize_default_params};
use safetensors::Dtype;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::gguf::{self, Meta, Tensor};
use crate::support::files::folder_of;
use crate::support::tensors::TensorFile;

pub struct Sources {
    pub config: PathBuf,
    pub tokenizer: PathBuf,
    pub tokenizer_config: PathBuf,
    pub weights: PathBuf,
}

#[derive(Deserialize)]
struct Shape {
    hidden_size: u32,
    intermediate_size: u32,
    max_position_embeddings: u32,
    num_attention_heads: u32,
    num_key_value_heads: u32,
    num_hidden_layers: u32,
    rms_norm_eps: f32,
    rope_theta: f32,
    bos_token_id: u32,
    eos_token_id: u32,
}

#[derive(Deserialize)]
struct Tokenizer {
    added_tokens: Vec<AddedToken>,
    model: Bpe,
}

#[derive(Deserialize)]
struct AddedToken {
    id: usize,
}

#[derive(Deserialize)]
struct Bpe {
    vocab: HashMap<String, usize>,
    merges: Vec<String>,
}

#[derive(Deserialize)]
struct TokenizerConfig {
    chat_template: String,
}

const NAMES: [(&str, &str); 12] = [
    ("model.embed_tokens", "token_embd"),
    ("model.norm", "output_norm"),
    ("model.layers", "blk"),
    ("input_layernorm", "attn_norm"),
    ("post_attention_layernorm", "ffn_norm"),
    ("self_attn.q_proj", "attn_q"),
    ("self_attn.k_proj", "attn_k"),
    ("self_attn.v_proj", "attn_v"),
    ("self_attn.o_proj", "attn_output"),
    ("mlp.gate_proj", "ffn_gate"),
    ("mlp.up_proj", "ffn_up"),
    ("mlp.down_proj", "ffn_down"),
];

pub fn to_gguf(sources: &Sources, precision: llama_ftype, target: &Path) -> Result<()> {
    // The temporary files have fixed names, so the gigabytes left by a killed conversion are removed by the next one.
    let [lock, whole, draft] = ["lock", "bf16", "draft"].map(|ending| target.with_added_extension(ending));
    fs::create_dir_all(folder_of(target))?;
    let lock = File::create(lock)?;
    lock.lock()?;
    if target.is_file() {
        return Ok(());
    }
    let outcome = write_unquantised(sources, &whole)
        .and_then(|()| quantise(&whole, precision, &draft))
        .and_then(|()| Ok(File::options().write(true).open(&draft)?.sync_all()?))
        .and_then(|()| Ok(fs::rename(&draft, target)?));
    for leftover in [whole, draft] {
        let _absent = fs::remove_file(leftover);
    }
    outcome
}

fn quantise(source: &Path, precision: llama_ftype, target: &Path) -> Result<()> {
    super::engine::backend()?;
    let source = CString::new(source.as_os_str().as_encoded_bytes())?;
    let target = CString::new(target.as_os_str().as_encoded_bytes())?;
    // SAFETY: both paths and the parameters outlive the call, which keeps no pointer to them.
    let status = unsafe {
        let mut parameters = llama_model_quantize_default_params();
        parameters.ftype = precision;
        llama_model_quantize(source.as_ptr(), target.as_ptr(), &raw const parameters)
    };
    ensure!(status == 0, "llama.cpp cannot quantise it; the disk may be full");
    Ok(())
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&fs::read(path)?)
        .with_context(|| format!("{} is damaged; delete it", path.display()))
}

/// Copies one tensor at a time, since the whole file may not fit in memory.
fn write_unquantised(sources: &Sources, target: &Path) -> Result<()> {
    let shape: Shape = read_json(&sources.config)?;
    let weights = TensorFile::open(&sources.weights)?;
    let mut stored = Vec::from_iter(weights.index.tensors());
    stored.sort_by(|a, b| a.0.cmp(&b.0));
    let renamed = |name: &String| NAMES.iter().fold(name.clone(), |name, (from, to)| name.replace(from, to));
    let tensors: Vec<Tensor> =
        stored.iter().map(|(name, info)| Tensor { name: renamed(name), shape: info.shape.clone() }).collect();

    let mut out = File::create(target)?;
    let meta = meta(&shape, read_json(&sources.tokenizer)?, read_json(&sources.tokenizer_config)?);
    gguf::write_head(&mut out, &meta, &tensors)?;
    for ((name, info), tensor) in stored.iter().zip(&tensors) {
        ensure!(info.dtype == Dtype::BF16, "{name} is not in bfloat16");
        let (start, end) = info.data_offsets;
        let mut data = vec![0; end - start];
        weights.read_bytes(info, 0, &mut data)?;
        if tensor.is_vector() {
            // A bfloat16 is the upper half of a 32-bit float.
            data = data.chunks(2).flat_map(|half| [0, 0, half[0], half[1]]).collect();
        } else if name.contains("q_proj") || name.contains("k_proj") {
            let head_rows = (shape.hidden_size / shape.num_attention_heads) as usize;
            data = interleave_halves(&data, head_rows, 2 * shape.hidden_size as usize);
        }
        gguf::write_aligned(&mut out, &data)?;
    }
    Ok(())
}

/// Transformers rotates row `i` of a head with row `i + half`; llama.cpp rotates neighbours.
fn interleave_halves(data: &[u8], head_rows: usize, row_bytes: usize) -> Vec<u8> {
    let rows = data.chunks(head_rows * row_bytes).flat_map(|head| {
        let (first, second) = head.split_at(head.len() / 2);
        first.chunks(row_bytes).zip(second.chunks(row_bytes)).flat_map(|(a, b)| [a, b])
    });
    rows.collect::<Vec<_>>().concat()
}

fn meta(shape: &Shape, tokenizer: Tokenizer, config: TokenizerConfig) -> Vec<(&'static str, Meta)> {
    // llama.cpp's codes for the types of token.
    let normal = 1;
    let control = 3;
    let mut vocabulary: Vec<(String, usize)> = tokenizer.model.vocab.into_iter().collect();
    vocabulary.sort_by_key(|(_, id)| *id);
    let is_added = |id: usize| tokenizer.added_tokens.iter().any(|token| token.id == id);
    let kinds = vocabulary.iter().map(|(_, id)| if is_added(*id) { control } else { normal }).collect();
    let text = |text: &str| Meta::Text(text.to_owned());
    vec![
        ("general.architecture", text("llama")),
        ("general.name", text("SmolLM2 Instruct")),
        ("llama.block_count", Meta::Count(shape.num_hidden_layers)),
        ("llama.context_length", Meta::Count(shape.max_position_embeddings)),
        ("llama.embedding_length", Meta::Count(shape.hidden_size)),
        ("llama.feed_forward_length", Meta::Count(shape.intermediate_size)),
        ("llama.attention.head_count", Meta::Count(shape.num_attention_heads)),
        ("llama.attention.head_count_kv", Meta::Count(shape.num_key_value_heads)),
        ("llama.attention.layer_norm_rms_epsilon", Meta::Real(shape.rms_norm_eps)),
        ("llama.rope.freq_base", Meta::Real(shape.rope_theta)),
        ("tokenizer.ggml.model", text("gpt2")),
        ("tokenizer.ggml.pre", text("smollm")),
        ("tokenizer.ggml.tokens", Meta::Texts(vocabulary.into_iter().map(|(token, _)| token).collect())),
        ("tokenizer.ggml.token_type", Meta::Numbers(kinds)),
        ("tokenizer.ggml.merges", Meta::Texts(tokenizer.model.merges)),
        ("tokenizer.ggml.bos_token_id", Meta::Count(shape.bos_token_id)),
        ("tokenizer.ggml.eos_token_id", Meta::Count(shape.eos_token_id)),
        ("tokenizer.ggml.add_bos_token", Meta::Flag(false)),
        ("tokenizer.chat_template", Meta::Text(config.chat_template)),
    ]
}
