//! Lines pictures up with the sound. The count of samples is the clock: a late picture is never waited for.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::matroska::{self, PICTURE, SOUND};
use crate::domain::duration_of;

/// The sound is held this long, so that the pictures of the same moment have time to come.
const HOLD: Duration = Duration::from_millis(400);
/// The time from a sound leaving the mixer to the page drawing its mouth, as `scripts/bench broadcast` measures it.
const DRAWING_LAG: Duration = Duration::from_millis(60);
/// ffmpeg fills in repeated frames only once it has the next, so a still picture is sent again this often.
const REPEAT_MS: u64 = 200;
const MAX_FRAMES: usize = 120;

#[derive(Clone)]
pub struct Frame {
    pub drawn: SystemTime,
    pub jpeg: Arc<[u8]>,
}

pub struct Timeline {
    sound: VecDeque<(SystemTime, Arc<[u8]>)>,
    frames: VecDeque<Frame>,
    picture: Arc<[u8]>,
    is_new: bool,
    fps: u64,
    samples: usize,
    /// The frame's slot, and the time, of the last picture sent.
    sent: Option<(u64, u64)>,
    pub dropped: u64,
}

impl Timeline {
    pub fn new(first: Frame, fps: u32) -> Self {
        Self {
            sound: VecDeque::new(),
            frames: VecDeque::new(),
            picture: first.jpeg,
            is_new: true,
            fps: fps.into(),
            samples: 0,
            sent: None,
            dropped: 0,
        }
    }

    pub fn length(&self) -> Duration {
        duration_of(self.samples)
    }

    pub fn add_frame(&mut self, frame: Frame) {
        self.frames.push_back(frame);
        self.frames.drain(..self.frames.len().saturating_sub(MAX_FRAMES));
    }

    /// Returns the bytes that are ready for the encoder. If the encoder is `behind`, new pictures are skipped.
    pub fn add_sound(&mut self, mixed: SystemTime, block: Arc<[u8]>, behind: bool) -> Vec<u8> {
        self.sound.push_back((mixed, block));
        // Measured by counting samples, not by the wall clock, which may be set back.
        let held = |sound: &VecDeque<(SystemTime, Arc<[u8]>)>| {
            duration_of(sound.iter().map(|(_, block)| block.len() / 2).sum())
        };
        if held(&self.sound) > HOLD { self.release(behind) } else { Vec::new() }
    }

    pub fn finish(&mut self) -> Vec<u8> {
        (0..self.sound.len()).flat_map(|_| self.release(false)).collect()
    }

    fn release(&mut self, behind: bool) -> Vec<u8> {
        let Some((mixed, block)) = self.sound.pop_front() else { return Vec::new() };
        while let Some(frame) = self
            .frames
            .pop_front_if(|frame| frame.drawn <= mixed + DRAWING_LAG || frame.drawn > mixed + 10 * HOLD)
        {
            self.dropped += u64::from(behind && self.is_new);
            self.picture = frame.jpeg;
            self.is_new = true;
        }
        let now = self.length().as_millis() as u64;
        let slot = (now * self.fps + 500) / 1000;
        let mut bytes = Vec::new();
        if self.sent.is_none_or(|(last_slot, at)| {
            slot > last_slot && ((self.is_new && !behind) || now - at >= REPEAT_MS)
        }) {
            self.sent = Some((slot, now));
            self.is_new = false;
            bytes = matroska::block(PICTURE, now, &self.picture);
        }
        bytes.extend(matroska::block(SOUND, now, &block));
        self.samples += block.len() / 2;
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_still_or_late_picture_is_repeated_and_never_holds_the_sound() {
        let at = |ms| SystemTime::UNIX_EPOCH + Duration::from_millis(ms);
        let frame = |ms, name: &[u8]| Frame { drawn: at(ms), jpeg: name.into() };
        let mut timeline = Timeline::new(frame(0, b"old"), 30);
        let mut pictures = Vec::new();
        for ms in (0..1200).step_by(10) {
            if ms == 800 {
                timeline.add_frame(frame(500 + DRAWING_LAG.as_millis() as u64, b"new"));
            }
            let now = timeline.length().as_millis();
            let bytes = timeline.add_sound(at(ms), vec![0; 960].into(), false);
            pictures.extend(
                ["old", "new"]
                    .into_iter()
                    .filter(|name| bytes.windows(3).any(|part| part == name.as_bytes()))
                    .map(|name| (now, name)),
            );
        }
        assert_eq!(pictures, [(0, "old"), (200, "old"), (400, "old"), (500, "new"), (700, "new")]);
        timeline.finish();
        assert_eq!(timeline.length(), Duration::from_millis(1200));
    }
}
