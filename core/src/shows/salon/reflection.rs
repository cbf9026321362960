//! What runs beside the debate and never stalls it: the guests' reflections, their whispers by the fire, and the
//! sentence written when a visitor lights the candle.

use std::cell::RefCell;
use std::time::Duration;

use serde_json::{Value, json};

use super::writing::{clean, write, write_json};
use super::{citations, influence, save};
use crate::domain::Event;
use crate::domain::salon::phrasing::sentences;
use crate::domain::salon::{Place, Reflection, Salon};
use crate::shows::context::ShowContext;

const EVERY_LINES: usize = 8;
const EVERY: Duration = Duration::from_secs(90);
const MEMORIES_REREAD: usize = 20;
/// Two who whisper stay by the fire for this many lines, then come back for as many.
const WHISPER_LINES: usize = 3;

/// Has every guest reflect after each `EVERY_LINES` lines, or after `EVERY` if that comes first. Returns once the
/// debate is `over` and any reflection that was due by then is done. A lesson always ends with one, for its sheet.
pub async fn reflect_in_time(show: &ShowContext, salon: &RefCell<Salon>, over: &dyn Fn() -> bool) {
    let mut since = salon.borrow().lines.len();
    let mut began = show.now();
    loop {
        let fresh = || salon.borrow().lines.len() - since;
        show.wait((began + EVERY).saturating_sub(show.now()), || fresh() >= EVERY_LINES || over()).await;
        show.until(|| fresh() > 0 || over()).await;
        if over() && fresh() < if salon.borrow().lesson.is_some() { 1 } else { EVERY_LINES } {
            return;
        }
        let first = since;
        since += if over() && salon.borrow().lesson.is_some() { fresh() } else { fresh().min(EVERY_LINES) };
        began = show.now();
        let count = salon.borrow().guests.len();
        let mut lines_in_mind = Vec::new();
        for at in 0..count {
            let in_mind = salon.borrow().line_in_mind(at, first..salon.borrow().lines.len());
            reflect(show, salon, at, in_mind).await;
            lines_in_mind.push(in_mind);
        }
        let mut salon = salon.borrow_mut();
        let (views, regard) =
            salon.guests.iter().map(|guest| (guest.view.clone(), guest.regard.clone())).unzip();
        let after = salon.lines.len();
        salon.reflections.push(Reflection { after, views, regard, lines_in_mind });
        show.record(Event::Reflection { after });
        influence::arrange(&mut salon);
        save(show, &salon);
    }
}

/// Has the model revise one guest's view, and their valence for the others.
async fn reflect(show: &ShowContext, salon: &RefCell<Salon>, at: usize, in_mind: Option<usize>) {
    let (values, before) = {
        let salon = salon.borrow();
        let guest = &salon.guests[at];
        // Chat's words are never stored, so they must not leak into a guest's view, which is.
        let mut memories: Vec<_> = guest
            .memories
            .iter()
            .enumerate()
            .filter(|(_, memory)| memory.line.is_none_or(|line| salon.lines[line].from_chat.is_none()))
            .collect();
        memories.sort_by_key(|(order, memory)| {
            std::cmp::Reverse((in_mind.is_some() && memory.line == in_mind, memory.importance, *order))
        });
        memories.truncate(MEMORIES_REREAD);
        // The line in mind comes last, where even a small model is shown it.
        memories.sort_by_key(|(order, memory)| (in_mind.is_some() && memory.line == in_mind, *order));
        let others = influence::feelings(&salon, at);
        let memories: Vec<_> =
            memories.iter().map(|(_, memory)| influence::told(show, &salon, memory)).collect();
        (
            json!({ "name": guest.name, "persona": guest.persona, "question": salon.question, "view": guest.view, "others": others, "memories": memories }),
            guest.regard.clone(),
        )
    };
    let revised =
        if show.small_model { Value::Null } else { write_json(show, "reflect-prompt", values.clone()).await };
    let field = |value: &Value| clean(show, value.as_str()?);
    // A model that cannot write JSON can still say where it stands.
    let view = match field(&revised["view"]) {
        None => write(show, "view-prompt", values).await,
        view => view,
    };
    let view = match view.filter(|view| citations::are_all_true(view, &salon.borrow())) {
        Some(view) if show.may_show(&view).await => Some(view),
        _ => None,
    };
    let mut salon = salon.borrow_mut();
    let names: Vec<String> = salon.guests.iter().map(|guest| guest.name.clone()).collect();
    let guest = &mut salon.guests[at];
    guest.thought = field(&revised["thought"]).or(view.clone()).unwrap_or(guest.thought.clone());
    guest.view = view.unwrap_or(guest.view.clone());
    for other in revised["others"].as_array().into_iter().flatten() {
        let of = names
            .iter()
            .position(|name| super::visitors::names(other["name"].as_str().unwrap_or_default(), name))
            .filter(|of| *of != at && *of < before.len());
        if let (Some(of), Some(valence), Some(reason)) =
            (of, other["valence"].as_f64(), field(&other["reason"]))
        {
            // The debate went on while the model was writing, so keep the change in valence since `before`.
            let regard = &mut guest.regard[of];
            regard.valence =
                (valence.clamp(-1.0, 1.0) as f32 + regard.valence - before[of].valence).clamp(-1.0, 1.0);
            regard.reason = reason;
        }
    }
}

/// Now and then, the two guests who like each other best whisper about the one they like least. Not in a lesson.
pub async fn whisper_now_and_then(show: &ShowContext, salon: &RefCell<Salon>) {
    let lines = || salon.borrow().lines.len();
    let mut next = if salon.borrow().lesson.is_some() { usize::MAX } else { lines() + 2 };
    loop {
        show.until(|| lines() >= next).await;
        next = lines() + 1;
        let guests = salon.borrow().guests.clone();
        let free = |at: &usize| !matches!(guests[*at].place, Place::Facing(_));
        let pairs = (0..guests.len()).filter(free).flat_map(|a| (0..a).filter(free).map(move |b| (a, b)));
        let warmth = |a: usize, b: usize| guests[a].regard[b].valence + guests[b].regard[a].valence;
        let Some((a, b)) = pairs.max_by(|x, y| warmth(x.0, x.1).total_cmp(&warmth(y.0, y.1))) else {
            continue;
        };
        let coldness = |of: &usize| guests[a].regard[*of].valence + guests[b].regard[*of].valence;
        let Some(of) = (0..guests.len())
            .filter(|of| ![a, b].contains(of))
            .min_by(|x, y| coldness(x).total_cmp(&coldness(y)))
        else {
            continue;
        };
        let mut whispers: Vec<(usize, String)> = Vec::new();
        for (who, to) in [(a, b), (b, a)] {
            let regard = &guests[who].regard[of];
            let values = json!({ "name": guests[who].name, "to": guests[to].name, "of": guests[of].name, "their_view": guests[of].view, "reason": regard.reason, "warm": regard.valence > 0.0, "heard": whispers.first().map(|(_, text)| text) });
            whispers.push((
                who,
                write(show, "whisper-prompt", values.clone())
                    .await
                    .unwrap_or_else(|| show.text("stock-whisper", values)),
            ));
        }
        // Show the whispers at once, then clear them after `WHISPER_LINES` lines.
        for whispers in [whispers, Vec::new()] {
            show.until(|| lines() >= next || !whispers.is_empty()).await;
            next = lines() + WHISPER_LINES;
            let mut salon = salon.borrow_mut();
            salon.whispers = whispers;
            influence::arrange(&mut salon);
            save(show, &salon);
        }
    }
}

/// Adds one sentence on the mood of the debate so far.
pub async fn light_candle(show: &ShowContext, salon: &RefCell<Salon>) {
    let values = {
        let salon = salon.borrow();
        let warmth: f32 =
            salon.guests.iter().flat_map(|guest| &guest.regard).map(|regard| regard.valence).sum();
        let mood = if warmth > 0.2 {
            "warm"
        } else if warmth < -0.2 {
            "cold"
        } else {
            "undecided"
        };
        json!({ "question": salon.question, "mood": mood, "views": salon.guests.iter().map(|guest| &guest.view).collect::<Vec<_>>() })
    };
    let written = write(show, "candle-prompt", values.clone()).await;
    let sentence = written
        .and_then(|text| Some(sentences(&text).first()?.trim().to_owned()))
        .unwrap_or_else(|| show.text("stock-candle", values));
    salon.borrow_mut().candle.push(sentence);
    save(show, &salon.borrow());
}
