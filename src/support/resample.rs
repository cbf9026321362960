//! Sample rate conversion.

use anyhow::Result;
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler as _};

const CHUNK: usize = 256;

/// Changes the rate of a mono stream that comes in slices of any length.
pub struct Resampler {
    /// `None` when the rates are equal.
    filter: Option<Fft<f32>>,
    waiting: Vec<f32>,
}

impl Resampler {
    pub fn new(from: u32, to: u32) -> Result<Self> {
        let filter = (from != to)
            .then(|| Fft::new(from as usize, to as usize, CHUNK, 1, FixedSync::Both))
            .transpose()?;
        Ok(Self { filter, waiting: Vec::new() })
    }

    pub fn push(&mut self, samples: &[f32]) -> Result<Vec<f32>> {
        let Some(filter) = &mut self.filter else { return Ok(samples.to_vec()) };
        self.waiting.extend_from_slice(samples);
        let chunks = self.waiting.chunks_exact(filter.input_frames_next());
        let used = self.waiting.len() - chunks.remainder().len();
        let mut resampled = Vec::new();
        for chunk in chunks {
            resampled
                .extend(filter.process(&InterleavedSlice::new(chunk, 1, chunk.len())?, None)?.take_data());
        }
        self.waiting.drain(..used);
        Ok(resampled)
    }

    /// What the filter still holds, followed by a little silence.
    pub fn finish(&mut self) -> Result<Vec<f32>> {
        let padding = self.filter.as_ref().map_or(0, |filter| 2 * filter.input_frames_next());
        self.push(&vec![0.0; padding])
    }
}
