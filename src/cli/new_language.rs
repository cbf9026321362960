//! Which of the language folders' files `antenne init` writes, and the folder to translate that `--language` adds.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::config::assets;
use crate::domain::Language;
use crate::domain::language::{TABLE_FILE, WORDS_FILE};

const DRAFT_NOTE: &str = "# A copy to translate. A line that starts with #> is not in use: translate it, and remove that mark.\n\
    # Restart antenne after each edit of this file.\n\n";

/// Every file for `init` to write, by its path. With the code of a language that is not shipped, its folder is among them.
pub fn files_with(code: Option<&str>) -> BTreeMap<String, Cow<'static, [u8]>> {
    let mut files = BTreeMap::new();
    for (path, contents) in assets::to_edit() {
        if let Some((code, file)) = code.filter(|code| is_new(code)).zip(path.strip_prefix("prompts/en/")) {
            files.insert(format!("prompts/{code}/{file}"), to_translate(file, contents));
        }
        if !stays_compiled_in(&path) {
            files.insert(path, contents.into());
        }
    }
    files
}

fn is_new(code: &str) -> bool {
    !Language::with_code(code).is_some_and(Language::is_shipped)
}

/// Few people edit these files of a shipped language, and a stale copy would hide each later improvement.
fn stays_compiled_in(path: &str) -> bool {
    let file = path.strip_prefix("prompts/").and_then(|path| Some(path.split_once('/')?.1));
    file.is_some_and(|file| [TABLE_FILE, WORDS_FILE].contains(&file) || file.starts_with("audition/"))
}

/// What would be wrong if it stayed in English is turned into a comment, so that the folder works at every stage of its
/// translation: the English name and voice, the rules for reading aloud, and the words.
fn to_translate(file: &str, english: &'static [u8]) -> Cow<'static, [u8]> {
    if ![TABLE_FILE, WORDS_FILE].contains(&file) {
        return english.into();
    }
    let text = String::from_utf8_lossy(english);
    let (mut draft, mut section) = (DRAFT_NOTE.to_owned(), "");
    for line in text.lines() {
        let is_heading = line.starts_with('[') && line.ends_with(']');
        if is_heading {
            section = line;
        }
        let is_kept = if file == WORDS_FILE {
            is_heading
        } else {
            !section.is_empty() && !section.starts_with("[reading")
        };
        let mark = if is_kept || line.is_empty() || line.starts_with('#') { "" } else { "#> " };
        draft.push_str(&format!("{mark}{line}\n"));
    }
    draft.into_bytes().into()
}
