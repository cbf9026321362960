//! Looks a guest up: their quotations or what a search finds, and whether they have a voice from a sample.

use std::path::Path;
use std::time::Duration;

use super::samples;
use super::wikiquote::Wikiquote;
use crate::config::Config;
use crate::domain::Reference;
use crate::domain::salon::phrasing::opening_sentences;
use crate::domain::salon::{Found, Grounding, Invited};
use crate::domain::text::one_line;

const SEARCH_TIMEOUT: Duration = Duration::from_secs(20);

/// What to search for, if Wikiquote has nothing.
pub fn subject_of(guest: &Invited) -> String {
    if guest.description.is_empty() { guest.name.clone() } else { guest.description.clone() }
}

/// A guest who comes with a description is not the figure of that name, and so has no quotations.
pub async fn look_up(
    config: &Config,
    data_folder: &Path,
    guest: &Invited,
    search: impl Future<Output = Result<Vec<Reference>, String>>,
    is_safe: impl Fn(&str) -> bool,
) -> Found {
    let quoted = match Wikiquote::new(config).filter(|_| guest.description.is_empty()) {
        Some(wikiquote) => wikiquote.quotations(&guest.name).await,
        None => Ok(None),
    };
    if let Ok(Some(mut grounding)) = quoted {
        grounding.quotes.retain(|quote| is_safe(&format!("{} {}", quote.text, quote.source)));
        grounding.about = Some(grounding.about).filter(|about| is_safe(about)).unwrap_or_default();
        return Found { grounding, cloned_voice: None };
    }
    let is_unchecked = quoted.inspect_err(|why| tracing::warn!("{why:#}")).is_err();
    let cloned_voice = samples::voice_of(data_folder, &guest.name)
        .filter(|_| guest.use_sample && config.settings.voice.base_url.is_some());
    let references = tokio::time::timeout(SEARCH_TIMEOUT, search).await.ok().and_then(Result::ok);
    let grounding =
        references.into_iter().flatten().next().map(|Reference { title, site, text }| Grounding {
            title: one_line(&title, 100),
            site,
            about: opening_sentences(&text, 500),
            ..Grounding::default()
        });
    Found { grounding: Grounding { is_unchecked, ..grounding.unwrap_or_default() }, cloned_voice }
}
