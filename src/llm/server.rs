//! A client for any OpenAI-compatible server.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;
use eventsource_stream::Eventsource;
use futures_util::{StreamExt, stream};
use reqwest::{RequestBuilder, Response};
use serde_json::{Map, Value};

use super::dialect::Dialect;
use super::{Deltas, wire};
use crate::domain::{Message, ModelError, ModelTraits, Purpose, Request};
use crate::support::{lock, net, secrets};

/// For a streamed reply, and for a list of models, which can be long on a hosted service.
const MAX_BODY_BYTES: usize = 8 << 20;
/// For a reply that comes all at once. Parsed, JSON takes many times its size.
const MAX_WHOLE_REPLY_BYTES: usize = 1 << 20;
const PROBE_TIMEOUT: Duration = Duration::from_secs(2);
/// How often a server is looked at between turns. A remote one may count or charge for each request.
const LOCAL_WATCH: Duration = Duration::from_secs(5);
const REMOTE_WATCH: Duration = Duration::from_secs(30);
/// Some services refuse a smaller limit.
const WARM_UP_TOKENS: u32 = 16;

pub struct Server {
    http: reqwest::Client,
    base_url: String,
    key_env: Option<String>,
    extra: Map<String, Value>,
    dialect: Mutex<Dialect>,
    /// `None` until the server has been reached.
    traits: Mutex<Option<ModelTraits>>,
    /// Held while the server reads ahead. A request sent meanwhile would land in another slot, with an empty cache.
    reading: tokio::sync::Mutex<()>,
    /// Counts the requests, so that a read-ahead that is still waiting is skipped once a later request comes.
    requests: AtomicU64,
    warming: tokio::sync::Mutex<()>,
    /// It has failed in a way that has nothing to do with the request, so any answer will show that it is back.
    is_down: AtomicBool,
}

impl Server {
    pub fn new(
        base_url: &str,
        model: Option<String>,
        key_env: Option<&str>,
        extra: Map<String, Value>,
    ) -> Result<Self> {
        Ok(Self {
            http: net::client().build()?,
            base_url: base_url.to_owned(),
            key_env: key_env.map(str::to_owned),
            extra,
            dialect: Mutex::new(Dialect::new(model)),
            traits: Mutex::default(),
            reading: Default::default(),
            requests: AtomicU64::new(0),
            warming: Default::default(),
            is_down: AtomicBool::new(false),
        })
    }

    /// The key is looked up for each request, so that a newly pasted key is used at once.
    fn key(&self) -> Option<String> {
        self.key_env.as_deref().and_then(secrets::key)
    }

    pub fn describe(&self) -> String {
        format!("{} at {}", self.dialect().model.as_deref().unwrap_or("the model"), self.base_url)
    }

    pub fn traits(&self) -> Option<ModelTraits> {
        *lock(&self.traits)
    }

    pub fn limit_replies(&self, tokens: u32) {
        self.dialect().limit = tokens;
    }

    /// Raises the token limit for a model that insists on thinking. Returns false if that has been tried already.
    pub fn make_room_for_thoughts(&self) -> bool {
        self.dialect().make_room_for_thoughts()
    }

    pub async fn open(&self, request: &Request) -> Result<Deltas, ModelError> {
        if !request.is_background() {
            self.requests.fetch_add(1, Relaxed);
        }
        // Wait for any read-ahead to finish.
        drop(self.reading.lock().await);
        if let Some(form) = &request.form {
            self.dialect().record_header(form.forgotten);
        }
        let mut response = self.send(request, None).await?;
        if !request.is_background() {
            return Ok(self.read_stream(response));
        }
        let reply = serde_json::from_slice(&self.body(&mut response, MAX_WHOLE_REPLY_BYTES).await?)
            .map_err(|_| self.wrong_address())?;
        Ok(stream::iter(wire::deltas(&reply)).boxed())
    }

    /// Has the server load its model. A turn cannot be relied on for that: Ollama stops loading when the turn times out.
    /// Returns `None` if that is under way already.
    pub async fn warm_up(&self, timeout: Duration) -> Option<Result<(), ModelError>> {
        let _one_at_a_time = self.warming.try_lock().ok()?;
        let request = Request {
            messages: vec![Message::User("Hi".to_owned())],
            purpose: Purpose::BackgroundText,
            ..Request::default()
        };
        let sent = tokio::time::timeout(timeout, self.send(&request, Some(WARM_UP_TOKENS))).await;
        let outcome = sent.unwrap_or(Err(ModelError::TimedOut)).map(drop);
        if outcome.is_err() {
            self.note_outage();
        }
        self.probe().await;
        Some(outcome)
    }

    pub fn note_outage(&self) {
        self.is_down.store(true, Relaxed);
    }

    /// Waits, and then looks at the server. Returns the news if it has gone down, or is back.
    pub async fn watch(&self, timeout: Duration) -> Option<Result<(), ModelError>> {
        tokio::time::sleep(if self.is_on_this_machine() { LOCAL_WATCH } else { REMOTE_WATCH }).await;
        if self.is_down.load(Relaxed) {
            self.warm_up(timeout).await?.ok()?;
            self.is_down.store(false, Relaxed);
            return Some(Ok(()));
        }
        // A busy server may be slow to list its models, so only a refused connection counts.
        let listing =
            self.authorised(self.http.get(format!("{}/models", self.base_url))).timeout(PROBE_TIMEOUT);
        let error = listing.send().await.err().filter(|error| error.is_connect() && !error.is_timeout())?;
        Some(Err(self.unreachable(&error)))
    }

    pub async fn read_ahead(&self, request: Request, timeout: Duration) {
        let number = self.requests.fetch_add(1, Relaxed) + 1;
        let _reading = self.reading.lock().await;
        if self.requests.load(Relaxed) != number {
            return;
        }
        let request = Request { purpose: Purpose::BackgroundText, ..request };
        let _turns_report_failures = tokio::time::timeout(timeout, self.send(&request, Some(1))).await;
    }

    /// Asks the server about its model's size and context. Most hosted services do not say.
    pub async fn probe(&self) {
        let Some(list) = self.get(&format!("{}/models", self.base_url)).await else { return };
        let name = self.dialect().model.clone();
        let models = list["data"].as_array().map(Vec::as_slice).unwrap_or_default();
        let is_ours = |model: &&Value| {
            models.len() == 1 || model["id"].as_str().map(untagged) == name.as_deref().map(untagged)
        };
        let model = models.iter().find(is_ours).unwrap_or_default();
        let root = self.base_url.trim_end_matches("/v1");
        let mut parameters = model["meta"]["n_params"].as_u64();
        let mut context = model["max_model_len"].as_u64().or(model["context_length"].as_u64());
        let llama = model["owned_by"] == "llamacpp";
        if llama {
            let properties = self.get(&format!("{root}/props")).await.unwrap_or_default();
            context = properties["default_generation_settings"]["n_ctx"].as_u64();
        } else if model["owned_by"] == "library" {
            // Ollama silently cuts a prompt that is too long, and reports the context size only for a loaded model.
            let loaded = self.get(&format!("{root}/api/ps")).await.unwrap_or_default();
            let mut loaded = loaded["models"].as_array().into_iter().flatten();
            let loaded = loaded.find(|loaded| loaded["name"] == model["id"]).unwrap_or_default();
            context = loaded["context_length"].as_u64();
            parameters = loaded["details"]["parameter_size"].as_str().and_then(parameters_in);
        }
        self.dialect().llama = llama;
        *lock(&self.traits) = Some(ModelTraits {
            small: parameters.is_some_and(|count| count < ModelTraits::SMALL_PARAMETERS),
            reads_ahead: llama && parameters.is_some() && self.is_on_this_machine(),
            context_tokens: context.filter(|&tokens| tokens > 0).map(|tokens| tokens as usize),
        });
    }

    fn dialect(&self) -> MutexGuard<'_, Dialect> {
        lock(&self.dialect)
    }

    fn is_on_this_machine(&self) -> bool {
        self.base_url.parse().is_ok_and(|url| net::is_loopback(&url))
    }

    fn authorised(&self, request: RequestBuilder) -> RequestBuilder {
        request.bearer_auth(self.key().as_deref().unwrap_or("none"))
    }

    /// `None` if the server cannot be reached, and null if it has no such route.
    async fn get(&self, url: &str) -> Option<Value> {
        let mut response = self.authorised(self.http.get(url)).timeout(PROBE_TIMEOUT).send().await.ok()?;
        let body = self.body(&mut response, MAX_BODY_BYTES).await.ok()?;
        if response.status() == 503 {
            return None;
        }
        Some(serde_json::from_slice(&body).unwrap_or_default())
    }

    /// Sends the request, adjusting the dialect until the server accepts it. The dialect is kept only on success.
    async fn send(&self, request: &Request, reply_tokens: Option<u32>) -> Result<Response, ModelError> {
        let known = self.dialect().clone();
        let mut dialect = known.clone();
        let mut reconnected = false;
        loop {
            let post = self.http.post(format!("{}/chat/completions", self.base_url));
            let body = dialect.body(request, reply_tokens, &self.extra);
            let mut response = match self.authorised(post).json(&body).send().await {
                Ok(response) => response,
                // The server may have closed an idle connection just as it was used again.
                Err(error) if !error.is_connect() && !std::mem::replace(&mut reconnected, true) => continue,
                Err(error) => return Err(self.unreachable(&error)),
            };
            if response.status().is_success() {
                if known.tools && !dialect.tools {
                    tracing::warn!("{} takes no tools, so the host goes without", self.describe());
                }
                if dialect != known {
                    *self.dialect() = dialect;
                }
                return Ok(response);
            }
            let status = response.status().as_u16();
            let mut body =
                String::from_utf8_lossy(&self.body(&mut response, MAX_WHOLE_REPLY_BYTES).await?).into_owned();
            if let Some(key) = &self.key() {
                body = body.replace(key, "…");
            }
            let reason = match wire::failure(Some(status), &body) {
                ModelError::Other(reason) => reason,
                // Some servers count the room for the reply against their context.
                _ if dialect.give_up_room_for_thoughts() => continue,
                other => return Err(other),
            };
            let (body, has_a_picture) = (body.to_lowercase(), request.picture.is_some());
            if let Some(objection) = wire::objection_to_a_picture(status, &body).filter(|_| has_a_picture) {
                return Err(objection);
            }
            match self.adapt(&dialect, request, status, &body).await {
                Some(adapted) => dialect = adapted,
                // Some servers refuse a picture without naming it.
                None if has_a_picture && matches!(status, 400 | 415 | 422) => {
                    return Err(ModelError::NoPictures);
                }
                None => return Err(self.refusal(status, &reason)),
            }
        }
    }

    async fn adapt(&self, dialect: &Dialect, request: &Request, status: u16, body: &str) -> Option<Dialect> {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| body.contains(phrase));
        if dialect.model.is_none() && says(&["not found", "not exist", "invalid model", "no model"]) {
            let mut named = dialect.clone();
            named.model = Some(self.first_model().await?);
            return Some(named);
        }
        // llama-server answers 500 when its chat template objects, and OpenRouter 404 when no provider takes tools.
        let objects_to_the_form = matches!(status, 400 | 422)
            || (matches!(status, 404 | 500) && says(&["support", "jinja", "template"]));
        if objects_to_the_form { dialect.after_refusal(request, body) } else { None }
    }

    /// The first chat model that a local server lists. A remote server's first could be its most expensive.
    async fn first_model(&self) -> Option<String> {
        if !self.is_on_this_machine() {
            return None;
        }
        let list = self.get(&format!("{}/models", self.base_url)).await?;
        let mut names = list["data"].as_array()?.iter().filter_map(|model| model["id"].as_str());
        names.find(|name| !name.contains("embed")).map(str::to_owned)
    }

    async fn body(&self, response: &mut Response, max_bytes: usize) -> Result<Vec<u8>, ModelError> {
        let body = net::body(response, max_bytes).await.map_err(|error| self.unreachable(&error))?;
        body.ok_or_else(|| ModelError::Other(format!("{} sent over {} MiB", self.base_url, max_bytes >> 20)))
    }

    fn read_stream(&self, response: Response) -> Deltas {
        let failed = |why: &str| vec![Err(ModelError::Other(why.to_owned()))];
        let mut room = MAX_BODY_BYTES;
        let bytes = response.bytes_stream().map(move |bytes| {
            let bytes = bytes.map_err(|_| "the connection broke in mid-reply")?;
            room = room.checked_sub(bytes.len()).ok_or("the reply does not end")?;
            Ok::<_, &str>(bytes)
        });
        let events = bytes.eventsource().take_while(|event| {
            std::future::ready(!event.as_ref().is_ok_and(|event| event.data.trim() == "[DONE]"))
        });
        let deltas = events.flat_map(move |event| {
            stream::iter(match event {
                Ok(event) if event.data.trim().is_empty() => Vec::new(),
                // One garbled chunk would leave a hole in the sentence, so the reply ends there.
                Ok(event) => serde_json::from_str(&event.data).map_or_else(
                    |_| failed("the server sent a chunk that is not JSON"),
                    |chunk| wire::deltas(&chunk),
                ),
                Err(eventsource_stream::EventStreamError::Transport(why)) => failed(why),
                Err(_) => failed("the server sent a chunk that is not text"),
            })
        });
        // A web page or a plain JSON reply holds no events. That is an error, and not the model choosing silence.
        let nothing = self.wrong_address();
        let checked = stream::once(deltas.boxed().into_future())
            .flat_map(move |(first, rest)| stream::iter([first.unwrap_or(Err(nothing.clone()))]).chain(rest));
        checked.boxed()
    }

    fn wrong_address(&self) -> ModelError {
        ModelError::Other(format!(
            "{} sent no stream; check llm.base_url, which usually ends in /v1",
            self.base_url
        ))
    }

    fn unreachable(&self, error: &reqwest::Error) -> ModelError {
        // Forget the traits, since the server may come back with another model.
        *lock(&self.traits) = None;
        self.note_outage();
        ModelError::Other(format!(
            "cannot reach {} ({}); start the server, or correct its base_url",
            self.base_url,
            net::root_cause(error)
        ))
    }

    fn refusal(&self, status: u16, reason: &str) -> ModelError {
        if matches!(status, 401 | 403 | 429 | 500..) {
            self.note_outage();
        }
        let remedy = match (status, &self.key_env) {
            (401 | 403, Some(variable)) => {
                format!("; paste a valid key in the set-up page, or put it in {variable}")
            }
            (401 | 403, None) => "; name the variable that holds its key in api_key_env".to_owned(),
            (404, _) => "; check the model's name, and that base_url ends in /v1".to_owned(),
            (429, _) => "; check your plan's limits, raise pacing.pause_s, or set [llm.fallback]".to_owned(),
            (500.., _) => "; restart the server or read its log, or set [llm.fallback]".to_owned(),
            (400 | 422, _) if !self.extra.is_empty() => "; check [llm.extra]".to_owned(),
            _ => String::new(),
        };
        ModelError::Other(format!("{} refused the request ({status}): {reason}{remedy}", self.base_url))
    }
}

/// Ollama lists "llama3.2" as "llama3.2:latest".
fn untagged(model: &str) -> &str {
    model.trim_end_matches(":latest")
}

/// Reads a size as Ollama gives it: "1.7B" or "134.52M".
fn parameters_in(size: &str) -> Option<u64> {
    let (number, unit) = size.strip_suffix('B').zip(Some(1e9)).or(size.strip_suffix('M').zip(Some(1e6)))?;
    Some((number.parse::<f64>().ok()? * unit) as u64)
}
