//! The commands. Exit status: 0 done, 1 failed, 2 wrong usage or settings.

mod audition;
mod card;
mod character;
mod clips;
mod ctl;
mod doctor;
mod init;
mod interview;
mod logging;
mod login;
mod memory;
mod new_language;
mod obs;
mod process;
mod report;
mod salon;
mod say;
mod story;
mod summary;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::{CommandFactory, Parser, Subcommand};

use crate::config::{Config, UsageError, channel_login};
use crate::daemon::{self, DataFolder, Ending, Mode};
use crate::support::{files, secrets};

/// An AI host that holds a Twitch stream by itself. With no command, it rehearses, and the first time it opens
/// its set-up page.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// The settings file [default: config.toml in this folder, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Where the memory, the journal and the login are kept [default: in your user data folder]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Try the show with no Twitch and no key: type the chat yourself
    Rehearse,
    /// Go live on a channel's chat
    Run {
        /// The Twitch channel [default: twitch.channel in the settings, or the login's]
        #[arg(long, value_name = "NAME", value_parser = channel_login)]
        channel: Option<String>,
    },
    /// Host a recorded chat: a raw IRC log, plain or gzip
    Replay {
        file: PathBuf,
        /// How much faster the messages arrive; the host keeps the usual pace
        #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = speed)]
        speed: f64,
    },
    /// Write the settings, prompts, tools and scenes, to edit; nothing is overwritten
    Init {
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// Ask no questions, as when there is no terminal
        #[arg(long)]
        plain: bool,
        /// The host's language, such as it; for one that antenne lacks, also write a folder to translate
        #[arg(long, value_name = "CODE", value_parser = crate::config::language_code)]
        language: Option<String>,
        /// Look for a model server here, and not at Ollama's, LM Studio's and llama-server's usual addresses
        #[arg(long, value_name = "URL", value_parser = crate::support::net::web_address)]
        server: Vec<url::Url>,
    },
    /// Bring in a character card
    Card {
        #[command(subcommand)]
        command: card::CardCommand,
    },
    /// Print the script that completes antenne's commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Check each part, and say how to mend what is wrong
    Doctor,
    /// Try your model, persona and guards on about 80 scripted moments, and score them
    Audition {
        /// Print the report as JSON
        #[arg(long)]
        json: bool,
    },
    /// Add the stage to OBS, and play a test line
    Obs,
    /// Show the last stream's report: who came, the best moments, and what was said and blocked
    Report {
        /// Sum up this many hours of the journal instead
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(1..=8760))]
        hours: Option<i64>,
    },
    /// Cut the last stream's best moments from its recording, as vertical shorts with captions
    Clips(clips::Options),
    /// Steer the show that is running
    Ctl {
        #[command(subcommand)]
        order: ctl::Ctl,
    },
    /// Read and correct what the host remembers of viewers
    Memory {
        #[command(subcommand)]
        command: memory::MemoryCommand,
    },
    /// Serve one character of a tale over HTTP
    Character(character::Options),
    /// Have character services tell a tale in turn
    Story(story::Options),
    /// Convene three to five simulated minds to debate a question, or hold a lesson
    Salon(salon::Options),
    /// Log in to Twitch, for follows, rewards and ad breaks
    Login,
    /// Revoke the Twitch login, and delete it
    Logout,
    /// Speak one text with the configured voice
    Say {
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// Write the sound to a file instead of playing it
        #[arg(long, value_name = "FILE.wav")]
        out: Option<PathBuf>,
    },
}

fn speed(written: &str) -> Result<f64, String> {
    written
        .parse()
        .ok()
        .filter(|speed| (0.01..=1e9).contains(speed))
        .ok_or_else(|| "write a number, 0.01 or more".to_owned())
}

/// One line of up to `MAX` characters.
fn bounded<const MAX: usize>(written: &str) -> Result<String, String> {
    Some(crate::domain::text::one_line(written, MAX + 2))
        .filter(|text| (1..=MAX).contains(&text.chars().count()))
        .ok_or(format!("write 1 to {MAX} characters"))
}

pub fn main() -> ! {
    let cli = Cli::parse();
    process::prepare();
    logging::start();
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    let outcome = runtime
        .as_ref()
        .map_err(|error| anyhow!("cannot start: {error}"))
        .and_then(|runtime| runtime.block_on(dispatch(cli)));
    let status = match outcome {
        Ok(()) => 0,
        Err(error) => {
            let _closed = writeln!(std::io::stderr(), "error: {error:#}");
            process::let_the_error_be_read();
            if error.is::<UsageError>() { 2 } else { 1 }
        }
    };
    process::exit(status)
}

async fn dispatch(cli: Cli) -> Result<()> {
    let stop = process::stop_signal()?;
    let data_dir = cli.data_dir.as_deref();
    secrets::keep_in(DataFolder::live(data_dir).path());
    let config = || Config::load(cli.config.as_deref());
    let host = async |config: Config, mode: Mode| {
        let folder = DataFolder::for_mode(data_dir, &mode);
        match daemon::run(config, mode, folder, stop.clone()).await? {
            Ending::Stopped => Ok(()),
            Ending::GoLive => {
                process::start_again("run", &[("--config", cli.config.as_deref()), ("--data-dir", data_dir)])
            }
        }
    };
    match cli.command.unwrap_or(Command::Rehearse) {
        Command::Rehearse => host(config()?, Mode::Rehearsal).await,
        Command::Replay { file, speed } => host(config()?, Mode::Replay { file, speed }).await,
        Command::Run { channel } => {
            let config = config()?;
            let mode = Mode::live(&config, channel, &DataFolder::live(data_dir))?;
            host(config, mode).await
        }
        Command::Login => stop
            .run_until_cancelled(login::log_in(config()?, DataFolder::live(data_dir)))
            .await
            .unwrap_or_else(stopped),
        Command::Logout => login::log_out(config()?, DataFolder::live(data_dir)).await,
        Command::Ctl { order } => {
            stop.run_until_cancelled(ctl::run(order, data_dir)).await.unwrap_or_else(stopped)
        }
        Command::Memory { command } => memory::run(command, config()?, data_dir).await,
        Command::Obs => obs::run(config()?, data_dir, stop).await,
        Command::Report { hours } => {
            config().map(|config| report::run(hours, &config, data_dir)).map_err(Into::into)
        }
        Command::Clips(options) => {
            stop.run_until_cancelled(clips::run(options, config()?, data_dir)).await.unwrap_or_else(stopped)
        }
        Command::Character(options) => stop
            .run_until_cancelled(character::run(options, config()?, DataFolder::live(data_dir)))
            .await
            .unwrap_or(Ok(())),
        Command::Story(options) => {
            stop.run_until_cancelled(story::run(options, config()?)).await.unwrap_or_else(stopped)
        }
        Command::Salon(options) => salon::run(options, config()?, data_dir, stop).await,
        Command::Init { dir, plain, language, server } => {
            stop.run_until_cancelled(init::run(&dir, plain, language, server)).await.unwrap_or_else(stopped)
        }
        Command::Card { command } => card::run(command, &config()?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "antenne", &mut script);
            print(String::from_utf8_lossy(&script));
            Ok(())
        }
        Command::Doctor => stop
            .run_until_cancelled(doctor::run(config()?, DataFolder::live(data_dir)))
            .await
            .unwrap_or_else(stopped),
        Command::Audition { json } => {
            stop.run_until_cancelled(audition::run(config()?, json)).await.unwrap_or_else(stopped)
        }
        Command::Say { text, out } => {
            stop.run_until_cancelled(say::run(config()?, &text, out)).await.unwrap_or_else(stopped)
        }
    }
}

/// Checks that `out` can be written, before any work is spent on its contents.
fn check_out(out: &Path) -> Result<(), UsageError> {
    if out.is_dir() || tempfile::tempfile_in(files::folder_of(out)).is_err() {
        return Err(UsageError(format!(
            "cannot write {}; give --out a file in a folder that exists",
            out.display()
        )));
    }
    Ok(())
}

/// The outcome of a command that Ctrl-C ended early.
fn stopped() -> Result<()> {
    Err(anyhow!("stopped"))
}

/// Prints a result. A closed pipe (`antenne doctor | head`) is no reason to panic.
fn print(line: impl std::fmt::Display) {
    let _closed = writeln!(std::io::stdout(), "{line}");
}
