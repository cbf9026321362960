//! Music in the mix: streamed from the disk, crossfaded, and ducked under the voice.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::domain::{SAMPLE_RATE, Track, samples_in};
use crate::support::decode::Decoder;
use crate::support::resample::Resampler;

const CROSSFADE: Duration = Duration::from_secs(2);
const CHUNK: Duration = Duration::from_millis(50);
/// The reader runs this many chunks ahead, so it learns of the end in time to crossfade into the next track.
const AHEAD: usize = 70;
/// The time from the reader reaching a track's end to the start of the crossfade.
pub const NOTICE: Duration = Duration::from_millis(1500);
/// The music's gain under the voice: 15 dB down.
const DUCKED: f32 = 0.18;
const ATTACK: Duration = Duration::from_millis(80);
/// The music stays ducked this long after a speech, so that it does not swell between two in a row.
const HOLD: Duration = Duration::from_millis(500);
const RELEASE: Duration = Duration::from_millis(700);

/// One track being played. During a crossfade there is more than one.
struct Deck {
    chunks: Receiver<Vec<f32>>,
    chunk: std::vec::IntoIter<f32>,
    /// From 0 to 1 along the crossfade.
    fade: f32,
    leaving: bool,
}

pub struct Music {
    decks: Vec<Deck>,
    gain: f32,
    pub volume: f32,
    hold_left: usize,
}

/// Starts reading a track. `ending` is called a few seconds before its last sample plays, unless it was stopped.
pub fn stream(track: &Track, ending: impl FnOnce(Result<()>) + Send + 'static) -> Receiver<Vec<f32>> {
    let (chunks, received) = mpsc::sync_channel(AHEAD);
    let track = track.clone();
    std::thread::spawn(move || match read(&track.path, track.gain, &chunks) {
        Err(stopped) if stopped.is::<mpsc::SendError<Vec<f32>>>() => {}
        outcome => ending(outcome),
    });
    received
}

fn read(path: &Path, gain: f32, chunks: &SyncSender<Vec<f32>>) -> Result<()> {
    let mut resampler: Option<(u32, Resampler)> = None;
    let mut pending = Vec::new();
    let size = samples_in(CHUNK);
    for (samples, rate) in Decoder::open(path)? {
        ensure!((4000..=768_000).contains(&rate), "its sample rate is {rate}");
        let (_, resampler) = match resampler.take().filter(|(known, _)| *known == rate) {
            Some(same) => resampler.insert(same),
            None => resampler.insert((rate, Resampler::new(rate, SAMPLE_RATE)?)),
        };
        pending.extend(resampler.push(&samples)?.into_iter().map(|sample| sample * gain));
        // One chunk is held back, to fade out a file that stops dead.
        while pending.len() >= 2 * size {
            chunks.send(pending.drain(..size).collect())?;
        }
    }
    let length = pending.len() as f32;
    Ok(chunks
        .send(pending.iter().enumerate().map(|(at, sample)| sample * (1.0 - at as f32 / length)).collect())?)
}

impl Music {
    pub fn new() -> Self {
        Self { decks: Vec::new(), gain: 1.0, volume: 1.0, hold_left: 0 }
    }

    /// Fades out what was playing, and fades in the new track if there is one.
    pub fn play(&mut self, chunks: Option<Receiver<Vec<f32>>>) {
        for deck in &mut self.decks {
            deck.leaving = true;
        }
        if let Some(chunks) = chunks {
            self.decks.push(Deck { chunks, chunk: Vec::new().into_iter(), fade: 0.0, leaving: false });
        }
    }

    pub fn add_to(&mut self, block: &mut [f32], speaking: bool) {
        self.hold_left = if speaking { samples_in(HOLD) } else { self.hold_left.saturating_sub(block.len()) };
        let wanted = self.volume * if self.hold_left > 0 { DUCKED } else { 1.0 };
        if self.decks.is_empty() {
            self.gain = wanted;
            return;
        }
        let step = |span| 1.0 / samples_in(span) as f32;
        let down = step(ATTACK);
        let up = step(RELEASE);
        let across = step(CROSSFADE);
        for out in block {
            self.gain += (wanted - self.gain).clamp(-down, up);
            *out += self.gain * self.decks.iter_mut().map(|deck| deck.next_sample(across)).sum::<f32>();
        }
        self.decks.retain(|deck| !deck.leaving || deck.fade > 0.0);
    }
}

impl Deck {
    fn next_sample(&mut self, step: f32) -> f32 {
        let sample = self.chunk.next().or_else(|| {
            self.chunk = self.chunks.try_recv().ok()?.into_iter();
            self.chunk.next()
        });
        // A disk that falls behind brings the track back with a fade, not a click.
        self.fade = if sample.is_none() {
            0.0
        } else {
            (self.fade + if self.leaving { -step } else { step }).clamp(0.0, 1.0)
        };
        // Equal power: two unrelated tracks keep their loudness through the middle.
        sample.unwrap_or(0.0) * (self.fade * std::f32::consts::FRAC_PI_2).sin()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steady(level: f32) -> Option<Receiver<Vec<f32>>> {
        let (chunks, received) = mpsc::channel();
        chunks.send(vec![level; 20 * SAMPLE_RATE as usize]).unwrap();
        Some(received)
    }

    #[test]
    fn music_ducks_returns_crossfades_and_stops_without_a_step() {
        let mut music = Music::new();
        let mut mix = Vec::new();
        let mut levels = Vec::new();
        for (change, speaking) in [
            (Some(steady(0.5)), false),
            (None, true),
            (None, false),
            (Some(steady(-0.25)), false),
            (Some(None), false),
        ] {
            if let Some(track) = change {
                music.play(track);
            }
            for _ in 0..250 {
                let mut block = [0.0; 480];
                music.add_to(&mut block, speaking);
                mix.extend(block);
            }
            levels.push((mix[mix.len() - 1] * 100.0).round());
        }
        assert_eq!(levels, [50.0, 9.0, 50.0, -25.0, 0.0]);
        assert!(mix.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.001));
    }
}
