//! Mixes voice and music into the programme: the one sound that goes to the device, the stage and the recording.

mod device;
mod mixer;
mod music;
mod output;
mod recorder;

use std::sync::mpsc;
use std::thread::JoinHandle;

use anyhow::Result;

pub use self::device::Device;
pub use self::mixer::Command;
use self::mixer::Mixer;
pub use self::music::{NOTICE as MUSIC_NOTICE, stream as stream_music};
pub use self::recorder::Recorder;

use crate::config::AudioSettings;
use crate::domain::{Playback, Sound, TurnId};

pub enum Report {
    Playback(Playback),
    /// No device could be opened at the start. The show goes on without one.
    NoDevice(String),
    DeviceLost(String),
    DeviceBack,
}

pub struct Audio {
    commands: mpsc::Sender<Command>,
    thread: JoinHandle<()>,
}

impl Audio {
    /// Starts the mixer's thread. `tap` is given each block of the mix, and the same block with the voice alone.
    pub fn start(
        settings: &AudioSettings,
        tap: impl FnMut(&[f32], &[f32]) + Send + 'static,
        report: impl Fn(Report) + Send + 'static,
    ) -> Result<Self> {
        let (commands, queue) = mpsc::channel();
        let mixer = Mixer::new(settings.volume);
        let output = settings.output.clone();
        let run = move || output::run(mixer, &queue, output, tap, &report);
        Ok(Self { commands, thread: std::thread::Builder::new().name("mixer".to_owned()).spawn(run)? })
    }

    pub fn send(&self, command: Command) {
        let _stopped = self.commands.send(command);
    }

    /// Returns once the device has played what it holds and the recording is complete.
    pub fn stop(self) {
        drop(self.commands);
        let _panicked = self.thread.join();
    }
}

pub fn needs_a_device(output: &str) -> bool {
    !["none", "stage"].iter().any(|other| output.eq_ignore_ascii_case(other))
}

/// A whole speech as a WAV file, mixed as it would air.
pub fn wav_of(speech: mpsc::Receiver<Sound>, volume: f64) -> Result<Vec<u8>> {
    let mut mixer = Mixer::new(volume);
    mixer.handle(Command::Load(TurnId(0), speech));
    mixer.handle(Command::Air(TurnId(0)));
    let mut file = std::io::Cursor::new(Vec::new());
    let mut wav = recorder::Wav::new(&mut file)?;
    let mut block = [0.0; 480];
    let mut ended = false;
    while !ended {
        ended = mixer.render(&mut block).iter().any(|report| matches!(report, Playback::Ended { .. }));
        wav.write(&block)?;
    }
    wav.finish()?;
    Ok(file.into_inner())
}
