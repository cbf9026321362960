//! The built-in judge: text classifiers from Hugging Face or a folder. None is loaded until a text needs a verdict.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use tokio::sync::OnceCell;

use super::classifier::Classifier;
use super::files::{self, Files};
use crate::config::{BaseFolder, ModelConfig};
use crate::domain::{Language, Verdict};
use crate::support::hub::Hub;

/// The first finds insults and threats. The second finds any unkind remark, and is asked only about groups of people.
const FOR_ENGLISH: [&str; 2] =
    ["unitary/toxic-bert", "distilbert/distilbert-base-uncased-finetuned-sst-2-english"];
const FOR_OTHER_LANGUAGES: [&str; 2] = [
    "textdetox/bert-multilingual-toxicity-classifier",
    "lxyuan/distilbert-base-multilingual-cased-sentiments-student",
];
/// A text is flagged when a harmful label is this likely.
const THRESHOLD: f32 = 0.5;
/// Once a group's name is taken out, hatred of it reads as far milder. So a hint of an insult is enough.
const THRESHOLD_FOR_A_GROUP: f32 = 0.1;

pub struct Classifiers {
    /// The operator's own, which then serve every language.
    chosen: Vec<String>,
    loaded: HashMap<String, Arc<OnceCell<Arc<Classifier>>>>,
    folder: BaseFolder,
    hub: Hub,
}

impl Classifiers {
    pub fn new(config: &ModelConfig) -> Self {
        let chosen = config.opinion.classifiers.clone();
        let names = chosen.iter().map(String::as_str).chain(FOR_ENGLISH).chain(FOR_OTHER_LANGUAGES);
        let loaded = names.map(|name| (name.to_owned(), Arc::default())).collect();
        Self { chosen, loaded, folder: config.folder.clone(), hub: Hub::from_env() }
    }

    pub fn names(&self, language: Language) -> Vec<&str> {
        if !self.chosen.is_empty() {
            return self.chosen.iter().map(String::as_str).collect();
        }
        if language == Language::ENGLISH { FOR_ENGLISH } else { FOR_OTHER_LANGUAGES }.to_vec()
    }

    /// Downloads what is missing, and loads nothing.
    pub async fn download(&self, language: Language) -> Result<()> {
        for name in self.names(language) {
            locate(name, &self.folder, &self.hub).await?;
        }
        Ok(())
    }

    pub async fn verdict(&self, text: &str, language: Language, is_about_a_group: bool) -> Result<Verdict> {
        for name in self.names(language) {
            let classifier = self.load(name).await?;
            if classifier.is_for_sentiment() && !is_about_a_group {
                continue;
            }
            let threshold = if is_about_a_group && !classifier.is_for_sentiment() {
                THRESHOLD_FOR_A_GROUP
            } else {
                THRESHOLD
            };
            let text = text.to_owned();
            let harm = tokio::task::spawn_blocking(move || classifier.likeliest_harm(&text)).await?;
            let (label, likelihood) = harm.with_context(|| format!("the classifier {name} failed"))?;
            tracing::debug!("{name}: {label} {likelihood:.3}");
            if likelihood >= threshold {
                return Ok(Verdict::Flag(label));
            }
        }
        Ok(Verdict::Pass)
    }

    /// The work is a task of its own, so that it goes on when a verdict stops waiting for it.
    async fn load(&self, name: &str) -> Result<Arc<Classifier>> {
        let cell = self.loaded.get(name).context("no such classifier")?.clone();
        let (name, folder, hub) = (name.to_owned(), self.folder.clone(), self.hub.clone());
        let load = async move || {
            let files = locate(&name, &folder, &hub).await?;
            let opened = tokio::task::spawn_blocking(move || Classifier::open(&files)).await?;
            opened.map(Arc::new).with_context(|| {
                format!("cannot use the classifier {name}; set opinion.classifiers to another")
            })
        };
        tokio::spawn(async move { cell.get_or_try_init(load).await.cloned() }).await?
    }
}

async fn locate(name: &str, folder: &BaseFolder, hub: &Hub) -> Result<Files> {
    files::locate("opinion.classifiers", name, folder, hub).await.with_context(|| {
        format!("the classifier {name} cannot be had; set opinion.classifiers or opinion.judge")
    })
}
