//! The stage's files, pictures and socket.

use std::sync::LazyLock;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, RawQuery, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use include_dir::{Dir, include_dir};
use serde_json::json;
use tokio::time::timeout;

use super::Stage;
use super::sound::MOUTH_BYTES;
use crate::config::Content;
use crate::support::{digest, web};

pub const MAX_PAGES: usize = 32;
/// Lets a page tell a quiet show from a dead link.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// A page that takes nothing for this long is dropped. It reconnects when it wakes.
const STALL: Duration = Duration::from_secs(5);
/// A streamer's SVG opened by itself must not run scripts on the control room's origin.
const PICTURE_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/stage/web");
/// A page asks for it only when the face is a 3D model.
const THREE_VRM: &str = include_str!("../../vendor/three-vrm/bundle.js");

/// A digest of the page's files, which changes whenever they do.
pub fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        digest(&FILES.files().filter_map(|file| file.contents_utf8()).collect::<String>()).to_string()
    });
    &VERSION
}

impl Stage {
    pub fn routes(&self) -> Router {
        let page = Html(include_str!("web/stage.html"));
        Router::new()
            .route("/stage", get(page))
            .route("/stage/", get(page))
            .route(
                "/stage/three-vrm.js",
                get(([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], THREE_VRM)),
            )
            .route("/stage/socket", get(socket))
            .route("/stage/art/{id}", get(picture))
            .route("/stage/page/{id}/{part}", get(page_part))
            .route("/stage/{file}", get(async |Path(name): Path<String>| web::file(&FILES, &name)))
            .with_state(self.clone())
    }

    async fn push(self, mut socket: WebSocket, muted: bool) -> Option<()> {
        let mut appearance = self.appearance.subscribe();
        let mut on_air = self.on_air.subscribe();
        let mut sound = self.sound.subscribe();
        appearance.mark_changed();
        on_air.mark_changed();
        loop {
            let message = tokio::select! {
                biased;
                Ok(()) = appearance.changed() => Message::text(appearance.borrow_and_update().message.clone()),
                Ok(()) = on_air.changed() => Message::text(json!({ "on_air": *on_air.borrow_and_update() }).to_string()),
                packet = sound.recv() => {
                    let Ok(packet) = packet else { continue };
                    Message::Binary(if appearance.borrow().sound && !muted { packet } else { packet.slice(..MOUTH_BYTES) })
                }
                // Whatever a page says is ignored.
                received = socket.recv() => { received?.ok()?; continue }
                () = tokio::time::sleep(HEARTBEAT) => Message::text("{}"),
            };
            timeout(STALL, socket.send(message)).await.ok()?.ok()?;
        }
    }
}

async fn socket(
    State(stage): State<Stage>,
    RawQuery(query): RawQuery,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Ok(slot) = stage.page_slots.clone().try_acquire_owned() else {
        return (
            StatusCode::SERVICE_UNAVAILABLE,
            format!("{MAX_PAGES} stage pages are open already; close some"),
        )
            .into_response();
    };
    upgrade.max_message_size(1024).max_frame_size(1024).read_buffer_size(1024).on_upgrade(
        async move |socket| {
            stage.push(socket, query.is_some_and(|query| query.contains("muted"))).await;
            drop(slot);
        },
    )
}

async fn picture(State(stage): State<Stage>, Path(id): Path<String>) -> Result<Response, StatusCode> {
    let picture = stage.appearance.borrow().pictures.get(&id).cloned().ok_or(StatusCode::NOT_FOUND)?;
    let bytes = match picture.content {
        Content::Shipped(bytes) => Bytes::from_static(bytes),
        Content::File(path) => tokio::fs::read(path).await.map_err(|_| StatusCode::NOT_FOUND)?.into(),
    };
    let headers = [
        (header::CONTENT_TYPE, picture.media_type.as_str()),
        (header::CONTENT_SECURITY_POLICY, PICTURE_POLICY),
        (header::CACHE_CONTROL, "max-age=31536000, immutable"),
    ];
    Ok((headers, bytes).into_response())
}

/// Serves one strip of the screenshot of the web page on air, or its text. No other page is served.
async fn page_part(State(stage): State<Stage>, Path((id, part)): Path<(u64, String)>) -> Response {
    let page =
        stage.on_air.borrow().props.page.as_ref().map(|view| view.page.clone()).filter(|page| page.id == id);
    match page.as_ref().map(|page| (page, part.parse().ok().and_then(|strip: usize| page.strips.get(strip))))
    {
        Some((_, Some(strip))) => ([(header::CONTENT_TYPE, "image/jpeg")], strip.clone()).into_response(),
        Some((page, None)) if part == "text" => axum::Json(&page.blocks).into_response(),
        // A stage may ask a moment after the page has gone.
        _ => StatusCode::NO_CONTENT.into_response(),
    }
}
