//! Tells a slip of the finger from another word. There is no dictionary here, so only the slips that seldom make another
//! word are forgiven.

use crate::script::{is_common, listed};

const KEYBOARD_ROWS: [&str; 6] = ["qwertyuiop", "azerty", "asdfghjklm", "qsd", "zxcvbnm", "wxc"];
/// In a shorter word, nearly every change makes another word.
const MIN_LETTERS: usize = 5;
/// From this length, a wrong vowel is a misspelling. Below it, it is Manet for Monet.
const MIN_LETTERS_FOR_A_VOWEL: usize = 8;
/// Words that are one slip from another word, and so are never taken for a typo.
const LOOK_ALIKES: &str = "columbia colombia guyana guiana guinea desert dessert silver sliver planet plant plane \
    poison poisson cousin coussin angel angle trail trial marital martial casual causal dairy diary three there quiet \
    quite sacred scared united untied clam calm pacific specific paris parts spain stain japan titan titian \
    horse house mouse moose hose tiger timer lemon melon demon beech beach bench peach perch snake shake snail \
    stationary stationery complement compliment principal principle capital capitol meter metre liter litter \
    entomology etymology aural oral dual duel naval navel carbon carton cartoon proton photon neutron neuron newton \
    sulfate sulfite sulphate sulphite nitrate nitrite chloride chlorine chlorite fluoride fluorine ethane methane \
    alkane alkene alkyne ethene propane propene butane butene mitosis meiosis emigrant immigrant \
    median medina mediate meditate string sting spring strong baker banker barker coast coats crane crate monk \
    bacon beacon baron barron breath breadth bread beard board broad filed field fired fried forth fourth \
    gorilla guerilla guerrilla hanger hangar homer hammer holly holy latter later manner manor moral morale \
    personal personnel prophet profit super supper tartan tarzan thorough through though trough weather whether \
    sardinia sardine slovakia slovenia austin austen dallas tunisia persia prussia algeria albania alexandra alexandria \
    balade ballade cheval chenal chevaux cheveux collision collusion eruption irruption percepteur precepteur";

/// Both are plain words.
pub fn is_a_typo(guess: &str, answer: &str) -> bool {
    if answer.len() < MIN_LETTERS || listed(LOOK_ALIKES, guess) || is_common(guess) {
        return false;
    }
    let guess = by_ear(guess);
    let answer = by_ear(answer);
    let same_start = guess.iter().zip(&answer).take_while(|(a, b)| a == b).count();
    let is_vowel = |letter: &u8| b"aeiou".contains(letter);
    match (&guess[same_start..], &answer[same_start..]) {
        ([], []) => true,
        _ if same_start == 0 => false,
        // One letter more at the end makes "Indian" of "India", unless it is silent or a plural.
        ([last], []) | ([], [last]) => b"esx".contains(last),
        ([_, rest @ ..], other) | (other, [_, rest @ ..]) if rest == other => true,
        ([a, b, rest @ ..], [c, d, other @ ..]) if (a, b) == (d, c) => rest == other,
        ([a, rest @ ..], [b, other @ ..]) if rest == other => {
            let is_long = answer.len() >= MIN_LETTERS_FOR_A_VOWEL;
            (is_long && same_start > 1 && is_vowel(a) && is_vowel(b))
                || (answer.len() > MIN_LETTERS && are_neighbours(*a, *b))
        }
        _ => false,
    }
}

/// The word without the spellings that sound alike, such as doubled letters.
fn by_ear(word: &str) -> Vec<u8> {
    let mut letters =
        word.replace("ph", "f").replace('y', "i").replace('k', "c").replace('z', "s").into_bytes();
    letters.dedup();
    letters
}

fn are_neighbours(a: u8, b: u8) -> bool {
    KEYBOARD_ROWS.iter().any(|row| row.as_bytes().windows(2).any(|pair| pair == [a, b] || pair == [b, a]))
}
