//! Whether a guess is the answer. Case, accents and a slip of the finger are forgiven; a wrong number is not.

use crate::domain::Language;
use crate::domain::text::plain_words;
use crate::script::{listed, spoken};

const FILLER: &str =
    "the a an it its is s in of and maybe i think le la les l un une des de du d c est ce en au et";
const NUMBER_STARTS: [&str; 36] = [
    "zero", "one", "two", "three", "four", "fi", "six", "seven", "eight", "nin", "ten", "eleven", "twe",
    "thir", "fort", "hundred", "thousand", "million", "billion", "minus", "deux", "troi", "quat", "cinq",
    "sept", "huit", "neu", "dix", "onze", "douze", "treize", "quinze", "seize", "vingt", "soixante", "cent",
];
const ROMAN: [&str; 20] = [
    "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv", "xvi",
    "xvii", "xviii", "xix", "xx",
];
const MAX_CHARS: usize = 120;

/// Two letters side by side in one of these are an easy slip: they are neighbours on a keyboard, or sound alike.
const SLIPS: [&str; 10] =
    ["qwertyuiop", "azerty", "asdfghjklm", "qsd", "zxcvbnm", "wxc", "aeiouya", "eaoui", "ckqsc", "szc"];

/// A guess or an answer, ready to be compared.
#[derive(Clone, Debug)]
pub struct Form {
    /// Without articles, and with numbers as they are said, so that `8` and `eight` are one answer.
    pub words: Vec<String>,
    letters: String,
    /// Whether typos are refused. A question pack asks for that with a leading `=`.
    exact: bool,
}

impl Form {
    pub fn of(text: &str, language: Language) -> Self {
        let plain = |(at, word): (usize, &str)| match word
            .trim_end_matches(['!', '?', '.'])
            .to_lowercase()
            .as_str()
        {
            "st" => "saint".to_owned(),
            "ier" | "1er" | "1st" => "1".to_owned(),
            word => ROMAN
                .iter()
                .position(|numeral| at > 0 && *numeral == word)
                .map_or(word.replace('+', " plus ").replace('#', " sharp "), |less| (less + 1).to_string()),
        };
        let short: String = text.chars().take(MAX_CHARS).collect();
        let written = short
            .trim_start_matches('=')
            .split(' ')
            .filter(|word| !word.starts_with('@'))
            .enumerate()
            .map(plain)
            .collect::<Vec<_>>()
            .join(" ");
        let all = plain_words(&if written.contains(|c: char| c.is_ascii_digit()) {
            spoken::say(&written, language, &[])
        } else {
            written
        });
        // The last word is never filler, or "vitamin A" would lose its "A".
        let words = all
            .iter()
            .enumerate()
            .filter(|(at, word)| at + 1 == all.len() || !listed(FILLER, word))
            .map(|(_, word)| word.clone())
            .collect();
        Self { words, letters: all.concat(), exact: text.starts_with('=') }
    }

    pub fn accepts(&self, guess: &Self) -> bool {
        let answer = &self.words;
        let words = &guess.words;
        let is_near = || {
            !self.exact
                && words.len() == answer.len()
                && words.iter().zip(answer).all(|(guess, answer)| is_near(guess, answer))
        };
        // A number may be followed by its unit: "8 legs" passes, but "8 or 9" does not.
        let has_a_unit = || {
            answer.iter().all(|word| is_number(word))
                && words
                    .strip_prefix(&answer[..])
                    .is_some_and(|rest| matches!(rest, [unit] if !is_number(unit)))
        };
        !answer.is_empty()
            && (guess.letters == self.letters
                || words.concat() == answer.concat()
                || is_near()
                || has_a_unit())
    }
}

fn is_number(word: &str) -> bool {
    word.chars().all(|c| "ivxlcdm".contains(c))
        || word.contains(|c: char| c.is_ascii_digit())
        || NUMBER_STARTS.iter().any(|start| word.starts_with(start))
}

fn is_near(guess: &str, answer: &str) -> bool {
    let slips = match answer.len() {
        _ if is_number(answer) && is_number(guess) => 0,
        0..5 => 0,
        5..10 => 1,
        _ => 2,
    };
    // One wrong letter is forgiven only if it is a likely slip, so that Ireland is not Iceland.
    let changed: Vec<(char, char)> =
        guess.chars().zip(answer.chars()).filter(|(a, b)| guess.len() == answer.len() && a != b).collect();
    let is_another_word = matches!(changed[..], [(a, b)] if !SLIPS.iter().any(|row| row.contains(&format!("{a}{b}")) || row.contains(&format!("{b}{a}"))));
    guess.chars().next() == answer.chars().next()
        && !is_another_word
        && strsim::damerau_levenshtein(guess, answer) <= slips
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes((guess, answer): &(&str, &str)) -> bool {
        Form::of(answer, Language::ENGLISH).accepts(&Form::of(guess, Language::ENGLISH))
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
        ];
        assert_eq!(wrong.iter().find(|pair| passes(pair)), None);
    }
}
