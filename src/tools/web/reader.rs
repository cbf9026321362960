//! A page's article without a browser: its headings and paragraphs, laid out as the stage will set them.

use dom_query::{Document, NodeRef};
use dom_smoothie::Readability;

use super::fetch::Fetched;
use crate::domain::text::{listed, one_line};
use crate::domain::{Block, Page};

/// The elements that start a new paragraph.
const BLOCKS: &str = "p div li h1 h2 h3 h4 h5 h6 tr pre blockquote dd dt figcaption section article body";
const HEADINGS: &str = "h1 h2 h3 h4 h5 h6";
/// Estimates of the stage's layout. They overstate heights, so that the text given to the model is really on screen.
const CHARS_PER_LINE: usize = 50;
const LINE_HEIGHT: u32 = 39;
const GAP: u32 = 22;
const MAX_BLOCK_CHARS: usize = 300;
const MAX_BLOCKS: usize = 600;

/// A snippet without its tags and entities.
pub fn plain_text(html: &str) -> String {
    paragraphs(html).into_iter().map(|block| block.text).collect::<Vec<_>>().join(" ")
}

pub fn read(fetched: &Fetched) -> Page {
    let text = fetched.text();
    let (title, paragraphs) = if fetched.media_type.starts_with("text/plain") {
        (
            String::new(),
            text.lines().map(|line| Block { text: line.to_owned(), ..Block::default() }).collect(),
        )
    } else {
        let article =
            Readability::new(&*text, Some(fetched.url.as_str()), None).and_then(|mut page| page.parse());
        article.map(|article| (article.title, paragraphs(&article.content))).unwrap_or_default()
    };
    let mut page = Page { title, ..Page::default() };
    for paragraph in paragraphs {
        let mut parts = vec![String::new()];
        for word in paragraph.text.split_inclusive([' ', '。']) {
            match parts.last_mut().filter(|part| {
                part.len() < MAX_BLOCK_CHARS
                    || (!part.trim_end().ends_with(['.', '。']) && part.len() < 2 * MAX_BLOCK_CHARS)
            }) {
                Some(part) => part.push_str(word),
                None => parts.push(word.to_owned()),
            }
        }
        for text in parts
            .iter()
            .map(|part| one_line(part, 3 * MAX_BLOCK_CHARS))
            .filter(|text| !text.is_empty())
            .take(MAX_BLOCKS.saturating_sub(page.blocks.len()))
        {
            let links = paragraph
                .links
                .iter()
                .filter(|(words, _)| text.contains(&one_line(words, 40)))
                .cloned()
                .collect();
            let height = text.chars().count().div_ceil(CHARS_PER_LINE) as u32 * LINE_HEIGHT
                + GAP * (1 + u32::from(paragraph.heading));
            page.blocks.push(Block { y: page.height, text, heading: paragraph.heading, links });
            page.height += height;
        }
    }
    page
}

/// The text of some HTML, a paragraph at a time, with its links.
fn paragraphs(html: &str) -> Vec<Block> {
    let document = Document::from(html);
    // Footnote marks would be read aloud.
    document.select("sup, script, style").remove();
    let is_one_of = |node: &NodeRef, names: &str| node.node_name().is_some_and(|name| listed(names, &name));
    let mut blocks: Vec<Block> = Vec::new();
    let mut open_element = None;
    for node in document.root().descendants_it() {
        let enclosing = |names: &str| node.ancestors_it(None).find(|ancestor| is_one_of(ancestor, names));
        if is_one_of(&node, "br") {
            open_element = None;
        }
        let text = if node.is_text() { node.text().replace(['\n', '\t'], " ") } else { " ".to_owned() };
        let Some(element) =
            (node.is_text() || is_one_of(&node, "td th")).then(|| enclosing(BLOCKS)).flatten()
        else {
            continue;
        };
        if open_element.replace(element.id) != Some(element.id) {
            blocks.push(Block { heading: is_one_of(&element, HEADINGS), ..Block::default() });
        }
        let Some(block) = blocks.last_mut() else { continue };
        block.text.push_str(&text);
        if let Some(address) = enclosing("a").and_then(|link| link.attr("href")) {
            block.links.push((text, address.to_string()));
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_with_a_long_plain_menu_opens_on_its_article() {
        let menu: String = (0..200).map(|at| format!("<li><a href='/{at}'>Section {at}</a></li>")).collect();
        let article =
            "<p>Owls hunt at night, and they hear far better than they see, which surprises most people.</p>";
        let body = format!("<body><ul>{menu}</ul><div><h1>Owls</h1>{}</div></body>", article.repeat(8));
        let url = "http://site.example/".parse().unwrap();
        let page = read(&Fetched {
            url,
            status: 200,
            media_type: "text/html".into(),
            location: None,
            body: body.into(),
        });
        assert!(
            page.blocks[..2].iter().any(|block| block.text.starts_with("Owls hunt")),
            "{:?}",
            page.blocks
        );
    }
}
