//! Tries every template on sample values.

use std::collections::BTreeMap;

use serde_json::json;

use super::{
    Context, Evening, Exchange, GameLog, History, Prompts, Situation, StreamFacts, Task, TemplateError,
};
use crate::domain::{
    AlertKind, Attitude, Break, Candidate, CandidateKind, DigestEntry, Fact, Hint, LastExchange, MessageId,
    Moment, PageView, Past, Props, Recollection, Role, Scene, Sight, Supporter, Thanks, Tonight, Track,
    TurnId, Viewer, WallClock,
};

impl Prompts {
    /// Renders the templates with sample values, so that a misspelt variable fails at start-up and not during a show.
    pub(super) fn check_templates(&self) -> Result<(), TemplateError> {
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
            Hint::InCrisis,
            Hint::Subdued,
            Hint::WantsAdvice,
            Hint::Unanswered,
            Hint::Moved { place: "a roof".to_owned() },
            Hint::Playing { title: "Rain".to_owned() },
            Hint::MusicStopped,
            Hint::Refused,
        ] {
            candidates.push(Candidate { hint: Some(hint), ..candidates[0].clone() });
        }
        for kind in ["no_schedule", "no_game"] {
            self.hint(serde_json::json!({ "kind": kind }), true)?;
            self.hint(serde_json::json!({ "kind": kind }), false)?;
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
                    language_for: &|_| None,
                };
                let context = Context { prompts: self, situation };
                context.build(&mut history.clone(), usize::MAX)?;
                context.retry()?;
            }
        }
        Ok(())
    }
}
