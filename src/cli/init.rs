//! `antenne init`: writes the settings and the editable files into a folder, and overwrites nothing.

use std::fs;
use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Context, Result};

use super::{interview, new_language, print};
use crate::config::{Config, UsageError};
use crate::domain::Language;
use crate::support::files;

pub async fn run(folder: &Path, plain: bool, language: Option<String>, servers: Vec<url::Url>) -> Result<()> {
    if folder.is_file() {
        return Err(UsageError(format!("{} is a file; name a folder", folder.display())).into());
    }
    if language.as_deref().and_then(Language::with_code).is_some_and(|language| !language.is_hosted) {
        let why = format!("that language is for a salon only; a host speaks {}", Language::hosted_codes());
        return Err(UsageError(why).into());
    }
    let is_new = files::find_ignoring_case(folder, "config.toml").is_none()
        && !folder.join("config.toml").is_symlink();
    let is_guided = is_new && !plain && std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    // The questions come first, so that leaving halfway writes nothing and they are asked again next time.
    let mut answers =
        if is_guided { interview::run(servers, language.is_some()).await? } else { Default::default() };
    answers
        .extend(language.clone().filter(|_| is_new).map(|code| ("persona.language".to_owned(), code.into())));
    let mut written = 0;
    let mut kept = 0;
    for (relative, contents) in new_language::files_with(language.as_deref()) {
        let path = folder.join(&relative);
        if path.is_symlink() || files::find_ignoring_case(folder, &relative).is_some() {
            kept += 1;
            continue;
        }
        fs::create_dir_all(files::folder_of(&path)).and_then(|()| fs::write(&path, contents)).with_context(
            || format!("cannot write {}; choose a folder that you can write to", path.display()),
        )?;
        written += 1;
    }
    if !answers.is_empty() {
        Config::load(Some(folder))?.save_keys(&answers)?;
    }
    print(format!("Wrote {written} files in {}, and kept {kept} that were already there.", folder.display()));
    let language = answers
        .get("persona.language")
        .and_then(|code| code.as_str())
        .or(language.as_deref())
        .unwrap_or("en");
    print(format!(
        "Make the host yours in config.toml, prompts/{language}/persona.md and prompts/{language}/channel.md."
    ));
    print(
        "What the host should know of your channel goes in a folder knowledge/, as text or Markdown files.",
    );
    print(
        "Then, in that folder: `antenne doctor` tries each part, `antenne` rehearses, and `antenne run` goes live.",
    );
    Ok(())
}
