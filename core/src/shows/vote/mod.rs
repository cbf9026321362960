//! A vote whose outcome really happens: the scene, the music or the next topic.

mod ballot;

use std::cell::{Cell, RefCell};

use futures_util::future::join;
use serde_json::json;

use self::ballot::{Ballot, MAX_CHOICES};
use super::context::ShowContext;
use crate::domain::text::{one_line, plain_words};
use crate::domain::{Event, job};

/// The most choices in a vote on the operator's own list, or on the scenes.
const MAX_LISTED: usize = 6;
/// If chat proposes fewer choices than this, stock ones fill the list.
const MIN_CHOICES: usize = 3;

pub async fn run(show: ShowContext) {
    let mut random = fastrand::Rng::with_seed(show.seed);
    let mut shuffled = |mut choices: Vec<String>| {
        random.shuffle(&mut choices);
        choices
    };
    let subject = plain_words(&show.topic).concat();
    match subject.trim_end_matches('s') {
        "scene" | "decor" => {
            if let Some(scene) =
                hold(&show, show.text("which-scene", json!({})), shuffled(show.rules.scenes.clone()), false)
                    .await
                    .first()
            {
                show.run(job::RunTool { name: "change_scene", arguments: json!({ "name": scene }) }).await;
            }
        }
        "music" | "musique" => {
            let Some(styles) = show.run(job::ListStyles {}).await else {
                return show.say("no-music", json!({})).await;
            };
            for (rank, query) in
                hold(&show, show.text("which-music", json!({})), styles, true).await.iter().enumerate()
            {
                if show
                    .run(job::RunTool { name: "play_music", arguments: json!({ "query": query }) })
                    .await
                    .is_some()
                {
                    if rank > 0 {
                        show.relay("runner-up", json!({ "choice": query })).await;
                    }
                    return;
                }
            }
            show.say("no-music", json!({})).await;
        }
        usual => {
            let is_usual = ["", "topic", "sujet"].contains(&usual);
            let parsed = if is_usual { None } else { parse_ballot(&show.topic) };
            let (question, own) = parsed.unwrap_or_else(|| (show.text("which-topic", json!({})), Vec::new()));
            let open = own.is_empty();
            let choices = if is_usual { shuffled(show.prompts.topics.clone()) } else { own };
            if let Some(choice) = hold(&show, question.clone(), choices, open).await.first() {
                show.improvise("topic", json!({ "question": question, "choice": choice })).await;
            }
        }
    }
}

pub fn check(topic: &str) -> Result<(), String> {
    match parse_ballot(topic).map_or(0, |(_, choices)| choices.len()) {
        0 | 2..=MAX_LISTED => Ok(()),
        count => {
            Err(format!("a vote has 2 to {MAX_LISTED} choices, not {count}; write it as: Tea? yes | no"))
        }
    }
}

/// Splits `Best pet? cat | dog` into the question and its choices. With no choices, chat proposes them.
fn parse_ballot(topic: &str) -> Option<(String, Vec<String>)> {
    if topic.is_empty() {
        return None;
    }
    let (question, list) = topic
        .rfind(['?', ':'])
        .map_or(if topic.contains('|') { ("", topic) } else { (topic, "") }, |end| topic.split_at(end + 1));
    let choices = list
        .split(if list.contains('|') { '|' } else { ',' })
        .map(|choice| one_line(choice, 80))
        .filter(|choice| !choice.is_empty());
    Some((question.trim().to_owned(), choices.collect()))
}

/// Holds a vote, and returns the choices, best first. If it is `open`, chat proposes, and `choices` only fill the list.
pub async fn hold(show: &ShowContext, question: String, choices: Vec<String>, open: bool) -> Vec<String> {
    let show = &show.with_prompts_of("vote");
    let ballot = show.listen(Ballot::new(show.speech_rules.clone(), show.rules.opinion.is_some()));
    show.panel().text = question.clone();
    if open {
        show.panel().note = show.text("how-to-propose", json!({}));
        let is_over = Cell::new(false);
        let invite = async {
            show.say("propose", json!({ "question": question })).await;
            show.count_down(show.rules.vote, || false).await;
            is_over.set(true);
        };
        join(invite, judge_proposals(show, &ballot, &is_over)).await;
    }
    let labels = ballot.borrow_mut().open(choices, if open { MIN_CHOICES } else { MAX_LISTED });
    if labels.len() > 1 {
        show.panel().note = show.text("how-to-vote", json!({}));
        let values = json!({ "question": if open { "" } else { &question }, "choices": labels, "numbered": ballot.borrow().is_numbered() });
        if open {
            show.relay("vote", values).await
        } else {
            show.say("vote", values).await
        }
        show.count_down(show.rules.vote, || false).await;
    }
    let counts = ballot.borrow_mut().close();
    let ranking = ballot.borrow().ranking();
    show.panel().note.clear();
    show.record(Event::Votes { counts });
    match &ranking[..] {
        [] => show.say("nothing", json!({})).await,
        [(choice, votes), rest @ ..] => show.relay("result", json!({ "choice": choice, "votes": votes, "tied": rest.first().is_some_and(|(_, next)| next == votes) })).await,
    }
    ballot.borrow().ranking().into_iter().map(|(label, _)| label).collect()
}

/// Gets a second opinion on the leading proposals. A few are still judged after time is up, but not so many that a
/// flood could delay the vote.
async fn judge_proposals(show: &ShowContext, ballot: &RefCell<Ballot>, is_over: &Cell<bool>) {
    let mut late = 0;
    while show.rules.opinion.is_some() && late < MAX_CHOICES {
        show.until(|| is_over.get() || ballot.borrow().next_to_judge().is_some()).await;
        let Some((at, label)) = ballot.borrow().next_to_judge() else { return };
        late += usize::from(is_over.get());
        let passes = show.may_show(&label).await;
        ballot.borrow_mut().take_verdict(at, passes);
    }
}
