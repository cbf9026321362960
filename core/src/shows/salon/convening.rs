//! Turns a list of names into guests, each with sources, a persona, a view, a voice, a portrait and memories.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::Invitation;
use crate::domain::salon::{Grounding, Guest, GuestMemory, PortraitSubject, Regard, Salon};
use crate::domain::text::plain_words;
use crate::domain::{Language, Reference, Timbre, job};
use crate::script::listed;
use crate::shows::context::ShowContext;

const QUOTES: usize = 4;
const KEPT_MEMORIES: usize = 4;
const FEMININE: &str = "she her woman queen aunt mother grandmother lady mrs ms actress elle femme reine tante mere une ella mujer reina tia madre una";
const MASCULINE: &str =
    "he his him man king uncle father grandfather mr homme roi oncle pere hombre rey tio padre";
/// Pitch shifts for masculine, then feminine guests, in order of arrival. They tell apart guests who share a voice.
const PITCHES: [[i8; 5]; 2] = [[-9, 10, -19, 20, 3], [6, -5, 16, -14, 25]];

pub async fn convene(show: &ShowContext, salon: &mut Salon, invited: Vec<(String, String)>) {
    let usual = || {
        Invitation::read(&format!("?x|{}", show.text("guests", json!({}))))
            .map(|usual| usual.guests)
            .unwrap_or_default()
    };
    let invited = if invited.is_empty() { usual() } else { invited };
    let earlier = show.start(job::LoadSalons {});
    let question = &salon.question;
    let guests = join_all(
        invited
            .iter()
            .enumerate()
            .map(|(at, (name, description))| create_guest(show, question, at, name, description)),
    )
    .await;
    let earlier: Vec<Salon> = earlier.result().await.unwrap_or_default();
    // How many masculine and feminine voices have been given out.
    let mut voices = [0, 0];
    for (mut guest, subject) in guests {
        let kind = usize::from(subject.feminine);
        guest.timbre = Timbre {
            voice: voice(salon.language, subject.feminine, voices[kind]),
            pitch: PITCHES[kind][voices[kind] % 5],
            pace: if subject.old { -8 } else { [0, 6, -3, 3, -5][salon.guests.len() % 5] },
        };
        voices[kind] += 1;
        guest.regard = vec![Regard::default(); invited.len()];
        for earlier in earlier.iter().rev() {
            remember(show, &mut guest, earlier, &invited);
        }
        guest.memories.drain(..guest.memories.len().saturating_sub(2 * KEPT_MEMORIES));
        salon.guests.push(guest);
    }
}

fn voice(language: Language, feminine: bool, earlier: usize) -> Option<String> {
    let voices = if feminine { language.feminine_voices } else { language.masculine_voices };
    voices.iter().cycle().nth(earlier).map(|name| (*name).to_owned())
}

/// Researches one guest, and has the model write their persona. The `PortraitSubject` describes them for the portrait.
async fn create_guest(
    show: &ShowContext,
    question: &str,
    at: usize,
    name: &str,
    description: &str,
) -> (Guest, PortraitSubject) {
    // Someone whom the user describes is not the famous person of the same name.
    let quoted: Option<Grounding> = if description.is_empty() {
        show.run(job::FindQuotations { name: name.to_owned() }).await.flatten()
    } else {
        None
    };
    let page = quoted.as_ref().map(|found| found.title.clone());
    let mut grounding = match quoted {
        Some(found) => found,
        None => search(show, if description.is_empty() { name } else { description }).await,
    };
    grounding
        .quotes
        .retain(|quote| !show.speech_rules.blocklist.blocks(&format!("{} {}", quote.text, quote.source)));
    grounding.quotes.sort_by_key(|quote| {
        std::cmp::Reverse((1000.0 * super::influence::relevance(question, &quote.text)) as u32)
    });
    grounding.quotes.truncate(QUOTES);

    let values = json!({ "name": name, "description": description, "question": question, "about": grounding.about, "quotes": grounding.quotes, "seat": at });
    let written = if show.small_model {
        write_persona_in_steps(show, &values).await
    } else {
        super::write_json(show, "persona-prompt", values.clone()).await
    };
    let field = |name: &str, stock: &str| {
        super::clean(show, written[name].as_str().unwrap_or_default())
            .unwrap_or_else(|| show.text(stock, values.clone()))
    };
    let count = |list: &str| {
        plain_words(&format!("{name} {description} {}", if page.is_some() { &grounding.about } else { "" }))
            .iter()
            .filter(|word| listed(list, word))
            .count()
    };
    let feminine = written["voice"]
        .as_str()
        .map_or(count(FEMININE) > count(MASCULINE), |voice| voice.to_lowercase().starts_with('f'));
    let persona = field("persona", "stock-persona");
    let mut view = field("stance", "stock-view");
    if !show.may_show(&view).await {
        view = show.text("stock-view", values.clone());
    }
    let subject = PortraitSubject {
        name: name.to_owned(),
        description: persona.clone(),
        page,
        feminine,
        old: written["age"] == "old",
    };
    let portrait = show.run(job::MakePortrait { subject: subject.clone() }).await.unwrap_or_default();
    (
        Guest {
            name: name.to_owned(),
            description: description.to_owned(),
            persona,
            first_view: view.clone(),
            thought: view.clone(),
            view,
            grounding,
            portrait,
            ..Guest::default()
        },
        subject,
    )
}

/// Builds the same fields as the persona's JSON, for a model that can answer only one plain question at a time.
async fn write_persona_in_steps(show: &ShowContext, values: &Value) -> Value {
    let persona = super::write(show, "small-persona-prompt", values.clone()).await.unwrap_or_default();
    let mut values = values.clone();
    values["persona"] = persona.as_str().into();
    let stance = super::write(show, "small-stance-prompt", values).await;
    let count = |list| plain_words(&persona).iter().filter(|word| listed(list, word)).count();
    let voice = (count(FEMININE) != count(MASCULINE))
        .then(|| if count(FEMININE) > count(MASCULINE) { "female" } else { "male" });
    json!({ "persona": persona, "stance": stance, "voice": voice })
}

async fn search(show: &ShowContext, subject: &str) -> Grounding {
    let found: Vec<Reference> =
        show.start(job::Research { subject: subject.to_owned() }).quietly().await.unwrap_or_default();
    found.into_iter().next().map_or_else(Grounding::default, |found| Grounding {
        about: ShowContext::sentences(&found.text, 500),
        title: found.title,
        site: found.site,
        quotes: Vec::new(),
    })
}

/// Gives a guest their memories of an earlier salon: what they concluded, the lines that mattered most to them, and
/// half of what they felt for whoever is here again.
fn remember(show: &ShowContext, guest: &mut Guest, earlier: &Salon, invited: &[(String, String)]) {
    let same = |a: &str, b: &str| plain_words(a) == plain_words(b);
    let Some(old) =
        earlier.guests.iter().find(|old| same(&old.name, &guest.name) && !earlier.lines.is_empty())
    else {
        return;
    };
    let mut important: Vec<&GuestMemory> = old
        .memories
        .iter()
        .filter(|memory| {
            memory.line.and_then(|line| earlier.lines.get(line)).is_some_and(|said| !said.text.is_empty())
        })
        .collect();
    important.sort_by_key(|memory| std::cmp::Reverse(memory.importance));
    let lines = important.into_iter().take(KEPT_MEMORIES - 1).map(|memory| GuestMemory {
        line: None,
        text: super::influence::told(show, earlier, memory),
        feeling: String::new(),
        importance: memory.importance.saturating_sub(1),
    });
    guest.memories.extend(lines);
    let text = show.text(
        "earlier-prompt",
        json!({ "date": earlier.date, "question": earlier.question, "view": old.view }),
    );
    guest.memories.push(GuestMemory { line: None, text, feeling: String::new(), importance: 9 });
    for (regard, (name, _)) in guest.regard.iter_mut().zip(invited) {
        if let Some(known) =
            earlier.guests.iter().position(|other| same(&other.name, name)).and_then(|at| old.regard.get(at))
        {
            *regard = Regard { valence: known.valence / 2.0, reason: known.reason.clone() };
        }
    }
}
