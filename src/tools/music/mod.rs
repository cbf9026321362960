//! Choosing a track by title, style or mood, and levelling it.

mod library;

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use serde_json::json;

use self::library::{Entries, Entry};
use super::{IsSafe, Reporter};
use crate::domain::text::plain_words;
use crate::domain::words::list;
use crate::domain::{Part, Track};
use crate::support::decode::Decoder;
use crate::support::lock;

/// The RMS level that tracks are brought to: about -22 dB, a little under the voice.
const LEVEL: f32 = 0.08;
const MAX_PEAK: f32 = 0.6;
const MAX_GAIN: f32 = 20.0;
/// Only this many seconds are measured, so that a long mix does not delay playback.
const MEASURED_S: usize = 240;
const TRIES: usize = 5;
const RECENT: usize = 200;

#[derive(Clone)]
pub struct Jukebox {
    pub folder: PathBuf,
    entries: Arc<Entries>,
    recent: Arc<Mutex<VecDeque<PathBuf>>>,
    report: Reporter,
}

/// The words of a query that say what is wanted.
fn wanted_words(query: &str) -> Vec<String> {
    let mut words = plain_words(query);
    words.retain(|word| !list("music.filler").has(word));
    words
}

/// A word of the title is worth more than one of the artist, the style or the folder.
fn points(entry: &Entry, word: &str) -> usize {
    // "jazzy" finds "jazz", and "relax" finds "relaxing".
    let akin = |own: &String| {
        own == word || (own.len().min(word.len()) >= 4 && (own.starts_with(word) || word.starts_with(own)))
    };
    match (entry.title_words.iter().any(akin), entry.other_words.iter().any(akin)) {
        (true, _) => 3,
        (_, true) => 2,
        _ => 0,
    }
}

/// How many of the wanted words a track has, and then how well it has them.
fn score(entry: &Entry, wanted: &[String]) -> (usize, usize) {
    let found = wanted.iter().map(|word| points(entry, word)).filter(|points| *points > 0);
    (
        found.clone().count(),
        found.sum::<usize>() + usize::from(!wanted.is_empty() && entry.title_words == wanted),
    )
}

fn gain_of(path: &Path) -> Result<f32> {
    let mut energy = 0.0f64;
    let mut peak = 0.0f32;
    let mut count = 0;
    for (samples, rate) in Decoder::open(path)? {
        energy += samples.iter().map(|sample| f64::from(sample * sample)).sum::<f64>();
        (peak, count) =
            (samples.iter().fold(peak, |peak, sample| peak.max(sample.abs())), count + samples.len());
        if count > MEASURED_S * rate as usize {
            break;
        }
    }
    ensure!(peak > 0.0, "it holds no sound");
    Ok((LEVEL / (energy / count as f64).sqrt() as f32).min(MAX_PEAK / peak).min(MAX_GAIN))
}

impl Jukebox {
    pub fn open(folder: PathBuf, report: Reporter) -> Self {
        Self {
            entries: library::open(folder.clone(), report.clone()),
            folder,
            recent: Arc::default(),
            report,
        }
    }

    pub fn has_tracks(&self) -> bool {
        lock(&self.entries).values().any(|entry| !entry.broken)
    }

    /// Whether one track has every word of the query. `choose` makes do with less.
    pub fn has(&self, query: &str) -> bool {
        let wanted = wanted_words(query);
        query.contains(char::is_alphanumeric)
            && lock(&self.entries)
                .values()
                .any(|entry| !entry.broken && score(entry, &wanted).0 == wanted.len())
    }

    /// Reads the file, so it blocks. Among equals, the track played longest ago wins. `after` is never chosen.
    pub fn choose(&self, query: &str, after: Option<&Path>, is_safe: &IsSafe) -> Result<Track, String> {
        let wanted = wanted_words(query);
        for _ in 0..TRIES {
            let (path, entry) = {
                let entries = lock(&self.entries);
                let recent = lock(&self.recent);
                let usable =
                    entries.iter().filter(|(path, entry)| !entry.broken && Some(path.as_path()) != after);
                let matching = usable
                    .map(|(path, entry)| (score(entry, &wanted), path, entry))
                    .filter(|(score, ..)| score.0 > 0 || wanted.is_empty());
                let rested =
                    |path: &PathBuf| recent.iter().position(|played| played == path).unwrap_or(RECENT);
                // When one track follows another, scores are ignored so that playback rotates through every match.
                let best = matching.max_by_key(|(score, path, _)| {
                    (if after.is_some() { (0, 0) } else { *score }, rested(path), fastrand::u32(..))
                });
                match best {
                    Some((_, path, entry)) => (path.clone(), entry.clone()),
                    None => break,
                }
            };
            let measured = gain_of(&path).and_then(|gain| {
                is_safe(&format!("{} {}", entry.title, entry.artist))
                    .then_some(gain)
                    .ok_or(anyhow::anyhow!("its title holds a blocked term"))
            });
            match measured {
                Ok(gain) => {
                    let mut recent = lock(&self.recent);
                    recent.push_front(path.clone());
                    recent.truncate(RECENT);
                    return Ok(Track {
                        title: entry.title,
                        artist: entry.artist,
                        path,
                        gain,
                        query: query.to_owned(),
                    });
                }
                Err(error) => {
                    (self.report)(Part::Music, Err(format!("skipped {}: {error}", path.display())));
                    lock(&self.entries).entry(path).and_modify(|entry| entry.broken = true);
                }
            }
        }
        Err(format!(
            "no track matches; say so, or ask again with words from the library: {}",
            self.sample(is_safe)
        ))
    }

    /// Styles first, then titles, in no set order.
    pub fn suggestions(&self) -> Vec<String> {
        let entries = lock(&self.entries);
        let usable = || entries.values().filter(|entry| !entry.broken);
        let styles: BTreeSet<&String> =
            usable().map(|entry| &entry.style).filter(|style| !style.is_empty()).collect();
        fastrand::choose_multiple(styles, 4)
            .into_iter()
            .chain(fastrand::choose_multiple(usable().map(|entry| &entry.title), 4))
            .cloned()
            .collect()
    }

    /// Saves a new track under `songs`, and returns its title. This blocks on file I/O.
    pub fn add(&self, name: &str, sound: &[u8]) -> Result<String> {
        let folder = &self.folder;
        let ending = match sound {
            [b'R', b'I', b'F', b'F', ..] => "wav",
            [b'f', b'L', b'a', b'C', ..] => "flac",
            [b'O', b'g', b'g', b'S', ..] => "ogg",
            [_, _, _, _, b'f', b't', b'y', b'p', ..] => "m4a",
            _ => "mp3",
        };
        std::fs::create_dir_all(folder.join("songs"))?;
        let path = crate::support::files::unused_name(&folder.join(format!("songs/{name}.{ending}")));
        crate::support::files::write_atomically(&path, sound)?;
        gain_of(&path).inspect_err(|_| drop(std::fs::remove_file(&path)))?;
        let entry = library::describe_new(folder, &path)?;
        let title = entry.title.clone();
        lock(&self.entries).insert(path, entry);
        Ok(title)
    }

    fn sample(&self, is_safe: &IsSafe) -> serde_json::Value {
        let entries = lock(&self.entries);
        let usable = || entries.values().filter(|entry| !entry.broken);
        let styles: BTreeSet<&String> =
            usable().map(|entry| &entry.style).filter(|style| !style.is_empty()).collect();
        let titles = fastrand::choose_multiple(usable().map(|entry| &entry.title), 10);
        json!({ "styles": styles.into_iter().take(20).filter(|style| is_safe(style)).collect::<Vec<_>>(), "titles": titles.into_iter().filter(|title| is_safe(title)).collect::<Vec<_>>() })
    }
}
