//! Cuts a file into passages that can each be understood alone.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::domain::text::{one_line, pattern};

/// A small model takes a second to read this much.
const MAX_CHARS: usize = 300;
/// A shorter block says too little alone, and is joined to the next.
const MIN_CHARS: usize = 50;
const MAX_HEADING_CHARS: usize = 100;

enum Block {
    /// With its level, from 1 for the outermost.
    Heading(usize, String),
    /// A short line that ends in a colon.
    Label(String),
    Text(String),
    Item(String),
}

/// Each passage starts with its question, or the two headings that it stands under, or else the file's `title`.
pub fn cut(title: &str, text: &str, is_markdown: bool) -> Vec<String> {
    let mut cutter = Cutter { title, ..Cutter::default() };
    for block in if is_markdown { markdown_blocks(text) } else { plain_blocks(text) } {
        match block {
            Block::Heading(level, text) => cutter.add_heading(level, &text),
            Block::Label(text) if cutter.awaits_an_answer() => cutter.add_text(&text, false),
            Block::Label(text) => cutter.add_heading(usize::MAX, &text),
            Block::Text(text) => cutter.add_text(&text, false),
            Block::Item(text) => cutter.add_text(&text, true),
        }
    }
    cutter.finish_passage();
    cutter.passages
}

#[derive(Default)]
struct Cutter<'a> {
    title: &'a str,
    passages: Vec<String>,
    /// The outermost first.
    headings: Vec<(usize, String)>,
    /// The blocks since the last passage, and the question that they answer.
    pending: String,
    question: Option<String>,
}

impl Cutter<'_> {
    fn awaits_an_answer(&self) -> bool {
        self.question.is_some() && self.pending.is_empty()
    }

    fn add_heading(&mut self, level: usize, text: &str) {
        self.finish_passage();
        self.headings.retain(|(outer, _)| *outer < level);
        self.headings.push((level, text.trim_end_matches([':', ' ']).to_owned()));
    }

    fn add_text(&mut self, text: &str, is_an_item: bool) {
        let text = one_line(&pattern!(r"^\s*[QAR] ?[:.] ").replace(text, ""), text.len());
        if text.ends_with('?') && text.chars().count() <= MAX_HEADING_CHARS {
            self.finish_passage();
            self.question = Some(text);
        } else if !text.is_empty() {
            // An answer is one block, and the list that follows it.
            if self.question.is_some() && !self.pending.is_empty() && !is_an_item {
                self.finish_passage();
            }
            self.pending += &text;
            self.pending += if text.ends_with(['.', '!', '?', ':', '…', '。']) { " " } else { ". " };
            if self.question.is_none() && self.pending.len() >= MIN_CHARS && !text.ends_with(':') {
                self.finish_passage();
            }
        }
    }

    fn finish_passage(&mut self) {
        let heading = self.question.take().unwrap_or_else(|| match &self.headings[..] {
            [] => self.title.to_owned(),
            [(_, only)] => only.clone(),
            [.., (_, outer), (_, inner)] => format!("{}, {inner}", one_line(outer, MAX_HEADING_CHARS / 2)),
        });
        let heading = one_line(&heading, MAX_HEADING_CHARS);
        // Before a colon, a small model would take the heading for a viewer's name.
        let mark = if heading.ends_with('?') { "" } else { " –" };
        self.passages.extend(split(&self.pending).into_iter().map(|part| format!("{heading}{mark} {part}")));
        self.pending.clear();
    }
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
    text.split("\n\n").flat_map(|paragraph| paragraph_blocks(paragraph, false)).collect()
}

/// A paragraph's lines are joined where they were only wrapped, and are otherwise blocks of their own.
fn paragraph_blocks(paragraph: &str, is_in_a_list: bool) -> Vec<Block> {
    let mut blocks = Vec::new();
    for line in paragraph.lines().map(str::trim) {
        let item = pattern!(r"^(?:[-*•]|[0-9]+[.)]) +").replace(line, "");
        let is_short = line.chars().count() <= MIN_CHARS;
        let starts_afresh = item != line || pattern!(r"^\p{Lu}[\w ]{0,30}: ").is_match(line);
        match blocks.last_mut() {
            _ if !line.contains(char::is_alphanumeric) => {}
            _ if pattern!(r"^#+ ").is_match(line) => {
                let level = line.len() - line.trim_start_matches('#').len();
                blocks.push(Block::Heading(level, line.trim_matches(['#', ' ']).to_owned()));
            }
            Some(Block::Text(last) | Block::Item(last)) if !starts_afresh && is_unfinished(last, line) => {
                *last += &format!(" {line}")
            }
            _ if is_short && line.ends_with(':') && item == line => {
                blocks.push(Block::Label(line.to_owned()))
            }
            _ if is_in_a_list || item != line => blocks.push(Block::Item(item.into_owned())),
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
    let mut open_lists = 0;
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
            Event::End(TagEnd::Heading(level)) => {
                blocks.push(Block::Heading(level as usize, std::mem::take(&mut text)))
            }
            Event::End(TagEnd::TableCell) => cells.push(std::mem::take(&mut text)),
            Event::End(TagEnd::TableHead) => columns = std::mem::take(&mut cells),
            Event::End(TagEnd::TableRow) => {
                let named =
                    columns.iter().zip(cells.drain(..)).map(|(column, cell)| format!("{column} {cell}"));
                blocks.push(Block::Text(named.collect::<Vec<_>>().join(", ")));
            }
            Event::Start(Tag::List(_)) | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock) => {
                blocks.extend(paragraph_blocks(&std::mem::take(&mut text), open_lists > 0));
                open_lists += usize::from(matches!(event, Event::Start(_)));
            }
            Event::End(TagEnd::List(_)) => open_lists -= 1,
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
            [
                "Rules – No spoilers. Be kind.",
                "Which mic? A Shure.",
                "Rules, Gear – Item Mug, Price 9 euros."
            ]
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
    fn a_list_stays_with_its_question_and_a_heading_with_the_one_above() {
        let text = "# Bosses\n## Ember\n### Weakness\nIce\n## Frost\n### Weakness\nFire\n\n\
            What do you play?\n\nMostly these:\n\n- Chess\n- Go\n\nHe sleeps by day.";
        for is_markdown in [true, false] {
            assert_eq!(
                cut("faq", text, is_markdown),
                [
                    "Ember, Weakness – Ice.",
                    "Frost, Weakness – Fire.",
                    "What do you play? Mostly these: Chess. Go.",
                    "Frost, Weakness – He sleeps by day."
                ]
            );
        }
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
