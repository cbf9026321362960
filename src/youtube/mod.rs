//! YouTube's live chat, read with an API key. `reader.rs` decides what to ask and when; this file does the asking.

mod api;
mod items;
mod quota;
mod reader;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde::Serialize;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep, sleep_until};

use self::api::Client;
pub use self::api::{Call, Failure};
pub use self::quota::Ledger;
pub use self::reader::{Progress, Reader};
use crate::config::YoutubeSettings;
use crate::domain::{Inbound, Part};
use crate::support::{files, secrets};

const LEDGER_FILE: &str = "youtube-quota.json";
/// A page may hold 2,000 messages. They are passed on a few at a time, so that a raid never queues behind them.
const MESSAGES_AT_ONCE: usize = 10;
const BETWEEN_MESSAGES: Duration = Duration::from_millis(10);

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct YoutubeStatus {
    /// The video whose chat is being read. Null while none is live.
    pub video: Option<String>,
    /// In Google's units, by antenne's own count.
    pub quota_left: u32,
    pub quota: u32,
    /// The present wait between two looks.
    pub every_s: f64,
}

pub struct Youtube {
    client: Client,
    reader: Reader,
    ledger_file: PathBuf,
}

impl Youtube {
    pub fn new(settings: &YoutubeSettings, folder: &std::path::Path) -> Result<Self> {
        let key = secrets::key(&settings.key_env).with_context(|| {
            format!(
                "YouTube needs an API key; paste it in the set-up page or put it in the variable {}, and start antenne again",
                settings.key_env
            )
        })?;
        let ledger_file = folder.join(LEDGER_FILE);
        let saved =
            files::read_text(&ledger_file, 4096).ok().and_then(|text| serde_json::from_str(&text).ok());
        let reader = Reader::new(settings.clone(), saved.unwrap_or_default());
        Ok(Self { client: Client::new(&settings.api_url, key)?, reader, ledger_file })
    }

    /// Reads chat for as long as anyone listens. It takes one more look at `last_call`, when a vote is about to close.
    pub async fn run(
        mut self,
        inbound: mpsc::Sender<Inbound>,
        status: watch::Sender<YoutubeStatus>,
        mut last_call: watch::Receiver<Instant>,
    ) {
        loop {
            let Progress { news, wait } = self.step().await;
            status.send_replace(self.reader.status(Timestamp::now(), wait));
            let read_at = Instant::now();
            for (count, one) in (1..).zip(news) {
                if inbound.send(one).await.is_err() {
                    return;
                }
                if count % MESSAGES_AT_ONCE == 0 {
                    sleep(BETWEEN_MESSAGES).await;
                }
            }
            let (earliest, planned) = (read_at + self.reader.asked_wait.unwrap_or(wait), read_at + wait);
            loop {
                let wanted = Some(*last_call.borrow_and_update()).filter(|at| *at > read_at);
                tokio::select! {
                    () = sleep_until(wanted.map_or(planned, |at| at.max(earliest).min(planned))) => break,
                    Ok(()) = last_call.changed() => {}
                }
            }
        }
    }

    /// Goes as far as it can without waiting, for `doctor`.
    pub async fn check(mut self) -> Result<YoutubeStatus> {
        loop {
            let Progress { news, wait } = self.step().await;
            if let Some(Inbound::Fault(Part::Youtube, why)) =
                news.into_iter().find(|one| matches!(one, Inbound::Fault(..)))
            {
                anyhow::bail!(why);
            }
            if !wait.is_zero() {
                return Ok(self.reader.status(Timestamp::now(), wait));
            }
        }
    }

    async fn step(&mut self) -> Progress {
        let call = match self.reader.next_call(Timestamp::now()) {
            Ok(call) => call,
            Err(progress) => return progress,
        };
        let answer = self.client.send(&call).await;
        let progress = self.reader.on_answer(Timestamp::now(), answer);
        let (file, ledger) =
            (self.ledger_file.clone(), serde_json::to_vec(self.reader.ledger()).unwrap_or_default());
        let _journal_reports_the_disk =
            tokio::task::spawn_blocking(move || files::write_atomically(&file, &ledger)).await;
        progress
    }
}
