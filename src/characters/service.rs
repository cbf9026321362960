//! Serves one character over HTTP, at `POST /message`.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use futures_util::future::BoxFuture;
use serde_json::Value;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::{MAX_MESSAGE_CHARS, Reply, client};
use crate::domain::ModelError;
use crate::support::web::{refusal, without_bom};

/// Shorter than the client's timeout, so that the character's own error arrives first.
const REPLY_TIMEOUT: Duration = client::TIMEOUT.saturating_sub(Duration::from_secs(5));
const MAX_BODY_BYTES: usize = 64 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(4);
/// Enough for a classroom.
const MAX_WAITING: usize = 32;

/// Produces the character's reply to a message.
pub type Replier = Arc<dyn Fn(String) -> BoxFuture<'static, Result<String, ModelError>> + Send + Sync>;

pub fn routes(name: String, replier: Replier) -> Router {
    let slots = Arc::new(Semaphore::new(MAX_WAITING));
    let answer = move |headers: HeaderMap, body: Body| {
        let name = name.clone();
        let replier = replier.clone();
        let slots = slots.clone();
        async move {
            if headers.contains_key("origin") {
                return refusal(
                    StatusCode::FORBIDDEN,
                    "a web page may not call a character; call it from a program",
                );
            }
            let message = match read(body).await {
                Ok(message) => message,
                Err((status, why)) => return refusal(status, why),
            };
            let Ok(_slot) = slots.try_acquire() else {
                return refusal(
                    StatusCode::TOO_MANY_REQUESTS,
                    format!("{MAX_WAITING} messages are waiting; try again shortly"),
                );
            };
            match timeout(REPLY_TIMEOUT, replier(message)).await.unwrap_or(Err(ModelError::TimedOut)) {
                Ok(reply) => Json(Reply { personnage: name, reply }).into_response(),
                Err(error) => {
                    tracing::warn!("{error}");
                    refusal(
                        if error == ModelError::TimedOut {
                            StatusCode::GATEWAY_TIMEOUT
                        } else {
                            StatusCode::BAD_GATEWAY
                        },
                        error,
                    )
                }
            }
        }
    };
    let usage = "POST /message with {\"message\": \"…\"}";
    Router::new()
        .route(
            "/message",
            post(answer).fallback(async move || refusal(StatusCode::METHOD_NOT_ALLOWED, usage)),
        )
        .fallback(async move || refusal(StatusCode::NOT_FOUND, usage))
}

async fn read(body: Body) -> Result<String, (StatusCode, String)> {
    let too_long = || {
        (
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("a message may have {MAX_MESSAGE_CHARS} characters; shorten it"),
        )
    };
    let bad = |why: &str| (StatusCode::BAD_REQUEST, why.to_owned());
    let bytes = timeout(BODY_TIMEOUT, axum::body::to_bytes(body, MAX_BODY_BYTES))
        .await
        .map_err(|_| bad("the body did not arrive"))?
        .map_err(|_| too_long())?;
    let body: Value = serde_json::from_slice(without_bom(&bytes))
        .map_err(|_| bad("the body is not JSON; send {\"message\": \"…\"} in UTF-8"))?;
    let message = body["message"].as_str().ok_or_else(|| bad("`message` is missing, or is not text"))?.trim();
    match message.chars().count() {
        0 => Err(bad("`message` is empty; say what has just happened")),
        1..=MAX_MESSAGE_CHARS => Ok(message.to_owned()),
        _ => Err(too_long()),
    }
}
