//! Screenshots a page in a Chromium that is launched for that one page. Chromium has no network access of its own: DNS
//! is disabled, and every request is intercepted and either answered by the `Fetcher` or refused.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use base64::prelude::*;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use super::fetch::{Fetched, Fetcher};
use crate::domain::{Page, PageView};
use crate::support::chromium::{Chromium, answer_to};

const FLAGS: [&str; 7] = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--proxy-server=http://nowhere.invalid:1",
    "--proxy-bypass-list=<-loopback>",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-site-isolation-trials",
    "--blink-settings=lazyLoadEnabled=false",
];
/// A sandboxed page can open no dialog, pop-up or download, and send no form.
const POLICY: &str =
    "sandbox allow-scripts allow-same-origin; media-src 'none'; object-src 'none'; worker-src 'none'";
/// How long to wait for the load event before capturing whatever has rendered.
const LOAD_PATIENCE: Duration = Duration::from_secs(4);
const STRIP_HEIGHT: u32 = 4000;
const MAX_HEIGHT: u32 = 5 * STRIP_HEIGHT;

struct Browser<'a> {
    chromium: Chromium,
    loaded: bool,
    fetcher: &'a Fetcher,
    /// The page itself, which has been fetched already. It is served once.
    document: Option<Fetched>,
    answers: FuturesUnordered<BoxFuture<'a, (&'static str, Value)>>,
}

#[derive(Debug, thiserror::Error)]
#[error("Chromium does not start ({0})")]
pub struct WillNotStart(String);

pub async fn render(program: &Path, fetcher: &Fetcher, document: Fetched) -> Result<Page> {
    let chromium = Chromium::launch(program, &FLAGS, (PageView::WIDTH, PageView::HEIGHT))
        .await
        .map_err(|error| WillNotStart(error.to_string()))?;
    let url = document.url.to_string();
    let mut browser = Browser {
        chromium,
        loaded: false,
        fetcher,
        document: Some(document),
        answers: FuturesUnordered::new(),
    };
    browser.photograph(&url).await
}

impl Browser<'_> {
    async fn photograph(&mut self, url: &str) -> Result<Page> {
        self.call("Fetch.enable", json!({})).await?;
        let frame = self.call("Page.navigate", json!({ "url": url })).await?;
        ensure!(frame["errorText"].is_null(), "the page cannot be shown");
        self.loaded = false;
        let patience = Instant::now() + LOAD_PATIENCE;
        while !self.loaded
            && let Ok(message) = timeout_at(patience, self.next_message()).await
        {
            message?;
        }
        // Freeze the page, so that the text checked against the blocklist is the text in the screenshot.
        self.call("Emulation.setScriptExecutionDisabled", json!({ "value": true })).await?;
        self.call("Page.stopLoading", json!({})).await?;
        let world = self.call("Page.createIsolatedWorld", json!({ "frameId": frame["frameId"] })).await?;
        let read = self
            .call(
                "Runtime.evaluate",
                json!({ "expression": include_str!("extract.js"), "contextId": world["executionContextId"] }),
            )
            .await?;
        let mut read: Value = serde_json::from_str(read["result"]["value"].as_str().unwrap_or_default())
            .ok()
            .context("the page cannot be read")?;
        let shown = read["url"]
            .as_str()
            .filter(|shown| shown.starts_with("http"))
            .context("the page leads to a site that is not allowed")?
            .to_owned();
        let height =
            read["height"].as_u64().unwrap_or(0).clamp(PageView::HEIGHT.into(), MAX_HEIGHT.into()) as u32;
        let mut page = Page {
            url: shown,
            title: read["title"].as_str().unwrap_or_default().to_owned(),
            blocks: serde_json::from_value(read["blocks"].take())?,
            height,
            ..Page::default()
        };
        page.blocks.retain(|block| block.y < height);
        for top in (0..height).step_by(STRIP_HEIGHT as usize) {
            let clip = json!({ "x": 0, "y": top, "width": PageView::WIDTH, "height": STRIP_HEIGHT.min(height - top), "scale": 1 });
            let shot = self
                .call(
                    "Page.captureScreenshot",
                    json!({ "format": "jpeg", "quality": 85, "clip": clip, "captureBeyondViewport": true }),
                )
                .await?;
            page.strips.push(BASE64_STANDARD.decode(shot["data"].as_str().unwrap_or_default())?);
        }
        Ok(page)
    }

    async fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        let id = self.chromium.send(method, params).await?;
        loop {
            if let Some(answer) = answer_to(id, self.next_message().await?) {
                return answer;
            }
        }
    }

    /// Returns Chromium's next message, and answers the page's requests while waiting.
    async fn next_message(&mut self) -> Result<Value> {
        loop {
            let message = tokio::select! {
                message = self.chromium.receive() => message?,
                Some((method, params)) = self.answers.next() => {
                    self.chromium.send(method, params).await?;
                    continue;
                }
            };

            match message["method"].as_str() {
                Some("Fetch.requestPaused") => {
                    let ready = self.document.take_if(|_| message["params"]["resourceType"] == "Document");
                    self.answers.push(answer(self.fetcher, message["params"].clone(), ready).boxed());
                }
                Some("Page.loadEventFired") => self.loaded = true,
                _ => {}
            }
            return Ok(message);
        }
    }
}

/// Answers one intercepted request. A redirect goes back to the browser, so its target is checked as a new request.
async fn answer(fetcher: &Fetcher, paused: Value, ready: Option<Fetched>) -> (&'static str, Value) {
    let url = paused["request"]["url"]
        .as_str()
        .and_then(|url| url.parse().ok())
        .filter(|_| paused["request"]["method"] == "GET");
    let fetched = match (ready, url) {
        (None, Some(url)) => fetcher.get(url).await.ok(),
        (ready, _) => ready,
    };
    let Some(Fetched { status, media_type, location, body, .. }) = fetched else {
        return (
            "Fetch.failRequest",
            json!({ "requestId": paused["requestId"], "errorReason": "BlockedByClient" }),
        );
    };
    let media_type = if media_type.is_empty() && paused["resourceType"] == "Document" {
        "text/html".to_owned()
    } else {
        media_type
    };
    let headers = [
        ("content-type", Some(media_type)),
        ("location", location),
        ("content-security-policy", Some(POLICY.to_owned())),
    ];
    let headers: Vec<Value> = headers
        .into_iter()
        .filter_map(|(name, value)| Some(json!({ "name": name, "value": value? })))
        .collect();
    (
        "Fetch.fulfillRequest",
        json!({ "requestId": paused["requestId"], "responseCode": status, "responsePhrase": "Fetched", "responseHeaders": headers, "body": BASE64_STANDARD.encode(body) }),
    )
}
