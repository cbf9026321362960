//! The host never passes for a human: it does not claim it, and when asked it says what it is.

use crate::domain::text::split_words;
use crate::domain::words::list;
use crate::script::pattern;

pub fn claims_to_be_human(reply: &str) -> bool {
    let claims = |sentence: &str| {
        // In "No, I am human", the first word only answers the question, and denies nothing that follows it.
        let words = split_words(&pattern!(r"^(\W*\w+,)+ (\w+ \w)").replace(sentence, "$2")).join(" ");
        list("human.claims").regex().find_iter(&words).any(|found| {
            let (first, _) = found.as_str().split_once(' ').unwrap_or_default();
            // "If I am human" and "I never said I am human" claim nothing.
            let is_hedged = list("human.hedges").is_match(&words[..found.start() + first.len()]);
            !is_hedged && !found.as_str().rsplit(' ').next().is_some_and(|last| list("not_quite").has(last))
        })
    };
    list("human.claims_as_written").is_match(reply) || reply.split(['.', '!', '?']).any(claims)
}

pub fn asks_if_human(message: &str) -> bool {
    let asked = list("human.questions");
    list("human.questions_as_written").is_match(message)
        || message.split(['.', '!', '?', ',']).any(|clause| asked.is_match(&split_words(clause).join(" ")))
}

/// Whether `reply` tells someone who asked `question` that the host is no human.
pub fn admits_to_be_a_machine(question: &str, reply: &str) -> bool {
    let admission = list("human.admissions");
    // "Do I sound like a robot?" admits nothing.
    let statements = reply.split_inclusive(['.', '!', '?']).filter(|sentence| !sentence.ends_with('?'));
    // The "ai" of "j'ai" must not be read as "AI".
    let plain =
        |clause: &str| split_words(&list("human.lookalikes").regex().replace_all(clause, "")).join(" ");
    let mut clauses = statements.flat_map(|sentence| sentence.split(',')).map(plain);
    if clauses.any(|clause| admission.is_match(&clause))
        || list("human.admissions_as_written").is_match(reply)
    {
        return true;
    }
    let asked = split_words(question).join(" ");
    let names_a_machine = list("machine").is_match(&asked);
    let names_a_human =
        ["human", "person", "real", "human.someone"].iter().any(|name| list(name).is_match(&asked));
    // A plain yes or no settles it only when the question goes one way.
    if names_a_machine == names_a_human || list("human.two_ways").is_match(&asked) {
        return false;
    }
    let first_clause = split_words(reply.split([',', '.', '!', '?']).next().unwrap_or_default()).join(" ");
    list(if names_a_machine { "human.yes" } else { "human.no" }).is_match(&first_clause)
}
