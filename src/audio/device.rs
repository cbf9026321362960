//! A sound card, through cpal. Its callback only pops from a ring buffer: it never locks or allocates.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};

use crate::domain::SAMPLE_RATE;
use crate::support::resample::Resampler;
use crate::support::sound_cards::{Direction, name_of};

/// Sets the buffer size asked of the device. A smaller buffer would risk underruns on a busy machine, and
/// a larger one would delay an interruption.
const PERIODS_PER_SECOND: u32 = 50;
/// A device that takes nothing for this long is gone, whether or not it says so.
const STALL: Duration = Duration::from_secs(3);

#[derive(Default)]
struct Shared {
    largest_request: AtomicUsize,
    underruns: AtomicU32,
    failed: AtomicBool,
}

pub struct Device {
    _stream: cpal::Stream,
    name: String,
    rate: u32,
    ring: rtrb::Producer<f32>,
    resampler: Resampler,
    shared: Arc<Shared>,
    last_fed: Instant,
}

impl Device {
    /// `wanted` is "default", or a device's name or part of it.
    pub fn open(wanted: &str) -> Result<Self> {
        let device = Direction::Output.find(wanted)?;
        let usual =
            device.default_output_config().map_err(|_| anyhow!("no sound card answers as {wanted:?}"))?;
        let shared = Arc::<Shared>::default();
        let start = |buffer_size| -> Result<_> {
            let config = StreamConfig { buffer_size, ..usual.config() };
            let (ring, source) = rtrb::RingBuffer::new(2 * usual.sample_rate() as usize);
            let stream = match usual.sample_format() {
                SampleFormat::F32 => stream::<f32>(&device, config, source, &shared),
                SampleFormat::I32 => stream::<i32>(&device, config, source, &shared),
                SampleFormat::I24 => stream::<cpal::I24>(&device, config, source, &shared),
                SampleFormat::I16 => stream::<i16>(&device, config, source, &shared),
                SampleFormat::U16 => stream::<u16>(&device, config, source, &shared),
                other => bail!("the device takes {other} samples, which is not supported"),
            }?;
            stream.play()?;
            Ok((stream, ring))
        };
        let rate = usual.sample_rate();
        let (stream, ring) =
            start(BufferSize::Fixed(rate / PERIODS_PER_SECOND)).or_else(|_| start(BufferSize::Default))?;
        let resampler = Resampler::new(SAMPLE_RATE, rate)?;
        Ok(Self {
            _stream: stream,
            name: name_of(&device),
            rate,
            ring,
            resampler,
            shared,
            last_fed: Instant::now(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the ring needs more samples. It should hold enough for two callbacks in a row, plus a late
    /// wake-up of the mixer.
    pub fn wants_samples(&self) -> bool {
        self.queued()
            < 2 * self.shared.largest_request.load(Relaxed) + (self.rate / PERIODS_PER_SECOND) as usize
    }

    pub fn is_gone(&self) -> bool {
        self.shared.failed.load(Relaxed) || (!self.wants_samples() && self.last_fed.elapsed() > STALL)
    }

    pub fn feed(&mut self, block: &[f32]) {
        self.last_fed = Instant::now();
        for sample in self.resampler.push(block).unwrap_or_default() {
            let _full = self.ring.push(sample);
        }
    }

    pub fn take_underruns(&self) -> u32 {
        self.shared.underruns.swap(0, Relaxed)
    }

    /// How long until what was fed has been heard, at most.
    pub fn latency(&self) -> Duration {
        Duration::from_secs_f32(2.0 * self.queued() as f32 / self.rate as f32)
    }

    fn queued(&self) -> usize {
        self.ring.buffer().capacity() - self.ring.slots()
    }
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut source: rtrb::Consumer<f32>,
    shared: &Arc<Shared>,
) -> Result<cpal::Stream> {
    let channels = usize::from(config.channels.max(1));
    let playing = shared.clone();
    let failing = shared.clone();
    let play = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
        let frames = out.len() / channels;
        playing.largest_request.fetch_max(frames, Relaxed);
        playing.underruns.fetch_add(u32::from(source.slots() < frames), Relaxed);
        for frame in out.chunks_mut(channels) {
            frame.fill(T::from_sample(source.pop().unwrap_or(0.0)));
        }
    };
    let fail = move |error: cpal::Error| match error.kind() {
        ErrorKind::Xrun => {
            failing.underruns.fetch_add(1, Relaxed);
        }
        ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => failing.failed.store(true, Relaxed),
        // A busy sound server gives brief errors, and cpal plays on. Lasting ones end in a stall.
        _ => {}
    };
    Ok(device.build_output_stream(config, play, fail, None)?)
}
