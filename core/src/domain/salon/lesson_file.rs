//! Reads a teacher's lesson file: plain text, in parts that start with a word such as `Question:` or `## Guests`.

use super::invitation::MAX_QUESTION_CHARS;
use super::phrasing::{opening_sentences, sentences};
use super::{Invitation, Invited, Lesson, Passage, Refusal, Salon};
use crate::domain::Language;
use crate::domain::text::{one_line, pattern, plain_words};
use crate::domain::words::list;

pub const MAX_LESSON_BYTES: usize = 128 * 1024;
const MAX_CASE_CHARS: usize = 1500;
/// For the level, the notice, a reading's title and a question to discuss.
const MAX_LINE_CHARS: usize = 300;
const USUAL_TITLE_BYTES: usize = 80;
const MAX_DISCUSSION: usize = 12;
/// A small model is given a passage with every line, and reads 40 tokens a second.
const PASSAGE_CHARS: usize = 420;
const USUAL_ROUNDS: usize = 3;
const MAX_ROUNDS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Question,
    Case,
    Level,
    Notice,
    Rounds,
    Guests,
    Reading,
    Discussion,
}

/// The list that holds the headings of each part, as `plain_words` gives them, without spaces.
const HEADINGS: [(Kind, &str); 8] = [
    (Kind::Question, "lesson.question"),
    (Kind::Case, "lesson.case"),
    (Kind::Level, "lesson.level"),
    (Kind::Notice, "lesson.notice"),
    (Kind::Rounds, "lesson.rounds"),
    (Kind::Guests, "lesson.guests"),
    (Kind::Reading, "lesson.reading"),
    (Kind::Discussion, "lesson.discussion"),
];

struct Part<'a> {
    kind: Kind,
    /// Counted from 1.
    line_number: usize,
    heading: &'a str,
    /// What follows the heading on its line comes first, even if that is nothing.
    lines: Vec<&'a str>,
}

/// A line that starts with a few words and a colon, or holds nothing else.
struct Heading<'a> {
    /// With its number or letter, as in `Reading 2`.
    written: &'a str,
    /// In the form that `HEADINGS` has.
    word: String,
    is_numbered: bool,
    rest: &'a str,
}

/// The language of a lesson's headings. English ones say nothing, since any teacher may have copied them.
pub fn lesson_language(text: &str) -> Option<Language> {
    let guests = text.lines().filter_map(Heading::of).find(|heading| heading.kind() == Some(Kind::Guests))?;
    let (language, _) =
        list("lesson.guests").entries_by_language().iter().find(|(_, word)| *word == guests.word)?;
    Some(*language).filter(|language| *language != Language::ENGLISH)
}

impl Invitation {
    pub fn from_lesson(text: &str) -> Result<Self, Refusal> {
        let parts = parts_of(text)?;
        let all = |kind| parts.iter().filter(move |part| part.kind == kind);
        let text_of =
            |kind, max_chars| all(kind).next().map_or(Ok(String::new()), |part| part.text(max_chars));
        let (question, case) =
            (text_of(Kind::Question, MAX_QUESTION_CHARS)?, text_of(Kind::Case, MAX_CASE_CHARS)?);
        let question = if question.is_empty() { question_in(&case) } else { question };
        if !question.contains(char::is_alphanumeric) {
            return Err(Refusal::new("lesson-question"));
        }
        let guests: Vec<Invited> =
            all(Kind::Guests).flat_map(Part::items).map(guest_in).collect::<Result<_, _>>()?;
        if !(3..=Salon::MAX_GUESTS).contains(&guests.len()) {
            return Err(Refusal::with("lesson-guests", guests.len()));
        }
        let passages = all(Kind::Reading).map(passages_in).collect::<Result<Vec<_>, _>>()?.concat();
        if passages.is_empty() {
            return Err(Refusal::new("lesson-readings"));
        }
        let discussion = Vec::from_iter(all(Kind::Discussion).flat_map(Part::items));
        let is_too_long = |(at, (_, text)): &(usize, &(usize, String))| {
            *at >= MAX_DISCUSSION || text.chars().count() > MAX_LINE_CHARS
        };
        if let Some((_, (line_number, _))) = discussion.iter().enumerate().find(is_too_long) {
            return Err(Refusal::with("lesson-long", line_number));
        }
        let rounds = match text_of(Kind::Rounds, MAX_LINE_CHARS)? {
            written if written.is_empty() => Some(USUAL_ROUNDS),
            written => written.parse().ok().filter(|rounds| (1..=MAX_ROUNDS).contains(rounds)),
        };
        let lesson = Lesson {
            case,
            level: text_of(Kind::Level, MAX_LINE_CHARS)?,
            notice: text_of(Kind::Notice, MAX_LINE_CHARS)?,
            passages,
            discussion: discussion.into_iter().map(|(_, text)| text).collect(),
            turns: rounds.ok_or(Refusal::with("lesson-rounds", MAX_ROUNDS))? * guests.len(),
            stops_made: 0,
        };
        let invitation = Self::new(&question, guests).map_err(|_| Refusal::new("invitation"))?;
        Ok(Self { lesson: Some(lesson), ..invitation })
    }
}

fn bullet() -> &'static regex::Regex {
    pattern!(r"^\s*([-–•·]\s*|\*\s+|[0-9]{1,2}[.)、]\s*)")
}

impl Part<'_> {
    /// Whether a line such as `Time: 45 minutes` may be this part's own text.
    fn may_hold_labels(&self) -> bool {
        match self.kind {
            Kind::Case | Kind::Reading => true,
            Kind::Guests | Kind::Discussion => !self.lines.iter().any(|line| bullet().is_match(line)),
            _ => self.lines.concat().is_empty(),
        }
    }

    fn text(&self, max_chars: usize) -> Result<String, Refusal> {
        Some(one_line(&self.lines.join(" "), max_chars + 2))
            .filter(|text| text.chars().count() <= max_chars)
            .ok_or(Refusal::with("lesson-long", self.line_number))
    }

    /// Each with its line's number. In a list with bullets, a line without one goes on with the item above.
    fn items(&self) -> Vec<(usize, String)> {
        let bullet = bullet();
        let mut items: Vec<(usize, String)> = Vec::new();
        let mut has_a_bullet = false;
        for (number, line) in
            (self.line_number..).zip(&self.lines).filter(|(_, line)| !line.trim().is_empty())
        {
            match items.last_mut() {
                Some((_, item)) if has_a_bullet && !bullet.is_match(line) => {
                    *item += &format!(" {}", line.trim())
                }
                _ => items.push((number, bullet.replace(line, "").trim().replace("**", ""))),
            }
            has_a_bullet |= bullet.is_match(line);
        }
        items
    }
}

/// Whatever stands above the first heading, such as a title, is left out.
fn parts_of(text: &str) -> Result<Vec<Part<'_>>, Refusal> {
    let mut parts: Vec<Part> = Vec::new();
    for (line_number, line) in (1..).zip(text.lines()) {
        let is_in_a_reading = parts.last().is_some_and(|part| part.kind == Kind::Reading);
        let heading = Heading::of(line);
        // In a reading, `Case 1: Oslo` is its text.
        let kind = heading.as_ref().and_then(|heading| {
            let is_text = |kind: &Kind| {
                is_in_a_reading && heading.is_numbered && matches!(kind, Kind::Case | Kind::Question)
            };
            heading.kind().filter(|kind| !is_text(kind))
        });
        if let (Some(kind), Some(Heading { written, rest, .. })) = (kind, &heading) {
            // The second may as well be a line of a reading, so neither is taken.
            if !matches!(kind, Kind::Guests | Kind::Reading) && parts.iter().any(|part| part.kind == kind) {
                return Err(Refusal::with("lesson-twice", line_number));
            }
            parts.push(Part { kind, line_number, heading: written, lines: vec![rest] });
        } else if let Some(part) = parts.last_mut() {
            let is_a_stray_part = |heading: Heading| {
                list("lesson.for_the_teacher").has(&heading.word)
                    || (line.contains([':', '：'])
                        && !line.starts_with([' ', '\t'])
                        && !bullet().is_match(line)
                        && !part.may_hold_labels())
            };
            if heading.is_some_and(is_a_stray_part) {
                return Err(Refusal::with("lesson-unknown", line_number));
            }
            part.lines.push(if line.contains(char::is_alphanumeric) { line } else { "" });
        }
    }
    Ok(parts)
}

impl<'a> Heading<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let form = pattern!(
            r"(?x) ^[\s\#*_]* (?<written>(?<words>\p{L}+?(?:\ \p{L}+?){0,2}?) (?<number>\ ?[0-9]{1,2}|\ [A-Z]|[一二三四五六七八九十])?)
            [\ \u{A0}\u{202F}*_]* (?:$|[:：=\t]|\s[-–—]\s|(?<stop>[.)])\s) [\s*_]* (?<rest>.*?) [\s*_]*$"
        );
        let found = form.captures(line)?;
        let is_numbered = found.name("number").is_some();
        // Without a number, `Reading. Then…` is a sentence.
        (is_numbered || found.name("stop").is_none()).then_some(Self {
            written: found.name("written")?.as_str(),
            word: plain_words(&found["words"]).concat(),
            is_numbered,
            rest: found.name("rest")?.as_str(),
        })
    }

    fn kind(&self) -> Option<Kind> {
        HEADINGS.into_iter().find(|(_, name)| list(name).has(&self.word)).map(|(kind, _)| kind)
    }
}

/// A case that comes without a question is debated on the last one that it asks, or else on its start.
fn question_in(case: &str) -> String {
    let asked = sentences(case).into_iter().rfind(|sentence| sentence.trim_end().ends_with(['?', '？']));
    opening_sentences(asked.unwrap_or(case), MAX_QUESTION_CHARS)
}

/// Parses `Name: position` or `Name (who they are): position`.
fn guest_in((line_number, item): (usize, String)) -> Result<Invited, Refusal> {
    let form = pattern!(r"^([^(（:：\t]+?)\s*(?:[(（]([^)）]*)[)）])?\s*(?:[:：\t]|\s[-–—]\s)\s*(\S.*)$");
    let guest = form.captures(&item).map(|found| Invited {
        name: found[1].to_owned(),
        description: found.get(2).map_or("", |description| description.as_str()).to_owned(),
        position: found[3].to_owned(),
        use_sample: false,
    });
    guest.and_then(|guest| guest.checked().ok()).ok_or(Refusal::with("lesson-guest", line_number))
}

/// A passage is a paragraph, or as many of its sentences as fit. The title is the first line that holds words,
/// unless that is a sentence: then the heading stands for it.
fn passages_in(part: &Part) -> Result<Vec<Passage>, Refusal> {
    let Some(title_at) = part.lines.iter().position(|line| !line.is_empty()) else { return Ok(Vec::new()) };
    let first = part.lines[title_at].trim_matches(['#', '*', ' ']);
    let is_a_sentence = first.ends_with(['.', '。']) && (title_at > 0 || first.len() > USUAL_TITLE_BYTES);
    let (title, text_at) = if is_a_sentence { (part.heading, title_at) } else { (first, title_at + 1) };
    let reading = one_line(title, MAX_LINE_CHARS + 2);
    let mut texts: Vec<String> = Vec::new();
    for paragraph in part.lines[text_at..].split(|line| line.is_empty()) {
        let (paragraph, first) = (one_line(&paragraph.join(" "), usize::MAX), texts.len());
        for sentence in sentences(&paragraph) {
            match texts[first..].last_mut() {
                Some(text) if text.chars().count() + sentence.chars().count() <= PASSAGE_CHARS => {
                    *text += sentence
                }
                _ => texts.push(sentence.to_owned()),
            }
        }
    }
    if texts.is_empty() || reading.chars().count() > MAX_LINE_CHARS {
        return Err(Refusal::with("lesson-reading", part.line_number));
    }
    if texts.iter().any(|text| text.chars().count() > MAX_CASE_CHARS) {
        return Err(Refusal::with("lesson-long", part.line_number));
    }
    Ok(texts.iter().map(|text| Passage { reading: reading.clone(), text: text.trim().to_owned() }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str = "Question: Why tea?\nLevel: year 9\nGuests:\n- Ada (a grower): It pays.\n- Basil: It warms, and so it sells.\n\
        - Cy: Habit.\nReading: Leaves\nTea grows on hills. It likes rain.\n\nIt is picked by hand.\n";

    #[test]
    fn a_lesson_is_the_same_however_it_is_typed() {
        let plain = Invitation::from_lesson(PLAIN).unwrap();
        let lesson = plain.lesson.as_ref().unwrap();
        assert_eq!(
            (&*plain.guests[0].description, &*plain.guests[1].position),
            ("a grower", "It warms, and so it sells.")
        );
        assert_eq!((lesson.passages.len(), lesson.turns, &*lesson.level), (2, 9, "year 9"));
        for typed in [
            "# Friday's class\n\n## QUESTION\nWhy tea?\n\n**Level:** year 9\n\n## Guests\n\n1. **Ada** (a grower) – It pays.\n2. Basil: It warms,\n   and so it sells.\n\n\
             3. Cy - Habit.\n\n---\n## Reading 1\n### Leaves\n\nTea grows on hills.\nIt likes rain.\n\n\nIt is picked by hand.",
            "Question\u{A0}: Why tea?\nNiveau\tyear 9\nInvités :\nAda (a grower)\tIt pays.\nBasil : It warms, and so it sells.\nCy : Habit.\n\
             Lecture : Leaves\nTea grows on hills. It likes rain.\n \nIt is picked by hand.",
            "问题：Why tea?\n程度：year 9\n嘉宾：Ada（a grower）：It pays.\n嘉宾：Basil：It warms, and so it sells.\n嘉宾：Cy：Habit.\n\
             阅读：Leaves\nTea grows on hills. It likes rain.\n\nIt is picked by hand.",
        ] {
            assert_eq!(Invitation::from_lesson(typed).as_ref(), Ok(&plain), "{typed}");
        }
        let case = PLAIN.replace("Question:", "Case: A shop sells only tea.");
        assert_eq!(Invitation::from_lesson(&case).unwrap().question, "Why tea?");
    }

    #[test]
    fn readings_and_questions_are_found_under_their_usual_headings() {
        let more = "Reading 2. Prices\nCase 1: Oslo pays more.\nReading B: Shops\nThey close at six.\n阅读材料三：Cups\nThey break.\n\
            Reading 4\nIt has no title.\nDiscussion questions:\n- Who pays?";
        let lesson = Invitation::from_lesson(&format!("{PLAIN}{more}")).unwrap().lesson.unwrap();
        let passages = Vec::from_iter(lesson.passages[2..].iter().map(|one| (&*one.reading, &*one.text)));
        assert_eq!(
            passages,
            [
                ("Prices", "Case 1: Oslo pays more."),
                ("Shops", "They close at six."),
                ("Cups", "They break."),
                ("Reading 4", "It has no title.")
            ]
        );
        assert_eq!(lesson.discussion, ["Who pays?"]);
        let languages = ["Guests:", "Invités :", "Invitados:", "嘉宾："]
            .map(|text| lesson_language(text).map(|language| language.code));
        assert_eq!(languages, [None, Some("fr"), Some("es"), Some("zh")]);
    }

    #[test]
    fn what_is_missing_or_unclear_is_refused_with_its_line() {
        for (old, new, refusal) in [
            ("Question: Why tea?", "Tea", "lesson-question "),
            ("- Cy: Habit.\n", "", "lesson-guests 2"),
            ("Cy: Habit.", "Cy", "lesson-guest 6"),
            ("It is picked", "Question: is it picked", "lesson-twice 10"),
            (
                "Leaves\nTea grows on hills. It likes rain.\n\nIt is picked by hand.",
                "leaves.pdf",
                "lesson-reading 7",
            ),
            ("Level: year 9", "Rounds: many", "lesson-rounds 20"),
            ("Level: year 9", "Time: 45 minutes", "lesson-unknown 2"),
            ("Reading: Leaves", "Room: B12\nReading: Leaves", "lesson-unknown 7"),
            ("It is picked by hand.", "Homework: pick some.", "lesson-unknown 10"),
            ("Cy:", "ada:", "invitation "),
        ] {
            assert_eq!(Invitation::from_lesson(&PLAIN.replace(old, new)).unwrap_err().to_string(), refusal);
        }
    }

    #[test]
    fn no_text_panics() {
        let (mut random, mut read) = (fastrand::Rng::with_seed(7), 0);
        let bits = ["\n", "\n\n", ":", "：", "(", "。", ". ", "Reading", "Case", "- ", "é", "#", "\t", "A."];
        for _ in 0..1500 {
            let mut letters = Vec::from_iter(PLAIN.chars());
            for _ in 0..random.usize(1..5) {
                let at = random.usize(..letters.len());
                letters.splice(at..at + random.usize(..2), bits[random.usize(..bits.len())].chars());
            }
            read += usize::from(Invitation::from_lesson(&String::from_iter(letters)).is_ok());
        }
        assert!((100..1400).contains(&read), "{read}");
    }
}
