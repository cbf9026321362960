//! Chat typed in the terminal.

use std::io::{BufRead, Read};

use super::{Signals, trial};
use crate::director::Input;
use crate::domain::Inbound;

pub const HELP: &str = "type a message and press Enter; \"Nina: hello\" writes as Nina; /follow Nina and /raid Nina 40 try alerts; /interrupt stops a speech; /quit or Ctrl-C ends";
const MAX_LINE_BYTES: u64 = 16 * 1024;

/// Blocks until standard input ends. The show goes on after that: it needs no terminal.
pub fn read_terminal(inbound: &tokio::sync::mpsc::Sender<Inbound>, signals: &Signals) -> anyhow::Result<()> {
    let mut input = std::io::stdin().lock();
    loop {
        let mut line = Vec::new();
        if (&mut input).take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if line.len() as u64 == MAX_LINE_BYTES {
            input.skip_until(b'\n')?;
        }
        match String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim() {
            "" => {}
            command if command.eq_ignore_ascii_case("/quit") => inbound.blocking_send(Inbound::End)?,
            command if command.eq_ignore_ascii_case("/interrupt") => signals.input(Input::Interrupt),
            line => match trial::read(line) {
                Ok(input) => inbound.blocking_send(input)?,
                Err(why) => tracing::warn!("{why}"),
            },
        }
    }
    Ok(())
}
