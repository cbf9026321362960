//! What a format works with. A format is an `async fn` that the programme polls by hand: it waits on these calls alone,
//! so it has no clock and no I/O, and runs on simulated time like the rest of the core.

use std::cell::{RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::future::poll_fn;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{ShowEffect, ShowRules, View, Words};
use crate::domain::job::{Job, Judge, JudgeName};
use crate::domain::text::one_line;
use crate::domain::{ChatMessage, Event, JobId, JobOutput, JobResult, Moderation, Panel, Part, Speaker};
use crate::prompt::{Prompts, Task};
use crate::script::{Mentions, SpeechRules};

const MAX_REMARKS: usize = 32;

/// Collects a format's votes, guesses or proposals from chat. It gets every message, even those dropped in a flood.
pub trait ChatListener {
    /// Returns true if the message was meant for the format, so that the host does not answer it.
    fn hear(&mut self, message: &ChatMessage) -> bool;
    fn moderate(&mut self, moderation: &Moderation);
    fn draw(&self, panel: &mut Panel);
}

#[derive(Clone)]
pub(super) struct SpeechRequest {
    pub task: Task,
    pub words: Words,
    /// On the show's clock.
    pub not_before: Duration,
}

#[derive(Default)]
pub(super) struct State {
    /// The show's own clock, which stands still while something else has the air.
    pub time: Duration,
    pub timer: Option<Duration>,
    /// The countdown's end, and its length.
    pub countdown: Option<(Duration, Duration)>,
    pub speech: Option<SpeechRequest>,
    pub heard: Option<String>,
    /// When the last speech began.
    pub began: Duration,
    results: BTreeMap<JobId, JobResult>,
    unattended: BTreeSet<JobId>,
    pub last_job: u64,
    pub effects: Vec<ShowEffect>,
    pub panel: Panel,
    pub listeners: Vec<Weak<RefCell<dyn ChatListener>>>,
    remarks: VecDeque<Value>,
    pub takes_questions: bool,
    pub questions_wait: bool,
}

#[derive(Clone)]
pub struct ShowContext {
    pub(super) state: Rc<RefCell<State>>,
    pub name: &'static str,
    pub topic: String,
    pub rules: Arc<ShowRules>,
    pub speech_rules: SpeechRules,
    pub prompts: Arc<Prompts>,
    pub seed: u64,
    /// The model can write a sentence on a plain instruction, and little else.
    pub small_model: bool,
}

/// A job under way. The format may go on meanwhile.
pub struct Pending<T> {
    show: ShowContext,
    id: JobId,
    unwrap: fn(JobOutput) -> Option<T>,
}

impl<T> Pending<T> {
    pub fn is_done(&self) -> bool {
        self.show.state.borrow().results.contains_key(&self.id)
    }

    /// Waits for the job. A failure is reported to the operator, and gives `None`.
    pub async fn result(self) -> Option<T> {
        self.wait().await.inspect_err(|why| self.show.report_fault(why)).ok()?
    }

    /// Like `result`, but a failure is not reported. For work that often fails and has a fallback.
    pub async fn quietly(self) -> Option<T> {
        self.wait().await.ok()?
    }

    async fn wait(&self) -> Result<Option<T>, String> {
        self.show.until(|| self.is_done()).await;
        let result = self.show.state.borrow_mut().results.remove(&self.id);
        Ok(result.transpose()?.and_then(self.unwrap))
    }
}

impl ShowContext {
    pub(super) fn new(name: &'static str, topic: String, seed: u64, last_job: u64, view: &View) -> Self {
        let state = Rc::new(RefCell::new(State { last_job, ..State::default() }));
        Self {
            state,
            name,
            topic,
            seed,
            small_model: view.small_model,
            rules: view.shows.clone(),
            speech_rules: view.speech_rules.clone(),
            prompts: view.prompts.clone(),
        }
    }

    /// The same context with another format's prompt file, such as the vote's.
    pub fn with_prompts_of(&self, name: &'static str) -> Self {
        Self { name, ..self.clone() }
    }

    pub fn now(&self) -> Duration {
        self.state.borrow().time
    }

    pub fn last_began(&self) -> Duration {
        self.state.borrow().began
    }

    pub(super) fn take_remark(&self, remark: Value) {
        let remarks = &mut self.state.borrow_mut().remarks;
        if remarks.len() < MAX_REMARKS {
            remarks.push_back(remark);
        }
    }

    /// Waits for the next message from the format's own web page.
    pub async fn remark<T: DeserializeOwned>(&self) -> T {
        let next = || {
            std::iter::from_fn(|| self.state.borrow_mut().remarks.pop_front())
                .find_map(|remark| serde_json::from_value(remark).ok())
        };
        poll_fn(|_| next().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub fn panel(&self) -> RefMut<'_, Panel> {
        RefMut::map(self.state.borrow_mut(), |state| &mut state.panel)
    }

    /// A section of the format's file in `prompts/`.
    pub fn text(&self, section: &str, mut values: Value) -> String {
        values["small"] = self.small_model.into();
        self.prompts
            .section(self.name, section, values)
            .inspect_err(|error| self.report_fault(error))
            .unwrap_or_default()
    }

    pub fn report_fault(&self, why: impl std::fmt::Display) {
        self.record(Event::fault(Part::Show, format!("{}: {why}", self.name)));
    }

    pub fn record(&self, event: Event) {
        self.state.borrow_mut().effects.push(ShowEffect::Record(event));
    }

    /// The host says a section, word for word.
    pub async fn say(&self, section: &str, values: Value) {
        self.speak(self.text(section, values), None, false, Duration::ZERO).await;
    }

    /// Like `say`, for values that come from viewers or a model: in hold mode, the operator must approve it.
    pub async fn relay(&self, section: &str, values: Value) {
        self.speak(self.text(section, values), None, true, Duration::ZERO).await;
    }

    /// Says a text word for word, as the host or as `speaker`, and returns what was heard of it.
    pub async fn speak(
        &self,
        text: String,
        speaker: Option<Speaker>,
        reviewed: bool,
        not_before: Duration,
    ) -> String {
        if text.trim().is_empty() {
            return String::new();
        }
        self.air(SpeechRequest {
            task: Task::Show { text: String::new(), speaker, reviewed },
            words: Words::Fixed(text),
            not_before,
        })
        .await
    }

    /// The model speaks as the host, on the instruction `SECTION-prompt`. If nothing comes of it, `SECTION` is said instead.
    pub async fn improvise(&self, section: &str, values: Value) {
        let task = Task::Show {
            text: self.text(&format!("{section}-prompt"), values.clone()),
            speaker: None,
            reviewed: true,
        };
        if self.air(SpeechRequest { task, words: Words::Model, not_before: Duration::ZERO }).await.is_empty()
        {
            self.relay(section, values).await;
        }
    }

    async fn air(&self, speech: SpeechRequest) -> String {
        self.state.borrow_mut().speech = Some(speech);
        poll_fn(|_| self.state.borrow_mut().heard.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub fn start<J: Job>(&self, job: J) -> Pending<J::Output> {
        let mut state = self.state.borrow_mut();
        state.last_job += 1;
        let id = JobId(state.last_job);
        state.effects.push(ShowEffect::Job(id, job.into()));
        Pending { show: self.clone(), id, unwrap: J::unwrap }
    }

    /// Starts a job that nobody waits for. A failure is still reported.
    pub fn start_unattended(&self, job: impl Job) {
        let id = self.start(job).id;
        self.state.borrow_mut().unattended.insert(id);
    }

    pub async fn run<J: Job>(&self, job: J) -> Option<J::Output> {
        self.start(job).result().await
    }

    pub(super) fn finish_job(&self, id: JobId, result: JobResult) {
        let is_unattended = self.state.borrow_mut().unattended.remove(&id);
        if !is_unattended {
            self.state.borrow_mut().results.insert(id, result);
        } else if let Err(why) = result {
            self.report_fault(why);
        }
    }

    /// Whether the second opinion passes a text from a viewer or a model that goes on the panel before it is spoken.
    pub async fn may_show(&self, text: &str) -> bool {
        !self.needs_a_verdict(&Mentions::in_text(text))
            || self.start(Judge { text: text.to_owned() }).quietly().await == Some(true)
    }

    /// Whether a viewer's name may be said, and shown on the panel.
    pub async fn may_name(&self, name: &str) -> bool {
        !self.speech_rules.blocklist.blocks_name(name)
            && (!self.needs_a_verdict(&Mentions::in_name(name))
                || self.start(JudgeName { name: name.to_owned() }).quietly().await == Some(true))
    }

    fn needs_a_verdict(&self, mentions: &Mentions) -> bool {
        self.rules.opinion.is_some_and(|opinion| opinion.reads_everything || mentions.is_sensitive())
    }

    /// The listener hears chat for as long as the returned handle is kept.
    pub fn listen<F: ChatListener + 'static>(&self, listener: F) -> Rc<RefCell<F>> {
        let listener = Rc::new(RefCell::new(listener));
        let mut state = self.state.borrow_mut();
        state.listeners.retain(|listener| listener.strong_count() > 0);
        state.listeners.push(Rc::downgrade(&listener) as Weak<RefCell<dyn ChatListener>>);
        listener
    }

    pub async fn until(&self, mut holds: impl FnMut() -> bool) {
        poll_fn(|_| if holds() { Poll::Ready(()) } else { Poll::Pending }).await
    }

    pub async fn wait(&self, span: Duration, mut or_until: impl FnMut() -> bool) {
        let end = self.now() + span;
        self.until(|| {
            let over = self.now() >= end || or_until();
            let timer = &mut self.state.borrow_mut().timer;
            *timer = timer.iter().copied().chain((!over).then_some(end)).min();
            over
        })
        .await
    }

    /// Shows a countdown, then waits out the stream's delay, since viewers see it late.
    pub async fn count_down(&self, span: Duration, or_until: impl FnMut() -> bool) {
        let end = self.now() + span;
        self.state.borrow_mut().countdown = Some((end, span));
        self.wait(span + self.rules.stream_delay, or_until).await;
        self.state.borrow_mut().countdown = None;
    }

    /// The host answers chat as usual, with no pause, while `meanwhile` runs.
    pub async fn take_questions(&self, meanwhile: impl Future<Output = ()>) {
        self.state.borrow_mut().takes_questions = true;
        meanwhile.await;
        // Give waiting questions a few seconds to be answered, but do not let a busy room stall the format.
        self.wait(Duration::from_secs(5), || !self.state.borrow().questions_wait).await;
        self.state.borrow_mut().takes_questions = false;
    }

    /// Waits for a job that may be slow, while the host answers chat.
    pub async fn result_amid_chat<T>(&self, job: Pending<T>) -> Option<T> {
        if !job.is_done() {
            self.take_questions(self.until(|| job.is_done())).await;
        }
        job.result().await
    }

    /// Whole sentences from the start of `text`, up to about this many characters.
    pub fn sentences(text: &str, max_chars: usize) -> String {
        let start = one_line(text, max_chars);
        let whole = start.len() == one_line(text, max_chars + 1).len();
        let end = [". ", "! ", "? ", "。"]
            .iter()
            .filter_map(|mark| Some(start.rfind(mark)? + mark.trim_end().len()))
            .max();
        start[..end.filter(|_| !whole).unwrap_or(start.len())].to_owned()
    }
}
