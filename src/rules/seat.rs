//! Who is to move, and who has won.

use std::fmt;

use super::{Member, Message, Set, by_reader, player, who};

/// A place in the turn order. It displays as `p1` to `p4`.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Seat {
    /// Moves first.
    P1,
    /// Moves second.
    P2,
    /// Plays in a game of three or four.
    P3,
    /// Plays in a game of four.
    P4,
}

impl Seat {
    /// In turn order.
    pub const ALL: [Self; 4] = [Self::P1, Self::P2, Self::P3, Self::P4];
    pub(crate) const MOST: usize = Self::ALL.len();

    /// Its place in the turn order, from 0.
    pub const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn new(index: usize) -> Self {
        Self::ALL[index % Self::MOST]
    }

    /// The seats of a game for `count` players, in turn order.
    pub(crate) fn first(count: usize) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().take(count)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["p1", "p2", "p3", "p4"][self.index()])
    }
}

impl Member for Seat {
    fn place(self) -> u32 {
        self as u32
    }

    fn at_place(place: u32) -> Self {
        Self::new(place as usize)
    }
}

pub(crate) type Seats = Set<Seat>;

/// Whose turn it is, or how the game ended.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Status {
    ToMove(Seat),
    /// More than one seat is a shared win.
    Won(Seats),
    Drawn,
}

impl Status {
    /// The end of a game that one seat wins, or nobody does.
    pub(crate) fn decided(winner: Option<Seat>) -> Self {
        winner.map_or(Self::Drawn, |seat| Self::Won(seat.into()))
    }

    pub(crate) const fn to_move(self) -> Option<Seat> {
        match self {
            Self::ToMove(seat) => Some(seat),
            Self::Won(_) | Self::Drawn => None,
        }
    }

    pub(crate) const fn is_over(self) -> bool {
        self.to_move().is_none()
    }

    /// The status by sides alone: `Black to move`, `Black wins` or `Draw`.
    pub(crate) fn short_verdict(self) -> Message {
        self.in_words(who)
    }

    /// The status with the players' names: `Ada (Black) wins`.
    pub(crate) fn verdict(self) -> Message {
        self.in_words(player)
    }

    fn in_words(self, name: fn(Seat) -> Message) -> Message {
        match (self, Vec::from_iter(self.winners()).as_slice()) {
            (Self::ToMove(seat), _) => by_reader(seat, name(seat).and(" to move"), "Your move"),
            (Self::Won(_), &[seat]) => name(seat).and(by_reader(seat, " wins", " win")),
            (Self::Won(seats), _) => Message::list(seats.map(name)).and(" win"),
            (Self::Drawn, _) => "Draw".into(),
        }
    }

    pub(crate) fn winners(self) -> Seats {
        match self {
            Self::Won(seats) => seats,
            Self::ToMove(_) | Self::Drawn => Seats::EMPTY,
        }
    }
}
