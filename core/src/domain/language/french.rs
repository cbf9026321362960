//! French: its voices and set lines, where its sentences may be cut, and how its numbers are read.

use num2words::Lang;
use regex::Captures;

use super::numbers::{each_digit, in_words, integer, number};
use super::{Cutting, Lines, Reading, StageWords, Table};
use crate::domain::text::pattern;

pub const TABLE: Table = Table {
    code: "fr",
    name: "French",
    aliases: &["french", "français", "francais"],
    is_hosted: true,
    phonemiser: "fr",
    voice: "fr_FR-tom-medium",
    masculine_voices: &[],
    feminine_voices: &["fr_FR-siwis-medium"],
    lines: Lines {
        level_test: "Bonsoir à tous.",
        voice_test: "Ceci est un essai de la voix.",
        obs_test: "Ceci est un essai. M'entendez-vous dans OBS ?",
        opening: "Bonsoir, et bienvenue. Je suis NAME, votre hôte ce soir.",
        closing: "C'est tout pour ce soir. Merci de votre présence, et bonne nuit.",
        friend: "l'ami",
    },
    stage: StageWords {
        role: "animateur IA",
        working: "Un instant…",
        follow: "Nouveau follow",
        sub: "Abonnement",
        gift: "Cadeau",
        cheer: "Cheer",
        raid: "Raid",
        redeem: "Récompense",
        tip: "Don",
        member: "Membre",
        viewers: ["spectateur", "spectateurs"],
        gifted_subs: ["abonnement offert", "abonnements offerts"],
        gifted_memberships: ["adhésion offerte", "adhésions offertes"],
        bits: ["bit", "bits"],
        months: "mois",
        someone: "Quelqu'un",
        people: "personnes",
        more: "de plus",
    },
    cutting: Cutting {
        close_marks: ",.",
        conjunctions: "mais car parce puisque tandis lorsque sauf",
        joiners: "et ou quand si que donc",
        subjects: "je tu il elle on nous vous ils elles puis pourtant",
        phrase_openers: "et ou quand si que qui où avec sans pour dans sur comme chez depuis après avant",
    },
    reading: Reading {
        cardinal,
        ordinal,
        ordinal_endings: "er ers re res ère ères e es ème èmes eme emes ième ièmes nd nde",
        decimals,
        has_decimal_comma: true,
        has_month_first: false,
        date,
        calendar: |text| first_days(&times(text)),
        spellings,
        idioms,
        monarchs: "Louis Henri Charles François Napoléon Philippe Élisabeth Elizabeth Richard Guillaume Jean Paul Pierre \
            Catherine Nicolas Alexandre Léopold Albert Georges Édouard Ramsès Pie Benoît Léon Mohammed",
        regnal_number: |number| if number == 1 { "1er".to_owned() } else { number.to_string() },
        numbered_things: "Acte acte Scène scène Chapitre chapitre Tome tome Livre livre Partie partie Épisode épisode an \
            Article article Bowl Vatican Rocky Fantasy Civilization GTA Auto",
        after_the_pronoun: "",
        is_singular: |whole, _| whole == "1" || whole == "0",
        determiners: "",
        not_nouns: "",
        count,
        of,
        units: UNITS,
        currencies: &[
            ("$ USD", "dollar~", "cent~"),
            ("€ EUR", "euro~", "centime~"),
            ("£ GBP", "livre~", "pence"),
            ("¢", "cent~", ""),
            ("¥ JPY", "yen~", ""),
            ("₹ INR", "roupie~", ""),
            ("₩ KRW", "won~", ""),
            ("₽", "rouble~", "kopeck~"),
            ("₺", "livre~ turque~", ""),
            ("₴", "hryvnia~", ""),
            ("₪", "shekel~", ""),
            ("₱", "peso~", ""),
            ("₦", "naira~", ""),
            ("₫", "dong~", ""),
            ("฿", "baht~", ""),
            ("₿ BTC", "bitcoin~", ""),
            ("CHF", "franc~ suisse~", "centime~"),
            ("CAD", "dollar~ canadien~", "cent~"),
            ("AUD", "dollar~ australien~", "cent~"),
            ("NZD", "dollar~ de Nouvelle-Zélande", ""),
            ("HKD", "dollar~ de Hong Kong", ""),
            ("SGD", "dollar~ de Singapour", ""),
            ("TWD", "dollar~ de Taïwan", ""),
            ("BRL", "réal~", ""),
            ("MXN", "peso~ mexicain~", ""),
            ("ARS", "peso~ argentin~", ""),
            ("CLP", "peso~ chilien~", ""),
            ("SEK", "couronne~ suédoise~", ""),
            ("NOK", "couronne~ norvégienne~", ""),
            ("DKK", "couronne~ danoise~", ""),
            ("CZK", "couronne~ tchèque~", ""),
            ("PLN", "zloty~", ""),
            ("HUF", "forint~", ""),
            ("ZAR", "rand~", ""),
            ("IDR", "roupie~ indonésienne~", ""),
            ("MYR", "ringgit~", ""),
            ("CNY", "yuan~", ""),
        ],
        scales: &[
            ("k K mille", "mille"),
            ("m M Mio million millions", "million~"),
            ("Md Mds Mrd Mrds G B bn milliard milliards", "milliard~"),
        ],
        rates: &[
            ("s sec seconde", "par seconde"),
            ("min minute", "par minute"),
            ("h heure", "par heure"),
            ("j jour", "par jour"),
            ("nuit", "par nuit"),
            ("sem semaine", "par semaine"),
            ("mois", "par mois"),
            ("an année", "par an"),
            ("pers personne", "par personne"),
            ("kg kilo", "le kilo"),
            ("l L litre", "le litre"),
            ("km", "par kilomètre"),
        ],
        fractions: &[
            ("1/2", "un demi", "et demi"),
            ("1/3", "un tiers", "et un tiers"),
            ("2/3", "deux tiers", "et deux tiers"),
            ("1/4", "un quart", "et quart"),
            ("3/4", "trois quarts", "trois quarts"),
            ("1/8", "un huitième", "et un huitième"),
        ],
        has_unit_before_fraction: true,
        phrases: &[("c.-à-d.", "c'est-à-dire"), ("p. ex.", "par exemple")],
        abbreviations: ABBREVIATIONS,
        after_a_name: &[],
        symbols: &[
            ('&', "et"),
            ('=', "égale"),
            ('×', "fois"),
            ('÷', "divisé par"),
            ('<', "inférieur à"),
            ('>', "supérieur à"),
            ('%', "pour cent"),
            ('²', "au carré"),
            ('³', "au cube"),
            ('≠', "différent de"),
            ('≤', "au plus"),
            ('≥', "au moins"),
            ('≈', "environ"),
            ('±', "plus ou moins"),
            ('√', "racine de"),
            ('π', "pi"),
            ('+', "plus"),
        ],
        to: "à",
        minus: "moins",
        by: "fois",
        power: "puissance",
        number: "numéro",
        before_a_sum: "font fait vaut calcule calculez",
        out_of: "sur",
        dot: "point",
        at: "arobase",
        sharp: "dièse",
    },
};

const FEMININE_UNITS: [&str; 7] = ["heure", "minute", "seconde", "milliseconde", "livre", "image", "fois"];

const MONTHS: [&str; 12] = [
    "janvier",
    "février",
    "mars",
    "avril",
    "mai",
    "juin",
    "juillet",
    "août",
    "septembre",
    "octobre",
    "novembre",
    "décembre",
];

const UNITS: &[(&str, &str)] = &[
    ("%", "pour cent"),
    ("°C", "degré~ Celsius"),
    ("°F", "degré~ Fahrenheit"),
    ("°N", "degré~ nord"),
    ("°S", "degré~ sud"),
    ("°E", "degré~ est"),
    ("°O", "degré~ ouest"),
    ("°", "degré~"),
    ("km/h", "kilomètre~ heure"),
    ("m/s", "mètre~ par seconde"),
    ("mph", "mile~ à l'heure"),
    ("km²", "kilomètre~ carré~"),
    ("m²", "mètre~ carré~"),
    ("m³", "mètre~ cube~"),
    ("km", "kilomètre~"),
    ("cm", "centimètre~"),
    ("mm", "millimètre~"),
    ("m", "mètre~"),
    ("mi", "mile~"),
    ("ft", "pied~"),
    ("kg", "kilo~"),
    ("mg", "milligramme~"),
    ("g", "gramme~"),
    ("lb", "livre~"),
    ("lbs", "livre~"),
    ("oz", "once~"),
    ("ml", "millilitre~"),
    ("mL", "millilitre~"),
    ("cl", "centilitre~"),
    ("L", "litre~"),
    ("ms", "milliseconde~"),
    ("s", "seconde~"),
    ("sec", "seconde~"),
    ("min", "minute~"),
    ("mins", "minute~"),
    ("h", "heure~"),
    ("hr", "heure~"),
    ("hrs", "heure~"),
    ("KB", "kilo-octet~"),
    ("MB", "mégaoctet~"),
    ("GB", "gigaoctet~"),
    ("TB", "téraoctet~"),
    ("Mo", "mégaoctet~"),
    ("Go", "gigaoctet~"),
    ("Mbps", "mégabit~ par seconde"),
    ("Hz", "hertz"),
    ("kHz", "kilohertz"),
    ("MHz", "mégahertz"),
    ("GHz", "gigahertz"),
    ("W", "watt~"),
    ("kW", "kilowatt~"),
    ("kWh", "kilowattheure~"),
    ("fps", "image~ par seconde"),
    ("FPS", "image~ par seconde"),
    ("k", "mille"),
    ("M", "million~"),
    ("Md", "milliard~"),
    ("Mds", "milliard~"),
    ("x", "fois"),
];

const ABBREVIATIONS: &[(&str, &str)] = &[
    ("M.", "Monsieur"),
    ("Mme", "Madame"),
    ("Mlle", "Mademoiselle"),
    ("Dr.", "Docteur"),
    ("Dr", "Docteur"),
    ("Pr", "Professeur"),
    ("St", "Saint"),
    ("vs", "contre"),
    ("etc.", "et cetera"),
    ("env.", "environ"),
    ("svp", "s'il vous plaît"),
    ("stp", "s'il te plaît"),
];

fn cardinal(number: u64) -> String {
    in_words(number, Lang::French)
}

fn ordinal(number: u64, ending: &str) -> String {
    let singular = match cardinal(number) {
        _ if number == 1 && ending.contains("re") => "première".to_owned(),
        _ if number == 1 => "premier".to_owned(),
        _ if number == 2 && ending.starts_with("nd") => format!("seco{ending}"),
        words if words.ends_with("cinq") => format!("{words}uième"),
        words if words.ends_with("neuf") => format!("{}vième", words.trim_end_matches('f')),
        words if words.ends_with("trois") => format!("{words}ième"),
        words => format!("{}ième", words.trim_end_matches('s').trim_end_matches('e')),
    };
    if ending.ends_with('s') { singular + "s" } else { singular }
}

fn decimals(digits: &str) -> String {
    let words = if digits.len() <= 2 { integer(digits, cardinal) } else { each_digit(digits, cardinal) };
    format!("virgule {words}")
}

fn date(day: u64, month: usize, year: u64) -> String {
    format!("{day}{} {} {}", if day == 1 { "er" } else { "" }, MONTHS[month - 1], cardinal(year))
}

fn count(mut number: String, unit: &str, is_singular: bool) -> String {
    if number.ends_with("un") && FEMININE_UNITS.iter().any(|noun| unit.starts_with(noun)) {
        number.push('e');
    }
    let is_of = pattern!("(million|milliard)s?$").is_match(&number) && unit.contains('~');
    format!(
        "{number} {}{}",
        if is_of { of("~", unit) } else { "" },
        unit.replace('~', if is_singular { "" } else { "s" })
    )
}

/// "Deux millions d'euros", but "deux mille euros".
fn of(scale: &str, currency: &str) -> &'static str {
    match (scale.ends_with('~'), currency.starts_with('e')) {
        (false, _) => "",
        (true, true) => "d'",
        (true, false) => "de ",
    }
}

/// Inclusive writing is read in the masculine, as in "abonné·e·s" and "ami(e)s". Eras are written out.
fn spellings(text: &str) -> String {
    let inclusive = pattern!(
        r"(\p{L}{2})((?:[·•⋅‧]\p{Ll}{1,5}){1,2}|(?:\((?:[lnt]?e|se|ve|ère|euse|t?rice)?s?\))+s?|[.-](?:[lnt]?e|ère|euse|t?rice)[.-]s(?-u:\b))"
    );
    let text = inclusive.replace_all(text, |word: &Captures| {
        let is_plural = word[2].trim_end_matches(')').ends_with('s') && !word[1].ends_with(['s', 'x']);
        format!("{}{}", &word[1], if is_plural { "s" } else { "" })
    });
    let era = pattern!(r"(?-u:\b)(av|apr?)\.? ?J\.?[- ]?C(?-u:\b)\.?");
    era.replace_all(
        &text,
        |era: &Captures| if &era[1] == "av" { "avant Jésus-Christ" } else { "après Jésus-Christ" },
    )
    .into_owned()
}

/// "Le 1 mai" is "le premier mai".
fn first_days(text: &str) -> String {
    pattern!(format!(r"(^|[^0-9,.])0?1 ({})", MONTHS.join("|"))).replace_all(text, "${1}1er $2").into_owned()
}

/// Thousands that are grouped with dots, and "une" before a feminine noun.
fn idioms(text: &str) -> String {
    let grouped = pattern!(r"(?-u:\b)[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?-u:\b)")
        .replace_all(text, |number: &Captures| number[0].replace('.', " "));
    let feminine = pattern!(
        r"(?-u:\b)([2-68]?1) (heure|minute|seconde|personne|semaine|année|fois|question|page|place|nuit|partie|chaîne|vue|idée|voiture|chose|carte|chanson|femme|fille|vie|victoire|mort|vidéo|\p{L}+(?:tion|sion|ette|ance|ière|euse)s?(?-u:\b))"
    );
    feminine
        .replace_all(&grouped, |found: &Captures| format!("{}e {}", integer(&found[1], cardinal), &found[2]))
        .into_owned()
}

fn times(text: &str) -> String {
    let text = text.replace("24h/24", "24 h sur 24").replace("7j/7", "7 jours sur 7");
    let text = &pattern!(r"([0-9]h(?:[0-5][0-9])?) ?[-–] ?([0-9]{1,2}h)").replace_all(&text, "$1 à $2");
    let time = pattern!(r"(?-u:\b)([01]?[0-9]|2[0-3])(?: ?h ?|:)([0-5][0-9])(?-u:\b)");
    let spelled = time.replace_all(text, |time: &Captures| match number(time, 2) {
        0 => format!("{} h", number(time, 1)),
        minutes => format!("{} h {minutes}", number(time, 1)),
    });
    spelled.into_owned()
}
