//! Salons in the data folder: one JSON file each, with its chronicle and its replay beside it once it has closed.
//! Other people's are kept apart, so that no guest ever remembers them.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::domain::salon::{Refusal, Regard, Salon};
use crate::support::files;

const OWN: &str = "salons";
const IMPORTED: &str = "hall";
const RECALLED: usize = 30;
/// The hall shows this many of one's own, and as many of other people's.
const LISTED: usize = 500;
const MAX_BYTES: u64 = 16 << 20;

/// What a salon is asked for by: its file's name, without the ending.
pub fn key(salon: &Salon) -> String {
    format!("{}-{}", salon.date, salon.id)
        .chars()
        .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
        .collect()
}

pub fn path(data_folder: &Path, salon: &Salon) -> PathBuf {
    data_folder.join(if salon.is_imported { IMPORTED } else { OWN }).join(key(salon)).with_extension("json")
}

pub fn save(data_folder: &Path, salon: &Salon) -> Result<()> {
    write(&path(data_folder, salon), &serde_json::to_vec(salon)?)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::create_dir_all(files::folder_of(path))
        .and_then(|()| files::write_atomically(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// One's own most recent salons, newest first.
pub fn latest(data_folder: &Path) -> Vec<Salon> {
    let own = files_in(data_folder, OWN).into_iter().take(RECALLED);
    own.filter_map(|(_, path)| read(&path)).filter(|salon| !salon.is_imported).collect()
}

/// One's own and other people's, each with its key, newest first.
pub fn all(data_folder: &Path) -> Vec<(String, Salon)> {
    let listed =
        [OWN, IMPORTED].into_iter().flat_map(|folder| files_in(data_folder, folder).into_iter().take(LISTED));
    let mut all =
        Vec::from_iter(listed.filter_map(|(key, path)| Some((key, read(&path)?.without_memories()))));
    all.sort_by_cached_key(|(_, salon)| Reverse(salon.date.clone()));
    all
}

/// `wanted` is a key, or its end: the salon's own id.
pub fn find(data_folder: &Path, wanted: &str) -> Result<Salon> {
    let mut all = [OWN, IMPORTED].into_iter().flat_map(|folder| files_in(data_folder, folder));
    let found = all.find(|(key, _)| key == wanted || key.rsplit('-').next() == Some(wanted));
    Ok(found.and_then(|(_, path)| read(&path)).ok_or(Refusal::with("unknown", wanted))?)
}

/// Takes somebody else's salon out of the hall.
pub fn remove(data_folder: &Path, wanted: &str) -> Result<()> {
    let found = files_in(data_folder, IMPORTED).into_iter().find(|(key, _)| key == wanted);
    Ok(std::fs::remove_file(found.ok_or(Refusal::with("unknown", wanted))?.1)?)
}

/// With their keys, newest first.
fn files_in(data_folder: &Path, folder: &str) -> Vec<(String, PathBuf)> {
    let all = std::fs::read_dir(data_folder.join(folder)).into_iter().flatten().flatten();
    let mut paths =
        Vec::from_iter(all.map(|entry| entry.path()).filter(|path| files::has_extension(path, &["json"])));
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    paths.into_iter().filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path))).collect()
}

/// A file that is damaged, or from a newer antenne, is skipped with a warning and left as it is.
fn read(path: &Path) -> Option<Salon> {
    let text = files::read_text(path, MAX_BYTES).ok();
    let salon = text.and_then(|text| serde_json::from_str(&text).ok()).filter(is_valid);
    if salon.is_none() {
        tracing::warn!("{} is damaged, or from a newer antenne; it is left out", path.display());
    }
    salon
}

/// Whether every number in it points at something. What was noted before a guest came has no entry for them.
pub(super) fn is_valid(salon: &Salon) -> bool {
    let (count, lines) = (salon.guests.len(), salon.lines.len());
    let passages = salon.lesson.as_ref().map_or(0, |lesson| lesson.passages.len());
    let is_a_row = |row: &[f32]| row.len() <= count && row.iter().all(|valence| valence.abs() <= 1.0);
    let is_regard = |row: &[Regard]| is_a_row(&Vec::from_iter(row.iter().map(|regard| regard.valence)));
    salon.format <= Salon::FORMAT
        && (2..=Salon::MAX_GUESTS).contains(&count)
        && salon.guests.iter().all(|guest| {
            guest.regard.len() == count
                && is_regard(&guest.regard)
                && guest.memories.iter().all(|memory| memory.line < Some(lines))
        })
        && salon.lines.iter().chain(&salon.waiting).all(|said| {
            said.speaker.max(said.to) < Some(count)
                && said.citations.iter().all(|passage| *passage < passages)
                && said.valences.len() <= count
                && said.valences.iter().all(|row| is_a_row(row))
        })
        && salon.reflections.iter().all(|reflection| {
            reflection.after <= lines
                && reflection.views.len().max(reflection.regard.len()) <= count
                && reflection.regard.iter().all(|row| is_regard(row))
                && reflection.lines_in_mind.iter().all(|line| *line < Some(lines))
        })
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn holds(read: &Value, stored: &Value) -> bool {
        match stored {
            Value::Object(fields) => fields.iter().all(|(name, field)| holds(&read[name], field)),
            Value::Array(items) => items.iter().enumerate().all(|(at, item)| holds(&read[at], item)),
            _ => read == stored,
        }
    }

    #[test]
    fn a_salon_of_each_format_opens_whole_however_many_files_lie_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let salons = folder.path().join("salons");
        std::fs::create_dir(&salons).unwrap();
        for number in 0..2000 {
            std::fs::write(salons.join(format!("{number}.md")), "").unwrap();
        }
        for stored in [
            include_str!("../../tests/fixtures/salon-format-1.json"),
            include_str!("../../tests/fixtures/salon-format-2.json"),
        ] {
            write(&salons.join("kept.json"), stored.as_bytes()).unwrap();
            let read = serde_json::to_string(&latest(folder.path())[0]).unwrap();
            assert!(holds(&read.parse().unwrap(), &stored.parse().unwrap()), "{read}");
        }
    }
}
