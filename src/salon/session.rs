//! The salon that is running or has just closed: what its page reads and may ask, and the files that it is saved in.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::Value;

use super::{pages, store};
use crate::domain::Language;
use crate::domain::salon::{Salon, Visit};
use crate::domain::text::one_line;
use crate::support::lock;

const MAX_QUESTION_CHARS: usize = 400;

/// What the salon's page polls.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SalonPage {
    salon: Option<Salon>,
    running: bool,
    #[cfg_attr(test, ts(type = "string"))]
    language: Language,
    /// The page's own words, in that language.
    #[cfg_attr(test, ts(type = "Record<string, string>"))]
    words: Value,
    /// Whether the guests can be heard.
    voiced: bool,
}

pub struct SalonSession {
    data_folder: PathBuf,
    /// Where `antenne salon --out` wants a copy of the chronicle.
    chronicle_copy: Option<PathBuf>,
    latest: Option<Salon>,
    /// Counts the saves.
    serial: u64,
    /// The serial last written. Saves run on any thread, so they take this lock, and an older one is skipped.
    written: Arc<Mutex<u64>>,
    has_chronicle: Arc<AtomicBool>,
}

impl SalonSession {
    pub fn new(data_folder: &Path, chronicle_copy: Option<PathBuf>) -> Self {
        Self {
            data_folder: data_folder.to_owned(),
            chronicle_copy,
            latest: None,
            serial: 0,
            written: Arc::default(),
            has_chronicle: Arc::default(),
        }
    }

    /// The page shows the salon at once. With a `chronicle`, that and the replay are written too.
    pub fn save(
        &mut self,
        mut salon: Salon,
        chronicle: Option<String>,
        words: Value,
    ) -> impl Future<Output = Result<()>> + use<> {
        if salon.date.is_empty() {
            salon.date = match &self.latest {
                Some(latest) if latest.id == salon.id => latest.date.clone(),
                _ => {
                    jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::system()).date().to_string()
                }
            };
        }
        self.latest = Some(salon.clone());
        self.serial += 1;
        self.has_chronicle.store(false, Relaxed);
        let serial = self.serial;
        let written = self.written.clone();
        let has_chronicle = self.has_chronicle.clone();
        let folder = self.data_folder.clone();
        let copy = self.chronicle_copy.clone();
        let writing = tokio::task::spawn_blocking(move || {
            let mut written = lock(&written);
            if *written < serial && !salon.guests.is_empty() {
                *written = serial;
                store::write(&store::path(&folder, &salon), &serde_json::to_vec(&salon)?)?;
            }
            if let Some(chronicle) = chronicle {
                write_chronicle(&folder, &salon, &chronicle, &words, copy)?;
                has_chronicle.store(true, Relaxed);
            }
            Ok(())
        });
        async { writing.await? }
    }

    /// It ran to its end, and its chronicle is on disk.
    pub fn is_whole(&self) -> bool {
        self.has_chronicle.load(Relaxed) && self.latest.as_ref().is_some_and(|salon| salon.finished)
    }

    pub fn page(&self, running: bool, voiced: bool, language: Language, words: Value) -> SalonPage {
        let mut salon = self.latest.clone();
        // The page does not show the guests' memories, and they are most of a long salon.
        for guest in salon.iter_mut().flat_map(|salon| &mut salon.guests) {
            guest.memories.clear();
        }
        SalonPage { salon, running, language, words, voiced }
    }

    /// The replay, as one HTML file.
    pub fn export(&self, words: &Value) -> Result<String> {
        Ok(pages::replay(
            &self.data_folder,
            self.latest.as_ref().context("no salon has been held yet")?,
            words,
        ))
    }

    /// Checks and tidies a visitor's question. Anything else passes as it is.
    pub fn check(&self, visit: Visit, is_safe: impl Fn(&str) -> bool) -> Result<Visit> {
        let Visit::Ask { guest, text } = visit else { return Ok(visit) };
        let text = one_line(&text, MAX_QUESTION_CHARS + 2);
        ensure!(
            self.latest.as_ref().is_some_and(|salon| guest < salon.guests.len()),
            "there is no such guest"
        );
        ensure!(
            (1..=MAX_QUESTION_CHARS).contains(&text.chars().count()),
            "a question has 1 to {MAX_QUESTION_CHARS} characters"
        );
        ensure!(is_safe(&text), "the question holds a blocked term");
        Ok(Visit::Ask { guest, text })
    }
}

fn write_chronicle(
    folder: &Path,
    salon: &Salon,
    chronicle: &str,
    words: &Value,
    copy: Option<PathBuf>,
) -> Result<()> {
    let markdown = store::path(folder, salon).with_extension("md");
    let replay = markdown.with_extension("html");
    store::write(&markdown, chronicle.as_bytes())?;
    store::write(&replay, pages::replay(folder, salon, words).as_bytes())?;
    if let Some(copy) = &copy {
        store::write(copy, chronicle.as_bytes())?;
    }
    tracing::info!(
        "the chronicle is in {}, and the replay in {}",
        copy.unwrap_or(markdown).display(),
        replay.display()
    );
    Ok(())
}
