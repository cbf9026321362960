//! Reads the keywords of a schema that say what to write. The protocol tells games to avoid the others.

use regex_syntax::hir::{Class, Hir, HirKind};
use serde_json::Value;

/// Bounds past this are taken for none.
pub(super) const HUGE: f64 = 1e15;
/// The longest text or list that a schema can demand.
const MAX_LENGTH: usize = 200;
const MAX_DEPTH: usize = 6;
/// An example of each `format`, as a pattern.
const FORMATS: [(&str, &str); 6] = [
    ("date", r"20\d\d-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])"),
    ("time", r"([01]\d|2[0-3]):[0-5]\d:[0-5]\dZ"),
    ("date-time", r"20\d\d-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])T([01]\d|2[0-3]):[0-5]\d:[0-5]\dZ"),
    ("email", r"[a-z]{1,12}@example\.org"),
    ("uri", r"https://example\.org/[a-z]{0,12}"),
    ("uuid", r"[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-8[0-9a-f]{3}-[0-9a-f]{12}"),
];

#[derive(Clone, Debug)]
pub(super) enum Shape {
    OneOf(Vec<Value>),
    Number { least: f64, most: f64, is_whole: bool },
    Text { length: Length },
    Pattern(Hir),
    List { item: Box<Shape>, length: Length, is_unique: bool },
    Object(Vec<Field>),
    Either(Vec<Shape>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Length {
    pub least: usize,
    pub most: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub name: String,
    pub shape: Shape,
    pub is_required: bool,
}

impl Shape {
    /// Arguments are always an object, even if the schema does not say so.
    pub fn of(schema: &Value) -> Self {
        Self::object(schema, 0)
    }

    fn nested(schema: &Value, depth: usize) -> Self {
        let listed = |keyword: &str| schema[keyword].as_array().filter(|items| !items.is_empty());
        if depth > MAX_DEPTH {
            return Self::OneOf(vec![Value::Null]);
        }
        if let Some(values) = schema.get("const").map(|only| vec![only.clone()]).or(listed("enum").cloned()) {
            return Self::OneOf(values);
        }
        if let Some(schemas) = listed("anyOf").or(listed("oneOf")) {
            return Self::Either(schemas.iter().map(|schema| Self::nested(schema, depth + 1)).collect());
        }
        let mut kinds: Vec<&str> = listed("type").into_iter().flatten().filter_map(Value::as_str).collect();
        // A list is read once for each of its types, which a nested schema would multiply.
        kinds.sort_unstable();
        kinds.dedup();
        match schema["type"].as_str() {
            None if !kinds.is_empty() => {
                Self::Either(kinds.iter().map(|kind| Self::of_kind(kind, schema, depth)).collect())
            }
            None if schema["properties"].is_object() => Self::object(schema, depth),
            kind => Self::of_kind(kind.unwrap_or("string"), schema, depth),
        }
    }

    fn of_kind(kind: &str, schema: &Value, depth: usize) -> Self {
        match kind {
            "null" => Self::OneOf(vec![Value::Null]),
            "boolean" => Self::OneOf(vec![true.into(), false.into()]),
            "integer" | "number" => Self::number(schema, kind == "integer"),
            "object" => Self::object(schema, depth),
            "array" => Self::List {
                item: Box::new(Self::nested(&schema["items"], depth + 1)),
                length: Length::of(&schema["minItems"], &schema["maxItems"], 12),
                is_unique: schema["uniqueItems"] == true,
            },
            _ => {
                let format = FORMATS.iter().find(|(name, _)| schema["format"] == *name);
                let pattern = schema["pattern"].as_str().or(format.map(|(_, pattern)| *pattern));
                match pattern.and_then(|pattern| regex_syntax::parse(pattern).ok()) {
                    Some(pattern) => Self::Pattern(pattern),
                    None => {
                        Self::Text { length: Length::of(&schema["minLength"], &schema["maxLength"], 120) }
                    }
                }
            }
        }
    }

    fn number(schema: &Value, is_whole: bool) -> Self {
        let bound = |keyword: &str| schema[keyword].as_f64();
        let above = bound("exclusiveMinimum")
            .map(|bound| if is_whole { bound.floor() + 1.0 } else { bound.next_up() });
        let below = bound("exclusiveMaximum")
            .map(|bound| if is_whole { bound.ceil() - 1.0 } else { bound.next_down() });
        let least = bound("minimum").into_iter().chain(above).fold(-HUGE, f64::max).min(HUGE);
        let most = bound("maximum").into_iter().chain(below).fold(HUGE, f64::min).max(least);
        Self::Number { least, most, is_whole }
    }

    fn object(schema: &Value, depth: usize) -> Self {
        let required =
            Vec::from_iter(schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str));
        let described = schema["properties"].as_object().into_iter().flatten().map(|(name, _)| name.as_str());
        let undescribed = required.iter().copied().filter(|name| schema["properties"].get(name).is_none());
        let field = |name: &str| Field {
            name: name.to_owned(),
            shape: Self::nested(&schema["properties"][name], depth + 1),
            // Many games leave `required` out, and still need every field.
            is_required: required.is_empty() || required.contains(&name),
        };
        Self::Object(described.chain(undescribed).map(field).collect())
    }
}

impl Length {
    /// `usual` is the most that is written when the schema allows more.
    fn of(least: &Value, most: &Value, usual: usize) -> Self {
        let count = |bound: &Value| bound.as_f64().map(|count| count as usize);
        let least = count(least).unwrap_or(0).min(MAX_LENGTH);
        Self { least, most: count(most).unwrap_or(usual).min(usual).max(least) }
    }
}

/// The characters of a pattern's class that a JSON string holds as they are: ASCII, but for `"` and `\`.
pub(super) fn plain_characters(pattern: &Hir) -> Vec<char> {
    let HirKind::Class(class) = pattern.kind() else { return Vec::new() };
    let has = |c: &char| match class {
        Class::Unicode(class) => class.iter().any(|range| (range.start()..=range.end()).contains(c)),
        Class::Bytes(class) => class.iter().any(|range| (range.start()..=range.end()).contains(&(*c as u8))),
    };
    (' '..='~').filter(|c| !"\"\\".contains(*c)).filter(has).collect()
}
