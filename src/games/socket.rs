//! One game's connection, and the pace at which it may send.

use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::{MAX_FRAME_BYTES, Shared, wire};
use crate::domain::{GameId, GameNews, Inbound, Part};
use crate::support::lock;
use crate::support::rate::Rate;

/// Context past this rate is dropped.
const CONTEXTS_A_SECOND: u32 = 20;
/// Losing any other message could hang the game, so past this rate they are only read more slowly.
const COMMANDS_A_SECOND: u32 = 50;
/// How fast anything at all is read. A frame counts once, and once more for each KiB.
const READS_A_SECOND: u32 = 2000;
const OUTBOX_FRAMES: usize = 64;
/// Only writing shows that a game has vanished, so a quiet connection is pinged.
const PING_EVERY: Duration = Duration::from_secs(20);
const WRITE_PATIENCE: Duration = Duration::from_secs(20);

pub(super) async fn serve(socket: WebSocket, id: GameId, shared: &Shared) {
    let (outbox, queued) = mpsc::channel(OUTBOX_FRAMES);
    // Unity's SDK registers its actions only once, unless it is asked again.
    let _has_room = outbox.try_send(wire::reregister_all());
    lock(&shared.outboxes).insert(id, outbox.clone());
    let (mut sink, frames) = socket.split();
    let mut host = shared.host.subscribe();
    tokio::select! {
        _ = read(frames, id, &outbox, shared) => {}
        _ = write(&mut sink, queued) => {}
        () = async { drop(host.wait_for(Option::is_none).await) } => {}
    }
    lock(&shared.outboxes).remove(&id);
    let _closing = shared.inbound.send(Inbound::Game(id, GameNews::Left)).await;
    let _gone = timeout(Duration::from_secs(1), sink.close()).await;
}

/// Ends when the connection or the show does.
async fn read(
    mut frames: SplitStream<WebSocket>,
    id: GameId,
    outbox: &mpsc::Sender<String>,
    shared: &Shared,
) -> Option<()> {
    let [reads, commands, contexts] = [READS_A_SECOND, COMMANDS_A_SECOND, CONTEXTS_A_SECOND].map(Rate::new);
    let tell = async |inbound| shared.inbound.send(inbound).await.ok();
    let (mut has_joined, mut was_too_fast) = (false, false);
    loop {
        let frame = match frames.next().await? {
            Ok(frame) => frame,
            Err(error) if error.to_string().contains("too long") => {
                let why = format!(
                    "a game sent a message of more than {} KiB, and was disconnected",
                    MAX_FRAME_BYTES / 1024
                );
                return tell(Inbound::Fault(Part::Game, why)).await;
            }
            Err(_) => return None,
        };
        let is_text = matches!(frame, Message::Text(_));
        let bytes = frame.into_data();
        reads.wait_for(1 + bytes.len() as u32 / 1024).await;
        let Some(wire::Frame { game, news, warnings }) = wire::read(&bytes).filter(|_| is_text) else {
            continue;
        };
        if !std::mem::replace(&mut has_joined, true) {
            tell(Inbound::Game(id, GameNews::Joined(game.clone()))).await?;
        }
        if !matches!(news, GameNews::Context { .. }) {
            commands.wait_for(1).await;
        } else if !contexts.allows() {
            if !std::mem::replace(&mut was_too_fast, true) {
                let why = format!(
                    "{game} sends more than {CONTEXTS_A_SECOND} contexts a second, so some are dropped"
                );
                tell(Inbound::Fault(Part::Game, why)).await?;
            }
            continue;
        }
        if news == GameNews::Started {
            let _full = outbox
                .try_send(wire::acknowledgement(id, shared.host.borrow().as_deref().unwrap_or_default()));
        }
        if let Some(warning) = warnings.first() {
            tell(Inbound::Fault(Part::Game, format!("{game}: {warning}"))).await?;
        }
        tell(Inbound::Game(id, news)).await?;
    }
}

async fn write(sink: &mut SplitSink<WebSocket, Message>, mut queued: mpsc::Receiver<String>) -> Option<()> {
    loop {
        let frame = match timeout(PING_EVERY, queued.recv()).await {
            Ok(text) => Message::text(text?),
            Err(_) => Message::Ping(Default::default()),
        };
        timeout(WRITE_PATIENCE, sink.send(frame)).await.ok()?.ok()?;
    }
}
