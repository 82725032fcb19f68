//! Whose hand is on screen. Where several people at one keyboard keep secrets, each has to ask for theirs.

use std::collections::BTreeMap;

use crate::rules::Seat;
use crate::runner::Client;
use crate::session::Player;

/// The people who have lent their seats to the computer, by those seats.
pub(super) type LentSeats = BTreeMap<Seat, Player>;

pub(super) struct Hands {
    pub(super) shown: Option<Seat>,
    pub(super) lent_seats: LentSeats,
}

impl Hands {
    pub(super) fn new(client: &Client) -> Self {
        let mut hands = Self { shown: None, lent_seats: LentSeats::new() };
        hands.follow(client.session().status().to_move(), client);
        hands
    }

    /// Shows whichever hand needs no asking for, now that the position in view has this mover.
    pub(super) fn follow(&mut self, mover: Option<Seat>, client: &Client) {
        let mut own = client.seats();
        self.shown = match (own.next(), own.next()) {
            _ if client.session().status().is_over() => mover,
            // Someone who has lent their seat may still be at the keyboard.
            (only, None) if self.lent_seats.is_empty() || only == self.shown => only,
            _ => self.shown.filter(|&seat| mover == Some(seat) && client.seats().contains(seat)),
        };
    }
}
