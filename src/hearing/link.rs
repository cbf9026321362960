//! What the listener's thread shares with the mixer and the show's loop.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::domain::SAMPLE_RATE;
use crate::support::lock;

/// The microphone's samples come in bursts, so this many are gathered before they join the broadcast.
const CUSHION: usize = SAMPLE_RATE as usize / 20;
/// Two sound cards never keep quite the same time. Past this many samples, the excess is dropped.
const MAX_QUEUED: usize = SAMPLE_RATE as usize / 4;

#[derive(Clone, Default)]
pub struct MicLink(Arc<Shared>);

#[derive(Default)]
struct Shared {
    is_muted: AtomicBool,
    is_heard: AtomicBool,
    /// The bits of an `f32`.
    level: AtomicU32,
    queues: Mutex<Queues>,
}

#[derive(Default)]
struct Queues {
    /// The programme, for the echo canceller. `None` until one has asked for it.
    programme: Option<Vec<f32>>,
    for_the_broadcast: VecDeque<f32>,
    is_flowing: bool,
}

impl MicLink {
    /// A mute also takes the microphone out of the broadcast.
    /// A microphone that the host does not hear may still be broadcast.
    pub fn set_gates(&self, is_muted: bool, is_heard: bool) {
        self.0.is_muted.store(is_muted, Relaxed);
        self.0.is_heard.store(is_heard, Relaxed);
    }

    fn is_muted(&self) -> bool {
        self.0.is_muted.load(Relaxed)
    }

    pub(super) fn is_heard(&self) -> bool {
        self.0.is_heard.load(Relaxed)
    }

    /// How loud the microphone has lately been, from 0 to 1.
    pub fn level(&self) -> f32 {
        f32::from_bits(self.0.level.load(Relaxed))
    }

    /// Takes a block of the programme. Returns it with the microphone mixed in, if that is to be broadcast.
    pub fn exchange(&self, block: &[f32]) -> Option<Vec<f32>> {
        let queues = &mut *lock(&self.0.queues);
        if let Some(programme) =
            queues.programme.as_mut().filter(|programme| programme.len() < SAMPLE_RATE as usize)
        {
            programme.extend(block);
        }
        let queued = &mut queues.for_the_broadcast;
        queues.is_flowing = queued.len() >= if queues.is_flowing { block.len() } else { CUSHION };
        let voice = queues.is_flowing.then(|| queued.drain(..block.len())).filter(|_| !self.is_muted())?;
        Some(block.iter().zip(voice).map(|(sample, voice)| (sample + voice).clamp(-1.0, 1.0)).collect())
    }

    pub(super) fn set_level(&self, level: f32) {
        self.0.level.store(level.to_bits(), Relaxed);
    }

    pub(super) fn take_programme(&self) -> Vec<f32> {
        lock(&self.0.queues).programme.replace(Vec::new()).unwrap_or_default()
    }

    pub(super) fn broadcast(&self, samples: impl Iterator<Item = f32>) {
        let queued = &mut lock(&self.0.queues).for_the_broadcast;
        queued.extend(samples.filter(|_| !self.is_muted()));
        if queued.len() > MAX_QUEUED {
            queued.drain(..queued.len() - CUSHION);
        }
    }
}
