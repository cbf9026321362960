//! `antenne clips`: the best moments of a recording, as vertical shorts.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;

use super::print;
use crate::broadcast::shorts::{Framing, Short, Video};
use crate::config::{Config, UsageError};
use crate::daemon::{DataFolder, report_options};
use crate::journal::report::{self, Highlight, Recording, Report};
use crate::support::files;

#[derive(clap::Args)]
pub struct Options {
    /// The recording, or the video saved from Twitch [default: the last stream's own recording]
    file: Option<PathBuf>,
    /// Where the shorts go [default: clips, beside the recording]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How much later everything comes in the video than the report says; below zero for earlier
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = offset)]
    offset: Option<f64>,
}

fn offset(written: &str) -> Result<f64, String> {
    written
        .parse()
        .ok()
        .filter(|seconds: &f64| seconds.abs() <= 86_400.0)
        .ok_or("write seconds, such as 12 or -1.5".to_owned())
}

pub async fn run(options: Options, config: Config, data_dir: Option<&Path>) -> Result<()> {
    let usage = |why: &str| UsageError(why.to_owned());
    let ffmpeg =
        config.ffmpeg().ok_or_else(|| usage("clips need ffmpeg; install it, or set broadcast.ffmpeg"))?;
    let report = find_report(options.file.as_deref(), &config, data_dir)?;
    ensure!(!report.highlights.is_empty(), "that stream has no moment to cut: too little was said");
    let mut made = 0;
    for (number, moment) in (1..).zip(&report.highlights) {
        let Some(recording) = source(&report, moment, options.file.as_deref())? else { continue };
        let framing = if recording.is_from_obs {
            Framing::Whole
        } else {
            Framing::of_stage(&config.settings.stage, moment.speech.is_beside_a_panel)
        };
        let video = Video::open(&ffmpeg, &recording.file).await?;
        let second =
            |at: Timestamp| at.duration_since(recording.start).as_secs_f64() + options.offset.unwrap_or(0.0);
        let (name, question) = moment.cue();
        let captions =
            moment.speech.captions.iter().map(|one| (second(one.from), second(one.until), one.text.clone()));
        let short = Short { name, question, captions: captions.collect(), framing };
        if !video.holds(&short) {
            tracing::warn!(
                "moment {number}, at {}, is not in the video",
                report.video_time(moment.speech.start())
            );
            continue;
        }
        let folder = options.out.clone().unwrap_or_else(|| files::folder_of(&recording.file).join("clips"));
        let stem = recording.file.file_stem().unwrap_or_default().to_string_lossy();
        let out =
            folder.join(format!("{stem}-{}.mp4", report.video_time(moment.speech.start()).replace(':', "-")));
        video.cut(&short, &out).await.with_context(|| format!("cannot make {}", out.display()))?;
        print(out.display());
        made += 1;
    }
    ensure!(
        made > 0,
        "none of the best moments is in that video; is it of the last stream? If so, give --offset"
    );
    Ok(())
}

fn is_same_name(recording: &Recording, file: &Path) -> bool {
    // OBS remuxes a recording under the same name with another ending.
    recording.file.file_stem() == file.file_stem()
}

/// The report of the stream that made this recording, or else the last one.
fn find_report(file: Option<&Path>, config: &Config, data_dir: Option<&Path>) -> Result<Report> {
    let options = report_options(&config.settings);
    let folders = DataFolder::all(data_dir);
    let latest: Vec<Report> =
        folders.iter().filter_map(|folder| Some(report::latest(folder.path(), &options)?.0)).collect();
    let stored = folders.iter().flat_map(|folder| report::stored(folder.path())).map(|(report, _)| report);
    let made = |file| {
        let mut all = latest.iter().cloned().chain(stored);
        all.find(|report| report.recordings.iter().any(|recording| is_same_name(recording, file)))
    };
    let last = || latest.iter().max_by_key(|report| (report.was_live, report.until)).cloned();
    file.and_then(made)
        .or_else(last)
        .context("no stream has left a report yet; give the same --data-dir as it had")
}

/// The video that holds a moment, and when it began. `None` if the moment is in another of the stream's recordings.
fn source(report: &Report, moment: &Highlight, file: Option<&Path>) -> Result<Option<Recording>, UsageError> {
    let running = report.recording_at(moment.speech.start());
    match file {
        None if report.recordings.is_empty() => Err(UsageError(
            "that stream was not recorded. Save its video from Twitch and give the file; next time, record in OBS or set broadcast.record".to_owned(),
        )),
        None => Ok(running.cloned()),
        Some(file) if report.recordings.iter().any(|recording| is_same_name(recording, file)) => {
            let running = running.filter(|recording| is_same_name(recording, file));
            Ok(running.map(|recording| Recording { file: file.to_owned(), ..recording.clone() }))
        }
        Some(file) => {
            let start = report.video_start.or(running.map(|recording| recording.start)).unwrap_or(report.since);
            Ok(Some(Recording { file: file.to_owned(), start, is_from_obs: true }))
        }
    }
}
