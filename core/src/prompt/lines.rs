//! One-line texts: alerts and hints as the model reads them, and what the host says when the model does not.

use minijinja::Value;
use minijinja::value::Serde;
use serde_json::json;

use super::{Prompts, TemplateError, quote};
use crate::domain::emotes::without_reactions;
use crate::domain::text::word;
use crate::domain::{AlertKind, Language, Thanks};

/// A `thanks.md` that was copied from a release picks one of three remarks of its own by `variant`.
const VARIANTS: u64 = 3;

impl Prompts {
    /// A thank-you from a template, for when the model gives none. `short` is for adding names that the model left out.
    pub fn thank_you(&self, thanks: &Thanks, serial: u64, short: bool) -> Result<String, TemplateError> {
        let mut values = values(thanks, self.language, str::to_owned);
        values["variant"] = (serial % VARIANTS).into();
        let remarks = self.flourishes.get(&word(&thanks.kind)).map_or(&[][..], Vec::as_slice);
        let remark = remarks.get(serial as usize % remarks.len().max(1));
        values["flourish"] = remark.map_or("", String::as_str).into();
        values["short"] = short.into();
        values["name"] = self.host.as_str().into();
        self.render_line(&template_for(thanks, "thanks"), values)
    }

    /// What the host says in place of a reply that a guard stopped. `guard` is `dictation` or `human`.
    pub fn refusal(&self, guard: &str, serial: u64) -> Result<String, TemplateError> {
        self.render_line("refusals.md", json!({ "guard": guard, "turn": serial, "name": self.host }))
    }

    /// What the host says after an answer was blocked as unsafe.
    pub fn decline(&self, serial: u64) -> Result<String, TemplateError> {
        self.render_line("declines.md", json!({ "turn": serial, "name": self.host }))
    }

    /// What the host says to a viewer in distress. `step` is `helpline`, `again` or `listening`.
    pub fn care(&self, step: &str, resource: Option<&str>, serial: u64) -> Result<String, TemplateError> {
        let values = json!({ "step": step, "resource": resource, "turn": serial, "name": self.host });
        self.render_line("care.md", values)
    }

    /// `values` holds the hint's `kind`, and whatever that kind has to tell.
    pub(super) fn hint(&self, mut values: serde_json::Value, small: bool) -> Result<String, TemplateError> {
        values["small"] = small.into();
        self.render_line("hints.md", values)
    }

    pub(super) fn describe(&self, thanks: &Thanks, small: bool) -> Result<String, TemplateError> {
        let mut thanks = thanks.clone();
        if small {
            // A small model hands a compliment back to whoever paid it ("you love me"), so it is shown only questions.
            for supporter in &mut thanks.named {
                let asks = supporter.text.contains('?');
                supporter.text = if asks { without_reactions(&supporter.text) } else { String::new() };
            }
        }
        let mut values = values(&thanks, self.language, quote::quote);
        values["small"] = small.into();
        self.render_line(&template_for(&thanks, "alert"), values)
    }

    pub(super) fn render_line(&self, file: &str, values: serde_json::Value) -> Result<String, TemplateError> {
        Ok(self.render(file, &Value::from(Serde(values)))?.replace('\n', " "))
    }
}

/// Tips and memberships are worded in `shows/events.md`. A copied `alert.md` or `thanks.md` may not know of them.
fn template_for(thanks: &Thanks, purpose: &str) -> String {
    if thanks.kind == AlertKind::Tip || thanks.is_for_members() {
        format!("shows/events.md#{purpose}")
    } else {
        format!("{purpose}.md")
    }
}

/// The template values for an alert. `wrap` is applied to any text that someone else wrote.
fn values(thanks: &Thanks, language: Language, wrap: fn(&str) -> String) -> serde_json::Value {
    let wrap = |text: &str| Some(wrap(text)).filter(|wrapped| wrapped != "\"\"").unwrap_or_default();
    let names: Vec<String> = thanks.viewers().iter().map(|viewer| quote::name(&viewer.name)).collect();
    let named = thanks.named.iter().zip(&names).map(|(one, name)| {
        json!({ "name": name, "count": one.count, "months": one.months, "text": wrap(&one.text), "category": wrap(&one.category) })
    });
    json!({
        "amount": thanks.amount.as_ref().map(|amount| amount.written(language)),
        "kind": thanks.kind, "reward": wrap(&thanks.reward), "people": thanks.people, "total": thanks.total,
        "named": named.collect::<Vec<_>>(), "others": thanks.people.saturating_sub(names.len()), "names": names,
    })
}
