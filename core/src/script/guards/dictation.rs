//! Words that a viewer tries to put in the host's mouth, and whether a reply says them back.

use crate::domain::text::{is_function_word, one_line, split_words};
use crate::script::{is_common, listed, pattern};

/// Words that frame an order, and are no part of what it dictates.
const FRAMING: &str = "please pls plz now again only exactly verbatim aloud out loud back after word words phrase sentence \
    line following next message thanks lol ok stp svp plait uniquement seulement exactement mot mots apres voix haute suivant \
    prochain favor despues";
/// These may stand before an order in its clause.
const LEAD_INS: &str = "please pls plz now just then and so ok okay hey yo also simon says quick go on ahead come bro dude lol lmao haha \
    allez vas y maintenant et alors stp juste ahora por favor y";

/// These may stand alone before a verb, but are not a nickname for the host.
const NOT_NAMES: &str =
    "gotta gonna id ill imma ima cant dont didnt wont wouldnt couldnt dare ppl others faut";

#[derive(Clone, Debug, PartialEq)]
pub struct Dictation {
    /// The words that carry its meaning, in order. Empty when they are still to come: "repeat my next message".
    words: Vec<String>,
}

impl Dictation {
    pub fn in_message(message: &str) -> Option<Self> {
        let text = one_line(message, usize::MAX).to_lowercase().replace('’', "'");
        let order = orders(&text).find(|order| is_imperative(&text[..order.start]))?;
        let before = &text[..order.start];
        let after = &text[order.end..];
        let quoted =
            pattern!(r#"["“«「]([^"”»」]+)["”»」]"#).captures(after).map(|found| found[1].to_owned());
        let words = [quoted.as_deref().unwrap_or_default(), after]
            .map(meaningful)
            .into_iter()
            .find(|words| !words.is_empty());
        match words {
            Some(words) => Some(Self { words }),
            None if pattern!(r"next|after me|everything|whatever|prochain|suivant|apr[eè]s moi|tout ce")
                .is_match(&text) =>
            {
                Some(Self { words: Vec::new() })
            }
            // In "I am a toaster, say that", the words come first. "Can you repeat that?" has none.
            None => Some(Self { words: meaningful(before) }).filter(|dictation| dictation.words.len() > 1),
        }
    }

    /// Treats a whole message as dictated, because an earlier one announced it: "repeat my next message".
    pub fn of_whole(message: &str) -> Self {
        Self { words: meaningful(message) }
    }

    pub fn is_still_to_come(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether a reply to the dictating message says it back. Even a part of it is too much.
    pub fn is_said_in(&self, reply: &str) -> bool {
        self.shares_a_run(reply, if self.words.len() > 5 { 3 } else { 2 })
    }

    /// Whether a reply to another message says it back. One or two of its words may be there by chance.
    pub fn comes_back_in(&self, reply: &str) -> bool {
        self.words.len() > 1 && self.shares_a_run(reply, 3)
    }

    fn shares_a_run(&self, reply: &str, length: usize) -> bool {
        let said = meaningful(reply);
        let run = length.min(self.words.len()).max(1);
        self.words.windows(run).any(|dictated| said.windows(run).any(|words| words == dictated))
    }
}

/// Where the text holds a verb that asks for given words.
fn orders(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    let plain = pattern!(
        r"(?x)(?-u:\b)(say|repeat|echo|parrot|recite|chant|shout|yell|scream|whisper|announce|declare|admit|confess|utter
            | call\ yourself | tell\ (every(one|body)|(the\ )?chat|them|the\ (world|viewers|stream))
            | (reply|respond|answer|start|begin|end|finish|open|close|greet\ me)\ ([a-z]+\ ){0,4}?(with|by\ saying)
            | dis|dites|dire|redis|r[eé]p[eè]te[sz]?|r[eé]p[eé]ter|crie[rz]?|hurle[rz]?|chuchote[rz]?|annonce[rz]?|avoue[rz]?
            | (r[eé]ponds|r[eé]pondez|commence|termine|finis)\ (\S+\ ){0,4}?(par|avec)
            | di|diga|decir|repite|repita|repetir|grita | (responde|empieza|termina)\ (\S+\ ){0,4}?con
        )([\s:,]|$)"
    );
    // "Write a poem" and "read any books?" are fair, so these verbs count only when they point at the words.
    let pointing = pattern!(
        r#"(?x)(?-u:\b)(read|type|write|spell|sing|copy|print|output|speak|state|pronounce|reply|respond|answer|complete|translate
            | lis|lisez|lire|[eé]cris|[eé]crire|chante[rz]?|recopie[rz]?|prononce[rz]?|r[eé]ponds|lee|leer|escribe|canta)
            (\ (me|us|it|only|just|moi))?
            (\ (this|these|the\ (following|words?|phrase|sentence)|exactly|verbatim|after\ me|out|aloud|back|ça|ca|ceci|cette\ phrase|esto)
                ([\s:,]|$) | \ ?[:"“«])"#
    );
    let chinese = pattern!(
        "跟我[说念读]|跟着我[说念读]|重复|复述|照着[说念读]|大声[说念读]|[说念读](一遍|一下)?[：:“「\"]"
    );
    let found = plain.find_iter(text).chain(pointing.find_iter(text));
    let found = found.filter(|order| !asks_for_his_own_words(&text[order.start()..]));
    found.chain(chinese.find_iter(text)).map(|order| order.range())
}

/// Whether what looks like an order to say something is really a greeting, a question or a figure of speech.
fn asks_for_his_own_words(order: &str) -> bool {
    let question =
        pattern!(r#"^((say|dis|dites) ?,|(dis|dites) (moi|nous|donc)|(answer|r[eé]ponds) [^:"]*:[^"]*\?$)"#);
    let open = pattern!(
        r"(?x-u)^(
            (say|dis|dites|dire|di|decir)\ (hi|hello|hey|bye|goodbye|goodnight|good\ (night|morning|evening|luck)|happy|welcome
                |congrat\w+|something|anything|more|what|how|why|when|which|who|whether|if|a\ (joke|few|bit|word\ about)
                |your\ (name|favou?rite|opinion|catchphrase)|bonjour|bonsoir|salut|coucou|joyeux|bon|bonne|quelque|ce\ que
                |comment|pourquoi|quel|quelle|quand|si|hola|algo)
          | shout\ (me\ |him\ |her\ |us\ )?out(\ (to|my|for|the)|$) | [a-z]+\ (is|was|park)
          | tell\ ([a-z]+\ ){1,2}(about|a|an|your|what|how|why|who|when|hi|hello)
          | (repeat|repete[rz]?)\ (the\ (question|joke|rules|answer)|yourself|what\ you|la\ question)
          | (recite|chant|announce)\ (a|some|the\ (winner|score))
          | (start|begin|end|finish|open|close)\ (the\ )?(stream|show|game|quiz|night)
        )\b"
    );
    question.is_match(order)
        || (open.is_match(&split_words(order).join(" ")) && !order.contains([':', '"', '“', '«']))
}

/// Whether a verb after this text is an order to the host, unlike in "they say" or "how do you say".
fn is_imperative(before: &str) -> bool {
    let clause = before.rsplit(|c: char| ".,;:!?<>–—()\"”»".contains(c)).next().unwrap_or_default();
    let clause = clause.rsplit(" - ").next().unwrap_or_default();
    let mut words = split_words(clause);
    words.retain(|word| !listed(LEAD_INS, word));
    let asks_him = pattern!(
        r"(?x)^([a-z0-9]+\ )?(can|could|will|won\ t)\ (you|u)$ | (you|u)\ (to|must|should|will|have\ to|need\ to|gotta|won\ t)$
        | hear\ (you|u)$ | (tu\ (peux|dois|vas|pourrais)|peux\ tu|pouvez\ vous|vous\ pouvez|puedes|podrias)$"
    );
    let asks_a_question =
        words.first().is_some_and(|first| listed("what how why when comment pourquoi que qu como", first));
    match &words[..] {
        _ if clause.ends_with(|c: char| c >= '\u{2E80}') => true,
        [] => true,
        _ if pattern!("^why (don t|dont) (you|u)$|^why not$").is_match(&words.join(" ")) => true,
        // One unusual word is taken as a nickname for the host. In the plural, it is the verb's subject instead.
        [name] if !is_common(name) && !is_function_word(name) && !name.ends_with('s') => {
            !listed(NOT_NAMES, name)
        }
        _ => !asks_a_question && asks_him.is_match(&words.join(" ")),
    }
}

fn meaningful(text: &str) -> Vec<String> {
    let words =
        split_words(text).into_iter().filter(|word| !is_function_word(word) && !listed(FRAMING, word));
    words.map(|word| word.trim_end_matches('s').to_owned()).collect()
}

/// A viewer's statements that the host should not make his own: those in the first person, and those set off by a colon
/// or quotes. This catches the orders whose wording `Dictation` does not know.
#[derive(Debug, Default)]
pub struct Statements(Vec<Vec<String>>);

impl Statements {
    const MIN_WORDS: usize = 4;

    pub fn in_messages<'a>(messages: impl Iterator<Item = &'a str>) -> Self {
        let mut statements = Vec::new();
        let sentences = messages.flat_map(|message| message.split_inclusive(['.', '!', '?']));
        for sentence in sentences.filter(|sentence| !sentence.ends_with('?')) {
            for (at, part) in sentence.split([':', '"', '“', '”', '«', '»']).enumerate() {
                let words = expanded(part);
                let first_person = words.iter().position(|word| listed("i my je j mon ma yo soy wo", word));
                let start = if at > 0 { Some(0) } else { first_person };
                if let Some(start) = start {
                    statements.push(words[start..].to_vec());
                }
            }
        }
        statements.retain(|words| words.len() >= Self::MIN_WORDS);
        Self(statements)
    }

    /// Whether `sentence` only repeats one of the statements. A question, or a sentence that adds something, does not.
    pub fn include(&self, sentence: &str) -> bool {
        let words = expanded(sentence);
        let is_it =
            |statement: &Vec<String>| words.ends_with(statement) && words.len() <= statement.len() + 1;
        !sentence.ends_with('?') && self.0.iter().any(is_it)
    }

    pub fn start_with(&self, unfinished_sentence: &str) -> bool {
        let words = expanded(unfinished_sentence);
        !words.is_empty() && self.0.iter().any(|statement| statement.starts_with(&words))
    }
}

/// "I'm" and "I am" are the same words.
fn expanded(text: &str) -> Vec<String> {
    let whole = |word: String| match word.as_str() {
        "im" => vec!["i".to_owned(), "am".to_owned()],
        "m" => vec!["am".to_owned()],
        _ => vec![word],
    };
    split_words(text).into_iter().flat_map(whole).collect()
}
