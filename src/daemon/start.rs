//! Start-up. Mistakes in the settings, the folder and the port show first; the voice and the model load last, while
//! the control room already answers.

use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow};
use tokio_util::sync::CancellationToken;

use super::guide::Guide;
use super::microphone::Microphone;
use super::operator::Operator;
use super::outlets::Outlets;
use super::reloader::SettingsReloader;
use super::remembering::{Memory, MemoryService};
use super::reports::Reports;
use super::runner::{Parts, Runner};
use super::sources::Sources;
use super::state_writer::{self, StateWriter};
use super::{DataFolder, Mode, Signals, is_safe};
use crate::audio::{self, Audio};
use crate::broadcast::Feed;
use crate::config::Config;
use crate::control::{self, Access, Endpoint};
use crate::director::{Director, Hold, Input, Rules};
use crate::domain::{ModelTraits, Moment, Part, Playback, Request, ToolAccess, TurnId};
use crate::hearing::MicLink;
use crate::journal::Journal;
use crate::prompt::Task;
use crate::salon;
use crate::stage::Stage;
use crate::support::files;
use crate::tools::Toolbox;
use crate::voice::{self, Engine, FellBack, Voice};

pub enum Ending {
    Stopped,
    /// The operator has ended a rehearsal in order to go live.
    GoLive,
}

/// Holds the show until `stop`, or until a replay is over.
pub async fn run(file: Config, mode: Mode, folder: DataFolder, stop: CancellationToken) -> Result<Ending> {
    let first_page = if file.is_new() { "/setup" } else { "/control" };
    let opens_a_page = mode.opens_a_page(&file);
    mode.check_start(&mode.adjust(file.clone()), &folder)?;
    let data = folder.path().to_owned();
    let (signals, signalled) = Signals::channel();
    let reloader = Arc::new(SettingsReloader::new(file, mode.clone(), data.clone(), signals.clone())?);
    let active = reloader.active();
    let config = &active.config;
    let settings = &config.settings;

    let (sources, inbound) = Sources::prepare(&mode, config, &folder, signals.clone())?;
    let _claim = folder.claim()?;
    for drafts in ["", "journal", "reports"] {
        files::remove_drafts(&data.join(drafts));
    }
    let memory_service = MemoryService::open(&data)?;
    let listener = control::bind(&settings.server.listen).await?;
    let address = listener.local_addr()?;
    let endpoint = Endpoint::open(&data, address)?;

    let on_journal = with(&signals, |signals, news| signals.health(Part::Journal, news));
    let journal = Journal::open(&data, settings.memory.journal_mb, on_journal)?;
    let memory = Memory::start(memory_service, journal.handle(), signals.clone())?;
    let stage = Stage::default();
    stage.set_assets(&active.assets.stage, settings);
    let feed = Feed::default();
    let mic = MicLink::default();
    let audio = start_audio(config, &stage, feed.clone(), mic.clone(), &signals)?;
    let state_file = state_writer::path(&data, &mode);
    let saved = state_writer::load(state_file.as_deref(), settings.alerts.max_age_s.get());
    let access = Access::new(&endpoint);
    access.allow_hosts(&settings.server.hosts);

    let ending = stop.child_token();
    let go_live = matches!(mode, Mode::Rehearsal).then(|| ending.clone());
    let operator = Operator::new(
        Guide::new(reloader.clone(), folder.when_live(), endpoint.url.clone(), go_live),
        signals.clone(),
        reloader.clone(),
        memory.writer.clone(),
        &mode,
        &data,
        endpoint.addresses(),
    );
    let pages = stage.routes().merge(salon::pages::routes(data.clone())).merge(sources.routes());
    let tools = active.assets.tools.clone();
    let parts = Parts {
        models: reloader.models().await,
        voice: Voice::start(Engine::Missing("it is loading".to_owned()), with(&signals, on_voice))?,
        toolbox: Toolbox::new(config, tools, mode.is_live(), is_safe(settings), signals.reporter()),
        state_writer: StateWriter::start(state_file, signals.clone())?,
        outlets: Outlets::new(feed, &endpoint.url, &mode, &data, signals.clone()),
        reports: Reports::new(&data, journal.handle()),
        access: access.clone(),
        microphone: Microphone::new(mic, signals.clone()),
        audio,
        journal,
        memory,
        stage,
        sources,
        folder,
        signals,
    };
    announce(&endpoint, &mode);
    if opens_a_page {
        open_in_the_browser(endpoint.link_to(first_page));
    }
    let runner = Runner::new(parts, reloader.subscribe(), mode, address);
    let server = tokio::spawn(control::serve(listener, access, Arc::new(operator), pages, first_page));
    tokio::spawn(reloader.run());
    runner.run(saved, signalled, inbound, &ending).await?;
    if stop.is_cancelled() || !ending.is_cancelled() {
        return Ok(Ending::Stopped);
    }
    // The live show needs the port.
    server.abort();
    let _aborted = server.await;
    Ok(Ending::GoLive)
}

/// With no screen, a browser would open in the terminal and take it over.
fn open_in_the_browser(link: String) {
    let has_a_screen = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER"]
            .iter()
            .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if has_a_screen {
        std::thread::spawn(move || {
            if webbrowser::open(&link).is_err() {
                tracing::warn!("no browser could be opened; open the address above in yours");
            }
        });
    }
}

/// The unchanging start of the prompt, for an embedded model to read ahead. That reading is kept on disk, so it comes
/// from a new director, which knows nothing of any viewer.
pub fn prompt_start(rules: Rules, traits: ModelTraits, toolbox: &Toolbox) -> Option<Request> {
    let mut blank = Director::new(rules, TurnId(0), 0);
    blank.handle(Moment::START, Input::ModelTraits(traits));
    let mut request = blank.request_for(Task::Chat).ok()?;
    toolbox.add_tools(&mut request, None, ToolAccess::Everything, Instant::now());
    Some(request)
}

fn start_audio(config: &Config, stage: &Stage, feed: Feed, mic: MicLink, signals: &Signals) -> Result<Audio> {
    let mut tap = stage.tap();
    let share = move |block: &[f32], voice: &[f32]| {
        tap.feed(block, voice);
        // The microphone joins the broadcast alone. From the speakers, it would howl.
        feed.take(mic.exchange(block).as_deref().unwrap_or(block), voice);
    };
    let audio = Audio::start(&config.settings.audio, share, with(signals, on_audio))?;
    audio.send(audio::Command::MusicVolume(config.settings.music.volume));
    Ok(audio)
}

/// Only a rehearsal and a salon print the link with its token, since a live show's output usually ends up in a log.
fn announce(endpoint: &Endpoint, mode: &Mode) {
    tracing::info!("the stage, for OBS: {}/stage", endpoint.url);
    match mode {
        Mode::Salon { .. } => {
            drop(writeln!(std::io::stdout(), "The salon: {}/salon#token={}", endpoint.url, endpoint.token))
        }
        Mode::Rehearsal => {
            let (room, setup) = (endpoint.link(), endpoint.link_to("/setup"));
            drop(writeln!(std::io::stdout(), "The control room: {room}\nThe set-up page: {setup}"))
        }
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

pub(super) fn on_voice(signals: &Signals, report: voice::Report) {
    match report {
        voice::Report::Ready(turn) => signals.input(Input::Playback(Playback::Ready(turn))),
        voice::Report::Piece(news) => {
            let in_captions = |why: anyhow::Error| {
                if why.is::<FellBack>() { why } else { anyhow!("{why:#}. The show goes on in captions") }
            };
            signals.health(Part::Voice, news.map_err(in_captions))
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
    }
}
