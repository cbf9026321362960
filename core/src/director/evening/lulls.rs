//! In a lull, the host goes back to a question that it had no turn for, or to what someone told it, before it reaches
//! for a topic of its own.

use crate::director::state::ShowState;
use crate::domain::words::list;
use crate::domain::{Candidate, ChatMessage, Hint, Remark};
use crate::prompt::Task;
use crate::script::{Mentions, has_link};
use crate::shows::TurnSpec;

const MAX_KEPT: usize = 5;
const MIN_CONFIDED_WORDS: usize = 5;
/// Sooner than this, there is nothing new to ask. Later, the viewer has probably left.
const FOLLOW_UP_AFTER_S: std::ops::RangeInclusive<i64> = 180..=2700;

fn keep(remarks: &mut Vec<Remark>, remark: Remark) {
    remarks.retain(|earlier| earlier.viewer.id != remark.viewer.id);
    remarks.push(remark);
    if remarks.len() > MAX_KEPT {
        remarks.remove(0);
    }
}

impl ShowState {
    pub(super) fn remark(&self, message: &ChatMessage) -> Remark {
        let ChatMessage { viewer, id, text, .. } = message.clone();
        Remark { viewer, message: id, text, at: self.unix_now(), is_cleared: false, is_answered: false }
    }

    pub(in crate::director) fn owe_an_answer(&mut self, question: &ChatMessage) {
        let remark = self.remark(question);
        keep(&mut self.tonight_mut().owed, remark);
    }

    /// Keeps an answered message in which a viewer tells of something that they are doing.
    pub(super) fn keep_if_confided(&mut self, candidate: &Candidate) {
        let text = &candidate.written;
        let is_fit = candidate.hint.is_none()
            && list("confides").is_match(text)
            && text.split(' ').count() >= MIN_CONFIDED_WORDS
            && !text.contains('?')
            && !has_link(text)
            && !Mentions::in_text(text).is_sensitive();
        if let (true, [viewer], Some((id, _))) = (is_fit, candidate.authors(), candidate.sources.last()) {
            let remark = self.remark(&ChatMessage::new(id.0.clone(), viewer.clone(), text));
            keep(&mut self.tonight_mut().confided, remark);
        }
    }

    /// Turns the turn of a lull into an answer to an earlier message. Returns whether there was one to go back to.
    pub(in crate::director) fn go_back_to_a_remark(&mut self, spec: &mut TurnSpec) -> bool {
        let now = self.unix_now();
        let take = |remarks: &mut Vec<Remark>, is_owed: bool| {
            let is_ripe = |remark: &Remark| {
                let age = now - remark.at;
                FOLLOW_UP_AFTER_S.contains(&age) || (is_owed && age < *FOLLOW_UP_AFTER_S.start())
            };
            Some((remarks.remove(remarks.iter().rposition(is_ripe)?), is_owed))
        };
        let found = take(&mut self.tonight.owed, true).or_else(|| take(&mut self.tonight.confided, false));
        let Some((remark, is_owed)) = found else { return false };
        self.needs_saving = true;
        let hint = Some(Hint::Earlier { minutes: ((now - remark.at) / 60).max(1), is_owed });
        spec.candidates = vec![Candidate { hint, ..remark.candidate(self.now) }];
        spec.task = Task::Chat;
        spec.must_answer = true;
        // The memory already has a message that was answered once.
        spec.policy.remembered = is_owed;
        true
    }
}
