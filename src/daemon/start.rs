//! Start-up, in the order that shows mistakes soonest: settings, folder and port before any download.

use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow};
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

use super::Assets;
use super::operator::Operator;
use super::reloader::SettingsReloader;
use super::remembering::{Memory, MemoryService, summariser};
use super::runner::{Outlets, Parts, Runner, is_safe, reporter};
use super::sources::Sources;
use super::state_writer::{self, StateWriter};
use super::{DataFolder, Mode, Signals, evening};
use crate::audio::{self, Audio};
use crate::broadcast::Feed;
use crate::config::{Config, Settings};
use crate::control::{self, Access, Endpoint};
use crate::director::{Hold, Input};
use crate::domain::{Event, Moment, Part, Playback, ToolAccess, TurnId};
use crate::journal::{self, Journal};
use crate::llm::Models;
use crate::prompt::Task;
use crate::stage::Stage;
use crate::support::hub::Hub;
use crate::tools::Toolbox;
use crate::voice::{self, Engine, Voice};

/// Holds the show until `stop`, or until a replay is over.
pub async fn run(written: Config, mode: Mode, folder: DataFolder, stop: CancellationToken) -> Result<()> {
    if let Mode::Live { channel } = &mode {
        folder.check_channel(channel)?;
    }
    let config = mode.adjust(written.clone());
    let (signals, signalled) = tokio::sync::mpsc::unbounded_channel();
    let signals = Signals(signals);
    let assets = Assets::read(&config)?;
    mode.check(&config)?;
    let director = crate::director::Director::new(
        crate::director::Rules::new(&config.settings, &assets.content),
        journal::last_turn(folder.path()),
        fastrand::u64(..),
    );

    let (mut sources, heard) = Sources::prepare(&mode, &config, &folder, signals.clone())?;
    let _claim = folder.claim()?;
    let service = MemoryService::open(folder.path())?;
    let listener = control::bind(&config.settings.server.listen).await?;
    let endpoint = Endpoint::open(folder.path(), listener.local_addr()?)?;

    let toolbox = Toolbox::new(
        &config,
        assets.tools.clone(),
        mode.is_live(),
        is_safe(&config.settings),
        reporter(&signals),
    );
    let load = async {
        let hub = Hub::from_env();
        let is_salon = matches!(mode, Mode::Salon { .. });
        let engine = if is_salon {
            Engine::open_native(&config, &hub).await?
        } else {
            Engine::open(&config, &hub).await?
        };
        // A live show still has its alerts to thank.
        let models = if mode.is_live() {
            Models::open_or_go_without(&config, &hub, folder.path()).await?
        } else {
            Models::open(&config, &hub, folder.path()).await?
        };
        if !is_salon {
            read_start(&models, &config.settings, &assets, &toolbox).await;
        }
        anyhow::Ok((engine, models))
    };
    let Some((engine, models)) = stop.run_until_cancelled(load).await.transpose()? else { return Ok(()) };
    tracing::info!(
        "model: {}; voice: {}; data: {}",
        models.describe(),
        engine.describe(),
        folder.path().display()
    );

    let journal = Journal::open(
        folder.path(),
        config.settings.memory.journal_mb,
        with(&signals, |signals, news| signals.health(Part::Journal, news)),
    )?;
    let memory = Memory::start(service, journal.handle(), signals.clone())?;
    if let Engine::Missing(why) = &engine {
        on_voice(&signals, voice::Report::Piece(Err(anyhow!("{why}"))));
    }
    let voice = Voice::start(engine, with(&signals, on_voice))?;
    let record = config.settings.audio.record.as_deref().map(|path| config.resolve(path));
    let stage = Stage::default();
    stage.set_assets(&assets.stage_assets, &config.settings);
    let (mut tap, feed) = (stage.tap(), Feed::default());
    let outlets = Outlets::new(feed.clone(), format!("{}/stage", endpoint.url));
    let audio = Audio::start(
        &config.settings.audio,
        record,
        move |block, voice| {
            tap.feed(block, voice);
            feed.take(block, voice);
        },
        with(&signals, on_audio),
    )?;
    audio.send(audio::Command::MusicVolume(config.settings.music.volume));
    journal.record(Event::Ready { listen: listener.local_addr()?.to_string() });

    let state = state_writer::path(folder.path(), &mode);
    signals
        .input(Input::Restore(state_writer::load(state.as_deref(), config.settings.alerts.max_age_s.get())));
    let state_writer = StateWriter::start(state, signals.clone())?;

    let reloader = Arc::new(Mutex::new(SettingsReloader::new(
        written,
        assets.clone(),
        mode.clone(),
        folder.path(),
        signals.clone(),
    )));
    tokio::spawn(SettingsReloader::watch(reloader.clone()));
    tokio::spawn(summariser(memory.writer.clone(), signals.clone()));
    let operator = Operator {
        signals: signals.clone(),
        reloader,
        writer: memory.writer.clone(),
        mode: mode.clone(),
        folder: folder.path().to_owned(),
        booth: Mutex::new(()),
    };
    let operator = Arc::new(operator);
    if mode.is_live() {
        tokio::spawn(evening::keep_hours(operator.clone()));
    }
    let access = Access::new(&endpoint);
    access.allow_hosts(&config.settings.server.hosts);
    tokio::spawn(control::serve(
        listener,
        access.clone(),
        operator,
        stage.routes().merge(crate::salon::pages::routes(folder.path().to_owned())),
    ));
    announce(&endpoint, &mode);
    sources.start();
    if let Mode::Salon { topic, .. } = &mode {
        signals.input(Input::Show(crate::shows::ShowInput::Start {
            name: "salon".to_owned(),
            topic: topic.clone(),
        }));
    }

    let parts = Parts {
        models: Arc::new(models),
        voice,
        audio,
        toolbox,
        journal,
        state_writer,
        memory,
        stage,
        outlets,
        access,
        sources,
        folder,
        signals,
    };
    Runner::new(director, parts, config, assets, mode).run(signalled, heard, &stop).await
}

/// Has an embedded model read the persona and the rules. That reading is kept on disk, so it comes from a director
/// that knows nothing of any viewer.
pub async fn read_start(models: &Models, settings: &Settings, assets: &Assets, toolbox: &Toolbox) {
    let mut blank =
        crate::director::Director::new(crate::director::Rules::new(settings, &assets.content), TurnId(0), 0);
    blank.handle(Moment::START, Input::ModelTraits(models.traits()));
    let request = blank.request_for(Task::Chat);
    drop(blank);
    if let Ok(mut request) = request {
        toolbox.equip(&mut request, None, ToolAccess::Everything, Instant::now());
        models.read_start(&request).await;
    }
}

/// The link holds the token, and a live show's output usually ends up in a log.
fn announce(endpoint: &Endpoint, mode: &Mode) {
    tracing::info!("the stage, for OBS: {}/stage", endpoint.url);
    match mode {
        Mode::Salon { .. } => {
            drop(writeln!(std::io::stdout(), "The salon: {}/salon#token={}", endpoint.url, endpoint.token))
        }
        Mode::Rehearsal => drop(writeln!(std::io::stdout(), "The control room: {}", endpoint.link())),
        _ => tracing::info!(
            "the control room: {}/control (`antenne ctl link` prints it with its token)",
            endpoint.url
        ),
    }
}

/// An adapter's callback, which turns its reports into signals.
fn with<T: 'static>(signals: &Signals, translate: fn(&Signals, T)) -> impl Fn(T) + Clone + Send + 'static {
    let signals = signals.clone();
    move |report| translate(&signals, report)
}

fn on_voice(signals: &Signals, report: voice::Report) {
    match report {
        voice::Report::Ready(turn) => signals.input(Input::Playback(Playback::Ready(turn))),
        voice::Report::Piece(news) => {
            signals.health(Part::Voice, news.map_err(|why| anyhow!("{why:#}. The show goes on in captions")))
        }
    }
}

fn on_audio(signals: &Signals, report: audio::Report) {
    match report {
        audio::Report::Playback(playback) => signals.input(Input::Playback(playback)),
        audio::Report::NoDevice(why) => {
            let advice = "The show goes on unheard. Plug one in, or set audio.record to listen afterwards";
            signals.health(Part::Audio, Err(anyhow!("{why}. {advice}")));
        }
        audio::Report::DeviceLost(why) => {
            signals.health(Part::Audio, Err(anyhow!("{why}. The show waits for it to come back")));
            signals.input(Input::Hold(Hold::AudioDevice));
        }
        audio::Report::DeviceBack => {
            signals.health(Part::Audio, Ok(()));
            signals.input(Input::Release(Hold::AudioDevice));
        }
        audio::Report::RecordingFailed(why) => signals.health(Part::Recording, Err(anyhow!(why))),
    }
}
