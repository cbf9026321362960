//! Removes duplicate alerts: each event counts once, however many times and on whichever feed Twitch reports it.

use std::collections::VecDeque;
use std::time::Duration;

use crate::domain::{Alert, AlertKind, MessageId, Moment, Source};

/// The most entries in each list below. Past this, the oldest is dropped.
const REMEMBERED: usize = 2048;
/// How far apart two reports of one event may come.
const ECHO: Duration = Duration::from_secs(60);
/// How long a lone gifted sub waits to see whether a larger gift includes it.
const GIFT_WAIT: Duration = Duration::from_millis(1500);

/// A report that was already counted, kept to recognise its duplicates.
#[derive(Debug)]
struct Told {
    at: Moment,
    from_events: bool,
    kind: AlertKind,
    login: Option<String>,
    count: u32,
}

#[derive(Debug, Default)]
pub struct Intake {
    ids: VecDeque<MessageId>,
    unpaired: VecDeque<Told>,
    /// Large gifts, with how many of their single subs are still to be reported.
    large_gifts: VecDeque<Told>,
    lone_gifts: VecDeque<Alert>,
    last_lone_gift: Moment,
}

pub(super) fn remember<T>(list: &mut VecDeque<T>, item: T) {
    list.push_back(item);
    if list.len() > REMEMBERED {
        list.pop_front();
    }
}

/// Another program may relay what Twitch has reported itself, under `twitch:NAME`.
fn login(alert: &Alert) -> Option<String> {
    alert.by.viewer.as_ref().map(|viewer| viewer.login.trim_start_matches("twitch:").to_owned())
}

fn told(now: Moment, alert: &Alert) -> Told {
    Told {
        at: now,
        from_events: alert.source == Source::Events,
        kind: alert.kind,
        login: login(alert),
        count: alert.by.count,
    }
}

impl Intake {
    /// Returns the alert, unless it is a duplicate or a lone gift that must wait for `release`.
    pub fn admit(&mut self, now: Moment, alert: Alert) -> Option<Alert> {
        if alert.source == Source::Trial {
            return Some(alert);
        }
        if self.ids.contains(&alert.id) {
            return None;
        }
        remember(&mut self.ids, alert.id.clone());
        if alert.source == Source::ChatLoneGift {
            remember(&mut self.lone_gifts, alert);
            self.last_lone_gift = now;
            return None;
        }
        let alert = self.pair(now, alert)?;
        if alert.kind == AlertKind::Gift {
            remember(&mut self.large_gifts, told(now, &alert));
        }
        Some(alert)
    }

    pub fn deadline(&self) -> Option<Moment> {
        (!self.lone_gifts.is_empty()).then(|| self.last_lone_gift + GIFT_WAIT)
    }

    /// Returns the waiting lone gifts that turned out not to be part of a larger gift.
    pub fn release(&mut self, now: Moment) -> Vec<Alert> {
        let mut fresh = Vec::new();
        for gift in std::mem::take(&mut self.lone_gifts) {
            let includes = |large: &&mut Told| {
                large.count > 0 && large.login == login(&gift) && now.since(large.at) <= ECHO
            };
            match self.large_gifts.iter_mut().find(includes) {
                Some(large) => large.count -= 1,
                None => fresh.extend(self.pair(now, gift)),
            }
        }
        fresh
    }

    /// Drops an alert that the other feed has already reported. Both feeds are read, in case one is down.
    fn pair(&mut self, now: Moment, alert: Alert) -> Option<Alert> {
        if matches!(alert.kind, AlertKind::Follow | AlertKind::Redeem | AlertKind::Tip) {
            return Some(alert);
        }
        let new = told(now, &alert);
        // The feeds may count a raid's viewers differently.
        let same = |old: &Told| {
            (old.kind, &old.login, old.from_events) == (new.kind, &new.login, !new.from_events)
                && (old.count == new.count || new.kind == AlertKind::Raid)
                && now.since(old.at) <= ECHO
        };
        // Nobody subscribes twice in a minute, and EventSub alone tells of a first sub twice.
        let is_same_sub =
            |old: &Told| (old.kind, &old.login) == (new.kind, &new.login) && now.since(old.at) <= ECHO;
        if new.kind == AlertKind::Sub && new.login.is_some() && self.unpaired.iter().any(is_same_sub) {
            return None;
        }
        if let Some(at) = self.unpaired.iter().position(same) {
            self.unpaired.remove(at);
            return None;
        }
        remember(&mut self.unpaired, new);
        Some(alert)
    }
}
