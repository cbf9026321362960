//! The language folders: that they are whole, what they make of numbers and of words, and answers in a viewer's language.

mod answering;
mod folders;
mod guards;
mod numbers;
mod unchanged;

use antenne_core::domain::Language;

fn language(code: &str) -> Language {
    Language::with_code(code).unwrap()
}
