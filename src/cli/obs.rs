//! `antenne obs`: adds the stage to OBS, and plays a test line through it.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::{ctl, print};
use crate::broadcast::obs::{self, setup};
use crate::config::Config;
use crate::control::Endpoint;
use crate::daemon::{self, DataFolder, Mode};

const POLL: Duration = Duration::from_millis(200);
const PAGE_TIMEOUT: Duration = Duration::from_secs(8);
const LINE_TIMEOUT: Duration = Duration::from_secs(60);

pub async fn run(config: Config, data_dir: Option<&Path>, stop: CancellationToken) -> Result<()> {
    let client = obs::connect(&config.settings.obs).await?;
    let set_up = async {
        let endpoint = loop {
            match ctl::find_daemon(data_dir) {
                Ok(endpoint) if ctl::is_up(&endpoint).await => break endpoint,
                _ => sleep(POLL).await,
            }
        };
        print(setup::add_stage(&client, &format!("{}/stage", endpoint.url)).await?);
        if let Some(trouble) = setup::sound_trouble(&client, &config.settings.audio.output).await? {
            print(trouble);
        }
        if config.settings.obs.url.is_none() {
            print(format!(
                "To let antenne switch scenes and start the stream, add url = \"{}\" under [obs] in your settings.",
                obs::USUAL_URL
            ));
        }
        if client.streaming().status().await?.active {
            print("OBS is streaming, so there is no test line.");
            return Ok(());
        }
        test_line(&endpoint, &config).await
    };
    if ctl::find_daemon(data_dir).is_ok() {
        return stop.run_until_cancelled(set_up).await.unwrap_or_else(super::stopped);
    }
    // Only a running show serves the stage, so run a rehearsal until the set-up is done.
    let mut quiet = config.clone();
    quiet.settings.broadcast.record = None;
    quiet.settings.server.open_browser = false;
    let rehearsal =
        daemon::run(quiet, Mode::Rehearsal, DataFolder::for_mode(data_dir, &Mode::Rehearsal), stop.clone());
    let mut rehearsal = std::pin::pin!(rehearsal);
    tokio::select! {
        ended = &mut rehearsal => ended.and(super::stopped()),
        outcome = set_up => {
            stop.cancel();
            rehearsal.await.and(outcome)
        }
    }
}

async fn test_line(endpoint: &Endpoint, config: &Config) -> Result<()> {
    let wait = async |timeout: Duration, holds: &dyn Fn(&serde_json::Value) -> bool| {
        let started = Instant::now();
        while started.elapsed() < timeout {
            if holds(&ctl::call(endpoint, "status", json!({})).await?) {
                return anyhow::Ok(true);
            }
            sleep(POLL).await;
        }
        Ok(false)
    };
    // A first start downloads the voice and the model.
    wait(Duration::MAX, &|status| status["holds"][0] != "starting").await?;
    if !wait(PAGE_TIMEOUT, &|status| status["stage_pages"] != 0).await? {
        print("OBS has not opened the stage. Is its source visible, and on this machine?");
    }
    print("Playing a test line: one meter in OBS's mixer should move, and only one.");
    let line = config.settings.persona.language.lines.obs_test;
    ctl::call(endpoint, "say", json!({ "text": line })).await?;
    wait(LINE_TIMEOUT, &|status| status["activity"] == "speaking").await?;
    wait(LINE_TIMEOUT, &|status| status["activity"] != "speaking").await.map(drop)
}
