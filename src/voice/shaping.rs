//! Brings a piece to the programme's rate, without the silence that voices leave around it and without a click.

use anyhow::Result;

use crate::domain::SAMPLE_RATE;
use crate::support::resample::Resampler;

/// About -44 dB: above a voice's hiss, below the start of an "f".
const AUDIBLE: f32 = 0.006;
const MILLISECOND: usize = SAMPLE_RATE as usize / 1000;
const LEAD_IN: usize = 4 * MILLISECOND;
const TAIL: usize = 30 * MILLISECOND;

pub struct Shaper {
    resampler: Resampler,
    /// Samples since the last audible one. They go out only if more sound follows.
    quiet: Vec<f32>,
    started: bool,
}

impl Shaper {
    pub fn new(rate: u32) -> Result<Self> {
        Ok(Self { resampler: Resampler::new(rate, SAMPLE_RATE)?, quiet: Vec::new(), started: false })
    }

    pub fn push(&mut self, samples: &[f32]) -> Result<Vec<f32>> {
        let resampled = self.resampler.push(samples)?;
        Ok(self.trim(resampled))
    }

    pub fn finish(mut self) -> Result<Vec<f32>> {
        let rest = self.resampler.finish()?;
        let mut samples = self.trim(rest);
        if self.started {
            self.quiet.truncate(TAIL);
            fade(self.quiet.iter_mut().rev());
            samples.append(&mut self.quiet);
        }
        Ok(samples)
    }

    fn trim(&mut self, samples: Vec<f32>) -> Vec<f32> {
        let audible = |sample: &f32| sample.abs() > AUDIBLE;
        self.quiet.extend(samples.into_iter().map(|sample| if sample.is_finite() { sample } else { 0.0 }));
        let Some(last) = self.quiet.iter().rposition(audible) else { return Vec::new() };
        let mut sound: Vec<f32> = self.quiet.drain(..=last).collect();
        if !std::mem::replace(&mut self.started, true) {
            sound.drain(..sound.iter().position(audible).unwrap_or(0).saturating_sub(LEAD_IN));
            let lead_in = LEAD_IN.min(sound.len());
            fade(sound[..lead_in].iter_mut());
        }
        sound
    }
}

/// Rises from silence along `samples`.
fn fade<'a>(samples: impl ExactSizeIterator<Item = &'a mut f32>) {
    let length = samples.len() as f32;
    for (at, sample) in samples.enumerate() {
        *sample *= at as f32 / length;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silence_around_a_piece_goes_and_silence_inside_it_stays() {
        let tenth = |level: f32| (0..2205).map(|at| level * (at as f32 * 0.2).sin()).collect::<Vec<f32>>();
        let mut shaper = Shaper::new(22_050).unwrap();
        let mut shaped = Vec::new();
        for level in [0.001, 0.0, 0.5, 0.0, 0.5, 0.001, 0.0] {
            shaped.extend(shaper.push(&tenth(level)).unwrap());
        }
        shaped.extend(shaper.finish().unwrap());
        assert!((331..341).contains(&(shaped.len() / MILLISECOND)), "{} ms", shaped.len() / MILLISECOND);
        assert_eq!((shaped[0], shaped[shaped.len() - 1]), (0.0, 0.0));
    }
}
