//! The course of the debate: its lines and their pace, the visitors' questions, and a lesson's stops.

use std::cell::RefCell;
use std::time::Duration;

use serde_json::json;

use super::talk::Draft;
use super::visitors::Visitors;
use super::{influence, save};
use crate::domain::Speaker;
use crate::domain::salon::{Phase, Said, Salon};
use crate::script::without_markup;
use crate::shows::context::ShowContext;

/// A line starts no sooner than this after the previous one ends.
const AFTER_THE_LAST_ENDS: Duration = Duration::from_secs(1);
/// Nor sooner than this after the previous one began: six seconds, plus one mixer block, by which a start can be late.
const AFTER_THE_LAST_BEGAN: Duration = Duration::from_millis(6020);

/// Returns false if the debate was cut short, which happens when the model gives nothing for two whole rounds.
pub async fn hold(show: &ShowContext, salon: &RefCell<Salon>, chat: &RefCell<Visitors>) -> bool {
    let mut draft: Option<Draft> = None;
    let mut not_before = Duration::ZERO;
    let mut turns = turns_taken(&salon.borrow());
    let mut failures = 0;
    let mut is_asked = salon.borrow().lines.last().is_some_and(|last| last.speaker.is_none());
    let ran_its_course = loop {
        let is_over = turns >= length(show, &salon.borrow()) || salon.borrow().phase == Phase::Closing;
        let question = if is_asked { None } else { next_question(salon, chat, is_over) };
        if let Some(question) = question {
            draft = None;
            is_asked = put_question(show, salon, question, not_before).await;
            continue;
        }
        if !is_asked {
            if is_time_to_stop(show, &salon.borrow(), turns) {
                stop_for_questions(show, salon, chat).await;
                continue;
            }
            let awaits_a_guest =
                || salon.borrow().arriving.is_some() && salon.borrow().phase != Phase::Closing;
            if is_over && awaits_a_guest() {
                show.until(|| !awaits_a_guest()).await;
                continue;
            }
            if is_over {
                break true;
            }
        }
        // A guest who has just arrived speaks next.
        let current = draft.take().filter(|draft| draft.guests == salon.borrow().guests.len());
        let said = current.unwrap_or_else(|| Draft::start(show, &salon.borrow())).finish(show, salon).await;
        turns += usize::from(!std::mem::take(&mut is_asked) || salon.borrow().lesson.is_none());
        failures = if said.stock { failures + 1 } else { 0 };
        if failures > 2 * salon.borrow().guests.len() {
            show.report_fault(
                "the model gives nothing usable, so the salon is cut short; mend that, then resume it",
            );
            break false;
        }
        // The next line is written while this one is heard.
        let mut ahead = salon.borrow().clone();
        influence::hear(show, &mut ahead, said.clone());
        draft = (turns < length(show, &ahead) && ahead.phase == Phase::Debate)
            .then(|| Draft::start(show, &ahead));
        if !say(show, salon, said, not_before).await {
            draft = None;
        }
        not_before = (show.now() + AFTER_THE_LAST_ENDS).max(show.last_began() + AFTER_THE_LAST_BEGAN);
    };
    salon.borrow_mut().phase = Phase::Closing;
    save(show, &salon.borrow());
    ran_its_course
}

/// How many lines the guests say. Each one who comes late adds one.
fn length(show: &ShowContext, salon: &Salon) -> usize {
    let planned = salon.lesson.as_ref().map_or(usize::MAX, |lesson| lesson.turns).min(show.rules.salon_turns);
    planned + salon.guests.iter().filter(|guest| guest.joined > 0).count()
}

/// The lines of a resumed salon count toward its length, apart from the stock lines that it broke off with.
fn turns_taken(salon: &Salon) -> usize {
    let end = salon.lines.iter().rposition(|said| !said.stock).map_or(0, |last| last + 1);
    let counts = |at: &usize| {
        salon.lines[*at].speaker.is_some() && !(salon.lesson.is_some() && salon.is_with_a_visitor(*at))
    };
    (0..end).filter(counts).count()
}

/// The page's questions were promised an answer, so they are put even once the debate is over.
fn next_question(salon: &RefCell<Salon>, chat: &RefCell<Visitors>, is_over: bool) -> Option<Said> {
    if !salon.borrow().waiting.is_empty() {
        return Some(salon.borrow_mut().waiting.remove(0));
    }
    let is_a_stop = salon.borrow().phase == Phase::Questions;
    if is_over && !is_a_stop { None } else { chat.borrow_mut().take_due(is_a_stop) }
}

/// Returns whether the guests heard it. The host reads it out if it came from chat, but not from the salon's page.
async fn put_question(
    show: &ShowContext,
    salon: &RefCell<Salon>,
    question: Said,
    not_before: Duration,
) -> bool {
    salon.borrow_mut().speaking = Some(question.clone());
    let aloud = question.from_chat.is_some() && show.rules.salon_is_hosted;
    let text = show.text("visitor", json!({ "text": question.text }));
    let was_said = !aloud || !show.speak(text, None, true, not_before).await.is_empty();
    let mut salon = salon.borrow_mut();
    // A moderator may have deleted it meanwhile.
    let is_heard = salon.speaking.take().is_some_and(|question| was_said && !question.text.is_empty());
    if is_heard {
        influence::hear(show, &mut salon, question);
    }
    save(show, &salon);
    is_heard
}

/// Returns whether any of the line was heard.
async fn say(show: &ShowContext, salon: &RefCell<Salon>, mut said: Said, not_before: Duration) -> bool {
    let speaker = {
        let mut salon = salon.borrow_mut();
        salon.speaking = Some(said.clone());
        save(show, &salon);
        let guest = &salon.guests[said.speaker.unwrap_or_default()];
        Speaker { name: guest.name.clone(), timbre: guest.timbre.clone(), language: salon.language }
    };
    let heard = show.speak(without_markup(&said.text), Some(speaker), true, not_before).await;
    // The pieces that were heard come back joined by spaces, which Chinese does not have, so ignore spaces.
    if heard.replace(' ', "") != said.text.replace(' ', "") {
        said.text = heard;
    }
    let mut salon = salon.borrow_mut();
    let is_heard =
        salon.speaking.take().is_some_and(|speaking| !speaking.text.is_empty()) && !said.text.is_empty();
    if is_heard {
        influence::hear(show, &mut salon, said);
    }
    save(show, &salon);
    is_heard
}

/// A lesson stops halfway, once everyone has spoken, and again at its end.
fn is_time_to_stop(show: &ShowContext, salon: &Salon, turns: usize) -> bool {
    let Some(lesson) = salon.lesson.as_ref().filter(|_| salon.phase != Phase::Closing) else { return false };
    let end = length(show, salon);
    let halfway = Some(end.div_ceil(2).max(salon.guests.len())).filter(|halfway| *halfway < end);
    halfway.into_iter().chain([end]).nth(lesson.stops_made).is_some_and(|stop| turns >= stop)
}

/// Returns at the first question, with the stop still on, or once the stop has ended.
async fn stop_for_questions(show: &ShowContext, salon: &RefCell<Salon>, chat: &RefCell<Visitors>) {
    salon.borrow_mut().phase = Phase::Questions;
    save(show, &salon.borrow());
    let has_a_question = || !salon.borrow().waiting.is_empty() || chat.borrow().has_a_question();
    show.wait(show.rules.salon_questions, || has_a_question() || salon.borrow().phase != Phase::Questions)
        .await;
    if !has_a_question() {
        end_the_stop(&mut salon.borrow_mut());
        save(show, &salon.borrow());
    }
}

pub fn end_the_stop(salon: &mut Salon) {
    if let (Some(lesson), Phase::Questions) = (&mut salon.lesson, salon.phase) {
        lesson.stops_made += 1;
        salon.phase = Phase::Debate;
    }
}
