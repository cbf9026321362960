//! Salons in the data folder: one JSON file each, with its chronicle and its replay beside it once it has closed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::domain::salon::Salon;
use crate::support::files;

const RECALLED: usize = 30;
const MAX_BYTES: u64 = 16 << 20;

pub fn path(data_folder: &Path, salon: &Salon) -> PathBuf {
    let name: String = format!("{}-{}", salon.date, salon.id)
        .chars()
        .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
        .collect();
    data_folder.join("salons").join(name).with_extension("json")
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::create_dir_all(files::folder_of(path))
        .and_then(|()| files::write_atomically(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The most recent salons, newest first. A file that is damaged, or from a newer antenne, is skipped
/// with a warning and left as it is.
pub fn latest(data_folder: &Path) -> Vec<Salon> {
    let all = std::fs::read_dir(data_folder.join("salons")).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> =
        all.map(|entry| entry.path()).filter(|path| files::has_extension(path, &["json"])).collect();
    paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    let read = |path: &PathBuf| {
        let salon = files::read_text(path, MAX_BYTES)
            .ok()
            .and_then(|text| serde_json::from_str(&text).ok())
            .filter(is_valid);
        salon.or_else(|| {
            tracing::warn!(
                "{} is damaged, or from a newer antenne; the guests will not remember it",
                path.display()
            );
            None
        })
    };
    paths.iter().take(RECALLED).filter_map(read).collect()
}

fn is_valid(salon: &Salon) -> bool {
    let count = salon.guests.len();
    let lines = salon.lines.len();
    salon.format <= Salon::FORMAT
        && count > 1
        && salon.guests.iter().all(|guest| {
            guest.regard.len() == count && guest.memories.iter().all(|memory| memory.line < Some(lines))
        })
        && salon.lines.iter().all(|said| said.speaker.max(said.to) < Some(count))
        && salon
            .reflections
            .iter()
            .all(|reflection| reflection.views.len() == count && reflection.regard.len() == count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_salon_of_format_1_opens_whole_however_many_files_lie_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let stored = include_str!("../../tests/fixtures/salon-format-1.json");
        let salons = folder.path().join("salons");
        write(&salons.join("kept.json"), stored.as_bytes()).unwrap();
        for number in 0..2000 {
            std::fs::write(salons.join(format!("{number}.md")), "").unwrap();
        }
        let read: Vec<String> =
            latest(folder.path()).iter().map(|salon| serde_json::to_string(salon).unwrap()).collect();
        assert_eq!(read, [stored.trim()]);
    }
}
