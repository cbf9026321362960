//! Ordinary chat: read in batches, answer after the pause, and start a topic when the room is quiet.

mod choose;
mod inbox;
mod reading;
mod topics;
mod waves;

use std::collections::VecDeque;
use std::time::Duration;

use self::inbox::{Entry, Inbox};
use self::topics::Topics;
use super::{Due, Ending, TurnSpec, View, Words};
use crate::domain::{Candidate, ChatMessage, Moderation, Moment, Rank, Role, ViewerId, WakeReason};
use crate::prompt::Task;
use crate::script::is_bait;
use crate::settings::Talkativeness;

/// Unanswered talk doubles the next silence, up to this many times.
const MAX_SILENCE_DOUBLINGS: u32 = 4;
const MIN_BACKOFF: Duration = Duration::from_millis(250);
/// With this many people chatting within `CROWD_WINDOW` of the last speech, the pause is whole.
const CROWD: usize = 8;
const CROWD_WINDOW: Duration = Duration::from_secs(60);
/// The room is busy while a crowd has written within this time.
const BUSY_WINDOW: Duration = Duration::from_secs(15);
const REMEMBERED_ANSWERS: usize = 20;
const REMEMBERED_BAITERS: usize = 200;
/// A room with no more messages waiting than this is quiet.
const QUIET_ROOM: usize = 3;
/// After a long pause, even a protected message is no longer worth an answer.
const PROTECTED_FOR: Duration = Duration::from_secs(600);

pub fn is_a_plain_question(message: &ChatMessage, view: &View) -> bool {
    Entry::read(Moment::START, 0, message.clone(), view).is_some_and(|entry| entry.is_a_plain_question(view))
}

#[derive(Clone, Debug, Default)]
pub struct ChatRules {
    /// Lower-case logins.
    pub ignored: Vec<String>,
    /// Mentioning the channel is mentioning the host.
    pub channel: Option<String>,
    pub max_offered: usize,
}

#[derive(Debug)]
pub struct ChatShow {
    inbox: Inbox,
    heard: u64,
    topics: Topics,
    /// What the turn under way took from the inbox, or from the topics.
    reading: Vec<Entry>,
    topic: Option<String>,
    /// The best question that the last batch had no room for.
    pub left_over: Option<ChatMessage>,
    /// Who was answered in each recent speech, newest first.
    answered: VecDeque<Vec<ViewerId>>,
    chatters: VecDeque<(ViewerId, Moment)>,
    /// Who has tried to give the host orders. That takes the tools from the whole turn, so each viewer gets one try.
    baiters: VecDeque<ViewerId>,
    last_activity: Moment,
    unprompted_in_a_row: u32,
    empty_turns: u32,
    last_empty: Moment,
    last_topic: Moment,
}

impl ChatShow {
    pub fn new(seed: u64) -> Self {
        Self {
            inbox: Inbox::default(),
            heard: 0,
            topics: Topics::new(seed),
            reading: Vec::new(),
            topic: None,
            left_over: None,
            answered: VecDeque::new(),
            chatters: VecDeque::new(),
            baiters: VecDeque::new(),
            last_activity: Moment::START,
            unprompted_in_a_row: 0,
            empty_turns: 0,
            last_empty: Moment::START,
            last_topic: Moment::START,
        }
    }

    fn pause_end(&self, view: &View) -> Moment {
        let Some(last_spoke) = view.last_spoke else { return Moment::START };
        let whole = view.pacing.pause;
        let shortest = view.pacing.quiet_pause.unwrap_or(whole).min(whole);
        let present = self.chatters.iter().filter(|(_, at)| last_spoke.since(*at) <= CROWD_WINDOW).count();
        last_spoke + shortest + (whole - shortest) * present.saturating_sub(1) as u32 / (CROWD as u32 - 1)
    }

    /// Turns that air nothing start no pause, so without this a busy room would call the model at every batch.
    fn backoff_end(&self, view: &View) -> Moment {
        let Some(doublings) = self.empty_turns.checked_sub(1) else { return Moment::START };
        let wait = view.pacing.batch.max(MIN_BACKOFF) * 2u32.pow(doublings.min(10));
        self.last_empty + wait.min((view.pacing.stale / 2).max(MIN_BACKOFF))
    }

    /// The turn that the inbox calls for, and the messages that it takes from there.
    fn compose(&self, now: Moment, view: &View) -> Option<(TurnSpec, Vec<Entry>)> {
        let not_before = self.pause_end(view);
        let on_air = not_before.max(now + view.lead);
        // A model too slow for any message still gets the newest: only a measured turn can show that it has sped up.
        let hopeless = view.lead + view.pacing.batch >= view.pacing.stale;
        let max_age = if hopeless {
            view.pacing.batch + MIN_BACKOFF
        } else {
            view.pacing.stale.saturating_sub(on_air.since(now))
        };
        let mut entries = self.inbox.entries();
        let waiting = entries.len();
        entries.retain(|entry| {
            now.since(entry.arrived) <= if entry.is_protected { PROTECTED_FOR.max(max_age) } else { max_age }
        });
        let answered = &self.answered;
        let blocklist = &view.speech_rules.blocklist;
        let shortlist = choose::choose(&entries, answered, blocklist, view.chat.max_offered, now);
        let waves = waves::waves(&entries, &view.speech_rules.host, blocklist);
        let mut candidates = if view.small_model {
            let is_busy = self.lively_until().is_some_and(|until| now <= until);
            let is_a_known_emote =
                |one: &&Candidate| one.people() > 1 && view.prompts.emotes_in(&one.text).next().is_some();
            let best = choose::choose_one(&entries, answered, blocklist, is_busy, &waves, now);
            Vec::from_iter(best.or_else(|| shortlist.iter().find(is_a_known_emote).cloned()))
        } else {
            shortlist.clone()
        };
        // A protected message may have waited its turn, and must not go stale for that.
        for candidate in candidates.iter_mut().filter(|candidate| candidate.role >= Role::Moderator) {
            candidate.arrived = now;
        }
        if candidates.is_empty() {
            return None;
        }
        entries.retain(|entry| {
            is_among(&candidates, entry) || (is_among(&shortlist, entry) && !entry.is_protected)
        });
        let is_direct_question =
            |entry: &&Entry| entry.asks && entry.words > 1 && !entry.to_someone_else && !is_bait(&entry.text);
        let mut spec = TurnSpec {
            candidates,
            waiting,
            waves,
            must_answer: waiting <= QUIET_ROOM && entries.iter().any(is_direct_question),
            not_before,
            ..TurnSpec::new(WakeReason::Chat, Rank::CHAT, Task::Chat, Words::Model)
        };
        spec.policy.expires = true;
        Some((spec, entries.into_iter().cloned().collect()))
    }

    fn answer_chat(&mut self, now: Moment, view: &View) -> Option<TurnSpec> {
        let composed = self.compose(now, view);
        let batch = std::mem::take(&mut self.inbox);
        let (spec, entries) = composed?;
        let mut unread = batch.entries();
        unread.retain(|entry| !entries.iter().any(|read| read.serial == entry.serial));
        self.keep_unread(unread, now, view);
        for entry in entries.iter().filter(|entry| is_bait(&entry.text)) {
            self.baiters.push_front(entry.message.viewer.id.clone());
        }
        self.baiters.truncate(REMEMBERED_BAITERS);
        self.reading = entries;
        Some(spec)
    }

    /// Protected messages go back in the inbox. Of the others, one question is kept for a lull.
    fn keep_unread(&mut self, mut unread: Vec<&Entry>, now: Moment, view: &View) {
        for entry in unread.extract_if(.., |entry| entry.is_protected) {
            if now.since(entry.arrived) <= PROTECTED_FOR && !view.speech_rules.blocklist.blocks(&entry.text) {
                self.inbox.push(entry.clone());
            }
        }
        unread.retain(|entry| {
            entry.asks && entry.stands_alone && now.since(entry.arrived) <= view.pacing.stale
        });
        unread.sort_by_key(|entry| std::cmp::Reverse(entry.clarity));
        let best = unread.into_iter().take(QUIET_ROOM).find(|entry| entry.is_a_plain_question(view));
        self.left_over = best.map(|entry| entry.message.clone());
    }

    /// The room is lively for as long as a crowd has just written.
    pub fn lively_until(&self) -> Option<Moment> {
        self.chatters.get(CROWD - 1).map(|(_, at)| *at + BUSY_WINDOW)
    }

    /// Marks a topic as used, and returns whether it was still fresh.
    pub fn take_topic(&mut self, topic: &str) -> bool {
        self.topics.mark_aired(topic.to_owned())
    }

    /// The turn under way does not use the topic that was drawn for it.
    pub fn put_topic_back(&mut self) {
        self.topic = None;
    }

    pub fn hear(&mut self, now: Moment, message: ChatMessage, view: &View) {
        self.heard += 1;
        if self.baiters.contains(&message.viewer.id) && is_bait(&message.text) {
            return;
        }
        let Some(entry) = Entry::read(now, self.heard, message, view) else {
            return;
        };
        self.last_activity = now;
        self.unprompted_in_a_row = 0;
        self.chatters.retain(|(id, _)| *id != entry.message.viewer.id);
        self.chatters.push_front((entry.message.viewer.id.clone(), now));
        self.chatters.truncate(CROWD);
        let is_read = match view.talkativeness {
            Talkativeness::Addressed => entry.mentions_host,
            Talkativeness::Quiet => entry.mentions_host || (entry.asks && !entry.to_someone_else),
            Talkativeness::Normal | Talkativeness::Partner => true,
        };
        if is_read {
            self.inbox.push(entry);
        }
    }

    /// The streamer is talking, so there is no silence to fill.
    pub fn note_activity(&mut self, now: Moment) {
        self.last_activity = now;
    }

    pub fn moderate(&mut self, moderation: &Moderation) {
        self.inbox.moderate(moderation);
        self.left_over.take_if(|message| moderation.covers(&message.id, &message.viewer.id));
        self.reading.retain(|entry| !entry.is_covered_by(moderation));
    }

    /// The clock has jumped, so what was waiting is too old.
    pub fn drop_backlog(&mut self, now: Moment) {
        self.inbox = Inbox::default();
        self.last_activity = now;
    }

    pub fn due(&self, view: &View) -> Due {
        let in_time_for_the_pause = self.pause_end(view).earlier_by(view.lead);
        let (at, rank) = match self.inbox.oldest() {
            Some(oldest) => ((oldest + view.pacing.batch).max(self.backoff_end(view)), Rank::CHAT),
            None => {
                let quiet_since = self.last_activity.max(view.last_sound.unwrap_or_default());
                let patience = 2u32.pow(self.unprompted_in_a_row.min(MAX_SILENCE_DOUBLINGS));
                (quiet_since + view.pacing.silence * patience, Rank::SMALL_TALK)
            }
        };
        Due { at: at.max(in_time_for_the_pause), rank }
    }

    pub fn start(&mut self, now: Moment, view: &View) -> Option<TurnSpec> {
        let chat_spoke = self.inbox.oldest().is_some();
        if chat_spoke {
            let answer = self.answer_chat(now, view);
            // A wall of emotes gives a small model nothing to answer, and must not keep it quiet all night.
            let quiet_for = now.since(view.last_sound.unwrap_or_default().max(self.last_topic));
            let fills_in = view.small_model && view.talkativeness >= Talkativeness::Normal;
            if answer.is_some() || !fills_in || quiet_for < view.pacing.silence {
                return answer;
            }
        }
        self.unprompted_in_a_row += 1;
        self.last_topic = now;
        self.topic = self.topics.draw(&view.prompts.topics);
        let task = Task::Silence { topic: self.topic.clone() };
        let (reason, rank) =
            if chat_spoke { (WakeReason::Chat, Rank::CHAT) } else { (WakeReason::Silence, Rank::SMALL_TALK) };
        Some(TurnSpec { not_before: self.pause_end(view), ..TurnSpec::new(reason, rank, task, Words::Model) })
    }

    /// The turn that `start` would give now, if one is near. It changes nothing.
    pub fn preview(&self, now: Moment, view: &View) -> Option<TurnSpec> {
        let due = self.due(view);
        if due.rank != Rank::CHAT || due.at > now + view.pacing.batch {
            return None;
        }
        self.compose(now, view).map(|(spec, _)| spec)
    }

    pub fn ended(&mut self, now: Moment, ending: Ending, view: &View) {
        let reading = std::mem::take(&mut self.reading);
        let topic = self.topic.take();
        if let (Ending::Spoke { .. }, Some(topic)) = (&ending, topic) {
            self.topics.mark_aired(topic);
        }
        match ending {
            Ending::Withdrawn => {
                for entry in reading {
                    self.inbox.push(entry);
                }
            }
            Ending::Nothing => {
                // A quiet hour's silent turns should not slow the first answer after it.
                self.empty_turns += u32::from(!reading.is_empty());
                self.last_empty = now;
                self.last_activity = now;
            }
            Ending::Spoke { answered: candidates, .. } => {
                self.empty_turns = 0;
                let viewers: Vec<ViewerId> = candidates
                    .iter()
                    .flat_map(|candidate| candidate.authors())
                    .map(|viewer| viewer.id.clone())
                    .collect();
                // The host answers one person at a time: the others' questions get one more chance.
                let waiting = |entry: &Entry| entry.asks && !viewers.contains(&entry.message.viewer.id);
                for entry in reading.into_iter().filter(waiting).filter(|_| !viewers.is_empty()) {
                    if !entry.passed_over {
                        self.inbox.push(Entry { passed_over: true, ..entry });
                    } else if entry.stands_alone && entry.is_a_plain_question(view) {
                        self.left_over = Some(entry.message);
                    }
                }
                self.answered.push_front(viewers);
                self.answered.truncate(REMEMBERED_ANSWERS);
            }
        }
    }

    pub fn backlog(&self) -> usize {
        self.inbox.len() + self.reading.len()
    }

    /// The timers stood still from `since` until now.
    pub fn thaw(&mut self, since: Moment, now: Moment) {
        self.last_activity = self.last_activity.thawed(since, now);
        self.last_empty = self.last_empty.thawed(since, now);
    }
}

fn is_among(candidates: &[Candidate], entry: &Entry) -> bool {
    candidates.iter().any(|candidate| candidate.sources.iter().any(|(id, _)| *id == entry.message.id))
}
