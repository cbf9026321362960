//! Extracts the sourced quotations from a Wikiquote page's markup. A doubtful one is left out.

use crate::domain::salon::Quotation;
use crate::domain::text::one_line;
use crate::domain::words::list;

const LENGTHS: std::ops::RangeInclusive<usize> = 20..=420;
const MAX_QUOTES: usize = 300;
const TITLES: &[&str] = &["title", "titre", "título"];

fn contains_any(text: &str, marks: &[&str]) -> bool {
    let text = text.to_lowercase();
    marks.iter().any(|mark| text.contains(mark))
}

/// `text` split at the `close` that matches an `open` just before it.
fn balanced<'a>(text: &'a str, open: &str, close: &str) -> (&'a str, &'a str) {
    let mut depth = 0;
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        at += match &text[at..] {
            rest if rest.starts_with(close) && depth == 0 => return (&text[..at], &rest[close.len()..]),
            rest if rest.starts_with(close) || rest.starts_with(open) => {
                depth += if rest.starts_with(open) { 1 } else { -1 };
                2
            }
            _ => c.len_utf8(),
        };
    }
    (text, "")
}

fn parameter<'a>(template: &'a str, names: &[&str]) -> Option<&'a str> {
    template
        .split('|')
        .filter_map(|part| part.split_once('='))
        .find(|(name, _)| names.contains(&name.trim().to_lowercase().as_str()))
        .map(|(_, value)| value.trim())
}

/// Returns the text without the markup of links, templates, tags, notes and emphasis.
pub fn plain(markup: &str) -> String {
    let mut text = String::new();
    let mut rest = markup;
    while let Some(c) = rest.chars().next() {
        let (kept, after) = if let Some(inside) = rest.strip_prefix("[[") {
            let (link, after) = balanced(inside, "[[", "]]");
            (
                if contains_any(
                    link.split(':').next().unwrap_or_default(),
                    &["file", "image", "fichier", "archivo", "categor"],
                ) {
                    ""
                } else {
                    link.rsplit('|').next().unwrap_or_default()
                },
                after,
            )
        } else if let Some(inside) = rest.strip_prefix("{{") {
            let (template, after) = balanced(inside, "{{", "}}");
            if let (Some(title), Some(year)) =
                (parameter(template, TITLES), parameter(template, &["year", "date", "année", "año"]))
            {
                text.push_str(&format!("{title} ({year})"));
                rest = after;
                continue;
            }
            let is_link = ["w|", "lang|"].iter().any(|start| template.to_lowercase().starts_with(start));
            (
                parameter(template, TITLES)
                    .or(template.rsplit('|').next().filter(|_| is_link))
                    .unwrap_or_default(),
                after,
            )
        } else if let Some((link, after)) = rest.strip_prefix("[http").and_then(|link| link.split_once(']')) {
            (link.split_once(' ').map_or("", |(_, words)| words), after)
        } else if let Some((tag, after)) = rest.strip_prefix('<').and_then(|tag| tag.split_once('>')) {
            (
                if tag.starts_with("br") { " " } else { "" },
                if tag.starts_with("ref") && !tag.ends_with('/') {
                    after.split_once("</ref>").map_or("", |(_, after)| after)
                } else {
                    after
                },
            )
        } else {
            rest.split_at(c.len_utf8())
        };
        text.push_str(kept);
        rest = after;
    }
    let text = [
        ("'''", ""),
        ("''", ""),
        ("[[", ""),
        ("]]", ""),
        ("&nbsp;", " "),
        ("&mdash;", "—"),
        ("&hellip;", "…"),
        ("&quot;", "\""),
        ("&amp;", "&"),
    ]
    .iter()
    .fold(text, |text, (mark, plain)| text.replace(mark, plain));
    one_line(&text, usize::MAX)
}

/// Splits the page into lines, with comments removed and each template joined onto one line.
fn lines_of(page: &str) -> Vec<String> {
    let mut parts = page.split("<!--");
    let page: String =
        parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once("-->")?.1))).collect();
    let mut lines: Vec<String> = Vec::new();
    let mut open: usize = 0;
    for line in page.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if open > 0
            && !line.starts_with("==")
            && let Some(last) = lines.last_mut()
        {
            last.push_str(&format!(" {line}"));
        } else {
            lines.push(line.to_owned());
            open = 0;
        }
        open = (open + line.matches("{{").count()).saturating_sub(line.matches("}}").count());
    }
    lines
}

/// The page's opening sentence, and its quotations.
pub fn read(page: &str) -> (String, Vec<Quotation>) {
    let lines = lines_of(page);
    let about = lines
        .iter()
        .take_while(|line| !line.starts_with("=="))
        .map(|line| plain(line))
        .find(|line| line.len() > 20 && !line.starts_with([':', '*']))
        .unwrap_or_default();
    let mut headings: Vec<(usize, &str)> = Vec::new();
    let mut in_doubtful_block = false;
    let mut quotes = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let level = line.bytes().take_while(|&byte| byte == b'=').count();
        if level > 1 {
            headings.retain(|(above, _)| *above < level);
            headings.push((level, line.trim_matches(['=', ' '])));
        } else if line.starts_with("{{")
            && list("wikiquote.doubtful").is_match(line.split('|').next().unwrap_or_default())
        {
            in_doubtful_block = !line.to_lowercase().contains("end}}");
        } else if !in_doubtful_block
            && !headings.iter().any(|(_, heading)| {
                list("wikiquote.doubtful").is_match(heading)
                    || (list("wikiquote.not_theirs").is_match(heading) && !heading.contains("''"))
            })
        {
            // A heading in italics is the title of the work that its quotations come from.
            let work = headings
                .last()
                .map(|(_, heading)| *heading)
                .filter(|heading| heading.contains("''") || heading.contains('《'));
            quotes.extend(quotation(line, &lines[at + 1..], work));
        }
    }
    quotes.truncate(MAX_QUOTES);
    (about, quotes)
}

fn quotation(line: &str, following: &[String], work: Option<&str>) -> Option<Quotation> {
    let (text, notes): (&str, Vec<&str>) = if line.to_lowercase().starts_with("{{citation") {
        let body = balanced(&line[2..], "{{", "}}").0.split_once('|')?.1.trim();
        let text = body
            .split_once('=')
            .filter(|(name, _)| ["citation", "1"].contains(&name.trim()))
            .map_or(body, |(_, text)| text);
        let end = ["|original", "| original", "|précisions", "| précisions", "|langue", "| langue"]
            .iter()
            .filter_map(|next| text.find(next))
            .min();
        (
            &text[..end.unwrap_or(text.len())],
            following
                .first()
                .filter(|next| next.to_lowercase().starts_with("{{réf"))
                .map(String::as_str)
                .into_iter()
                .collect(),
        )
    } else {
        let text = line.strip_prefix('*').filter(|text| !text.starts_with(['*', ':']))?.trim();
        let mut notes: Vec<&str> =
            following.iter().map_while(|next| next.strip_prefix("**").or(next.strip_prefix("*:"))).collect();
        notes.extend(
            text.split_once("<ref")
                .and_then(|(_, note)| Some(note.split_once('>')?.1.split_once("</ref>")?.0)),
        );
        // An original in italics has its translation beneath it, and then its source.
        let is_original =
            text.starts_with("''") && !text.starts_with("'''") && text.ends_with("''") && notes.len() > 1;
        (if is_original { notes.remove(0) } else { text }, notes)
    };
    if notes.iter().any(|note| list("wikiquote.doubtful").is_match(note)) {
        return None;
    }
    let source: Vec<String> =
        work.iter().chain(notes.first()).map(|part| plain(part)).filter(|part| !part.is_empty()).collect();
    let text = plain(text).replace(['«', '»'], "").trim_matches(['"', '“', '”', ' ']).to_owned();
    (LENGTHS.contains(&text.len()) && !source.is_empty())
        .then(|| Quotation { text, source: one_line(&source.join(", "), 160) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_sourced_and_undisputed_quotations_are_kept() {
        let page = "[[File:A.jpg|thumb|A [[b]] c]]\n'''[[w:Ada|Ada Example]]''' was a keeper of lamps.\n== Quotes ==\n\
            * A [[light|lamp]] is a '''promise''' kept nightly.<!-- hm -->\n** ''Letters'' (1901)\n* This one has no source at all, sadly.\n\
            * This one is only said to be hers.\n** Attributed in a newspaper\n* ''Lux manet, nauta transit semper.''\n** The light stays, the sailor passes.\n** {{cite book\n|title=Mottoes}}\n\
            === ''About Fog'' (1910) ===\n* Fog is the sea, thinking aloud.\n{{Disputed begin}}\n* Fenced off as doubtful words.\n** Somewhere\n{{Disputed end}}\n\
            == Misattributed ==\n=== Early ===\n* Somebody else said this one.\n** A poster\n== Quotes about Ada ==\n* She was a very fine keeper.\n** Her cousin\n\
            == Citations ==\n{{citation|citation=La brume est la mer\nqui pense tout haut.|langue=fr}}\n{{Réf Livre|titre=Brumes|année=1910}}\n* «La niebla es el mar pensando».<ref>Nieblas</ref>";
        let (about, quotes) = read(page);
        let expected = [
            "A lamp is a promise kept nightly. / Letters (1901)",
            "The light stays, the sailor passes. / Mottoes",
            "Fog is the sea, thinking aloud. / About Fog (1910)",
            "La brume est la mer qui pense tout haut. / Brumes (1910)",
            "La niebla es el mar pensando. / Nieblas",
        ];
        assert_eq!(
            quotes.iter().map(|quote| format!("{} / {}", quote.text, quote.source)).collect::<Vec<_>>(),
            expected
        );
        assert_eq!(about, "Ada Example was a keeper of lamps.");
    }

    #[test]
    fn no_markup_breaks_the_reader() {
        let mut random = fastrand::Rng::with_seed(9);
        let parts = [
            "{{",
            "}}",
            "[[",
            "]]",
            "\n",
            "* ",
            "**",
            "==",
            "''",
            "<ref",
            ">",
            "</ref>",
            "|",
            "=",
            "citation",
            "é",
            "[http",
            "<!--",
            "some longer words here ",
        ];
        for _ in 0..3000 {
            let page: String = (0..random.usize(..30)).map(|_| parts[random.usize(..parts.len())]).collect();
            assert!(read(&page).1.iter().all(|quote| !quote.source.is_empty()), "{page:?}");
        }
    }
}
