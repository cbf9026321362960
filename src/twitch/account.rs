//! The Twitch login in use. All callers share one token, and one refresh serves them all.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use tokio::sync::Mutex;
use tokio::time::Instant;
use twitch_oauth2::AccessToken;

use super::client::Client;
use super::grant::{Grant, tokens_in};

/// For this long after a failed refresh, other callers get the same error instead of trying again.
const RETRY_AFTER: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
#[error("Twitch no longer accepts the login; run `antenne login`. Until then, chat is read anonymously")]
pub struct LoginLost;

#[derive(Debug)]
struct State {
    grant: Grant,
    lost: bool,
    failure: Option<(Instant, String)>,
    /// The newest tokens could not be saved, so the file holds ones that are already used up.
    unsaved: bool,
}

#[derive(Clone, Debug)]
pub struct Account {
    pub client: Client,
    folder: PathBuf,
    state: Arc<Mutex<State>>,
}

impl Account {
    pub fn new(client: Client, folder: &Path, grant: Grant) -> Self {
        Self {
            client,
            folder: folder.to_owned(),
            state: Arc::new(Mutex::new(State { grant, lost: false, failure: None, unsaved: false })),
        }
    }

    /// Returns the current grant, after waiting for any refresh that is under way.
    pub async fn grant(&self) -> Result<Grant> {
        let state = self.state.lock().await;
        if state.lost { Err(LoginLost.into()) } else { Ok(state.grant.clone()) }
    }

    /// Returns a grant with a newer token than `refused`. The refresh runs as a task of its own, because
    /// cancelling it halfway would lose the login.
    pub async fn refresh(&self, refused: &AccessToken) -> Result<Grant> {
        let account = self.clone();
        let refused = refused.clone();
        tokio::spawn(async move {
            let mut state = account.state.lock().await;
            match &state.failure {
                _ if state.lost => return Err(LoginLost.into()),
                _ if state.grant.access != refused => {}
                Some((at, why)) if at.elapsed() < RETRY_AFTER => bail!("{why}"),
                _ => account
                    .renew(&mut state)
                    .await
                    .inspect_err(|error| state.failure = Some((Instant::now(), format!("{error:#}"))))?,
            }
            Ok(state.grant.clone())
        })
        .await?
    }

    /// Asks Twitch whether the token is still good, which it requires at start-up and every hour.
    pub async fn validate(&self) -> Result<Grant> {
        let mut grant = self.grant().await?;
        let ask = async |grant: &Grant| {
            self.client.send(grant.access.validate_token_request(), grant.access.secret()).await
        };
        let mut reply = ask(&grant).await?;
        if reply.status == 401 {
            grant = self.refresh(&grant.access).await?;
            reply = ask(&grant).await?;
        }
        let mut state = self.state.lock().await;
        match reply.status {
            200 => state.grant.describe(&reply.json),
            401 => {
                state.lost = true;
                return Err(LoginLost.into());
            }
            _ => bail!("Twitch cannot check the login just now ({})", reply.error_text()),
        }
        if state.unsaved {
            state.grant.save(&self.folder)?;
            state.unsaved = false;
        }
        Ok(state.grant.clone())
    }

    async fn renew(&self, state: &mut State) -> Result<()> {
        let _lock = Grant::lock(&self.folder).await;
        match Grant::load(&self.folder) {
            // Another process has already renewed the login.
            Ok(Some(newer)) if newer.access != state.grant.access && !state.unsaved => {
                state.grant = newer;
                return Ok(());
            }
            Ok(None) => {
                state.lost = true;
                return Err(LoginLost.into());
            }
            _ => {}
        }
        let grant = &mut state.grant;
        let request = grant.refresh.refresh_token_request(&grant.client_id.as_str().into(), None);
        let reply = self.client.send(request, grant.refresh.secret()).await?;
        match (reply.status, tokens_in(&reply.json)) {
            (200, Some((access, refresh))) => {
                grant.access = access;
                grant.refresh = refresh;
            }
            (400 | 401 | 403, _) => {
                state.lost = true;
                return Err(LoginLost.into());
            }
            _ => bail!("Twitch cannot renew the login just now ({})", reply.error_text()),
        }
        let saved = grant.save(&self.folder);
        state.unsaved = saved.is_err();
        // The old tokens are used up, so the new ones stay in use even if saving failed.
        saved.map_err(|error| error.context("the renewed login will not survive a restart"))
    }
}
