//! A whole text or a JSON object from the model, for work that is not a turn.

use serde_json::Value;

use super::Models;
use crate::domain::text::{after_reasoning, object_in};
use crate::domain::{Message, ModelError, ModelEvent, Request};

impl Models {
    /// Writes a text in the background. The result is never empty, and has no reasoning in it.
    pub async fn write(&self, system: String, prompt: String) -> Result<String, ModelError> {
        let reply = self.ask_whole(system, prompt, true).await?;
        Some(reply.trim().to_owned())
            .filter(|text| text.contains(char::is_alphanumeric) && text != "[silent]")
            .ok_or(ModelError::Other("the model wrote nothing".to_owned()))
    }

    pub async fn write_json(&self, system: String, prompt: String) -> Result<Value, ModelError> {
        let reply = self.ask_whole(system, prompt, false).await?;
        object_in(&reply).ok_or(ModelError::Other("the model wrote no usable JSON".to_owned()))
    }

    /// Writes a line or two for a guest speaker. It is streamed, and goes ahead of background work.
    pub async fn speak(
        &self,
        system: String,
        prompt: String,
        form: Option<crate::domain::HeaderForm>,
    ) -> Result<String, ModelError> {
        let request = Request {
            messages: vec![Message::System(system), Message::User(prompt)],
            form,
            guest: true,
            ..Request::default()
        };
        let mut reply = String::new();
        let mut outcome = Ok(());
        let gather = |report| match report {
            super::Report::Reply(ModelEvent::Text(text)) => reply.push_str(&text),
            super::Report::Reply(ModelEvent::Failed(error)) => outcome = Err(error),
            _ => {}
        };
        self.ask(&request, gather).await;
        outcome.map(|()| reply)
    }

    async fn ask_whole(&self, system: String, prompt: String, prose: bool) -> Result<String, ModelError> {
        let mut messages = Vec::new();
        if !system.is_empty() {
            messages.push(Message::System(system));
        }
        messages.push(Message::User(prompt));
        let request = Request { messages, background: true, prose, ..Request::default() };
        let reply = match (self.ask_aside(&request).await, &self.fallback) {
            (Err(_), Some(fallback)) => self.read_whole(fallback, &request, None).await?,
            (outcome, _) => outcome?,
        };
        Ok(after_reasoning(&reply).to_owned())
    }
}
