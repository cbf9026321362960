//! Who may do what. The tokens keep out other programs; the checks of host and origin keep out other sites.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header, uri::Authority};
use axum::middleware::Next;
use axum::response::Response;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::support::web::refusal;
use crate::support::{files, lock};

const TOKEN_FILE: &str = "operator-token";
/// For `/game` and `/events`, and nothing else. It is pasted into other programs, so it must not open the control room.
const EVENTS_TOKEN_FILE: &str = "events-token";
const ADDRESS_FILE: &str = "address";
const MIN_TOKEN_CHARS: usize = 32;

/// How to reach a daemon, as its data folder tells it.
pub struct Endpoint {
    pub url: String,
    pub token: String,
    events_token: String,
}

impl Endpoint {
    /// Makes the tokens at the first start, and notes the address for `antenne ctl`.
    pub fn open(folder: &Path, mut address: SocketAddr) -> Result<Self> {
        match address.ip() {
            IpAddr::V4(ip) if ip.is_unspecified() => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(ip) if ip.is_unspecified() => address.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        write(folder, ADDRESS_FILE, &format!("http://{address}"))?;
        Self::make_tokens(folder)?;
        Self::find(folder).with_context(|| format!("cannot read {}", folder.join(TOKEN_FILE).display()))
    }

    /// Makes the tokens that the folder lacks, and returns the operator's.
    pub fn make_tokens(folder: &Path) -> Result<String> {
        for file in
            [EVENTS_TOKEN_FILE, TOKEN_FILE].into_iter().filter(|file| token_in(folder, file).is_none())
        {
            let mut bytes = [0u8; 24];
            crate::support::net::crypto()
                .secure_random
                .fill(&mut bytes)
                .map_err(|_| anyhow!("the system gives no random numbers"))?;
            write(folder, file, &bytes.map(|byte| format!("{byte:02x}")).concat())?;
        }
        token_in(folder, TOKEN_FILE)
            .with_context(|| format!("cannot read {}", folder.join(TOKEN_FILE).display()))
    }

    pub fn find(folder: &Path) -> Option<Self> {
        Some(Self {
            token: token_in(folder, TOKEN_FILE)?,
            events_token: token_in(folder, EVENTS_TOKEN_FILE).unwrap_or_default(),
            url: read(folder, ADDRESS_FILE)?,
        })
    }

    pub fn addresses(&self) -> Addresses {
        let Self { url, events_token, .. } = self;
        Addresses {
            game: format!("{}/game?token={events_token}", url.replacen("http", "ws", 1)),
            events: format!("{url}/events?token={events_token}"),
        }
    }

    /// The control room's address. It includes the token, so it must be kept as secret.
    pub fn link(&self) -> String {
        self.link_to("/control")
    }

    pub fn link_to(&self, page: &str) -> String {
        format!("{}{page}#token={}", self.url, self.token)
    }
}

/// What to give a game, and an app that sends events. Each holds the token for those two.
#[derive(Clone, Serialize)]
pub struct Addresses {
    game: String,
    events: String,
}

fn write(folder: &Path, file: &str, text: &str) -> Result<()> {
    files::write_atomically(&folder.join(file), text.as_bytes())
        .with_context(|| format!("cannot write in {}", folder.display()))
}

fn read(folder: &Path, file: &str) -> Option<String> {
    Some(files::read_text(&folder.join(file), 1024).ok()?.trim().to_owned())
}

fn token_in(folder: &Path, file: &str) -> Option<String> {
    read(folder, file)
        .filter(|token| token.len() >= MIN_TOKEN_CHARS && token.chars().all(|c| c.is_ascii_alphanumeric()))
}

#[derive(Clone)]
pub struct Access {
    token: Arc<str>,
    events_token: Arc<str>,
    names: Arc<Mutex<Vec<String>>>,
}

impl Access {
    pub fn new(endpoint: &Endpoint) -> Self {
        Self {
            token: endpoint.token.as_str().into(),
            events_token: endpoint.events_token.as_str().into(),
            names: Arc::default(),
        }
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
}

fn bears(request: &Request, expected: &str) -> bool {
    let bearer = header_of(request, header::AUTHORIZATION)
        .and_then(|value| value.split_once(' '))
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    let in_query =
        request.uri().query().and_then(|query| query.split('&').find_map(|pair| pair.strip_prefix("token=")));
    // Digests are compared, so that the time taken says nothing of the token.
    let token = bearer.map(|(_, token)| token.trim()).or(in_query).filter(|token| !token.is_empty());
    token.is_some_and(|token| Sha256::digest(token) == Sha256::digest(expected))
}

fn unauthorised(why: &str) -> Response {
    let mut response = refusal(StatusCode::UNAUTHORIZED, why);
    response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    response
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
    let path = request.uri().path();
    // A game or an overlay may be a page of another site. Its token is what lets it in.
    let is_for_other_programs = matches!(path.split('/').nth(1), Some("game" | "events"));
    if !is_for_other_programs && !header_of(&request, header::ORIGIN).is_none_or(is_own) {
        return refusal(StatusCode::FORBIDDEN, "another site may not use antenne");
    }
    let embedders = if path.starts_with("/stage") { "'self'" } else { "'none'" };
    let mut response = if path.starts_with("/api") && !bears(&request, &access.token) {
        unauthorised("send the operator token as `Authorization: Bearer …`; `antenne ctl link` prints it")
    } else if is_for_other_programs && !bears(&request, &access.events_token) {
        unauthorised("this address needs the events token; `antenne ctl addresses` prints it whole")
    } else {
        next.run(request).await
    };
    // A 3D model's textures are read from `blob:` addresses.
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; media-src blob:; frame-src 'self'; \
         connect-src 'self' blob: ws://{host} wss://{host}; base-uri 'none'; form-action 'none'; frame-ancestors {embedders}"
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
