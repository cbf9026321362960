//! Adds the stage to OBS.

use anyhow::Result;
use serde_json::json;

use super::{Guide, changes, filled, keys};
use crate::broadcast::obs;
use crate::control::{Answer, Secret};

impl Guide {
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
}
