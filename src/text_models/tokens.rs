//! Turns a text into a model's tokens.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde_json::{Map, Value, json};
use tokenizers::{EncodeOptions, Override};

use super::files::Vocabulary;
use super::unigram::Unigram;
use crate::support::files::read_text;

const MAX_VOCABULARY_BYTES: u64 = 64 << 20;

pub enum Tokenizer {
    Unigram(Unigram),
    Other(Box<tokenizers::Tokenizer>),
}

impl Tokenizer {
    pub fn open(vocabulary: &Vocabulary) -> Result<Self> {
        let tokenizer = match vocabulary {
            Vocabulary::Tokenizer(path) => match Unigram::read(&read_text(path, MAX_VOCABULARY_BYTES)?) {
                Some(unigram) => return Ok(Self::Unigram(unigram)),
                None => tokenizers::from_file(path),
            },
            Vocabulary::WordList { tokens, settings } => {
                tokenizers::from_str(&word_piece(tokens, settings.as_deref())?.to_string())
            }
        };
        tokenizer
            .map(|tokenizer| Self::Other(Box::new(tokenizer)))
            .map_err(|error| anyhow!("its tokenizer cannot be read: {error}"))
    }

    pub fn tokens(&self, text: &str) -> Result<Vec<u32>> {
        let tokenizer = match self {
            Self::Unigram(unigram) => return Ok(unigram.tokens(text)),
            Self::Other(tokenizer) => tokenizer,
        };
        let mut options = EncodeOptions::default();
        // A viewer's "[SEP]" is only text.
        options.encode_special_tokens = true;
        options.padding = Override::Off;
        let encodings = tokenizer.encode(text, &options).wait().map_err(|error| anyhow!("{error}"))?;
        Ok(encodings.first().context("it has no tokens")?.ids().to_vec())
    }
}

/// The `tokenizer.json` that Transformers makes of a `vocab.txt`.
fn word_piece(tokens: &Path, settings: Option<&Path>) -> Result<Value> {
    let tokens = read_text(tokens, MAX_VOCABULARY_BYTES)?;
    let vocabulary: Map<String, Value> =
        (0..).zip(tokens.lines()).map(|(id, token)| (token.to_owned(), json!(id))).collect();
    let settings: Value = match settings {
        Some(path) => serde_json::from_str(&read_text(path, MAX_VOCABULARY_BYTES)?)?,
        None => Value::Null,
    };
    Ok(json!({
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {
            "type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "strip_accents": null,
            "lowercase": settings["do_lower_case"] != false,
        },
        "pre_tokenizer": { "type": "BertPreTokenizer" },
        "post_processor": { "type": "BertProcessing", "cls": ["[CLS]", vocabulary.get("[CLS]")], "sep": ["[SEP]", vocabulary.get("[SEP]")] },
        "model": {
            "type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100,
            "vocab": vocabulary,
        },
    }))
}
