//! A real PulseAudio server for one `TestApp`, with a null sink.

use std::process::{Command, Stdio};

use super::app::TestApp;
use super::{Running, until};

pub fn address(app: &TestApp) -> String {
    format!("unix:{}", app.path("pulse.socket").display())
}

/// Makes that server the app's default audio device. Its microphone hears all that it plays.
pub fn plug_in(app: TestApp) -> TestApp {
    app.write("asound.conf", format!("pcm.default {{ type pulse server \"{}\" }}", address(&app)));
    let alsa = app.path("asound.conf").display().to_string();
    let server = address(&app);
    app.set("audio.output", "default").env("PULSE_SERVER", server).env("ALSA_CONFIG_PATH", alsa)
}

pub fn start(app: &TestApp) -> Running {
    let socket = app.path("pulse.socket");
    let _stale = std::fs::remove_file(&socket);
    let mut command = Command::new("pulseaudio");
    command.args(["-n", "--exit-idle-time=-1", "--disable-shm", "--use-pid-file=no"]);
    command.args(["-L", "module-null-sink sink_name=air norewinds=1", "-L"]);
    command.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
    command.env("HOME", app.path("")).env("XDG_RUNTIME_DIR", app.path("")).stderr(Stdio::null());
    let server = Running(command.spawn().expect("pulseaudio is missing; scripts/test installs it"));
    until("the sound server", || socket.exists());
    server
}

/// Plays a file into a sink, and returns at its end.
pub fn play(app: &TestApp, file: &str, sink: &str) {
    let mut command = Command::new("paplay");
    command.args(["--latency-msec=30", "--server", &address(app), "--device", sink]).arg(app.path(file));
    assert!(command.status().unwrap().success());
}
