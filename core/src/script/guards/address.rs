//! The `wrong_viewer` guard: who a sentence speaks to, as opposed to who it speaks of.

use std::sync::OnceLock;

use crate::domain::Viewer;
use crate::domain::text::plain_words;
use crate::domain::words::list;
use crate::script::common_words::is_common;
use crate::script::{listed, pattern, spoken};

/// The people whose names the model has seen in this turn's prompt.
#[derive(Clone, Debug, Default)]
pub struct Participants {
    /// The authors of lines #1, #2, …, with what they wrote. A line that groups many viewers has no authors.
    pub lines: Vec<(Vec<Viewer>, String)>,
    /// People of earlier exchanges.
    pub earlier: Vec<Viewer>,
    /// Lines of earlier turns that the prompt still shows, oldest first.
    pub earlier_lines: Vec<(Vec<Viewer>, String)>,
    /// Every way to call any of them. It is worked out once, since each clause of a reply is checked against it.
    name_forms: OnceLock<Vec<String>>,
}

/// Someone a sentence speaks to.
#[derive(Debug, PartialEq, Eq)]
pub struct Vocative {
    pub name: String,
    /// The numbers of the lines whose author goes by that name.
    pub lines: Vec<usize>,
}

impl Participants {
    pub fn new(
        lines: Vec<(Vec<Viewer>, String)>,
        earlier: Vec<Viewer>,
        earlier_lines: Vec<(Vec<Viewer>, String)>,
    ) -> Self {
        Self { lines, earlier, earlier_lines, name_forms: OnceLock::new() }
    }

    fn name_forms(&self) -> &[String] {
        self.name_forms.get_or_init(|| self.everyone().flat_map(forms).collect())
    }

    pub fn everyone(&self) -> impl Iterator<Item = &Viewer> {
        self.lines.iter().flat_map(|(authors, _)| authors).chain(&self.earlier)
    }

    pub fn lines_by(&self, name: &str) -> Vec<usize> {
        let name = plain_words(name).concat();
        let wrote = |authors: &[Viewer]| authors.iter().any(|author| forms(author).contains(&name));
        (1..).zip(&self.lines).filter(|(_, (authors, _))| wrote(authors)).map(|(number, _)| number).collect()
    }

    /// Everyone that `sentence` speaks to, when it answers the lines `answered`.
    pub fn vocatives(&self, sentence: &str, answered: &[usize], host: &str) -> Vec<Vocative> {
        let mentions =
            pattern!(r"(?:^|[\s(])@([^\s,.;:!?)'’]+)").captures_iter(sentence).map(|at| at[1].to_owned());
        let mut names: Vec<String> =
            mentions.filter(|name| !listed("everyone all chat", &name.to_lowercase())).collect();
        let texts = answered.iter().filter_map(|number| self.lines.get(number.checked_sub(1)?));
        let topic: Vec<String> = texts.flat_map(|(_, text)| plain_words(text)).collect();
        let clauses: Vec<&str> = sentence
            .split([',', ';', ':', '—', '–', '!', '?', '.', '…'])
            .flat_map(|clause| clause.split(" - "))
            .collect();
        names.extend(self.stranger_greeted(sentence, answered, &topic));
        let lone = clauses.iter().filter(|clause| !clause.trim().is_empty()).count() == 1
            && sentence.ends_with('.')
            && !plain_words(sentence).iter().any(|word| list("address.closers").has(word));
        for clause in clauses {
            let words = plain_words(clause);
            let lead = words
                .iter()
                .take_while(|word| list("address.lead_ins").has(word) || list("address.greetings").has(word))
                .count();
            let greeted = words[..lead].iter().any(|word| list("address.greetings").has(word));
            let mut called = self.names_opening(&words[lead..], greeted);
            let last_cue = words
                .iter()
                .rposition(|word| list("address.closers").has(word))
                .filter(|_| called.is_empty());
            called.extend(last_cue.iter().flat_map(|at| self.names_opening(&words[at + 1..], false)));
            // "Omar." alone answers a question; "Music, of course" is a subject, and so is a name that was asked about.
            let subject = |name: &String| lone || is_common(name) || topic.contains(name);
            names.extend(
                called.into_iter().filter(|name| if greeted { !is_common(name) } else { !subject(name) }),
            );
        }
        let host = plain_words(host).concat();
        names.retain(|name| plain_words(name).concat() != host);
        names.into_iter().map(|name| Vocative { lines: self.lines_by(&name), name }).collect()
    }

    /// Whether the host says "I am Nina," when Nina is a viewer. A viewer called Sorry does not block "I am sorry".
    pub fn is_taken_by_the_host(&self, sentence: &str, host: &str) -> bool {
        let introduction =
            pattern!(format!(r"{} (?<name>\p{{Lu}}\w+)(?:[,.!]|$)", list("address.introduces").any()));
        introduction.captures(sentence).is_some_and(|found| {
            plain_words(&found["name"]) != plain_words(host)
                && found["name"].len() > 2
                && !self.lines_by(&found["name"]).is_empty()
        })
    }

    /// Whether the text after a comma could still turn out to be the name of someone not being answered.
    pub fn may_name_another(&self, tail: &str, answered: &[usize]) -> bool {
        let Some(word) = plain_words(tail).into_iter().next() else { return true };
        let growing = tail.chars().all(char::is_alphanumeric);
        let could_be = |form: &String| *form == word || (growing && form.starts_with(&word));
        if !self.name_forms().iter().any(could_be) {
            return tail.starts_with('@');
        }
        let addressed =
            |viewer: &&Viewer| self.lines_by(&viewer.login).iter().any(|line| answered.contains(line));
        let mut others = self.everyone().filter(|viewer| !addressed(viewer)).flat_map(forms);
        tail.starts_with('@') || others.any(|form| could_be(&form))
    }

    /// The name in "Thank you, Kevin," if nobody here is called that. It takes a greeting, since a bare "Paris," could
    /// be an answer.
    fn stranger_greeted(&self, sentence: &str, answered: &[usize], topic: &[String]) -> Option<String> {
        let greeted = pattern!(format!(
            r"(?:^|[\s¡]){},? (?<name>\p{{Lu}}\p{{Ll}}{{2,}})(?:[,.!]|$| {} )",
            list("address.welcomes").any(),
            list("address.for").any()
        ));
        if answered.is_empty() {
            return None;
        }
        let name = plain_words(&greeted.captures(sentence)?["name"]).concat();
        // A nickname or a slip of the pen still means someone who is here.
        let resembles = |form: &String| {
            form.contains(&name) || name.contains(form) || strsim::jaro_winkler(form, &name) > 0.8
        };
        let is_stranger = !self.name_forms().iter().any(resembles)
            && self.everyone().all(|viewer| viewer.name.is_ascii() && viewer.say_as.is_none());
        (is_stranger
            && !is_common(&name)
            && !name.ends_with('s')
            && !topic.contains(&name)
            && !list("address.not_names").has(&name))
        .then_some(name)
    }

    /// The names that make up `words`, as in "Nina and Omar". After a greeting, more may follow the name.
    fn names_opening(&self, words: &[String], greeted: bool) -> Vec<String> {
        let known = self.name_forms();
        let mut names = Vec::new();
        let mut rest = words;
        while let Some(length) = (1..=rest.len().min(5)).rev().find(|&n| known.contains(&rest[..n].concat()))
        {
            names.push(rest[..length].concat());
            rest = &rest[length..];
            if rest.len() > 1 && list("and").has(&rest[0]) {
                rest = &rest[1..];
            }
        }
        if rest.is_empty() || (greeted && rest[0] != "s") { names } else { Vec::new() }
    }
}

/// The ways a host may call a viewer, in lower case and run together: in full, as spoken, or by one word.
fn forms(viewer: &Viewer) -> Vec<String> {
    let mut forms = Vec::new();
    for name in [&viewer.name, viewer.handle()] {
        let words = plain_words(&spoken::name_words(name).join(" "));
        forms.extend([plain_words(name).concat(), words.concat()]);
        forms.extend(words.into_iter().filter(|word| word.len() >= 3));
    }
    forms.retain(|form| !form.is_empty());
    forms
}
