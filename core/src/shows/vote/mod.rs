//! A vote whose outcome really happens: the scene, the music or the next topic.

mod ballot;
mod wording;

use std::cell::{Cell, RefCell};
use std::time::Duration;

use futures_util::future::join;
use serde_json::json;

pub use self::ballot::Ballot;
use self::ballot::MAX_CHOICES;
use self::wording::{MAX_LABEL_CHARS, comparable, parse_ballot, sayable};
use super::context::ShowContext;
use crate::domain::text::plain_words;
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
        "music" | "musique" => choose_music(&show).await,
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

/// Plays the best-placed choice that the library has, and says which track that is.
async fn choose_music(show: &ShowContext) {
    let Some(styles) = show.run(job::ListStyles {}).await else {
        return show.say("no-music", json!({})).await;
    };
    let ranking = hold(show, show.text("which-music", json!({})), styles, true).await;
    for (rank, choice) in ranking.iter().enumerate() {
        let Some(title) = show.run(job::PlayIfFound { query: choice.clone() }).await.flatten() else {
            continue;
        };
        if rank > 0 {
            show.relay("runner-up", json!({ "choice": choice })).await;
        }
        if comparable(&title) != comparable(choice) {
            show.say("playing", json!({ "title": title })).await;
        }
        return;
    }
    show.say("no-music", json!({})).await;
}

/// Why the operator's topic makes no vote, if it does not.
pub fn check(topic: &str) -> Result<(), String> {
    let choices = parse_ballot(topic).map(|(_, choices)| choices).unwrap_or_default();
    let count = choices.len();
    if count == 1 || count > MAX_LISTED {
        return Err(format!("a vote has 2 to {MAX_LISTED} choices, not {count}; write it as: Tea? yes | no"));
    }
    for (at, choice) in choices.iter().enumerate() {
        if choice.chars().count() > MAX_LABEL_CHARS {
            return Err(format!("choice {} is longer than {MAX_LABEL_CHARS} characters; shorten it", at + 1));
        }
        if let Some(twin) = choices[..at].iter().find(|earlier| comparable(earlier) == comparable(choice)) {
            return Err(format!("chat could not tell {twin:?} from {choice:?}; reword one of them"));
        }
    }
    Ok(())
}

/// Holds a vote, and returns the choices, best first. If it is `open`, chat proposes, and `choices` only fill the list.
pub async fn hold(show: &ShowContext, question: String, choices: Vec<String>, open: bool) -> Vec<String> {
    let show = &show.with_prompts_of("vote");
    let ballot = show.listen(Ballot::new(show.speech_rules.clone(), show.rules.opinion.is_some()));
    show.panel().text = question.clone();
    show.panel().is_own = !open;
    // Chat's proposals wait for the operator in hold mode. The operator's own choices need not.
    let announce = async |section: &str, values| {
        show.speak(show.text(section, values), None, open, Duration::ZERO).await;
    };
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
        let said: Vec<String> = labels.iter().map(|label| sayable(label)).collect();
        let values = json!({ "question": if open { "" } else { &question }, "choices": said, "numbered": ballot.borrow().is_numbered() });
        announce("vote", values).await;
        show.count_down(show.rules.vote, || false).await;
    }
    let counts = ballot.borrow_mut().close();
    let ranking = ballot.borrow().ranking();
    show.panel().note.clear();
    show.record(Event::Votes { counts });
    match &ranking[..] {
        [] => show.say("nothing", json!({})).await,
        [(choice, votes), rest @ ..] => {
            let tied = rest.first().is_some_and(|(_, next)| next == votes);
            announce("result", json!({ "choice": sayable(choice), "votes": votes, "tied": tied })).await;
        }
    }
    show.panel().is_own = false;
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
