//! The score of a run of rematches.

use serde::{Deserialize, Serialize};

use super::Session;
use crate::rules::{Game, Message, Seat, Status, by_reader, side};
use crate::text::count;

/// The games won before this one, by the seats that their winners now have.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct Series {
    wins: [u32; Seat::MOST],
    games: u32,
}

impl Series {
    /// The number of the game that is being played, from 1.
    pub(crate) const fn game(self) -> usize {
        self.games as usize + 1
    }

    /// For the rematch of a game, in which everyone moves up a seat.
    pub(crate) fn after(self, result: Status, seats: usize) -> Self {
        let mut series = self.with(result);
        series.wins[..seats].rotate_left(1);
        series
    }

    /// The score as a clause, once there has been a rematch. It counts the session's game if that has ended in `status`.
    pub(crate) fn describe(self, session: &Session, status: Status) -> Option<Message> {
        let Self { wins, games } = Some(self).filter(|series| series.games > 0)?.with(status);
        // Partners win together, so one stands for both.
        let mut seats: Vec<Seat> = session
            .seats()
            .filter(|&seat| session.live().position().team(seat).next() == Some(seat))
            .collect();
        seats.sort_by_key(|seat| std::cmp::Reverse(wins[seat.index()]));
        let best = wins[seats[0].index()];
        let name = |seat| session.player(seat).title().map_or_else(|| side(seat), Message::from);
        let score = seats.iter().map(|seat| wins[seat.index()].to_string()).collect::<Vec<_>>().join("-");
        let standing = match seats.iter().filter(|seat| wins[seat.index()] == best).count() {
            1 if session.names().is_alone(seats[0]) => "you lead".into(),
            1 => by_reader(seats[0], name(seats[0]).and(" leads"), "you lead"),
            all if all == seats.len() => "level at".into(),
            some => Message::list(seats[..some].iter().copied().map(name)).and(" lead"),
        };
        Some(standing.and(format!(" {score} after {}", count(games as usize, "game"))))
    }

    fn with(mut self, status: Status) -> Self {
        status.winners().for_each(|seat| self.wins[seat.index()] = self.wins[seat.index()].saturating_add(1));
        Self { games: self.games.saturating_add(status.is_over().into()), ..self }
    }
}
