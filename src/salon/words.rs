//! The words of the salon's pages, in one of its languages.

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::config::Config;
use crate::domain::Language;
use crate::domain::salon::Refusal;

/// The `ui-` texts of the salon's prompt file, by the rest of their names.
#[derive(Clone, Serialize)]
pub struct Words(pub Map<String, Value>);

impl Words {
    pub fn of(config: &Config, language: Language) -> Result<Self> {
        let mut config = config.clone();
        config.settings.persona.language = language;
        Ok(Self(config.prompts_with(None)?.sections_from("salon", "ui-")))
    }

    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    /// Puts a `Refusal` into words. Any other error stays as it is.
    pub fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        match error.downcast_ref() {
            Some(Refusal { key, detail }) => {
                anyhow!(self.get(&format!("refuse-{key}")).replace("%s", detail))
            }
            None => error,
        }
    }
}
