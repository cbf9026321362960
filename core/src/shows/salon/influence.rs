//! How a line changes the guests who hear it: their memories, their valence (liking for each other, from -1 to 1),
//! their place in the room, and who speaks next. After Park et al., Generative Agents, 2023.

use serde_json::{Value, json};

use crate::domain::salon::phrasing::relevance;
use crate::domain::salon::{GuestMemory, Move, Place, Said, Salon};
use crate::domain::text::word;
use crate::shows::context::ShowContext;

/// What is left of a memory's recency after each line.
const DECAY: f32 = 0.9;
/// The recency of a memory from an earlier salon.
const EARLIER_RECENCY: f32 = 0.4;
/// A guest who is challenged or dismissed keeps the resulting place in the room for this many lines.
const CONFLICT_LINES: usize = 4;
/// A guest is rejected when the others' average valence for them falls to this.
const REJECTED: f32 = -0.3;

/// The effect of a move: the change in the hearer's valence, the change in the speaker's, and the memory's importance.
fn weight(manner: Move) -> (f32, f32, u8) {
    match manner {
        Move::Challenge => (-0.25, -0.1, 8),
        Move::Dismiss => (-0.35, -0.25, 8),
        Move::Agree => (0.25, 0.2, 6),
        Move::Ask => (0.05, 0.05, 6),
        Move::Muse => (0.0, 0.0, 4),
    }
}

/// Adds a line to the salon, and updates every guest's memories, feelings and place.
pub fn hear(show: &ShowContext, salon: &mut Salon, mut said: Said) {
    let (felt, meant, importance) = weight(said.manner);
    let manner = word(&said.manner);
    let name = speaker_name(show, salon, &said);
    for (at, guest) in salon.guests.iter_mut().enumerate() {
        let is_theirs = said.to == Some(at);
        let importance = if said.speaker.is_none() {
            7
        } else if is_theirs {
            importance
        } else {
            importance / 2
        };
        guest.memories.push(GuestMemory {
            line: Some(salon.lines.len()),
            text: String::new(),
            feeling: if is_theirs {
                show.text(&format!("feeling-{manner}-prompt"), json!({}))
            } else {
                String::new()
            },
            importance,
        });
    }
    if let (Some(from), Some(to), false) = (said.speaker, said.to, said.manner == Move::Muse) {
        let addressee = salon.guests[to].name.clone();
        for (who, of, change, section, name) in
            [(to, from, felt, "felt", &name), (from, to, meant, "meant", &addressee)]
        {
            let regard = &mut salon.guests[who].regard[of];
            regard.valence = ((regard.valence + change).clamp(-1.0, 1.0) * 100.0).round() / 100.0;
            regard.reason = show.text(&format!("{section}-{manner}"), json!({ "name": name }));
        }
        salon.guests[to].thought = show.text(&format!("thought-{manner}"), json!({ "name": name }));
    }
    said.valences =
        salon.guests.iter().map(|guest| guest.regard.iter().map(|regard| regard.valence).collect()).collect();
    salon.lines.push(said);
    arrange(salon);
}

/// Works out where each guest stands in the room.
pub fn arrange(salon: &mut Salon) {
    let count = salon.guests.len();
    let place =
        |at: usize| {
            let conflict =
                salon.lines.iter().rev().take(CONFLICT_LINES).find(|said| {
                    said.to == Some(at) && matches!(said.manner, Move::Challenge | Move::Dismiss)
                });
            let standing =
                salon.guests.iter().map(|other| other.regard[at].valence).sum::<f32>() / (count - 1) as f32;
            match conflict.and_then(|said| Some((said.manner, said.speaker?))) {
                Some((Move::Challenge, challenger)) => Place::Facing(challenger),
                Some(_) => Place::Apart,
                None if salon.whispers.iter().any(|(whisperer, _)| *whisperer == at) => Place::Fire,
                None if standing <= REJECTED => Place::Apart,
                None => Place::Seat,
            }
        };
    let places: Vec<Place> = (0..count).map(place).collect();
    for (guest, place) in salon.guests.iter_mut().zip(places) {
        guest.place = place;
    }
}

/// Whoever was addressed answers, unless someone has been left out for a whole round.
pub fn next_speaker(salon: &Salon) -> usize {
    let count = salon.guests.len();
    let silence = |at: &usize| {
        salon
            .lines
            .iter()
            .rev()
            .filter(|said| said.speaker.is_some())
            .position(|said| said.speaker == Some(*at))
            .unwrap_or(usize::MAX - at)
    };
    let quietest = (0..count).max_by_key(silence).unwrap_or(0);
    // In a lesson, and for a newcomer, an opening view goes before any reply.
    let opens = silence(&quietest) > salon.lines.len()
        && (salon.lesson.is_some() || salon.guests[quietest].joined > 0);
    let left_out = opens || silence(&quietest).min(salon.lines.len()) >= count;
    match salon.lines.last() {
        Some(Said { speaker: None, to: Some(asked), .. }) => *asked,
        Some(Said { to: Some(addressed), manner, .. })
            if !left_out && !matches!(manner, Move::Agree | Move::Muse) =>
        {
            *addressed
        }
        _ => quietest,
    }
}

/// What a guest feels for each of the others, for a prompt.
pub fn feelings(salon: &Salon, guest: usize) -> Vec<Value> {
    let all = salon.guests.iter().zip(&salon.guests[guest].regard).enumerate();
    all.filter(|(at, _)| *at != guest)
        .map(|(_, (other, regard))| json!({ "name": other.name, "valence": format!("{:+.2}", regard.valence), "reason": regard.reason }))
        .collect()
}

pub fn speaker_name(show: &ShowContext, salon: &Salon, said: &Said) -> String {
    said.speaker
        .and_then(|at| salon.guests.get(at))
        .map_or_else(|| show.text("ui-visitor", json!({})), |guest| guest.name.clone())
}

/// Puts a memory into words for the model.
pub fn told(show: &ShowContext, salon: &Salon, memory: &GuestMemory) -> String {
    match memory.line.and_then(|line| salon.lines.get(line)) {
        Some(said) => show.text(
            "memory-prompt",
            json!({ "name": speaker_name(show, salon, said), "text": said.text, "feeling": memory.feeling }),
        ),
        None => memory.text.clone(),
    }
}

/// A guest's `count` best memories, by the sum of recency, importance and relevance, each from 0 to 1. The lines in
/// `shown` are left out, since the prompt has them anyway.
pub fn recall(show: &ShowContext, salon: &Salon, guest: usize, shown: &[usize], count: usize) -> Vec<String> {
    let query = salon.lines.last().map_or(&salon.question, |last| &last.text);
    let score = |memory: &GuestMemory| {
        let (recency, text) = memory.line.map_or((EARLIER_RECENCY, &memory.text), |line| {
            (DECAY.powi((salon.lines.len() - line) as i32), &salon.lines[line].text)
        });
        recency + f32::from(memory.importance) / 10.0 + relevance(query, text)
    };
    let is_not_shown = |memory: &&GuestMemory| {
        memory.line.is_none_or(|line| !shown.contains(&line) && !salon.lines[line].text.is_empty())
    };
    let mut scored: Vec<_> = salon.guests[guest]
        .memories
        .iter()
        .filter(is_not_shown)
        .map(|memory| (score(memory), memory))
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(count).map(|(_, memory)| told(show, salon, memory)).collect()
}
