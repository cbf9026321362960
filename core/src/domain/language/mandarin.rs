//! Mandarin, for a salon only. Its phonemiser reads numbers itself, so the rest of the table can be English.

use super::{Table, english};

pub const TABLE: Table = Table {
    code: "zh",
    name: "Mandarin",
    aliases: &["cmn", "mandarin", "chinese", "中文"],
    is_hosted: false,
    phonemiser: "cmn",
    voice: "zh_CN-huayan-medium",
    masculine_voices: &[],
    feminine_voices: &[],
    ..english::TABLE
};
