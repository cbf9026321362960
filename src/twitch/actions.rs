//! What the host does on Twitch, within its rate limits. What cannot be done soon is dropped.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use http::Method;
use serde_json::json;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use super::client::text;
use super::helix::Helix;
use super::{Inbound, InboundSender};
use crate::config::ActionSettings;
use crate::domain::text::one_line;
use crate::domain::{ChatMessage, Event, Part, PlatformAction};
use crate::script::Cleared;
use crate::support::lock;

/// How many actions of each kind may wait. Any more would come too late to mean anything.
const QUEUE: usize = 3;
/// Twitch allows twenty messages in thirty seconds. This leaves a margin.
const REPLY_GAP: Duration = Duration::from_millis(1600);
const SAME_REPLY_GAP: Duration = Duration::from_secs(31);
const SHOUTOUT_GAP: Duration = Duration::from_secs(122);
const SAME_SHOUTOUT_GAP: Duration = Duration::from_secs(3610);
const MARKER_GAP: Duration = Duration::from_secs(1);
const TITLE_GAP: Duration = Duration::from_secs(1);
const MAX_MARKER_CHARS: usize = 140;
/// A clip that is not listed after this long has failed.
const CLIP_TIMEOUT: Duration = Duration::from_secs(60);
const CLIP_POLL: Duration = Duration::from_millis(1500);

/// Recent reply texts or shoutout targets, kept so that they are not repeated too soon.
#[derive(Debug, Default)]
pub struct Recent(Mutex<VecDeque<(Instant, String)>>);

impl Recent {
    /// Records `what`. Returns false, and records nothing, if it was already recorded within `span`.
    fn admit(&self, what: &str, span: Duration) -> bool {
        let mut recent = lock(&self.0);
        recent.retain(|(at, _)| at.elapsed() < span);
        let new = recent.iter().all(|(_, known)| known != what);
        if new {
            recent.push_back((Instant::now(), what.to_owned()));
        }
        new
    }

    /// Whether `text` is one of our own replies coming back through chat, where Twitch puts the name of the
    /// viewer being answered in front of it.
    pub fn is_echoed_by(&self, text: &str) -> bool {
        lock(&self.0).iter().any(|(_, sent)| text.ends_with(sent))
    }
}

pub struct Actions<'a> {
    pub allowed: &'a ActionSettings,
    pub helix: &'a Helix,
    pub channel_id: &'a str,
    pub replies: &'a Recent,
    pub inbound: &'a InboundSender,
}

impl Actions<'_> {
    /// Each kind of action has its own queue, so the two-minute wait after a shoutout delays no reply.
    pub async fn run(&self, actions: &mut mpsc::Receiver<Cleared<PlatformAction>>) {
        let [replies, shoutouts, markers, clips, titles] = [(); 5].map(|()| mpsc::channel(QUEUE));
        let dispatch = async {
            while let Some(action) = actions.recv().await {
                let (allowed, queue) = match *action {
                    PlatformAction::Reply { .. } => (self.allowed.reply, &replies.0),
                    PlatformAction::Shoutout(_) => (self.allowed.shoutout, &shoutouts.0),
                    PlatformAction::Marker(_) => (self.allowed.marker, &markers.0),
                    PlatformAction::Clip => (self.allowed.clip, &clips.0),
                    PlatformAction::Title(_) => (true, &titles.0),
                };
                if allowed {
                    let _full = queue.try_send(action);
                }
            }
        };
        tokio::join!(
            dispatch,
            self.run_queue("reply", replies.1, REPLY_GAP),
            self.run_queue("shoutout", shoutouts.1, SHOUTOUT_GAP),
            self.run_queue("marker", markers.1, MARKER_GAP),
            self.run_queue("clip", clips.1, Duration::ZERO),
            self.run_queue("title", titles.1, TITLE_GAP),
        );
    }

    async fn run_queue(
        &self,
        name: &'static str,
        mut actions: mpsc::Receiver<Cleared<PlatformAction>>,
        gap: Duration,
    ) {
        let recent = Recent::default();
        while let Some(action) = actions.recv().await {
            let event = match self.perform(&action, &recent).await {
                Ok(Some(detail)) => Event::Action { name, detail },
                Ok(None) => continue,
                Err(error) => Event::fault(Part::Twitch, format!("no {name}: {error:#}")),
            };
            let _closing = self.inbound.send(Inbound::Record(event)).await;
            sleep(gap).await;
        }
    }

    /// Returns a description of what was done, or `None` if Twitch's rules say that it is too soon.
    async fn perform(&self, action: &PlatformAction, recent: &Recent) -> Result<Option<String>> {
        let helix = self.helix;
        let channel = self.channel_id;
        let user = helix.account.grant().await?.user_id;
        let (reply, detail) = match action {
            PlatformAction::Reply { to, text } => {
                // We write as the channel's owner, so a leading mark such as `!` would command its bots.
                let text = one_line(
                    text.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '@'),
                    ChatMessage::MAX_CHARS,
                );
                if !self.replies.admit(&text, SAME_REPLY_GAP) {
                    return Ok(None);
                }
                let body = json!({ "broadcaster_id": channel, "sender_id": user, "message": text, "reply_parent_message_id": to.0 });
                (
                    helix.call(Method::POST, "chat/messages", &[], Some(body)).await?,
                    "written in chat".to_owned(),
                )
            }
            PlatformAction::Shoutout(raider) if !recent.admit(&raider.0, SAME_SHOUTOUT_GAP) => {
                return Ok(None);
            }
            PlatformAction::Shoutout(raider) => {
                let query = [
                    ("from_broadcaster_id", channel),
                    ("to_broadcaster_id", &raider.0),
                    ("moderator_id", &user),
                ];
                (helix.call(Method::POST, "chat/shoutouts", &query, None).await?, "to the raider".to_owned())
            }
            PlatformAction::Marker(description) => {
                let description = one_line(description, MAX_MARKER_CHARS);
                let body = json!({ "user_id": channel, "description": description });
                (helix.call(Method::POST, "streams/markers", &[], Some(body)).await?, description)
            }
            PlatformAction::Title(title) => {
                let body = json!({ "title": title });
                (
                    helix.call(Method::PATCH, "channels", &[("broadcaster_id", channel)], Some(body)).await?,
                    title.clone(),
                )
            }
            PlatformAction::Clip => (
                helix.call(Method::POST, "clips", &[("broadcaster_id", channel)], None).await?,
                String::new(),
            ),
        };
        let item = &reply.json["data"][0];
        match reply.status {
            401 | 403 => bail!(
                "Twitch answered {}; run `antenne login` again, now that this action is enabled",
                reply.error_text()
            ),
            _ if !reply.is_ok() => bail!("Twitch answered {}", reply.error_text()),
            _ if item["is_sent"] == false => {
                bail!("Twitch dropped it ({})", text(&item["drop_reason"]["message"], 200))
            }
            _ if *action == PlatformAction::Clip => self.await_clip(&text(&item["id"], 200)).await.map(Some),
            _ => Ok(Some(detail)),
        }
    }

    /// Waits until Twitch lists the clip, and returns its URL.
    async fn await_clip(&self, id: &str) -> Result<String> {
        let started = Instant::now();
        loop {
            sleep(CLIP_POLL).await;
            let clip = self.helix.first("clips", &[("id", id)]).await?;
            if clip.is_object() {
                return Ok(text(&clip["url"], 200));
            }
            ensure!(started.elapsed() < CLIP_TIMEOUT, "Twitch did not finish it");
        }
    }
}
