//! A text's meaning as a vector, so that texts can be compared whatever their words.

/// Only its direction counts, so each number is scaled to a byte.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Embedding(Vec<i8>);

/// A message to find texts for: by its words, and by its meaning if that is known.
#[derive(Clone, Debug)]
pub struct Query {
    pub text: String,
    pub meaning: Option<Embedding>,
}

impl Query {
    pub fn by_words(text: &str) -> Self {
        Self { text: text.to_owned(), meaning: None }
    }
}

impl Embedding {
    pub fn new(numbers: &[f32]) -> Self {
        let largest = numbers.iter().fold(f32::MIN_POSITIVE, |largest, number| largest.max(number.abs()));
        Self(numbers.iter().map(|number| (127.0 * number / largest).round() as i8).collect())
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.iter().map(|byte| byte.cast_signed()).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().map(|number| number.cast_unsigned()).collect()
    }

    /// The cosine: about 0 for unrelated texts, and 1 for the same.
    pub fn similarity(&self, other: &Self) -> f32 {
        let dot = |a: &Self, b: &Self| {
            a.0.iter().zip(&b.0).map(|(a, b)| i32::from(*a) * i32::from(*b)).sum::<i32>() as f32
        };
        dot(self, other) / (dot(self, self).sqrt() * dot(other, other).sqrt()).max(1.0)
    }

    /// One bit for each number's sign. Texts that are alike differ in few of them, and those are very quick to count.
    pub fn signs(&self) -> impl Iterator<Item = u64> {
        self.0.chunks(64).map(|part| part.iter().fold(0, |bits, number| bits << 1 | u64::from(*number > 0)))
    }
}
