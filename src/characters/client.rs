//! Sends a message to a character's HTTP service, and checks that the answer is a valid `Reply`.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};

use super::Reply;
use crate::domain::text::one_line;
use crate::support::{net, web};

pub const TIMEOUT: Duration = Duration::from_secs(45);
const MAX_BYTES: usize = 64 * 1024;

pub async fn ask(service: &str, message: &str) -> Result<Reply> {
    call(service, message).await.with_context(|| service.to_owned())
}

async fn call(service: &str, message: &str) -> Result<Reply> {
    let failed = |error: reqwest::Error| {
        if error.is_timeout() {
            anyhow!("no answer within {} s", TIMEOUT.as_secs())
        } else {
            anyhow!(
                "it cannot be reached ({}); start it, or correct its address",
                net::root_cause(&error.without_url())
            )
        }
    };
    let client =
        net::client().no_proxy().timeout(TIMEOUT).redirect(reqwest::redirect::Policy::none()).build()?;
    let url = format!("{}/message", service.trim_end_matches('/').trim_end_matches("/message"));
    let mut response = client.post(url).json(&json!({ "message": message })).send().await.map_err(failed)?;
    let bytes = net::body(&mut response, MAX_BYTES).await.map_err(failed)?;
    let bytes = bytes.with_context(|| format!("its answer is larger than {} KiB", MAX_BYTES / 1024))?;
    let body: Value = serde_json::from_slice(web::without_bom(&bytes)).unwrap_or_default();
    let text = |field: &str, max_chars| one_line(body[field].as_str().unwrap_or_default(), max_chars);
    ensure!(response.status().is_success(), "HTTP {} {}", response.status().as_u16(), text("error", 300));
    let reply = Reply { personnage: text("personnage", 80), reply: text("reply", MAX_BYTES) };
    ensure!(
        !reply.personnage.is_empty() && !reply.reply.is_empty(),
        "its answer breaks the contract; it must be JSON with the texts `personnage` and `reply`, neither empty"
    );
    Ok(reply)
}
