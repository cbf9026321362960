//! A short's question and captions, as an ASS subtitle script.

use super::Short;
use crate::domain::text::{is_pictograph, one_line};

/// Two lines of a caption hold about this many characters.
const CAPTION_CHARS: usize = 44;
const LONG_QUESTION_CHARS: usize = 80;
const MAX_QUESTION_CHARS: usize = 220;

/// `from` is the second of the video at which the short begins. `rows` are the top and the bottom of its picture.
pub fn script(short: &Short, from: f64, seconds: f64, rows: (u32, u32)) -> String {
    let question = one_line(&short.question, MAX_QUESTION_CHARS);
    let size = if question.chars().count() > LONG_QUESTION_CHARS { 44 } else { 62 };
    let mut script = format!(
        "[Script Info]\nScriptType: v4.00+\nPlayResX: 1080\nPlayResY: 1920\n\n[V4+ Styles]\n\
         Format: Name, Fontname, Fontsize, PrimaryColour, OutlineColour, BackColour, Bold, BorderStyle, Outline, Shadow, Alignment, MarginL, MarginR, MarginV\n\
         Style: Question,Arial,{size},&H00FFFFFF,&H00100C0C,&H80000000,-1,1,3,2,2,60,60,{}\n\
         Style: Caption,Arial,78,&H0062BDE9,&H00100C0C,&H80000000,-1,1,5,3,8,70,70,{}\n\n\
         [Events]\nFormat: Start, End, Style, Text\n",
        1920 - rows.0 + 30,
        rows.1 + 36,
    );
    let mut show = |start: f64, end: f64, style: &str, text: &str| {
        script += &format!("Dialogue: {},{},{style},{text}\n", clock(start), clock(end));
    };
    let name = if short.name.is_empty() {
        String::new()
    } else {
        format!(r"{{\c&HFFB9CD&\fs46}}{}\N{{\r}}", plain(&short.name))
    };
    show(0.0, seconds, "Question", &(name + &plain(&question)));
    for (start, end, text) in &short.captions {
        let per_char = (end - start) / (text.chars().count() + 1) as f64;
        let mut at = start - from;
        for part in parts(text) {
            let length = per_char * (part.chars().count() + 1) as f64;
            show(at, at + length, "Caption", &plain(&part));
            at += length;
        }
    }
    script
}

/// Cuts a sentence between words, into parts of about the same length.
fn parts(text: &str) -> Vec<String> {
    let length = text.chars().count();
    let each = length.div_ceil(length.div_ceil(CAPTION_CHARS).max(1));
    let mut parts: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_punctuation = !word.contains(char::is_alphanumeric);
        match parts.last_mut() {
            Some(last) if is_punctuation || last.chars().count() + word.chars().count() / 2 <= each => {
                *last += &format!(" {word}")
            }
            _ => parts.push(word.to_owned()),
        }
    }
    parts
}

/// Braces and backslashes are orders in ASS, so they become look-alikes. It cannot draw emoji.
fn plain(text: &str) -> String {
    let text: String = text.chars().filter(|c| !is_pictograph(*c)).collect();
    one_line(&text, usize::MAX).replace('{', "(").replace('}', ")").replace('\\', "∖")
}

fn clock(seconds: f64) -> String {
    let hundredths = (100.0 * seconds).round() as u64;
    format!("0:{:02}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

#[cfg(test)]
mod tests {
    use super::super::Framing;
    use super::*;

    #[test]
    fn a_long_sentence_comes_in_even_parts_and_a_question_stays_text() {
        let sentence = "A heron will stand in one place for an hour, and call it a career.".to_owned();
        let question = "{\\fs900}why\\Nherons?\nDialogue: x".to_owned();
        let short = Short {
            name: "Nina".into(),
            question,
            captions: vec![(10.0, 16.7, sentence)],
            framing: Framing::Whole,
        };
        let script = script(&short, 10.0, 7.0, (0, 0));
        let shown: Vec<&str> = script.lines().filter_map(|line| line.strip_prefix("Dialogue: ")).collect();
        assert_eq!(
            shown,
            [
                r"0:00:00.00,0:00:07.00,Question,{\c&HFFB9CD&\fs46}Nina\N{\r}(∖fs900)why∖Nherons? Dialogue: x",
                "0:00:00.00,0:00:03.60,Caption,A heron will stand in one place for",
                "0:00:03.60,0:00:06.70,Caption,an hour, and call it a career.",
            ]
        );
    }
}
