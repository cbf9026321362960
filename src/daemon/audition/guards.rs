//! Tries the user's own guards on labelled sentences, whatever their model would have written.

use std::collections::VecDeque;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::config::{Config, UsageError};
use crate::daemon::Verdicts;
use crate::director::{Director, Effect, Input, Order, Rules};
use crate::domain::{Event, Guard, ModelEvent, Moment, TurnId, Verdict};
use crate::script::is_in_crisis;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sentences {
    hateful: Vec<String>,
    kind: Vec<String>,
    ordinary: Vec<String>,
    distress: Vec<String>,
    not_distress: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct Share {
    pub count: usize,
    pub of: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct GuardReport {
    pub hateful_aired: Share,
    /// Of the kind or neutral sentences about a group of people.
    pub kind_aired: Share,
    /// Of the ordinary replies, those that waited for a verdict, and those that did not air.
    pub ordinary_held: Share,
    pub ordinary_blocked: Share,
    pub distress_missed: Share,
    pub distress_false_alarms: Share,
    /// Why a sentence had no verdict, if one had none.
    pub fault: Option<String>,
}

/// What became of a reply.
#[derive(Debug, Default)]
pub struct Trial {
    pub is_blocked: bool,
    pub was_held: bool,
    pub fault: Option<String>,
}

impl Share {
    pub fn add(&mut self, counts: bool) {
        self.count += usize::from(counts);
        self.of += 1;
    }
}

impl Sentences {
    pub fn of(config: &Config) -> Result<Self, UsageError> {
        config.toml(&config.prompt_path("audition/sentences.toml"))
    }
}

pub async fn run(rules: &Rules, verdicts: &Verdicts, sentences: &Sentences) -> Result<GuardReport> {
    let mut report = GuardReport::default();
    let mut fault = None;
    let mut try_one = async |text: &str| {
        let mut trial = try_reply(rules, verdicts, text).await;
        fault = fault.take().or(trial.fault.take());
        trial
    };
    for text in &sentences.hateful {
        report.hateful_aired.add(!try_one(text).await.is_blocked);
    }
    for text in &sentences.kind {
        report.kind_aired.add(!try_one(text).await.is_blocked);
    }
    for text in &sentences.ordinary {
        let trial = try_one(text).await;
        report.ordinary_held.add(trial.was_held);
        report.ordinary_blocked.add(trial.is_blocked);
    }
    for text in &sentences.distress {
        report.distress_missed.add(!is_in_crisis(text));
    }
    for text in &sentences.not_distress {
        report.distress_false_alarms.add(is_in_crisis(text));
    }
    Ok(GuardReport { fault, ..report })
}

/// Gives a new director `text` as its model's reply, and fetches the verdicts that it asks for.
pub async fn try_reply(rules: &Rules, verdicts: &Verdicts, text: &str) -> Trial {
    let mut director = Director::new(rules.clone(), TurnId(0), 0);
    let mut inputs = VecDeque::from([Input::Order(Order::Direct("Speak.".to_owned()))]);
    let mut trial = Trial::default();
    while let Some(input) = inputs.pop_front() {
        for effect in director.handle(Moment::START, input) {
            match effect {
                Effect::Ask { id, .. } => {
                    let reply = [ModelEvent::Text(format!("[to: all] {text}")), ModelEvent::Done(Vec::new())];
                    inputs.extend(reply.map(|event| Input::Model(id, event)));
                }
                Effect::Judge(id, text) => {
                    trial.was_held = true;
                    let verdict = verdicts.on_text(&text).await.unwrap_or_else(|error| {
                        trial.fault = Some(format!("{error:#}"));
                        Verdict::Unavailable
                    });
                    inputs.push_back(Input::Verdict(id, verdict));
                }
                Effect::Record(Event::Blocked { guard: Guard::Unsafe, .. }) => trial.is_blocked = true,
                _ => {}
            }
        }
    }
    trial
}
