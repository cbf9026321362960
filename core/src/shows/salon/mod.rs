//! The salon: three to five simulated guests debate a question, and change their minds as they do.

mod chronicle;
mod citations;
mod closing;
mod convening;
mod debate;
pub(super) mod gender;
mod influence;
mod quotations;
mod reflection;
mod talk;
mod visitors;
mod writing;

use std::cell::{Cell, RefCell};
use std::pin::pin;
use std::rc::Rc;

use futures_util::future::{join, join4, select};
use serde_json::json;

use self::visitors::Visitors;
use super::context::ShowContext;
use crate::domain::job;
use crate::domain::salon::{Invitation, Invited, Move, Opening, Phase, Said, Salon, Visit};

pub async fn run(show: ShowContext) {
    show.panel().note = show.text("ui-simulated", json!({}));
    let Some(salon) = open(&show).await else { return };
    let voices = convening::load_voices(&show, &salon.guests);
    save(&show, &salon);
    let values = json!({ "question": salon.question, "names": salon.guests.iter().map(|guest| &guest.name).collect::<Vec<_>>() });
    let salon = Rc::new(RefCell::new(salon));
    let visitors = show.listen(Visitors::new(&show, salon.clone()));
    if show.rules.salon_is_hosted {
        show.panel().note = show.text("how", json!({}));
        show.say("intro", values).await;
    }
    voices.result().await;

    let (candle, newcomer) = (Cell::new(false), RefCell::new(None));
    let handle_visits = async {
        loop {
            let visit = show.remark().await;
            take_visit(visit, &mut salon.borrow_mut(), &candle, &newcomer);
            save(&show, &salon.borrow());
        }
    };
    let tend_candle = async {
        loop {
            show.until(|| candle.get()).await;
            reflection::light_candle(&show, &salon).await;
            candle.set(false);
        }
    };
    let welcome = async {
        loop {
            show.until(|| newcomer.borrow().is_some()).await;
            if let Some(guest) = newcomer.take() {
                convening::welcome(&show, &salon, guest).await;
            }
        }
    };
    let ran_its_course = Cell::new(None);
    let debate = async { ran_its_course.set(Some(debate::hold(&show, &salon, &visitors).await)) };
    let is_over = || ran_its_course.get().is_some();
    // The visits are polled first, so that the debate never ends ahead of a question that has been accepted.
    let background =
        join4(handle_visits, tend_candle, welcome, reflection::whisper_now_and_then(&show, &salon));
    let evening = join(debate, reflection::reflect_in_time(&show, &salon, &is_over));
    select(pin!(background), pin!(evening)).await;
    let salon = salon.borrow().clone();
    closing::close(&show, salon, ran_its_course.get() == Some(true)).await;
}

async fn open(show: &ShowContext) -> Option<Salon> {
    let new =
        |topic: &str| Invitation::read(topic).inspect_err(|why| show.report_fault(why)).ok().map(Box::new);
    let opening = match show.topic.as_str() {
        Invitation::PREPARED => show.run(job::TakeOpening {}).await??,
        Invitation::RESUME => {
            let stored = show.run(job::LoadSalons {}).await?;
            Opening::Resume(Box::new(stored.into_iter().find(|salon| !salon.is_whole())?))
        }
        "" => Opening::New(new(&show.text("question", json!({})))?),
        topic => Opening::New(new(topic)?),
    };
    let Invitation { question, guests, lesson } = match opening {
        Opening::New(invitation) => *invitation,
        Opening::Resume(salon) => {
            show.panel().text = salon.question.clone();
            return Some(resumed(*salon));
        }
    };
    show.panel().text = question.clone();
    let mut salon = Salon {
        format: Salon::FORMAT,
        id: format!("{:08x}", show.seed as u32),
        question,
        language: show.speech_rules.language,
        lesson,
        ..Salon::default()
    };
    save(show, &salon);
    convening::convene(show, &mut salon, guests).await;
    Some(salon).filter(|salon| salon.guests.len() > 1)
}

/// One that was stopped while it closed only closes.
fn resumed(salon: Salon) -> Salon {
    Salon {
        format: Salon::FORMAT,
        phase: if salon.finished || salon.phase == Phase::Closing { Phase::Closing } else { Phase::Debate },
        finished: false,
        speaking: None,
        arriving: None,
        whispers: Vec::new(),
        synthesis: String::new(),
        ..salon
    }
}

fn take_visit(visit: Visit, salon: &mut Salon, candle: &Cell<bool>, newcomer: &RefCell<Option<Invited>>) {
    match visit {
        Visit::Ask { guest, text } => {
            salon.waiting.push(Said { to: Some(guest), text, manner: Move::Ask, ..Said::default() })
        }
        Visit::Candle => candle.set(true),
        Visit::Invite(guest) => {
            salon.arriving = Some(guest.name.clone());
            newcomer.replace(Some(guest));
        }
        Visit::GoOn => debate::end_the_stop(salon),
        Visit::End => salon.phase = Phase::Closing,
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
