//! The log-mel spectrogram that Whisper was trained on: 30 s, in 80 bands, every 10 ms.

use anyhow::Result;

pub const BANDS: usize = 80;
pub const FRAMES: usize = 3000;
const WINDOW: usize = 400;
const HOP: usize = 160;

/// Slaney's scale: linear up to 1 kHz, which is 15 mels, and logarithmic above.
fn hertz(mel: f32) -> f32 {
    if mel < 15.0 { mel * 200.0 / 3.0 } else { 1000.0 * 6.4f32.powf((mel - 15.0) / 27.0) }
}

/// Returns `BANDS` rows of `FRAMES` values, one row after another.
pub fn spectrogram(samples: &[f32]) -> Result<Vec<f32>> {
    let top = 15.0 + 27.0 * 8f32.log(6.4);
    let edges: Vec<f32> = (0..BANDS + 2).map(|at| hertz(top * at as f32 / (BANDS + 1) as f32)).collect();
    let fft = realfft::RealFftPlanner::<f32>::new().plan_fft_forward(WINDOW);
    let mut spectrum = fft.make_output_vec();
    let mut bands = vec![0.0f32; BANDS * FRAMES];
    for frame in 0..FRAMES.min(samples.len() / HOP + 2) {
        let hann = |at: usize| (std::f32::consts::PI * at as f32 / WINDOW as f32).sin().powi(2);
        let mut window: Vec<f32> = (0..WINDOW)
            .map(|at| hann(at) * samples.get((frame * HOP + at).abs_diff(WINDOW / 2)).unwrap_or(&0.0))
            .collect();
        fft.process(&mut window, &mut spectrum)?;
        for (band, edges) in edges.windows(3).enumerate() {
            let weight = |hertz: f32| {
                ((hertz - edges[0]) / (edges[1] - edges[0]))
                    .min((edges[2] - hertz) / (edges[2] - edges[1]))
                    .max(0.0)
                    * 2.0
                    / (edges[2] - edges[0])
            };
            let step = super::RATE as f32 / WINDOW as f32;
            let bins = spectrum
                .iter()
                .enumerate()
                .take((edges[2] / step) as usize + 1)
                .skip((edges[0] / step) as usize);
            bands[band * FRAMES + frame] =
                bins.map(|(bin, value)| weight(bin as f32 * step) * value.norm_sqr()).sum();
        }
    }
    let floor = bands.iter().fold(1e-10f32, |peak, power| peak.max(*power)).log10() - 8.0;
    Ok(bands.into_iter().map(|power| (power.max(1e-10).log10().max(floor) + 4.0) / 4.0).collect())
}
