//! The Twitch login.

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::{Background, Guide, changes};
use crate::support::lock;
use crate::twitch::login;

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
}
