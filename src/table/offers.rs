//! Offers, which take effect once everyone else has accepted.

use super::{News, Table, TableError};
use crate::bots::Bot;
use crate::rules::{Seat, Seats};
use crate::session::Ending;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Offer {
    Draw,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct PendingOffer {
    pub(crate) offer: Offer,
    pub(crate) from: Seat,
    /// The seats that are yet to accept.
    pub(crate) waiting: Seats,
}

#[derive(Default)]
pub(super) struct Offers {
    pending: Option<PendingOffer>,
}

impl Offer {
    /// With its article.
    pub(crate) const fn noun(self) -> &'static str {
        match self {
            Self::Draw => "a draw",
        }
    }
}

impl Offers {
    pub(super) const fn pending(&self) -> Option<PendingOffer> {
        self.pending
    }

    pub(super) fn awaits_a_draw_from(&self) -> Seats {
        self.pending
            .filter(|pending| pending.offer == Offer::Draw)
            .map_or(Seats::EMPTY, |pending| pending.waiting)
    }

    pub(super) const fn withdraw(&mut self) {
        self.pending = None;
    }
}

impl<G: Bot> Table<G> {
    pub(super) fn offer(&mut self, seat: Seat, offer: Offer) -> Result<(), TableError<G::Illegal>> {
        let pending = match self.offers.pending {
            Some(pending) if !pending.waiting.contains(seat) => return Err(TableError::AlreadyOffered),
            Some(pending) => pending,
            None => {
                self.listeners.tell(&News::Offered(seat, offer), |_| true);
                PendingOffer { offer, from: seat, waiting: self.session.contenders() }
            }
        };
        let waiting = pending.waiting.without(seat);
        self.offers.pending = Some(PendingOffer { waiting, ..pending });
        if waiting.is_empty() {
            self.end(Ending::Agreed)?;
        }
        Ok(())
    }

    pub(super) fn decline(&mut self, seat: Seat) -> Result<(), TableError<G::Illegal>> {
        let declined = self.offers.pending.take_if(|pending| pending.waiting.contains(seat));
        self.listeners.tell(&News::Declined(seat, declined.ok_or(TableError::NoOffer)?.offer), |_| true);
        Ok(())
    }
}
