//! A headless Chromium with an empty profile, driven over a pipe so that nothing else can drive it.

use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, bail};
use futures_util::StreamExt;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::process::Command;
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};

use super::child::{self, Guarded};

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-background-networking --disable-component-update \
    --disable-crash-reporter --disable-extensions --disable-gpu --disable-quic --disable-sync --hide-scrollbars \
    --mute-audio --no-first-run";
const MAX_MESSAGE_BYTES: usize = 48 << 20;

trait Pipe: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Pipe for T {}

pub struct Chromium {
    pipe: FramedRead<Box<dyn Pipe>, AnyDelimiterCodec>,
    serial: u64,
    session: Option<Value>,
    // These two are dropped in this order: the profile can be removed only once nothing writes to it.
    _process: Guarded,
    _profile: TempDir,
}

impl Chromium {
    /// Starts Chromium with one blank page of this size, to which every later message goes.
    pub async fn launch(program: &Path, flags: &[&str], (width, height): (u32, u32)) -> Result<Self> {
        let profile = tempfile::Builder::new().prefix("antenne-browser-").tempdir()?;
        let mut command = child::command(program);
        command
            .args(FLAGS.split(' '))
            .args(flags)
            .arg(format!("--user-data-dir={}", profile.path().display()));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        child::yield_to_the_voice(&mut command);
        let (process, pipe) = start(command)?;
        let pipe = FramedRead::new(
            pipe,
            AnyDelimiterCodec::new_with_max_length(vec![0], vec![0], MAX_MESSAGE_BYTES),
        );
        let mut browser = Self { pipe, serial: 0, session: None, _process: process, _profile: profile };
        let target = browser
            .call(
                "Target.createTarget",
                json!({ "url": "about:blank", "newWindow": true, "width": width, "height": height + 200 }),
            )
            .await?;
        browser.call("Browser.setDownloadBehavior", json!({ "behavior": "deny" })).await?;
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach).await?["sessionId"].take());
        browser.call("Page.enable", json!({})).await?;
        browser
            .call(
                "Emulation.setDeviceMetricsOverride",
                json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false }),
            )
            .await?;
        Ok(browser)
    }

    /// Returns the id that the answer will carry.
    pub async fn send(&mut self, method: &str, params: Value) -> Result<u64> {
        self.serial += 1;
        let mut message = json!({ "id": self.serial, "method": method, "params": params });
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        self.pipe
            .get_mut()
            .write_all(format!("{message}\0").as_bytes())
            .await
            .ok()
            .context("the browser has stopped")?;
        Ok(self.serial)
    }

    /// The next answer or event. Safe to cancel.
    pub async fn receive(&mut self) -> Result<Value> {
        let frame = self.pipe.next().await.and_then(Result::ok).context("the browser has stopped")?;
        let message: Value = serde_json::from_slice(&frame).unwrap_or_default();
        if matches!(message["method"].as_str(), Some("Inspector.targetCrashed" | "Target.detachedFromTarget"))
        {
            bail!("the page crashed the browser");
        }
        Ok(message)
    }

    /// Sends a command and waits for its answer. Events that come before the answer are lost.
    pub async fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        let id = self.send(method, params).await?;
        loop {
            if let Some(answer) = answer_to(id, self.receive().await?) {
                return answer;
            }
        }
    }
}

pub fn answer_to(id: u64, mut message: Value) -> Option<Result<Value>> {
    let refused = !message["error"].is_null();
    (message["id"] == id).then(|| {
        if refused { bail!("the browser cannot show this page") } else { Ok(message["result"].take()) }
    })
}

#[cfg(unix)]
fn start(mut command: Command) -> Result<(Guarded, Box<dyn Pipe>)> {
    use std::os::fd::AsRawFd;
    let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
    let pipe = theirs.as_raw_fd();
    // SAFETY: `geteuid` cannot fail, and `dup2` is safe between fork and exec. Chromium reads descriptor 3 and writes to 4.
    unsafe {
        if libc::geteuid() == 0 {
            command.arg("--no-sandbox");
        }
        command.pre_exec(move || {
            if libc::dup2(pipe, 3) < 0 || libc::dup2(pipe, 4) < 0 {
                Err(std::io::Error::last_os_error())
            } else {
                Ok(())
            }
        });
    }
    ours.set_nonblocking(true)?;
    Ok((child::spawn(&mut command)?, Box::new(tokio::net::UnixStream::from_std(ours)?)))
}

#[cfg(not(unix))]
fn start(_: Command) -> Result<(Guarded, Box<dyn Pipe>)> {
    bail!("antenne drives it only on Linux and macOS")
}
