//! Sends the mix to the stage pages, in packets: the voice's level and vowel, which move the mouth, then the samples.

use axum::body::Bytes;
use tokio::sync::{broadcast, watch};

use super::{Appearance, Stage, vowels};
use crate::domain::SAMPLE_RATE;

/// A packet starts with its level as an `f32` and its vowel as a `u16`; 16-bit samples follow. All are little-endian.
pub const MOUTH_BYTES: usize = 6;
const PACKET_SAMPLES: usize = SAMPLE_RATE as usize / 25;
/// The silences inside a speech are sent, so that they keep their length. Sending stops after this many
/// silent packets.
const TRAILING_SILENCE: u32 = 25;

pub struct Tap {
    pages: broadcast::Sender<Bytes>,
    pending: Vec<f32>,
    /// The voice alone, without the music.
    voice: Vec<f32>,
    appearance: watch::Receiver<Appearance>,
    silent_packets: u32,
}

impl Stage {
    pub fn tap(&self) -> Tap {
        Tap {
            pages: self.sound.clone(),
            pending: Vec::new(),
            voice: Vec::new(),
            appearance: self.appearance.subscribe(),
            silent_packets: TRAILING_SILENCE,
        }
    }
}

impl Tap {
    pub fn feed(&mut self, block: &[f32], voice: &[f32]) {
        self.pending.extend(block);
        self.voice.extend(voice);
        if self.pending.len() < PACKET_SAMPLES {
            return;
        }
        self.silent_packets = if self.pending.iter().any(|&sample| sample != 0.0) {
            0
        } else {
            self.silent_packets.saturating_add(1)
        };
        if self.silent_packets < TRAILING_SILENCE && self.pages.receiver_count() > 0 {
            let level = (self.voice.iter().map(|sample| sample * sample).sum::<f32>()
                / self.pending.len() as f32)
                .sqrt();
            let vowel = if self.appearance.borrow().vowels { vowels::shape_of(&self.voice) } else { 0 };
            let mouth = level.to_le_bytes().into_iter().chain(vowel.to_le_bytes());
            let _pages_left = self.pages.send(mouth.chain(crate::domain::pcm(&self.pending)).collect());
        }
        self.pending.clear();
        self.voice.clear();
    }
}
