//! One thank-you that has not aired: what merges into it, when it is due, and how it ranks.

use std::time::Duration;

use crate::domain::{Alert, AlertKind, Moderation, Moment, Money, Thanks};

const MAX_NAMES: usize = 3;
/// A burst of this many follows is a wave, and is taken for bots.
const WAVE: usize = 12;
/// A follow gains one rank for each such wait, so that other alerts cannot starve it.
const PROMOTION: Duration = Duration::from_secs(30);
const RAID_RANK: u64 = 3;

#[derive(Clone, Debug)]
pub struct Waiting {
    pub thanks: Thanks,
    first: Moment,
    last: Moment,
    /// The most follows that came in one burst, and the length of the latest burst.
    longest_burst: usize,
    burst: usize,
    /// The model's version was cut off on the air, so the retry uses a template.
    pub from_template: bool,
}

impl Waiting {
    pub fn new(now: Moment, thanks: Thanks) -> Self {
        let burst = thanks.people;
        Self { thanks, first: now, last: now, longest_burst: burst, burst, from_template: false }
    }

    pub fn of(now: Moment, alert: Alert) -> Self {
        let Alert { kind, by, reward, at, .. } = alert;
        let (total, amount) = (by.count.into(), by.amount.clone());
        Self::new(
            now,
            Thanks {
                kind,
                reward,
                named: Vec::from_iter(by.viewer.is_some().then_some(by)),
                people: 1,
                total,
                amount,
                at,
            },
        )
    }

    pub fn goes_with(&self, other: &Self) -> bool {
        (self.thanks.kind, &self.thanks.reward) == (other.thanks.kind, &other.thanks.reward)
    }

    /// Whether merging `later` would lose something: a tip's own amount, the supporters' platform, or a redemption's
    /// message, which a viewer paid points to have answered.
    pub fn would_crowd_out(&self, later: &Self) -> bool {
        let mine = &self.thanks.named;
        let theirs = &later.thanks.named;
        let again = theirs.iter().any(|new| mine.iter().any(|known| known.viewer == new.viewer));
        match self.thanks.kind {
            AlertKind::Tip => true,
            AlertKind::Redeem => {
                theirs.iter().any(|one| !one.text.is_empty())
                    && (again || mine.len() + theirs.len() > MAX_NAMES)
            }
            AlertKind::Sub | AlertKind::Gift => self
                .thanks
                .platform()
                .zip(later.thanks.platform())
                .is_some_and(|(mine, theirs)| mine != theirs),
            _ => false,
        }
    }

    pub fn merge(&mut self, later: Self) {
        self.burst =
            later.burst + if later.first.since(self.last) < self.gathering().0 { self.burst } else { 0 };
        self.longest_burst = self.longest_burst.max(later.longest_burst).max(self.burst);
        self.last = self.last.max(later.last);
        let thanks = &mut self.thanks;
        thanks.people += later.thanks.people;
        thanks.total += later.thanks.total;
        thanks.amount = sum(thanks.amount.take(), later.thanks.amount);
        thanks.at = thanks.at.max(later.thanks.at);
        for new in later.thanks.named {
            match thanks.named.iter_mut().find(|known| known.viewer == new.viewer) {
                Some(known) => {
                    thanks.people -= 1;
                    known.count = known.count.saturating_add(new.count);
                    known.amount = sum(known.amount.take(), new.amount);
                    known.months = known.months.max(new.months);
                    if !new.text.is_empty() {
                        known.text = new.text;
                    }
                }
                None => thanks.named.push(new),
            }
        }
        // Only a few are named: those who gave most, then those who wrote something, then the earliest.
        thanks.named.sort_by_key(|one| std::cmp::Reverse((one.count, !one.text.is_empty(), one.months)));
        thanks.named.truncate(MAX_NAMES);
        if self.is_wave() {
            self.thanks.named.clear();
        }
    }

    pub fn is_wave(&self) -> bool {
        self.thanks.kind == AlertKind::Follow && self.longest_burst >= WAVE
    }

    /// How long to wait for more alerts of this kind: after the latest one, and at most after the first.
    fn gathering(&self) -> (Duration, Duration) {
        let (calm_ms, longest_ms) = match self.thanks.kind {
            AlertKind::Raid => (0, 0),
            AlertKind::Follow if self.is_wave() => (3000, 30_000),
            AlertKind::Follow => (1200, 6000),
            _ => (250, 1000),
        };
        (Duration::from_millis(calm_ms), Duration::from_millis(longest_ms))
    }

    pub fn due(&self) -> Moment {
        let (calm, longest) = self.gathering();
        (self.last + calm).min(self.first + longest)
    }

    /// The greatest goes first.
    pub fn precedence(&self, now: Moment) -> impl Ord + use<> {
        let waited = now.since(self.first).as_secs() / PROMOTION.as_secs();
        let rank = match self.thanks.kind {
            AlertKind::Raid => RAID_RANK,
            AlertKind::Follow => (1 + waited).min(RAID_RANK - 1),
            _ => RAID_RANK - 1,
        };
        (rank, std::cmp::Reverse(self.first))
    }

    /// Clears deleted text, and drops the name of a banned viewer. The thank-you itself is still said.
    pub fn moderate(&mut self, moderation: &Moderation) {
        self.thanks.named.retain_mut(|supporter| {
            let covered = supporter
                .viewer
                .as_ref()
                .is_some_and(|viewer| moderation.covers(&viewer.alert_message(), &viewer.id));
            if covered {
                supporter.text.clear();
            }
            !(covered && matches!(moderation, Moderation::Viewer(_)))
        });
    }
}

fn sum(one: Option<Money>, other: Option<Money>) -> Option<Money> {
    one?.plus(&other?)
}
