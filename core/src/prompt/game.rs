//! Puts a game into words: the request for a move, and what the host's speeches know of the game.

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::{Value, json};

use super::facts::{has_phrase, speaks_of_the_game};
use super::{Context, Prompts, TemplateError};
use crate::domain::text::{one_line, plain_words, start_of, stems};
use crate::domain::{Choices, Force, Message, Person, Purpose, Request, estimate_tokens};

const MAX_GAMES: usize = 16;
const MAX_NOTES: usize = 40;
/// A small model reads 40 tokens a second, and the game waits meanwhile.
const MOVE_TOKENS_IF_SMALL: usize = 900;
const NOTES_FOR_A_MOVE_IF_SMALL: usize = 3;
/// What a speech is told: this many games, this many notes of each, and this much of a note.
const GAMES_FOR_A_SPEECH: usize = 2;
const NOTES_FOR_A_SPEECH: usize = 5;
const CHARS_FOR_A_SPEECH: usize = 300;

/// One thing that happened in a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GameNote {
    pub kind: NoteKind,
    pub text: String,
    /// It holds no blocked term and gives no orders, so a speech may be told of it.
    pub is_fit_for_speech: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NoteKind {
    Context,
    /// The state of a force. Only the newest is kept.
    State,
    Query,
    Played,
    Refused,
    Dialogue,
}

/// What the host knows of each game. It goes by name, so that it outlasts a connection. The latest to speak is first.
#[derive(Debug, Default)]
pub struct GameLog(VecDeque<Entry>);

#[derive(Debug, Default)]
struct Entry {
    game: String,
    is_connected: bool,
    notes: VecDeque<GameNote>,
}

/// What the model needs to choose a move.
pub struct MoveQuestion<'a> {
    pub game: &'a str,
    pub notes: Vec<&'a GameNote>,
    /// Empty when the game has not asked.
    pub force: &'a Force,
    pub choices: &'a Choices,
    pub small: bool,
    pub budget: usize,
}

impl GameLog {
    pub fn set_connected(&mut self, game: &str, is_connected: bool) {
        self.entry(game).is_connected = is_connected;
    }

    pub fn is_playing(&self) -> bool {
        self.0.iter().any(|entry| entry.is_connected)
    }

    /// The first note stays, since games open with their rules.
    pub fn add(&mut self, game: &str, note: GameNote) {
        let notes = &mut self.entry(game).notes;
        let is_outdated = |old: &GameNote| match note.kind {
            NoteKind::State | NoteKind::Query => old.kind == note.kind,
            _ => false,
        };
        notes.retain(|old| !is_outdated(old));
        notes.push_back(note);
        if notes.len() > MAX_NOTES {
            notes.remove(1);
        }
    }

    pub fn notes(&self, game: &str) -> Vec<&GameNote> {
        self.0.iter().filter(|entry| entry.game == game).flat_map(|entry| &entry.notes).collect()
    }

    pub fn erase(&mut self, person: &Person) {
        for entry in &mut self.0 {
            entry.notes.retain(|note| person.scrub_name(&note.text).is_none());
        }
    }

    fn entry(&mut self, game: &str) -> &mut Entry {
        let known = self.0.iter().position(|entry| entry.game == game).and_then(|at| self.0.remove(at));
        self.0.truncate(MAX_GAMES - 1);
        self.0.push_front(known.unwrap_or_else(|| Entry { game: game.to_owned(), ..Entry::default() }));
        &mut self.0[0]
    }

    fn in_play(&self) -> impl Iterator<Item = (&str, Vec<&GameNote>)> {
        let connected = self.0.iter().filter(|entry| entry.is_connected).take(GAMES_FOR_A_SPEECH);
        connected.map(|entry| {
            (entry.game.as_str(), entry.notes.iter().filter(|note| note.is_fit_for_speech).collect())
        })
    }
}

impl Prompts {
    /// A section of `shows/games.md`.
    pub fn games(&self, section: &str, values: Value) -> Result<String, TemplateError> {
        self.section("games", section, values)
    }

    /// A note as the model reads it, with at most `max_chars` of the game's text.
    pub fn game_note(&self, note: &GameNote, max_chars: usize) -> Result<String, TemplateError> {
        self.games("note", json!({ "kind": note.kind, "text": start_of(&note.text, max_chars) }))
    }

    /// To fit the budget, the oldest notes go first, and then every text is shortened.
    pub fn move_request(&self, question: &MoveQuestion) -> Result<Request, TemplateError> {
        let MoveQuestion { game, force, choices, small, .. } = *question;
        let budget = if small { question.budget.min(MOVE_TOKENS_IF_SMALL) } else { question.budget };
        let system = self.games("move-rules", json!({ "game": game, "small": small }))?;
        let ask = |max_chars: usize| {
            let actions = choices.actions.iter().map(|action| {
                let schema = action.schema.as_ref().map(|schema| schema.source().to_string());
                let (description, schema) =
                    (start_of(&action.description, max_chars / 4), schema.unwrap_or_default());
                let schema = super::defuse(start_of(&schema, max_chars / 2));
                json!({ "name": action.name, "description": description, "schema": schema })
            });
            let values = json!({
                "state": start_of(&force.state, max_chars), "query": start_of(&force.query, max_chars / 2),
                "actions": Vec::from_iter(actions), "may_wait": choices.may_wait, "small": small,
            });
            self.games("move", values)
        };
        let mut max_chars = 4 * budget;
        let mut asked = ask(max_chars)?;
        while estimate_tokens(&asked) > budget * 3 / 4 && max_chars > 0 {
            max_chars = max_chars * 2 / 3;
            asked = ask(max_chars)?;
        }
        let room = budget.saturating_sub(estimate_tokens(&system) + estimate_tokens(&asked));
        let mut lines = self.notes_for_a_move(question, room)?;
        lines.push(asked);
        Ok(Request {
            messages: vec![Message::System(system), Message::User(lines.join("\n"))],
            purpose: Purpose::Move,
            grammar: Some(choices.grammar()),
            ..Request::default()
        })
    }

    /// The first note, and as many of the latest as fit. None takes more than a third of the room.
    fn notes_for_a_move(
        &self,
        question: &MoveQuestion,
        mut room: usize,
    ) -> Result<Vec<String>, TemplateError> {
        let is_outdated = |note: &GameNote| {
            note.kind == NoteKind::Query || (note.kind == NoteKind::State && !question.force.state.is_empty())
        };
        let notes = Vec::from_iter(question.notes.iter().filter(|note| !is_outdated(note)));
        let Some((first, later)) = notes.split_first() else { return Ok(Vec::new()) };
        let most = if question.small { NOTES_FOR_A_MOVE_IF_SMALL } else { MAX_NOTES };
        let (max_chars, mut lines) = (room, Vec::new());
        for note in [first].into_iter().chain(later.iter().rev().take(most)) {
            let line = self.game_note(note, max_chars)?;
            let Some(left) = room.checked_sub(estimate_tokens(&line)) else { break };
            room = left;
            lines.insert(lines.len().min(1), line);
        }
        Ok(lines)
    }
}

impl Context<'_> {
    /// What a larger model is told of the games at every turn.
    pub(super) fn games_in_play(&self) -> Result<Vec<String>, TemplateError> {
        let mut lines = Vec::new();
        for (game, notes) in self.situation.games.in_play().filter(|_| !self.situation.small) {
            lines.push(self.prompts.games("playing", json!({ "game": game, "small": false }))?);
            for note in &notes[notes.len().saturating_sub(NOTES_FOR_A_SPEECH)..] {
                lines.push(self.prompts.game_note(note, CHARS_FOR_A_SPEECH)?);
            }
        }
        Ok(lines)
    }

    /// For a message about the game: its name, and for a small model the note that bears on the message most.
    pub(super) fn game_facts(&self, message: &str) -> Result<Vec<String>, TemplateError> {
        let Some((game, notes)) = self.situation.games.in_play().next() else { return Ok(Vec::new()) };
        let (asked, small) = (stems(message), self.situation.small);
        let shared = |note: &&&GameNote| stems(&note.text).iter().filter(|stem| asked.contains(stem)).count();
        let closest = notes.iter().filter(|note| note.kind != NoteKind::Query).max_by_key(shared);
        let is_about_it = speaks_of_the_game(message)
            || has_phrase(&plain_words(message), "asks.play")
            || (message.contains('?') && closest.is_some_and(|note| shared(&note) > 0));
        if !is_about_it {
            return Ok(Vec::new());
        }
        let mut facts = vec![self.prompts.games("playing", json!({ "game": game, "small": true }))?];
        facts.extend(
            closest.filter(|_| small).map(|note| one_line(&super::defuse(&note.text), CHARS_FOR_A_SPEECH)),
        );
        Ok(facts)
    }
}
