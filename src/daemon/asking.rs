//! The requests to the model that somebody waits for: a turn's, and a move's.

use std::sync::Arc;

use crate::daemon::{Signal, Signals};
use crate::director::Input;
use crate::domain::{AskId, Event, ModelError, ModelEvent, Part, Request};
use crate::llm::{self, Models};
use crate::support::processor::ModelAtWork;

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
    let _at_work = ModelAtWork::begin();
    models.ask(&request, report).await;
}

pub async fn read_ahead(models: Arc<Models>, request: Request) {
    let _at_work = ModelAtWork::begin();
    models.read_ahead(request).await;
}

pub async fn ask_for_a_move(models: Arc<Models>, request: Request) -> Result<String, ModelError> {
    let _at_work = ModelAtWork::begin();
    let reply = models.ask_for_text(&request).await;
    tracing::debug!(
        "a move is asked for:\n{}\n{reply:?}",
        request.messages.last().map_or("", |asked| asked.text())
    );
    reply
}
