//! Carries out the API's calls. Slow work happens here, off the show's loop.

mod scripts;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;
use tokio::sync::Mutex;

use super::reloader::SettingsReloader;
use super::remembering::MemoryWriter;
use super::{Mode, Signals, trial};
use crate::config::Settings;
use crate::control::{Answer, Call, Handler, Script, ShowCall};
use crate::director::{Hold, Input, Order};
use crate::domain::{MessageId, StageAction, ToolCall, TurnId};
use crate::shows::ShowInput;

const LONGEST_LISTEN: std::time::Duration = std::time::Duration::from_secs(60);
const MAX_TOPIC_CHARS: usize = 500;

pub struct Operator {
    pub signals: Signals,
    pub reloader: Arc<Mutex<SettingsReloader>>,
    pub writer: MemoryWriter,
    pub mode: Mode,
    pub folder: PathBuf,
    /// An audition loads a voice of its own, so there is one at a time.
    pub booth: Mutex<()>,
}

#[async_trait::async_trait]
impl Handler for Operator {
    async fn call(&self, call: Call) -> Result<Answer> {
        let login = |written: String| written.trim().trim_start_matches('@').to_owned();
        match call {
            Call::Status {} => return self.signals.visit(|runner| Answer::Json(runner.status())).await,
            Call::Setup {} => return self.setup().await,
            Call::Draft { which } => return self.draft(which).await,
            Call::Audition { text, voice } => return self.audition(text, voice).await,
            Call::Memory(call) => {
                let speech_rules = self
                    .signals
                    .visit(|runner| crate::script::SpeechRules::new(&runner.config.settings))
                    .await?;
                let answer = self.writer.visit(move |service, run| {
                    service
                        .answer(call, &speech_rules)
                        .and_then(|answer| service.refresh(run).map(|()| answer))
                });
                return answer.await.map(Answer::Json);
            }
            Call::Tool { name, arguments } => {
                let call = ToolCall {
                    name,
                    arguments: arguments.unwrap_or(json!({})).to_string(),
                    ..ToolCall::default()
                };
                let work = self
                    .signals
                    .visit(move |runner| runner.parts.toolbox.run(None, &call, std::time::Instant::now()))
                    .await?;
                let outcome = work.await.map_err(|why| anyhow!(why))?;
                if let Some(action) = outcome.action {
                    self.order(Order::Stage(action)).await?;
                }
                return Ok(Answer::Json(json!({ "report": outcome.report })));
            }
            Call::Stream { on } => self.signals.visit(move |runner| runner.order_stream(on)).await?,
            Call::Show(ShowCall::Start { name, topic }) => {
                return self.start_show(name.trim().to_lowercase(), topic.trim().to_owned()).await;
            }
            Call::Show(ShowCall::Stop {}) => self.input(Input::Show(ShowInput::Stop)).await,
            Call::Salon(visit) => return self.signals.visit(|runner| runner.visit_salon(visit)).await?,
            Call::Hear(wav) => {
                let (_booth, config) =
                    (self.booth.lock().await, self.signals.visit(|runner| runner.config.clone()).await?);
                return crate::transcription::transcribe(&config, wav)
                    .await
                    .map(|text| Answer::Json(json!({ "text": text })));
            }
            Call::Listen { on } => self.listen(on).await,
            Call::Talk { text } => self.order(Order::Talk(text)).await,
            Call::Interrupt {} => self.input(Input::Interrupt).await,
            Call::Pause {} => self.input(Input::Hold(Hold::Operator)).await,
            Call::Resume {} => self.resume().await,
            Call::Say { text } => self.order(Order::Say(text)).await,
            Call::Direct { text } => self.order(Order::Direct(text)).await,
            Call::Answer { id } => self.order(Order::Answer(MessageId(id))).await,
            Call::Approve { turn, text } => self.order(Order::Approve(TurnId(turn), text)).await,
            Call::Drop { turn } => self.order(Order::Drop(TurnId(turn))).await,
            Call::Correct { turn, text } => self.order(Order::Correct(TurnId(turn), text)).await,
            Call::Ignore { login: name } => {
                self.order(Order::Ignore { login: login(name), ignored: true }).await
            }
            Call::Unignore { login: name } => {
                self.order(Order::Ignore { login: login(name), ignored: false }).await
            }
            Call::Scene { name } => self.scene(name.trim().to_lowercase()).await,
            Call::Set { key, value, keep } => {
                let mut reloader = self.reloader.lock().await;
                reloader.set(&key, value).await?;
                // After a crash, replies must not start airing unreviewed.
                if keep || key.eq_ignore_ascii_case("guards.hold_replies") {
                    reloader.keep(Some(&key)).await
                } else {
                    Ok(())
                }
            }
            Call::Keep {} => self.reloader.lock().await.keep(None).await,
            Call::Persona { text } => self.reloader.lock().await.save_persona(&text).await,
            Call::Script { which, text } => self.save_script(which, &text),
            Call::GoLive { text } => {
                if let Some(opening) = self.checked_script(Script::Opening, text).await? {
                    self.order(Order::Say(opening)).await?;
                }
                self.input(Input::Release(Hold::Schedule)).await?;
                // Outside the hours, no stream is on.
                self.signals
                    .visit(|runner| {
                        if runner.config.settings.schedule.is_set() {
                            runner.set_stream(true)
                        }
                    })
                    .await?;
                self.resume().await
            }
            Call::Close { text } => {
                let closing = self.checked_script(Script::Closing, text).await?;
                self.input(Input::Hold(Hold::Operator)).await?;
                match closing {
                    Some(closing) => self.order(Order::Say(closing)).await,
                    None => Ok(()),
                }
            }
            Call::Chat { text } => {
                ensure!(
                    matches!(self.mode, Mode::Rehearsal),
                    "made-up chat and alerts are for `antenne rehearse` only"
                );
                let heard = trial::read(text.trim()).map_err(|why| anyhow!(why))?;
                self.signals.visit(|runner| runner.on_heard(heard)).await
            }
        }
        .map(|()| Answer::Done)
    }

    async fn metrics(&self) -> Option<String> {
        self.signals.visit(|runner| runner.metrics()).await.ok()
    }
}

impl Operator {
    async fn input(&self, input: Input) -> Result<()> {
        self.signals.visit(|runner| runner.handle(input)).await
    }

    pub(super) async fn order(&self, order: Order) -> Result<()> {
        let obey = self
            .signals
            .visit(|runner| runner.director.check(&order).map(|()| runner.handle(Input::Order(order))));
        obey.await?.map_err(|why| anyhow!(why))
    }

    /// The operator has the last word, over a moderator's pause too.
    async fn resume(&self) -> Result<()> {
        self.input(Input::Release(Hold::Moderator)).await?;
        self.input(Input::Release(Hold::Operator)).await
    }

    /// What can be known to fail is refused here, before anything airs.
    async fn start_show(&self, name: String, topic: String) -> Result<Answer> {
        let (config, shows) = self
            .signals
            .visit(|runner| {
                (
                    runner.config.clone(),
                    crate::director::Rules::new(&runner.config.settings, &runner.assets.content).shows,
                )
            })
            .await?;
        shows.obstacle(&name).map_or(Ok(()), |why| Err(anyhow!(why)))?;
        ensure!(
            topic.chars().count() <= MAX_TOPIC_CHARS,
            "a topic may have {MAX_TOPIC_CHARS} characters; shorten it"
        );
        ensure!(
            !crate::script::SpeechRules::new(&config.settings).blocklist.blocks(&topic),
            "the topic holds a blocked term"
        );
        crate::shows::check_topic(&name, &topic).map_err(|why| anyhow!(why))?;
        let resumes = name == "salon" && topic == crate::shows::Invitation::RESUME;
        ensure!(
            !resumes || crate::salon::store::latest(&self.folder).iter().any(|salon| !salon.finished),
            "no salon was cut short"
        );
        let drafted = || {
            Some(format!(
                "there is no pack {topic:?} in packs/, so the model drafts questions on that subject"
            ))
            .filter(|_| config.own("packs").is_some())
        };
        let warning = if name == "trivia" {
            config.pack(&topic)?.map_or_else(drafted, |pack| pack.warning())
        } else {
            None
        };
        self.input(Input::Show(ShowInput::Start { name, topic })).await?;
        Ok(Answer::Json(json!({ "ok": true, "warning": warning })))
    }

    async fn listen(&self, on: bool) -> Result<()> {
        self.signals
            .visit(move |runner| {
                runner.listening_until = on.then(|| std::time::Instant::now() + LONGEST_LISTEN)
            })
            .await?;
        self.input(if on { Input::Hold(Hold::Listening) } else { Input::Release(Hold::Listening) }).await
    }

    async fn scene(&self, name: String) -> Result<()> {
        let scenes = self.signals.visit(|runner| runner.assets.stage_assets.scenes.clone()).await?;
        let names = scenes.iter().map(|scene| scene.name.as_str()).collect::<Vec<_>>().join(", ");
        let scene = scenes
            .into_iter()
            .find(|scene| scene.name == name)
            .with_context(|| format!("there is no such scene; the scenes are: {names}"))?;
        self.order(Order::Stage(StageAction::ChangeScene(scene))).await
    }

    async fn setup(&self) -> Result<Answer> {
        let (config, stage_assets, unkept) = self
            .signals
            .visit(|runner| {
                (runner.config.clone(), runner.assets.stage_assets.clone(), runner.unkept.clone())
            })
            .await?;
        let settings: serde_json::Map<_, _> =
            Settings::keys().into_iter().map(|key| (key.clone(), config.settings.get(&key))).collect();
        Ok(Answer::Json(json!({
            "settings": settings,
            "unkept": unkept,
            "persona": config.text(&config.prompt_path("persona.md")).unwrap_or_default(),
            "opening": self.script(Script::Opening),
            "closing": self.script(Script::Closing),
            "scenes": stage_assets.scenes.iter().map(|scene| &scene.name).collect::<std::collections::BTreeSet<_>>(),
            "avatars": stage_assets.avatars,
        })))
    }
}
