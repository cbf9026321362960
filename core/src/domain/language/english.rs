//! English: its voices and set lines, where its sentences may be cut, and how its numbers are read.

use num2words::{Lang, Num2Words};
use regex::Captures;

use super::numbers::{each_digit, in_words, number};
use super::{Cutting, Lines, Reading, StageWords, Table};
use crate::domain::text::{listed, pattern};

pub const TABLE: Table = Table {
    code: "en",
    name: "English",
    aliases: &["english"],
    is_hosted: true,
    phonemiser: "en",
    voice: "en_US-john-medium",
    masculine_voices: &["en_US-john-medium"],
    feminine_voices: &["en_US-ljspeech-medium", "en_GB-cori-high"],
    lines: Lines {
        level_test: "Good evening, all.",
        voice_test: "This is a test of the voice.",
        obs_test: "This is a test. Can you hear me in OBS?",
        opening: "Good evening, and welcome. I am NAME, your host tonight.",
        closing: "That is all for tonight. Thank you for coming, and good night.",
        friend: "friend",
    },
    stage: StageWords {
        role: "AI host",
        working: "One moment…",
        follow: "New follower",
        sub: "Subscription",
        gift: "Gift",
        cheer: "Cheer",
        raid: "Raid",
        redeem: "Reward",
        tip: "Tip",
        member: "Member",
        viewers: ["viewer", "viewers"],
        gifted_subs: ["gifted sub", "gifted subs"],
        gifted_memberships: ["gifted membership", "gifted memberships"],
        bits: ["bit", "bits"],
        months: "months",
        someone: "A viewer",
        people: "people",
        more: "more",
    },
    cutting: Cutting {
        close_marks: ",.!?",
        conjunctions: "but because although though while unless which whereas except whether",
        joiners: "and or so that when if until since",
        subjects: "i you he she it we they there then still yet that nobody everyone now",
        phrase_openers: "and or that when if until since who where with without for from about into like than \
            as at in on by after before",
    },
    reading: Reading {
        cardinal,
        ordinal: |number, _| ordinal(number),
        ordinal_endings: "st nd rd th",
        decimals: |digits| format!("point {}", each_digit(digits, cardinal)),
        has_decimal_comma: false,
        has_month_first: true,
        date: |day, month, number| format!("{} {}, {}", MONTHS[month - 1], ordinal(day), year(number)),
        calendar: |text| years(&dates(&times(text))),
        spellings: |text| pattern!(r"([a-z]{2})\((e?s)\)").replace_all(text, "$1$2").into_owned(),
        idioms,
        monarchs: "Henry Louis Charles George Edward Elizabeth Richard William James Napoleon Paul Ramses Mary Philip \
            Peter Catherine Nicholas Alexander Ivan Frederick Francis Wilhelm Ferdinand Isabella Constantine Darius \
            Cleopatra Ptolemy Pius Benedict Leo Gregory Clement Felipe",
        regnal_number: |number| format!("the {number}th"),
        numbered_things: "War Act Scene Part Chapter Volume Book Episode Season Phase Stage Type Class Article Title Bowl \
            Vatican Rocky Fantasy Civilization Civilisation GTA Auto Mark WrestleMania",
        after_the_pronoun: "am think thought have know love like hate do don didn did will would can could should mean \
            hope agree see saw said told want need feel guess believe just really never always read wrote",
        is_singular: |whole, decimals| whole == "1" && decimals.is_empty(),
        determiners: "a an the this that my your his her our their each every another",
        not_nouns: "between each per ago away apart back over under off up down into after before until since than more \
            less left later long wide tall high deep went came goes spent saved given owed today tonight",
        count,
        of: |_, _| "",
        units: UNITS,
        currencies: &[
            ("$ USD", "dollar~", "cent~"),
            ("€ EUR", "euro~", "cent~"),
            ("£ GBP", "pound~", "pence"),
            ("¢", "cent~", ""),
            ("¥ JPY", "yen", ""),
            ("₹ INR", "rupee~", "paise"),
            ("₩ KRW", "won", ""),
            ("₽", "rouble~", "kopek~"),
            ("₺", "lira", ""),
            ("₴", "hryvnia~", ""),
            ("₪", "shekel~", ""),
            ("₱", "peso~", ""),
            ("₦", "naira", ""),
            ("₫", "dong", ""),
            ("฿", "baht", ""),
            ("₿ BTC", "bitcoin", ""),
            ("CHF", "Swiss franc~", "centime~"),
            ("CAD", "Canadian dollar~", "cent~"),
            ("AUD", "Australian dollar~", "cent~"),
            ("NZD", "New Zealand dollar~", ""),
            ("HKD", "Hong Kong dollar~", ""),
            ("SGD", "Singapore dollar~", ""),
            ("TWD", "Taiwan dollar~", ""),
            ("BRL", "Brazilian real~", ""),
            ("MXN", "Mexican peso~", ""),
            ("ARS", "Argentine peso~", ""),
            ("CLP", "Chilean peso~", ""),
            ("SEK", "Swedish kronor", ""),
            ("NOK", "Norwegian kroner", ""),
            ("DKK", "Danish kroner", ""),
            ("CZK", "Czech koruna~", ""),
            ("PLN", "zloty~", ""),
            ("HUF", "forint~", ""),
            ("ZAR", "rand", ""),
            ("IDR", "rupiah", ""),
            ("MYR", "ringgit", ""),
            ("CNY", "yuan", ""),
        ],
        scales: &[
            ("k K thousand", "thousand"),
            ("m M mn MM mil million Million", "million"),
            ("b B bn Bn billion Billion", "billion"),
            ("T tn trillion Trillion", "trillion"),
        ],
        rates: &[
            ("s sec second", "a second"),
            ("min minute", "a minute"),
            ("h hr hour", "an hour"),
            ("d day", "a day"),
            ("night", "a night"),
            ("wk week", "a week"),
            ("m mo mth month", "a month"),
            ("y yr year", "a year"),
            ("person head pp", "a person"),
            ("kg kilo", "a kilo"),
            ("lb pound", "a pound"),
            ("l L litre liter", "a litre"),
            ("gal gallon", "a gallon"),
            ("km", "a kilometre"),
            ("mi mile", "a mile"),
        ],
        fractions: &[
            ("1/2", "one half", "and a half"),
            ("1/3", "one third", "and a third"),
            ("2/3", "two thirds", "and two thirds"),
            ("1/4", "one quarter", "and a quarter"),
            ("3/4", "three quarters", "and three quarters"),
            ("1/8", "one eighth", "and an eighth"),
        ],
        has_unit_before_fraction: false,
        phrases: &[("w/o ", "without "), ("w/ ", "with ")],
        abbreviations: ABBREVIATIONS,
        after_a_name: &[("St.", "Street"), ("Dr.", "Drive"), ("Dr", "Drive")],
        symbols: &[
            ('&', "and"),
            ('=', "equals"),
            ('×', "times"),
            ('÷', "divided by"),
            ('<', "less than"),
            ('>', "more than"),
            ('%', "percent"),
            ('²', "squared"),
            ('³', "cubed"),
            ('≠', "is not"),
            ('≤', "at most"),
            ('≥', "at least"),
            ('≈', "about"),
            ('±', "plus or minus"),
            ('√', "the square root of"),
            ('π', "pi"),
            ('+', "plus"),
        ],
        to: "to",
        minus: "minus",
        by: "by",
        power: "to the power of",
        number: "number",
        before_a_sum: "is what's whats calculate solve",
        out_of: "out of",
        dot: "dot",
        at: "at",
        sharp: "sharp",
    },
};

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

const UNITS: &[(&str, &str)] = &[
    ("%", "percent"),
    ("°C", "degree~ Celsius"),
    ("°F", "degree~ Fahrenheit"),
    ("°N", "degree~ north"),
    ("°S", "degree~ south"),
    ("°E", "degree~ east"),
    ("°W", "degree~ west"),
    ("°", "degree~"),
    ("km/h", "kilometre~ an hour"),
    ("m/s", "metre~ a second"),
    ("mph", "mile~ an hour"),
    ("km²", "square kilometre~"),
    ("m²", "square metre~"),
    ("m³", "cubic metre~"),
    ("km", "kilometre~"),
    ("cm", "centimetre~"),
    ("mm", "millimetre~"),
    ("m", "metre~"),
    ("mi", "mile~"),
    ("ft", "feet"),
    ("kg", "kilogram~"),
    ("mg", "milligram~"),
    ("g", "gram~"),
    ("lb", "pound~"),
    ("lbs", "pound~"),
    ("oz", "ounce~"),
    ("ml", "millilitre~"),
    ("mL", "millilitre~"),
    ("cl", "centilitre~"),
    ("L", "litre~"),
    ("ms", "millisecond~"),
    ("s", "second~"),
    ("sec", "second~"),
    ("min", "minute~"),
    ("mins", "minute~"),
    ("h", "hour~"),
    ("hr", "hour~"),
    ("hrs", "hour~"),
    ("KB", "kilobyte~"),
    ("MB", "megabyte~"),
    ("GB", "gigabyte~"),
    ("TB", "terabyte~"),
    ("Mo", "megabyte~"),
    ("Go", "gigabyte~"),
    ("Mbps", "megabit~ a second"),
    ("Hz", "hertz"),
    ("kHz", "kilohertz"),
    ("MHz", "megahertz"),
    ("GHz", "gigahertz"),
    ("W", "watt~"),
    ("kW", "kilowatt~"),
    ("kWh", "kilowatt hour~"),
    ("fps", "frame~ a second"),
    ("FPS", "frame~ a second"),
    ("k", "thousand"),
    ("M", "million"),
    ("x", "times"),
];

const ABBREVIATIONS: &[(&str, &str)] = &[
    ("Dr.", "Doctor"),
    ("Dr", "Doctor"),
    ("Mr.", "Mister"),
    ("Mr", "Mister"),
    ("Mrs.", "Missus"),
    ("Mrs", "Missus"),
    ("Ms.", "Miz"),
    ("Prof.", "Professor"),
    ("St.", "Saint"),
    ("Mt.", "Mount"),
    ("Ave.", "Avenue"),
    ("Rd.", "Road"),
    ("Blvd.", "Boulevard"),
    ("Jr.", "Junior"),
    ("Sr.", "Senior"),
    ("vs.", "versus"),
    ("vs", "versus"),
    ("e.g.", "for example"),
    ("i.e.", "that is"),
    ("etc.", "et cetera"),
    ("approx.", "approximately"),
    ("btw", "by the way"),
    ("tbh", "to be honest"),
    ("imo", "in my opinion"),
    ("idk", "I don't know"),
    ("AI", "A.I."),
    ("EST", "E.S.T."),
    ("PST", "P.S.T."),
    ("CET", "C.E.T."),
];

fn cardinal(number: u64) -> String {
    in_words(number, Lang::English)
}

fn ordinal(number: u64) -> String {
    Num2Words::new(number).ordinal().to_words().unwrap_or_else(|_| cardinal(number))
}

fn year(number: u64) -> String {
    Num2Words::new(number).year().to_words().unwrap_or_default().replace(" and ", " ")
}

fn count(number: String, unit: &str, is_singular: bool) -> String {
    let unit =
        if is_singular { unit.replace('~', "").replace("feet", "foot") } else { unit.replace('~', "s") };
    format!("{number} {unit}")
}

/// Heights such as 6'2, and the numbers that are read in pairs, such as "RTX 4090" and "1080p".
fn idioms(text: &str) -> String {
    let text = pattern!(r"(?-u:\b)([4-7])'([0-9]|1[01])(?-u:\b)").replace_all(text, "$1 foot $2");
    let text = pattern!(r"((?i:back in|wait|for|every) [0-9]{1,3})m(?-u:\b)|([0-9])m( (?:ago|later))")
        .replace_all(&text, "$1$2 min$3");
    let text = pattern!(r"([0-9])B( \p{Ll}+s|\x20people)(?-u:\b)").replace_all(&text, "$1 billion$2");
    let in_pairs =
        pattern!(r"(?-u:\b)(?:([RG]TX )([0-9]{2})([1-9]0)|(4|7|10|14|21)([2468]0)(p[0-9]*))(?-u:\b)");
    in_pairs.replace_all(&text, "$1$2$4 $3$5$6").into_owned()
}

fn times(text: &str) -> String {
    let time = pattern!(
        r"(?i)(?-u:\b)([01]?[0-9]|2[0-3])(?::([0-5][0-9]))?(?: ?([ap])(?:m(?-u:\b)|\.m\.?)|(?-u:\b))"
    );
    let spelled = time.replace_all(text, |time: &Captures| {
        let half = time.get(3).map(|half| format!(" {}M", half.as_str().to_uppercase()));
        let minutes = match number(time, 2) {
            _ if time.get(2).is_none() && half.is_none() => return time[0].to_owned(),
            0 if half.is_some() => String::new(),
            0 if number(time, 1) > 12 => " hundred".to_owned(),
            0 => " o'clock".to_owned(),
            minutes @ 1..10 => format!(" oh {}", cardinal(minutes)),
            minutes => format!(" {}", cardinal(minutes)),
        };
        format!("{}{minutes}{}", cardinal(number(time, 1)), half.unwrap_or_default())
    });
    spelled.into_owned()
}

fn dates(text: &str) -> String {
    let month = |word: &str| {
        MONTHS.into_iter().find(|name| *name == word || (word.len() <= 4 && name.starts_with(word)))
    };
    let without_a_year = pattern!(r"(?-u:\b)((?i:on|by|until|since)) (1[0-2]|0?[1-9])/([0-3]?[0-9])(?-u:\b)");
    let text = &without_a_year.replace_all(text, |date: &Captures| {
        format!("{} {} {}", &date[1], MONTHS[number(date, 2) as usize - 1], &date[3])
    });
    let month_first = pattern!(r"([A-Z][a-z]{2,8})\.? ([0-9]{1,4})(?:st|nd|rd|th)?(?-u:\b)");
    let text = month_first.replace_all(text, |date: &Captures| match (month(&date[1]), number(date, 2)) {
        (Some(month), day @ 1..=31) => format!("{month} {}", ordinal(day)),
        (Some(month), number @ 1000..) => format!("{month} {}", year(number)),
        _ => date[0].to_owned(),
    });
    let day_first = pattern!(r"(the )?(?-u:\b)([0-9]{1,2})(?:st|nd|rd|th)? ([A-Z][a-z]{2,8})(?-u:\b)");
    let spelled = day_first.replace_all(&text, |date: &Captures| match (month(&date[3]), number(date, 2)) {
        (Some(month), day @ 1..=31) => format!("the {} of {month}", ordinal(day)),
        _ => date[0].to_owned(),
    });
    spelled.into_owned()
}

fn years(text: &str) -> String {
    // These words show "30s" to be seconds, and no decade.
    let seconds = pattern!(
        r"(?-u:\b)(?:((?i:wait|in|for|every|only|just|after|within|about) [1-9]0)s|([1-9]0)s( (?:ago|later|left|timer|cooldown)))(?-u:\b)"
    );
    let text = &seconds.replace_all(text, "$1$2 s$3");
    let text =
        pattern!(r"'?(?-u:\b)((?:1[0-9]|20)?[0-9]0)'?s(?-u:\b)").replace_all(text, |decade: &Captures| {
            let words = year(number(decade, 1));
            words.strip_suffix('y').map_or(format!("{words}s"), |stem| format!("{stem}ies"))
        });
    let text = pattern!(r"(?-u:\b)(1[0-9]{3}|20[0-9]{2})[-–](1[0-9]{3}|20[0-9]{2})(?-u:\b)")
        .replace_all(&text, |span: &Captures| {
            format!("{} to {}", year(number(span, 1)), year(number(span, 2)))
        });
    let years = pattern!(r"(?-u:\b)(1[0-9]{3}|20[0-9]{2})(?-u:\b)");
    let spelled = years.replace_all(&text, |found: &Captures| {
        let span = found.get_match().range();
        let before = &text[..span.start];
        let after = &text[span.end..];
        let cue = before.split_whitespace().next_back().unwrap_or_default().to_lowercase();
        let next =
            after.strip_prefix(' ').and_then(|rest| rest.split([' ', ',', '.']).next()).unwrap_or_default();
        let part_of_amount = pattern!(r"[\p{Sc}.#^-]$").is_match(before)
            || pattern!(r"^( ?[%°\p{Sc}]|[.,/x][0-9])").is_match(after);
        let counts =
            (next.ends_with('s') && !listed("was is has as", next)) || listed("people feet km kg m g", next);
        let cued = listed("in since until year circa from by before after", &cue);
        if part_of_amount || counts || !(cued || number(found, 1) >= 1700) {
            return found[0].to_owned();
        }
        year(number(found, 1))
    });
    spelled.into_owned()
}
