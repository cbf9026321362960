//! Carries out the API's calls. Checks and slow work happen here, and the show's loop gets one command for each.

mod previews;
mod salon;

use std::io::Seek;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};
use tokio::sync::Mutex;

pub(super) use self::previews::voice_sample;
use super::filming::Studio;
use super::guide::Guide;
use super::messages::{Command, Query};
use super::reloader::SettingsReloader;
use super::remembering::MemoryWriter;
use super::status::{Setup, Status};
use super::{Mode, Signals, reports, scripts, trial};
use crate::config::{RUNNING_ORDER, Settings};
use crate::control::{Addresses, Answer, Call, Handler, MemoryCall, Script, ShowCall};
use crate::director::{Count, EveningOrder, Order, check_speech};
use crate::domain::salon::Invitation;
use crate::domain::{Language, MessageId, StageAction, ToolCall, TurnId};
use crate::journal::report;
use crate::shows::{self, ShowInput};
use crate::support::digest;
use crate::support::sound_cards::Direction;
use crate::{llm, transcription};

const MAX_TOPIC_CHARS: usize = 500;
const USUAL_BREAK_MINUTES: f64 = 5.0;

pub struct Operator {
    guide: Guide,
    signals: Signals,
    reloader: Arc<SettingsReloader>,
    memory: MemoryWriter,
    is_rehearsal: bool,
    folder: PathBuf,
    addresses: Addresses,
    /// A voice preview and a transcription each load a model of their own, so only one runs at a time.
    side_model: Mutex<()>,
    studio: Studio,
}

#[async_trait::async_trait]
impl Handler for Operator {
    async fn call(&self, call: Call) -> Result<Answer> {
        let ignore = |login: String, ignored| Order::Ignore {
            login: login.trim().trim_start_matches('@').to_owned(),
            ignored,
        };
        let evening = |order| Command::Order(Order::Evening(order));
        let command = match call {
            Call::Status {} => return Answer::json(&self.status().await?),
            Call::Setup {} => return Answer::json(&self.setup()),
            Call::Guide(call) => return self.guide.call(call).await,
            Call::Draft { which } => return self.draft(which).await,
            Call::Audition { text, voice } => return self.preview_voice(text, voice).await,
            Call::Hear(wav) => return self.transcribe(wav).await,
            Call::Memory(MemoryCall::Export {}) => return self.export_memory().await,
            Call::Memory(call) => return self.call_memory(call).await,
            Call::Tool { name, arguments } => return self.run_tool(name, arguments).await,
            Call::Show(ShowCall::Start { name, topic }) => return self.start_show(&name, topic.trim()).await,
            Call::Set { key, value, keep } => return done(self.set(&key, value, keep).await),
            Call::Keep {} => return done(self.reloader.keep(None)),
            Call::Discard {} => return done(self.reloader.discard().await),
            Call::Persona { text, language } => return done(self.reloader.save_persona(&text, language)),
            Call::Show(ShowCall::Pack { name }) => return self.preview_pack(name).await,
            Call::Script { which, text } => return done(scripts::save(&self.folder, which, &text)),
            Call::RunningOrder { text } => return done(self.reloader.save_running_order(&text)),
            Call::Microphones {} => {
                let names = tokio::task::spawn_blocking(|| Direction::Input.names()).await?;
                return Ok(Answer::Json(json!({ "names": names })));
            }
            Call::Picture {} => return self.last_picture().await,
            Call::Addresses {} => return Answer::json(&self.addresses),
            Call::Report {} => return self.report().await,
            Call::Note { text } => evening(EveningOrder::Pin(text)),
            Call::Unpin { id } => evening(EveningOrder::Unpin(id)),
            Call::Count { name, change } => {
                let change =
                    Count::read(change.trim()).context("write the change as +1, -1, a number, or off")?;
                evening(EveningOrder::Count(name, change))
            }
            Call::Next {} => evening(EveningOrder::NextSegment),
            Call::Break { minutes } => {
                evening(EveningOrder::Break { minutes: minutes.unwrap_or(USUAL_BREAK_MINUTES) })
            }
            Call::Back {} => evening(EveningOrder::Back),
            Call::Interrupt {} => Command::Interrupt,
            Call::Pause {} => Command::Pause,
            Call::Resume {} => Command::Resume,
            Call::Mute {} => Command::Mute(Some(true)),
            Call::Unmute {} => Command::Mute(Some(false)),
            Call::ToggleMute {} => Command::Mute(None),
            Call::Play { on } => Command::Play { on },
            Call::Listen { on } => Command::Listen { on },
            Call::Stream { on } => Command::Stream { on },
            Call::Show(ShowCall::Stop {}) => Command::Show(ShowInput::Stop),
            Call::Salon(call) => return self.call_salon(call).await,
            Call::GoLive { text } => Command::GoLive { opening: self.checked_script(Script::Opening, text)? },
            Call::Close { text } => Command::Close { closing: self.checked_script(Script::Closing, text)? },
            Call::Say { text } => Command::Order(Order::Say(text)),
            Call::Direct { text } => Command::Order(Order::Direct(text)),
            Call::Talk { text } => Command::Order(Order::Talk(text)),
            Call::Answer { id } => Command::Order(Order::Answer(MessageId(id))),
            Call::Approve { turn, text } => Command::Order(Order::Approve(TurnId(turn), text)),
            Call::Drop { turn } => Command::Order(Order::Drop(TurnId(turn))),
            Call::Correct { turn, text } => Command::Order(Order::Correct(TurnId(turn), text)),
            Call::Withdraw { id } => Command::Order(Order::Withdraw(id)),
            Call::Retry { id } => Command::Order(Order::Retry(id)),
            Call::Ignore { login } => Command::Order(ignore(login, true)),
            Call::Unignore { login } => Command::Order(ignore(login, false)),
            Call::Seen { id } => Command::Order(Order::Dismiss(id.unwrap_or(u64::MAX))),
            Call::Scene { name } => Command::Order(Order::Stage(self.scene_change(&name)?)),
            Call::Chat { text } => {
                ensure!(self.is_rehearsal, "made-up chat and alerts are for `antenne rehearse` only");
                Command::Rehearse(trial::read(text.trim()).map_err(|why| anyhow!(why))?)
            }
        };
        self.signals.command(command).await
    }

    async fn metrics(&self) -> Option<String> {
        self.signals.query(Query::Metrics).await.ok()
    }
}

fn done(outcome: Result<()>) -> Result<Answer> {
    outcome.map(|()| Answer::Done)
}

impl Operator {
    pub fn new(
        guide: Guide,
        signals: Signals,
        reloader: Arc<SettingsReloader>,
        memory: MemoryWriter,
        mode: &Mode,
        folder: &Path,
        addresses: Addresses,
    ) -> Self {
        Self {
            guide,
            signals,
            reloader,
            memory,
            is_rehearsal: matches!(mode, Mode::Rehearsal),
            folder: folder.to_owned(),
            addresses,
            side_model: Mutex::new(()),
            studio: Studio::default(),
        }
    }

    /// The scripts and the packs change outside the settings, by an erasure or an editor, so they join the revision.
    async fn status(&self) -> Result<Status> {
        let mut status = self.signals.query(Query::Status).await?;
        let scripts = [Script::Opening, Script::Closing].map(|which| scripts::read(&self.folder, which));
        let packs = self.reloader.active().config.pack_names();
        status.revision += &format!("{:x}", digest(&format!("{scripts:?}{packs:?}")));
        Ok(status)
    }

    fn setup(&self) -> Setup {
        let active = self.reloader.active();
        let config = &active.config;
        let settings = self.reloader.chosen().settings;
        let languages = || Language::all().filter(|language| language.is_hosted);
        let persona_in = |language| {
            config.in_language(language).prompt("persona.md").map(|file| file.text).unwrap_or_default()
        };
        Setup {
            settings: Settings::keys().into_iter().map(|key| (key.clone(), settings.get(&key))).collect(),
            packs: config.pack_names(),
            unkept: active.unkept.clone(),
            persona: persona_in(config.settings.persona.language),
            personas: languages().map(|language| (language.code, persona_in(language))).collect(),
            languages: languages().map(|language| (language.code, language.name)).collect(),
            pronouns: config.pronouns(),
            opening: scripts::read(&self.folder, Script::Opening),
            closing: scripts::read(&self.folder, Script::Closing),
            running_order: config.text(RUNNING_ORDER).unwrap_or_default(),
            scenes: active.rules.scenes.iter().map(|scene| scene.name.clone()).collect(),
            avatars: active.assets.stage.avatars.clone(),
        }
    }

    async fn set(&self, key: &str, value: Value, keep: bool) -> Result<()> {
        // Another host is several settings at once, and files too, so it is always saved.
        if let Some(id) = value.as_str().filter(|_| key.eq_ignore_ascii_case("persona.host")) {
            return self.guide.choose_host(id).await;
        }
        self.reloader.set(key, value).await?;
        // Hold mode is always saved, so that replies do not start airing unreviewed after a crash.
        if keep || key.eq_ignore_ascii_case("guards.hold_replies") {
            self.reloader.keep(Some(key))?;
        }
        Ok(())
    }

    /// The text given, or else the saved one. `None` when there is nothing to say.
    fn checked_script(&self, which: Script, given: Option<String>) -> Result<Option<String>> {
        let text = given.unwrap_or_else(|| scripts::read(&self.folder, which));
        if text.trim().is_empty() {
            return Ok(None);
        }
        check_speech(&self.reloader.active().rules.speech_rules, &text).map_err(|why| anyhow!(why))?;
        Ok(Some(text))
    }

    fn scene_change(&self, name: &str) -> Result<StageAction> {
        let scenes = &self.reloader.active().rules.scenes;
        let scene =
            scenes.iter().find(|scene| scene.name == name.trim().to_lowercase()).with_context(|| {
                let names: Vec<&str> = scenes.iter().map(|scene| scene.name.as_str()).collect();
                format!("there is no such scene; the scenes are: {}", names.join(", "))
            })?;
        Ok(StageAction::ChangeScene(scene.clone()))
    }

    async fn call_memory(&self, call: MemoryCall) -> Result<Answer> {
        let active = self.reloader.active();
        let only_reads = matches!(call, MemoryCall::List { .. } | MemoryCall::Show { .. });
        let answer = self.memory.run(move |service, run| {
            let answer = service.answer(call, &active.rules.speech_rules)?;
            if !only_reads {
                service.refresh(run)?;
            }
            Ok(answer)
        });
        answer.await.map(Answer::Json)
    }

    /// The export goes through a file that has no name, so that it is never whole in memory and leaves no copy.
    async fn export_memory(&self) -> Result<Answer> {
        let store = self.memory.run(|service, _| service.store.second_connection()).await?;
        let mut file = tempfile::tempfile_in(&self.folder)?;
        let write = move || {
            store.export(&file)?;
            file.rewind()?;
            Ok(Answer::File("application/json", file))
        };
        tokio::task::spawn_blocking(write).await?
    }

    async fn report(&self) -> Result<Answer> {
        let (folder, options) =
            (self.folder.clone(), reports::options(&self.reloader.active().config.settings));
        let latest = tokio::task::spawn_blocking(move || report::latest(&folder, &options)).await?;
        let (report, _) = latest.context("there has been no stream yet")?;
        Ok(Answer::Html(report.page()?))
    }

    async fn last_picture(&self) -> Result<Answer> {
        let picture = self.signals.query(Query::LastPicture).await?.context("no picture has been sent")?;
        Ok(Answer::Json(json!({ "picture": llm::data_address(&picture) })))
    }

    async fn run_tool(&self, name: String, arguments: Option<Value>) -> Result<Answer> {
        let call =
            ToolCall { name, arguments: arguments.unwrap_or(json!({})).to_string(), ..ToolCall::default() };
        let work = self.signals.query(|reply| Query::StartTool(call, reply)).await?;
        let outcome = work.await.map_err(|why| anyhow!(why))?;
        if let Some(action) = outcome.action {
            self.signals.command(Command::Order(Order::Stage(action))).await?;
        }
        Ok(Answer::Json(json!({ "report": outcome.report })))
    }

    async fn transcribe(&self, wav: Vec<u8>) -> Result<Answer> {
        let _one_at_a_time = self.side_model.lock().await;
        let text = transcription::transcribe(&self.reloader.active().config, wav).await?;
        Ok(Answer::Json(json!({ "text": text })))
    }

    /// Checks the name and the topic first, so that a show that is bound to fail is refused before anything airs.
    async fn start_show(&self, name: &str, topic: &str) -> Result<Answer> {
        let name = name.trim().to_lowercase().replace([' ', '_'], "-");
        let active = self.reloader.active();
        if let Some(why) = active.rules.shows.obstacle(&name) {
            return Err(anyhow!(why));
        }
        ensure!(
            topic.chars().count() <= MAX_TOPIC_CHARS,
            "a topic may have {MAX_TOPIC_CHARS} characters; shorten it"
        );
        ensure!(!active.rules.speech_rules.blocklist.blocks(topic), "the topic holds a blocked term");
        shows::check_topic(&name, topic).map_err(|why| anyhow!(why))?;
        if name == "salon" && topic == Invitation::RESUME {
            let stored = crate::salon::store::latest(&self.folder);
            ensure!(stored.iter().any(|salon| !salon.is_whole()), "no salon was cut short");
        }
        let mut warning = None;
        if name == "trivia" {
            warning = match active.config.pack(topic)? {
                Some(pack) => pack.warning(),
                None => active.config.own("packs").map(|_| {
                    format!(
                        "there is no pack {topic:?} in packs/, so the model drafts questions on that subject"
                    )
                }),
            };
        }
        self.signals.command(Command::Show(ShowInput::Start { name, topic: topic.to_owned() })).await?;
        Ok(Answer::Json(json!({ "ok": true, "warning": warning })))
    }
}
