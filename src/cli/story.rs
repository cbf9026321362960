//! `antenne story`: a tale told by character services in turn, and edits to it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde_json::json;

use super::{bounded, print};
use crate::characters::client;
use crate::characters::tale::{Edit, Given, Line, Record};
use crate::config::{Config, UsageError};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Options {
    /// Each character service, in the order in which they speak
    #[arg(long, value_name = "URL", required = true, num_args = 1.., value_parser = service)]
    service: Vec<String>,
    /// What has happened so far
    #[arg(long, value_name = "TEXT", required = true, value_parser = context)]
    context: Option<String>,
    /// The credit that heads the tale
    #[arg(long, value_name = "TEXT", value_parser = bounded::<1000>)]
    source: Option<String>,
    /// The line that the first character reacts to
    #[arg(long, value_name = "TEXT", value_parser = bounded::<600>)]
    opening: Option<String>,
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=100))]
    rounds: u32,
    #[arg(long, value_name = "FILE", default_value = "conte.txt")]
    out: PathBuf,
    #[command(subcommand)]
    edit: Option<Change>,
}

#[derive(clap::Subcommand)]
enum Change {
    /// Rewrite one line of a tale; the original and your reason are kept beside it
    Edit {
        #[arg(default_value = "conte.txt")]
        tale: PathBuf,
        /// Counted from 1, among the characters' lines
        #[arg(long, value_name = "N")]
        line: usize,
        #[arg(long, value_parser = bounded::<4000>, allow_hyphen_values = true)]
        text: String,
        #[arg(long, value_parser = bounded::<1000>)]
        reason: String,
    },
}

fn service(written: &str) -> Result<String, String> {
    crate::support::net::web_address(written).map(|url| url.as_str().trim_end_matches('/').to_owned())
}

/// Parses `--context`, keeping its line breaks. The limit leaves room for the last line and the request in a message
/// to a character.
fn context(written: &str) -> Result<String, String> {
    bounded::<3000>(written).map(|_| written.trim().replace("\r\n", "\n"))
}

pub async fn run(options: Options, config: Config) -> Result<()> {
    if let Some(Change::Edit { tale, line, text, reason }) = options.edit {
        let mut record = Record::load(&tale)?;
        let count = record.lines.len();
        let edited = record
            .lines
            .get_mut(line.wrapping_sub(1))
            .ok_or_else(|| UsageError(format!("--line must be from 1 to {count}")))?;
        edited.edits.push(Edit { text, reason, at: Timestamp::now() });
        let shown = edited.to_string();
        return record.save(&tale).map(|()| print(shown));
    }
    let prompts = config.prompts_with(None)?;
    let out = &options.out;
    super::check_out(out)?;
    let opening = options.opening.map_or_else(|| prompts.section("story", "opening", json!({})), Ok)?;
    let mut record = Record {
        format: Record::FORMAT,
        given: Given { source: options.source, context: options.context.unwrap_or_default(), opening },
        lines: Vec::new(),
    };
    for (round, service) in
        (1..=options.rounds).flat_map(|round| options.service.iter().map(move |service| (round, service)))
    {
        let last = record.lines.last().map_or(&record.given.opening, |line| &line.generated);
        let reply = client::ask(service, &prompts.cue_character(&record.given.context, last)?)
            .await
            .with_context(|| format!("the tale stops in round {round}, and nothing is written"))?;
        let line = Line {
            round,
            character: reply.personnage,
            service: service.clone(),
            at: Timestamp::now(),
            generated: reply.reply,
            edits: Vec::new(),
        };
        print(&line);
        record.lines.push(line);
    }
    record.save(out)?;
    tracing::info!(
        "the tale is in {}, and its provenance in {}",
        out.display(),
        Record::path_beside(out).display()
    );
    Ok(())
}
