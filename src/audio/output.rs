//! The mixer's thread. A device sets the pace when there is one; otherwise the monotonic clock does.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{Command, Device, Mixer, Report};
use crate::domain::samples_in;

const BLOCK: Duration = Duration::from_millis(10);
const RETRY: Duration = Duration::from_secs(2);
/// Further behind than this, the process was frozen; catching up would rush through a speech.
const MAX_LAG: Duration = Duration::from_secs(1);
const MAX_DRAIN: Duration = Duration::from_millis(400);

enum Output {
    Playing(Box<Device>),
    /// Opening a device can block, so it is tried on another thread while the clock keeps the programme going.
    Opening {
        attempt: JoinHandle<anyhow::Result<Device>>,
        first: bool,
    },
    Waiting {
        retry: Instant,
    },
    Disabled,
}

pub fn run(
    mut mixer: Mixer,
    commands: &Receiver<Command>,
    mut wanted: String,
    mut tap: impl FnMut(&[f32], &[f32]),
    report: &dyn Fn(Report),
) {
    let mut recorder: Option<super::Recorder> = None;
    let mut output = begin(&wanted);
    let mut block = vec![0.0; samples_in(BLOCK)];
    let mut due = Instant::now();
    loop {
        let wait = if matches!(output, Output::Playing(_)) {
            BLOCK / 2
        } else {
            due.saturating_duration_since(Instant::now())
        };
        match commands.recv_timeout(wait) {
            Ok(Command::Output(other)) => {
                if let Output::Playing(device) = std::mem::replace(&mut output, begin(&other)) {
                    close(device);
                }
                wanted = other;
                report(Report::DeviceBack);
            }
            Ok(Command::Record(started)) => recorder = Some(started),
            Ok(command) => mixer.handle(command),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        output = update(output, &wanted, report);
        let now = Instant::now();
        if now > due + MAX_LAG || matches!(output, Output::Playing(_)) {
            due = now;
        }
        // The `MAX_DRAIN` limit ends the loop if a device swallows samples without keeping time.
        while due <= now + MAX_DRAIN
            && if let Output::Playing(device) = &output { device.wants_samples() } else { due <= now }
        {
            let reports = mixer.render(&mut block);
            if let Output::Playing(device) = &mut output {
                device.feed(&block);
                mixer.count_underruns(device.take_underruns());
            }
            if let Some(recorder) = &recorder {
                recorder.write(&block);
            }
            tap(&block, &mixer.voice);
            for playback in reports {
                report(Report::Playback(playback));
            }
            due += BLOCK;
        }
    }
    if let Some(recorder) = recorder {
        recorder.finish();
    }
    if let Output::Playing(device) = output {
        std::thread::sleep(device.latency().min(MAX_DRAIN));
        close(device);
    }
}

fn begin(wanted: &str) -> Output {
    if super::needs_a_device(wanted) { start_opening(wanted, true) } else { Output::Disabled }
}

fn start_opening(wanted: &str, first: bool) -> Output {
    let wanted = wanted.to_owned();
    Output::Opening { attempt: std::thread::spawn(move || Device::open(&wanted)), first }
}

/// Closes the device on another thread, since closing can block as long as opening.
fn close(device: Box<Device>) {
    std::thread::spawn(move || drop(device));
}

/// Notices a lost device, tries again when that is due, and takes over a device that has opened.
fn update(output: Output, wanted: &str, report: &dyn Fn(Report)) -> Output {
    match output {
        Output::Playing(device) if device.is_gone() => {
            report(Report::DeviceLost(format!("{} has stopped playing", device.name())));
            close(device);
            Output::Waiting { retry: Instant::now() + RETRY / 4 }
        }
        Output::Waiting { retry } if retry <= Instant::now() => start_opening(wanted, false),
        Output::Opening { attempt, first } if attempt.is_finished() => {
            match attempt.join().unwrap_or_else(|_| Err(anyhow::anyhow!("the sound driver crashed"))) {
                Ok(device) => {
                    tracing::info!("playing through {}", device.name());
                    report(Report::DeviceBack);
                    Output::Playing(Box::new(device))
                }
                Err(error) => {
                    if first {
                        report(Report::NoDevice(format!("{error:#}")));
                    }
                    Output::Waiting { retry: Instant::now() + RETRY }
                }
            }
        }
        unchanged => unchanged,
    }
}
