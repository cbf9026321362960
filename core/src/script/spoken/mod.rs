//! The spoken form of a caption: what a person would say when reading it aloud.

mod amounts;
mod calendar;
mod names;
mod numbers;
mod roman;
mod words;

pub use names::{
    goes_by, is_handle, is_named_in, is_nicknamed_in, name_words, spoken_name, with_spoken_names,
};
pub use numbers::dial_all;

use crate::domain::{Language, Viewer};

/// Rewrites a caption for the voice. The specific passes come first, so that the general ones get only what is left.
pub fn say(caption: &str, language: Language, viewers: &[&Viewer]) -> String {
    // Where a language has no rules for numbers, the voice's phonemiser reads them by itself.
    if !language.reading.says_numbers() {
        return if language.is_hosted {
            names::rewrite(caption, language, viewers)
        } else {
            caption.to_owned()
        };
    }
    let mut text = words::addresses(&words::ordinary_signs(caption, language), language);
    text = names::rewrite(&text, language, viewers);
    text = roman::rewrite(&text, language);
    text = words::abbreviations(&text, language);
    if text.contains(|c: char| c.is_ascii_digit()) {
        for pass in [
            numbers::lookalikes,
            numbers::dial,
            calendar::rewrite,
            amounts::ranges,
            numbers::signs,
            amounts::rewrite,
            numbers::rewrite,
        ] {
            text = pass(&text, language);
        }
    }
    words::symbols(&text, language)
}

/// Ends a clause with a comma, so that the pitch does not fall, and a sentence with a stop.
pub fn punctuate(spoken: String, ends_sentence: bool) -> String {
    let body = spoken.trim_end_matches([',', ';', ':', ' ']);
    match (ends_sentence, body.ends_with(['.', '!', '?'])) {
        (true, true) => body.to_owned(),
        (true, false) => format!("{body}."),
        (false, _) => format!("{},", body.trim_end_matches('.')),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(language: Language, cases: &[(&str, &str)]) {
        let wrong: Vec<_> = cases
            .iter()
            .map(|&(written, right)| (written, say(written, language, &[]).replace('-', " "), right))
            .filter(|(_, said, right)| said != right)
            .collect();
        assert!(wrong.is_empty(), "{wrong:#?}");
    }

    #[test]
    fn english_is_read_as_a_person_would() {
        check(
            Language::ENGLISH,
            &[
                ("$4.50 or $1", "four dollars fifty or one dollar"),
                ("$0.99, £3.05, 20€", "ninety nine cents, three pounds five, twenty euros"),
                ("$2.5 million and $10k", "two point five million dollars and ten thousand dollars"),
                (
                    "1,234,567 people",
                    "one million two hundred thirty four thousand five hundred sixty seven people",
                ),
                (
                    "-5 °C and 1 km at 60 mph",
                    "minus five degrees Celsius and one kilometre at sixty miles an hour",
                ),
                ("50% of 16GB", "fifty percent of sixteen gigabytes"),
                ("the 21st in 1905", "the twenty first in nineteen oh five"),
                (
                    "in 2024, 1932 viewers",
                    "in twenty twenty four, one thousand nine hundred thirty two viewers",
                ),
                ("the 1980s and 90s", "the nineteen eighties and nineties"),
                ("at 9:05 pm or 10:00", "at nine oh five PM or ten o'clock"),
                ("on 2026-03-01", "on March first, twenty twenty six"),
                ("Dec 25th", "December twenty fifth"),
                (
                    "3-5 days, 1/2 a cup, 8/10, 24/7",
                    "three to five days, one half a cup, eight out of ten, twenty four seven",
                ),
                ("version 1.2.3 of 007", "version one point two point three of zero zero seven"),
                ("#1 with 10k, 2x faster", "number one with ten thousand, two times faster"),
                ("2 + 2 = 4 & more", "two plus two equals four and more"),
                ("Mr. Lee vs. St. Paul, e.g. here", "Mister Lee versus Saint Paul, for example here"),
                ("see https://www.example.org/rules", "see example dot org slash rules"),
                ("https://example.org/a/9f8?x=1", "example dot org"),
                ("@xX_D4rk_Kn1ght_Xx has a PS5", "Dark Knight has a PS five"),
                ("THAT is AI :)", "that is A.I."),
                ("Sure :) xD ;-) fine", "Sure fine"),
                ("C# at 8pm EST", "C sharp at eight PM E.S.T."),
                ("1080p on an RTX 4090", "ten eighty p on an RTX forty ninety"),
                ("6'2\" on 12/25/2026", "six foot two on December twenty fifth, twenty twenty six"),
                ("Henry VIII, Final Fantasy VII, and I", "Henry the eighth, Final Fantasy seven, and I"),
                ("call 988, or text 741741", "call nine eight eight, or text seven four one seven four one"),
                ("I would call 300 people", "I would call three hundred people"),
                ("call 555-0123", "call five five five, zero one two three"),
                ("Use code SAVE_20 or get10off", "Use code SAVE twenty or get ten off"),
                (
                    "10^6, 2^-1, 10⁹ and x^2",
                    "ten to the power of six, two to the power of minus one, ten to the power of nine and x to the power of two",
                ),
                (
                    "$5m, £1.2bn and 3M€",
                    "five million dollars, one point two billion pounds and three million euros",
                ),
                (
                    "1080p60 at 45°N in 5km2",
                    "ten eighty p sixty at forty five degrees north in five kilometres two",
                ),
                (
                    "2h30m or 1h 5m 1s or 5m30s",
                    "two hours thirty minutes or one hour five minutes one second or five minutes thirty seconds",
                ),
                ("in 1:23:45", "in one hour twenty three minutes forty five seconds"),
                ("₹500, 50¢, CHF 3", "five hundred rupees, fifty cents, three Swiss francs"),
                (
                    "$5/month or 10 km/day, 5 and/or 6",
                    "five dollars a month or ten kilometres a day, five and or six",
                ),
                (
                    "$10-20, £5–£8 or $1m-2m",
                    "ten to twenty dollars, five to eight pounds or one million dollars to two million dollars",
                ),
                (
                    "a $5 bill, a 10 km race, my 8-GB card",
                    "a five dollar bill, a ten kilometre race, my eight gigabyte card",
                ),
                (
                    "the $5 I owe, the 10 km between us",
                    "the five dollars I owe, the ten kilometres between us",
                ),
                ("a $2 million house", "a two million dollar house"),
                (
                    "1 1/2 cups, 1½, 2¾ km, ¼",
                    "one and a half cups, one and a half, two and three quarters kilometres, one quarter",
                ),
                (
                    "10.000.000 at 192.168.100.200",
                    "ten million at one nine two, one six eight, one zero zero, two zero zero",
                ),
                (
                    "World War I, Elizabeth I, Super Bowl LVIII, Act Ⅳ",
                    "World War one, Elizabeth the first, Super Bowl fifty eight, Act four",
                ),
                (
                    "Henry V met Malcolm X. Thanks Paul I agree, Mark I'm in",
                    "Henry the fifth met Malcolm X. Thanks Paul I agree, Mark I'm in",
                ),
                (
                    "on Elm Dr. these days, the Dr. said, ask Dr. Lee",
                    "on Elm Drive these days, the Doctor said, ask Doctor Lee",
                ),
                ("thanks <3 :-{ friend(s)", "thanks friends"),
                ("What is 7-3? What is 10/2?", "What is seven minus three? What is ten divided by two?"),
                ("Wait 30s, back in 10m", "Wait thirty seconds, back in ten minutes"),
                ("on 12/25, 2B views", "on December twenty fifth, two billion views"),
                ("US$20 or $.50", "twenty dollars or fifty cents"),
                ("1,2,3 if a != b", "one, two, three if a is not b"),
                ("(555) 123-4567", "five five five, one two three, four five six seven"),
            ],
        );
    }

    #[test]
    fn french_is_read_as_a_person_would() {
        check(
            Language::with_code("fr").unwrap(),
            &[
                ("21 filles et 1 idée", "vingt et une filles et une idée"),
                ("24h/24 et 7j/7", "vingt quatre heures sur vingt quatre et sept jours sur sept"),
                ("14h-16h", "quatorze heures à seize heures"),
                ("le 14.07.1789", "le quatorze juillet mille sept cent quatre vingt neuf"),
                ("1 000 000 €", "un million d'euros"),
                ("4,50 € et 1 €", "quatre euros cinquante et un euro"),
                ("12 000 km", "douze mille kilomètres"),
                ("à 21h30 ou 1 h", "à vingt et une heures trente ou une heure"),
                ("le 1er et la 2e, à 80 %", "le premier et la deuxième, à quatre vingts pour cent"),
                ("M. Dupont l’a dit", "Monsieur Dupont l'a dit"),
                ("appelle le 3114", "appelle le trois un un quatre"),
                ("3,05", "trois virgule zéro cinq"),
                ("le 25/12/2026", "le vingt cinq décembre deux mille vingt six"),
                ("1 heure, 21 personnes, 1 chat", "une heure, vingt et une personnes, un chat"),
                ("1.000 abonnés", "mille abonnés"),
                ("Louis XIV au XVIIe siècle", "Louis quatorze au dix septième siècle"),
                ("2 millions €", "deux millions d'euros"),
                ("le 1ᵉʳ mai, le 1 juin, le 21 mai", "le premier mai, le premier juin, le vingt et un mai"),
                (
                    "au XIXᵉ, les 3èmes, les 1res, la 2nde",
                    "au dix neuvième, les troisièmes, les premières, la seconde",
                ),
                (
                    "François Ier, Napoléon I, la Ve République",
                    "François premier, Napoléon premier, la cinquième République",
                ),
                (
                    "12€50, 2 Md€, 5 k€/an",
                    "douze euros cinquante, deux milliards d'euros, cinq mille euros par an",
                ),
                (
                    "52 av. J.-C. ou 14 ap. JC",
                    "cinquante deux avant Jésus Christ ou quatorze après Jésus Christ",
                ),
                (
                    "les abonné·e·s, les ami(e)s, tou·te·s, venu(e), ravi.e.s",
                    "les abonnés, les amis, tous, venu, ravis",
                ),
                ("1 ½ km en 2h30m", "un kilomètre et demi en deux heures trente minutes"),
            ],
        );
    }

    #[test]
    fn absurd_numbers_are_read_digit_by_digit() {
        assert_eq!(say(&"9".repeat(40), Language::ENGLISH, &[]), ["nine"; 40].join(" "));
    }
}
