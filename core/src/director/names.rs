//! A viewer's name is a text that a stranger wrote, so it gets a verdict too. Until then, or without one, the viewer
//! is answered and thanked unnamed.

use std::collections::{BTreeMap, BTreeSet};

use super::Effect;
use super::state::ShowState;
use crate::domain::{Verdict, Viewer};
use crate::script::Mentions;
use crate::script::spoken::name_words;

const MAX_KNOWN: usize = 5000;
/// A flood of new names must not become a flood of requests.
const MAX_PENDING: usize = 12;

#[derive(Debug, Default)]
pub struct NameVerdicts {
    passes: BTreeMap<String, bool>,
    pending: BTreeSet<String>,
}

impl ShowState {
    /// Whether the name may be shown on the stage, or said by a template.
    pub fn may_name(&self, viewer: &Viewer) -> bool {
        self.may_name_unless(viewer, || self.needs_a_verdict(viewer))
    }

    /// Whether the model may be told the name. A plain one need not wait, since the model's words get their own verdict.
    pub fn may_tell_the_model(&self, viewer: &Viewer) -> bool {
        self.may_name_unless(viewer, || self.rules.opinion.is_some() && is_sensitive(viewer))
    }

    fn may_name_unless(&self, viewer: &Viewer, must_wait: impl Fn() -> bool) -> bool {
        self.rules.speech_rules.may_name(viewer)
            && self.names.passes.get(&viewer.written_names()).copied().unwrap_or_else(|| !must_wait())
    }

    fn needs_a_verdict(&self, viewer: &Viewer) -> bool {
        self.rules.opinion.is_some_and(|opinion| opinion.reads_everything || is_sensitive(viewer))
    }

    pub fn ask_about_name(&mut self, viewer: &Viewer) {
        let name = viewer.written_names();
        if !self.names.passes.contains_key(&name)
            && self.names.pending.len() < MAX_PENDING
            && self.needs_a_verdict(viewer)
            && self.names.pending.insert(name.clone())
        {
            self.effects.push(Effect::JudgeName(name));
        }
    }

    pub fn awaits_name(&self, viewer: &Viewer) -> bool {
        self.names.pending.contains(&viewer.written_names())
    }

    pub fn on_name_verdict(&mut self, name: String, verdict: &Verdict) {
        self.names.pending.remove(&name);
        let failure_passes = self.rules.opinion.is_some_and(|opinion| !opinion.failure_blocks);
        let passes = match verdict {
            Verdict::Pass => true,
            Verdict::Flag(_) => false,
            Verdict::Unavailable if failure_passes && !Mentions::in_name(&name).is_sensitive() => true,
            // The judge is asked again when the name next comes up.
            Verdict::Unavailable => return,
        };
        if self.names.passes.len() >= MAX_KNOWN {
            self.names.passes.clear();
        }
        self.names.passes.insert(name, passes);
    }

    /// `text` without the names that have passed, so that "No, Women Who Code" is not taken for a remark on a group.
    pub fn without_cleared_names<'a>(&self, text: &str, viewers: impl Iterator<Item = &'a Viewer>) -> String {
        let cleared = viewers.filter(|viewer| self.names.passes.get(&viewer.written_names()) == Some(&true));
        let forms = cleared.flat_map(|viewer| [viewer.name.clone(), name_words(&viewer.name).join(" ")]);
        // A name that is nothing but a sensitive word would hide that word wherever it stands.
        let is_more_than_a_term = |form: &String| {
            let Mentions { words, found, .. } = Mentions::in_text(form);
            words.len() > found.iter().map(|(_, term)| term.len()).sum()
        };
        forms.filter(is_more_than_a_term).fold(text.to_owned(), |text, form| text.replace(&form, "friend"))
    }
}

fn is_sensitive(viewer: &Viewer) -> bool {
    Mentions::in_name(&viewer.written_names()).is_sensitive()
}
