//! Gathers source material for a show, from a search's articles or a feed's entries. Nothing appears on the stage.

use futures_util::future::join_all;
use serde_json::Value;
use url::Url;

use super::fetch::Fetcher;
use super::search::Search;
use super::{Web, reader};
use crate::domain::Reference;
use crate::domain::text::one_line;
use crate::tools::IsSafe;

const ARTICLES: usize = 3;
const ENTRIES: usize = 5;
const MAX_CHARS: usize = 6000;
/// A shorter block is a menu or a caption.
const MIN_PARAGRAPH_CHARS: usize = 80;

impl Web {
    pub async fn research(
        self,
        search: Search,
        subject: String,
        is_safe: IsSafe,
    ) -> Result<Vec<Reference>, String> {
        let mut found = match Url::parse(&subject).ok().filter(|url| url.scheme().starts_with("http")) {
            Some(url) => self.feed(url).await?,
            None => {
                if let Some(why) = search.unavailable(std::time::Instant::now()) {
                    return Err(why);
                }
                let hits = search.hits(&self, &subject, 1, &is_safe).await?;
                join_all(hits.iter().take(ARTICLES).map(|hit| self.article(hit))).await
            }
        };
        found.retain(|source| {
            !source.text.is_empty() && is_safe(&format!("{} {}", source.title, source.text))
        });
        Ok(found)
    }

    /// Falls back to the search result's snippet if the page cannot be opened or has no paragraphs.
    async fn article(&self, hit: &Value) -> Reference {
        let field = |name: &str| hit[name].as_str().unwrap_or_default().to_owned();
        let Ok(url) = Url::parse(&field("url")) else { return Reference::default() };
        let site = url.host_str().unwrap_or_default().to_owned();
        let read = match Fetcher::new(self.allow.clone(), self.agent.clone()).document(url).await {
            Ok(page) => tokio::task::spawn_blocking(move || paragraphs(&page)).await.ok(),
            Err(_) => None,
        };
        Reference {
            title: field("title"),
            site,
            text: read.filter(|text| !text.is_empty()).unwrap_or(field("snippet")),
        }
    }

    /// The operator chose the feed, so its site need not be in `browse.allow`, unless it has a private address.
    async fn feed(&self, url: Url) -> Result<Vec<Reference>, String> {
        let site = url.host_str().unwrap_or_default().trim_start_matches("www.").to_owned();
        let fetched =
            Fetcher::new([&self.allow[..], std::slice::from_ref(&site)].concat(), self.agent.clone())
                .document(url)
                .await?;
        let feed = feed_rs::parser::parse(&fetched.body[..])
            .map_err(|_| "that address is not an RSS or Atom feed")?;
        let plain = |html: Option<String>, max_chars| {
            one_line(&reader::plain_text(&html.unwrap_or_default()), max_chars)
        };
        let read = |entry: feed_rs::model::Entry| {
            let title = plain(entry.title.map(|title| title.content), 120);
            let texts = [
                entry.content.and_then(|content| content.body),
                entry.summary.map(|summary| summary.content),
            ];
            let text = texts
                .into_iter()
                .map(|text| plain(text, MAX_CHARS))
                .find(|text| !text.is_empty())
                .unwrap_or(title.clone());
            Reference { title, site: site.clone(), text }
        };
        Ok(feed.entries.into_iter().take(ENTRIES).map(read).collect())
    }
}

fn paragraphs(page: &super::Fetched) -> String {
    let blocks = reader::read(page).blocks;
    let long =
        blocks.iter().filter(|block| !block.heading && block.text.chars().count() >= MIN_PARAGRAPH_CHARS);
    one_line(&long.map(|block| block.text.as_str()).collect::<Vec<_>>().join(" "), MAX_CHARS)
}
