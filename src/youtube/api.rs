//! One call to the YouTube Data API, and the ways in which it fails.

use std::time::Duration;

use serde_json::Value;

use crate::domain::text::{one_line, without_html};
use crate::support::net;

const TIMEOUT: Duration = Duration::from_secs(20);
/// A full page of 2,000 messages takes about 3 MB.
const MAX_BYTES: usize = 8 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub path: &'static str,
    pub query: Vec<(&'static str, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// The chat has ended, is switched off, or no longer has this id.
    NoChat,
    NotFound,
    BadPageToken,
    QuotaSpent,
    TooFast,
    WrongKey,
    ApiOff,
    Forbidden,
    /// Google did not get the call, so it cost nothing.
    Unreachable(String),
    Other(String),
}

impl Failure {
    /// Reads `{"error": {"message": "…", "errors": [{"reason": "quotaExceeded"}], "details": [{"reason": "…"}]}}`.
    pub fn of(status: u16, body: &Value) -> Self {
        let error = &body["error"];
        let entries = ["errors", "details"].into_iter().filter_map(|key| error[key].as_array()).flatten();
        let reasons = Vec::from_iter(entries.filter_map(|entry| entry["reason"].as_str()));
        let is = |known: &[&str]| reasons.iter().any(|reason| known.contains(reason));
        match status {
            _ if is(&["liveChatEnded", "liveChatDisabled", "liveChatNotFound"]) => Self::NoChat,
            _ if is(&["quotaExceeded", "dailyLimitExceeded"]) => Self::QuotaSpent,
            _ if is(&["rateLimitExceeded"]) || status == 429 => Self::TooFast,
            _ if is(&["API_KEY_INVALID", "keyInvalid"]) => Self::WrongKey,
            _ if is(&["accessNotConfigured"]) => Self::ApiOff,
            _ if is(&["pageTokenInvalid", "invalidPageToken"]) => Self::BadPageToken,
            403 => Self::Forbidden,
            404 => Self::NotFound,
            _ => {
                let message = one_line(&without_html(error["message"].as_str().unwrap_or_default()), 200);
                Self::Other(format!("it answered {status} {message}").trim_end().to_owned())
            }
        }
    }
}

pub struct Client {
    http: reqwest::Client,
    base_url: String,
    key: String,
}

impl Client {
    pub fn new(base_url: &str, key: String) -> reqwest::Result<Self> {
        // A redirect would carry the key's header to another site.
        let http = net::client().timeout(TIMEOUT).redirect(reqwest::redirect::Policy::none()).build()?;
        Ok(Self { http, base_url: base_url.to_owned(), key })
    }

    /// The key goes in a header, which keeps it out of any log of addresses.
    pub async fn send(&self, call: &Call) -> Result<Value, Failure> {
        let failed = |error: reqwest::Error| match (error.is_connect(), net::root_cause(&error.without_url()))
        {
            (true, cause) => Failure::Unreachable(cause),
            (false, cause) => Failure::Other(cause),
        };
        let request = self.http.get(format!("{}/{}", self.base_url, call.path)).query(&call.query);
        let mut response = request.header("X-Goog-Api-Key", &self.key).send().await.map_err(failed)?;
        let body = net::body(&mut response, MAX_BYTES).await.map_err(failed)?.unwrap_or_default();
        let text = String::from_utf8_lossy(&body);
        match (response.status().as_u16(), serde_json::from_str::<Value>(&text)) {
            (200, Ok(answer)) => Ok(answer),
            (200, Err(_)) => Err(Failure::Other("its answer is not JSON; check youtube.api_url".to_owned())),
            (status, _) => Err(Failure::of(
                status,
                &serde_json::from_str(&text.replace(&self.key, "…")).unwrap_or_default(),
            )),
        }
    }
}
