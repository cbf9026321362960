//! Choosing the model, and what it would cost.

use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use serde_json::json;

use super::{Guide, changes, filled, keys, typed_address};
use crate::config::{Config, Settings};
use crate::control::{Answer, ModelChoice, Secret};
use crate::daemon::audition::turns_per_evening;
use crate::domain::{Message, Request};
use crate::llm::{Models, discovery};
use crate::support::hub::Hub;
use crate::support::secrets;

/// The prompt's usual limit, with a reply.
const USUAL_TURN_TOKENS: usize = 3100;
const USUAL_SPEECH_S: f64 = 8.0;

pub fn evening_tokens(settings: &Settings) -> u64 {
    let tokens = settings.llm.context_tokens.unwrap_or(USUAL_TURN_TOKENS) as u64;
    tokens * turns_per_evening(&settings.pacing, USUAL_SPEECH_S)
}

/// The server that is in use keeps the name that its key has.
fn key_variable(config: &Config, url: &str) -> String {
    let llm = &config.settings.llm;
    if llm.base_url.as_deref() == Some(url) && !llm.api_key_env.is_empty() {
        llm.api_key_env.clone()
    } else {
        keys::variable_for(url)
    }
}

impl Guide {
    pub(super) async fn list_models(&self, url: Option<String>, key: Option<Secret>) -> Result<Answer> {
        let Some(url) = typed_address(url)? else {
            return Answer::json(&discovery::models_of_all(&discovery::USUAL_SERVERS).await);
        };
        // Some services list their models for anyone, so a pasted key is not stored until a model has answered with it.
        let key = filled(key.map(|Secret(key)| key))
            .or_else(|| secrets::key(&key_variable(&self.reloader.chosen(), &url)));
        let listed = discovery::models_of("", &url, key).await.map_err(|why| {
            let is_the_key = ["400", "401", "403"].iter().any(|status| why.contains(status));
            anyhow!(
                "{url}: {why}; check {}",
                if is_the_key { "the key" } else { "the address, and that the server is running" }
            )
        })?;
        Answer::json(&listed)
    }

    /// A server's model must answer before it is taken.
    pub(super) async fn choose_model(&self, choice: ModelChoice) -> Result<Answer> {
        let config = self.ready_to_write().await?;
        let url = typed_address(choice.url)?;
        let model = filled(choice.model);
        let mut chosen = changes(
            json!({ "llm.base_url": url, "llm.model": model, "llm.price_per_million": choice.price }),
        );
        let mut seconds = None;
        if let Some(url) = &url {
            let variable = key_variable(&config, url);
            chosen.insert("llm.api_key_env".to_owned(), variable.as_str().into());
            seconds =
                Some(keys::trying(&variable, choice.key, seconds_to_answer(config.with(&chosen)?)).await?);
        }
        self.reloader.save(chosen).await?;
        Ok(Answer::Json(json!({ "seconds": seconds })))
    }
}

async fn seconds_to_answer(mut config: Config) -> Result<f64> {
    // A fallback would answer in its place.
    config.settings.llm.fallback = Default::default();
    let scratch = tempfile::tempdir()?;
    let models = Models::open(&config.models(), &Hub::from_env(), scratch.path()).await?;
    models.warm_up_briefly().await;
    let started = Instant::now();
    let request = Request {
        messages: vec![Message::User("Say hello in five words.".to_owned())],
        ..Request::default()
    };
    let reply = models.ask_for_text(&request).await?;
    ensure!(!reply.trim().is_empty(), "that model answered with no words; choose another");
    Ok(started.elapsed().as_secs_f64())
}
