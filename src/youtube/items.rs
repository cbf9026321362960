//! One item of a live chat, such as
//! `{"id": "…", "snippet": {"type": "textMessageEvent", "textMessageDetails": {"messageText": "hi"}}, "authorDetails": {…}}`.

use serde_json::Value;

use crate::domain::text::{one_line, pattern};
use crate::domain::{
    Alert, AlertKind, ChatMessage, Inbound, MessageId, Moderation, Money, Role, Source, Supporter, Viewer,
    ViewerId,
};

const MICROS_IN_A_HUNDREDTH: u64 = 10_000;

/// `None` for what the show has no use for, such as a poll. `now` is in Unix seconds.
pub fn read(item: &Value, now: i64) -> Option<Inbound> {
    let (snippet, author) = (&item["snippet"], &item["authorDetails"]);
    let ours = |id: &Value| Some(format!("{}:{}", Viewer::YOUTUBE, id.as_str()?));
    let id = MessageId(ours(&item["id"])?);
    let viewer = || {
        let channel = author["channelId"].as_str().or(snippet["authorChannelId"].as_str())?;
        Some(Viewer::with_free_name(Viewer::YOUTUBE, channel, author["displayName"].as_str()?))
    };
    let alert = |kind, details: &Value, by: Supporter| {
        let text = one_line(details["userComment"].as_str().unwrap_or_default(), ChatMessage::MAX_CHARS);
        let by = Supporter { viewer: viewer(), count: by.count.max(1), text, ..by };
        Some(Inbound::Alert(Alert {
            id: id.clone(),
            source: Source::Chat,
            kind,
            by,
            reward: String::new(),
            at: now,
        }))
    };
    let tip = |details: &Value, amount| {
        alert(AlertKind::Tip, details, Supporter { amount, ..Supporter::default() })
    };
    let count = |value: &Value| number(value).and_then(|count| u32::try_from(count).ok()).unwrap_or(1);
    match snippet["type"].as_str()? {
        "textMessageEvent" => {
            let text = snippet["textMessageDetails"]["messageText"]
                .as_str()
                .or(snippet["displayMessage"].as_str())?;
            let message = ChatMessage::new(id.0.clone(), viewer()?, text);
            let emotes =
                emote_pattern().find_iter(&message.text).map(|found| found.as_str().to_owned()).collect();
            Some(Inbound::Chat(ChatMessage { role: role(author), emotes, ..message }))
        }
        "superChatEvent" => tip(&snippet["superChatDetails"], money(&snippet["superChatDetails"])),
        "superStickerEvent" => tip(&Value::Null, money(&snippet["superStickerDetails"])),
        // Its id repeats as a combo grows, so it is thanked once.
        "giftEvent" => {
            let jewels = number(&snippet["giftDetails"]["jewelsAmount"]);
            tip(
                &Value::Null,
                jewels.map(|count| Money {
                    hundredths: count.saturating_mul(100),
                    currency: "jewels".to_owned(),
                }),
            )
        }
        "newSponsorEvent" => {
            alert(AlertKind::Sub, &Value::Null, Supporter { months: 1, ..Supporter::default() })
        }
        "memberMilestoneChatEvent" => {
            let details = &snippet["memberMilestoneChatDetails"];
            alert(
                AlertKind::Sub,
                details,
                Supporter { months: count(&details["memberMonth"]), ..Supporter::default() },
            )
        }
        // Each recipient gets an item too, and only the giver is thanked.
        "membershipGiftingEvent" => {
            let count = count(&snippet["membershipGiftingDetails"]["giftMembershipsCount"]);
            alert(AlertKind::Gift, &Value::Null, Supporter { count, ..Supporter::default() })
        }
        // The author of this one is the moderator.
        "userBannedEvent" => {
            let banned = ours(&snippet["userBannedDetails"]["bannedUserDetails"]["channelId"])?;
            Some(Inbound::Moderation(Moderation::Viewer(ViewerId(banned))))
        }
        "tombstone" => Some(Inbound::Moderation(Moderation::Message(id))),
        "messageDeletedEvent" => {
            let deleted = ours(&snippet["messageDeletedDetails"]["deletedMessageId"])?;
            Some(Inbound::Moderation(Moderation::Message(MessageId(deleted))))
        }
        _ => None,
    }
}

/// YouTube writes its own emoji as `:face-blue-smiling:`.
fn emote_pattern() -> &'static regex::Regex {
    pattern!(r"(?::[A-Za-z_][\w-]+:)+")
}

fn role(author: &Value) -> Role {
    let roles = [
        ("isChatOwner", Role::Broadcaster),
        ("isChatModerator", Role::Moderator),
        ("isChatSponsor", Role::Subscriber),
    ];
    roles.into_iter().find(|(flag, _)| author[flag] == true).map_or(Role::Viewer, |(_, role)| role)
}

/// Google sends 64-bit numbers as strings.
fn number(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

fn money(details: &Value) -> Option<Money> {
    let currency = details["currency"].as_str().filter(|code| pattern!("^[A-Z]{3}$").is_match(code))?;
    Some(Money {
        hundredths: number(&details["amountMicros"])? / MICROS_IN_A_HUNDREDTH,
        currency: currency.to_owned(),
    })
}
