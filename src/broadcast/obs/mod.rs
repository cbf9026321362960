//! The link to OBS: its scenes, and its stream. OBS may close or start late, and the show goes on.

pub mod setup;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, bail};
use base64::prelude::*;
use obws::Client;
use obws::client::{ConnectConfig, DangerousConnectConfig, HandshakeError};
use obws::error::Error;
use obws::requests::sources::TakeScreenshot;
use obws::responses::StatusCode;
use tokio::sync::Notify;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::{Report, Reporter, StreamState, keep_retrying};
use crate::config::ObsSettings;
use crate::domain::Part;
use crate::support::{files, lock, net, secrets};

pub const USUAL_URL: &str = "ws://127.0.0.1:4455";
const POLL: Duration = Duration::from_secs(1);
const TIMEOUT: Duration = Duration::from_secs(5);
const VIDEOS: [&str; 5] = ["mkv", "mp4", "mov", "flv", "ts"];
const WRONG_PASSWORD: u16 = 4009;

/// Orders wait here until OBS can take them.
#[derive(Default)]
struct Link {
    scene: Mutex<Option<String>>,
    stream: Mutex<Option<bool>>,
    ordered: Notify,
    /// `None` while OBS is out of reach.
    state: Mutex<Option<StreamState>>,
    is_recording: AtomicBool,
}

pub struct Obs {
    pub settings: ObsSettings,
    link: Arc<Link>,
    _task: JoinSet<()>,
}

impl Obs {
    /// Unless this is the `live` show, it leaves an OBS that is streaming alone.
    pub fn start(settings: &ObsSettings, live: bool, report: Reporter) -> Self {
        let link = Arc::<Link>::default();
        let mut task = JoinSet::new();
        let task_settings = settings.clone();
        let task_link = link.clone();
        task.spawn(async move {
            let attempt = || async {
                let outcome = task_link.serve(&task_settings, live, &report).await;
                *lock(&task_link.state) = None;
                outcome
            };
            keep_retrying(Part::Obs, &report, attempt).await
        });
        Self { settings: settings.clone(), link, _task: task }
    }

    pub fn state(&self) -> Option<StreamState> {
        *lock(&self.link.state)
    }

    pub fn switch_to(&self, scene: &str) {
        *lock(&self.link.scene) = Some(scene.to_owned());
        self.link.ordered.notify_one();
    }

    pub fn stream(&self, on: bool) {
        *lock(&self.link.stream) = Some(on);
        self.link.ordered.notify_one();
    }
}

impl Link {
    async fn serve(&self, settings: &ObsSettings, live: bool, report: &Reporter) -> Result<()> {
        let client = connect(settings).await?;
        client.streaming().status().await.ok().context("OBS is still starting")?;
        report(Report::Health(Part::Obs, Ok(())));
        loop {
            timeout(TIMEOUT, self.sync(&client, live, report))
                .await
                .ok()
                .and_then(Result::ok)
                .context("OBS has closed")?;
            let _timed_out = timeout(POLL, self.ordered.notified()).await;
        }
    }

    /// Reads the state of OBS's stream, and carries out the orders that are waiting.
    async fn sync(&self, client: &Client, live: bool, report: &Reporter) -> Result<(), Error> {
        let status = client.streaming().status().await?;
        *lock(&self.state) = Some(StreamState {
            on: status.active || status.reconnecting,
            live: status.active && !status.reconnecting,
            uptime_s: status.duration.whole_seconds().max(0) as u64,
            frames: status.total_frames.into(),
            dropped_frames: status.skipped_frames.into(),
        });
        // Clips are a nicety, so an OBS that will not tell of its recording is no fault.
        let _unknown = self.follow_recording(client, report).await;
        let report_outcome = |outcome: Result<(), Error>, refusal: String| match outcome {
            Ok(()) | Err(Error::Api { .. }) => {
                report(Report::Health(Part::Obs, outcome.map_err(|_| anyhow!(refusal))));
                Ok(())
            }
            broken => broken,
        };
        let scene = lock(&self.scene).take().filter(|_| live || !status.active);
        if let Some(scene) = scene {
            report_outcome(
                client.scenes().set_current_program_scene(scene.as_str()).await,
                format!("OBS has no scene named {scene:?}; correct obs_scene in the scene's scene.toml"),
            )?;
        }
        let wanted = lock(&self.stream).take().filter(|on| *on != (status.active || status.reconnecting));
        match wanted {
            Some(true) => report_outcome(
                client.streaming().start().await,
                "OBS will not start the stream; check its Settings > Stream".to_owned(),
            ),
            Some(false) => report_outcome(
                client.streaming().stop().await,
                "OBS will not stop the stream; stop it there".to_owned(),
            ),
            None => Ok(()),
        }
    }

    /// OBS names a recording only when it ends, so the file is taken to be the newest video in its folder.
    async fn follow_recording(&self, client: &Client, report: &Reporter) -> Result<(), Error> {
        let status = client.recording().status().await?;
        let length = status.duration.unsigned_abs();
        let is_recording = status.active && length >= POLL;
        if !self.is_recording.swap(is_recording, Ordering::Relaxed) && is_recording {
            let since = SystemTime::now() - length;
            let folder = PathBuf::from(client.config().record_directory().await?);
            let videos = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            let newest = videos
                .filter(|path| files::has_extension(path, &VIDEOS))
                .filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)))
                .filter(|(modified, _)| *modified + TIMEOUT > since)
                .max();
            report(Report::ObsRecords(newest.map_or(folder, |(_, path)| path), since));
        }
        Ok(())
    }
}

pub async fn connect(settings: &ObsSettings) -> Result<Client> {
    let url = url::Url::parse(settings.url.as_deref().unwrap_or(USUAL_URL))?;
    let config = ConnectConfig {
        host: url.host_str().unwrap_or_default(),
        port: url.port().unwrap_or(4455),
        password: secrets::password(&settings.password_env),
        // Scenes and streaming need nothing newer than obs-websocket 5.0.
        dangerous: Some(DangerousConnectConfig {
            skip_studio_version_check: true,
            skip_websocket_version_check: true,
        }),
        event_subscriptions: Some(obws::requests::EventSubscription::NONE),
        broadcast_capacity: 1,
        connect_timeout: TIMEOUT,
    };
    match timeout(net::CONNECT_TIMEOUT, Client::connect_with_config(config)).await {
        Ok(Ok(client)) => Ok(client),
        Ok(Err(Error::Handshake(HandshakeError::ConnectionClosed(Some(closed)))))
            if u16::from(closed.code) == WRONG_PASSWORD =>
        {
            Err(anyhow!(
                "OBS refuses the password; copy the one from its Tools > WebSocket Server Settings into the set-up page, or into {}",
                settings.password_env
            ))
        }
        _ => Err(anyhow!(
            "OBS does not answer at {url}; start it, and enable the server in its Tools > WebSocket Server Settings"
        )),
    }
}

/// A JPEG of a source or a scene.
pub async fn screenshot(settings: &ObsSettings, name: &str) -> Result<Vec<u8>> {
    let client = connect(settings).await?;
    // With no size, OBS keeps the source's own proportions.
    let request = TakeScreenshot {
        source: name.into(),
        format: "jpg",
        width: None,
        height: None,
        compression_quality: Some(90),
    };
    let address = match timeout(TIMEOUT, client.sources().take_screenshot(request)).await {
        Ok(Ok(address)) => address,
        Ok(Err(Error::Api { code: StatusCode::ResourceNotFound, .. })) => {
            bail!("OBS has no source or scene named {name:?}")
        }
        _ => bail!("OBS has no picture of {name:?}; make sure that it shows something there"),
    };
    Ok(BASE64_STANDARD.decode(address.rsplit(',').next().unwrap_or_default())?)
}
