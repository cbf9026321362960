//! When the host looks at the game: for a question, when chat erupts, and now and then. All within an hourly cap.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::sources::{TurnSource, Turns};
use super::state::ShowState;
use super::{Director, Effect};
use crate::domain::text::one_line;
use crate::domain::{
    Event, Look, LookReason, Moment, Part, Rank, Role, Screenshot, Sight, ToolAccess, TurnId, ViewerId,
    WakeReason,
};
use crate::prompt::{Task, asks_about_the_screen};
use crate::script::is_bait;
use crate::settings::Talkativeness;
use crate::shows::{Due, Ending, TurnSpec, Words};

const HOUR: Duration = Duration::from_secs(3600);
const MAX_DESCRIPTION_CHARS: usize = 400;
/// The shares of the cap that glances and chat may use. The rest is kept for the streamer's questions.
const SHARE_FOR_GLANCES: f64 = 0.5;
const SHARE_FOR_CHAT: f64 = 0.75;
/// A picture that is older than this is not worth a remark.
const REMARK_WITHIN: Duration = Duration::from_secs(40);
const BETWEEN_ERUPTIONS: Duration = Duration::from_secs(60);
/// Chat erupts when this many people write within `BURST`, at `ERUPTION_RATIO` times its usual pace.
const ERUPTION_PEOPLE: usize = 6;
const ERUPTION_RATIO: f64 = 3.0;
const BURST: Duration = Duration::from_secs(5);
const USUAL: Duration = Duration::from_secs(90);

#[derive(Clone, Debug, PartialEq)]
pub struct VisionRules {
    /// The time between two glances. Zero for none.
    pub every: Duration,
    pub tokens_per_hour: usize,
    /// A separate model describes the picture.
    pub is_described: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct VisionStatus {
    /// Spent on pictures in the last hour.
    tokens: usize,
    cap: usize,
}

/// The looks that have been asked for, and what they have cost.
#[derive(Debug, Default)]
pub struct Looks {
    last_id: u64,
    last_at: Moment,
    /// When each look of the last hour began, its id, and its tokens.
    spent: VecDeque<(Moment, u64, usize)>,
    /// The host's model has refused a picture.
    pub is_refused: bool,
}

/// The looks that nobody has asked for, as a source of remarks.
#[derive(Debug, Default)]
pub struct Glances {
    pending: Option<(u64, LookReason)>,
    seen: Option<(Sight, LookReason, Moment)>,
    pace: ChatPace,
    last_eruption: Option<Moment>,
}

/// Two counts of messages, which fade over `BURST` and over `USUAL`.
#[derive(Debug, Default)]
struct ChatPace {
    counts: [f64; 2],
    at: Moment,
    writers: VecDeque<(ViewerId, Moment)>,
}

impl ChatPace {
    /// Counts a message, and returns whether chat is erupting.
    fn count(&mut self, writer: &ViewerId, now: Moment) -> bool {
        let elapsed = now.since(std::mem::replace(&mut self.at, now));
        for (count, window) in self.counts.iter_mut().zip([BURST, USUAL]) {
            *count = *count * (-elapsed.div_duration_f64(window)).exp() + 1.0;
        }
        self.writers.retain(|(id, at)| id != writer && now.since(*at) <= BURST);
        self.writers.push_front((writer.clone(), now));
        self.writers.truncate(ERUPTION_PEOPLE);
        let [burst, usual] = self.counts;
        self.writers.len() == ERUPTION_PEOPLE
            && burst / BURST.as_secs_f64() >= ERUPTION_RATIO * usual / USUAL.as_secs_f64()
    }
}

impl Looks {
    fn tokens(&self, now: Moment) -> usize {
        self.spent.iter().filter(|(at, ..)| now.since(*at) < HOUR).map(|(.., tokens)| tokens).sum()
    }
}

impl ShowState {
    /// Asks for a picture, unless that would take more than `share` of the cap. Returns the look's id.
    fn look(&mut self, reason: LookReason, question: Option<&str>, share: f64) -> Option<u64> {
        let rules =
            self.rules.vision.as_ref().filter(|rules| rules.is_described || !self.looks.is_refused)?;
        let (looks, now) = (&mut self.looks, self.now);
        looks.last_at = now;
        if (looks.tokens(now) + Screenshot::TOKENS) as f64 > share * rules.tokens_per_hour as f64 {
            return None;
        }
        let prompt = self.rules.prompts.cohost("describe", json!({ "question": question })).ok()?;
        looks.last_id += 1;
        looks.spent.retain(|(at, ..)| now.since(*at) < HOUR);
        looks.spent.push_back((now, looks.last_id, Screenshot::TOKENS));
        self.effects.push(Effect::Look(Look { id: looks.last_id, reason, prompt }));
        Some(looks.last_id)
    }

    /// Starts a look if the turn holds a question about the screen, and returns its id.
    pub(super) fn look_for(&mut self, spec: &mut TurnSpec) -> Option<u64> {
        if self.rules.vision.is_none() || spec.policy.private || spec.sight != Sight::NotNeeded {
            return None;
        }
        let (question, role) = match &spec.task {
            Task::Talk { text } | Task::Direction { text } => {
                asks_about_the_screen(text, spec.answers_the_streamer())
                    .then(|| (text.trim_matches('"').to_owned(), Role::Broadcaster))?
            }
            _ => {
                let asking = spec.candidates.iter().filter(|candidate| candidate.asks_about_the_screen());
                asking
                    .max_by_key(|candidate| candidate.role)
                    .map(|candidate| (candidate.text.clone(), candidate.role))?
            }
        };
        spec.sight = Sight::Unavailable;
        let question = crate::script::without_address(&question, &self.rules.speech_rules.host);
        self.look(
            LookReason::Question,
            Some(&question),
            if role == Role::Broadcaster { 1.0 } else { SHARE_FOR_CHAT },
        )
    }

    /// Reports it once. No picture is taken until the model or the settings change.
    pub(super) fn note_refused_picture(&mut self) {
        if !std::mem::replace(&mut self.looks.is_refused, true) {
            let why = "the model takes no pictures, so the host goes on without seeing; choose one that does, or set vision.base_url";
            self.record(Event::fault(Part::Vision, why));
        }
    }

    pub(super) fn vision_status(&self, now: Moment) -> Option<VisionStatus> {
        self.rules
            .vision
            .as_ref()
            .map(|rules| VisionStatus { tokens: self.looks.tokens(now), cap: rules.tokens_per_hour })
    }

    /// A description repeats whatever is written in the picture, so it is checked like a viewer's message.
    fn checked(&self, sight: Sight) -> Sight {
        let Sight::Description(text) = sight else { return sight };
        let text = one_line(&text, MAX_DESCRIPTION_CHARS);
        let is_unfit =
            self.rules.speech_rules.blocklist.blocks(&text) || (self.model.small && is_bait(&text));
        if is_unfit || text.is_empty() { Sight::Unavailable } else { Sight::Description(text) }
    }
}

impl Director {
    pub(super) fn on_seen(&mut self, id: u64, sight: Sight) {
        let state = &mut self.state;
        if let Some((.., tokens)) = state.looks.spent.iter_mut().find(|(_, own, _)| *own == id) {
            *tokens = sight.tokens();
        }
        let sight = state.checked(sight);
        let glances = &mut self.sources.glances;
        if let Some((_, reason)) = glances.pending.take_if(|(pending, _)| *pending == id) {
            glances.seen = sight.shows_something().then_some((sight, reason, state.now));
        } else if let Some(turn) = &mut self.turns.next {
            turn.on_seen(id, sight, state);
        }
    }

    pub(super) fn watch_chat(&mut self, writer: &ViewerId) {
        if self.state.rules.vision.is_none() {
            return;
        }
        let (glances, now) = (&mut self.sources.glances, self.state.now);
        let is_new = glances.last_eruption.is_none_or(|at| now.since(at) >= BETWEEN_ERUPTIONS);
        if glances.pace.count(writer, now)
            && is_new
            && self.state.pause_end().since(now) < REMARK_WITHIN
            && self.may_glance()
        {
            self.sources.glances.last_eruption = Some(now);
            self.glance(LookReason::Eruption);
        }
    }

    /// A glance is taken only when the host would be free to speak of it.
    pub(super) fn glance_due(&self) -> Option<Moment> {
        let (state, glances) = (&self.state, &self.sources.glances);
        let every = state.rules.vision.as_ref()?.every;
        let is_free = self.turns.is_empty() && glances.pending.is_none() && glances.seen.is_none();
        let quiet = state
            .mic
            .free_from(Rank::SMALL_TALK)
            .filter(|_| is_free && !every.is_zero() && self.may_glance())?;
        Some(
            (state.looks.last_at + every)
                .max(state.pause_end())
                .max(state.care.holds_until(Rank::SMALL_TALK))
                .max(quiet),
        )
    }

    pub(super) fn glance(&mut self, reason: LookReason) {
        if let Some(id) = self.state.look(reason, None, SHARE_FOR_GLANCES) {
            self.sources.glances.pending = Some((id, reason));
        }
    }

    fn may_glance(&self) -> bool {
        let state = &self.state;
        state.talkativeness() >= Talkativeness::Normal
            && state.holds.is_empty()
            && state.tonight.on_break().is_none()
            && self.format().is_none()
            && state.rules.vision.as_ref().is_some_and(|rules| rules.is_described || !state.looks.is_refused)
    }
}

impl TurnSource for Glances {
    fn name(&self) -> &'static str {
        "the game"
    }

    fn due(&self, state: &ShowState, turns: &Turns) -> Option<Due> {
        let (_, reason, _) = self.seen.as_ref().filter(|_| turns.airing.is_none() && turns.held.is_none())?;
        Some(Due { at: state.pause_end().earlier_by(state.timing.lead()), rank: rank_of(*reason) })
    }

    fn start(&mut self, _: TurnId, state: &mut ShowState, _: &Turns) -> Option<TurnSpec> {
        let (sight, reason, _) = self.seen.take().filter(|(.., at)| state.now.since(*at) <= REMARK_WITHIN)?;
        let values =
            json!({ "reason": reason, "streamer": state.streamer().name, "small": state.model.small });
        let task = Task::Remark { text: state.rules.prompts.cohost("remark-on-the-screen", values).ok()? };
        let mut spec = TurnSpec::new(WakeReason::Screen, rank_of(reason), task, Words::Model);
        spec.sight = sight;
        spec.not_before = state.pause_end();
        spec.policy.tools = ToolAccess::Nothing;
        Some(spec)
    }

    fn ended(&mut self, _: TurnId, _: TurnSpec, _: Ending, _: &mut ShowState) {}
}

fn rank_of(reason: LookReason) -> Rank {
    if reason == LookReason::Eruption { Rank::ERUPTION } else { Rank::SMALL_TALK }
}
