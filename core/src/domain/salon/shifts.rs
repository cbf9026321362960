//! Where minds moved in a salon, and at which line. The film and the lesson's sheet are built on this.

use std::ops::Range;

use super::Salon;
use super::phrasing::relevance;
use crate::domain::words::list;

/// Two views that share more of their terms than this are one view in other words.
const SAME_VIEW: f32 = 0.7;

#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    pub guest: usize,
    /// How many lines had been said.
    pub after: usize,
    /// The line that they had in mind.
    pub line: Option<usize>,
    pub from: String,
    pub to: String,
}

impl Salon {
    /// In the order in which they came.
    pub fn shifts(&self) -> Vec<Shift> {
        let mut views = Vec::from_iter(self.guests.iter().map(|guest| &guest.first_view));
        let (mut shifts, mut since) = (Vec::new(), 0);
        for reflection in &self.reflections {
            let after = reflection.after;
            for (guest, (held, view)) in views.iter_mut().zip(&reflection.views).enumerate() {
                if has_moved(held, view) {
                    let noted = reflection.lines_in_mind.get(guest).copied();
                    let line = noted.unwrap_or_else(|| self.line_in_mind(guest, since..after));
                    shifts.push(Shift { guest, after, line, from: held.clone(), to: view.clone() });
                }
                *held = view;
            }
            since = after;
        }
        shifts
    }

    /// The last of these lines that another guest said to `guest`, or else to anyone.
    pub fn line_in_mind(&self, guest: usize, among: Range<usize>) -> Option<usize> {
        let is_an_argument = |at: &usize| {
            self.lines.get(*at).is_some_and(|said| {
                said.speaker != Some(guest)
                    && !said.stock
                    && !said.text.is_empty()
                    && said.from_chat.is_none()
            }) && !self.is_with_a_visitor(*at)
        };
        among.filter(is_an_argument).max_by_key(|at| self.lines[*at].to == Some(guest))
    }
}

fn has_moved(from: &str, to: &str) -> bool {
    from != to && !list("salon.holds_firm").is_match(to) && relevance(from, to) < SAME_VIEW
}
