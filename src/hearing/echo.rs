//! Takes the programme back out of a microphone that hears the speakers, with WebRTC's echo canceller.

use anyhow::Result;
use sonora::config::{EchoCanceller, TransparentModeType};
use sonora::{AudioProcessing, Config, StreamConfig};

use crate::domain::SAMPLE_RATE;

/// The canceller works on 10 ms at a time.
const FRAMES_PER_SECOND: usize = 100;

pub struct Canceller {
    processing: AudioProcessing,
    frame: usize,
    /// The microphone's samples that do not fill a frame yet.
    waiting: Vec<f32>,
}

impl Canceller {
    /// `rate` is the microphone's.
    pub fn new(rate: u32) -> Self {
        // This mode is the quicker to notice headphones, and then leaves the streamer's voice alone.
        let canceller =
            EchoCanceller { transparent_mode: TransparentModeType::Hmm, ..EchoCanceller::default() };
        let processing = AudioProcessing::builder()
            .config(Config { echo_canceller: Some(canceller), ..Config::default() })
            .capture_config(StreamConfig::new(rate, 1))
            .render_config(StreamConfig::new(SAMPLE_RATE, 1))
            .build();
        Self { processing, frame: rate as usize / FRAMES_PER_SECOND, waiting: Vec::new() }
    }

    /// Takes whole blocks of 10 ms, as the mixer makes them.
    pub fn play(&mut self, programme: &[f32]) -> Result<()> {
        let mut unused = [0.0; SAMPLE_RATE as usize / FRAMES_PER_SECOND];
        for block in programme.chunks_exact(unused.len()) {
            self.processing.process_render_f32(&[block], &mut [&mut unused])?;
        }
        Ok(())
    }

    pub fn clean(&mut self, samples: &[f32]) -> Result<Vec<f32>> {
        self.waiting.extend(samples);
        let mut clean = vec![0.0; self.waiting.len() / self.frame * self.frame];
        for (heard, out) in self.waiting.chunks_exact(self.frame).zip(clean.chunks_exact_mut(self.frame)) {
            self.processing.process_capture_f32(&[heard], &mut [out])?;
        }
        self.waiting.drain(..clean.len());
        Ok(clean)
    }
}
