//! A model's bad habits, which are left out of a speech without stopping it: talking like an assistant, and opening
//! or closing each speech with the same words.

use super::{listed, pattern};
use crate::domain::text::plain_words;

const RECENT_SPEECHES: usize = 10;
/// An interjection may open one speech in this many.
const INTERJECTION_EVERY: usize = 6;
const INTERJECTIONS: &str = "ah ahh aha oh ooh well so hmm hm ha haha wow alright okay ok now look listen honestly hey \
    eh bien alors bah ben bon tiens ecoute franchement";
/// A clause counts as an overused "pet phrase" once it appears in this many recent speeches.
const PET_AFTER: usize = 2;
const MIN_PET_WORDS: usize = 2;
/// A clause that opens with one of these is never a pet phrase, since courtesies are bound to come back.
const COURTESIES: &str = "thank thanks welcome merci bienvenue yes no oui non";

#[derive(Debug, Default)]
pub struct Habits {
    /// The first clause of each of the last speeches, as words.
    openings: Vec<Vec<String>>,
    pets: Vec<Vec<String>>,
}

impl Habits {
    /// `speeches` are oldest first.
    pub fn new(speeches: &[&str]) -> Self {
        let clauses = |speech: &&str| {
            speech.split(CLAUSE_ENDS).map(plain_words).filter(|words| !words.is_empty()).collect()
        };
        let recent: Vec<Vec<Vec<String>>> =
            speeches.iter().rev().take(RECENT_SPEECHES).map(clauses).collect();
        let is_pet = |words: &&Vec<String>| {
            words.len() >= MIN_PET_WORDS
                && !listed(COURTESIES, &words[0])
                && recent.iter().filter(|speech| speech.contains(words)).count() >= PET_AFTER
        };
        Self {
            openings: recent
                .iter()
                .take(INTERJECTION_EVERY - 1)
                .filter_map(|speech| speech.first().cloned())
                .collect(),
            pets: recent.iter().flatten().filter(is_pet).cloned().collect(),
        }
    }

    /// Removes flattery of the question, and overused opening clauses, from the start of a speech.
    pub fn without_overused_opening<'a>(&self, start: &'a str, ends_sentence: bool) -> &'a str {
        let (clause, rest) = start.split_once(CLAUSE_ENDS).unwrap_or((start, ""));
        let words = plain_words(clause);
        let flatters = pattern!(
            "^(that s a |what a |c est une |quelle )?(great|excellent|fantastic|wonderful|excellente) question$"
        );
        if flatters.is_match(&words.join(" ")) {
            return rest.trim_start();
        }
        let is_overused = if words.iter().all(|word| listed(INTERJECTIONS, word)) {
            self.openings.contains(&words)
        } else {
            self.is_pet(&words)
        };
        // Remove only a whole clause, not one cut before a conjunction. Keep a whole sentence, which may be all there is.
        let stands_apart =
            clause.len() < start.len() && (!ends_sentence || rest.contains(char::is_alphanumeric));
        if is_overused && stands_apart {
            self.without_overused_opening(rest.trim_start(), ends_sentence)
        } else {
            start
        }
    }

    /// Removes an overused last clause from a sentence: "…, my dear friend."
    pub fn without_overused_ending(&self, sentence: &str) -> String {
        let body = sentence.trim_end_matches(CLAUSE_ENDS);
        match body.rsplit_once(',') {
            Some((kept, tag)) if self.is_pet(&plain_words(tag)) => {
                format!("{kept}{}", &sentence[body.len()..])
            }
            _ => sentence.to_owned(),
        }
    }

    /// Whether every clause of `sentence` is a pet phrase.
    pub fn is_overused(&self, sentence: &str) -> bool {
        let mut clauses = sentence
            .split(CLAUSE_ENDS)
            .map(plain_words)
            .filter(|words| words.len() >= MIN_PET_WORDS)
            .peekable();
        clauses.peek().is_some() && clauses.all(|words| self.is_pet(&words))
    }

    /// Whether the text after a comma could still turn out to be a pet phrase.
    pub fn may_become_overused(&self, tail: &str) -> bool {
        let start = plain_words(tail).join(" ");
        self.pets.iter().any(|pet| pet.join(" ").starts_with(&start))
    }

    fn is_pet(&self, words: &Vec<String>) -> bool {
        self.pets.contains(words)
    }
}

const CLAUSE_ENDS: [char; 6] = [',', '.', '!', '?', ';', '…'];

pub fn is_assistant_talk(text: &str) -> bool {
    let talk = pattern!(
        r"(?x-u)\b(
            (feel\ free|(don\ t|do\ not)\ hesitate)(\ to\ (ask|let|share|tell|send|drop|message|contact\ me|reach\ out$|reach\ out\ if)|$)
          | let\ me\ know\ (if|how|what)\ (you\ (need|have|d\ like|would\ like|want)|there|i\ can)
          | if\ you\ (have|need|ve\ got)\ (any\ |some\ )?(other\ |more\ |further\ )?(questions|help|assistance|anything\ else)
          | (how|what)\ (else\ )?(can|may|could)\ i\ (help|assist|do\ for|be\ of)
          | (here|happy|glad|love|ready)\ to\ (help|assist) | (is\ there|do\ you\ need)\ (anything|something)\ (else|specific|i\ can)
          | anything\ else\ (i\ can|you) | hope\ (this|that|it)\ helps | (can|to)\ assist\ you
          | as\ an?\ (ai\ )?(language\ model|assistant) | (helpful|ai|virtual)\ assistant | my\ (training\ data|knowledge\ cutoff)
          | as\ a\ chatbot | text\ based\ (ai|model) | here\ to\ provide | (t|not)\ have\ the\ (ability|capability)\ to
          | have\ (any\ )?personal\ (preferences|experiences|opinions|feelings)
          | i\ apologi[sz]e\ for\ (any|the)\ (confusion|inconvenience|misunderstanding) | (thank\ you\ for|appreciate)\ your\ feedback
          | n\ hesite[sz]?\ pas(\ a\ (me\ |nous\ )?(demander|poser|dire|faire\ savoir)|$) | (puis|peux)\ je\ (vous|t)\ aider | je\ peux\ (vous|t)\ aider | (la|ici)\ pour\ (vous\ |t\ )?aider
          | si\ (tu\ as|vous\ avez)\ (d\ autres|des)\ questions | j\ espere\ que\ (cela|ca)\ (vous|t)\ aide
          | en\ tant\ qu(e\ modele|\ assistant)
        )\b"
    );
    text.split(CLAUSE_ENDS).any(|clause| talk.is_match(&plain_words(clause).join(" ")))
}
