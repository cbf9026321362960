//! The EventSub topics that antenne subscribes to, and the scope that each needs.

use anyhow::Result;
use http::Method;
use serde_json::json;
use twitch_oauth2::Scope;

use crate::config::AlertSettings;
use crate::twitch::client::Reply;
use crate::twitch::helix::Helix;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Follow,
    Sub,
    Resub,
    Gift,
    Cheer,
    Raid,
    Redeem,
    Online,
    Offline,
    Update,
    AdBreak,
}

impl Topic {
    pub fn wanted(alerts: &AlertSettings) -> Vec<Self> {
        let optional = [
            (alerts.raid, Self::Raid),
            (alerts.follow, Self::Follow),
            (alerts.sub, Self::Sub),
            (alerts.sub, Self::Resub),
            (alerts.gift, Self::Gift),
            (alerts.cheer, Self::Cheer),
            (alerts.redeem && !alerts.rewards.is_empty(), Self::Redeem),
        ];
        let optional = optional.into_iter().filter(|(on, _)| *on).map(|(_, topic)| topic);
        optional.chain([Self::Online, Self::Offline, Self::Update, Self::AdBreak]).collect()
    }

    /// The scope that this topic needs, and its purpose in words for the operator.
    pub fn scope(self) -> Option<(Scope, &'static str)> {
        Some(match self {
            Self::Follow => (Scope::ModeratorReadFollowers, "follows"),
            Self::Sub | Self::Resub | Self::Gift => (Scope::ChannelReadSubscriptions, "subs and gifts"),
            Self::Cheer => (Scope::BitsRead, "cheers"),
            Self::Redeem => (Scope::ChannelReadRedemptions, "rewards"),
            Self::AdBreak => (Scope::ChannelReadAds, "ad breaks"),
            Self::Raid | Self::Online | Self::Offline | Self::Update => return None,
        })
    }

    /// Returns Twitch's name for the topic, and its reply to the request.
    pub async fn subscribe(
        self,
        helix: &Helix,
        channel: &str,
        user: &str,
        session: &str,
    ) -> (&'static str, Result<Reply>) {
        let (name, version) = match self {
            Self::Follow => ("channel.follow", "2"),
            Self::Sub => ("channel.subscribe", "1"),
            Self::Resub => ("channel.subscription.message", "1"),
            Self::Gift => ("channel.subscription.gift", "1"),
            Self::Cheer => ("channel.cheer", "1"),
            Self::Raid => ("channel.raid", "1"),
            Self::Redeem => ("channel.channel_points_custom_reward_redemption.add", "1"),
            Self::Online => ("stream.online", "1"),
            Self::Offline => ("stream.offline", "1"),
            Self::Update => ("channel.update", "2"),
            Self::AdBreak => ("channel.ad_break.begin", "1"),
        };
        let condition = match self {
            Self::Follow => json!({ "broadcaster_user_id": channel, "moderator_user_id": user }),
            Self::Raid => json!({ "to_broadcaster_user_id": channel }),
            _ => json!({ "broadcaster_user_id": channel }),
        };
        let transport = json!({ "method": "websocket", "session_id": session });
        let body =
            json!({ "type": name, "version": version, "condition": condition, "transport": transport });
        (name, helix.call(Method::POST, "eventsub/subscriptions", &[], Some(body)).await)
    }
}
