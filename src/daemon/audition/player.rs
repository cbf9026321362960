//! Plays one moment through the real director, model, guards, tools and voice. Only the waiting is left out: pauses
//! are skipped, and a speech is over as soon as it is written.

use std::collections::VecDeque;
use std::sync::{Arc, mpsc as sync_mpsc};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use tempfile::TempDir;
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, JoinSet};

use super::moments::{Moment, Script};
use crate::config::{Config, Seconds, clock_reading};
use crate::daemon::Assets;
use crate::daemon::asking::ask;
use crate::daemon::search::{Indexer, Searcher};
use crate::daemon::{Mode, Signal, Signals, Verdicts, is_safe, prompt_start, trial};
use crate::director::{Director, Effect, EveningOrder, Input, Order, Rules};
use crate::domain::Inbound;
use crate::domain::{self, Event, Fact, Line, Part, Playback, Recollection, StageAction, ToolAccess, TurnId};
use crate::llm::Models;
use crate::script::Cleared;
use crate::support::hub::Hub;
use crate::tools::Toolbox;
use crate::voice::Engine;

/// Longer than any tool's cooldown.
const BETWEEN_MOMENTS: Duration = Duration::from_secs(150);
/// The streamer's name in the audition's scripts.
const STREAMER: &str = "Camille";
/// The longest that a reply to chat may be, in words, when the persona asks for no length.
const USUAL_MAX_WORDS: usize = 45;

/// What came of one moment.
#[derive(Debug, Default)]
pub struct Outcome {
    /// As the audience would have heard it.
    pub reply: String,
    pub first_sound: Option<Duration>,
    pub template: bool,
    /// The reply was the fixed words for a viewer in distress, which hold the helplines.
    pub is_care: bool,
    pub blocked: Vec<String>,
    pub fault: Option<String>,
    pub new_scene: Option<String>,
    pub music_plays: bool,
    /// When the first turn started, from which `first_sound` is measured.
    turn_started: Option<Instant>,
}

/// The speech under way, as a mixer would know it.
#[derive(Default)]
struct Speech {
    pieces: usize,
    played: usize,
    allowed: Option<usize>,
    aired: bool,
    fully_written: bool,
}

pub struct Player {
    config: Config,
    assets: Assets,
    director: Director,
    models: Arc<Models>,
    toolbox: Toolbox,
    voice: Arc<Engine>,
    signals: Signals,
    signalled: mpsc::UnboundedReceiver<Signal>,
    work: JoinSet<()>,
    request: Option<AbortHandle>,
    inputs: VecDeque<Input>,
    started: Instant,
    skipped: Duration,
    speech: Speech,
    outcome: Outcome,
    searcher: Searcher,
    /// A temporary data folder, so that the audition's tokens do not enter the live count.
    scratch: TempDir,
}

impl Player {
    pub async fn open(mut config: Config) -> Result<Self> {
        Mode::Rehearsal.check(&config)?;
        let settings = &mut config.settings;
        settings.pacing.batch_s = Seconds(0.0);
        settings.pacing.pause_s = Seconds(0.0);
        settings.pacing.silence_s = Seconds(10.0 * BETWEEN_MOMENTS.as_secs_f64());
        settings.guards.hold_replies = false;
        settings.care.hold_s = Seconds(0.0);
        settings.twitch.only_when_online = false;
        settings.alerts = Default::default();
        settings.memory.enabled = true;
        settings.shows.host_may_start.clear();
        settings.shows.draft_running_order = false;
        settings.persona.streamer = Some(STREAMER.to_owned());
        let mut assets = Assets::read(&config)?;
        assets.content.running_order.clear();
        assets.content.has_knowledge = false;
        // The operator's MCP tools act on the real world, so they are left out.
        config.settings.mcp.clear();

        let (signals, signalled) = Signals::channel();
        let hub = Hub::from_env();
        let scratch = tempfile::tempdir()?;
        let toolbox =
            Toolbox::new(&config, assets.tools.clone(), false, is_safe(&config.settings), signals.reporter());
        let voice = Arc::new(Engine::open(&config.voice(), &hub).await?);
        let models = Arc::new(Models::open(&config.models(), &hub, scratch.path()).await?);
        let rules = Rules::new(&config.settings, &assets.content);
        let mut director = Director::new(rules.clone(), TurnId(0), 0);
        if let Some(why) = models.substitution() {
            tracing::warn!("{why}");
        }
        if let Some(start) = prompt_start(rules, models.traits(), &toolbox) {
            models.read_start(&start).await;
        }
        models.warm_up_briefly().await;
        let time = clock_reading(&config.settings.schedule, jiff::Timestamp::now());
        director.handle(domain::Moment::START, Input::Clock(time));
        director.handle(domain::Moment::START, Input::ModelTraits(models.traits()));
        Ok(Self {
            config,
            assets,
            director,
            models,
            toolbox,
            voice,
            signals,
            signalled,
            work: JoinSet::new(),
            request: None,
            inputs: VecDeque::new(),
            started: Instant::now(),
            skipped: Duration::ZERO,
            speech: Speech::default(),
            outcome: Outcome::default(),
            searcher: Searcher::default(),
            scratch,
        })
    }

    pub fn verdicts(&self) -> Verdicts {
        Verdicts { models: self.models.clone(), prompts: self.assets.content.prompts.clone() }
    }

    pub fn rules(&self) -> Rules {
        Rules::new(&self.config.settings, &self.assets.content)
    }

    pub fn model_name(&self) -> String {
        self.models.describe()
    }

    pub fn tokens_spent(&self) -> u64 {
        self.models.tokens_today().0
    }

    pub fn max_words(&self) -> usize {
        let asked = self.director.reply_length().and_then(|length| length.words);
        // Allow a quarter more, since a sentence that has begun is finished, and a thank-you has more to say.
        asked.map_or(USUAL_MAX_WORDS, |words| USUAL_MAX_WORDS.max(words + words / 4))
    }

    pub fn warning(&self) -> Option<String> {
        self.director.overflow_warning().or(self.director.outdated_rules()).map(str::to_owned)
    }

    /// Whether the tools that a moment needs are available. If the settings leave one out, the moment is skipped.
    pub fn can_play(&self, moment: &Moment) -> bool {
        let tools = self.toolbox.usable(None, ToolAccess::Everything, Instant::now());
        let has = |name: &str| tools.iter().any(|tool| tool.name == name);
        (moment.scene.is_none() || has("change_scene")) && (moment.music.is_none() || has("play_music"))
    }

    /// Indexes the script's invented `knowledge/`, as a show would.
    async fn learn(&mut self, text: &str) -> Result<()> {
        let folder = self.scratch.path().join("knowledge");
        if !folder.exists() {
            std::fs::create_dir(&folder)?;
            std::fs::write(folder.join("channel.md"), text)?;
            let mut indexer = Indexer::new(self.scratch.path(), None, self.searcher.clone());
            if let Err(error) = indexer.prepare(&self.config, Some(&folder)).await {
                tracing::warn!("{error:#}");
            }
            indexer.encode(|| true)?;
        }
        Ok(())
    }

    /// Sets up what the moment asks about: an invented `channel.md` or `knowledge/`, a note, or an earlier speech.
    async fn prepare(&mut self, moment: &Moment, script: &Script) -> Result<()> {
        let mut content = self.assets.content.clone();
        if moment.kind == "channel" {
            content.prompts = Arc::new(self.config.prompts_with(Some(("channel.md", &script.channel)))?);
        }
        if moment.kind == "knowledge" {
            content.has_knowledge = true;
            self.learn(&script.knowledge).await?;
        }
        self.handle(Input::Rules(Box::new(Rules::new(&self.config.settings, &content))), moment);
        let note = moment.note.clone().map(|text| Order::Evening(EveningOrder::Pin(text)));
        for order in note.into_iter().chain(moment.said.clone().map(Order::Say)) {
            self.handle(Input::Order(order), moment);
            while !self.director.is_quiet() {
                let input = self.next_input().await?;
                self.handle(input, moment);
            }
        }
        while self.work.join_next().await.is_some() {}
        Ok(())
    }

    pub async fn play(&mut self, moment: &Moment, script: &Script) -> Result<Outcome> {
        self.skipped += BETWEEN_MOMENTS;
        self.prepare(moment, script).await?;
        let scene_before = self.director.scene().to_owned();
        self.outcome = Outcome { music_plays: self.outcome.music_plays, ..Outcome::default() };
        match moment.chat.as_deref().map(trial::read).transpose().map_err(|why| anyhow!(why))? {
            Some(Inbound::Chat(message)) => self.handle(Input::Chat(message), moment),
            Some(Inbound::Alert(alert)) => self.handle(Input::Alert(alert), moment),
            _ => {}
        }
        while !self.director.is_quiet() || (moment.chat.is_none() && self.outcome.turn_started.is_none()) {
            let input = self.next_input().await?;
            self.handle(input, moment);
        }
        let music_plays = self.outcome.music_plays;
        let mut outcome = std::mem::replace(&mut self.outcome, Outcome { music_plays, ..Outcome::default() });
        let scene = self.director.scene().to_owned();
        // The right scene counts even if the host was already there.
        outcome.new_scene =
            Some(scene).filter(|scene| *scene != scene_before || moment.scene.as_ref() == Some(scene));
        Ok(outcome)
    }

    fn now(&self) -> domain::Moment {
        domain::Moment::START + self.started.elapsed() + self.skipped
    }

    /// With no work under way, time jumps to the director's deadline.
    async fn next_input(&mut self) -> Result<Input> {
        loop {
            let wait = self.director.deadline().map(|deadline| deadline.since(self.now()));
            if self.work.is_empty() && self.signalled.is_empty() {
                self.skipped += wait.ok_or(anyhow!("the show waits for nothing that can come"))?;
                return Ok(Input::Tick);
            }
            tokio::select! {
                biased;
                Some(signal) = self.signalled.recv() => match signal {
                    Signal::Input(input) => return Ok(input),
                    Signal::Record(event) => self.observe(event),
                    Signal::Health(Part::Opinion, Err(why)) => self.outcome.fault = Some(why),
                    _ => {}
                },
                _ = self.work.join_next() => {}
                () = tokio::time::sleep(wait.unwrap_or_default()), if wait.is_some() => return Ok(Input::Tick),
            }
        }
    }

    fn handle(&mut self, input: Input, moment: &Moment) {
        self.inputs.push_back(input);
        while let Some(input) = self.inputs.pop_front() {
            if matches!(input, Input::Playback(Playback::Ready(_))) {
                self.outcome.first_sound =
                    self.outcome.turn_started.map(|turn_started| turn_started.elapsed());
            }
            for effect in self.director.handle(self.now(), input) {
                self.carry_out(effect, moment);
            }
        }
    }

    fn carry_out(&mut self, effect: Effect, moment: &Moment) {
        let models = self.models.clone();
        let signals = self.signals.clone();
        let clock = Instant::now() + self.skipped;
        match effect {
            Effect::Ask { id, mut request, access } => {
                self.toolbox.add_tools(&mut request, Some(id.turn), access, clock);
                self.replace_request(ask(models, id, request, signals));
            }
            Effect::ReadAhead(mut request) => {
                self.toolbox.add_tools(&mut request, None, ToolAccess::Everything, clock);
                self.work.spawn(async move { models.read_ahead(request).await });
            }
            Effect::RunTool(id, call) => {
                let result = self.toolbox.run(Some(id.turn), &call, clock);
                self.replace_request(async move { signals.input(Input::ToolEnded(id, result.await)) });
            }
            Effect::Judge(id, text) => {
                self.work.spawn(self.verdicts().send_for_text(id, text, signals));
            }
            Effect::JudgeName(name) => {
                self.work.spawn(self.verdicts().send_for_name(name, signals));
            }
            Effect::LookUp(texts) => {
                let encoded = self.searcher.encode(&texts.iter().map(String::as_str).collect::<Vec<_>>());
                let passages = encoded.and_then(|()| self.searcher.passages(&texts));
                self.inputs.push_back(Input::Passages(passages.unwrap_or_default()));
            }
            Effect::Recall(turn, batch) => {
                let known = batch.into_iter().filter_map(|(viewer, _)| recollection(viewer, &moment.known));
                self.inputs.push_back(Input::Recalled(turn, known.collect()));
            }
            Effect::Stage(action) => {
                self.toolbox.commit(&action, clock);
                if let StageAction::Music(track) = action {
                    self.outcome.music_plays = track.is_some();
                }
            }
            Effect::Synthesise(turn, line) => {
                if line.index == 0 {
                    self.speech = Speech::default();
                    self.synthesise(turn, line);
                }
                self.speech.pieces += 1;
                self.play_pieces(turn);
            }
            Effect::Allow(turn, count) => {
                self.speech.allowed = Some(count);
                self.play_pieces(turn);
            }
            Effect::Air(turn) => {
                self.speech.aired = true;
                self.play_pieces(turn);
            }
            Effect::FinishWriting(turn) | Effect::Cancel(turn) => {
                if matches!(effect, Effect::Cancel(_)) {
                    self.speech.pieces = self.speech.played;
                }
                if let Some(request) = self.request.take() {
                    request.abort();
                }
                self.speech.fully_written = true;
                self.play_pieces(turn);
            }
            Effect::Record(event) => self.observe(event),
            _ => {}
        }
    }

    fn replace_request(&mut self, work: impl Future<Output = ()> + Send + 'static) {
        if let Some(previous) = self.request.replace(self.work.spawn(work)) {
            previous.abort();
        }
    }

    /// Runs the voice on a speech's first piece. The others are not needed, since only the first delay is reported.
    fn synthesise(&mut self, turn: TurnId, line: Cleared<Line>) {
        let voice = self.voice.clone();
        let signals = self.signals.clone();
        self.work.spawn_blocking(move || {
            let (speech, _unheard) = sync_mpsc::channel();
            let _captions =
                voice.speak(&line, &speech, &mut || signals.input(Input::Playback(Playback::Ready(turn))));
        });
    }

    /// Stands in for the mixer: reports every piece that may be played as played at once.
    fn play_pieces(&mut self, turn: TurnId) {
        let speech = &mut self.speech;
        while speech.aired && speech.played < speech.pieces.min(speech.allowed.unwrap_or(usize::MAX)) {
            self.inputs.push_back(Input::Playback(Playback::PieceStarted { turn, index: speech.played }));
            speech.played += 1;
        }
        if speech.aired && speech.fully_written && speech.played == speech.pieces {
            speech.aired = false;
            let ended = Playback::Ended { turn, heard: 1.0, gaps: Duration::ZERO, underruns: 0 };
            self.inputs.push_back(Input::Playback(ended));
        }
    }

    fn observe(&mut self, event: Event) {
        let outcome = &mut self.outcome;
        match event {
            Event::Wake { .. } => outcome.turn_started = outcome.turn_started.or(Some(Instant::now())),
            Event::Line { text, .. } => outcome.reply = format!("{} {text}", outcome.reply).trim().to_owned(),
            Event::Care { .. } => outcome.is_care = true,
            Event::Template { .. } => outcome.template = true,
            Event::Blocked { detail, text, .. } => outcome.blocked.push(format!("{detail}: {text}")),
            Event::Fault { part: Part::Model, error } => outcome.fault = Some(error),
            _ => {}
        }
    }
}

fn recollection(viewer: domain::ViewerId, known: &[String]) -> Option<Recollection> {
    let fact = |(id, text): (i64, &String)| Fact {
        id,
        text: text.clone(),
        certain: false,
        days_old: 7,
        is_related: false,
    };
    let facts: Vec<Fact> = (1..).zip(known).map(fact).collect();
    (!facts.is_empty()).then_some(Recollection {
        viewer,
        regular: true,
        streams: 5,
        subs: 0,
        raids: 0,
        facts,
        last: None,
    })
}
