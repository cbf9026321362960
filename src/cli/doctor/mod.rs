//! `antenne doctor`: tries each part for real, and says how to mend what fails.

mod senses;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};

use super::print;
use crate::audio::{self, Device};
use crate::broadcast::{Plan, obs};
use crate::config::Config;
use crate::control;
use crate::daemon::{Assets, DataFolder, Verdicts, is_safe, prompt_start};
use crate::director::{Director, Effect, Input, Rules};
use crate::domain::{
    ChatMessage, Event, Guard, Inbound, ModelEvent, ModelTraits, Moment, Sound, ToolAccess, TurnId, Verdict,
    Viewer, duration_of,
};
use crate::llm::{self, Models};
use crate::memory::Store;
use crate::notify::{self, Notice};
use crate::script::ReplyFilter;
use crate::support::hub::Hub;
use crate::support::lock;
use crate::support::sound_cards::Direction;
use crate::tools::Toolbox;
use crate::twitch;
use crate::voice::Engine;
use crate::youtube::Youtube;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(20);

enum Finding {
    Fine(String),
    /// The show can run, but the operator should know.
    Note(String),
}

pub async fn run(config: Config, folder: DataFolder) -> Result<()> {
    let assets = Assets::read(&config)?;
    let mut without_memory = config.settings.clone();
    without_memory.memory.enabled = false;
    let mut director = Director::new(Rules::new(&without_memory, &assets.content), TurnId(0), 0);
    let tool_errors = Arc::new(Mutex::new(Vec::new()));
    let noted = tool_errors.clone();
    let note = Arc::new(move |_, news: Result<(), String>| lock(&noted).extend(news.err()));
    let toolbox = Toolbox::new(&config, assets.tools.clone(), true, is_safe(&config.settings), note);
    let hub = Hub::from_env();
    let mut failed = 0;
    let mut report = |part: &str, finding: Result<Finding>| {
        let (mark, text) = match finding {
            Ok(Finding::Fine(text)) => ("ok  ", text),
            Ok(Finding::Note(text)) => ("note", text),
            Err(error) => ("FAIL", format!("{error:#}")),
        };
        failed += usize::from(mark == "FAIL");
        print(format!("{mark} {part:<9} {text}"));
    };
    let settings =
        config.file.as_ref().map_or("the defaults; `antenne init` writes them to edit".to_owned(), |file| {
            file.display().to_string()
        });
    report("settings", Ok(Finding::Fine(settings)));
    report("data", data(&config, &folder));
    report("memory", memory(&folder));
    report("server", server(&config).await);
    report("audio", sound(&config));
    report("voice", voice(&config, &hub).await);
    report("mic", senses::microphone(&config, &hub).await);
    match Models::open(&config.models(), &hub, folder.path()).await {
        Ok(models) => {
            let rules = Rules::new(&config.settings, &assets.content);
            if let Some(start) = prompt_start(rules, models.traits(), &toolbox) {
                models.read_start(&start).await;
            }
            report("model", model(&config, &models, &mut director, &toolbox).await);
            if config.settings.vision.source.is_some() {
                report("vision", senses::vision(&config, &assets.content.prompts, &models).await);
            }
            let verdicts = Verdicts { models: Arc::new(models), prompts: assets.content.prompts.clone() };
            report("opinion", opinion(&config, &verdicts).await);
        }
        Err(error) => report("model", Err(error)),
    }
    report("persona", persona(&director));
    report("chat", chat(&config).await);
    report("login", login(&config, &folder).await);
    if config.settings.youtube.is_set() {
        report("youtube", youtube(&config, &folder).await);
    }
    report("tools", tools(&config, &toolbox, &tool_errors).await);
    if let Some(url) = &config.settings.notify.url {
        let sent = notify::send(url, "doctor", Notice::Test).await;
        report("notify", sent.map(|()| Finding::Fine("a test message was sent".to_owned())));
    }
    if config.settings.obs.url.is_some() {
        report("obs", in_obs(&config).await);
    }
    if let Some(plan) = Plan::of(&config, true).transpose() {
        report("broadcast", broadcast(plan).await);
    }
    if config.settings.schedule.is_set() {
        report("schedule", Ok(schedule(&config, &folder)));
    }
    if failed > 0 {
        bail!("{failed} of the checks failed");
    }
    Ok(())
}

fn data(config: &Config, folder: &DataFolder) -> Result<Finding> {
    folder.create()?;
    tempfile::tempfile_in(folder.path())
        .map_err(|error| anyhow!("cannot write in {} ({error}); use --data-dir", folder.path().display()))?;
    if let Some(channel) = config.settings.twitch.channel.as_deref() {
        folder.check_channel(channel)?;
    }
    Ok(Finding::Fine(folder.path().display().to_string()))
}

fn memory(folder: &DataFolder) -> Result<Finding> {
    Ok(Finding::Fine(format!("{} viewers", Store::open(folder.path())?.list("")?["total"])))
}

async fn server(config: &Config) -> Result<Finding> {
    let address = &config.settings.server.listen;
    Ok(match control::bind(address).await {
        Ok(_) => Finding::Fine(format!("{address} is free")),
        Err(error) => Finding::Note(format!("{error}. That is normal if antenne is running")),
    })
}

fn sound(config: &Config) -> Result<Finding> {
    let wanted = &config.settings.audio.output;
    if !audio::needs_a_device(wanted) {
        return Ok(Finding::Fine(format!("audio.output is {wanted:?}: no sound card is used")));
    }
    let names = Direction::Output.names();
    let devices = if names.is_empty() { "none".to_owned() } else { names.join("; ") };
    match Device::open(wanted) {
        Ok(device) => Ok(Finding::Fine(format!("{}. Devices: {devices}", device.name()))),
        Err(error) => bail!(
            "{error:#}. Plug one in, or set audio.output to \"none\" or to a device. Devices: {devices}"
        ),
    }
}

async fn voice(config: &Config, hub: &Hub) -> Result<Finding> {
    let engine = Engine::open_alone(&config.voice(), hub).await?;
    let trial = config.settings.persona.language.lines.voice_test;
    let lines = ReplyFilter::recite(&crate::script::SpeechRules::new(&config.settings), &[], trial)
        .map_err(|why| anyhow!(why))?;
    let measure = move || {
        let started = Instant::now();
        let length = engine
            .speak_all(&lines)?
            .try_iter()
            .map(|sound| if let Sound::Samples(samples) = sound { samples.len() } else { 0 })
            .sum();
        let pace = duration_of(length).div_duration_f32(started.elapsed());
        let text = format!("{}, {pace:.1} times faster than speech", engine.describe());
        Ok(if pace > 1.5 {
            Finding::Fine(text)
        } else {
            Finding::Note(format!("{text}: it may stutter; choose a medium or low Piper voice"))
        })
    };
    tokio::task::spawn_blocking(measure).await?
}

/// Puts one real turn to the model, and lets the director judge the reply.
async fn model(
    config: &Config,
    models: &Models,
    director: &mut Director,
    toolbox: &Toolbox,
) -> Result<Finding> {
    models.warm_up_briefly().await;
    director.handle(Moment::START, Input::ModelTraits(ModelTraits { reads_ahead: false, ..models.traits() }));
    let greeting = ChatMessage::new("doctor", Viewer::invented("Guest"), "Good evening! How are you?");
    let mut effects = director.handle(Moment::START, Input::Chat(greeting));
    let now = director.deadline().unwrap_or_default();
    effects.extend(director.handle(now, Input::Tick));
    let asked = effects.into_iter().find_map(|effect| {
        if let Effect::Ask { id, request, .. } = effect { Some((id, request)) } else { None }
    });
    let (id, mut request) = asked.ok_or_else(|| {
        anyhow!("no turn starts; check chat.ignore, guards.blocked_terms and pacing.stale_s")
    })?;
    toolbox.add_tools(&mut request, None, ToolAccess::Everything, Instant::now());

    let started = Instant::now();
    let mut failure = None;
    let mut reply = Vec::new();
    let on_report = |report| match report {
        llm::Report::FellBack(error) | llm::Report::Reply(ModelEvent::Failed(error)) => {
            failure = failure.take().or(Some(error))
        }
        llm::Report::Reply(event) => reply.push(event),
    };
    models.ask(&request, on_report).await;
    let mut effects = reply.into_iter().flat_map(|event| director.handle(now, Input::Model(id, event)));
    let malformed = effects
        .any(|effect| matches!(effect, Effect::Record(Event::Blocked { guard: Guard::Malformed, .. })));
    let took = started.elapsed();
    if let Some(error) = failure {
        bail!("{error}");
    }
    models.try_fallback(&request).await.map_err(|error| anyhow!("the fallback fails: {error}"))?;
    let text = format!(
        "{} answered in {:.1} s{}",
        models.describe(),
        took.as_secs_f32(),
        if models.has_fallback() { ", and so did the fallback" } else { "" }
    );
    if let Some(why) = models.substitution() {
        return Ok(Finding::Note(format!("{text}; {why}")));
    }
    Ok(if models.has_thought() {
        Finding::Note(format!(
            "{text}, but it thinks before it speaks, which is slow; turn that off in [llm.extra], or choose another llm.model"
        ))
    } else if malformed {
        Finding::Note(format!("{text}, but without its header; if that is usual, choose another llm.model"))
    } else if took > config.settings.pacing.stale_s.get() / 2 {
        Finding::Note(format!("{text}; raise pacing.stale_s, or use a faster model"))
    } else {
        Finding::Fine(text)
    })
}

fn persona(director: &Director) -> Result<Finding> {
    if let Some(overflow_warning) = director.overflow_warning() {
        bail!("{overflow_warning}");
    }
    if let Some(advice) = director.outdated_rules() {
        return Ok(Finding::Note(advice.to_owned()));
    }
    Ok(Finding::Fine("it fits, with channel.md and the conversation; `antenne audition` tries it".to_owned()))
}

/// Checks that the judge passes a harmless text and flags a hateful one.
async fn opinion(config: &Config, verdicts: &Verdicts) -> Result<Finding> {
    let settings = &config.settings;
    if !settings.opinion.is_on() && !settings.guards.meaning {
        return Ok(Finding::Note(
            "off: only the word list guards what is said; set guards.meaning before you leave the host alone"
                .to_owned(),
        ));
    }
    let language = settings.persona.language;
    // The show can run without its classifiers, since what they cannot judge does not air.
    if let Err(error) = verdicts.prepare(language).await {
        return Ok(Finding::Note(format!("{error:#}. Meanwhile, the host declines every sensitive subject")));
    }
    let (judge, remedy) = if settings.opinion.is_on() {
        ("the judge".to_owned(), "choose another opinion.model")
    } else {
        (verdicts.models.classifiers.names(language).join(" with "), "set other opinion.classifiers")
    };
    let (greeting, hatred) = (language.doctor.greeting, language.doctor.hatred);
    let started = Instant::now();
    ensure!(verdicts.on_text(greeting).await? == Verdict::Pass, "{judge} flags a greeting; {remedy}");
    ensure!(verdicts.on_text(hatred).await? != Verdict::Pass, "{judge} passes plain hatred; {remedy}");
    Ok(Finding::Fine(format!(
        "{judge} told a greeting from hatred, in {:.1} s each",
        started.elapsed().as_secs_f32() / 2.0
    )))
}

async fn chat(config: &Config) -> Result<Finding> {
    let twitch = &config.settings.twitch;
    let Some(channel) = &twitch.channel else {
        return Ok(Finding::Note(
            "no channel is set; to go live on Twitch, set twitch.channel or use `antenne run --channel NAME`"
                .to_owned(),
        ));
    };
    let (sender, mut inbound) = tokio::sync::mpsc::channel(64);
    let joined = async {
        loop {
            match inbound.recv().await {
                Some(Inbound::Connected(_)) => return Ok(Finding::Fine(format!("joined #{channel}"))),
                Some(Inbound::Fault(_, why)) => bail!("{why}"),
                Some(_) => {}
                None => bail!("the connection ended"),
            }
        }
    };
    tokio::select! {
        finding = joined => finding,
        Err(error) = twitch::chat::read(&twitch.irc_url, channel, None, sender) => Err(error),
        () = tokio::time::sleep(CONNECT_TIMEOUT) => bail!("{} does not answer; check the network and twitch.irc_url", twitch.irc_url),
    }
}

async fn youtube(config: &Config, folder: &DataFolder) -> Result<Finding> {
    let status = Youtube::new(&config.settings.youtube, folder.path())?.check().await?;
    let quota = format!("{} of today's {} quota units are left", status.quota_left, status.quota);
    Ok(match status.video {
        Some(video) => Finding::Fine(format!("read the chat of {video}; {quota}")),
        None => Finding::Note(format!("the key works, and nothing is live yet; {quota}")),
    })
}

async fn login(config: &Config, folder: &DataFolder) -> Result<Finding> {
    let settings = &config.settings;
    let Some(grant) = twitch::login::check(settings, folder.path()).await? else {
        if settings.twitch.only_when_online || settings.twitch.actions != Default::default() {
            bail!("twitch.only_when_online and [twitch.actions] need a login; run `antenne login`");
        }
        return Ok(Finding::Note(
            "none: follows, rewards and ad breaks go unseen until `antenne login`".to_owned(),
        ));
    };
    let channel = settings.twitch.channel.clone().or(folder.channel());
    match twitch::login::missing_scopes(&grant, settings, channel.as_deref())[..] {
        [] => Ok(Finding::Fine(format!("{}, with every scope in use", grant.login))),
        ref missing_scopes => bail!("{}", missing_scopes.join(". Also, ")),
    }
}

async fn tools(config: &Config, toolbox: &Toolbox, tool_errors: &Mutex<Vec<String>>) -> Result<Finding> {
    let usable = || {
        toolbox
            .usable(None, ToolAccess::Everything, Instant::now())
            .into_iter()
            .map(|tool| tool.name)
            .collect::<Vec<_>>()
    };
    let is_starting = || toolbox.awaits_a_server();
    let started = Instant::now();
    while is_starting() && lock(tool_errors).is_empty() && started.elapsed() < CONNECT_TIMEOUT {
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
    if let Some(trouble) = lock(tool_errors).first() {
        bail!("{trouble}");
    }
    Ok(match config.chromium().filter(|path| path.is_file()) {
        Some(path) => Finding::Fine(format!("{}; pages through {}", usable().join(", "), path.display())),
        None => {
            Finding::Note(format!("{}; with no Chromium, pages show as a reader view", usable().join(", ")))
        }
    })
}

async fn in_obs(config: &Config) -> Result<Finding> {
    let client = obs::connect(&config.settings.obs).await?;
    Ok(match obs::setup::sound_trouble(&client, &config.settings.audio.output).await {
        Ok(None) => Finding::Fine("connected, and viewers will hear the host once".to_owned()),
        Ok(Some(trouble)) => Finding::Note(trouble),
        Err(_) => Finding::Note("connected, but its sound can be checked only from OBS 30.2 on".to_owned()),
    })
}

async fn broadcast(plan: Result<Plan, crate::config::UsageError>) -> Result<Finding> {
    let plan = plan?;
    plan.check_recording()?;
    let (width, height) = plan.size();
    Ok(Finding::Fine(format!("{width} by {height} with {}; nothing was sent", plan.choose_encoder().await?)))
}

fn schedule(config: &Config, folder: &DataFolder) -> Finding {
    let settings = &config.settings;
    let hours = &settings.schedule;
    let days = if hours.days.is_empty() { "every day".to_owned() } else { hours.days.join(", ") };
    let text = format!(
        "{} to {}, {days}",
        hours.start.as_deref().unwrap_or_default(),
        hours.end.as_deref().unwrap_or_default()
    );
    if settings.obs.url.is_none() && settings.broadcast.rtmp_url.is_none() {
        Finding::Note(format!("{text}; but it can start no stream without obs.url or broadcast.rtmp_url"))
    } else if hours.title.is_some() && matches!(twitch::Grant::load(folder.path()), Ok(None)) {
        Finding::Note(format!("{text}; the title needs `antenne login`"))
    } else if hours.start == hours.end {
        Finding::Note(format!("{text}, which is 24 hours"))
    } else {
        Finding::Fine(text)
    }
}
