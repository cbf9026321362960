//! The hall: every salon that is kept here, one's own and other people's, and the static site that shows them.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde_json::json;

use super::{Words, pages, portraits, replay, store};
use crate::config::{Config, UsageError, entries};
use crate::domain::Language;
use crate::domain::salon::phrasing::name_words;
use crate::domain::salon::{Guest, Salon};

/// Marks a folder as one that antenne wrote, and so may write anew. It also tells GitHub Pages to serve it as it is.
const MARKER: &str = ".nojekyll";
const EVENINGS: &str = "evenings";
const PORTRAITS: &str = "portraits";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HallEvening {
    pub key: String,
    date: String,
    pub question: String,
    #[cfg_attr(test, ts(type = "string"))]
    language: Language,
    is_whole: bool,
    is_imported: bool,
    is_lesson: bool,
    guests: Vec<HallGuest>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HallGuest {
    name: String,
    description: String,
    /// The same for one guest on every evening, however the name was typed.
    identity: String,
    portrait: String,
    credit: String,
    first_view: String,
    view: String,
    stock_view: bool,
    has_cloned_voice: bool,
}

/// Two people's "Mum" are told apart by their descriptions. In a lesson, those are only the teacher's introductions.
fn identity(guest: &Guest, salon: &Salon) -> String {
    let name = if guest.grounding.quotes.is_empty() { &guest.name } else { &guest.grounding.title };
    let description = if salon.lesson.is_some() { "" } else { &guest.description };
    name_words(&format!("{name} {description}")).join(" ")
}

fn evening(key: &str, salon: &Salon) -> HallEvening {
    let guests = salon.guests.iter().map(|guest| HallGuest {
        name: guest.name.clone(),
        description: guest.description.clone(),
        identity: identity(guest, salon),
        portrait: guest.portrait.file.clone(),
        credit: guest.portrait.credit.clone(),
        first_view: guest.first_view.clone(),
        view: guest.view.clone(),
        stock_view: guest.stock_view,
        has_cloned_voice: guest.has_cloned_voice,
    });
    HallEvening {
        key: key.to_owned(),
        date: salon.date.clone(),
        question: salon.question.clone(),
        language: salon.language,
        is_whole: salon.is_whole(),
        is_imported: salon.is_imported,
        is_lesson: salon.lesson.is_some(),
        guests: guests.collect(),
    }
}

/// Newest first.
pub fn list(data_folder: &Path) -> Vec<HallEvening> {
    store::all(data_folder).iter().map(|(key, salon)| evening(key, salon)).collect()
}

/// Writes `index.html`, with a replay for each salon and the portraits. What it wrote there before is replaced.
pub fn write_site(
    config: &Config,
    data_folder: &Path,
    salons: &[(String, Salon)],
    with_questions: bool,
    out: &Path,
) -> Result<()> {
    let is_ours = out.join(MARKER).is_file() && out.join(EVENINGS).is_dir();
    if !is_ours && !entries(out).is_empty() {
        bail!(UsageError(format!("{} holds other files; give --out a new or empty folder", out.display())));
    }
    store::write(&out.join(MARKER), b"")?;
    for stale in [EVENINGS, PORTRAITS].into_iter().flat_map(|folder| entries(&out.join(folder))) {
        std::fs::remove_file(&stale).with_context(|| format!("cannot remove {}", stale.display()))?;
    }
    let mut evenings = Vec::new();
    for (key, salon) in salons {
        let page = replay::page(data_folder, salon, with_questions, &Words::of(config, salon.language)?);
        publish(&out.join(EVENINGS).join(format!("{key}.html")), page.as_bytes())?;
        let mut evening = evening(key, salon);
        for guest in &mut evening.guests {
            let (extension, bytes) = portraits::to_share(data_folder, &guest.portrait).unwrap_or_default();
            guest.portrait =
                format!("{PORTRAITS}/{}.{extension}", guest.portrait.split('.').next().unwrap_or_default());
            if !bytes.is_empty() {
                publish(&out.join(&guest.portrait), &bytes)?;
            }
        }
        evenings.push(evening);
    }
    let language = config.settings.persona.language;
    let data = pages::in_a_script(&json!([evenings, Words::of(config, language)?]));
    publish(
        &out.join("index.html"),
        pages::standalone("hall", language, &format!("drawPublishedHall(...{data});")).as_bytes(),
    )
}

/// Unlike the data folder's files, these must be readable by a web server.
fn publish(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::create_dir_all(crate::support::files::folder_of(path))
        .and_then(|()| std::fs::write(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}
