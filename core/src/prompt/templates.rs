//! Loads the prompt files, compiles them, and checks that each one renders.

use std::collections::BTreeMap;

use minijinja::{Environment, UndefinedBehavior, Value};
use serde_json::json;

use super::facts::ChannelFacts;
use super::{Context, Evening, Exchange, GameLog, History, Situation, StreamFacts, Task};
use crate::domain::text::listed;
use crate::domain::{
    AlertKind, Attitude, Break, Candidate, CandidateKind, DigestEntry, Fact, Hint, Language, LastExchange,
    Message, MessageId, Moment, PageView, Past, Props, Recollection, Role, Scene, Sight, Supporter, Thanks,
    Tonight, Track, TurnId, Viewer, WallClock,
};

/// The most instructions that one rendering may take. The largest shipped prompt takes a few thousand.
const MAX_STEPS: u64 = 500_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {problem}", .line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct TemplateError {
    pub file: String,
    pub line: Option<usize>,
    pub problem: String,
}

/// One language's prompt files, compiled and checked.
#[derive(Debug)]
pub struct Prompts {
    pub(super) templates: Environment<'static>,
    pub(super) host: String,
    pub(super) language: Language,
    /// `channel.md`, less its comments.
    pub channel: String,
    pub(super) facts: ChannelFacts,
    /// Invented exchanges, from which a small model takes its tone and its length.
    pub(super) examples: Vec<Message>,
    pub(super) turn_shows_the_setting: bool,
    /// `persona.md` as it is written, less its comments.
    pub persona: String,
    pub topics: Vec<String>,
    /// Each of the channel's emotes, with its meaning.
    pub(super) emotes: Vec<(String, String)>,
}

impl Prompts {
    const TEMPLATES: [&str; 16] = [
        "declines.md",
        "care.md",
        "setting.md",
        "hints.md",
        "refusals.md",
        "persona.md",
        "rules.md",
        "turn.md",
        "earlier.md",
        "retry.md",
        "alert.md",
        "thanks.md",
        "recall.md",
        "facts.md",
        "summary.md",
        "opinion.md",
    ];
    const NOTES: [&str; 4] = ["channel.md", "topics.md", "examples.md", "emotes.md"];

    /// The path of a prompt file such as `persona.md`, relative to the settings file.
    pub fn path(language: Language, file: &str) -> String {
        let is_translated = language.is_hosted || file == "shows/salon.md";
        format!("prompts/{}/{file}", if is_translated { language.code } else { "en" })
    }

    /// The name of every prompt file. `shipped` holds the texts that come with the program, by their paths.
    pub fn files(shipped: &BTreeMap<String, String>) -> impl Iterator<Item = &str> {
        shipped
            .keys()
            .filter_map(|path| path.strip_prefix("prompts/en/"))
            .filter(|file| file.ends_with(".md"))
    }

    /// A file in `own`, which the user has copied and edited, replaces the shipped one of the same path.
    pub fn load(
        host: &str,
        language: Language,
        shipped: &BTreeMap<String, String>,
        own: &BTreeMap<String, String>,
    ) -> Result<Self, TemplateError> {
        let mut prompts = Self::compile(host, |file| {
            let path = Self::path(language, file);
            own.get(&path).or(shipped.get(&path)).cloned().unwrap_or_default()
        })?;
        prompts.language = language;
        // A show's file replaces only the sections that it has, so one copied from an older version still works.
        for file in Self::files(shipped).filter(|file| file.starts_with("shows/")) {
            let path = Self::path(language, file);
            let layers =
                [shipped.get(&Self::path(Language::ENGLISH, file)), shipped.get(&path), own.get(&path)];
            for text in layers.into_iter().flatten() {
                super::sections::add(&mut prompts.templates, file, &without_comments(text))?;
            }
        }
        prompts.check_templates()?;
        Ok(prompts)
    }

    fn compile(host: &str, read: impl Fn(&str) -> String) -> Result<Self, TemplateError> {
        let mut templates = Environment::new();
        templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        templates.set_fuel(Some(MAX_STEPS));
        super::sections::add_filters(&mut templates);
        for file in Self::TEMPLATES {
            templates
                .add_template_owned(file, without_comments(&read(file)))
                .map_err(|error| explain(file, &error))?;
        }
        let [channel, topics, examples, emotes] = Self::NOTES.map(|file| without_comments(&read(file)));
        let shows_the_scene = |turn: minijinja::Template| turn.undeclared_variables(false).contains("scene");
        let prompts = Self {
            turn_shows_the_setting: templates.get_template("turn.md").is_ok_and(shows_the_scene),
            templates,
            host: host.to_owned(),
            language: Language::ENGLISH,
            channel: tidy(&channel),
            facts: ChannelFacts::new(&channel),
            examples: examples_in(&examples.replace("{{ name }}", host))?,
            persona: without_comments(&read("persona.md")),
            topics: topics_in(&topics),
            emotes: super::emotes::read(&emotes)?,
        };
        Ok(prompts)
    }

    pub(super) fn render(&self, file: &str, values: &Value) -> Result<String, TemplateError> {
        let template = self.templates.get_template(file).map_err(|error| explain(file, &error))?;
        template.render(values.clone()).map(|text| tidy(&text)).map_err(|error| {
            let explained = explain(file, &error);
            let problem = unknown_variable(&template, &error, values).unwrap_or(explained.problem);
            TemplateError { problem, ..explained }
        })
    }

    /// The names of the viewers in the examples: the word before each colon that opens a quotation.
    pub fn names_in_examples(&self) -> impl Iterator<Item = &str> {
        let shown = self.examples.iter().filter(|message| matches!(message, Message::User(_)));
        shown
            .filter_map(|message| Some(message.text().split_once(": \"")?.0.trim()))
            .filter(|name| Viewer::is_name(name))
    }

    /// What a judging model is asked about `text`.
    pub fn opinion(&self, text: &str, small: bool) -> Result<String, TemplateError> {
        self.job("opinion.md", json!({ "text": text, "small": small }))
    }

    /// Renders the templates with sample values, so that a misspelt variable fails at start-up and not during a show.
    fn check_templates(&self) -> Result<(), TemplateError> {
        let candidate = |kind| Candidate {
            kind,
            text: "hi".to_owned(),
            written: "hi".to_owned(),
            arrived: Moment::START,
            sources: Vec::new(),
            deleted: false,
            hint: None,
            role: Role::Moderator,
        };
        let candidates = [
            candidate(CandidateKind::Message { viewer: Viewer::invented("a"), first: true, foreign: true }),
            candidate(CandidateKind::Group { people: 3 }),
            candidate(CandidateKind::Spoken { streamer: Viewer::invented("Alex"), is_addressed: true }),
        ];
        let mut candidates = candidates.to_vec();
        for hint in [
            Hint::Dictation,
            Hint::Bait,
            Hint::AsksIfHuman,
            Hint::Distress,
            Hint::WantsAdvice,
            Hint::Unanswered,
            Hint::Moved { place: "a roof".to_owned() },
            Hint::Playing { title: "Rain".to_owned() },
            Hint::MusicStopped,
            Hint::Refused,
        ] {
            candidates.push(Candidate { hint: Some(hint), ..candidates[0].clone() });
        }
        self.refusal("dictation", 0)?;
        self.refusal("human", 0)?;
        for kind in [
            AlertKind::Follow,
            AlertKind::Sub,
            AlertKind::Gift,
            AlertKind::Cheer,
            AlertKind::Raid,
            AlertKind::Redeem,
            AlertKind::Tip,
        ] {
            let one = Supporter {
                viewer: Some(Viewer::invented("a")),
                count: 2,
                months: 2,
                text: "hi".to_owned(),
                category: "Chess".to_owned(),
                amount: None,
            };
            for (names, people) in [(0, 1), (0, 20), (1, 1), (3, 3), (3, 5)] {
                let thanks = Thanks {
                    kind,
                    reward: "Tea".to_owned(),
                    named: vec![one.clone(); names],
                    people,
                    total: 2,
                    amount: None,
                    at: 0,
                };
                self.thank_you(&thanks, names as u64, people == 3)?;
                candidates.push(Candidate::of_alert(thanks, Moment::START));
            }
        }
        let stream = StreamFacts {
            title: "Hi".to_owned(),
            category: "Chess".to_owned(),
            uptime: Some(Default::default()),
            viewers: Some(2),
        };
        let mut history = History::default();
        history.overhear(TurnId(0), "hi");
        history.push(Exchange {
            turn: TurnId(0),
            answered: (1..).zip(candidates.clone()).collect(),
            told: Some("hi".to_owned()),
            setting: String::new(),
            digest_serial: 0,
            attitude: Attitude::default(),
            heard: "Hello.".to_owned(),
        });
        let past = Past {
            streams: vec![("2026-01-01".to_owned(), "Owls.".to_owned())],
            claims: vec!["likes owls".to_owned()],
            ..Past::default()
        };
        let facts = [true, false]
            .map(|certain| Fact {
                id: 1,
                text: "has an owl".to_owned(),
                certain,
                days_old: 2,
                is_related: false,
            })
            .to_vec();
        let last = Some(LastExchange {
            message: MessageId(String::new()),
            said: "hi".to_owned(),
            reply: "Hello.".to_owned(),
            this_run: false,
        });
        let memories = [Recollection {
            viewer: Viewer::invented("a").id,
            regular: true,
            streams: 2,
            subs: 1,
            raids: 1,
            facts,
            last,
        }];
        self.job(
            "facts.md",
            json!({ "said": "hi", "known": [{ "id": 1, "topic": "pet", "text": "has an owl" }] }),
        )?;
        self.job("summary.md", json!({ "lines": [{ "number": 1, "said": "hi", "reply": "Hello." }] }))?;
        self.opinion("hi", false)?;
        self.opinion("hi", true)?;
        self.decline(1)?;
        for step in ["helpline", "again", "listening"] {
            self.care(step, None, 1)?;
        }
        let track = Track {
            title: "Rain".to_owned(),
            artist: String::new(),
            path: Default::default(),
            gain: 1.0,
            query: String::new(),
        };
        let props = Props { page: Some(PageView { page: Default::default(), top: 0 }), music: Some(track) };
        let scene = Scene { name: "set".to_owned(), description: "a set".to_owned() };
        let mut tonight = Tonight { last_break: Some(Break::default()), ..Tonight::default() };
        tonight.digest.add(DigestEntry { text: "hi".to_owned(), ..DigestEntry::default() });
        let evening = Evening {
            tonight: &tonight,
            clock: &WallClock { reading: Some(Default::default()), read_at: Moment::START },
            streamer: Some("Alex"),
            segments: &[],
            waves: &[],
            passages: &BTreeMap::new(),
        };
        for task in [
            Task::Chat,
            Task::Chosen,
            Task::direction("wave"),
            Task::talk("hello"),
            Task::Show { text: "Go on.".to_owned(), speaker: None, reviewed: true },
            Task::Opening,
            Task::Closing,
            Task::Alert { alert: AlertKind::Raid, thanked: 0 },
            Task::Alert { alert: AlertKind::Sub, thanked: 1 },
            Task::Silence { topic: None },
            Task::Silence { topic: Some("owls".to_owned()) },
        ] {
            for small in [false, true] {
                let situation = Situation {
                    host: "Host",
                    small,
                    attitudes: &Attitude::standard(),
                    scene: Some(&scene),
                    is_over_a_game: true,
                    sight: &Sight::Description("an owl".to_owned()),
                    streamer: &Viewer::invented("Alex"),
                    stream: &stream,
                    props: &props,
                    now: Moment::START,
                    task: &task,
                    candidates: if task == Task::Chat { &candidates } else { &candidates[..1] },
                    memories: &memories,
                    past: &past,
                    evening,
                    games: &GameLog::default(),
                    sayable: &|_| true,
                };
                let context = Context { prompts: self, situation };
                context.build(&mut history.clone(), usize::MAX)?;
                context.retry()?;
            }
        }
        Ok(())
    }
}

/// Names the variable that a template's line lacks, and the one that was probably meant.
fn unknown_variable(
    template: &minijinja::Template,
    error: &minijinja::Error,
    values: &Value,
) -> Option<String> {
    let line = template.source().lines().nth(error.line()?.checked_sub(1)?)?;
    let known: Vec<String> = values.try_iter().ok()?.map(|key| key.to_string()).collect();
    let undeclared = template.undeclared_variables(false);
    let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
    let unknown = words.find(|word| undeclared.contains(*word) && !known.iter().any(|name| name == word))?;
    // Character cards call the host `char`.
    let wanted = if listed("char character bot host", &unknown.to_lowercase()) { "name" } else { unknown };
    let likeness = |name: &&String| (100.0 * strsim::jaro_winkler(name, &wanted.to_lowercase())) as u32;
    let remedy = match known.iter().filter(|name| likeness(name) >= 80).max_by_key(likeness) {
        Some(name) => format!("did you mean {{{{ {name} }}}}?"),
        None => "write plain words in its place".to_owned(),
    };
    (error.kind() == minijinja::ErrorKind::UndefinedError)
        .then(|| format!("there is no variable `{unknown}`; {remedy}"))
}

pub(super) fn explain(file: &str, error: &minijinja::Error) -> TemplateError {
    let detail = error.detail().map(|detail| format!(" ({detail})")).unwrap_or_default();
    let problem = if error.kind() == minijinja::ErrorKind::OutOfFuel {
        format!("it takes more than {MAX_STEPS} steps to fill in; shorten its loops")
    } else {
        format!("{}{detail}; check what stands between {{{{ }}}} or {{% %}} there", error.kind())
    };
    TemplateError { file: file.to_owned(), line: error.line(), problem }
}

/// `<!-- -->` comments are for the operator. Their line breaks stay, so that errors name the right line.
fn without_comments(text: &str) -> String {
    let mut parts = text.split("<!--");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (comment, after) = part.split_once("-->").unwrap_or((part, ""));
        kept.extend(comment.chars().filter(|&c| c == '\n'));
        kept.push_str(after);
    }
    kept
}

/// Template tags leave blank lines behind, and each one costs a token.
fn tidy(text: &str) -> String {
    text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Parses `examples.md`. Lines that start with `>` are shown to the host, and the lines after them are his reply.
fn examples_in(text: &str) -> Result<Vec<Message>, TemplateError> {
    let mistake = |line, problem: &str| TemplateError {
        file: "examples.md".to_owned(),
        line,
        problem: problem.to_owned(),
    };
    let mut messages = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()) {
        match (line.strip_prefix('>').map(str::trim), messages.last_mut()) {
            (Some(more), Some(Message::User(text))) => *text = format!("{text}\n{more}"),
            (Some(shown), _) => messages.push(Message::User(shown.to_owned())),
            (None, Some(Message::Assistant { text, .. })) => *text = format!("{text} {line}"),
            (None, Some(_)) => messages.push(Message::assistant(line.to_owned())),
            (None, None) => {
                return Err(mistake(Some(number), "start with a message, on a line that begins with >"));
            }
        }
    }
    match messages.last() {
        Some(Message::User(_)) => {
            Err(mistake(None, "the last message has no reply; write one on the line below it"))
        }
        _ => Ok(messages),
    }
}

fn topics_in(text: &str) -> Vec<String> {
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with('#'));
    let mut topics: Vec<String> = Vec::new();
    for line in lines {
        let numbered = line.split_once(". ").filter(|(number, _)| number.parse::<u32>().is_ok());
        let topic = numbered.map_or(line, |(_, topic)| topic).trim_start_matches(['-', '*', '•', ' ']);
        if !topic.is_empty() && !topics.iter().any(|known| known.eq_ignore_ascii_case(topic)) {
            topics.push(topic.to_owned());
        }
    }
    topics
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn topics_are_read_however_they_are_listed() {
        assert_eq!(topics_in("# Topics\n- owls\n\n* Owls\n2. tea\n 1984 \n"), ["owls", "tea", "1984"]);
    }

    #[test]
    fn examples_are_pairs_of_a_message_and_a_reply() {
        let pair = [
            Message::User("Ana: \"hi\"\n(A note.)".to_owned()),
            Message::assistant("Hello. Sit down.".to_owned()),
        ];
        assert_eq!(examples_in("\n>Ana: \"hi\"\n > (A note.)\n\nHello.\nSit down.").unwrap(), pair);
        assert_eq!(examples_in("\nHello.").unwrap_err().line, Some(2));
        assert!(examples_in("> Ana: \"hi\"").unwrap_err().problem.contains("no reply"));
    }

    #[test]
    fn a_misspelt_variable_names_its_file_and_line() {
        let check = |persona: &str| {
            let read = |file: &str| if file == "persona.md" { persona } else { "" }.to_owned();
            let mut prompts = Prompts::compile("Host", read).unwrap();
            crate::prompt::sections::add(&mut prompts.templates, "shows/events.md", "## thanks\n## alert\n")
                .unwrap();
            prompts.check_templates().unwrap_err()
        };
        let error = check("<!-- a\nnote -->\nYou are {{ nmae }}.");
        assert_eq!((error.file.as_str(), error.line), ("persona.md", Some(3)));
        let problem = check("{{char}} is a keeper.").problem;
        assert_eq!(problem, "there is no variable `char`; did you mean {{ name }}?");
    }
}
