//! `antenne card import`: makes a host of a character card.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Subcommand;

use super::print;
use crate::config::card::{MAX_BYTES, NewHost};
use crate::config::{Config, UsageError};

#[derive(Subcommand)]
pub enum CardCommand {
    /// Make a host of a SillyTavern card (PNG, JSON or CHARX), beside the settings
    Import {
        file: PathBuf,
        /// Do it even if you have a host of your own, or one of the same name
        #[arg(long)]
        force: bool,
    },
}

pub fn run(CardCommand::Import { file, force }: CardCommand, config: &Config) -> Result<()> {
    let new = read(&file)
        .and_then(|bytes| NewHost::from_card(config, &bytes))
        .map_err(|why| UsageError(format!("cannot import {}: {why}", file.display())))?;
    let in_the_way = new.in_the_way(config);
    if !force && !in_the_way.is_empty() {
        let why = format!(
            "{} is there already; --force replaces it, and keeps the old one in replaced/",
            in_the_way.join(" and ")
        );
        return Err(UsageError(why).into());
    }
    if !force && config.has_own_host() {
        let name = &config.settings.persona.name;
        let why = format!(
            "these settings have a host of your own, {name}; --force switches to the card's, and keeps {name} in hosts/"
        );
        return Err(UsageError(why).into());
    }
    let config = config.with_a_file()?;
    new.write(&config)?;
    config.save_keys(&config.switch_host(&new.id)?)?;
    print(format!(
        "{} is now the host, and is kept in {}.",
        new.host.name,
        config.resolve(&format!("hosts/{}", new.id)).display()
    ));
    new.notes.iter().for_each(print);
    print("Read persona.md there, since a card may hold what you would not air. Then `antenne` rehearses.");
    Ok(())
}

fn read(file: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let opened = std::fs::File::open(file).map_err(|error| error.to_string())?;
    if opened.metadata().is_ok_and(|file| file.len() > MAX_BYTES) {
        return Err(format!("it is larger than {} MiB; export it with fewer pictures", MAX_BYTES >> 20));
    }
    opened.take(MAX_BYTES).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}
