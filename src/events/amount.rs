//! Reads an amount of money as apps write it: "5", "5,50", "$1,200.00", "1 200 €".

use crate::domain::Money;
use crate::domain::text::{listed, pattern};

const MAX_HUNDREDTHS: u64 = 100_000_000_000;
/// These have no cents, so a mark before three digits can only group thousands.
const WITHOUT_CENTS: &str = "JPY KRW VND CLP IDR HUF";
const DOLLARS: [(&str, &str); 7] = [
    ("US$", "USD"),
    ("CA$", "CAD"),
    ("A$", "AUD"),
    ("NZ$", "NZD"),
    ("HK$", "HKD"),
    ("MX$", "MXN"),
    ("R$", "BRL"),
];

pub fn read(written: &str, currency: &str) -> Result<Money, String> {
    let wrong = || "write the amount as a number above zero, such as 5 or 4.50".to_owned();
    let spelt_out =
        DOLLARS.iter().find_map(|(sign, code)| Some(format!("{code}{}", written.strip_prefix(sign)?)));
    let written = spelt_out.as_deref().unwrap_or(written);
    let parts = pattern!(r"^(\p{Sc}|[A-Za-z]{3})?\s*([0-9][0-9.,'\s]{0,20}?)\s*(\p{Sc}|[A-Za-z]{3})?$")
        .captures(written)
        .ok_or_else(wrong)?;
    let beside = parts.get(1).or(parts.get(3)).map_or("", |found| found.as_str());
    let currency = read_currency(if currency.is_empty() { beside } else { currency })?;
    if read_currency(beside).is_ok_and(|other| other != currency) && !["$", "¥"].contains(&beside) {
        return Err(format!("the amount is in {beside}, and the currency is {currency}; give one of them"));
    }
    let number = parts[2].replace(|c: char| c.is_whitespace() || c == '\'', "");
    let hundredths = hundredths(&number, &currency)?.filter(|count| (1..=MAX_HUNDREDTHS).contains(count));
    Ok(Money { hundredths: hundredths.ok_or_else(wrong)?, currency })
}

fn read_currency(written: &str) -> Result<String, String> {
    let mut letters = written.chars();
    let of_a_sign = letters.next().filter(|_| letters.next().is_none()).and_then(Money::code_of);
    match (of_a_sign, written.len()) {
        (Some(code), _) => Ok(code.to_owned()),
        (_, 3..=12) if written.chars().all(|c| c.is_ascii_alphabetic()) => {
            Ok(if written.len() == 3 { written.to_uppercase() } else { written.to_lowercase() })
        }
        _ => Err("give the amount a currency, such as USD or EUR".to_owned()),
    }
}

/// `None` if it is no number. It is an error if it could be either of two.
fn hundredths(number: &str, currency: &str) -> Result<Option<u64>, String> {
    if pattern!(r"^[1-9][0-9]{0,2}[.,][0-9]{3}$").is_match(number) && !listed(WITHOUT_CENTS, currency) {
        return Err(format!(
            "{number} could have decimals or thousands; write it without a mark, or with two decimals"
        ));
    }
    let forms = [
        pattern!(r"^([1-9][0-9]{0,2}(?:,[0-9]{2,3})*,[0-9]{3})(?:\.([0-9]+))?$"),
        pattern!(r"^([1-9][0-9]{0,2}(?:\.[0-9]{3})+)(?:,([0-9]+))?$"),
        pattern!(r"^([0-9]+)(?:[.,]([0-9]+))?$"),
    ];
    let parts = forms.iter().find_map(|form| form.captures(number));
    let plain = parts.map(|parts| {
        format!("{}.{}", parts[1].replace([',', '.'], ""), parts.get(2).map_or("0", |found| found.as_str()))
    });
    Ok(plain.and_then(|plain| plain.parse::<f64>().ok()).map(|amount| (amount * 100.0).round() as u64))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Language;

    #[test]
    fn amounts_are_read_as_apps_write_them() {
        for (amount, currency, shown) in [
            ("5", "usd", "$5"),
            ("5.00", "EUR", "€5"),
            ("5,5", "€", "€5.50"),
            ("$1,200.99", "", "$1200.99"),
            ("$5", "CAD", "5 CAD"),
            ("CA$5.00", "", "5 CAD"),
            ("1.200,99 €", "", "€1200.99"),
            ("1\u{202F}200 SEK", "", "1200 SEK"),
            ("1,000", "JPY", "¥1000"),
            ("1,00,000", "INR", "₹100000"),
            ("4.9900", "GBP", "£4.99"),
            ("100", "Kicks", "100 kicks"),
        ] {
            assert_eq!(read(amount, currency).unwrap().written(Language::ENGLISH), shown);
        }
    }

    #[test]
    fn a_doubtful_amount_is_refused_with_its_reason() {
        for (amount, currency, reason) in [
            ("1,000", "USD", "decimals or thousands"),
            ("5", "", "a currency"),
            ("€5", "USD", "one of them"),
            ("-5", "USD", "above zero"),
            ("0", "USD", "above zero"),
            ("1.2.3", "USD", "a number"),
            ("1e9", "USD", "a number"),
            ("99999999999999999999", "USD", "a number"),
        ] {
            assert!(read(amount, currency).unwrap_err().contains(reason), "{amount}");
        }
    }
}
