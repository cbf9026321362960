//! The JSON Schema of a game action's arguments: checking a value against it, and making values that fit.

mod grammar;
mod shape;
mod values;

use std::fmt;
use std::sync::Arc;

use serde_json::{Value, json};

pub use self::grammar::Grammar;
use self::shape::Shape;

/// How many random values are tried before giving up on one that fits.
const MAX_DRAWS: usize = 20;

#[derive(Clone)]
pub struct Schema(Arc<Compiled>);

struct Compiled {
    source: Value,
    /// What values are made from. It follows the usual keywords only, so each value is checked as well.
    shape: Shape,
    validator: (boon::Schemas, boon::SchemaIndex),
}

impl Schema {
    /// The error says what is wrong with `source`.
    pub fn new(mut source: Value) -> Result<Self, String> {
        const NAME: &str = "antenne://game/schema.json";
        drop_nulls(&mut source);
        let mut compiler = boon::Compiler::new();
        // The default loader would follow a `$ref` to any file of this machine.
        compiler.use_loader(Box::new(boon::SchemeUrlLoader::new()));
        let mut schemas = boon::Schemas::new();
        let cause = |error: boon::CompileError| {
            format!("{error:#}").lines().last().unwrap_or_default().trim_matches([' ', '-']).to_owned()
        };
        compiler.add_resource(NAME, source.clone()).map_err(cause)?;
        let index = compiler.compile(NAME, &mut schemas).map_err(cause)?;
        Ok(Self(Arc::new(Compiled { shape: Shape::of(&source), source, validator: (schemas, index) })))
    }

    /// For a schema that is not valid. Values follow as much of it as can be read, and any object passes the check.
    pub fn unchecked(source: Value) -> Option<Self> {
        let Compiled { validator, .. } = Arc::into_inner(Self::new(json!({ "type": "object" })).ok()?.0)?;
        Some(Self(Arc::new(Compiled { shape: Shape::of(&source), source, validator })))
    }

    pub fn source(&self) -> &Value {
        &self.0.source
    }

    pub fn accepts(&self, value: &Value) -> bool {
        let (schemas, index) = &self.0.validator;
        schemas.validate(value, *index).is_ok()
    }

    /// Every value that fits, if there are at most `limit`.
    pub fn all_values(&self, limit: usize) -> Option<Vec<Value>> {
        let mut values = self.0.shape.all_values(limit)?;
        values.retain(|value| self.accepts(value));
        Some(values)
    }

    pub fn random_value(&self, random: &mut fastrand::Rng) -> Option<Value> {
        (0..MAX_DRAWS).map(|_| self.0.shape.random_value(random)).find(|value| self.accepts(value))
    }
}

/// Games written in C# send `null` for a keyword that they do not use.
fn drop_nulls(schema: &mut Value) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|_, value| !value.is_null());
    for (keyword, value) in keywords {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => properties.values_mut().for_each(drop_nulls),
            ("items", items) => drop_nulls(items),
            _ => {}
        }
    }
}

impl PartialEq for Schema {
    fn eq(&self, other: &Self) -> bool {
        self.source() == other.source()
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Schema({})", self.source())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_one(property: Value) -> Schema {
        Schema::new(json!({ "type": "object", "properties": { "x": property }, "required": ["x"] })).unwrap()
    }

    #[test]
    fn a_value_that_fits_is_found_for_each_keyword_that_games_use() {
        let mut random = fastrand::Rng::with_seed(1);
        for property in [
            json!({ "type": "integer", "exclusiveMinimum": 1000, "maximum": 1001.0 }),
            json!({ "type": "integer", "maximum": -5 }),
            json!({ "type": "number", "exclusiveMinimum": 0.25, "exclusiveMaximum": 0.5 }),
            json!({ "type": "string", "minLength": 30, "maxLength": 31 }),
            json!({ "type": "string", "pattern": "^[a-h][1-8]-[a-h]\\d(=Q|=N)?$" }),
            json!({ "type": ["null", "boolean"], "enum": null }),
            json!({ "const": { "a": 1 } }),
            json!({ "type": "array", "items": { "enum": [1, 2, 3, 4, 5, 6] }, "minItems": 6, "uniqueItems": true }),
            json!({ "anyOf": [{ "type": "integer", "minimum": 3 }, { "const": "all" }] }),
            json!({ "properties": { "deep": { "type": "boolean" } }, "required": ["deep", "undescribed"] }),
        ] {
            let schema = of_one(property.clone());
            assert!((0..50).all(|_| schema.random_value(&mut random).is_some()), "{property}");
            assert!(!schema.accepts(&json!({})));
        }
    }

    #[test]
    fn few_values_are_listed_and_many_are_not() {
        let listed = |property| of_one(property).all_values(4).map(|values| json!(values).to_string());
        assert_eq!(
            listed(json!({ "type": "integer", "minimum": 1, "maximum": 2 })).unwrap(),
            r#"[{"x":1},{"x":2}]"#
        );
        assert_eq!(listed(json!({ "type": "string", "enum": ["a", 1] })).unwrap(), r#"[{"x":"a"}]"#);
        assert_eq!(listed(json!({ "type": "integer", "minimum": 1, "maximum": 5 })), None);
        assert_eq!(listed(json!({ "type": "string" })), None);
    }

    #[test]
    fn a_schema_cannot_refer_to_a_file() {
        let folder = env!("CARGO_MANIFEST_DIR");
        assert!(
            Schema::new(json!({ "$ref": format!("file://{folder}/../tests/web/package.json") })).is_err()
        );
    }
}
