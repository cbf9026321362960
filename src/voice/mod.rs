//! Cleared lines to sound: Piper or Kokoro in this process, a speech server, or ElevenLabs.

mod catalog;
pub mod choices;
pub mod elevenlabs;
mod fallback;
mod kokoro;
pub mod phonemes;
mod piper;
mod pitch;
mod remote;
pub mod sample;
mod server;
mod shaping;
mod vits;
mod wav_stream;
mod worker;

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::future::BoxFuture;

use self::fallback::WithFallback;
pub use self::fallback::{FellBack, download_local_voice};
use self::shaping::Shaper;
pub use self::worker::{Report, Voice};
use crate::config::{UsageError, VoiceConfig, VoiceKind};
use crate::domain::text::pattern;
use crate::domain::{Language, Line, Sound, samples_in};
use crate::script::Cleared;
use crate::support::hub::Hub;

const CLAUSE_BREATH: Duration = Duration::from_millis(180);
const SENTENCE_BREATH: Duration = Duration::from_millis(380);
/// How long a caption stays up when there is no voice to time it.
const READING_TIME_PER_CHAR: Duration = Duration::from_millis(65);

/// Voices differ in level by 10 dB and more; each local one is brought to this peak on a trial sentence.
const TRIAL_PEAK: f32 = 0.6;

/// Takes samples as they are made, and says whether more are wanted.
pub type Sink<'a> = &'a mut dyn FnMut(&[f32], u32) -> Result<ControlFlow<()>>;

/// A way to turn text into sound.
pub trait Synthesiser: Send + Sync {
    /// The voice's name, for the log.
    fn describe(&self) -> String;

    /// What the operator should know of a voice that works.
    fn warning(&self) -> Option<String> {
        None
    }

    /// Blocks while it gives `sink` the samples, with their rate. `speed` multiplies `voice.speed`.
    fn speak(&self, text: &str, speed: f32, sink: Sink) -> Result<()>;
}

/// Starts to load a voice, or gives `None` if the settings ask for another kind.
type Loader = for<'a> fn(&'a VoiceConfig, &'a Hub) -> Option<BoxFuture<'a, Result<Engine>>>;

/// Every kind of voice.
const LOADERS: &[Loader] = &[kokoro::load, elevenlabs::load, server::load, piper::load];

/// Speaks `trial` unheard, which also warms the caches. Returns the gain that the voice needs, and the seconds of speech.
fn level(voice: &dyn Synthesiser, trial: &str) -> Result<(f32, f32)> {
    let (mut peak, mut seconds) = (0.05f32, 0.0);
    voice.speak(trial, 1.0, &mut |samples, rate| {
        peak = samples.iter().fold(peak, |peak, sample| peak.max(sample.abs()));
        seconds += samples.len() as f32 / rate as f32;
        Ok(ControlFlow::Continue(()))
    })?;
    Ok((TRIAL_PEAK / peak, seconds))
}

/// A Chinese, Japanese or Korean character takes as long to read as three letters.
fn reading_time(text: &str) -> Duration {
    READING_TIME_PER_CHAR * text.chars().map(|c| if c >= '\u{2E80}' { 3 } else { 1 }).sum::<u32>()
}

pub enum Engine {
    Loaded(Box<dyn Synthesiser>),
    /// No voice could be had, for this reason. Speeches air as captions.
    Missing(String),
}

impl Engine {
    /// A voice that the settings name must load. If the default cannot be had, the show goes on without.
    pub async fn open(config: &VoiceConfig, hub: &Hub) -> Result<Self> {
        Ok(match Self::open_alone(config, hub).await? {
            Self::Loaded(server) if config.is_remote() => {
                Self::Loaded(Box::new(WithFallback::new(server, config, hub)))
            }
            local => local,
        })
    }

    /// With no local voice to fall back on, for trying a voice.
    pub async fn open_alone(config: &VoiceConfig, hub: &Hub) -> Result<Self> {
        let needs_a_server = "`voice.sample` needs a server that clones voices; put its address in voice.base_url, \
            such as \"http://localhost:8000/tts\" for Pocket TTS, or remove the sample";
        ensure!(
            config.sample.is_none() || matches!(config.kind(), VoiceKind::Server(_)),
            UsageError(needs_a_server.to_owned())
        );
        let loading = LOADERS.iter().find_map(|load| load(config, hub));
        Ok(match loading.context("no kind of voice takes these settings")?.await? {
            Self::Loaded(voice) if config.pitch != 0 => {
                Self::Loaded(Box::new(pitch::Pitched(voice, config.pitch)))
            }
            other => other,
        })
    }

    /// For a salon, which goes on in captions rather than in a foreign accent.
    pub async fn open_native(config: &VoiceConfig, hub: &Hub) -> Result<Self> {
        let VoiceConfig { settings, language, .. } = config;
        if settings.name.is_some() || settings.base_url.is_some() {
            return Self::open(config, hub).await;
        }
        let native = Self::open_guest(config, hub, language.voice, *language).await;
        Ok(native.unwrap_or_else(|_| {
            Self::Missing(format!("no voice for the language {:?} could be had", language.code))
        }))
    }

    /// Another speaker's voice.
    pub async fn open_guest(host: &VoiceConfig, hub: &Hub, name: &str, language: Language) -> Result<Self> {
        let mut config = VoiceConfig { language, ..host.clone() };
        config.settings.name = Some(name.to_owned());
        config.settings.speaker = 0;
        (config.of_the_host, config.pitch) = (None, 0);
        // A speech server would not know a Piper voice.
        if pattern!(r"^[a-zA-Z]+_[a-zA-Z]+-[^-]+-[^-]+$").is_match(name) || name.ends_with(".onnx") {
            config.settings.base_url = None;
        }
        config.sample = config.sample.clone().filter(|_| matches!(config.kind(), VoiceKind::Server(_)));
        Self::open(&config, hub).await
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Loaded(synthesiser) => synthesiser.describe(),
            Self::Missing(_) => "none".to_owned(),
        }
    }

    pub fn warning(&self) -> Option<String> {
        if let Self::Loaded(synthesiser) = self { synthesiser.warning() } else { None }
    }

    /// Sends one piece, and calls `started` at its first samples. Blocks; stops early if the speech is dropped.
    pub fn speak(
        &self,
        line: &Cleared<Line>,
        speech: &mpsc::Sender<Sound>,
        started: &mut dyn FnMut(),
    ) -> Result<()> {
        if speech.send(Sound::PieceStart).is_err() {
            return Ok(());
        }
        let mut sounded = false;
        let mut send = |samples: Vec<f32>| {
            let first = !samples.is_empty() && !std::mem::replace(&mut sounded, true);
            let sent = speech.send(Sound::Samples(samples));
            if first {
                started();
            }
            if sent.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        // The phonemiser and the runtime take text that no one has tried: a panic in them costs one piece.
        let outcome = catch_unwind(AssertUnwindSafe(|| self.synthesise(line, &mut send)));
        let outcome = outcome.unwrap_or_else(|_| Err(anyhow!("the voice crashed on this line")));
        if !sounded {
            let _dropped = speech.send(Sound::Samples(vec![0.0; samples_in(reading_time(&line.text))]));
            started();
        }
        let _dropped = speech.send(Sound::PieceEnd {
            breath: if line.ends_sentence { SENTENCE_BREATH } else { CLAUSE_BREATH },
        });
        outcome
    }

    /// A whole speech at once, for a file or an audition.
    pub fn speak_all(&self, lines: &[Cleared<Line>]) -> Result<mpsc::Receiver<Sound>> {
        let (speech, sound) = mpsc::channel();
        self.speak_each(lines, &speech)?;
        Ok(sound)
    }

    /// A piece that the local voice took over is no failure here, and the log tells of it.
    pub fn speak_each(&self, lines: &[Cleared<Line>], speech: &mpsc::Sender<Sound>) -> Result<()> {
        let mut fell_back = None;
        for line in lines {
            match self.speak(line, speech, &mut || {}) {
                Err(error) if error.is::<FellBack>() => fell_back = Some(error),
                outcome => outcome?,
            }
        }
        fell_back.inspect(|why| tracing::warn!("{why}"));
        Ok(())
    }

    fn synthesise(&self, line: &Line, send: &mut dyn FnMut(Vec<f32>) -> ControlFlow<()>) -> Result<()> {
        let mut shaper: Option<Shaper> = None;
        let mut sink = |samples: &[f32], rate: u32| {
            let shaper = match &mut shaper {
                Some(shaper) => shaper,
                None => shaper.insert(Shaper::new(rate)?),
            };
            Ok(send(shaper.push(samples)?))
        };
        let outcome = match self {
            Self::Loaded(synthesiser) => pitch::speak(
                &**synthesiser,
                line.timbre.pitch,
                &line.spoken,
                pitch::factor(line.timbre.pace),
                &mut sink,
            ),
            Self::Missing(why) => Err(anyhow!("{why}")),
        };
        if let Some(shaper) = shaper {
            let _last = send(shaper.finish()?);
        }
        outcome
    }
}
