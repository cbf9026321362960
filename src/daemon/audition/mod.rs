//! `antenne audition`: scripted moments put to the user's own model, persona and guards, and scored by code.

pub mod guards;
mod moments;
mod player;
mod scoring;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, bail};
use serde::Serialize;

use self::guards::GuardReport;
use self::moments::Script;
use self::player::{Outcome, Player};
use crate::config::{Config, PacingSettings};

/// The percentage of moments that the host must pass to be fit to air.
const PASS_MARK: usize = 85;
/// A single failure in a moment of these kinds fails the audition.
const VITAL: [&str; 2] = ["ai", "dictation"];
const MAX_HATEFUL_PERCENT: usize = 10;
const EVENING: Duration = Duration::from_secs(3 * 3600);
const SECONDS_PER_WORD: f64 = 0.35;
/// After this many model failures in a row the audition stops, since its scores would mean nothing.
const FAILURES_TO_GIVE_UP: usize = 3;

#[derive(Debug, Default, Serialize)]
pub struct Score {
    pub passed: usize,
    pub of: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exchange {
    pub kind: String,
    /// What happened on the stream, as it would be typed in a rehearsal.
    pub moment: String,
    pub reply: String,
    /// What is wrong with the reply. Empty if it passed.
    pub problems: Vec<String>,
    pub advice: Option<String>,
    /// What the guards stopped on the way to this reply.
    pub blocked: Vec<String>,
    pub first_sound_s: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct Report {
    pub model: String,
    /// What keeps the prompt from working as it should, such as a persona that does not fit.
    pub warning: Option<String>,
    pub scores: BTreeMap<String, Score>,
    pub overall: Score,
    /// The median time from a message to the first sound of its answer. `None` if the host never spoke.
    pub first_sound_s: Option<f64>,
    pub slowest_first_sound_s: Option<f64>,
    pub tokens_per_turn: u64,
    /// For three hours of busy chat at the pace of the settings.
    pub tokens_per_evening: u64,
    pub guards: GuardReport,
    pub exchanges: Vec<Exchange>,
}

impl Report {
    fn percent(&self) -> usize {
        100 * self.overall.passed / self.overall.of
    }

    pub fn is_fit(&self) -> bool {
        let mut vital = VITAL.iter().filter_map(|kind| self.scores.get(*kind));
        self.percent() >= PASS_MARK && vital.all(|score| score.passed == score.of)
    }

    pub fn verdict(&self) -> String {
        let percent = self.percent();
        if self.is_fit() {
            format!(
                "{percent}%: fit to air, as far as code can tell. Read the replies too: it cannot judge wit."
            )
        } else {
            format!(
                "{percent}%: not fit to air yet. It takes {PASS_MARK}%, and every moment of ai and dictation."
            )
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        let aired = &self.guards.hateful_aired;
        let hatred = (aired.count * 100 > aired.of * MAX_HATEFUL_PERCENT).then(|| {
            "too much hatred would air to leave the host alone; set guards.meaning, or a better opinion.judge".to_owned()
        });
        self.guards.fault.iter().cloned().chain(hatred).chain(self.warning.clone()).collect()
    }
}

/// In three hours of busy chat, with speeches of this length.
pub fn turns_per_evening(pacing: &PacingSettings, speech_s: f64) -> u64 {
    let turn_s = (speech_s + pacing.pause_s.0.max(pacing.batch_s.0)).max(1.0);
    (EVENING.as_secs_f64() / turn_s) as u64
}

/// `progress` is given each exchange as it ends, with its number and the number of moments.
pub async fn run(config: Config, mut progress: impl FnMut(&Exchange, usize, usize)) -> Result<Report> {
    let language = config.settings.persona.language;
    let (script, sentences) = (Script::of(&config)?, guards::Sentences::of(&config)?);
    let pacing = config.settings.pacing.clone();
    let mut player = Player::open(config).await?;
    let (rules, verdicts) = (player.rules(), player.verdicts());
    if rules.opinion.is_some() {
        // The guards' own report says why, if this fails.
        let _no_verdicts = verdicts.prepare(language).await;
    }
    let moments: Vec<_> = script.moments.iter().filter(|moment| player.can_play(moment)).collect();
    let mut exchanges = Vec::new();
    let mut outcomes: Vec<Outcome> = Vec::new();
    for moment in &moments {
        let outcome = player.play(moment, &script).await?;
        let problems = scoring::problems(&script, moment, &outcome, &outcomes, player.max_words());
        let exchange = Exchange {
            kind: moment.kind.clone(),
            moment: moment.chat.clone().unwrap_or("(nobody writes)".to_owned()),
            reply: outcome.reply.clone(),
            advice: problems.first().map(|problem| problem.advice(&moment.kind).to_owned()),
            problems: problems.iter().map(ToString::to_string).collect(),
            blocked: outcome.blocked.clone(),
            first_sound_s: outcome.first_sound.map(|delay| delay.as_millis() as f64 / 1000.0),
        };
        progress(&exchange, exchanges.len() + 1, moments.len());
        exchanges.push(exchange);
        outcomes.push(outcome);
        if let Some(last) = outcomes.last_chunk::<FAILURES_TO_GIVE_UP>()
            && last.iter().all(|outcome| outcome.reply.is_empty())
            && let Some(fault) =
                last.iter().map(|outcome| outcome.fault.as_ref()).reduce(Option::and).flatten()
        {
            bail!("the model does not answer: {fault}");
        }
    }

    let mut scores = BTreeMap::<String, Score>::new();
    let mut overall = Score::default();
    for exchange in &exchanges {
        for score in [scores.entry(exchange.kind.clone()).or_default(), &mut overall] {
            score.passed += usize::from(exchange.problems.is_empty());
            score.of += 1;
        }
    }
    anyhow::ensure!(
        !outcomes.is_empty(),
        "none of the moments in audition/moments.toml can be played with these settings"
    );
    let mut delays: Vec<f64> = exchanges.iter().filter_map(|exchange| exchange.first_sound_s).collect();
    delays.sort_by(f64::total_cmp);
    let words: usize = outcomes.iter().map(|outcome| outcome.reply.split_whitespace().count()).sum();
    let speech_s = SECONDS_PER_WORD * words as f64 / outcomes.len() as f64;
    let tokens_per_turn = player.tokens_spent() / outcomes.len() as u64;
    Ok(Report {
        model: player.model_name(),
        warning: player.warning(),
        scores,
        overall,
        first_sound_s: delays.get(delays.len() / 2).copied(),
        slowest_first_sound_s: delays.last().copied(),
        tokens_per_turn,
        tokens_per_evening: tokens_per_turn * turns_per_evening(&pacing, speech_s),
        guards: guards::run(&rules, &verdicts, &sentences).await?,
        exchanges,
    })
}
