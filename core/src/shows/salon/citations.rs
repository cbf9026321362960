//! In a lesson: which passages a guest is given, and whether what they cite is in the readings.

use std::collections::BTreeSet;

use crate::domain::salon::phrasing::{relevance, sentences, terms};
use crate::domain::salon::{Lesson, Salon};
use crate::domain::text::pattern;

/// A sentence that cites a passage by its number must share this many terms with it.
const TERMS_FOR_A_CITATION: usize = 2;
/// One that shares this many, besides the question's, draws on the passage without saying so.
const TERMS_FOR_A_BORROWING: usize = 3;

/// The `count` passages that bear most on a guest's view and on the line that they answer. Fresh ones go first.
pub fn passages_for(
    salon: &Salon,
    lesson: &Lesson,
    guest: usize,
    answered: Option<usize>,
    count: usize,
) -> Vec<usize> {
    let answered = answered.map(|at| &salon.lines[at]);
    let weight = if answered.is_some_and(|said| said.speaker.is_none()) { 3.0 } else { 0.5 };
    let score = |at: usize| {
        let text = &lesson.passages[at].text;
        let cited = salon.lines.iter().filter(|said| said.citations.contains(&at)).count();
        let bearing = relevance(&salon.guests[guest].first_view, text)
            + answered.map_or(0.0, |said| weight * relevance(&said.text, text));
        (bearing + 0.05) / (1 + 2 * cited) as f32
    };
    let mut scored = Vec::from_iter((0..lesson.passages.len()).map(|at| (score(at), at)));
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(count).map(|(_, at)| at).collect()
}

/// Cuts `text` before the first sentence with a citation, a figure or a source that is not in the lesson. Returns what
/// is left, without its marks such as `[3]`, and the passages that it draws on.
pub fn check(text: &str, salon: &Salon, lesson: &Lesson, offered: &[usize]) -> (String, Vec<usize>) {
    let mark = pattern!(
        r"(?i)\s*[\[(【]\s*(?:§|#|passage|pasaje)?\s*([0-9]{1,3}(?:\s*[,;，]\s*[0-9]{1,3})*)\s*[\])】]"
    );
    // A mark after the full stop belongs to the sentence before it.
    let text = pattern!(r"([.!?。！？])((?:\s*\[[^\[\]]{1,20}\])+)").replace_all(text, "$2$1");
    let material = material(salon, lesson);
    let common = terms(&salon.question);
    let (mut kept, mut citations) = (String::new(), BTreeSet::new());
    for sentence in sentences(&text) {
        let numbers = mark
            .captures_iter(sentence)
            .flat_map(|found| Vec::from_iter(figures(&found[1].replace(',', " "))));
        let cited = Vec::from_iter(numbers.map(|number| number.parse().unwrap_or(0_usize).wrapping_sub(1)));
        let bare = mark.replace_all(sentence, "");
        let own = terms(&bare);
        let shared = |at: usize| {
            lesson.passages.get(at).map(|passage| &own & &terms(&passage.text)).unwrap_or_default()
        };
        let borrowed = offered.iter().copied().map(|at| ((&shared(at) - &common).len(), at)).max();
        let borrowed = borrowed.filter(|(count, _)| *count >= TERMS_FOR_A_BORROWING && cited.is_empty());
        let has_support = !cited.is_empty() || borrowed.is_some();
        if cited.iter().any(|at| shared(*at).len() < TERMS_FOR_A_CITATION)
            || !figures(&bare).is_subset(&figures(&material))
            || (names_a_source(&bare) && !(has_support && has_only_known_names(&bare, &material)))
        {
            break;
        }
        kept += &bare;
        citations.extend(cited.into_iter().chain(borrowed.map(|(_, at)| at)));
    }
    (kept.trim().to_owned(), citations.into_iter().collect())
}

/// Whether a text that is shown whole, such as a view, passes `check`. Outside a lesson, any does.
pub fn are_all_true(text: &str, salon: &Salon) -> bool {
    salon
        .lesson
        .as_ref()
        .is_none_or(|lesson| check(text, salon, lesson, &Vec::from_iter(0..lesson.passages.len())).0 == text)
}

/// All that the guests have been given.
fn material(salon: &Salon, lesson: &Lesson) -> String {
    let readings = lesson.passages.iter().flat_map(|passage| [&passage.reading, &passage.text]);
    let guests = salon.guests.iter().flat_map(|guest| [&guest.name, &guest.first_view]);
    let questions = salon.lines.iter().filter(|said| said.speaker.is_none()).map(|said| &said.text);
    readings
        .chain(guests)
        .chain(questions)
        .chain([&salon.question, &lesson.case])
        .flat_map(|text| [text, "\n"])
        .collect()
}

/// Each number, with one mark for both the comma and the point.
fn figures(text: &str) -> BTreeSet<String> {
    pattern!(r"[0-9]+([.,][0-9]+)*").find_iter(text).map(|found| found.as_str().replace(',', ".")).collect()
}

fn names_a_source(sentence: &str) -> bool {
    pattern!(
        r"(?i)according to|\bet al\b|\b(stud(y|ies)|research|reports?|papers?|surveys?|trials?) (by|from|in|published|ha(s|ve) (shown|found)|shows?|showed|found|finds?|suggests?|proves?)\b|\bselon\b|d'après|\bétudes?\b|\bsegún\b|\bestudios?\b|根据|研究(表明|显示|发现)"
    )
    .is_match(sentence)
}

fn has_only_known_names(sentence: &str, material: &str) -> bool {
    pattern!(r"\s(\p{Lu}\p{L}+)").captures_iter(sentence).all(|name| material.contains(&name[1]))
}
