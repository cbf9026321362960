//! A whole evening, unattended: the stream, its title, the opening and the closing.

mod plan;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use jiff::Timestamp;
use jiff::civil::Date;
use tokio::time::{Instant, sleep};

use self::plan::{Evening, Facts, Step};
use super::Runner;
use super::operator::Operator;
use crate::control::Script;
use crate::director::{Hold, Input, Order};
use crate::domain::PlatformAction;
use crate::support::files;

const TICK: Duration = Duration::from_millis(500);
/// The longest text takes under three minutes to say.
const CLOSING_PATIENCE: Duration = Duration::from_secs(240);
/// So that the last words reach the viewers.
const TAIL: Duration = Duration::from_secs(2);

/// Until the daemon ends.
pub async fn keep_hours(operator: Arc<Operator>) -> Result<()> {
    let (mut evening, signals, mut warned) = (Evening::default(), &operator.signals, false);
    loop {
        let facts = signals.visit(|runner| facts(runner)).await?;
        let held_back = evening == Evening::Waiting && facts.evening.is_some() && facts.paused;
        if !std::mem::replace(&mut warned, held_back) && held_back {
            tracing::warn!("the evening is due, but you have the air; `antenne ctl resume` starts it");
        }
        match evening.step(&facts) {
            Some(Step::Wait) if facts.live && facts.evening.is_some() && !facts.paused => {}
            Some(Step::Wait) => signals.input(Input::Hold(Hold::Schedule)),
            Some(Step::Release) => signals.visit(|runner| open(runner, false)).await?,
            Some(Step::StartStream) => signals.visit(start_stream).await?,
            Some(Step::Open(date)) => {
                if !facts.paused && is_first_start(&operator, date) {
                    say(&operator, Script::Opening).await?;
                }
                signals.visit(move |runner| open(runner, date.is_some())).await?;
            }
            Some(Step::Close) => close(&operator, facts.live && !facts.paused).await?,
            None => sleep(TICK).await,
        }
    }
}

fn facts(runner: &Runner) -> Facts {
    let (now, schedule, state) =
        (Timestamp::now(), &runner.config.settings.schedule, runner.stream_state().map(|(_, state)| state));
    Facts {
        now: now.as_second(),
        scheduled: schedule.is_set(),
        evening: crate::config::evening_at(schedule, now),
        paused: runner.director.is_paused(),
        live: state.is_none_or(|state| state.live),
        uptime: Duration::from_secs(state.filter(|state| state.on).map_or(0, |state| state.uptime_s)),
    }
}

fn start_stream(runner: &mut Runner) {
    let settings = &runner.config.settings;
    let title = settings.schedule.title.clone().and_then(|title| {
        crate::script::SpeechRules::new(settings).clear_action(PlatformAction::Title(title))
    });
    title.into_iter().for_each(|title| runner.parts.sources.act(title));
    runner.set_stream(true);
}

fn open(runner: &mut Runner, scheduled: bool) {
    runner.evening = scheduled;
    runner.handle(Input::Release(Hold::Schedule));
}

/// A restart in mid-evening does not greet everyone again.
fn is_first_start(operator: &Operator, date: Option<Date>) -> bool {
    let (Some(date), path) = (date, operator.folder.join("last-evening")) else { return true };
    let first = files::read_text(&path, 100).ok() != Some(date.to_string());
    let _greets_twice_at_worst = files::write_atomically(&path, date.to_string().as_bytes());
    first
}

async fn close(operator: &Operator, aloud: bool) -> Result<()> {
    let signals = &operator.signals;
    let deadline = Instant::now() + CLOSING_PATIENCE;
    signals.input(Input::Hold(Hold::Schedule));
    if aloud {
        say(operator, Script::Closing).await?;
        while Instant::now() < deadline && signals.visit(|runner| runner.director.has_more_to_say()).await? {
            sleep(TICK).await;
        }
        sleep(TAIL).await;
    }
    let stop = |runner: &mut Runner| {
        runner.evening = false;
        runner.set_stream(false);
    };
    signals.visit(stop).await
}

/// The saved text, or a plain one if there is none that can be said.
async fn say(operator: &Operator, which: Script) -> Result<()> {
    if operator.order(Order::Say(operator.script(which))).await.is_ok() {
        return Ok(());
    }
    let persona = operator.signals.visit(|runner| runner.config.settings.persona.clone()).await?;
    let _refused = operator.order(Order::Say(which.plain(&persona))).await;
    Ok(())
}
