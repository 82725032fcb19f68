//! The score of a run of rematches.

use super::Session;
use crate::rules::{Seat, Status, Words};
use crate::text::{count, list};

/// The games won before this one, by the seats that their winners now have.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Series {
    wins: [usize; Seat::MOST],
    games: usize,
}

impl Series {
    /// For the rematch of a game, in which everyone moves up a seat.
    pub(crate) fn after(self, result: Status, seats: usize) -> Self {
        let mut series = self.with(result);
        series.wins[..seats].rotate_left(1);
        series
    }

    /// As a clause, once there has been a rematch. It counts the session's game if that has ended in `status`.
    pub(crate) fn describe<G: Words>(self, session: &Session<G>, status: Status) -> Option<String> {
        let Self { wins, games } = Some(self).filter(|series| series.games > 0)?.with(status);
        // Partners win together, so one stands for both.
        let mut seats: Vec<Seat> = session
            .seats()
            .filter(|&seat| session.live().position().team(seat).next() == Some(seat))
            .collect();
        seats.sort_by_key(|seat| std::cmp::Reverse(wins[seat.index()]));
        let (best, leader) = (wins[seats[0].index()], session.short_name(seats[0]));
        let score = seats.iter().map(|seat| wins[seat.index()].to_string()).collect::<Vec<_>>().join("-");
        let standing = match seats.iter().filter(|seat| wins[seat.index()] == best).count() {
            1 if session.is_you(seats[0]) => "you lead".into(),
            1 => format!("{leader} leads"),
            all if all == seats.len() => "level at".into(),
            some => list(seats[..some].iter().map(|&seat| session.short_name(seat))) + " lead",
        };
        Some(format!("{standing} {score} after {}", count(games, "game")))
    }

    fn with(mut self, status: Status) -> Self {
        status.winners().for_each(|seat| self.wins[seat.index()] += 1);
        Self { games: self.games + usize::from(status.is_over()), ..self }
    }
}
