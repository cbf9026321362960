//! In a lesson: which passages a guest is given, and whether what they cite is in the readings.

use std::collections::BTreeSet;

use crate::domain::salon::phrasing::{relevance, sentences, terms};
use crate::domain::salon::{Lesson, Salon};
use crate::domain::text::{is_function_word, pattern, plain_words};
use crate::domain::words::list;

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
    // A mark after the full stop belongs to the sentence before it.
    let text = pattern!(r"([.!?。！？])((?:\s*\[[^\[\]]{1,20}\])+)").replace_all(text, "$2$1");
    let background = background(salon, lesson);
    let material = background.clone() + &readings(lesson, 0..lesson.passages.len());
    let (known_figures, known_words) = (figures(&material), plain_words(&material));
    let common = terms(&salon.question);
    let (mut kept, mut citations) = (String::new(), BTreeSet::new());
    for sentence in sentences(&text) {
        let (bare, cited) = without_marks(sentence, lesson.passages.len());
        let own = terms(&bare);
        let shared = |at: usize| {
            lesson.passages.get(at).map(|passage| &own & &terms(&passage.text)).unwrap_or_default()
        };
        let borrowed = offered.iter().copied().map(|at| ((&shared(at) - &common).len(), at)).max();
        let borrowed = borrowed.filter(|(count, _)| *count >= TERMS_FOR_A_BORROWING && cited.is_empty());
        let borrowed = borrowed.map(|(_, at)| at);
        let has_the_figures = |passages: &[usize]| {
            figures(&bare)
                .is_subset(&figures(&(background.clone() + &readings(lesson, passages.iter().copied()))))
        };
        let is_borne_out = match cited.is_empty() {
            true => figures(&bare).is_subset(&known_figures),
            false => {
                cited.iter().all(|at| shared(*at).len() >= TERMS_FOR_A_CITATION) && has_the_figures(&cited)
            }
        };
        let has_support = !cited.is_empty() || borrowed.is_some();
        if !is_borne_out || has_a_strange_name(&bare, &known_words) || (names_a_source(&bare) && !has_support)
        {
            break;
        }
        citations.extend(cited.into_iter().chain(borrowed.filter(|at| has_the_figures(&[*at]))));
        kept += &bare;
    }
    (kept.trim().to_owned(), citations.into_iter().collect())
}

/// A sentence without its marks, and the passages that they name. A large number in round brackets is a figure.
fn without_marks(sentence: &str, passages: usize) -> (String, Vec<usize>) {
    let mark = pattern!(
        r"(?i)\s*([\[(【]\s*(?:§|#|passage|pasaje)?)\s*([0-9]{1,3}(?:\s*[,;，–-]\s*[0-9]{1,3})*)\s*[\])】]"
    );
    let mut cited = Vec::new();
    let bare = mark.replace_all(sentence, |found: &regex::Captures| {
        let numbers = found[2].split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok());
        let numbers: Vec<usize> = numbers.collect();
        if found[1].trim() == "(" && numbers.iter().any(|number| *number > passages) {
            return found[0].to_owned();
        }
        cited.extend(numbers.iter().map(|number| number.wrapping_sub(1)));
        String::new()
    });
    (bare.into_owned(), cited)
}

/// As much of a text as passes `check`. Outside a lesson, all of it does.
pub fn true_part(text: &str, salon: &Salon) -> String {
    match &salon.lesson {
        Some(lesson) => check(text, salon, lesson, &Vec::from_iter(0..lesson.passages.len())).0,
        None => text.to_owned(),
    }
}

/// Whether a text that is shown whole, such as a view, passes `check`.
pub fn are_all_true(text: &str, salon: &Salon) -> bool {
    true_part(text, salon) == text
}

/// What the guests have been given besides the readings.
fn background(salon: &Salon, lesson: &Lesson) -> String {
    let guests = salon.guests.iter().flat_map(|guest| [&guest.name, &guest.description, &guest.first_view]);
    let questions = salon.lines.iter().filter(|said| said.speaker.is_none()).map(|said| &said.text);
    guests.chain(questions).chain([&salon.question, &lesson.case]).flat_map(|text| [text, "\n"]).collect()
}

fn readings(lesson: &Lesson, passages: impl Iterator<Item = usize>) -> String {
    let passages = passages.filter_map(|at| lesson.passages.get(at));
    passages.flat_map(|passage| [&passage.reading, "\n", &passage.text, "\n"]).collect()
}

/// Each number, without the marks between its thousands, and with one mark for both the comma and the point.
fn figures(text: &str) -> BTreeSet<String> {
    let text = pattern!(r"\b[1-9][0-9]{0,2}([,. \u{A0}\u{202F}][0-9]{3})+\b")
        .replace_all(text, |found: &regex::Captures| found[0].replace(|c: char| !c.is_ascii_digit(), ""));
    pattern!(r"[0-9]+([.,][0-9]+)*").find_iter(&text).map(|found| found.as_str().replace(',', ".")).collect()
}

fn names_a_source(sentence: &str) -> bool {
    let opinion = list("salon.own_opinion").regex();
    list("salon.names_a_source").is_match(&opinion.replace_all(sentence, ""))
}

/// Whether it brings in a person, a place or a work that the lesson does not have. A first word has its capital anyway,
/// so it counts only before a verb that reports.
fn has_a_strange_name(sentence: &str, known: &[String]) -> bool {
    let names = pattern!(format!(
        r"[\p{{L}},] \(?(?<inside>\p{{Lu}}\p{{L}}+)|^(?<first>\p{{Lu}}\p{{L}}+) {}\b",
        list("salon.reports").any()
    ));
    let is_strange =
        |word: String| !known.contains(&word) && !list("salon.titles").has(&word) && !is_function_word(&word);
    names
        .captures_iter(sentence)
        .filter_map(|found| found.name("inside").or(found.name("first")))
        .any(|name| plain_words(name.as_str()).into_iter().any(is_strange))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::salon::Invitation;

    #[test]
    fn a_sentence_airs_only_if_the_readings_bear_it_out() {
        let file = "Question: No cars?\nGuests:\nAda: Yes.\nBo: No.\nCy: Later.\nReading: The count in Oslo\n\
            Of 1,200 shoppers, 210 came by car.\n\nBuses lose 12 minutes in the centre.";
        let lesson = Invitation::from_lesson(file).unwrap().lesson.unwrap();
        let checked = |text| check(text, &Salon::default(), &lesson, &[]);
        for (text, cited) in [
            ("Of 1200 shoppers, few came by car [1].", &[0][..]),
            ("Few shoppers (210) came by car (1).", &[0]),
            ("Shoppers came, and buses lose minutes [1-2].", &[0, 1]),
            ("Selon moi, il faut fermer le centre.", &[]),
            ("No, Doctor, look at Oslo.", &[]),
        ] {
            assert!(!checked(text).0.is_empty() && checked(text).1 == cited, "{text}");
        }
        for text in [
            "A Harvard study says that trade doubles.",
            "As Jane Jacobs wrote, streets need eyes.",
            "Jacobs wrote that streets need eyes.",
            "Most children are harmed (Smith and Jones).",
            "Buses lose 210 minutes in the centre [2].",
        ] {
            assert_eq!(checked(text).0, "", "{text}");
        }
    }
}
