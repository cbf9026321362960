//! The messages that wait for the next batch.

use std::collections::{HashMap, VecDeque};

use crate::domain::{ChatMessage, Moderation, Moment, ViewerId};

/// Each of the three queues drops its oldest message when full.
const MAX_QUEUE: usize = 500;
const MAX_PER_VIEWER: usize = 6;

/// A chat message, with what `Entry::read` found out about it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub message: ChatMessage,
    pub arrived: Moment,
    /// Its position in the order of arrival, since the clock may be too coarse to tell.
    pub serial: u64,
    /// The text without its own repetitions.
    pub text: String,
    /// Equal for messages that say the same thing.
    pub gist: String,
    /// The number of words that are not emotes or laughter.
    pub words: usize,
    /// A score for reading as a plain sentence, which is all that a small model can answer. Slang and emotes lower it.
    pub clarity: i64,
    /// Whether it makes sense to a host who sees neither the screen nor the messages before it.
    pub stands_alone: bool,
    pub asks: bool,
    pub mentions_host: bool,
    pub to_someone_else: bool,
    pub spammy: bool,
    /// Whether it has a rude word, or one on a delicate subject.
    pub is_touchy: bool,
    /// Whether it is from the streamer or a moderator, and so waits until the model has been shown it.
    pub is_protected: bool,
    /// Whether it is an unanswered question that was put back in the inbox. That happens only once.
    pub passed_over: bool,
}

impl Entry {
    pub fn is_covered_by(&self, moderation: &Moderation) -> bool {
        moderation.covers(&self.message.id, &self.message.viewer.id)
    }
}

/// Questions, mentions and first messages have their own queue, so that an emote wall cannot push them out. Protected
/// messages have a third.
#[derive(Debug, Default)]
pub struct Inbox {
    queues: [VecDeque<Entry>; 3],
    per_viewer: HashMap<ViewerId, usize>,
    oldest: Option<Moment>,
}

impl Inbox {
    pub fn push(&mut self, entry: Entry) {
        self.oldest = Some(self.oldest.map_or(entry.arrived, |oldest| oldest.min(entry.arrived)));
        let author = entry.message.viewer.id.clone();
        let is_protected = entry.is_protected;
        let queue = if is_protected {
            2
        } else {
            usize::from(entry.asks || entry.mentions_host || entry.message.first)
        };
        self.queues[queue].push_back(entry);
        let count = self.per_viewer.entry(author.clone()).or_default();
        *count += 1;
        let dropped = if *count > MAX_PER_VIEWER && !is_protected {
            self.queues
                .iter_mut()
                .find_map(|queue| queue.remove(queue.iter().position(|old| old.message.viewer.id == author)?))
        } else if self.queues[queue].len() > MAX_QUEUE {
            self.queues[queue].pop_front()
        } else {
            None
        };
        if let Some(dropped) = dropped {
            self.uncount(&dropped.message.viewer.id);
        }
    }

    fn uncount(&mut self, viewer: &ViewerId) {
        match self.per_viewer.get_mut(viewer) {
            Some(count) if *count > 1 => *count -= 1,
            _ => {
                self.per_viewer.remove(viewer);
            }
        }
    }

    /// When the first unread message arrived, even if it has since been dropped.
    pub fn oldest(&self) -> Option<Moment> {
        self.oldest
    }

    pub fn len(&self) -> usize {
        self.queues.iter().map(VecDeque::len).sum()
    }

    /// Everything, in order of arrival.
    pub fn entries(&self) -> Vec<&Entry> {
        let mut entries: Vec<&Entry> = self.queues.iter().flatten().collect();
        entries.sort_by_key(|entry| entry.serial);
        entries
    }

    pub fn moderate(&mut self, moderation: &Moderation) {
        let mut removed = Vec::new();
        for queue in &mut self.queues {
            queue.retain(|entry| {
                let covered = entry.is_covered_by(moderation);
                if covered {
                    removed.push(entry.message.viewer.id.clone());
                }
                !covered
            });
        }
        for author in &removed {
            self.uncount(author);
        }
        if !removed.is_empty() {
            self.oldest = self.queues.iter().flatten().map(|entry| entry.arrived).min();
        }
    }
}
