//! What every turn draws on: the rules, the history, the scene, and the list of effects.

use std::collections::BTreeMap;
use std::time::Duration;

use super::budget::Budget;
use super::care::Care;
use super::hearing::Microphone;
use super::holds::Holds;
use super::ignoring::IgnoreList;
use super::names::NameVerdicts;
use super::recent_chat::RecentChat;
use super::remarks::Cues;
use super::timing::Timing;
use super::watching::Looks;
use super::{Effect, Rules};
use crate::domain::{
    Banner, Event, Language, MemoryEvent, ModelTraits, Moment, Past, PlatformAction, Progress, Props, Scene,
    Segment, StageAction, Thanks, Tonight, Viewer, WallClock,
};
use crate::prompt::{GameLog, History, StreamFacts};
use crate::script::is_common;
use crate::settings::Talkativeness;
use crate::shows::{TurnSpec, View};

/// A page that has not been opened or scrolled for this long is closed.
const PAGE_LIFE: Duration = Duration::from_secs(180);

#[derive(Debug)]
pub struct ShowState {
    pub now: Moment,
    pub clock: WallClock,
    pub rules: Rules,
    pub tonight: Tonight,
    /// A running order that has been emptied, and the place in it, in case it is put back.
    pub emptied_running_order: Option<(Vec<Segment>, Progress)>,
    /// The passages of `knowledge/` that were found for the latest messages, by their text.
    pub passages: BTreeMap<String, Vec<String>>,
    pub stream: StreamFacts,
    pub ignored: IgnoreList,
    pub care: Care,
    pub mic: Microphone,
    pub looks: Looks,
    pub games: GameLog,
    pub cues: Cues,
    pub names: NameVerdicts,
    /// Something that must outlive a restart has changed.
    pub needs_saving: bool,
    pub holds: Holds,
    /// The end of the last speech that starts a pause.
    pub last_spoke: Option<Moment>,
    /// The end of the last speech of any kind.
    pub last_sound: Option<Moment>,
    pub history: History,
    pub chat: RecentChat,
    pub past: Past,
    pub props: Props,
    page_touched: Moment,
    pub scene: Option<Scene>,
    pub timing: Timing,
    pub effects: Vec<Effect>,
    pub model: ModelTraits,
    pub voiced_languages: Vec<Language>,
    pub budget: Budget,
    /// The warning for the operator when the prompt does not fit the budget.
    pub overflow_warning: Option<String>,
    /// The last `overflow_warning` that was reported.
    pub reported_overflow: Option<String>,
}

impl ShowState {
    pub fn new(rules: Rules) -> Self {
        let scene = rules.scenes.first().cloned();
        let mut state = Self {
            now: Moment::START,
            clock: WallClock::default(),
            rules,
            tonight: Tonight::default(),
            emptied_running_order: None,
            passages: BTreeMap::new(),
            stream: StreamFacts::default(),
            ignored: IgnoreList::default(),
            care: Care::default(),
            mic: Microphone::default(),
            looks: Looks::default(),
            games: GameLog::default(),
            cues: Cues::default(),
            names: NameVerdicts::default(),
            needs_saving: false,
            holds: Holds::default(),
            last_spoke: None,
            last_sound: None,
            page_touched: Moment::START,
            history: History::default(),
            chat: RecentChat::default(),
            past: Past::default(),
            props: Props::default(),
            scene,
            timing: Timing::default(),
            effects: Vec::new(),
            model: ModelTraits::default(),
            voiced_languages: Vec::new(),
            budget: Budget::default(),
            overflow_warning: None,
            reported_overflow: None,
        };
        state.measure_prompt();
        state
    }

    pub fn record(&mut self, event: Event) {
        self.effects.push(Effect::Record(event));
    }

    /// Carries out a change that viewers will see.
    pub fn commit(&mut self, mut action: StageAction) {
        if let StageAction::Page(view) = &mut action {
            view.take_if(|view| self.rules.speech_rules.blocklist.blocks(&view.text()));
            self.page_touched = self.now;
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

    pub fn banner(&self, thanks: &Thanks) -> Banner {
        Banner::of(thanks, self.rules.speech_rules.language, self.rules.has_other_platforms)
    }

    pub fn page_expiry(&self) -> Option<Moment> {
        self.props.page.as_ref().map(|_| self.page_touched + PAGE_LIFE)
    }

    pub fn put_page_away(&mut self) {
        self.commit(StageAction::Page(None));
    }

    pub fn remember(&mut self, event: MemoryEvent) {
        if self.rules.remembers {
            self.effects.push(Effect::Remember(event));
        }
    }

    /// The viewer with their pronunciation, which is matched by login if it was set before their id was known.
    pub fn pronounced(&self, viewer: &Viewer) -> Viewer {
        let is_theirs =
            |known: &&Viewer| known.id == viewer.id || (known.id.0.is_empty() && known.login == viewer.login);
        Viewer {
            say_as: self.past.pronounced.iter().find(is_theirs).and_then(|known| known.say_as.clone()),
            ..viewer.clone()
        }
    }

    /// The viewers whom a fixed text may name. A login that is an everyday word, such as "pizza", does not count.
    pub fn names_in(&self, text: &str, spec: &TurnSpec) -> Vec<Viewer> {
        let text = text.to_lowercase();
        let others = self.past.pronounced.iter().filter(|known| {
            !known.login.is_empty() && !is_common(known.handle()) && text.contains(known.handle())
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

    /// When `pacing.pause_s` will have passed since the last speech.
    pub fn pause_end(&self) -> Moment {
        self.last_spoke.map_or(Moment::START, |spoke| spoke + self.rules.pacing.pause)
    }

    /// During a break the host keeps the room, however little it says otherwise.
    pub fn talkativeness(&self) -> Talkativeness {
        let least =
            if self.tonight.on_break().is_some() { Talkativeness::Normal } else { Talkativeness::Addressed };
        self.rules.talkativeness.max(least)
    }

    /// The streamer, as the author of what they say aloud. With no `persona.streamer`, they go by the channel's name.
    pub fn streamer(&self) -> Viewer {
        let known = self.rules.streamer.clone().or_else(|| self.rules.chat.channel.clone());
        let name = known.unwrap_or_else(|| {
            self.rules.prompts.cohost("unnamed", serde_json::json!({})).unwrap_or_default()
        });
        Viewer::on_platform("mic", "streamer", &name, &name)
    }

    pub fn view(&self) -> View<'_> {
        View {
            pacing: self.rules.pacing,
            speech_rules: &self.rules.speech_rules,
            chat: &self.rules.chat,
            prompts: &self.rules.prompts,
            shows: &self.rules.shows,
            is_taken: false,
            last_spoke: self.last_spoke,
            last_sound: self.last_sound,
            lead: self.timing.lead(),
            small_model: self.model.small,
            talkativeness: self.talkativeness(),
        }
    }
}
