//! Twitch's chat and events, live or replayed from a log. Only domain types leave this module.

mod account;
mod actions;
pub mod chat;
mod client;
mod credentials;
mod events;
mod followers;
mod grant;
mod helix;
mod irc_lines;
mod live;
pub mod login;
mod notices;
pub mod replay;
mod stream;
mod transport;

pub use grant::Grant;
pub use irc_lines::read_line;
pub use live::Live;

use crate::domain::text::one_line;
use crate::domain::{Inbound, Viewer, ViewerId};

const MAX_NAME_CHARS: usize = 40;

/// The queue is bounded and drops nothing. When full it slows the socket, so a deletion always arrives
/// after the message that it removes.
type InboundSender = tokio::sync::mpsc::Sender<Inbound>;

fn viewer_id(id: &str) -> ViewerId {
    ViewerId(one_line(id, MAX_NAME_CHARS))
}

/// If the login or the display name is missing, the other is used for both.
fn viewer(id: Option<&str>, login: Option<&str>, name: Option<&str>) -> Option<Viewer> {
    let tidy =
        |name: Option<&str>| name.map(|name| one_line(name, MAX_NAME_CHARS)).filter(|name| !name.is_empty());
    let login = tidy(login).or(tidy(name))?.to_lowercase();
    Some(Viewer {
        id: viewer_id(id?),
        name: tidy(name).unwrap_or_else(|| login.clone()),
        login,
        say_as: None,
    })
}
