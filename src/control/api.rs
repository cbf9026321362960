//! From HTTP to calls, and back.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::time::timeout;
use tokio_util::io::ReaderStream;

use super::guide_calls::UPLOADS;
use super::{Answer, Call, Handler};
use crate::support::web::{refusal, without_bom};

/// Room for a persona file at its own limit, with JSON's escapes.
const MAX_BODY_BYTES: usize = 128 * 1024;
const MAX_WAV_BYTES: usize = 3 << 20;
/// Room for a salon's replay at its own limit, in base64.
const MAX_FILE_BYTES: usize = 44 << 20;
/// Room for a VRM file or a card at its own limit, in base64.
const MAX_UPLOAD_BYTES: usize = 135 << 20;
const BODY_PATIENCE: Duration = Duration::from_secs(10);
const UPLOAD_PATIENCE: Duration = Duration::from_secs(120);
const LOOP_PATIENCE: Duration = Duration::from_secs(2);

pub fn routes(handler: Arc<dyn Handler>) -> Router {
    Router::new()
        .route("/api/{*name}", any(call))
        .route("/metrics", get(async |State(handler)| monitored(handler, |text| text).await))
        .route("/healthz", get(async |State(handler)| monitored(handler, |_| "ok\n".to_owned()).await))
        .with_state(handler)
}

async fn monitored(handler: Arc<dyn Handler>, body: fn(String) -> String) -> Response {
    match timeout(LOOP_PATIENCE, handler.metrics()).await {
        Ok(Some(text)) => {
            ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], body(text)).into_response()
        }
        _ => refusal(StatusCode::SERVICE_UNAVAILABLE, "the show's loop does not answer"),
    }
}

async fn call(
    State(handler): State<Arc<dyn Handler>>,
    Path(name): Path<String>,
    method: Method,
    body: Body,
) -> Response {
    let limit = match name.as_str() {
        "hear" => MAX_WAV_BYTES,
        "salon/import" | "salon/voice" | "salon/lesson" => MAX_FILE_BYTES,
        name if UPLOADS.contains(&name) => MAX_UPLOAD_BYTES,
        _ => MAX_BODY_BYTES,
    };
    let patience = if limit == MAX_UPLOAD_BYTES { UPLOAD_PATIENCE } else { BODY_PATIENCE };
    let Ok(Ok(bytes)) = timeout(patience, axum::body::to_bytes(body, limit)).await else {
        return refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("a body must be at most {} KiB, and come at once", limit / 1024),
        );
    };
    if name == "hear" {
        return answer(handler, Call::Hear(bytes.to_vec())).await;
    }
    let bytes = without_bom(&bytes).trim_ascii();
    let fields = if bytes.is_empty() { Ok(json!({})) } else { serde_json::from_slice::<Value>(bytes) };
    // Serde reads a nested enum from nested objects, so `show/start` becomes `{"show": {"start": fields}}`.
    let nested = |fields| name.rsplit('/').fold(fields, |inner, part| json!({ part: inner }));
    // Only the message of serde's error tells an unknown call from a wrong field.
    let is_unknown_call = |error: &serde_json::Error| {
        name.split('/').any(|part| error.to_string().starts_with(&format!("unknown variant `{part}`")))
    };
    let call = match fields.and_then(|fields| serde_json::from_value::<Call>(nested(fields))) {
        Ok(call) => call,
        Err(error) if is_unknown_call(&error) => {
            return refusal(StatusCode::NOT_FOUND, error.to_string().replace("variant", "call"));
        }
        Err(error) => {
            return refusal(
                StatusCode::BAD_REQUEST,
                format!("POST a JSON object with this call's fields: {error}"),
            );
        }
    };
    if method != Method::POST && !(method == Method::GET && (call.only_reads() || call.fits_a_key())) {
        return refusal(StatusCode::METHOD_NOT_ALLOWED, "send this call as a POST");
    }
    answer(handler, call).await
}

async fn answer(handler: Arc<dyn Handler>, call: Call) -> Response {
    // The call runs in its own task, so that a client that disconnects cannot cancel it halfway.
    match tokio::spawn(async move { handler.call(call).await }).await {
        Ok(Ok(Answer::Done)) => Json(json!({ "ok": true })).into_response(),
        Ok(Ok(Answer::Json(value))) => Json(value).into_response(),
        Ok(Ok(Answer::File(media_type, file))) => {
            let body = Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(file)));
            ([(header::CONTENT_TYPE, media_type)], body).into_response()
        }
        Ok(Ok(Answer::Wav(bytes))) => ([(header::CONTENT_TYPE, "audio/wav")], bytes).into_response(),
        Ok(Ok(Answer::Html(page))) => axum::response::Html(page).into_response(),
        Ok(Err(why)) => refusal(StatusCode::UNPROCESSABLE_ENTITY, format!("{why:#}").replace('\n', " ")),
        Err(crash) => refusal(StatusCode::INTERNAL_SERVER_ERROR, crash),
    }
}
