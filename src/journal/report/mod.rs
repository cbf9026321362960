//! A stream's report, built by reading the journal back. Each is kept as data, as a page and in Markdown, so that it
//! outlives the journal and a viewer can still be taken out of it.

mod contents;
mod markdown;
mod moments;
mod page;
mod tally;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

pub use self::contents::{Caption, Highlight, Recording, Report};
pub use self::tally::compose;
use crate::domain::{MessageId, Person, ViewerId};
use crate::support::files;

/// Holds the start of the stream that is on. It survives a crash, so that the next run can write that stream's report.
const STREAM_SINCE: &str = "stream-since";
const MAX_BYTES: u64 = 64 << 20;
/// A stream that is back within this time has only dropped, or been restarted.
const LONGEST_GAP: SignedDuration = SignedDuration::from_mins(10);
/// A run with no stream does not hide the report of a stream that ended up to this long before it.
const MORNING_AFTER: SignedDuration = SignedDuration::from_hours(20);
/// Two streams are joined into one report only if together they last less than this.
const LONGEST_JOINED: SignedDuration = SignedDuration::from_hours(24);

/// Whether a viewer's login and message are fit to be quoted.
pub type MayQuote = Arc<dyn Fn(&str, &str) -> bool + Send + Sync>;

pub struct Options {
    /// Older reports are deleted.
    pub keep: Duration,
    pub price_per_million: Option<f64>,
    pub may_quote: MayQuote,
    /// A question that opens with one of these is not meant for another viewer.
    pub own_names: Vec<String>,
}

fn local(at: Timestamp, format: &str) -> String {
    at.to_zoned_datetime(TimeZone::system()).strftime(format).to_string()
}

pub fn path(data_folder: &Path, since: Timestamp) -> io::Result<PathBuf> {
    let folder = data_folder.join("reports");
    fs::create_dir_all(&folder)?;
    Ok(folder.join(local(since, "%Y-%m-%d-%H%M%S.md")))
}

/// The start of a stream whose report is still to be written.
pub fn open_since(data_folder: &Path) -> Option<Timestamp> {
    fs::read_to_string(data_folder.join(STREAM_SINCE)).ok()?.parse().ok()
}

pub(super) fn open(data_folder: &Path, since: Timestamp) {
    let _no_report_after_a_crash = fs::write(data_folder.join(STREAM_SINCE), since.to_string());
}

/// Every stored report with the path of its page, the newest first.
pub fn stored(data_folder: &Path) -> impl Iterator<Item = (Report, PathBuf)> + use<> {
    let paths = super::files(&data_folder.join("reports")).into_iter().rev();
    paths.filter(|path| files::has_extension(path, &["json"])).filter_map(|path| {
        Some((serde_json::from_slice(&fs::read(&path).ok()?).ok()?, path.with_extension("html")))
    })
}

/// The report of the stream that is on, which has no page yet, or else of the last one. Running the program with no
/// stream on the morning after does not hide that stream's report.
pub fn latest(data_folder: &Path, options: &Options) -> Option<(Report, Option<PathBuf>)> {
    let open = open_since(data_folder).and_then(|since| whole_stream(data_folder, since, options));
    let past = stored(data_folder).map(|(report, page)| (report, Some(page)));
    let mut reports = open.map(|(report, _)| (report, None)).into_iter().chain(past);
    let newest = reports.next()?;
    let mut of_that_day =
        reports.take_while(|(report, _)| newest.0.until.duration_since(report.until) < MORNING_AFTER);
    let streamed = if newest.0.was_live { None } else { of_that_day.find(|(report, _)| report.was_live) };
    streamed.or(Some(newest))
}

/// If this stream carries on from the last one, the report covers both, and the page that it replaces is returned too.
fn whole_stream(
    data_folder: &Path,
    since: Timestamp,
    options: &Options,
) -> Option<(Report, Option<PathBuf>)> {
    let report = Some(compose(data_folder, since, options)).filter(|report| !report.is_empty())?;
    let start = report.video_start.map_or(since, |start| start.min(since));
    let carries_on = |(last, _): &(Report, PathBuf)| {
        start.duration_since(last.until) < LONGEST_GAP
            && report.until.duration_since(last.since) < LONGEST_JOINED
    };
    let joined = stored(data_folder).next().filter(carries_on).and_then(|(last, page)| {
        let both = compose(data_folder, last.since, options);
        (both.journal_begins == last.journal_begins).then_some((both, Some(page)))
    });
    joined.or(Some((report, None)))
}

/// Writes a stream's report, and deletes the old ones. Returns its page, or `None` if nothing happened in it.
pub(super) fn write(data_folder: &Path, since: Timestamp, options: &Options) -> Result<Option<PathBuf>> {
    for old in super::files(&data_folder.join("reports")) {
        if files::is_older_than(&old, options.keep) {
            fs::remove_file(old)?;
        }
    }
    let mut page = None;
    if let Some((report, replaced)) = whole_stream(data_folder, since, options) {
        let path = replaced.map_or_else(|| path(data_folder, since), Ok)?.with_extension("html");
        save(&report, &path)?;
        page = Some(path);
    }
    let _already_gone = fs::remove_file(data_folder.join(STREAM_SINCE));
    Ok(page)
}

/// The data goes last, so that a change that is cut short is made again in full.
fn save(report: &Report, page: &Path) -> Result<()> {
    files::write_atomically(page, report.page()?.as_bytes())?;
    files::write_atomically(&page.with_extension("md"), report.markdown().as_bytes())?;
    Ok(files::write_atomically(&page.with_extension("json"), &serde_json::to_vec(report)?)?)
}

fn change(report: &Report, page: &Path, edit: impl FnOnce(&mut Report)) -> Result<()> {
    let mut changed = report.clone();
    edit(&mut changed);
    if changed == *report { Ok(()) } else { save(&changed, page) }
}

/// Takes a deleted message, or all of a viewer's, out of the last report.
pub(super) fn amend(
    data_folder: &Path,
    message: Option<&MessageId>,
    viewer: Option<&ViewerId>,
) -> Result<()> {
    let Some((report, page)) = stored(data_folder).next() else { return Ok(()) };
    change(&report, &page, |report| {
        report.leave_out(|source| {
            (message.is_some() && source.message.as_ref() == message)
                || (viewer.is_some() && source.viewer.as_ref() == viewer)
        });
    })
}

/// Takes the person out of every report, and out of the subtitles that are kept with them.
pub(super) fn erase(data_folder: &Path, person: &Person) -> Result<()> {
    let mut rewritten = Vec::new();
    for (report, page) in stored(data_folder) {
        change(&report, &page, |report| report.erase(person))?;
        rewritten.extend(["html", "md", "json"].map(|extension| page.with_extension(extension)));
    }
    // In any other file, the whole of each line that names them goes, since it may repeat what they said.
    for path in super::files(&data_folder.join("reports")).iter().filter(|path| !rewritten.contains(path)) {
        let old = files::read_text(path, MAX_BYTES)?;
        let new: String = old
            .split_inclusive('\n')
            .map(|line| if person.scrub(&line.replace('\\', "")).is_some() { "[erased]\n" } else { line })
            .collect();
        if new != old {
            files::write_atomically(path, new.as_bytes())?;
        }
    }
    Ok(())
}
