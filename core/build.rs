//! Lists the languages that come with the program: the folders of `prompts/` that have a `language.toml`.
#![allow(clippy::disallowed_methods, reason = "this runs at build time, and is no part of the core")]

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../prompts");
    let mut codes = Vec::new();
    for entry in fs::read_dir("../prompts")? {
        let entry = entry?;
        if entry.path().join("language.toml").is_file() {
            codes.push(entry.file_name().display().to_string());
        }
    }
    // English is first, since the other languages fall back on it.
    codes.sort_by_key(|code| (code != "en", code.clone()));
    let included = |code: &str, file: &str| {
        format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../prompts/{code}/{file}"))"#)
    };
    let row = |code: &String| {
        format!("({code:?}, {}, {}),", included(code, "language.toml"), included(code, "words.txt"))
    };
    let rows: String = codes.iter().map(row).collect();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("languages.rs"), format!("&[{rows}]"))?)
}
