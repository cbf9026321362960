//! Three to five simulated minds debate a question, and change as they do.

mod chronicle;
mod convening;
mod invitation;
mod minds;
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
use crate::domain::{Job, Speaker};
use crate::script::read_reply;

const AFTER_THE_LAST_ENDS: Duration = Duration::from_secs(1);
/// Six seconds, and the mixer's block by which a start can be late.
const AFTER_THE_LAST_BEGAN: Duration = Duration::from_millis(6020);
const MAX_CHARS: usize = 340;

pub async fn run(show: ShowContext) {
    show.panel().note = show.text("ui-simulated", json!({}));
    let Some(salon) = open(&show).await else { return };
    let voices = show.start(Job::Voices(
        salon.guests.iter().filter_map(|guest| guest.timbre.voice.clone()).collect(),
        salon.language,
    ));
    keep(&show, &salon);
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
    voices.result::<Value>().await;

    let (over, wanted, candle) = (Cell::new(false), Cell::new(true), Cell::new(false));
    let attend = async {
        loop {
            match show.remark().await {
                Visit::Ask { guest, text } => {
                    visitors.borrow_mut().ask(Said { to: Some(guest), text, ..Said::default() })
                }
                Visit::Candle {} => candle.show(true),
                Visit::End {} => wanted.show(false),
                Visit::State {} | Visit::Export {} => {}
            }
        }
    };
    let tend_candle = async {
        loop {
            show.until(|| candle.get()).await;
            reflection::light_candle(&show, &salon).await;
            candle.show(false);
        }
    };
    let debate = async {
        let finished = debate(&show, &salon, &visitors, &wanted).await;
        salon.borrow_mut().finished = finished;
        over.show(true);
    };
    let is_over = || over.get();
    let beside = join(join(attend, tend_candle), reflection::whisper_now_and_then(&show, &salon));
    let evening = join(debate, reflection::reflect_in_time(&show, &salon, &is_over));
    select(pin!(beside), pin!(evening)).await;
    let salon = salon.borrow().clone();
    close(&show, salon).await;
}

async fn open(show: &ShowContext) -> Option<Salon> {
    if show.topic == Invitation::RESUME {
        let cut_short = show.run::<Vec<Salon>>(Job::Salons).await?.into_iter().find(|salon| !salon.finished);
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
        Invitation::read(&topic).inspect_err(|why| show.complain(why)).ok()?;
    show.panel().text = question.clone();
    let mut salon = Salon {
        format: Salon::FORMAT,
        id: format!("{:08x}", show.seed as u32),
        question,
        language: show.speech_rules.language,
        ..Salon::default()
    };
    keep(show, &salon);
    convening::convene(show, &mut salon, guests).await;
    Some(salon).filter(|salon| salon.guests.len() > 1)
}

/// Whether it came to its end. If the model gives nothing for two whole rounds, it is cut short.
async fn debate(
    show: &ShowContext,
    salon: &RefCell<Salon>,
    visitors: &RefCell<Visitors>,
    wanted: &Cell<bool>,
) -> bool {
    let (mut draft, mut not_before, mut turns, mut failures) = (None, Duration::ZERO, 0, 0);
    while turns < show.rules.salon_turns && wanted.get() {
        let due = visitors.borrow().due();
        let question = due.and_then(|at| visitors.borrow_mut().waiting.remove(at));
        if let Some(question) = question.filter(|question| question.to < Some(salon.borrow().guests.len())) {
            draft = None;
            put(show, salon, question, not_before).await;
        }
        let started = draft.take().unwrap_or_else(|| Draft::start(show, &salon.borrow()));
        let mut said = started.finish(show, salon).await;
        (turns, failures) = (turns + 1, if said.stock { failures + 1 } else { 0 });
        if failures > 2 * salon.borrow().guests.len() {
            show.complain(
                "the model gives nothing usable, so the salon is cut short; mend that, then resume it",
            );
            return false;
        }
        // The next line is written while this one is heard.
        let mut ahead = salon.borrow().clone();
        minds::hear(show, &mut ahead, said.clone());
        draft = (turns < show.rules.salon_turns).then(|| Draft::start(show, &ahead));
        let guest = &ahead.guests[said.speaker.unwrap_or_default()];
        let speaker =
            Speaker { name: guest.name.clone(), timbre: guest.timbre.clone(), language: ahead.language };
        salon.borrow_mut().speaking = Some(said.clone());
        keep(show, &salon.borrow());
        let heard = show.speak(said.text.clone(), Some(speaker), true, not_before).await;
        // Its pieces come back joined by spaces, which Chinese does not have.
        if heard.replace(' ', "") != said.text.replace(' ', "") {
            said.text = heard;
        }
        not_before = (show.now() + AFTER_THE_LAST_ENDS).max(show.last_began() + AFTER_THE_LAST_BEGAN);
        let mut salon = salon.borrow_mut();
        if salon.speaking.take().is_some_and(|speaking| !speaking.text.is_empty()) && !said.text.is_empty() {
            minds::hear(show, &mut salon, said);
        } else {
            draft = None;
        }
        keep(show, &salon);
    }
    true
}

/// The host reads out a question from chat. One from the page is simply heard by all.
async fn put(show: &ShowContext, salon: &RefCell<Salon>, question: Said, not_before: Duration) {
    salon.borrow_mut().speaking = Some(question.clone());
    let aloud = question.from_chat.is_some() && show.rules.salon_is_hosted;
    let heard = !aloud
        || !show
            .speak(show.text("visitor", json!({ "text": question.text })), None, true, not_before)
            .await
            .is_empty();
    let mut salon = salon.borrow_mut();
    if salon.speaking.take().is_some_and(|question| heard && !question.text.is_empty()) {
        minds::hear(show, &mut salon, question);
    }
}

async fn close(show: &ShowContext, mut salon: Salon) {
    let guests: Vec<_> = salon
        .guests
        .iter()
        .map(|guest| json!({ "name": guest.name, "first": guest.first_view, "last": guest.view }))
        .collect();
    let values = json!({ "question": salon.question, "guests": guests });
    let written: Option<String> = show
        .start(Job::Write {
            system: String::new(),
            prompt: prompt(show, "synthesis-prompt", values.clone()),
            json: false,
        })
        .quietly()
        .await;
    let written = written
        .map(|text| ShowContext::sentences(&read_reply(&text).2, 4 * MAX_CHARS))
        .filter(|text| is_usable(show, text));
    salon.synthesis = written.unwrap_or_else(|| show.text("stock-synthesis", values));
    salon.whispers.clear();
    show.run::<Value>(Job::Keep {
        chronicle: Some(chronicle::write(show, &salon)),
        salon: Box::new(for_keeping(&salon)),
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

fn for_keeping(salon: &Salon) -> Salon {
    let mut kept = salon.clone();
    kept.lines
        .iter_mut()
        .chain(&mut kept.speaking)
        .filter(|said| said.from_chat.is_some())
        .for_each(|said| said.text.clear());
    kept
}

/// For the pages, and so that it can be resumed.
fn keep(show: &ShowContext, salon: &Salon) {
    show.start(Job::Keep { salon: Box::new(for_keeping(salon)), chronicle: None });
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

/// A sentence or two of the model's, if they can be shown.
fn clean(show: &ShowContext, text: &str) -> Option<String> {
    // A Chinese character says about as much as three letters.
    Some(ShowContext::sentences(
        text,
        if text.len() > 2 * text.chars().count() { MAX_CHARS / 3 } else { MAX_CHARS },
    ))
    .filter(|text| is_usable(show, text))
}

/// The model's JSON object for a section's prompt, or null. A weak model copies the prompt's own description of a
/// field into that field, so such fields are left out.
async fn write_json(show: &ShowContext, section: &str, values: Value) -> Value {
    let prompt = prompt(show, section, values);
    let job = show.start(Job::Write { system: String::new(), prompt: prompt.clone(), json: true });
    let mut object: Value = job.quietly().await.unwrap_or_default();
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|name, value| !prompt.contains(&format!("\"{name}\": {value}")));
    }
    object
}

async fn write(show: &ShowContext, section: &str, values: Value) -> Option<String> {
    let text: String = show
        .start(Job::Write { system: String::new(), prompt: prompt(show, section, values), json: false })
        .quietly()
        .await?;
    clean(show, &crate::script::own_words("", &text))
}
