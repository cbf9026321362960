//! `antenne salon`: a debate by itself, with its page in the browser; and the film and the hall that are made of it.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tokio_util::sync::CancellationToken;

use super::{check_out, print, stopped};
use crate::config::{Config, UsageError};
use crate::daemon::{self, DataFolder, Mode, filming};
use crate::domain::Language;
use crate::domain::salon::{Invitation, Invited, Opening};
use crate::salon::film::Programs;
use crate::salon::{self, MAX_REPLAY_BYTES, Words, hall, lessons, store};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Options {
    /// With none, you write it on the page
    question: Option<String>,
    /// Three to five: a real or fictional name, an archetype, or "Name: a description"
    #[arg(long, value_name = "NAME", num_args = 1.., requires = "question")]
    guest: Vec<String>,
    /// A teacher's file, or one that comes with antenne: inflation, dizzy-spells
    #[arg(long, value_name = "FILE", conflicts_with_all = ["question", "guest"])]
    lesson: Option<PathBuf>,
    /// End after this many lines, write the chronicle, and exit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=500))]
    turns: Option<u16>,
    /// Also write the chronicle here
    #[arg(long, value_name = "FILE.md")]
    out: Option<PathBuf>,
    /// en, fr, es, de, pt, zh, or a language of your own [default: persona.language]
    #[arg(long)]
    language: Option<String>,
    /// Take up the last salon that was cut short
    #[arg(long, conflicts_with_all = ["question", "guest", "language", "lesson"])]
    resume: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Save an evening as a short film
    Film {
        /// As `antenne salon hall` lists it [default: the latest]
        id: Option<String>,
        #[arg(long, value_name = "FILE.mp4")]
        out: PathBuf,
    },
    /// List the evenings, bring other people's replays in, or write them all as a site
    Hall(HallOptions),
}

#[derive(clap::Args)]
struct HallOptions {
    /// Replays to bring in
    #[arg(value_name = "REPLAY.html")]
    replays: Vec<PathBuf>,
    /// Write a static site in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Leave your own questions to the guests in the site
    #[arg(long, requires = "out")]
    with_questions: bool,
    /// Leave this evening out of the site
    #[arg(long, value_name = "ID", requires = "out")]
    without: Vec<String>,
}

impl Options {
    /// The language is looked up only once the settings have loaded, since it may be a folder beside them.
    fn language(&self) -> Result<Option<Language>, UsageError> {
        self.language
            .clone()
            .map(Language::try_from)
            .transpose()
            .map_err(|why| UsageError(format!("--language: {why}")))
    }
}

pub async fn run(
    mut options: Options,
    config: Config,
    data_dir: Option<&Path>,
    stop: CancellationToken,
) -> Result<()> {
    let turns = options.turns.map(usize::from);
    let out = options.out.clone();
    let mode = |opening, language| Mode::Salon { opening, turns, out: out.clone(), language };
    let folder = DataFolder::for_mode(data_dir, &mode(None, None));
    let words = Words::of(&config, options.language()?.unwrap_or(config.settings.persona.language))?;
    let explain = |error: anyhow::Error| match error.is::<crate::domain::salon::Refusal>() {
        true => anyhow!(UsageError(words.explain(error).to_string())),
        false => error,
    };
    match options.command.take() {
        Some(Command::Film { id, out }) => {
            let saving = save_film(&config, folder.path(), id, &out);
            stop.run_until_cancelled(saving).await.unwrap_or_else(stopped).map_err(explain)
        }
        Some(Command::Hall(options)) => keep_hall(options, &config, folder.path(), &words).map_err(explain),
        None => {
            let (opening, language) = opening(&options, &config, folder.path()).map_err(explain)?;
            out.as_deref().map(check_out).transpose()?;
            daemon::run(config, mode(opening, language), folder, stop).await.map(drop)
        }
    }
}

/// What to begin with, and the language if it is not the host's.
fn opening(options: &Options, config: &Config, folder: &Path) -> Result<(Option<Opening>, Option<Language>)> {
    let is_safe = daemon::is_safe(&config.settings);
    let mut language = options.language()?;
    let mut invitation = if options.resume {
        let cut_short = store::latest(folder).into_iter().find(|salon| !salon.is_whole());
        let salon =
            cut_short.ok_or_else(|| UsageError(format!("no salon in {} was cut short", folder.display())))?;
        let language = Some(salon.language);
        return Ok((Some(Opening::Resume(Box::new(salon))), language));
    } else if let Some(path) = &options.lesson {
        let file = match path.to_str().and_then(lessons::shipped).filter(|_| !path.is_file()) {
            Some(text) => {
                language.get_or_insert_default();
                text.into()
            }
            None => read(path)?,
        };
        let (invitation, written_in) = lessons::read(&file, &*is_safe)?;
        language = language.or(written_in);
        invitation
    } else if let Some(question) = &options.question {
        let guests = options.guest.iter().map(|guest| Invited::read(guest)).collect();
        let invitation = Invitation::new(question, guests).map_err(UsageError)?;
        if invitation.guests.is_empty() {
            bail!(UsageError("a salon has three to five guests; name each with --guest".to_owned()));
        }
        if !is_safe(&invitation.text()) {
            bail!(UsageError("the question or a guest holds a blocked term".to_owned()));
        }
        invitation
    } else {
        return Ok((None, language));
    };
    if let (Some(lesson), Some(turns)) = (&mut invitation.lesson, options.turns) {
        lesson.turns = turns.into();
    }
    Ok((Some(Opening::New(Box::new(invitation))), language))
}

/// Stops just past the largest limit, so that a huge file is refused at once.
fn read(path: &Path) -> Result<Vec<u8>, UsageError> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_REPLAY_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| UsageError(format!("cannot read {}: {error}", path.display())))?;
    Ok(bytes)
}

async fn save_film(config: &Config, folder: &Path, id: Option<String>, out: &Path) -> Result<()> {
    check_out(out)?;
    if !crate::support::files::has_extension(out, &["mp4"]) {
        bail!(UsageError("a film is an MP4 file; give --out a name that ends in .mp4".to_owned()));
    }
    let programs = Programs::find(config)?;
    let salon = match id {
        // A path to any of the salon's files names it too.
        Some(id) => {
            store::find(folder, Path::new(&id).file_stem().and_then(|stem| stem.to_str()).unwrap_or(&id))?
        }
        None => store::latest(folder)
            .into_iter()
            .next()
            .ok_or_else(|| UsageError(format!("there is no salon in {}", folder.display())))?,
    };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?;
    let bar =
        ProgressBar::new(1000).with_style(style).with_message("voices").with_finish(ProgressFinish::AndClear);
    let shown = bar.clone();
    let show = move |share: f32| shown.set_position((1000.0 * share) as u64);
    let show_voices = show.clone();
    let film = filming::make_film(config, folder, &salon, move |share| {
        show_voices(share);
        true
    });
    let film = film.await?;
    bar.set_message("pictures");
    film.record(&programs, show).await?;
    std::fs::copy(film.video(), out).with_context(|| format!("cannot write {}", out.display()))?;
    bar.finish_and_clear();
    let seconds = film.seconds() as u32;
    print(format!("The film is in {}, and runs {}:{:02}.", out.display(), seconds / 60, seconds % 60));
    Ok(())
}

fn keep_hall(options: HallOptions, config: &Config, folder: &Path, words: &Words) -> Result<()> {
    let is_safe = daemon::is_safe(&config.settings);
    for path in &options.replays {
        let key = salon::import(folder, &read(path)?, &*is_safe);
        let key = key.map_err(|why| UsageError(format!("{}: {}", path.display(), words.explain(why))))?;
        print(format!("{} is in the hall, as {key}.", path.display()));
    }
    let mut salons = store::all(folder);
    for id in &options.without {
        let unwanted = store::find(folder, id)?;
        salons.retain(|(_, salon)| salon.id != unwanted.id);
    }
    salons.retain(|(_, salon)| !salon.lines.is_empty());
    if salons.is_empty() {
        bail!(UsageError(format!(
            "there is no evening in {}; hold one with `antenne salon`",
            folder.display()
        )));
    }
    for (key, salon) in &salons {
        print(format!("{key}  {}", crate::domain::text::one_line(&salon.question, 100)));
    }
    if let Some(out) = &options.out {
        hall::write_site(config, folder, &salons, options.with_questions, out)?;
        print(format!("The hall is in {}. Publish the whole folder.", out.join("index.html").display()));
    }
    Ok(())
}
