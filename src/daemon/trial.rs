//! Made-up chat and alerts, to try the show without Twitch.

use crate::domain::text::one_line;
use crate::domain::{Alert, AlertKind, ChatMessage, Inbound, MessageId, Role, Source, Supporter, Viewer};

const ALERT_HELP: &str = "/follow NAME, /sub NAME [MONTHS] [TEXT], /gift NAME 5, /cheer NAME 100 [TEXT], /raid NAME 40 [GAME], /redeem NAME REWARD[: TEXT], /tip NAME $5 [TEXT]";

fn fresh_id() -> String {
    format!("trial-{}", fastrand::u64(..))
}

pub fn read(line: &str) -> Result<Inbound, String> {
    if line.starts_with('/') { alert(line).map(Inbound::Alert) } else { message(line).map(Inbound::Chat) }
}

/// "Nina: hello" is from Nina, and "Nina (mod): hello" from a moderator.
fn message(line: &str) -> Result<ChatMessage, String> {
    let signed = line.split_once(": ").and_then(|(sender, text)| Some((name_and_role(sender)?, text)));
    let ((name, role), text) = signed.unwrap_or((("Guest", Role::Viewer), line));
    if text.trim().is_empty() {
        return Err("the message is empty".to_owned());
    }
    if text.chars().count() > ChatMessage::MAX_CHARS {
        return Err(format!(
            "that message is longer than Twitch's {} characters; shorten it",
            ChatMessage::MAX_CHARS
        ));
    }
    Ok(ChatMessage { role, ..ChatMessage::new(fresh_id(), Viewer::invented(name), text) })
}

fn name_and_role(sender: &str) -> Option<(&str, Role)> {
    let (name, badge) = sender.split_once('(').unwrap_or((sender, ")"));
    let role = match badge.strip_suffix(')')?.to_lowercase().as_str() {
        "" => Role::Viewer,
        "sub" | "subscriber" => Role::Subscriber,
        "vip" => Role::Vip,
        "mod" | "moderator" => Role::Moderator,
        "streamer" | "broadcaster" => Role::Broadcaster,
        _ => return None,
    };
    Viewer::is_name(name.trim_end()).then_some((name.trim_end(), role))
}

/// Reads a line such as `/raid Nina 40`.
fn alert(line: &str) -> Result<Alert, String> {
    let mut words = line.split_whitespace().peekable();
    let (kind, usual) = match words.next().unwrap_or_default().to_lowercase().as_str() {
        "/follow" => (AlertKind::Follow, 1),
        "/sub" | "/resub" => (AlertKind::Sub, 1),
        "/gift" => (AlertKind::Gift, 1),
        "/cheer" => (AlertKind::Cheer, 100),
        "/raid" => (AlertKind::Raid, 10),
        "/redeem" => (AlertKind::Redeem, 1),
        "/tip" => (AlertKind::Tip, 1),
        _ => return Err(format!("unknown command; the alerts are {ALERT_HELP}")),
    };
    let name = words.next().map(|name| name.trim_start_matches('@')).filter(|name| Viewer::is_name(name));
    let viewer =
        Viewer::invented(name.ok_or(format!("give a name of up to 25 letters, digits and _: {ALERT_HELP}"))?);
    let number = match words.next_if(|word| {
        !matches!(kind, AlertKind::Redeem | AlertKind::Tip)
            && word.trim_start_matches('-').chars().all(|c| c.is_ascii_digit())
    }) {
        Some(word) => word
            .parse()
            .ok()
            .filter(|number| (1..=1_000_000).contains(number))
            .ok_or("give a number from 1 to 1000000")?,
        None => usual,
    };
    let rest = one_line(&words.collect::<Vec<_>>().join(" "), ChatMessage::MAX_CHARS);
    let mut by = Supporter { viewer: Some(viewer), count: 1, ..Supporter::default() };
    let mut reward = String::new();
    match kind {
        AlertKind::Follow => {}
        AlertKind::Sub => by = Supporter { months: number, text: rest, ..by },
        AlertKind::Gift => by.count = number,
        AlertKind::Cheer => by = Supporter { count: number, text: rest, ..by },
        AlertKind::Raid => by = Supporter { count: number, category: one_line(&rest, 80), ..by },
        AlertKind::Tip => {
            let (amount, text) = rest.split_once(' ').unwrap_or((&rest, ""));
            let amount = crate::events::read_amount(amount, "")
                .map_err(|_| "give the amount with its sign: /tip NAME $5")?;
            by = Supporter { amount: Some(amount), text: text.to_owned(), ..by };
        }
        AlertKind::Redeem if rest.is_empty() => return Err("name the reward: /redeem NAME REWARD".to_owned()),
        AlertKind::Redeem => {
            let (title, text) = rest.split_once(": ").unwrap_or((&rest, ""));
            reward = one_line(title, 60);
            by.text = text.to_owned();
        }
    }
    Ok(Alert {
        id: MessageId(fresh_id()),
        source: Source::Trial,
        kind,
        by,
        reward,
        at: jiff::Timestamp::now().as_second(),
    })
}
