//! Assembles the messages of one turn's prompt, and fits them to the token budget.

use std::time::Duration;

use minijinja::Value;
use minijinja::value::Serde;
use serde_json::json;

use super::evening::Beside;
use super::facts::{asks_about_the_setting, asks_for_the_schedule, bearing_on, speaks_of_the_game};
use super::{Evening, Exchange, GameLog, History, Prompts, Task, TemplateError, quote};
use crate::domain::emotes::without_reactions;
use crate::domain::text::{one_line, start_of};
use crate::domain::{
    Attitude, Candidate, CandidateKind, Hint, Language, Message, Moment, Past, Props, Recollection, Scene,
    Sight, Viewer, estimate_tokens, write_header,
};

/// Recalled memories take at most the budget divided by this.
const MEMORY_SHARE: usize = 3;
const MAX_FACTS_EACH: usize = 3;
/// How much of the page on screen each turn is reminded of.
const PAGE_CHARS: usize = 500;
/// The digest takes at most the budget divided by this.
const DIGEST_SHARE: usize = 4;
const USUAL_EXCHANGES: usize = 40;
/// A large budget holds one exchange for each this many tokens.
const TOKENS_PER_EXCHANGE: usize = 80;
/// A small model copies a long history instead of answering, and writes more slowly after one.
const MAX_EXCHANGES_IF_SMALL: usize = 4;
/// The history always leaves this many tokens for the turn. That way it is cut as soon as it has grown, while the model
/// has time to read it again, and not when the next message comes.
const TURN_TOKENS: usize = 250;

/// The most important part of the prompt that does not fit in the budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    History,
    Channel,
    Persona,
}

#[derive(Clone, Debug, Default)]
pub struct StreamFacts {
    pub title: String,
    pub category: String,
    /// How long it had been live at a given moment. `None` when offline, or unknown.
    pub uptime: Option<(Duration, Moment)>,
    pub viewers: Option<u32>,
}

impl StreamFacts {
    pub(super) fn uptime_at(&self, now: Moment) -> Option<Duration> {
        self.uptime.map(|(uptime, at)| uptime + now.since(at))
    }
}

/// How things stand when a turn starts.
pub struct Situation<'a> {
    pub host: &'a str,
    /// Whether the model is small, and so is given one line and simple words. See `ModelTraits::small`.
    pub small: bool,
    pub attitudes: &'a [Attitude],
    /// `None` over a game.
    pub scene: Option<&'a Scene>,
    pub is_over_a_game: bool,
    pub sight: &'a Sight,
    /// The streamer, as the author of what they say aloud.
    pub streamer: &'a Viewer,
    pub stream: &'a StreamFacts,
    pub props: &'a Props,
    pub now: Moment,
    pub task: &'a Task,
    pub candidates: &'a [Candidate],
    pub memories: &'a [Recollection],
    pub past: &'a Past,
    pub evening: Evening<'a>,
    pub games: &'a GameLog,
    /// Whether a viewer's name may be said on air. The model is not shown the others.
    pub sayable: &'a dyn Fn(&Viewer) -> bool,
    /// The language in which to answer a line, if it is not the host's own.
    pub language_for: &'a dyn Fn(&Candidate) -> Option<Language>,
}

pub struct Context<'a> {
    pub prompts: &'a Prompts,
    pub situation: Situation<'a>,
}

impl Context<'_> {
    /// Builds the prompt. What never changes comes first, then the history, then this turn, so that a server's prefix
    /// cache stays valid for as long as possible.
    ///
    /// To fit `budget`, the history is cut first, then long messages, then the channel file and the persona.
    pub fn build(&self, history: &mut History, budget: usize) -> Result<Vec<Message>, TemplateError> {
        let size = |messages: &[Message]| messages.iter().map(Message::tokens).sum::<usize>();
        let memories = self.memories(history, budget / MEMORY_SHARE)?;
        let system = self.system(usize::MAX)?;
        let mut turn = self.turn(usize::MAX, &memories)?;
        let Situation { small, candidates, .. } = self.situation;
        let has_header = asks_for_a_header(&system, small);
        // A small model would never stop talking about the setting, so it is told of it only when a viewer asks.
        let tells_setting = !small
            || candidates
                .iter()
                .any(|candidate| candidate.hint.is_none() && asks_about_the_setting(&candidate.text));
        let setting = if tells_setting { self.setting()? } else { String::new() };
        let most = if small {
            MAX_EXCHANGES_IF_SMALL
        } else {
            (budget / TOKENS_PER_EXCHANGE).clamp(USUAL_EXCHANGES, History::MAX_EXCHANGES - 1)
        };
        while history.in_context().count() > most {
            history.halve();
        }
        let examples = self.examples(has_header);
        let digest = if small { Vec::new() } else { self.digest(budget / DIGEST_SHARE)? };
        let mut present = [self.present()?, self.games_in_play()?].concat();
        if !candidates.iter().any(Candidate::asks_about_the_screen) {
            present.extend(self.sight()?);
        }
        loop {
            let mut messages = [std::slice::from_ref(&system), examples].concat();
            let mut told = Told { digest: &digest, setting: "" };
            let mut previous = None;
            for exchange in history.in_context().filter(|exchange| !small || self.is_worth_showing(exchange))
            {
                let [asked, said] = self.earlier(exchange, has_header)?;
                let setting = if small { "" } else { &exchange.setting };
                let overheard =
                    self.overheard(history, previous.replace(exchange.turn), Some(exchange.turn))?;
                messages
                    .extend([told.news_before(&asked, exchange.digest_serial, setting, &overheard), said]);
            }
            let latest = [self.overheard(history, previous, None)?, present.clone()].concat();
            let last = told.news_before(&turn, u64::MAX, &setting, &latest);
            let room = if history.in_context().count() == 0 {
                last.tokens()
            } else {
                last.tokens().max(TURN_TOKENS.min(budget / 8))
            };
            if size(&messages) + room <= budget {
                messages.push(last);
                return Ok(messages);
            }
            if !history.halve() {
                break;
            }
        }
        for max_chars in [200, 100, 50] {
            if size(&[system.clone(), turn.clone()]) > budget {
                turn = self.turn(max_chars, &[])?;
            }
        }
        Ok(vec![self.system(budget.saturating_sub(turn.tokens()))?, turn])
    }

    /// A small model would answer in the language of its last speeches, so it is shown none that are in a language
    /// meant for another viewer.
    fn is_worth_showing(&self, exchange: &Exchange) -> bool {
        let Situation { candidates, language_for, .. } = self.situation;
        let wanted = candidates.first().and_then(language_for);
        let mut languages = exchange.answered.iter().filter_map(|(_, candidate)| language_for(candidate));
        is_worth_copying(exchange) && languages.all(|language| Some(language) == wanted)
    }

    /// Whether the reply is to start with a header. A small model is spared it, unless the operator's rules ask for one.
    pub fn has_header(&self) -> Result<bool, TemplateError> {
        let small = self.situation.small;
        Ok(!small || asks_for_a_header(&self.system(usize::MAX)?, small))
    }

    /// Whether the channel, tonight or the memory has a fact that bears on one of the candidates.
    pub fn has_facts(&self) -> bool {
        let Situation { candidates, memories, .. } = self.situation;
        candidates.iter().any(|candidate| {
            self.notes(candidate).is_ok_and(|(facts, _)| !facts.is_empty())
                || memories.iter().any(|memory| !bearing_on(memory, &candidate.text).facts.is_empty())
        })
    }

    /// The examples have no header, so they would teach a model that must write one to leave it out.
    fn examples(&self, has_header: bool) -> &[Message] {
        if has_header { &[] } else { &self.prompts.examples }
    }

    /// The size of the part that starts every prompt: the system message and the examples.
    pub fn fixed_tokens(&self) -> Result<usize, TemplateError> {
        Ok(self.tokens_with_examples(&self.system(usize::MAX)?))
    }

    fn tokens_with_examples(&self, system: &Message) -> usize {
        let examples = self.examples(asks_for_a_header(system, self.situation.small));
        system.tokens() + examples.iter().map(Message::tokens).sum::<usize>()
    }

    /// What `budget` leaves no room for, if anything.
    pub fn overflow(&self, budget: usize) -> Result<Option<Overflow>, TemplateError> {
        let system = self.system(usize::MAX)?;
        let whole = system.tokens();
        let needs = [
            (Overflow::Persona, whole - estimate_tokens(&self.prompts.channel).min(whole) + TURN_TOKENS / 4),
            (Overflow::Channel, whole + TURN_TOKENS / 4),
            (Overflow::History, self.tokens_with_examples(&system) + 2 * TURN_TOKENS),
        ];
        Ok(needs.into_iter().find(|(_, tokens)| *tokens > budget).map(|(overflow, _)| overflow))
    }

    /// The scene, the music and the stream's title. Empty if the operator's `turn.md` shows them itself.
    pub fn setting(&self) -> Result<String, TemplateError> {
        if self.prompts.turn_shows_the_setting {
            return Ok(String::new());
        }
        self.prompts.render("setting.md", &self.values(json!([]), ""))
    }

    /// What to tell a model that forgot its header.
    pub fn retry(&self) -> Result<Message, TemplateError> {
        self.prompts.render("retry.md", &self.values(json!([]), "")).map(Message::User)
    }

    pub fn system(&self, budget: usize) -> Result<Message, TemplateError> {
        let persona = self.prompts.render("persona.md", &self.values(json!([]), ""))?;
        let streamer = self.situation.evening.streamer;
        let streamer =
            streamer.map(|name| self.words("streamer", json!({ "streamer": name }))).transpose()?;
        let pronouns = self.prompts.has_pronouns.then(|| self.words("pronouns", json!({}))).transpose()?;
        let game =
            self.situation.is_over_a_game.then(|| self.cohost("over-a-game", json!({}))).transpose()?;
        let rules = |channel: &str| {
            let rules = self.prompts.render("rules.md", &self.values(json!([]), channel))?;
            Ok(pronouns
                .iter()
                .chain(&streamer)
                .chain(&game)
                .fold(rules, |rules, line| format!("{rules}\n{line}")))
        };
        let room = budget.saturating_sub(Message::System(rules(" ")?).tokens());
        let persona = clip(&persona, room);
        let channel = clip(&self.prompts.channel, room.saturating_sub(estimate_tokens(persona)));
        Ok(Message::System(format!("{persona}\n\n{}", rules(channel)?)))
    }

    /// The memories to show with each candidate, in as much detail as fits. A viewer's go only with their first line.
    fn memories(&self, history: &History, budget: usize) -> Result<Vec<String>, TemplateError> {
        let Situation { candidates, memories, .. } = self.situation;
        let author = |candidate: &Candidate| {
            if let [viewer] = candidate.authors() { Some(viewer.id.clone()) } else { None }
        };
        let mut texts = Vec::new();
        for depth in (0..=MAX_FACTS_EACH).rev() {
            let write = |(at, candidate): (usize, &Candidate)| {
                let first = author(candidate).filter(|viewer| {
                    candidates[..at].iter().all(|earlier| author(earlier).as_ref() != Some(viewer))
                });
                let memory = memories.iter().find(|memory| Some(&memory.viewer) == first.as_ref());
                let Some(memory) = memory else { return Ok(String::new()) };
                let name = candidate.authors().first().map(|viewer| self.name(viewer)).unwrap_or_default();
                let narrowed = self.situation.small.then(|| bearing_on(memory, &candidate.text));
                self.prompts.recollect(
                    narrowed.as_ref().unwrap_or(memory),
                    depth,
                    history,
                    &name,
                    self.situation.small,
                    self.situation.evening.tonight.met.contains(&memory.viewer),
                )
            };
            texts = candidates.iter().enumerate().map(write).collect::<Result<_, _>>()?;
            if texts.iter().map(|text: &String| estimate_tokens(text)).sum::<usize>() <= budget {
                break;
            }
        }
        Ok(texts)
    }

    fn turn(&self, max_chars: usize, memories: &[String]) -> Result<Message, TemplateError> {
        let lines = self.situation.candidates.iter().enumerate().map(|(at, candidate)| {
            let mut line = self.line(at + 1, candidate, max_chars)?;
            let (facts, hint) = self.notes(candidate)?;
            let memory = memories.get(at).map_or("", String::as_str);
            line["facts"] = format!("{memory} {facts}").trim().into();
            line["memory"] = format!("{} {hint}", line["facts"].as_str().unwrap_or_default()).trim().into();
            line["hint"] = hint.into();
            Ok(line)
        });
        self.prompts.render("turn.md", &self.values(lines.collect::<Result<_, _>>()?, "")).map(Message::User)
    }

    /// The facts that bear on a candidate, and the hints on how to answer it.
    fn notes(&self, candidate: &Candidate) -> Result<(String, String), TemplateError> {
        let is_chat = !matches!(candidate.kind, CandidateKind::Alert { .. });
        let is_ordinary =
            matches!(candidate.hint, None | Some(Hint::Subdued | Hint::Unanswered | Hint::Earlier { .. }));
        let Beside { mut facts, mut hints } =
            if is_ordinary { self.beside(candidate)? } else { Beside::default() };
        if !is_chat {
            facts.clear();
        }
        if is_chat && is_ordinary {
            facts.extend(self.game_facts(&candidate.text)?);
        }
        if candidate.asks_about_the_screen() {
            let notes = if self.situation.sight.shows_something() { &mut facts } else { &mut hints };
            notes.extend(self.sight()?);
        }
        let is_unknown = |is_asked: bool| facts.is_empty() && is_asked;
        let hint = match &candidate.hint {
            Some(Hint::Earlier { .. }) => None,
            Some(hint) => Some(json!(hint)),
            None if is_unknown(asks_for_the_schedule(&candidate.text)) => {
                Some(json!({ "kind": "no_schedule" }))
            }
            None if is_unknown(
                self.situation.stream.category.is_empty()
                    && *self.situation.sight == Sight::NotNeeded
                    && speaks_of_the_game(&candidate.text),
            ) =>
            {
                Some(json!({ "kind": "no_game" }))
            }
            None => None,
        };
        hints.extend(hint.map(|hint| self.prompts.hint(hint, self.situation.small)).transpose()?);
        hints
            .extend((self.situation.language_for)(candidate).map(|language| language.answer_note.to_owned()));
        Ok((facts.join(" "), hints.join(" ")))
    }

    /// One exchange of the history, as a user message and the host's reply.
    fn earlier(&self, exchange: &Exchange, has_header: bool) -> Result<[Message; 2], TemplateError> {
        const MAX_CHARS: usize = 200;
        let lines =
            exchange.answered.iter().map(|(number, candidate)| self.line(*number, candidate, MAX_CHARS));
        let mut lines = lines.collect::<Result<Vec<_>, _>>()?;
        if let Some(told) = &exchange.told {
            lines.push(blank_line(1, told, &self.name(self.situation.streamer)));
        }
        let asked = self.prompts.render("earlier.md", &self.values(lines.into(), ""))?;
        let numbers: Vec<String> = exchange.answered.iter().map(|(number, _)| number.to_string()).collect();
        let to = if numbers.is_empty() { "all".to_owned() } else { numbers.join(", ") };
        let header = if has_header { write_header(&to, &exchange.attitude.0) + " " } else { String::new() };
        Ok([Message::User(asked), Message::assistant(header + &exchange.heard)])
    }

    fn line(
        &self,
        number: usize,
        candidate: &Candidate,
        max_chars: usize,
    ) -> Result<serde_json::Value, TemplateError> {
        // A small model takes an emote for somebody's name.
        let text = if self.situation.small { Some(without_reactions(&candidate.text)) } else { None };
        let text = text.as_ref().filter(|plain| !plain.is_empty()).unwrap_or(&candidate.text);
        let mut line = blank_line(number, &quote::quote(start_of(text, max_chars)), "");
        match &candidate.kind {
            CandidateKind::Message { viewer, first, foreign } => {
                line["name"] = self.name(viewer).into();
                line["first"] = (*first).into();
                line["foreign"] = (*foreign).into();
            }
            CandidateKind::Spoken { streamer, .. } => line["name"] = self.name(streamer).into(),
            CandidateKind::Group { people } => line["people"] = (*people).into(),
            CandidateKind::Alert { thanks, .. } => {
                line["alert"] = self.prompts.describe(thanks, self.situation.small)?.into()
            }
        }
        Ok(line)
    }

    pub(super) fn name(&self, viewer: &Viewer) -> String {
        if (self.situation.sayable)(viewer) { quote::name(&viewer.name) } else { String::new() }
    }

    fn values(&self, lines: serde_json::Value, channel: &str) -> Value {
        let Situation { host, small, attitudes, scene, task, stream, now, past, props, .. } = self.situation;
        let quoted = |text: &str| (!text.is_empty()).then(|| quote::quote(text));
        let streams: Vec<_> =
            past.streams.iter().map(|(date, text)| json!({ "date": date, "text": quoted(text) })).collect();
        let claims: Vec<_> = past.claims.iter().map(|claim| quoted(claim)).collect();
        let page = props.page.as_ref().map(|view| json!({ "title": quote::quote(&view.page.title), "site": view.page.site, "text": quote::quote(&one_line(&view.text(), PAGE_CHARS)) }));
        let music = props.music.as_ref().map(|track| quote::quote(&track.title));
        let minutes = stream.uptime_at(now).map(|uptime| uptime.as_secs() / 60);
        let stream = json!({ "title": quoted(&stream.title), "category": quoted(&stream.category), "minutes": minutes });
        Value::from(Serde(json!({
            "name": host, "small": small, "attitudes": attitudes, "scene": scene, "task": task, "lines": lines, "channel": channel,
            "streamer": self.name(self.situation.streamer), "stream": stream, "page": page, "music": music,
            "past": { "streams": streams, "claims": claims },
        })))
    }
}

fn blank_line(number: usize, text: &str, name: &str) -> serde_json::Value {
    json!({ "number": number, "text": text, "name": name, "people": 1, "first": false, "foreign": false, "alert": "" })
}

/// Whether to show an exchange to a small model, which imitates its last speeches. After one refusal, thank-you or
/// "I am an AI", it says little else.
fn is_worth_copying(exchange: &Exchange) -> bool {
    let is_defensive = |candidate: &Candidate| {
        matches!(
            candidate.hint,
            Some(Hint::Dictation | Hint::Bait | Hint::AsksIfHuman | Hint::WantsAdvice | Hint::Refused)
        )
    };
    !exchange.answered.iter().any(|(_, candidate)| {
        is_defensive(candidate) || matches!(candidate.kind, CandidateKind::Alert { .. })
    })
}

fn asks_for_a_header(system: &Message, small: bool) -> bool {
    !small || system.text().contains("[to:")
}

/// How far a prompt has come in telling what happens around the conversation.
struct Told<'a> {
    /// The digest's lines that it has yet to show.
    digest: &'a [(u64, String)],
    /// The setting that it showed last.
    setting: &'a str,
}

impl<'a> Told<'a> {
    /// Puts before `message` what is new by then: the digest up to a serial, the setting, and `more`.
    fn news_before(&mut self, message: &Message, serial: u64, setting: &'a str, more: &[String]) -> Message {
        let (new, later) = self.digest.split_at(self.digest.partition_point(|(own, _)| *own <= serial));
        self.digest = later;
        let setting = (std::mem::replace(&mut self.setting, setting) != setting).then_some(setting);
        let news =
            new.iter().map(|(_, line)| line.as_str()).chain(setting).chain(more.iter().map(String::as_str));
        Message::User(news.chain([message.text()]).collect::<Vec<_>>().join("\n").trim().to_owned())
    }
}

/// The longest start of `text`, in whole words, that fits.
fn clip(text: &str, tokens: usize) -> &str {
    if estimate_tokens(text) <= tokens {
        return text;
    }
    let ends: Vec<usize> = text.match_indices(char::is_whitespace).map(|(at, _)| at).collect();
    let fitting = ends.partition_point(|&end| estimate_tokens(&text[..end]) <= tokens);
    &text[..fitting.checked_sub(1).map_or(0, |last| ends[last])]
}
