//! Offers, which take effect once everyone else has accepted.

use serde::{Deserialize, Serialize};

use super::{Effect, News, Table, TableError};
use crate::games::AnyMove;
use crate::person::PersonId;
use crate::rules::{Message, Seat, Seats, by_reader, message};
use crate::session::{Command, Ending};

/// How long a declined offer waits before it can be made again, at a hosted table.
const MOVES_TO_WAIT: usize = 10;

#[derive(Clone, Copy, Debug, Deserialize, strum::Display, strum::EnumString, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Offer {
    Draw,
    /// Going back to just before the offerer's last move.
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

#[derive(Clone, Default)]
pub(super) struct Offers {
    pub(super) pending: Option<PendingOffer>,
    /// Each declined offer, with its maker and the moves that must still be played before they make it again.
    pub(super) declined: Vec<(Seat, Offer, usize)>,
}

impl Offer {
    /// Its name, with the article.
    pub(crate) const fn noun(self) -> &'static str {
        match self {
            Self::Draw => "a draw",
            Self::Takeback => "a takeback",
            Self::Rematch => "a rematch",
        }
    }

    /// What follows its maker's name in a sentence: " offers a draw".
    pub(crate) fn made_by(self, seat: Seat) -> Message {
        let (about, addressed) =
            if self == Self::Takeback { (" asks for ", " ask for ") } else { (" offers ", " offer ") };
        message![by_reader(seat, about, addressed), self.noun()]
    }
}

impl Offers {
    pub(super) fn awaits_a_draw_from(&self) -> Seats {
        self.pending
            .filter(|pending| pending.offer == Offer::Draw)
            .map_or(Seats::EMPTY, |pending| pending.waiting)
    }
}

impl Table {
    /// The offer that is waiting for a person's answer, and the seat that they answer for.
    pub(super) fn offer_awaiting(&self, person: PersonId) -> Result<(Seat, Offer), TableError> {
        let awaiting =
            |pending: PendingOffer| Some(((pending.waiting & self.seats_of(person)).next()?, pending.offer));
        self.offers.pending.and_then(awaiting).ok_or(TableError::NoOffer)
    }

    /// Makes an offer, or accepts the same one from another seat.
    pub(super) fn offer(
        &mut self,
        person: PersonId,
        named: Option<Seat>,
        offer: Offer,
    ) -> Result<(), TableError> {
        let own = self.seats_of(person);
        let last_to_move =
            self.session.turns().iter().rev().map(|turn| turn.seat).find(|&seat| own.contains(seat));
        let answering = self.offer_awaiting(person).ok().map(|(seat, _)| seat);
        let seat = self
            .acting_seat(person, named.or(answering).or(last_to_move.filter(|_| offer == Offer::Takeback)))?;
        match self.offers.pending {
            Some(pending) if !pending.waiting.contains(seat) => return Err(TableError::AlreadyOffered),
            Some(pending) if pending.offer != offer => return Err(TableError::AnswerFirst(pending.offer)),
            Some(_) => {}
            None => {
                let waiting = self.who_must_agree(person, seat, offer)?;
                self.offers.pending = Some(PendingOffer { offer, from: seat, waiting });
                self.tell_news(&News::Offered(seat, offer), |_, _| true);
            }
        }
        // Among guests, the host answers once for everyone at the keyboard.
        self.agree(if self.hosting().is_some() { own } else { seat.into() }, offer)
    }

    /// Notes that these seats accept, and carries the offer out if they were the last.
    pub(super) fn agree(&mut self, seats: Seats, offer: Offer) -> Result<(), TableError> {
        let pending = self.offers.pending.as_mut().ok_or(TableError::NoOffer)?;
        pending.waiting = pending.waiting - seats;
        let PendingOffer { from, waiting, .. } = *pending;
        self.store(Effect::StoreTable);
        match offer {
            _ if !waiting.is_empty() => {}
            Offer::Draw => self.end(Ending::Agreed)?,
            Offer::Takeback => self.commit(Command::Rewind(self.moves_before_takeback(from)?))?,
            Offer::Rematch => self.start_rematch(None),
        }
        Ok(())
    }

    /// Turns down any offer that is waiting for this seat.
    pub(super) fn decline(&mut self, seat: Seat) {
        if let Some(PendingOffer { offer, from, .. }) =
            self.offers.pending.take_if(|pending| pending.waiting.contains(seat))
        {
            self.offers.declined.extend(self.hosting().map(|_| (from, offer, MOVES_TO_WAIT)));
            self.tell_news(&News::Declined(seat, offer), |_, _| true);
            self.store(Effect::StoreTable);
        }
    }

    pub(super) fn withdraw_offer(&mut self) {
        if self.offers.pending.take().is_some() {
            self.store(Effect::StoreTable);
        }
    }

    pub(super) fn offers_after_a_move(&mut self, mover: Seat) {
        // For a person, to move is to turn an offer down. A computer answers in its own time.
        if self.person_in(mover).is_some() {
            self.decline(mover);
        }
        if self.offers.pending.is_some() || !self.offers.declined.is_empty() {
            self.store(Effect::StoreTable);
        }
        // A takeback would no longer mean what was asked for.
        self.offers.pending.take_if(|pending| pending.offer == Offer::Takeback);
        self.offers.declined.iter_mut().for_each(|(.., moves)| *moves = moves.saturating_sub(1));
        self.offers.declined.retain(|&(.., moves)| moves > 0);
    }

    /// The seats that must accept a new offer. A computer is asked only about a draw, and goes along with the rest.
    fn who_must_agree(&mut self, person: PersonId, seat: Seat, offer: Offer) -> Result<Seats, TableError> {
        let declined = self.offers.declined.iter().find(|&&(from, kind, _)| (from, kind) == (seat, offer));
        match (offer, declined) {
            (Offer::Rematch, Some(_)) => Err(TableError::RematchDeclined),
            (_, Some(&(.., moves))) => Err(TableError::TooSoon(offer, moves)),
            (Offer::Draw, _) => Ok(self.session.contenders()),
            (Offer::Takeback, _) => {
                self.moves_before_takeback(seat).map(|_| self.peoples_seats() & self.session.contenders())
            }
            // Each rematch makes a file, and a computer would accept them for ever.
            (Offer::Rematch, _) => self.count_a_line(person).map(|()| self.peoples_seats()),
        }
    }

    /// How many moves a takeback for this seat keeps. It never goes back past a forfeit.
    fn moves_before_takeback(&self, seat: Seat) -> Result<usize, TableError> {
        let turns = self.session.turns().iter().enumerate().rev();
        let mut since_a_forfeit = turns.take_while(|(_, turn)| turn.mv != AnyMove::Forfeit);
        Ok(since_a_forfeit.find(|(_, turn)| turn.seat == seat).ok_or(TableError::NothingToUndo)?.0)
    }
}
