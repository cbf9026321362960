//! A recording of a voice, as the WAV file that a cloning server takes.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::support::decode::Decoder;

pub const MAX_BYTES: u64 = 30 << 20;
const MIN_SECONDS: u32 = 3;
/// The servers use no more than this, and some refuse more.
const MAX_SECONDS: u32 = 30;

/// A short WAV file is sent as it is. Any other recording is converted, and cut short.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let size = path.metadata().context("there is no such file")?.len();
    ensure!(size <= MAX_BYTES, "it is larger than {} MiB; {MAX_SECONDS} seconds are enough", MAX_BYTES >> 20);
    let seconds =
        hound::WavReader::open(path).ok().and_then(|wav| wav.duration().checked_div(wav.spec().sample_rate));
    if seconds.is_some_and(|seconds| (MIN_SECONDS..=MAX_SECONDS).contains(&seconds)) {
        return Ok(std::fs::read(path)?);
    }
    let mut packets = Decoder::open(path)?.peekable();
    let sample_rate = packets.peek().context("it holds no sound")?.1;
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut wav, spec)?;
    for sample in packets.flat_map(|(samples, _)| samples).take((MAX_SECONDS * sample_rate) as usize) {
        writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
    }
    ensure!(
        writer.duration() >= MIN_SECONDS * sample_rate,
        "it is shorter than {MIN_SECONDS} seconds; record 10 to {MAX_SECONDS}"
    );
    writer.finalize()?;
    Ok(wav.into_inner())
}
