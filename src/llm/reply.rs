//! Reads one reply from a model: its text as it comes, its calls at the end, and what it cost.

use std::time::Duration;

use futures_util::StreamExt;
use serde_json::Value;
use tokio::time::{Instant, timeout_at};

use super::calls::{Calls, Reasoning};
use super::ledger::{Bill, Ledger};
use super::text_calls::TextCalls;
use super::{Backend, Delta};
use crate::domain::text::after_reasoning;
use crate::domain::{ModelError, Request, ToolCall, estimate_tokens};

/// How long a reply may keep us waiting.
#[derive(Clone, Copy)]
pub struct Timeouts {
    pub each_chunk: Duration,
    pub in_all: Duration,
}

pub struct Reply {
    pub calls: Vec<ToolCall>,
    pub thought: bool,
    /// Whether it reached its length limit before saying or calling anything.
    pub ran_out: bool,
}

pub async fn read(
    backend: &Backend,
    request: &Request,
    timeouts: Timeouts,
    ledger: Option<&Ledger>,
    say: &mut (dyn FnMut(String) + Send),
) -> Result<Reply, ModelError> {
    let give_up = Instant::now() + timeouts.in_all;
    let deadline = || give_up.min(Instant::now() + timeouts.each_chunk);
    let mut bill = Bill::new(ledger, request.tokens());
    let opened = timeout_at(deadline(), backend.open(request)).await.map_err(|_| ModelError::TimedOut)?;
    let mut deltas = opened.inspect_err(|_| bill.settle(0))?;
    let mut text_calls = TextCalls::new(request.all_tools.iter().map(|tool| tool.name.as_str()));
    let mut calls = Calls::default();
    let mut reasoning = Reasoning::default();
    let mut written = String::new();
    let mut thought = false;
    let mut truncated = false;
    let mut say = |text: String| {
        if !text.is_empty() {
            written.push_str(&text);
            say(text);
        }
    };
    while let Some(delta) = timeout_at(deadline(), deltas.next()).await.map_err(|_| ModelError::TimedOut)? {
        match delta? {
            _ if Instant::now() > give_up => return Err(ModelError::TimedOut),
            Delta::Text(text) => {
                bill.add(estimate_tokens(&text));
                say(text_calls.push(&text));
            }
            Delta::Reasoning(field, part) => {
                bill.add(estimate_tokens(part.as_str().unwrap_or_default()));
                thought |= part != "" && part != Value::Array(Vec::new());
                if let Some(field) = field {
                    reasoning.push(field, part);
                }
            }
            Delta::Call(fragment) => calls.push(fragment)?,
            Delta::Truncated => truncated = true,
            Delta::Usage(tokens) => bill.settle(tokens),
            Delta::Alive => {}
        }
    }
    let (rest, written_calls) = text_calls.finish();
    say(rest);
    // The calls of a reply that was cut short may be incomplete.
    let mut calls = if truncated { Vec::new() } else { calls.finish(written_calls) };
    if let Some(first) = calls.first_mut() {
        first.reasoning = reasoning.0;
    }
    let said = after_reasoning(&written);
    // A model that is told not to think may still write an empty pair of marks.
    thought |= written.len() - said.len() > "<think>\n\n</think>".len();
    Ok(Reply { calls, thought, ran_out: truncated && said.trim().is_empty() })
}
