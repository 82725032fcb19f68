//! Offers, which take effect once everyone else has accepted.

use super::{News, Table, TableError};
use crate::bots::Bot;
use crate::rules::{Seat, Seats};
use crate::session::{Command, Ending, Refusal};

/// How long a refused offer waits, at a hosted table.
const MOVES_TO_WAIT: usize = 10;

/// At one keyboard there is no need to ask for the last two.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Offer {
    Draw,
    /// Back to just before the offerer's last move.
    Takeback,
    Rematch,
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
    /// Each with the moves that must still be played before that seat makes it again.
    refused: Vec<(Seat, Offer, usize)>,
}

impl Offer {
    /// With its article.
    pub(crate) const fn noun(self) -> &'static str {
        match self {
            Self::Draw => "a draw",
            Self::Takeback => "a takeback",
            Self::Rematch => "a rematch",
        }
    }

    /// As the predicate of whoever makes it.
    pub(crate) const fn predicate(self) -> &'static str {
        match self {
            Self::Draw => "offers a draw",
            Self::Takeback => "asks for a takeback",
            Self::Rematch => "offers a rematch",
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

    /// A takeback would no longer mean what was asked for.
    pub(super) fn count_a_move(&mut self) {
        self.pending.take_if(|pending| pending.offer == Offer::Takeback);
        self.refused.iter_mut().for_each(|(.., moves)| *moves -= 1);
        self.refused.retain(|&(.., moves)| moves > 0);
    }
}

impl<G: Bot> Table<G> {
    pub(super) fn offer(&mut self, seat: Seat, offer: Offer) -> Result<(), TableError<G::Illegal>> {
        let pending = match self.offers.pending {
            Some(pending) if !pending.waiting.contains(seat) => return Err(TableError::AlreadyOffered),
            Some(pending) if pending.offer != offer => return Err(TableError::AnswerFirst(pending.offer)),
            Some(pending) => pending,
            None => {
                let waiting = self.who_must_agree(seat, offer)?;
                self.listeners.tell(&News::Offered(seat, offer), |_| true);
                PendingOffer { offer, from: seat, waiting }
            }
        };
        // The host answers once for everyone at the keyboard.
        let party = self.holders[seat.index()].party().filter(|_| self.hosting.is_some());
        let waiting =
            pending.waiting.without(seat) - party.map_or(Seats::EMPTY, |party| self.seats_of(party));
        self.offers.pending = Some(PendingOffer { waiting, ..pending });
        match offer {
            _ if !waiting.is_empty() => {}
            Offer::Draw => self.end(Ending::Agreed)?,
            Offer::Takeback => self.commit(Command::Rewind(self.moves_before_takeback(pending.from)?))?,
            Offer::Rematch => self.start_rematch(),
        }
        Ok(())
    }

    pub(super) fn decline(&mut self, seat: Seat) -> Result<(), TableError<G::Illegal>> {
        let declined = self.offers.pending.take_if(|pending| pending.waiting.contains(seat));
        let PendingOffer { offer, from, .. } = declined.ok_or(TableError::NoOffer)?;
        self.offers.refused.extend(self.hosting.map(|_| (from, offer, MOVES_TO_WAIT)));
        self.listeners.tell(&News::Declined(seat, offer), |_| true);
        Ok(())
    }

    /// The computer has a view only on draws, and goes along with the rest.
    fn who_must_agree(&mut self, seat: Seat, offer: Offer) -> Result<Seats, TableError<G::Illegal>> {
        let refused = self.offers.refused.iter().find(|&&(from, kind, _)| (from, kind) == (seat, offer));
        let party = self.holders[seat.index()].party().ok_or(TableError::NotYourSeat)?;
        match (offer, refused, self.session.status().is_over()) {
            (Offer::Takeback | Offer::Rematch, ..) if self.hosting.is_none() => Err(TableError::NotHosted),
            (Offer::Draw | Offer::Takeback, _, true) => Err(Refusal::GameOver.into()),
            (Offer::Rematch, _, false) => Err(TableError::NotOver),
            (Offer::Rematch, Some(_), _) => Err(TableError::RematchDeclined),
            (_, Some(&(.., moves)), _) => Err(TableError::TooSoon(offer, moves)),
            (Offer::Draw, ..) => Ok(self.session.contenders()),
            (Offer::Takeback, ..) => {
                self.moves_before_takeback(seat)?;
                Ok(self.people() & self.session.contenders())
            }
            // Each makes a file, and a computer would accept them for ever.
            (Offer::Rematch, ..) => self.chat.keep_pace(party, self.clock.now()).map(|()| self.people()),
        }
    }

    /// A seat that has left the game is never brought back.
    fn moves_before_takeback(&self, seat: Seat) -> Result<usize, TableError<G::Illegal>> {
        let mut since_a_forfeit =
            self.session.turns().iter().enumerate().rev().take_while(|(_, turn)| turn.mv != G::FORFEIT);
        Ok(since_a_forfeit.find(|(_, turn)| turn.seat == seat).ok_or(TableError::NothingToUndo)?.0)
    }
}
