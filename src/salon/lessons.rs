//! The lessons that come with antenne, and a teacher's own file.

use anyhow::{Result, ensure};

use crate::domain::Language;
use crate::domain::salon::{Invitation, MAX_LESSON_BYTES, Refusal, lesson_language};
use crate::support::files;

const SHIPPED: [(&str, &str); 2] = [
    ("inflation", include_str!("lessons/inflation.txt")),
    ("dizzy-spells", include_str!("lessons/dizzy-spells.txt")),
];

pub fn shipped(name: &str) -> Option<&'static str> {
    SHIPPED.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| text)
}

/// With the language of its headings, if they tell.
pub fn read(file: &[u8], is_safe: impl Fn(&str) -> bool) -> Result<(Invitation, Option<Language>)> {
    ensure!(
        file.len() <= MAX_LESSON_BYTES,
        Refusal::with("large", format!("{} KiB", MAX_LESSON_BYTES >> 10))
    );
    let text = files::decode_text(file).replace("\r\n", "\n").replace('\r', "\n");
    ensure!(
        !text.contains('\0') && !text.starts_with("%PDF") && !text.starts_with("{\\rtf"),
        Refusal::new("lesson-file")
    );
    let invitation = Invitation::from_lesson(&text)?;
    if let Some(at) = text.lines().position(|line| !is_safe(line)) {
        return Err(Refusal::with("lesson-blocked", at + 1).into());
    }
    Ok((invitation, lesson_language(&text)))
}
