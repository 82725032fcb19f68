//! What a table remembers beside its session, in a form that can be stored.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::offers::PendingOffer;
use super::{ChatLine, LINES_KEPT, Offer, Table};
use crate::rules::{Seat, Seats};
use crate::session::Series;
use crate::text::one_line;

/// It holds lengths of time and no moments, so the time for which a table was down is given back to every deadline.
/// Seats are given by their places in the turn order.
#[derive(Clone, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(default)]
pub(crate) struct Snapshot {
    series: Series,
    chat: Vec<ChatLine>,
    /// How many moves the game had. The rest is of that position, and is passed over if the game has moved on.
    moves: usize,
    /// The offer that was waiting, who made it, and who was yet to accept.
    offer: Option<(Offer, usize, Vec<usize>)>,
    /// Each declined offer, who made it, and the moves left before they can make it again.
    declined: Vec<(Offer, usize, usize)>,
    /// How long the mover had been away in their own turn.
    absent_milliseconds: u64,
}

impl Table {
    pub(crate) fn snapshot(&self) -> Snapshot {
        // A club stores the moment at which the turn began instead.
        let absence = self
            .absence_began()
            .filter(|_| self.club().is_none())
            .map(|began| self.clock.now().since(began))
            .unwrap_or_default();
        let offer =
            |PendingOffer { offer, from, waiting }| (offer, from.index(), waiting.map(Seat::index).collect());
        Snapshot {
            series: self.series,
            chat: self.chat.iter().cloned().collect(),
            moves: self.session.turns().len(),
            offer: self.offers.pending.map(offer),
            declined: self
                .offers
                .declined
                .iter()
                .map(|&(from, offer, moves)| (offer, from.index(), moves))
                .collect(),
            absent_milliseconds: absence.as_millis().try_into().unwrap_or(u64::MAX),
        }
    }

    /// Anything in it that could not be true of this game is left out, since someone may have edited its file.
    pub(super) fn restore(
        &mut self,
        Snapshot { series, chat, moves, offer, declined, absent_milliseconds }: Snapshot,
    ) {
        let clean = |line: ChatLine| ChatLine {
            speaker: one_line(&line.speaker),
            text: one_line(&line.text),
            ..line
        };
        (self.series, self.chat) = (series, chat.into_iter().take(LINES_KEPT).map(clean).collect());
        if moves != self.session.turns().len() {
            return;
        }
        let seat = |index: usize| self.session.seats().nth(index);
        let pending = offer.and_then(|(offer, from, waiting)| {
            let waiting = waiting.into_iter().map(seat).collect::<Option<Seats>>()?;
            let is_possible = !waiting.is_empty() && (offer == Offer::Rematch) == self.is_over();
            is_possible.then_some(PendingOffer { offer, from: seat(from)?, waiting })
        });
        let declined =
            declined.into_iter().filter_map(|(offer, from, moves)| Some((seat(from)?, offer, moves)));
        (self.offers.pending, self.offers.declined) = (pending, declined.collect());

        self.clock.continue_turn(Duration::from_millis(absent_milliseconds));
        for guest in self.people.values_mut() {
            guest.absent_since = self.clock.turn_began();
        }
    }
}
