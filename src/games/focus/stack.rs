//! Players' colours, and piles of their pieces.

use std::fmt;

use crate::rules::Seat;

/// A player, in turn order.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Colour {
    /// Moves first.
    Red,
    /// Moves second.
    Green,
    /// Plays in a game of three or four.
    Blue,
    /// Plays in a game of four.
    Yellow,
}

impl Colour {
    pub(crate) const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Yellow];
    pub(super) const NAMES: [&str; 4] = ["Red", "Green", "Blue", "Yellow"];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn seat(self) -> Seat {
        Seat::new(self.index())
    }

    pub(crate) const fn of(seat: Seat) -> Self {
        Self::ALL[seat.index()]
    }

    pub(crate) const fn letter(self) -> char {
        ['r', 'g', 'b', 'y'][self.index()]
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[self.index()])
    }
}

/// Up to five pieces in two bytes. It displays as their colours' letters, bottom first.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct Stack(
    /// Two bits a piece with the top one lowest, under a marker bit.
    u16,
);

impl Stack {
    /// A taller one spills.
    pub const TALLEST: usize = 5;
    pub(crate) const EMPTY: Self = Self(1);
    /// Every stack's [`Self::index`] is below this.
    pub(crate) const COUNT: usize = 2 << (2 * Self::TALLEST);

    /// How many pieces it has.
    pub const fn height(self) -> usize {
        (self.0 | 1).ilog2() as usize / 2
    }

    /// Who controls it.
    pub const fn top(self) -> Option<Colour> {
        if self.0 > 1 { Some(Colour::ALL[self.0 as usize & 3]) } else { None }
    }

    /// Its pieces from the bottom up.
    pub fn pieces(self) -> impl DoubleEndedIterator<Item = Colour> + ExactSizeIterator {
        (0..self.height()).rev().map(move |depth| Colour::ALL[usize::from(self.0 >> (2 * depth)) & 3])
    }

    pub(crate) const fn of(colour: Colour) -> Self {
        Self(4 | colour as u16)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// What stays, and the top `count` pieces.
    #[inline]
    pub(crate) const fn split(self, count: usize) -> (Self, Self) {
        let marker = 1 << (2 * count);
        (Self(self.0 >> (2 * count)), Self(self.0 & (marker - 1) | marker))
    }

    /// The stack with another on top, and what that pushes out at the bottom.
    #[inline]
    pub(crate) fn under(self, other: Self) -> (Self, Self) {
        const FULL: u32 = 1 << (2 * Stack::TALLEST);
        let shift = 2 * other.height();
        let whole = u32::from(self.0) << shift | u32::from(other.0) ^ 1 << shift;
        if whole < 2 * FULL {
            (Self(whole as u16), Self::EMPTY)
        } else {
            (Self(((whole % FULL) | FULL) as u16), Self((whole / FULL) as u16))
        }
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.pieces().map(Colour::letter).collect::<String>())
    }
}

impl fmt::Debug for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stack({self})")
    }
}
