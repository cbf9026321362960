//! The salon that is running or has just closed: what its page reads and may ask, and the files that it is saved in.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::{Words, replay, sheet, store};
use crate::domain::Language;
use crate::domain::salon::phrasing::is_same_name;
use crate::domain::salon::{Opening, Phase, Refusal, Said, Salon, Visit};
use crate::domain::text::one_line;
use crate::support::lock;

const MAX_QUESTION_CHARS: usize = 400;
const MAX_WAITING: usize = 8;
/// A page that has not asked for this long is taken to be closed. A tab in the background asks once a second.
const PAGE_PATIENCE: Duration = Duration::from_secs(2);
/// The answer that says antenne is leaving must go out before the server closes.
const LAST_ANSWER: Duration = Duration::from_secs(1);

/// What the salon's page polls.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SalonPage {
    salon: Option<Salon>,
    key: Option<String>,
    #[serde(flatten)]
    pub readiness: Readiness,
    /// The page's own words.
    #[cfg_attr(test, ts(type = "Record<string, string>"))]
    words: Words,
}

/// What the rest of antenne can do for a salon just now.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Readiness {
    pub running: bool,
    #[cfg_attr(test, ts(type = "string"))]
    pub language: Language,
    /// Whether the guests can be heard.
    pub voiced: bool,
    /// The voice and the model have loaded.
    pub is_ready: bool,
    /// It is `antenne salon`, with no stream around it.
    pub is_alone: bool,
    /// antenne is about to exit, since it was started for one salon.
    pub is_leaving: bool,
}

pub struct SalonSession {
    data_folder: PathBuf,
    /// Where `antenne salon --out` wants a copy of the chronicle.
    chronicle_copy: Option<PathBuf>,
    /// What the next salon begins from.
    opening: Option<Opening>,
    latest: Option<Salon>,
    /// Counts the saves.
    serial: u64,
    /// The serial last written. Saves run on any thread, so they take this lock, and an older one is skipped.
    written: Arc<Mutex<u64>>,
    has_chronicle: Arc<AtomicBool>,
    /// Until when a page that has been asking is waited for.
    watched_until: Option<Instant>,
}

impl SalonSession {
    pub fn new(data_folder: &Path, chronicle_copy: Option<PathBuf>) -> Self {
        Self {
            data_folder: data_folder.to_owned(),
            chronicle_copy,
            opening: None,
            latest: None,
            serial: 0,
            written: Arc::default(),
            has_chronicle: Arc::default(),
            watched_until: None,
        }
    }

    pub fn prepare(&mut self, opening: Opening) {
        self.opening = Some(opening);
        self.latest = None;
    }

    pub fn take_opening(&mut self) -> Option<Opening> {
        self.opening.take()
    }

    pub fn latest(&self) -> Option<&Salon> {
        self.latest.as_ref()
    }

    /// The page shows the salon at once. With a `chronicle`, that and the replay are written too, and a lesson's sheet.
    pub fn save(
        &mut self,
        mut salon: Salon,
        chronicle: Option<String>,
        words: Words,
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
            // The salon is stored as finished only once its chronicle is there. Until then, it can be resumed.
            if let Some(chronicle) = &chronicle {
                write_records(&folder, &salon, chronicle, &words, copy)?;
            }
            if *written < serial && !salon.guests.is_empty() {
                *written = serial;
                store::save(&folder, &salon)?;
            }
            has_chronicle.fetch_or(chronicle.is_some(), Relaxed);
            Ok(())
        });
        async { writing.await? }
    }

    /// It ran to its end, and its chronicle is on disk.
    pub fn is_whole(&self) -> bool {
        self.has_chronicle.load(Relaxed) && self.latest.as_ref().is_some_and(Salon::is_whole)
    }

    pub fn page(&mut self, readiness: Readiness, words: Words) -> SalonPage {
        self.watched_until = match readiness.is_leaving {
            true => self.watched_until.min(Some(Instant::now() + LAST_ANSWER)),
            false => Some(Instant::now() + PAGE_PATIENCE),
        };
        let salon = self.latest.clone().map(Salon::without_memories);
        SalonPage { key: salon.as_ref().map(store::key), salon, readiness, words }
    }

    /// Whether an open page has yet to be shown the end.
    pub fn is_watched(&self) -> bool {
        self.watched_until.is_some_and(|until| Instant::now() < until)
    }

    /// Checks and tidies a visit. It is noted at once, so that the next is checked against it before the salon has
    /// been saved again.
    pub fn accept(&mut self, visit: Visit, is_safe: impl Fn(&str) -> bool) -> Result<Visit> {
        let Some(salon) = self.latest.as_mut().filter(|salon| !salon.guests.is_empty()) else {
            bail!(Refusal::new("arriving"))
        };
        ensure!(salon.phase != Phase::Closing || visit == Visit::End, Refusal::new("closing"));
        Ok(match visit {
            Visit::Ask { guest, text } => {
                let text = one_line(&text, MAX_QUESTION_CHARS + 2);
                ensure!(guest < salon.guests.len(), Refusal::new("guest"));
                let is_within_limits = (1..=MAX_QUESTION_CHARS).contains(&text.chars().count());
                ensure!(is_within_limits, Refusal::with("question", MAX_QUESTION_CHARS));
                ensure!(is_safe(&text), Refusal::new("blocked"));
                ensure!(salon.waiting.len() < MAX_WAITING, Refusal::with("waiting", MAX_WAITING));
                salon.waiting.push(Said { to: Some(guest), text: text.clone(), ..Said::default() });
                Visit::Ask { guest, text }
            }
            Visit::Invite(guest) => {
                let guest = guest.checked().map_err(|_| Refusal::new("invitation"))?;
                ensure!(is_safe(&format!("{}\n{}", guest.name, guest.description)), Refusal::new("blocked"));
                ensure!(salon.arriving.is_none(), Refusal::new("arriving"));
                ensure!(
                    salon.guests.len() < Salon::MAX_GUESTS && salon.lesson.is_none(),
                    Refusal::new("full")
                );
                let is_here = salon.guests.iter().any(|other| is_same_name(&other.name, &guest.name));
                ensure!(!is_here, Refusal::with("here", &guest.name));
                salon.arriving = Some(guest.name.clone());
                Visit::Invite(guest)
            }
            Visit::End => {
                salon.phase = Phase::Closing;
                visit
            }
            Visit::Candle | Visit::GoOn => visit,
        })
    }
}

fn write_records(
    folder: &Path,
    salon: &Salon,
    chronicle: &str,
    words: &Words,
    copy: Option<PathBuf>,
) -> Result<()> {
    let markdown = store::path(folder, salon).with_extension("md");
    let replay = markdown.with_extension("html");
    store::write(&markdown, chronicle.as_bytes())?;
    store::write(&replay, replay::page(folder, salon, false, words).as_bytes())?;
    if let Some(copy) = &copy {
        store::write(copy, chronicle.as_bytes())?;
    }
    if salon.lesson.is_some() {
        let sheet = markdown.with_extension("sheet.html");
        store::write(&sheet, sheet::page(salon, words)?.as_bytes())?;
        tracing::info!("the sheet to print is {}", sheet.display());
    }
    tracing::info!(
        "the chronicle is in {}, and the replay in {}",
        copy.unwrap_or(markdown).display(),
        replay.display()
    );
    Ok(())
}
