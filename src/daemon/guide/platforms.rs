//! The Twitch login, the stage in OBS, and going live.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::{Background, Guide, changes, filled, keys};
use crate::broadcast::obs;
use crate::control::{Answer, Endpoint, Secret};
use crate::daemon::Mode;
use crate::support::lock;
use crate::twitch::login;

/// Lets the page get its answer before the rehearsal ends.
const LAST_ANSWER: Duration = Duration::from_millis(300);

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum LoginState {
    #[default]
    Idle,
    Asking,
    /// The streamer is to confirm the code at this address of Twitch's.
    Waiting {
        address: String,
        code: String,
    },
    Failed {
        why: String,
    },
}

impl Guide {
    pub(super) fn log_in(&self) -> Result<()> {
        self.live_folder.create()?;
        let (reloader, folder, shared) =
            (self.reloader.clone(), self.live_folder.clone(), self.login.clone());
        let mut login = lock(&self.login);
        *login = Background::start(LoginState::Asking, move || async move {
            let settings = reloader.chosen().settings;
            let show = |address: &str, code: &str| {
                lock(&shared).state =
                    LoginState::Waiting { address: address.to_owned(), code: code.to_owned() };
            };
            let log_in = async {
                let grant = login::log_in(&settings, folder.path(), show).await?;
                let channel = settings.twitch.channel.as_deref();
                if channel.is_none() {
                    reloader.save(changes(json!({ "twitch.channel": grant.login }))).await?;
                }
                let shortcomings = login::missing_scopes(&grant, &settings, channel);
                ensure!(shortcomings.is_empty(), "{}", shortcomings.join("; "));
                Ok(())
            };
            let outcome = log_in.await;
            let in_page_terms =
                |why: anyhow::Error| format!("{why:#}").replace("run `antenne login`", "log in");
            lock(&shared).state = outcome
                .map_or_else(|why| LoginState::Failed { why: in_page_terms(why) }, |()| LoginState::Idle);
        });
        Ok(())
    }

    pub(super) async fn log_out(&self) -> Result<()> {
        *lock(&self.login) = Background::default();
        login::log_out(&self.reloader.chosen().settings, self.live_folder.path()).await.map(drop)
    }

    pub(super) async fn set_up_obs(&self, url: Option<String>, password: Option<Secret>) -> Result<Answer> {
        let _alone = self.changing.lock().await;
        let config = self.ready_to_write().await?;
        let url = filled(url).or(config.settings.obs.url.clone()).unwrap_or(obs::USUAL_URL.to_owned());
        let chosen = changes(json!({ "obs.url": url }));
        let settings = config.with(&chosen)?.settings;
        let client = keys::trying(&settings.obs.password_env, password, obs::connect(&settings.obs)).await?;
        self.reloader.save(chosen).await?;
        let done = obs::setup::add_stage(&client, &format!("{}/stage", self.url)).await?;
        let trouble = obs::setup::sound_trouble(&client, &settings.audio.output).await?;
        Ok(Answer::Json(json!({ "done": done, "trouble": trouble })))
    }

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
