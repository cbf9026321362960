//! Writes the record of a salon, in Markdown.

use serde_json::json;

use super::influence::speaker_name;
use crate::domain::salon::{Guest, Lesson, Reflection, Said, Salon};
use crate::domain::text::{markdown, word};
use crate::shows::context::ShowContext;

struct Chronicle<'a> {
    show: &'a ShowContext,
    salon: &'a Salon,
    paragraphs: Vec<String>,
}

pub fn write(show: &ShowContext, salon: &Salon) -> String {
    let mut chronicle =
        Chronicle { show, salon, paragraphs: vec![format!("# {}", markdown(&salon.question))] };
    chronicle.add_opening();
    chronicle.add_heading("guests");
    salon.guests.iter().for_each(|guest| chronicle.add_guest(guest));
    chronicle.add_heading("chronicle");
    for (number, said) in (1..).zip(&salon.lines) {
        chronicle.add_line(said);
        for reflection in salon.reflections.iter().filter(|reflection| reflection.after == number) {
            chronicle.add_reflection(reflection);
        }
    }
    if let Some(lesson) = &salon.lesson {
        chronicle.add_lesson(lesson);
    }
    chronicle.paragraphs.join("\n\n") + "\n"
}

impl Chronicle<'_> {
    fn label(&self, name: &str) -> String {
        self.show.text(&format!("ui-{name}"), json!({}))
    }

    /// The text, followed by a label in brackets if that applies.
    fn marked(&self, text: &str, label: &str, applies: bool) -> String {
        markdown(text) + &if applies { format!(" *({})*", self.label(label)) } else { String::new() }
    }

    fn name(&self, guest: usize) -> String {
        markdown(&self.salon.guests[guest].name)
    }

    fn add_heading(&mut self, name: &str) {
        self.paragraphs.push(format!("## {}", self.label(name)));
    }

    fn add_opening(&mut self) {
        let salon = self.salon;
        self.paragraphs.push(format!("*{}*", self.label("simulated")));
        if let Some(lesson) = &salon.lesson {
            self.paragraphs.push(format!(
                "*{}*",
                format!("{} {}", self.label("teaching"), markdown(&lesson.notice)).trim()
            ));
            self.paragraphs.extend(Some(markdown(&lesson.case)).filter(|case| !case.is_empty()));
        }
        if !salon.finished {
            self.paragraphs.push(format!("**{}**", self.label("cut-short")));
        }
        self.add_heading("synthesis");
        self.paragraphs.push(self.marked(&salon.synthesis, "stock-text", salon.stock_synthesis));
    }

    fn add_guest(&mut self, guest: &Guest) {
        let grounding = &guest.grounding;
        let view = |label, view: &String| {
            let is_stock = guest.stock_view && *view == guest.first_view;
            format!("- {}: {}", self.label(label), self.marked(view, "stock-text", is_stock))
        };
        let source = format!("{}, {}", markdown(&grounding.title), grounding.site);
        let origin = match (grounding.title.is_empty(), grounding.quotes.is_empty()) {
            _ if self.salon.lesson.is_some() => None,
            _ if grounding.is_unchecked => Some(self.label("unreachable")),
            (true, _) => Some(self.label("ungrounded")),
            (false, true) => Some(format!("{}: {source}", self.label("grounded"))),
            (false, false) => Some(format!("{}: {source}", self.label("quotations"))),
        };
        let heading = format!("### {}", self.marked(&guest.name, "synthetic", guest.has_cloned_voice));
        let views = [view("at-first", &guest.first_view), view("at-last", &guest.view)].join("\n");
        self.paragraphs.extend([heading, markdown(&guest.persona), views].into_iter().chain(origin));
        let quotes = grounding.quotes.iter();
        self.paragraphs.extend(
            quotes.map(|quote| format!("> {}\n>\n> — {}", markdown(&quote.text), markdown(&quote.source))),
        );
    }

    fn add_line(&mut self, said: &Said) {
        let to = said
            .to
            .map(|to| format!(" {} {}", self.label(&word(&said.manner)), self.name(to)))
            .unwrap_or_default();
        let text = if said.from_chat.is_some() || said.text.is_empty() {
            format!("*{}*", self.label("withheld"))
        } else {
            self.marked(&said.text, "stock", said.stock)
        };
        let links: String = said.citations.iter().map(|at| format!(" [§{0}](#{0})", at + 1)).collect();
        self.paragraphs
            .push(format!("**{}**{to}: {text}{links}", markdown(&speaker_name(self.show, self.salon, said))));
    }

    fn add_reflection(&mut self, reflection: &Reflection) {
        let mut text = format!("> **{}**\n>", self.label("reflection"));
        for (at, (view, regard)) in reflection.views.iter().zip(&reflection.regard).enumerate() {
            text += &format!("\n> - **{}**: {}", self.name(at), markdown(view));
            for (of, regard) in regard.iter().enumerate().filter(|(_, regard)| !regard.reason.is_empty()) {
                text += &format!(
                    "\n>   - {}, {:+.2}: {}",
                    self.name(of),
                    regard.valence,
                    markdown(&regard.reason)
                );
            }
        }
        self.paragraphs.push(text);
    }

    /// Each cited passage has its number as a heading, which is what the lines link to.
    fn add_lesson(&mut self, lesson: &Lesson) {
        self.add_heading("discuss");
        let questions = lesson.discussion.iter().map(|question| format!("- {}", markdown(question)));
        self.paragraphs.push(Vec::from_iter(questions).join("\n"));
        self.add_heading("readings");
        for (at, passage) in lesson.passages.iter().enumerate() {
            if self.salon.lines.iter().any(|said| said.citations.contains(&at)) {
                self.paragraphs.push(format!(
                    "### §{}\n\n> {}\n>\n> — {}",
                    at + 1,
                    markdown(&passage.text),
                    markdown(&passage.reading)
                ));
            }
        }
    }
}
