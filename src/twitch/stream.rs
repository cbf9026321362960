//! The stream's title, category, uptime and audience.

use std::time::Duration;

use anyhow::Result;
use jiff::Timestamp;
use serde_json::Value;

use super::client::text;
use super::helix::Helix;
use crate::domain::StreamNews;

pub fn described(title: &Value, category: &Value) -> StreamNews {
    StreamNews::Described { title: text(title, 140), category: text(category, 80) }
}

pub fn online_since(started_at: &Value) -> StreamNews {
    let started = started_at.as_str().and_then(|time| time.parse::<Timestamp>().ok());
    let seconds = started.map_or(0, |started| Timestamp::now().as_second() - started.as_second());
    StreamNews::Online { uptime: Duration::from_secs(seconds.max(0) as u64) }
}

async fn channel(helix: &Helix, id: &str) -> Result<Value> {
    helix.first("channels", &[("broadcaster_id", id)]).await
}

/// A raider's stream has just ended, but their channel still shows its category.
pub async fn category(helix: &Helix, id: &str) -> Result<String> {
    Ok(text(&channel(helix, id).await?["game_name"], 80))
}

/// Fetches the title and category, and whether the stream is online.
pub async fn status(helix: &Helix, id: &str) -> Result<Vec<StreamNews>> {
    let stream = helix.first("streams", &[("user_id", id)]).await?;
    if stream.is_object() {
        let news = [described(&stream["title"], &stream["game_name"]), online_since(&stream["started_at"])];
        let viewers = stream["viewer_count"].as_u64().and_then(|count| count.try_into().ok());
        return Ok(news.into_iter().chain(viewers.map(StreamNews::Viewers)).collect());
    }
    let about =
        channel(helix, id).await.ok().map(|channel| described(&channel["title"], &channel["game_name"]));
    Ok(about.into_iter().chain([StreamNews::Offline]).collect())
}
