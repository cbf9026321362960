//! Carries out the set-up page's calls. Unlike the control room's, each change is tried first and saved at once.

mod audition;
mod face;
mod going_live;
mod host;
mod keys;
mod model;
mod obs;
mod twitch;
mod voice;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use tokio_util::sync::{CancellationToken, DropGuard};

use self::audition::AuditionState;
use self::host::OfferedHost;
use self::keys::KeySource;
use self::twitch::LoginState;
use super::DataFolder;
use super::reloader::{NEED_A_RESTART, SettingsReloader};
use crate::config::{Changes, Config, Face, help};
use crate::control::{Answer, GuideCall};
use crate::support::lock;
use crate::twitch::Grant;
use crate::voice::choices::{self, OfferedVoice};

pub struct Guide {
    reloader: Arc<SettingsReloader>,
    /// The live show's folder, where the login goes even in a rehearsal.
    live_folder: DataFolder,
    /// This daemon's own address.
    url: String,
    login: Arc<Mutex<Background<LoginState>>>,
    audition: Arc<Mutex<Background<AuditionState>>>,
    /// Held through a change of several steps, since a page may send two at once.
    changing: tokio::sync::Mutex<()>,
    /// Cancelled to end the rehearsal for a live show. `None` in any other mode.
    go_live: Option<CancellationToken>,
}

/// Work that outlasts its call, and how it stands. Replacing it stops the work.
#[derive(Default)]
struct Background<State> {
    state: State,
    _stops_it: Option<DropGuard>,
}

impl<State> Background<State> {
    /// The work gets a thread of its own, since an audition's director cannot move between threads.
    fn start<Work: Future>(state: State, work: impl FnOnce() -> Work + Send + 'static) -> Self {
        let (stop, runtime) = (CancellationToken::new(), tokio::runtime::Handle::current());
        let guard = stop.clone().drop_guard();
        std::thread::spawn(move || drop(runtime.block_on(stop.run_until_cancelled(work()))));
        Self { state, _stops_it: Some(guard) }
    }

    fn stopped(state: State) -> Self {
        Self { state, _stops_it: None }
    }
}

/// What the set-up page shows, besides the status and the settings.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GuideState {
    /// Where the settings are saved.
    folder: String,
    hosts: Vec<OfferedHost>,
    host: String,
    face_notes: Vec<String>,
    voices: Vec<OfferedVoice>,
    /// For each setting that names a key, where that key is. The keys themselves never leave.
    keys: BTreeMap<String, Option<KeySource>>,
    /// The most that three hours of busy chat should use.
    evening_tokens: u64,
    twitch_account: Option<String>,
    login: LoginState,
    audition: AuditionState,
}

impl Guide {
    pub fn new(
        reloader: Arc<SettingsReloader>,
        live_folder: DataFolder,
        url: String,
        go_live: Option<CancellationToken>,
    ) -> Self {
        Self {
            reloader,
            live_folder,
            url,
            go_live,
            login: Arc::default(),
            audition: Arc::default(),
            changing: Default::default(),
        }
    }

    pub async fn call(&self, call: GuideCall) -> Result<Answer> {
        match call {
            GuideCall::State {} => return Answer::json(&self.state()),
            GuideCall::Help {} => return Answer::json(&help::sections()),
            GuideCall::Portrait { id } => return self.portrait(&id),
            GuideCall::Models { url, key } => return self.list_models(url, key).await,
            GuideCall::Voice(choice) => return self.try_voice(choice).await,
            GuideCall::Model(choice) => return self.choose_model(choice).await,
            GuideCall::Describe { name, pronouns, description, examples } => {
                self.describe_host(&name, pronouns, &description, &examples).await?
            }
            GuideCall::Card { file, replace } => return self.import_card(&file, replace).await,
            GuideCall::Sample { file } => return self.keep_sample(&file).await,
            GuideCall::Obs { url, password } => return self.set_up_obs(url, password).await,
            GuideCall::GoLive {} => return self.go_live(),
            GuideCall::Save { settings } => {
                let waits = settings.keys().any(|key| NEED_A_RESTART.contains(&key.as_str()));
                self.save(settings).await?;
                return Ok(Answer::Json(json!({ "waits_for_a_restart": waits })));
            }
            GuideCall::Key { setting, key } => self.store_key(&setting, key).await?,
            GuideCall::Host { id } => self.choose_host(&id).await?,
            GuideCall::Face { files } => self.choose_face(&files).await?,
            GuideCall::LogIn {} => self.log_in()?,
            GuideCall::LogOut {} => self.log_out().await?,
            GuideCall::Audition { on } => self.audition(on),
        }
        Ok(Answer::Done)
    }

    fn state(&self) -> GuideState {
        let active = self.reloader.active();
        let config = self.reloader.chosen();
        let folder = config.resolve(".");
        GuideState {
            folder: std::path::absolute(&folder).unwrap_or(folder).display().to_string(),
            hosts: host::offered(&config),
            host: config.host_in_use(),
            face_notes: if let Face::Model(model) = &active.assets.stage.face {
                model.notes.clone()
            } else {
                Vec::new()
            },
            voices: choices::offered(config.settings.persona.language),
            keys: keys::sources(&config.settings),
            evening_tokens: model::evening_tokens(&config.settings),
            twitch_account: Grant::load(self.live_folder.path()).ok().flatten().map(|grant| grant.login),
            login: lock(&self.login).state.clone(),
            audition: lock(&self.audition).state.clone(),
        }
    }

    async fn save(&self, changes: Changes) -> Result<()> {
        if let Some(Value::String(id)) = changes.get("persona.host").cloned() {
            self.choose_host(&id).await?;
        }
        let config = self.ready_to_write().await?;
        self.reloader.save(keys::follow_their_servers(&config.settings, changes)).await
    }

    /// The settings, whose file is created if need be. Someone who sets antenne up in a page gets a page at each start.
    async fn ready_to_write(&self) -> Result<Config> {
        if self.reloader.chosen().is_new() {
            self.reloader.save([("server.open_browser".to_owned(), true.into())].into()).await?;
        }
        self.reloader.chosen().with_a_file()
    }
}

/// `pairs` is a JSON object, by dotted key.
fn changes(pairs: Value) -> Changes {
    serde_json::from_value(pairs).unwrap_or_default()
}

/// A field of a form, which is unset if it is blank.
fn filled(field: Option<String>) -> Option<String> {
    field.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// An address as people type it, with or without its `http://`.
fn typed_address(field: Option<String>) -> Result<Option<String>> {
    let parse = |typed: String| crate::support::net::web_address(&typed).map_err(anyhow::Error::msg);
    Ok(filled(field).map(parse).transpose()?.as_ref().map(crate::llm::discovery::api_of))
}
