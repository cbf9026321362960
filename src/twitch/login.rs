//! Logging in with a device code, which needs no secret and no redirect, and logging out.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tokio::time::Instant;
use twitch_oauth2::{DeviceUserTokenBuilder, Scope};

use super::account::{Account, LoginLost};
use super::client::{Client, Reply};
use super::events::Topic;
use super::grant::{Grant, tokens_in};
use crate::config::{Settings, UsageError};
use crate::domain::text::one_line;

const SLOW_DOWN: Duration = Duration::from_secs(5);
const MIN_INTERVAL: Duration = Duration::from_millis(200);

/// Each scope that these settings need, with its purpose.
pub fn scopes(settings: &Settings) -> Vec<(Scope, &'static str)> {
    let actions = &settings.twitch.actions;
    let others = [
        (true, Scope::ChatRead, "reading chat"),
        (actions.reply, Scope::UserWriteChat, "written replies"),
        (actions.shoutout, Scope::ModeratorManageShoutouts, "shoutouts"),
        (
            actions.marker || settings.schedule.title.is_some(),
            Scope::ChannelManageBroadcast,
            "markers and the title",
        ),
        (actions.clip, Scope::ClipsEdit, "clips"),
    ];
    let mut scopes: Vec<_> = Topic::wanted(&settings.alerts).into_iter().filter_map(Topic::scope).collect();
    scopes.extend(others.into_iter().filter(|(used, ..)| *used).map(|(_, scope, purpose)| (scope, purpose)));
    scopes.dedup();
    scopes
}

/// What is wrong with a login for these settings and this channel, with the remedy.
pub fn missing_scopes(grant: &Grant, settings: &Settings, channel: Option<&str>) -> Vec<String> {
    let wrong_account = channel.filter(|channel| !channel.eq_ignore_ascii_case(&grant.login)).map(|channel| {
        format!("logged in as {}, but the channel is {channel}: only its owner gets all its events; run `antenne login` as {channel}", grant.login)
    });
    let missing: Vec<String> = scopes(settings)
        .into_iter()
        .filter(|(scope, _)| !grant.has(scope.as_str()))
        .map(|(scope, purpose)| format!("{scope} ({purpose})"))
        .collect();
    let missing = (!missing.is_empty())
        .then(|| format!("the login lacks the scope {}; run `antenne login` again", missing.join(", ")));
    wrong_account.into_iter().chain(missing).collect()
}

/// `show` is given the address to open and the code to confirm there.
pub async fn log_in(settings: &Settings, folder: &Path, show: impl FnOnce(&str, &str)) -> Result<Grant> {
    let Some(client_id) = &settings.twitch.client_id else {
        let advice = "twitch.client_id is not set. Register an application at https://dev.twitch.tv/console/apps (client type: Public, \
            redirect URL: http://localhost), then put its Client ID in the settings; `antenne init` writes them";
        return Err(UsageError(advice.to_owned()).into());
    };
    let client = Client::new(&settings.twitch)?;
    let asked: Vec<Scope> = scopes(settings).into_iter().map(|(scope, _)| scope).collect();
    let mut flow = DeviceUserTokenBuilder::new(client_id.as_str(), asked.clone());
    let reply = client.send(flow.get_exchange_device_code_request(), "").await?;
    if !reply.is_ok() {
        bail!("Twitch refuses to start a login ({}); check twitch.client_id", reply.error_text());
    }
    let code =
        flow.parse_exchange_device_code_response(http::Response::new(serde_json::to_vec(&reply.json)?));
    let code = code.ok().context("that is not Twitch's answer; check twitch.auth_url")?.clone();
    show(&one_line(&code.verification_uri, 300), &one_line(&code.user_code, 40));

    let expires = Instant::now() + Duration::from_secs(code.expires_in.min(86_400));
    let mut interval = Duration::from_secs(code.interval.min(60)).max(MIN_INTERVAL);
    let (access, refresh) = loop {
        tokio::time::sleep(interval).await;
        let request = flow.get_user_token_request().filter(|_| Instant::now() < expires);
        match client
            .send(request.context("the code has expired; run `antenne login` again")?, &code.device_code)
            .await
        {
            Ok(reply) if reply.is_ok() => {
                break tokens_in(&reply.json).context("Twitch sent no usable token; try again")?;
            }
            Ok(reply) if says(&reply, "slow_down") || reply.status == 429 => interval += SLOW_DOWN,
            Ok(reply) if says(&reply, "authorization_pending") || reply.status >= 500 => {}
            Ok(reply) => bail!(
                "Twitch did not grant the login ({}); run `antenne login` again, and choose Authorize",
                reply.error_text()
            ),
            Err(error) => tracing::warn!("{error:#}. Still waiting"),
        }
    };
    let scopes = asked.iter().map(ToString::to_string).collect();
    let mut grant = Grant {
        serial: fastrand::u64(..),
        client_id: client_id.clone(),
        login: String::new(),
        user_id: String::new(),
        scopes,
        access,
        refresh,
    };
    let validated = client.send(grant.access.validate_token_request(), grant.access.secret()).await?;
    grant.describe(&validated.json);
    if grant.user_id.is_empty() {
        bail!(
            "Twitch does not recognise its own token ({}); run `antenne login` again",
            validated.error_text()
        );
    }
    let _lock = Grant::lock(folder).await?;
    grant.save(folder)?;
    Ok(grant)
}

fn says(reply: &Reply, word: &str) -> bool {
    reply.json["message"] == word || reply.json["error"] == word
}

/// Returns whose login it was. If Twitch cannot be reached, the login stays, so that it can still be revoked.
pub async fn log_out(settings: &Settings, folder: &Path) -> Result<Option<String>> {
    let Ok(Some(grant)) = Grant::load(folder) else {
        return Ok(Grant::delete(folder)?.then(|| "an unreadable login".to_owned()));
    };
    let account = Account::new(Client::new(&settings.twitch)?, folder, grant.clone());
    // Revoking an expired token does nothing, and would leave its refresh token good.
    let revoke = async {
        let grant = account.validate().await?;
        let request = grant.access.revoke_token_request(&grant.client_id.as_str().into());
        let reply = account.client.send(request, grant.access.secret()).await?;
        anyhow::ensure!(reply.is_ok() || reply.status == 400, "Twitch answered {}", reply.error_text());
        Ok(())
    };
    if let Err(error) = revoke.await
        && !error.is::<LoginLost>()
    {
        return Err(error.context("the login is not revoked, and is kept so that you can try again"));
    }
    let _lock = Grant::lock(folder).await?;
    Grant::delete(folder)?;
    Ok(Some(grant.login))
}

/// Validates the stored login with Twitch, and returns it.
pub async fn check(settings: &Settings, folder: &Path) -> Result<Option<Grant>> {
    let Some(grant) = Grant::load(folder)? else { return Ok(None) };
    Account::new(Client::new(&settings.twitch)?, folder, grant).validate().await.map(Some)
}
