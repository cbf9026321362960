//! Keeps the index of `knowledge/` and the meanings of facts up to date, in the time that the show leaves.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use tokio::runtime::Handle;

use super::Searcher;
use crate::config::Config;
use crate::daemon::Signals;
use crate::daemon::reloader::ActiveSettings;
use crate::domain::Part;
use crate::knowledge::{Index, Listing};
use crate::memory::Store;
use crate::support::{lock, processor};
use crate::text_models::Encoder;

const LOOK_EVERY: Duration = Duration::from_secs(1);
const DOWNLOAD_AGAIN_AFTER: Duration = Duration::from_secs(600);
/// A turn that starts meanwhile shares the processor with this many texts at most.
const FACTS_AT_ONCE: usize = 16;
const PASSAGES_AT_ONCE: usize = 4;
/// Indexing stands aside for the voice and the model for this long at a time.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
const MAX_FAULTS_TOLD: usize = 3;

pub struct Indexer {
    data_folder: PathBuf,
    searcher: Searcher,
    memory: Option<Store>,
    /// The index, with the files as they were last read, and what was wrong with them.
    knowledge: Option<(Index, Listing, Vec<String>)>,
    /// The name of the encoder that was last asked for, when that was, and what came of it.
    encoder: Option<(String, Instant, Result<Encoder>)>,
}

impl Indexer {
    pub fn new(data_folder: &Path, memory: Option<Store>, searcher: Searcher) -> Self {
        Self { data_folder: data_folder.to_owned(), searcher, memory, knowledge: None, encoder: None }
    }

    /// Runs on a thread of its own, until the settings' sender is gone.
    pub fn run(mut self, settings: &ActiveSettings, signals: &Signals, runtime: &Handle) {
        let mut has_reported = false;
        while settings.has_changed().is_ok() {
            let active = settings.borrow().clone();
            let folder = active.config.knowledge_folder();
            let outcome = runtime.block_on(self.prepare(&active.config, folder.as_deref()));
            let started = Instant::now();
            let encoded = self.encode(|| started.elapsed() < LOOK_EVERY);
            let outcome = encoded.and(outcome);
            if outcome.is_err() || folder.is_some() || has_reported {
                has_reported = true;
                signals.health(Part::Knowledge, outcome);
            }
            std::thread::sleep(LOOK_EVERY.saturating_sub(started.elapsed()));
        }
    }

    /// Reads the files that have changed, and loads the encoder if there is anything for it. After an error, whatever
    /// could be done has been.
    pub async fn prepare(&mut self, config: &Config, folder: Option<&Path>) -> Result<()> {
        let files = self.follow_files(config, folder);
        let has_facts = match &self.memory {
            Some(memory) if config.settings.memory.enabled => memory.has_facts()?,
            _ => false,
        };
        let wanted = Encoder::name(config).filter(|_| has_facts || self.knowledge.is_some());
        files.and(self.follow_encoder(wanted, config).await)
    }

    /// Encodes the facts and passages that have no vector yet, for as long as `goes_on` says.
    pub fn encode(&mut self, goes_on: impl Fn() -> bool) -> Result<()> {
        let Some((_, _, Ok(encoder))) = &mut self.encoder else { return Ok(()) };
        let mut encode = |texts: &[String]| {
            processor::wait_until_idle(LONGEST_WAIT);
            encoder.encode(texts)
        };
        if let Some(memory) = &self.memory {
            while goes_on() && memory.encode_facts(FACTS_AT_ONCE, &mut encode)? {}
        }
        if let Some((index, ..)) = &self.knowledge {
            while goes_on() && index.encode_passages(PASSAGES_AT_ONCE, &mut encode)? {}
        }
        Ok(())
    }

    fn follow_files(&mut self, config: &Config, folder: Option<&Path>) -> Result<()> {
        let Some(folder) = folder else {
            (self.knowledge, lock(&self.searcher.0).knowledge) = (None, None);
            Index::delete(&self.data_folder);
            return Ok(());
        };
        let (index, listed, faults) = match &mut self.knowledge {
            Some(open) => open,
            None => {
                let index = Index::open(&self.data_folder)?;
                if let Some((name, _, Ok(_))) = &self.encoder {
                    index.use_encoder(name)?;
                }
                lock(&self.searcher.0).knowledge = Some(index.second_connection()?);
                self.knowledge.insert((index, Listing::default(), Vec::new()))
            }
        };
        let listing = Listing::of(folder).without(&config.other_hosts_lorebooks());
        if listing != *listed || listing == Listing::default() {
            *faults = index.follow(&listing).context("cannot index knowledge/")?;
            *listed = listing;
        }
        let told = &faults[..faults.len().min(MAX_FAULTS_TOLD)];
        ensure!(told.is_empty(), "the host cannot read all of knowledge/. {}", told.join("; "));
        Ok(())
    }

    async fn follow_encoder(&mut self, wanted: Option<&str>, config: &Config) -> Result<()> {
        let is_outdated = |(name, tried, outcome): &mut (String, Instant, Result<Encoder>)| {
            Some(name.as_str()) != wanted || (outcome.is_err() && tried.elapsed() > DOWNLOAD_AGAIN_AFTER)
        };
        if self.encoder.take_if(is_outdated).is_some() {
            lock(&self.searcher.0).encoder = None;
            self.searcher.forget_messages();
        }
        if let Some(name) = wanted.filter(|_| self.encoder.is_none()) {
            let outcome = Encoder::open(name, config).await.and_then(|encoder| self.adopt(name, encoder));
            self.encoder = Some((name.to_owned(), Instant::now(), outcome));
        }
        match &self.encoder {
            Some((_, _, Err(error))) => Err(anyhow!(
                "{error:#}. Meanwhile facts and passages are found by their words; memory.encoder = \"none\" keeps it so"
            )),
            _ => Ok(()),
        }
    }

    /// Hands the encoder to the searcher, and returns another for indexing.
    fn adopt(&self, name: &str, mut encoder: Encoder) -> Result<Encoder> {
        encoder.encode(&["A first text brings the weights into the system's cache."])?;
        if let Some(memory) = &self.memory {
            memory.use_encoder(name)?;
        }
        if let Some((index, ..)) = &self.knowledge {
            index.use_encoder(name)?;
        }
        let twin = encoder.background_twin()?;
        lock(&self.searcher.0).encoder = Some(encoder);
        Ok(twin)
    }
}
