//! Gathers source material for a show, from a search's articles or a feed's entries. Nothing appears on the stage.

use futures_util::future::join_all;
use serde_json::Value;
use url::Url;

use super::fetch::{Fetched, Fetcher};
use super::search::Search;
use super::{Web, reader};
use crate::domain::Reference;
use crate::domain::text::{one_line, pattern, without_html};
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
        let read = match self.fetcher().document(url).await {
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
        entries_in(&fetched, &site)
    }
}

fn entries_in(fetched: &Fetched, site: &str) -> Result<Vec<Reference>, String> {
    // The text is decoded already, so its declaration must not make the parser decode it again.
    let text = fetched.text();
    let text = pattern!(r"^\s*<\?xml[^>]*>").replace(&text, "");
    // Many feeds have a bare "&", which XML forbids.
    let text =
        pattern!(r"(?s)<!\[CDATA\[.*?\]\]>|&#?\w+;|&").replace_all(&text, |found: &regex::Captures| {
            if &found[0] == "&" { "&amp;".to_owned() } else { found[0].to_owned() }
        });
    let feed = feed_rs::parser::parse(text.as_bytes())
        .map_err(|why| format!("that address is not an RSS or Atom feed that can be read ({why})"))?;
    let read = |entry: feed_rs::model::Entry| {
        let title = one_line(&without_html(&entry.title.map(|title| title.content).unwrap_or_default()), 120);
        let texts =
            [entry.content.and_then(|content| content.body), entry.summary.map(|summary| summary.content)];
        let mut texts =
            texts.into_iter().flatten().map(|html| one_line(&reader::plain_text(&html), MAX_CHARS));
        let text = texts.find(|text| !text.is_empty()).unwrap_or(title.clone());
        Reference { title, site: site.to_owned(), text }
    };
    Ok(feed.entries.into_iter().take(ENTRIES).map(read).collect())
}

fn paragraphs(page: &Fetched) -> String {
    let blocks = reader::read(page).blocks;
    let long =
        blocks.iter().filter(|block| !block.heading && block.text.chars().count() >= MIN_PARAGRAPH_CHARS);
    one_line(&long.map(|block| block.text.as_str()).collect::<Vec<_>>().join(" "), MAX_CHARS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_entry(media_type: &str, item: &[u8]) -> Result<(String, String), String> {
        let body =
            [b"<?xml version='1.0'?><rss version='2.0'><channel><item>", item, b"</item></channel></rss>"]
                .concat();
        let url = "http://site.example/".parse().unwrap();
        let fetched = Fetched { url, status: 200, media_type: media_type.into(), location: None, body };
        entries_in(&fetched, "").map(|entries| (entries[0].title.clone(), entries[0].text.clone()))
    }

    #[test]
    fn a_feed_is_read_as_sites_really_write_it() {
        let title = |media_type, item| first_entry(media_type, item).unwrap().0;
        assert_eq!(title("text/xml; charset=iso-8859-1", b"<title>Caf\xe9 cr\xe8me</title>"), "Café crème");
        assert_eq!(
            title("text/xml", b"<title>Fish & chips &amp; caf&eacute;</title>"),
            "Fish & chips & café"
        );
        let styled = b"<title>Why a&lt;b matters for Vec&lt;T&gt; users</title>\
            <description><![CDATA[<style>.a{color:red}</style><p>It was late.</p>]]></description>";
        assert_eq!(
            first_entry("text/xml", styled).unwrap(),
            ("Why a<b matters for Vec<T> users".to_owned(), "It was late.".to_owned())
        );
        assert!(first_entry("text/xml", b"<title>Open</titel>").unwrap_err().contains("titel"));
    }
}
