//! A GBNF grammar that makes llama-server write a header that names a line of this prompt, then a short speech.

use crate::domain::HeaderForm;

pub fn short_reply(form: &HeaderForm) -> String {
    let choice =
        |words: Vec<String>| words.iter().map(|word| format!("{word:?}")).collect::<Vec<_>>().join(" | ");
    let to = match form.messages {
        0 => choice(vec!["all".to_owned()]),
        count => choice((1..=count).map(|number| number.to_string()).collect()),
    };
    let attitude = choice(form.attitudes.iter().map(|attitude| attitude.0.clone()).collect());
    format!(
        r##"root ::= "[to: " ({to}) " | attitude: " ({attitude}) "] " sentence (" " sentence)?
sentence ::= [A-ZÀ-Ý¿¡] [^\n.!?:#"\x5B]+ [.!?]
"##
    )
}
