//! Captions as an SRT file, written as they air so that a crash loses none.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

pub struct Subtitles {
    path: PathBuf,
    start: SystemTime,
    count: usize,
    showing: Option<(Duration, String)>,
}

impl Subtitles {
    /// `start` is the moment of the recording's first sample.
    pub fn new(path: PathBuf, start: SystemTime) -> Self {
        Self { path, start, count: 0, showing: None }
    }

    /// Ends the current caption, and starts the next if there is one.
    pub fn show(&mut self, now: SystemTime, next: Option<&str>) -> io::Result<()> {
        let at = now.duration_since(self.start).unwrap_or_default();
        let next = next.map(|text| (at, text.replace('<', "‹").replace('>', "›").replace(['{', '}'], "")));
        let Some((from, text)) = std::mem::replace(&mut self.showing, next) else { return Ok(()) };
        self.count += 1;
        // Opened each time, since erasing a viewer replaces the file.
        let mut file = File::options().create(true).append(true).open(&self.path)?;
        file.write_all(format!("{}\n{} --> {}\n{text}\n\n", self.count, clock(from), clock(at)).as_bytes())
    }
}

fn clock(at: Duration) -> String {
    format!(
        "{:02}:{:02}:{:02},{:03}",
        at.as_secs() / 3600,
        at.as_secs() / 60 % 60,
        at.as_secs() % 60,
        at.subsec_millis()
    )
}
