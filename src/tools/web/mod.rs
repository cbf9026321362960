//! Opening a page for the stage, moving through it, and telling the model what is in view.

mod chromium;
mod fetch;
pub mod policy;
mod reader;
mod research;
pub mod search;

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;
use url::Url;

use self::fetch::{Fetched, Fetcher};
use super::{IsSafe, Reporter, quoted};
use crate::config::Config;
use crate::domain::text::{one_line, plain_words};
use crate::domain::{Page, PageView, StageAction, ToolOutcome};

/// How far one scroll moves. Consecutive views overlap a little, so that the reader keeps their place.
const STEP: u32 = PageView::HEIGHT - 80;
const MAX_TEXT_CHARS: usize = 2400;
const MAX_LINKS: usize = 8;
const MAX_URL_CHARS: usize = 2000;

#[derive(Clone)]
pub struct Web {
    pub allow: Vec<String>,

    pub agent: String,
    browser: Option<PathBuf>,
}

impl Web {
    pub fn new(config: &Config) -> Self {
        Self {
            allow: config.settings.browse.allow.clone(),
            agent: config.user_agent(),
            browser: config.chromium(),
        }
    }

    /// A fetcher for the allowed sites, with a fresh budget.
    fn fetcher(&self) -> Fetcher {
        Fetcher::new(self.allow.clone(), self.agent.clone())
    }

    /// Downloads a file from an allowed site.
    pub async fn download(&self, url: Url) -> Result<Vec<u8>, String> {
        self.fetcher().document(url).await.map(|file| file.body)
    }

    /// Opens a page. An `address` that starts with `/` is resolved against `from`, the page on screen.
    pub async fn open(
        self,
        address: String,
        from: Option<PageView>,
        is_safe: IsSafe,
        report: Reporter,
    ) -> Result<ToolOutcome, String> {
        let base = from.and_then(|view| Url::parse(&view.page.url).ok()).filter(|_| address.starts_with('/'));
        let url = Url::options()
            .base_url(base.as_ref())
            .parse(&address)
            .or_else(|_| Url::parse(&format!("https://{address}")));
        let url = url.ok().filter(|_| address.len() <= MAX_URL_CHARS).ok_or("that is not a web address")?;
        let fetcher = self.fetcher();
        let document = fetcher.document(url).await?;
        if !(document.media_type.is_empty()
            || ["text/html", "text/plain", "application/xhtml"]
                .iter()
                .any(|kind| document.media_type.starts_with(kind)))
        {
            return Err("that is a file, not a web page".to_owned());
        }
        let url = document.url.clone();
        let rendered = self.render(&fetcher, document.clone(), &report).await?;
        let check = move || {
            let mut page =
                rendered.unwrap_or_else(|| Page { url: url.to_string(), ..reader::read(&document) });
            page.id = fastrand::u64(..);
            page.title = one_line(&page.title, 120);
            page.site = Url::parse(&page.url)
                .ok()
                .and_then(|url| url.host_str().map(str::to_owned))
                .unwrap_or_default();
            for block in &mut page.blocks {
                block.text = one_line(&block.text, usize::MAX);
            }
            if page.blocks.is_empty() {
                return Err("the page has no text to read");
            }
            let texts = page.blocks.iter().map(|block| &block.text);
            if !texts.chain([&page.title, &page.site]).all(|text| is_safe(text)) {
                return Err("the page holds words that may not be shown on this stream");
            }
            Ok(page)
        };
        let page = tokio::task::spawn_blocking(check).await.map_err(|_| "the page cannot be read")??;
        Ok(self.show(PageView { page: Arc::new(page), top: 0 }))
    }

    /// Returns `None` if Chromium is missing or does not start. The caller then falls back to the reader view.
    async fn render(
        &self,
        fetcher: &Fetcher,
        document: Fetched,
        report: &Reporter,
    ) -> Result<Option<Page>, String> {
        let Some(program) = &self.browser else { return Ok(None) };
        let outcome = chromium::render(program, fetcher, document).await;
        let will_not_start = outcome.as_ref().err().filter(|error| error.is::<chromium::WillNotStart>());
        report(
            crate::domain::Part::Browser,
            will_not_start.map_or(Ok(()), |error| {
                Err(format!("{error}, so pages show as a reader view; check browse.chromium"))
            }),
        );
        if will_not_start.is_some() { Ok(None) } else { outcome.map(Some).map_err(|error| error.to_string()) }
    }

    pub fn scroll(&self, view: PageView, direction: &str, find: &str) -> Result<ToolOutcome, String> {
        let last = view.page.height.saturating_sub(if view.page.strips.is_empty() {
            STEP
        } else {
            PageView::HEIGHT
        });
        let wanted = plain_words(find).join(" ");
        let top = match direction.trim().to_lowercase().as_str() {
            _ if !wanted.is_empty() => {
                let found: Vec<u32> = view
                    .page
                    .blocks
                    .iter()
                    .filter(|block| plain_words(&block.text).join(" ").contains(&wanted))
                    .map(|block| block.y)
                    .collect();
                found
                    .iter()
                    .find(|&&y| y >= view.top + PageView::HEIGHT)
                    .or(found.first())
                    .ok_or("those words are not on the page")?
                    .saturating_sub(120)
            }
            "down" => view.top + STEP,
            "up" => view.top.saturating_sub(STEP),
            "top" => 0,
            "bottom" => last,
            _ => return Err("direction must be down, up, top or bottom".to_owned()),
        };
        Ok(self.show(PageView { top: top.min(last), ..view }))
    }

    fn show(&self, view: PageView) -> ToolOutcome {
        let leads_on = |url: &str| {
            url.len() <= 160
                && url.split('#').next() != Some(&view.page.url)
                && Url::parse(url).is_ok_and(|url| policy::check(&url, &self.allow).is_ok())
        };
        let mut links: Vec<&(String, String)> = view
            .blocks()
            .flat_map(|block| &block.links)
            .filter(|(words, url)| words.trim().len() > 1 && leads_on(url))
            .collect();
        links.dedup_by_key(|(_, url)| url);
        let links: Vec<_> =
            links.iter().take(MAX_LINKS).map(|(words, url)| json!([one_line(words, 40), url])).collect();
        let more = view.top + PageView::HEIGHT < view.page.height;
        let what = if more {
            "The page is on screen, and goes on below. The part in view"
        } else {
            "The page is on screen, at its end. The part in view"
        };
        let report = quoted(
            what,
            &json!({ "title": view.page.title, "site": view.page.site, "text": one_line(&view.text(), MAX_TEXT_CHARS), "links": links }),
        );
        ToolOutcome { report, action: Some(StageAction::Page(Some(view))) }
    }
}
