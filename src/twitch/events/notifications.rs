//! Reads EventSub's notifications field by field, so that one unknown value does not lose the whole frame.

use std::time::Duration;

use serde_json::Value;

use crate::domain::{Alert, AlertKind, ChatMessage, MessageId, Source, StreamNews, Supporter};
use crate::twitch::client::{number, text};
use crate::twitch::{Inbound, stream, viewer};

/// A generous cap: Twitch's longest ad break is three minutes.
const MAX_AD_BREAK_S: u32 = 600;

/// Returns `None` for a notification that is of no interest.
pub fn read(frame: &Value, channel_id: &str) -> Option<Inbound> {
    let metadata = &frame["metadata"];
    let event = &frame["payload"]["event"];
    let person = |prefix: &str| {
        if event["is_anonymous"] == true {
            return None;
        }
        let field = |name: &str| event[format!("{prefix}user_{name}")].as_str();
        viewer(field("id"), field("login"), field("name"))
    };
    let alert = |kind, by| {
        let id = MessageId(
            metadata["message_id"].as_str().map_or_else(|| fastrand::u64(..).to_string(), str::to_owned),
        );
        let reward = text(&event["reward"]["title"], 60);
        let at = jiff::Timestamp::now().as_second();
        let news = Inbound::Alert(Alert { id, source: Source::Events, kind, by, reward, at });
        Some(if event.is_object() { news } else { Inbound::Malformed })
    };
    let message_text = |words: &Value| text(words, ChatMessage::MAX_CHARS);
    let count = |field: &str| number(&event[field]).unwrap_or(1);
    let supporter = Supporter { viewer: person(""), count: 1, ..Supporter::default() };
    let news = |news| {
        event["broadcaster_user_id"]
            .as_str()
            .is_none_or(|id| id == channel_id)
            .then_some(Inbound::Stream(news))
    };
    match metadata["subscription_type"].as_str().or(frame["payload"]["subscription"]["type"].as_str())? {
        "channel.follow" => alert(AlertKind::Follow, supporter),
        // The giver is thanked, once, on the gift's own event.
        "channel.subscribe" if event["is_gift"] == true => None,
        "channel.subscribe" => alert(AlertKind::Sub, Supporter { months: 1, ..supporter }),
        "channel.subscription.message" => alert(
            AlertKind::Sub,
            Supporter {
                months: count("cumulative_months"),
                text: message_text(&event["message"]["text"]),
                ..supporter
            },
        ),
        "channel.subscription.gift" => {
            alert(AlertKind::Gift, Supporter { count: count("total"), ..supporter })
        }
        "channel.cheer" => alert(
            AlertKind::Cheer,
            Supporter { count: count("bits"), text: message_text(&event["message"]), ..supporter },
        ),
        "channel.raid" => alert(
            AlertKind::Raid,
            Supporter { viewer: person("from_broadcaster_"), count: count("viewers"), ..supporter },
        ),
        "channel.channel_points_custom_reward_redemption.add" => {
            alert(AlertKind::Redeem, Supporter { text: message_text(&event["user_input"]), ..supporter })
        }
        "stream.online" => news(stream::online_since(&event["started_at"])),
        "stream.offline" => news(StreamNews::Offline),
        "channel.update" => news(stream::described(&event["title"], &event["category_name"])),
        "channel.ad_break.begin" => {
            let length = number(&event["duration_seconds"]).unwrap_or(30).min(MAX_AD_BREAK_S);
            news(StreamNews::AdBreak(Duration::from_secs(length.into())))
        }
        _ => None,
    }
}
