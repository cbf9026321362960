//! A world for the director: a model, a voice and a mixer that take simulated time.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use antenne_core::director::{Content, Director, Effect, GameEffect, GameInput, Input, Rules};
use antenne_core::domain::*;
use antenne_core::prompt::Prompts;
use antenne_core::settings::{PersonaSettings, Settings};
use serde_json::Value;

pub const WORD: Duration = Duration::from_millis(300);
const SYNTHESIS: Duration = Duration::from_millis(100);
const JUDGING: Duration = Duration::from_millis(800);
const TOOL: Duration = Duration::from_secs(1);

pub fn secs(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

pub fn at(seconds: f64) -> Moment {
    Moment::START + secs(seconds)
}

/// What the model sends, each event after its own delay.
pub type Reply = Vec<(Duration, ModelEvent)>;

pub fn after(delay: f64, text: &str) -> Reply {
    let words = text.split_inclusive(' ').map(|word| (secs(0.03), ModelEvent::Text(word.to_owned())));
    let mut reply: Reply = words.chain([(Duration::ZERO, ModelEvent::Done(Vec::new()))]).collect();
    reply[0].0 = secs(delay);
    reply
}

pub fn says(text: &str) -> Reply {
    after(0.5, text)
}

pub fn fails(error: ModelError) -> Reply {
    vec![(secs(0.1), ModelEvent::Failed(error))]
}

pub fn calls_tool(text: &str) -> Reply {
    calls("change_scene", text)
}

pub fn calls(tool: &str, text: &str) -> Reply {
    let call =
        ToolCall { id: "call1".into(), name: tool.into(), arguments: "{}".into(), ..ToolCall::default() };
    let mut reply = says(text);
    reply.last_mut().unwrap().1 = ModelEvent::Done(vec![call]);
    reply
}

/// A model that gives these replies in turn, then stays silent.
pub fn script(replies: impl IntoIterator<Item = Reply>) -> impl FnMut(&Request) -> Reply + 'static {
    let mut replies: VecDeque<Reply> = replies.into_iter().collect();
    move |_| replies.pop_front().unwrap_or_else(|| says("[silent]"))
}

/// A model that answers the last line, never twice alike, `delay` after it is asked.
pub fn talker(delay: f64) -> impl FnMut(&Request) -> Reply + 'static {
    let mut count = 0;
    move |request| {
        count += 1;
        let lines = numbered_lines(request).len();
        let to = if lines == 0 { "all".to_owned() } else { lines.to_string() };
        after(delay, &format!("[to: {to} | attitude: calm] Reply {count} is this one."))
    }
}

pub fn numbered_lines(request: &Request) -> Vec<&str> {
    request
        .messages
        .iter()
        .flat_map(|message| message.text().lines())
        .filter(|line| line.starts_with('#'))
        .collect()
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().find(|folder| folder.join("prompts").is_dir()).unwrap()
}

static SHIPPED: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let mut texts = BTreeMap::new();
    let mut paths = vec!["prompts".to_owned(), "hosts".to_owned()];
    while let Some(path) = paths.pop() {
        match std::fs::read_dir(repository().join(&path)) {
            Ok(folder) => {
                paths.extend(folder.map(|file| format!("{path}/{}", file.unwrap().file_name().display())))
            }
            Err(_) => {
                drop(texts.insert(path.clone(), std::fs::read_to_string(repository().join(&path)).unwrap()))
            }
        }
    }
    texts
});

fn shipped_toml<T: serde::de::DeserializeOwned>(path: &str) -> T {
    toml::from_str(&std::fs::read_to_string(repository().join(path)).unwrap()).unwrap()
}

/// One tool of each kind. Any other name needs full access, like an operator's own.
fn tool_policies() -> ToolPolicies {
    let reads = ToolPolicy { access: ToolAccess::Reading, untrusted: true };
    let stages = ToolPolicy { access: ToolAccess::Stage, untrusted: false };
    let tools = [
        ("search", reads),
        ("open_page", reads),
        ("change_scene", stages),
        ("play_music", stages),
        ("stop_music", stages),
    ];
    ToolPolicies(tools.into_iter().map(|(name, policy)| (name.to_owned(), policy)).collect())
}

/// The shipped rules, with these files of `prompts/en` and these settings replaced.
pub fn rules(files: &[(&str, &str)], changes: &[(&str, Value)]) -> Rules {
    let mut tree = serde_json::to_value(Settings::default()).unwrap();
    for (key, value) in changes {
        *tree.pointer_mut(&format!("/{}", key.replace('.', "/"))).expect(key) = value.clone();
    }
    let settings: Settings = serde_json::from_value(tree).unwrap();
    let language = settings.persona.language;
    let gaston = Prompts::CHARACTER.into_iter().filter_map(|file| {
        let text = SHIPPED.get(&format!("hosts/gaston/{}/{file}", language.code))?;
        Some((Prompts::path(language, file), text.clone()))
    });
    let edited = files.iter().map(|(name, text)| (format!("prompts/en/{name}"), text.to_string()));
    let own = gaston.chain(edited).collect();
    let scene = |name: &str| {
        let file: BTreeMap<String, String> = shipped_toml(&format!("scenes/{name}/scene.toml"));
        let description = file.get(&format!("description_{}", language.code)).unwrap_or(&file["description"]);
        Scene { name: name.to_owned(), description: description.clone() }
    };
    let other_prompts = |&language| {
        let persona = PersonaSettings { language, ..settings.persona.clone() };
        Arc::new(Prompts::load(&persona, &SHIPPED, &BTreeMap::new()).unwrap())
    };
    let content = Content {
        prompts: Arc::new(Prompts::load(&settings.persona, &SHIPPED, &own).unwrap()),
        other_prompts: settings.persona.other_languages.iter().map(other_prompts).collect(),
        scenes: ["lounge", "library", "newsroom", "roof"].map(scene).to_vec(),
        attitudes: Attitude::of_gaston(),
        tools: tool_policies(),
        running_order: Vec::new(),
        has_knowledge: false,
        tale: shipped_toml(&Prompts::path(language, "shows/tale.toml")),
    };
    Rules::new(&settings, &content)
}

#[derive(Default)]
struct Speech {
    lengths: Vec<Duration>,
    next: usize,
    playing_since: Option<Moment>,
    aired: bool,
    allowed: Option<usize>,
    sealed: bool,
    paused_since: Option<Moment>,
    /// When the piece that is playing will end, if it is not paused.
    piece_ends: Moment,
}

#[allow(clippy::large_enum_variant)]
enum Planned {
    Input(Input),
    PieceOver(TurnId),
}

type Player = Box<dyn FnMut(&Request) -> Option<String>>;

pub struct Sim {
    pub director: Director,
    pub now: Moment,
    pub memories: Vec<Recollection>,
    pub memory_hangs: bool,
    /// Each job takes a second.
    pub jobs: Box<dyn FnMut(&AnyJob) -> JobResult>,
    pub judge: Box<dyn FnMut(&str) -> Verdict>,
    pub screen: Box<dyn FnMut(&Look) -> Sight>,
    /// The reply to a request for a move, which takes a second. `None` never comes.
    pub player: Player,
    pub events: Vec<(Moment, Event)>,
    journal_by_kind: HashMap<String, Vec<Value>>,
    pub requests: Vec<(Moment, Request, ToolAccess)>,
    /// Every effect but requests and records.
    pub effects: Vec<(Moment, Effect)>,
    model: Box<dyn FnMut(&Request) -> Reply>,
    agenda: BTreeMap<(Moment, u64), Planned>,
    serial: u64,
    speeches: HashMap<TurnId, Speech>,
}

impl Sim {
    pub fn new(settings: &[(&str, Value)], model: impl FnMut(&Request) -> Reply + 'static) -> Self {
        Self::with_prompts(&[], settings, model)
    }

    /// `files` replace those of `prompts/en`.
    pub fn with_prompts(
        files: &[(&str, &str)],
        settings: &[(&str, Value)],
        model: impl FnMut(&Request) -> Reply + 'static,
    ) -> Self {
        Self {
            director: Director::new(rules(files, settings), TurnId(0), 7),
            now: Moment::START,
            memories: Vec::new(),
            memory_hangs: false,
            jobs: Box::new(|_| Err("it failed".into())),
            judge: Box::new(|_| Verdict::Pass),
            screen: Box::new(|_| Sight::Unavailable),
            player: Box::new(|_| None),
            events: Vec::new(),
            journal_by_kind: HashMap::new(),
            requests: Vec::new(),
            effects: Vec::new(),
            model: Box::new(model),
            agenda: BTreeMap::new(),
            serial: 0,
            speeches: HashMap::new(),
        }
    }

    pub fn chat(&mut self, name: &str, text: &str) -> MessageId {
        self.serial += 1;
        let message = ChatMessage::new(format!("m{}", self.serial), Viewer::invented(name), text);
        let id = message.id.clone();
        self.send(Input::Chat(message));
        id
    }

    /// Sends each message in turn, and leaves time for its answer and the pause.
    pub fn converse(&mut self, messages: &[&str]) {
        for message in messages {
            let (name, text) = message
                .split_once(": ")
                .filter(|(name, _)| Viewer::is_name(name))
                .unwrap_or(("Nina", message));
            self.chat(name, text);
            self.run_until(self.now.since(Moment::START).as_secs_f64() + 40.0);
        }
    }

    pub fn run_for(&mut self, seconds: f64) {
        self.run_until(self.now.since(Moment::START).as_secs_f64() + seconds);
    }

    /// The streamer speaks into the microphone, at the host's own pace. An empty text is a cough.
    pub fn speak(&mut self, text: &str) {
        self.send(Input::Hearing(Hearing::Began));
        self.run_for(WORD.as_secs_f64() * text.split(' ').count() as f64);
        if !text.is_empty() {
            self.send(Input::Hearing(Hearing::Said(text.to_owned())));
        }
        self.send(Input::Hearing(Hearing::Ended));
    }

    /// All the text of the last request.
    pub fn prompt(&self) -> String {
        self.last_request().messages.iter().map(Message::text).collect::<Vec<_>>().join("\n")
    }

    pub fn make_alert(&mut self, kind: AlertKind, name: &str, count: u32) -> Alert {
        self.serial += 1;
        let by = Supporter { viewer: Some(Viewer::invented(name)), count, ..Supporter::default() };
        Alert {
            id: MessageId(format!("a{}", self.serial)),
            source: Source::Events,
            kind,
            by,
            reward: String::new(),
            at: 0,
        }
    }

    pub fn alert(&mut self, kind: AlertKind, name: &str, count: u32) {
        let alert = self.make_alert(kind, name, count);
        self.send(Input::Alert(alert));
    }

    pub fn send(&mut self, input: Input) {
        for effect in self.director.handle(self.now, input) {
            self.carry_out(effect);
        }
    }

    pub fn run_until(&mut self, seconds: f64) {
        let end = at(seconds);
        loop {
            let planned = self.agenda.keys().next().map(|(at, _)| *at);
            let deadline = self.director.deadline();
            let Some(next) = planned.into_iter().chain(deadline).min().filter(|next| *next <= end) else {
                break;
            };
            self.now = self.now.max(next);
            match planned.filter(|at| *at == next).and_then(|_| self.agenda.pop_first()) {
                Some((_, Planned::Input(input))) => self.send(input),
                Some((_, Planned::PieceOver(turn))) => {
                    let is_over =
                        |speech: &&mut Speech| speech.paused_since.is_none() && speech.piece_ends <= self.now;
                    if let Some(speech) = self.speeches.get_mut(&turn).filter(is_over) {
                        speech.playing_since = None;
                        self.play(turn);
                    }
                }
                None => self.send(Input::Tick),
            }
        }
        self.now = self.now.max(end);
    }

    /// The journal's lines of one kind, each with its time in seconds as `t`.
    pub fn journal(&self, kind: &str) -> Vec<Value> {
        self.journal_by_kind.get(kind).cloned().unwrap_or_default()
    }

    pub fn column(&self, kind: &str, field: &str) -> Vec<String> {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        self.journal(kind).iter().map(|line| text(&line[field])).collect()
    }

    pub fn times(&self, kind: &str) -> Vec<f64> {
        self.journal(kind).iter().map(|line| line["t"].as_f64().unwrap()).collect()
    }

    pub fn captions(&self) -> String {
        self.column("line", "text").join(" ")
    }

    /// What aired of one turn, without the decline that follows a blocked one.
    pub fn captions_of(&self, turn: u64) -> String {
        let lines = self.journal("line");
        let own = lines.iter().filter(|line| line["turn"] == turn);
        own.map(|line| line["text"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    pub fn speeches(&self) -> Vec<String> {
        let joined = |speech: &[Value]| {
            speech.iter().map(|line| line["text"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
        };
        self.journal("line").chunk_by(|a, b| a["turn"] == b["turn"]).map(joined).collect()
    }

    pub fn status(&self) -> Value {
        serde_json::to_value(self.director.status(self.now)).unwrap()
    }

    pub fn last_request(&self) -> &Request {
        &self.requests.last().unwrap().1
    }

    fn plan(&mut self, delay: Duration, planned: Planned) {
        self.serial += 1;
        self.agenda.insert((self.now + delay, self.serial), planned);
    }

    fn report(&mut self, delay: Duration, playback: Playback) {
        self.plan(delay, Planned::Input(Input::Playback(playback)));
    }

    /// Requests and tools are never really cancelled here, so the director must ignore what comes late.
    fn carry_out(&mut self, effect: Effect) {
        if !matches!(effect, Effect::Ask { .. } | Effect::Record(_)) {
            self.effects.push((self.now, effect.clone()));
        }
        match effect {
            Effect::Judge(id, text) => {
                let verdict = (self.judge)(&text);
                self.plan(JUDGING, Planned::Input(Input::Verdict(id, verdict)));
            }
            Effect::JudgeName(name) => {
                let verdict = (self.judge)(&name);
                self.plan(JUDGING, Planned::Input(Input::NameVerdict(name, verdict)));
            }
            Effect::JudgeQuestion(id, text) => {
                let verdict = (self.judge)(&text);
                self.plan(JUDGING, Planned::Input(Input::QuestionVerdict(id, verdict)));
            }
            Effect::Allow(turn, count) => {
                self.speeches.entry(turn).and_modify(|speech| speech.allowed = Some(count));
                self.play(turn);
            }
            Effect::Ask { id, request, access } => {
                let mut delay = Duration::ZERO;
                for (wait, event) in (self.model)(&request) {
                    delay += wait;
                    self.plan(delay, Planned::Input(Input::Model(id, event)));
                }
                self.requests.push((self.now, request, access));
            }
            Effect::Job(id, job) => {
                let result = (self.jobs)(&job);
                if result.as_ref().is_err_and(|why| why == "it hangs") {
                    return;
                }
                self.plan(TOOL, Planned::Input(Input::Show(antenne_core::shows::ShowInput::Job(id, result))));
            }
            Effect::RunTool(id, _) => {
                let action = Some(StageAction::ChangeScene(Scene {
                    name: "roof".into(),
                    description: "the roof".into(),
                }));
                self.plan(
                    TOOL,
                    Planned::Input(Input::ToolEnded(id, Ok(ToolOutcome { report: "Done.".into(), action }))),
                );
            }
            Effect::Synthesise(turn, line) => {
                self.speeches
                    .entry(turn)
                    .or_default()
                    .lengths
                    .push(WORD * line.text.split(' ').count() as u32);
                if line.index == 0 {
                    self.report(SYNTHESIS, Playback::Ready(turn));
                }
                self.play(turn);
            }
            Effect::FinishWriting(turn) => {
                self.speeches.entry(turn).and_modify(|speech| speech.sealed = true);
                self.play(turn);
            }
            Effect::EndAfter(turn, index) => {
                self.speeches
                    .entry(turn)
                    .and_modify(|speech| speech.lengths.truncate(speech.next.max(index + 1)));
            }
            Effect::Recall(turn, _) if !self.memory_hangs => {
                self.plan(Duration::ZERO, Planned::Input(Input::Recalled(turn, self.memories.clone())))
            }
            Effect::Air(turn) => {
                self.speeches.get_mut(&turn).unwrap().aired = true;
                self.play(turn);
            }
            Effect::Pause(turn, is_paused) => {
                let Some(speech) = self.speeches.get_mut(&turn) else { return };
                if let Some(since) =
                    std::mem::replace(&mut speech.paused_since, is_paused.then_some(self.now))
                {
                    speech.piece_ends = speech.piece_ends + self.now.since(since);
                    let left = speech.piece_ends.since(self.now);
                    self.plan(left, Planned::PieceOver(turn));
                }
            }
            Effect::Game(GameEffect::Ask(game, serial, request)) => {
                if let Some(reply) = (self.player)(&request) {
                    self.plan(TOOL, Planned::Input(Input::Game(GameInput::Reply(game, serial, Ok(reply)))));
                }
            }
            Effect::Look(look) => {
                let sight = (self.screen)(&look);
                self.plan(secs(0.1), Planned::Input(Input::Seen(look.id, sight)));
            }
            Effect::Cancel(turn) => {
                if let Some(speech) = self.speeches.remove(&turn).filter(|speech| speech.aired) {
                    let share = |since: Moment| {
                        speech
                            .paused_since
                            .unwrap_or(self.now)
                            .since(since)
                            .div_duration_f32(speech.lengths[speech.next - 1])
                    };
                    let heard = speech.playing_since.map_or(1.0, share);
                    self.report(
                        secs(0.015),
                        Playback::Ended { turn, heard, gaps: Duration::ZERO, underruns: 0 },
                    );
                }
            }
            Effect::Record(event) => {
                let mut line = serde_json::to_value(&event).unwrap();
                line["t"] = self.now.since(Moment::START).as_secs_f64().into();
                let kind = line["event"].as_str().unwrap().to_owned();
                self.journal_by_kind.entry(kind).or_default().push(line);
                self.events.push((self.now, event));
            }
            _ => {}
        }
    }

    fn play(&mut self, turn: TurnId) {
        let Some(speech) = self
            .speeches
            .get_mut(&turn)
            .filter(|speech| speech.aired && speech.playing_since.or(speech.paused_since).is_none())
        else {
            return;
        };
        if let Some(&length) = speech.lengths.get(speech.next) {
            let index = speech.next;
            if speech.allowed.is_some_and(|allowed| index >= allowed) {
                return;
            }
            (speech.next, speech.playing_since) = (index + 1, Some(self.now));
            speech.piece_ends = self.now + length;
            self.report(Duration::ZERO, Playback::PieceStarted { turn, index });
            self.plan(length, Planned::PieceOver(turn));
        } else if speech.sealed {
            self.speeches.remove(&turn);
            self.report(
                Duration::ZERO,
                Playback::Ended { turn, heard: 1.0, gaps: Duration::ZERO, underruns: 0 },
            );
        }
    }
}
