//! A lesson's sheet, to print: the positions, the arguments for and against each, who moved and why, and what to discuss.

use std::collections::BTreeSet;

use anyhow::Result;
use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::{Value, json};

use super::{Words, pages, replay};
use crate::domain::salon::{Move, Said, Salon};

/// For each position, so that the sheet fits on a few pages.
const ARGUMENTS: usize = 3;

pub fn page(salon: &Salon, words: &Words) -> Result<String> {
    let salon = &replay::shared(salon, false);
    let mut cited = BTreeSet::new();
    let mut shown = |said: &Said| {
        cited.extend(said.citations.iter().copied());
        json!({ "name": said.speaker.map(|at| &salon.guests[at].name), "text": said.text, "citations": said.citations })
    };
    let mut positions = Vec::new();
    for (at, guest) in salon.guests.iter().enumerate() {
        let is_for =
            |said: &Said| said.speaker == Some(at) || (said.to == Some(at) && said.manner == Move::Agree);
        let is_against = |said: &Said| {
            said.speaker != Some(at)
                && said.to == Some(at)
                && matches!(said.manner, Move::Challenge | Move::Dismiss | Move::Ask)
        };
        let [pro, contra] = [&is_for as &dyn Fn(&Said) -> bool, &is_against]
            .map(|is_wanted| Value::from_iter(arguments(salon, is_wanted).into_iter().map(&mut shown)));
        positions.push(json!({ "guest": guest, "pro": pro, "contra": contra }));
    }
    let shifts = salon.shifts().into_iter().map(|shift| {
        let reason =
            shift.line.map(|at| &salon.lines[at]).filter(|said| !said.text.is_empty()).map(&mut shown);
        json!({ "name": salon.guests[shift.guest].name, "view": shift.to, "reason": reason })
    });
    let shifts = Value::from_iter(shifts);
    let mut templates = Environment::new();
    templates.add_template("sheet.html", include_str!("sheet.html"))?;
    let values = json!({
        "salon": salon, "words": words, "positions": positions, "shifts": shifts, "cited": cited,
        "style": pages::bundle(&["sheet.css"]),
    });
    Ok(templates.get_template("sheet.html")?.render(Serde(values))?)
}

/// Those that cite the readings go first.
fn arguments<'a>(salon: &'a Salon, is_wanted: &dyn Fn(&Said) -> bool) -> Vec<&'a Said> {
    let mut lines = Vec::from_iter(
        salon.lines.iter().filter(|said| !said.stock && !said.text.is_empty() && is_wanted(said)),
    );
    lines.sort_by_key(|said| said.citations.is_empty());
    lines.truncate(ARGUMENTS);
    lines
}
