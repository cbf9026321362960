//! A stream's report in Markdown, built by reading the journal back.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::Value;

use crate::domain::Person;
use crate::support::files;

const MAX_CHATTERS: usize = 30;
const MAX_LISTED: usize = 200;
const MAX_BYTES: u64 = 64 << 20;

fn local(at: Timestamp, format: &str) -> String {
    at.to_zoned_datetime(TimeZone::system()).strftime(format).to_string()
}

pub fn path(data_folder: &Path, since: Timestamp) -> io::Result<PathBuf> {
    let folder = data_folder.join("reports");
    fs::create_dir_all(&folder)?;
    Ok(folder.join(local(since, "%Y-%m-%d-%H%M%S.md")))
}

/// Writes the report, and deletes those older than `keep`.
pub(super) fn write(data_folder: &Path, since: Timestamp, keep: Duration) -> io::Result<PathBuf> {
    for old in super::files(&data_folder.join("reports")) {
        if files::is_older_than(&old, keep) {
            fs::remove_file(old)?;
        }
    }
    let path = path(data_folder, since)?;
    files::write_atomically(&path, compose(data_folder, since).as_bytes()).map(|()| path)
}

/// Erases the whole of each report line that names the person, since it may repeat what they said.
pub fn erase(data_folder: &Path, person: &Person) -> io::Result<()> {
    for path in super::files(&data_folder.join("reports")) {
        let old = files::read_text(&path, MAX_BYTES)?;
        let new: String = old
            .split_inclusive('\n')
            .map(|line| if person.scrub(&line.replace('\\', "")).is_some() { "[erased]\n" } else { line })
            .collect();
        if new != old {
            files::write_atomically(&path, new.as_bytes())?;
        }
    }
    Ok(())
}

#[derive(Default)]
struct Tally {
    end: Option<Timestamp>,
    messages: HashMap<String, u64>,
    alerts: Vec<String>,
    speeches: BTreeMap<u64, String>,
    blocked: Vec<String>,
    /// For each fault, when it was first seen and how often.
    faults: BTreeMap<String, (String, u64)>,
    delays: Vec<u64>,
    voiced: BTreeMap<u64, u64>,
    underruns: u64,
    tokens: Option<u64>,
}

fn plain(value: &Value) -> String {
    crate::domain::text::markdown(value.as_str().unwrap_or_default())
}

impl Tally {
    fn add(&mut self, at: Timestamp, line: &Value) {
        let turn = line["turn"].as_u64().unwrap_or_default();
        let text = |field: &str| plain(&line[field]);
        let clock = || local(at, "%H:%M");
        self.end = Some(at);
        match line["event"].as_str().unwrap_or_default() {
            "chat" => *self.messages.entry(text("login")).or_default() += 1,
            "alert" => self.alerts.push(format!(
                "{} {} from {} ({})",
                clock(),
                text("kind"),
                text("login"),
                line["count"]
            )),
            "line" => {
                let to: Vec<String> = line["to"].as_array().into_iter().flatten().map(plain).collect();
                let start = || {
                    format!(
                        "{} {}{}{}:",
                        clock(),
                        text("speaker"),
                        if to.is_empty() { "" } else { " to " },
                        to.join(", ")
                    )
                };
                self.speeches.entry(turn).or_insert_with(start).push_str(&format!(" {}", text("text")));
                self.voiced.entry(turn).or_insert(line["delay_ms"].as_u64().unwrap_or_default());
            }
            "choice" => self.delays.extend(line["delay_ms"].as_u64()),
            "blocked" => self.blocked.push(format!("{} {}: {}", clock(), text("guard"), text("detail"))),
            "fault" => {
                self.faults
                    .entry(format!("{}: {}", text("part"), text("error")))
                    .or_insert_with(|| (clock(), 0))
                    .1 += 1
            }
            "done" => self.underruns += line["underruns"].as_u64().unwrap_or_default(),
            "stream" if line["on"] == false => {
                *self.tokens.get_or_insert(0) += line["tokens"].as_u64().unwrap_or_default()
            }
            _ => {}
        }
    }
}

fn delay(what: &str, mut millis: Vec<u64>) -> Option<String> {
    millis.sort_unstable();
    let seconds = |millis: &u64| *millis as f64 / 1000.0;
    Some(format!(
        "from a turn's start to {what}: {:.1} s at the median, {:.1} s at worst",
        seconds(millis.get(millis.len() / 2)?),
        seconds(millis.last()?)
    ))
}

fn section(title: &str, items: Vec<String>, most: usize) -> String {
    let more = items.len().checked_sub(most).filter(|more| *more > 0).map(|more| format!("and {more} more"));
    let list: String = items.into_iter().take(most).chain(more).map(|item| format!("- {item}\n")).collect();
    if list.is_empty() { list } else { format!("\n## {title}\n\n{list}") }
}

pub fn compose(data_folder: &Path, since: Timestamp) -> String {
    let mut tally = Tally::default();
    let mut oldest = None;
    for file in
        super::files(&data_folder.join("journal")).into_iter().filter_map(|path| File::open(path).ok())
    {
        for line in BufReader::new(file)
            .split(b'\n')
            .map_while(Result::ok)
            .filter_map(|bytes| serde_json::from_slice::<Value>(&bytes).ok())
        {
            let Some(at) = line["t"].as_str().and_then(|at| at.parse::<Timestamp>().ok()) else { continue };
            oldest.get_or_insert(at);
            if at >= since {
                tally.add(at, &line);
            }
        }
    }
    let mut chatters = Vec::from_iter(tally.messages);
    chatters.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
    let figures = [
        oldest.filter(|oldest| oldest.duration_since(since).as_mins() > 0).map(|oldest| {
            format!(
                "nothing before {} is counted: the journal begins there",
                local(oldest, "%Y-%m-%d, %H:%M")
            )
        }),
        Some(format!(
            "messages: {}; people who wrote: {}; alerts: {}",
            chatters.iter().map(|(_, count)| count).sum::<u64>(),
            chatters.len(),
            tally.alerts.len()
        )),
        Some(format!(
            "speeches: {}; replies blocked: {}; stutters: {}",
            tally.speeches.len(),
            tally.blocked.len(),
            tally.underruns
        )),
        delay("the model's choice", tally.delays),
        delay("its first sound", tally.voiced.into_values().collect()),
        tally.tokens.map(|tokens| format!("tokens: {tokens}")),
    ];
    [
        format!(
            "# {} to {}\n",
            local(since, "%Y-%m-%d, %H:%M"),
            local(tally.end.unwrap_or_else(Timestamp::now), "%H:%M")
        ),
        section("Figures", figures.into_iter().flatten().collect(), MAX_LISTED),
        section(
            "Who came",
            chatters.iter().map(|(login, count)| format!("{login} ({count})")).collect(),
            MAX_CHATTERS,
        ),
        section("Alerts", tally.alerts, MAX_LISTED),
        section("Blocked", tally.blocked, MAX_LISTED),
        section(
            "Faults",
            tally.faults.iter().map(|(fault, (first, count))| format!("{first} {fault} ({count})")).collect(),
            MAX_LISTED,
        ),
        section("Said", tally.speeches.into_values().collect(), 10 * MAX_LISTED),
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_says_when_the_journal_does_not_reach_its_start() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("journal")).unwrap();
        let line = r#"{"t":"2026-03-01T20:00:00Z","event":"ready"}"#;
        std::fs::write(folder.path().join("journal/2026-03-01T200000.000.jsonl"), line).unwrap();
        let warns =
            |since: &str| compose(folder.path(), since.parse().unwrap()).contains("the journal begins there");
        assert_eq!(
            ["2026-03-01T18:00Z", "2026-03-01T19:59:58Z", "2026-03-01T21:00Z"].map(warns),
            [true, false, false]
        );
    }
}
