//! Who the host is.

use anyhow::{Result, anyhow, ensure};
use serde::Serialize;
use serde_json::json;

use super::Guide;
use crate::config::card::NewHost;
use crate::config::{Config, Pronouns, is_a_shipped_host};
use crate::control::{Answer, Upload};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OfferedHost {
    id: String,
    name: String,
    about: String,
    is_shipped: bool,
}

pub fn offered(config: &Config) -> Vec<OfferedHost> {
    let describe = |id: String| {
        let host = config.host(&id).ok()?;
        Some(OfferedHost { name: host.name, about: host.about, is_shipped: is_a_shipped_host(&id), id })
    };
    config.host_ids().into_iter().filter_map(describe).collect()
}

impl Guide {
    pub async fn choose_host(&self, id: &str) -> Result<()> {
        let _alone = self.changing.lock().await;
        let config = self.ready_to_write().await?;
        if config.host_in_use() == id {
            return Ok(());
        }
        self.reloader.save(config.switch_host(id)?).await
    }

    pub(super) async fn describe_host(
        &self,
        name: &str,
        pronouns: Pronouns,
        description: &str,
        examples: &str,
    ) -> Result<()> {
        let _alone = self.changing.lock().await;
        let config = self.ready_to_write().await?;
        let new = NewHost::described(&config, name, pronouns, description, examples)?;
        ensure!(
            new.in_the_way(&config).is_empty(),
            "there is a host called {} already; choose that one above and edit it, or give another name",
            new.host.name
        );
        self.bring_in(&config, &new).await
    }

    pub(super) async fn import_card(&self, file: &Upload, replace: bool) -> Result<Answer> {
        let _alone = self.changing.lock().await;
        let config = self.ready_to_write().await?;
        let new = NewHost::from_card(&config, &file.bytes()?)
            .map_err(|why| anyhow!("{}: {why}", file.plain_name()))?;
        if !replace && !new.in_the_way(&config).is_empty() {
            return Ok(Answer::Json(json!({ "exists": new.host.name })));
        }
        self.bring_in(&config, &new).await?;
        Ok(Answer::Json(json!({ "notes": new.notes })))
    }

    async fn bring_in(&self, config: &Config, new: &NewHost) -> Result<()> {
        new.write(config)?;
        self.reloader.save(config.switch_host(&new.id)?).await
    }
}
