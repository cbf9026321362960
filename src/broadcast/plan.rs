//! What a broadcast needs, gathered from the settings and checked before it starts.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::ffmpeg;
use crate::config::{BroadcastSettings, Config, UsageError};
use crate::support::{files, secrets};

#[derive(Clone, PartialEq)]
pub struct Plan {
    pub settings: BroadcastSettings,
    pub stage_url: String,
    pub(super) chromium: PathBuf,
    pub(super) ffmpeg: PathBuf,
    pub(super) key: Option<String>,
    pub(super) ingest: Option<String>,
    pub(super) record: Option<PathBuf>,
}

impl Plan {
    /// `None` when the settings ask for neither a stream nor a recording.
    pub fn of(config: &Config, may_stream: bool) -> Result<Option<Self>, UsageError> {
        let settings = config.settings.broadcast.clone();
        let url = if may_stream { settings.rtmp_url.clone() } else { None };
        let record = settings.record.as_deref().map(|path| config.resolve(path));
        if url.is_none() && record.is_none() {
            return Ok(None);
        }
        let missing = |what: &str| UsageError(format!("[broadcast] needs {what}"));
        let full_key = url
            .as_ref()
            .map(|_| {
                secrets::key(&settings.key_env).ok_or_else(|| {
                    missing(&format!(
                        "your stream key in the environment variable {}, or pasted in the set-up page",
                        settings.key_env
                    ))
                })
            })
            .transpose()?;
        Ok(Some(Self {
            ingest: url.zip(full_key.as_ref()).map(|(url, key)| format!("{url}/{key}")),
            key: full_key
                .and_then(|key| key.split('?').next().map(str::to_owned))
                .filter(|key| !key.is_empty()),
            chromium: config
                .chromium()
                .filter(|path| path.is_file())
                .ok_or_else(|| missing("Chromium, on Linux or macOS; install it, or set browse.chromium"))?,
            ffmpeg: config.ffmpeg().ok_or_else(|| missing("ffmpeg; install it, or set broadcast.ffmpeg"))?,
            stage_url: String::new(),
            settings,
            record,
        }))
    }

    pub fn filming(self, stage_url: &str) -> Self {
        Self { stage_url: stage_url.to_owned(), ..self }
    }

    pub fn streams(&self) -> bool {
        self.ingest.is_some()
    }

    pub fn size(&self) -> (u32, u32) {
        ((self.settings.height * 16 / 9).next_multiple_of(2), self.settings.height.next_multiple_of(2))
    }

    pub fn check_recording(&self) -> Result<()> {
        let Some(folder) = self.record.as_deref().map(files::folder_of) else { return Ok(()) };
        let writable = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        writable.map(drop).with_context(|| format!("broadcast.record: cannot write in {}", folder.display()))
    }

    pub async fn choose_encoder(&self) -> Result<String> {
        ffmpeg::choose_encoder(self).await
    }
}
