//! Runs a broadcast: the camera, the encoder, the sender and the recorder. Each can fail without the
//! others, so a dropped connection to the ingest leaves the recording whole.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use axum::body::Bytes;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::sync::broadcast::{self, error::RecvError};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::Plan;
use super::ffmpeg::{self, Ffmpeg};
use super::timeline::{Frame, Timeline};
use super::{Feed, Report, Reporter, StreamState, camera, keep_retrying, matroska};
use crate::domain::Part;
use crate::support::{files, lock};

/// With more than this many 10 ms blocks waiting, the encoder is sent no new pictures.
const BEHIND: usize = 150;
/// With this many blocks waiting, the encoder is taken for dead.
const ENCODER_QUEUE: usize = 800;
/// Counted in chunks of encoded output, each of about one frame.
const OUTPUT_QUEUE: usize = 1024;
const WRITE_TIMEOUT: Duration = Duration::from_secs(8);
const FINISH_TIMEOUT: Duration = Duration::from_millis(1200);

struct Shared {
    plan: Plan,
    feed: Feed,
    report: Reporter,
    state: Mutex<StreamState>,
    stop: CancellationToken,
}

/// Dropping it kills its processes at once.
pub struct Broadcast {
    shared: Arc<Shared>,
    started: Instant,
    task: JoinSet<()>,
}

impl Broadcast {
    pub fn start(plan: Plan, feed: Feed, report: Reporter) -> Self {
        let state = Mutex::new(StreamState { on: true, ..StreamState::default() });
        let shared = Arc::new(Shared { plan, feed, report, state, stop: CancellationToken::new() });
        let mut task = JoinSet::new();
        let run = shared.clone();
        task.spawn(async move { run.run().await });
        Self { shared, started: Instant::now(), task }
    }

    pub fn plan(&self) -> &Plan {
        &self.shared.plan
    }

    pub fn state(&self) -> StreamState {
        StreamState { uptime_s: self.started.elapsed().as_secs(), ..*lock(&self.shared.state) }
    }

    /// Sends the sound that is still queued, and closes the recording.
    pub async fn finish(mut self) {
        self.shared.stop.cancel();
        let _late = timeout(FINISH_TIMEOUT, self.task.join_next()).await;
    }
}

impl Shared {
    async fn run(&self) {
        let frames = broadcast::channel(16).0;
        let latest = Mutex::new(None);
        let chosen = tokio::sync::OnceCell::new();
        let encode = || async {
            let frames = frames.subscribe();
            let encoder = chosen.get_or_try_init(|| self.plan.choose_encoder()).await?;
            let outcome = self.encode(encoder, frames, &latest).await;
            lock(&self.state).live = false;
            outcome
        };
        tokio::select! {
            () = keep_retrying(Part::Camera, &self.report, || camera::film(&self.plan, &frames, &self.report)) => {}
            () = keep_retrying(Part::Encoder, &self.report, encode) => {}
        }
    }

    async fn encode(
        &self,
        encoder: &str,
        mut frames: broadcast::Receiver<Frame>,
        latest: &Mutex<Option<Frame>>,
    ) -> Result<()> {
        let mut first = lock(latest).clone();
        while first.is_none() {
            first = frames.recv().await.ok();
        }
        let Some(first) = first else { return Ok(()) };
        let Ffmpeg { mut input, mut output, process } = ffmpeg::encoder(&self.plan, encoder)?;
        let (queue, mut queued) = mpsc::channel::<Vec<u8>>(ENCODER_QUEUE);
        let (encoded, from_the_start) = broadcast::channel(OUTPUT_QUEUE);
        let to_join = from_the_start.resubscribe();
        let recording = self.plan.record.as_deref().map(files::unused_name);
        tracing::info!("encoding with {encoder}");
        let write = async move {
            input.write_all(&matroska::header(self.plan.size())).await?;
            while let Some(bytes) = queued.recv().await {
                input.write_all(&bytes).await?;
            }
            anyhow::Ok(())
        };
        let read = async move {
            let mut buffer = vec![0; 1 << 16];
            let mut first = true;
            while let length @ 1.. = output.read(&mut buffer).await? {
                let _unsent = encoded.send(Bytes::copy_from_slice(&buffer[..length]));
                if first {
                    first = false;
                    (self.report)(Report::Health(Part::Encoder, Ok(())));
                }
            }
            if self.stop.is_cancelled() { Ok(()) } else { bail!("it has stopped") }
        };
        let deliver = async {
            tokio::join!(self.record(recording.as_deref(), from_the_start), self.send(&to_join));
            Ok(())
        };
        match tokio::try_join!(
            self.interleave(first, frames, latest, queue, recording.as_deref()),
            write,
            read,
            deliver
        ) {
            Ok(_) => Ok(()),
            Err(error) if error.is::<TooSlow>() => Err(error),
            Err(_) => bail!("ffmpeg: {}", process.first_error().await),
        }
    }

    /// Merges the frames and the sound into the encoder's queue, until the broadcast stops.
    async fn interleave(
        &self,
        first: Frame,
        mut frames: broadcast::Receiver<Frame>,
        latest: &Mutex<Option<Frame>>,
        queue: mpsc::Sender<Vec<u8>>,
        recording: Option<&Path>,
    ) -> Result<()> {
        let mut is_first = true;
        *lock(latest) = Some(first.clone());
        let mut timeline = Timeline::new(first, self.plan.settings.fps);
        let mut sound = self.feed.sound.subscribe();
        let earlier = *lock(&self.state);
        loop {
            tokio::select! {
                biased;
                () = self.stop.cancelled() => return Ok(queue.send(timeline.finish()).await?),
                frame = frames.recv() => if let Ok(frame) = frame {
                    *lock(latest) = Some(frame.clone());
                    timeline.add_frame(frame);
                },
                block = sound.recv() => {
                    let (mixed, block) = block.map_err(|_| TooSlow)?;
                    if is_first {
                        is_first = false;
                        (self.report)(Report::Began(recording.map(Path::to_owned), mixed));
                    }
                    let bytes = timeline.add_sound(mixed, block, ENCODER_QUEUE - queue.capacity() > BEHIND);
                    queue.try_send(bytes).map_err(|_| TooSlow)?;
                    let mut state = lock(&self.state);
                    state.frames = earlier.frames + (timeline.length() * self.plan.settings.fps).as_secs();
                    state.dropped_frames = earlier.dropped_frames + timeline.dropped;
                }
            }
        }
    }

    async fn send(&self, encoded: &broadcast::Receiver<Bytes>) {
        let Some(url) = &self.plan.ingest else { return };
        let attempt = || async {
            let outcome =
                self.copy(ffmpeg::sender(&self.plan, url)?, encoded.resubscribe(), Part::Ingest).await;
            lock(&self.state).live = false;
            outcome.map_err(|why| anyhow!("the stream is not reaching the ingest ({why}); if that lasts, check broadcast.rtmp_url and your key"))
        };
        keep_retrying(Part::Ingest, &self.report, attempt).await
    }

    /// A full disk ends the recording, and nothing else.
    async fn record(&self, path: Option<&Path>, encoded: broadcast::Receiver<Bytes>) {
        let Some(path) = path else { return };
        let record = async {
            std::fs::create_dir_all(files::folder_of(path))?;
            self.copy(ffmpeg::recorder(&self.plan, path)?, encoded, Part::Recording).await
        };
        if let Err(error) = record.await {
            (self.report)(Report::Health(
                Part::Recording,
                Err(error.context(format!("the recording to {} has stopped", path.display()))),
            ));
        }
    }

    async fn copy(&self, copier: Ffmpeg, mut encoded: broadcast::Receiver<Bytes>, part: Part) -> Result<()> {
        let Ffmpeg { mut input, output, process } = copier;
        let write = async move {
            loop {
                match encoded.recv().await {
                    Err(RecvError::Closed) => return anyhow::Ok(()),
                    bytes => timeout(WRITE_TIMEOUT, input.write_all(&bytes?)).await??,
                }
            }
        };
        let watch = async {
            let mut progress = BufReader::new(output).lines();
            let mut flowing = false;
            while let Some(line) = progress.next_line().await? {
                if line == "progress=continue" && !flowing {
                    flowing = true;
                    lock(&self.state).live |= part == Part::Ingest || !self.plan.streams();
                    (self.report)(Report::Health(part, Ok(())));
                }
            }
            self.stop.is_cancelled().then_some(()).context("it has stopped")
        };
        match tokio::try_join!(write, watch) {
            Err(_) if self.stop.is_cancelled() => Ok(()),
            Err(error) if error.is::<RecvError>() || error.is::<tokio::time::error::Elapsed>() => {
                bail!("it takes the data too slowly; lower broadcast.bitrate_kbps")
            }
            Err(_) => bail!("{}", process.first_error().await),
            Ok(_) => Ok(()),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the encoder cannot keep up; lower broadcast.height or broadcast.fps")]
struct TooSlow;
