//! ffmpeg's command lines: one encoder, by Twitch's ingest rules, and copiers that carry its output.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::Plan;
use crate::domain::text::one_line;
use crate::support::child::{self, Guarded};

/// Best first, each with what it needs for a constant bit rate.
const ENCODERS: [(&str, &str); 7] = [
    ("h264_nvenc", "-rc cbr -preset p4 -tune ll -no-scenecut 1"),
    ("h264_qsv", "-preset veryfast"),
    ("h264_videotoolbox", "-realtime 1"),
    ("h264_amf", "-rc cbr"),
    ("h264_vaapi", "-rc_mode CBR"),
    (
        "libx264",
        "-preset ultrafast -tune zerolatency -threads 1 -x264-params nal-hrd=cbr:cabac=1:deblock=1:scenecut=0",
    ),
    ("libopenh264", "-rc_mode bitrate"),
];
const TRIAL_TIMEOUT: Duration = Duration::from_secs(15);

pub struct Ffmpeg {
    pub input: ChildStdin,
    pub output: ChildStdout,
    pub process: Process,
}

/// The running ffmpeg. Dropping this kills it.
pub struct Process {
    _child: Guarded,
    first_error: JoinHandle<String>,
}

impl Process {
    /// The first error that ffmpeg printed, once it has ended. The stream key is left out.
    pub async fn first_error(self) -> String {
        timeout(Duration::from_secs(1), self.first_error)
            .await
            .ok()
            .and_then(Result::ok)
            .filter(|line| !line.is_empty())
            .unwrap_or_else(|| "it has stopped".to_owned())
    }
}

fn start(plan: &Plan, options: &str, target: &std::ffi::OsStr) -> Result<Ffmpeg> {
    let mut command = child::command(&plan.ffmpeg);
    command.args(["-hide_banner", "-nostats", "-v", "error"]).args(options.split_whitespace()).arg(target);
    let mut process =
        child::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))
            .context("cannot start ffmpeg")?;
    let (Some(input), Some(output), Some(errors)) =
        (process.0.stdin.take(), process.0.stdout.take(), process.0.stderr.take())
    else {
        bail!("ffmpeg has no pipes")
    };
    let key = plan.key.clone();
    let first_error = tokio::spawn(async move {
        let mut lines = BufReader::new(errors).split(b'\n');
        let mut first = String::new();
        while let Ok(Some(line)) = lines.next_segment().await {
            let line = String::from_utf8_lossy(&line);
            // Joining a stream between two keyframes makes the parser print harmless errors.
            if first.is_empty() && !["[h264", "[NULL", " "].iter().any(|noise| line.starts_with(noise)) {
                let line = line.split_once("] ").map_or(&*line, |(_, rest)| rest);
                first =
                    one_line(&key.iter().fold(line.to_owned(), |line, key| line.replace(key, "[key]")), 200);
            }
        }
        first
    });
    Ok(Ffmpeg { input, output, process: Process { _child: process, first_error } })
}

fn video_options(plan: &Plan, encoder: &str) -> String {
    let (width, height) = plan.size();
    let fps = plan.settings.fps;
    let rate = plan.settings.bitrate_kbps;
    let own = ENCODERS.iter().find(|(name, _)| *name == encoder).map_or("", |(_, own)| own);
    let (device, format) = match encoder {
        "h264_vaapi" => ("-vaapi_device /dev/dri/renderD128", "nv12,hwupload"),
        "h264_qsv" => ("", "nv12"),
        _ => ("", "yuv420p"),
    };
    // A JPEG's colours are BT.601's, and saying so is cheaper than converting them.
    format!(
        "{device} -vf scale={width}:{height}:out_range=tv:flags=fast_bilinear,format={format},fps={fps} -c:v {encoder} {own} -profile:v main -bf 0 -g {} \
         -b:v {rate}k -minrate {rate}k -maxrate {rate}k -bufsize {rate}k -color_range tv -colorspace smpte170m -color_primaries bt709 -color_trc bt709",
        2 * fps
    )
}

/// ffmpeg lists encoders for hardware that is not there, so each is tried.
pub async fn choose_encoder(plan: &Plan) -> Result<String> {
    let wanted = plan.settings.encoder.as_str();
    let candidates = if wanted == "auto" { ENCODERS.map(|(name, _)| name).to_vec() } else { vec![wanted] };
    for encoder in candidates {
        let options = format!("-f lavfi -i color=s=320x180:d=0.1 {} -f h264", video_options(plan, encoder));
        let mut trial = start(plan, &options, "pipe:1".as_ref())?;
        if timeout(TRIAL_TIMEOUT, tokio::io::copy(&mut trial.output, &mut tokio::io::sink()))
            .await
            .is_ok_and(|copied| copied.is_ok_and(|bytes| bytes > 0))
        {
            return Ok(encoder.to_owned());
        }
    }
    anyhow::ensure!(
        wanted == "auto",
        "this ffmpeg has no working encoder {wanted:?}; set broadcast.encoder = \"auto\""
    );
    bail!("this ffmpeg has no working H.264 encoder; install one with libx264")
}

/// Reads Matroska and writes an MPEG transport stream, which can be joined at any keyframe.
pub fn encoder(plan: &Plan, name: &str) -> Result<Ffmpeg> {
    let options = format!(
        "-probesize 32 -analyzeduration 0 -threads 1 -f matroska -i pipe:0 -filter_threads 1 {} -c:a aac -aac_coder fast -b:a 128k -ac 2 -ar 48000 -muxdelay 0 -f mpegts",
        video_options(plan, name)
    );
    start(plan, &options, "pipe:1".as_ref())
}

const COPY: &str = "-scan_all_pmts 0 -fpsprobesize 0 -f mpegts -i pipe:0 -c copy -progress pipe:1";

pub fn sender(plan: &Plan, url: &str) -> Result<Ffmpeg> {
    start(plan, &format!("{COPY} -rw_timeout 6000000 -flvflags no_duration_filesize -f flv"), url.as_ref())
}

/// Whatever the container, the file plays even if the daemon is killed.
pub fn recorder(plan: &Plan, path: &Path) -> Result<Ffmpeg> {
    let is_mp4 = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mp4"));
    let container =
        if is_mp4 { "-bsf:a aac_adtstoasc -movflags frag_keyframe+empty_moov+delay_moov" } else { "" };
    start(plan, &format!("{COPY} -n -flush_packets 1 {container}"), std::path::absolute(path)?.as_os_str())
}
