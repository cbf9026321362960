//! `antenne login` and `antenne logout`.

use anyhow::Result;

use super::print;
use crate::config::Config;
use crate::daemon::DataFolder;
use crate::twitch::login;

pub async fn log_in(config: Config, folder: DataFolder) -> Result<()> {
    folder.create()?;
    let settings = &config.settings;
    let show = |address: &str, code: &str| {
        let purposes: Vec<&str> = login::scopes(settings).into_iter().map(|(_, purpose)| purpose).collect();
        print(format!(
            "In a browser where you are signed in as the channel's owner, open\n\n    {address}\n"
        ));
        print(format!("and confirm the code {code}. antenne asks only for: {}.", purposes.join(", ")));
    };
    let grant = login::log_in(settings, folder.path(), show).await?;
    print(format!("Logged in as {}.", grant.login));
    let channel = settings.twitch.channel.clone().or(folder.channel());
    for shortcoming in login::missing_scopes(&grant, settings, channel.as_deref()) {
        tracing::warn!("{shortcoming}");
    }
    Ok(())
}

pub async fn log_out(config: Config, folder: DataFolder) -> Result<()> {
    print(match login::log_out(&config.settings, folder.path()).await? {
        Some(login) => format!("Logged out of {login}; the tokens are revoked and deleted."),
        None => format!("No login is kept in {}.", folder.path().display()),
    });
    Ok(())
}
