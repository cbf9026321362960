//! A Live2D model in VTube Studio: the voice moves its mouth, and each attitude fires the hotkey of the same name.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use super::{Feed, Report, Reporter, keep_retrying};
use crate::config::VtubeSettings;
use crate::domain::Part;
use crate::domain::text::one_line;
use crate::support::files;

const TICK: Duration = Duration::from_millis(33);
/// VTube Studio lets go of a parameter that it has not been sent for a second.
const KEEP_ALIVE: Duration = Duration::from_millis(500);
const TIMEOUT: Duration = Duration::from_secs(5);
/// How long the streamer has to click Allow. After a refusal, it is also the wait before asking again.
const APPROVAL_TIMEOUT: Duration = Duration::from_secs(300);
/// The mouth is measured against the loudest recent sound, so that it works at any volume.
const PEAK_DECAY: f32 = 0.99;
const QUIETEST_PEAK: f32 = 0.02;

pub struct Vtube {
    pub settings: VtubeSettings,
    attitude: watch::Sender<(String, bool)>,
    _task: JoinSet<()>,
}

impl Vtube {
    pub fn start(settings: &VtubeSettings, data_folder: &Path, feed: &Feed, report: Reporter) -> Self {
        let attitude = watch::Sender::<(String, bool)>::default();
        let mut task = JoinSet::new();
        let driver = Driver {
            settings: settings.clone(),
            token: data_folder.join("vtube-token"),
            level: feed.level.subscribe(),
            attitude: attitude.subscribe(),
            report,
        };
        task.spawn(async move { keep_retrying(Part::Vtube, &driver.report, || driver.run()).await });
        Self { settings: settings.clone(), attitude, _task: task }
    }

    /// The mouth moves only while the voice is the host's.
    pub fn pose(&self, attitude: &str, speaking: bool) {
        self.attitude.send_replace((attitude.to_owned(), speaking));
    }
}

struct Driver {
    settings: VtubeSettings,
    token: PathBuf,
    level: watch::Receiver<f32>,
    attitude: watch::Receiver<(String, bool)>,
    report: Reporter,
}

struct Api(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Api {
    /// Sends one request. The outer error means that the connection failed, and the inner one is a refusal.
    async fn ask(&mut self, kind: &str, data: Value) -> Result<Result<Value, String>> {
        let request = json!({ "apiName": "VTubeStudioPublicAPI", "apiVersion": "1.0", "requestID": "antenne", "messageType": format!("{kind}Request"), "data": data });
        let exchange = async {
            self.0.send(Message::text(request.to_string())).await.ok()?;
            loop {
                if let Message::Text(text) = self.0.next().await?.ok()? {
                    return serde_json::from_str::<Value>(&text).ok();
                }
            }
        };
        let mut answer =
            timeout(if kind == "AuthenticationToken" { APPROVAL_TIMEOUT } else { TIMEOUT }, exchange)
                .await
                .ok()
                .flatten()
                .context("VTube Studio has closed")?;
        Ok(if answer["messageType"] == "APIError" {
            Err(one_line(answer["data"]["message"].as_str().unwrap_or_default(), 200))
        } else {
            Ok(answer["data"].take())
        })
    }
}

impl Driver {
    async fn run(&self) -> Result<()> {
        let url = self.settings.url.as_deref().unwrap_or_default();
        let socket = timeout(TIMEOUT, tokio_tungstenite::connect_async_with_config(url, None, true))
            .await
            .ok()
            .and_then(Result::ok);
        let mut api = Api(socket
            .with_context(|| {
                format!("VTube Studio does not answer at {url}; start it, and switch on its plugin API")
            })?
            .0);
        self.authenticate(&mut api).await?;
        let mut posed = String::new();
        let mut toggled = None;
        let mut peak = QUIETEST_PEAK;
        let mut last_opening: Option<f32> = None;
        let mut last_sent = Instant::now();
        let mut ticks = tokio::time::interval(TICK);
        ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Skip);
        loop {
            ticks.tick().await;
            let (attitude, speaking) = self.attitude.borrow().clone();
            let level = if speaking { *self.level.borrow() } else { 0.0 };
            peak = level.max(peak * PEAK_DECAY).max(QUIETEST_PEAK);
            let opening = (level / peak).sqrt();
            if last_opening != Some(opening) || last_sent.elapsed() > KEEP_ALIVE {
                let values = json!({ "mode": "set", "parameterValues": [{ "id": self.settings.mouth, "value": opening }] });
                if let Err(why) = api.ask("InjectParameterData", values).await? {
                    bail!("VTube Studio will not move {} ({why}); check vtube.mouth", self.settings.mouth);
                }
                if last_opening.is_none() {
                    (self.report)(Report::Health(Part::Vtube, Ok(())));
                }
                last_opening = Some(opening);
                last_sent = Instant::now();
            }
            if attitude != posed {
                toggled = Self::change_pose(&mut api, &attitude, toggled).await?;
                posed = attitude;
            }
        }
    }

    /// An expression stays on until its hotkey is fired again, so the one that is on is returned for next time.
    async fn change_pose(api: &mut Api, attitude: &str, toggled: Option<Value>) -> Result<Option<Value>> {
        // Asked each time, since the streamer may have loaded another model.
        let listed = api.ask("HotkeysInCurrentModel", json!({})).await?.unwrap_or_default();
        let is_named = |hotkey: &&Value| {
            hotkey["name"].as_str().is_some_and(|name| name.trim().to_lowercase() == attitude)
        };
        let hotkey = listed["availableHotkeys"].as_array().into_iter().flatten().find(is_named);
        for id in toggled.iter().chain(hotkey.map(|hotkey| &hotkey["hotkeyID"])) {
            if let Err(why) = api.ask("HotkeyTrigger", json!({ "hotkeyID": id })).await? {
                tracing::warn!("VTube Studio does not fire a hotkey: {why}");
            }
        }
        Ok(hotkey
            .filter(|hotkey| hotkey["type"] == "ToggleExpression")
            .map(|hotkey| hotkey["hotkeyID"].clone()))
    }

    async fn authenticate(&self, api: &mut Api) -> Result<()> {
        let plugin = |token: Option<&str>| json!({ "pluginName": "antenne", "pluginDeveloper": "antenne", "authenticationToken": token });
        let accepts = async |api: &mut Api, token: &str| {
            anyhow::Ok(
                api.ask("Authentication", plugin(Some(token)))
                    .await?
                    .is_ok_and(|answer| answer["authenticated"] == true),
            )
        };
        if let Ok(token) = files::read_text(&self.token, 1024)
            && accepts(api, &token).await?
        {
            return Ok(());
        }
        tracing::info!("click Allow in VTube Studio");
        let Ok(granted) = api.ask("AuthenticationToken", plugin(None)).await? else {
            (self.report)(Report::Health(
                Part::Vtube,
                Err(anyhow::anyhow!(
                    "access was denied in VTube Studio; click Allow when it asks again, in five minutes"
                )),
            ));
            tokio::time::sleep(APPROVAL_TIMEOUT).await;
            bail!("access was denied in VTube Studio");
        };
        let token = granted["authenticationToken"].as_str().unwrap_or_default();
        ensure!(accepts(api, token).await?, "VTube Studio refuses the token that it gave");
        files::write_atomically(&self.token, token.as_bytes()).context("cannot keep VTube Studio's token")
    }
}
