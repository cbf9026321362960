//! What one server has turned out to accept, and how to write a request's body for it.
//! When the server refuses a field, the dialect is adjusted once, and the request is sent again.

use serde_json::{Map, Value, json};

use super::{grammar, wire};
use crate::domain::Request;

/// Plenty for a speech, which the director stops well before.
const REPLY_TOKENS: u32 = 1024;
/// Thoughts count against the limit, so a model that cannot be kept from thinking needs more.
const THINKING_TOKENS: u32 = 8192;
/// The score for one forgotten header. A score above this means two were forgotten within a few requests.
const FORGOTTEN_HEADER_SCORE: u32 = 4;
/// How many requests are then constrained by a grammar.
const GRAMMAR_REQUESTS: u32 = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct Dialect {
    pub model: Option<String>,
    pub tools: bool,
    /// Whether it is llama-server, which takes a grammar, and a chat template option that turns thinking off.
    pub llama: bool,
    limit_key: &'static str,
    /// The most tokens that a reply may have.
    pub limit: u32,
    made_room: bool,
    usage: bool,
    temperature: bool,
    system_role: bool,
    /// The least `reasoning_effort` that it takes. `None` if it refuses the field.
    effort: Option<&'static str>,
    /// A score that rises with each forgotten header, and falls by one with each other request.
    header_score: u32,
}

impl Dialect {
    pub fn new(model: Option<String>) -> Self {
        Self {
            model,
            tools: true,
            llama: false,
            limit_key: "max_tokens",
            limit: REPLY_TOKENS,
            made_room: false,
            usage: true,
            temperature: true,
            system_role: true,
            effort: Some("none"),
            header_score: 0,
        }
    }

    pub fn record_header(&mut self, forgot_header: bool) {
        self.header_score = match (forgot_header, self.header_score) {
            (false, header_score) => header_score.saturating_sub(1),
            (true, 0) => FORGOTTEN_HEADER_SCORE,
            (true, _) => FORGOTTEN_HEADER_SCORE + GRAMMAR_REQUESTS,
        };
    }

    /// Raises the token limit for a model that insists on thinking. Returns false if that has been tried already.
    pub fn make_room_for_thoughts(&mut self) -> bool {
        let is_untried = !std::mem::replace(&mut self.made_room, true);
        if is_untried {
            self.limit = THINKING_TOKENS;
        }
        is_untried
    }

    /// Restores the usual token limit. Returns false if it had not been raised.
    pub fn give_up_room_for_thoughts(&mut self) -> bool {
        std::mem::replace(&mut self.limit, REPLY_TOKENS) > REPLY_TOKENS
    }

    /// The dialect to try after a refusal, or `None` if nothing is left to try. `reason` must be in lower case.
    pub fn after_refusal(&self, request: &Request, reason: &str) -> Option<Self> {
        let says = |words: &[&str]| words.iter().any(|word| reason.contains(word));
        let unsupported =
            says(&["support", "requires", "unknown", "unrecognized", "not allowed", "not permitted"]);
        let mut next = self.clone();
        if self.effort.is_some()
            && says(&["reasoning_effort", "reasoning effort", "reasoningeffort", "think value"])
        {
            // A model that must think lists the efforts that it takes.
            let listed = ["minimal", "low"]
                .into_iter()
                .find(|effort| reason.split(|c: char| !c.is_alphabetic()).any(|word| word == *effort));
            next.effort = if self.effort == Some("none") { listed } else { None };
        } else if self.usage && says(&["stream_options"]) {
            next.usage = false;
        } else if self.temperature && request.exact && says(&["temperature"]) {
            next.temperature = false;
        } else if self.limit_key == "max_tokens" && says(&["max_completion_tokens"]) {
            next.limit_key = "max_completion_tokens";
        } else if self.system_role && says(&["system", "developer instruction", "roles must alternate"]) {
            next.system_role = false;
        } else if self.tools && !request.tools.is_empty() && says(&["tool", "function"]) && unsupported {
            next.tools = false;
        } else {
            // Many servers refuse a field without naming it, and this is the one that fewest know.
            next.effort = None;
        }
        (next != *self).then_some(next)
    }

    /// `reply_tokens` replaces the usual limit. `extra` are the operator's own fields, which win over ours.
    pub fn body(&self, request: &Request, reply_tokens: Option<u32>, extra: &Map<String, Value>) -> Value {
        let messages =
            if self.system_role { request.messages.clone() } else { wire::without_system(&request.messages) };
        let mut messages = Vec::from_iter(messages.iter().map(wire::message));
        if let Some(picture) = &request.picture {
            wire::attach(picture, &mut messages);
        }
        let mut body = json!({
            "model": self.model.as_deref().unwrap_or("default"),
            "messages": messages,
            "stream": !request.is_background(),
        });
        if !extra.contains_key("max_completion_tokens") {
            body[self.limit_key] = reply_tokens.unwrap_or(self.limit).into();
        }
        // OpenRouter refuses its own `reasoning` field beside this one.
        if let Some(effort) = self.effort
            && !extra.contains_key("reasoning")
        {
            body["reasoning_effort"] = effort.into();
        }
        if self.llama && !extra.contains_key("reasoning_effort") {
            body["chat_template_kwargs"] = json!({ "enable_thinking": false });
        }
        if self.usage && !request.is_background() {
            body["stream_options"] = json!({ "include_usage": true });
        }
        // llama-server takes a grammar or tools, never both.
        match &request.form {
            _ if self.llama && request.grammar.is_some() => body["grammar"] = request.grammar.clone().into(),
            Some(form) if self.llama && (form.forgotten || self.header_score > FORGOTTEN_HEADER_SCORE) => {
                body["grammar"] = grammar::short_reply(form).into();
            }
            _ if self.tools && !request.tools.is_empty() => {
                body["tools"] = request.tools.iter().map(wire::tool).collect();
            }
            _ => {}
        }
        for (field, value) in extra {
            body[field] = value.clone();
        }
        if request.exact && self.temperature {
            body["temperature"] = 0.into();
        }
        body
    }
}
