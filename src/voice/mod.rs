//! Cleared lines to sound: Piper in this process, or a `/v1/audio/speech` server.

mod catalog;
pub mod phonemes;
mod piper;
mod server;
mod shaping;
mod vits;

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Result, anyhow};

use self::piper::Piper;
use self::server::SpeechServer;
use self::shaping::Shaper;
use crate::config::Config;
use crate::domain::{Language, Line, Sound, TurnId, samples_in};
use crate::script::Cleared;
use crate::support::hub::Hub;
use crate::support::processor::VoiceAtWork;

const CLAUSE_BREATH: Duration = Duration::from_millis(180);
const SENTENCE_BREATH: Duration = Duration::from_millis(380);
/// How long a caption stays up when there is no voice to time it.
const READING_TIME_PER_CHAR: Duration = Duration::from_millis(65);

/// The resampler is quick only between rates with a large common factor.
const RATE_STEP: u32 = 150;

/// Takes samples as they are made, and says whether more are wanted.
type Sink<'a> = &'a mut dyn FnMut(&[f32], u32) -> Result<ControlFlow<()>>;

pub enum Engine {
    Piper(Box<Piper>),
    Server(SpeechServer),
    /// No voice could be had, for this reason.
    Missing(String),
}

impl Engine {
    /// A voice that the settings name must load. If the default cannot be had, the show goes on without.
    pub async fn open(config: &Config, hub: &Hub) -> Result<Self> {
        let (settings, language) = (config.settings.voice.clone(), config.settings.persona.language);
        if let Some(url) = &settings.base_url {
            return Ok(Self::Server(SpeechServer::new(url, &settings)?));
        }
        let files = match catalog::locate(config, hub).await {
            Ok(files) => files,
            Err(error) if settings.name.is_none() => return Ok(Self::Missing(format!("{error:#}"))),
            Err(error) => return Err(error),
        };
        let assets = hub.assets();
        let piper =
            tokio::task::spawn_blocking(move || Piper::load(&files, &settings, language, &assets)).await??;
        Ok(Self::Piper(Box::new(piper)))
    }

    /// For a salon, which goes on in captions rather than in a foreign accent.
    pub async fn open_native(config: &Config, hub: &Hub) -> Result<Self> {
        let (voice, language) = (&config.settings.voice, config.settings.persona.language);
        if voice.name.is_some() || voice.base_url.is_some() {
            return Self::open(config, hub).await;
        }
        let native = Self::open_guest(config, hub, catalog::default_for(language), language).await;
        Ok(native.unwrap_or_else(|_| {
            Self::Missing(format!("no voice for the language {:?} could be had", language.code()))
        }))
    }

    /// Another speaker's voice.
    pub async fn open_guest(config: &Config, hub: &Hub, name: &str, language: Language) -> Result<Self> {
        let mut config = config.clone();
        (config.settings.voice.name, config.settings.voice.speaker, config.settings.persona.language) =
            (Some(name.to_owned()), 0, language);
        // A speech server would not know a Piper voice.
        config.settings.voice.base_url.take_if(|_| name.split('-').count() == 3 || name.ends_with(".onnx"));
        Self::open(&config, hub).await
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Piper(piper) => piper.name().to_owned(),
            Self::Server(server) => server.describe(),
            Self::Missing(_) => "none".to_owned(),
        }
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
            let reading = READING_TIME_PER_CHAR
                * line.text.chars().map(|c| if c >= '\u{2E80}' { 3 } else { 1 }).sum::<u32>();
            let _dropped = speech.send(Sound::Samples(vec![0.0; samples_in(reading)]));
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
        lines.iter().try_for_each(|line| self.speak(line, &speech, &mut || {})).map(|()| sound)
    }

    fn synthesise(&self, line: &Line, send: &mut dyn FnMut(Vec<f32>) -> ControlFlow<()>) -> Result<()> {
        // A higher pitch is the same sound played faster, so it is made slower to begin with.
        let [pitch, pace] =
            [line.timbre.pitch, line.timbre.pace].map(|percent| 1.0 + f32::from(percent) / 100.0);
        let (text, speed) = (&line.spoken, pace / pitch);
        let mut shaper: Option<Shaper> = None;
        let mut sink = |samples: &[f32], rate: u32| {
            let shaper = match &mut shaper {
                Some(shaper) => shaper,
                None => shaper.insert(Shaper::new(if pitch == 1.0 {
                    rate
                } else {
                    ((rate as f32 * pitch) as u32).next_multiple_of(RATE_STEP)
                })?),
            };
            Ok(send(shaper.push(samples)?))
        };
        match self {
            Self::Piper(piper) => {
                let _at_work = VoiceAtWork::begin();
                piper.speak(text, speed, &mut sink)?;
            }
            Self::Server(server) => server.speak(text, speed, &mut sink)?,
            Self::Missing(why) => return Err(anyhow!("{why}")),
        }
        if let Some(shaper) = shaper {
            let _last = send(shaper.finish()?);
        }
        Ok(())
    }
}

pub enum Report {
    /// The speech's first samples are with the mixer.
    Ready(TurnId),
    /// How the last piece went. One that failed airs as a caption.
    Piece(Result<()>),
}

enum Work {
    Say(TurnId, Cleared<Line>, mpsc::Sender<Sound>),
    Replace(Box<Engine>),
    Invite(String, Box<Engine>),
    DismissGuests,
}

/// The voice's thread. Pieces are made in the order given, which is the order in which they air.
#[derive(Clone)]
pub struct Voice(mpsc::Sender<Work>);

impl Voice {
    pub fn start(mut engine: Engine, report: impl Fn(Report) + Send + 'static) -> Result<Self> {
        let (pieces, queue) = mpsc::channel();
        std::thread::Builder::new().name("voice".to_owned()).spawn(move || {
            let mut guests = std::collections::HashMap::new();
            for work in queue {
                let (turn, line, speech) = match work {
                    Work::Say(turn, line, speech) => (turn, line, speech),
                    Work::Replace(new) => {
                        engine = *new;
                        continue;
                    }
                    Work::Invite(name, guest) => {
                        guests.insert(name, *guest);
                        continue;
                    }
                    Work::DismissGuests => {
                        guests.clear();
                        continue;
                    }
                };
                let mut started = || {
                    if line.index == 0 {
                        report(Report::Ready(turn));
                    }
                };
                let engine = line.timbre.voice.as_ref().and_then(|name| guests.get(name)).unwrap_or(&engine);
                report(Report::Piece(engine.speak(&line, &speech, &mut started)));
            }
        })?;
        Ok(Self(pieces))
    }

    /// The queue is bounded by the length of the two speeches that can be under way.
    pub fn say(&self, turn: TurnId, line: Cleared<Line>, speech: mpsc::Sender<Sound>) {
        let _stopped = self.0.send(Work::Say(turn, line, speech));
    }

    pub fn invite(&self, name: String, engine: Engine) {
        let _stopped = self.0.send(Work::Invite(name, Box::new(engine)));
    }

    pub fn dismiss_guests(&self) {
        let _stopped = self.0.send(Work::DismissGuests);
    }

    pub fn replace(&self, engine: Engine) {
        let _stopped = self.0.send(Work::Replace(Box::new(engine)));
    }
}
