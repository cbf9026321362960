//! Sends the mix to the stage pages, in packets: the voice's level, which moves the mouth, then the samples.

use axum::body::Bytes;
use tokio::sync::broadcast;

use super::Stage;
use crate::domain::SAMPLE_RATE;

/// A packet starts with its level, as an `f32`; 16-bit samples follow. Both are little-endian.
pub const LEVEL_BYTES: usize = 4;
const PACKET_SAMPLES: usize = SAMPLE_RATE as usize / 25;
/// The silences inside a speech are sent, so that they keep their length. Sending stops after this many
/// silent packets.
const TRAILING_SILENCE: u32 = 25;

pub struct Tap {
    pages: broadcast::Sender<Bytes>,
    pending: Vec<f32>,
    voice_energy: f32,
    silent_packets: u32,
}

impl Stage {
    pub fn tap(&self) -> Tap {
        Tap {
            pages: self.sound.clone(),
            pending: Vec::new(),
            voice_energy: 0.0,
            silent_packets: TRAILING_SILENCE,
        }
    }
}

impl Tap {
    pub fn feed(&mut self, block: &[f32], voice: &[f32]) {
        self.pending.extend(block);
        self.voice_energy += voice.iter().map(|sample| sample * sample).sum::<f32>();
        if self.pending.len() < PACKET_SAMPLES {
            return;
        }
        let level = (std::mem::take(&mut self.voice_energy) / self.pending.len() as f32).sqrt();
        self.silent_packets = if self.pending.iter().any(|&sample| sample != 0.0) {
            0
        } else {
            self.silent_packets.saturating_add(1)
        };
        if self.silent_packets < TRAILING_SILENCE && self.pages.receiver_count() > 0 {
            let samples = crate::domain::pcm(&self.pending);
            let _pages_left = self.pages.send(level.to_le_bytes().into_iter().chain(samples).collect());
        }
        self.pending.clear();
    }
}
