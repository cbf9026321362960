//! The daemon's HTTP side: the control room, the set-up page, their API, and monitoring.

mod access;
mod api;
mod calls;
mod guide_calls;

use std::io::ErrorKind;
use std::sync::Arc;

use anyhow::Result;
use axum::extract::Path;
use axum::response::{Html, Redirect};
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use include_dir::{Dir, include_dir};
use tokio::net::TcpListener;

pub use self::access::{Access, Addresses, Endpoint};
pub use self::calls::{Answer, Call, Handler, MemoryCall, Script, ShowCall};
pub use self::guide_calls::{GuideCall, ModelChoice, Secret, Upload, VoiceChoice};
use crate::config::UsageError;
use crate::support::web;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/control/web");

pub async fn bind(address: &str) -> Result<TcpListener, UsageError> {
    TcpListener::bind(address).await.map_err(|error| {
        UsageError(match error.kind() {
            ErrorKind::AddrInUse => {
                format!("the port of {address} is taken; stop what uses it, or set server.listen to another")
            }
            _ => format!(
                "cannot listen on {address} ({error}); set server.listen to an address of this machine"
            ),
        })
    })
}

/// `others` are served behind the same checks of host, origin and token.
pub async fn serve(
    listener: TcpListener,
    access: Access,
    handler: Arc<dyn Handler>,
    others: Router,
    first_page: &'static str,
) -> Result<()> {
    let page = Html(include_str!("web/control.html"));
    let routes = Router::new()
        .route("/", get(Redirect::temporary(first_page)))
        .route("/control", get(page))
        .route("/control/", get(page))
        .route("/control/{*file}", get(async |Path(name): Path<String>| web::file(&FILES, &name)))
        .route("/setup", get(Html(include_str!("web/setup/setup.html"))))
        .merge(api::routes(handler))
        .merge(others)
        .layer(middleware::from_fn_with_state(access, access::guard));
    Ok(axum::serve(listener.tap_io(|socket| drop(socket.set_nodelay(true))), routes).await?)
}
