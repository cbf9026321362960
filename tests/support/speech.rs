//! Recordings made with real voices, and a speech server.

use std::f32::consts::TAU;
use std::path::Path;

use antenne::config::{Config, set_key};
use antenne::domain::{SAMPLE_RATE, Sound};
use antenne::script::{ReplyFilter, SpeechRules};
use antenne::support::hub::Hub;
use antenne::voice::Engine;

use super::{RUNTIME, Shared, serve};

const RATE: f64 = SAMPLE_RATE as f64;
const AUDIBLE: f32 = 0.02;

pub struct Speaker(Engine, SpeechRules);

impl Speaker {
    pub fn new(voice: &str, speed: f64) -> Self {
        let mut config = Config { settings: Default::default(), file: None };
        set_key(&mut config.settings, "voice.name", voice.into()).unwrap();
        set_key(&mut config.settings, "voice.speed", speed.into()).unwrap();
        Self(
            RUNTIME.block_on(Engine::open(&config.voice(), &Hub::from_env())).unwrap(),
            SpeechRules::new(&config.settings),
        )
    }

    /// From the first audible sample to the last.
    pub fn say(&self, text: &str) -> Vec<f32> {
        let sounds = self.0.speak_all(&ReplyFilter::recite(&self.1, &[], text).unwrap()).unwrap();
        let samples = Vec::from_iter(sounds.try_iter().flat_map(|sound| match sound {
            Sound::PieceStart => Vec::new(),
            Sound::Samples(samples) => samples,
            Sound::PieceEnd { breath } => silence(breath.as_secs_f64()),
        }));
        let is_audible = |sample: &f32| sample.abs() > AUDIBLE;
        samples[samples.iter().position(is_audible).unwrap()..=samples.iter().rposition(is_audible).unwrap()]
            .to_vec()
    }
}

pub fn silence(seconds: f64) -> Vec<f32> {
    vec![0.0; (seconds * RATE) as usize]
}

pub fn seconds_of(samples: &[f32]) -> f64 {
    samples.len() as f64 / RATE
}

pub fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// A tune with a bass line, an engine's rumble, and shots, at this loudness.
pub fn game_noise(seconds: f64, level: f32, seed: u64) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(seed);
    let beat = SAMPLE_RATE as usize / 5;
    let (mut hertz, mut rumble, mut shot) = (0.0, 0.0, 0.0);
    let mut next = |at: usize| {
        if at.is_multiple_of(beat) {
            hertz = 220.0 * 2f32.powf([0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0][random.usize(..7)] / 12.0);
            shot += if random.u8(..8) == 0 { 4.0 } else { 0.0 };
        }
        let (time, hiss) = ((at % beat) as f32 / SAMPLE_RATE as f32, 2.0 * random.f32() - 1.0);
        rumble += 0.02 * (hiss - rumble);
        shot *= 0.9997;
        let note = (1..4)
            .map(|harmonic| (TAU * hertz * harmonic as f32 * time).sin() / harmonic as f32)
            .sum::<f32>();
        note * (-8.0 * time).exp() + 0.4 * (TAU * 55.0 * time).sin() + 5.0 * rumble + shot * hiss
    };
    let noise = Vec::from_iter((0..(seconds * RATE) as usize).map(&mut next));
    let gain = level / loudness(&noise);
    noise.iter().map(|sample| sample * gain).collect()
}

pub fn mixed(one: &[f32], other: &[f32]) -> Vec<f32> {
    one.iter().zip(other.iter().chain(std::iter::repeat(&0.0))).map(|(a, b)| a + b).collect()
}

pub fn write_wav(path: &Path, samples: &[f32]) {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(path, spec).unwrap();
    samples.iter().for_each(|sample| wav.write_sample((sample * 32_767.0) as i16).unwrap());
    wav.finalize().unwrap();
}

/// `voice.name` for one of Kokoro's voices. Their files come in its maker's JavaScript package, which `scripts/setup` unpacks.
pub fn kokoro(name: &str) -> String {
    format!("kokoro:{}/tests/web/node_modules/.kokoro/{name}.bin", env!("CARGO_MANIFEST_DIR"))
}

pub fn tone(samples: u32) -> Vec<i16> {
    (0..samples).map(|at| ((f64::from(at) * 0.1).sin() * 9000.0) as i16).collect()
}

/// Answers anything with half a second of sound, as a WAV file of unknown length. It keeps each path, with its body.
pub fn speech_server() -> (String, Shared<Vec<(String, String)>>) {
    let asked = Shared::<Vec<(String, String)>>::default();
    let seen = asked.clone();
    let speak = async move |uri: axum::http::Uri, body: axum::body::Bytes| {
        seen.lock().unwrap().push((uri.path().to_owned(), String::from_utf8_lossy(&body).into_owned()));
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: 24_000,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        [spec.into_header_for_infinite_file(), bytemuck::cast_slice(&tone(12_000)).to_vec()].concat()
    };
    (format!("http://127.0.0.1:{}", serve(axum::Router::new().fallback(speak))), asked)
}
