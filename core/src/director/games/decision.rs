//! Choosing one move: the model's pick, chat's vote, or a legal move at random when the model gives none.

use std::time::Duration;

use fastrand::Rng;

use super::GameEffect;
use super::game::Game;
use super::poll::{Poll, Vote};
use crate::director::state::ShowState;
use crate::domain::{Choices, Event, Force, GameAction, Moment, Move, Mover, Part, Priority};
use crate::prompt::MoveQuestion;
use crate::script::{Mentions, has_link};

/// After the game has refused this many moves, the model is no longer asked.
const MODEL_TRIES: usize = 3;
const MAX_TRIES: usize = 60;
/// A game that has refused every move may only be busy, so they are all tried again after this long.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(2);

pub(super) struct Decision {
    /// Empty when the game has not asked, and the host considers a move of its own.
    pub force: Force,
    pub since: Moment,
    pub poll: Option<Poll>,
    refused: Vec<Move>,
    tries: usize,
    step: Step,
    asked_at: Option<Moment>,
}

enum Step {
    Waiting {
        until: Moment,
    },
    Asking {
        serial: u64,
        until: Moment,
    },
    /// `None` if the host has no move to make.
    Picked(Option<Pick>),
}

#[derive(Clone)]
pub(super) struct Pick {
    pub chosen: Move,
    pub by: Mover,
    /// How chat's vote went, if anyone voted.
    pub vote: Option<Vote>,
}

pub(super) enum Outcome {
    Undecided,
    Decided(Pick),
    NoMove,
    NoActions,
}

impl Decision {
    pub fn new(force: Force, asked_at: Option<Moment>, not_before: Moment, now: Moment) -> Self {
        let step = Step::Waiting { until: not_before };
        Self { force, since: now, poll: None, refused: Vec::new(), tries: 0, step, asked_at }
    }

    pub fn is_forced(&self) -> bool {
        !self.force.action_names.is_empty()
    }

    pub fn has_begun(&self) -> bool {
        !matches!(self.step, Step::Waiting { .. })
    }

    /// When the model was last asked, for this force or for one that it replaced.
    pub fn asked_at(&self) -> Option<Moment> {
        self.asked_at
    }

    pub fn offers(&self, action: &GameAction) -> bool {
        !self.is_forced() || self.force.action_names.contains(&action.name)
    }

    pub fn start_again(&mut self, at: Moment) {
        (self.step, self.poll) = (Step::Waiting { until: at }, None);
    }

    pub fn refuse(&mut self, refused: Move, now: Moment) {
        self.refused.push(refused);
        self.tries += 1;
        self.start_again(now);
    }

    pub fn timer(&self) -> Moment {
        match &self.step {
            Step::Waiting { until } | Step::Asking { until, .. } => *until,
            Step::Picked(_) => self.poll.as_ref().map_or(Moment::START, |poll| poll.closes),
        }
    }

    /// To be called when the timer has run out.
    pub fn advance(
        &mut self,
        game: &Game,
        may_poll: bool,
        random: &mut Rng,
        state: &mut ShowState,
    ) -> Outcome {
        let choices = self.choices(&game.actions);
        if choices.actions.is_empty() {
            return Outcome::NoActions;
        }
        match &mut self.step {
            Step::Waiting { .. } => self.begin(game, &choices, may_poll, random, state),
            Step::Asking { .. } => {
                state.tell_game(GameEffect::CancelAsk(game.id));
                self.draw("it took longer than games.think_s", &choices, random, state);
            }
            Step::Picked(pick) => {
                let Some(own) = pick.take() else { return Outcome::NoMove };
                return Outcome::Decided(match self.poll.take() {
                    Some(poll) => poll.settle(own, state),
                    None => own,
                });
            }
        }
        Outcome::Undecided
    }

    pub fn on_reply(
        &mut self,
        serial: u64,
        reply: Result<String, String>,
        actions: &[GameAction],
        random: &mut Rng,
        state: &mut ShowState,
    ) {
        if !matches!(self.step, Step::Asking { serial: expected, .. } if expected == serial) {
            return;
        }
        let choices = self.choices(actions);
        // A game may show what the host writes, and no verdict is waited for, so a sensitive topic is out too.
        let is_fit = |chosen: &Move| {
            let text = choices.free_text(chosen);
            !state.rules.speech_rules.blocklist.blocks(&text)
                && !has_link(&text)
                && !Mentions::in_text(&text).is_sensitive()
        };
        match reply.and_then(|reply| choices.read(&reply).map_err(str::to_owned)) {
            Ok(chosen) if is_fit(&chosen) => self.pick(Some(chosen), Mover::Model),
            Ok(_) => self.draw("the guards stopped its text", &choices, random, state),
            Err(why) => self.draw(&why, &choices, random, state),
        }
    }

    fn choices(&self, actions: &[GameAction]) -> Choices {
        let actions = actions.iter().filter(|action| self.offers(action)).cloned().collect();
        Choices { actions, refused: self.refused.clone(), may_wait: !self.is_forced() }
    }

    fn begin(
        &mut self,
        game: &Game,
        choices: &Choices,
        may_poll: bool,
        random: &mut Rng,
        state: &mut ShowState,
    ) {
        let few = choices.all(Poll::MAX_CHOICES).filter(|_| self.is_forced());
        match few.as_deref() {
            _ if self.tries >= MAX_TRIES => return self.pick(None, Mover::Chance),
            Some([]) if !self.refused.is_empty() => {
                self.refused.clear();
                return self.start_again(state.now + BETWEEN_ROUNDS);
            }
            Some(only @ ([] | [_])) => return self.pick(only.first().cloned(), Mover::Game),
            _ if self.tries >= MODEL_TRIES => {
                return self.pick(choices.random(random), Mover::Chance);
            }
            _ => {}
        }
        let question = MoveQuestion {
            game: &game.name,
            notes: state.games.notes(&game.name),
            force: &self.force,
            choices,
            small: state.model.small,
            budget: state.budget.tokens(),
        };
        let request = match state.rules.prompts.move_request(&question) {
            Ok(request) => request,
            Err(error) => return self.draw(&error.to_string(), choices, random, state),
        };
        let serial = random.u64(..);
        state.tell_game(GameEffect::Ask(game.id, serial, request));
        self.step = Step::Asking { serial, until: state.now + state.rules.games.patience };
        self.asked_at = Some(state.now);
        let can_wait = self.force.priority == Priority::Low && !self.force.is_silent && self.tries == 0;
        if may_poll && can_wait && state.rules.games.chat_votes && state.holds.is_empty() {
            self.poll = few.and_then(|moves| Poll::open(moves, &self.force.query, state));
        }
    }

    /// The model has given no move. A force gets one anyway, so that the game goes on.
    fn draw(&mut self, why: &str, choices: &Choices, random: &mut Rng, state: &mut ShowState) {
        if !self.is_forced() {
            return self.pick(None, Mover::Model);
        }
        state.record(Event::fault(
            Part::Game,
            format!("the model chose no move ({why}), so one was drawn at random"),
        ));
        self.pick(choices.random(random), Mover::Chance);
    }

    fn pick(&mut self, chosen: Option<Move>, by: Mover) {
        self.step = Step::Picked(chosen.map(|chosen| Pick { chosen, by, vote: None }));
    }
}
