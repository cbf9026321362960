//! Tells what the streamer says to the host from what they say to the game, to chat or to themselves. It goes by
//! wording, in English and French, since asking a model would delay every answer.

use super::name::{Mention, Word, mentions, words};
use crate::domain::text::{listed, pattern, plain_words, stems};

/// A name that follows one of these is being spoken of.
const TALKS_OF: &str = "ask asked asking tell told telling with about at to for from of like than blame trust trusted let \
    made make if because when that even why think thinks is was does did has and love poor meet ignore hear heard says said \
    avec de a que comme selon demande demander";
/// A name that is called is followed by one of these, if not by a comma: a question, an order, or "I" or "you".
const AFTER_A_CALL: &str = "what whats why how who where when which do you your i we my please tell give look say help remind \
    read pick guess explain stop wait be let any this that it there here thanks thank good hello hi come keep talk \
    tu je on dis regarde aide pourquoi comment quel quelle qu c combien ou t";
const AUXILIARIES: &str = "is are was were does did can could would will should have has am est peux as";
const SUBJECTS: &str = "you i we it this that there these those the my he she they ce tu";

/// What the host has just said, or is saying.
#[derive(Clone, Debug, Default)]
pub struct LastSpeech {
    pub text: String,
    pub was_to_the_streamer: bool,
}

/// `names` are the host's. `chatters` are the viewers who have written lately.
/// `goes_on` says that the words came in the same breath as some that were for him.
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
        // The name stands within a sentence, which is to him if it says "you" and never "he".
        return says_you(&plain) && !pattern!(r"\b(he|him|his|she|her|il|lui)\b").is_match(&plain);
    }
    is_a_question_to_him(&plain)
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
            listed(AFTER_A_CALL, next)
                || (listed(AUXILIARIES, next)
                    && listed(SUBJECTS, second)
                    && (asks || !listed("the my he she they", second)))
        }
        (false, true) => !listed(TALKS_OF, word(mention.span.start - 1)),
        (false, false) => false,
    }
}

fn says_you(plain: &str) -> bool {
    pattern!(r"\b(you|your|yours|yourself|tu|toi|te|ton|ta|tes)\b").is_match(plain)
}

fn is_for_chat(text: &str, plain: &str) -> bool {
    let calls_chat = pattern!(
        r"(?i)(^|[,.?!] |\b(ok|okay|so|hey|alright|right|well) )(le )?chat\b|, chat\b|, (everyone|everybody|folks|team)\b"
    );
    let speaks_to_many = pattern!(
        r"\b(guys|y all|you all|you lot|you folks|you people|(any|all|some|many|one) of you|anyone|anybody|mods|welcome|in (the )?chat|(thanks|thank you|you|sorry|think) chat|vous|les (gars|amis)|bienvenue)\b|^(everyone|everybody|folks)\b"
    );
    let thanks_a_viewer = pattern!(
        r"\b(thanks?|merci|appreciate)\b.*\b(follow\w*|subs?|subscri\w+|resub|raid\w*|bits|gift\w*|months|donation|lurk\w*|watching|hanging)\b|\b(subs?|raid|bits|months)\b.*\bthank"
    );
    (calls_chat.is_match(text) && !pattern!(r"\bchat (says|said|thinks|wants)\b").is_match(plain))
        || speaks_to_many.is_match(plain)
        || thanks_a_viewer.is_match(plain)
}

fn calls_a_viewer(words: &[Word], chatters: &[&str]) -> bool {
    let names = chatters.iter().map(|name| name.trim_end_matches(|c: char| !c.is_alphabetic()).to_owned());
    mentions(words, &Vec::from_iter(names)).iter().any(|mention| mention.opens && mention.closes)
}

/// Whether a lone word is set apart before a "you" or at the end, as a name would be: "Move, chicken, you are in the way."
fn calls_something(words: &[Word]) -> bool {
    const ASIDES: &str = "yes yeah yep no nope nah ok okay alright right well wait sorry thanks oh ah ha haha hm hmm huh um uh wow \
        whoa hey so but and look listen see sure fine true fair good great nice please man dude mate buddy pal friend maybe \
        what why how then though too anyway again oui ouais non bon ben mais attends alors merci";
    let is_alone = |at: usize| words[at].ends_clause && (at == 0 || words[at - 1].ends_clause);
    let is_a_name = |word: &Word| !listed(ASIDES, &word.plain) && !word.plain.ends_with("ly");
    let you = words.iter().position(|word| listed("you your tu", &word.plain)).unwrap_or(0);
    (you.saturating_sub(3)..you)
        .chain(words.len().checked_sub(1).filter(|last| *last > 2))
        .any(|at| is_alone(at) && is_a_name(&words[at]))
}

/// What players shout at a game, call its characters, or read out from it.
fn is_for_the_game(text: &str, plain: &str) -> bool {
    let calls_names = pattern!(r"(?i), you (\w+ ){0,2}\w+[.!?]*$").is_match(text)
        && !pattern!(r"\byou (know|think|reckon|see|say|mean|were|are|win|have|owe|can|should|will|must|did|do|re|ll|ve)\b").is_match(plain);
    let reads_out = pattern!(r"^((ok|okay|so|and) )?(he|she|it|the \w+) (says|reads)\b").is_match(plain);
    calls_names || reads_out || pattern!(
        r"(?x)\b(come\son|get\s(back|off|away|over|down|out)|come\s(here|back)|go\sgo|no\sno\sno|oh\s(no|my)|(just|you)\sdie
          |kidding\sme|you\s(little|stupid|big|coward|piece)|take\sthat|you\sre\s(going|doing)\s(down|with)
          |think\syou\s(re|are|can)|leave\sme|hit(ting)?\sme|behind\s(you|me|us)|cover\sme|allez|meurs|reviens|oh\snon)\b"
    )
    .is_match(plain)
}

/// A question on his opinion, his knowledge or his past, which nobody would put to a game.
fn is_a_question_to_him(plain: &str) -> bool {
    pattern!(
        r"(?x)\b(
            (do|did|don\st|would|wouldn\st)\syou\s(\w+ly\s|still\s|even\s|ever\s|happen\sto\s)?
                (ever|think|know|reckon|remember|recall|prefer|rather|recommend|suggest|agree|like|enjoy|believe|say|pick|choose|see|notice|catch|mean|have\s(an?|any))
          | (what|which|how|where)\s(\w+\s){0,3}would\syou | what\sdo\syou\smake\sof | how\sdo\syou\sfeel
          | (can|could|will|would)\syou\s(please\s)?(tell|remind|see|read|explain|help|look|check|give|keep|remember|count|think|suggest|hear)
          | have\syou\s(ever|heard|seen|played|got|been) | are\syou\s(still\s)?(there|watching|listening|seeing|enjoying|with\sme|awake)
          | (what\ss|what\sis|what\sare|who\ss|who\sis)\syour | your\s(\w+\s)?(opinion|take|favou?rite|guess|advice|verdict|pick)
          | (being|as|re|are|does|can)\san\sai | my\s(robot|ai)\sfriend | i\s(asked|told)\syou\sto\s(remember|remind|count|keep)
          | you\s(ve\s|have\s)?been\s(keeping|counting|watching|paying|listening)
          | ^(any\s(ideas?|advice|tips|thoughts|suggestions)|remind\sme|tell\sme)
          | tu\s(en\s)?(penses|crois|sais|connais|preferes|vois|te\s(souviens|rappelles)|ferais|conseilles) | t\sen\spenses
          | (penses|sais|connais|peux|vois)\stu | tu\speux\sme | ton\savis | ^(dis|rappelle)\smoi
        )\b"
    )
    .is_match(plain)
}

fn follows_up(text: &str, plain: &str, speech: &LastSpeech) -> bool {
    let reacts = pattern!(
        r"(?x)^((oh|ah|ha|huh|haha|hm+|well|wait|ok|okay|hey|but|and|so)\s)*
          (why(\s(not|that|do\syou|would)|$)|really|seriously|how\s(so|come)|since\swhen|says\swho|what\s(about|else|if)|which\sone|like\swhat
          |are\syou\ssure|go\son|good\s(point|idea|call|one)|fair|true|exactly|agreed|thanks|thank\syou|i\s(dis)?agree
          |that\s?(s|is|was|sounds|makes|doesn)|pourquoi|vraiment|comment\sca|c\sest\s(vrai|faux|pas)|merci|bien\svu)\b"
    );
    if !speech.was_to_the_streamer {
        return reacts.is_match(plain) && (says_you(plain) || text.contains('?'));
    }
    let answers = pattern!(
        r"^((oh|ah|ha|huh|well|hm+) )?(yes|yeah|yep|no|nope|nah|sure|maybe|probably|definitely|absolutely|of course|not really|because|honestly|deal|fine|but|the \w+ one|oui|ouais|non|parce|mais)\b"
    );
    let points_back = pattern!(
        r"\b(though|i meant|tell me|(tried|knew|did|said|deserve\w*|about|like|needed) that|that one)\b"
    );
    let own = stems(&speech.text);
    let shared = stems(text).iter().filter(|stem| own.contains(stem)).count();
    let was_asked = speech.text.trim_end().ends_with('?');
    let is_a_sentence = plain.split(' ').count() > 2;
    let is_a_short_question = text.ends_with('?')
        && plain.split(' ').count() <= 4
        && !pattern!(r"\b(i|my|where|that|je|ou)\b").is_match(plain);
    was_asked
        || is_a_short_question
        || says_you(plain)
        || points_back.is_match(plain)
        || (text.contains('?')
            && pattern!(r"^(and|but|wait|et|mais) |\b(those|them|again|repeat|repete)\b").is_match(plain))
        || (reacts.is_match(plain) && (is_a_sentence || text.contains('?')))
        || (answers.is_match(plain) && is_a_sentence)
        || shared >= if text.contains('?') { 1 } else { 2 }
}

/// Whether words that are said over the host leave him the floor: a "yeah", a laugh, or a scrap that may be a noise.
pub fn is_a_murmur(text: &str) -> bool {
    const MURMURS: &str = "yeah yes yep yup ok okay right sure true mm mmm hm hmm mhm uh huh um ah oh aha ha haha hah wow nice \
        cool exactly i see know that s totally oui ouais d accord ben bah euh voila c est vrai";
    const OBJECTIONS: &str = "wait stop no hold hang shh shush quiet enough sorry shut attends non chut tais";
    let words = plain_words(text);
    let is_scrap = words.len() <= 2 && !words.iter().any(|word| listed(OBJECTIONS, word));
    is_scrap || words.iter().all(|word| listed(MURMURS, word))
}

/// Whether the streamer only wants him to be quiet, in which case an answer would be the wrong thing.
pub fn asks_for_quiet(text: &str) -> bool {
    let plain = plain_words(text).join(" ");
    let hushes = pattern!(
        r"\b(shut up|be quiet|quiet|shh+|shush|not now|stop( talking| it)?|hold on|hang on|one sec\w*|tais toi|chut|attends)\b"
    );
    hushes.is_match(&plain)
        && !text.contains('?')
        && hushes.replace_all(&plain, "").split_whitespace().count() <= 2
}
