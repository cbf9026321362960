//! The chat-completions JSON. Replies are read leniently: every server bends the format somewhere.

use base64::prelude::*;
use serde_json::{Value, json};

use super::Delta;
use super::calls::CallFragment;
use crate::domain::text::one_line;
use crate::domain::{Message, ModelError, Screenshot, ToolCall, ToolSpec};

pub fn message(message: &Message) -> Value {
    match message {
        Message::System(text) => json!({ "role": "system", "content": text }),
        Message::User(text) => json!({ "role": "user", "content": text }),
        Message::Assistant { text, calls } if calls.is_empty() => {
            json!({ "role": "assistant", "content": text })
        }
        Message::Assistant { text, calls } => {
            let mut wire = json!({ "role": "assistant", "content": text, "tool_calls": calls.iter().map(call).collect::<Value>() });
            for (field, reasoning) in calls.iter().flat_map(|call| &call.reasoning) {
                wire[field] = reasoning.clone();
            }
            wire
        }
        Message::Tool { call_id, text } => {
            json!({ "role": "tool", "tool_call_id": call_id, "content": text })
        }
    }
}

pub fn data_address(picture: &Screenshot) -> String {
    format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(&picture.0))
}

/// Puts the picture in the last user message.
pub fn attach(picture: &Screenshot, messages: &mut [Value]) {
    if let Some(last) = messages.iter_mut().rfind(|message| message["role"] == "user") {
        last["content"] = json!([
            { "type": "image_url", "image_url": { "url": data_address(picture) } },
            { "type": "text", "text": last["content"] },
        ]);
    }
}

/// What an error's body, in lower case, holds against a picture. llama-server refuses one with status 500.
pub fn objection_to_a_picture(status: u16, body: &str) -> Option<ModelError> {
    let says = |words: &[&str]| words.iter().any(|word| body.contains(word));
    let refuses_all = (says(&["image", "vision", "multimodal", "multi-modal", "mmproj"])
        && says(&["support", "not a ", "unknown", "missing"]))
        || says(&["must be a string", "expected a string"]);
    match status {
        400 | 403 | 422 if says(&["policy", "safety", "filter", "moderation"]) => {
            Some(ModelError::NotThisPicture)
        }
        400 | 404 | 415 | 422 | 500 | 501 if refuses_all => Some(ModelError::NoPictures),
        _ => None,
    }
}

/// For a model that knows no system role: its text opens the first user message instead.
pub fn without_system(messages: &[Message]) -> Vec<Message> {
    match messages {
        [Message::System(system), Message::User(first), rest @ ..] => {
            [&[Message::User(format!("{system}\n\n{first}"))], rest].concat()
        }
        _ => messages.to_vec(),
    }
}

fn call(call: &ToolCall) -> Value {
    // Servers parse the arguments that are sent back, and refuse the whole request over broken ones.
    let arguments =
        if serde_json::from_str::<Value>(&call.arguments).is_ok() { call.arguments.as_str() } else { "{}" };
    let mut wire = json!({ "id": call.id, "type": "function", "function": { "name": call.name, "arguments": arguments } });
    if let Some(echo) = &call.echo {
        wire["extra_content"] = echo.clone();
    }
    wire
}

pub fn tool(tool: &ToolSpec) -> Value {
    json!({ "type": "function", "function": { "name": tool.name, "description": tool.description, "parameters": tool.parameters } })
}

/// Arguments should be a string of JSON, and are sometimes the JSON itself.
pub fn arguments_text(arguments: &Value) -> String {
    match arguments {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

pub fn deltas(chunk: &Value) -> Vec<Result<Delta, ModelError>> {
    let choice = &chunk["choices"][0];
    if !chunk["error"].is_null() || choice["finish_reason"] == "error" {
        // The status line said 200 before the failure, so the body's own code is all there is.
        let status = chunk["error"]["code"].as_u64().and_then(|code| u16::try_from(code).ok());
        return vec![Err(failure(status, &chunk.to_string()))];
    }
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let delta = choice.get("delta").unwrap_or(&choice["message"]);
    let mut deltas = vec![Delta::Alive];
    for field in ["reasoning_content", "reasoning", "reasoning_details"] {
        if delta[field].is_string() || delta[field].is_array() {
            deltas.push(Delta::Reasoning(Some(field), delta[field].clone()));
        }
    }
    match &delta["content"] {
        Value::Array(parts) => deltas.extend(parts.iter().map(|part| match part["type"].as_str() {
            Some("text" | "output_text") => Delta::Text(text(&part["text"])),
            _ => Delta::Reasoning(None, part.clone()),
        })),
        content => deltas.push(Delta::Text(text(content))),
    }
    deltas.extend(delta["tool_calls"].as_array().into_iter().flatten().map(|call| {
        Delta::Call(CallFragment {
            index: call["index"].as_u64(),
            id: text(&call["id"]),
            name: text(&call["function"]["name"]),
            arguments: arguments_text(&call["function"]["arguments"]),
            echo: call.get("extra_content").cloned(),
        })
    }));
    if choice["finish_reason"] == "length" {
        deltas.push(Delta::Truncated);
    }
    let usage = &chunk["usage"];
    let sum = || Some(usage["prompt_tokens"].as_u64()?.saturating_add(usage["completion_tokens"].as_u64()?));
    if let Some(tokens) = usage["total_tokens"].as_u64().or_else(sum)
        && tokens > 0
    {
        deltas.push(Delta::Usage(tokens));
    }
    deltas.into_iter().map(Ok).collect()
}

/// Tells a prompt that is too long from other failures. The wording alone is not enough: a rate limit also says "too
/// many tokens", and a gateway "too long".
pub fn failure(status: Option<u16>, body: &str) -> ModelError {
    const NAMES_THE_CONTEXT: [&str; 6] = [
        "context length",
        "context_length",
        "context size",
        "context window",
        "exceed_context",
        "maximum context",
    ];
    const TOO_MUCH: [&str; 3] = ["too long", "too many tokens", "input token count"];
    const ABOUT_TIME: [&str; 5] = ["per minute", "per day", "rate limit", "took too long", "quota"];
    let lower = body.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
    let blames_the_request = matches!(status, None | Some(400 | 422));
    if status == Some(413)
        || says(&NAMES_THE_CONTEXT)
        || (blames_the_request && says(&TOO_MUCH) && !says(&ABOUT_TIME))
    {
        ModelError::TooLong
    } else {
        ModelError::Other(one_line(&reason(body), 300))
    }
}

/// The words of an error body, in any of the shapes that servers give it.
fn reason(body: &str) -> String {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let json = json.get(0).unwrap_or(&json);
    let message = [&json["error"]["message"], &json["error"], &json["message"], &json["detail"]]
        .into_iter()
        .find_map(Value::as_str)
        .unwrap_or(body);
    // OpenRouter says only "Provider returned error", and passes the provider's own body on beside it.
    match json["error"]["metadata"]["raw"].as_str() {
        Some(raw) => format!("{message}: {}", reason(raw)),
        None => message.to_owned(),
    }
}
