//! Trivia: the first right answer in chat takes the point.

mod board;
mod judge;

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use self::board::Board;
use super::set::Set;
use crate::domain::text::{one_line, plain_words};
use crate::domain::{Job, Question, Reference, Row, ViewerId};

const BETWEEN: Duration = Duration::from_millis(1500);
const SOURCE_CHARS: usize = 2400;

pub async fn run(set: Set) {
    let (mut questions, source) = gather(&set).await;
    questions.retain(|question| {
        [&question.question]
            .into_iter()
            .chain(question.answers.first())
            .all(|text| !set.house.blocklist.blocks(text))
    });
    let mut seen = std::collections::BTreeSet::new();
    questions.retain(|question| seen.insert(plain_words(&question.question)));
    fastrand::Rng::with_seed(set.seed).shuffle(&mut questions);
    questions.truncate(set.rules.questions);
    if questions.is_empty() {
        return set.say("nothing", json!({})).await;
    }
    let (board, count) = (set.listen(Board::new(set.house.clone())), questions.len());
    set.panel().text = set.text("how", json!({}));
    set.say("intro", json!({ "count": count, "source": source })).await;
    for (number, question) in (1..).zip(&questions) {
        let values = json!({ "number": number, "count": count, "question": question.question });
        (set.panel().step, set.panel().text) = (format!("{number} / {count}"), question.question.clone());
        set.panel().note = source.as_ref().map_or_else(
            || set.text("how", json!({})),
            |source| set.text("source", json!({ "source": source })),
        );
        board.borrow_mut().ask(question);
        if source.is_some() {
            set.relay("ask", values).await
        } else {
            set.say("ask", values).await
        }
        set.count_down(set.rules.answer, || board.borrow().winner.is_some()).await;

        let (winner, answer) = (board.borrow_mut().close(), question.answers[0].trim_start_matches('='));
        let values =
            json!({ "number": number, "answer": answer, "name": winner.as_ref().map(|(_, name)| name) });
        set.panel().rows =
            vec![Row { key: "✓".to_owned(), label: answer.to_owned(), marked: true, ..Row::default() }];
        // At once, so that a game that is stopped keeps its points.
        let scored = set.start(Job::Score(Vec::from_iter(winner.as_ref().map(|(id, _)| (id.clone(), 1)))));
        set.say(if winner.is_some() { "won" } else { "missed" }, values).await;
        scored.result::<Value>().await;
        set.wait(BETWEEN, || false).await;
        set.panel().rows.clear();
    }

    let scores = board.borrow().scores.clone();
    let best = scores.first().map(|(.., points)| *points);
    let winners: Vec<&String> = scores
        .iter()
        .filter(|(_, name, points)| Some(*points) == best && !name.is_empty())
        .map(|(_, name, _)| name)
        .collect();
    (set.panel().step, set.panel().text, set.panel().note) =
        (String::new(), set.text("tonight", json!({})), String::new());
    set.say("end", json!({ "winners": winners, "points": best })).await;
    let mut leaders: Vec<(ViewerId, String, u32)> = set.run(Job::Score(Vec::new())).await.unwrap_or_default();
    leaders.retain(|(_, name, _)| !set.house.blocklist.blocks_name(name));
    if let Some((_, name, points)) = leaders.first().cloned() {
        (board.borrow_mut().scores, set.panel().text) = (leaders, set.text("all-time", json!({})));
        set.say("leader", json!({ "name": name, "points": points })).await;
        set.wait(2 * BETWEEN, || false).await;
    }
}

/// The topic is a pack's name, or else a subject to draft questions on. Those come with their source.
async fn gather(set: &Set) -> (Vec<Question>, Option<String>) {
    if let Some(pack) = set.run::<Option<Vec<Question>>>(Job::Pack(set.topic.clone())).await.flatten() {
        return (pack, None);
    }
    if !set.topic.is_empty() {
        set.panel().text = set.text("preparing", json!({}));
        if let Some(drafted) = draft(set).await {
            return drafted;
        }
        set.say("undrafted", json!({})).await;
    }
    (set.run::<Option<_>>(Job::Pack(String::new())).await.flatten().unwrap_or_default(), None)
}

async fn draft(set: &Set) -> Option<(Vec<Question>, Option<String>)> {
    #[derive(Deserialize)]
    struct Drafts {
        questions: Vec<Value>,
    }
    let source = set.run::<Vec<Reference>>(Job::Research(set.topic.clone())).await?.into_iter().next()?;
    let text = Set::sentences(&source.text, SOURCE_CHARS);
    let prompt = set
        .text("draft-prompt", json!({ "count": set.rules.questions, "title": source.title, "text": text }));
    let drafts: Drafts = set.run(Job::Write { system: String::new(), prompt, json: true }).await?;
    let spaced = |text: &str| format!(" {} ", plain_words(text).join(" "));
    let read = |draft: &Value| {
        let (question, answer) = (
            one_line(draft["question"].as_str()?, 200),
            one_line(&draft["answer"].as_str().map_or(draft["answer"].to_string(), str::to_owned), 40),
        );
        // A model invents answers, and gives them away.
        (spaced(&text).contains(&spaced(&answer)) && !spaced(&question).contains(&spaced(&answer)))
            .then(|| Question { question, answers: vec![answer] })
    };
    let mut questions = Vec::new();
    for drafted in drafts.questions.iter().filter_map(read) {
        if questions.len() < set.rules.questions
            && set.may_show(&format!("{} {}", drafted.question, drafted.answers[0])).await
        {
            questions.push(drafted);
        }
    }
    (!questions.is_empty()).then(|| (questions, Some(format!("{}, {}", source.title, source.site))))
}
