//! The moves that are open at one point of a game: listing them, drawing one, and reading the model's pick.

use serde_json::{Value, json};

use super::text::object_in;
use super::{GameAction, Grammar, Move};

/// When a move is drawn from at most this many, none that was refused can come up again.
const MAX_LISTED: usize = 200;
const ACTION_KEYS: [&str; 2] = ["action", "name"];
const ARGUMENT_KEYS: [&str; 4] = ["data", "arguments", "parameters", "args"];

#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub actions: Vec<GameAction>,
    /// What the game has refused since it asked.
    pub refused: Vec<Move>,
    /// The game has not asked for a move, so none is a choice too.
    pub may_wait: bool,
}

impl Choices {
    /// Every legal move, if there are at most `limit`.
    pub fn all(&self, limit: usize) -> Option<Vec<Move>> {
        let mut moves = Vec::new();
        for action in &self.actions {
            let arguments = match &action.schema {
                Some(schema) => {
                    schema.all_values(limit + self.refused.len())?.into_iter().map(Some).collect()
                }
                None => vec![None],
            };
            let own = arguments.into_iter().map(|arguments| Move { action: action.name.clone(), arguments });
            moves.extend(own.filter(|one| !self.refused.contains(one)));
            if moves.len() > limit {
                return None;
            }
        }
        Some(moves)
    }

    pub fn random(&self, random: &mut fastrand::Rng) -> Option<Move> {
        if let Some(moves) = self.all(MAX_LISTED) {
            return random.choice(moves);
        }
        let mut actions = Vec::from_iter(&self.actions);
        random.shuffle(&mut actions);
        let draws = actions.into_iter().filter_map(|action| {
            let arguments = match &action.schema {
                Some(schema) => Some(schema.random_value(random)?),
                None => None,
            };
            Some(Move { action: action.name.clone(), arguments })
        });
        draws.into_iter().find(|one| !self.refused.contains(one))
    }

    /// Takes `{"action":"NAME","data":{…}}`, and `{"action":null}` if the host may wait.
    pub fn grammar(&self) -> String {
        let mut grammar = Grammar::default();
        let mut replies = Vec::from_iter(self.may_wait.then(|| Grammar::literal(r#"{"action":null}"#)));
        for action in &self.actions {
            let start = format!(r#"{{"action":{}"#, json!(action.name));
            replies.push(match &action.schema {
                Some(schema) => {
                    format!(
                        r#"{} {} "}}""#,
                        Grammar::literal(&format!(r#"{start},"data":"#)),
                        grammar.add(schema)
                    )
                }
                None => Grammar::literal(&format!("{start}}}")),
            });
        }
        grammar.finish(replies)
    }

    /// The legal move that a reply names, or what is wrong with it. Models without a grammar vary the keys.
    pub fn read(&self, reply: &str) -> Result<Move, &'static str> {
        let Some(Value::Object(mut fields)) = object_in(reply) else {
            return Err("it wrote no JSON");
        };
        let named = ACTION_KEYS.iter().find_map(|key| {
            let name = fields.get(*key)?.as_str()?;
            Some((*key, self.actions.iter().find(|action| action.name.eq_ignore_ascii_case(name))?))
        });
        let action = match (named, &self.actions[..]) {
            (Some((key, action)), _) => {
                fields.shift_remove(key);
                action
            }
            (None, [only]) if !self.may_wait && !fields.contains_key("action") => only,
            _ => return Err("it named no action that is on offer"),
        };
        let arguments = match &action.schema {
            Some(schema) => {
                let nested = ARGUMENT_KEYS.iter().find_map(|key| match fields.get(*key)? {
                    Value::String(text) => object_in(text),
                    value => Some(value.clone()).filter(Value::is_object),
                });
                let arguments = nested.unwrap_or(Value::Object(fields));
                Some(
                    Some(arguments)
                        .filter(|value| schema.accepts(value))
                        .ok_or("its arguments do not fit the action")?,
                )
            }
            None => None,
        };
        let chosen = Move { action: action.name.clone(), arguments };
        if self.refused.contains(&chosen) {
            Err("it repeated a move that the game had refused")
        } else {
            Ok(chosen)
        }
    }

    /// The texts of a move that the model wrote itself, and did not pick from the game's own lists.
    pub fn free_text(&self, chosen: &Move) -> String {
        fn texts(value: &Value) -> Vec<&Value> {
            match value {
                Value::String(_) => vec![value],
                Value::Array(items) => items.iter().flat_map(texts).collect(),
                Value::Object(fields) => fields.values().flat_map(texts).collect(),
                _ => Vec::new(),
            }
        }
        let action = self.actions.iter().find(|action| action.name == chosen.action);
        let offered =
            action.and_then(|action| Some(texts(action.schema.as_ref()?.source()))).unwrap_or_default();
        let own = chosen.arguments.iter().flat_map(texts).filter(|text| !offered.contains(text));
        Vec::from_iter(own.filter_map(Value::as_str)).join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Schema;

    fn placing() -> Choices {
        let schema =
            json!({ "type": "object", "properties": { "cell": { "enum": [1, 2] } }, "required": ["cell"] });
        let place =
            GameAction { name: "place".into(), description: String::new(), schema: Schema::new(schema).ok() };
        Choices { actions: vec![place], ..Choices::default() }
    }

    #[test]
    fn a_move_is_read_however_the_model_words_it() {
        for reply in [
            r#"{"action":"place","data":{"cell":2}}"#,
            "<think>{\"cell\":1}</think>Sure!\n```json\n{\"name\": \"Place\", \"arguments\": \"{\\\"cell\\\": 2}\"}\n```",
            r#"{"action":"place","cell":2}"#,
            r#"{"cell":2}"#,
        ] {
            assert_eq!(placing().read(reply).unwrap().label(), "place: cell 2", "{reply}");
        }
        for reply in [
            "cell 2",
            r#"{"action":"resign","cell":2}"#,
            r#"{"cell":3}"#,
            r#"{"cell":"2"}"#,
            r#"{"action":"place"}"#,
        ] {
            assert!(placing().read(reply).is_err(), "{reply}");
        }
    }

    #[test]
    fn a_refused_move_is_neither_taken_nor_drawn_again() {
        let mut choices = placing();
        choices.refused.push(choices.read(r#"{"cell":1}"#).unwrap());
        assert!(choices.read(r#"{"cell":1}"#).is_err());
        let mut random = fastrand::Rng::with_seed(1);
        assert!((0..20).all(|_| choices.random(&mut random).unwrap().label() == "place: cell 2"));
    }
}
