//! `antenne salon`: a debate by itself, with its page in the browser.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tokio_util::sync::CancellationToken;

use crate::config::{Config, UsageError};
use crate::daemon::{self, DataFolder, Mode};
use crate::domain::Language;
use crate::salon::store;
use crate::shows::Invitation;

#[derive(clap::Args)]
pub struct Options {
    #[arg(required_unless_present = "resume")]
    question: Option<String>,
    /// Three to five: a real or fictional name, an archetype, or "Name: a description"
    #[arg(long, value_name = "NAME", num_args = 1..)]
    guest: Vec<String>,
    /// End after this many lines, write the chronicle, and exit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=500))]
    turns: Option<u16>,
    /// Also write the chronicle here
    #[arg(long, value_name = "FILE.md")]
    out: Option<PathBuf>,
    /// en, fr, es or zh [default: persona.language]
    #[arg(long, value_parser = |name: &str| Language::try_from(name.to_owned()))]
    language: Option<Language>,
    /// Take up the last salon that was cut short
    #[arg(long, conflicts_with_all = ["question", "guest", "language"])]
    resume: bool,
}

pub async fn run(
    options: Options,
    config: Config,
    data_dir: Option<&Path>,
    stop: CancellationToken,
) -> Result<()> {
    let Options { question, guest, turns, out, mut language, resume } = options;
    let mode =
        |topic, language| Mode::Salon { topic, turns: turns.map(usize::from), out: out.clone(), language };
    let folder = DataFolder::for_mode(data_dir, &mode(String::new(), None));
    let topic = if resume {
        let cut_short = store::latest(folder.path()).into_iter().find(|salon| !salon.finished);
        language = Some(
            cut_short
                .ok_or_else(|| UsageError(format!("no salon in {} was cut short", folder.path().display())))?
                .language,
        );
        Invitation::RESUME.to_owned()
    } else {
        let topic =
            question.iter().chain(&guest).map(|part| part.replace('|', "/")).collect::<Vec<_>>().join(" | ");
        if Invitation::read(&topic).map_err(UsageError)?.guests.is_empty() {
            return Err(
                UsageError("a salon has three to five guests; name each with --guest".to_owned()).into()
            );
        }
        if !daemon::is_safe(&config.settings)(&topic) {
            return Err(UsageError("the question or a guest holds a blocked term".to_owned()).into());
        }
        topic
    };
    if let Some(out) = &out {
        super::check_out(out)?;
    }
    daemon::run(config, mode(topic, language), folder, stop).await
}
