use std::time::Duration;

/// The programme's sample rate.
pub const SAMPLE_RATE: u32 = 48_000;

/// What the voice sends the mixer, on one channel for each speech. The speech ends when the channel closes.
#[derive(Clone, Debug, PartialEq)]
pub enum Sound {
    PieceStart,
    /// Mono, at `SAMPLE_RATE`.
    Samples(Vec<f32>),
    /// `breath` is the silence to leave if another piece follows.
    PieceEnd {
        breath: Duration,
    },
}

pub fn samples_in(span: Duration) -> usize {
    (span.as_secs_f64() * f64::from(SAMPLE_RATE)) as usize
}

pub fn duration_of(samples: usize) -> Duration {
    Duration::from_secs_f64(samples as f64 / f64::from(SAMPLE_RATE))
}

/// 16 bits a sample, little-endian.
pub fn pcm(samples: &[f32]) -> impl Iterator<Item = u8> {
    samples.iter().flat_map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes())
}
