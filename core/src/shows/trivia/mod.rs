//! Trivia: the first right answer in chat takes the point.

mod board;
mod judge;
mod typos;

use std::cell::RefCell;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use self::board::Board;
use super::context::ShowContext;
use crate::domain::text::{one_line, plain_words};
use crate::domain::{Question, Row, ViewerId, job};

const BETWEEN: Duration = Duration::from_millis(1500);
const SOURCE_CHARS: usize = 2400;

pub async fn run(show: ShowContext) {
    let (mut questions, source) = gather(&show).await;
    questions.retain(|question| {
        [&question.question]
            .into_iter()
            .chain(question.answers.first())
            .chain(&question.options)
            .all(|text| !show.speech_rules.blocklist.blocks(text))
    });
    let mut seen = std::collections::BTreeSet::new();
    questions.retain(|question| seen.insert((question.question.to_lowercase(), question.options.clone())));
    fastrand::Rng::with_seed(show.seed).shuffle(&mut questions);
    questions.truncate(show.rules.questions);
    if questions.is_empty() {
        return show.say("nothing", json!({})).await;
    }
    let board = show.listen(Board::new(show.speech_rules.clone()));
    let count = questions.len();
    show.panel().is_own = source.is_none();
    show.panel().text = show.text("how", json!({}));
    show.say("intro", json!({ "count": count, "source": source })).await;
    for (number, question) in (1..).zip(&questions) {
        ask(&show, &board, question, (number, count), source.as_deref()).await;
        show.count_down(show.rules.answer, || board.borrow().winner.is_some()).await;

        let winners_name = board.borrow_mut().close();
        let may_name = match winners_name {
            Some(name) => show.may_name(&name).await,
            None => false,
        };
        let winner = board.borrow_mut().score(may_name);
        let answer = question.answers[0].trim_start_matches('=');
        let values =
            json!({ "number": number, "answer": answer, "name": winner.as_ref().map(|(_, name)| name) });
        if question.options.is_empty() {
            show.panel().rows =
                vec![Row { key: "✓".to_owned(), label: answer.to_owned(), marked: true, ..Row::default() }];
        }
        // The point is saved at once, so that it is not lost if the game is stopped.
        let scored =
            show.start(job::Score { points: Vec::from_iter(winner.as_ref().map(|(id, _)| (id.clone(), 1))) });
        show.say(if winner.is_some() { "won" } else { "missed" }, values).await;
        scored.result().await;
        show.wait(BETWEEN, || false).await;
        show.panel().rows.clear();
    }

    board.borrow_mut().put_question_away();
    let scores = board.borrow().scores.clone();
    let best = scores.first().map(|(.., points)| *points);
    let winners: Vec<&String> = scores
        .iter()
        .filter(|(_, name, points)| Some(*points) == best && !name.is_empty())
        .map(|(_, name, _)| name)
        .collect();
    show.panel().step.clear();
    show.panel().text = show.text("tonight", json!({}));
    show.panel().note.clear();
    show.say("end", json!({ "winners": winners, "points": best })).await;
    let mut leaders: Vec<(ViewerId, String, u32)> = Vec::new();
    for leader in show.run(job::Score { points: Vec::new() }).await.unwrap_or_default() {
        if show.may_name(&leader.1).await {
            leaders.push(leader);
        }
    }
    if let Some((_, name, points)) = leaders.first().cloned() {
        board.borrow_mut().scores = leaders;
        show.panel().text = show.text("all-time", json!({}));
        show.say("leader", json!({ "name": name, "points": points })).await;
        show.wait(2 * BETWEEN, || false).await;
    }
}

/// Shows a question and reads it out. `place` is its number, and out of how many.
async fn ask(
    show: &ShowContext,
    board: &RefCell<Board>,
    question: &Question,
    place: (usize, usize),
    source: Option<&str>,
) {
    let (number, count) = place;
    board.borrow_mut().ask(question);
    let options = board.borrow().options();
    show.panel().step = format!("{number} / {count}");
    show.panel().text = question.question.clone();
    show.panel().note = match source {
        Some(source) => show.text("source", json!({ "source": source })),
        None => show.text(if options.is_empty() { "how" } else { "how-to-choose" }, json!({})),
    };
    let mut text =
        show.text("ask", json!({ "number": number, "count": count, "question": question.question }));
    if !options.is_empty() {
        text = format!("{text} {}", show.text("options", json!({ "options": options })));
    }
    show.speak(text, None, source.is_some(), Duration::ZERO).await;
}

/// Finds the questions. The topic names a pack, or else a subject on which the model drafts them, and then their
/// source is returned too.
async fn gather(show: &ShowContext) -> (Vec<Question>, Option<String>) {
    if let Some(pack) = show.run(job::ReadPack { name: show.topic.clone() }).await.flatten() {
        return (pack, None);
    }
    if !show.topic.is_empty() {
        show.panel().text = show.text("preparing", json!({}));
        if let Some(drafted) = draft(show).await {
            return drafted;
        }
        show.say("undrafted", json!({})).await;
    }
    (show.run(job::ReadPack { name: String::new() }).await.flatten().unwrap_or_default(), None)
}

async fn draft(show: &ShowContext) -> Option<(Vec<Question>, Option<String>)> {
    #[derive(Deserialize)]
    struct Drafts {
        questions: Vec<Value>,
    }
    let research = show.start(job::Research { subject: show.topic.clone() });
    let source = show.result_amid_chat(research).await?.into_iter().next()?;
    let text = ShowContext::sentences(&source.text, SOURCE_CHARS);
    let prompt = show
        .text("draft-prompt", json!({ "count": show.rules.questions, "title": source.title, "text": text }));
    let written = show.result_amid_chat(show.start(job::WriteJson { prompt })).await?;
    let Ok(drafts) = serde_json::from_value::<Drafts>(written) else {
        show.report_fault("the model's reply is not what was asked for");
        return None;
    };
    let spaced = |text: &str| format!(" {} ", plain_words(text).join(" "));
    let read = |draft: &Value| {
        let question = one_line(draft["question"].as_str()?, 200);
        let answer =
            one_line(&draft["answer"].as_str().map_or(draft["answer"].to_string(), str::to_owned), 40);
        // Models invent answers and give them away, so the answer must be in the source and not in the question.
        (spaced(&text).contains(&spaced(&answer)) && !spaced(&question).contains(&spaced(&answer)))
            .then(|| Question { question, answers: vec![answer], options: Vec::new() })
    };
    let mut questions = Vec::new();
    for drafted in drafts.questions.iter().filter_map(read) {
        if questions.len() < show.rules.questions
            && show.may_show(&format!("{} {}", drafted.question, drafted.answers[0])).await
        {
            questions.push(drafted);
        }
    }
    (!questions.is_empty()).then(|| (questions, Some(format!("{}, {}", source.title, source.site))))
}
