//! HTTP clients and TLS, with size limits and with errors that reveal no secrets.

use std::sync::Arc;
use std::time::Duration;

use rustls_platform_verifier::ConfigVerifierExt;

pub const USER_AGENT: &str = concat!("antenne/", env!("CARGO_PKG_VERSION"));
/// Wikimedia allows far fewer requests to a client that does not say who runs it.
pub const ADD_A_CONTACT: &str = "an address in search.contact may raise the limit";
pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// The cryptography behind TLS and tokens.
#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds a minute sooner than aws-lc")]
pub fn crypto() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// With none or several providers linked, rustls panics at the first TLS connection.
fn install_tls_provider() {
    let _already_installed = crypto().install_default();
}

/// For sockets that are not HTTP. It trusts what the system trusts, as `client` does.
pub fn tls() -> std::io::Result<Arc<rustls::ClientConfig>> {
    install_tls_provider();
    rustls::ClientConfig::with_platform_verifier().map(Arc::new).map_err(std::io::Error::other)
}

pub fn client() -> reqwest::ClientBuilder {
    install_tls_provider();
    reqwest::Client::builder().user_agent(USER_AGENT).connect_timeout(CONNECT_TIMEOUT)
}

/// The innermost cause, which is the one that says "connection refused". It never holds the address.
pub fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source())
        .last()
        .map(ToString::to_string)
        .unwrap_or_default()
}

/// The body of a successful answer. The error never holds the address, which may hold a secret.
pub async fn fetch(request: reqwest::RequestBuilder, max_bytes: usize) -> Result<Vec<u8>, String> {
    let failed =
        |error: reqwest::Error| format!("it cannot be reached ({})", root_cause(&error.without_url()));
    let mut response = request.send().await.map_err(failed)?;
    if !response.status().is_success() {
        return Err(format!("it answered {}", response.status()));
    }
    body(&mut response, max_bytes)
        .await
        .map_err(failed)?
        .ok_or(format!("its answer is larger than {} MiB", max_bytes >> 20))
}

/// Reads a response's body. Returns `None` as soon as it passes `max_bytes`.
pub async fn body(response: &mut reqwest::Response, max_bytes: usize) -> reqwest::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        bytes.extend(chunk);
        if bytes.len() > max_bytes {
            return Ok(None);
        }
    }
    Ok(Some(bytes))
}

/// Parses a web address, with or without its `http://`.
pub fn web_address(written: &str) -> Result<url::Url, String> {
    let whole = if written.contains("://") { written.to_owned() } else { format!("http://{written}") };
    url::Url::parse(&whole)
        .ok()
        .filter(|url| url.scheme().starts_with("http") && url.password().is_none())
        .ok_or("write an address such as http://127.0.0.1:3000".to_owned())
}

pub fn is_loopback(url: &url::Url) -> bool {
    match url.host() {
        Some(url::Host::Domain(name)) => name == "localhost",
        Some(url::Host::Ipv4(address)) => address.is_loopback(),
        Some(url::Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
