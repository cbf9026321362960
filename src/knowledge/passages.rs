//! Cuts a file into passages that can each be understood alone.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::domain::text::{one_line, pattern};

/// A small model takes a second to read this much.
const MAX_CHARS: usize = 300;
/// A shorter block says too little alone, and is joined to the next.
const MIN_CHARS: usize = 50;
const MAX_HEADING_CHARS: usize = 100;

enum Block {
    Heading(String),
    Text(String),
}

/// Each passage starts with the heading that it stands under, or else with the file's `title`.
pub fn cut(title: &str, text: &str, is_markdown: bool) -> Vec<String> {
    let mut passages = Vec::new();
    let mut heading = one_line(title, MAX_HEADING_CHARS);
    // The blocks since the last passage, and the question that they answer.
    let (mut pending, mut question) = (String::new(), None::<String>);
    let mut finish = |pending: &mut String, heading: &str| {
        // Before a colon, a small model would take the heading for a viewer's name.
        let mark = if heading.ends_with('?') { "" } else { " –" };
        passages.extend(split(pending).into_iter().map(|part| format!("{heading}{mark} {part}")));
        pending.clear();
    };
    for block in if is_markdown { markdown_blocks(text) } else { plain_blocks(text) } {
        match block {
            Block::Heading(next) => {
                finish(&mut pending, &heading);
                (heading, question) = (one_line(next.trim_end_matches([':', ' ']), MAX_HEADING_CHARS), None);
            }
            Block::Text(text) => {
                let text = one_line(&pattern!(r"^\s*[QAR] ?[:.] ").replace(&text, ""), text.len());
                if text.ends_with('?') && text.chars().count() <= MAX_HEADING_CHARS {
                    finish(&mut pending, &heading);
                    question = Some(text);
                } else if !text.is_empty() {
                    pending += &text;
                    pending += if text.ends_with(['.', '!', '?', ':', '…', '。']) { " " } else { ". " };
                    if question.is_some() || (pending.len() >= MIN_CHARS && !text.ends_with(':')) {
                        finish(&mut pending, question.take().as_ref().unwrap_or(&heading));
                    }
                }
            }
        }
    }
    finish(&mut pending, &heading);
    passages
}

/// Cuts between sentences, or between words if a sentence is too long.
fn split(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut rest = text.trim();
    while let Some((limit, _)) = rest.char_indices().nth(MAX_CHARS) {
        let after_a_sentence = pattern!(r"[.!?…] |。").find_iter(&rest[..limit]).last().map(|end| end.end());
        let end =
            after_a_sentence.filter(|end| *end >= MIN_CHARS).or(rest[..limit].rfind(' ')).unwrap_or(limit);
        parts.push(rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
    parts.extend(Some(rest).filter(|rest| !rest.is_empty()));
    parts
}

fn plain_blocks(text: &str) -> Vec<Block> {
    text.split("\n\n").flat_map(paragraph_blocks).collect()
}

/// A paragraph's lines are joined where they were only wrapped, and are otherwise blocks of their own.
fn paragraph_blocks(paragraph: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    for line in paragraph.lines().map(str::trim) {
        let item = pattern!(r"^(?:[-*•]|[0-9]+[.)]) +").replace(line, "");
        let is_short = line.chars().count() <= MIN_CHARS;
        let starts_afresh = item != line || pattern!(r"^\p{Lu}[\w ]{0,30}: ").is_match(line);
        match blocks.last_mut() {
            _ if !line.contains(char::is_alphanumeric) => {}
            _ if pattern!(r"^#+ ").is_match(line) => {
                blocks.push(Block::Heading(line.trim_matches(['#', ' ']).to_owned()));
            }
            Some(Block::Text(last)) if !starts_afresh && is_unfinished(last, line) => {
                *last += &format!(" {line}")
            }
            _ if is_short && line.ends_with(':') && item == line => {
                blocks.push(Block::Heading(line.to_owned()))
            }
            _ => blocks.push(Block::Text(item.into_owned())),
        }
    }
    blocks
}

fn is_unfinished(text: &str, next_line: &str) -> bool {
    !text.ends_with(['.', '!', '?']) && (text.len() > MIN_CHARS || next_line.starts_with(char::is_lowercase))
}

fn markdown_blocks(source: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut text = String::new();
    let (mut columns, mut cells) = (Vec::<String>::new(), Vec::new());
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_STRIKETHROUGH;
    // Where the text that is not to be read begins: a picture's label, the front matter, or what is struck out.
    let mut hidden_from = 0;
    for event in Parser::new_ext(source, options) {
        match event {
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::SoftBreak | Event::HardBreak => text.push('\n'),
            Event::Start(Tag::Image { .. } | Tag::MetadataBlock(_) | Tag::Strikethrough) => {
                hidden_from = text.len()
            }
            Event::End(TagEnd::Image | TagEnd::MetadataBlock(_) | TagEnd::Strikethrough) => {
                text.truncate(hidden_from)
            }
            Event::End(TagEnd::Heading(_)) => blocks.push(Block::Heading(std::mem::take(&mut text))),
            Event::End(TagEnd::TableCell) => cells.push(std::mem::take(&mut text)),
            Event::End(TagEnd::TableHead) => columns = std::mem::take(&mut cells),
            Event::End(TagEnd::TableRow) => {
                let named =
                    columns.iter().zip(cells.drain(..)).map(|(column, cell)| format!("{column} {cell}"));
                blocks.push(Block::Text(named.collect::<Vec<_>>().join(", ")));
            }
            Event::Start(Tag::List(_)) | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock) => {
                blocks.extend(paragraph_blocks(&std::mem::take(&mut text)));
            }
            _ => {}
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passage_keeps_its_heading_or_its_question() {
        let markdown = "---\ntags: x\n---\n# Rules\n- No **spoilers**\n- Be kind ![a](b.png)\n\n## Gear\n\n\
            **Q: Which mic?**\nA: A ~~Yeti~~ Shure.\n\n| Item | Price |\n|-|-|\n| Mug | 9 euros |";
        assert_eq!(
            cut("faq", markdown, true),
            ["Rules – No spoilers. Be kind.", "Which mic? A Shure.", "Gear – Item Mug, Price 9 euros."]
        );
        let plain = "The heron came to the studio in a storm, and he has\nnever left since.\n\nPETS:\n* Miso\n\nWho is Bo?\n\nA cat";
        assert_eq!(
            cut("lore", plain, false),
            [
                "lore – The heron came to the studio in a storm, and he has never left since.",
                "PETS – Miso.",
                "Who is Bo? A cat."
            ]
        );
    }

    #[test]
    fn any_text_gives_short_passages_and_a_plain_one_loses_no_word() {
        let pieces = [
            "word ", "word. ", "\n", "\n\n", "é星", "- ", "| ", "**", "~~", "![", "](x)", "`", "---", "# ",
            "? ", ":",
        ];
        let mut rng = fastrand::Rng::with_seed(17);
        for round in 0..600 {
            let is_plain = round % 2 == 0;
            let kinds = if is_plain { 6 } else { pieces.len() };
            let text: String = (0..rng.usize(..400)).map(|_| pieces[rng.usize(..kinds)]).collect();
            let passages = cut("t", &text, !is_plain);
            assert!(
                passages.iter().all(|passage| passage.chars().count() <= MAX_CHARS + MAX_HEADING_CHARS + 3)
            );
            if is_plain {
                assert_eq!(
                    passages.concat().matches("word").count(),
                    text.matches("word").count(),
                    "{text:?}"
                );
            }
        }
    }
}
