//! Draws an SVG portrait for a guest who has no other. It is nobody's likeness: a candle lights half a
//! face, in the colours of candlelight rather than of any skin.

use crate::domain::salon::PortraitSubject;
use crate::domain::text::{pattern, plain_words};
use crate::support::digest;

const TEMPLATE: &str = include_str!("portrait.svg");
const BACKGROUNDS: [&str; 6] = ["#6b4420", "#27483f", "#5e2424", "#2b3c5e", "#5a5220", "#46305a"];
const COATS: [&str; 6] = ["#7a2530", "#24496e", "#2f5a3c", "#8a5a1c", "#4c3470", "#3a3330"];
const HAIR_COLOURS: [&str; 4] = ["#2a1810", "#4a2812", "#17110f", "#6a3416"];
const SHORT_HAIR: [&str; 3] = [
    "M136 196q-14-96 66-98 78 0 64 96-6-44-28-56-44 14-80 0-18 18-22 58z",
    "M134 204q-20-70 22-94 30-22 66-8 56 10 44 100-4-40-20-58-30 4-50-14-14 22-44 24-14 20-18 50z",
    "M138 206q-10-50 10-72l10 22q-14 20-20 50zM262 206q10-50-10-72l-10 22q14 20 20 50z",
];
const LONG_HAIR: [&str; 2] = [
    "M200 96q-78 0-76 100 0 70-18 116 30 14 56-10-28-50-20-116 36-14 58-48 20 34 58 48 8 66-20 116 26 24 56 10-18-46-18-116 2-100-76-100z",
    "M136 206q-16-92 40-104-8-40 26-40t26 42q52 14 36 102-8-46-64-68-54 22-64 68z",
];
const BEARD: &str = "M140 214q4 100 60 112 56-12 60-112-12 44-34 40-26-18-52 0-22 4-34-40z";

pub fn paint(subject: &PortraitSubject) -> String {
    let mut random = fastrand::Rng::with_seed(digest(&plain_words(&subject.name).join(" ")));
    let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
    let words = plain_words(&format!("{} {}", subject.name, subject.description));
    let is_ancient = words.iter().any(|word| {
        ["stoi", "estoi", "monk", "sage", "ancient", "roman", "greek"]
            .iter()
            .any(|start| word.starts_with(start))
    });
    let hair = if subject.old || is_ancient { "#b9b0a0" } else { pick(&HAIR_COLOURS) };
    let parts = [
        ("GROUND", pick(&BACKGROUNDS)),
        ("COAT", if is_ancient { "#c9b896" } else { pick(&COATS) }),
        ("TRESSES", if subject.feminine { pick(&LONG_HAIR) } else { pick(&SHORT_HAIR) }),
        (
            "BEARD",
            if subject.feminine {
                ""
            } else if is_ancient {
                BEARD
            } else {
                pick(&["", "", BEARD])
            },
        ),
        ("HAIR", hair),
        ("TURN", pick(&["-7", "-3", "4", "8"])),
        ("SEED", pick(&["2", "5", "11", "17"])),
    ];
    parts.iter().fold(TEMPLATE.to_owned(), |svg, (blank, value)| svg.replace(blank, value))
}

/// Whether this is the template with only colours, numbers and outlines in its blanks, and so can hold no script.
pub fn has_painted(drawing: &str) -> bool {
    let template = regex::escape(TEMPLATE);
    let form =
        pattern!("GROUND|COAT|TRESSES|BEARD|HAIR|TURN|SEED").replace_all(&template, "[-#. 0-9A-Za-z]*");
    drawing.len() < 2 * TEMPLATE.len()
        && regex::Regex::new(&format!("^{form}$")).is_ok_and(|form| form.is_match(drawing))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_painter_knows_its_own_work() {
        let drawing = paint(&PortraitSubject { name: "a Stoic".into(), ..PortraitSubject::default() });
        assert!(has_painted(&drawing) && !has_painted(&drawing.replace("#c9b896", "\" onload=\"a()")));
    }
}
