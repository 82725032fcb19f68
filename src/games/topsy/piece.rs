//! Whose a piece is, and where.

use std::fmt;
use std::ops::Not;

use crate::rules::{Place, Seat};

/// One of the two players. `!side` is the other.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Side {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn seat(self) -> Seat {
        Seat::new(self.index())
    }

    pub(crate) const fn of(seat: Seat) -> Self {
        Self::BOTH[seat.index() % 2]
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// A place on the board, counted from 0 at the bottom left.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Cell {
    pub(crate) column: u16,
    pub(crate) row: u16,
}

impl Cell {
    /// The cell in that column and row.
    pub const fn new(column: u16, row: u16) -> Self {
        Self { column, row }
    }

    /// Its column, from 0 at the left.
    pub const fn column(self) -> u16 {
        self.column
    }

    /// Its row, from 0 at the bottom.
    pub const fn row(self) -> u16 {
        self.row
    }
}

impl From<Cell> for Place {
    fn from(Cell { column, row }: Cell) -> Self {
        Self { column, row }
    }
}
