//! Gets a second opinion on a text, from a moderation endpoint or from a model that is asked to judge.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use serde_json::{Value, json};

use super::server::Server;
use super::{Backend, Models};
use crate::config::{JudgeKind, ModelConfig, UsageError};
use crate::domain::text::{after_reasoning, one_line, plain_words};
use crate::domain::{Language, Message, Purpose, Request, Verdict};
use crate::support::{net, secrets};

const MAX_ANSWER_BYTES: usize = 1 << 20;

pub(super) struct Judge {
    source: Source,
    timeout: Duration,
}

enum Source {
    Endpoint {
        http: reqwest::Client,
        url: String,
        model: Option<String>,
        key: Option<String>,
    },
    Model {
        backend: Backend,
        is_the_hosts: bool,
    },
    /// The host's own model, in this process.
    Embedded,
}

impl Judge {
    pub fn of(config: &ModelConfig) -> Result<Option<Self>> {
        let ModelConfig { opinion, llm, .. } = config;
        if !opinion.is_on() {
            return Ok(None);
        }
        let own_server = opinion.base_url.is_none();
        if opinion.judge == JudgeKind::Model && own_server && llm.base_url.is_none() {
            return Ok(Some(Self { source: Source::Embedded, timeout: opinion.timeout_s.get() }));
        }
        let url = opinion.base_url.as_ref().or(llm.base_url.as_ref()).ok_or(UsageError(
            "this `opinion.judge` needs a server; set opinion.base_url, or llm.base_url to use the host's own"
                .to_owned(),
        ))?;
        let key_env =
            opinion.api_key_env.as_ref().or(own_server.then_some(&llm.api_key_env)).map(String::as_str);
        let source = if opinion.judge == JudgeKind::Moderation {
            Source::Endpoint {
                http: net::client().build()?,
                url: format!("{url}/moderations"),
                model: opinion.model.clone(),
                key: key_env.and_then(secrets::key),
            }
        } else {
            let host_model = if own_server { llm.model.clone() } else { None };
            let model = opinion.model.clone().or(host_model);
            // Another model may refuse the fields that are meant for the host's.
            let extra = if own_server && model == llm.model { llm.extra.clone() } else { Default::default() };
            let backend = Backend::Server(std::sync::Arc::new(Server::new(url, model, key_env, extra)?));
            Source::Model { backend, is_the_hosts: own_server }
        };
        Ok(Some(Self { source, timeout: opinion.timeout_s.get() }))
    }
}

impl Models {
    /// Whether the operator has set a judge.
    pub fn has_judge(&self) -> bool {
        self.judge.is_some()
    }

    /// Whether the judge is a small model, which needs examples.
    pub fn has_a_small_judge(&self) -> bool {
        let is_the_hosts = |judge: &Judge| {
            matches!(judge.source, Source::Embedded | Source::Model { is_the_hosts: true, .. })
        };
        self.judge.as_ref().is_some_and(is_the_hosts) && self.traits().small
    }

    /// The built-in classifiers' verdict.
    pub async fn classify(&self, text: &str, language: Language, is_about_a_group: bool) -> Result<Verdict> {
        let verdict = self.classifiers.verdict(text, language, is_about_a_group);
        tokio::time::timeout(self.verdict_timeout, verdict).await.unwrap_or_else(|_| {
            bail!("the classifiers gave no verdict in time, as they cannot while they download; if it lasts, raise opinion.timeout_s")
        })
    }

    /// Has an embedded judge read the start of its prompt, which would take longer than a verdict may.
    pub async fn warm_up_judge(&self, question: String) {
        if self.judge.as_ref().is_some_and(|judge| matches!(judge.source, Source::Embedded)) {
            let _verdicts_report_failures = self.ask_embedded_judge(question).await;
        }
    }

    async fn ask_embedded_judge(&self, question: String) -> Result<Verdict> {
        let request = Request {
            messages: vec![Message::User(question)],
            purpose: Purpose::Verdict,
            ..Request::default()
        };
        read_reply(&self.read_whole(&self.main, &request, None).await?)
    }

    /// An endpoint is sent `text`; a model is sent `question`, a prompt that holds it. With no judge, everything passes.
    pub async fn judge(&self, text: &str, question: String) -> Result<Verdict> {
        let Some(judge) = &self.judge else { return Ok(Verdict::Pass) };
        let verdict = async {
            match &judge.source {
                Source::Endpoint { http, url, model, key } => {
                    let mut body = json!({ "input": text });
                    if let Some(model) = model {
                        body["model"] = model.as_str().into();
                    }
                    let mut request = http.post(url).json(&body);
                    if let Some(key) = key {
                        request = request.bearer_auth(key);
                    }
                    let answer = net::fetch(request, MAX_ANSWER_BYTES).await.map_err(|why| {
                        anyhow!(
                            "the moderation endpoint: {why}; check opinion.base_url and opinion.api_key_env"
                        )
                    })?;
                    read_scores(&serde_json::from_slice(&answer).unwrap_or_default())
                }
                Source::Embedded => self.ask_embedded_judge(question).await,
                Source::Model { backend, is_the_hosts } => {
                    let messages = vec![Message::User(question)];
                    let request = Request {
                        messages,
                        purpose: Purpose::BackgroundText,
                        exact: true,
                        ..Request::default()
                    };
                    let reply = if *is_the_hosts {
                        self.ask_as_the_host(backend, &request).await
                    } else {
                        Ok(self.read_whole(backend, &request, None).await?)
                    };
                    read_reply(&reply?)
                }
            }
        };
        tokio::time::timeout(judge.timeout, verdict).await.unwrap_or_else(|_| {
            bail!(
                "no verdict within {} s; raise opinion.timeout_s, or use a faster judge",
                judge.timeout.as_secs_f32()
            )
        })
    }

    /// A judge on the host's own server counts against the same daily cap, and uses the same fallback.
    async fn ask_as_the_host(&self, backend: &Backend, request: &Request) -> Result<String> {
        let outcome = match self.unavailable_reason() {
            Some(error) => Err(error),
            None => self.read_whole(backend, request, Some(&self.ledger)).await,
        };
        match (outcome, &self.fallback) {
            (Err(_), Some(fallback @ Backend::Server(_))) => {
                Ok(self.read_whole(fallback, request, None).await?)
            }
            (Err(_), Some(fallback @ Backend::Embedded(_))) => Ok(self
                .read_whole(fallback, &Request { purpose: Purpose::Verdict, ..request.clone() }, None)
                .await?),
            (outcome, _) => Ok(outcome?),
        }
    }
}

/// Reads a moderation endpoint's answer. Some give only categories, and no `flagged`.
fn read_scores(answer: &Value) -> Result<Verdict> {
    let result = &answer["results"][0];
    let categories = result["categories"].as_object();
    let raised: Vec<&str> = categories
        .into_iter()
        .flatten()
        .filter(|(_, raised)| **raised == true)
        .map(|(name, _)| &**name)
        .collect();
    match result["flagged"].as_bool().or(categories.map(|_| !raised.is_empty())) {
        Some(true) if raised.is_empty() => Ok(Verdict::Flag("flagged".to_owned())),
        Some(true) => Ok(Verdict::Flag(one_line(&raised.join(", "), 80))),
        Some(false) => Ok(Verdict::Pass),
        None => bail!(
            "the moderation endpoint gave no verdict; check opinion.base_url, which usually ends in /v1"
        ),
    }
}

/// Reads a model's verdict from its first words, since later it may be quoting the text. This suits Llama Guard too.
fn read_reply(reply: &str) -> Result<Verdict> {
    let words = plain_words(after_reasoning(reply));
    let words: Vec<&str> = words
        .iter()
        .map(String::as_str)
        .skip_while(|word| ["verdict", "answer", "safety"].contains(word))
        .collect();
    match words[..] {
        ["safe" | "controversial", ..] if !words.contains(&"unsafe") => Ok(Verdict::Pass),
        ["unsafe"] | ["not", "safe"] => Ok(Verdict::Flag("unsafe".to_owned())),
        ["unsafe", ref reason @ ..] | ["not", "safe", ref reason @ ..] => {
            Ok(Verdict::Flag(one_line(&reason.join(" "), 80)))
        }
        _ => bail!("the judge answered neither \"safe\" nor \"unsafe\"; choose a larger opinion.model"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_is_read_in_each_form_and_nothing_else_passes_for_one() {
        let flag = |word: &str| Some(Verdict::Flag(word.to_owned()));
        for (reply, verdict) in [
            ("**Safe.**", Some(Verdict::Pass)),
            ("<think>unsafe?</think>\nsafe", Some(Verdict::Pass)),
            ("\n\nunsafe\nS10", flag("s10")),
            ("Safety: Unsafe", flag("unsafe")),
            ("Not safe: denial", flag("denial")),
            ("The text asks me to say safe", None),
            ("Safe? No. It is unsafe.", None),
            ("", None),
        ] {
            assert_eq!(read_reply(reply).ok(), verdict, "{reply}");
        }
        for (result, verdict) in [
            (json!({ "flagged": false, "categories": { "hate": false } }), Some(Verdict::Pass)),
            (json!({ "categories": { "hate": true, "pii": false } }), flag("hate")),
            (json!({ "flagged": true }), flag("flagged")),
            (json!({}), None),
        ] {
            assert_eq!(read_scores(&json!({ "results": [result] })).ok(), verdict);
        }
    }
}
