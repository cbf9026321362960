//! Leaves a model's bad habits out of a reply, and keeps the rest of it whole.

use super::ReplyFilter;
use crate::script::cutter::Piece;
use crate::script::habits::is_assistant_talk;

/// What has been left out of the reply so far.
#[derive(Debug, Default)]
pub struct Omissions {
    an_opening: bool,
    a_sentence: bool,
    /// Whether the current sentence is being left out.
    skipping: bool,
}

impl ReplyFilter {
    /// Whether all that was cleared is the start of a sentence whose end was left out.
    pub fn has_only_a_fragment(&self) -> bool {
        self.omissions.a_sentence && self.lines > 0 && !self.cleared_a_sentence
    }

    /// Removes overused phrases and assistant talk from a piece. Returns `None` if nothing is left to say.
    pub(super) fn without_habits(&mut self, mut piece: Piece) -> Option<Piece> {
        let sentence = format!("{} {}", self.sentence, piece.text);
        let is_overused =
            self.sentence.is_empty() && !self.reply.is_empty() && self.habits.is_overused(&piece.text);
        if self.omissions.skipping || is_overused || is_assistant_talk(&sentence) {
            self.omissions.skipping = !piece.ends_sentence;
            self.sentence.clear();
            while let Some(start) = self.held.pop_if(|held| !held.ends_sentence) {
                self.reply.truncate(self.reply.len() - start.text.len() - " ".len());
            }
            self.omissions.a_sentence = true;
            return None;
        }
        if self.reply.is_empty() {
            let rest = self.habits.without_overused_opening(&piece.text, piece.ends_sentence);
            self.omissions.an_opening |= rest.len() < piece.text.len();
            let (first, others) = rest.split_at(rest.chars().next()?.len_utf8());
            // What is left now starts the sentence, so it gets a capital, unless it is a viewer's name as they write it.
            let is_a_name = self.participants.everyone().any(|viewer| rest.starts_with(&viewer.name));
            let is_new_start = self.omissions.an_opening && !is_a_name;
            piece.text = if is_new_start { first.to_uppercase() + others } else { rest.to_owned() };
        }
        if piece.ends_sentence {
            // An overused ending may have been cut as a piece of its own. Join it to its sentence before removing it.
            if self.habits.is_overused(&piece.text)
                && let Some(start) = self.held.pop_if(|held| !held.ends_sentence)
            {
                for text in [&mut self.reply, &mut self.sentence] {
                    text.truncate(text.len() - start.text.len() - " ".len());
                }
                piece.text = format!("{} {}", start.text, piece.text);
            }
            piece.text = self.habits.without_overused_ending(&piece.text);
        }
        Some(piece)
    }
}
