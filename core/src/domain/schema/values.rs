//! Makes values of a shape, for a vote or for a move that the model has failed to choose.

use fastrand::Rng;
use regex_syntax::hir::{Hir, HirKind};
use serde_json::{Map, Value};

use super::shape::{HUGE, Shape, plain_characters};

/// How far a number is drawn from its only bound, or from zero if it has none.
const NEARBY: f64 = 9.0;
/// The most parts that one value may have. Nested lists and repetitions multiply.
const MAX_PARTS: usize = 2000;

/// One random value in the making.
struct Draw<'a> {
    random: &'a mut Rng,
    parts: usize,
}

impl Shape {
    /// `None` if there are more than `limit`.
    pub fn all_values(&self, limit: usize) -> Option<Vec<Value>> {
        let values: Vec<Value> = match self {
            Self::OneOf(values) => values.iter().take(limit + 1).cloned().collect(),
            Self::Number { least, most, is_whole: true } => {
                (least.ceil() as i64..=most.floor() as i64).take(limit + 1).map(Value::from).collect()
            }
            Self::Either(shapes) => {
                shapes.iter().map(|shape| shape.all_values(limit)).collect::<Option<Vec<_>>>()?.concat()
            }
            Self::Object(fields) => {
                let mut objects = vec![Map::new()];
                for field in fields {
                    let values = field.shape.all_values(limit)?;
                    let mut longer = if field.is_required { Vec::new() } else { objects.clone() };
                    for (object, value) in
                        objects.iter().flat_map(|object| values.iter().map(move |value| (object, value)))
                    {
                        longer.push(
                            object.clone().into_iter().chain([(field.name.clone(), value.clone())]).collect(),
                        );
                        if longer.len() > limit {
                            return None;
                        }
                    }
                    objects = longer;
                }
                objects.into_iter().map(Value::Object).collect()
            }
            _ => return None,
        };
        (values.len() <= limit).then_some(values)
    }

    pub fn random_value(&self, random: &mut Rng) -> Value {
        Draw { random, parts: 0 }.value(self)
    }
}

impl Draw<'_> {
    fn has_room(&mut self) -> bool {
        self.parts += 1;
        self.parts <= MAX_PARTS
    }

    fn value(&mut self, shape: &Shape) -> Value {
        if !self.has_room() {
            return Value::Null;
        }
        match shape {
            Shape::OneOf(values) => self.random.choice(values).cloned().unwrap_or_default(),
            Shape::Either(shapes) => {
                self.random.choice(shapes).map(|shape| self.value(shape)).unwrap_or_default()
            }
            Shape::Number { least, most, is_whole } => self.number(*least, *most, *is_whole),
            // It may be shown in the game, so it is a plain word and not random letters.
            Shape::Text { length } => "hello"
                .chars()
                .cycle()
                .take("hello".len().clamp(length.least, length.most))
                .collect::<String>()
                .into(),
            Shape::Pattern(pattern) => self.text(pattern).into(),
            Shape::List { item, length, is_unique } => {
                let count = length.least.max(1).min(length.most);
                match item.all_values(MAX_PARTS).filter(|_| *is_unique) {
                    Some(mut values) => {
                        self.random.shuffle(&mut values);
                        values.into_iter().take(count).collect()
                    }
                    None => (0..count).map(|_| self.value(item)).collect(),
                }
            }
            Shape::Object(fields) => Value::Object(
                fields.iter().map(|field| (field.name.clone(), self.value(&field.shape))).collect(),
            ),
        }
    }

    fn number(&mut self, least: f64, most: f64, is_whole: bool) -> Value {
        let low = if least > -HUGE { least } else { (most - NEARBY).min(0.0) };
        let high = if most < HUGE { most } else { low + NEARBY };
        match (low.ceil() as i64, high.floor() as i64) {
            (first, last) if first <= last => self.random.i64(first..=last).into(),
            _ if is_whole => Value::Null,
            _ => low.midpoint(high).into(),
        }
    }

    fn text(&mut self, pattern: &Hir) -> String {
        if !self.has_room() {
            return String::new();
        }
        match pattern.kind() {
            HirKind::Empty | HirKind::Look(_) => String::new(),
            HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0).into_owned(),
            HirKind::Class(_) => String::from_iter(self.random.choice(plain_characters(pattern))),
            HirKind::Capture(group) => self.text(&group.sub),
            HirKind::Concat(parts) => parts.iter().map(|part| self.text(part)).collect(),
            HirKind::Alternation(parts) => {
                self.random.choice(parts).map(|part| self.text(part)).unwrap_or_default()
            }
            HirKind::Repetition(repeated) => {
                let most = repeated.max.unwrap_or(u32::MAX).min(repeated.min.saturating_add(5));
                let count = self.random.u32(repeated.min..=most).min(MAX_PARTS as u32);
                (0..count).map(|_| self.text(&repeated.sub)).collect()
            }
        }
    }
}
