//! The salon: three to five simulated guests debate a question, and change their minds as they do.

mod chronicle;
mod convening;
mod influence;
mod invitation;
mod reflection;
mod talk;
mod visitors;

use std::cell::{Cell, RefCell};
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use futures_util::future::{join, select};
use serde_json::{Value, json};

pub use self::invitation::Invitation;
use self::talk::Draft;
use self::visitors::Visitors;
use super::context::ShowContext;
use crate::domain::salon::{Said, Salon, Visit};
use crate::domain::{Speaker, job};
use crate::script::{read_reply, without_markup};

/// A line starts no sooner than this after the previous one ends.
const AFTER_THE_LAST_ENDS: Duration = Duration::from_secs(1);
/// Nor sooner than this after the previous one began: six seconds, plus one mixer block, by which a start can be late.
const AFTER_THE_LAST_BEGAN: Duration = Duration::from_millis(6020);
const MAX_CHARS: usize = 340;

pub async fn run(show: ShowContext) {
    show.panel().note = show.text("ui-simulated", json!({}));
    let Some(salon) = open(&show).await else { return };
    let voices = show.start(job::LoadVoices {
        names: salon.guests.iter().filter_map(|guest| guest.timbre.voice.clone()).collect(),
        language: salon.language,
    });
    save(&show, &salon);
    let values = json!({ "question": salon.question, "names": salon.guests.iter().map(|guest| &guest.name).collect::<Vec<_>>() });
    let salon = Rc::new(RefCell::new(salon));
    let visitors = show.listen(Visitors {
        salon: salon.clone(),
        speech_rules: show.speech_rules.clone(),
        waiting: Default::default(),
    });
    if show.rules.salon_is_hosted {
        show.panel().note = show.text("how", json!({}));
        show.say("intro", values).await;
    }
    voices.result().await;

    let over = Cell::new(false);
    let wanted = Cell::new(true);
    let candle = Cell::new(false);
    let handle_visits = async {
        loop {
            match show.remark().await {
                Visit::Ask { guest, text } => {
                    visitors.borrow_mut().ask(Said { to: Some(guest), text, ..Said::default() })
                }
                Visit::Candle {} => candle.set(true),
                Visit::End {} => wanted.set(false),
                Visit::State {} | Visit::Export {} => {}
            }
        }
    };
    let tend_candle = async {
        loop {
            show.until(|| candle.get()).await;
            reflection::light_candle(&show, &salon).await;
            candle.set(false);
        }
    };
    let debate = async {
        let finished = debate(&show, &salon, &visitors, &wanted).await;
        salon.borrow_mut().finished = finished;
        over.set(true);
    };
    let is_over = || over.get();
    let background = join(join(handle_visits, tend_candle), reflection::whisper_now_and_then(&show, &salon));
    let evening = join(debate, reflection::reflect_in_time(&show, &salon, &is_over));
    select(pin!(background), pin!(evening)).await;
    let salon = salon.borrow().clone();
    close(&show, salon).await;
}

async fn open(show: &ShowContext) -> Option<Salon> {
    if show.topic == Invitation::RESUME {
        let cut_short = show.run(job::LoadSalons {}).await?.into_iter().find(|salon| !salon.finished);
        show.panel().text = cut_short.as_ref()?.question.clone();
        return cut_short.map(|salon| Salon {
            speaking: None,
            whispers: Vec::new(),
            synthesis: String::new(),
            ..salon
        });
    }
    let topic = Some(show.topic.clone())
        .filter(|topic| !topic.is_empty())
        .unwrap_or_else(|| show.text("question", json!({})));
    let Invitation { question, guests } =
        Invitation::read(&topic).inspect_err(|why| show.report_fault(why)).ok()?;
    show.panel().text = question.clone();
    let mut salon = Salon {
        format: Salon::FORMAT,
        id: format!("{:08x}", show.seed as u32),
        question,
        language: show.speech_rules.language,
        ..Salon::default()
    };
    save(show, &salon);
    convening::convene(show, &mut salon, guests).await;
    Some(salon).filter(|salon| salon.guests.len() > 1)
}

/// Returns false if the debate was cut short, which happens when the model gives nothing for two whole rounds.
async fn debate(
    show: &ShowContext,
    salon: &RefCell<Salon>,
    visitors: &RefCell<Visitors>,
    wanted: &Cell<bool>,
) -> bool {
    let mut draft = None;
    let mut not_before = Duration::ZERO;
    let mut turns = 0;
    let mut failures = 0;
    while turns < show.rules.salon_turns && wanted.get() {
        let due = visitors.borrow().due();
        let question = due.and_then(|at| visitors.borrow_mut().waiting.remove(at));
        if let Some(question) = question.filter(|question| question.to < Some(salon.borrow().guests.len())) {
            draft = None;
            put_question(show, salon, question, not_before).await;
        }
        let started = draft.take().unwrap_or_else(|| Draft::start(show, &salon.borrow()));
        let mut said = started.finish(show, salon).await;
        turns += 1;
        failures = if said.stock { failures + 1 } else { 0 };
        if failures > 2 * salon.borrow().guests.len() {
            show.report_fault(
                "the model gives nothing usable, so the salon is cut short; mend that, then resume it",
            );
            return false;
        }
        // The next line is written while this one is heard.
        let mut ahead = salon.borrow().clone();
        influence::hear(show, &mut ahead, said.clone());
        draft = (turns < show.rules.salon_turns).then(|| Draft::start(show, &ahead));
        let guest = &ahead.guests[said.speaker.unwrap_or_default()];
        let speaker =
            Speaker { name: guest.name.clone(), timbre: guest.timbre.clone(), language: ahead.language };
        salon.borrow_mut().speaking = Some(said.clone());
        save(show, &salon.borrow());
        let heard = show.speak(without_markup(&said.text), Some(speaker), true, not_before).await;
        // The pieces that were heard come back joined by spaces, which Chinese does not have, so ignore spaces.
        if heard.replace(' ', "") != said.text.replace(' ', "") {
            said.text = heard;
        }
        not_before = (show.now() + AFTER_THE_LAST_ENDS).max(show.last_began() + AFTER_THE_LAST_BEGAN);
        let mut salon = salon.borrow_mut();
        if salon.speaking.take().is_some_and(|speaking| !speaking.text.is_empty()) && !said.text.is_empty() {
            influence::hear(show, &mut salon, said);
        } else {
            draft = None;
        }
        save(show, &salon);
    }
    true
}

/// Puts a visitor's question to the guests. The host reads it out if it came from chat, but not from the salon's page.
async fn put_question(show: &ShowContext, salon: &RefCell<Salon>, question: Said, not_before: Duration) {
    salon.borrow_mut().speaking = Some(question.clone());
    let aloud = question.from_chat.is_some() && show.rules.salon_is_hosted;
    let heard = !aloud
        || !show
            .speak(show.text("visitor", json!({ "text": question.text })), None, true, not_before)
            .await
            .is_empty();
    let mut salon = salon.borrow_mut();
    if salon.speaking.take().is_some_and(|question| heard && !question.text.is_empty()) {
        influence::hear(show, &mut salon, question);
    }
}

async fn close(show: &ShowContext, mut salon: Salon) {
    let guests: Vec<_> = salon
        .guests
        .iter()
        .map(|guest| json!({ "name": guest.name, "first": guest.first_view, "last": guest.view }))
        .collect();
    let values = json!({ "question": salon.question, "guests": guests });
    let written: Option<String> =
        show.start(job::Write { prompt: prompt(show, "synthesis-prompt", values.clone()) }).quietly().await;
    let written = written
        .map(|text| ShowContext::sentences(&read_reply(&text).2, 4 * MAX_CHARS))
        .filter(|text| is_usable(show, text));
    salon.synthesis = written.unwrap_or_else(|| show.text("stock-synthesis", values));
    salon.whispers.clear();
    show.run(job::SaveSalon {
        chronicle: Some(chronicle::write(show, &salon)),
        salon: Box::new(without_chat_text(&salon)),
    })
    .await;
    if show.rules.salon_is_hosted {
        show.relay(
            "outro",
            json!({ "synthesis": ShowContext::sentences(&salon.synthesis, MAX_CHARS), "finished": salon.finished }),
        )
        .await;
    }
}

/// A copy that is fit to store: the text of chat's questions, and of the answers to them, is erased.
fn without_chat_text(salon: &Salon) -> Salon {
    let mut kept = salon.clone();
    for said in kept.lines.iter_mut().chain(&mut kept.speaking) {
        if said.from_chat.is_some() {
            said.text.clear();
        }
    }
    kept
}

/// Saves the salon, so that the web pages can show it and it can be resumed.
fn save(show: &ShowContext, salon: &Salon) {
    show.start_unattended(job::SaveSalon { salon: Box::new(without_chat_text(salon)), chronicle: None });
}

fn prompt(show: &ShowContext, section: &str, mut values: Value) -> String {
    values["language"] = show.text("language", json!({})).into();
    show.text(section, values)
}

fn is_usable(show: &ShowContext, text: &str) -> bool {
    text.chars().filter(|c| c.is_alphabetic()).count() > 2
        && !text.starts_with(['{', '[', '`'])
        && !show.speech_rules.blocklist.blocks(text)
}

/// The first sentence or two of a model's text, or `None` if they cannot be shown.
fn clean(show: &ShowContext, text: &str) -> Option<String> {
    // A Chinese character says about as much as three letters.
    let max_chars = if text.len() > 2 * text.chars().count() { MAX_CHARS / 3 } else { MAX_CHARS };
    Some(ShowContext::sentences(text, max_chars)).filter(|text| is_usable(show, text))
}

/// The model's JSON object for a section's prompt, or null. A weak model copies the prompt's own description of a
/// field into that field, so such fields are left out.
async fn write_json(show: &ShowContext, section: &str, values: Value) -> Value {
    let prompt = prompt(show, section, values);
    let job = show.start(job::WriteJson { prompt: prompt.clone() });
    let mut object: Value = job.quietly().await.unwrap_or_default();
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|name, value| !prompt.contains(&format!("\"{name}\": {value}")));
    }
    object
}

async fn write(show: &ShowContext, section: &str, values: Value) -> Option<String> {
    let text: String = show.start(job::Write { prompt: prompt(show, section, values) }).quietly().await?;
    clean(show, &crate::script::own_words("", &text))
}
