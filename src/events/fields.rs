//! Gathers an event's fields from the query and the body, whatever the `Content-Type` says.
//!
//! Apps paste a viewer's words into a template, where a `"` or an `&` can add fields. So a field may be given only once.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;

use crate::domain::text::pattern;
use crate::support::web::without_bom;

const KNOWN: [&str; 9] = ["kind", "platform", "user", "text", "amount", "currency", "id", "months", "public"];

#[derive(Debug, Default)]
pub struct Fields {
    known: BTreeMap<String, Value>,
    /// The names of the other fields, which may be mistakes.
    pub ignored: Vec<String>,
}

impl Fields {
    /// When the query describes the event, the body is its text as it is, which no quotation mark can break.
    pub fn read(query: &str, body: &[u8]) -> Result<Self, String> {
        let mut fields = Self::default();
        fields.add_form(query.as_bytes())?;
        let body = String::from_utf8_lossy(without_bom(body).trim_ascii());
        let is_json = body.starts_with('{');
        if body.is_empty() {
        } else if fields.known.contains_key("kind") && (fields.known.contains_key("user") || !is_json) {
            fields.add("text", body.into_owned().into())?;
        } else if is_json {
            let mut json = serde_json::Deserializer::from_str(&body);
            let pairs = json.deserialize_map(Pairs).and_then(|pairs| json.end().map(|()| pairs)).map_err(|error| {
                format!("the body is not JSON ({error}); put the other fields in the address, and send the text alone as the body")
            })?;
            pairs.into_iter().try_for_each(|(key, value)| fields.add(&key, value))?;
        } else {
            fields.add_form(body.as_bytes())?;
        }
        Ok(fields)
    }

    /// Empty if the field is absent, or holds a variable that the app has left unfilled, such as `%message%`.
    pub fn text(&self, key: &str) -> String {
        match self.known.get(key) {
            None | Some(Value::Null) => String::new(),
            _ if self.is_unfilled(key) => String::new(),
            Some(Value::String(text)) => text.trim().to_owned(),
            Some(other) => other.to_string(),
        }
    }

    /// A viewer may well write `$word`, so in a text only the form between percent signs counts.
    pub fn is_unfilled(&self, key: &str) -> bool {
        self.known.get(key).and_then(Value::as_str).is_some_and(|text| {
            pattern!(r"^%[A-Za-z][\w.]*%$").is_match(text)
                || (key != "text" && pattern!(r"^/?\$[A-Za-z]\S*$").is_match(text))
        })
    }

    /// The field, if it is a JSON number.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.known.get(key)?.as_f64()
    }

    fn add_form(&mut self, form: &[u8]) -> Result<(), String> {
        url::form_urlencoded::parse(form)
            .try_for_each(|(key, value)| self.add(&key, value.into_owned().into()))
    }

    fn add(&mut self, key: &str, value: Value) -> Result<(), String> {
        let key = key.trim().to_lowercase();
        if !KNOWN.contains(&key.as_str()) {
            self.ignored.extend(Some(key).filter(|key| key != "token"));
            return Ok(());
        }
        if value.is_array() || value.is_object() {
            return Err(format!("{key} must be a text or a number"));
        }
        match self.known.insert(key.clone(), value) {
            Some(_) => {
                Err(format!("{key} is given twice; encode the viewer's text, or send it alone as the body"))
            }
            None => Ok(()),
        }
    }
}

/// Reads a JSON object without merging its repeated keys.
struct Pairs;

impl<'de> Visitor<'de> for Pairs {
    type Value = Vec<(String, Value)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
