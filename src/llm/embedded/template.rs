//! Writes a request as the model was trained to read it, with the chat template that its file holds.

use anyhow::{Context, Result};
use llama_cpp_2::model::LlamaModel;
use minijinja::value::Serde;
use minijinja::{Environment, Error, ErrorKind};
use serde_json::{Value, json};

use crate::domain::text::split_reasoning;
use crate::domain::{Message, Request, ToolSpec};
use crate::llm::text_calls::{CLOSE, OPEN};
use crate::llm::wire;

const NAME: &str = "chat";

pub struct Template {
    environment: Environment<'static>,
    end_of_text: String,
    /// Whether the model was trained on `<tool_call>` tags.
    pub calls_tools: bool,
}

impl Template {
    pub fn of(model: &LlamaModel) -> Result<Self> {
        let source = model.chat_template(None).ok().context("it has no chat template")?.to_string()?;
        let end_of_text = model.vocab().token_to_piece(model.vocab().eos(), true, None);
        Self::new(source, String::from_utf8_lossy(&end_of_text).into_owned())
    }

    /// The environment is the one that Transformers gives to chat templates.
    fn new(source: String, end_of_text: String) -> Result<Self> {
        let mut environment = Environment::new();
        environment.set_syntax(
            minijinja::syntax::SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?,
        );
        environment.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
        environment.add_function("raise_exception", |why: String| {
            Err::<String, _>(Error::new(ErrorKind::InvalidOperation, why))
        });
        // Today's date would change the start of the prompt, and void its cache, at midnight.
        environment.add_function("strftime_now", |_: String| "");
        let calls_tools = source.contains(OPEN);
        // These two tags only mark what a model is trained on.
        let tags = regex::Regex::new(r"\{%-?\s*(end)?generation\s*-?%\}")?;
        environment
            .add_template_owned(NAME, tags.replace_all(&source, "").into_owned())
            .context("its chat template cannot be read")?;
        let template = Self { environment, end_of_text, calls_tools };
        let trial = Request { messages: vec![Message::User("Hi".to_owned())], ..Request::default() };
        template.prompt(&trial).context("its chat template cannot be used")?;
        Ok(template)
    }

    pub fn prompt(&self, request: &Request) -> Result<String> {
        let mut messages = request.messages.clone();
        if self.calls_tools
            && let Some(Message::System(system)) = messages.first_mut()
        {
            system.push_str(&tool_manual(&request.all_tools));
        }
        let mut prompt = self.render(&messages).or_else(|_| self.render(&wire::without_system(&messages)))?;
        // Some templates open a `<think>` block even when thinking is off, so close it.
        if split_reasoning(&prompt).1.is_some_and(|open| open.trim() == "<think>") {
            prompt.push_str("\n</think>\n\n");
        }
        Ok(prompt)
    }

    fn render(&self, messages: &[Message]) -> Result<String> {
        let mut turns: Vec<(&str, String)> = Vec::new();
        for (role, text) in messages.iter().map(as_text) {
            match turns.last_mut() {
                // Many templates refuse the same role twice running, which two tools' results would be.
                Some((last, before)) if *last == role => *before = format!("{before}\n{text}"),
                _ => turns.push((role, text)),
            }
        }
        let messages: Value =
            turns.iter().map(|(role, text)| json!({ "role": role, "content": text })).collect();
        // The tokenizer adds the start-of-text token itself, to the models that want one.
        let values = json!({
            "messages": messages, "add_generation_prompt": true, "enable_thinking": false,
            "bos_token": "", "eos_token": self.end_of_text,
        });
        Ok(self
            .environment
            .get_template(NAME)?
            .render(minijinja::Value::from(Serde(values)))?
            .replace('\0', ""))
    }
}

/// How a call starts, up to its arguments.
pub fn call_opening(tool: &str) -> String {
    format!("{OPEN}\n{{\"name\": {tool:?}, \"arguments\":")
}

fn as_text(message: &Message) -> (&'static str, String) {
    match message {
        Message::System(text) => ("system", text.clone()),
        Message::User(text) => ("user", text.clone()),
        Message::Assistant { text, calls } => {
            let written = calls
                .iter()
                .map(|call| format!("{} {}}}\n{CLOSE}", call_opening(&call.name), call.arguments));
            ("assistant", std::iter::once(text.clone()).chain(written).collect())
        }
        Message::Tool { text, .. } => ("user", format!("<tool_response>\n{text}\n</tool_response>")),
    }
}

fn tool_manual(tools: &[ToolSpec]) -> String {
    if tools.is_empty() {
        return String::new();
    }
    let tools: Vec<String> = tools.iter().map(|tool| wire::tool(tool).to_string()).collect();
    format!(
        "\n\n# Tools\n<tools>\n{}\n</tools>\nTo use one, write only this:\n{OPEN}\n{{\"name\": …, \"arguments\": {{…}}}}\n{CLOSE}",
        tools.join("\n")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prompt(source: &str, request: &Request) -> String {
        Template::new(source.to_owned(), "<end>".to_owned()).unwrap().prompt(request).unwrap()
    }

    fn request() -> Request {
        let messages = vec![Message::System("Be dry.".into()), Message::User(" Hello ".into())];
        Request { messages, ..Request::default() }
    }

    #[test]
    fn a_template_that_llama_cpp_does_not_know_is_followed() {
        let source = "{{ bos_token }}{% for m in messages %}\n<|turn>{{ m['role'] }} {{ m.get('content').strip() }}<turn|>\
            {% endfor %}{% if add_generation_prompt %}<|turn>model{% endif %}{% if enable_thinking %}<|think|>{% endif %}";
        assert_eq!(
            prompt(source, &request()),
            "<|turn>system Be dry.<turn|><|turn>user Hello<turn|><|turn>model"
        );
    }

    #[test]
    fn a_template_with_no_system_role_gets_that_text_from_the_user() {
        let source = "{% if messages[0].role == 'system' %}{{ raise_exception('no') }}{% endif %}\
            {{ messages[0].content }}{{ eos_token }}<think>";
        assert_eq!(prompt(source, &request()), "Be dry.\n\n Hello <end><think>\n</think>\n\n");
    }

    #[test]
    fn a_broken_template_is_refused() {
        assert!(Template::new("{% for %}".to_owned(), String::new()).is_err());
        assert!(Template::new("{{ messages | no_such_filter }}".to_owned(), String::new()).is_err());
    }

    #[test]
    fn the_prompt_does_not_change_with_the_tools_that_are_usable_now() {
        let tool = ToolSpec { name: "stop_music".into(), description: "Stop.".into(), parameters: json!({}) };
        let idle = Request { all_tools: vec![tool.clone()], ..request() };
        let playing = Request { tools: vec![tool], ..idle.clone() };
        let source = "{# <tool_call> #}{{ messages[0].content }}";
        assert!(prompt(source, &idle).contains("stop_music"));
        assert_eq!(prompt(source, &idle), prompt(source, &playing));
    }
}
