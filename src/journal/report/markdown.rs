//! A report in Markdown, which is also how it is shown in a terminal.

use super::contents::{Delay, Incident, Report, Speech};
use super::local;
use crate::domain::text::{markdown, word};

const MAX_LISTED: usize = 200;

fn section(title: &str, items: impl IntoIterator<Item = String>, most: usize) -> String {
    let items = Vec::from_iter(items);
    let more = items.len().checked_sub(most).filter(|more| *more > 0).map(|more| format!("and {more} more"));
    let list: String =
        items.into_iter().take(most).chain(more).map(|item| format!("- {}\n", markdown(&item))).collect();
    if list.is_empty() { list } else { format!("\n## {title}\n\n{list}") }
}

fn delay(what: &str, delay: Option<Delay>) -> Option<String> {
    delay.map(|Delay { median_s, worst_s }| {
        format!("from a turn's start to {what}: {median_s:.1} s at the median, {worst_s:.1} s at worst")
    })
}

fn said(speech: &Speech) -> String {
    let to = if speech.to.is_empty() { "" } else { " to " };
    format!(
        "{} {}{to}{}: {}",
        local(speech.start(), "%H:%M"),
        speech.speaker,
        speech.to.join(", ").replace("mic:", ""),
        speech.text()
    )
}

impl Report {
    pub fn markdown(&self) -> String {
        let clock = |at| local(at, "%H:%M");
        let highlights = self.highlights.iter().map(|moment| {
            let (name, cue) = moment.cue();
            let asked = if name.is_empty() { cue } else { format!("{name}: {cue}") };
            let arrow = if asked.is_empty() { "" } else { " → " };
            format!("{} {asked}{arrow}{}", self.video_time(moment.speech.start()), moment.speech.text())
        });
        let alerts = self.alerts.iter().map(|alert| {
            format!(
                "{} {} from {} ({})",
                clock(alert.source.at),
                word(&alert.kind),
                alert.source.login,
                alert.count
            )
        });
        let unanswered = self
            .unanswered
            .iter()
            .map(|asked| format!("{} {}: {}", clock(asked.source.at), asked.name, asked.text));
        let incident =
            |incident: &Incident| format!("{} {} ({})", clock(incident.at), incident.text, incident.count);
        [
            format!("# {} to {}\n", local(self.since, "%Y-%m-%d, %H:%M"), clock(self.until)),
            section("Figures", self.figures(), MAX_LISTED),
            section("Best moments", highlights, MAX_LISTED),
            section(
                "Who came",
                self.chatters.iter().map(|(source, count)| format!("{} ({count})", source.login)),
                MAX_LISTED,
            ),
            section("Newcomers", self.newcomers.iter().map(|source| source.login.clone()), MAX_LISTED),
            section("Alerts", alerts, MAX_LISTED),
            section("Unanswered", unanswered, MAX_LISTED),
            section("Blocked", self.blocked.iter().map(incident), MAX_LISTED),
            section("Faults", self.faults.iter().map(incident), MAX_LISTED),
            section("Said", self.speeches.iter().map(said), usize::MAX),
        ]
        .concat()
    }

    fn figures(&self) -> impl Iterator<Item = String> {
        let begins = self.journal_begins.map(|oldest| local(oldest, "%Y-%m-%d, %H:%M"));
        let figures = [
            begins.map(|time| format!("nothing before {time} is counted: the journal begins there")),
            Some(format!(
                "messages: {}; people who wrote: {}; alerts: {}",
                self.messages,
                self.people,
                self.alerts.len()
            )),
            Some(format!(
                "speeches: {}; replies blocked: {}; stutters: {}",
                self.speech_count,
                self.blocked.iter().map(|incident| incident.count).sum::<u64>(),
                self.stutters
            )),
            delay("the model's choice", self.choice_delay),
            delay("its first sound", self.sound_delay),
            Some(format!("tokens: {}", self.tokens)),
            self.cost.map(|cost| format!("cost: {cost:.2}")),
        ];
        figures.into_iter().flatten()
    }
}
