//! Moves the show through its running order, and says what is coming.

use std::collections::VecDeque;
use std::time::Duration;

use serde_json::json;

use crate::director::Director;
use crate::director::sources::{TurnSource, Turns};
use crate::director::state::ShowState;
use crate::domain::{EntryKind, Event, Moment, Part, Plan, Rank, Segment, StageAction, TurnId, WakeReason};
use crate::prompt::{Task, TemplateError};
use crate::shows::{Due, Ending, ShowInput, TurnSpec, Words};

/// Raiders get this long to settle in before the show moves on.
const AFTER_A_RAID_S: i64 = 180;
/// The longest that a raid or a lively room puts a segment off. Viewers wait for one that has a time.
const LONGEST_DELAY: Duration = Duration::from_secs(300);
const LONGEST_DELAY_IF_TIMED: Duration = Duration::from_secs(120);
const DRAFTED_SUBJECTS: usize = 6;
const DRAFTED_PROMISES: usize = 2;
const DRAFTED_MINUTES: u32 = 20;

/// The speeches that open a segment.
#[derive(Debug, Default)]
pub struct Announcements(VecDeque<TurnSpec>);

impl Announcements {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl TurnSource for Announcements {
    fn name(&self) -> &'static str {
        "the running order"
    }

    fn due(&self, _: &ShowState, turns: &Turns) -> Option<Due> {
        (turns.is_empty() && !self.is_empty()).then_some(Due { at: Moment::START, rank: Rank::SEGMENT })
    }

    fn start(&mut self, _: TurnId, _: &mut ShowState, _: &Turns) -> Option<TurnSpec> {
        self.0.pop_front()
    }

    fn ended(&mut self, _: TurnId, spec: TurnSpec, ending: Ending, state: &mut ShowState) {
        if ending == Ending::Withdrawn && state.tonight.began.is_some() {
            self.0.push_front(spec);
        }
    }
}

impl ShowState {
    /// The operator's running order, or else the host's own.
    pub fn segments(&self) -> &[Segment] {
        match &self.rules.running_order[..] {
            [] if self.rules.drafts_running_order => &self.tonight.draft,
            written => written,
        }
    }

    /// A pause or a break does not count toward a segment's length.
    pub(in crate::director) fn postpone_segment(&mut self, stood_still_s: i64) {
        let now = self.unix_now();
        let progress = &mut self.tonight.progress;
        progress.since = (progress.since + stood_still_s).min(now);
    }

    /// Keeps the show's place in a running order that has been edited.
    pub(in crate::director) fn find_place_again(&mut self, old: &[Segment]) {
        if old == self.rules.running_order {
            return;
        }
        let before = (old.to_vec(), self.tonight.progress);
        let emptied = self.rules.running_order.is_empty().then(|| before.clone());
        let (old, mut progress) =
            std::mem::replace(&mut self.emptied_running_order, emptied).unwrap_or(before);
        progress.follow_edit(&old, self.segments(), self.unix_now());
        self.tonight_mut().progress = progress;
    }

    fn shuffled_topics(&self) -> Vec<String> {
        let mut topics = self.rules.prompts.topics.clone();
        fastrand::Rng::with_seed(self.unix_now() as u64).shuffle(&mut topics);
        topics
    }

    /// Replaces the drafted subjects that are no longer among the topics. With no topic left, free chat takes their place.
    pub(in crate::director) fn draw_subjects_again(&mut self) {
        let topics = self.shuffled_topics();
        let subjects: Vec<Plan> = topics.into_iter().map(|text| Plan::Subject { text }).collect();
        let draft = &mut self.tonight_mut().draft;
        let mut unused: Vec<&Plan> =
            subjects.iter().filter(|&plan| draft.iter().all(|segment| segment.plan != *plan)).collect();
        for Segment { plan, .. } in draft {
            if matches!(plan, Plan::Subject { .. }) && !subjects.contains(plan) {
                *plan = unused.pop().cloned().unwrap_or(Plan::Chat);
            }
        }
    }

    /// What the host says of the next segment, other than free chat.
    fn coming_up(&self) -> Result<String, TemplateError> {
        let upcoming = self.tonight.progress.upcoming(self.segments(), &self.clock);
        let Some((start, segment)) = upcoming.into_iter().find(|(_, segment)| segment.plan != Plan::Chat)
        else {
            return Ok(String::new());
        };
        let prompts = &self.rules.prompts;
        let time = segment.start.map(|_| prompts.time_of_day(&self.clock, start)).transpose()?;
        let minutes = (start - self.unix_now()).max(60) / 60;
        prompts.evening(
            "coming",
            json!({ "what": prompts.segment(&segment.plan)?, "time": time, "minutes": minutes }),
        )
    }
}

impl Director {
    pub(super) fn draft_running_order(&mut self) {
        let state = &mut self.state;
        let own = state.tonight.old_promises.iter().map(|promise| promise.text.clone());
        let promises =
            own.chain(state.past.promises.clone()).take(DRAFTED_PROMISES).map(|text| Plan::Promise { text });
        let topics = state.shuffled_topics();
        let subjects =
            promises.chain(topics.into_iter().map(|text| Plan::Subject { text })).take(DRAFTED_SUBJECTS);
        let segment = |plan| Segment { start: None, minutes: Some(DRAFTED_MINUTES), plan };
        state.tonight.draft = [Plan::Chat].into_iter().chain(subjects).map(segment).collect();
        // The draft's free chat opens the evening unannounced.
        state.tonight.progress.begun = usize::from(state.rules.running_order.is_empty());
    }

    pub(in crate::director) fn segment_due(&self) -> Option<Moment> {
        let state = &self.state;
        let is_free = state.tonight.began.is_some()
            && self.turns.is_empty()
            && state.holds.is_empty()
            && state.tonight.on_break().is_none()
            && self.sources.announcements.is_empty()
            // The subjects that the host has planned by itself wait for the end of a game.
            && !(state.rules.running_order.is_empty() && state.games.is_playing());
        if !is_free {
            return None;
        }
        let (start, segment) = state.tonight.progress.next(state.segments(), &state.clock)?;
        let raid_ends =
            state.tonight.digest.of_kind(EntryKind::Raid).map(|raid| raid.at + AFTER_A_RAID_S).max();
        let calm = [raid_ends.map(|end| state.clock.moment(end)), self.sources.show.chat.lively_until()];
        let longest = if segment.start.is_some() { LONGEST_DELAY_IF_TIMED } else { LONGEST_DELAY };
        let latest = state.clock.moment(start + longest.as_secs() as i64);
        let due = match self.format() {
            None => calm.into_iter().flatten().fold(state.clock.moment(start), Moment::max).min(latest),
            Some(format) => {
                // Only the running order's own show is stopped, and only for a length or a time that was written.
                let current = state.tonight.progress.current(state.segments())?;
                let is_its_own = matches!(&current.plan, Plan::Show { name, .. } if name == format);
                (is_its_own && (current.minutes.is_some() || segment.start.is_some())).then_some(latest)?
            }
        };
        Some(due.max(state.care.holds_until(Rank::SEGMENT)))
    }

    /// If the show is late, it goes straight to the latest segment whose time has come.
    pub(in crate::director) fn begin_due_segment(&mut self) {
        if self.format().is_some() {
            self.tell_show(ShowInput::Stop);
        }
        let state = &mut self.state;
        let (skipped, is_long_over) =
            state.tonight.progress.lateness(state.segments(), &state.clock, state.unix_now());
        state.tonight_mut().progress.begun += skipped;
        self.begin_next_segment(!is_long_over);
    }

    pub(super) fn skip_to_next_segment(&mut self) {
        self.sources.announcements.clear();
        self.tell_show(ShowInput::Stop);
        self.begin_next_segment(true);
    }

    fn begin_next_segment(&mut self, is_played: bool) {
        let now = self.state.unix_now();
        let progress = &mut self.state.tonight_mut().progress;
        (progress.begun, progress.since) = (progress.begun + 1, now);
        let current = self.state.tonight.progress.current(self.state.segments()).filter(|_| is_played);
        let Some(plan) = current.map(|segment| segment.plan.clone()) else { return };
        self.state.record(Event::Segment { number: self.state.tonight.progress.begun, kind: plan.kind() });
        if let Err(error) = self.open_segment(plan) {
            self.state.record(Event::fault(Part::Prompts, error));
        }
    }

    fn open_segment(&mut self, plan: Plan) -> Result<(), TemplateError> {
        let state = &mut self.state;
        let small = state.model.small;
        let mut values = json!(plan);
        values["small"] = small.into();
        values["is_first"] = (state.tonight.progress.begun == 1).into();
        let prompt = |section| state.rules.prompts.section("evening", section, values.clone());
        let task = match plan {
            Plan::Show { name, topic } => {
                self.tell_show(ShowInput::Start { name, topic });
                return Ok(());
            }
            Plan::Subject { text } => {
                let is_new = self.sources.show.chat.take_topic(&text);
                if !is_new && state.rules.running_order.is_empty() {
                    return Ok(());
                }
                // A small model has an example of this very task.
                Some(if small {
                    Task::Silence { topic: Some(text) }
                } else {
                    instruction(prompt("subject-prompt")?)
                })
            }
            Plan::Promise { .. } => Some(instruction(prompt("promise-prompt")?)),
            Plan::Scene { name } => {
                if let Some(scene) = state.rules.scenes.iter().find(|scene| scene.name == name).cloned() {
                    state.commit(StageAction::ChangeScene(scene));
                }
                None
            }
            Plan::Chat => None,
        };
        let line = format!("{} {}", state.rules.prompts.evening("begin", values)?, state.coming_up()?);
        let speeches = &mut self.sources.announcements.0;
        speeches.extend(task.map(|task| TurnSpec::new(WakeReason::Show, Rank::SEGMENT, task, Words::Model)));
        if !line.trim().is_empty() {
            let mut spec = TurnSpec::new(WakeReason::Show, Rank::SEGMENT, Task::SetLine, Words::Fixed(line));
            spec.policy.remembered = false;
            speeches.push_back(spec);
        }
        Ok(())
    }
}

fn instruction(text: String) -> Task {
    Task::Show { text, speaker: None, reviewed: true }
}
