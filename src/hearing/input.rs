//! Where the sound comes from: a microphone, or a file that is played at the pace of the clock.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, Sample, SampleFormat, SizedSample, StreamConfig};

use crate::config::Config;
use crate::support::decode::Decoder;
use crate::support::files::has_extension;
use crate::support::sound_cards::{Direction, name_of};

const PERIODS_PER_SECOND: u32 = 50;
/// A device that gives nothing for this long is gone, whether or not it says so.
const STALL: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Device(String),
    File(PathBuf),
}

pub struct Input {
    pub name: String,
    pub rate: u32,
    kind: Kind,
}

enum Kind {
    Device { _stream: Box<dyn Any>, ring: rtrb::Consumer<f32>, failed: Arc<AtomicBool>, last_sound: Instant },
    File { samples: Box<dyn Iterator<Item = f32>>, began: Option<Instant>, played: usize },
}

impl Source {
    pub fn of(config: &Config, written: &str) -> Self {
        let path = config.resolve(written);
        if path.is_file() || has_extension(&path, &["wav", "mp3", "flac", "ogg", "m4a"]) {
            Self::File(path)
        } else {
            Self::Device(written.to_owned())
        }
    }

    pub fn open(&self) -> Result<Input> {
        match self {
            Self::Device(name) => open_device(name),
            Self::File(path) => open_file(path)
                .with_context(|| format!("cannot play {}, which mic.input names", path.display())),
        }
    }
}

impl Input {
    /// The mono samples that have come since the last call. A file starts at the first call, and ends in silence.
    pub fn read(&mut self) -> Result<Vec<f32>> {
        match &mut self.kind {
            Kind::Device { ring, failed, last_sound, .. } => {
                let samples = Vec::from_iter(ring.read_chunk(ring.slots())?);
                if !samples.is_empty() {
                    *last_sound = Instant::now();
                }
                ensure!(
                    !failed.load(Relaxed) && last_sound.elapsed() < STALL,
                    "{} has stopped; plug it in again",
                    self.name
                );
                Ok(samples)
            }
            Kind::File { samples, began, played } => {
                let due = (began.get_or_insert_with(Instant::now).elapsed().as_secs_f64()
                    * f64::from(self.rate)) as usize;
                let count = (due - std::mem::replace(played, due)).min(5 * self.rate as usize);
                Ok(samples.chain(std::iter::repeat(0.0)).take(count).collect())
            }
        }
    }
}

fn open_file(path: &Path) -> Result<Input> {
    let mut packets = Decoder::open(path)?.fuse().peekable();
    let rate = packets.peek().context("it holds no sound")?.1;
    let samples = Box::new(packets.flat_map(|(samples, _)| samples));
    Ok(Input { name: path.display().to_string(), rate, kind: Kind::File { samples, began: None, played: 0 } })
}

fn open_device(wanted: &str) -> Result<Input> {
    let device = Direction::Input.find(wanted)?;
    let usual = device
        .default_input_config()
        .map_err(|_| anyhow!("no microphone answers as {wanted:?}; `antenne doctor` lists them"))?;
    let (rate, failed) = (usual.sample_rate(), Arc::<AtomicBool>::default());
    let start = |buffer_size| -> Result<(Box<dyn Any>, _)> {
        let config = StreamConfig { buffer_size, ..usual.config() };
        let (sink, ring) = rtrb::RingBuffer::new(2 * rate as usize);
        #[cfg(target_os = "linux")]
        if let Some(id) = device.id().ok().filter(|id| id.host() == cpal::HostId::PulseAudio) {
            let recording = super::pulse::record(id.id(), rate, rate / PERIODS_PER_SECOND, sink)?;
            return Ok((Box::new(recording), ring));
        }
        let stream = match usual.sample_format() {
            SampleFormat::F32 => stream::<f32>(&device, config, sink, failed.clone()),
            SampleFormat::I32 => stream::<i32>(&device, config, sink, failed.clone()),
            SampleFormat::I24 => stream::<cpal::I24>(&device, config, sink, failed.clone()),
            SampleFormat::I16 => stream::<i16>(&device, config, sink, failed.clone()),
            SampleFormat::U16 => stream::<u16>(&device, config, sink, failed.clone()),
            other => bail!("the microphone gives {other} samples, which is not supported"),
        }?;
        stream.play()?;
        Ok((Box::new(stream), ring))
    };
    let (stream, ring) =
        start(BufferSize::Fixed(rate / PERIODS_PER_SECOND)).or_else(|_| start(BufferSize::Default))?;
    Ok(Input {
        name: name_of(&device),
        rate,
        kind: Kind::Device { _stream: stream, ring, failed, last_sound: Instant::now() },
    })
}

fn stream<T: SizedSample>(
    device: &cpal::Device,
    config: StreamConfig,
    mut sink: rtrb::Producer<f32>,
    failed: Arc<AtomicBool>,
) -> Result<cpal::Stream>
where
    f32: FromSample<T>,
{
    let channels = usize::from(config.channels.max(1));
    let take = move |samples: &[T], _: &cpal::InputCallbackInfo| {
        for frame in samples.chunks(channels) {
            let _full = sink
                .push(frame.iter().map(|sample| f32::from_sample(*sample)).sum::<f32>() / channels as f32);
        }
    };
    let fail = move |error: cpal::Error| {
        failed.fetch_or(
            matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated),
            Relaxed,
        );
    };
    Ok(device.build_input_stream(config, take, fail, None)?)
}
