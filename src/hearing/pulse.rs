//! Records from PulseAudio, or from PipeWire in its place. cpal can too, but it clears a megabyte for each packet, which
//! takes 6% of a core.

use std::ffi::CString;
use std::io::{BufReader, Read};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use anyhow::{Context, Result};
use pulseaudio::protocol::{self, Command};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);
/// The channel of a packet that holds a command, and no sound.
const COMMANDS: u32 = u32::MAX;

/// Records until it is dropped.
pub struct Recording(UnixStream);

impl Drop for Recording {
    fn drop(&mut self) {
        let _already_closed = self.0.shutdown(Shutdown::Both);
    }
}

/// Fills `sink` with the mono samples of the source of this name, about `period` of them at a time.
pub fn record(source: &str, rate: u32, period: u32, mut sink: rtrb::Producer<f32>) -> Result<Recording> {
    let (mut socket, version) = connect()?;
    let mut stream = protocol::RecordStreamParams {
        source_name: Some(CString::new(source)?),
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: 1,
            sample_rate: rate,
        },
        channel_map: protocol::ChannelMap::mono(),
        ..Default::default()
    };
    stream.buffer_attr.fragment_size = period * size_of::<f32>() as u32;
    stream.flags.adjust_latency = true;
    ask::<protocol::CreateRecordStreamReply>(&mut socket, Command::CreateRecordStream(stream), version)?;
    let recording = Recording(socket.get_ref().try_clone()?);
    let mut packet = Vec::new();
    let mut copy_a_packet = move || {
        let descriptor = protocol::read_descriptor(&mut socket)?;
        packet.resize(descriptor.length as usize, 0);
        socket.read_exact(&mut packet)?;
        for bytes in packet.as_chunks().0.iter().filter(|_| descriptor.channel != COMMANDS) {
            let _full = sink.push(f32::from_le_bytes(*bytes));
        }
        anyhow::Ok(())
    };
    // When the server goes, the sound stops, and the listener notices that.
    std::thread::Builder::new()
        .name("recorder".to_owned())
        .spawn(move || while copy_a_packet().is_ok() {})?;
    Ok(recording)
}

/// With the version of the protocol that both sides speak.
fn connect() -> Result<(BufReader<UnixStream>, u16)> {
    let socket =
        UnixStream::connect(pulseaudio::socket_path_from_env().context("the sound server has gone")?)?;
    socket.set_read_timeout(Some(ANSWER_TIMEOUT))?;
    let mut socket = BufReader::new(socket);
    let cookie =
        pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
    let newest = protocol::MAX_VERSION;
    let login = protocol::AuthParams { version: newest, supports_shm: false, supports_memfd: false, cookie };
    let version = ask::<protocol::AuthReply>(&mut socket, Command::Auth(login), newest)?.version.min(newest);
    let mut properties = protocol::Props::new();
    properties.set(protocol::Prop::ApplicationName, c"antenne");
    ask::<protocol::SetClientNameReply>(&mut socket, Command::SetClientName(properties), version)?;
    Ok((socket, version))
}

fn ask<T: protocol::CommandReply>(
    socket: &mut BufReader<UnixStream>,
    command: Command,
    version: u16,
) -> Result<T> {
    protocol::write_command_message(socket.get_mut(), 0, &command, version)?;
    Ok(protocol::read_reply_message(socket, version)?.1)
}
