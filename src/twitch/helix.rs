//! Calls to Twitch's API, with a refresh of the token on 401 and a wait on 429.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use http::Method;
use serde_json::Value;
use tokio::time::Instant;

use super::account::Account;
use super::client::Reply;
use crate::support::lock;

/// The rate limit resets within a minute, so a wrong local clock must not make the wait any longer.
const MAX_WAIT_S: i64 = 60;
const MAX_WAITS: u32 = 3;

#[derive(Clone, Debug)]
pub struct Helix {
    pub account: Account,
    /// No call goes out before this.
    refill: Arc<Mutex<Instant>>,
}

impl Helix {
    pub fn new(account: Account) -> Self {
        Self { account, refill: Arc::new(Mutex::new(Instant::now())) }
    }

    /// Sends a GET and returns the first item of the answer, or null if there is none.
    pub async fn first(&self, path: &str, query: &[(&str, &str)]) -> Result<Value> {
        let mut reply = self.call(Method::GET, path, query, None).await?;
        anyhow::ensure!(reply.is_ok(), "Twitch answered {}", reply.error_text());
        Ok(reply.json.pointer_mut("/data/0").map(Value::take).unwrap_or_default())
    }

    /// `path` is what follows `/helix/` in Twitch's reference.
    pub async fn call(
        &self,
        method: Method,
        path: &str,
        query: &[(&str, &str)],
        body: Option<Value>,
    ) -> Result<Reply> {
        let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish();
        let mut refreshed = false;
        let mut waits = 0;
        loop {
            let refill = *lock(&self.refill);
            tokio::time::sleep_until(refill).await;
            let grant = self.account.grant().await?;
            let request = http::Request::builder()
                .method(&method)
                .uri(format!("/helix/{path}?{query}"))
                .header("client-id", &grant.client_id)
                .header("authorization", format!("Bearer {}", grant.access.secret()))
                .header("content-type", "application/json")
                .body(body.as_ref().map(Value::to_string).unwrap_or_default())?;
            let reply = self.account.client.send(request, grant.access.secret()).await?;
            // A 429 while requests remain is the endpoint's own limit, and waiting here would not lift it.
            let spent = reply.header("ratelimit-remaining").is_none_or(|left| left == 0);
            let reset = reply.header("ratelimit-reset").filter(|_| spent);
            if let Some(reset) = reset {
                let wait = reset.saturating_sub(jiff::Timestamp::now().as_second()).clamp(1, MAX_WAIT_S);
                *lock(&self.refill) = Instant::now() + Duration::from_secs(wait as u64);
            }
            match reply.status {
                // A missing scope gives 401 too, so a refresh is tried only once.
                401 if !refreshed => {
                    refreshed = true;
                    self.account.refresh(&grant.access).await?;
                }
                429 if reset.is_some() && waits < MAX_WAITS => waits += 1,
                _ => return Ok(reply),
            }
        }
    }
}
