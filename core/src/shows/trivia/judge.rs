//! Whether a message is a guess, and whether it is right. Case, accents and a typo are forgiven; a wrong number is not.

use std::collections::HashSet;

use super::typos::is_a_typo;
use crate::domain::emotes::looks_like_reaction;
use crate::domain::text::{is_function_word, plain_words};
use crate::domain::words::{list, listed_for};
use crate::domain::{ChatMessage, Language, Question};
use crate::script::{SpeechRules, is_common, pattern, spoken};

const ROMAN: &str = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx";
/// A longer message is ordinary chat.
const MAX_GUESS_WORDS: usize = 4;
const MAX_CHARS: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Right,
    Wrong,
    NoGuess,
}

pub struct Choice {
    /// What a viewer may type in place of its words.
    pub key: String,
    pub label: String,
    pub is_right: bool,
    form: Form,
}

/// The judge of one question.
pub struct Judge {
    language: Language,
    host: Vec<String>,
    /// Every word that the language's numbers are made of.
    number_words: HashSet<String>,
    answers: Vec<Form>,
    /// Empty for an open question.
    pub options: Vec<Choice>,
}

/// A guess or an answer, ready to be compared.
struct Form {
    /// Without articles, and with numbers as they are said, so that `8` and `eight` are one answer.
    words: Vec<String>,
    letters: String,
    /// Whether typos are refused. A question pack asks for that with a leading `=`.
    exact: bool,
}

impl Judge {
    pub fn new(question: &Question, rules: &SpeechRules) -> Self {
        let language = rules.language;
        let reading = &language.reading;
        let numbers = (0..=100).chain([1000, 2000, 1_000_000, 2_000_000, 1_000_000_000]);
        let said = numbers.flat_map(|number| reading.every_form(number));
        let others = list("trivia.number_words").entries().chain([reading.signs.minus]).map(str::to_owned);
        let signs = others.chain([reading.quantity("0", "5", "")]);
        // Where an option is itself a letter, "B" must mean that option.
        let has_letters =
            question.options.iter().any(|label| label.len() == 1 && label.starts_with(char::is_alphabetic));
        let choice = |(key, label): (char, &String)| Choice {
            key: key.to_string(),
            label: label.clone(),
            is_right: question.answers.contains(label),
            form: Form::of(label, language),
        };
        Self {
            language,
            host: plain_words(&rules.host),
            number_words: said.chain(signs).flat_map(|words| plain_words(&words)).collect(),
            answers: question.answers.iter().map(|answer| Form::of(answer, language)).collect(),
            options: (if has_letters { '1' } else { 'A' }..).zip(&question.options).map(choice).collect(),
        }
    }

    pub fn rule(&self, message: &ChatMessage) -> Ruling {
        let is_emote = |word: &str| message.emotes.iter().any(|emote| emote == word);
        let tokens = message.text.split(' ').filter(|word| *word != "!answer" && !word.starts_with('@'));
        let tokens: Vec<&str> = tokens.collect();
        // "McCartney" and "D" look like reactions, so the message is tried with them first.
        let bare: Vec<&str> =
            tokens.iter().copied().filter(|word| !is_emote(word) && !looks_like_reaction(word)).collect();
        let guesses = [tokens.join(" "), without_hedges(&bare)];
        if !self.options.is_empty() {
            return match guesses.iter().find_map(|guess| self.chosen_by(guess)) {
                Some(option) if option.is_right => Ruling::Right,
                Some(_) => Ruling::Wrong,
                None => Ruling::NoGuess,
            };
        }
        let [whole, bare_form] = guesses.each_ref().map(|guess| Form::of(guess, self.language));
        if self.answers.iter().any(|answer| self.accepts(answer, &whole) || self.accepts(answer, &bare_form))
        {
            Ruling::Right
        } else if self.is_an_attempt(&guesses[1], &bare_form) {
            Ruling::Wrong
        } else {
            Ruling::NoGuess
        }
    }

    /// The option that a text names: by its words, by its key, or by both.
    fn chosen_by(&self, text: &str) -> Option<&Choice> {
        let guess = Form::of(text, self.language);
        let words = plain_words(text);
        let keyed = |option: &&Choice| {
            let Some(at) = words.iter().rposition(|word| word.eq_ignore_ascii_case(&option.key)) else {
                return false;
            };
            let rest = words[at + 1..].concat();
            let is_filler = |word: &String| {
                listed_for(self.language, "trivia.openers", word)
                    || list("trivia.before_a_letter").has(word)
                    || *word == words[at]
            };
            words[..at].iter().all(is_filler)
                && (rest.is_empty() || rest == plain_words(&option.label).concat())
        };
        let mut near = self.options.iter().filter(|option| self.accepts(&option.form, &guess));
        let options = || self.options.iter();
        options()
            .find(|option| option.label.eq_ignore_ascii_case(text))
            .or_else(|| options().find(|option| option.form.is_same_as(&guess)))
            .or_else(|| options().find(keyed))
            .or_else(|| options().find(|option| is_short_for_truth(&words.concat(), &option.label)))
            .or_else(|| near.next().filter(|_| near.next().is_none()))
    }

    fn accepts(&self, answer: &Form, guess: &Form) -> bool {
        let is_alike = |(guess, answer): (&String, &String)| {
            guess == answer || (!self.is_number(guess) && is_a_typo(guess, answer))
        };
        let is_mistyped = !answer.exact
            && guess.words.len() == answer.words.len()
            && guess.words.iter().zip(&answer.words).all(is_alike);
        // A number may be followed by its unit: "8 legs" passes, but "8 or 9" and "8 no" do not.
        // Where the pack names the unit, only that one will do.
        let is_a_unit = |word: &String| {
            !self.is_number(word) && !is_function_word(word) && !list("trivia.no_units").has(word)
        };
        let has_a_unit = self.answers.iter().all(|answer| self.is_a_number(answer))
            && matches!(guess.words.strip_prefix(&answer.words[..]), Some([unit]) if is_a_unit(unit));
        // "4 July" is "July 4", but "two hundred" is not "hundred two".
        let is_reordered = matches!((&answer.words[..], &guess.words[..]), ([a, b], [c, d]) if (a, b) == (d, c) && self.is_number(a) != self.is_number(b));
        !answer.words.is_empty()
            && (answer.is_same_as(guess)
                || is_mistyped
                || has_a_unit
                || is_reordered
                || answer.differs_by_its_kind(guess, self.language))
    }

    /// Whether a message that is not right was meant as an answer.
    fn is_an_attempt(&self, text: &str, guess: &Form) -> bool {
        let longest = self.answers.iter().map(|answer| answer.words.len()).max().unwrap_or_default();
        let is_talk = |word: &String| {
            (listed_for(self.language, "trivia.small_talk", word) && !self.is_number(word))
                || self.host.contains(word)
        };
        // Everyday words are no try at a name.
        let is_everyday =
            |form: &Form| form.words.iter().all(|word| is_common(word) || is_function_word(word));
        let is_of_the_kind = if self.answers.iter().all(|answer| self.is_a_number(answer)) {
            guess.words.iter().any(|word| self.is_number(word))
        } else {
            guess.words.iter().any(|word| !is_function_word(word))
                && (!is_everyday(guess) || self.answers.iter().any(is_everyday))
        };
        is_of_the_kind
            && guess.words.len() <= longest.max(MAX_GUESS_WORDS)
            && !guess.words.iter().any(is_talk)
            && !text.starts_with('!')
    }

    fn is_number(&self, word: &str) -> bool {
        self.number_words.contains(word) || word.contains(|c: char| c.is_ascii_digit())
    }

    fn is_a_number(&self, form: &Form) -> bool {
        form.words.iter().all(|word| self.is_number(word))
    }
}

impl Form {
    fn of(text: &str, language: Language) -> Self {
        let plain = |(at, word): (usize, &str)| {
            let word = word.trim_end_matches(['!', '?', '.']).to_lowercase();
            match (word.as_str(), ROMAN.split(' ').position(|numeral| at > 0 && numeral == word)) {
                ("st", _) => "saint".to_owned(),
                ("ier" | "1er" | "1st", _) => "1".to_owned(),
                (_, Some(index)) => (index + 1).to_string(),
                (word, None) => {
                    pattern!("^st-").replace(word, "saint ").replace('+', " plus ").replace('#', " sharp ")
                }
            }
        };
        let short: String = text.trim_start_matches('=').chars().take(MAX_CHARS).collect();
        let mut written = short.split(' ').enumerate().map(plain).collect::<Vec<_>>().join(" ");
        if written.contains(char::is_numeric) {
            written = spoken::say(&written, language, &[]);
        }
        // The "A" of a musical key is no article.
        let all = plain_words(&pattern!(r"^a (minor|major|flat|sharp)").replace(&written, "a$1"));
        let is_filler = |word: &str| listed_for(language, "trivia.filler", word);
        // The last word is never skipped, or "vitamin A" would lose its "A".
        let words = all.split_last().into_iter().flat_map(|(last, others)| {
            let from_the_answer = others
                .iter()
                .skip_while(|word| listed_for(language, "trivia.openers", word) || is_filler(word));
            from_the_answer.filter(|word| !is_filler(word)).chain([last])
        });
        Self { words: words.cloned().collect(), letters: all.concat(), exact: text.starts_with('=') }
    }

    fn differs_by_its_kind(&self, other: &Self, language: Language) -> bool {
        let split = |form: &Self| {
            form.words
                .iter()
                .cloned()
                .partition::<Vec<_>, _>(|word| listed_for(language, "trivia.kinds", word))
        };
        let ((kind, name), (other_kind, other_name)) = (split(self), split(other));
        let is_same_kind =
            kind.is_empty() || other_kind.is_empty() || (kind[0].starts_with('m') && other_kind == ["mt"]);
        !self.exact && !name.is_empty() && name == other_name && is_same_kind
    }

    fn is_same_as(&self, other: &Self) -> bool {
        !self.words.is_empty()
            && (self.letters == other.letters || self.words.concat() == other.words.concat())
    }
}

/// A guess without "I think" and the like, and only once if it is repeated.
fn without_hedges(tokens: &[&str]) -> String {
    let is_repeated = tokens.windows(2).all(|pair| pair[0].eq_ignore_ascii_case(pair[1]));
    let text = tokens[..if is_repeated { tokens.len().min(1) } else { tokens.len() }].join(" ");
    pattern!(format!(r"^{0},? |,? {0}\W*$", list("trivia.hedges").any())).replace_all(&text, "").into_owned()
}

fn is_short_for_truth(word: &str, label: &str) -> bool {
    let label = plain_words(label).concat();
    ["trivia.true", "trivia.false"].map(list).iter().any(|words| {
        words.has(word) && Language::all().any(|language| words.entries_of(language).next() == Some(&label))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ruling(language: Language, guess: &str, answer: &str, options: &[&str]) -> Ruling {
        let options = options.iter().map(|option| option.to_string()).collect();
        let question = Question { question: String::new(), answers: vec![answer.to_owned()], options };
        let rules = SpeechRules { language, ..SpeechRules::new(&Default::default()) };
        Judge::new(&question, &rules).rule(&ChatMessage::new(
            "1",
            crate::domain::Viewer::invented("ana"),
            guess,
        ))
    }

    fn passes((guess, answer): &(&str, &str)) -> bool {
        ruling(Language::ENGLISH, guess, answer, &[]) == Ruling::Right
    }

    #[test]
    fn a_languages_articles_and_chatter_count_only_for_its_own_host() {
        for (code, guess, answer, expected) in [
            ("es", "creo que es el Nilo", "Nilo", Ruling::Right),
            ("es", "veintiuno", "21", Ruling::Right),
            ("es", "ni idea", "Nilo", Ruling::NoGuess),
            ("de", "die Donau", "Donau", Ruling::Right),
            ("de", "zweiundzwanzig", "21", Ruling::Wrong),
            ("de", "keine Ahnung", "Donau", Ruling::NoGuess),
            ("pt", "acho que é o rio Amazonas", "Amazonas", Ruling::Right),
            ("pt", "vinte e um", "20", Ruling::Wrong),
            ("en", "Angeles", "Los Angeles", Ruling::Wrong),
        ] {
            assert_eq!(ruling(Language::with_code(code).unwrap(), guess, answer, &[]), expected, "{guess}");
        }
        for (guess, answer, options) in
            [("ja", "Wahr", ["Wahr", "Falsch"]), ("não", "Falso", ["Verdadeiro", "Falso"])]
        {
            assert_eq!(ruling(Language::ENGLISH, guess, answer, &options), Ruling::Right, "{guess}");
        }
    }

    #[test]
    fn a_french_number_is_read_whole() {
        for (guess, right) in
            [("21", false), ("21 ans", false), ("vingt-deux", false), ("20 ans", true), ("c'est vingt", true)]
        {
            assert_eq!(
                ruling(Language::with_code("fr").unwrap(), guess, "20", &[]) == Ruling::Right,
                right,
                "{guess}"
            );
        }
    }

    #[test]
    fn small_talk_is_no_guess() {
        for talk in [
            "hi",
            "lol",
            "nice one",
            "KEKW",
            "no idea",
            "hello Gaston",
            "this is hard",
            "!lurk",
            "🤔",
            "lets go",
            "too slow",
            "damn",
            "no way",
            "so fast",
            "trop tard",
        ] {
            for answer in ["Oslo", "8"] {
                assert_eq!(ruling(Language::ENGLISH, talk, answer, &[]), Ruling::NoGuess, "{talk}");
            }
        }
        assert_eq!(ruling(Language::ENGLISH, "spiders are creepy", "8", &[]), Ruling::NoGuess);
        for (guess, answer) in [("Bergen lol", "Oslo"), ("i think bergen", "Oslo"), ("six", "8")] {
            assert_eq!(ruling(Language::ENGLISH, guess, answer, &[]), Ruling::Wrong, "{guess}");
        }
        assert!(passes(&("nice", "Nice")));
    }

    #[test]
    fn an_option_is_chosen_by_its_letter_or_its_words() {
        let rule =
            |guess| ruling(Language::ENGLISH, guess, "Barn owl", &["Duck", "Barn owl", "Swan", "Dove"]);
        for right in ["b", "B)", "(b)", "b b b", "answer B", "B: barn owl", "the barn owl LUL", "b i think"] {
            assert_eq!(rule(right), Ruling::Right, "{right}");
        }
        for wrong in ["a", "D", "duck", "a swan"] {
            assert_eq!(rule(wrong), Ruling::Wrong, "{wrong}");
        }
        for neither in ["a or b", "plan b", "what a quiz", "e", "hi"] {
            assert_eq!(rule(neither), Ruling::NoGuess, "{neither}");
        }
        let vitamin = |guess| ruling(Language::ENGLISH, guess, "A", &["C", "A", "D"]);
        assert_eq!(["a", "2", "c"].map(vitamin), [Ruling::Right, Ruling::Right, Ruling::Wrong]);
    }

    #[test]
    fn case_accents_and_a_small_typo_are_forgiven() {
        let right = [
            ("BOGOTA!!", "Bogotá"),
            ("it's the pacfic", "The Pacific"),
            ("@gaston canbera", "Canberra"),
            ("eight", "8"),
            ("1,000", "1000"),
            ("newyork", "New York"),
            ("leonardo da vinchi", "Leonardo da Vinci"),
            ("a", "A"),
            ("8 legs", "8"),
            ("henry 8", "Henry VIII"),
            ("napoleon 1er", "Napoléon Ier"),
            ("jeanne darc", "Jeanne d’Arc"),
            ("st etienne", "Saint-Étienne"),
            ("canberea", "Canberra"),
            ("1969?", "1969"),
            ("missisipi", "Mississippi"),
            ("McCartney", "McCartney"),
            ("oslo KEKW", "Oslo"),
            ("oslo i think", "Oslo"),
            ("oslo oslo", "Oslo"),
            ("je dirais paris", "Paris"),
            ("mt everest", "Mount Everest"),
            ("pacific ocean", "Pacific"),
            ("4 july", "July 4"),
            ("st-etienne", "Saint-Étienne"),
        ];
        assert_eq!(right.iter().find(|pair| !passes(pair)), None);
    }

    #[test]
    fn a_wrong_number_or_a_list_of_guesses_is_not() {
        let wrong = [
            ("1968", "1969"),
            ("Apollo 12", "Apollo 11"),
            ("Louis XVIII", "Louis XVII"),
            ("40", "-40"),
            ("35", "3.5"),
            ("sixth", "sixty"),
            ("Iraq", "Iran"),
            ("Austria", "Australia"),
            ("Zambia", "Gambia"),
            ("paris rome oslo", "Rome"),
            ("vitamin", "Vitamin A"),
            ("", "?"),
            ("Ireland", "Iceland"),
            ("C#", "C++"),
            ("poison", "=Le poisson"),
            ("8 9", "8"),
            ("800", "8"),
            ("22nd", "20"),
            ("Finland Sweden", "Finland"),
            ("Manet", "Monet"),
            ("stalagmite", "Stalactite"),
            ("Columbia", "Colombia"),
            ("dessert", "Desert"),
            ("Indian", "India"),
            ("Slovenia", "Slovakia"),
            ("thirteen", "thirty"),
            ("476 BC", "476"),
            ("8 trillion", "8"),
            ("macroeconomics", "Microeconomics"),
            ("minor", "A minor"),
            ("victoria river", "Lake Victoria"),
        ];
        assert_eq!(wrong.iter().find(|pair| passes(pair)), None);
    }
}
