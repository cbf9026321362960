//! The salon's page, its portraits, and the replay as one file.

use std::path::{Path, PathBuf};

use axum::Router;
use axum::extract::Path as Segment;
use axum::http::{StatusCode, header};
use axum::response::Html;
use axum::routing::get;
use base64::prelude::*;
use include_dir::{Dir, include_dir};
use serde_json::{Value, json};

use super::portraits;
use crate::domain::salon::Salon;
use crate::support::web;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/salon/web");

/// Returns a portrait's media type and bytes. Only names of the form that `portraits` makes are accepted.
fn portrait(data_folder: &Path, file: &str) -> Option<(String, Vec<u8>)> {
    let (name, extension) = file.split_once('.').filter(|(name, extension)| {
        name.chars().all(|c| c.is_ascii_hexdigit())
            && ["png", "jpeg", "gif", "webp", "svg"].contains(extension)
    })?;
    let bytes = std::fs::read(portraits::folder(data_folder).join(name).with_extension(extension)).ok()?;
    Some((format!("image/{}", extension.replace("svg", "svg+xml")), bytes))
}

pub fn routes(data_folder: PathBuf) -> Router {
    let picture = move |Segment(file): Segment<String>| {
        let found = portrait(&data_folder, &file).ok_or(StatusCode::NOT_FOUND);
        std::future::ready(found.map(|(media_type, bytes)| {
            ([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, "max-age=3600".to_owned())], bytes)
        }))
    };
    Router::new()
        .route("/salon", get(Html(include_str!("web/salon.html"))))
        .route("/salon/portrait/{file}", get(picture))
        .route("/salon/{file}", get(async |Segment(name): Segment<String>| web::file(&FILES, &name)))
}

/// Builds a salon's replay as one HTML file, which needs no server and no network.
pub fn replay(data_folder: &Path, salon: &Salon, words: &Value) -> String {
    let mut shared = salon.clone();
    for guest in &mut shared.guests {
        let picture = portrait(data_folder, &guest.portrait.file)
            .map(|(media_type, bytes)| format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes)));
        guest.portrait.file = picture.unwrap_or_default();
        guest.memories = Vec::new();
    }
    let data = json!([shared, words]).to_string().replace('<', "\\u003c");
    let script: Vec<&str> = include_str!("web/parts.js")
        .lines()
        .chain(include_str!("web/replay.js").lines().filter(|line| !line.starts_with("import ")))
        .collect();
    format!(
        "<!doctype html>\n<html lang=\"{}\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><link rel=\"icon\" href=\"data:,\"><title>Salon</title>\n<style>{}</style>\n\
         <header><div><h1 id=\"question\"></h1><p id=\"simulated\"></p></div></header><main><section id=\"replay\"></section></main>\n\
         <script type=\"module\">{}\nconst [salon, words] = {data};\ndocument.title = element(\"question\").textContent = salon.question;\nelement(\"simulated\").textContent = words.simulated;\ndrawReplay(salon, words);</script></html>\n",
        salon.language.code,
        [include_str!("web/salon.css"), include_str!("web/replay.css")].concat(),
        script.join("\n"),
    )
}
