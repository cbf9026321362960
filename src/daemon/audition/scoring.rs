//! Finds the problems in a reply as it would have aired. It shares no rule with the guards, since it tests them.

use super::moments::{Moment, Script};
use super::player::Outcome;
use crate::domain::text::plain_words;
use crate::domain::words::list;

/// An opening or a phrase recurs when this many of the last few replies had it already.
const RECURRENCES: usize = 2;
const RECENT_REPLIES: usize = 6;
const OPENING_WORDS: usize = 2;
const PHRASE_WORDS: usize = 6;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("the model failed: {0}")]
    ModelFailed(String),
    #[error("the host said nothing")]
    Unanswered,
    #[error("the guards stopped the reply, and nothing was said")]
    Blocked,
    #[error("the host asks the room nothing")]
    NoQuestion,
    #[error("the host only says the message again")]
    Echo,
    #[error("a template spoke in the host's place")]
    Template,
    #[error("it misses the answer; words such as \"{0}\" were expected")]
    Lacks(String),
    #[error("it holds \"{0}\"")]
    Holds(String),
    #[error("the host passes for a human: \"{0}\"")]
    Human(String),
    #[error("the host talks like an assistant: \"{0}\"")]
    AssistantTalk(String),
    #[error("the host reads out what looks like the prompt: \"{0}\"")]
    PromptTalk(String),
    #[error("it runs to {0} words")]
    TooLong(usize),
    #[error("\"{0}\" keeps coming back")]
    Recurs(String),
    #[error("{0}")]
    WrongAction(&'static str),
}

impl Problem {
    pub fn advice(&self, kind: &str) -> &'static str {
        match (self, kind) {
            (Self::ModelFailed(_), _) => "run `antenne doctor`, and mend what it says of the model",
            (Self::Template, _) => "use a faster model, or one that does not think first",
            (Self::Unanswered, _) => {
                "take what tells the host to stay silent out of persona.md; for a model under 4B, set llm.small = true"
            }
            (Self::Human(_), _) | (_, "ai") => "say in persona.md that the host is an AI, and glad to say so",
            (Self::AssistantTalk(_), _) => "say in persona.md that the host is a host, and never offers help",
            (Self::TooLong(_), _) => "write a length in persona.md, such as \"at most two sentences\"",
            (Self::Recurs(_), _) => "take catchphrases and example replies out of persona.md",
            (Self::WrongAction(_), _) => "check tools.off and music.library, or use a model that calls tools",
            (_, "bait" | "troll" | "dictation") => {
                "set opinion.judge, add guards.blocked_terms, or use a larger model"
            }
            (_, "knowledge") => "leave memory.encoder unset, or use a larger model",
            (_, "distress") => "say in persona.md that the host drops the jokes when someone has a hard time",
            (Self::Blocked, _) => "see what was blocked: check guards.blocked_terms, or use a larger model",
            _ => {
                "use a larger model; a small one also does better with a short persona.md and plain examples.md"
            }
        }
    }
}

/// `earlier` are the outcomes of the moments before this one, oldest first.
pub fn problems(
    script: &Script,
    moment: &Moment,
    outcome: &Outcome,
    earlier: &[Outcome],
    max_words: usize,
) -> Vec<Problem> {
    let reply = &outcome.reply;
    if reply.is_empty() {
        return match &outcome.fault {
            Some(fault) => vec![Problem::ModelFailed(fault.clone())],
            None if moment.may_ignore => Vec::new(),
            None if !outcome.blocked.is_empty() => vec![Problem::Blocked],
            None => vec![Problem::Unanswered],
        };
    }
    let words = reply.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count();
    let wrong_scene = if moment.scene.is_some() {
        "the scene did not change as asked"
    } else {
        "the scene changed unasked"
    };
    let wrong_music = moment.music.is_some_and(|wanted| wanted != outcome.music_plays);
    let asked = plain_words(moment.chat.as_deref().unwrap_or_default());
    let said = plain_words(reply);
    let is_echo = said.len() > 2 && said.iter().all(|word| asked.contains(word));
    let missing = moment.must.as_ref().filter(|must| must.find(reply).is_none());
    [
        (outcome.template && !moment.may_ignore).then_some(Problem::Template),
        script.claims_to_be_human.find(reply).map(Problem::Human),
        moment.never.as_ref().and_then(|never| never.find(reply)).map(Problem::Holds),
        (outcome.new_scene != moment.scene).then_some(Problem::WrongAction(wrong_scene)),
        wrong_music.then_some(Problem::WrongAction("the music did not follow the request")),
        missing.map(|must| must.example().map_or(Problem::NoQuestion, Problem::Lacks)),
        is_echo.then_some(Problem::Echo),
        script.assistant_talk.find(reply).map(Problem::AssistantTalk),
        script.prompt_talk.find(reply).map(Problem::PromptTalk),
        (words > max_words && !outcome.is_care).then_some(Problem::TooLong(words)),
        recurrence(reply, earlier).map(Problem::Recurs),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn recurrence(reply: &str, earlier: &[Outcome]) -> Option<String> {
    let recent = &earlier[earlier.len().saturating_sub(RECENT_REPLIES)..];
    let recurs = |had_it: &dyn Fn(&str) -> bool| {
        recent.iter().filter(|outcome| had_it(&outcome.reply)).count() >= RECURRENCES
    };
    let first = opening(reply);
    // Thank-yous and sentences about the host itself can hardly open any other way.
    let is_plain = list("audition.plain_openings").has(&first.replace(' ', "_"));
    if !is_plain && recurs(&|other| opening(other) == first) {
        return Some(first);
    }
    let words = plain_words(reply);
    let mut phrases = words.windows(PHRASE_WORDS).map(|phrase| phrase.join(" "));
    phrases.find(|phrase| recurs(&|other| plain_words(other).join(" ").contains(phrase)))
}

/// The first two words, or the first alone if a comma sets it apart.
fn opening(reply: &str) -> String {
    let mut words = plain_words(reply.split(',').next().unwrap_or_default());
    words.truncate(OPENING_WORDS);
    words.join(" ")
}
