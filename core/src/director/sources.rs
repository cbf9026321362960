//! Where turns come from. The scheduler sees every source through one trait, and orders them by rank alone.

use super::Input;
use super::alerts::Alerts;
use super::care::CareSource;
use super::declining::Declines;
use super::evening::Announcements;
use super::games::Games;
use super::hearing::Replies;
use super::order_queue::Orders;
use super::remarks::Remarks;
use super::state::ShowState;
use super::turn::Turn;
use super::watching::Glances;
use crate::domain::{ChatMessage, Moment, Panel, Rank, TurnId};
use crate::shows::{Due, Ending, Programme, TurnSpec};

/// Something that wants the host to speak: the operator, alerts, the show.
pub trait TurnSource {
    /// For the journal, which says "NAME goes first" of the turn that this source displaces.
    fn name(&self) -> &'static str;

    /// Sees every input, if the source came through `Director::add_source`.
    fn observe(&mut self, _: &Input, _: &ShowState) {}

    /// When this source next wants a turn. It is called after every input, so it must have no side effects.
    fn due(&self, state: &ShowState, turns: &Turns) -> Option<Due>;

    /// When the source next has work to do other than a turn. Like `due`, it must have no side effects.
    fn timer(&self, _: &ShowState) -> Option<Moment> {
        None
    }

    /// Called when `timer` has run out. It must make progress, or the scheduler would loop forever.
    fn on_timer(&mut self, _: &mut ShowState) {}

    /// Whether a chat message was meant for this source, so that it is not answered as chat.
    fn takes(&mut self, _: &ChatMessage) -> bool {
        false
    }

    /// What the source shows on the stage. The first source that has a panel gets the place.
    fn panel(&self, _: &ShowState) -> Option<Panel> {
        None
    }

    /// A rank below which nothing may start or air, because this source is about to want the air, or wants quiet.
    /// The rank's `preempt` applies to the speech on the air.
    fn reserves(&self, _: &ShowState, _: &Turns) -> Option<Rank> {
        None
    }

    /// Called when the source is due. If it returns `None`, `due` must change, or the scheduler would loop forever.
    fn start(&mut self, turn: TurnId, state: &mut ShowState, turns: &Turns) -> Option<TurnSpec>;

    fn took_air(&mut self, _: TurnId, _: &mut ShowState) {}

    /// Called once for each turn that this source started.
    fn ended(&mut self, turn: TurnId, spec: TurnSpec, ending: Ending, state: &mut ShowState);
}

/// A source's place in `Sources::all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceId(usize);

pub struct Sources {
    pub orders: Orders,
    pub alerts: Alerts,
    pub show: Programme,
    care: CareSource,
    pub declines: Declines,
    pub announcements: Announcements,
    pub replies: Replies,
    pub glances: Glances,
    pub games: Games,
    remarks: Remarks,
    pub added: Vec<Box<dyn TurnSource>>,
}

impl Sources {
    pub fn new(seed: u64) -> Self {
        Self {
            orders: Orders::default(),
            alerts: Alerts::default(),
            show: Programme::new(seed),
            care: CareSource,
            declines: Declines::default(),
            announcements: Announcements::default(),
            replies: Replies::default(),
            glances: Glances::default(),
            games: Games::new(seed),
            remarks: Remarks::default(),
            added: Vec::new(),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = (SourceId, &dyn TurnSource)> {
        let built_in: [&dyn TurnSource; 10] = [
            &self.orders,
            &self.alerts,
            &self.show,
            &self.care,
            &self.declines,
            &self.announcements,
            &self.replies,
            &self.glances,
            &self.games,
            &self.remarks,
        ];
        (0..).map(SourceId).zip(built_in.into_iter().chain(self.added.iter().map(Box::as_ref)))
    }

    pub fn get(&mut self, id: SourceId) -> &mut dyn TurnSource {
        match id.0 {
            0 => &mut self.orders,
            1 => &mut self.alerts,
            2 => &mut self.show,
            3 => &mut self.care,
            4 => &mut self.declines,
            5 => &mut self.announcements,
            6 => &mut self.replies,
            7 => &mut self.glances,
            8 => &mut self.games,
            9 => &mut self.remarks,
            other => self.added[other - 10].as_mut(),
        }
    }

    /// Offers a message to each source in turn, and returns whether one took it.
    pub fn take(&mut self, message: &ChatMessage) -> bool {
        (0..self.all().count()).any(|at| self.get(SourceId(at)).takes(message))
    }
}

/// The turns under way. One airs while another is prepared.
#[derive(Debug, Default)]
pub struct Turns {
    pub(super) airing: Option<Turn>,
    /// The turn being prepared. It changes nothing that viewers see.
    pub(super) next: Option<Turn>,
    /// A reply that waits for the operator's approval. Alerts go on meanwhile.
    pub(super) held: Option<Turn>,
}

impl Turns {
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn airing_since(&self) -> Option<Moment> {
        self.airing.as_ref()?.airing_since()
    }

    pub(super) fn next_rank(&self) -> Option<Rank> {
        self.next.as_ref().map(|turn| turn.spec.rank)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Turn> {
        self.airing.iter().chain(&self.next).chain(&self.held)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Turn> {
        self.airing.iter_mut().chain(&mut self.next).chain(&mut self.held)
    }

    /// Returns `None` for a turn that is over, so that late inputs for it are ignored.
    pub(super) fn find(&mut self, id: TurnId) -> Option<&mut Turn> {
        self.iter_mut().find(|turn| turn.id == id)
    }
}
