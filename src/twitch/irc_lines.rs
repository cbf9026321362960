//! Turns raw IRC lines into chat messages and moderation. Tags are read here, leniently, rather than by
//! `twitch-irc`, which refuses lines that lack a cosmetic tag and panics on a reversed emote range.

use twitch_irc::message::{IRCMessage, IRCPrefix};

use super::{Inbound, notices, viewer, viewer_id};
use crate::domain::{ChatMessage, Cheer, MessageId, Moderation, Role, Viewer};

/// Twice what Twitch's tags and text can add up to.
pub const MAX_LINE_BYTES: usize = 16 * 1024;

/// Returns `None` for a well-formed line that is of no interest.
pub fn read_line(line: &[u8]) -> Option<Inbound> {
    parse(line).map_or(Some(Inbound::Malformed), |message| read(&message))
}

pub(super) fn parse(line: &[u8]) -> Option<IRCMessage> {
    let line = std::str::from_utf8(line).ok().filter(|line| line.len() <= MAX_LINE_BYTES)?;
    IRCMessage::parse(line.trim_start_matches('\u{FEFF}').trim_end_matches(['\r', '\n'])).ok()
}

pub(super) fn tag<'a>(message: &'a IRCMessage, name: &str) -> Option<&'a str> {
    message.tags.0.get(name).map(String::as_str).filter(|value| !value.is_empty())
}

pub(super) fn read(message: &IRCMessage) -> Option<Inbound> {
    let event = match message.command.as_str() {
        "PRIVMSG" => chat(message).map(Inbound::Chat),
        // A viewer may add words of their own to a watch streak.
        "USERNOTICE" if tag(message, "msg-id") == Some("viewermilestone") => {
            return chat(message).map(Inbound::Chat);
        }
        "USERNOTICE" => return notices::read(message).map(Inbound::Alert),
        "CLEARMSG" => tag(message, "target-msg-id")
            .map(|id| Inbound::Moderation(Moderation::Message(MessageId(id.to_owned())))),
        "CLEARCHAT" if message.params.len() < 2 => Some(Inbound::Moderation(Moderation::Everything)),
        "CLEARCHAT" => {
            tag(message, "target-user-id").map(|id| Inbound::Moderation(Moderation::Viewer(viewer_id(id))))
        }
        // Any sentence parses as a command with parameters, but Twitch's own lines name their sender.
        "PING" | "PONG" | "RECONNECT" => return None,
        _ if message.prefix.is_some() => return None,
        _ => None,
    };
    Some(event.unwrap_or(Inbound::Malformed))
}

pub(super) fn sender(message: &IRCMessage) -> Option<Viewer> {
    let nick = match &message.prefix {
        Some(IRCPrefix::Full { nick, .. }) => Some(nick.as_str()),
        _ => None,
    };
    viewer(tag(message, "user-id"), tag(message, "login").or(nick), tag(message, "display-name"))
}

pub(super) fn message_id(message: &IRCMessage) -> MessageId {
    MessageId(tag(message, "id").map_or_else(|| format!("unnamed-{}", fastrand::u64(..)), str::to_owned))
}

/// Whether the message comes from another channel of a shared chat.
pub(super) fn is_foreign(message: &IRCMessage) -> bool {
    tag(message, "source-room-id").is_some_and(|source| Some(source) != tag(message, "room-id"))
}

fn chat(message: &IRCMessage) -> Option<ChatMessage> {
    let raw = message.params.get(1)?;
    let text =
        raw.strip_prefix("\u{1}ACTION ").map_or(raw.as_str(), |action| action.trim_end_matches('\u{1}'));
    let has_badge = |name: &str| {
        tag(message, "badges")
            .unwrap_or_default()
            .split(',')
            .any(|badge| badge.split('/').next() == Some(name))
    };
    let role = if has_badge("broadcaster") {
        Role::Broadcaster
    } else if has_badge("moderator") || has_badge("lead_moderator") {
        Role::Moderator
    } else if has_badge("vip") {
        Role::Vip
    } else if has_badge("subscriber") || has_badge("founder") {
        Role::Subscriber
    } else {
        Role::Viewer
    };
    let viewer = sender(message)?;
    let anonymous = notices::ANONYMOUS.contains(&viewer.login.as_str());
    let bits = tag(message, "bits").and_then(|bits| bits.parse().ok()).filter(|&bits| bits > 0);
    Some(ChatMessage {
        role,
        emotes: emotes(tag(message, "emotes").unwrap_or_default(), text),
        first: tag(message, "first-msg") == Some("1"),
        foreign: is_foreign(message),
        bot: has_badge("bot-badge"),
        sent_at: tag(message, "tmi-sent-ts").and_then(|millis| millis.parse().ok()),
        cheer: bits.map(|bits| Cheer { bits, anonymous, at: jiff::Timestamp::now().as_second() }),
        ..ChatMessage::new(message_id(message).0, viewer, text)
    })
}

/// Returns the words of `text` that are emotes. The tag looks like `25:0-4,8-12/1902:14-18`: each emote's
/// id, then inclusive ranges of code points. The first range is enough to find the word.
fn emotes(tag: &str, text: &str) -> Vec<String> {
    let word = |emote: &str| {
        let (start, end) = emote.split_once(':')?.1.split(',').next()?.split_once('-')?;
        let start: usize = start.parse().ok()?;
        let end: usize = end.parse().ok()?;
        Some(
            text.chars()
                .skip(start)
                .take(end.checked_sub(start)?.saturating_add(1))
                .take_while(|&c| c != ' ')
                .collect(),
        )
    };
    tag.split('/').filter_map(word).collect()
}
