//! The chat commands by which viewers decide what is remembered, and erasing someone from the running show.

use super::{Director, Effect};
use crate::domain::text::{pattern, plain_words};
use crate::domain::words::list;
use crate::domain::{ChatMessage, MemoryEvent, Moderation, Person, Viewer, ViewerId};
use crate::script::Mentions;
use crate::script::spoken::spoken_name;

impl Director {
    /// Returns whether the message asks to be forgotten, and so must leave no trace. It works for ignored viewers too.
    pub(super) fn hear_privacy(&mut self, message: &ChatMessage) -> bool {
        // People who want to be forgotten type the command from memory.
        let loosely = pattern!(
            r"(?i)^(?:(?:please|pls|svp|stp),? )?!(forget[ _-]?me|opt[ _-]?out|opt[ _-]?in)(?-u:\b)"
        );
        let written = message.text.contains('!').then(|| loosely.captures(&message.text)).flatten();
        let tidied = written.map(|found| plain_words(&found[1]).concat());
        let Some(command) = tidied.as_deref().or(message.command()) else { return false };
        let (command, rest) = command.split_once(' ').unwrap_or((command, ""));
        let viewer = message.viewer.clone();
        let event = match command.trim_end_matches(['.', '!']).to_lowercase().as_str() {
            "forgetme" => MemoryEvent::Forget { viewer, for_good: false },
            "optout" => MemoryEvent::Forget { viewer, for_good: true },
            "optin" => MemoryEvent::OptIn(viewer.id),
            "sayme" if !message.foreign && !self.state.ignored.has(&viewer) => {
                if let Ok(spoken) = self.state.rules.speech_rules.clear_pronunciation(rest)
                    && spoken.as_ref().is_none_or(|spoken| passes_for_a_name(spoken, &viewer))
                {
                    self.state.remember(MemoryEvent::SayMe(viewer, spoken));
                }
                return false;
            }
            _ => return false,
        };
        let forgets = matches!(event, MemoryEvent::Forget { .. });
        if forgets {
            self.forget(&Person {
                ids: vec![message.viewer.id.clone()],
                names: vec![message.viewer.login.clone()],
            });
        }
        self.state.effects.push(Effect::Remember(event));
        forgets
    }

    pub(super) fn forget(&mut self, person: &Person) {
        let is_them = |viewer: &Viewer| {
            person.ids.contains(&viewer.id) || (person.ids.is_empty() && person.goes_by(&viewer.login))
        };
        let chatters =
            self.state.chat.all().map(|(message, _)| &message.viewer).chain(self.state.history.viewers());
        let ids: Vec<ViewerId> = chatters
            .filter(|viewer| is_them(viewer))
            .map(|viewer| viewer.id.clone())
            .chain(person.ids.clone())
            .collect();
        self.take_off_the_air(&is_them, "a viewer is forgotten");
        self.state.history.erase(&is_them, person);
        self.state.past.pronounced.retain(|viewer| !is_them(viewer));
        for id in ids {
            self.state.tonight.met.remove(&id);
            self.moderate(&Moderation::Viewer(id));
        }
        self.sources.orders.erase(person);
        self.sources.announcements.clear();
        self.state.mic.heard.retain(|utterance| person.scrub(&utterance.text).is_none());
        self.state.tonight.erase(person);
        self.state.games.erase(person);
        self.state.cues.erase(person);
        self.state.ignored.erase(person);
        self.state.needs_saving = true;
    }

    /// Stops every turn that answers this viewer, and leaves no trace of it in the history.
    pub(super) fn take_off_the_air(&mut self, is_them: &dyn Fn(&Viewer) -> bool, why: &str) {
        let concerns = |turn: &super::turn::Turn| {
            turn.spec.candidates.iter().flat_map(|candidate| candidate.authors()).any(is_them)
        };
        // The next turn's prompt holds this viewer's message, so it is withdrawn even if it answers someone else.
        if self.turns.next.as_ref().is_some_and(concerns) {
            self.withdraw_next(why);
        }
        for turn in self.turns.airing.iter_mut().chain(&mut self.turns.held) {
            turn.erase(is_them, why, &mut self.state);
        }
    }
}

/// Rejects a `!sayme` that is really a slogan or an insult. Captions keep the real name, so moderators would miss it.
fn passes_for_a_name(spoken: &str, viewer: &Viewer) -> bool {
    let words = plain_words(spoken);
    let own = plain_words(&spoken_name(viewer, Default::default())).concat();
    let resembles = strsim::normalized_levenshtein(&words.concat(), &own) >= 0.5;
    let reads_as_a_phrase = words.len() > 2 || words.iter().any(|word| list("nickname.forbidden").has(word));
    (resembles || !reads_as_a_phrase) && !Mentions::in_text(spoken).is_sensitive()
}
