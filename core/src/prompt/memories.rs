//! Puts memory into words: what is recalled of a viewer, and the prompts of background requests.

use serde_json::{Value, json};

use super::{History, Prompts, TemplateError, quote};
use crate::domain::Recollection;
use crate::domain::text::start_of;

const MAX_CHARS: usize = 200;

impl Prompts {
    /// What is recalled of a viewer, in one line with at most `depth` facts. At depth 0 the last exchange is left out too.
    pub(super) fn recollect(
        &self,
        memory: &Recollection,
        depth: usize,
        history: &History,
        name: &str,
        small: bool,
        was_met: bool,
    ) -> Result<String, TemplateError> {
        let short = |text: &str| quote::quote(start_of(text, MAX_CHARS));
        let facts = memory.facts.iter().take(depth).map(
            |fact| json!({ "text": short(&fact.text), "certain": fact.certain, "days_old": fact.days_old }),
        );
        let last = memory.last.as_ref().filter(|last| depth > 0 && !history.answers(&last.message));
        let values = json!({
            "viewer": name, "small": small, "regular": memory.regular, "streams": memory.streams, "subs": memory.subs, "raids": memory.raids,
            "greeted": was_met || memory.last.as_ref().is_some_and(|last| last.this_run),
            "facts": facts.collect::<Vec<_>>(),
            "last": last.map(|last| json!({ "said": short(&last.said), "reply": short(&last.reply) })),
        });
        self.render_line("recall.md", values)
    }

    /// The prompt of a background request. Every text in `values` is quoted.
    pub fn job(&self, file: &str, mut values: Value) -> Result<String, TemplateError> {
        fn quote_all(value: &mut Value) {
            match value {
                Value::String(text) if !text.is_empty() => *text = quote::quote(text),
                Value::Array(items) => {
                    for item in items {
                        quote_all(item);
                    }
                }
                Value::Object(fields) => {
                    for field in fields.values_mut() {
                        quote_all(field);
                    }
                }
                _ => {}
            }
        }
        quote_all(&mut values);
        values["name"] = self.host.as_str().into();
        self.render(file, &minijinja::value::Serde(values).into())
    }
}
