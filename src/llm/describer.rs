//! A separate model that looks at a picture, for a host whose own model cannot.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::Map;

use super::reply::{self, Timeouts};
use super::server::Server;
use super::{Backend, Models};
use crate::config::Settings;
use crate::domain::text::after_reasoning;
use crate::domain::{Message, ModelError, Purpose, Request, Screenshot};

const TIMEOUT: Duration = Duration::from_secs(60);
/// A small vision model would describe every corner, and the streamer waits for the last word.
const MAX_REPLY_TOKENS: u32 = 80;

pub struct Describer {
    server: Arc<Server>,
    /// It is on the host's own server, so it counts toward the daily cap.
    is_on_the_hosts: bool,
}

impl Describer {
    /// `None` when the picture is for the host's own model.
    pub fn of(settings: &Settings) -> Result<Option<Self>> {
        let Settings { vision, llm, .. } = settings;
        if !vision.has_own_model() {
            return Ok(None);
        }
        let is_on_the_hosts = vision.base_url.is_none();
        let url = vision
            .base_url
            .as_ref()
            .or(llm.base_url.as_ref())
            .context("vision.model needs a server; set vision.base_url")?;
        let key_env = vision.api_key_env.as_ref().or(is_on_the_hosts.then_some(&llm.api_key_env));
        let server = Server::new(url, vision.model.clone(), key_env.map(String::as_str), Map::new())?;
        server.limit_replies(MAX_REPLY_TOKENS);
        Ok(Some(Self { server: Arc::new(server), is_on_the_hosts }))
    }

    pub fn name(&self) -> String {
        self.server.describe()
    }

    pub async fn describe(&self, picture: Screenshot, prompt: String, models: &Models) -> Result<String> {
        let request = Request {
            messages: vec![Message::User(prompt)],
            picture: Some(picture),
            purpose: Purpose::BackgroundText,
            exact: true,
            ..Request::default()
        };
        let ledger = self.is_on_the_hosts.then_some(&models.ledger);
        if ledger.is_some_and(|ledger| ledger.is_spent()) {
            bail!(ModelError::CapReached);
        }
        let (backend, mut text) = (Backend::Server(self.server.clone()), String::new());
        loop {
            let timeouts = Timeouts { each_chunk: TIMEOUT, in_all: TIMEOUT };
            let reply =
                reply::read(&backend, &request, timeouts, ledger, &mut |chunk| text.push_str(&chunk)).await?;
            if !(reply.ran_out && self.server.make_room_for_thoughts()) {
                return Ok(whole_sentences(after_reasoning(&text).trim()).to_owned());
            }
        }
    }
}

/// Drops a last sentence that the token limit has cut short.
fn whole_sentences(text: &str) -> &str {
    let end = text.rfind(['.', '!', '?']).filter(|end| *end > text.len() / 3);
    end.map_or(text, |end| &text[..=end])
}
