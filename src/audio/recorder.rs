//! Records the mix as WAV files, on a thread of its own so that a slow disk never stalls the mix.

use std::fs::{self, File};
use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::JoinHandle;

use anyhow::{Context, Result};

use crate::config::UsageError;
use crate::domain::SAMPLE_RATE;
use crate::support::files::folder_of;
use crate::support::wav;

/// Just under 2 GiB, six hours: many players read a WAV's length as a signed number.
const MAX_SAMPLES: u32 = 1_070_000_000;
/// The header is rewritten this often, so that even a killed daemon leaves a file that plays.
const FLUSH_SAMPLES: u32 = SAMPLE_RATE / 4;
/// Thirty seconds of blocks. Past that the disk is not coming back, and blocks are dropped.
const QUEUE: usize = 3000;

/// One 16-bit mono file.
pub struct Wav<W: Write + Seek>(hound::WavWriter<W>);

impl Wav<BufWriter<File>> {
    fn create(path: &Path) -> Result<Self> {
        fs::create_dir_all(folder_of(path))?;
        Self::new(BufWriter::new(File::create(path)?))
    }
}

impl<W: Write + Seek> Wav<W> {
    pub fn new(file: W) -> Result<Self> {
        Ok(Self(hound::WavWriter::new(file, wav::spec(SAMPLE_RATE))?))
    }

    pub fn write(&mut self, samples: &[f32]) -> Result<()> {
        let before = self.0.len();
        for sample in samples {
            self.0.write_sample((sample * f32::from(i16::MAX)) as i16)?;
        }
        if before / FLUSH_SAMPLES != self.0.len() / FLUSH_SAMPLES {
            self.0.flush()?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.0.finalize()?)
    }
}

pub struct Recorder {
    blocks: SyncSender<Vec<f32>>,
    thread: JoinHandle<()>,
}

impl Recorder {
    pub fn start(path: PathBuf, failed: impl FnOnce(String) + Send + 'static) -> Result<Self> {
        Self::with_limit(path, MAX_SAMPLES, failed)
    }

    fn with_limit(
        path: PathBuf,
        max_samples: u32,
        failed: impl FnOnce(String) + Send + 'static,
    ) -> Result<Self> {
        let first = set_aside(&path).and_then(|()| Wav::create(&path));
        let first = first.map_err(|error| {
            UsageError(format!("`audio.record`: cannot write {}: {error}", path.display()))
        })?;
        let (blocks, queue) = mpsc::sync_channel::<Vec<f32>>(QUEUE);
        let record = move || -> Result<()> {
            let mut wav = first;
            for block in queue {
                if wav.0.len() + block.len() as u32 > max_samples {
                    std::mem::replace(&mut wav, Wav::create(&free_name(&path, "part"))?).finish()?;
                }
                wav.write(&block).with_context(|| format!("cannot write {}", path.display()))?;
            }
            wav.finish()
        };
        let thread = std::thread::Builder::new().name("recorder".to_owned());
        let thread = thread.spawn(move || {
            record().unwrap_or_else(|error| failed(format!("{error:#}; the recording has stopped")))
        })?;
        Ok(Self { blocks, thread })
    }

    pub fn write(&self, block: &[f32]) {
        let _dropped = self.blocks.try_send(block.to_vec());
    }

    pub fn finish(self) {
        drop(self.blocks);
        let _panicked = self.thread.join();
    }
}

/// Renames an earlier recording at `path`, so that it is not overwritten.
fn set_aside(path: &Path) -> Result<()> {
    if fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0) {
        let aside = free_name(path, "old");
        fs::rename(path, &aside)?;
        tracing::info!("the previous recording is now {}", aside.display());
    }
    Ok(())
}

fn free_name(path: &Path, label: &str) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let numbered = (if label == "part" { 2 } else { 1 }..)
        .map(|number: u32| path.with_file_name(format!("{stem}-{label}{number}.wav")));
    numbered.into_iter().find(|name| !name.exists()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_recording_rolls_over_and_an_old_one_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str| folder.path().join(name);
        fs::write(file("air.wav"), "last night").unwrap();
        let recorder = Recorder::with_limit(file("air.wav"), 1000, |why| panic!("{why}")).unwrap();
        for _ in 0..5 {
            recorder.write(&[0.1; 480]);
        }
        recorder.finish();
        let lengths = ["air.wav", "air-part2.wav", "air-part3.wav"]
            .map(|name| hound::WavReader::open(file(name)).unwrap().len());
        assert_eq!(lengths, [960, 960, 480]);
        assert_eq!(fs::read_to_string(file("air-old1.wav")).unwrap(), "last night");
    }
}
