//! Tool calls written in the text, by the embedded model or by a server that has no parser for them:
//! `<tool_call>{"name": "a", "arguments": {}}</tool_call>`, or `<function=a><parameter=x>1</parameter>` inside it;
//! Mistral's `[TOOL_CALLS]a[ARGS]{"x": 1}`; and `a(x="1")`, for a tool that exists.

use serde_json::{Map, Value};

use crate::domain::ToolCall;

pub const OPEN: &str = "<tool_call>";
pub const CLOSE: &str = "</tool_call>";
const MISTRAL: &str = "[TOOL_CALLS]";
const MAX_HELD_BYTES: usize = 32 * 1024;

#[derive(Debug)]
pub struct TextCalls {
    /// Each text that starts a call.
    openings: Vec<String>,
    held: String,
    in_word: bool,
    calls: Vec<ToolCall>,
}

impl TextCalls {
    pub fn new<'a>(tools: impl IntoIterator<Item = &'a str>) -> Self {
        let functions = tools.into_iter().map(|name| format!("{name}("));
        let openings = [OPEN, MISTRAL].map(str::to_owned).into_iter().chain(functions).collect();
        Self { openings, held: String::new(), in_word: false, calls: Vec::new() }
    }

    /// Returns the text that is surely not part of a call.
    pub fn push(&mut self, chunk: &str) -> String {
        self.held.push_str(chunk);
        let mut text = String::new();
        while let Some(first) = self.held.chars().next() {
            // A call cannot start inside a word: "research(es)" is not a call to `search`.
            let may_open = !(self.in_word && first.is_alphanumeric());
            if may_open && self.is_in_call() {
                let Some((length, calls)) = read_call(&self.held) else { break };
                self.calls.extend(calls);
                self.held.drain(..length);
            } else if may_open && self.openings.iter().any(|opening| opening.starts_with(&self.held)) {
                break;
            } else {
                self.in_word = first.is_alphanumeric();
                text.push(self.held.remove(0));
            }
        }
        self.held.truncate(self.held.floor_char_boundary(MAX_HELD_BYTES));
        text
    }

    pub fn finish(mut self) -> (String, Vec<ToolCall>) {
        if !self.is_in_call() {
            return (self.held, self.calls);
        }
        if let Some(call) = self.held.strip_prefix(OPEN).and_then(parse) {
            self.calls.push(call);
        }
        (String::new(), self.calls)
    }

    fn is_in_call(&self) -> bool {
        self.openings.iter().any(|opening| self.held.starts_with(opening))
    }
}

/// The length of the call that `text` starts with, and what it calls. `None` until it is whole.
fn read_call(text: &str) -> Option<(usize, Vec<ToolCall>)> {
    if let Some(rest) = text.strip_prefix(OPEN) {
        let end = rest.find(CLOSE)?;
        return Some((OPEN.len() + end + CLOSE.len(), Vec::from_iter(parse(&rest[..end]))));
    }
    if let Some(rest) = text.strip_prefix(MISTRAL) {
        // Older Mistral models write a JSON list of calls instead of a name.
        let (name, json) =
            if rest.trim_start().starts_with('[') { ("", rest) } else { rest.split_once("[ARGS]")? };
        let (value, after) = json_at(json)?;
        let calls = match value {
            Value::Array(list) => list.iter().filter_map(|call| parse(&call.to_string())).collect(),
            arguments => vec![call(name.trim(), &arguments)],
        };
        return Some((text.len() - after.len(), calls));
    }
    let (name, rest) = text.split_once('(')?;
    let (inside, after) = rest.split_once(')')?;
    let keyword = |argument: &str| {
        let (key, value) = argument.split_once(['=', ':'])?;
        Some((key.trim().to_owned(), value.trim().trim_matches(['"', '\'']).into()))
    };
    let arguments = serde_json::from_str(inside).ok().filter(Value::is_object);
    let arguments =
        arguments.unwrap_or_else(|| Value::Object(inside.split(',').filter_map(keyword).collect()));
    Some((text.len() - after.len(), vec![call(name, &arguments)]))
}

/// The JSON value that `text` starts with, and the text after it.
fn json_at(text: &str) -> Option<(Value, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next()?.ok()?;
    Some((value, &text[values.byte_offset()..]))
}

fn call(name: &str, arguments: &Value) -> ToolCall {
    ToolCall {
        name: name.to_owned(),
        arguments: super::wire::arguments_text(arguments),
        ..ToolCall::default()
    }
}

fn parse(inside: &str) -> Option<ToolCall> {
    let (name, arguments) = match inside.trim().strip_prefix("<function=") {
        Some(xml) => {
            let (name, body) = xml.split_once('>')?;
            let parameters = body.split("<parameter=").skip(1).filter_map(|parameter| {
                let (key, rest) = parameter.split_once('>')?;
                Some((key.to_owned(), rest.split("</parameter>").next()?.trim().into()))
            });
            (name.to_owned(), Value::Object(Map::from_iter(parameters)))
        }
        None => {
            let call: Value = serde_json::from_str(inside).ok()?;
            (
                call["name"].as_str()?.to_owned(),
                call.get("arguments").or(call.get("parameters")).cloned().unwrap_or_default(),
            )
        }
    };
    Some(call(&name, &arguments))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(reply: &str) -> (String, Vec<ToolCall>) {
        let mut reader = TextCalls::new(["go"]);
        let text: String = reply.chars().map(|c| reader.push(&c.to_string())).collect();
        let (rest, calls) = reader.finish();
        (text + &rest, calls)
    }

    #[test]
    fn calls_leave_the_text_in_every_form() {
        for written in [
            "<tool_call>\n{\"name\": \"go\", \"arguments\": {\"to\": \"roof\"}}</tool_call>",
            "<tool_call><function=go>\n<parameter=to>\nroof\n</parameter></function></tool_call>",
            r#"[TOOL_CALLS]go[ARGS]{"to": "roof"}"#,
            r#"[TOOL_CALLS] [{"name": "go", "arguments": {"to": "roof"}}]"#,
            r#"go(to="roof")"#,
            r#"go({"to": "roof"})"#,
        ] {
            let (text, calls) = read(&format!("1 < 2. {written}Done."));
            assert_eq!(text, "1 < 2. Done.");
            assert_eq!(calls, [call("go", &serde_json::json!({ "to": "roof" }))], "{written}");
        }
    }

    #[test]
    fn words_that_only_resemble_a_call_are_kept() {
        let text = "We go (slowly) to the tango(s), and go";
        assert_eq!(read(text), (text.to_owned(), Vec::new()));
    }

    #[test]
    fn any_mix_of_marks_reads_the_same_whole_or_in_chunks() {
        let parts =
            [OPEN, CLOSE, MISTRAL, "[ARGS]", "go(", ")", "{", "}", "[", "]", "\"", "é", " ", "a=1", "go"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let reply: String = (0..random.usize(..12)).filter_map(|_| random.choice(parts)).collect();
            let mut whole = TextCalls::new(["go"]);
            let text = whole.push(&reply);
            let (rest, calls) = whole.finish();
            assert_eq!((text + &rest, calls), read(&reply), "{reply}");
        }
    }
}
