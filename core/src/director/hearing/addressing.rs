//! Tells what the streamer says to the host from what they say to the game, to chat or to themselves. It goes by
//! wording, since asking a model would delay every answer.

use super::name::{Mention, Word, mentions, words};
use crate::domain::text::{listed, pattern, plain_words, stems};
use crate::domain::words::list;

/// What the host has just said, or is saying.
#[derive(Clone, Debug, Default)]
pub struct LastSpeech {
    pub text: String,
    pub was_to_the_streamer: bool,
}

/// `names` are the host's. `chatters` are the viewers who have written lately.
/// `goes_on` says that the words came in the same breath as some that were for the host.
pub fn is_addressed(
    text: &str,
    names: &[String],
    chatters: &[&str],
    after: Option<&LastSpeech>,
    goes_on: bool,
) -> bool {
    if calls_by_name(text, names) {
        return true;
    }
    let (words, plain) = (words(text), plain_words(text).join(" "));
    if is_for_chat(text, &plain) || calls_a_viewer(&words, chatters) || is_for_the_game(text, &plain) {
        return false;
    }
    if goes_on {
        return true;
    }
    if !mentions(&words, names).is_empty() {
        // The name stands within a sentence, which is to the host if it says "you" and never "he".
        return says_you(&plain) && !list("hearing.third_person").is_match(&plain);
    }
    is_a_question_to_the_host(&plain)
        || after.is_some_and(|speech| !calls_something(&words) && follows_up(text, &plain, speech))
}

pub fn calls_by_name(text: &str, names: &[String]) -> bool {
    let words = words(text);
    mentions(&words, names).iter().any(|mention| is_a_call(mention, &words, text.contains('?')))
}

fn is_a_call(mention: &Mention, words: &[Word], asks: bool) -> bool {
    let word = |at: usize| words.get(at).map_or("", |word| word.plain.as_str());
    let (next, second) = (word(mention.span.end), word(mention.span.end + 1));
    match (mention.opens, mention.closes) {
        (true, true) => true,
        (true, false) => {
            list("hearing.after_a_call").has(next)
                || (list("hearing.verbs").has(next)
                    && list("hearing.subjects").has(second)
                    && (asks || !listed("the my he she they", second)))
        }
        (false, true) => !list("hearing.talks_of").has(word(mention.span.start - 1)),
        (false, false) => false,
    }
}

fn says_you(plain: &str) -> bool {
    list("hearing.you").is_match(plain)
}

fn is_for_chat(text: &str, plain: &str) -> bool {
    (list("hearing.calls_chat").is_match(text) && !list("hearing.chat_says").is_match(plain))
        || list("hearing.to_many").is_match(plain)
}

fn calls_a_viewer(words: &[Word], chatters: &[&str]) -> bool {
    let names = chatters.iter().map(|name| name.trim_end_matches(|c: char| !c.is_alphabetic()).to_owned());
    mentions(words, &Vec::from_iter(names)).iter().any(|mention| mention.opens && mention.closes)
}

/// Whether a lone word is set apart before a "you" or at the end, as a name would be: "Move, chicken, you are in the way."
fn calls_something(words: &[Word]) -> bool {
    let is_alone = |at: usize| words[at].ends_clause && (at == 0 || words[at - 1].ends_clause);
    let is_a_name = |word: &Word| !list("hearing.asides").has(&word.plain) && !word.plain.ends_with("ly");
    let you = words.iter().position(|word| list("hearing.opening_you").has(&word.plain)).unwrap_or(0);
    (you.saturating_sub(3)..you)
        .chain(words.len().checked_sub(1).filter(|last| *last > 2))
        .any(|at| is_alone(at) && is_a_name(&words[at]))
}

/// What players shout at a game, call its characters, or read out from it.
fn is_for_the_game(text: &str, plain: &str) -> bool {
    let calls_names = pattern!(r"(?i), you (\w+ ){0,2}\w+[.!?]*$").is_match(text)
        && !pattern!(r"\byou (know|think|reckon|see|say|mean|were|are|win|have|owe|can|should|will|must|did|do|re|ll|ve)\b").is_match(plain);
    calls_names || list("hearing.to_the_game").is_match(plain)
}

/// A question about the host's opinion, its knowledge or its past, which nobody would put to a game.
fn is_a_question_to_the_host(plain: &str) -> bool {
    list("hearing.to_the_host").is_match(plain)
}

fn follows_up(text: &str, plain: &str, speech: &LastSpeech) -> bool {
    let reacts = list("hearing.reacts");
    if !speech.was_to_the_streamer {
        return reacts.is_match(plain) && (says_you(plain) || text.contains('?'));
    }
    let answers = list("hearing.answers");
    let points_back = list("hearing.points_back");
    let own = stems(&speech.text);
    let shared = stems(text).iter().filter(|stem| own.contains(stem)).count();
    let was_asked = speech.text.trim_end().ends_with('?');
    let is_a_sentence = plain.split(' ').count() > 2;
    let is_a_short_question =
        text.ends_with('?') && plain.split(' ').count() <= 4 && !list("hearing.to_oneself").is_match(plain);
    was_asked
        || is_a_short_question
        || says_you(plain)
        || points_back.is_match(plain)
        || (text.contains('?') && list("hearing.asks_again").is_match(plain))
        || (reacts.is_match(plain) && (is_a_sentence || text.contains('?')))
        || (answers.is_match(plain) && is_a_sentence)
        || shared >= if text.contains('?') { 1 } else { 2 }
}

/// Whether words that are said over the host leave it the floor: a "yeah", a laugh, or a scrap that may be a noise.
pub fn is_a_murmur(text: &str) -> bool {
    let words = plain_words(text);
    let is_scrap = words.len() <= 2 && !words.iter().any(|word| list("hearing.objections").has(word));
    is_scrap || words.iter().all(|word| list("hearing.murmurs").has(word))
}

/// Whether the streamer only wants the host to be quiet, in which case an answer would be the wrong thing.
pub fn asks_for_quiet(text: &str) -> bool {
    let plain = plain_words(text).join(" ");
    let hushes = list("hearing.hushes").regex();
    hushes.is_match(&plain)
        && !text.contains('?')
        && hushes.replace_all(&plain, "").split_whitespace().count() <= 2
}
