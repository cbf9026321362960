//! Finds the models that servers offer, for someone who is choosing one.

use std::time::Duration;

use futures_util::future::join_all;
use serde::Serialize;
use serde_json::Value;

use crate::domain::text::one_line;
use crate::support::net;

/// The name and default address of each server that people commonly run on their own machine.
pub const USUAL_SERVERS: [(&str, &str); 3] = [
    ("Ollama", "http://localhost:11434/v1"),
    ("LM Studio", "http://localhost:1234/v1"),
    ("llama-server", "http://localhost:8080/v1"),
];
const LOCAL_TIMEOUT: Duration = Duration::from_secs(3);
const REMOTE_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_BYTES: usize = 8 << 20;
const MAX_MODELS: usize = 1000;
/// Hosted services list these beside their chat models.
const NOT_FOR_CHAT: [&str; 7] = ["embed", "whisper", "tts", "dall-e", "moderation", "transcribe", "rerank"];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FoundModel {
    pub server: String,
    pub url: String,
    pub model: String,
    /// Dollars for a million tokens of prompt, which is nearly all that a show uses. Few servers say.
    pub price: Option<f64>,
}

/// The address of a server's API. `/v1` is added to an address that has no path.
pub fn api_of(url: &url::Url) -> String {
    let base = url.as_str().trim_end_matches('/');
    if url.path() == "/" { format!("{base}/v1") } else { base.to_owned() }
}

/// Each server is given by its name and its address. One that does not answer offers nothing.
pub async fn models_of_all(servers: &[(impl AsRef<str>, impl AsRef<str>)]) -> Vec<FoundModel> {
    let lists =
        join_all(servers.iter().map(|(name, url)| models_of(name.as_ref(), url.as_ref(), None))).await;
    lists.into_iter().flatten().flatten().collect()
}

pub async fn models_of(server: &str, url: &str, key: Option<String>) -> Result<Vec<FoundModel>, String> {
    let is_local = url.parse().is_ok_and(|url| net::is_loopback(&url));
    let client = net::client().timeout(if is_local { LOCAL_TIMEOUT } else { REMOTE_TIMEOUT }).build();
    let request = client.map_err(|error| error.to_string())?.get(format!("{url}/models"));
    let request = key.iter().fold(request, reqwest::RequestBuilder::bearer_auth);
    let list: Value = serde_json::from_slice(&net::fetch(request, MAX_BYTES).await?).unwrap_or_default();
    let found = |model: &Value| {
        let name =
            model["id"].as_str().filter(|name| !NOT_FOR_CHAT.iter().any(|kind| name.contains(kind)))?;
        let per_token = model["pricing"]["prompt"].as_str().and_then(|price| price.parse::<f64>().ok());
        let price = per_token.filter(|price| *price >= 0.0).map(|price| (price * 1e10).round() / 1e4);
        Some(FoundModel { server: server.to_owned(), url: url.to_owned(), model: one_line(name, 500), price })
    };
    let models = list["data"].as_array().ok_or("it lists no models")?;
    Ok(models.iter().filter_map(found).take(MAX_MODELS).collect())
}
