//! A sentence encoder: the mean of a text's token states stands for its meaning.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rten::ThreadPool;
use rten_tensor::prelude::*;

use super::bert::Bert;
use super::files::{self, Files};
use super::tokens::Tokenizer;
use crate::config::Config;
use crate::domain::{Embedding, Language};
use crate::support::files::has_extension;
use crate::support::hub::Hub;
use crate::support::processor;

const FOR_ENGLISH: &str = "sentence-transformers/all-MiniLM-L6-v2";
const FOR_OTHER_LANGUAGES: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
/// These models were trained on texts of up to this length.
const MAX_TOKENS: usize = 128;
const LOWEST_PRIORITY: i32 = 19;

pub struct Encoder {
    files: Arc<Files>,
    tokenizer: Arc<Tokenizer>,
    bert: Bert,
    /// One thread of its own, so that the voice never queues behind it.
    thread: ThreadPool,
}

impl Encoder {
    /// The encoder that the settings ask for. `None` if they ask for none.
    pub fn name(config: &Config) -> Option<&str> {
        let settings = &config.settings;
        let usual =
            if settings.persona.language == Language::ENGLISH { FOR_ENGLISH } else { FOR_OTHER_LANGUAGES };
        Some(settings.memory.encoder.as_deref().unwrap_or(usual))
            .filter(|name| !name.eq_ignore_ascii_case("none"))
    }

    /// Downloads what is missing.
    pub async fn open(name: &str, config: &Config) -> Result<Self> {
        let open = async {
            let files =
                files::locate("memory.encoder", name, &config.base_folder(), &Hub::from_env()).await?;
            ensure!(
                has_extension(&files.weights, &["safetensors"]),
                "it is not a model of the BERT family with a model.safetensors"
            );
            let tokenizer = Arc::new(Tokenizer::open(&files.vocabulary)?);
            Self::new(Arc::new(files), tokenizer)
        };
        open.await.with_context(|| format!("the encoder {name} cannot be used"))
    }

    /// Another encoder of the same model, at the lowest priority. They share the tokenizer, which is most of the memory.
    pub fn background_twin(&self) -> Result<Self> {
        let twin = Self::new(self.files.clone(), self.tokenizer.clone())?;
        twin.thread.run(|| processor::lower_priority(LOWEST_PRIORITY));
        Ok(twin)
    }

    fn new(files: Arc<Files>, tokenizer: Arc<Tokenizer>) -> Result<Self> {
        let bert = Bert::open(&files.config, &files.weights)?;
        Ok(Self { files, tokenizer, bert, thread: ThreadPool::with_num_threads(1) })
    }

    pub fn encode(&mut self, texts: &[impl AsRef<str>]) -> Result<Vec<Embedding>> {
        let mut tokens =
            texts.iter().map(|text| self.tokenizer.tokens(text.as_ref())).collect::<Result<Vec<_>>>()?;
        ensure!(tokens.iter().all(|text| !text.is_empty()), "its tokenizer makes nothing of a text");
        for text in tokens.iter_mut().filter(|text| text.len() > MAX_TOKENS) {
            // The last token marks the end, so it stays.
            text.drain(MAX_TOKENS - 1..text.len() - 1);
        }
        let tokens: Vec<&[u32]> = tokens.iter().map(Vec::as_slice).collect();
        let (bert, texts) = (&mut self.bert, &tokens);
        let states = self.thread.run(move || bert.states(texts))?;
        let width = states.size(1);
        let mut rows = states.data().unwrap_or_default().chunks(width);
        let sum_of_rows = |text: &&[u32]| {
            let mut sum = vec![0.0; width];
            for row in rows.by_ref().take(text.len()) {
                for (total, number) in sum.iter_mut().zip(row) {
                    *total += number;
                }
            }
            Embedding::new(&sum)
        };
        Ok(tokens.iter().map(sum_of_rows).collect())
    }
}
