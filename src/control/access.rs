//! Who may do what. The token keeps out other programs; the checks of host and origin keep out other sites.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header, uri::Authority};
use axum::middleware::Next;
use axum::response::Response;
use sha2::{Digest, Sha256};

use crate::support::web::refusal;
use crate::support::{files, lock};

const TOKEN_FILE: &str = "operator-token";
const ADDRESS_FILE: &str = "address";
const MIN_TOKEN_CHARS: usize = 32;

/// How to reach a daemon, as its data folder tells it.
pub struct Endpoint {
    pub url: String,
    pub token: String,
}

impl Endpoint {
    /// Makes the token at the first start, and notes the address for `antenne ctl`.
    pub fn open(folder: &Path, mut address: SocketAddr) -> Result<Self> {
        match address.ip() {
            IpAddr::V4(ip) if ip.is_unspecified() => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(ip) if ip.is_unspecified() => address.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        let write = |name: &str, text: &str| {
            files::write_atomically(&folder.join(name), text.as_bytes())
                .with_context(|| format!("cannot write in {}", folder.display()))
        };
        write(ADDRESS_FILE, &format!("http://{address}"))?;
        if Self::find(folder).is_none() {
            let mut bytes = [0u8; 24];
            crate::support::net::crypto()
                .secure_random
                .fill(&mut bytes)
                .map_err(|_| anyhow!("the system gives no random numbers"))?;
            write(TOKEN_FILE, &bytes.map(|byte| format!("{byte:02x}")).concat())?;
        }
        Self::find(folder).with_context(|| format!("cannot read {}", folder.join(TOKEN_FILE).display()))
    }

    pub fn find(folder: &Path) -> Option<Self> {
        let read = |name: &str| Some(files::read_text(&folder.join(name), 1024).ok()?.trim().to_owned());
        let token = read(TOKEN_FILE).filter(|token| {
            token.len() >= MIN_TOKEN_CHARS && token.chars().all(|c| c.is_ascii_alphanumeric())
        })?;
        Some(Self { url: read(ADDRESS_FILE)?, token })
    }

    /// The control room's address. It includes the token, so it must be kept as secret.
    pub fn link(&self) -> String {
        format!("{}/control#token={}", self.url, self.token)
    }
}

#[derive(Clone)]
pub struct Access {
    token: Arc<str>,
    names: Arc<Mutex<Vec<String>>>,
}

impl Access {
    pub fn new(endpoint: &Endpoint) -> Self {
        Self { token: endpoint.token.as_str().into(), names: Arc::default() }
    }

    pub fn allow_hosts(&self, names: &[String]) {
        *lock(&self.names) = names.to_vec();
    }

    /// Prevents DNS rebinding: another site can point its name at this machine, but cannot pose as an IP or localhost.
    fn knows(&self, host: &Authority) -> bool {
        let name = host.host().trim_matches(['[', ']']);
        let named = |known: &str| known.eq_ignore_ascii_case(name);
        name.parse::<IpAddr>().is_ok()
            || named("localhost")
            || lock(&self.names).iter().any(|known| named(known))
    }

    fn admits(&self, request: &Request) -> bool {
        let bearer = header_of(request, header::AUTHORIZATION)
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let in_query = request
            .uri()
            .query()
            .and_then(|query| query.split('&').find_map(|pair| pair.strip_prefix("token=")));
        // Digests are compared, so that the time taken says nothing of the token.
        bearer
            .map(|(_, token)| token.trim())
            .or(in_query)
            .is_some_and(|token| Sha256::digest(token) == Sha256::digest(&*self.token))
    }
}

fn header_of(request: &Request, name: header::HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

pub async fn guard(State(access): State<Access>, request: Request, next: Next) -> Response {
    let Some(host) = header_of(&request, header::HOST)
        .and_then(|host| host.parse::<Authority>().ok())
        .filter(|host| access.knows(host) && !host.as_str().contains('@'))
    else {
        return refusal(
            StatusCode::FORBIDDEN,
            "antenne does not go by that name; use its address, or list the name in server.hosts",
        );
    };
    let is_own = |origin: &str| {
        origin.split_once("://").is_some_and(|(_, site)| site.eq_ignore_ascii_case(host.as_str()))
    };
    if !header_of(&request, header::ORIGIN).is_none_or(is_own) {
        return refusal(StatusCode::FORBIDDEN, "another site may not use antenne");
    }
    let path = request.uri().path();
    let embedders = if path.starts_with("/stage") { "'self'" } else { "'none'" };
    let mut response = if path.starts_with("/api") && !access.admits(&request) {
        let mut response = refusal(
            StatusCode::UNAUTHORIZED,
            "send the operator token as `Authorization: Bearer …`; `antenne ctl link` prints it",
        );
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        response
    } else {
        next.run(request).await
    };
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; media-src blob:; frame-src 'self'; \
         connect-src 'self' ws://{host} wss://{host}; base-uri 'none'; form-action 'none'; frame-ancestors {embedders}"
    );
    let usual = [
        (header::CONTENT_SECURITY_POLICY, policy.as_str()),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in usual {
        response
            .headers_mut()
            .entry(name)
            .or_insert(value.parse().unwrap_or(HeaderValue::from_static("default-src 'none'")));
    }
    response
}
