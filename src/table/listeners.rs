//! Who hears of what happens at a table, and what they hear.

use std::time::Duration;

use super::clock::RunningClock;
use super::offers::{Offer, PendingOffer};
use super::{ChatLine, Company, Dismissal, GuestId};
use crate::job::Waker;
use crate::rules::{Game, Seat};
use crate::session::{Command, Session};
use crate::store::FileError;
use crate::store::SaveNews;
use crate::training::Report;

/// A listener that has left this many updates unread is dismissed.
const MOST_UNREAD: usize = 4096;

/// The people behind one screen. They are woken in this order.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Party {
    Guest(GuestId),
    Keyboard,
    Watcher(ListenerId),
    /// Follows the game, and is nobody's company.
    Onlooker,
}

/// What keeps a listener's copy of the game in step.
pub(super) enum Update<G: Game> {
    Command(Command<G::Move>),
    /// In a game with secrets, the setup as the listener now knows it.
    Deal(G::Setup),
    Rematch(Box<Session<G>>),
    News(News),
}

/// Something that happened, and left the game itself as it was.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum News {
    Offered(Seat, Offer),
    Declined(Seat, Offer),
    Save(SaveNews),
    /// The game has gone on the player's record, or could not.
    Recorded(Result<Report, FileError>),
    Said(ChatLine),
    Arrived(Seat),
    WentAway(Seat),
    Returned(Seat),
}

/// How things stand at the table, beside the game.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub(crate) struct State {
    pub(crate) clock: Option<RunningClock>,
    pub(crate) is_paused: bool,
    pub(crate) offer: Option<PendingOffer>,
    pub(crate) can_redo: bool,
    /// When a computer began on the move that it owes.
    pub(crate) thinking_since: Option<Duration>,
    pub(crate) is_weighing_an_offer: bool,
    /// Only a hosted table has any.
    pub(crate) company: Option<Company>,
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct ListenerId(u64);

struct Listener<G: Game> {
    id: ListenerId,
    party: Party,
    updates: Vec<Update<G>>,
    waker: Waker,
    /// Whether it has been woken since it last looked.
    is_woken: bool,
    /// As it last saw it.
    state: State,
}

pub(super) struct Listeners<G: Game> {
    all: Vec<Listener<G>>,
    /// Until each has let go of its link.
    dismissed: Vec<(Listener<G>, Dismissal)>,
    joined: u64,
}

impl<G: Game> Default for Listeners<G> {
    fn default() -> Self {
        Self { all: Vec::new(), dismissed: Vec::new(), joined: 0 }
    }
}

impl<G: Game> Listeners<G> {
    pub(super) const fn next_id(&mut self) -> ListenerId {
        self.joined += 1;
        ListenerId(self.joined)
    }

    pub(super) fn join(&mut self, id: ListenerId, party: Party, waker: Waker) {
        self.all.push(Listener {
            id,
            party,
            updates: Vec::new(),
            waker,
            is_woken: false,
            state: State::default(),
        });
        self.all.sort_by_key(|listener| listener.party);
    }

    pub(super) fn leave(&mut self, id: ListenerId) {
        self.all.retain(|listener| listener.id != id);
        self.dismissed.retain(|(listener, _)| listener.id != id);
    }

    /// They can still collect what they have been sent, and hear no more.
    pub(super) fn dismiss(&mut self, why: Dismissal, is_dismissed: impl Fn(Party) -> bool) {
        for listener in self.all.extract_if(.., |listener| is_dismissed(listener.party)) {
            listener.waker.wake();
            self.dismissed.push((listener, why));
        }
    }

    pub(super) fn dismissal(&self, id: ListenerId) -> Option<Dismissal> {
        self.dismissed.iter().find(|(listener, _)| listener.id == id).map(|&(_, why)| why)
    }

    /// A guest or watcher who has stopped reading.
    pub(super) fn straggler(&self) -> Option<Party> {
        let mut distant =
            self.all.iter().filter(|listener| matches!(listener.party, Party::Guest(_) | Party::Watcher(_)));
        distant.find(|listener| listener.updates.len() > MOST_UNREAD).map(|listener| listener.party)
    }

    /// `copies` goes with [`Self::parties`].
    pub(super) fn start_again(&mut self, copies: Vec<Session<G>>) {
        for (listener, copy) in self.all.iter_mut().zip(copies) {
            listener.updates.push(Update::Rematch(Box::new(copy)));
        }
    }

    pub(super) fn parties(&self) -> impl Iterator<Item = Party> {
        self.all.iter().map(|listener| listener.party)
    }

    /// `deals` goes with [`Self::parties`].
    pub(super) fn announce(&mut self, command: &Command<G::Move>, deals: Vec<Option<G::Setup>>) {
        for (listener, deal) in self.all.iter_mut().zip(deals) {
            // A move may show cards that the copy must hold first. Anything else may hide some again.
            let mut updates = [deal.map(Update::Deal), Some(Update::Command(command.clone()))];
            if !matches!(command, Command::Play(..)) {
                updates.reverse();
            }
            listener.updates.extend(updates.into_iter().flatten());
        }
    }

    pub(super) fn tell(&mut self, news: &News, is_for: impl Fn(Party) -> bool) {
        for listener in self.all.iter_mut().filter(|listener| is_for(listener.party)) {
            listener.updates.push(Update::News(news.clone()));
        }
    }

    /// Wakes those who have something new to see.
    pub(super) fn wake(&mut self, state: State) {
        for listener in
            self.all.iter_mut().filter(|listener| !listener.updates.is_empty() || listener.state != state)
        {
            if !std::mem::replace(&mut listener.is_woken, true) {
                listener.waker.wake();
            }
        }
    }

    /// Hands over a listener's updates, as it takes in `state`.
    pub(super) fn collect(&mut self, id: ListenerId, state: &State) -> Vec<Update<G>> {
        let dismissed = self.dismissed.iter_mut().map(|(listener, _)| listener);
        let Some(listener) = self.all.iter_mut().chain(dismissed).find(|listener| listener.id == id) else {
            return Vec::new();
        };
        (listener.state, listener.is_woken) = (state.clone(), false);
        std::mem::take(&mut listener.updates)
    }
}
