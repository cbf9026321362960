use super::text::is_of_an_unspaced_script;
use super::{AlertKind, MessageId, Moderation, Viewer, ViewerId, without_platform};

/// What the host remembers of one viewer, for one turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Recollection {
    pub viewer: ViewerId,
    /// They were here before this run.
    pub regular: bool,
    pub streams: u32,
    pub subs: u32,
    pub raids: u32,
    /// The most useful first.
    pub facts: Vec<Fact>,
    pub last: Option<LastExchange>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub id: i64,
    pub text: String,
    /// The operator wrote or corrected it.
    pub certain: bool,
    pub days_old: i64,
    /// It is close in meaning to what the viewer has just written.
    pub is_related: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LastExchange {
    pub message: MessageId,
    pub said: String,
    pub reply: String,
    pub this_run: bool,
}

/// What the host carries into every turn from earlier streams.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Past {
    /// The date and the summary of each.
    pub streams: Vec<(String, String)>,
    /// What the host has said about itself, so that it stays consistent.
    pub claims: Vec<String>,
    /// What the host promised on the last stream, by its summary.
    pub promises: Vec<String>,
    /// The viewers whose name has a set pronunciation.
    pub pronounced: Vec<Viewer>,
}

/// Something for the memory to record, or to erase.
#[derive(Clone, Debug, PartialEq)]
pub enum MemoryEvent {
    Seen(Viewer),
    Supported(Viewer, AlertKind),
    /// A speech as it was heard, with the message that it answered.
    Exchange {
        asked: Option<(Viewer, MessageId, String)>,
        reply: String,
    },
    /// The operator replaced a speech of this run.
    Corrected {
        old: String,
        new: String,
    },
    Removed(Moderation),
    /// How to say their name. `None` goes back to the usual reading.
    SayMe(Viewer, Option<String>),
    Forget {
        viewer: Viewer,
        for_good: bool,
    },
    OptIn(ViewerId),
}

/// Every way that someone may appear in what is stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Person {
    pub ids: Vec<ViewerId>,
    /// In lower case, each with its platform before it, as a login has.
    pub names: Vec<String>,
}

impl Person {
    pub const ERASED: &str = "[erased]";

    pub fn add(&mut self, other: Self) {
        self.ids.extend(other.ids);
        self.names.extend(other.names.iter().filter(|name| !name.is_empty()).map(|name| name.to_lowercase()));
        self.ids.sort();
        self.ids.dedup();
        self.names.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        self.names.dedup();
    }

    pub fn goes_by(&self, name: &str) -> bool {
        self.names.contains(&name.to_lowercase())
    }

    /// Whether this login is someone else's, who has one of the same names on another platform.
    pub fn is_namesake(&self, login: &str) -> bool {
        !self.goes_by(login) && self.written_names().any(|name| name == without_platform(login))
    }

    /// Their names as they stand in a text.
    pub fn written_names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|name| without_platform(name))
    }

    /// `text` with each of their names, as a whole word in any case, replaced. `None` if it holds none.
    pub fn scrub(&self, text: &str) -> Option<String> {
        self.scrub_where(text, |_| true)
    }

    /// Like `scrub`, but skips short lower-case matches, so that erasing Will leaves "will" in others' records.
    pub fn scrub_name(&self, text: &str) -> Option<String> {
        self.scrub_where(text, |written| written.len() > 7 || !written.chars().all(char::is_lowercase))
    }

    fn scrub_where(&self, text: &str, counts: fn(&str) -> bool) -> Option<String> {
        let lower = text.to_lowercase();
        let present: Vec<&str> = self.written_names().filter(|name| lower.contains(name)).collect();
        let in_word = |c: char| c.is_alphanumeric() && !is_of_an_unspaced_script(c);
        let mut scrubbed = String::new();
        let mut rest = text;
        while let Some(c) = rest.chars().next().filter(|_| !present.is_empty()) {
            let starts = |name: &&str| {
                let end = rest.char_indices().nth(name.chars().count()).map_or(rest.len(), |(at, _)| at);
                (rest[..end].to_lowercase() == **name
                    && !rest[end..].starts_with(in_word)
                    && (counts(&rest[..end]) || scrubbed.ends_with('@')))
                .then_some(end)
            };
            let end = if scrubbed.ends_with(in_word) { None } else { present.iter().find_map(starts) };
            scrubbed.push_str(end.map_or(&rest[..c.len_utf8()], |_| Self::ERASED));
            rest = &rest[end.unwrap_or(c.len_utf8())..];
        }
        (!present.is_empty() && scrubbed != text).then_some(scrubbed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_scrubbed_as_whole_words() {
        let person =
            Person { ids: Vec::new(), names: vec!["dark knight".into(), "ana".into(), "星の子".into()] };
        assert_eq!(
            person.scrub("@Ana's banana, Dark Knight, 星の子さん").unwrap(),
            "@[erased]'s banana, [erased], [erased]さん"
        );
        assert_eq!(person.scrub("a banana"), None);
        assert_eq!(person.scrub_name("ana, Ana, @ana").unwrap(), "ana, [erased], @[erased]");
    }
}
