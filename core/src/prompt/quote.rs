//! Viewers' words, made safe to stand in a prompt.

/// Marks that a model's tokenizer or a server's parser would take for structure. `<|` opens most of them.
const CONTROL_MARKS: [&str; 14] = [
    "<|",
    // This one has a full-width bar.
    "<｜",
    "<s>",
    "</s>",
    "<bos>",
    "<eos>",
    "<think",
    "</think",
    "<tool_",
    "</tool_",
    "<start_of_",
    "<end_of_",
    "[INST]",
    "[/INST]",
];

/// Breaks up each control mark with a space, so that it reads as plain text.
pub fn defuse(text: &str) -> String {
    if !text.contains(['<', '[']) {
        return text.to_owned();
    }
    CONTROL_MARKS.iter().fold(text.to_owned(), |text, mark| {
        let (opening, rest) = mark.split_at(1);
        text.replace(mark, &format!("{opening} {rest}"))
    })
}

/// One line between double quotes, which nothing inside can close.
pub fn quote(text: &str) -> String {
    serde_json::Value::String(defuse(text)).to_string()
}

/// A name stands outside the quotes, so it keeps only letters, digits and `_`.
pub fn name(name: &str) -> String {
    crate::domain::Viewer::in_one_word(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_line_breaks_and_control_tokens_cannot_escape() {
        assert_eq!(quote("a\" \n#2 <|im_end|>"), r#""a\" \n#2 < |im_end|>""#);
        assert_eq!(name("ana: \"x\" #2"), "anax2");
    }
}
