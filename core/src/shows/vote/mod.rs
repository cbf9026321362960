//! A vote whose outcome really happens: the scene, the music or the next topic.

mod ballot;

use std::cell::{Cell, RefCell};

use futures_util::future::join;
use serde_json::{Value, json};

use self::ballot::{Ballot, MAX_CHOICES};
use super::set::Set;
use crate::domain::text::{one_line, plain_words};
use crate::domain::{Event, Job};

/// The operator's own list, or the scenes, may be this long.
const MAX_LISTED: usize = 6;
/// Chat's proposals are made up to this many.
const MIN_CHOICES: usize = 3;

pub async fn run(set: Set) {
    let mut random = fastrand::Rng::with_seed(set.seed);
    let mut shuffled = |mut choices: Vec<String>| {
        random.shuffle(&mut choices);
        choices
    };
    let subject = plain_words(&set.topic).concat();
    match subject.trim_end_matches('s') {
        "scene" | "decor" => {
            if let Some(scene) =
                hold(&set, set.text("which-scene", json!({})), shuffled(set.rules.scenes.clone()), false)
                    .await
                    .first()
            {
                set.run::<Value>(Job::Tool { name: "change_scene", arguments: json!({ "name": scene }) })
                    .await;
            }
        }
        "music" | "musique" => {
            let Some(styles) = set.run(Job::Styles).await else {
                return set.say("no-music", json!({})).await;
            };
            for (rank, query) in
                hold(&set, set.text("which-music", json!({})), styles, true).await.iter().enumerate()
            {
                if set
                    .run::<Value>(Job::Tool { name: "play_music", arguments: json!({ "query": query }) })
                    .await
                    .is_some()
                {
                    return if rank > 0 {
                        set.relay("runner-up", json!({ "choice": query })).await
                    };
                }
            }
            set.say("no-music", json!({})).await;
        }
        usual => {
            let (question, own) = own_ballot(&set.topic)
                .filter(|_| !["", "topic", "sujet"].contains(&usual))
                .unwrap_or_else(|| (set.text("which-topic", json!({})), Vec::new()));
            let (open, is_usual) = (own.is_empty(), ["", "topic", "sujet"].contains(&usual));
            let choices = if is_usual { shuffled(set.prompts.topics.clone()) } else { own };
            if let Some(choice) = hold(&set, question.clone(), choices, open).await.first() {
                set.improvise("topic", json!({ "question": question, "choice": choice })).await;
            }
        }
    }
}

pub fn check(topic: &str) -> Result<(), String> {
    match own_ballot(topic).map_or(0, |(_, choices)| choices.len()) {
        0 | 2..=MAX_LISTED => Ok(()),
        count => {
            Err(format!("a vote has 2 to {MAX_LISTED} choices, not {count}; write it as: Tea? yes | no"))
        }
    }
}

/// `Best pet? cat | dog`. With no list, chat proposes.
fn own_ballot(topic: &str) -> Option<(String, Vec<String>)> {
    let (question, list) = topic
        .rfind(['?', ':'])
        .map_or(if topic.contains('|') { ("", topic) } else { (topic, "") }, |end| topic.split_at(end + 1));
    let choices = list
        .split(if list.contains('|') { '|' } else { ',' })
        .map(|choice| one_line(choice, 80))
        .filter(|choice| !choice.is_empty());
    Some((question.trim().to_owned(), choices.collect())).filter(|_| !topic.is_empty())
}

/// Puts a question to chat, and gives the choices, best first. If it is `open`, chat proposes, and `choices` fill in.
pub async fn hold(set: &Set, question: String, choices: Vec<String>, open: bool) -> Vec<String> {
    let set = &set.borrowing("vote");
    let ballot = set.listen(Ballot::new(set.house.clone(), set.rules.is_judged));
    set.panel().text = question.clone();
    if open {
        set.panel().note = set.text("how-to-propose", json!({}));
        let is_over = Cell::new(false);
        let invite = async {
            set.say("propose", json!({ "question": question })).await;
            set.count_down(set.rules.vote, || false).await;
            is_over.set(true);
        };
        join(invite, judge_proposals(set, &ballot, &is_over)).await;
    }
    let labels = ballot.borrow_mut().open(choices, if open { MIN_CHOICES } else { MAX_LISTED });
    if labels.len() > 1 {
        set.panel().note = set.text("how-to-vote", json!({}));
        let values = json!({ "question": if open { "" } else { &question }, "choices": labels, "numbered": ballot.borrow().is_numbered() });
        if open {
            set.relay("vote", values).await
        } else {
            set.say("vote", values).await
        }
        set.count_down(set.rules.vote, || false).await;
    }
    let counts = ballot.borrow_mut().close();
    let ranking = ballot.borrow().ranking();
    set.panel().note.clear();
    set.record(Event::Votes { counts });
    match &ranking[..] {
        [] => set.say("nothing", json!({})).await,
        [(choice, votes), rest @ ..] => set.relay("result", json!({ "choice": choice, "votes": votes, "tied": rest.first().is_some_and(|(_, next)| next == votes) })).await,
    }
    ballot.borrow().ranking().into_iter().map(|(label, _)| label).collect()
}

/// Those made at the last moment get their verdict too, but a flood cannot hold the vote back.
async fn judge_proposals(set: &Set, ballot: &RefCell<Ballot>, is_over: &Cell<bool>) {
    let mut late = 0;
    while set.rules.is_judged && late < MAX_CHOICES {
        set.until(|| is_over.get() || ballot.borrow().doubtful().is_some()).await;
        let Some((at, label)) = ballot.borrow().doubtful() else { return };
        late += usize::from(is_over.get());
        let passes = set.may_show(&label).await;
        ballot.borrow_mut().take_verdict(at, passes);
    }
}
