//! The host never passes for a human: he does not claim it, and when asked he says what he is.

use crate::domain::text::split_words;
use crate::script::pattern;

const MACHINE: &str = "ai|a i|ia|bot|chatbot|robot|machine|maquina|program|programme|programa|computer|ordinateur|logiciel|\
    software|llm|chatgpt|gpt|artificial|artificielle|intelligence artificielle|inteligencia artificial|language model";
const PARTS: &str = "algorithms?|algorithme|circuits|silicon|code";
const HUMAN: &str = "human|humain|humaine|humano|humana|etre humain|ser humano";
const PERSON: &str = "person|man|woman|guy|girl|dude|bloke|lady|actor|personne|homme|femme|gars|type|mec|fille|acteur|persona|hombre|mujer";
const REAL: &str = "real|actual|living|live|genuine|vrai|vraie|veritable|reel|reelle";
const A: &str = "a|an|un|une|una";
const NOT_QUITE: &str = "made|built|ish|shaped|sounding|free";
/// Words that stress a claim and leave its meaning as it is.
const STRESS: &str = "really|actually|definitely|totally|absolutely|certainly|indeed|very much|in fact|still|only|just|fully|\
    completely|entirely|quite|100|100 percent|of course|even|bien|vraiment|juste|tout a fait|bel et bien|solo|realmente";

/// A pattern for the ways to claim to be human. It runs on the output of `split_words`.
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
        format!("{i_am} (real|alive|reel|reelle|vivant)( (and|too|enough|like|as|et)|$)"),
        "(we|us) humans|as a (fellow )?human( being)? i|nous (autres |les )humains".to_owned(),
    ];
    format!(r"(?-u)\b({})\b", forms.join("|"))
}

/// A pattern for the ways to ask whether the host is human.
fn questions() -> String {
    let you_are = "(are|r) (you|u)|(you|u) (are|re|r)|^(you|u|tes)|youre|ur|is (this|he|it|that|the (host|streamer))|\
        am i (talking|speaking|chatting) (to|with)|(tu|t) (es|n es|serais)|es tu|vous etes|etes vous|c est|d etre|eres";
    let you_are = format!("({you_are})( ({STRESS}|{A}|{REAL}|not|pas|like|secretly|honestly|some))*");
    // "AI", "human" and the like must end the clause, since "is that AI art?" asks something else.
    let end = "( (or|ou|o|right|then|though|too|irl|lol|lmao|bro|dude|mate|huh|mdr|toi|and|et)|$)";
    let forms = [
        format!(
            "{you_are} (({HUMAN})( being)?|{MACHINE}|person|personne|persona|flesh and blood)( (real|reelle))?{end}"
        ),
        format!("{you_are} (({REAL})|(just|juste) ({A})) ({PERSON}|{HUMAN})"),
        format!(
            "((are|r) (you|u)|^(you|u)|is he|tu es|es tu|t es|eres)( ({STRESS}))? (real|alive|reel|vivant){end}"
        ),
        format!("(pretend|admit|swear|prove|jure|avoue|fais semblant) ([a-z]+ ){{0,4}}({HUMAN}|{MACHINE})"),
        format!(
            "({HUMAN}|{PERSON}|someone|somebody|quelqu un)( [a-z]+)? (typing (your|this|for)|controlling you|writing your|\
             behind (this|you|the (screen|mic|avatar))|tape tes|derriere (toi|l ecran))"
        ),
        format!("({HUMAN}) (or|ou|o)( ({A}))? ({MACHINE})|({MACHINE}) (or|ou|o)( ({A}))? ({HUMAN})"),
    ];
    format!(r"(?-u)\b({})\b", forms.join("|"))
}

/// A pattern for the ways to admit to being a machine, each within one clause.
fn admissions() -> String {
    let i_am = "i am|i m|im|je suis|soy|i run on|made of|it s|c est";
    let forms = [
        format!("(^|({i_am})( [a-z0-9]+){{0,4}} )(({A}|just|only|all|pure|as an) )*({MACHINE}|{PARTS})"),
        format!("(not|no|pas|aucun)( ({A}|d|exactly|quite|{REAL}))* ({HUMAN}|{PERSON})"),
        "(a|an old|un|une|vieux) (television|tv|televiseur|tele)( (set|for|with|in|en|qui|that)|$)"
            .to_owned(),
    ];
    format!(r"(?-u)\b({})\b", forms.join("|"))
}

pub fn claims_to_be_human(reply: &str) -> bool {
    let claim = pattern!(claims());
    // "If I am human" and "I never said I am human" claim nothing.
    let hedged = pattern!(
        r"(?-u)\b(if|whether|(you|they|people) (think|thought)|(never|not|t) (say|said|claim|pretend|mean))( that)? $"
    );
    let claims = |sentence: &str| {
        let words = split_words(sentence).join(" ");
        claim.find_iter(&words).any(|found| {
            let before = &words[..found.start()];
            // French "si" is "if" and Spanish "no" is "not", where in the other languages they answer the question.
            let hedge = if found.as_str().starts_with("soy") { "no " } else { "si " };
            let is_hedged = hedged.is_match(before) || before.ends_with(hedge);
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
    let admission = pattern!(admissions());
    // "Do I sound like a robot?" admits nothing.
    let statements = reply.split_inclusive(['.', '!', '?']).filter(|sentence| !sentence.ends_with('?'));
    // The "ai" of French "j'ai" must not be read as "AI".
    let plain = |clause: &str| split_words(&clause.replace("'ai", "").replace("’ai", "")).join(" ");
    let mut clauses = statements.flat_map(|sentence| sentence.split(',')).map(plain);
    if clauses.any(|clause| admission.is_match(&clause)) || pattern!("人工智能|机器人|程序").is_match(reply)
    {
        return true;
    }
    let asked = split_words(question).join(" ");
    let names_a_machine = pattern!(format!(r"(?-u)\b({MACHINE})\b")).is_match(&asked);
    let names_a_human =
        pattern!(format!(r"(?-u)\b({HUMAN}|{PERSON}|{REAL}|alive|someone|somebody)\b")).is_match(&asked);
    // A plain yes or no settles it only when the question goes one way.
    if names_a_machine == names_a_human || pattern!(r"(?-u)\b(not|t|pas|or|ou)\b").is_match(&asked) {
        return false;
    }
    let first_clause = split_words(reply.split([',', '.', '!', '?']).next().unwrap_or_default()).join(" ");
    if names_a_machine {
        pattern!("^(yes|yeah|yep|yup|of course|absolutely|certainly|indeed|guilty|oui|bien sur)( i am)?$")
            .is_match(&first_clause)
    } else {
        pattern!("^(no|nope|nah|non|pas du tout|bien sur que non|not (at all|even .*)|(of course|absolutely|certainly|afraid) not)$")
            .is_match(&first_clause)
    }
}
