//! The open microphone: from its sound to the streamer's words. The sound is never stored.

mod detector;
mod echo;
mod input;
mod link;
#[cfg(target_os = "linux")]
mod pulse;
mod segmenter;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, Weak, mpsc};
use std::thread::{Builder, sleep};
use std::time::Duration;

use anyhow::Result;

use self::detector::{Detector, WINDOW};
use self::echo::Canceller;
use self::input::Input;
pub use self::input::Source;
pub use self::link::MicLink;
use self::segmenter::{Segmenter, Transcript};
use crate::config::{Config, MicSettings};
use crate::domain::{Hearing, SAMPLE_RATE};
use crate::support::hub::Hub;
use crate::support::lock;
use crate::support::resample::Resampler;
use crate::transcription::{RATE, Transcriber};

const POLL: Duration = Duration::from_millis(16);
const RETRY: Duration = Duration::from_secs(2);
/// What is left of the level after each poll, so that a meter that is read twice a second still shows a word.
const LEVEL_DECAY: f32 = 0.95;

pub enum Report {
    Hearing(Hearing),
    Health(Result<()>),
}

pub type Reporter = Arc<dyn Fn(Report) + Send + Sync>;

/// The two models. They are loaded once, and outlast a change of microphone.
#[derive(Clone)]
pub struct HearingModels {
    detector: Arc<std::sync::Mutex<Detector>>,
    pub transcriber: Arc<Transcriber>,
}

impl HearingModels {
    /// Downloads them if need be.
    pub async fn open(config: &Config, hub: &Hub) -> Result<Self> {
        let path = detector::locate(config, hub).await?;
        let detector = tokio::task::spawn_blocking(move || Detector::load(&path)).await??;
        Ok(Self {
            detector: Arc::new(detector.into()),
            transcriber: Arc::new(Transcriber::open(config, hub).await?),
        })
    }
}

/// Listens until it is dropped.
pub struct Listener {
    is_stopped: Arc<AtomicBool>,
}

/// What the listener's thread works with.
struct Listening {
    source: Source,
    settings: MicSettings,
    models: HearingModels,
    link: MicLink,
    report: Reporter,
    is_stopped: Arc<AtomicBool>,
}

impl Listener {
    pub fn start(
        source: Source,
        settings: &MicSettings,
        models: HearingModels,
        link: MicLink,
        report: Reporter,
    ) -> Result<Self> {
        let is_stopped = Arc::<AtomicBool>::default();
        let stopped = is_stopped.clone();
        // A listener that has been replaced must not be mistaken for its successor.
        let report: Reporter = Arc::new(move |news| {
            if !stopped.load(Relaxed) {
                report(news);
            }
        });
        let transcribe = start_transcribing(models.transcriber.clone(), report.clone())?;
        let segmenter = Segmenter::new(transcribe, models.transcriber.is_quick());
        let listening = Listening {
            source,
            settings: settings.clone(),
            models,
            link,
            report,
            is_stopped: is_stopped.clone(),
        };
        Builder::new().name("microphone".to_owned()).spawn(move || listening.run(segmenter))?;
        Ok(Self { is_stopped })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.is_stopped.store(true, Relaxed);
    }
}

impl Listening {
    /// Opens the microphone again whenever it fails.
    fn run(self, mut segmenter: Segmenter<impl FnMut(Vec<f32>) -> Transcript>) {
        while let Err(error) = self.source.open().and_then(|input| self.listen(input, &mut segmenter)) {
            self.tell(segmenter.abandon());
            self.link.set_level(0.0);
            (self.report)(Report::Health(Err(error)));
            sleep(RETRY);
            if self.is_stopped.load(Relaxed) {
                return;
            }
        }
    }

    fn listen(
        &self,
        mut input: Input,
        segmenter: &mut Segmenter<impl FnMut(Vec<f32>) -> Transcript>,
    ) -> Result<()> {
        tracing::info!("listening to {}, with {}", input.name, self.models.transcriber.describe());
        (self.report)(Report::Health(Ok(())));
        let MicSettings { broadcast, cancel_echo, volume, .. } = self.settings;
        // Viewers need the full rate. The models do not, and cancelling is cheaper at theirs.
        let rate = if broadcast { SAMPLE_RATE } else { RATE };
        let (mut to_rate, mut to_models) = (Resampler::new(input.rate, rate)?, Resampler::new(rate, RATE)?);
        let mut canceller =
            (cancel_echo && matches!(self.source, Source::Device(_))).then(|| Canceller::new(rate));
        let mut waiting = Vec::new();
        self.link.take_programme();
        while !self.is_stopped.load(Relaxed) {
            let mut samples = to_rate.push(&input.read()?)?;
            if let Some(canceller) = &mut canceller {
                canceller.play(&self.link.take_programme())?;
                samples = canceller.clean(&samples)?;
            }
            if broadcast {
                self.link.broadcast(samples.iter().map(|sample| sample * volume as f32));
            }
            if !self.link.is_heard() {
                samples.fill(0.0);
                self.tell(segmenter.abandon());
            }
            self.link.set_level(
                samples.iter().fold(LEVEL_DECAY * self.link.level(), |peak, sample| peak.max(sample.abs())),
            );
            waiting.extend(to_models.push(&samples)?);
            for window in waiting.chunks_exact(WINDOW) {
                let likelihood = lock(&self.models.detector).speech_in(window)?;
                self.tell(segmenter.push(window, likelihood));
            }
            waiting.drain(..waiting.len() / WINDOW * WINDOW);
            sleep(POLL);
        }
        Ok(())
    }

    fn tell(&self, news: impl IntoIterator<Item = Hearing>) {
        for hearing in news {
            (self.report)(Report::Hearing(hearing));
        }
    }
}

/// Starts the thread that transcribes, and returns the way to give it work. The thread ends when that is dropped.
fn start_transcribing(
    transcriber: Arc<Transcriber>,
    report: Reporter,
) -> Result<impl FnMut(Vec<f32>) -> Transcript + use<>> {
    let (jobs, queue) = mpsc::channel::<(Vec<f32>, Weak<OnceLock<String>>)>();
    let work = move || {
        for (samples, transcript) in queue.into_iter().filter(|(_, transcript)| transcript.strong_count() > 0)
        {
            let outcome = transcriber.transcribe(&samples, &|| transcript.strong_count() > 0);
            if let Some(transcript) = transcript.upgrade() {
                transcript.get_or_init(|| outcome.as_ref().cloned().unwrap_or_default());
            }
            report(Report::Health(outcome.map(drop)));
        }
    };
    Builder::new().name("transcriber".to_owned()).spawn(work)?;
    Ok(move |samples| {
        let transcript = Transcript::default();
        // Should the thread have crashed, an empty transcript keeps the host from waiting for ever.
        if jobs.send((samples, Arc::downgrade(&transcript))).is_err() {
            transcript.get_or_init(String::new);
        }
        transcript
    })
}
