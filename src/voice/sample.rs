//! A recording of a voice, as the WAV file that a cloning server takes.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::support::decode::Decoder;
use crate::support::wav;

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
    let samples: Vec<f32> =
        packets.flat_map(|(samples, _)| samples).take((MAX_SECONDS * sample_rate) as usize).collect();
    ensure!(
        samples.len() >= (MIN_SECONDS * sample_rate) as usize,
        "it is shorter than {MIN_SECONDS} seconds; record 10 to {MAX_SECONDS}"
    );
    wav::encode(&samples, sample_rate)
}
