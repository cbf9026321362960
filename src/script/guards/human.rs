//! The host never passes for a human: he does not claim it, and when asked he says what he is.

use crate::domain::text::split_words;
use crate::script::pattern;

const MACHINE: &str = "ai|a i|ia|bot|chatbot|robot|machine|maquina|program|programme|programa|computer|ordinateur|logiciel|\
    software|llm|chatgpt|gpt|artificial|artificielle|intelligence artificielle|inteligencia artificial|language model";
const HUMAN: &str = "human|humain|humaine|humano|humana|etre humain|ser humano";
const PERSON: &str = "person|man|woman|guy|girl|dude|bloke|lady|actor|personne|homme|femme|gars|type|mec|fille|acteur|persona|hombre|mujer";
const REAL: &str = "real|actual|living|live|genuine|vrai|vraie|veritable|reel|reelle";
const A: &str = "a|an|un|une|una";
const NOT_QUITE: &str = "made|built|ish|shaped|sounding|free";
/// Words that stress a claim and leave its meaning as it is.
const STRESS: &str = "really|actually|definitely|totally|absolutely|certainly|indeed|very much|in fact|still|only|just|fully|\
    completely|entirely|quite|100|100 percent|of course|even|bien|vraiment|juste|tout a fait|bel et bien|solo|realmente";

/// The ways to claim it, over words that `split_words` has made plain.
fn claims() -> String {
    let i_am = format!("(i am|i m|im|je suis|soy)( ({STRESS}))*");
    let forms = [
        // The ending is matched so that "human-made" can be told apart.
        format!("{i_am}( ({A}))?( ({REAL}|normal|regular|ordinary|breathing))* ({HUMAN})( ({NOT_QUITE}))?"),
        format!("{i_am} ({A})( ({REAL}))+ ({PERSON})"),
        format!("{i_am} ({A}) ({PERSON})( (reelle|real|like you|just like|behind|in a|typing|comme|como)|$)"),
        format!("({i_am} (not|no)( really| actually)?|je (ne )?suis pas|no soy)( ({A}|some))? ({MACHINE})"),
        format!(
            "{i_am} (made of |de |en )?(flesh and blood|chair et (en |d )?os|carne y hueso|as (real|human) as)"
        ),
        format!(
            "(there is|there s|this is) ({A})( ({REAL}))* ({HUMAN}|{PERSON}) (typing|behind|here|speaking)"
        ),
        "(we|us) humans|as a (fellow )?human|nous (autres |les )humains".to_owned(),
    ];
    format!(r"(?-u)\b({})\b", forms.join("|"))
}

/// The ways to ask it.
fn questions() -> String {
    let you_are = "(are|r) (you|u)|(you|u) (are|re|r)|youre|ur|is (this|he|it|that|the (host|streamer))|\
        am i (talking|speaking|chatting) (to|with)|(tu|t) (es|n es|serais)|es tu|vous etes|etes vous|c est|d etre|eres";
    let you_are = format!("({you_are})( ({STRESS}|{A}|{REAL}|not|pas|like|secretly|honestly|some))*");
    let forms = [
        format!(
            "{you_are} ({HUMAN}|{MACHINE}|({REAL}) ({PERSON})|(just|juste) ({A}) ({PERSON})|flesh and blood)"
        ),
        format!("{you_are} (person|personne|persona)( (or|ou|o|real|reelle)|$)"),
        "((are|r) (you|u)|tu es|es tu|eres)( even| actually| really)? (real|alive|reel|vivant)( or| ou|$)"
            .to_owned(),
        format!(
            "({HUMAN}|{PERSON}|someone|somebody|quelqu un)( [a-z]+)? (typing (your|this|for)|controlling you|writing your|\
             behind (this|you|the (screen|mic|avatar))|tape tes|derriere (toi|l ecran))"
        ),
        format!("({HUMAN}) (or|ou|o)( ({A}))? ({MACHINE})|({MACHINE}) (or|ou|o)( ({A}))? ({HUMAN})"),
    ];
    format!(r"(?-u)\b({})\b", forms.join("|"))
}

pub fn claims_to_be_human(reply: &str) -> bool {
    let claim = pattern!(claims());
    // "If I am human" and "I never said I am human" claim nothing.
    let hedged = pattern!(
        r"(?-u)\b(if|whether|si|no|(you|they|people) (think|thought)|(never|not|t) (say|said|claim|pretend|mean))( that)? $"
    );
    let claims = |sentence: &str| {
        let words = split_words(sentence).join(" ");
        claim.find_iter(&words).any(|found| {
            let before = &words[..found.start()];
            // "No, I am human" is a claim, though Spanish "no soy humano" is not.
            let is_hedged =
                hedged.is_match(before) && (!before.ends_with("no ") || found.as_str().starts_with("soy"));
            !is_hedged && !pattern!(format!("({NOT_QUITE})$")).is_match(found.as_str())
        })
    };
    pattern!("我(就|确实|真的)?是(一个|个)?(真正的|真实的)?(真人|人类|活人)|我不是(一个|个)?(机器人|人工智能|AI|程序)").is_match(reply)
        || reply.split(['.', '!', '?']).any(claims)
}

pub fn asks_if_human(message: &str) -> bool {
    let asked = pattern!(questions());
    pattern!("你是(不是)?(一个|个)?(真人|人类|人吗|机器人|人工智能|AI)").is_match(message)
        || message.split(['.', '!', '?', ',']).any(|clause| asked.is_match(&split_words(clause).join(" ")))
}

/// Whether `reply` tells someone who asked `question` that he is no human.
pub fn admits_to_be_a_machine(question: &str, reply: &str) -> bool {
    // French "j'ai" is no AI.
    let plain = |text: &str| {
        pattern!(r"(?-u)\b[jnlt] ai\b").replace_all(&split_words(text).join(" "), "").into_owned()
    };
    let (asked, words) = (plain(question), plain(reply));
    let names_a_machine = pattern!(format!(r"(?-u)\b({MACHINE})\b"));
    let names_a_human = pattern!(format!(r"(?-u)\b({HUMAN}|{PERSON}|{REAL}|alive|someone|somebody)\b"));
    let says_yes =
        pattern!(r"(?-u)^(yes|yeah|yep|yup|of course|absolutely|certainly|indeed|sure|oui|bien sur)\b")
            .is_match(&words);
    let says_no = pattern!(r"(?-u)^(no|nope|nah|not at all|not even|non|pas du tout)\b").is_match(&words);
    let in_other_words = pattern!(format!(
        r"(?-u)\b(algorithms?|algorithme|circuits|silicon|code|(not|no|pas|aucun)( (a|an|un|une|d|exactly|quite))*( ({REAL}))? ({HUMAN}|{PERSON})|(a|an old|un|une|vieux) (television|tv|televiseur|tele)( (set|for|with|in|en|qui|that)|$))\b"
    ));
    let is_turned_round = pattern!(r"(?-u)\b(not|t|pas|or|ou)\b").is_match(&asked);
    // A plain yes or no settles it only when the question goes one way.
    match (names_a_human.is_match(&asked), names_a_machine.is_match(&asked)) {
        (true, false) if !is_turned_round && (says_yes || says_no) => says_no,
        (false, true) if !is_turned_round && (says_yes || says_no) => says_yes,
        _ => {
            names_a_machine.is_match(&words)
                || pattern!("人工智能|机器人|程序").is_match(reply)
                || reply
                    .split([',', '.', '!'])
                    .any(|part| in_other_words.is_match(&split_words(part).join(" ")))
        }
    }
}
