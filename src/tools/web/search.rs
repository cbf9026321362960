//! Searches Wikipedia, SearXNG or Brave. The results go to the model, and never appear on the stage.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use url::Url;

use super::{Web, policy, reader};
use crate::config::{SearchProvider, SearchSettings};
use crate::domain::text::{one_line, without_html};
use crate::domain::{Language, ToolOutcome};
use crate::support::{lock, net, secrets};
use crate::tools::{IsSafe, quoted};

const RESULTS: u64 = 5;
/// Brave's own limits.
const MAX_PAGE: u64 = 10;
const MAX_QUERY_CHARS: usize = 300;
const MAX_BYTES: usize = 2 << 20;
const USUAL_REST_S: u64 = 30;
const MAX_REST_S: u64 = 3600;

#[derive(Clone, Default)]
pub struct Search {
    pub settings: SearchSettings,
    pub language: Language,
    /// Set when the service rate-limits us. The tool is unavailable until then.
    pub resting_until: Arc<Mutex<Option<Instant>>>,
}

impl Search {
    pub fn unavailable(&self, now: Instant) -> Option<String> {
        match self.settings.provider {
            SearchProvider::None => Some("search.provider is none".to_owned()),
            SearchProvider::Searxng if self.settings.url.is_none() => {
                Some("SearXNG needs search.url".to_owned())
            }
            SearchProvider::Brave if secrets::key(&self.settings.api_key_env).is_none() => {
                Some(format!("Brave needs a key in {}", self.settings.api_key_env))
            }
            _ => lock(&self.resting_until)
                .filter(|until| now < *until)
                .map(|_| "the search service has asked for a rest".to_owned()),
        }
    }

    /// `page` counts from 1.
    pub async fn run(
        self,
        web: Web,
        query: String,
        page: u64,
        is_safe: IsSafe,
    ) -> Result<ToolOutcome, String> {
        let results = self.hits(&web, &query, page, &is_safe).await?;
        let report = match results[..] {
            [] => "Nothing was found. Say so plainly, and do not make up an answer.".to_owned(),
            _ => quoted("Name your source if you use one of these results", &results.into()),
        };
        Ok(ToolOutcome { report, action: None })
    }

    pub(super) async fn hits(
        &self,
        web: &Web,
        query: &str,
        page: u64,
        is_safe: &IsSafe,
    ) -> Result<Vec<Value>, String> {
        let query = one_line(query, MAX_QUERY_CHARS);
        let page = page.clamp(1, MAX_PAGE);
        let language = self.language.code;
        let (usual, path, parameters, list, snippet) = match self.settings.provider {
            SearchProvider::Wikipedia => (
                format!("https://{language}.wikipedia.org"),
                "/w/api.php",
                json!({ "action": "query", "list": "search", "format": "json", "srsearch": query, "srlimit": RESULTS, "sroffset": (page - 1) * RESULTS }),
                "/query/search",
                "snippet",
            ),
            SearchProvider::Searxng => (
                String::new(),
                "/search",
                json!({ "q": query, "format": "json", "pageno": page, "language": language, "safesearch": 2 }),
                "/results",
                "content",
            ),
            _ => (
                "https://api.search.brave.com".to_owned(),
                "/res/v1/web/search",
                json!({ "q": query, "count": RESULTS, "offset": page - 1, "search_lang": language, "safesearch": "strict" }),
                "/web/results",
                "description",
            ),
        };
        let mut url = Url::parse(self.settings.url.as_ref().unwrap_or(&usual))
            .map_err(|_| "search.url is not an address")?;
        if !(url.path().ends_with("search") || url.path().ends_with(".php")) {
            url.set_path(&format!(
                "{}{path}",
                url.path().trim_end_matches('/').trim_end_matches("/res/v1").trim_end_matches("/w")
            ));
        }
        let answer = self.ask(web, &url, &parameters).await?;
        let read = |hit: &Value| {
            let source = match hit["url"].as_str() {
                Some(source) => Url::parse(source).ok()?,
                None => {
                    let mut article = url.join("/wiki/").ok()?;
                    article.path_segments_mut().ok()?.pop().push(&hit["title"].as_str()?.replace(' ', "_"));
                    article
                }
            };
            let title = one_line(&without_html(hit["title"].as_str().unwrap_or_default()), 100);
            let snippet = one_line(&reader::plain_text(hit[snippet].as_str().unwrap_or_default()), 250);
            let can_open = policy::check(&source, &web.allow).is_ok();
            (source.as_str().len() <= 300 && is_safe(&format!("{title} {snippet}")))
                .then(|| json!({ "title": title, "url": source, "snippet": snippet, "can_open": can_open }))
        };
        Ok(answer
            .pointer(list)
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .filter_map(read)
            .take(RESULTS as usize)
            .collect())
    }

    async fn ask(&self, web: &Web, url: &Url, parameters: &Value) -> Result<Value, String> {
        let failed = |error: reqwest::Error| {
            format!("the search service cannot be reached ({})", net::root_cause(&error.without_url()))
        };
        // A redirect would carry the key to another site.
        let client = net::client()
            .user_agent(&web.agent)
            .redirect(reqwest::redirect::Policy::none())
            .build()
            .map_err(failed)?;
        let mut request = client.get(url.clone()).query(parameters).header("accept", "application/json");
        if let Some(key) = secrets::key(&self.settings.api_key_env)
            .filter(|_| self.settings.provider == SearchProvider::Brave)
        {
            request = request.header("x-subscription-token", key);
        }
        let mut response = request.send().await.map_err(failed)?;
        let wait = |name: &str| {
            response.headers().get(name)?.to_str().ok()?.split(',').next()?.trim().parse::<u64>().ok()
        };
        let (status, rest_s) =
            (response.status().as_u16(), wait("retry-after").or(wait("x-ratelimit-reset")));
        let bytes = net::body(&mut response, MAX_BYTES).await.map_err(failed)?.unwrap_or_default();
        let answer: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        if status == 429 || answer["error"]["code"] == "ratelimited" {
            *lock(&self.resting_until) =
                Some(Instant::now() + Duration::from_secs(rest_s.unwrap_or(USUAL_REST_S).min(MAX_REST_S)));
            return Err(format!(
                "the search service has had too many requests; do without it for now ({})",
                net::ADD_A_CONTACT
            ));
        }
        match (status, self.settings.provider) {
            (200, _) if answer.is_object() && answer["error"].is_null() => Ok(answer),
            (403, SearchProvider::Searxng) => {
                Err("SearXNG refuses; add json to search.formats in its settings".to_owned())
            }
            (401 | 403 | 422, SearchProvider::Brave) => {
                Err(format!("Brave refuses ({status}); check the key in {}", self.settings.api_key_env))
            }
            _ => Err(format!("the search service gave no usable answer ({status})")),
        }
    }
}
