//! `antenne report`: the last stream's report, in the terminal and as a page.

use std::path::Path;

use jiff::{SignedDuration, Timestamp};

use super::print;
use crate::config::Config;
use crate::daemon::{DataFolder, report_options};
use crate::journal::report;

/// How much of the journal is summed up when no stream has left a report.
const USUAL_HOURS: i64 = 12;

pub fn run(hours: Option<i64>, config: &Config, data_dir: Option<&Path>) {
    let options = report_options(&config.settings);
    let folders = DataFolder::all(data_dir);
    let latest = || folders.iter().find_map(|folder| report::latest(folder.path(), &options));
    match hours.map_or_else(latest, |_| None) {
        Some((report, Some(page))) => print(format!("{}\nThe page: {}", report.markdown(), page.display())),
        Some((report, None)) => {
            print(format!(
                "{}\nThis stream is not over. The control room has its page so far.",
                report.markdown()
            ));
        }
        None => {
            let since = Timestamp::now() - SignedDuration::from_hours(hours.unwrap_or(USUAL_HOURS));
            print(report::compose(folders[0].path(), since, &options).markdown());
        }
    }
}
