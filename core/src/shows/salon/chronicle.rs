//! Writes the record of a salon, in Markdown.

use serde_json::json;

use super::influence::speaker_name;
use crate::domain::salon::Salon;
use crate::domain::text::{markdown, word};
use crate::shows::context::ShowContext;

pub fn write(show: &ShowContext, salon: &Salon) -> String {
    let label = |name: &str| show.text(&format!("ui-{name}"), json!({}));
    let names: Vec<String> = salon.guests.iter().map(|guest| markdown(&guest.name)).collect();
    let mut parts = vec![
        format!("# {}", markdown(&salon.question)),
        format!("*{}*", label("simulated")),
        format!("## {}", label("synthesis")),
        markdown(&salon.synthesis),
        format!("## {}", label("guests")),
    ];
    for (guest, name) in salon.guests.iter().zip(&names) {
        let grounding = &guest.grounding;
        parts.extend([
            format!("### {name}"),
            markdown(&guest.persona),
            format!(
                "- {}: {}\n- {}: {}",
                label("at-first"),
                markdown(&guest.first_view),
                label("at-last"),
                markdown(&guest.view)
            ),
        ]);
        parts.push(if grounding.title.is_empty() {
            label("ungrounded")
        } else {
            format!(
                "{}: {}, {}",
                label(if grounding.quotes.is_empty() { "grounded" } else { "quotations" }),
                markdown(&grounding.title),
                grounding.site
            )
        });
        parts.extend(
            grounding
                .quotes
                .iter()
                .map(|quote| format!("> {}\n>\n> — {}", markdown(&quote.text), markdown(&quote.source))),
        );
    }
    parts.push(format!("## {}", label("chronicle")));
    for (number, said) in (1..).zip(&salon.lines) {
        let to =
            said.to.map(|to| format!(" {} {}", label(&word(&said.manner)), names[to])).unwrap_or_default();
        let text = if said.from_chat.is_some() || said.text.is_empty() {
            format!("*{}*", label("withheld"))
        } else {
            markdown(&said.text)
        };
        let stock = if said.stock { format!(" *({})*", label("stock")) } else { String::new() };
        parts.push(format!("**{}**{to}: {text}{stock}", markdown(&speaker_name(show, salon, said))));
        for reflection in salon.reflections.iter().filter(|reflection| reflection.after == number) {
            let mind = |(at, view): (usize, &String)| {
                let others =
                    reflection.regard[at].iter().zip(&names).filter(|(regard, _)| !regard.reason.is_empty());
                format!(
                    "> - **{}**: {}{}",
                    names[at],
                    markdown(view),
                    others
                        .map(|(regard, name)| format!(
                            "\n>   - {name}, {:+.2}: {}",
                            regard.valence,
                            markdown(&regard.reason)
                        ))
                        .collect::<String>()
                )
            };
            parts.push(format!(
                "> **{}**\n>\n{}",
                label("reflection"),
                reflection.views.iter().enumerate().map(mind).collect::<Vec<_>>().join("\n")
            ));
        }
    }
    parts.join("\n\n") + "\n"
}
