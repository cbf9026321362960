//! What every turn draws on: the rules, the history, the scene, and the list of effects.

use std::collections::BTreeSet;

use super::budget::Budget;
use super::recent_chat::RecentChat;
use super::timing::Timing;
use super::{Effect, Rules};
use crate::domain::text::fingerprint;
use crate::domain::{
    Event, MemoryEvent, ModelTraits, Moment, Past, PlatformAction, Props, Scene, StageAction, Viewer,
};
use crate::prompt::{History, StreamFacts};
use crate::script::is_common;
use crate::shows::{TurnSpec, View};

#[derive(Debug)]
pub struct ShowState {
    pub now: Moment,
    pub rules: Rules,
    pub stream: StreamFacts,
    /// Logins that a moderator or the operator has silenced.
    pub ignored: BTreeSet<String>,
    /// What outlives a restart has changed.
    pub changed: bool,
    pub history: History,
    pub chat: RecentChat,
    pub past: Past,
    pub props: Props,
    pub scene: Option<Scene>,
    pub timing: Timing,
    pub effects: Vec<Effect>,
    pub model: ModelTraits,
    pub budget: Budget,
    /// What the budget leaves out, in the operator's words, and whether they have been told.
    pub misfit: Option<String>,
    pub reported_misfit: Option<String>,
}

impl ShowState {
    pub fn new(rules: Rules) -> Self {
        let scene = rules.scenes.first().cloned();
        let mut state = Self {
            now: Moment::START,
            rules,
            stream: StreamFacts::default(),
            ignored: BTreeSet::new(),
            changed: false,
            history: History::default(),
            chat: RecentChat::default(),
            past: Past::default(),
            props: Props::default(),
            scene,
            timing: Timing::default(),
            effects: Vec::new(),
            model: ModelTraits::default(),
            budget: Budget::default(),
            misfit: None,
            reported_misfit: None,
        };
        state.measure_prompt();
        state
    }

    pub fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
        self.measure_prompt();
    }

    pub fn record(&mut self, event: Event) {
        self.effects.push(Effect::Record(event));
    }

    pub fn commit(&mut self, mut action: StageAction) {
        if let StageAction::Page(view) = &mut action {
            view.take_if(|view| self.rules.speech_rules.blocklist.blocks(&view.text()));
        }
        match &action {
            StageAction::ChangeScene(scene) => {
                self.record(Event::Scene { name: scene.name.clone() });
                self.scene = Some(scene.clone());
            }
            StageAction::Twitch(action) => self.act(action.clone()),
            StageAction::Page(view)
                if view.as_ref().map(|view| view.page.id)
                    == self.props.page.as_ref().map(|view| view.page.id) => {}
            StageAction::Page(view) => {
                self.record(Event::Page { url: view.as_ref().map(|view| view.page.url.clone()) })
            }
            StageAction::Music(track) => {
                self.record(Event::Music { title: track.as_ref().map(|track| track.title.clone()) })
            }
        }
        self.props.apply(&action);
        self.effects.push(Effect::Stage(action));
    }

    pub fn remember(&mut self, remember: MemoryEvent) {
        self.effects.extend(self.rules.remembers.then_some(Effect::MemoryEvent(remember)));
    }

    /// The viewer, with the pronunciation set for them. One set before they were ever seen has no id yet.
    pub fn pronounced(&self, viewer: &Viewer) -> Viewer {
        let is_theirs =
            |known: &&Viewer| known.id == viewer.id || (known.id.0.is_empty() && known.login == viewer.login);
        Viewer {
            say_as: self.past.pronounced.iter().find(is_theirs).and_then(|known| known.say_as.clone()),
            ..viewer.clone()
        }
    }

    /// Whom a fixed text may name. Someone called "Pizza" has no say in how the word is read.
    pub fn names_in(&self, text: &str, spec: &TurnSpec) -> Vec<Viewer> {
        let text = text.to_lowercase();
        let others = self.past.pronounced.iter().filter(|known| {
            !known.login.is_empty() && !is_common(&known.login) && text.contains(&known.login)
        });
        spec.candidates
            .iter()
            .flat_map(|candidate| candidate.authors())
            .map(|viewer| self.pronounced(viewer))
            .chain(others.cloned())
            .collect()
    }

    pub fn act(&mut self, action: PlatformAction) {
        self.effects.extend(self.rules.speech_rules.clear_action(action).map(Effect::Act));
    }

    pub fn ignores(&self, viewer: &Viewer) -> bool {
        !self.ignored.is_empty()
            && [viewer.login.clone(), viewer.name.to_lowercase(), fingerprint(&viewer.login)]
                .iter()
                .any(|name| self.ignored.contains(name))
    }

    pub fn view(&self, last_spoke: Option<Moment>, last_sound: Option<Moment>) -> View<'_> {
        View {
            pacing: self.rules.pacing,
            speech_rules: &self.rules.speech_rules,
            chat: &self.rules.chat,
            prompts: &self.rules.prompts,
            shows: &self.rules.shows,
            is_taken: false,
            last_spoke,
            last_sound,
            lead: self.timing.lead(),
            small_model: self.model.small,
        }
    }
}
