//! `antenne say`: speaks one text with the configured voice, or writes it to a WAV file.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Context, Result, anyhow, bail};

use crate::audio::{self, Audio, Command, Report};
use crate::config::{AudioSettings, Config, UsageError};
use crate::domain::{Line, Playback, TurnId};
use crate::script::{Cleared, ReplyFilter};
use crate::support::files::folder_of;
use crate::support::hub::Hub;
use crate::voice::Engine;

const MAX_CHARS: usize = 5000;
const TURN: TurnId = TurnId(0);

pub async fn run(config: Config, text: &str, out: Option<PathBuf>) -> Result<()> {
    if text.chars().count() > MAX_CHARS {
        return Err(
            UsageError(format!("the text is longer than {MAX_CHARS} characters; say it in parts")).into()
        );
    }
    let lines = ReplyFilter::recite(&crate::script::SpeechRules::new(&config.settings), &[], text)
        .map_err(|why| anyhow!("not said: {why}; reword it, or list the word in guards.allowed_terms"))?;
    if lines.is_empty() {
        return Err(UsageError("the text has no words to say".to_owned()).into());
    }
    let engine = Engine::open(&config.voice(), &Hub::from_env()).await?;
    engine.warning().inspect(|warning| tracing::warn!("{warning}"));
    let mut settings = config.settings.audio;
    // No stage page listens to this command.
    if settings.output.eq_ignore_ascii_case("stage") {
        settings.output = "default".to_owned();
    }
    let work = move || match out {
        Some(path) => write(&engine, &lines, settings.volume, &path)
            .with_context(|| format!("cannot make {}", path.display())),
        None => play(&engine, &lines, &settings),
    };
    tokio::task::spawn_blocking(work).await?
}

fn write(engine: &Engine, lines: &[Cleared<Line>], volume: f64, path: &Path) -> Result<()> {
    let wav = audio::wav_of(engine.speak_all(lines)?, volume)?;
    std::fs::create_dir_all(folder_of(path))?;
    Ok(std::fs::write(path, wav)?)
}

fn play(engine: &Engine, lines: &[Cleared<Line>], settings: &AudioSettings) -> Result<()> {
    let (reporter, reports) = mpsc::channel();
    let audio = Audio::start(
        settings,
        |_, _| {},
        move |report| {
            let _receiver_left = reporter.send(report);
        },
    )?;
    if audio::needs_a_device(&settings.output)
        && let Report::NoDevice(why) = reports.recv()?
    {
        bail!("{why}. Plug one in, or write the sound to a file with --out FILE.wav");
    }
    let (speech, sound) = mpsc::channel();
    audio.send(Command::Load(TURN, sound));
    audio.send(Command::Air(TURN));
    engine.speak_each(lines, &speech)?;
    drop(speech);
    for report in reports {
        match report {
            Report::Playback(Playback::Ended { .. }) => break,
            Report::DeviceLost(why) => bail!("{why}"),
            _ => {}
        }
    }
    audio.stop();
    Ok(())
}
