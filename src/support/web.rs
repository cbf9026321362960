//! Helpers shared by antenne's HTTP servers.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use include_dir::Dir;

/// A page's compiled-in script, style sheet or drawing.
pub fn file(files: &'static Dir, name: &str) -> Response {
    let media_type = match name.rsplit('.').next() {
        Some("js") => Some("text/javascript; charset=utf-8"),
        Some("svg") => Some("image/svg+xml"),
        Some("css") => Some("text/css; charset=utf-8"),
        _ => None,
    };
    match media_type.zip(files.get_file(name)) {
        Some((media_type, file)) => ([(header::CONTENT_TYPE, media_type)], file.contents()).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

pub fn refusal(status: StatusCode, why: impl std::fmt::Display) -> Response {
    let why: String = why.to_string().chars().filter(|c| !c.is_control()).take(1000).collect();
    (status, axum::Json(serde_json::json!({ "error": why }))).into_response()
}

pub fn too_fast(limit: String) -> Response {
    let refusal =
        refusal(StatusCode::TOO_MANY_REQUESTS, format!("too fast: {limit}; slow down, and try again"));
    ([(header::RETRY_AFTER, "1")], refusal).into_response()
}

/// Strips a byte order mark, which PowerShell puts before the JSON that it sends.
pub fn without_bom(body: &[u8]) -> &[u8] {
    body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(body)
}
