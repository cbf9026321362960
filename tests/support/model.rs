//! An OpenAI-compatible server that answers from a script.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::time::{Duration, SystemTime};

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use super::{Shared, serve};

#[derive(Clone)]
pub enum Answer {
    /// Streamed a word or a mark at a time, this far apart.
    Text(String, Duration),
    /// These chunks as they are, with no `[DONE]`.
    Chunks(Vec<Value>),
    Status(u16, Value),
    Hang,
    /// Nothing for this long, then that answer.
    After(Duration, Box<Answer>),
    /// The connection breaks in mid-reply.
    Dies,
}

pub fn says(text: &str) -> Answer {
    Answer::Text(text.to_owned(), Duration::ZERO)
}

pub fn calls(tool: &str, arguments: Value) -> Answer {
    let function =
        json!({ "name": tool, "arguments": arguments.as_str().map_or(arguments.to_string(), str::to_owned) });
    let call = delta(json!({ "tool_calls": [{ "index": 0, "id": "call", "function": function }] }));
    Answer::Chunks(vec![
        call,
        json!({ "choices": [{ "index": 0, "delta": {}, "finish_reason": "tool_calls" }] }),
    ])
}

/// The names of the tools that a request offers.
pub fn offered(request: &Value) -> Vec<String> {
    request["tools"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|tool| tool["function"]["name"].as_str().unwrap().to_owned())
        .collect()
}

/// What a request's last tool gave.
pub fn last_result(request: &Value) -> String {
    let last = request["messages"].as_array().unwrap().iter().rfind(|message| message["role"] == "tool");
    last.and_then(|message| message["content"].as_str()).unwrap_or_default().to_owned()
}

pub fn delta(delta: Value) -> Value {
    json!({ "choices": [{ "index": 0, "delta": delta }] })
}

/// Words and marks, each with the space before it, as a model's tokens come.
pub fn tokens(text: &str) -> Vec<String> {
    regex::Regex::new(r"\s*(?:[\w']+|\S)")
        .unwrap()
        .find_iter(text)
        .map(|token| token.as_str().to_owned())
        .collect()
}

#[derive(Clone)]
pub struct Model {
    pub url: String,
    pub requests: Shared<Vec<Value>>,
    pub keys: Shared<Vec<String>>,
    /// When each reply's first word after the header was sent.
    pub first_words: Shared<Vec<SystemTime>>,
}

impl Model {
    /// Gives these answers to the speaking turns, in order, then stays silent.
    pub fn scripted(answers: impl IntoIterator<Item = Answer>) -> Self {
        let mut answers: VecDeque<Answer> = answers.into_iter().collect();
        Self::with(move |request| {
            let speaking = request["stream"] == true;
            speaking.then(|| answers.pop_front()).flatten().unwrap_or_else(|| says("[silent]"))
        })
    }

    /// Answers the first line of each prompt, never twice alike.
    pub fn talkative() -> Self {
        let mut count = 0;
        Self::with(move |request| {
            count += usize::from(request["stream"] == true);
            let to = if numbered_lines(request).is_empty() { "all" } else { "1" };
            says(&format!("[to: {to} | attitude: calm] Reply {count}."))
        })
    }

    pub fn with(answer: impl FnMut(&Value) -> Answer + Send + 'static) -> Self {
        let mut model = Self {
            url: String::new(),
            requests: Shared::default(),
            keys: Shared::default(),
            first_words: Shared::default(),
        };
        let (seen, answer) = (model.clone(), Shared::new(answer.into()));
        let complete = move |headers: HeaderMap, Json(request): Json<Value>| {
            let answer = answer.lock().unwrap()(&request);
            let streamed = request["stream"] == true;
            seen.keys
                .lock()
                .unwrap()
                .extend(headers.get("authorization").map(|key| key.to_str().unwrap().to_owned()));
            seen.requests.lock().unwrap().push(request);
            respond(answer, streamed, seen.first_words.clone())
        };
        model.url = format!(
            "http://127.0.0.1:{}/v1",
            serve(Router::new().route("/v1/chat/completions", post(complete)).route(
                "/v1/models",
                get(Json(json!({ "data": [{ "id": "tiny", "owned_by": "llamacpp" }] })))
            ))
        );
        model
    }

    /// The requests of speaking turns.
    pub fn turns(&self) -> Vec<Value> {
        self.requests.lock().unwrap().iter().filter(|request| request["stream"] == true).cloned().collect()
    }
}

pub fn is_warm_up(request: &Value) -> bool {
    prompt(request) == "Hi"
}

/// All the text of a request.
pub fn prompt(request: &Value) -> String {
    request["messages"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|message| message["content"].as_str())
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn numbered_lines(request: &Value) -> Vec<String> {
    prompt(request).lines().filter(|line| line.starts_with('#')).map(str::to_owned).collect()
}

async fn respond(answer: Answer, streamed: bool, first_words: Shared<Vec<SystemTime>>) -> Response {
    let event = |data: &dyn std::fmt::Display| Ok::<_, Infallible>(format!("data: {data}\n\n"));
    let events = match answer {
        Answer::After(wait, answer) => {
            tokio::time::sleep(wait).await;
            return Box::pin(respond(*answer, streamed, first_words)).await;
        }
        Answer::Hang => std::future::pending().await,
        Answer::Dies => {
            let start = stream::iter([
                event(&delta(json!({ "content": "[to: 1] Wel" }))).map_err(std::io::Error::other)
            ]);
            let end = stream::once(async {
                tokio::task::yield_now().await;
                Err(std::io::Error::other("killed"))
            });
            return ([("content-type", "text/event-stream")], Body::from_stream(start.chain(end)))
                .into_response();
        }
        Answer::Status(status, body) => {
            return (StatusCode::from_u16(status).unwrap(), Json(body)).into_response();
        }
        Answer::Text(text, _) if !streamed => {
            return Json(json!({ "choices": [{ "message": { "role": "assistant", "content": text } }] }))
                .into_response();
        }
        Answer::Chunks(chunks) => stream::iter([Ok(": keep-alive\n\n".to_owned())])
            .chain(stream::iter(chunks).map(move |chunk| event(&chunk)))
            .boxed(),
        Answer::Text(text, spacing) => {
            let (header, body) = text.split_at(text.find(']').map_or(0, |end| end + 1));
            let started = tokio::time::Instant::now();
            let pieces: Vec<String> = [header.to_owned()].into_iter().chain(tokens(body)).collect();
            let paced = stream::iter((0..).zip(pieces)).then(move |(at, piece)| {
                let first_words = first_words.clone();
                async move {
                    tokio::time::sleep_until(started + spacing * at).await;
                    first_words.lock().unwrap().extend((at == 1).then(SystemTime::now));
                    event(&delta(json!({ "content": piece })))
                }
            });
            paced.chain(stream::iter([event(&"[DONE]")])).boxed()
        }
    };
    ([("content-type", "text/event-stream")], Body::from_stream(events)).into_response()
}
