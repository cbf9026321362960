//! The music folder, listed and read in the background so that its size delays nothing.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant, SystemTime};

use crate::domain::Part;
use crate::domain::text::{one_line, plain_words};
use crate::support::decode::{Decoder, Tags};
use crate::support::{files, lock};
use crate::tools::Reporter;

const EXTENSIONS: [&str; 8] = ["mp3", "flac", "ogg", "oga", "wav", "m4a", "aac", "opus"];
const MAX_TRACKS: usize = 100_000;
const MAX_DEPTH: usize = 12;
const RESCAN: Duration = Duration::from_secs(3);
/// A large folder is rescanned less often: the wait is this many times as long as the last listing took.
const RESCAN_SHARE: u32 = 200;
const NAMED_BROKEN: usize = 20;

#[derive(Clone, Debug)]
pub struct Entry {
    pub title: String,
    pub artist: String,
    /// Its genre, or else its folder.
    pub style: String,
    pub title_words: Vec<String>,
    pub other_words: Vec<String>,
    pub broken: bool,
    tagged: bool,
    version: (u64, Option<SystemTime>),
}

pub type Entries = Mutex<BTreeMap<PathBuf, Entry>>;

pub fn open(folder: PathBuf, report: Reporter) -> Arc<Entries> {
    let entries = Arc::<Entries>::default();
    let watched = Arc::downgrade(&entries);
    std::thread::spawn(move || watch(&folder, &watched, &report));
    entries
}

/// Rescans the folder and reads the tags of new files, until the library is dropped.
fn watch(folder: &Path, entries: &Weak<Entries>, report: &Reporter) -> Option<()> {
    let mut named = 0;
    let mut was_there = true;
    loop {
        let started = Instant::now();
        let mut files = Vec::new();
        list(folder, 0, &mut HashSet::new(), &mut files);
        let rest = RESCAN.max(started.elapsed() * RESCAN_SHARE).min(20 * RESCAN);
        if std::mem::replace(&mut was_there, folder.is_dir()) != was_there {
            report(
                Part::Music,
                if was_there {
                    Ok(())
                } else {
                    Err(format!("there is no folder {}; correct music.library", folder.display()))
                },
            );
        }
        let mut known = lock(&*entries.upgrade()?).clone();
        let listed = files.into_iter().map(|(path, version)| {
            let entry = known
                .remove(&path)
                .filter(|entry| entry.version == version)
                .unwrap_or_else(|| describe(folder, &path, None, version));
            (path, entry)
        });
        let listed: BTreeMap<PathBuf, Entry> = listed.collect();
        let untagged: Vec<_> = listed
            .iter()
            .filter(|(_, entry)| !entry.tagged)
            .map(|(path, entry)| (path.clone(), entry.version))
            .collect();
        *lock(&*entries.upgrade()?) = listed;
        for (path, version) in untagged {
            let tags = std::panic::catch_unwind(|| Decoder::open(&path).map(|_| Tags::read(&path)))
                .unwrap_or_else(|_| Err(anyhow::anyhow!("it is damaged")));
            if let Err(error) = &tags {
                named += 1;
                if named <= NAMED_BROKEN {
                    report(Part::Music, Err(format!("skipped {}: {error}", path.display())));
                }
            }
            let entry = Entry {
                broken: tags.is_err(),
                ..describe(folder, &path, Some(tags.unwrap_or_default()), version)
            };
            lock(&*entries.upgrade()?).insert(path, entry);
        }
        std::thread::sleep(rest);
    }
}

fn list(
    folder: &Path,
    depth: usize,
    seen: &mut HashSet<PathBuf>,
    files: &mut Vec<(PathBuf, (u64, Option<SystemTime>))>,
) {
    // A symlink may point to a parent folder, so each real path is visited only once.
    if depth > MAX_DEPTH || !folder.canonicalize().is_ok_and(|real| seen.insert(real)) {
        return;
    }
    for entry in std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    {
        let path = entry.path();
        let is_sound = files::has_extension(&path, &EXTENSIONS);
        match path.metadata() {
            Ok(file) if file.is_dir() => list(&path, depth + 1, seen, files),
            Ok(file) if file.is_file() && is_sound && files.len() < MAX_TRACKS => {
                files.push((path, (file.len(), file.modified().ok())))
            }
            _ => {}
        }
    }
}

/// Describes a file that was just added. The title comes from the file's name, and its tags are ignored.
pub fn describe_new(root: &Path, path: &Path) -> std::io::Result<Entry> {
    path.metadata()
        .map(|file| describe(root, path, Some(Tags::default()), (file.len(), file.modified().ok())))
}

fn describe(root: &Path, path: &Path, tags: Option<Tags>, version: (u64, Option<SystemTime>)) -> Entry {
    use unicode_normalization::UnicodeNormalization;
    let tagged = tags.is_some();
    let Tags { title, artist, genre, other } = tags.unwrap_or_default();
    // macOS writes accents as separate marks.
    let text = |part: &std::ffi::OsStr| part.to_string_lossy().nfc().collect::<String>().replace('_', " ");
    let stem = text(path.file_stem().unwrap_or_default());
    let folder = path.parent().and_then(|parent| parent.strip_prefix(root).ok()).unwrap_or(Path::new(""));
    let folders = text(folder.as_os_str());
    // "03 - Rain (1)" is "Rain".
    let unnumbered = stem
        .split_once([' ', '.', '-'])
        .filter(|(number, _)| number.len() <= 2 && number.parse::<u8>().is_ok())
        .map_or(stem.as_str(), |(_, rest)| rest.trim_start_matches([' ', '-']));
    let bare = unnumbered
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once(" ("))
        .filter(|(_, copy)| copy.parse::<u8>().is_ok())
        .map_or(unnumbered, |(bare, _)| bare);
    let title = one_line(
        [&title, bare, &stem].into_iter().find(|title| !title.trim().is_empty()).unwrap_or_default(),
        80,
    );
    Entry {
        title_words: plain_words(&title),
        other_words: plain_words(&format!(
            "{artist} {} {genre} {folders} {stem} {other}",
            plain_words(&artist).concat()
        )),
        style: one_line(if genre.is_empty() { &folders } else { &genre }, 40),
        artist: one_line(&artist, 60),
        title,
        broken: false,
        tagged,
        version,
    }
}
