//! The stage as JPEG frames, from a Chromium that can reach nothing else.

use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use base64::prelude::*;
use serde_json::json;
use tokio::sync::broadcast;
use tokio::time::timeout;

use super::timeline::Frame;
use super::{Plan, Report, Reporter};
use crate::domain::Part;
use crate::support::chromium::Chromium;

const START_TIMEOUT: Duration = Duration::from_secs(30);
/// A still page sends no frame, so it is asked for a sign of life after this long.
const QUIET: Duration = Duration::from_secs(3);

const IS_READY: &str = "document.getElementById('stage').dataset.loading !== 'true' &&
    (document.getElementById('scenery').dataset.source === '' || document.querySelector('#scenery img').complete)";

pub async fn film(plan: &Plan, frames: &broadcast::Sender<Frame>, report: &Reporter) -> Result<()> {
    let mut browser = timeout(START_TIMEOUT, open(plan))
        .await
        .ok()
        .context("Chromium does not start")?
        .context("Chromium cannot show the stage")?;
    let mut first = true;
    loop {
        let Ok(message) = timeout(QUIET, browser.receive()).await else {
            timeout(2 * QUIET, browser.call("Runtime.evaluate", json!({ "expression": "0" })))
                .await
                .ok()
                .context("the stage's browser is frozen")??;
            continue;
        };
        let message = message?;
        let params = &message["params"];
        if message["method"] == "Page.screencastFrame" {
            browser.send("Page.screencastFrameAck", json!({ "sessionId": params["sessionId"] })).await?;
            let drawn = params["metadata"]["timestamp"]
                .as_f64()
                .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            let jpeg = BASE64_STANDARD.decode(params["data"].as_str().unwrap_or_default())?.into();
            let _unwatched = frames.send(Frame {
                drawn: drawn.map_or_else(SystemTime::now, |drawn| SystemTime::UNIX_EPOCH + drawn),
                jpeg,
            });
            if first {
                first = false;
                report(Report::Health(Part::Camera, Ok(())));
            }
        }
    }
}

async fn open(plan: &Plan) -> Result<Chromium> {
    let stage = url::Url::parse(&plan.stage_url)?;
    let only_the_stage = format!(
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {}",
        stage.host_str().unwrap_or_default().trim_matches(['[', ']'])
    );

    let (width, height) = plan.size();
    // A 3D face needs WebGL. With no graphics card, Chromium offers it only behind a flag for trusted pages.
    let flags = [&only_the_stage, "--no-proxy-server", "--enable-unsafe-swiftshader"];
    let mut browser = Chromium::launch(&plan.chromium, &flags, (width, height)).await?;
    let loaded = browser.call("Page.navigate", json!({ "url": format!("{stage}?muted&filmed") })).await?;
    ensure!(loaded["errorText"].is_null(), "it cannot reach {stage}");
    // Viewers must not see the page being built.
    let is_ready = json!({ "expression": IS_READY });
    while browser.call("Runtime.evaluate", is_ready.clone()).await?["result"]["value"] != true {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    browser
        .send(
            "Page.startScreencast",
            json!({ "format": "jpeg", "quality": 85, "maxWidth": width, "maxHeight": height }),
        )
        .await?;
    Ok(browser)
}
