//! A turn's requests: to the model, and to the second opinion.

use std::sync::Arc;

use crate::daemon::{Signal, Signals};
use crate::director::Input;
use crate::domain::{AskId, Event, ModelEvent, Part, Request, Verdict};
use crate::llm::{self, Models};
use crate::prompt::Prompts;

pub async fn ask(models: Arc<Models>, id: AskId, request: Request, signals: Signals) {
    if let Some(turn) = request.messages.last() {
        tracing::debug!("{} asks, in about {} tokens:\n{}", id.turn, request.tokens(), turn.text());
    }
    let report = |report| match report {
        llm::Report::Reply(event) => {
            if let ModelEvent::Text(text) = &event {
                tracing::trace!("{} reads {text:?}", id.turn);
            }
            signals.input(Input::Model(id, event));
        }
        llm::Report::FellBack(why) => signals
            .send(Signal::Record(Event::fault(Part::Model, format!("{why}. The fallback model answers")))),
    };
    models.ask(&request, report).await;
}

pub async fn judge(models: Arc<Models>, prompts: Arc<Prompts>, id: AskId, text: String, signals: Signals) {
    signals.input(Input::Verdict(id, verdict(&models, &prompts, &text, &signals).await));
}

pub async fn verdict(models: &Models, prompts: &Prompts, text: &str, signals: &Signals) -> Verdict {
    let outcome = async { models.judge(text, prompts.opinion(text)?).await }.await;
    let verdict = outcome.as_ref().map_or(Verdict::Unavailable, Verdict::clone);
    signals.health(Part::Opinion, outcome.map(drop));
    verdict
}
