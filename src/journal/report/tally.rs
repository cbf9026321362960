//! Reads the journal back into a report.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::Options;
use super::contents::{Alert, Caption, Delay, Incident, Question, Recording, Report, Source, Speech};
use super::moments::{self, Reactions};
use crate::domain::text::{is_a_question, is_laughter, plain_words};
use crate::domain::{MessageId, ViewerId};

const MAX_CHATTERS: usize = 30;
const MAX_UNANSWERED: usize = 30;
const MAX_QUESTIONS: usize = 20_000;
const MAX_SPEECHES: usize = 2000;
const RECENT_MESSAGES: usize = 20_000;
const MIN_QUESTION_WORDS: usize = 4;
/// Clearing the chat removes this much of it.
const CLEAR_REACH: SignedDuration = SignedDuration::from_mins(10);
/// What is said to the room this soon after a viewer's distress may be about them.
const AFTER_DISTRESS: SignedDuration = SignedDuration::from_mins(10);
/// A recording that was started this long before a stream is taken to be of that stream.
const LONGEST_LEAD: SignedDuration = SignedDuration::from_hours(1);

#[derive(Default)]
struct Tally {
    report: Report,
    /// As `plain_words` gives them, with no spaces.
    own_names: Vec<String>,
    chatters: HashMap<String, (Source, u64)>,
    /// The latest messages, to tell who wrote one that is known only by its id.
    recent: VecDeque<Source>,
    /// By their words.
    questions: HashMap<String, Question>,
    answered: HashSet<String>,
    /// By turn.
    speeches: BTreeMap<u64, Speech>,
    /// The turns that did not go as planned, and make no highlight.
    spoilt: HashSet<u64>,
    private: HashSet<u64>,
    last_distress: Option<Timestamp>,
    has_a_show: bool,
    has_a_page: bool,
    reactions: Reactions,
    deletions: Deletions,
    choice_delays: Vec<u64>,
    sound_delays: Vec<u64>,
    /// The tokens that `stream` events report. Older journals have no other count.
    stream_tokens: u64,
}

#[derive(Default)]
struct Deletions {
    messages: HashSet<MessageId>,
    /// When each viewer was last timed out or banned.
    viewers: HashMap<ViewerId, Timestamp>,
    clears: Vec<Timestamp>,
    /// The logins behind all these. A thank-you to one of them may answer the words that were removed.
    logins: HashSet<String>,
}

impl Deletions {
    fn cover(&self, source: &Source) -> bool {
        let is_cleared = |clear: &Timestamp| (*clear - CLEAR_REACH..=*clear).contains(&source.at);
        source.viewer.as_ref().and_then(|id| self.viewers.get(id)).is_some_and(|at| source.at <= *at)
            || source
                .message
                .as_ref()
                .is_some_and(|id| self.messages.contains(id) || self.clears.iter().any(is_cleared))
    }
}

pub fn compose(data_folder: &Path, since: Timestamp, options: &Options) -> Report {
    let own_names = options.own_names.iter().map(|name| plain_words(name).concat()).collect();
    let mut tally =
        Tally { report: Report { since, until: since, ..Report::default() }, own_names, ..Tally::default() };
    let files = crate::journal::files(&data_folder.join("journal"));
    let lines = files.iter().filter_map(|path| File::open(path).ok()).flat_map(|file| {
        let lines = BufReader::new(file).split(b'\n').map_while(Result::ok);
        lines.filter_map(|bytes| serde_json::from_slice::<Value>(&bytes).ok())
    });
    let mut oldest = None;
    for line in lines {
        let Some(at) = line["t"].as_str().and_then(|at| at.parse::<Timestamp>().ok()) else { continue };
        oldest.get_or_insert(at);
        if at >= since {
            tally.add(at, &line);
        } else if line["event"] == "recording" && since.duration_since(at) < LONGEST_LEAD {
            tally.add_recording(at, &line);
        }
    }
    tally.report.journal_begins = oldest.filter(|oldest| oldest.duration_since(since).as_mins() > 0);
    tally.finish(options)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn source(at: Timestamp, fields: &Value) -> Source {
    Source {
        viewer: fields["user_id"].as_str().map(|id| ViewerId(id.to_owned())),
        login: text(&fields["login"]),
        message: fields["id"].as_str().map(|id| MessageId(id.to_owned())),
        at,
    }
}

impl Tally {
    fn add(&mut self, at: Timestamp, line: &Value) {
        let number = |field: &str| line[field].as_u64().unwrap_or_default();
        let turn = number("turn");
        let report = &mut self.report;
        report.until = report.until.max(at);
        match line["event"].as_str().unwrap_or_default() {
            "chat" => self.add_message(at, line),
            "alert" => report.alerts.extend(serde_json::from_value(line["kind"].clone()).map(|kind| Alert {
                source: source(at, line),
                kind,
                count: number("count"),
                amount: line["amount"].as_f64().zip(line["currency"].as_str()).map(|(amount, currency)| {
                    format!("{} {currency}", format!("{amount:.2}").trim_end_matches(".00"))
                }),
            })),
            "deleted" => self.add_deletion(source(at, line)),
            "wake" if line["private"] == true => drop(self.private.insert(turn)),
            "choice" => self.add_choice(at, turn, line),
            "line" => self.add_caption(at, turn, line),
            "done" => {
                report.stutters += number("underruns");
                self.end_caption(at, turn);
            }
            "cut" | "template" => drop(self.spoilt.insert(turn)),
            "blocked" => {
                let guard = guard_name(line["guard"].as_str().unwrap_or_default());
                add_incident(&mut report.blocked, at, format!("{guard}: {}", text(&line["detail"])));
                self.spoilt.insert(turn);
            }
            "fault" => add_incident(
                &mut report.faults,
                at,
                format!("{}: {}", text(&line["part"]), text(&line["error"])),
            ),
            "show" => self.has_a_show = line["state"] == "started",
            "page" => self.has_a_page = line["url"].is_string(),
            "care" => self.last_distress = Some(at),
            "break" if line["on"] == true => report.breaks.push((at, Timestamp::MAX)),
            "break" => {
                if let Some((_, end)) = report.breaks.last_mut() {
                    *end = at.min(*end);
                }
            }
            "online" => {
                report.was_live = true;
                let uptime = SignedDuration::from_secs(number("uptime_s") as i64);
                report.video_start = report.video_start.or(at.checked_sub(uptime).ok());
            }
            "recording" => self.add_recording(at, line),
            "stream" => {
                report.was_live = true;
                self.stream_tokens += number("tokens");
            }
            "spent" => report.tokens += number("tokens"),
            _ => {}
        }
    }

    fn add_deletion(&mut self, deleted: Source) {
        let known = self.recent.iter().chain(self.report.alerts.iter().map(|alert| &alert.source));
        let is_theirs = |source: &&Source| match &deleted.message {
            Some(_) => source.message == deleted.message,
            None => deleted.viewer.is_some() && source.viewer == deleted.viewer,
        };
        self.deletions.logins.extend(known.rev().find(is_theirs).map(|source| source.login.clone()));
        match deleted {
            Source { message: Some(id), .. } => drop(self.deletions.messages.insert(id)),
            Source { viewer: Some(id), at, .. } => drop(self.deletions.viewers.insert(id, at)),
            Source { at, .. } => self.deletions.clears.push(at),
        }
    }

    fn add_recording(&mut self, at: Timestamp, line: &Value) {
        let lead = SignedDuration::from_millis(line["after_ms"].as_i64().unwrap_or_default());
        let start = at.checked_sub(lead).unwrap_or(at);
        self.report.recordings.push(Recording {
            file: text(&line["file"]).into(),
            start,
            is_from_obs: line["obs"] == true,
        });
    }

    fn add_message(&mut self, at: Timestamp, line: &Value) {
        if line["bot"] == true {
            return;
        }
        let (source, said) = (source(at, line), text(&line["text"]));
        self.recent.push_back(source.clone());
        self.recent.drain(..self.recent.len().saturating_sub(RECENT_MESSAGES));
        let report = &mut self.report;
        let minute = at.duration_since(report.since).as_mins() as usize;
        report.activity.resize(report.activity.len().max(minute + 1), 0);
        report.activity[minute] += 1;
        report.messages += 1;
        self.reactions.add(at, is_laughter(&said));
        let author = Source { message: None, ..source.clone() };
        if line["first"] == true && line["foreign"] != true {
            report.newcomers.push(author.clone());
        }
        let chatter = self.chatters.entry(source.login.clone()).or_default();
        *chatter = (author, chatter.1 + 1);
        let (called, rest) =
            said.strip_prefix('@').and_then(|rest| rest.split_once(' ')).unwrap_or(("", &said));
        let is_to_the_host = is_a_question(rest)
            && (called.is_empty() || self.own_names.contains(&plain_words(called).concat()))
            && !said.starts_with('!')
            && line["foreign"] != true
            && line["role"] != "broadcaster";
        if is_to_the_host
            && self.questions.len() < MAX_QUESTIONS
            && plain_words(&said).len() >= MIN_QUESTION_WORDS
        {
            let question = self.questions.entry(plain_words(&said).join(" "));
            question
                .and_modify(|first| first.people += usize::from(first.source.login != source.login))
                .or_insert(Question { name: source.login.clone(), source, text: said, people: 1 });
        }
    }

    fn add_choice(&mut self, at: Timestamp, turn: u64, line: &Value) {
        self.choice_delays.extend(line["delay_ms"].as_u64());
        let question = |chosen: &Value| {
            let people = chosen["people"].as_u64().unwrap_or(1) as usize;
            let name = chosen["name"].as_str().or(chosen["login"].as_str());
            let name = name.map_or_else(|| format!("{people} people"), str::to_owned);
            let mut source = source(at, chosen);
            // A group's line has no author, and goes with the last person who wrote it.
            let last_author =
                || self.recent.iter().rfind(|own| own.message == source.message)?.viewer.clone();
            source.viewer = source.viewer.clone().or_else(last_author);
            Question { source, name, text: text(&chosen["text"]), people }
        };
        let asked = line["messages"].as_array().into_iter().flatten().map(question).collect();
        self.speeches.entry(turn).or_default().asked = asked;
    }

    fn add_caption(&mut self, at: Timestamp, turn: u64, line: &Value) {
        self.end_caption(at, turn);
        let speech = self.speeches.entry(turn).or_default();
        if speech.captions.is_empty() {
            self.sound_delays.extend(line["delay_ms"].as_u64());
            speech.speaker = text(&line["speaker"]);
        }
        let is_on_break = self.report.breaks.last().is_some_and(|(_, end)| *end > at);
        speech.is_beside_a_panel |= self.has_a_show || self.has_a_page || is_on_break;
        speech.to = line["to"].as_array().into_iter().flatten().map(text).collect();
        speech.captions.push(Caption { from: at, until: at, text: text(&line["text"]) });
        self.answered.extend(speech.asked.iter().map(|question| plain_words(&question.text).join(" ")));
        if self.last_distress.is_some_and(|distress| at.duration_since(distress) < AFTER_DISTRESS) {
            self.spoilt.insert(turn);
            self.private.extend(speech.to.is_empty().then_some(turn));
        }
    }

    fn end_caption(&mut self, at: Timestamp, turn: u64) {
        if let Some(caption) = self.speeches.get_mut(&turn).and_then(|speech| speech.captions.last_mut()) {
            caption.until = at;
        }
    }

    fn finish(mut self, options: &Options) -> Report {
        let mut report = self.report;
        let is_deleted = |source: &Source| self.deletions.cover(source);
        let is_fit = |question: &Question| {
            !is_deleted(&question.source) && (options.may_quote)(&question.source.login, &question.text)
        };
        report.activity.resize(report.until.duration_since(report.since).as_mins() as usize + 1, 0);
        for (_, end) in &mut report.breaks {
            *end = report.until.min(*end);
        }
        report.people = self.chatters.len();
        report.chatters = self.chatters.into_values().filter(|(source, _)| !is_deleted(source)).collect();
        report.chatters.sort_by_key(|(source, count)| (Reverse(*count), source.login.clone()));
        report.chatters.truncate(MAX_CHATTERS);

        self.questions.retain(|words, _| !self.answered.contains(words));
        let mut unanswered = Vec::from_iter(self.questions.into_values());
        unanswered.sort_by_key(|question| (Reverse(question.people), question.source.at));
        report.unanswered = unanswered.into_iter().filter(is_fit).take(MAX_UNANSWERED).collect();

        self.speeches.retain(|_, speech| !speech.captions.is_empty());
        report.speech_count = self.speeches.len();
        self.speeches.retain(|turn, speech| {
            let thanks_one_removed = speech.asked.is_empty()
                && speech.to.iter().any(|login| self.deletions.logins.contains(login));
            !self.private.contains(turn) && !thanks_one_removed
        });
        let sound =
            self.speeches.iter().filter(|(turn, _)| !self.spoilt.contains(turn)).map(|(_, speech)| speech);
        let fit = sound.filter(|speech| {
            speech.asked.iter().all(is_fit) && speech.to.iter().all(|login| (options.may_quote)(login, ""))
        });
        report.highlights = moments::best(fit, &report, &self.reactions);
        report.speeches = self.speeches.into_values().take(MAX_SPEECHES).collect();
        report.leave_out(is_deleted);

        (report.choice_delay, report.sound_delay) = (delay(self.choice_delays), delay(self.sound_delays));
        report.tokens = report.tokens.max(self.stream_tokens);
        report.cost = options.price_per_million.map(|price| price * report.tokens as f64 / 1e6);
        report
    }
}

/// The same names as in the control room.
fn guard_name(guard: &str) -> &str {
    match guard {
        "stale" => "Too late",
        "wrong_viewer" => "Wrong viewer",
        "deleted" => "Message deleted",
        "unsafe" => "Unsafe",
        "repeat" => "A repeat",
        "malformed" => "Garbled",
        other => other,
    }
}

fn add_incident(incidents: &mut Vec<Incident>, at: Timestamp, text: String) {
    match incidents.iter_mut().find(|incident| incident.text == text) {
        Some(incident) => incident.count += 1,
        None => incidents.push(Incident { at, text, count: 1 }),
    }
}

fn delay(mut millis: Vec<u64>) -> Option<Delay> {
    millis.sort_unstable();
    let seconds = |millis: &u64| *millis as f64 / 1000.0;
    Some(Delay { median_s: seconds(millis.get(millis.len() / 2)?), worst_s: seconds(millis.last()?) })
}
