//! The last messages, and what became of them, for the operator to see and choose from.

use std::collections::VecDeque;

use serde::Serialize;

use crate::domain::{Candidate, ChatMessage, MessageId, Moderation};

const KEPT: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Picked {
    Offered,
    Answered,
}

#[derive(Debug, Default)]
pub struct RecentChat(VecDeque<(ChatMessage, Option<Picked>)>);

impl RecentChat {
    pub fn push(&mut self, message: ChatMessage) {
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        self.0.push_back((message, None));
    }

    pub fn all(&self) -> std::collections::vec_deque::Iter<'_, (ChatMessage, Option<Picked>)> {
        self.0.iter()
    }

    pub fn find(&self, id: &MessageId) -> Option<&ChatMessage> {
        self.0.iter().map(|(message, _)| message).find(|message| message.id == *id)
    }

    /// Of a group of like messages, only the newest copy is marked.
    pub fn mark(&mut self, candidate: &Candidate, picked: Picked) {
        let newest = candidate.sources.last().map(|(id, _)| id);
        if let Some((_, mark)) = self.0.iter_mut().rev().find(|(message, _)| Some(&message.id) == newest) {
            *mark = Some(picked).max(*mark);
        }
    }

    pub fn moderate(&mut self, moderation: &Moderation) {
        self.0.retain(|(message, _)| !moderation.covers(&message.id, &message.viewer.id));
    }
}
