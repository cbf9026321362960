//! Makes a voice higher or lower. A higher pitch is the same sound played faster, so it is made slower to begin with.

use anyhow::Result;

use super::{Sink, Synthesiser};

/// The resampler is quick only between rates with a large common factor.
const RATE_STEP: u32 = 150;

/// A voice, and the percentage by which it is raised.
pub struct Pitched(pub Box<dyn Synthesiser>, pub i8);

impl Synthesiser for Pitched {
    fn describe(&self) -> String {
        self.0.describe()
    }

    fn warning(&self) -> Option<String> {
        self.0.warning()
    }

    fn speak(&self, text: &str, speed: f32, sink: Sink) -> Result<()> {
        speak(&*self.0, self.1, text, speed, sink)
    }
}

pub fn factor(percent: i8) -> f32 {
    1.0 + f32::from(percent) / 100.0
}

pub fn speak(voice: &dyn Synthesiser, percent: i8, text: &str, speed: f32, sink: Sink) -> Result<()> {
    let pitch = factor(percent);
    let raised = |rate: u32| {
        if percent == 0 { rate } else { ((rate as f32 * pitch) as u32).next_multiple_of(RATE_STEP) }
    };
    voice.speak(text, speed / pitch, &mut |samples, rate| sink(samples, raised(rate)))
}
