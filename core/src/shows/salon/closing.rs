//! The end of a salon: its synthesis, a lesson's questions to discuss, and the last save.

use serde_json::json;

use super::writing::{MAX_CHARS, is_usable, prompt, write};
use super::{chronicle, citations, without_chat_text};
use crate::domain::job;
use crate::domain::salon::phrasing::{opening_sentences, sentences};
use crate::domain::salon::{Phase, Salon};
use crate::script::read_reply;
use crate::shows::context::ShowContext;

const QUESTIONS_TO_DISCUSS: usize = 4;

pub async fn close(show: &ShowContext, mut salon: Salon, ran_its_course: bool) {
    let guests: Vec<_> = salon
        .guests
        .iter()
        .map(|guest| json!({ "name": guest.name, "first": guest.first_view, "last": guest.view }))
        .collect();
    let values = json!({ "question": salon.question, "guests": guests });
    let written: Option<String> =
        show.start(job::Write { prompt: prompt(show, "synthesis-prompt", values.clone()) }).quietly().await;
    let is_model_down = written.as_ref().is_none_or(|text| text.trim().is_empty())
        && salon.lines.last().is_some_and(|last| last.stock);
    let written = written
        .map(|text| citations::true_part(&opening_sentences(&read_reply(&text).2, 4 * MAX_CHARS), &salon))
        .filter(|text| is_usable(show, text));
    salon.stock_synthesis = written.is_none();
    salon.synthesis = written.unwrap_or_else(|| show.text("stock-synthesis", values));
    salon.finished = ran_its_course && !is_model_down;
    if salon.finished {
        add_questions_to_discuss(show, &mut salon).await;
    } else {
        salon.phase = Phase::Debate;
    }
    salon.whispers.clear();
    salon.arriving = None;
    let chronicle = Some(chronicle::write(show, &salon));
    show.run(job::SaveSalon { chronicle, salon: Box::new(without_chat_text(&salon)) }).await;
    if show.rules.salon_is_hosted {
        let synthesis = opening_sentences(&salon.synthesis, MAX_CHARS);
        show.relay("outro", json!({ "synthesis": synthesis, "finished": salon.finished })).await;
    }
}

/// The teacher's come first. The model adds one on where the first and the last guest ended, and stock ones fill the list.
async fn add_questions_to_discuss(show: &ShowContext, salon: &mut Salon) {
    let (Some(lesson), [one, .., other]) = (&mut salon.lesson, &salon.guests[..]) else { return };
    let values = json!({
        "question": salon.question, "level": lesson.level,
        "one": { "name": one.name, "view": one.view }, "other": { "name": other.name, "view": other.view },
    });
    let written = write(show, "discussion-prompt", values.clone()).await.unwrap_or_default();
    let question = sentences(&written).into_iter().map(str::trim).find(|text| text.ends_with(['?', '？']));
    lesson.discussion.extend(question.map(str::to_owned));
    let room = QUESTIONS_TO_DISCUSS.saturating_sub(lesson.discussion.len());
    lesson.discussion.extend(show.text("stock-discussion", values).lines().take(room).map(str::to_owned));
}
