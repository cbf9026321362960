//! The downloads that are under way, for the terminal's progress bar and for the pages.

use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};
use serde::Serialize;

use super::lock;

static BARS: Mutex<Vec<WeakProgressBar>> = Mutex::new(Vec::new());

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    pub name: String,
    pub bytes: u64,
    /// 0 when it is not known.
    pub of: u64,
}

/// Lists a download for as long as the returned bar is kept. `of` is its size, or 0 if that is not known.
pub fn begin(name: String, bytes: u64, of: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {decimal_bytes}/{decimal_total_bytes} {eta} left");
    let bar = if of == 0 { ProgressBar::hidden() } else { ProgressBar::new(of) }
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(name)
        .with_position(bytes)
        .with_finish(ProgressFinish::AndClear);
    lock(&BARS).push(bar.downgrade());
    bar
}

pub fn under_way() -> Vec<Download> {
    let mut bars = lock(&BARS);
    bars.retain(|bar| bar.upgrade().is_some());
    let describe = |bar: ProgressBar| Download {
        name: bar.message(),
        bytes: bar.position(),
        of: bar.length().unwrap_or(0),
    };
    bars.iter().filter_map(WeakProgressBar::upgrade).map(describe).collect()
}
