//! The only way that a page, a frame or a picture is fetched, with or without Chromium.

use std::borrow::Cow;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use encoding_rs::Encoding;
use url::Url;

use super::policy;
use crate::support::files::decode_text;
use crate::support::{lock, net};

const MAX_RESOURCE_BYTES: usize = 8 << 20;
const MAX_PAGE_BYTES: usize = 32 << 20;
const MAX_REQUESTS: usize = 300;
const MAX_REDIRECTS: usize = 8;

#[derive(Clone)]
pub struct Fetched {
    pub url: Url,
    pub status: u16,
    pub media_type: String,
    pub location: Option<String>,
    pub body: Vec<u8>,
}

impl Fetched {
    /// The encoding that the server names.
    pub fn encoding(&self) -> Option<&'static Encoding> {
        let media_type: mime::Mime = self.media_type.parse().ok()?;
        Encoding::for_label(media_type.get_param(mime::CHARSET)?.as_str().as_bytes())
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self.encoding() {
            Some(encoding) => encoding.decode(&self.body).0,
            None => decode_text(&self.body),
        }
    }
}

/// Fetches one page and its resources, which share one budget of requests and bytes.
pub struct Fetcher {
    allow: Vec<String>,
    agent: String,
    clients: Mutex<HashMap<String, reqwest::Client>>,
    requests: AtomicUsize,
    bytes: AtomicUsize,
}

impl Fetcher {
    pub fn new(allow: Vec<String>, agent: String) -> Self {
        Self {
            allow,
            agent,
            clients: Mutex::default(),
            requests: AtomicUsize::new(0),
            bytes: AtomicUsize::new(0),
        }
    }

    /// Follows redirects, and checks each address against the policy.
    pub async fn document(&self, mut url: Url) -> Result<Fetched, String> {
        for _ in 0..=MAX_REDIRECTS {
            let fetched = self.get(url).await?;
            match (&fetched.location, fetched.status) {
                (Some(next), 300..400) => {
                    url = fetched.url.join(next).map_err(|_| "the site redirects to a broken address")?
                }
                (_, 200..300) => return Ok(fetched),
                (_, 429) => {
                    return Err(format!("the site has had too many requests; {}", net::ADD_A_CONTACT));
                }
                (_, status) => return Err(format!("the site answered {status}")),
            }
        }
        Err("the site redirects in circles".to_owned())
    }

    /// One request, with no cookie and no body.
    pub async fn get(&self, url: Url) -> Result<Fetched, String> {
        let may_be_private = policy::check(&url, &self.allow)? == policy::Allowed::EvenIfPrivate;
        if self.requests.fetch_add(1, Relaxed) >= MAX_REQUESTS {
            return Err("the page asks for too many files".to_owned());
        }
        let failed = |error: reqwest::Error| {
            format!("the site cannot be reached ({})", net::root_cause(&error.without_url()))
        };
        let mut response =
            self.client(&url, may_be_private).await?.get(url.clone()).send().await.map_err(failed)?;
        let header = |name: &str| {
            response.headers().get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
        };
        let mut fetched = Fetched {
            url,
            status: response.status().as_u16(),
            media_type: header("content-type").unwrap_or_default().to_lowercase(),
            location: header("location"),
            body: Vec::new(),
        };
        while let Some(chunk) = response.chunk().await.map_err(failed)? {
            if fetched.body.len() + chunk.len() > MAX_RESOURCE_BYTES
                || self.bytes.fetch_add(chunk.len(), Relaxed) > MAX_PAGE_BYTES
            {
                return Err("the page is too large".to_owned());
            }
            fetched.body.extend(chunk);
        }
        Ok(fetched)
    }

    /// The client is pinned to the addresses checked here, so a second DNS look-up cannot lead to a private one.
    async fn client(&self, url: &Url, may_be_private: bool) -> Result<reqwest::Client, String> {
        let host = url.host_str().unwrap_or_default();
        let origin = url.origin().ascii_serialization();
        if let Some(client) = lock(&self.clients).get(&origin) {
            return Ok(client.clone());
        }
        let found = tokio::net::lookup_host((
            host.trim_matches(['[', ']']),
            url.port_or_known_default().unwrap_or(80),
        ))
        .await;
        let addresses: Vec<SocketAddr> = found.map_err(|_| format!("{host} cannot be found"))?.collect();
        if !may_be_private && !addresses.iter().all(|address| policy::is_public(address.ip())) {
            return Err(format!("{host} is a private address, which is refused unless listed as host:port"));
        }
        let builder = net::client()
            .user_agent(&self.agent)
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .resolve_to_addrs(host, &addresses);
        let client = builder.build().map_err(|error| error.to_string())?;
        lock(&self.clients).insert(origin, client.clone());
        Ok(client)
    }
}
