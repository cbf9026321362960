//! Chooses a film's shots. Each is spoken as it is chosen, since only its sound tells how long it is.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use crate::domain::salon::phrasing::opening_sentences;
use crate::domain::salon::{Move, Salon};
use crate::domain::text::word;
use crate::domain::{duration_of, samples_in};
use crate::salon::Words;

/// In seconds. Lines that moved nobody are added only to reach the shortest length.
const SHORTEST: f32 = 120.0;
const LONGEST: f32 = 240.0;
const VIEW_CHARS: usize = 170;
const SYNTHESIS_CHARS: usize = 560;
/// The silence before a shot's words, in seconds.
const LEAD: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ShotKind {
    Title,
    /// A guest's first view.
    Entrance,
    Line,
    /// A guest's new view.
    Shift,
    Synthesis,
    End,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shot {
    kind: ShotKind,
    /// Who speaks. With none, it is the narrator.
    guest: Option<usize>,
    /// Who is challenged, and is cut to as the words end.
    challenged: Option<usize>,
    heading: String,
    text: String,
    /// In seconds, as are the others.
    pub start: f32,
    pub seconds: f32,
    /// When the words begin and end, from the shot's start.
    spoken: [f32; 2],
}

/// What is to be spoken next.
pub struct Speech<'a> {
    pub guest: Option<usize>,
    pub text: &'a str,
    /// Roughly how much of the film has its sound, from 0 to 1.
    pub share: f32,
}

/// A shot's place in the film: how many lines had been said, then the order among the shots there.
type Place = (usize, usize);

struct Cutter<F> {
    speak: F,
    kept: BTreeMap<Place, (Shot, Vec<f32>)>,
}

/// Returns the shots, and the whole film's sound.
pub fn cut(
    salon: &Salon,
    words: &Words,
    speak: impl FnMut(Speech) -> Result<Vec<f32>>,
) -> Result<(Vec<Shot>, Vec<f32>)> {
    let mut cutter = Cutter { speak, kept: BTreeMap::new() };
    for shot in frame(salon, words) {
        cutter.add(vec![shot])?;
    }
    // The latest change of each mind goes before any earlier one.
    let shifts = salon.shifts();
    let mut order = Vec::from_iter(shifts.iter().enumerate().rev());
    order.sort_by_key(|(at, shift)| {
        shifts[at + 1..].iter().filter(|later| later.guest == shift.guest).count()
    });
    for (_, shift) in order {
        let cause = shift.line.and_then(|at| line(salon, words, at));
        let after = cause.as_ref().map_or(shift.after, |((after, _), _)| *after);
        let view = shot(
            ShotKind::Shift,
            Some(shift.guest),
            words.get("reflection"),
            opening_sentences(&shift.to, 2 * VIEW_CHARS),
        );
        cutter.add(cause.into_iter().chain([((after, 10 + shift.guest), view)]).collect())?;
    }
    let mut others = Vec::from_iter((0..salon.lines.len()).filter_map(|at| line(salon, words, at)));
    others.sort_by_key(|(_, shot)| shot.challenged.is_none());
    for shot in others {
        if cutter.seconds() < SHORTEST {
            cutter.add(vec![shot])?;
        }
    }
    Ok(cutter.finish())
}

fn shot(kind: ShotKind, guest: Option<usize>, heading: &str, text: String) -> Shot {
    Shot {
        kind,
        guest,
        challenged: None,
        heading: heading.to_owned(),
        text,
        start: 0.0,
        seconds: 0.0,
        spoken: [0.0; 2],
    }
}

/// What every film has: its title, each guest's first view, its synthesis and its last card.
fn frame(salon: &Salon, words: &Words) -> Vec<(Place, Shot)> {
    let marked = |heading: &str, is_stock: bool| {
        let heading = words.get(heading);
        if is_stock { format!("{heading} ({})", words.get("stock-text")) } else { heading.to_owned() }
    };
    let synthesis = if salon.is_whole() {
        let text = opening_sentences(&salon.synthesis, SYNTHESIS_CHARS);
        shot(ShotKind::Synthesis, None, &marked("synthesis", salon.stock_synthesis), text)
    } else {
        shot(ShotKind::Synthesis, None, "", words.get("cut-short").to_owned())
    };
    let entrances = salon.guests.iter().enumerate().map(|(at, guest)| {
        let view = opening_sentences(&guest.first_view, VIEW_CHARS);
        let place = (guest.joined.min(salon.lines.len()), 20 + at);
        (place, shot(ShotKind::Entrance, Some(at), &marked("at-first", guest.stock_view), view))
    });
    let title = shot(ShotKind::Title, None, "", salon.question.clone());
    let end = shot(ShotKind::End, None, "", String::new());
    [((0, 0), title), ((usize::MAX, 0), synthesis), ((usize::MAX, 1), end)]
        .into_iter()
        .chain(entrances)
        .collect()
}

/// `None` for a stock line, and for an exchange with a visitor.
fn line(salon: &Salon, words: &Words, at: usize) -> Option<(Place, Shot)> {
    let said = Some(&salon.lines[at])
        .filter(|said| !said.stock && !said.text.is_empty() && !salon.is_with_a_visitor(at))?;
    let heading = said.to.map(|to| format!("{} {}", words.get(&word(&said.manner)), salon.guests[to].name));
    let challenged = said.to.filter(|_| matches!(said.manner, Move::Challenge | Move::Dismiss));
    Some((
        (at + 1, 1),
        Shot {
            challenged,
            ..shot(ShotKind::Line, said.speaker, &heading.unwrap_or_default(), said.text.clone())
        },
    ))
}

impl<F: FnMut(Speech) -> Result<Vec<f32>>> Cutter<F> {
    fn seconds(&self) -> f32 {
        self.kept.values().map(|(shot, _)| shot.seconds).sum()
    }

    /// Adds all of these, or none if the film would be too long with them.
    fn add(&mut self, mut scene: Vec<(Place, Shot)>) -> Result<()> {
        scene.retain(|(place, _)| !self.kept.contains_key(place));
        let mut seconds = self.seconds();
        let mut spoken = Vec::new();
        for (place, mut shot) in scene {
            let rest = match shot.kind {
                ShotKind::End => 5.0,
                ShotKind::Title | ShotKind::Synthesis => 2.0,
                _ if shot.challenged.is_some() => 1.8,
                _ => 0.9,
            };
            // Nobody says more than 25 letters a second, so such a shot need not be spoken to know that it is too long.
            if seconds + LEAD + rest + shot.text.len() as f32 / 25.0 > LONGEST {
                return Ok(());
            }
            let speech = Speech {
                guest: shot.guest,
                text: &shot.text,
                share: seconds / (seconds + 30.0).max(SHORTEST + 30.0),
            };
            let sound = if shot.text.is_empty() { Vec::new() } else { (self.speak)(speech)? };
            shot.spoken = [LEAD, LEAD + duration_of(sound.len()).as_secs_f32()];
            shot.seconds = shot.spoken[1] + rest;
            seconds += shot.seconds;
            spoken.push((place, (shot, sound)));
        }
        if seconds <= LONGEST {
            self.kept.extend(spoken);
        }
        Ok(())
    }

    fn finish(self) -> (Vec<Shot>, Vec<f32>) {
        let (mut shots, mut samples, mut start) = (Vec::new(), Vec::new(), 0.0);
        for (shot, sound) in self.kept.into_values() {
            samples.resize(samples_in(Duration::from_secs_f32(start + LEAD)), 0.0);
            samples.extend(sound);
            shots.push(Shot { start, ..shot });
            start += shots[shots.len() - 1].seconds;
        }
        samples.resize(samples_in(Duration::from_secs_f32(start)), 0.0);
        (shots, samples)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::salon::{Guest, Reflection, Said};

    /// Every fourth line changes the mind of the guest that it challenges, if `minds_move`.
    fn film_of(lines: usize, minds_move: bool) -> Vec<Shot> {
        let guest = |name: &str| Guest {
            name: name.into(),
            first_view: format!("{name} starts out sure."),
            ..Guest::default()
        };
        let mut salon = Salon {
            question: "Why?".into(),
            guests: ["Ada", "Basil", "Cy"].map(guest).into(),
            ..Salon::default()
        };
        (salon.synthesis, salon.finished) = ("They differ.".into(), true);
        let mut views = Vec::from_iter(salon.guests.iter().map(|guest| guest.first_view.clone()));
        for at in 0..lines {
            let (text, to) = (format!("Line {at} {}", "goes on ".repeat(12)), (at + 1) % 3);
            salon.lines.push(Said {
                speaker: Some(at % 3),
                to: Some(to),
                manner: Move::Challenge,
                text,
                ..Said::default()
            });
            if minds_move && at % 4 == 3 {
                views[to] = format!("{at}word, {at}term.");
                let lines_in_mind = vec![Some(at); 3];
                salon.reflections.push(Reflection {
                    after: at + 1,
                    views: views.clone(),
                    lines_in_mind,
                    ..Reflection::default()
                });
            }
        }
        let speak =
            |speech: Speech| Ok(vec![0.0; samples_in(Duration::from_millis(65) * speech.text.len() as u32)]);
        cut(&salon, &Words(serde_json::Map::new()), speak).unwrap().0
    }

    #[test]
    fn a_film_runs_two_to_four_minutes_and_keeps_the_lines_that_moved_a_mind() {
        for (lines, minds_move) in [(16, false), (16, true), (200, false), (200, true)] {
            let shots = film_of(lines, minds_move);
            let [title, .., synthesis, end] = &shots[..] else { panic!() };
            assert_eq!([title.kind, synthesis.kind], [ShotKind::Title, ShotKind::Synthesis]);
            assert!((SHORTEST..=LONGEST).contains(&(end.start + end.seconds)), "{lines}: {end:?}");
            let shifts = Vec::from_iter(shots.windows(2).filter(|pair| pair[1].kind == ShotKind::Shift));
            assert!(shifts.iter().all(|pair| pair[0].challenged == pair[1].guest));
            assert_eq!(shifts.len().min(4), if minds_move { 4 } else { 0 });
            assert!(
                !minds_move
                    || shots.iter().any(|shot| shot.text.starts_with(&format!("Line {} ", lines - 1)))
            );
        }
    }
}
