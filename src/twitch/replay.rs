//! A recorded chat, played back at the pace of its timestamps.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::irc_lines::{self, MAX_LINE_BYTES};
use super::{Inbound, InboundSender};
use crate::domain::Part;

/// A longer jump, either way, is a splice between two recordings rather than a silence to sit through.
const LONGEST_GAP_MS: i64 = 5 * 60 * 1000;
/// A file with no IRC in its first lines is not a log.
const TRIAL_LINES: usize = 200;

pub struct Log(Box<dyn BufRead + Send>);

impl Log {
    /// Opens a plain, UTF-16 or gzip log. The format is told from its first bytes, not from its name.
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = BufReader::new(File::open(path)?);
        let reader: Box<dyn BufRead + Send> = match file.fill_buf()? {
            [0x1f, 0x8b, ..] => Box::new(BufReader::new(flate2::bufread::MultiGzDecoder::new(file))),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                Box::new(io::Cursor::new(crate::support::files::read_text(path, 64 << 20)?))
            }
            _ => Box::new(file),
        };
        let mut log = Self(reader);
        let mut start = Vec::new();
        for _ in 0..TRIAL_LINES {
            let Some(line) = log.next_line()? else { break };
            start.extend(line.iter().chain(b"\n"));
            if irc_lines::read_line(&line) != Some(Inbound::Malformed) {
                return Ok(Self(Box::new(io::Cursor::new(start).chain(log.0))));
            }
        }
        if !start.trim_ascii().is_empty() {
            bail!(
                "it holds no Twitch chat; a log has raw IRC lines, such as `@id=…;user-id=… :ana!ana@… PRIVMSG #channel :hello`"
            );
        }
        Ok(log)
    }

    /// Blocks until the log ends. `speed` scales the time between lines.
    pub fn play(mut self, speed: f64, inbound: &InboundSender) -> Result<()> {
        let started = Instant::now();
        let mut timeline = Timeline::default();
        loop {
            let line = match self.next_line() {
                Ok(Some(line)) if line.trim_ascii().is_empty() => continue,
                Ok(Some(line)) => line,
                Ok(None) => break,
                Err(error) => {
                    break inbound.blocking_send(Inbound::Fault(
                        Part::Chat,
                        format!("the log is cut short: {error}"),
                    ))?;
                }
            };
            let message = irc_lines::parse(&line);
            if let Some(sent) =
                message.as_ref().and_then(|message| irc_lines::tag(message, "tmi-sent-ts")?.parse().ok())
            {
                std::thread::sleep(timeline.offset(sent).div_f64(speed).saturating_sub(started.elapsed()));
            }
            if let Some(event) = message.map_or(Some(Inbound::Malformed), |message| irc_lines::read(&message))
            {
                inbound.blocking_send(event)?;
            }
        }
        Ok(inbound.blocking_send(Inbound::End)?)
    }

    fn next_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        let length = (&mut self.0).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        if line.pop_if(|last| *last == b'\n').is_none() {
            self.0.skip_until(b'\n')?;
        }
        Ok((length > 0).then_some(line))
    }
}

/// Twitch's timestamps often step backwards. Time here only ever follows the latest one.
#[derive(Default)]
struct Timeline {
    latest_ms: Option<i64>,
    elapsed_ms: u64,
}

impl Timeline {
    /// How long after the start of the replay a line sent at `sent_ms` is due.
    fn offset(&mut self, sent_ms: i64) -> Duration {
        let step = sent_ms.saturating_sub(*self.latest_ms.get_or_insert(sent_ms));
        if !(-LONGEST_GAP_MS..=0).contains(&step) {
            self.latest_ms = Some(sent_ms);
            self.elapsed_ms += if (0..=LONGEST_GAP_MS).contains(&step) { step as u64 } else { 0 };
        }
        Duration::from_millis(self.elapsed_ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backward_steps_add_no_time_and_splices_are_skipped() {
        let mut timeline = Timeline::default();
        let offsets = [5000, 5400, 5100, 5500, 900_000_000, 900_000_100, 7, 57]
            .map(|sent| timeline.offset(sent).as_millis());
        assert_eq!(offsets, [0, 400, 400, 500, 500, 600, 600, 650]);
    }
}
