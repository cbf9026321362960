//! Everyday words. Viewers name themselves after them, and they spell slurs by accident, so the guards
//! need more evidence before they act on one.

use crate::domain::words::list;

/// `word` is lower case, without accents.
pub fn is_common(word: &str) -> bool {
    list("common_words").has(word)
}
