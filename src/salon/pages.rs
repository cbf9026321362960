//! Serves the salon's page and its portraits, and builds the pages that stand alone as one file.

use std::path::PathBuf;

use axum::Router;
use axum::extract::Path as Segment;
use axum::http::{StatusCode, header};
use axum::response::Html;
use axum::routing::get;
use include_dir::{Dir, include_dir};
use serde_json::Value;

use super::portraits;
use crate::domain::Language;
use crate::support::web;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/salon/web");

pub fn routes(data_folder: PathBuf) -> Router {
    let picture = move |Segment(file): Segment<String>| {
        let found = portraits::read(&data_folder, &file).ok_or(StatusCode::NOT_FOUND);
        std::future::ready(found.map(|(media_type, bytes)| {
            ([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, "max-age=3600".to_owned())], bytes)
        }))
    };
    Router::new()
        .route("/salon", get(Html(include_str!("web/salon.html"))))
        .route("/salon/portrait/{file}", get(picture))
        .route("/salon/{file}", get(async |Segment(name): Segment<String>| web::file(&FILES, &name)))
}

/// These files of the page, one after the other. Scripts lose their imports, since they then share one scope.
pub(super) fn bundle(names: &[&str]) -> String {
    let texts = names.iter().filter_map(|name| FILES.get_file(name)?.contents_utf8());
    let lines = texts.flat_map(str::lines).filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// One of the page's views as a file that needs no server. `start` is the script that draws it.
pub(super) fn standalone(view: &str, language: Language, start: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"{}\"><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <link rel=\"icon\" href=\"data:,\"><title>Salon</title>\n<style>{}</style>\n\
         <header><div><h1 id=\"question\"></h1><p id=\"simulated\"></p></div></header>\
         <main><section id=\"{view}\"></section></main>\n<script type=\"module\">{}{start}</script></html>\n",
        language.code,
        bundle(&["salon.css", &format!("{view}.css")]),
        bundle(&["parts.js", "cards.js", &format!("{view}.js")]),
    )
}

/// JSON on one line, which cannot end the script that it stands in.
pub(super) fn in_a_script(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}
