//! Assembles tool calls from streamed fragments. Servers disagree on `index`, so a fragment's id is trusted first.

use serde_json::{Map, Value};

use crate::domain::{ModelError, ToolCall};

const MAX_CALLS: usize = 32;
const MAX_ARGUMENT_BYTES: usize = 32 * 1024;

#[derive(Debug, Default, PartialEq)]
pub struct CallFragment {
    pub index: Option<u64>,
    pub id: String,
    pub name: String,
    pub arguments: String,
    pub echo: Option<Value>,
}

/// The reasoning of one reply, by the field that it came in.
#[derive(Debug, Default)]
pub struct Reasoning(pub Map<String, Value>);

impl Reasoning {
    pub fn push(&mut self, field: &str, more: Value) {
        match (self.0.get_mut(field), more) {
            (Some(Value::String(text)), Value::String(more)) => text.push_str(&more),
            (Some(Value::Array(parts)), Value::Array(more)) => parts.extend(more),
            (_, first) => {
                self.0.insert(field.to_owned(), first);
            }
        }
    }
}

#[derive(Debug, Default)]
pub struct Calls(Vec<(Option<u64>, ToolCall)>);

impl Calls {
    pub fn push(&mut self, fragment: CallFragment) -> Result<(), ModelError> {
        let continued = match (fragment.id.as_str(), fragment.index) {
            ("", None) => self.0.len().checked_sub(1),
            ("", index) => self.0.iter().rposition(|(known, _)| *known == index),
            (id, _) => self.0.iter().position(|(_, call)| call.id == id),
        };
        // With neither id nor index to go by, a name after finished arguments can only be a new call.
        let whole = |at: &usize| serde_json::from_str::<Value>(&self.0[*at].1.arguments).is_ok();
        let continued =
            continued.filter(|at| !(fragment.id.is_empty() && !fragment.name.is_empty() && whole(at)));
        let at = continued.unwrap_or_else(|| {
            self.0.push((fragment.index, ToolCall { id: fragment.id, ..ToolCall::default() }));
            self.0.len() - 1
        });
        let call = &mut self.0[at].1;
        if call.name != fragment.name {
            call.name.push_str(&fragment.name);
        }
        call.arguments.push_str(&fragment.arguments);
        call.echo = fragment.echo.or(call.echo.take());
        if at >= MAX_CALLS || call.name.len() + call.arguments.len() > MAX_ARGUMENT_BYTES {
            return Err(ModelError::Other("the model's tool calls do not end".to_owned()));
        }
        Ok(())
    }

    /// `written` are the calls found in the text, which count only if the server parsed none.
    pub fn finish(self, written: Vec<ToolCall>) -> Vec<ToolCall> {
        let mut calls =
            if self.0.is_empty() { written } else { self.0.into_iter().map(|(_, call)| call).collect() };
        calls.retain(|call| !call.name.is_empty());
        for call in &mut calls {
            if call.id.is_empty() {
                // Mistral's templates take exactly nine letters or digits.
                call.id = std::iter::repeat_with(fastrand::alphanumeric).take(9).collect();
            }
            if matches!(call.arguments.trim(), "" | "null") {
                call.arguments = "{}".to_owned();
            }
        }
        calls
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assemble(fragments: &[(Option<u64>, &str, &str, &str)]) -> Vec<(String, String)> {
        let mut calls = Calls::default();
        for &(index, id, name, arguments) in fragments {
            calls
                .push(CallFragment {
                    index,
                    id: id.into(),
                    name: name.into(),
                    arguments: arguments.into(),
                    echo: None,
                })
                .unwrap();
        }
        calls.finish(Vec::new()).into_iter().map(|call| (call.name, call.arguments)).collect()
    }

    #[test]
    fn two_calls_are_told_apart_however_the_server_marks_them() {
        let right = vec![("a".to_owned(), "{\"x\":1}".to_owned()), ("b".to_owned(), "{}".to_owned())];
        let interleaved = [(Some(0), "1", "a", "{\"x\""), (Some(1), "2", "b", ""), (Some(0), "", "", ":1}")];
        let index_always_zero = [(Some(0), "1", "a", "{\"x\":1}"), (Some(0), "2", "b", "{}")];
        let no_index = [(None, "1", "a", "{\"x\""), (None, "", "", ":1}"), (None, "2", "b", "")];
        let no_id_either = [(None, "", "a", "{\"x\":1}"), (None, "", "b", "")];
        let id_and_name_repeated =
            [(Some(0), "1", "a", "{\"x\""), (Some(0), "1", "a", ":1}"), (Some(1), "2", "b", "")];
        for fragments in
            [&interleaved[..], &index_always_zero, &no_index, &no_id_either, &id_and_name_repeated]
        {
            assert_eq!(assemble(fragments), right, "{fragments:?}");
        }
    }
}
