//! Subs, gifts and raids as chat announces them. They need no login.

use twitch_irc::message::IRCMessage;

use super::irc_lines::{is_foreign, message_id, sender, tag};
use crate::domain::text::one_line;
use crate::domain::{Alert, AlertKind, ChatMessage, Source, Supporter};

/// The accounts that Twitch names in place of an anonymous giver.
pub const ANONYMOUS: [&str; 2] = ["ananonymousgifter", "ananonymouscheerer"];

/// Returns `None` for any other kind of notice, and for notices from the other channels of a shared chat.
pub fn read(message: &IRCMessage) -> Option<Alert> {
    if is_foreign(message) {
        return None;
    }
    let notice = tag(message, "msg-id")?;
    let count = |name: &str| tag(message, name).and_then(|count| count.parse().ok()).unwrap_or(1);
    // In an upgrade from an anonymous gift, it is the giver who is anonymous, and not the sender.
    let is_anonymous = notice.starts_with("anon") && !notice.ends_with("upgrade");
    let viewer =
        sender(message).filter(|viewer| !is_anonymous && !ANONYMOUS.contains(&viewer.login.as_str()));
    let supporter = Supporter { viewer, count: 1, ..Supporter::default() };
    let (kind, source, by) = match notice.trim_start_matches("anon") {
        "sub" | "resub" => {
            let text = one_line(message.params.get(1).map_or("", String::as_str), ChatMessage::MAX_CHARS);
            (
                AlertKind::Sub,
                Source::Chat,
                Supporter { months: count("msg-param-cumulative-months"), text, ..supporter },
            )
        }
        "giftpaidupgrade" | "primepaidupgrade" => {
            (AlertKind::Sub, Source::Chat, Supporter { months: 1, ..supporter })
        }
        "submysterygift" => (
            AlertKind::Gift,
            Source::Chat,
            Supporter { count: count("msg-param-mass-gift-count"), ..supporter },
        ),
        "subgift" if tag(message, "msg-param-community-gift-id").is_some() => return None,
        "subgift" => (AlertKind::Gift, Source::ChatLoneGift, supporter),
        "raid" => {
            (AlertKind::Raid, Source::Chat, Supporter { count: count("msg-param-viewerCount"), ..supporter })
        }
        _ => return None,
    };
    Some(Alert {
        id: message_id(message),
        source,
        kind,
        by,
        reward: String::new(),
        at: jiff::Timestamp::now().as_second(),
    })
}
