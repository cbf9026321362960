//! The journal's files: one for each run and day, each of a bounded size.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use serde::Serialize;

use super::erasing::Censor;
use super::transcript;
use crate::domain::Event;
use crate::support::files::is_older_than;

const MAX_FILE_BYTES: u64 = 64 << 20;
/// The journal is cut into at least this many files, so that making room costs only its oldest part.
const FILES: u64 = 8;

#[derive(Serialize)]
struct Entry<'a> {
    t: String,
    #[serde(flatten)]
    event: &'a Event,
}

struct OpenFile {
    file: File,
    path: PathBuf,
    day: String,
    length: u64,
}

impl OpenFile {
    fn at(path: PathBuf, day: String) -> io::Result<Self> {
        let file = File::options().create(true).append(true).open(&path)?;
        Ok(Self { length: file.metadata()?.len(), file, path, day })
    }
}

pub struct Writer {
    folder: PathBuf,
    open: Option<OpenFile>,
    /// The limit for all the files together.
    pub max_bytes: u64,
    /// Keeps the viewers who opted out from being written.
    pub hidden: Censor,
}

impl Writer {
    pub fn new(folder: &Path, max_bytes: u64) -> Self {
        Self { max_bytes, folder: folder.to_owned(), open: None, hidden: Censor::default() }
    }

    pub fn append(&mut self, time: Timestamp, event: &Event) -> io::Result<()> {
        let entry = Entry { t: format!("{time:.3}"), event };
        let mut line = if self.hidden.is_idle() {
            transcript::log(event);
            serde_json::to_vec(&entry)?
        } else {
            let whole = serde_json::to_value(&entry)?;
            let Some(censored) = self.hidden.apply(whole.clone()) else { return Ok(()) };
            // The log often ends up in a file too, so a censored event is not logged.
            if censored == whole {
                transcript::log(event);
            } else if let Event::Wake { turn, .. } = event {
                tracing::info!("{turn} concerns a viewer who opted out, and is logged in part");
            }
            serde_json::to_vec(&censored)?
        };
        line.push(b'\n');
        let day = time.strftime("%Y-%m-%d").to_string();
        let file_bytes = (self.max_bytes / FILES).min(MAX_FILE_BYTES);
        let fits = |open: &OpenFile| open.day == day && open.length + line.len() as u64 <= file_bytes;
        let open = match self.open.take().filter(fits) {
            Some(open) => self.open.insert(open),
            None => {
                self.shrink_to(self.max_bytes - file_bytes);
                let path = self.folder.join(format!("{}.jsonl", time.strftime("%Y-%m-%dT%H%M%S%.3f")));
                self.open.insert(OpenFile::at(path, day)?)
            }
        };
        if let Err(error) = open.file.write_all(&line) {
            // A full disk can take half a line, which would spoil the next one too.
            let _ = open.file.set_len(open.length);
            return Err(error);
        }
        open.length += line.len() as u64;
        Ok(())
    }

    /// Goes on with an erasure that has reached the file `from`.
    pub fn erase(&mut self, mut censor: Censor, from: &Path) -> io::Result<()> {
        let current = self.open.take().map(|open| (open.path, open.day));
        let mut files = super::files(&self.folder);
        // If the clock was set back, the open file is not the last by its name.
        files.retain(|path| path.as_path() >= from || current.as_ref().is_some_and(|(open, _)| open == path));
        censor.rewrite(&files)?;
        self.hidden.take_over_turns(censor);
        self.open = current.map(|(path, day)| OpenFile::at(path, day)).transpose()?;
        Ok(())
    }

    /// The lines of a stream that has no report yet are spared.
    pub fn expire(&mut self, age: Duration) {
        let since = self.folder.parent().and_then(super::report::open_since);
        let age = since.map_or(age, |since| age.max(Timestamp::now().duration_since(since).unsigned_abs()));
        for path in super::files(&self.folder) {
            if is_older_than(&path, age) {
                self.delete(&path);
            }
        }
    }

    fn shrink_to(&mut self, bytes: u64) {
        let mut kept = 0;
        for path in super::files(&self.folder).iter().rev() {
            kept += fs::metadata(path).map_or(0, |file| file.len());
            if kept > bytes {
                self.delete(path);
            }
        }
    }

    fn delete(&mut self, path: &Path) {
        self.open.take_if(|open| open.path == path);
        if let Err(error) = fs::remove_file(path) {
            tracing::warn!("cannot delete the old journal {}: {error}", path.display());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_journal_rotates_and_keeps_its_newest_lines_within_its_size() {
        let folder = tempfile::tempdir().unwrap();
        let mut writer = Writer::new(folder.path(), 8000);
        for count in 0..1000 {
            writer.append(Timestamp::from_second(count as i64).unwrap(), &Event::Skipped { count }).unwrap();
        }
        let files = crate::journal::files(folder.path());
        let text: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
        assert!((6000..=8000).contains(&text.len()), "{}", text.len());
        assert!(text.ends_with("\"count\":999}\n"));
    }
}
