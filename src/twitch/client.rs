//! HTTP to Twitch. Requests go to the addresses in the settings, whatever host their own URI names.
//! Replies are read leniently, and no error holds an address or a body, where a token could be.

use std::time::Duration;

use anyhow::{Result, anyhow};
use serde_json::Value;

use crate::config::TwitchSettings;
use crate::domain::text::one_line;
use crate::support::net;

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct Client {
    http: reqwest::Client,
    auth_url: String,
    helix_url: String,
}

pub struct Reply {
    pub status: u16,
    pub headers: http::HeaderMap,
    pub json: Value,
}

impl Reply {
    pub fn is_ok(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn header(&self, name: &str) -> Option<i64> {
        self.headers.get(name)?.to_str().ok()?.parse().ok()
    }

    /// The status and Twitch's error message, on one line.
    pub fn error_text(&self) -> String {
        one_line(&format!("{} {}", self.status, self.json["message"].as_str().unwrap_or_default()), 200)
    }
}

impl Client {
    pub fn new(settings: &TwitchSettings) -> Result<Self> {
        let http = net::client().timeout(TIMEOUT).redirect(reqwest::redirect::Policy::none()).build()?;
        Ok(Self { http, auth_url: settings.auth_url.clone(), helix_url: settings.helix_url.clone() })
    }

    /// `secret` is removed from the reply's message, in case a server quotes it back.
    pub async fn send(
        &self,
        request: http::Request<impl Into<reqwest::Body>>,
        secret: &str,
    ) -> Result<Reply> {
        let (parts, body) = request.into_parts();
        let path = parts.uri.path_and_query().map_or("", |path| path.as_str());
        let (base, rest) = match path.strip_prefix("/oauth2") {
            Some(rest) => (&self.auth_url, rest),
            None => (&self.helix_url, path.trim_start_matches("/helix")),
        };
        let unreachable = |error: reqwest::Error| {
            anyhow!("cannot reach {base} ({}); check the network", net::root_cause(&error.without_url()))
        };
        let request = self
            .http
            .request(parts.method, format!("{base}{}", rest.trim_end_matches('?')))
            .headers(parts.headers);
        let mut response = request.body(body).send().await.map_err(unreachable)?;
        let bytes = net::body(&mut response, MAX_BYTES).await.map_err(unreachable)?.unwrap_or_default();
        let mut json: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        if !secret.is_empty()
            && let Some(Value::String(message)) = json.get_mut("message")
        {
            *message = message.replace(secret, "…");
        }
        Ok(Reply { status: response.status().as_u16(), headers: response.headers().clone(), json })
    }
}

/// A text field of Twitch's JSON. A null or missing field gives an empty string.
pub fn text(value: &Value, max_chars: usize) -> String {
    one_line(value.as_str().unwrap_or_default(), max_chars)
}

/// A number, which Twitch sometimes writes as text.
pub fn number(value: &Value) -> Option<u32> {
    value
        .as_u64()
        .or_else(|| value.as_str()?.parse().ok())
        .map(|number| number.try_into().unwrap_or(u32::MAX))
}
