//! Spanish, for a salon only. Its phonemiser reads numbers itself, so the rest of the table can be English.

use super::{Table, english};

pub const TABLE: Table = Table {
    code: "es",
    name: "Spanish",
    aliases: &["spanish", "español", "espanol"],
    is_hosted: false,
    phonemiser: "es",
    voice: "es_ES-davefx-medium",
    masculine_voices: &[],
    feminine_voices: &[],
    ..english::TABLE
};
