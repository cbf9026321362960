//! A whole text or a JSON object from the model, for work that is not a turn.

use serde_json::Value;

use super::Models;
use crate::domain::text::{after_reasoning, object_in};
use crate::domain::{Message, ModelError, ModelEvent, Purpose, Request};

impl Models {
    /// Writes a text in the background. The result is never empty, and has no reasoning in it.
    pub async fn write(&self, system: String, prompt: String) -> Result<String, ModelError> {
        let reply = self.ask_whole(system, prompt, Purpose::BackgroundText).await?;
        Some(reply.trim().to_owned())
            .filter(|text| text.contains(char::is_alphanumeric) && text != "[silent]")
            .ok_or(ModelError::Other("the model wrote nothing".to_owned()))
    }

    pub async fn write_json(&self, system: String, prompt: String) -> Result<Value, ModelError> {
        let reply = self.ask_whole(system, prompt, Purpose::BackgroundJson).await?;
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
            purpose: Purpose::GuestLine,
            ..Request::default()
        };
        self.ask_for_text(&request).await
    }

    /// Asks as a turn does, and gives the whole reply at its end.
    pub async fn ask_for_text(&self, request: &Request) -> Result<String, ModelError> {
        let mut reply = String::new();
        let mut outcome = Ok(());
        let gather = |report| match report {
            super::Report::Reply(ModelEvent::Text(text)) => reply.push_str(&text),
            super::Report::Reply(ModelEvent::Failed(error)) => outcome = Err(error),
            _ => {}
        };
        self.ask(request, gather).await;
        outcome.map(|()| reply)
    }

    async fn ask_whole(
        &self,
        system: String,
        prompt: String,
        purpose: Purpose,
    ) -> Result<String, ModelError> {
        let mut messages = Vec::new();
        if !system.is_empty() {
            messages.push(Message::System(system));
        }
        messages.push(Message::User(prompt));
        let request = Request { messages, purpose, ..Request::default() };
        let reply = match (self.ask_in_background(&request).await, &self.fallback) {
            (Err(_), Some(fallback)) => self.read_whole(fallback, &request, None).await?,
            (outcome, _) => outcome?,
        };
        Ok(after_reasoning(&reply).to_owned())
    }
}
