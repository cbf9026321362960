//! Ends the rehearsal for a live show.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::Guide;
use crate::control::{Answer, Endpoint};
use crate::daemon::Mode;

/// Lets the page get its answer before the rehearsal ends.
const LAST_ANSWER: Duration = Duration::from_millis(300);

impl Guide {
    /// What would keep the live show from starting is found now, while there is still a page to say so. The answer holds
    /// the live show's token, with which the page carries on.
    pub(super) fn go_live(&self) -> Result<Answer> {
        let go_live = self.go_live.clone().context("only a rehearsal can be turned into a live show")?;
        ensure!(
            self.reloader.active().unkept.is_empty(),
            "save or discard your changes in the control room first"
        );
        let config = self.reloader.chosen();
        let mode = Mode::live(&config, None, &self.live_folder)
            .ok()
            .context("give your channel's name under Twitch first")?;
        mode.check_start(&config, &self.live_folder)?;
        let running = Endpoint::find(self.live_folder.path()).filter(|_| self.live_folder.is_claimed());
        ensure!(
            running.is_none_or(|other| other.url == self.url),
            "another antenne is live already; stop that one first"
        );
        self.live_folder.create()?;
        let token = Endpoint::make_tokens(self.live_folder.path())?;
        tokio::spawn(async move {
            tokio::time::sleep(LAST_ANSWER).await;
            go_live.cancel();
        });
        Ok(Answer::Json(json!({ "token": token })))
    }
}
