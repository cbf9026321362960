//! The thread that looks a turn's viewers and messages up, while the turn waits.

use std::sync::mpsc;

use anyhow::{Context, Result};

use crate::daemon::Signals;
use crate::daemon::search::Searcher;
use crate::director::Input;
use crate::domain::{Part, Recollection, TurnId, ViewerId};
use crate::memory::{self, Run, Store};

pub struct Recall {
    pub turn: TurnId,
    /// Each with what they wrote.
    pub viewers: Vec<(ViewerId, String)>,
    /// The messages to find passages of `knowledge/` for.
    pub texts: Vec<String>,
}

pub struct Recaller {
    pub store: Store,
    pub searcher: Searcher,
    pub run: Run,
    pub signals: Signals,
}

impl Recaller {
    pub fn run(&self, recalls: &mpsc::Receiver<Recall>) {
        for recall in recalls {
            if let Err(error) = self.search_knowledge(&recall) {
                self.signals
                    .health(Part::Knowledge, Err(error.context("the show goes on, but a search failed")));
            }
            match self.recall_viewers(&recall).context("the show goes on, but cannot read the memory") {
                Ok(recalled) => self.signals.input(Input::Recalled(recall.turn, recalled)),
                Err(error) => self.signals.health(Part::Memory, Err(error)),
            }
        }
    }

    /// It also encodes the messages of the viewers who have facts, since one batch costs less than two.
    fn search_knowledge(&self, recall: &Recall) -> Result<()> {
        let known =
            recall.viewers.iter().filter(|(viewer, _)| self.store.has_facts_of(viewer).unwrap_or(false));
        let texts = recall.texts.iter().chain(known.map(|(_, text)| text));
        self.searcher.encode(&texts.map(|text| text.trim()).collect::<Vec<_>>())?;
        if !recall.texts.is_empty() {
            self.signals.input(Input::Passages(self.searcher.passages(&recall.texts)?));
        }
        Ok(())
    }

    fn recall_viewers(&self, recall: &Recall) -> Result<Vec<Recollection>> {
        let queries =
            recall.viewers.iter().map(|(viewer, text)| (viewer.clone(), self.searcher.query(text.trim())));
        self.store.recall(&queries.collect::<Vec<_>>(), self.run, memory::now())
    }
}
