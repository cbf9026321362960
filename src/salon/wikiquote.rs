//! A real figure's quotations and public-domain portrait, from a MediaWiki API.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde_json::{Value, json};
use url::Url;

use super::wikitext;
use crate::config::Config;
use crate::domain::salon::Grounding;
use crate::domain::salon::phrasing::name_words;
use crate::domain::text::one_line;
use crate::domain::words::list;
use crate::support::net;

const TIMEOUT: Duration = Duration::from_secs(12);
const MAX_BYTES: usize = 8 << 20;
const PICTURE_HOSTS: [&str; 2] = ["upload.wikimedia.org", "thumb.wikimedia.org"];

pub struct Wikiquote {
    api: Url,
    client: reqwest::Client,
}

impl Wikiquote {
    /// `None` when look-ups are off.
    pub fn new(config: &Config) -> Option<Self> {
        let usual = format!("https://{}.wikiquote.org", config.settings.persona.language.code);
        let mut api = Url::parse(config.settings.salon.quotes_url.as_ref().unwrap_or(&usual)).ok()?;
        if api.path() == "/" {
            api.set_path("/w/api.php");
        }
        Some(Self {
            api,
            client: net::client()
                .user_agent(config.user_agent())
                .timeout(TIMEOUT)
                .redirect(reqwest::redirect::Policy::none())
                .build()
                .ok()?,
        })
    }

    async fn ask(&self, parameters: Value) -> Result<Value> {
        let request = self
            .client
            .get(self.api.clone())
            .query(&[("format", "json"), ("formatversion", "2"), ("redirects", "1")])
            .query(&parameters);
        let bytes = net::fetch(request, MAX_BYTES).await.map_err(|why| {
            let remedy =
                if why.contains("429") { format!("; {}", net::ADD_A_CONTACT) } else { String::new() };
            anyhow!("quotations cannot be looked up at {}: {why}{remedy}", self.api.authority())
        })?;
        serde_json::from_slice(&bytes).context("salon.quotes_url is not a MediaWiki API")
    }

    /// Looks up a person's page. Returns `None` if there is none, or if it has no usable quotation.
    pub async fn quotations(&self, name: &str) -> Result<Option<Grounding>> {
        if name_words(name).first().is_none_or(|first| list("salon.articles").has(first)) {
            return Ok(None);
        }
        let page = async |title: &str| {
            self.ask(json!({ "action": "parse", "prop": "wikitext", "page": title }))
                .await
                .map(|answer| answer["parse"].clone())
        };
        let mut found = page(name).await?;
        if found.is_null() {
            // The title must end with the name: "van gogh" finds Vincent, not a page that merely mentions him.
            let hits = self
                .ask(json!({ "action": "query", "list": "search", "srsearch": name, "srlimit": 5 }))
                .await?;
            let titles = hits["query"]["search"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|hit| hit["title"].as_str());
            let title =
                titles.map(str::to_owned).find(|title| name_words(title).ends_with(&name_words(name)));
            let Some(title) = title else { return Ok(None) };
            found = page(&title).await?;
        }
        let (about, quotes) = wikitext::read(
            found["wikitext"].as_str().or(found["wikitext"]["*"].as_str()).unwrap_or_default(),
        );
        let title = one_line(found["title"].as_str().unwrap_or(name), 100);
        let site = self.api.host_str().unwrap_or_default().to_owned();
        Ok((!quotes.is_empty()).then(|| Grounding {
            title,
            site,
            about: one_line(&about, 400),
            quotes,
            is_unchecked: false,
        }))
    }

    /// The page's picture with its credit, if it is in the public domain.
    pub async fn portrait(&self, title: &str) -> Option<(Vec<u8>, String)> {
        let page = self
            .ask(json!({ "action": "query", "prop": "pageimages", "piprop": "name", "titles": title }))
            .await
            .ok()?;
        let file = format!("File:{}", page["query"]["pages"][0]["pageimage"].as_str()?);
        let described = self.ask(json!({ "action": "query", "prop": "imageinfo", "iiprop": "url|extmetadata", "iiurlwidth": 500, "titles": file })).await.ok()?;
        let info = &described["query"]["pages"][0]["imageinfo"][0];
        let field = |name: &str| {
            one_line(&wikitext::plain(info["extmetadata"][name]["value"].as_str().unwrap_or_default()), 80)
        };
        let licence = field("LicenseShortName");
        if !["public domain", "pd", "cc0"].iter().any(|free| licence.to_lowercase().starts_with(free)) {
            return None;
        }
        let url =
            Url::parse(info["thumburl"].as_str()?).ok().filter(|url| is_a_picture_address(url, &self.api))?;
        let credit: Vec<String> = [field("Artist"), licence, "Wikimedia Commons".to_owned()]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect();
        Some((net::fetch(self.client.get(url), MAX_BYTES).await.ok()?, credit.join(", ")))
    }
}

/// A wiki's answer must not send us to just any address.
fn is_a_picture_address(url: &Url, api: &Url) -> bool {
    url.origin() == api.origin() || (url.scheme() == "https" && PICTURE_HOSTS.contains(&url.authority()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn pictures_come_from_either_of_wikimedias_hosts_and_no_other() {
        let api = "https://en.wikiquote.org/w/api.php".parse().unwrap();
        let passes =
            |host| super::is_a_picture_address(&format!("https://{host}/a.jpg").parse().unwrap(), &api);
        assert_eq!(
            ["upload.wikimedia.org", "thumb.wikimedia.org", "other.example"].map(passes),
            [true, true, false]
        );
    }
}
