//! Samples of real people's voices, for a speech server that clones. Each is kept with its statement of consent.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use super::store;
use super::wikiquote::Wikiquote;
use crate::config::Config;
use crate::domain::salon::phrasing::name_words;
use crate::domain::salon::{Consent, Refusal};
use crate::domain::text::one_line;
use crate::support::digest;

/// A guest's voice of this kind is named by this and a digest of the guest's name.
const PREFIX: &str = "sample:";
const SECONDS: std::ops::RangeInclusive<u32> = 3..=30;

pub fn is_a_sample(voice: &str) -> bool {
    voice.starts_with(PREFIX)
}

fn voice_name(guest: &str) -> String {
    format!("{PREFIX}{:016x}", digest(&name_words(guest).join(" ")))
}

fn path(data_folder: &Path, voice: &str) -> PathBuf {
    let stem: String = voice.trim_start_matches(PREFIX).chars().filter(char::is_ascii_hexdigit).collect();
    data_folder.join("voice-samples").join(format!("{stem}.wav"))
}

/// The file that this voice is made from, as long as its statement of consent is there too.
pub fn file_of(data_folder: &Path, voice: &str) -> Option<PathBuf> {
    Some(path(data_folder, voice)).filter(|path| path.is_file() && path.with_extension("json").is_file())
}

pub fn voice_of(data_folder: &Path, guest: &str) -> Option<String> {
    Some(voice_name(guest)).filter(|voice| file_of(data_folder, voice).is_some())
}

/// A figure on Wikiquote never gets a voice from a sample, and so nobody does while that cannot be checked.
pub async fn check_allowed(config: &Config, guest: &str) -> Result<(), Refusal> {
    config.settings.voice.base_url.as_ref().ok_or(Refusal::new("no-cloning"))?;
    let wikiquote = Wikiquote::new(config).ok_or(Refusal::new("unchecked"))?;
    let figure = wikiquote.quotations(guest).await.map_err(|_| Refusal::new("unchecked"))?;
    figure.map_or(Ok(()), |figure| Err(Refusal::with("figure", figure.title)))
}

pub async fn keep(
    config: &Config,
    data_folder: &Path,
    guest: &str,
    wav: &[u8],
    consent: Option<Consent>,
    signed: &str,
) -> Result<()> {
    ensure!(consent.is_some() && signed.contains(char::is_alphabetic), Refusal::new("consent"));
    let seconds = hound::WavReader::new(wav)
        .ok()
        .and_then(|reader| reader.duration().checked_div(reader.spec().sample_rate));
    ensure!(seconds.is_some_and(|seconds| SECONDS.contains(&seconds)), Refusal::new("sample"));
    check_allowed(config, guest).await?;
    let path = path(data_folder, &voice_name(guest));
    let statement = json!({ "guest": guest, "consent": consent, "signed": one_line(signed, 100), "at": jiff::Timestamp::now() });
    store::write(&path.with_extension("json"), statement.to_string().as_bytes())?;
    store::write(&path, wav)
}

pub fn forget(data_folder: &Path, guest: &str) -> Result<()> {
    if let Some(path) = file_of(data_folder, &voice_name(guest)) {
        std::fs::remove_file(&path)?;
        std::fs::remove_file(path.with_extension("json"))?;
    }
    Ok(())
}
