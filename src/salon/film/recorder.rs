//! Saves a film: Chromium draws it frame by frame, and ffmpeg joins the frames to the sound.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::*;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;

use super::{Film, SOUND, VIDEO};
use crate::config::Config;
use crate::domain::salon::Refusal;
use crate::domain::text::one_line;
use crate::salon::pages;
use crate::support::child;
use crate::support::chromium::Chromium;

const SIZE: (u32, u32) = (1280, 720);
const FRAMES_A_SECOND: u32 = 24;
const FRAME_TIMEOUT: Duration = Duration::from_secs(60);
const LOG: &str = "ffmpeg.log";

pub struct Programs {
    chromium: PathBuf,
    ffmpeg: PathBuf,
}

impl Programs {
    pub fn find(config: &Config) -> Result<Self, Refusal> {
        Ok(Self {
            chromium: config.chromium().ok_or(Refusal::with("program", "Chromium (browse.chromium)"))?,
            ffmpeg: config.ffmpeg().ok_or(Refusal::with("program", "ffmpeg (broadcast.ffmpeg)"))?,
        })
    }
}

impl Film {
    /// Tells `progress` how far it is, from 0 to 1.
    pub async fn record(&self, programs: &Programs, progress: impl Fn(f32)) -> Result<()> {
        let offline = ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"];
        let mut browser = Chromium::launch(&programs.chromium, &offline, SIZE).await?;
        let script =
            pages::bundle(&["parts.js", "candlelight.js", "projector.js"]).replace("\nexport ", "\n");
        let data = json!([self.salon, self.shots, self.words]);
        let start = "const canvas = document.createElement('canvas'); loadFilm(canvas, ...";
        evaluate(
            &mut browser,
            format!("{script}\n{start}{data}).then((draw) => void (window.drawAt = draw))"),
        )
        .await?;

        let log = self.folder.path().join(LOG);
        let mut command = child::command(std::path::absolute(&programs.ffmpeg)?);
        command.current_dir(self.folder.path()).stdin(Stdio::piped()).stderr(std::fs::File::create(&log)?);
        let arguments = format!(
            "-y -v error -f image2pipe -c:v mjpeg -framerate {FRAMES_A_SECOND} -i - -i {SOUND} -vf scale=out_range=tv,format=yuv420p \
             -c:v libx264 -preset veryfast -crf 21 -c:a aac -b:a 128k -movflags +faststart {VIDEO}"
        );
        child::yield_to_the_voice(command.args(arguments.split(' ')));
        let mut ffmpeg = child::spawn(&mut command).context("cannot start ffmpeg")?;
        let mut input = ffmpeg.0.stdin.take().context("ffmpeg takes no input")?;
        let frames = (self.seconds() * FRAMES_A_SECOND as f32) as u32;
        for frame in 0..frames {
            let draw = format!(
                "drawAt({frame} / {FRAMES_A_SECOND}), canvas.toDataURL('image/jpeg', 0.92).split(',')[1]"
            );
            let jpeg =
                BASE64_STANDARD.decode(evaluate(&mut browser, draw).await?.as_str().unwrap_or_default())?;
            if input.write_all(&jpeg).await.is_err() {
                break;
            }
            progress(frame as f32 / frames as f32);
        }
        drop(input);
        if !ffmpeg.0.wait().await?.success() {
            bail!("ffmpeg says: {}. It needs libx264", one_line(&std::fs::read_to_string(log)?, 300));
        }
        Ok(())
    }
}

async fn evaluate(browser: &mut Chromium, expression: String) -> Result<Value> {
    let call = browser.call("Runtime.evaluate", json!({ "expression": expression, "awaitPromise": true }));
    let mut answer = tokio::time::timeout(FRAME_TIMEOUT, call).await.ok().context("Chromium is frozen")??;
    ensure!(
        answer["exceptionDetails"].is_null(),
        "Chromium cannot draw the film: {}",
        answer["result"]["description"]
    );
    Ok(answer["result"]["value"].take())
}
