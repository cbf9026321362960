//! Finds the live chat and reads it, one call at a time. It is told the time, so a test can run a whole show.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::Value;

use super::api::{Call, Failure};
use super::quota::{CHAT_UNITS, Ledger};
use super::{YoutubeStatus, items};
use crate::config::YoutubeSettings;
use crate::domain::{Inbound, Part};
use crate::support::backoff::Backoff;

/// The wait between two looks for a live video is a twentieth of the time spent looking, within these bounds.
const LOOK_AGAIN: (Duration, Duration) = (Duration::from_secs(10), Duration::from_secs(180));
const BETWEEN_SEARCHES: Duration = Duration::from_secs(20 * 60);
const LIVELY_FOR: Duration = Duration::from_secs(60);
const SHORTEST_WAIT: Duration = Duration::from_secs(1);
/// When reading has failed for this long, what was written meanwhile is too old to answer.
const LONGEST_CATCH_UP: Duration = Duration::from_secs(300);
/// Google's count can be reset, or raised, before ours says so.
const LONGEST_QUOTA_WAIT: Duration = Duration::from_secs(1800);

#[derive(Clone, Debug)]
enum Step {
    Channel,
    Uploads,
    Search,
    Videos(Vec<String>),
    /// With no token, the next page is the chat's history.
    Chat {
        video: String,
        chat: String,
        token: Option<String>,
    },
}

/// What a call has brought, and how long to wait before the next.
pub struct Progress {
    pub news: Vec<Inbound>,
    pub wait: Duration,
}

pub struct Reader {
    settings: YoutubeSettings,
    ledger: Ledger,
    step: Step,
    /// The channel's id, and its playlist of uploads.
    channel: Option<(String, String)>,
    /// `youtube.video` is not live, so this look goes on to `youtube.channel`.
    tries_the_channel: bool,
    looking_since: Option<Timestamp>,
    last_search: Option<Timestamp>,
    last_message: Option<Timestamp>,
    failing_since: Option<Timestamp>,
    backoff: Backoff,
    /// The shortest wait that YouTube allows, if the last call read the chat.
    pub(super) asked_wait: Option<Duration>,
}

impl Reader {
    pub fn new(settings: YoutubeSettings, ledger: Ledger) -> Self {
        Self {
            step: settings.video.clone().map_or(Step::Channel, |video| Step::Videos(vec![video])),
            tries_the_channel: settings.video.is_none(),
            settings,
            ledger,
            channel: None,
            looking_since: None,
            last_search: None,
            last_message: None,
            failing_since: None,
            asked_wait: None,
            backoff: Backoff::new(Duration::from_secs(3), Duration::from_secs(120)),
        }
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub fn status(&self, now: Timestamp, wait: Duration) -> YoutubeStatus {
        YoutubeStatus {
            video: if let Step::Chat { video, .. } = &self.step { Some(video.clone()) } else { None },
            quota_left: self.ledger.left(&self.settings, now),
            quota: self.settings.daily_quota,
            every_s: wait.as_secs_f64().round(),
        }
    }

    /// Counts the call against the quota. If there is none left for it, the error says how long to wait.
    pub fn next_call(&mut self, now: Timestamp) -> Result<Call, Progress> {
        self.asked_wait = None;
        if self.ledger.left(&self.settings, now) < self.units() {
            return Err(self.on_failure(now, Failure::QuotaSpent));
        }
        self.ledger.spend(self.units(), now);
        let (id, uploads) = self.channel.clone().unwrap_or_default();
        let call = |path, fixed: &[(&'static str, &str)], own: Vec<(&'static str, String)>| Call {
            path,
            query: fixed.iter().map(|(key, value)| (*key, (*value).to_owned())).chain(own).collect(),
        };
        Ok(match &mut self.step {
            Step::Channel => {
                let channel = self.settings.channel.clone().unwrap_or_default();
                let key = if channel.starts_with('@') { "forHandle" } else { "id" };
                call("channels", &[("part", "contentDetails")], vec![(key, channel)])
            }
            Step::Uploads => call(
                "playlistItems",
                &[("part", "contentDetails"), ("maxResults", "20")],
                vec![("playlistId", uploads)],
            ),
            Step::Search => call(
                "search",
                &[("part", "id"), ("eventType", "live"), ("type", "video")],
                vec![("channelId", id)],
            ),
            Step::Videos(ids) => {
                call("videos", &[("part", "liveStreamingDetails")], vec![("id", ids.join(","))])
            }
            Step::Chat { chat, token, .. } => {
                token.take_if(|_| {
                    self.failing_since.is_some_and(|since| elapsed(since, now) > LONGEST_CATCH_UP)
                });
                let own = [("liveChatId", chat.clone())]
                    .into_iter()
                    .chain(token.clone().map(|token| ("pageToken", token)));
                call(
                    "liveChat/messages",
                    &[("part", "id,snippet,authorDetails"), ("maxResults", "2000")],
                    own.collect(),
                )
            }
        })
    }

    pub fn on_answer(&mut self, now: Timestamp, answer: Result<Value, Failure>) -> Progress {
        let answer = match (answer, &self.step) {
            (Ok(answer), _) => answer,
            // A channel with no uploads has no playlist, and searches can run out by themselves.
            (Err(Failure::NotFound), Step::Uploads) | (Err(Failure::QuotaSpent), Step::Search) => Value::Null,
            (Err(failure), _) => return self.on_failure(now, failure),
        };
        self.failing_since = None;
        self.backoff.reset();
        let items = answer["items"].as_array().map(Vec::as_slice).unwrap_or_default();
        let texts = |pointer| {
            Vec::from_iter(items.iter().filter_map(|item| Some(item.pointer(pointer)?.as_str()?.to_owned())))
        };
        let next = match &self.step {
            Step::Chat { .. } => return self.on_page(now, &answer, items),
            Step::Channel => {
                let Some(id) = texts("/id").pop() else {
                    return self.look_again(
                        now,
                        Some("YouTube has no such channel; write youtube.channel as @handle"),
                    );
                };
                self.channel = Some((id, texts("/contentDetails/relatedPlaylists/uploads").concat()));
                Some(Step::Uploads)
            }
            Step::Uploads => {
                Some(texts("/contentDetails/videoId")).filter(|ids| !ids.is_empty()).map(Step::Videos)
            }
            Step::Search => Some(texts("/id/videoId")).filter(|ids| !ids.is_empty()).map(Step::Videos),
            Step::Videos(_) if items.is_empty() && self.settings.channel.is_none() => {
                return self.look_again(
                    now,
                    Some("YouTube has no such video, or it is private; check youtube.video"),
                );
            }
            Step::Videos(_) => chat_among(items, self.tries_the_channel),
        };
        match next.or_else(|| self.other_way(now)) {
            Some(step) => {
                self.step = step;
                Progress { news: Vec::new(), wait: Duration::ZERO }
            }
            None => self.look_again(now, None),
        }
    }

    fn units(&self) -> u32 {
        match self.step {
            Step::Chat { .. } => CHAT_UNITS,
            Step::Search => 0,
            _ => 1,
        }
    }

    /// The next way to find a live video, in this look. A search is the last, since there are few of them in a day.
    fn other_way(&mut self, now: Timestamp) -> Option<Step> {
        self.settings.channel.as_ref()?;
        if !std::mem::replace(&mut self.tries_the_channel, true) {
            return Some(self.first_step_on_the_channel());
        }
        let is_due = self.last_search.is_none_or(|last| elapsed(last, now) >= BETWEEN_SEARCHES);
        (is_due && self.ledger.take_search(now)).then(|| {
            self.last_search = Some(now);
            Step::Search
        })
    }

    fn first_step_on_the_channel(&self) -> Step {
        if self.channel.is_some() { Step::Uploads } else { Step::Channel }
    }

    fn look_again(&mut self, now: Timestamp, mistake: Option<&str>) -> Progress {
        self.tries_the_channel = self.settings.video.is_none();
        self.step = self
            .settings
            .video
            .clone()
            .map_or(self.first_step_on_the_channel(), |video| Step::Videos(vec![video]));
        let looked_for = elapsed(*self.looking_since.get_or_insert(now), now);
        let news = mistake
            .map_or(Inbound::Recovered(Part::Youtube), |why| Inbound::Fault(Part::Youtube, why.to_owned()));
        Progress { news: vec![news], wait: (looked_for / 20).clamp(LOOK_AGAIN.0, LOOK_AGAIN.1) }
    }

    fn on_page(&mut self, now: Timestamp, page: &Value, items: &[Value]) -> Progress {
        let Step::Chat { token, .. } = &mut self.step else { return self.look_again(now, None) };
        let is_history = token.is_none();
        *token = page["nextPageToken"].as_str().map(str::to_owned).or(token.take());
        let mut news = vec![if is_history {
            Inbound::Connected(Part::Youtube)
        } else {
            Inbound::Recovered(Part::Youtube)
        }];
        // History is not answered, but a tip or a ban from while the host had lost the chat still counts.
        let last_read = self.ledger.last_read(now);
        news.extend(items.iter().filter_map(|item| {
            let published =
                item["snippet"]["publishedAt"].as_str().and_then(|at| at.parse::<Timestamp>().ok());
            let was_missed = last_read.zip(published).is_some_and(|(last, at)| at.as_second() > last);
            items::read(item, now.as_second())
                .filter(|one| !is_history || (was_missed && !matches!(one, Inbound::Chat(_))))
        }));
        if page["offlineAt"].is_string() {
            return Progress { news: news.split_off(1), ..self.look_again(now, None) };
        }
        if is_history || !items.is_empty() {
            self.last_message = Some(now);
        }
        self.looking_since = None;
        let is_lively = self.last_message.is_some_and(|last| elapsed(last, now) < LIVELY_FOR);
        let asked = Duration::from_millis(page["pollingIntervalMillis"].as_u64().unwrap_or(0))
            .clamp(SHORTEST_WAIT, LONGEST_QUOTA_WAIT);
        self.asked_wait = Some(asked);
        Progress { news, wait: self.ledger.pace(&self.settings, now, is_lively, asked) }
    }

    fn on_failure(&mut self, now: Timestamp, failure: Failure) -> Progress {
        let key = &self.settings.key_env;
        let mut wait = self.backoff.next_wait();
        let why = match (failure, &mut self.step) {
            (Failure::NoChat, _) | (Failure::NotFound, Step::Chat { .. }) => return self.look_again(now, None),
            (Failure::QuotaSpent, _) => {
                wait = Ledger::until_reset(now).min(LONGEST_QUOTA_WAIT);
                "today's YouTube quota is spent, so its chat waits for midnight, Pacific time; raise youtube.hours to make it last".to_owned()
            }
            (Failure::BadPageToken, Step::Chat { token, .. }) => {
                *token = None;
                "YouTube has lost its place in the chat, so the reading starts again from now".to_owned()
            }
            (Failure::TooFast, _) => "YouTube asks antenne to slow down, and it does".to_owned(),
            (Failure::WrongKey, _) => format!("YouTube refuses the API key; put a valid one in {key} or the set-up page, and start antenne again"),
            (Failure::ApiOff, _) => "the key's project may not use YouTube; enable YouTube Data API v3 in Google's console".to_owned(),
            (Failure::Forbidden, _) => "YouTube does not let this key read that chat; make the video public, or check the key's restrictions".to_owned(),
            (Failure::NotFound | Failure::BadPageToken, _) => "YouTube does not know that call; check youtube.api_url".to_owned(),
            (Failure::Unreachable(cause), _) => {
                self.ledger.refund(self.units());
                format!("cannot reach YouTube ({cause}); antenne keeps trying")
            }
            (Failure::Other(cause), _) => format!("YouTube failed ({cause}); antenne keeps trying"),
        };
        self.failing_since.get_or_insert(now);
        Progress { news: vec![Inbound::Fault(Part::Youtube, why)], wait }
    }
}

/// A scheduled video has a chat too. On a channel, that is not the stream, until it starts.
fn chat_among(videos: &[Value], must_have_begun: bool) -> Option<Step> {
    let is_upcoming =
        |details: &Value| details["scheduledStartTime"].is_string() && details["actualStartTime"].is_null();
    videos.iter().find_map(|video| {
        let details = Some(&video["liveStreamingDetails"])
            .filter(|details| !(must_have_begun && is_upcoming(details)))?;
        let (video, chat) =
            (video["id"].as_str()?.to_owned(), details["activeLiveChatId"].as_str()?.to_owned());
        Some(Step::Chat { video, chat, token: None })
    })
}

fn elapsed(since: Timestamp, now: Timestamp) -> Duration {
    now.duration_since(since).try_into().unwrap_or_default()
}
