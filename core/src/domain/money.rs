//! The amount of a tip.

use serde::{Deserialize, Serialize};

use super::Language;

/// The voice knows these currencies by their signs.
const SIGNS: [(&str, char); 14] = [
    ("USD", '$'),
    ("EUR", '€'),
    ("GBP", '£'),
    ("JPY", '¥'),
    ("INR", '₹'),
    ("KRW", '₩'),
    ("RUB", '₽'),
    ("TRY", '₺'),
    ("UAH", '₴'),
    ("ILS", '₪'),
    ("PHP", '₱'),
    ("NGN", '₦'),
    ("VND", '₫'),
    ("THB", '฿'),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Money {
    pub hundredths: u64,
    /// A code such as `EUR`, or in lower case a platform's own unit, such as `jewels`.
    pub currency: String,
}

impl Money {
    pub fn code_of(sign: char) -> Option<&'static str> {
        SIGNS.iter().find(|(_, known)| *known == sign).map(|(code, _)| *code)
    }

    pub fn amount(&self) -> f64 {
        self.hundredths as f64 / 100.0
    }

    /// `None` for two currencies.
    pub fn plus(&self, other: &Self) -> Option<Self> {
        (self.currency == other.currency)
            .then(|| Self { hundredths: self.hundredths.saturating_add(other.hundredths), ..self.clone() })
    }

    /// As it is shown, and given to the voice: "€5.50" in English, "5,50 €" in French, "20 CAD".
    pub fn written(&self, language: Language) -> String {
        let has_comma = language.reading.has_decimal_comma;
        let number = match (self.hundredths / 100, self.hundredths % 100) {
            (whole, 0) => whole.to_string(),
            (whole, cents) => format!("{whole}{}{cents:02}", if has_comma { ',' } else { '.' }),
        };
        match SIGNS.iter().find(|(code, _)| *code == self.currency) {
            Some((_, sign)) if !has_comma => format!("{sign}{number}"),
            Some((_, sign)) => format!("{number} {sign}"),
            None => format!("{number} {}", self.currency),
        }
    }
}
