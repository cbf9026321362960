//! Pasted keys. The settings only ever hold the name that a key is stored under.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::{Guide, changes};
use crate::config::{Changes, Settings};
use crate::control::Secret;
use crate::support::secrets;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum KeySource {
    Pasted,
    Environment,
}

fn names_a_key(setting: &str) -> bool {
    setting.ends_with("_env")
}

pub fn sources(settings: &Settings) -> BTreeMap<String, Option<KeySource>> {
    let source = |variable: &str| {
        let in_the_environment = secrets::from_the_environment(variable).map(|_| KeySource::Environment);
        in_the_environment.or_else(|| secrets::pasted(variable).map(|_| KeySource::Pasted))
    };
    let naming = Settings::keys().into_iter().filter(|setting| names_a_key(setting));
    naming.map(|setting| (setting.clone(), settings.get(&setting).as_str().and_then(source))).collect()
}

fn as_a_variable(words: &str) -> String {
    words.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// Each server's key has a name of its own, so that trying another server never sends it the last one's key.
pub fn variable_for(url: &str) -> String {
    let server = url::Url::parse(url).map(|url| url.authority().to_owned()).unwrap_or_default();
    if server == "api.openai.com" {
        "OPENAI_API_KEY".to_owned()
    } else {
        as_a_variable(&format!("key_for_{server}"))
    }
}

/// Adds to `changes` what keeps a key that was pasted for one server from going to a new address.
pub fn follow_their_servers(settings: &Settings, mut changes: Changes) -> Changes {
    for (setting, address) in changes.clone() {
        let (Some(section), Some(address)) = (setting.strip_suffix(".base_url"), address.as_str()) else {
            continue;
        };
        let key_setting = format!("{section}.api_key_env");
        let for_the_old_server = settings.get(&setting).as_str().map(variable_for);
        if for_the_old_server.is_some_and(|variable| settings.get(&key_setting) == variable) {
            changes.entry(key_setting).or_insert(variable_for(address).into());
        }
    }
    changes
}

/// Runs `trial` with the pasted key, if there is one. A key that fails its trial does not replace the earlier one.
pub async fn trying<T>(
    variable: &str,
    key: Option<Secret>,
    trial: impl Future<Output = Result<T>>,
) -> Result<T> {
    let Some(Secret(key)) = key.filter(|Secret(key)| !key.trim().is_empty()) else { return trial.await };
    let earlier = secrets::pasted(variable);
    secrets::store(variable, Some(&key))?;
    let outcome = trial.await;
    if outcome.is_err() {
        secrets::store(variable, earlier.as_deref())?;
    }
    outcome
}

impl Guide {
    pub(super) async fn store_key(&self, setting: &str, key: Option<Secret>) -> Result<()> {
        ensure!(
            names_a_key(setting) && Settings::keys().iter().any(|known| known == setting),
            "that setting takes no key"
        );
        let named = self.reloader.chosen().settings.get(setting);
        let named = named.as_str().filter(|name| !name.is_empty());
        let variable = named.map_or_else(|| as_a_variable(setting.trim_end_matches("_env")), str::to_owned);
        secrets::store(&variable, key.as_ref().map(|Secret(key)| key.as_str()))?;
        if named.is_none() && key.is_some() {
            self.save(changes(json!({ setting: variable }))).await?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pasted_key_stays_with_its_server_and_a_named_one_with_its_setting() {
        let mut settings = Settings::default();
        settings.llm.base_url = Some("https://one.example/v1".to_owned());
        for (variable, becomes) in [("KEY_FOR_ONE_EXAMPLE", Some("KEY_FOR_TWO_EXAMPLE")), ("MY_KEY", None)] {
            settings.llm.api_key_env = variable.to_owned();
            let moved = changes(json!({ "llm.base_url": "https://two.example/v1" }));
            let all = follow_their_servers(&settings, moved);
            assert_eq!(all.get("llm.api_key_env").and_then(|name| name.as_str()), becomes);
        }
    }
}
