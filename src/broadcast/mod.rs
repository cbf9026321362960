//! Gets the show to its viewers: straight to an ingest or a file, through OBS, and to a VTube Studio model.

mod camera;
mod ffmpeg;
mod matroska;
pub mod obs;
mod pipeline;
mod plan;
pub mod shorts;
pub mod subtitles;
mod timeline;
pub mod vtube;

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use serde::Serialize;
use tokio::sync::{broadcast, watch};

pub use self::pipeline::Broadcast;
pub use self::plan::Plan;
use crate::domain::Part;
use crate::support::backoff::Backoff;

/// Ten seconds of the mixer's blocks.
const SOUND_QUEUE: usize = 1000;
/// Short enough to be back on the air within ten seconds of it being possible.
const LONGEST_WAIT: Duration = Duration::from_secs(4);
/// After an attempt that lasted this long, the backoff starts afresh.
const STEADY: Duration = Duration::from_secs(20);

pub enum Report {
    Health(Part, Result<()>),
    /// The encoder has begun. Holds the recording's path, if there is one, and when its first sound was mixed.
    Began(Option<std::path::PathBuf>, SystemTime),
    /// OBS has been recording since that time: to this file, or into this folder if the file cannot be seen from here.
    ObsRecords(std::path::PathBuf, SystemTime),
}

pub type Reporter = Arc<dyn Fn(Report) + Send + Sync>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StreamState {
    /// The stream is live, or trying to be.
    pub on: bool,
    pub live: bool,
    pub uptime_s: u64,
    pub frames: u64,
    pub dropped_frames: u64,
}

/// Shares the mixer's sound with the encoder, and the voice's level with VTube Studio.
#[derive(Clone)]
pub struct Feed {
    sound: broadcast::Sender<(SystemTime, Arc<[u8]>)>,
    level: watch::Sender<f32>,
}

impl Default for Feed {
    fn default() -> Self {
        Self { sound: broadcast::channel(SOUND_QUEUE).0, level: watch::Sender::default() }
    }
}

impl Feed {
    pub fn take(&self, block: &[f32], voice: &[f32]) {
        if self.sound.receiver_count() > 0 {
            let _left = self.sound.send((SystemTime::now(), crate::domain::pcm(block).collect()));
        }
        if self.level.receiver_count() > 0 {
            self.level.send_replace(
                (voice.iter().map(|sample| sample * sample).sum::<f32>() / voice.len() as f32).sqrt(),
            );
        }
    }
}

/// Runs `attempt` again after each failure, which it reports, until one ends well.
async fn keep_retrying<F: Future<Output = Result<()>>>(
    part: Part,
    report: &Reporter,
    mut attempt: impl FnMut() -> F,
) {
    let mut backoff = Backoff::new(Duration::from_millis(500), LONGEST_WAIT);
    loop {
        let started = Instant::now();
        let Err(error) = attempt().await else { return };
        report(Report::Health(part, Err(anyhow::anyhow!("{error:#}; trying again"))));
        if started.elapsed() > STEADY {
            backoff.reset();
        }
        tokio::time::sleep(backoff.next_wait()).await;
    }
}
