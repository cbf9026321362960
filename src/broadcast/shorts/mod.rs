//! Cuts a vertical short from a recording: the picture in the middle, the question above it and captions below.

mod lettering;

use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};

use crate::config::{HostPlace, StageSettings, UsageError};
use crate::domain::text::{one_line, pattern};
use crate::support::{child, files};

/// A breath before the first word and after the last, in seconds.
const LEAD_S: f64 = 0.15;
const TAIL_S: f64 = 0.3;
/// The stage's sizes, in its own units. Its captions lie below `CAPTIONS_TOP`.
const STAGE_WIDTH: f64 = 192.0;
const STAGE_HEIGHT: f64 = 108.0;
const HOST_HEIGHT: f64 = 100.0;
const CAPTIONS_TOP: f64 = 90.0;

pub struct Short {
    pub name: String,
    pub question: String,
    /// Each with the seconds of the video at which it begins and ends.
    pub captions: Vec<(f64, f64, String)>,
    pub framing: Framing,
}

#[derive(Clone, Copy)]
pub enum Framing {
    Whole,
    /// A square of the stage, in its units.
    Square {
        left: f64,
        top: f64,
        side: f64,
    },
}

pub struct Video {
    ffmpeg: PathBuf,
    file: PathBuf,
    /// A recording that was cut short may not say.
    seconds: Option<f64>,
}

impl Framing {
    /// Closes in on the host, and leaves out the stage's own cards and captions.
    pub fn of_stage(stage: &StageSettings, is_beside_a_panel: bool) -> Self {
        let (middle, widest) = match stage.place {
            HostPlace::Left => (64.0, 100.0),
            HostPlace::Center => (96.0, 78.0),
            HostPlace::Right => (128.0, 100.0),
        };
        let head = (STAGE_HEIGHT - HOST_HEIGHT * stage.size).max(0.0);
        let top = (head + 4.0).clamp(12.0, CAPTIONS_TOP - 40.0);
        let side = (CAPTIONS_TOP - top).min(widest);
        if is_beside_a_panel || stage.size < 0.6 {
            Self::Whole
        } else {
            Self::Square { left: middle - side / 2.0, top, side }
        }
    }

    /// ffmpeg's filters for the picture, and the rows of the short that it then takes.
    fn filters(self) -> (String, (u32, u32)) {
        match self {
            Self::Whole => ("scale=1080:810:force_original_aspect_ratio=decrease".to_owned(), (626, 1234)),
            Self::Square { left, top, side } => {
                let (left, top, side) = (left / STAGE_WIDTH, top / STAGE_HEIGHT, side / STAGE_HEIGHT);
                (
                    format!("crop=ih*{side}:ih*{side}:iw*{left}:ih*{top},scale=1080:1080:flags=lanczos"),
                    (390, 1470),
                )
            }
        }
    }
}

impl Short {
    fn span(&self) -> (f64, f64) {
        let from = self.captions.first().map_or(0.0, |(from, ..)| *from);
        let until = self.captions.last().map_or(0.0, |(_, until, _)| *until);
        (from, until)
    }
}

impl Video {
    pub async fn open(ffmpeg: &Path, file: &Path) -> Result<Self> {
        if !file.is_file() {
            bail!(UsageError(format!(
                "there is no file {}; give the recording: antenne clips FILE",
                file.display()
            )));
        }
        let file = std::path::absolute(file)?;
        // With no output named, ffmpeg describes the file and stops.
        let output = child::command(ffmpeg)
            .arg("-hide_banner")
            .arg("-i")
            .arg(&file)
            .stdin(Stdio::null())
            .output()
            .await;
        let description =
            String::from_utf8_lossy(&output.context("cannot start ffmpeg")?.stderr).into_owned();
        if !description.contains("Video:") {
            bail!(UsageError(format!("{} is not a video; give the stream's recording", file.display())));
        }
        let length = pattern!(r"Duration: ([0-9]+):([0-9]+):([0-9.]+)").captures(&description);
        let seconds = length.map(|parts| {
            parts.extract::<3>().1.iter().fold(0.0, |sum, part| 60.0 * sum + part.parse().unwrap_or(0.0))
        });
        Ok(Self { ffmpeg: std::path::absolute(ffmpeg)?, file, seconds })
    }

    pub fn holds(&self, short: &Short) -> bool {
        let (from, until) = short.span();
        from >= 0.0 && self.seconds.is_none_or(|seconds| until <= seconds + TAIL_S)
    }

    /// `out` appears only once it is whole.
    pub async fn cut(&self, short: &Short, out: &Path) -> Result<()> {
        let (from, until) = short.span();
        let from = (from - LEAD_S).max(0.0);
        let seconds = until + TAIL_S - from;
        let (picture, rows) = short.framing.filters();
        std::fs::create_dir_all(files::folder_of(out))?;
        // ffmpeg runs in this folder, so that no path has to be written in its filter language.
        let work = tempfile::tempdir_in(files::folder_of(out))?;
        std::fs::write(work.path().join("words.ass"), lettering::script(short, from, seconds, rows))?;
        let filters = format!(
            "[0:v]fps=30,split[a][b];[b]{picture}[front];\
             [a]scale=-2:160,crop=90:160,boxblur=8,lutyuv=y=16+(val-16)*0.45,scale=1080:1920[back];\
             [back][front]overlay=(W-w)/2:{}-h/2,setsar=1,ass=words.ass,format=yuv420p[short]",
            (rows.0 + rows.1) / 2
        );
        let mut command = child::command(&self.ffmpeg);
        command.current_dir(work.path()).stdin(Stdio::null());
        command.args([
            "-hide_banner",
            "-v",
            "error",
            "-ss",
            &format!("{from:.3}"),
            "-t",
            &format!("{seconds:.3}"),
            "-i",
        ]);
        command.arg(&self.file).args(["-filter_complex", &filters, "-map", "[short]", "-map", "0:a:0?"]);
        command.args(
            "-c:v libx264 -preset veryfast -crf 20 -c:a aac -b:a 160k -movflags +faststart short.mp4"
                .split(' '),
        );
        child::yield_to_the_voice(&mut command);
        let output = command.output().await.context("cannot start ffmpeg")?;
        ensure!(
            output.status.success(),
            "ffmpeg says: {}. It needs libx264 and libass",
            one_line(&String::from_utf8_lossy(&output.stderr), 300)
        );
        Ok(std::fs::rename(work.path().join("short.mp4"), out)?)
    }
}
