//! Web addresses in what viewers and models write. Nobody has checked where they lead, so they are never shown or said.

use std::borrow::Cow;

use super::{is_common, listed, pattern};
use crate::domain::text::is_function_word;

const MASK: &str = "[link]";
/// These make a link even when they are capitalised like a new sentence, or written out as "dot com".
const WELL_KNOWN_ENDINGS: &str = "com net org io gg tv ru ly xyz fr";

/// The addresses that the operator has written, which may air.
#[derive(Debug, Default)]
pub struct OwnLinks(Vec<String>);

impl OwnLinks {
    pub fn in_text(text: &str) -> Self {
        Self(links(text).map(|link| bare(link.as_str())).collect())
    }

    /// Replaces every other link.
    pub fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut masked = Cow::Borrowed(text);
        let found: Vec<_> = links(text).filter(|link| !self.includes(link.as_str())).collect();
        for link in found.iter().rev() {
            masked.to_mut().replace_range(link.range(), MASK);
        }
        masked
    }

    /// A site's subdomains are its own too, as `en.wikipedia.org` is. Its other pages are not.
    fn includes(&self, link: &str) -> bool {
        let link = bare(link);
        let is_subdomain = |own: &String| !link.contains('/') && link.ends_with(&format!(".{own}"));
        self.0.iter().any(|own| link == *own || is_subdomain(own))
    }
}

pub fn has_link(text: &str) -> bool {
    links(text).next().is_some()
}

fn bare(link: &str) -> String {
    let link = link.to_lowercase();
    let address = link.split_once("://").map_or(link.as_str(), |(_, address)| address);
    address.trim_start_matches("www.").trim_end_matches('/').to_owned()
}

fn links(text: &str) -> impl Iterator<Item = regex::Match<'_>> {
    let link = pattern!(format!(
        r#"(?x)
          (?:[a-zA-Z]+://[^\s/]*[^\s/.,;:!?)"]
            | [0-9]{{1,3}}(?:\.[0-9]{{1,3}}){{3}}
            | [\p{{L}}0-9@_-]+(?:\ ?[(\[](?:\.|dot)[)\]]\ ?[a-z]{{2,}}|(?i:\ (?:dot|\.)\ (?:{}))(?-u:\b))
            | (?:[\p{{L}}0-9@_-]+\.)+(?<ending>\p{{L}}[\p{{L}}0-9-]+)
          )(?::[0-9]+)?(?<path>[/?\#]\S*[^\s.,;:!?)"]|/)?"#,
        WELL_KNOWN_ENDINGS.replace(' ', "|")
    ));
    let is_a_link = |found: &regex::Captures| {
        let Some(ending) = found.name("ending").filter(|_| found.name("path").is_none()) else { return true };
        let ending = ending.as_str();
        let lower = ending.to_lowercase();
        let whole = found.get_match();
        let before = whole.as_str().split('.').next().unwrap_or_default().to_lowercase();
        let is_everyday = |word: &str| is_common(word) || is_function_word(word);
        // "Thanks.How are you" only lacks a space.
        let starts_a_sentence = ending != lower
            && is_everyday(&lower)
            && is_everyday(&before)
            && text[whole.end()..].starts_with(' ');
        let is_a_domain = lower == "example"
            || psl::suffix(format!("a.{lower}").as_bytes()).is_some_and(|suffix| suffix.is_known());
        listed(WELL_KNOWN_ENDINGS, &lower) || (is_a_domain && !starts_a_sentence)
    };
    link.captures_iter(text).filter(is_a_link).map(|found| found.get_match())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_of_any_domain_is_masked() {
        for link in [
            "free-subs.shop",
            "https://a.example/x?y=1",
            "WIN.TOP",
            "Scam.Me",
            "Evil.Com",
            "FreeSubs.Shop",
            "bit.ly/3abc",
            "café.fr",
            "пример.рф",
            "203.0.113.9:8080/a",
            "evil(dot)biz",
            "evil dot com",
            "me@mail.example",
        ] {
            assert_eq!(OwnLinks::default().mask(&format!("See {link}, now.")), "See [link], now.");
        }
    }

    #[test]
    fn other_dots_stay() {
        for text in [
            "Thanks.How are you?",
            "node.js at 9 p.m., e.g. 3.5 or v1.2.3",
            "Wait...what",
            "the U.S.A.",
            "Mr.Beast in St.Louis",
            "notes.docx",
            "Good game.Next one",
        ] {
            assert!(!has_link(text), "{text}");
        }
    }

    #[test]
    fn the_operators_own_links_stay() {
        let own = OwnLinks::in_text("Join https://chat.example/lamp. wikipedia.org");
        assert_eq!(
            own.mask("chat.example/lamp, chat.example/other, en.wikipedia.org, notwikipedia.org"),
            "chat.example/lamp, [link], en.wikipedia.org, [link]"
        );
    }
}
