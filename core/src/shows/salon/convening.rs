//! Turns a list of names into guests, each with sources, a persona, a view, a voice, a portrait and memories.

use std::cell::RefCell;

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::gender::is_feminine;
use super::writing::{clean, write, write_json};
use super::{influence, save};
use crate::domain::salon::phrasing::{is_same_name, relevance};
use crate::domain::salon::{Found, Guest, GuestMemory, Invited, Phase, PortraitSubject, Regard, Salon};
use crate::domain::{Timbre, job};
use crate::shows::context::{Pending, ShowContext};

const QUOTES: usize = 4;
/// A guest keeps the conclusion of every earlier salon, and from the latest of them a few lines too.
const VIVID_SALONS: usize = 2;
const KEPT_LINES: usize = 3;
/// Older conclusions come to mind when they are relevant, and do not crowd tonight's lines out.
const VIVID_IMPORTANCE: u8 = 9;
const FADED_IMPORTANCE: u8 = 3;
/// Pitch shifts for masculine, then feminine guests, in order of arrival. They tell apart guests who share a voice.
const PITCHES: [[i8; 5]; 2] = [[-9, 10, -19, 20, 3], [6, -5, 16, -14, 25]];

pub async fn convene(show: &ShowContext, salon: &mut Salon, mut invited: Vec<Invited>) {
    if invited.is_empty() {
        invited =
            show.text("guests", json!({})).split('|').map(Invited::read).take(Salon::MAX_GUESTS).collect();
    }
    let earlier = show.start(job::LoadSalons {});
    let creating =
        invited.iter().enumerate().map(|(seat, guest)| create_guest(show, &salon.question, seat, guest));
    for (guest, subject) in join_all(creating).await {
        seat(show, salon, guest, &subject);
    }
    let earlier = earlier.result().await.unwrap_or_default();
    for at in 0..salon.guests.len() {
        remember(show, salon, at, &earlier);
    }
}

/// Brings a guest in while the debate goes on.
pub async fn welcome(show: &ShowContext, salon: &RefCell<Salon>, invited: Invited) {
    let (question, at) = (salon.borrow().question.clone(), salon.borrow().guests.len());
    let earlier = show.start(job::LoadSalons {});
    let (mut guest, subject) = create_guest(show, &question, at, &invited).await;
    guest.timbre = timbre(show, &salon.borrow(), &guest, &subject);
    load_voices(show, std::slice::from_ref(&guest)).result().await;
    let earlier = earlier.result().await.unwrap_or_default();
    let mut salon = salon.borrow_mut();
    salon.arriving = None;
    if salon.phase != Phase::Closing {
        guest.joined = salon.lines.len() + usize::from(salon.speaking.is_some());
        seat(show, &mut salon, guest, &subject);
        remember(show, &mut salon, at, &earlier);
    }
    save(show, &salon);
}

pub fn load_voices(show: &ShowContext, guests: &[Guest]) -> Pending<()> {
    let names = guests.iter().filter_map(|guest| guest.timbre.voice.clone()).collect();
    show.start(job::LoadVoices { names, language: show.speech_rules.language })
}

fn seat(show: &ShowContext, salon: &mut Salon, mut guest: Guest, subject: &PortraitSubject) {
    guest.timbre = timbre(show, salon, &guest, subject);
    salon.guests.push(guest);
    let count = salon.guests.len();
    for guest in &mut salon.guests {
        guest.regard.resize(count, Regard::default());
    }
}

/// The voice and pitch that the fewest guests have. A voice from a sample is left as it is.
fn timbre(show: &ShowContext, salon: &Salon, guest: &Guest, subject: &PortraitSubject) -> Timbre {
    if guest.has_cloned_voice {
        return guest.timbre.clone();
    }
    let kind = usize::from(subject.feminine);
    let usual = [salon.language.masculine_voices, salon.language.feminine_voices][kind];
    let chosen = Vec::from_iter(show.rules.salon_voices[kind].iter().map(String::as_str));
    let voices = if chosen.is_empty() { usual } else { &chosen };
    let others = || salon.guests.iter().map(|other| &other.timbre);
    let takers = |voice: &str| others().filter(|other| other.voice.as_deref() == Some(voice)).count();
    let voice = voices.iter().copied().min_by_key(|voice| takers(voice));
    let pitch = PITCHES[kind].into_iter().find(|pitch| others().all(|other| other.pitch != *pitch));
    // A voice that the settings name is heard as it is, until two guests have to share it.
    let is_unshared = !chosen.is_empty() && voice.is_some_and(|voice| takers(voice) == 0);
    Timbre {
        voice: voice.map(str::to_owned),
        pitch: pitch.filter(|_| !is_unshared).unwrap_or_default(),
        pace: if subject.old { -8 } else { [0, 6, -3, 3, -5][salon.guests.len() % 5] },
    }
}

/// Researches one guest, and has the model write their persona. The `PortraitSubject` describes them for the portrait.
async fn create_guest(
    show: &ShowContext,
    question: &str,
    seat: usize,
    invited: &Invited,
) -> (Guest, PortraitSubject) {
    let Invited { name, description, position, .. } = invited;
    // In a lesson, guests argue from the readings alone, and the teacher's description is all the persona they need.
    let is_given = !position.is_empty() && !description.is_empty();
    let found = if is_given { None } else { show.run(job::LookUpGuest { guest: invited.clone() }).await };
    let Found { mut grounding, cloned_voice } = found.unwrap_or_default();
    let page = (!grounding.quotes.is_empty()).then(|| grounding.title.clone());
    grounding
        .quotes
        .sort_by_key(|quote| std::cmp::Reverse((1000.0 * relevance(question, &quote.text)) as u32));
    grounding.quotes.truncate(if position.is_empty() { QUOTES } else { 0 });

    let mut values = json!({ "name": name, "description": description, "question": question, "about": grounding.about, "quotes": grounding.quotes, "seat": seat });
    let about = if page.is_some() { &grounding.about } else { "" };
    let mut feminine = is_feminine(name, &format!("{description} {about}"));
    // Left to choose a pronoun in passing, a small model takes the first that it is offered.
    if feminine.is_none() && (is_given || show.small_model) {
        feminine =
            write(show, "gender-prompt", values.clone()).await.and_then(|answer| is_feminine("", &answer));
    }
    values["feminine"] = feminine.unwrap_or_default().into();
    let written = if is_given {
        Value::Null
    } else if show.small_model {
        write_persona_in_steps(show, &values, position.is_empty()).await
    } else {
        write_json(show, "persona-prompt", values.clone()).await
    };
    let field = |name: &str| clean(show, written[name].as_str()?);
    let feminine = written["voice"].as_str().map(|voice| voice.to_lowercase().starts_with('f')).or(feminine);
    let persona = field("persona").unwrap_or_else(|| show.text("stock-persona", values.clone()));
    let view = match field("stance") {
        _ if !position.is_empty() => Some(position.clone()),
        Some(view) if show.may_show(&view).await => Some(view),
        _ => None,
    };
    let stock_view = view.is_none();
    let view = view.unwrap_or_else(|| show.text("stock-view", values.clone()));
    let subject = PortraitSubject {
        name: name.to_owned(),
        description: persona.clone(),
        page,
        feminine: feminine.unwrap_or_default(),
        old: written["age"] == "old",
    };
    let portrait = show.run(job::MakePortrait { subject: subject.clone() }).await.unwrap_or_default();
    (
        Guest {
            name: name.to_owned(),
            description: description.to_owned(),
            persona,
            first_view: view.clone(),
            thought: view.clone(),
            view,
            grounding,
            portrait,
            stock_view,
            has_cloned_voice: cloned_voice.is_some(),
            timbre: Timbre { voice: cloned_voice, ..Timbre::default() },
            ..Guest::default()
        },
        subject,
    )
}

/// Builds the same fields as the persona's JSON, for a model that can answer only one plain question at a time.
async fn write_persona_in_steps(show: &ShowContext, values: &Value, needs_a_stance: bool) -> Value {
    let persona = write(show, "small-persona-prompt", values.clone()).await.unwrap_or_default();
    let mut values = values.clone();
    values["persona"] = persona.as_str().into();
    let stance = if needs_a_stance { write(show, "small-stance-prompt", values).await } else { None };
    json!({ "persona": persona, "stance": stance })
}

/// Gives a guest their memories of the `earlier` salons, which come newest first: what they concluded, the lines that
/// mattered most to them, and half of what they last felt for whoever is here again. A lesson neither uses nor leaves any.
fn remember(show: &ShowContext, salon: &mut Salon, at: usize, earlier: &[Salon]) {
    if salon.lesson.is_some() {
        return;
    }
    let names = Vec::from_iter(salon.guests.iter().map(|guest| guest.name.clone()));
    let seat_in =
        |past: &Salon, name: &str| past.guests.iter().position(|guest| is_same_name(&guest.name, name));
    let is_a_memory = |past: &&Salon| past.id != salon.id && !past.lines.is_empty() && past.lesson.is_none();
    // A guest who was described is not the famous figure of the same name.
    let are_two =
        |one: &Guest, other: &Guest| !one.description.is_empty() && !other.grounding.quotes.is_empty();
    let tonight = &salon.guests[at];
    let attended = earlier
        .iter()
        .filter(is_a_memory)
        .filter_map(|past| Some((past, &past.guests[seat_in(past, &names[at])?])))
        .filter(|(_, old)| !are_two(old, tonight) && !are_two(tonight, old));
    let attended = Vec::from_iter(attended.enumerate());
    let guest = &mut salon.guests[at];
    for (age, (past, old)) in attended.into_iter().rev() {
        let is_vivid = age < VIVID_SALONS;
        let has_words = |memory: &&GuestMemory| {
            is_vivid
                && memory.line.and_then(|line| past.lines.get(line)).is_some_and(|said| !said.text.is_empty())
        };
        let mut important = Vec::from_iter(old.memories.iter().filter(has_words));
        important.sort_by_key(|memory| std::cmp::Reverse(memory.importance));
        let lines = important.into_iter().take(KEPT_LINES);
        let lines =
            lines.map(|memory| (influence::told(show, past, memory), memory.importance.saturating_sub(1)));
        let conclusion = show.text(
            "earlier-prompt",
            json!({ "date": past.date, "question": past.question, "view": old.view }),
        );
        let kept = lines.chain([(conclusion, if is_vivid { VIVID_IMPORTANCE } else { FADED_IMPORTANCE })]);
        guest.memories.extend(kept.map(|(text, importance)| GuestMemory {
            text,
            importance,
            ..GuestMemory::default()
        }));
        for (regard, name) in guest.regard.iter_mut().zip(&names) {
            if let Some(known) = seat_in(past, name).and_then(|at| old.regard.get(at)) {
                *regard = Regard { valence: known.valence / 2.0, reason: known.reason.clone() };
            }
        }
    }
}
