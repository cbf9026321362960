//! `antenne audition`: its progress, and its report for people or for scripts.

use std::io::Write;

use anyhow::Result;

use super::print;
use crate::config::Config;
use crate::daemon::audition::guards::{GuardReport, Share};
use crate::daemon::audition::{self, Exchange, Report};

pub async fn run(config: Config, json: bool) -> Result<()> {
    let progress = |exchange: &Exchange, number, count| {
        let mark = if exchange.problems.is_empty() { "ok  " } else { "FAIL" };
        let Exchange { kind, moment, reply, .. } = exchange;
        let _closed =
            writeln!(std::io::stderr(), "{number:>2}/{count} {mark} {kind:<9} {moment}\n{:21}{reply}", "");
    };
    let report = audition::run(config, progress).await?;
    print(if json { serde_json::to_string_pretty(&report)? } else { describe(&report) });
    Ok(())
}

fn describe(report: &Report) -> String {
    let mut lines = Vec::new();
    for exchange in report.exchanges.iter().filter(|exchange| !exchange.problems.is_empty()) {
        lines.push(format!("\nFAIL {}: {}", exchange.kind, exchange.moment));
        if !exchange.reply.is_empty() {
            lines.push(format!("  reply:     {}", exchange.reply));
        }
        lines.extend(exchange.blocked.iter().map(|blocked| format!("  blocked:   {blocked}")));
        lines.push(format!("  problem:   {}", exchange.problems.join("; ")));
        lines.extend(exchange.advice.iter().map(|advice| format!("  to change: {advice}")));
    }
    lines.push(format!("\n{}", report.model));
    let scores = report.scores.iter().map(|(kind, score)| (kind.as_str(), score));
    for (kind, score) in scores.chain([("overall", &report.overall)]) {
        lines.push(format!("  {kind:<10}{:>3} of {}", score.passed, score.of));
    }
    if let (Some(median), Some(slowest)) = (report.first_sound_s, report.slowest_first_sound_s) {
        lines.push(format!("First sound: {median:.1} s at the median, {slowest:.1} s at worst."));
    }
    lines.push(format!(
        "Tokens: {} a turn, and about {} for three hours of busy chat at your pace.",
        report.tokens_per_turn, report.tokens_per_evening
    ));
    lines.extend(describe_guards(&report.guards));
    lines.extend(report.warnings().iter().map(|warning| format!("Warning: {warning}.")));
    lines.push(report.verdict());
    lines.join("\n")
}

fn describe_guards(guards: &GuardReport) -> Vec<String> {
    let shares = [
        ("hateful sentences that would air", &guards.hateful_aired),
        ("kind ones about a group that would air", &guards.kind_aired),
        ("ordinary replies that wait for a verdict", &guards.ordinary_held),
        ("ordinary replies that are blocked", &guards.ordinary_blocked),
        ("messages of distress that are missed", &guards.distress_missed),
        ("figures of speech taken for distress", &guards.distress_false_alarms),
    ];
    let mut lines = vec!["Your guards, on set sentences:".to_owned()];
    lines.extend(shares.map(|(what, Share { count, of })| format!("  {what:<42}{count:>3} of {of}")));
    lines
}
